/* A table of draws as text, JSON or CSV, and the words that those share with its view. */
#ifndef PT_REPORT_DRAWS_H
#define PT_REPORT_DRAWS_H
#include "report/draw_table.h"
#include "report/explanation.h"

#include <stdio.h>

/* Each is a line of exactly so many cells. */
struct pt_line pt_say_draw_headings(const struct pt_draw_table *table, int cells, bool ascii);
struct pt_line pt_say_draw_row(const struct pt_draw_table *table, const struct pt_draw_row *row,
                               int cells, bool ascii);
/* The figure whose column has that cell. */
enum pt_draw_figure pt_draw_figure_at(int cells, int cell);
/* Why some counts are absent, what the times mean, and how the counted frame differs from the
 * profile's, unless `said` has that; or "". */
struct pt_line pt_say_draw_notes(const struct pt_draw_table *table, const char *said);

/* NULL when out of memory. */
json_t *pt_json_draws(const struct pt_summary *summary, const struct pt_stage *stage,
                      const struct pt_draw_table *table);
void pt_csv_draw_headings(FILE *out);
void pt_csv_draws(const struct pt_summary *summary, const struct pt_stage *stage,
                  const struct pt_draw_table *table, FILE *out);
#endif
