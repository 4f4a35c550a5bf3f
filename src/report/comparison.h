/* A comparison with all that it needs, and its file. No device is used. */
#ifndef PT_REPORT_COMPARISON_H
#define PT_REPORT_COMPARISON_H
#include "report/diff.h"

/* Writes both sides' records, the method, the sources and the limits that the gate ruled on. A
 * file that is not empty is refused, unless `replace` is set; an input always is. */
bool pt_comparison_save(const struct pt_comparison *comparison, const struct pt_budget *budget,
                        const char *path, bool replace, struct pt_error *err);

/* Opens a file for which pt_store_is_comparison is true, and rules on its limits. `budget` is
 * --budget, which it borrows and which takes their place, or NULL. Each of these three is NULL,
 * with *err set, on failure; else pass the result to pt_comparison_close. */
struct pt_comparison *pt_comparison_open(const char *path, const char *budget,
                                         struct pt_error *err);
struct pt_comparison *pt_comparison_parse(const uint8_t *data, size_t size, struct pt_error *err);
/* Compares two saved frame profiles, with no limits. */
struct pt_comparison *pt_comparison_of_files(const char *before, const char *after,
                                             struct pt_error *err);
void pt_comparison_close(struct pt_comparison *comparison);
#endif
