/* A comparison as text, JSON or Markdown, and the words that those share with its view. */
#ifndef PT_REPORT_DIFF_H
#define PT_REPORT_DIFF_H
#include "report/cells.h"
#include "report/diff_pictures.h"
#include "report/gate.h"
#include "report/report.h"

struct pt_comparison {
    const struct pt_diff *diff;
    const struct pt_gate *gate;
    struct pt_line sources[PT_SIDES]; /* each side's file, and what was replaced in it; clean */
};

/* Fails if a side has no Total, and says what to do. */
bool pt_diff_has_times(const struct pt_comparison *comparison, struct pt_error *err);

/* After the first three, the caller checks the stream for errors. The verdict is the text's start:
 * the result, the picture and the limits. */
void pt_diff_write_verdict(const struct pt_comparison *comparison,
                           const struct pt_report_options *options, FILE *out);
void pt_diff_write_text(const struct pt_comparison *comparison,
                        const struct pt_report_options *options, FILE *out);
void pt_diff_write_markdown(const struct pt_comparison *comparison,
                            const struct pt_report_options *options, FILE *out);
bool pt_diff_write_json(const struct pt_comparison *comparison, FILE *out, struct pt_error *err);

enum pt_diff_column {
    PT_COLUMN_BEFORE,
    PT_COLUMN_AFTER,
    PT_COLUMN_CHANGE,
    PT_COLUMN_INTERVAL,
    PT_COLUMN_VERDICT,
    PT_DIFF_COLUMNS,
};

struct pt_diff_cells {
    char text[PT_DIFF_COLUMNS][48];
};

extern const struct pt_diff_cells pt_diff_headings;

/* In so many cells. A stage's name follows its id: in B, or in A if it was removed. */
struct pt_line pt_say_row_name(const struct pt_diff *diff, const struct pt_difference *row,
                               int cells, bool ascii);
/* Only the change and its interval. */
struct pt_diff_cells pt_say_ratio_cells(struct pt_ratio ratio);
/* In these two, A and B give the change at the digits shown. */
struct pt_diff_cells pt_say_difference(const struct pt_difference *row, bool ascii);
struct pt_diff_cells pt_say_counter_change(struct pt_counter_change change, bool ascii);
/* "Input vertices 3 -> 6 (+100%)" for each counter that changed; else "". */
struct pt_line pt_say_counter_changes(const struct pt_diff *diff, const struct pt_difference *row,
                                      bool ascii);
/* "old.passtime (vkcube, frame 60)" */
struct pt_line pt_say_side(const struct pt_comparison *comparison, enum pt_side side);
/* Whole sentences; "" where there is nothing to say. */
struct pt_line pt_say_result(const struct pt_diff *diff, bool ascii);
struct pt_line pt_say_diff_method(const struct pt_diff *diff);
struct pt_line pt_say_ruling(const struct pt_ruling *ruling, bool ascii);
/* How many of the stages a report lists. */
size_t pt_diff_rows_shown(const struct pt_diff *diff, bool all);
#endif
