#include "cli/comparison.h"

#include "base/signals.h"
#include "cli/gate.h"
#include "html/html.h"
#include "report/comparison.h"
#include "tui/diff/diff.h"

bool pt_cli_show_comparison(const struct pt_comparison *comparison, const struct pt_output *output,
                            struct pt_error *err)
{
    const struct pt_report_options *options = &output->report;
    if (!output->batch) {
        if (!pt_tui_diff(comparison, options->ascii, err))
            return false;
        pt_diff_write_verdict(comparison, options, stdout);
        return true; /* also if the terminal has gone */
    }
    if (options->format == PT_FORMAT_CSV)
        return PT_FAIL(err, "a comparison has no CSV report; choose text, json, markdown or html");
    if (options->format == PT_FORMAT_HTML)
        return pt_html_comparison(comparison, stdout, err);
    if (options->format == PT_FORMAT_JSON)
        return pt_diff_write_json(comparison, stdout, err);
    if (options->format == PT_FORMAT_MARKDOWN)
        pt_diff_write_markdown(comparison, options, stdout);
    else
        pt_diff_write_text(comparison, options, stdout);
    return (fflush(stdout) == 0 && !ferror(stdout)) ||
           PT_FAIL_ERRNO(err, "cannot write the report");
}

enum pt_exit pt_cli_open_comparison(const char *path, const struct pt_output *output)
{
    struct pt_error err;
    struct pt_comparison *comparison = pt_comparison_open(path, output->budget, &err);
    const bool ok = comparison && (output->batch || pt_signals_start(&err)) &&
                    pt_cli_show_comparison(comparison, output, &err);
    const enum pt_exit status = ok ? pt_cli_gate_exit(comparison->gate) : pt_cli_fail(&err);
    pt_comparison_close(comparison);
    return status;
}
