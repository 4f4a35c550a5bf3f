/* The sources of a system profile, on file trees laid out as the kernel documents them. */
#include "agent/telemetry/fdinfo.h"
#include "agent/telemetry/system/sampler.h"
#include "base/clock.h"
#include "base/file.h"
#include "tests/support/unit.h"

#include <dlfcn.h>
#include <libgen.h>
#include <stdio.h>
#include <unistd.h>

#define FIRST "sys/devices/0000:08:00.0"
#define SECOND "sys/devices/0000:c1:00.0"

static char root[64];
static struct pt_sampler *sampler;
static uint64_t now_ns;

struct seen {
    uint32_t id;
    char title[128], why[160];
    double value;
    unsigned gaps;
};

static PT_VEC(struct seen) tracks;

static struct pt_path make_room(const char *path)
{
    struct pt_path whole = pt_path_of("%s/%s", root, path), folder = whole;
    struct pt_error err;
    REQUIRE(pt_folder_make(dirname(folder.text), &err));
    return whole;
}

static void put(const char *path, const char *text)
{
    struct pt_error err;
    REQUIRE(pt_file_write(make_room(path).text, text, strlen(text), &err));
}

static void link_to(const char *path, const char *target)
{
    REQUIRE(symlink(target, make_room(path).text) == 0);
}

static void add_gpu(const char *device, int card, const char *vendor)
{
    const struct pt_path folder = pt_path_of("%s/%s", root, device);
    const int minor = 128 + card;
    put(pt_path_of("%s/drm/card%d/dev", device, card).text, pt_path_of("226:%d\n", card).text);
    put(pt_path_of("sys/class/drm/renderD%d/dev", minor).text, pt_path_of("226:%d\n", minor).text);
    link_to(pt_path_of("sys/class/drm/renderD%d/device", minor).text, folder.text);
    link_to(pt_path_of("sys/dev/char/226:%d/device", minor).text, folder.text);
    if (vendor) {
        put(pt_path_of("%s/vendor", device).text, vendor);
        link_to(pt_path_of("sys/bus/pci/devices/%s", pt_path_base(device)).text, folder.text);
    }
}

static void set_stat(const char *folder, const char *name, int parent, int session, int ticks)
{
    put(pt_path_of("proc/%s/stat", folder).text,
        pt_path_of("1 (%s) S %d 1 %d 0 0 0 0 0 0 0 %d 0 0 0\n", name, parent, session, ticks).text);
    put(pt_path_of("proc/%s/comm", folder).text, pt_path_of("%s\n", name).text);
}

static void set_client(int pid, int fd, int card, const char *driver, int id, const char *lines)
{
    const struct pt_path link = pt_path_of("proc/%d/fd/%d", pid, fd);
    set_stat(pt_path_of("%d", pid).text, "game", 1, pid, 0);
    unlink(make_room(link.text).text);
    /* No real node has this name's number, so the name alone tells the GPU. */
    link_to(link.text, pt_path_of("/dev/dri/renderD%d", 128 + card).text);
    put(pt_path_of("proc/%d/fdinfo/%d", pid, fd).text,
        pt_path_of("drm-driver:\t%s\ndrm-client-id:\t%d\n%s", driver, id, lines).text);
}

static void receive(const struct pt_record *record)
{
    if (record->type == PT_RECORD_TRACK) {
        const struct pt_track_info *info = &record->as.track;
        size_t at = 0;
        while (at < tracks.count && tracks.items[at].id != info->id)
            at++;
        REQUIRE(at < tracks.count || PT_APPEND(&tracks, (struct seen){info->id, .value = NAN}));
        snprintf(tracks.items[at].title, sizeof tracks.items->title, "%s/%s", info->group,
                 info->name);
        snprintf(tracks.items[at].why, sizeof tracks.items->why, "%s",
                 info->absent_because ? info->absent_because : "");
        return;
    }
    const struct pt_samples *samples = &record->as.samples;
    for (size_t i = 0; i < samples->tracks.count; i++) {
        PT_EACH (track, &tracks) {
            if (track->id == samples->tracks.items[i]) {
                track->value = samples->values.items[i];
                track->gaps += isnan(track->value) != 0;
            }
        }
    }
}

