/* Sorts a trend's profiles into series, within which they can be compared. */
#include "analysis/trend.h"

#include <string.h>

static bool are_alike(const struct pt_summary *left, const struct pt_summary *right)
{
    const struct pt_profile *a = left->profile, *b = right->profile;
    const struct pt_timing_method first = pt_timing_method_of(left),
                                  second = pt_timing_method_of(right);
    return strcmp(a->machine.name, b->machine.name) == 0 &&
           strcmp(a->machine.serial, b->machine.serial) == 0 &&
           strcmp(a->settings.device, b->settings.device) == 0 &&
           strcmp(a->gpu.model, b->gpu.model) == 0 && strcmp(a->gpu.serial, b->gpu.serial) == 0 &&
           strcmp(a->gpu.driver, b->gpu.driver) == 0 &&
           a->settings.isolate == b->settings.isolate && first.in_app == second.in_app &&
           first.under_capture == second.under_capture;
}

static const char *doubt_of(const struct pt_summary *summary)
{
    if (isnan(summary->total.mean))
        return "has no times";
    if (!summary->sound)
        return "is unsound";
    if (summary->profile->tasks[PT_TASK_COUNTERS].status.state != PT_TASK_DONE)
        return "was not checked for drift";
    return isnan(summary->total.margin) ? "has too few samples for a margin" : NULL;
}

static bool place(struct pt_trend *trend, size_t index)
{
    struct pt_trend_column *columns = trend->columns.items, *column = &columns[index];
    column->doubt = doubt_of(column->summary);
    column->previous = PT_UNMATCHED;
    for (column->series = 0; column->series < trend->series.count; column->series++)
        if (are_alike(columns[trend->series.items[column->series]].summary, column->summary))
            break;
    if (column->series == trend->series.count)
        return PT_APPEND(&trend->series, index);
    while (columns[--index].series != column->series)
        continue;
    column->previous = columns[index].doubt ? columns[index].previous : index;
    return true;
}

bool pt_trend_build(struct pt_trend *trend, struct pt_error *err)
{
    for (size_t i = 0; i < trend->columns.count; i++)
        if (!place(trend, i))
            return PT_FAIL_MEMORY(err);
    return pt_trend_add_rows(trend, err) && (pt_trend_find_steps(trend) || PT_FAIL_MEMORY(err));
}

void pt_trend_free(struct pt_trend *trend)
{
    PT_EACH (row, &trend->rows) {
        free(row->cells);
        PT_VEC_FREE(&row->steps);
    }
    PT_VEC_FREE(&trend->rows);
    PT_VEC_FREE(&trend->series);
    PT_VEC_FREE(&trend->columns);
}
