#define NCURSES_WIDECHAR 1
#include "tui/common/draw.h"

#include "base/vec.h"

#include <curses.h>
#include <math.h>

bool pt_rect_has(struct pt_rect rect, int x, int y)
{
    return x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
}

struct pt_rect pt_rect_row(struct pt_rect rect, int x, int y, int width)
{
    return (struct pt_rect){rect.x + x, rect.y + y, pt_clamp(width, 0, rect.width - x),
                            y >= 0 && y < rect.height};
}

struct pt_rect pt_rect_inset(struct pt_rect rect, int x, int y)
{
    return (struct pt_rect){rect.x + x, rect.y + y, rect.width - 2 * x, rect.height - 2 * y};
}

struct pt_rect pt_rect_centred(struct pt_rect rect, int width, int height)
{
    width = PT_MIN(width, rect.width);
    height = PT_MIN(height, rect.height);
    return (struct pt_rect){rect.x + (rect.width - width) / 2, rect.y + (rect.height - height) / 2,
                            width, height};
}

int pt_width(const char *text)
{
    return pt_cells_width(text, pt_theme.ascii);
}

/* In the current style. Returns the cells used. */
static int put(int x, int y, int room, const char *text)
{
    int used = 0;
    move(y, x);
    while (*text) {
        struct pt_character next = pt_cells_next(text, pt_theme.ascii);
        if (used + next.cells > room)
            break;
        /* A combining mark at the start would join a cell that is not ours. */
        if (used + next.cells > 0)
            addnwstr(&next.code, 1);
        used += next.cells;
        text += next.bytes;
    }
    return used;
}

int pt_draw_text(struct pt_rect rect, int x, int y, enum pt_style style, const char *text)
{
    if (!pt_rect_has(rect, rect.x + x, rect.y + y))
        return x;
    pt_theme_use(style);
    return x + put(rect.x + x, rect.y + y, rect.width - x, text);
}

int pt_draw_name(struct pt_rect rect, int x, int y, enum pt_style style, const char *text)
{
    return pt_draw_text(rect, x, y, style,
                        pt_cells_shorten(text, rect.width - x, pt_theme.ascii).text);
}

void pt_draw_sentence(struct pt_rect rect, int x, int y, enum pt_style style, const char *text)
{
    bool cut = x + pt_width(text) > rect.width;
    x = pt_draw_text(pt_rect_row(rect, 0, y, rect.width - (cut ? 3 : 0)), x, 0, style, text);
    pt_draw_text(rect, x, y, style, cut ? "..." : "");
}

void pt_draw_right(struct pt_rect rect, int x, int y, enum pt_style style, const char *text)
{
    pt_draw_text(rect, PT_MAX(0, x - pt_width(text)), y, style, text);
}

void pt_draw_fill(struct pt_rect rect, enum pt_style style, const char *sign)
{
    wchar_t code = pt_cells_next(sign, pt_theme.ascii).code;
    pt_theme_use(style);
    for (int y = 0; y < rect.height; y++) {
        move(rect.y + y, rect.x);
        for (int x = 0; x < rect.width; x++)
            addnwstr(&code, 1);
    }
}

void pt_draw_over(struct pt_rect rect, enum pt_style front, enum pt_style back, const char *text)
{
    pt_theme_use_over(front, back);
    put(rect.x, rect.y, rect.width, text);
}

void pt_draw_pixels(int x, int y, struct pt_rgb upper, struct pt_rgb lower)
{
    put(x, y, 1, pt_theme_use_pixels(upper, lower));
}

void pt_draw_box(struct pt_rect rect, const char *title)
{
    const struct pt_signs *signs = pt_theme.signs;
    pt_draw_fill(rect, PT_ACCENT, signs->across);
    pt_draw_fill(pt_rect_inset(rect, 0, 1), PT_ACCENT, signs->down);
    pt_draw_fill(pt_rect_inset(rect, 1, 1), PT_PLAIN, " ");
    for (int i = 0; i < 4; i++)
        pt_draw_text(rect, i % 2 * (rect.width - 1), i / 2 * (rect.height - 1), PT_ACCENT,
                     signs->corners[i]);
    pt_draw_name(pt_rect_inset(rect, 2, 0), 0, 0, PT_STRONG, pt_line_of(" %s ", title).text);
}

void pt_draw_rule(struct pt_rect row, const char *title)
{
    pt_draw_fill(row, PT_FAINT, pt_theme.signs->across);
    pt_draw_name(row, 1, 0, PT_STRONG, pt_line_of(" %s ", title).text);
}

void pt_draw_bar(struct pt_rect row, enum pt_style style, double share)
{
    if (!(share > 0))
        return;
    int eighths = (int)fmax(1, round(8 * row.width * fmin(share, 1)));
    pt_draw_fill(pt_rect_row(row, 0, 0, eighths / 8), style, pt_theme.signs->full);
    pt_draw_text(row, eighths / 8, 0, style, pt_theme.signs->widths[eighths % 8]);
}

void pt_draw_scrollbar(struct pt_rect rect, struct pt_extent extent)
{
    if (!(extent.shown < extent.whole))
        return;
    bool upright = rect.width == 1;
    int cells = upright ? rect.height : rect.width;
    int size = pt_clamp((int)round(cells * extent.shown / extent.whole), 1, cells - 1);
    int at = (int)round((cells - size) * extent.first / (extent.whole - extent.shown));
    at = pt_clamp(at, 0, cells - size);
    pt_draw_fill(rect, PT_FAINT, pt_theme.signs->trough);
    pt_draw_fill(upright ? (struct pt_rect){rect.x, rect.y + at, 1, size}
                         : (struct pt_rect){rect.x + at, rect.y, size, 1},
                 PT_FAINT, pt_theme.signs->full);
}

double pt_scrollbar_seek(struct pt_rect rect, struct pt_extent extent, int x, int y)
{
    double share = rect.width == 1 ? (double)(y - rect.y) / PT_MAX(rect.height - 1, 1)
                                   : (double)(x - rect.x) / PT_MAX(rect.width - 1, 1);
    return fmax(0, fmin(share * extent.whole - extent.shown / 2, extent.whole - extent.shown));
}