/* Half a second later. The first call is the baseline. */
static void tick(pid_t app)
{
    static char *patterns[] = {"all"};
    static const pt_strings all = {patterns, 1, 1};
    struct pt_error err;
    if (!sampler) {
        sampler = pt_sampler_open(&(struct pt_sampler_setup){root, &all, app, receive}, &err);
        REQUIRE(sampler && pt_sampler_add_all_gpus(sampler));
    }
    PT_EACH (track, &tracks)
        track->value = NAN;
    REQUIRE(pt_sampler_read(sampler, now_ns += 500 * PT_MS));
}

static const struct seen *track_named(const char *title)
{
    PT_EACH (track, &tracks)
        if (strcmp(track->title, title) == 0)
            return track;
    return NULL;
}

#define REQUIRE_VALUE(title, expected)                                                             \
    REQUIRE(track_named(title) && !*track_named(title)->why &&                                     \
            fabs(track_named(title)->value - (expected)) < 1e-6)
#define REQUIRE_ABSENT(title, words)                                                               \
    REQUIRE(track_named(title) && isnan(track_named(title)->value) &&                              \
            strstr(track_named(title)->why, words))

static int set_up(__attribute__((unused)) void **state)
{
    strcpy(root, "/tmp/passtime-sampler-XXXXXX");
    REQUIRE(mkdtemp(root));
    link_to("proc/self", "9");
    link_to("proc/9/ns/pid", "pid:[4026531836]");
    set_stat("1", "init", 0, 1, 0);
    return 0;
}

static int tear_down(__attribute__((unused)) void **state)
{
    pt_sampler_close(sampler);
    sampler = NULL;
    PT_VEC_FREE(&tracks);
    pt_folder_remove(root);
    return 0;
}

TEST(cores_have_load_and_frequency)
{
    put("sys/devices/system/cpu/cpu2/cpufreq/scaling_cur_freq", "2400000\n");
    put("proc/stat",
        "cpu  2 0 0 2 0 0 0 0 0 0\ncpu0 1 0 0 1 0 0 0 0 0 0\ncpu2 1 0 0 1 0 0 0 0 0 0\nintr 5\n");
    tick(0);
    put("proc/stat", "cpu  42 0 10 42 10 0 0 0 30 0\ncpu0 1 0 10 31 10 0 0 0 0 0\ncpu2 41 0 0 11 0 "
                     "0 0 0 30 0\n");
    tick(0);
    REQUIRE_VALUE("CPU/All cores", 50);
    REQUIRE_VALUE("CPU/Core 0", 20);
    REQUIRE_VALUE("CPU/Core 2", 80);
    REQUIRE_VALUE("CPU/Core 2 frequency", 2400);
    REQUIRE_ABSENT("App/Memory", "no app");
    REQUIRE_ABSENT("GPU/Busy", "no GPU");
}

TEST(the_app_has_its_children_and_no_strangers)
{
    const int hertz = (int)sysconf(_SC_CLK_TCK);
    for (int round = 0; round < 2; round++) {
        set_stat("50", "a) b", 9, 50, 700 + round * hertz / 2);
        set_stat("50/task/51", "a) b", 9, 50, 300 + round * hertz / 5);
        set_stat("60", "orphan", 1, 50, round * hertz / 10);
        set_stat("70", "daemon", 60, 70, round * hertz / 10);
        set_stat("80", "stranger", 1, 80, round * hertz);
        for (int pid = 50; pid <= 80; pid += 10)
            put(pt_path_of("proc/%d/statm", pid).text, "9999 256 1\n");
        tick(50);
    }
    REQUIRE_VALUE("App/CPU use", 140);
    REQUIRE_VALUE("App threads/a) b 51", 40);
    REQUIRE_VALUE("App/Memory", 3.0 * (double)sysconf(_SC_PAGESIZE) / 4096);
    REQUIRE_ABSENT("CPU/Frequency", "cpufreq");
}

