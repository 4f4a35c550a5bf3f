#include "tasks/transfer_usage.h"

#include "analysis/ratio.h"
#include "base/clock.h"

enum {
    FRAME = 3,
    UNMEASURED = 2,
    LOOPS = 10,
    FEWEST_PAIRS = 4,
};

static bool add_check(struct pt_usage_trial *trial, enum pt_check_state state, const char *detail)
{
    return pt_checklist_add(trial->list, "transfer_usage", "Transfer usage", state, detail,
                            "Times on this GPU may differ from the app's own by about that much.");
}

static bool judge(struct pt_usage_trial *trial)
{
    struct pt_paired series = {trial->times_ns[0], .after_ns = trial->times_ns[1]};
    struct pt_steady unused;
    struct pt_error detail;
    size_t pairs = 0;
    for (size_t i = 0; i < PT_USAGE_PAIRS; i++)
        if (!isnan(series.before_ns[i] + series.after_ns[i]))
            pairs++;
    trial->list->elapsed_ns += pt_now_ns() - trial->started_ns;
    if (pairs < FEWEST_PAIRS)
        return add_check(trial, PT_CHECK_SKIPPED, "other programs disturbed too many launches");
    if (!pt_ratios_of_pairs(&series, 1, PT_USAGE_PAIRS, PT_RATIO_RISK, &unused))
        return false;
    const struct pt_ratio ratio = series.ratio;
    const bool clear = ratio.low > 1 || ratio.high < 1;
    pt_error_set(
        &detail,
        "%s: with it the sample takes %+.1f%% (%+.1f%% to %+.1f%%), over %zu pairs of launches",
        clear ? "it changes the times" : "no clear change", 100 * (ratio.value - 1),
        100 * (ratio.low - 1), 100 * (ratio.high - 1), pairs);
    return add_check(trial, clear ? PT_CHECK_FAILED : PT_CHECK_PASSED, detail.message);
}

/* AB, BA, AB: neither side is always the later one. */
static bool has_usage(unsigned launch)
{
    return (launch + launch / 2) % 2;
}

static bool trial_step(struct pt_operation *operation, struct pt_error *err)
{
    struct pt_usage_trial *trial = (struct pt_usage_trial *)operation;
    struct pt_job job = {PT_MODE_TIMING, .unmeasured = UNMEASURED, .loops = LOOPS};
    char *plain = PT_PLAIN_USAGE_VARIABLE "=1";
    if (!pt_checklist_usable(trial->list))
        return add_check(trial, PT_CHECK_SKIPPED, "it depends on a check that failed") ||
               PT_FAIL_MEMORY(err);
    if (operation->steps % 2)
        return pt_runner_ask(operation->runner, "run", &pt_job_list_schema,
                             &(struct pt_job_list){{&job, 1, 1}}, err);
    if (operation->steps > 0) {
        trial->times_ns[has_usage(trial->launches)][trial->launches / 2] =
            trial->loops_ns.count ? pt_typical_time(trial->loops_ns.items, trial->loops_ns.count)
                                  : NAN;
        trial->launches++;
        trial->loops_ns.count = 0;
    }
    if (trial->launches == 2 * PT_USAGE_PAIRS)
        return judge(trial) || PT_FAIL_MEMORY(err);
    const struct pt_hold_request request = {
        .target = {
            .sample = true, .env = {&plain, !has_usage(trial->launches), 0}, .frame = FRAME}};
    pt_operation_report(operation, (struct pt_progress){.text = "validating: transfer usage"});
    return pt_runner_ask(operation->runner, "hold", &pt_hold_request_schema, &request, err);
}

static enum pt_taking trial_take(struct pt_operation *operation, struct pt_record *record,
                                 struct pt_error *err)
{
    struct pt_usage_trial *trial = (struct pt_usage_trial *)operation;
    const struct pt_stamps *stamps = &record->as.stamps;
    double total_ns = NAN;
    if (record->type == PT_RECORD_PROGRESS && record->as.progress.announce)
        return PT_PASSED;
    if (record->type == PT_RECORD_OUTCOME &&
        record->as.outcome.contention_share > PT_CONTENTION_LIMIT)
        trial->loops_ns.count = 0;
    if (record->type != PT_RECORD_STAMPS || stamps->contention_share > PT_CONTENTION_LIMIT ||
        trial->loops_ns.count == LOOPS)
        return PT_TAKEN;
    PT_EACH (end_ns, &stamps->end_ns)
        if (*end_ns != PT_NO_STAMP)
            total_ns = fmax(total_ns, (double)*end_ns);
    return pt_taken_if(PT_APPEND(&trial->loops_ns, total_ns) || PT_FAIL_MEMORY(err));
}

static void trial_end(struct pt_operation *operation, const struct pt_result *result)
{
    (void)result;
    PT_VEC_FREE(&((struct pt_usage_trial *)operation)->loops_ns);
}

void pt_usage_trial_start(struct pt_usage_trial *trial, struct pt_runner *runner,
                          struct pt_checklist *list)
{
    static const struct pt_operation_ops ops = {
        .step = trial_step, .take = trial_take, .end = trial_end};
    *trial = (struct pt_usage_trial){.list = list, .started_ns = pt_now_ns()};
    pt_runner_start(runner, &trial->operation, &ops);
}
