/* A trend as text, Markdown, JSON or CSV, and the words that those share with its view. Profiles
 * and series are numbered from 1 for people, and from 0 in JSON and CSV. */
#ifndef PT_REPORT_TREND_H
#define PT_REPORT_TREND_H
#include "analysis/trend.h"
#include "report/cells.h"
#include "report/report.h"

/* Reads the profiles, without their pictures, and builds their trend. It borrows the paths. Close
 * it after a failure too. */
bool pt_trend_open(struct pt_trend *trend, char *const *paths, size_t count, struct pt_error *err);
void pt_trend_close(struct pt_trend *trend);

/* The caller checks the stream for errors. False when out of memory. */
bool pt_trend_write_table(const struct pt_trend *trend, const struct pt_report_options *options,
                          FILE *out); /* text or Markdown */
bool pt_trend_write_json(const struct pt_trend *trend, FILE *out);
void pt_trend_write_csv(const struct pt_trend *trend, FILE *out);

/* Its tag, or else its file's name. */
struct pt_line pt_say_trend_column(const struct pt_trend *trend, size_t column);
/* Its number, and its series if there are several. */
struct pt_line pt_say_trend_number(const struct pt_trend *trend, size_t column);
struct pt_line pt_say_trend_name(const struct pt_trend_row *row, int cells, bool ascii);
/* "-" where the profile lacks the row. A value that is not trusted ends in '!' if its profile is
 * unsound, in '+' if it is partial, and else in '?'. */
struct pt_line pt_say_trend_value(const struct pt_trend_row *row, size_t column, bool margin,
                                  bool ascii);
/* At most PT_SPARKLINE_CELLS wide. Each series has its own piece and scale; "" for too many. */
#define PT_SPARKLINE_CELLS 16
struct pt_line pt_say_sparkline(const struct pt_trend *trend, const struct pt_trend_row *row,
                                bool ascii);
/* Whole sentences. */
struct pt_line pt_say_trend_result(const struct pt_trend *trend);
struct pt_line pt_say_trend_step(const struct pt_trend *trend, const struct pt_trend_row *row,
                                 const struct pt_trend_step *step, bool ascii);
struct pt_line pt_say_trend_series(const struct pt_trend *trend, size_t series);
/* Appends what the reader must know before trusting it. False when out of memory. */
bool pt_trend_warnings(const struct pt_trend *trend, pt_strings *warnings);
#endif
