/* The styles of the full-screen interface, and the colours that the user gives them. */
#ifndef PT_CONFIG_COLOURS_H
#define PT_CONFIG_COLOURS_H
#include "config/document.h"

enum pt_style {
    PT_PLAIN,
    PT_STRONG,
    PT_FAINT,
    PT_ACCENT,
    PT_GOOD,
    PT_BAD,
    PT_WARNING,
    PT_SELECTED,
    /* Events on the timeline: */
    PT_BLOCK_SUBMIT,
    PT_BLOCK_GROUP,
    PT_BLOCK_RENDER,
    PT_BLOCK_COMPUTE,
    PT_BLOCK_OTHER,
    PT_BLOCK_DRIFT,
    /* Live bars, of which only the foreground counts: */
    PT_BAR_BLUE,
    PT_BAR_PURPLE,
    PT_BAR_RED,
    PT_BAR_ORANGE,
    PT_BAR_GPU,
    PT_BAR_TEAL,
    PT_BAR_GREEN,
    PT_BAR_EMERALD,
    PT_BAR_LIME,
    PT_BAR_SKY,
    PT_BAR_YELLOW,
    PT_STYLE_COUNT,
};

struct pt_rgb {
    uint8_t red, green, blue;
};

struct pt_colour {
    enum {
        PT_COLOUR_UNSET, /* the style keeps its own */
        PT_COLOUR_NUMBER,
        PT_COLOUR_RGB,
    } kind;
    int number; /* in the terminal's palette; -1 is its default colour */
    struct pt_rgb rgb;
};

struct pt_colours {
    struct pt_colour of[PT_STYLE_COUNT][2]; /* foreground and background */
};

bool pt_colours_apply(struct pt_colours *colours, const struct pt_node *map, struct pt_error *err);
#endif
