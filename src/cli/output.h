/* Where a command's result goes. */
#ifndef PT_CLI_OUTPUT_H
#define PT_CLI_OUTPUT_H
#include "cli/cli.h"
#include "report/report.h"
#include "tasks/session.h"

struct pt_output {
    bool batch;  /* a report in place of the full-screen view */
    bool silent; /* no report after measuring */
    struct pt_report_options report;
    const char *budget; /* what to check the profile against, or NULL */
};

/* By the request, the terminal and the locale. */
struct pt_output pt_output_of(const struct pt_request *request);
bool pt_output_report(const struct pt_output *output, const struct pt_profile *profile,
                      struct pt_error *err);
/* For a session that is finished. */
void pt_output_evictions(struct pt_session *session);
#endif
