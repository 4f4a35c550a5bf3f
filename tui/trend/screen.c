/* A table with a cursor on one cell, over a few lines about that cell. */
#include "report/comparison.h"
#include "report/trend.h"
#include "report/wording.h"
#include "tui/common/ui.h"
#include "tui/diff/diff.h"
#include "tui/trend/trend.h"

#define TREND(pointer) PT_OWNER(pointer, struct trend_screen, view)

enum {
    HEAD_ROWS = 3, /* under the result: a warning, and the columns' numbers and names */
    FOOT_ROWS = 5,
    LEAST_CELL_WIDTH = 9,
};

struct trend_screen {
    struct pt_view view;
    struct pt_ui *ui;
    const struct pt_trend *trend;
    pt_strings warnings;
    struct pt_rect head, table, foot;
    int row, column; /* the cursor */
    int top, left;   /* the first in view */
    int longest_name, name_width, spark_width, cell_width, columns_shown;
};

static const struct pt_trend_row *selected_row(const struct trend_screen *view)
{
    return &view->trend->rows.items[view->row];
}

static int last_column(const struct trend_screen *view)
{
    return (int)view->trend->columns.count - 1;
}

static int cells_x(const struct trend_screen *view)
{
    return view->name_width + view->spark_width + 3;
}

/* The column that Enter compares the selected one with, or PT_UNMATCHED. */
static size_t baseline_of(const struct trend_screen *view)
{
    const struct pt_trend_step *step = pt_trend_step_at(selected_row(view), (size_t)view->column);
    return step ? step->from : view->trend->columns.items[view->column].previous;
}

/* The cursor goes to the row's first step, so that Enter opens it. */
static void select_row(struct trend_screen *view, int row)
{
    view->row = row;
    if (selected_row(view)->steps.count)
        view->column = (int)selected_row(view)->steps.items->to;
}

static int write_result(const struct trend_screen *view, int width, int rows)
{
    struct pt_page page = {.area = {1, 0, width - 2, rows}};
    pt_page_text(&page, 0, PT_STRONG, pt_say_trend_result(view->trend).text);
    return page.y;
}

static void trend_arrange(struct pt_view *base, struct pt_rect room)
{
    struct trend_screen *view = TREND(base);
    view->head = (struct pt_rect){0, write_result(view, room.width, 0), room.width, HEAD_ROWS};
    const int top = view->head.y + HEAD_ROWS, rows = room.height - top - FOOT_ROWS;
    view->table = (struct pt_rect){0, top, room.width, rows};
    view->foot = (struct pt_rect){0, top + rows, room.width, FOOT_ROWS};
    view->name_width = PT_MIN(view->longest_name, room.width / 4);
    view->columns_shown =
        pt_clamp((room.width - 1 - cells_x(view)) / view->cell_width, 1, last_column(view) + 1);
    view->top = pt_clamp(view->top, view->row - rows + 1, view->row);
    view->top = pt_clamp(view->top, 0, (int)view->trend->rows.count - rows);
    view->left = pt_clamp(view->left, view->column - view->columns_shown + 1, view->column);
    view->left = pt_clamp(view->left, 0, last_column(view) + 1 - view->columns_shown);
}

static void draw_cell(const struct trend_screen *view, struct pt_rect area, int y, int column,
                      enum pt_style style, const char *text)
{
    pt_draw_right(area, cells_x(view) + (column - view->left + 1) * view->cell_width, y, style,
                  text);
}

static void draw_head(const struct trend_screen *view)
{
    const struct pt_trend *trend = view->trend;
    write_result(view, view->head.width, view->head.y);
    if (view->warnings.count)
        pt_draw_sentence(view->head, 1, 0, PT_WARNING,
                         pt_line_of("[%s] 1/%zu %s", pt_ui_key(view->ui, PT_ACT_WARNINGS).text,
                                    view->warnings.count, view->warnings.items[0])
                             .text);
    pt_draw_text(view->head, 2, 1, PT_FAINT, pt_line_of("%zu profiles", trend->columns.count).text);
    for (int i = view->left; i < view->left + view->columns_shown; i++) {
        const enum pt_style style = i == view->column ? PT_ACCENT : PT_FAINT;
        draw_cell(view, view->head, 1, i, style, pt_say_trend_number(trend, (size_t)i).text);
        draw_cell(view, view->head, 2, i, style,
                  pt_cells_shorten(pt_say_trend_column(trend, (size_t)i).text, view->cell_width - 1,
                                   pt_theme.ascii)
                      .text);
    }
}

static struct pt_line cell_text(const struct pt_trend_row *row, size_t column)
{
    return pt_line_of("%s%s", pt_trend_step_at(row, column) ? "*" : "",
                      pt_say_trend_value(row, column, false, pt_theme.ascii).text);
}

