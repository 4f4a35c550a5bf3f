/* The commands that show a saved profile: `view` and `report`. */
#include "base/signals.h"
#include "cli/commands.h"
#include "cli/comparison.h"
#include "cli/gate.h"
#include "report/markdown.h"
#include "report/wording.h"
#include "store/store.h"
#include "tasks/session.h"
#include "tui/tui.h"

static bool take_budget(struct pt_session *session, struct pt_output *output, struct pt_error *err)
{
    const struct pt_settings *settings = &pt_session_profile(session)->settings;
    uint64_t budget_ns = 0;
    if (settings->kind == PT_KIND_FRAME || !output->budget)
        return true;
    if (!pt_budget_choose_line(&output->budget, &budget_ns, err))
        return false;
    if (budget_ns)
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

static enum pt_exit open_and_show(const struct pt_request *request, const char *path)
{
    struct pt_output output = pt_output_of(request);
    if (pt_store_is_comparison(path))
        return pt_cli_open_comparison(path, &output);
    struct pt_error err;
    struct pt_session *session = pt_session_open(path, &err);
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

static enum pt_exit view(struct pt_request *request)
{
    return open_and_show(request, *request->operands);
}

static void name_file(const struct pt_request *request, size_t index)
{
    const struct pt_line name = pt_say_raw(request->operands[index]);
    if (request->format == PT_FORMAT_MARKDOWN) {
        fputs(index ? "\n### " : "### ", stdout);
        pt_markdown_text(stdout, name.text);
        fputs("\n\n", stdout);
    } else if (request->format == PT_FORMAT_TEXT) {
        printf("%s==> %s <==\n", index ? "\n" : "",
               pt_cells_shorten(name.text, INT16_MAX, pt_output_of(request).report.ascii).text);
    }
    fflush(stdout);
    if (request->budget)
        pt_cli_say("checking %s", name.text);
}

/* A failure outranks a broken limit, and that an undecided one. */
static enum pt_exit graver(enum pt_exit a, enum pt_exit b)
{
    return a == PT_EXIT_DONE ? b : b == PT_EXIT_DONE ? a : PT_MIN(a, b);
}

static enum pt_exit report(struct pt_request *request)
{
    const size_t count = request->operand_count;
    enum pt_exit status = PT_EXIT_DONE;
    if (!count)
        return pt_cli_misuse(&pt_report_command,
                             "name one profile or more, such as vkcube.passtime");
    if (count > 1 && request->format == PT_FORMAT_CSV)
        return pt_cli_misuse(
            &pt_report_command,
            "a CSV report holds one profile; `passtime trend --format csv` takes several");
    if (count > 1 && request->format == PT_FORMAT_HTML)
        return pt_cli_misuse(
            &pt_report_command,
            "a page holds one profile; `passtime trend --format html` takes several");
    request->batch = true;
    for (size_t i = 0; i < count && !ferror(stdout); i++) {
        if (count > 1)
            name_file(request, i);
        status = graver(status, open_and_show(request, request->operands[i]));
    }
    return ferror(stdout) ? PT_EXIT_FAILED : status;
}

const struct pt_command pt_view_command = {
    .name = "view",
    .summary = "open a saved profile on the timeline",
    .user = PT_FOR_VIEW,
    .operands = PT_OPERANDS_FILE,
    .run = view,
    .usages = {"[OPTIONS] FILE"},
    .about = "Opens a saved profile in the full-screen view, where ? lists the keys. Without a "
             "terminal, it prints the report. FILE may also be a saved comparison, a Perfetto "
             "trace, or the output "
             "of `adb shell dumpsys gfxinfo PACKAGE framestats`.",
    .examples = {"game.passtime", "phone.perfetto-trace"},
};

const struct pt_command pt_report_command = {
    .name = "report",
    .summary = "print saved profiles as text, JSON, CSV, Markdown or HTML",
    .user = PT_FOR_REPORT,
    .operands = PT_OPERANDS_FILES,
    .run = report,
    .usages = {"[OPTIONS] FILE..."},
    .about =
        "Prints each saved profile. The text fits one screen, with the costliest stages first. "
        "FILE may also be a saved comparison, a Perfetto trace, or the output of `adb shell "
        "dumpsys gfxinfo "
        "PACKAGE framestats`.",
    .examples = {"game.passtime --format json | jq .frame.total"},
};
