#include "tui/diff/diff.h"
#include "base/signals.h"
#include "cli/gate.h"
#include "cli/progress.h"
#include "cli/replacements.h"
#include "cli/request.h"
#include "report/wording.h"
#include "tasks/compare.h"

#include <string.h>
#include <unistd.h>

enum {
    REMEASURE = PT_OPTION_OWN,
    REPLACE_SHADER,
    FAIL_ABOVE,
    PAIRS,
    GPU,
    ISOLATE,
    NO_VALIDATE,
    RELAUNCH,
    SECOND_BATCH = 2, /* times the first */
};

struct task {
    struct pt_output output;
    bool markdown, remeasure;
    pt_strings shaders; /* ID=FILE */
    struct pt_budget budget;
    struct pt_remeasure run;
    struct pt_status_line status;
    struct pt_diff *diff;
    struct pt_gate gate;
    struct pt_comparison comparison;
};

static bool take_format(struct task *task, const char *name, struct pt_error *err)
{
    enum pt_format *format = &task->output.report.format;
    task->output.batch = true;
    task->markdown = strcasecmp(name, "markdown") == 0 || strcasecmp(name, "md") == 0;
    return task->markdown || (pt_format_parse(name, format, err) && *format != PT_FORMAT_CSV) ||
           PT_FAIL(err, "--format takes text, json or markdown here, not '%s'", name);
}

static bool take_pairs(const char *text, uint32_t *out, struct pt_error *err)
{
    char *end;
    long pairs = strtol(text, &end, 10);
    if (*end || pairs < PT_FEWEST_PAIRS || pairs > PT_MOST_PAIRS)
        return PT_FAIL(err, "--pairs takes a whole number from %d to %d, not '%s'", PT_FEWEST_PAIRS,
                       PT_MOST_PAIRS, text);
    *out = (uint32_t)pairs;
    return true;
}

static bool take_option(struct task *task, int option, struct pt_error *err)
{
    switch (option) {
    case PT_OPTION_FORMAT:
        return take_format(task, optarg, err);
    case REPLACE_SHADER:
        task->remeasure = true;
        return (strchr(optarg, '=') ||
                PT_FAIL(err, "--replace-shader takes ID=FILE.spv, not '%s'", optarg)) &&
               (pt_strings_add(&task->shaders, "%s", optarg) || PT_FAIL_MEMORY(err));
    case FAIL_ABOVE:
        return pt_budget_limit_total(&task->budget, optarg, err);
    case PAIRS:
        return take_pairs(optarg, &task->run.pairs, err);
    case 'd':
    case GPU:
        *(option == GPU ? &task->run.gpu : &task->run.device) = optarg;
        return true;
    default:
        task->remeasure |= option == REMEASURE;
        task->run.isolate |= option == ISOLATE;
        task->run.no_validate |= option == NO_VALIDATE;
        task->run.relaunch |= option == RELAUNCH;
        return true;
    }
}

static bool check_options(const struct task *task, int files, struct pt_error *err)
{
    const struct pt_remeasure *run = &task->run;
    if (task->shaders.count && files != 1)
        return PT_FAIL(err, "with --replace-shader, name one profile");
    if (!task->shaders.count && files != 2)
        return PT_FAIL(err, "name two profiles, the baseline first");
    return task->remeasure ||
           !(run->device || run->gpu || run->pairs || run->isolate || run->relaunch) ||
           PT_FAIL(err, "-d, --gpu, --pairs, --isolate and --relaunch go with --remeasure");
}

static const struct option long_options[] = {
    PT_OUTPUT_OPTIONS,
    {"budget", required_argument, NULL, PT_OPTION_BUDGET},
    {"remeasure", no_argument, NULL, REMEASURE},
    {"replace-shader", required_argument, NULL, REPLACE_SHADER},
    {"fail-above", required_argument, NULL, FAIL_ABOVE},
    {"pairs", required_argument, NULL, PAIRS},
    {"device", required_argument, NULL, 'd'},
    {"gpu", required_argument, NULL, GPU},
    {"isolate", no_argument, NULL, ISOLATE},
    {"no-validate", no_argument, NULL, NO_VALIDATE},
    {"relaunch", no_argument, NULL, RELAUNCH},
    {0},
};

