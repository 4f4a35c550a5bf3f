#include "base/signals.h"
#include "cli/gate.h"
#include "cli/measure.h"
#include "cli/request.h"
#include "config/config.h"
#include "device/standard_input.h"

// clang-format off
static const struct option options[] = {
    PT_FRAME_OPTIONS(PT_ASK)
    {"preset", required_argument, NULL, PT_OPTION_PRESET},
    {"help", no_argument, NULL, 'h'},
    {0},
};
// clang-format on

static enum pt_exit profile_frame(struct pt_frame_request *request)
{
    struct pt_output output = pt_cli_output(request);
    struct pt_session *session = NULL;
    struct pt_error err;
    if (!pt_frame_request_finish(request, &err))
        return pt_cli_misuse(&pt_frame_command, "%s", err.message);
    if (pt_cli_check_budget(output.budget, NULL) != PT_EXIT_DONE)
        return PT_EXIT_FAILED;
    if (output.batch && !request->settings.target.manual)
        pt_stdin_give_to_app();
    if ((*request->path.text || pt_config_output_folder(&request->path, &err)) &&
        pt_signals_start(&err))
        session = pt_session_start(&request->settings, request->path.text, request->replace, &err);
    return session ? pt_cli_measure(session, &output, false) : pt_cli_fail(&err);
}

const struct pt_command pt_frame_command = {
    .name = "frame",
    .summary = "hold one frame of an app and measure its passes",
    .help =
        "Usage: passtime frame [OPTIONS] -- APP [ARGS]\n"
        "       passtime frame [OPTIONS] --sample [-- ARGS]\n"
        "       passtime frame [OPTIONS] --capture FILE.gfxr\n"
        "       passtime frame [OPTIONS] --preset NAME\n"
        "       passtime frame [OPTIONS] -d adb:SERIAL -- PACKAGE[/ACTIVITY] [ARGS]\n"
        "\n"
        "Holds the app at one frame, loops that frame, saves the profile and shows it.\n"
        "\n"
        "Which frame (one of these):\n"
        "      --frame N         that frame, counted from 1 (default 60)\n"
        "      --after S         the first frame after the app has run for S seconds\n"
        "      --manual          the next frame, each time that you press a key\n"
        "      --submits A-B     those submits, for an app that never presents\n"
        "The app:\n" PT_SAMPLE_HELP
        "      --capture FILE    a GFXReconstruct capture, in place of an app\n" PT_APP_HELP
        "      --process NAME    profile that child of a launcher or script\n" PT_WINDOW_HELP
        "      --for-renderdoc   hide the extensions that RenderDoc lacks, for an export\n"
        "Measuring:\n" PT_DEVICE_HELP
        "      --gpu GPU         one of several GPUs: its number, or a part of its name\n"
        "      --loops N         samples to take (default: 100, or what fits in 20 s)\n"
        "      --launches N      share them among N launches, for a narrower margin\n"
        "      --precision P%    take more, to bring the margin of Total down to P%\n"
        "      --isolate         put a barrier between stages, so that none overlap\n"
        "      --counters LIST   only these sets, ids or patterns: "
        "geometry,hw_*cycles\n" PT_WATCHDOG_HELP PT_NO_VALIDATE_HELP "The result:\n"
        "  -o, --output PATH     a file or folder (default: the configured one, or here)\n"
        "      --no-capture      keep no GFXReconstruct capture, which is quicker\n"
        "      --force           replace that file if it exists\n"
        "      --batch           print the report in place of the full-screen view\n" PT_OUTPUT_HELP
            PT_BUDGET_HELP "\nExamples:\n"
        "  passtime frame -- vkcube\n"
        "  passtime frame -d ssh:lab --manual -- ./game\n"
        "  passtime frame -d adb:R5CT10ABCDE --after 20 -- com.example.game\n"
        "  passtime frame --gl zink --frame 200 -- glmark2 -b shadow\n"
        "  passtime frame --sample --format json -- --scale scene=2\n",
    .act = profile_frame,
    .letters = "+:hd:o:",
    .options = options,
};
