/* Many frames in a row, and where each figure first changes. docs/numbers.md has the method.
 * No I/O. It points into the summaries, which must outlive it. */
#ifndef PT_ANALYSIS_TREND_H
#define PT_ANALYSIS_TREND_H
#include "analysis/diff.h"

#define PT_TREND_MOST_PROFILES 1000
#define PT_TREND_MOST_CELLS 5000000

struct pt_trend_column {
    const struct pt_summary *summary;
    const char *file; /* for the reports; not clean */
    /* The results: */
    size_t series;     /* profiles of one device, driver and method share one */
    size_t previous;   /* the last trusted column of its series before it, or PT_UNMATCHED */
    const char *doubt; /* why it is not trusted, as the end of a sentence; else NULL */
};

struct pt_trend_cell {
    struct pt_estimate value;
    bool present;          /* the profile has that stage or counter, though maybe no value */
    bool trusted;          /* it has a whole value, in a trusted profile */
    bool partial, unsound; /* some stage is missing from it; its profile is unsound */
};

struct pt_trend_step {
    size_t from, to; /* columns of one series */
    struct pt_ratio ratio;
};

enum pt_trend_kind {
    PT_TREND_FRAME,
    PT_TREND_STAGE,
    PT_TREND_COUNTER,
};

struct pt_trend_row {
    enum pt_trend_kind kind;
    const char *name;
    const struct pt_stage *stage;       /* of a stage's row: the one that gave its name */
    const struct pt_counter *counter;   /* of a counter's row */
    struct pt_trend_cell *cells;        /* one for each column */
    PT_VEC(struct pt_trend_step) steps; /* the first of each series that has one, earliest first */
};

/* Fill in the columns' summaries and files, and leave the rest zero. */
struct pt_trend {
    PT_VEC(struct pt_trend_column) columns;
    PT_VEC(size_t) series;            /* the first column of each */
    PT_VEC(struct pt_trend_row) rows; /* Total, Active, the stages, and then the counters */
    size_t comparisons;               /* that were possible among the times */
};

/* Free the trend after a failure too. */
bool pt_trend_build(struct pt_trend *trend, struct pt_error *err);
void pt_trend_free(struct pt_trend *trend);

/* The step that ends in that column, or NULL. */
const struct pt_trend_step *pt_trend_step_at(const struct pt_trend_row *row, size_t column);
/* False for a counter whose margin does not cover a new launch. Such a row has no steps. */
bool pt_trend_judges(const struct pt_trend_row *row);

/* Two steps of pt_trend_build. The second is false when out of memory. */
bool pt_trend_add_rows(struct pt_trend *trend, struct pt_error *err);
bool pt_trend_find_steps(struct pt_trend *trend);
#endif
