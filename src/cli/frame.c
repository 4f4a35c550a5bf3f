#include "base/signals.h"
#include "cli/commands.h"
#include "cli/gate.h"
#include "cli/measure.h"
#include "cli/output.h"
#include "config/config.h"
#include "device/standard_input.h"

static enum pt_exit profile_frame(struct pt_request *request)
{
    struct pt_output output = pt_output_of(request);
    struct pt_session *session = NULL;
    struct pt_error err;
    if (!pt_request_finish(request, PT_KIND_FRAME, &err))
        return pt_cli_misuse(&pt_frame_command, "%s", err.message);
    if (pt_cli_check_budget(output.budget, NULL) != PT_EXIT_DONE)
        return PT_EXIT_FAILED;
    request->settings.target.thumbnails &= !output.batch;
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
    .user = PT_FOR_FRAME,
    .operands = PT_OPERANDS_APP,
    .run = profile_frame,
    .usages = {"[OPTIONS] -- APP [ARGS]", "[OPTIONS] --sample [-- ARGS]",
               "[OPTIONS] --capture FILE.gfxr", "[OPTIONS] --preset NAME",
               "[OPTIONS] -d adb:SERIAL -- PACKAGE[/ACTIVITY] [ARGS]"},
    .about = "Holds the app at one frame, runs that frame in a loop, saves the profile and shows "
             "it. Give at most one of --frame, --after, --manual and --submits.",
    .examples = {"-- vkcube", "-d ssh:lab --manual -- ./game",
                 "-d adb:R5CT10ABCDE --after 20 -- com.example.game",
                 "--gl zink --frame 200 -- glmark2 -b shadow",
                 "--sample --format json -- --scale scene=2"},
};
