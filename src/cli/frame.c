#include "base/file.h"
#include "base/signals.h"
#include "cli/cli.h"
#include "cli/progress.h"
#include "config/device.h"
#include "session/history.h"
#include "session/plan.h"
#include "tui/tui.h"

#include <string.h>
#include <sys/stat.h>

enum {
    OPTION_SAMPLE = PT_OPTION_OWN,
    OPTION_CAPTURE,
    OPTION_FRAME,
    OPTION_MANUAL,
    OPTION_AFTER,
    OPTION_SUBMITS,
    OPTION_GL,
    OPTION_GPU,
    OPTION_FOR_RENDERDOC,
    OPTION_ENV,
    OPTION_CWD,
    OPTION_PROCESS,
    OPTION_LOOPS,
    OPTION_PRECISION,
    OPTION_ISOLATE,
    OPTION_WATCHDOG,
    OPTION_FORCE,
};

static const struct option options[] = {
    PT_OUTPUT_OPTIONS,
    {"sample", no_argument, NULL, OPTION_SAMPLE},
    {"capture", required_argument, NULL, OPTION_CAPTURE},
    {"frame", required_argument, NULL, OPTION_FRAME},
    {"manual", no_argument, NULL, OPTION_MANUAL},
    {"after", required_argument, NULL, OPTION_AFTER},
    {"submits", required_argument, NULL, OPTION_SUBMITS},
    {"gl", required_argument, NULL, OPTION_GL},
    {"gpu", required_argument, NULL, OPTION_GPU},
    {"for-renderdoc", no_argument, NULL, OPTION_FOR_RENDERDOC},
    {"env", required_argument, NULL, OPTION_ENV},
    {"cwd", required_argument, NULL, OPTION_CWD},
    {"process", required_argument, NULL, OPTION_PROCESS},
    {"loops", required_argument, NULL, OPTION_LOOPS},
    {"precision", required_argument, NULL, OPTION_PRECISION},
    {"isolate", no_argument, NULL, OPTION_ISOLATE},
    {"watchdog", required_argument, NULL, OPTION_WATCHDOG},
    {"device", required_argument, NULL, 'd'},
    {"output", required_argument, NULL, 'o'},
    {"force", no_argument, NULL, OPTION_FORCE},
    {0},
};

struct request {
    struct pt_settings settings; /* owns only the target's lists */
    struct pt_output output;
    struct pt_path path;
    bool replace;
};

static bool parse_count(const char *flag, uint32_t most, uint32_t *out, struct pt_error *err)
{
    char *end;
    unsigned long long value = strtoull(optarg, &end, 10);
    if (*optarg < '0' || *optarg > '9' || *end || value < 1 || value > most)
        return PT_FAIL(err, "%s takes a whole number from 1 to %u, not '%s'", flag, most, optarg);
    *out = (uint32_t)value;
    return true;
}

static bool parse_precision(double *out, struct pt_error *err)
{
    char *end;
    double percent = strtod(optarg, &end);
    if (strcmp(end, "%") != 0 || !(percent > 0 && percent <= 100))
        return PT_FAIL(err, "--precision takes a percentage such as 2%%, not '%s'", optarg);
    *out = percent / 100;
    return true;
}

static bool parse_after(double *out_s, struct pt_error *err)
{
    char *end;
    *out_s = strtod(optarg, &end);
    return (!*end && *out_s > 0 && *out_s <= 86400) ||
           PT_FAIL(err, "--after takes seconds, above 0 and up to 86400, not '%s'", optarg);
}

static bool parse_submits(struct pt_submits *out, struct pt_error *err)
{
    char *end;
    unsigned long long first = strtoull(optarg, &end, 10), last = first;
    if (*end == '-')
        last = strtoull(end + 1, &end, 10);
    if (*end || first < 1 || last < first || last > PT_MAX_FRAME)
        return PT_FAIL(err, "--submits takes N or FIRST-LAST, counted from 1, not '%s'", optarg);
    *out = (struct pt_submits){(uint32_t)first, (uint32_t)last};
    return true;
}

/* zink, angle, or angle:FOLDER. */
static bool parse_gl(struct pt_target *target, struct pt_error *err)
{
    if (strncasecmp(optarg, "angle:", 6) == 0)
        target->angle = optarg + 6;
    else if (strcasecmp(optarg, "angle") != 0 && strcasecmp(optarg, "zink") != 0)
        return PT_FAIL(err, "--gl takes zink, angle or angle:FOLDER, not '%s'", optarg);
    target->gl = strcasecmp(optarg, "zink") == 0 ? PT_GL_ZINK : PT_GL_ANGLE;
    return true;
}

