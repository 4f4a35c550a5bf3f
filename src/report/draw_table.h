/* The draws of a pass as rows: filtered, rolled up and sorted. No I/O. It points into the profile,
 * so fill it anew after that has changed. */
#ifndef PT_REPORT_DRAW_TABLE_H
#define PT_REPORT_DRAW_TABLE_H
#include "analysis/summary.h"

enum pt_draw_grouping {
    PT_EACH_DRAW,
    PT_BY_PIPELINE,
    PT_BY_SHADER, /* the fragment shader */
    PT_DRAW_GROUPINGS,
};

enum pt_draw_figure {
    PT_DRAW_VERTICES,
    PT_DRAW_FRAGMENTS,
    PT_DRAW_SAMPLES,
    PT_DRAW_COUNTS,
    PT_DRAW_TIME = PT_DRAW_COUNTS,
    PT_DRAW_NUMBER,
    PT_DRAW_FIGURES,
};

/* Each list ends with NULL. */
extern const char *const pt_draw_grouping_names[], *const pt_draw_figure_names[];

struct pt_draw_row {
    uint32_t first, draws;         /* its first draw, from 0, and how many it has */
    uint32_t pipeline;             /* of the first; 0 if unknown */
    const char *label;             /* "" if they differ in it, or have only the pass's */
    double counts[PT_DRAW_COUNTS]; /* NaN where absent */
    struct pt_estimate time_ns;    /* absent unless an experiment timed just these draws */
};

/* Set the first four, and leave the rest zero. */
struct pt_draw_table {
    enum pt_draw_grouping grouping;
    enum pt_draw_figure order; /* numbers rise, and the others fall */
    bool reversed;
    const char *filter; /* a part of a label, of a pipeline's name or of its shader's id; or "" */

    const struct pt_profile *profile;
    const struct pt_work *pass;
    const struct pt_draw_list *list;          /* NULL if the profile has none */
    const struct pt_experiments *experiments; /* likewise */
    size_t count;
    PT_VEC(struct pt_draw_row) rows; /* empty while they are the list itself */
};

/* Takes constant time for each draw in order with no filter. False when out of memory. */
bool pt_draw_table_fill(struct pt_draw_table *table, const struct pt_profile *profile,
                        const struct pt_work *pass);
struct pt_draw_row pt_draw_table_row(const struct pt_draw_table *table, size_t index);
void pt_draw_table_free(struct pt_draw_table *table);

/* NULL if the pipeline has none, or is not known. */
const struct pt_shader *pt_fragment_shader(const struct pt_profile *profile, uint32_t pipeline);
#endif
