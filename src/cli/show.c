/* The commands that show a saved profile: `view` and `report`. */
#include "base/signals.h"
#include "cli/commands.h"
#include "cli/gate.h"
#include "cli/output.h"
#include "tasks/session.h"
#include "tui/tui.h"

static bool take_budget(struct pt_session *session, struct pt_output *output, struct pt_error *err)
{
    const struct pt_settings *settings = &pt_session_profile(session)->settings;
    uint64_t budget_ns = pt_session_profile(session)->trace.budget_ns;
    if (settings->kind == PT_KIND_FRAME || !output->budget)
        return true;
    if (!pt_budget_choose_line(&output->budget, &budget_ns, err))
        return false;
    pt_session_set_budget(session, budget_ns);
    return true;
}

static bool show(struct pt_session *session, const struct pt_output *output, struct pt_error *err)
{
    if (output->batch)
        return pt_output_report(output, pt_session_profile(session), err);
    return pt_signals_start(err) &&
           pt_tui_view(session, &(struct pt_tui_options){.ascii = output->report.ascii}, err) &&
           pt_session_finish(session, err);
}

static enum pt_exit view(struct pt_request *request)
{
    struct pt_output output = pt_output_of(request);
    struct pt_error err;
    struct pt_session *session = pt_session_open(*request->operands, &err);
    if (session)
        pt_session_set_classic(session, request->classic);
    enum pt_exit status =
        session && take_budget(session, &output, &err) ? PT_EXIT_DONE : pt_cli_fail(&err);
    if (status == PT_EXIT_DONE && pt_session_profile(session)->settings.kind == PT_KIND_FRAME)
        status = pt_cli_check_budget(output.budget, NULL);
    if (status == PT_EXIT_DONE)
        status = show(session, &output, &err)
                     ? pt_cli_check_budget(output.budget, pt_session_profile(session))
                     : pt_cli_fail(&err);
    if (session)
        pt_output_evictions(session);
    pt_session_free(session);
    return status;
}

static enum pt_exit report(struct pt_request *request)
{
    request->batch = true;
    return view(request);
}

const struct pt_command pt_view_command = {
    .name = "view",
    .summary = "open a saved profile on the timeline",
    .user = PT_FOR_VIEW,
    .operands = PT_OPERANDS_FILE,
    .run = view,
    .usages = {"[OPTIONS] FILE"},
    .about = "Opens a saved profile in the full-screen view, where ? lists the keys. Without a "
             "terminal, it prints the report. FILE may also be a Perfetto trace, or the output "
             "of `adb shell dumpsys gfxinfo PACKAGE framestats`.",
    .examples = {"game.passtime", "phone.perfetto-trace"},
};

const struct pt_command pt_report_command = {
    .name = "report",
    .summary = "print a saved profile as text, JSON or CSV",
    .user = PT_FOR_REPORT,
    .operands = PT_OPERANDS_FILE,
    .run = report,
    .usages = {"[OPTIONS] FILE"},
    .about = "Prints a saved profile. The text fits one screen, with the costliest stages first. "
             "FILE may also be a Perfetto trace, or the output of `adb shell dumpsys gfxinfo "
             "PACKAGE framestats`.",
    .examples = {"game.passtime --format json | jq .frame.total"},
};
