#include "base/signals.h"
#include "cli/measure.h"
#include "cli/request.h"

// clang-format off
static const struct option options[] = {
    PT_ASK(DEVICE, "device", false)
    PT_ASK(RELAUNCH, "relaunch", true)
    PT_ASK(FORMAT, "format", false)
    PT_ASK(ALL, "all", true)
    PT_ASK(ASCII, "ascii", true)
    PT_ASK(BATCH, "batch", true)
    {"help", no_argument, NULL, 'h'},
    {0},
};
// clang-format on

static enum pt_exit rerun(struct pt_frame_request *request)
{
    const pt_strings *words = &request->settings.target.argv;
    const char *device = request->settings.device;
    struct pt_output output = pt_cli_output(request);
    struct pt_error err;
    if (words->count != 1)
        return pt_cli_misuse(&pt_rerun_command, "name one profile, such as vkcube.passtime");
    struct pt_session *session = pt_session_open_frame(words->items[0], &err);
    if (session && request->relaunch)
        pt_session_allow_relaunch(session);
    if (session && pt_signals_start(&err) &&
        (!device || pt_session_use_device(session, device, &err)) &&
        pt_session_resume(session, &err))
        return pt_cli_measure(session, &output, false);
    pt_session_free(session);
    return pt_cli_fail(&err);
}

const struct pt_command pt_rerun_command = {
    .name = "rerun",
    .summary = "run the tasks that a saved profile lacks",
    .help =
        "Usage: passtime rerun [OPTIONS] FILE\n\n"
        "Runs each task of a profile that failed or was cancelled, as after a lost link,\n"
        "on the device where it was made. Finished results are kept.\n\n"
        "  -d, --device DEVICE   that device, if it now goes by another name\n" PT_RELAUNCH_HELP
        "      --batch           print the report in place of the full-screen view\n" PT_OUTPUT_HELP
        "\nExample:\n"
        "  passtime rerun game.passtime\n",
    .act = rerun,
    .letters = ":hd:",
    .options = options,
};
