/* A GPU's sensors in sysfs, hwmon and devfreq. */
#include "agent/telemetry/contention/clock.h"
#include "agent/telemetry/kernel_file.h"
#include "agent/telemetry/sysfs.h"
#include "agent/telemetry/system/source.h"
#include "base/clock.h"
#include "base/file.h"

#include <fcntl.h>
#include <glob.h>
#include <string.h>

/* Under the device's folder. Of a counter's files, the first that exists counts. */
static const struct {
    enum pt_system_track counter;
    struct pt_sensor sensor;
} levels[] = {
    {PT_GPU_BUSY, {NULL, NULL, "gpu_busy_percent", 1}},            /* amdgpu */
    {PT_GPU_MEMORY, {NULL, NULL, "mem_info_vram_used", PT_MIB}},   /* amdgpu */
    {PT_GPU_POWER, {"hwmon", "hwmon*", "power1_average", 1e6}},    /* amdgpu */
    {PT_GPU_POWER, {"hwmon", "hwmon*", "power1_input", 1e6}},      /* amdgpu */
    {PT_GPU_TEMPERATURE, {"hwmon", "hwmon*", "temp1_input", 1e3}}, /* amdgpu, i915 */
    {PT_GPU_TEMPERATURE, {"hwmon", "hwmon*", "temp2_input", 1e3}}, /* xe */
};

/* i915 and xe. */
static const struct pt_sensor energies[] = {
    {"hwmon", "hwmon*", "energy1_input", 1e6},
    {"hwmon", "hwmon*", "energy2_input", 1e6},
};

struct sensors {
    double joules; /* 0 until known */
    bool zone_sought;
    struct pt_path zone; /* the thermal zone of a GPU that is part of a system on a chip */
};

static void read_energy(struct sensors *sensors, const struct pt_reading *reading)
{
    double joules = 0;
    for (size_t i = 0; i < PT_COUNT(energies) && joules == 0; i++)
        pt_sysfs_read(reading->device, &energies[i], &joules);
    if (reading->elapsed_ns && sensors->joules > 0 && joules >= sensors->joules)
        pt_reading_put(reading, PT_GPU_POWER, NULL,
                       (joules - sensors->joules) * PT_SECOND / (double)reading->elapsed_ns);
    sensors->joules = joules;
}

static struct pt_path find_zone(const char *root)
{
    struct pt_path zone = {""};
    glob_t zones;
    bool any =
        glob(pt_path_of("%s/sys/class/thermal/thermal_zone*", root).text, 0, NULL, &zones) == 0;
    for (size_t i = 0; any && i < zones.gl_pathc && !*zone.text; i++) {
        char type[64];
        if (pt_kernel_read(AT_FDCWD, type, sizeof type, "%s/type", zones.gl_pathv[i]) &&
            strcasestr(type, "gpu"))
            zone = pt_path_of("%s/temp", zones.gl_pathv[i]);
    }
    globfree(&zones);
    return zone;
}

static void read_zone(struct sensors *sensors, const struct pt_reading *reading)
{
    char text[32];
    if (!sensors->zone_sought)
        sensors->zone = find_zone(reading->root);
    sensors->zone_sought = true;
    if (pt_kernel_read(AT_FDCWD, text, sizeof text, "%s", sensors->zone.text))
        pt_reading_put(reading, PT_GPU_TEMPERATURE, NULL, strtod(text, NULL) / 1e3);
}

static bool read_sensors(void *state, const struct pt_reading *reading)
{
    double value;
    if (pt_reading_wants(reading, PT_GPU_FREQUENCY) &&
        pt_sysfs_clock_mhz(reading->gpu, reading->root, &value))
        pt_reading_put(reading, PT_GPU_FREQUENCY, NULL, value);
    for (size_t i = 0; reading->device && i < PT_COUNT(levels); i++)
        if (pt_reading_wants(reading, levels[i].counter) &&
            pt_sysfs_read(reading->device, &levels[i].sensor, &value))
            pt_reading_put(reading, levels[i].counter, NULL, value);
    if (reading->device && pt_reading_wants(reading, PT_GPU_POWER))
        read_energy(state, reading);
    if (!reading->gpu->has_pci && pt_reading_wants(reading, PT_GPU_TEMPERATURE))
        read_zone(state, reading);
    return true;
}

const struct pt_system_source pt_sensors_source = {
    .of_gpu = true,
    .first = PT_GPU_BUSY,
    .last = PT_GPU_TEMPERATURE,
    .state_size = sizeof(struct sensors),
    .read = read_sensors,
};
