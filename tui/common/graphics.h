/* Real pixels over the text, on terminals that say they have sixel or kitty graphics. */
#ifndef PT_TUI_COMMON_GRAPHICS_H
#define PT_TUI_COMMON_GRAPHICS_H
#include "tui/common/image.h"

enum pt_protocol {
    PT_PIXELS_NONE,
    PT_PIXELS_SIXEL,
    PT_PIXELS_KITTY,
};

/* All zeroes to begin. */
struct pt_graphics {
    bool asked;
    enum pt_protocol protocol;
    int cell_width, cell_height;  /* in pixels; 0 if the terminal has not said */
    struct pt_scaled_image shown; /* `rgb` is NULL when nothing is */
};

/* Asks the terminal what it can do, once. The answers come as input, so nothing waits. */
void pt_graphics_ask(struct pt_graphics *graphics);
void pt_graphics_take_answer(struct pt_graphics *graphics, const char *answer);
/* Sends the text that was drawn, then the image, which may be NULL, if it has changed. */
void pt_graphics_refresh(struct pt_graphics *graphics, const struct pt_scaled_image *image);
void pt_graphics_hide(struct pt_graphics *graphics);
#endif
