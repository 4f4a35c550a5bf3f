/* The table of changes. */
#include "model/text.h"
#include "tui/diff/internal.h"

#include <string.h>

enum {
    FRAME_ROWS = 2,
    LEAST_NAME = 14,
};

enum pt_style pt_judgement_style(enum pt_judgement judgement)
{
    static const enum pt_style styles[PT_JUDGEMENTS] = {PT_FAINT,   PT_GOOD,   PT_BAD,
                                                        PT_WARNING, PT_ACCENT, PT_ACCENT};
    return styles[judgement];
}

static const struct pt_diff_table *sorting; /* for qsort, which passes no context */

static int by_order(const void *left, const void *right)
{
    const struct pt_diff_table *changes = sorting;
    const struct pt_difference *a = *(const struct pt_difference *const *)left;
    const struct pt_difference *b = *(const struct pt_difference *const *)right;
    const struct pt_stage *in_a = a->stages[PT_AFTER], *in_b = b->stages[PT_AFTER];
    int order = 0;
    if (changes->order == PT_DIFF_BY_NAME)
        order = pt_text_compare(a->name, b->name);
    else if (changes->order == PT_DIFF_BY_PLACE)
        order = in_a && in_b ? (in_a > in_b) - (in_a < in_b) : !in_a - !in_b;
    order = order ? order : (a > b) - (a < b);
    return changes->reversed ? -order : order;
}

void pt_diff_table_select(struct pt_diff_screen *view, int row)
{
    struct pt_diff_table *changes = &view->changes;
    changes->cursor = pt_clamp(row, 0, (int)changes->rows.count - 1);
    if (changes->area.height > 1)
        changes->top =
            pt_clamp(changes->top, changes->cursor + 2 - changes->area.height, changes->cursor);
    view->split.details.top = 0;
    for (enum pt_side side = 0; side < PT_SIDES; side++) {
        const struct pt_stage *stage = pt_diff_selection(view)->stages[side];
        const struct pt_stage *first = view->comparison->diff->sides[side]->stages.items;
        pt_timeline_select(&view->timelines[side],
                           stage ? (struct pt_item){PT_ITEM_STAGE, (uint32_t)(stage - first)}
                                 : (struct pt_item){0});
    }
    /* Both timelines show one stretch: where the stage is in B, if it is there. */
    enum pt_side leader = pt_diff_selection(view)->stages[PT_AFTER] ? PT_AFTER : PT_BEFORE;
    view->timelines[!leader].axis.shown = view->timelines[leader].axis.shown;
}

void pt_diff_table_fill(struct pt_diff_screen *view)
{
    const struct pt_diff *diff = view->comparison->diff;
    struct pt_diff_table *changes = &view->changes;
    const struct pt_difference *selected = changes->rows.count ? pt_diff_selection(view) : NULL;
    const struct pt_difference **rows = changes->rows.items;
    size_t count = 0;
    rows[count++] = &diff->total;
    rows[count++] = &diff->active;
    PT_EACH (row, &diff->stages)
        if (pt_cells_have(row->name, changes->filter.text))
            rows[count++] = row;
    changes->rows.count = count;
    sorting = changes;
    qsort(rows + FRAME_ROWS, count - FRAME_ROWS, sizeof *rows, by_order);
    size_t place = 0;
    while (place < count && rows[place] != selected)
        place++;
    pt_diff_table_select(view, place < count ? (int)place : FRAME_ROWS);
}

void pt_diff_table_follow(struct pt_diff_screen *view, enum pt_side side)
{
    struct pt_diff_table *changes = &view->changes;
    struct pt_item item = view->timelines[side].selected;
    if (item.kind != PT_ITEM_STAGE)
        return;
    const struct pt_stage *stage = &view->comparison->diff->sides[side]->stages.items[item.index];
    if (stage == pt_diff_selection(view)->stages[side])
        return;
    if (!pt_cells_have(stage->name, changes->filter.text)) {
        changes->filter.text[0] = '\0';
        pt_diff_table_fill(view);
    }
    for (size_t i = 0; i < changes->rows.count; i++)
        if (changes->rows.items[i]->stages[side] == stage)
            pt_diff_table_select(view, (int)i);
}

