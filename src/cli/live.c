#include "cli/commands.h"
#include "cli/record.h"

static void trigger(struct pt_trace_recorder *recorder)
{
    pt_recorder_trigger(recorder);
}

static enum pt_exit follow_app(struct pt_request *request)
{
    const struct pt_target *target = &request->settings.target;
    struct pt_error err;
    if (!pt_request_finish(request, PT_KIND_LIVE, &err))
        return pt_cli_misuse(&pt_live_command, "%s", err.message);
    if (!pt_target_has_app(target) && !pt_request_may_be_android(request))
        return pt_cli_misuse(&pt_live_command, "name an app (passtime live -- vkcube) or --sample");
    struct pt_recorder_plan plan = {.most_bars =
                                        request->format == PT_FORMAT_CSV ? 0 : PT_LIVE_BARS,
                                    .capture_over_ns = request->capture_over_ns};
    return pt_cli_record(&pt_live_command, request, plan, request->armed ? trigger : NULL);
}

const struct pt_command pt_live_command = {
    .name = "live",
    .summary = "show each frame of a running app as a bar",
    .user = PT_FOR_LIVE,
    .operands = PT_OPERANDS_APP,
    .run = follow_app,
    .usages = {"[OPTIONS] -- APP [ARGS]", "[OPTIONS] --sample [-- ARGS]", "[OPTIONS] --preset NAME",
               "[OPTIONS] -d adb:SERIAL [PACKAGE]"},
    .about = "Runs the app, draws each frame as a stacked bar, and saves them all. A key in the "
             "view profiles the next frame. On Android it follows the app on the screen, unless "
             "you name a package.",
    .examples = {"-- vkcube", "-d ssh:lab --budget 120hz --capture-over 20 -- ./game",
                 "-d adb:R5CT10ABCDE com.example.app",
                 "--sample --duration 5 --format json -- --stall 30=20"},
};
