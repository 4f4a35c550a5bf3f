/* The Render Stages and Frame GPU Counters tables. */
#include "report/figure.h"
#include "report/flow.h"
#include "report/short_name.h"
#include "report/wording.h"
#include "tui/frame/frame.h"

/* Where the name and the value end, and where the share ends and the bar begins. */
struct columns {
    int name, value, share;
};

static struct columns columns_of(const struct pt_frame_screen *frame)
{
    int width = frame->split.areas[PT_PANEL_TABLE].width - 1;
    if (frame->tab == PT_TAB_COUNTERS) {
        int name = PT_MIN(width - 24, 40);
        return (struct columns){name, name + 15, width};
    }
    /* In a narrow table, names matter more than bars. */
    int share = width - (width < 60 ? 1 : width / 10);
    int value = share - (pt_theme.ascii ? 15 : 14);
    return (struct columns){value - (width < 60 ? 9 : 10), value, share};
}

static int id_width(const struct pt_summary *summary)
{
    return snprintf(NULL, 0, "%zu", pt_excess(summary->stages.count, 1)) + 1;
}

static struct pt_rect rows_area(const struct pt_frame_screen *frame)
{
    struct pt_rect area = frame->split.areas[PT_PANEL_TABLE];
    return (struct pt_rect){area.x, area.y + 1, area.width, area.height - 1};
}

void pt_table_arrange(struct pt_frame_screen *frame)
{
    struct pt_frame_table *table = &frame->tables[frame->tab];
    int rows = rows_area(frame).height;
    if (rows < 1)
        return;
    if (table->reveal && table->cursor >= 0)
        table->top = pt_clamp(table->top, table->cursor + 1 - rows, table->cursor);
    table->reveal = false;
    table->top = pt_clamp(table->top, 0, (int)table->rows.count - rows);
}

static void draw_header(const struct pt_frame_screen *frame, struct pt_rect row,
                        struct columns columns)
{
    const struct pt_frame_table *table = &frame->tables[frame->tab];
    bool stages = frame->tab == PT_TAB_STAGES;
    const char *arrow = (table->order == PT_BY_VALUE) != table->reversed ? pt_theme.signs->falling
                                                                         : pt_theme.signs->rising;
    struct pt_line name = pt_line_of("%s", stages ? "Stage" : "Counter");
    if (*table->filter.text)
        name = pt_line_of("Filter: %s", table->filter.text);
    else if (table->order == PT_BY_PLACE && stages)
        name = pt_line_of("In order%s", arrow);
    pt_line_add(&name, "%s", table->order == PT_BY_NAME ? arrow : "");
    pt_draw_name(pt_rect_row(row, 0, 0, columns.name), 2 + (stages ? id_width(frame->summary) : 0),
                 0, PT_ACCENT, name.text);
    pt_draw_right(
        row, columns.value, 0, PT_ACCENT,
        pt_line_of("%s%s", table->order == PT_BY_VALUE ? arrow : "", stages ? "Duration" : "Value")
            .text);
    pt_draw_text(row, columns.value + 1, 0, PT_ACCENT, "Margin");
    if (stages)
        pt_draw_right(row, columns.share, 0, PT_ACCENT, "Share");
}

/* Where there is room, what it reads and writes follows. */
static void draw_stage_name(const struct pt_summary *summary, const struct pt_stage *stage,
                            struct pt_rect room, int x, enum pt_style style)
{
    const int column = PT_MAX(28, room.width / 2);
    x = pt_draw_text(room, x, 0, style, pt_short_name(stage, room.width - x, pt_theme.ascii).text);
    x = PT_MAX(x + 2, column);
    if (room.width - x >= 16)
        pt_draw_sentence(room, x, 0, style == PT_SELECTED ? style : PT_FAINT,
                         pt_say_brief_flow(summary, stage, pt_theme.ascii).text);
}

static void draw_event(const struct pt_frame_screen *frame, struct pt_rect row,
                       struct columns columns, struct pt_item item, enum pt_style style)
{
    const struct pt_summary *summary = frame->summary;
    const struct pt_frame_table *table = &frame->tables[PT_TAB_STAGES];
    const struct pt_group *group = pt_item_group(summary, item);
    struct pt_estimate duration = pt_item_value(summary, item);
    struct pt_figure figure = pt_figure_time(duration, pt_theme.ascii);
    double share = group ? group->share : summary->stages.items[item.index].share;
    double share_margin =
        group ? group->share_margin : summary->stages.items[item.index].share_margin;
    struct pt_rect name = pt_rect_row(row, 0, 0, columns.name);
    int x = 2 + id_width(summary);
    if (item.kind != PT_ITEM_GROUP)
        pt_draw_right(name, x - 1, 0, style == PT_SELECTED ? style : PT_FAINT,
                      pt_line_of("%zu", group ? group->first_stage : item.index).text);
    if (!group && summary->stages.items[item.index].fold && !*table->filter.text)
        x += 2;
    if (table->order == PT_BY_PLACE)
        x += pt_clamp(group ? (int)group->depth
                            : (int)summary->stages.items[item.index].work->labels.count - 1,
                      0, 6);
    if (pt_item_drifts(summary, item))
        x = pt_draw_text(name, x, 0, style == PT_SELECTED ? style : PT_BAD, "DRIFT ");
    if (group) {
        const char *sign = item.kind == PT_ITEM_GROUP          ? pt_theme.signs->sum
                           : pt_item_is(item, table->unfolded) ? "-"
                                                               : "+";
        pt_draw_name(name, pt_draw_text(name, x, 0, style, sign) + 1, 0, style, group->name);
    } else {
        draw_stage_name(summary, &summary->stages.items[item.index], name, x, style);
    }
    pt_draw_right(row, columns.value, 0, style, figure.value);
    pt_draw_right(row, columns.share, 0, style,
                  pt_figure_share(share, share_margin, pt_theme.ascii).value);
    pt_draw_text(row, columns.value + 1, 0, style, figure.margin);
    pt_draw_bar(pt_rect_row(row, columns.share + 1, 0, row.width),
                item.kind == PT_ITEM_GROUP ? PT_FAINT : PT_ACCENT, share);
}

