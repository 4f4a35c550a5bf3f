/* Self-contained pages. docs/export.md describes each. Each call writes a whole page and flushes
 * `out`, so that a full disk is an error. The page gets the configuration's keys. */
#ifndef PT_HTML_HTML_H
#define PT_HTML_HTML_H
#include "analysis/trend.h"
#include "report/diff.h"

/* Of any kind. */
bool pt_html_profile(const struct pt_profile *profile, FILE *out, struct pt_error *err);
bool pt_html_comparison(const struct pt_comparison *comparison, FILE *out, struct pt_error *err);
bool pt_html_trend(const struct pt_trend *trend, FILE *out, struct pt_error *err);
#endif
