/* lone-pass FRAME APP...: holds that frame, and asks for each pass with draws to loop alone. Prints
 * "alone" or "together" for each, and fails if the stamps say otherwise, or if the whole frame then
 * gives another picture. */
#include "device/runner.h"

#include <stdio.h>

struct findings {
    PT_VEC(bool) has_draws; /* for each work */
    PT_VEC(bool) is_stage;
    uint64_t picture;
    uint32_t work;
    bool alone, is_timed, others_are_timed;
};

static void note_stamps(struct findings *found, const struct pt_stamps *stamps)
{
    for (size_t i = 0; i < stamps->end_ns.count; i++) {
        const size_t work = stamps->first_work + i;
        if (found->is_stage.items[work] && stamps->end_ns.items[i] != PT_NO_STAMP)
            *(work == found->work ? &found->is_timed : &found->others_are_timed) = true;
    }
}

static void take(void *context, struct pt_record *record)
{
    struct findings *found = context;
    if (record->type == PT_RECORD_WORK &&
        !(PT_APPEND(&found->has_draws, record->as.work.draws > 0) &&
          PT_APPEND(&found->is_stage, record->as.work.kind != PT_WORK_SUBMIT)))
        abort();
    if (record->type == PT_RECORD_PICTURE)
        found->picture = record->as.picture.hash;
    if (record->type == PT_RECORD_OUTCOME)
        found->alone = record->as.outcome.alone;
    if (record->type == PT_RECORD_STAMPS)
        note_stamps(found, &record->as.stamps);
}

static bool run(struct pt_runner *runner, struct pt_job job, struct findings *found,
                struct pt_error *err)
{
    const struct pt_job_list jobs = {{&job, 1, 1}};
    found->is_timed = found->others_are_timed = false;
    return pt_runner_call(
        runner, (struct pt_call){"run", &pt_job_list_schema, &jobs, take, .context = found}, err);
}

static bool try_pass(struct pt_runner *runner, struct findings *found, struct pt_error *err)
{
    static const enum pt_experiment experiments[] = {
        PT_EXPERIMENT_FIRST_DRAWS, PT_EXPERIMENT_SCISSOR, PT_EXPERIMENT_WITHOUT_PIPELINE};
    for (size_t i = 0; i < PT_COUNT(experiments); i++) {
        const struct pt_job job = {PT_MODE_TIMING,      .loops = 2, .experiment = experiments[i],
                                   .work = found->work, .draws = 1, .pipeline = 1,
                                   .alone = true};
        if (!run(runner, job, found, err))
            return false;
        if (!found->is_timed || found->others_are_timed == found->alone)
            return PT_FAIL(err, "the stamps of work %u are not those asked for", found->work);
    }
    return printf("%s ", found->alone ? "alone" : "together") > 0;
}

static bool try_all(struct pt_runner *runner, struct findings *found, struct pt_error *err)
{
    struct pt_job whole = {.restore = true, .describe = true, .picture = PT_PICTURE_HASH};
    if (!run(runner, whole, found, err))
        return false;
    const uint64_t picture = found->picture;
    for (; found->work < found->has_draws.count; found->work++)
        if (found->has_draws.items[found->work] && !try_pass(runner, found, err))
            return false;
    whole.describe = false;
    found->picture = 0;
    return run(runner, whole, found, err) &&
           ((picture && found->picture == picture) || PT_FAIL(err, "the picture has changed"));
}

int main(int argc, char **argv)
{
    if (argc < 3)
        return 2;
    const struct pt_hold_request request = {
        .target = {{argv + 2, (size_t)argc - 2, 0}, .frame = (uint32_t)strtoul(argv[1], NULL, 10)}};
    struct pt_runner runner = {0};
    struct findings found = {0};
    struct pt_error err = {""};
    const bool ok =
        pt_runner_open(&runner, "local", NULL, &err) &&
        pt_runner_call(&runner,
                       (struct pt_call){"hold", &pt_hold_request_schema, .argument = &request},
                       &err) &&
        try_all(&runner, &found, &err);
    puts(ok ? "" : err.message);
    pt_runner_free(&runner);
    PT_VEC_FREE(&found.has_draws);
    PT_VEC_FREE(&found.is_stage);
    return !ok;
}