static void draw_counter(const struct pt_frame_counter *counter, struct pt_rect row,
                         struct columns columns, enum pt_style style)
{
    struct pt_figure figure = pt_figure_count(counter->value, pt_theme.ascii);
    bool absent = isnan(counter->value.mean);
    struct pt_line value =
        pt_line_of("%s%s", figure.value, absent ? "" : pt_say_percent(counter->counter));
    int end = PT_MIN(columns.name + 8, columns.value - pt_width(value.text) - 1);
    if (counter->partial) {
        end -= 8;
        pt_draw_text(row, end + 1, 0, style == PT_SELECTED ? style : PT_BAD, "partial");
    }
    pt_draw_name(pt_rect_row(row, 0, 0, end), 2, 0, style, counter->counter->name);
    pt_draw_right(row, columns.value, 0, style, value.text);
    pt_draw_name(row, columns.value + 1, 0, style, figure.margin);
}

void pt_table_draw(const struct pt_frame_screen *frame)
{
    const struct pt_frame_table *table = &frame->tables[frame->tab];
    struct pt_rect area = rows_area(frame);
    struct columns columns = columns_of(frame);
    draw_header(frame, frame->split.areas[PT_PANEL_TABLE], columns);
    if (table->rows.count == 0)
        pt_draw_text(area, 2, 0, PT_FAINT,
                     *table->filter.text               ? "Nothing matches."
                     : pt_session_busy(frame->session) ? "None yet."
                                                       : "None.");
    for (int y = 0; y < area.height && table->top + y < (int)table->rows.count; y++) {
        struct pt_item item = table->rows.items[table->top + y];
        struct pt_rect row = pt_rect_row(area, 0, y, area.width - 1);
        enum pt_style style = PT_PLAIN;
        if (table->top + y == table->cursor) {
            style = frame->split.focus == PT_PANEL_TABLE ? PT_SELECTED : PT_STRONG;
            pt_draw_fill(pt_rect_row(row, 0, 0, columns.share), style, " ");
            pt_draw_text(row, 0, 0, style, pt_theme.signs->pointer);
        }
        if (item.kind == PT_ITEM_COUNTER)
            draw_counter(&frame->summary->counters.items[item.index], row, columns, style);
        else
            draw_event(frame, row, columns, item, style);
    }
    pt_scroll_draw(table->top, (int)table->rows.count, area);
}

static void refill(void *context)
{
    struct pt_frame_screen *frame = context;
    struct pt_frame_table *table = &frame->tables[frame->tab];
    table->top = 0;
    if (!pt_table_fill(frame, frame->tab))
        frame->out_of_memory = frame->ui->leaving = true;
    else if (table->cursor < 0 && table->rows.count)
        pt_frame_select(frame, table->rows.items[0]);
}

bool pt_table_unfold(struct pt_frame_screen *frame)
{
    struct pt_frame_table *table = &frame->tables[PT_TAB_STAGES];
    struct pt_item item = frame->timeline.selected;
    if (item.kind == PT_ITEM_STAGE && frame->summary->stages.items[item.index].fold)
        item = (struct pt_item){PT_ITEM_FOLD, frame->summary->stages.items[item.index].fold - 1};
    if (item.kind != PT_ITEM_FOLD || *table->filter.text)
        return false;
    table->unfolded = pt_item_is(item, table->unfolded) ? (struct pt_item){0} : item;
    if (!pt_table_fill(frame, PT_TAB_STAGES))
        frame->out_of_memory = frame->ui->leaving = true;
    return true;
}

bool pt_table_act(struct pt_frame_screen *frame, enum pt_key_action action)
{
    struct pt_frame_table *table = &frame->tables[frame->tab];
    int cursor = table->cursor;
    if (pt_scroll_act(&cursor, (int)table->rows.count - 1, rows_area(frame).height, action)) {
        if (table->rows.count)
            pt_frame_select(frame, table->rows.items[cursor]);
        return true;
    }
    if (action == PT_ACT_SORT) {
        table->order = (table->order + 1) % PT_ORDER_COUNT;
        table->reversed = false;
    } else if (action == PT_ACT_REVERSE) {
        table->reversed = !table->reversed;
    } else if (action == PT_ACT_FILTER) {
        frame->split.focus = PT_PANEL_TABLE;
        frame->ui->prompt = (struct pt_prompt){
            .label = "Filter:", .line = &table->filter, .changed = refill, .context = frame};
    } else if (action == PT_ACT_BACK && *table->filter.text) {
        table->filter.text[0] = '\0';
    } else {
        return false;
    }
    refill(frame);
    return true;
}

void pt_table_point(struct pt_frame_screen *frame, const struct pt_pointer *pointer)
{
    struct pt_frame_table *table = &frame->tables[frame->tab];
    struct pt_rect area = rows_area(frame);
    int row = table->top + pointer->y - area.y;
    if (pt_scroll_point(&table->top, (int)table->rows.count, area, pointer) ||
        pointer->gesture != PT_PRESS)
        return;
    if (pointer->y < area.y) {
        enum pt_order order = pointer->x < columns_of(frame).name ? PT_BY_NAME : PT_BY_VALUE;
        table->reversed = order == table->order && !table->reversed;
        table->order = order;
        refill(frame);
    } else if (row < (int)table->rows.count) {
        pt_frame_select(frame, table->rows.items[row]);
    }
}
