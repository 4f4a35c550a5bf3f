#include "base/signals.h"
#include "cli/commands.h"
#include "cli/comparison.h"
#include "cli/diff_sampling.h"
#include "cli/gate.h"
#include "cli/replacements.h"
#include "config/command.h"
#include "config/history.h"
#include "config/options.h"
#include "model/private.h"
#include "report/comparison.h"
#include "report/wording.h"
#include "store/inputs.h"
#include "store/store.h"

#include <string.h>

struct task {
    const struct pt_request *request;
    struct pt_output output;
    bool measures;
    struct pt_budget budget;
    struct pt_remeasure run;
    struct pt_diff *diff;
    struct pt_gate gate;
    struct pt_comparison comparison;
};

static bool refuse_any(const struct pt_request *request, const enum pt_option_id *ids, size_t count,
                       const char *needed, struct pt_error *err)
{
    for (size_t i = 0; i < count; i++)
        if (request->given[ids[i]])
            return PT_FAIL(err, "--%s goes with %s", pt_options[ids[i]].name, needed);
    return true;
}

static bool check_options(struct task *task, struct pt_error *err)
{
    static const enum pt_option_id of_apps[] = {
        PT_OPTION_GL,     PT_OPTION_ENV,      PT_OPTION_CWD,   PT_OPTION_PROCESS,
        PT_OPTION_WINDOW, PT_OPTION_WATCHDOG, PT_OPTION_FRAME, PT_OPTION_SUBMITS};
    static const enum pt_option_id of_measuring[] = {
        PT_OPTION_DEVICE,   PT_OPTION_GPU,       PT_OPTION_PAIRS,     PT_OPTION_ISOLATE,
        PT_OPTION_RELAUNCH, PT_OPTION_PRECISION, PT_OPTION_TIME_LIMIT};
    const struct pt_request *request = task->request;
    PT_EACH (limit, &request->growth_limits)
        if (!pt_budget_limit_total(&task->budget, *limit, err))
            return false;
    PT_EACH (limit, &request->picture_limits)
        if (!pt_budget_limit_picture(&task->budget, *limit, err))
            return false;
    if (request->commands.count && (request->operand_count || request->new_shaders.count))
        return PT_FAIL(err, "--run takes the place of the profiles. Put quotes round each command, "
                            "and name no file and no shader");
    if (request->commands.count)
        return request->commands.count == PT_SIDES
                   ? pt_request_check(request, err)
                   : PT_FAIL(err, "give --run twice, the baseline first");
    if (request->new_shaders.count && request->operand_count != 1)
        return PT_FAIL(err, "with --replace-shader, name one profile");
    if (!request->new_shaders.count && request->operand_count != 2)
        return PT_FAIL(err, "name two profiles, the baseline first; or give --run twice");
    return refuse_any(request, of_apps, PT_COUNT(of_apps), "--run", err) &&
           (task->measures ||
            refuse_any(request, of_measuring, PT_COUNT(of_measuring), "--remeasure or --run", err));
}

static bool compare(struct task *task, struct pt_error *err)
{
    const struct pt_request *request = task->request;
    const struct pt_sampling_wishes wishes = {request->pairs, request->settings.precision,
                                              request->time_limit_s};
    const enum pt_diff_method method = !task->measures              ? PT_DIFF_SAVED
                                       : request->new_shaders.count ? PT_DIFF_SHADER
                                                                    : PT_DIFF_PAIRED;
    struct pt_sampling sampling = {.risk_share = 1};
    if (task->measures && !pt_cli_sample(&task->run, &task->budget, wishes, &sampling, err))
        return false;
    task->diff =
        pt_diff_of_pairs(pt_session_profile(task->run.sessions[PT_BEFORE]),
                         pt_session_profile(task->run.sessions[PT_AFTER]), method, sampling);
    return task->diff ? pt_gate_rule(&task->gate, &task->budget, task->diff, true, err)
                      : PT_FAIL_MEMORY(err);
}

static bool read_command(struct task *task, enum pt_side side, struct pt_error *err)
{
    const char *line = task->request->commands.items[side];
    struct pt_settings settings = task->request->settings;
    struct pt_target *target = &settings.target;
    task->run.device = settings.device = (char *)pt_request_device(task->request);
    task->comparison.sources[side] = pt_say_raw(line);
    settings.no_capture = true;
    target->env = (pt_strings){0};
    bool ok = pt_strings_add_all(&target->env, &task->request->settings.target.env) ||
              PT_FAIL_MEMORY(err);
    if (ok && !pt_command_read(line, target, err)) {
        pt_error_prefix(err, "cannot run '%s'", task->comparison.sources[side].text);
        ok = false;
    }
    if (ok) {
        pt_inputs_add_target(target);
        task->run.sessions[side] =
            pt_session_of_command(&settings, task->comparison.sources[side].text, err);
    }
    pt_strings_free(&target->argv);
    pt_strings_free(&target->env);
    return task->run.sessions[side];
}

