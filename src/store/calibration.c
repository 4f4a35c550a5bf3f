#include "store/calibration.h"

#include "analysis/launches.h"
#include "base/xdg.h"
#include "store/state_file.h"

struct pt_calibration_log {
    pt_doubles times_ns; /* the oldest first */
};

static PT_SCHEMA(pt_calibration_log, PT_FIELD(pt_calibration_log, times_ns, F64, .list = true));

struct pt_calibration pt_calibration_learn(const struct pt_machine *machine,
                                           const struct pt_gpu *gpu, double time_ns)
{
    /* Times of another shader, or from another clock, are no evidence. */
    const char *const method = "arithmetic, by the GPU's stamps";
    const char *const names[] = {method, machine->name, gpu->model, gpu->serial, gpu->driver};
    uint32_t key = 0;
    for (size_t i = 0; i < PT_COUNT(names); i++)
        key = pt_id_of(key, names[i]);
    const struct pt_path path = pt_xdg_path(PT_XDG_CACHE, pt_path_of("calibration/%08x", key).text);
    struct pt_calibration_log log;
    pt_state_load(path.text, &pt_calibration_log_schema, &log);
    const bool added = time_ns > 0 && PT_APPEND(&log.times_ns, time_ns);
    struct pt_calibration_log latest = log;
    if (log.times_ns.count > PT_CALIBRATION_LAUNCHES)
        latest.times_ns = (pt_doubles){PT_LAST(&log.times_ns) + 1 - PT_CALIBRATION_LAUNCHES,
                                       PT_CALIBRATION_LAUNCHES, 0};
    if (added)
        pt_state_save(path.text, &pt_calibration_log_schema, &latest);
    const struct pt_calibration calibration =
        pt_calibration_of(latest.times_ns.items, latest.times_ns.count);
    pt_schema_free(&pt_calibration_log_schema, &log);
    return calibration;
}