TEST(a_child_counts_once_however_short_its_life)
{
    const int hertz = (int)sysconf(_SC_CLK_TCK);
    set_stat("50", "make", 9, 50, 0);
    set_stat("60", "cc", 50, 50, 3 * hertz);
    tick(50);
    /* That child has ended, and with others it took a quarter of a second more. */
    pt_folder_remove(make_room("proc/60").text);
    put("proc/50/stat",
        pt_path_of("50 (make) S 9 1 50 0 0 0 0 0 0 0 0 0 %d %d\n", 3 * hertz, hertz / 4).text);
    tick(50);
    REQUIRE_VALUE("App/CPU use", 50);
    tick(50);
    REQUIRE_VALUE("App/CPU use", 0);
}

TEST(amdgpu_has_sensors_and_clients)
{
    add_gpu(FIRST, 40, "0x1002\n");
    put(FIRST "/gpu_busy_percent", "77\n");
    put(FIRST "/mem_info_vram_used", "1073741824\n");
    put(FIRST "/hwmon/hwmon3/freq1_input", "2100000000\n");
    put(FIRST "/hwmon/hwmon3/power1_average", "95000000\n");
    put(FIRST "/hwmon/hwmon3/temp1_input", "61000\n");
    put(FIRST "/hwmon/hwmon3/temp2_input", "90000\n");
    set_client(50, 3, 40, "amdgpu", 1, "");
    tick(0);
    set_client(
        50, 3, 40, "amdgpu", 1,
        "drm-engine-gfx:\t200000000 ns\ndrm-memory-vram:\t2048 KiB\ndrm-resident-vram:\t2 MiB\n");
    tick(0);
    REQUIRE_VALUE("GPU/Busy", 77);
    REQUIRE_VALUE("GPU/Memory", 1024);
    REQUIRE_VALUE("GPU/Frequency", 2100);
    REQUIRE_VALUE("GPU/Power", 95);
    REQUIRE_VALUE("GPU/Temperature", 61);
    REQUIRE_VALUE("GPU/Busy: game 50", 40);
    REQUIRE_VALUE("GPU/Memory: game 50", 2);
}

TEST(i915_adds_up_clients_and_not_engines)
{
    add_gpu(FIRST, 40, "0x8086\n");
    put(FIRST "/drm/card40/gt_act_freq_mhz", "1300\n");
    for (int round = 0; round < 2; round++) {
        const struct pt_path lines = pt_path_of(
            "drm-engine-render:\t%d ns\ndrm-engine-video:\t%d ns\ndrm-engine-capacity-video:\t2\n",
            7 + round * 150000000, round * 100000000);
        set_client(50, 3, 40, "i915", 1, lines.text);
        set_client(50, 4, 40, "i915", 1, lines.text); /* after dup */
        set_client(60, 3, 40, "i915", 2, lines.text);
        put(FIRST "/hwmon/hwmon1/energy1_input", round ? "16000000\n" : "10000000\n");
        tick(0);
    }
    REQUIRE_VALUE("GPU/Busy", 60);
    REQUIRE_VALUE("GPU/Engine video", 20);
    REQUIRE_VALUE("GPU/Busy: game 50", 30);
    REQUIRE_VALUE("GPU/Power", 12);
    REQUIRE_VALUE("GPU/Frequency", 1300);
    REQUIRE_ABSENT("GPU/Temperature", "no temperature sensor");
}

TEST(a_sum_that_lacks_processes_says_so)
{
    add_gpu(FIRST, 40, "0x8086\n");
    REQUIRE(unlink(make_room("proc/9/ns/pid").text) == 0);
    link_to("proc/9/ns/pid", "pid:[4026532999]");
    for (int round = 0; round < 2; round++) {
        set_client(50, 3, 40, "i915", 1,
                   pt_path_of("drm-engine-render:\t%d ns\n", round * 150000000).text);
        tick(0);
    }
    REQUIRE(!track_named("GPU/Busy") && !track_named("GPU/Engine render"));
    REQUIRE_VALUE("GPU/Busy, visible processes", 30);
    REQUIRE_VALUE("GPU/Engine render, visible processes", 30);
}

TEST(a_renamed_thread_or_process_keeps_its_track)
{
    add_gpu(FIRST, 40, "0x8086\n");
    for (int round = 0; round < 3; round++) {
        const char *name = round < 2 ? "game" : "worker";
        set_client(50, 3, 40, "i915", 1, "drm-engine-render:\t0 ns\n");
        set_stat("50", name, 9, 50, 0);
        set_stat("50/task/51", name, 9, 50, 0);
        tick(50);
    }
    REQUIRE(!track_named("App threads/game 51") && !track_named("GPU/Busy: game 50"));
    REQUIRE_VALUE("App threads/worker 51", 0);
    REQUIRE_VALUE("GPU/Busy: worker 50", 0);
}

