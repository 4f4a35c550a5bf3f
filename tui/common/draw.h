/* Text, lines and bars on the screen. Nothing is drawn outside the rectangle given, and x and y
 * count from its corner. */
#ifndef PT_TUI_COMMON_DRAW_H
#define PT_TUI_COMMON_DRAW_H
#include "report/cells.h"
#include "tui/common/theme.h"

struct pt_rect {
    int x, y, width, height;
};

/* Which part of something long is in view, in any unit. */
struct pt_extent {
    double first, shown, whole;
};

static inline int pt_clamp(int value, int low, int high)
{
    return value > high && high >= low ? high : value < low || high < low ? low : value;
}

bool pt_rect_has(struct pt_rect rect, int x, int y);
/* One row of a rectangle, from x on, cut to fit inside it. */
struct pt_rect pt_rect_row(struct pt_rect rect, int x, int y, int width);
struct pt_rect pt_rect_inset(struct pt_rect rect, int x, int y);
struct pt_rect pt_rect_centred(struct pt_rect rect, int width, int height);

int pt_width(const char *text);
/* These return the x after the text. The first cuts a long text, and the second shortens it. */
int pt_draw_text(struct pt_rect rect, int x, int y, enum pt_style style, const char *text);
int pt_draw_name(struct pt_rect rect, int x, int y, enum pt_style style, const char *text);
/* A sentence that is too long loses its end, visibly. */
void pt_draw_sentence(struct pt_rect rect, int x, int y, enum pt_style style, const char *text);
/* The text ends just before x. */
void pt_draw_right(struct pt_rect rect, int x, int y, enum pt_style style, const char *text);
void pt_draw_fill(struct pt_rect rect, enum pt_style style, const char *sign);
/* In the colours of pt_theme_use_over. */
void pt_draw_over(struct pt_rect rect, enum pt_style front, enum pt_style back, const char *text);
void pt_draw_pixels(int x, int y, struct pt_rgb upper, struct pt_rgb lower);
/* Clears the rectangle and draws a frame on its edge. */
void pt_draw_box(struct pt_rect rect, const char *title);
/* A line across a row, with a title near its start. */
void pt_draw_rule(struct pt_rect row, const char *title);
/* A share above zero always shows. */
void pt_draw_bar(struct pt_rect row, enum pt_style style, double share);

/* Fills a row or a column; blank when all is in view. */
void pt_draw_scrollbar(struct pt_rect rect, struct pt_extent extent);
/* The `first` that puts the thumb's middle at a place on the screen. */
double pt_scrollbar_seek(struct pt_rect rect, struct pt_extent extent, int x, int y);
#endif
