#include "cli/output.h"

#include "html/html.h"
#include "report/cells.h"
#include "report/kinds.h"

#include <langinfo.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

struct pt_output pt_output_of(const struct pt_request *request)
{
    const char *terminal = getenv("TERM");
    struct pt_output output = {
        .batch = request->batch || request->formatted || !isatty(STDOUT_FILENO) ||
                 !isatty(STDIN_FILENO) || !terminal || !*terminal || strcmp(terminal, "dumb") == 0,
        .report = {request->format, request->all,
                   request->ascii || strcmp(nl_langinfo(CODESET), "UTF-8") != 0, .columns = 80,
                   .rows = 24},
        .budget = request->budget,
    };
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col && size.ws_row) {
        output.report.columns = size.ws_col;
        output.report.rows = size.ws_row;
    }
    return output;
}

bool pt_output_report(const struct pt_output *output, const struct pt_profile *profile,
                      struct pt_error *err)
{
    return output->report.format == PT_FORMAT_HTML
               ? pt_html_profile(profile, stdout, err)
               : pt_report_profile(profile, &output->report, stdout, err);
}

void pt_output_evictions(struct pt_session *session)
{
    for (struct pt_line news; pt_session_take_eviction(session, news.text, sizeof news.text);)
        pt_cli_say("%s", news.text);
}
