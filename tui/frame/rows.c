/* Which rows the two tables have, and in what order. */
#include "tui/frame/frame.h"

#include <string.h>

/* qsort passes no context, and qsort_r differs between systems. */
static struct {
    const struct pt_summary *summary;
    const struct pt_frame_table *table;
} sorting;

static int compare(double a, double b)
{
    return (a > b) - (a < b);
}

static int by_order(const void *left, const void *right)
{
    const struct pt_summary *summary = sorting.summary;
    struct pt_item a = *(const struct pt_item *)left, b = *(const struct pt_item *)right;
    /* Totals follow the stages, or they would always top the ranking. */
    if (a.kind != b.kind)
        return compare(a.kind, b.kind);
    int order;
    if (sorting.table->order == PT_BY_NAME) {
        order = strcasecmp(pt_item_name(summary, a), pt_item_name(summary, b));
    } else {
        double value_a = pt_item_value(summary, a).mean, value_b = pt_item_value(summary, b).mean;
        if (!isnan(value_a) != !isnan(value_b))
            return isnan(value_a) ? 1 : -1;
        order = compare(value_b, value_a);
    }
    return order ? (sorting.table->reversed ? -order : order) : compare(a.index, b.index);
}

static bool add_if_matching(struct pt_frame_table *table, const struct pt_summary *summary,
                            struct pt_item item)
{
    bool matches = strcasestr(pt_item_name(summary, item), table->filter.text);
    if (!matches && item.kind == PT_ITEM_STAGE)
        PT_EACH (label, &summary->stages.items[item.index].work->labels)
            matches |= strcasestr(label->name, table->filter.text) != NULL;
    return !matches || PT_APPEND(&table->rows, item);
}

static bool list(struct pt_frame_table *table, const struct pt_summary *summary,
                 enum pt_item_kind kind)
{
    bool ok = true;
    uint32_t group = 0;
    table->rows.count = 0;
    for (uint32_t i = 0; ok && i < pt_item_count(summary, kind); i++) {
        for (; kind == PT_ITEM_STAGE && group < summary->groups.count &&
               summary->groups.items[group].first_stage == i;
             group++)
            if (!pt_group_is_trivial(summary, &summary->groups.items[group]))
                ok = ok && add_if_matching(table, summary, (struct pt_item){PT_ITEM_GROUP, group});
        ok = ok && add_if_matching(table, summary, (struct pt_item){kind, i});
    }
    return ok;
}

bool pt_table_fill(struct pt_frame_screen *frame, enum pt_tab tab)
{
    struct pt_frame_table *table = &frame->tables[tab];
    struct pt_item *selection = tab == PT_TAB_STAGES ? &frame->timeline.selected : &frame->counter;
    bool ok = list(table, frame->summary, tab == PT_TAB_STAGES ? PT_ITEM_STAGE : PT_ITEM_COUNTER);
    struct pt_item *rows = table->rows.items;
    size_t count = table->rows.count;
    sorting.summary = frame->summary;
    sorting.table = table;
    if (count && table->order != PT_BY_PLACE)
        qsort(rows, count, sizeof *rows, by_order);
    for (size_t i = 0; table->order == PT_BY_PLACE && table->reversed && i < count / 2; i++) {
        struct pt_item other = rows[count - 1 - i];
        rows[count - 1 - i] = rows[i];
        rows[i] = other;
    }
    if (count && !selection->kind)
        *selection = rows[0];
    pt_table_follow(frame, tab);
    return ok;
}

void pt_table_follow(struct pt_frame_screen *frame, enum pt_tab tab)
{
    struct pt_frame_table *table = &frame->tables[tab];
    struct pt_item selection = tab == PT_TAB_STAGES ? frame->timeline.selected : frame->counter;
    table->cursor = -1;
    table->reveal = true;
    for (size_t i = 0; table->cursor < 0 && i < table->rows.count; i++)
        if (pt_item_is(table->rows.items[i], selection))
            table->cursor = (int)i;
}
