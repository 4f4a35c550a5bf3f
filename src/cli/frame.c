#include "base/signals.h"
#include "cli/cli.h"
#include "cli/progress.h"
#include "config/config.h"
#include "config/request.h"
#include "session/history.h"
#include "tui/tui.h"

#include <string.h>

enum {
    OPTION_PRESET = PT_OPTION_OWN,
    OPTION_FIRST, /* of enum pt_frame_option */
};

#define OPTION(constant, name, is_switch)                                                          \
    {name, (is_switch) ? optional_argument : required_argument, NULL,                              \
     OPTION_FIRST + PT_ASK_##constant},

// clang-format off
static const struct option options[] = {
    PT_FRAME_OPTIONS(OPTION)
    {"preset", required_argument, NULL, OPTION_PRESET},
    {"help", no_argument, NULL, 'h'},
    {0},
};
// clang-format on

static bool parse(int argc, char **argv, struct pt_frame_request *request, enum pt_exit *status)
{
    const char *preset = NULL;
    struct pt_error err;
    bool ok = true;
    for (int option;
         ok && (option = getopt_long(argc, argv, pt_frame_command.letters, options, NULL)) != -1;) {
        if (option == 'd' || option == 'o')
            option = OPTION_FIRST + (option == 'd' ? PT_ASK_DEVICE : PT_ASK_OUTPUT);
        if (option == OPTION_PRESET) {
            preset = optarg;
        } else if (option >= OPTION_FIRST) {
            ok = pt_frame_request_set(request, (enum pt_frame_option)(option - OPTION_FIRST),
                                      optarg, &err);
        } else {
            *status = pt_cli_other_option(&pt_frame_command, option, argv);
            return false;
        }
    }
    for (char **word = argv + optind; ok && *word; word++)
        ok = pt_frame_request_set(request, PT_ASK_COMMAND, *word, &err);
    if (ok && (!preset || pt_frame_request_add_preset(request, preset, &err)) &&
        pt_frame_request_finish(request, &err))
        return true;
    *status = pt_cli_misuse(&pt_frame_command, "%s", err.message);
    return false;
}

static struct pt_output output_for(const struct pt_frame_request *request)
{
    struct pt_output output = pt_output_default();
    output.batch |= request->batch || request->given[PT_ASK_FORMAT];
    output.report.format = request->format;
    output.report.all = request->all;
    output.report.ascii |= request->ascii;
    return output;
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
    struct pt_frame_request request = {0};
    struct pt_session *session = NULL;
    struct pt_error err;
    enum pt_exit status;
    if (parse(argc, argv, &request, &status)) {
        struct pt_output output = output_for(&request);
        if ((*request.path.text || pt_config_output_folder(&request.path, &err)) &&
            pt_signals_start(&err))
            session = pt_session_start(&request.settings, request.path.text, request.replace, &err);
        status = session ? profile_frame(session, &output) : pt_cli_fail(&err);
    }
    pt_session_free(session);
    pt_frame_request_free(&request);
    return status;
}

const struct pt_command pt_frame_command = {
    .name = "frame",
    .summary = "capture one frame of an app and measure its passes",
    .help =
        "Usage: passtime frame [OPTIONS] -- APP [ARGS]\n"
        "       passtime frame [OPTIONS] --sample [-- ARGS]\n"
        "       passtime frame [OPTIONS] --capture FILE.gfxr\n"
        "       passtime frame [OPTIONS] --preset NAME\n"
        "\n"
        "Captures one frame, replays it in a loop, saves the profile and shows it.\n"
        "\n"
        "Which frame (one of these):\n"
        "      --frame N         that frame, counted from 1 (default 60)\n"
        "      --after S         the first frame after the app has run for S seconds\n"
        "      --manual          the next frame, each time that you press a key\n"
        "      --submits A-B     those submits, for an app that never presents\n"
        "The app:\n"
        "      --preset NAME     a command and options from the configuration; flags win\n"
        "      --gl zink|angle[:FOLDER]  run an OpenGL app on Vulkan\n"
        "      --env NAME=VALUE  add to the app's environment; may be repeated\n"
        "      --cwd FOLDER      start the app there\n"
        "      --process NAME    capture that child of a launcher or script\n"
        "      --for-renderdoc   hide the extensions that RenderDoc lacks, for an export\n"
        "Measuring:\n"
        "  -d, --device DEVICE   local, ssh:HOST or a name from the configuration\n"
        "      --gpu GPU         one of several GPUs: its number, or a part of its name\n"
        "      --loops N         samples to take (default: 100, or what fits in 20 s)\n"
        "      --precision P%    take more, to bring the margin of Total down to P%\n"
        "      --isolate         put a barrier between stages, so that none overlap\n"
        "      --counters LIST   only these sets, ids or patterns: geometry,hw_*cycles\n"
        "      --watchdog S      give up after S seconds without progress (default 30)\n"
        "The result:\n"
        "  -o, --output PATH     a file or folder (default: the configured one, or here)\n"
        "      --force           replace that file if it exists\n"
        "      --batch           print the report in place of the full-screen view\n" PT_OUTPUT_HELP
        "\nExamples:\n"
        "  passtime frame -- vkcube\n"
        "  passtime frame --gl zink --frame 200 -- glmark2 -b shadow\n"
        "  passtime frame --sample --format json -- --scale scene=2\n",
    .run = run,
    .letters = "+:hd:o:",
    .options = options,
};