static void draw_row(const struct trend_screen *view, int index)
{
    const struct pt_trend_row *row = &view->trend->rows.items[index];
    const int y = index - view->top;
    if (index == view->row)
        pt_draw_text(view->table, 0, y, PT_ACCENT, pt_theme.signs->pointer);
    pt_draw_text(view->table, 1, y, PT_ACCENT, row->steps.count ? "*" : "");
    pt_draw_text(view->table, 2, y, row->kind == PT_TREND_FRAME ? PT_STRONG : PT_PLAIN,
                 pt_say_trend_name(row, view->name_width, pt_theme.ascii).text);
    pt_draw_text(view->table, view->name_width + 3, y, row->steps.count ? PT_ACCENT : PT_FAINT,
                 pt_say_sparkline(view->trend, row, pt_theme.ascii).text);
    for (int i = view->left; i < view->left + view->columns_shown; i++) {
        const struct pt_trend_step *step = pt_trend_step_at(row, (size_t)i);
        const enum pt_style style = index == view->row && i == view->column ? PT_SELECTED
                                    : !row->cells[i].trusted                ? PT_FAINT
                                    : !step                                 ? PT_PLAIN
                                    : row->counter                          ? PT_ACCENT
                                    : step->ratio.value > 1                 ? PT_BAD
                                                                            : PT_GOOD;
        draw_cell(view, view->table, y, i, style, cell_text(row, (size_t)i).text);
    }
}

static void draw_foot(const struct trend_screen *view)
{
    const struct pt_trend *trend = view->trend;
    const struct pt_trend_row *row = selected_row(view);
    const size_t column = (size_t)view->column;
    const struct pt_trend_step *step = pt_trend_step_at(row, column);
    struct pt_page page = {.area = {1, view->foot.y + 1, view->foot.width - 2, FOOT_ROWS - 1}};
    pt_draw_rule(pt_rect_row(view->foot, 0, 0, view->foot.width),
                 pt_say_raw(trend->columns.items[column].file).text);
    pt_page_print(&page, PT_STRONG, "%s: %s", pt_say_trend_name(row, 40, pt_theme.ascii).text,
                  pt_say_trend_value(row, column, true, pt_theme.ascii).text);
    if (step)
        pt_page_text(&page, 0, PT_PLAIN, pt_say_trend_step(trend, row, step, pt_theme.ascii).text);
    if (trend->columns.items[column].doubt)
        pt_page_print(&page, PT_WARNING, "This profile %s.", trend->columns.items[column].doubt);
    else if (row->cells[column].partial)
        pt_page_text(&page, 0, PT_WARNING, "Partial: some stage's part is missing.");
    else if (!pt_trend_judges(row))
        pt_page_text(&page, 0, PT_PLAIN, "Not judged: its margin does not cover a new launch.");
    pt_page_text(&page, 0, PT_FAINT,
                 pt_say_trend_series(trend, trend->columns.items[column].series).text);
}

static void trend_draw(const struct pt_view *base)
{
    const struct trend_screen *view = TREND(base);
    const int count = (int)view->trend->rows.count;
    draw_head(view);
    for (int i = view->top; i < PT_MIN(count, view->top + view->table.height); i++)
        draw_row(view, i);
    pt_scroll_draw(view->top, count, view->table);
    draw_foot(view);
}

static void open_comparison(struct trend_screen *view)
{
    const size_t baseline = baseline_of(view);
    if (baseline == PT_UNMATCHED) {
        view->ui->message = pt_line_of("Its series has no earlier profile to compare it with.");
        return;
    }
    const struct pt_trend_column *before = &view->trend->columns.items[baseline];
    const struct pt_trend_column *after = &view->trend->columns.items[view->column];
    if (isnan(after->summary->total.mean)) {
        view->ui->message = pt_line_of("This profile has no times to compare.");
        return;
    }
    /* The trend has dropped their pictures. */
    struct pt_error err;
    if (!pt_diff_show_and_close(view->ui, pt_comparison_of_files(before->file, after->file, &err),
                                &err))
        pt_ui_open_message(view->ui, "Cannot compare", err.message);
}

static void write_notes(struct pt_page *page, const void *context)
{
    const struct trend_screen *view = context;
    page->name_width = 7;
    PT_EACH (warning, &view->warnings)
        pt_page_print(page, PT_WARNING, "! %s", *warning);
    for (size_t i = 0; i < view->trend->series.count; i++)
        pt_page_field(page, pt_line_of("S%zu", i + 1).text, "%s",
                      pt_say_trend_series(view->trend, i).text);
}

static bool trend_has_action(const struct pt_view *base, enum pt_key_action action)
{
    (void)base;
    return pt_action_scrolls(action) || action == PT_ACT_LEFT || action == PT_ACT_RIGHT ||
           action == PT_ACT_LEFT_FAST || action == PT_ACT_RIGHT_FAST || action == PT_ACT_UNFOLD ||
           action == PT_ACT_WARNINGS;
}

static bool move_column(struct trend_screen *view, int by)
{
    view->column = pt_clamp(view->column + by, 0, last_column(view));
    return true;
}

