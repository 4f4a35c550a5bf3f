/* Limits on a frame, from a YAML file or a flag. docs/compare.md describes the file. */
#ifndef PT_CONFIG_BUDGET_H
#define PT_CONFIG_BUDGET_H
#include "config/document.h"

enum pt_measure {
    PT_MEASURE_TOTAL,
    PT_MEASURE_ACTIVE,
    PT_MEASURE_DURATION, /* of a stage */
    PT_MEASURE_COUNTER,  /* of a stage, or of the frame */
};

struct pt_limit {
    enum pt_measure measure;
    const struct pt_node *stage, *counter; /* their names, or NULL */
    bool relative;
    double most;      /* nanoseconds, a count, or a ratio to the baseline */
    const char *text; /* as it was typed */
};

/* All zeroes is an empty one. Free it after a failure too. */
struct pt_budget {
    struct pt_document document;
    PT_VEC(struct pt_limit) limits;
};

/* These borrow the path, name or text. A budget takes one file. */
bool pt_budget_load(struct pt_budget *budget, const char *path, struct pt_error *err);
bool pt_budget_parse(struct pt_budget *budget, const uint8_t *yaml, size_t size, const char *file,
                     struct pt_error *err);
/* Adds the limit of --fail-above. */
bool pt_budget_limit_total(struct pt_budget *budget, const char *percent, struct pt_error *err);
void pt_budget_free(struct pt_budget *budget);
#endif
