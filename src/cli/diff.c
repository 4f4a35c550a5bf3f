#include "base/signals.h"
#include "cli/commands.h"
#include "cli/comparison.h"
#include "cli/gate.h"
#include "cli/progress.h"
#include "cli/replacements.h"
#include "config/history.h"
#include "report/comparison.h"
#include "report/wording.h"
#include "store/store.h"
#include "tasks/compare.h"

#include <unistd.h>

enum {
    SECOND_BATCH = 2, /* times the first */
};

struct task {
    struct pt_output output;
    const char *path; /* to save it at, or "" */
    bool replace, remeasure;
    pt_strings shaders; /* ID=FILE; borrowed */
    struct pt_budget budget;
    struct pt_remeasure run;
    struct pt_status_line status;
    struct pt_diff *diff;
    struct pt_gate gate;
    struct pt_comparison comparison;
};

static bool check_options(struct task *task, const struct pt_request *request, struct pt_error *err)
{
    const struct pt_remeasure *run = &task->run;
    PT_EACH (limit, &request->growth_limits)
        if (!pt_budget_limit_total(&task->budget, *limit, err))
            return false;
    if (task->shaders.count && request->operand_count != 1)
        return PT_FAIL(err, "with --replace-shader, name one profile");
    if (!task->shaders.count && request->operand_count != 2)
        return PT_FAIL(err, "name two profiles, the baseline first");
    return task->remeasure ||
           !(run->device || run->gpu || run->pairs || run->isolate || run->relaunch) ||
           PT_FAIL(err, "-d, --gpu, --pairs, --isolate and --relaunch go with --remeasure");
}

static void tell(void *status, const char *text, bool news)
{
    struct pt_line line = pt_say_raw(text);
    if (isatty(STDERR_FILENO))
        pt_status_show(status, news ? "" : line.text);
    if (news)
        pt_cli_say("%s", line.text);
}

static bool compare(struct task *task, enum pt_diff_method method, struct pt_error *err)
{
    pt_gate_free(&task->gate);
    pt_diff_free(task->diff);
    task->diff = pt_diff_new(pt_session_profile(task->run.sessions[PT_BEFORE]),
                             pt_session_profile(task->run.sessions[PT_AFTER]), method);
    return task->diff ? pt_gate_rule(&task->gate, &task->budget, task->diff, true, err)
                      : PT_FAIL_MEMORY(err);
}

static bool remeasure(struct task *task, struct pt_error *err)
{
    struct pt_remeasure *run = &task->run;
    enum pt_diff_method method = run->replacements.count ? PT_DIFF_SHADER : PT_DIFF_PAIRED;
    run->tell = tell;
    run->context = &task->status;
    /* The first comparison has no samples, and finds a budget's wrong names before the wait. */
    bool ok = pt_remeasure_start(run, err) && compare(task, method, err) &&
              pt_remeasure_sample(run, run->pairs, err) && compare(task, method, err);
    if (ok && task->gate.wants_samples) {
        uint32_t more = SECOND_BATCH * run->pairs;
        tell(run->context, pt_line_of("a limit is undecided, so %u more pairs follow", more).text,
             true);
        ok = pt_remeasure_sample(run, more, err) && compare(task, method, err);
    }
    tell(run->context, "", false);
    pt_remeasure_end(run);
    return ok;
}

static bool open_profiles(struct task *task, char *const *paths, struct pt_error *err)
{
    for (enum pt_side side = 0; side < PT_SIDES; side++) {
        const char *path = paths[task->shaders.count ? 0 : side];
        task->comparison.sources[side] = pt_say_raw(path);
        task->run.sessions[side] = pt_session_open_frame(path, err);
        if (!task->run.sessions[side])
            return false;
    }
    PT_EACH (shader, &task->shaders) {
        pt_line_add(&task->comparison.sources[PT_AFTER], "%s %s",
                    shader == task->shaders.items ? " with" : ",", pt_say_raw(*shader).text);
        if (!pt_replacements_add(&task->run.replacements, *shader,
                                 pt_session_profile(task->run.sessions[PT_AFTER]), err))
            return false;
    }
    return true;
}

/* A comparison that cannot be saved is still shown. */
static bool save_and_show(struct task *task, struct pt_error *err)
{
    task->comparison.diff = task->diff;
    task->comparison.gate = &task->gate;
    if (!pt_diff_has_times(&task->comparison, err))
        return false;
    const bool ok = !*task->path || pt_comparison_save(&task->comparison, &task->budget, task->path,
                                                       task->replace, err);
    if (ok && *task->path) {
        pt_history_add_profile(task->path);
        pt_cli_say("saved %s", task->path);
    }
    return pt_cli_show_comparison(&task->comparison, &task->output, err) && ok;
}

static bool carry_out(struct task *task, char *const *paths, struct pt_error *err)
{
    return (!task->output.budget ||
            pt_budget_load_for_diff(&task->budget, task->output.budget, err)) &&
           open_profiles(task, paths, err) &&
           (!*task->path || pt_store_can_create(task->path, task->replace, err)) &&
           ((task->output.batch && !task->remeasure) || pt_signals_start(err)) &&
           (task->remeasure ? remeasure(task, err) : compare(task, PT_DIFF_SAVED, err)) &&
           save_and_show(task, err);
}

static enum pt_exit run(struct pt_request *request)
{
    const struct pt_settings *settings = &request->settings;
    struct task task = {.output = pt_output_of(request),
                        .path = request->path.text,
                        .replace = request->replace,
                        .remeasure = request->remeasure || request->new_shaders.count,
                        .shaders = request->new_shaders,
                        .run = {.device = settings->device,
                                .gpu = settings->gpu,
                                .pairs = request->pairs,
                                .isolate = settings->isolate,
                                .no_validate = settings->no_validate,
                                .relaunch = request->relaunch}};
    struct pt_error err;
    /* A gate is for a script, which may have a terminal and no one at it. */
    task.output.batch |= request->budget || request->growth_limits.count;
    const enum pt_exit status =
        !check_options(&task, request, &err) ? pt_cli_misuse(&pt_diff_command, "%s", err.message)
        : carry_out(&task, request->operands, &err) ? pt_cli_gate_exit(&task.gate)
                                                    : pt_cli_fail(&err);
    pt_gate_free(&task.gate);
    pt_diff_free(task.diff);
    pt_replacements_free(&task.run.replacements);
    pt_session_free(task.run.sessions[PT_BEFORE]);
    pt_session_free(task.run.sessions[PT_AFTER]);
    pt_budget_free(&task.budget);
    return status;
}

const struct pt_command pt_diff_command = {
    .name = "diff",
    .summary = "compare two profiles, or try another shader in one",
    .user = PT_FOR_DIFF,
    .operands = PT_OPERANDS_PROFILES,
    .run = run,
    .usages = {"[OPTIONS] A B", "[OPTIONS] FILE --replace-shader ID=NEW"},
    .about = "Says what got faster or slower from A, the baseline, to B. Neither is changed. "
             "Only --remeasure and --replace-shader use a device.",
    .examples = {"old.passtime new.passtime --remeasure --fail-above 5%",
                 "game.passtime --replace-shader 3fa2=water.frag"},
};
