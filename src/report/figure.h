/* Numbers for people to read, with no more digits than their margins support. */
#ifndef PT_REPORT_FIGURE_H
#define PT_REPORT_FIGURE_H
#include "analysis/estimate.h"

struct pt_figure {
    char value[48];  /* "18.92 ms", "393,216", or "n/a" if absent */
    char margin[48]; /* "±0.11" in the value's unit; "±?" if unknown; "" if the value is absent */
};

struct pt_time_unit {
    double ns;
    const char *name;
};

/* The unit in which the time lies between 1 and 1000. */
struct pt_time_unit pt_time_unit_for(double time_ns, bool ascii);

struct pt_figure pt_figure_time(struct pt_estimate time_ns, bool ascii);
/* A difference of times, which may be negative, or far smaller than its margin. */
struct pt_figure pt_figure_change(struct pt_estimate time_ns, bool ascii);
struct pt_figure pt_figure_count(struct pt_estimate count, bool ascii);
/* A time that has no margin, such as a place on the timeline, to three digits. */
struct pt_figure pt_figure_rough_time(double time_ns, bool ascii);
/* A share of the frame, from 0 to 1, with its margin in points. */
struct pt_figure pt_figure_share(double share, double margin, bool ascii);

/* A number whose last digit, that for 10^place, the caller has chosen. It gets no margin. */
struct pt_rounded {
    double value;
    int place;
};

struct pt_figure pt_figure_rounded(struct pt_rounded number);
struct pt_figure pt_figure_rounded_time(struct pt_rounded time_ns, bool ascii);
/* The power of ten of the first digit. */
int pt_magnitude(double number);
#endif
