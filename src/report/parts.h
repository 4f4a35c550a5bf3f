/* What each segment of a frame's bar means, and how it is drawn. */
#ifndef PT_REPORT_PARTS_H
#define PT_REPORT_PARTS_H
#include "config/colours.h"
#include "wire/recording.h"

struct pt_part {
    const char *id, *brief, *description;
    enum pt_style style;
    const char *shade, *letter; /* its sign without colour, and in ASCII */
};

/* A part that this passtime does not know gets a look by its place, and no description. */
struct pt_part pt_part_of(const struct pt_window *window, size_t index);
#endif