static bool choose_path(struct request *request, struct pt_error *err)
{
    struct stat status;
    bool folder = stat(optarg, &status) == 0 && S_ISDIR(status.st_mode);
    request->path = pt_path_of("%s%s", optarg, folder && *pt_path_base(optarg) ? "/" : "");
    return *request->path.text || PT_FAIL(err, "-o takes a file or a folder");
}

static bool take_option(struct request *request, int option, struct pt_error *err)
{
    struct pt_settings *settings = &request->settings;
    struct pt_target *target = &settings->target;
    switch (option) {
    case OPTION_SAMPLE:
        target->sample = true;
        return true;
    case OPTION_CAPTURE:
        target->capture = optarg;
        return *optarg || PT_FAIL(err, "--capture takes a .gfxr file");
    case OPTION_FRAME:
        return parse_count("--frame", PT_MAX_FRAME, &target->frame, err);
    case OPTION_GL:
        return parse_gl(target, err);
    case OPTION_MANUAL:
        target->manual = true;
        return true;
    case OPTION_AFTER:
        return parse_after(&target->after_s, err);
    case OPTION_SUBMITS:
        return parse_submits(&target->submits, err);
    case OPTION_GPU:
        settings->gpu = optarg;
        return true;
    case OPTION_FOR_RENDERDOC:
        target->for_renderdoc = true;
        return true;
    case OPTION_ENV:
        if (*optarg == '=' || !strchr(optarg, '='))
            return PT_FAIL(err, "--env takes NAME=VALUE, not '%s'", optarg);
        return pt_strings_add(&target->env, "%s", optarg) || PT_FAIL_MEMORY(err);
    case OPTION_CWD:
        target->cwd = optarg;
        return true;
    case OPTION_PROCESS:
        target->process = optarg;
        return true;
    case OPTION_LOOPS:
        return parse_count("--loops", PT_MAX_LOOPS, &settings->loops, err);
    case OPTION_PRECISION:
        return parse_precision(&settings->precision, err);
    case OPTION_ISOLATE:
        settings->isolate = true;
        return true;
    case OPTION_WATCHDOG:
        return parse_count("--watchdog", 86400, &target->watchdog_s, err);
    case OPTION_FORCE:
        request->replace = true;
        return true;
    case 'o':
        return choose_path(request, err);
    default:
        settings->device = optarg;
        return pt_config_device(optarg, &(struct pt_device_config){0}, err);
    }
}

static bool take_target(struct pt_target *target, char **words, struct pt_error *err)
{
    for (; *words; words++)
        if (!pt_strings_add(&target->argv, "%s", *words))
            return PT_FAIL_MEMORY(err);
    bool about_app = target->argv.count || target->sample || target->gl != PT_GL_NONE ||
                     target->env.count || target->cwd || target->process || target->manual ||
                     target->after_s > 0 || target->for_renderdoc;
    if ((target->frame > 0) + target->manual + (target->after_s > 0) + (target->submits.first > 0) >
        1)
        return PT_FAIL(err, "give only one of --frame, --after, --manual and --submits");
    if (target->capture && about_app)
        return PT_FAIL(err, "--capture runs no app, so it goes with no app and no option for one");
    return target->capture || target->sample || target->argv.count ||
           PT_FAIL(err, "name an app (passtime frame -- vkcube), --sample or --capture FILE");
}

static bool parse(int argc, char **argv, struct request *request, enum pt_exit *status)
{
    struct pt_error err;
    bool ok = true;
    /* The '+' ends our options at the app's name. */
    for (int option; ok && (option = getopt_long(argc, argv, "+:hd:o:", options, NULL)) != -1;) {
        if (option >= PT_OPTION_OWN || option == 'd' || option == 'o')
            ok = take_option(request, option, &err);
        else if (!pt_output_option(&pt_frame_command, option, argv, &request->output, status))
            return false;
    }
    if (ok && take_target(&request->settings.target, argv + optind, &err))
        return true;
    *status = pt_cli_misuse(&pt_frame_command, "%s", err.message);
    return false;
}

