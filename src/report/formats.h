/* The writer of each format. False when out of memory; write errors stay in the stream. */
#ifndef PT_REPORT_FORMATS_H
#define PT_REPORT_FORMATS_H
#include "report/report.h"

bool pt_report_text(const struct pt_summary *summary, const struct pt_report_options *options,
                    FILE *out);
bool pt_report_json(const struct pt_summary *summary, FILE *out);
bool pt_report_csv(const struct pt_summary *summary, FILE *out);
#endif
