#include "tasks/trial.h"

#include "store/journal.h"
#include "tasks/plan.h"

#include <string.h>

enum {
    PAIRS = 14, /* an even number, so that each side goes first as often */
    LOOPS = 2,
    OLD_PICTURES = 3, /* to learn which pixels vary by themselves */
};

static void drop_results(struct pt_trial *trial)
{
    pt_diff_free(trial->diff);
    trial->diff = NULL;
    for (enum pt_side side = 0; side < PT_SIDES; side++) {
        pt_profile_free(trial->sides[side]);
        trial->sides[side] = NULL;
        pt_shader_facts_free(&trial->facts[side]);
    }
    PT_VEC_FREE(&trial->turns);
    trial->ended = 0;
}

void pt_trial_free(struct pt_trial *trial)
{
    drop_results(trial);
    pt_record_free(PT_RECORD(CODE, .code = trial->replacement));
    *trial = (struct pt_trial){0};
}

bool pt_trial_prepare(struct pt_trial *trial, uint32_t pipeline, const char *id,
                      const pt_bytes *code, struct pt_error *err)
{
    if (code->count > PT_TRIAL_MOST_BYTES)
        return PT_FAIL(err,
                       "the new SPIR-V passes the limit of %zu KiB; `passtime diff "
                       "--replace-shader` takes more",
                       PT_TRIAL_MOST_BYTES >> 10);
    pt_trial_free(trial);
    trial->pipeline = pipeline;
    trial->replacement.id = strdup(id);
    return (trial->replacement.id &&
            pt_bytes_append(&trial->replacement.code, code->items, code->count)) ||
           PT_FAIL_MEMORY(err);
}

/* A profile of the same frame, without any figure yet. */
static struct pt_profile *begin_side(const struct pt_profile *profile, const struct pt_held *held,
                                     const char *caveat, struct pt_error *err)
{
    struct pt_journal side = {pt_profile_new(), .fd = -1};
    const struct pt_record *const copies[] = {
        PT_RECORD(MACHINE, .machine = profile->machine),
        PT_RECORD(GPU, .gpu = profile->gpu),
        PT_RECORD(CALIBRATION, .calibration = profile->calibration),
        PT_RECORD(HELD, .held = *held),
        PT_RECORD(TASK, .task = {PT_TASK_COUNTERS, PT_TASK_DONE}),
    };
    bool ok = side.profile || PT_FAIL_MEMORY(err);
    for (size_t i = 0; ok && i < PT_COUNT(copies); i++)
        ok = pt_journal_add(&side, copies[i], err);
    PT_EACH (counter, &profile->counters)
        ok = ok && (counter->hardware ||
                    pt_journal_add(&side, PT_RECORD(COUNTER, .counter = *counter), err));
    ok = ok && (!*caveat ||
                pt_journal_add(&side, PT_RECORD(NOTICE, .notice = {PT_NOTICE_INFO, (char *)caveat}),
                               err));
    struct pt_profile *begun = ok ? side.profile : NULL;
    if (ok)
        side.profile = NULL;
    pt_journal_free(&side);
    return begun;
}

static bool add(struct pt_trial *trial, enum pt_side side, struct pt_job job, pt_jobs *jobs)
{
    job.replacements.items = &trial->replacement;
    job.replacements.count = side == PT_AFTER;
    return PT_APPEND(jobs, job) && PT_APPEND(&trial->turns, side);
}

/* The picture and counts from the frame's first contents, and those of a loop, to find drift. */
static bool plan_checks(struct pt_trial *trial, enum pt_side side, bool restores, pt_jobs *jobs)
{
    struct pt_job once = {PT_MODE_STATISTICS, .restore = true, .picture = PT_PICTURE_PIXELS};
    struct pt_job first = once;
    const struct pt_job looped = {PT_MODE_STATISTICS, .unmeasured = side == PT_AFTER, .loops = 1,
                                  .restore = restores, .picture = PT_PICTURE_HASH};
    first.describe = true;
    first.executables = (pt_u32s)PT_VEC_VIEW(&trial->pipeline, 1);
    once.picture = side == PT_BEFORE ? PT_PICTURE_PIXELS : PT_PICTURE_HASH;
    bool ok = add(trial, side, first, jobs);
    for (int i = 1; i < (side == PT_BEFORE ? OLD_PICTURES : 2); i++)
        ok = ok && add(trial, side, once, jobs);
    /* Where not all contents can be put back, only the app's own execution shows the drift. */
    if (side == PT_BEFORE)
        ok = ok && add(trial, side, (struct pt_job){PT_MODE_STATISTICS, .picture = PT_PICTURE_HASH},
                       jobs);
    return ok && add(trial, side, looped, jobs);
}

/* All jobs go in one request, so that they see one frame even where the app has to move on. */
bool pt_trial_plan(struct pt_trial *trial, const struct pt_profile *profile,
                   const struct pt_held *held, const char *caveat, pt_jobs *jobs,
                   struct pt_error *err)
{
    struct pt_job timing = pt_plan_timing_job(profile);
    drop_results(trial);
    for (enum pt_side side = 0; side < PT_SIDES; side++) {
        trial->sides[side] = begin_side(profile, held, caveat, err);
        if (!trial->sides[side])
            return false;
        if (!plan_checks(trial, side, timing.restore, jobs))
            return PT_FAIL_MEMORY(err);
    }
    timing.loops = LOOPS;
    /* AB, BA, AB: neither side is always the later one. */
    for (uint32_t turn = 0; turn < PT_SIDES * PAIRS; turn++) {
        /* A driver may compile again when a pipeline first runs without counting queries. */
        timing.unmeasured = turn < PT_SIDES;
        if (!add(trial, (turn + turn / PT_SIDES) % PT_SIDES, timing, jobs))
            return PT_FAIL_MEMORY(err);
    }
    return true;
}

bool pt_trial_take(struct pt_trial *trial, struct pt_record *record, struct pt_error *err)
{
    const enum pt_record_type type = record->type;
    if (trial->ended == trial->turns.count)
        return true;
    const enum pt_side side = trial->turns.items[trial->ended];
    if (type == PT_RECORD_EXECUTABLE)
        return pt_shader_facts_take(&trial->facts[side], record, err);
    if (!pt_record_is_of_replay(type) && type != PT_RECORD_REPLAY_END)
        return true;
    trial->ended += type == PT_RECORD_REPLAY_END;
    const bool ok = pt_profile_add(trial->sides[side], record, err);
    record->type = PT_RECORD_UNKNOWN;
    return ok;
}

bool pt_trial_judge(struct pt_trial *trial, struct pt_error *err)
{
    trial->diff = pt_diff_new(trial->sides[PT_BEFORE], trial->sides[PT_AFTER], PT_DIFF_SHADER);
    return trial->diff || PT_FAIL_MEMORY(err);
}
