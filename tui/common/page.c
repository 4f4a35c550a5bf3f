#include "tui/common/page.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

struct pt_rect pt_page_row(struct pt_page *page)
{
    return pt_rect_row(page->area, 0, page->y++, page->area.width);
}

void pt_page_text(struct pt_page *page, int indent, enum pt_style style, const char *text)
{
    do {
        const char *line = text;
        size_t bytes = pt_cells_wrap(line, page->area.width - indent, pt_theme.ascii, &text);
        struct pt_rect row = pt_page_row(page);
        if (row.height)
            pt_draw_text(row, indent, 0, style, pt_line_of("%.*s", (int)bytes, line).text);
    } while (*text);
}

void pt_page_write_lines(struct pt_page *page, const void *context)
{
    const pt_strings *lines = context;
    PT_EACH (line, lines)
        pt_page_text(page, 0, PT_PLAIN, *line);
}

void pt_page_write_warnings(struct pt_page *page, const void *context)
{
    const pt_strings *warnings = context;
    pt_page_write_lines(page, warnings);
    if (!warnings->count)
        pt_page_text(page, 0, PT_PLAIN, "There are none.");
}

void pt_page_print(struct pt_page *page, enum pt_style style, const char *format, ...)
{
    struct pt_line line;
    va_list args;
    va_start(args, format);
    vsnprintf(line.text, sizeof line.text, format, args);
    va_end(args);
    pt_page_text(page, 0, style, line.text);
}

void pt_page_field(struct pt_page *page, const char *name, const char *format, ...)
{
    struct pt_line line;
    va_list args;
    va_start(args, format);
    vsnprintf(line.text, sizeof line.text, format, args);
    va_end(args);
    if (!*line.text)
        return;
    pt_draw_name(pt_rect_row(page->area, 0, page->y, page->name_width - 1), 0, 0, PT_FAINT, name);
    pt_page_text(page, page->name_width, PT_PLAIN, line.text);
}

static int write_page(const struct pt_pager *pager, int rows)
{
    struct pt_page page = {
        {pager->area.x, pager->area.y, pager->area.width - 2, rows}, -pager->top, 9};
    pager->write(&page, pager->context);
    return page.y + pager->top;
}

void pt_pager_arrange(struct pt_pager *pager, struct pt_rect area)
{
    pager->area = area;
    pager->lines = write_page(pager, 0);
    if (pager->follows_end && !pager->scrolled)
        pager->top = pager->lines;
    pager->top = pt_clamp(pager->top, 0, pager->lines - area.height);
}

void pt_pager_draw(const struct pt_pager *pager)
{
    write_page(pager, pager->area.height);
    pt_scroll_draw(pager->top, pager->lines, pager->area);
}

bool pt_pager_act(struct pt_pager *pager, enum pt_key_action action)
{
    const int last = pager->lines - pager->area.height;
    const bool taken = pt_scroll_act(&pager->top, last, pager->area.height, action);
    pager->scrolled = pager->top < last;
    return taken;
}

void pt_pager_point(struct pt_pager *pager, const struct pt_pointer *pointer)
{
    pt_scroll_point(&pager->top, pager->lines, pager->area, pointer);
    pager->scrolled = pager->top < pager->lines - pager->area.height;
}

bool pt_scroll_act(int *place, int last, int page_rows, enum pt_key_action action)
{
    int page = PT_MAX(page_rows - 1, 2);
    int step = action == PT_ACT_UP          ? -1
               : action == PT_ACT_DOWN      ? 1
               : action == PT_ACT_UP_FAST   ? -page
               : action == PT_ACT_DOWN_FAST ? page
               : action == PT_ACT_FIRST     ? -INT32_MAX / 2
               : action == PT_ACT_LAST      ? INT32_MAX / 2
                                            : 0;
    if (step)
        *place = pt_clamp(*place + step, 0, last);
    return step;
}

static struct pt_rect last_column(struct pt_rect area)
{
    return (struct pt_rect){area.x + area.width - 1, area.y, 1, area.height};
}

bool pt_scroll_point(int *top, int lines, struct pt_rect area, const struct pt_pointer *pointer)
{
    struct pt_rect bar = last_column(area);
    struct pt_extent extent = {*top, area.height, lines};
    if (pointer->gesture == PT_WHEEL_UP || pointer->gesture == PT_WHEEL_DOWN)
        *top += pointer->gesture == PT_WHEEL_UP ? -2 : 2;
    else if (pointer->gesture <= PT_RELEASE && pt_rect_has(bar, pointer->press_x, pointer->press_y))
        *top = (int)round(pt_scrollbar_seek(bar, extent, pointer->x, pointer->y));
    else
        return false;
    *top = pt_clamp(*top, 0, lines - area.height);
    return true;
}

void pt_scroll_draw(int top, int lines, struct pt_rect area)
{
    pt_draw_scrollbar(last_column(area), (struct pt_extent){top, area.height, lines});
}

bool pt_action_scrolls(enum pt_key_action action)
{
    return pt_scroll_act(&(int){0}, 0, 1, action);
}
