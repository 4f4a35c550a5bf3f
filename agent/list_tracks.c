/* The method that lists what a system profile can record here, found by trying each counter. */
#include "agent/app/gpus.h"
#include "agent/common/channel.h"
#include "agent/methods.h"
#include "agent/telemetry/system/sampler.h"

#include <string.h>

enum {
    TRIAL_MS = 50, /* some clock ticks */
};

static struct verdict {
    bool present;
    char why[256];
} verdicts[PT_SYSTEM_TRACK_COUNT];

static void note(const struct pt_record *record)
{
    for (enum pt_system_track which = 0;
         record->type == PT_RECORD_TRACK && which < PT_SYSTEM_TRACK_COUNT; which++) {
        const struct pt_track_info *track = &record->as.track;
        if (strcmp(track->key, pt_system_track_info(which).key) != 0)
            continue;
        if (track->absent_because)
            snprintf(verdicts[which].why, sizeof verdicts[which].why, "%s", track->absent_because);
        else
            verdicts[which].present = true;
    }
}

static bool try_counters(struct pt_error *err)
{
    const pt_strings all = {(char *[]){"*"}, 1, 1};
    const struct pt_gpu *gpu;
    struct pt_sampler *sampler =
        pt_gpu_chosen(&gpu, err)
            ? pt_sampler_open(&(struct pt_sampler_setup){"", &all, 0, note}, err)
            : NULL;
    bool ok = sampler && (((gpu ? pt_sampler_add_gpu(sampler, pt_gpu_chosen_identity())
                                : pt_sampler_add_all_gpus(sampler)) &&
                           pt_sampler_read(sampler, pt_now_ns())) ||
                          PT_FAIL_MEMORY(err));
    for (const uint64_t end_ns = pt_now_ns() + TRIAL_MS * PT_MS; ok && pt_now_ns() < end_ns;)
        ok = pt_channel_wait(NULL, 0, TRIAL_MS, err);
    ok = ok && (pt_sampler_read(sampler, pt_now_ns()) || PT_FAIL_MEMORY(err));
    pt_sampler_close(sampler);
    return ok;
}

bool pt_agent_tracks(const struct pt_target *target, struct pt_error *err)
{
    memset(verdicts, 0, sizeof verdicts);
    if (!try_counters(err))
        return false;
    for (enum pt_system_track which = 0; which < PT_SYSTEM_TRACK_COUNT; which++) {
        struct pt_track_info track = pt_system_track_info(which);
        const bool of_app =
            which <= PT_TRACE_CALLS || (which >= PT_APP_CPU && which <= PT_APP_THREADS);
        if (verdicts[which].present || (of_app && pt_target_has_app(target)))
            track.absent_because = NULL;
        else if (*verdicts[which].why)
            track.absent_because = verdicts[which].why;
        pt_channel_send(PT_RECORD(TRACK, .track = track));
    }
    return true;
}
