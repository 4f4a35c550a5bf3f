#include "report/trend.h"
#include "base/signals.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "html/html.h"
#include "tui/trend/trend.h"

static bool show(const struct pt_trend *trend, const struct pt_output *output, struct pt_error *err)
{
    bool made = true;
    if (!output->batch)
        return pt_signals_start(err) && pt_tui_trend(trend, output->report.ascii, err);
    if (output->report.format == PT_FORMAT_HTML)
        return pt_html_trend(trend, stdout, err);
    if (output->report.format == PT_FORMAT_CSV)
        pt_trend_write_csv(trend, stdout);
    else if (output->report.format == PT_FORMAT_JSON)
        made = pt_trend_write_json(trend, stdout);
    else
        made = pt_trend_write_table(trend, &output->report, stdout);
    if (fflush(stdout) != 0 || ferror(stdout))
        return PT_FAIL_ERRNO(err, "cannot write the report");
    return made || PT_FAIL_MEMORY(err);
}

static enum pt_exit run(struct pt_request *request)
{
    if (!request->operand_count)
        return pt_cli_misuse(&pt_trend_command, "name the profiles, the oldest first");
    const struct pt_output output = pt_output_of(request);
    struct pt_trend trend;
    struct pt_error err;
    const bool ok = pt_trend_open(&trend, request->operands, request->operand_count, &err) &&
                    show(&trend, &output, &err);
    pt_trend_close(&trend);
    return ok ? PT_EXIT_DONE : pt_cli_fail(&err);
}

const struct pt_command pt_trend_command = {
    .name = "trend",
    .summary = "follow each stage and counter over many profiles",
    .user = PT_FOR_TREND,
    .operands = PT_OPERANDS_PROFILES,
    .run = run,
    .usages = {"[OPTIONS] FILE..."},
    .about = "Shows a row for each stage and counter, and a column for each profile, in the order "
             "given. It marks each row's first step that is beyond the margins, and Enter opens "
             "that comparison. Profiles of different devices are never compared.",
    .examples = {"monday.passtime tuesday.passtime today.passtime",
                 "builds/*.passtime --format markdown"},
};
