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
    if ((a.kind == PT_ITEM_GROUP) != (b.kind == PT_ITEM_GROUP))
        return a.kind == PT_ITEM_GROUP ? 1 : -1;
    int order;
    if (sorting.table->order == PT_BY_NAME) {
        order = strcasecmp(pt_item_name(summary, a), pt_item_name(summary, b));
    } else {
        double value_a = pt_item_value(summary, a).mean, value_b = pt_item_value(summary, b).mean;
        if (!isnan(value_a) != !isnan(value_b))
            return isnan(value_a) ? 1 : -1;
        order = compare(value_b, value_a);
    }
    if (order)
        return sorting.table->reversed ? -order : order;
    return a.kind != b.kind ? compare(a.kind, b.kind) : compare(a.index, b.index);
}

static bool add_if_matching(struct pt_frame_table *table, const struct pt_summary *summary,
                            struct pt_item item)
{
    bool matches = pt_cells_have(pt_item_name(summary, item), table->filter.text);
    if (!matches && item.kind == PT_ITEM_STAGE)
        PT_EACH (label, &summary->stages.items[item.index].work->labels)
            matches |= strcasestr(label->name, table->filter.text) != NULL;
    return !matches || PT_APPEND(&table->rows, item);
}

/* The fold whose row stands for the item, or else the item. A filter looks at each stage. */
static struct pt_item row_of(const struct pt_frame_table *table, const struct pt_summary *summary,
                             struct pt_item item)
{
    const uint32_t fold = item.kind == PT_ITEM_STAGE ? summary->stages.items[item.index].fold : 0;
    return fold && !*table->filter.text ? (struct pt_item){PT_ITEM_FOLD, fold - 1} : item;
}

/* Puts the stages of the open fold below its row. */
static bool unfold(struct pt_frame_table *table, const struct pt_summary *summary)
{
    const struct pt_item open = pt_item_if_there(summary, table->unfolded);
    size_t end = 0;
    while (end < table->rows.count && !pt_item_is(table->rows.items[end], open))
        end++;
    if (end++ == table->rows.count)
        return true;
    const struct pt_group *fold = pt_item_group(summary, open);
    if (!PT_RESERVE(&table->rows, fold->stage_count))
        return false;
    struct pt_item *place = &table->rows.items[end];
    memmove(place + fold->stage_count, place, (table->rows.count - end) * sizeof *place);
    for (size_t i = 0; i < fold->stage_count; i++)
        place[i] = (struct pt_item){PT_ITEM_STAGE, (uint32_t)(fold->first_stage + i)};
    table->rows.count += fold->stage_count;
    return true;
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
        const struct pt_item row = row_of(table, summary, (struct pt_item){kind, i});
        if (row.kind != PT_ITEM_FOLD || pt_item_group(summary, row)->first_stage == i)
            ok = ok && add_if_matching(table, summary, row);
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
    ok = ok && unfold(table, frame->summary);
    pt_table_follow(frame, tab);
    return ok;
}

void pt_table_follow(struct pt_frame_screen *frame, enum pt_tab tab)
{
    struct pt_frame_table *table = &frame->tables[tab];
    struct pt_item selection = tab == PT_TAB_STAGES ? frame->timeline.selected : frame->counter;
    const struct pt_item row = row_of(table, frame->summary, selection);
    selection = pt_item_is(row, table->unfolded) ? selection : row;
    table->cursor = -1;
    table->reveal = true;
    for (size_t i = 0; table->cursor < 0 && i < table->rows.count; i++)
        if (pt_item_is(table->rows.items[i], selection))
            table->cursor = (int)i;
}