TEST(xe_counts_cycles)
{
    add_gpu(FIRST, 40, "0x8086\n");
    put(FIRST "/tile0/gt0/freq0/act_freq", "2000\n");
    put(FIRST "/hwmon/hwmon1/temp2_input", "55000\n");
    set_client(50, 3, 40, "xe", 1, "drm-cycles-rcs:\t100\ndrm-total-cycles-rcs:\t1000\n");
    tick(0);
    set_client(50, 3, 40, "xe", 1, "drm-cycles-rcs:\t350\ndrm-total-cycles-rcs:\t2000\n");
    tick(0);
    REQUIRE_VALUE("GPU/Busy", 25);
    REQUIRE_VALUE("GPU/Frequency", 2000);
    REQUIRE_VALUE("GPU/Temperature", 55);
}

TEST(gpus_on_a_chip_have_devfreq_and_a_zone)
{
    static const char *const drivers[][2] = {
        {"msm", "gpu"}, {"panfrost", "fragment"}, {"panthor", "panthor"}, {"v3d", "render"}};
    for (size_t i = 0; i < PT_COUNT(drivers); i++) {
        add_gpu("sys/devices/ff9a0000.gpu", 40, NULL);
        link_to("sys/devices/ff9a0000.gpu/driver", drivers[i][0]);
        put(i ? "sys/devices/ff9a0000.gpu/devfreq/ff9a0000.gpu/cur_freq"
              : "sys/class/devfreq/3d00000.gpu/cur_freq",
            "600000000\n");
        put("sys/class/thermal/thermal_zone0/type", "cpu-thermal\n");
        put("sys/class/thermal/thermal_zone0/temp", "70000\n");
        put("sys/class/thermal/thermal_zone1/type", "gpu-thermal\n");
        put("sys/class/thermal/thermal_zone1/temp", "48500\n");
        set_client(50, 3, 40, drivers[i][0], 1, "");
        tick(0);
        tick(0);
        REQUIRE_ABSENT("GPU/Busy", *drivers[i][0] == 'p' ? "`profiling`" : "no engine times");
        for (int round = 0; round < 2; round++) {
            set_client(
                50, 3, 40, drivers[i][0], 1,
                pt_path_of("drm-engine-%s:\t%d ns\n", drivers[i][1], round * 250000000).text);
            tick(0);
        }
        REQUIRE_VALUE("GPU/Busy", 50);
        REQUIRE_VALUE("GPU/Frequency", 600);
        REQUIRE_VALUE("GPU/Temperature", 48.5);
        tear_down(NULL);
        set_up(NULL);
    }
}

TEST(two_gpus_stay_apart_and_a_sleeper_is_not_read)
{
    add_gpu(FIRST, 40, "0x8086\n");
    add_gpu(SECOND, 41, "0x1002\n");
    put(SECOND "/gpu_busy_percent", "5\n");
    put(SECOND "/power/runtime_status", "suspended\n");
    for (int round = 0; round < 2; round++) {
        set_client(50, 3, 40, "i915", 1,
                   round ? "drm-engine-render:\t50000000 ns\n" : "drm-engine-render:\t0 ns\n");
        set_client(50, 4, 41, "amdgpu", 1, round ? "drm-engine-gfx:\t400000000 ns\n" : "");
        tick(0);
    }
    REQUIRE_VALUE("GPU 0000:08:00.0/Busy", 10);
    REQUIRE_ABSENT("GPU 0000:c1:00.0/Busy", "asleep");
    for (int round = 0; round < 3; round++) {
        put(SECOND "/power/runtime_status", round == 1 ? "suspended\n" : "active\n");
        tick(0);
    }
    REQUIRE_VALUE("GPU 0000:c1:00.0/Busy", 5);
    assert_int_equal(track_named("GPU 0000:c1:00.0/Busy")->gaps, 2);
}

