/* What each segment of a frame's bar means, and how it is drawn. */
#ifndef PT_REPORT_BAR_PARTS_H
#define PT_REPORT_BAR_PARTS_H
#include "config/colours.h"
#include "model/trace.h"

struct pt_part {
    const char *id, *brief, *description;
    enum pt_style style;
    const char *shade, *letter; /* its sign without colour, and in ASCII */
    size_t first, count;        /* the window's parts that it stands for */
};

/* From the bottom of a bar. */
struct pt_parts {
    struct pt_part items[PT_MAX_PARTS];
    size_t count;
    const char *source; /* where they come from, and whose names they have; "" for our layer */
};

/* As they are shown, which depends on the trace's `classic`. A part that this passtime does not
 * know gets a look by its place, and no description. */
struct pt_parts pt_parts_of(const struct pt_trace *trace, const struct pt_window *window);
double pt_part_time_ns(const struct pt_part *part, const struct pt_bar *bar);
/* Takes a figure for each of the window's parts. */
double pt_part_sum(const struct pt_part *part, const double *figures);
#endif
