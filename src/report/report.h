/* A frame profile as text, JSON, CSV or Markdown. docs/reports.md describes each. */
#ifndef PT_REPORT_REPORT_H
#define PT_REPORT_REPORT_H
#include "analysis/summary.h"
#include "config/request.h"

#include <stdio.h>

/* All but the format concern only text and Markdown. */
struct pt_report_options {
    enum pt_format format;
    bool all;          /* every stage and counter, however long that gets */
    bool ascii;        /* implied by a locale that is not UTF-8 */
    int columns, rows; /* of the screen to fit; 0 for 80 and 24 */
};

/* Also flushes `out`, so that a full disk is an error. */
bool pt_report_write(const struct pt_summary *summary, const struct pt_report_options *options,
                     FILE *out, struct pt_error *err);
#endif