/* False, with *status set, when the command should end. */
static bool parse(struct task *task, int argc, char **argv, enum pt_exit *status)
{
    struct pt_error err;
    bool ok = true;
    for (int option; ok && (option = getopt_long(argc, argv, pt_diff_command.letters, long_options,
                                                 NULL)) != -1;) {
        if (option == 'd' || option == PT_OPTION_FORMAT || option >= PT_OPTION_OWN)
            ok = take_option(task, option, &err);
        else if (option == PT_OPTION_BUDGET && task->output.budget)
            ok = PT_FAIL(&err, "give one --budget");
        else if (!pt_output_option(&pt_diff_command, option, argv, &task->output, status))
            return false;
    }
    if (ok && check_options(task, argc - optind, &err))
        return true;
    *status = pt_cli_misuse(&pt_diff_command, "%s", err.message);
    return false;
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

static bool has_times(const struct task *task, struct pt_error *err)
{
    for (enum pt_side side = 0; side < PT_SIDES; side++)
        if (isnan(task->diff->total.times[side].mean))
            return PT_FAIL(err, "%s has no times; %s", task->comparison.sources[side].text,
                           task->diff->sides[side]->samples.count
                               ? "the device gave none, and `passtime validate` says why"
                               : "run `passtime rerun` on it, or add --remeasure");
    return true;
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

static bool open_profiles(struct task *task, char **paths, struct pt_error *err)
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

static bool show(struct task *task, struct pt_error *err)
{
    const struct pt_report_options *options = &task->output.report;
    task->comparison.diff = task->diff;
    task->comparison.gate = &task->gate;
    if (!task->output.batch)
        return pt_tui_diff(&task->comparison, task->run.sessions, options->ascii, err);
    if (task->markdown)
        pt_diff_write_markdown(&task->comparison, options, stdout);
    else if (options->format == PT_FORMAT_JSON)
        return pt_diff_write_json(&task->comparison, stdout, err);
    else
        pt_diff_write_text(&task->comparison, options, stdout);
    return (fflush(stdout) == 0 && !ferror(stdout)) ||
           PT_FAIL_ERRNO(err, "cannot write the report");
}

static bool carry_out(struct task *task, char **paths, struct pt_error *err)
{
    return (!task->output.budget ||
            pt_budget_load_for_diff(&task->budget, task->output.budget, err)) &&
           open_profiles(task, paths, err) &&
           ((task->output.batch && !task->remeasure) || pt_signals_start(err)) &&
           (task->remeasure ? remeasure(task, err) : compare(task, PT_DIFF_SAVED, err)) &&
           has_times(task, err) && show(task, err);
}

static enum pt_exit run(int argc, char **argv)
{
    struct task task = {.output = pt_output_default()};
    struct pt_error err;
    enum pt_exit status;
    if (parse(&task, argc, argv, &status)) {
        /* A gate is for a script, which may have a terminal and no one at it. */
        task.output.batch |= task.output.budget || task.budget.limits.count;
        status = carry_out(&task, argv + optind, &err) ? pt_cli_gate_exit(&task.gate)
                                                       : pt_cli_fail(&err);
    }
    pt_gate_free(&task.gate);
    pt_diff_free(task.diff);
    pt_replacements_free(&task.run.replacements);
    pt_session_free(task.run.sessions[PT_BEFORE]);
    pt_session_free(task.run.sessions[PT_AFTER]);
    pt_budget_free(&task.budget);
    pt_strings_free(&task.shaders);
    return status;
}

const struct pt_command pt_diff_command = {
    .name = "diff",
    .summary = "compare two profiles, or try another shader in one",
    .help = "Usage: passtime diff [OPTIONS] A B\n"
            "       passtime diff [OPTIONS] FILE --replace-shader ID=NEW.spv\n\n"
            "Says what got faster or slower from A, the baseline, to B. No file is changed.\n\n"
            "      --remeasure       time both frames in turn; sees smaller changes\n"
            "      --replace-shader ID=NEW.spv  the same, with B using that; may be repeated\n"
            "For either:\n" PT_DEVICE_HELP
            "      --gpu GPU         one of several GPUs: its number, or a part of its name\n"
            "      --pairs N         pairs of launches (default: 12 to 60, fixed by a pilot)\n"
            "      --isolate         put a barrier between stages, so that none "
            "overlap\n" PT_RELAUNCH_HELP PT_NO_VALIDATE_HELP "Gates:\n"
            "      --fail-above P%   a limit on the growth of the frame's Total\n" PT_BUDGET_HELP
            "The result:\n"
            "      --batch           print the report in place of the full-screen view\n"
            "      --format FORMAT   print a report: text (the default), json or markdown\n"
            "      --all             in text and Markdown, list every stage\n"
            "      --ascii           draw with ASCII only\n"
            "\nExamples:\n"
            "  passtime diff old.passtime new.passtime --remeasure --fail-above 5%\n"
            "  passtime diff game.passtime --replace-shader 3fa2=water.spv\n",
    .run = run,
    .letters = ":hd:",
    .options = long_options,
};
