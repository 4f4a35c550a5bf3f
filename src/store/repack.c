#include "store/repack.h"

#include "model/private.h"
#include "wire/rpc.h"

/* These two use `out`, and the second leaves the function if it fails. */
#define PACK(constant, member, ...) pt_pack_public(out, PT_RECORD(constant, .member = __VA_ARGS__))
#define PACK_EACH(constant, member, list)                                                          \
    PT_EACH (item, list)                                                                           \
        if (!PACK(constant, member, *item))                                                        \
    return false

bool pt_pack_public(pt_bytes *out, const struct pt_record *record)
{
    struct pt_record public = *record;
    struct pt_error message;
    if (record->type == PT_RECORD_TASK) {
        message = pt_public_message(record->as.task.message);
        public.as.task.message = message.message;
    }
    if (record->type != PT_RECORD_SETTINGS)
        return pt_pack_record(out, &public);
    const bool ok = pt_public_target(&record->as.settings.target, &public.as.settings.target) &&
                    pt_pack_record(out, &public);
    pt_public_target_free(&public.as.settings.target);
    return ok;
}

static bool pack_pixels(pt_bytes *out, const pt_bytes *rgb)
{
    const size_t piece = 1 << 18;
    for (size_t at = 0; at < rgb->count; at += piece)
        if (!PACK(PIXELS, pixels, {{rgb->items + at, PT_MIN(piece, rgb->count - at), 0}}))
            return false;
    return true;
}

static bool pack_replay(pt_bytes *out, const struct pt_replay *replay, const pt_works *works)
{
    if (!PACK(JOB, job, replay->job))
        return false;
    PACK_EACH(WORK, work, works);
    PACK_EACH(STAMPS, stamps, &replay->stamps);
    PACK_EACH(COUNTS, counts, &replay->counts);
    PACK_EACH(SAMPLED_LOOP, sampled_loop, &replay->sampled_loops);
    PACK_EACH(NOTICE, notice, &replay->notices);
    return (!replay->picture.width || PACK(PICTURE, picture, replay->picture)) &&
           pack_pixels(out, &replay->rgb) && PACK(OUTCOME, outcome, replay->outcome) &&
           PACK(REPLAY_END, replay_end, {.wall_ns = replay->wall_ns});
}

static bool pack_launches(pt_bytes *out, const struct pt_profile *profile, size_t *packed,
                          size_t count)
{
    for (; *packed < count; ++*packed)
        if (!PACK(HELD, held, profile->launches.items[*packed]))
            return false;
    return true;
}

/* A replay belongs to the last launch before it, and to the last task that began to run. */
static bool pack_replays(pt_bytes *out, const struct pt_profile *profile)
{
    size_t launches = 0;
    PT_EACH (replay, &profile->replays) {
        const bool first = replay == profile->replays.items;
        if (((first || replay->task != replay[-1].task) &&
             !PACK(TASK, task, {.task = replay->task, .state = PT_TASK_RUNNING, .message = ""})) ||
            !pack_launches(out, profile, &launches, replay->launch) ||
            !pack_replay(out, replay, first ? &profile->works : &(pt_works){0}))
            return false;
    }
    return pack_launches(out, profile, &launches, profile->launches.count);
}

static bool pack_states(pt_bytes *out, const struct pt_profile *profile, bool running)
{
    for (const struct pt_task *task = profile->tasks; task < profile->tasks + PT_TASK_COUNT; task++)
        if ((task->status.state == PT_TASK_RUNNING) == running && !PACK(TASK, task, task->status))
            return false;
    return true;
}

bool pt_pack_frame_profile(pt_bytes *out, const struct pt_profile *profile)
{
    /* The state `running` discards a task's results, so it must come before them. */
    if (!PACK(SETTINGS, settings, profile->settings) || !PACK(MACHINE, machine, profile->machine) ||
        !PACK(GPU, gpu, profile->gpu) || !PACK(CAPTURE, capture, profile->capture) ||
        !PACK(CALIBRATION, calibration, profile->calibration) ||
        !PACK(USAGE, usage, profile->usage) || !pack_states(out, profile, true) ||
        !pack_replays(out, profile))
        return false;
    PACK_EACH(COUNTER, counter, &profile->counters);
    PACK_EACH(PIPELINE, pipeline, &profile->pipelines);
    PACK_EACH(IMAGE, image, &profile->images);
    PACK_EACH(NOTICE, notice, &profile->notices);
    PACK_EACH(STAGE_NAME, stage_name, &profile->stage_names);
    PACK_EACH(THUMBNAIL, thumbnail, &profile->thumbnails);
    return pack_states(out, profile, false);
}