TEST(nvml_gives_levels_and_processes)
{
    add_gpu(SECOND, 40, "0x10de\n");
    setenv("FAKE_NVML_GRAPHICS", "50 60", 1);
    setenv("FAKE_NVML_SAMPLES", "50:30 50:40 50:900", 1);
    tick(0);
    tick(0);
    REQUIRE_VALUE("GPU/Busy", 61);
    REQUIRE_VALUE("GPU/Frequency", 1755);
    REQUIRE_VALUE("GPU/Memory", 5120);
    REQUIRE_VALUE("GPU/Power", 123.5);
    REQUIRE_VALUE("GPU/Busy: pid 50", 35);
    REQUIRE_VALUE("GPU/Memory: pid 60", 1);
    REQUIRE_ABSENT("GPU/Temperature", "NVML does not report this value");
}

/* PASSTIME_FDINFO_SAMPLES names a folder of texts that drivers really printed. */
TEST(real_texts_parse_with_spaces_and_with_tabs)
{
    static const struct {
        const char *file, *engine;
        uint64_t client, engines, count, resident;
    } samples[] = {
        {"amdgpu", "gfx", 217, 1, 107322799, 2117632 + 8388608},
        {"i915", "render", 39, 4, 346249, 6189056},
        {"xe", "rcs", 3, 5, 28257900, 24567808 + 196608},
        {"msm", "gpu", 7, 1, 1734371319, 0},
        {"panfrost", "fragment", 14, 2, 1846584880, 37371904},
        {"panthor", "panthor", 10, 1, 111110952750, 16875520},
        {"v3d", "csd", 44, 5, 188038329691, 0},
        {"amdxdna-npu", "npu-amdxdna", 76, 1, 0, 0},
        {"not-drm", NULL, 0, 0, 0, 0},
    };
    const char *folder = getenv("PASSTIME_FDINFO_SAMPLES");
    if (!folder || access(folder, R_OK) != 0)
        skip();
    for (size_t i = 0; i < 2 * PT_COUNT(samples); i++) {
        pt_bytes text = {0};
        struct pt_error err;
        struct pt_fdinfo info;
        REQUIRE(pt_file_read(pt_path_of("%s/%s.txt", folder, samples[i / 2].file).text, 65536,
                             &text, &err));
        for (char *at = (char *)text.items; i % 2 && (at = strstr(at, ": "));)
            *++at = '\t';
        REQUIRE(pt_fdinfo_parse((char *)text.items, text.count, &info) ==
                (samples[i / 2].engine != NULL));
        PT_VEC_FREE(&text);
        if (!samples[i / 2].engine)
            continue;
        const struct pt_fdinfo_engine *engine = pt_fdinfo_engine(&info, samples[i / 2].engine);
        REQUIRE(engine && info.has_resident == (samples[i / 2].resident > 0));
        assert_int_equal(info.client_id, samples[i / 2].client);
        assert_int_equal(info.engine_count, samples[i / 2].engines);
        assert_int_equal(engine->has_busy_ns ? engine->busy_ns : engine->cycles,
                         samples[i / 2].count);
        assert_int_equal(info.resident_bytes, samples[i / 2].resident);
    }
}

#define TREE_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(__attribute__((unused)) int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        TREE_TEST(cores_have_load_and_frequency),
        TREE_TEST(the_app_has_its_children_and_no_strangers),
        TREE_TEST(a_child_counts_once_however_short_its_life),
        TREE_TEST(amdgpu_has_sensors_and_clients),
        TREE_TEST(i915_adds_up_clients_and_not_engines),
        TREE_TEST(a_sum_that_lacks_processes_says_so),
        TREE_TEST(a_renamed_thread_or_process_keeps_its_track),
        TREE_TEST(xe_counts_cycles),
        TREE_TEST(gpus_on_a_chip_have_devfreq_and_a_zone),
        TREE_TEST(two_gpus_stay_apart_and_a_sleeper_is_not_read),
        TREE_TEST(nvml_gives_levels_and_processes),
        cmocka_unit_test(real_texts_parse_with_spaces_and_with_tabs),
    };
    /* Once loaded, it is found by its soname ahead of any real NVML. */
    if (!dlopen(pt_path_of("%s/fake_nvml.so", dirname(*argv)).text, RTLD_NOW))
        return EXIT_FAILURE;
    return cmocka_run_group_tests(tests, NULL, NULL);
}
