/* What can be exported from a frame profile with no device. docs/export.md describes each. */
#ifndef PT_REPORT_EXPORTS_H
#define PT_REPORT_EXPORTS_H
#include "analysis/summary.h"

#include <stdio.h>

/* Each fails if the task that it needs has given nothing. */
bool pt_write_perfetto(const struct pt_profile *profile, FILE *out, struct pt_error *err);
bool pt_write_png(const struct pt_profile *profile, FILE *out, struct pt_error *err);
/* Rows from the top. */
bool pt_write_rgb_png(const pt_bytes *rgb, uint32_t width, uint32_t height, FILE *out,
                      struct pt_error *err);
#endif