static bool open_sides(struct task *task, struct pt_error *err)
{
    const pt_strings *shaders = &task->request->new_shaders;
    if (task->request->commands.count)
        return read_command(task, PT_BEFORE, err) && read_command(task, PT_AFTER, err);
    for (enum pt_side side = 0; side < PT_SIDES; side++) {
        const char *path = task->request->operands[shaders->count ? 0 : side];
        task->comparison.sources[side] = pt_say_raw(path);
        task->run.sessions[side] = pt_session_open_frame(path, err);
        if (!task->run.sessions[side])
            return false;
    }
    PT_EACH (shader, shaders) {
        pt_line_add(&task->comparison.sources[PT_AFTER], "%s %s",
                    shader == shaders->items ? " with" : ",", pt_say_raw(*shader).text);
        if (!pt_replacements_add(&task->run.replacements, *shader,
                                 pt_session_profile(task->run.sessions[PT_AFTER]), err))
            return false;
    }
    return true;
}

/* A command may hold secrets, so reports and files get only what a profile may tell of it. */
static struct pt_line public_command(const struct pt_profile *profile)
{
    struct pt_line line = {0};
    struct pt_target target;
    if (pt_public_target(&profile->settings.target, &target))
        PT_EACH (variable, &target.env)
            if (strchr(*variable, '='))
                pt_line_add(&line, "%s ", pt_say_raw(*variable).text);
    pt_public_target_free(&target);
    const char *program = *profile->settings.target.argv.items;
    pt_line_add(&line, "%s",
                strcmp(program, "sh") == 0 ? profile->launches.items->process
                                           : pt_say_raw(pt_path_base(program)).text);
    return line;
}

static bool save(const struct task *task, const struct pt_comparison *comparison, const char *path,
                 struct pt_error *err)
{
    if (!pt_comparison_save(comparison, &task->budget, path, task->request->replace, err))
        return false;
    pt_history_add_profile(path);
    pt_cli_say("saved %s", path);
    return true;
}

/* A comparison that cannot be saved is still shown. */
static bool save_and_show(struct task *task, const char *path, struct pt_error *err)
{
    task->comparison.diff = task->diff;
    task->comparison.gate = &task->gate;
    struct pt_comparison shared = task->comparison;
    for (enum pt_side side = 0; side < task->request->commands.count; side++)
        shared.sources[side] = public_command(task->diff->sides[side]->profile);
    if (!pt_diff_has_times(&task->comparison, err))
        return false;
    const bool saved = !*path || save(task, &shared, path, err);
    return pt_cli_show_comparison(task->output.batch ? &shared : &task->comparison, &task->output,
                                  err) &&
           saved;
}

static bool carry_out(struct task *task, struct pt_error *err)
{
    const char *path = task->request->path.text;
    return (!task->output.budget ||
            pt_budget_load_for_diff(&task->budget, task->output.budget, err)) &&
           open_sides(task, err) &&
           (!*path || pt_store_can_create(path, task->request->replace, err)) &&
           ((task->output.batch && !task->measures) || pt_signals_start(err)) &&
           compare(task, err) && save_and_show(task, path, err);
}

static enum pt_exit run(struct pt_request *request)
{
    const struct pt_settings *settings = &request->settings;
    struct task task = {.request = request,
                        .output = pt_output_of(request),
                        .measures = request->remeasure || request->new_shaders.count ||
                                    request->commands.count,
                        .run = {.device = settings->device,
                                .gpu = settings->gpu,
                                .isolate = settings->isolate,
                                .no_validate = settings->no_validate,
                                .relaunch = request->relaunch}};
    struct pt_error err;
    /* A gate is for a script, which may have a terminal and no one at it. */
    task.output.batch |=
        request->budget || request->growth_limits.count || request->picture_limits.count;
    const enum pt_exit status = !check_options(&task, &err)
                                    ? pt_cli_misuse(&pt_diff_command, "%s", err.message)
                                : carry_out(&task, &err) ? pt_cli_gate_exit(&task.gate)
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
    .summary = "compare two profiles or commands, or try another shader",
    .user = PT_FOR_DIFF,
    .operands = PT_OPERANDS_PROFILES,
    .run = run,
    .usages = {"[OPTIONS] A B", "[OPTIONS] --run 'APP ARGS' --run 'APP ARGS'",
               "[OPTIONS] FILE --replace-shader ID=NEW"},
    .about = "Says what got faster or slower from A, the baseline, to B. Neither is changed. "
             "Only --run, --remeasure and --replace-shader use a device.",
    .examples = {"--run './old --level 2' --run './new --level 2'",
                 "old.passtime new.passtime --remeasure --fail-above 5%",
                 "game.passtime --replace-shader 3fa2=water.frag"},
};
