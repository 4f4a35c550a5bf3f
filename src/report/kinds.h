/* The report of each kind of profile. */
#ifndef PT_REPORT_KINDS_H
#define PT_REPORT_KINDS_H
#include "report/report.h"

/* Also flushes `out`, so that a full disk is an error. */
bool pt_report_profile(const struct pt_profile *profile, const struct pt_report_options *options,
                       FILE *out, struct pt_error *err);
#endif