/* A narrow table leaves the times to the details, and a narrower one the interval too. */
static void draw_row(struct pt_rect row, const struct pt_diff *diff, const struct pt_difference *of,
                     const struct pt_diff_cells *cells, enum pt_style style, enum pt_style verdict)
{
    static const int widths[PT_DIFF_COLUMNS] = {10, 10, 8, 17, 17};
    int x = row.width - widths[PT_COLUMN_VERDICT];
    bool times = x - widths[0] - widths[1] - widths[2] - widths[3] >= LEAST_NAME;
    bool interval = x - widths[PT_COLUMN_CHANGE] - widths[PT_COLUMN_INTERVAL] >= LEAST_NAME;
    pt_draw_text(row, x + 2, 0, verdict, cells->text[PT_COLUMN_VERDICT]);
    for (int i = PT_COLUMN_INTERVAL; i >= (times ? 0 : PT_COLUMN_CHANGE); i--) {
        if (i == PT_COLUMN_INTERVAL && !interval)
            continue;
        pt_draw_right(row, x, 0, style, cells->text[i]);
        x -= widths[i];
    }
    pt_draw_text(row, 2, 0, style, pt_say_row_name(diff, of, x - 2, pt_theme.ascii).text);
}

static struct pt_rect body_of(const struct pt_diff_table *changes)
{
    struct pt_rect area = changes->area;
    return (struct pt_rect){area.x, area.y + 1, area.width, area.height - 1};
}

void pt_diff_table_draw(const struct pt_diff_screen *view)
{
    static const char *const orders[PT_DIFF_ORDERS] = {"change", "place", "name"};
    const struct pt_diff_table *changes = &view->changes;
    struct pt_rect body = body_of(changes);
    struct pt_line title =
        *changes->filter.text
            ? pt_line_of("/%s", changes->filter.text)
            : pt_line_of("%sBy %s", changes->reversed ? pt_theme.signs->rising : "",
                         orders[changes->order]);
    draw_row(pt_rect_row(changes->area, 0, 0, body.width - 1), NULL,
             &(struct pt_difference){.name = title.text}, &pt_diff_headings, PT_FAINT, PT_FAINT);
    for (int y = 0; y < body.height && changes->top + y < (int)changes->rows.count; y++) {
        const struct pt_difference *row = changes->rows.items[changes->top + y];
        struct pt_diff_cells cells = pt_say_difference(row, pt_theme.ascii);
        struct pt_rect line = pt_rect_row(body, 0, y, body.width - 1);
        enum pt_style style = changes->top + y < FRAME_ROWS ? PT_STRONG : PT_PLAIN;
        enum pt_style verdict = pt_judgement_style(row->judgement);
        if (changes->top + y == changes->cursor) {
            style = verdict = PT_SELECTED;
            pt_draw_fill(line, style, " ");
            pt_draw_text(line, 0, 0, style, pt_theme.signs->pointer);
        }
        draw_row(line, view->comparison->diff, row, &cells, style, verdict);
    }
    pt_scroll_draw(changes->top, (int)changes->rows.count, body);
}

static void refill(void *view)
{
    pt_diff_table_fill(view);
}

bool pt_diff_table_act(struct pt_diff_screen *view, enum pt_key_action action)
{
    struct pt_diff_table *changes = &view->changes;
    int cursor = changes->cursor;
    if (pt_scroll_act(&cursor, (int)changes->rows.count - 1, changes->area.height - 1, action)) {
        pt_diff_table_select(view, cursor);
        return true;
    }
    if (action == PT_ACT_SORT)
        changes->order = (changes->order + 1) % PT_DIFF_ORDERS;
    else if (action == PT_ACT_REVERSE)
        changes->reversed = !changes->reversed;
    else if (action == PT_ACT_FILTER)
        view->ui->prompt = (struct pt_prompt){"Filter:", &changes->filter, refill, .context = view};
    else if (action == PT_ACT_BACK && *changes->filter.text)
        changes->filter.text[0] = '\0';
    else
        return false;
    pt_diff_table_fill(view);
    return true;
}

void pt_diff_table_point(struct pt_diff_screen *view, const struct pt_pointer *pointer)
{
    struct pt_diff_table *changes = &view->changes;
    struct pt_rect body = body_of(changes);
    int row = changes->top + pointer->y - body.y;
    if (pt_scroll_point(&changes->top, (int)changes->rows.count, body, pointer) ||
        pointer->gesture != PT_PRESS)
        return;
    if (pointer->y < body.y)
        pt_diff_table_act(view, PT_ACT_SORT);
    else if (row < (int)changes->rows.count)
        pt_diff_table_select(view, row);
}