static void tell_of_tasks(const struct pt_session *session, bool saved)
{
    const struct pt_profile *profile = pt_session_profile(session);
    const char *told = "";
    bool cancelled = false;
    for (enum pt_task_id task = 0; task < PT_TASK_COUNT; task++) {
        const struct pt_task_status *status = &profile->tasks[task].status;
        cancelled |= status->state == PT_TASK_CANCELLED && !*status->message;
        if (status->state != PT_TASK_FAILED)
            continue;
        pt_cli_say("%s failed: %s", pt_task_names[task],
                   strcmp(status->message, told) ? status->message : "for the same reason");
        told = status->message;
    }
    if (profile->tasks[PT_TASK_CAPTURE].status.state == PT_TASK_CANCELLED)
        pt_cli_say("interrupted before a frame was captured, so nothing was saved; run the "
                   "command again");
    else if (cancelled)
        pt_cli_say("interrupted; the tasks that had not finished are cancelled");
    if (saved && pt_profile_complete(profile))
        pt_cli_say("saved %s", pt_session_path(session));
    else if (saved)
        pt_cli_say("saved the results so far in %s; open it with `passtime view` to rerun tasks",
                   pt_session_path(session));
}

static enum pt_exit profile_frame(struct pt_session *session, const struct pt_output *output)
{
    const struct pt_profile *profile = pt_session_profile(session);
    struct pt_tui_options look = {.ascii = output->report.ascii};
    struct pt_error err;
    bool ok = true;
    bool whole = pt_progress_follow(session, output->batch ? PT_TASK_COUNT : PT_TASK_CAPTURE);
    bool captured = profile->tasks[PT_TASK_CAPTURE].status.state == PT_TASK_DONE;
    bool viewed = whole && captured && !output->batch;
    if (viewed && !pt_tui_view(session, &look, &err)) {
        /* A terminal that cannot show the view is no reason to lose the profile. */
        pt_cli_fail(&err);
        ok = viewed = false;
        whole = pt_progress_follow(session, PT_TASK_COUNT);
    }
    bool saved = pt_session_finish(session, &err);
    if (!saved)
        pt_cli_fail(&err);
    else if (captured)
        pt_history_add_session(session);
    if (whole && !viewed && profile->replays.count && !pt_output_report(output, profile, &err)) {
        pt_cli_fail(&err);
        ok = false;
    }
    tell_of_tasks(session, saved && captured);
    return ok && saved && pt_profile_complete(profile) ? PT_EXIT_DONE : PT_EXIT_FAILED;
}

static enum pt_exit run(int argc, char **argv)
{
    struct request request = {.output = pt_output_default(), .path = {"./"}};
    struct pt_session *session = NULL;
    struct pt_error err;
    enum pt_exit status;
    if (parse(argc, argv, &request, &status)) {
        if (pt_signals_start(&err))
            session = pt_session_start(&request.settings, request.path.text, request.replace, &err);
        status = session ? profile_frame(session, &request.output) : pt_cli_fail(&err);
    }
    pt_session_free(session);
    pt_strings_free(&request.settings.target.argv);
    pt_strings_free(&request.settings.target.env);
    return status;
}

const struct pt_command pt_frame_command = {
    .name = "frame",
    .summary = "capture one frame of an app and measure its passes",
    .help =
        "Usage: passtime frame [OPTIONS] -- APP [ARGS]\n"
        "       passtime frame [OPTIONS] --sample [-- ARGS]\n"
        "       passtime frame [OPTIONS] --capture FILE.gfxr\n\n"
        "Captures one frame, replays it in a loop, saves the profile and shows it.\n\n"
        "      --frame N         the frame to take, counted from 1 (default 60)\n"
        "      --gl zink         run an OpenGL app on Vulkan, through Mesa's Zink\n"
        "      --env NAME=VALUE  add to the app's environment; may be repeated\n"
        "      --cwd FOLDER      start the app there\n"
        "      --loops N         samples to take (default: 100, or what fits in 20 s)\n"
        "      --precision P%    take more, to bring the margin of Total down to P%\n"
        "      --isolate         put a barrier between stages, so that none overlap\n"
        "      --watchdog S      give up after S seconds without progress (default 30)\n"
        "  -d, --device local    the device to profile\n"
        "  -o, --output PATH     the profile's file or folder (default: this folder)\n"
        "      --force           replace that file if it exists\n"
        "      --batch           print the report in place of the full-screen view\n" PT_OUTPUT_HELP
        "\nExamples:\n"
        "  passtime frame -- vkcube\n"
        "  passtime frame --gl zink --frame 200 -- glmark2 -b shadow\n"
        "  passtime frame --sample --format json -- --scale scene=2\n",
    .run = run,
};
