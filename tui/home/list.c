#include "tui/home/list.h"

void pt_list_arrange(struct pt_list *list, struct pt_rect area, size_t count)
{
    list->area = area;
    list->count = (int)count;
    list->cursor = pt_clamp(list->cursor, 0, list->count - 1);
    list->top = pt_clamp(list->top, list->cursor - area.height + 1, list->cursor);
    list->top = pt_clamp(list->top, 0, list->count - area.height);
}

void pt_list_draw(const struct pt_list *list, pt_row_drawer *draw, const void *context)
{
    for (int y = 0; y < list->area.height && list->top + y < list->count; y++) {
        struct pt_rect row = pt_rect_row(list->area, 0, y, list->area.width - 1);
        bool selected = list->top + y == list->cursor;
        if (selected) {
            pt_draw_fill(row, PT_SELECTED, " ");
            pt_draw_text(row, 0, 0, PT_SELECTED, pt_theme.signs->pointer);
        }
        draw(context, list->top + y, pt_rect_row(row, 2, 0, row.width), selected);
    }
    pt_scroll_draw(list->top, list->count, list->area);
}

bool pt_list_act(struct pt_list *list, enum pt_key_action action)
{
    return pt_scroll_act(&list->cursor, list->count - 1, list->area.height, action);
}

bool pt_list_point(struct pt_list *list, const struct pt_pointer *pointer)
{
    if (pt_scroll_point(&list->top, list->count, list->area, pointer)) {
        list->cursor = pt_clamp(list->cursor, list->top, list->top + list->area.height - 1);
        return false;
    }
    int index = list->top + pointer->y - list->area.y;
    if (pointer->gesture != PT_PRESS || !pt_rect_has(list->area, pointer->x, pointer->y) ||
        index >= list->count)
        return false;
    list->cursor = index;
    return true;
}