static bool trend_act(struct pt_view *base, enum pt_key_action action)
{
    struct trend_screen *view = TREND(base);
    int row = view->row;
    switch (action) {
    case PT_ACT_LEFT:
        return move_column(view, -1);
    case PT_ACT_RIGHT:
        return move_column(view, 1);
    case PT_ACT_LEFT_FAST:
        return move_column(view, -view->columns_shown);
    case PT_ACT_RIGHT_FAST:
        return move_column(view, view->columns_shown);
    case PT_ACT_UNFOLD:
        open_comparison(view);
        return true;
    case PT_ACT_WARNINGS:
        pt_ui_open_text(view->ui, "This trend", write_notes, view);
        return true;
    default:
        if (!pt_scroll_act(&row, (int)view->trend->rows.count - 1, view->table.height, action))
            return false;
        select_row(view, row);
        return true;
    }
}

static bool trend_point(struct pt_view *base, const struct pt_pointer *pointer)
{
    struct trend_screen *view = TREND(base);
    const int count = (int)view->trend->rows.count, row = view->top + pointer->y - view->table.y;
    if (!pt_pointer_is_for(pointer, view->table))
        return true;
    if (pt_scroll_point(&view->top, count, view->table, pointer)) {
        view->row = pt_clamp(view->row, view->top, view->top + view->table.height - 1);
        view->row = pt_clamp(view->row, 0, count - 1);
    } else if (pointer->gesture == PT_PRESS && row < count) {
        select_row(view, row);
        if (pointer->x >= cells_x(view))
            view->column = view->left + PT_MIN((pointer->x - cells_x(view)) / view->cell_width,
                                               view->columns_shown - 1);
    }
    return true;
}

static const struct pt_hint *trend_hints(const struct pt_view *base)
{
    static const struct pt_hint hints[] = {
        {PT_ACT_UNFOLD, PT_ACT_NONE, "compare"},
        {PT_ACT_UP, PT_ACT_DOWN, "row"},
        {PT_ACT_LEFT, PT_ACT_RIGHT, "profile"},
        {PT_ACT_WARNINGS, PT_ACT_NONE, "notes"},
        {0},
    };
    (void)base;
    return hints;
}

static const char *const descriptions[PT_ACT_COUNT] = {
    [PT_ACT_LEFT] = "select the profile before",
    [PT_ACT_RIGHT] = "select the profile after",
    [PT_ACT_UP] = "select the row above, and its first step",
    [PT_ACT_DOWN] = "select the row below, and its first step",
    [PT_ACT_LEFT_FAST] = "a screen of profiles back",
    [PT_ACT_RIGHT_FAST] = "a screen of profiles on",
    [PT_ACT_UNFOLD] = "compare it with its baseline",
    [PT_ACT_WARNINGS] = "read the warnings and the devices",
    [PT_ACT_BACK] = "close a window",
};

static const struct pt_view_ops trend_ops = {
    .descriptions = descriptions,
    .scope = PT_SCOPE_FRAME,
    .has_action = trend_has_action,
    .mouse_help = "Click a cell to select it. The wheel scrolls.",
    .arrange = trend_arrange,
    .draw = trend_draw,
    .act = trend_act,
    .point = trend_point,
    .hints = trend_hints,
};

/* Sizes the table, and puts the cursor on the earliest step, or else on the last profile. */
static void set_up(struct trend_screen *view)
{
    const struct pt_trend *trend = view->trend;
    size_t earliest = PT_UNMATCHED;
    view->column = last_column(view);
    view->cell_width = LEAST_CELL_WIDTH;
    view->spark_width = pt_width(pt_say_sparkline(trend, trend->rows.items, true).text);
    PT_EACH (row, &trend->rows) {
        view->longest_name = PT_MAX(view->longest_name, pt_width(row->name));
        for (size_t i = 0; i < trend->columns.count; i++) {
            const int width = pt_width(cell_text(row, i).text) + 1;
            view->cell_width = PT_MAX(view->cell_width, width);
        }
        if (row->steps.count && row->steps.items->to < earliest) {
            earliest = row->steps.items->to;
            select_row(view, (int)(row - trend->rows.items));
        }
    }
    const int number = pt_width(pt_say_trend_number(trend, trend->columns.count - 1).text) + 2;
    view->cell_width = PT_MAX(view->cell_width, number);
}

bool pt_trend_show(struct pt_ui *ui, const struct pt_trend *trend, struct pt_error *err)
{
    struct trend_screen view = {.view = {&trend_ops}, .ui = ui, .trend = trend};
    const bool ok = pt_trend_warnings(trend, &view.warnings) || PT_FAIL_MEMORY(err);
    if (ok) {
        set_up(&view);
        pt_ui_run(ui, &view.view);
    }
    pt_strings_free(&view.warnings);
    return ok;
}

bool pt_tui_trend(const struct pt_trend *trend, bool ascii, struct pt_error *err)
{
    struct pt_ui ui;
    if (!pt_ui_start(&ui, ascii, err))
        return false;
    const bool ok = pt_trend_show(&ui, trend, err);
    pt_ui_stop(&ui);
    return ok;
}
