/* Stages, label groups and submits, as the timeline and the table both see them. */
#ifndef PT_REPORT_ITEM_H
#define PT_REPORT_ITEM_H
#include "analysis/summary.h"
#include "report/cells.h"

enum pt_item_kind {
    PT_ITEM_NONE,
    PT_ITEM_STAGE,
    PT_ITEM_GROUP,
    PT_ITEM_SUBMIT,
    PT_ITEM_COUNTER, /* a row of the table, but no event */
    PT_ITEM_FOLD,    /* a row that stands for several events */
};

struct pt_item {
    enum pt_item_kind kind;
    uint32_t index; /* in the summary's list of that kind */
};

static inline bool pt_item_is(struct pt_item a, struct pt_item b)
{
    return a.kind == b.kind && a.index == b.index;
}

size_t pt_item_count(const struct pt_summary *summary, enum pt_item_kind kind);
/* None, if the summary has no such item. */
struct pt_item pt_item_if_there(const struct pt_summary *summary, struct pt_item item);
/* NULL unless it is a label group or a fold. */
const struct pt_group *pt_item_group(const struct pt_summary *summary, struct pt_item item);
/* "" for a submit, which has only a number. */
const char *pt_item_name(const struct pt_summary *summary, struct pt_item item);
struct pt_line pt_item_title(const struct pt_summary *summary, struct pt_item item);
/* A duration, or a counter's value. */
struct pt_estimate pt_item_value(const struct pt_summary *summary, struct pt_item item);
struct pt_span pt_item_span(const struct pt_summary *summary, struct pt_item item);
bool pt_item_drifts(const struct pt_summary *summary, struct pt_item item);
/* The group is no more than the label that names a single stage. */
bool pt_group_is_trivial(const struct pt_summary *summary, const struct pt_group *group);
#endif
