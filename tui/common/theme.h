/* The styles and signs that the terminal can show. Colour never carries a meaning alone. */
#ifndef PT_TUI_COMMON_THEME_H
#define PT_TUI_COMMON_THEME_H
#include "config/colours.h"

/* Each is one cell wide. */
struct pt_signs {
    const char *across, *down, *tee_down, *corners[4], *tick;
    const char *full, *trough, *pointer, *sum, *dot, *rising, *falling;
    const char *edge, *sliver, *slivers;
    const char *heights[9], *widths[9]; /* by eighths */
};

struct pt_theme {
    bool ascii, colour;
    const struct pt_signs *signs;
};

/* Set by pt_theme_start. */
extern struct pt_theme pt_theme;

void pt_theme_start(bool ascii);
void pt_theme_use(enum pt_style style);
/* One style's foreground, on that of another. Only with colour. */
void pt_theme_use_over(enum pt_style front, enum pt_style back);
/* Sets the colours for a cell that shows two pixels, and returns its character. */
const char *pt_theme_use_pixels(struct pt_rgb upper, struct pt_rgb lower);
#endif
