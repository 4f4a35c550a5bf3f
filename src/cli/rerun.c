#include "cli/commands.h"
#include "cli/measure.h"
#include "cli/open.h"

static enum pt_exit rerun(struct pt_request *request)
{
    struct pt_output output = pt_output_of(request);
    struct pt_error err;
    struct pt_session *session =
        pt_cli_prepare(pt_session_open_frame(*request->operands, &err), request, &err);
    if (session && pt_session_resume(session, &err))
        return pt_cli_measure(session, &output, false);
    pt_session_free(session);
    return pt_cli_fail(&err);
}

const struct pt_command pt_rerun_command = {
    .name = "rerun",
    .summary = "run the tasks that a saved profile lacks",
    .user = PT_FOR_RERUN,
    .operands = PT_OPERANDS_PROFILE,
    .run = rerun,
    .usages = {"[OPTIONS] FILE"},
    .about = "Runs each task of a profile that failed or was cancelled, for example after a lost "
             "link. It uses the device where the profile was made, and keeps the finished "
             "results.",
    .examples = {"game.passtime"},
};
