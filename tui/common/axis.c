/* What keys and the mouse do to a timeline. */
#include "tui/common/axis.h"

static double length_of(struct pt_span span)
{
    return span.end_ns - span.start_ns;
}

/* No closer than a nanosecond a cell, and no further than the whole. */
static double allowed_length(const struct pt_axis *axis, double length_ns)
{
    return fmin(fmax(length_ns, axis->plot.width), fmax(axis->end_ns, 1));
}

static void show(struct pt_axis *axis, double start_ns, double length_ns)
{
    length_ns = allowed_length(axis, length_ns);
    start_ns = fmax(0, fmin(start_ns, axis->end_ns - length_ns));
    axis->shown = (struct pt_span){start_ns, start_ns + length_ns};
    axis->zoomed = length_ns < axis->end_ns * (1 - 1e-9);
}

static void pan(struct pt_axis *axis, int cells)
{
    show(axis, axis->shown.start_ns + cells * pt_axis_cell_ns(axis), length_of(axis->shown));
}

/* The pivot keeps its place on the screen. */
static void zoom(struct pt_axis *axis, double pivot_ns, double factor)
{
    double before_ns = length_of(axis->shown), after_ns = allowed_length(axis, before_ns / factor);
    show(axis, pivot_ns - (pivot_ns - axis->shown.start_ns) * after_ns / before_ns, after_ns);
}

static void zoom_about(struct pt_axis *axis, struct pt_span event, double factor)
{
    struct pt_span part = axis->shown;
    if (event.end_ns >= part.start_ns && event.start_ns <= part.end_ns)
        part =
            (struct pt_span){fmax(event.start_ns, part.start_ns), fmin(event.end_ns, part.end_ns)};
    zoom(axis, (part.start_ns + part.end_ns) / 2, factor);
}

static void zoom_to(struct pt_axis *axis, struct pt_span span)
{
    if (isnan(span.end_ns))
        return;
    double length_ns = allowed_length(axis, 1.25 * length_of(span));
    show(axis, (span.start_ns + span.end_ns - length_ns) / 2, length_ns);
}

void pt_axis_arrange(struct pt_axis *axis, struct pt_rect area, int names)
{
    axis->area = area;
    axis->plot = (struct pt_rect){area.x + names, area.y + 1, area.width - names - 1,
                                  PT_MAX(area.height - 2, 1)};
    axis->top = pt_clamp(axis->top, 0, axis->rows - axis->plot.height);
    show(axis, axis->shown.start_ns, axis->zoomed ? length_of(axis->shown) : INFINITY);
}

void pt_axis_reveal(struct pt_axis *axis, struct pt_span span, int row)
{
    if (axis->area.height > 0)
        axis->top = pt_clamp(axis->top, row + 1 - axis->plot.height, row);
    double length_ns = length_of(axis->shown);
    if (span.end_ns <= axis->shown.start_ns || span.start_ns >= axis->shown.end_ns)
        show(axis, span.start_ns - fmax(length_ns - length_of(span), length_ns / 5) / 2, length_ns);
}

bool pt_axis_act(struct pt_axis *axis, enum pt_key_action action, struct pt_span selection)
{
    static const int twentieths[PT_ACT_COUNT] = {
        [PT_ACT_LEFT] = -2, [PT_ACT_RIGHT] = 2, [PT_ACT_LEFT_FAST] = -10, [PT_ACT_RIGHT_FAST] = 10};
    static const double factors[PT_ACT_COUNT] = {[PT_ACT_ZOOM_IN] = 1.5,
                                                 [PT_ACT_ZOOM_OUT] = 1 / 1.5,
                                                 [PT_ACT_ZOOM_IN_FAST] = 4,
                                                 [PT_ACT_ZOOM_OUT_FAST] = 0.25};
    if (twentieths[action])
        pan(axis, twentieths[action] * axis->plot.width / 20);
    else if (factors[action] > 0)
        zoom_about(axis, selection, factors[action]);
    else if (action == PT_ACT_ZOOM_TO_SELECTION || action == PT_ACT_UNFOLD)
        zoom_to(axis, isnan(axis->range.end_ns) ? selection : axis->range);
    else if (action == PT_ACT_FIT)
        show(axis, 0, INFINITY);
    else
        return false;
    return true;
}

static double time_at(const struct pt_axis *axis, int x)
{
    return pt_axis_time_of(axis, pt_clamp(x - axis->plot.x, 0, axis->plot.width));
}

static enum pt_axis_change hold(struct pt_axis *axis, const struct pt_pointer *pointer)
{
    struct pt_rect plot = axis->plot;
    bool moved = pointer->x != pointer->press_x || pointer->y != pointer->press_y;
    if (pointer->press_y < plot.y) {
        axis->range =
            moved && axis->rows
                ? (struct pt_span){time_at(axis, PT_MIN(pointer->x, pointer->press_x)),
                                   time_at(axis, PT_MAX(pointer->x, pointer->press_x) + 1)}
                : (struct pt_span){NAN, NAN};
        return PT_AXIS_MEASURED;
    }
    if (pointer->press_y == plot.y + plot.height) {
        struct pt_extent extent = {0, length_of(axis->shown), axis->end_ns};
        show(axis, pt_scrollbar_seek(plot, extent, pointer->x, pointer->y), extent.shown);
    } else if (pointer->gesture == PT_DRAG) {
        pan(axis, -pointer->moved_x);
        axis->top -= pointer->moved_y;
    } else if (pointer->gesture == PT_RELEASE && !moved) {
        return PT_AXIS_CLICKED;
    }
    return PT_AXIS_MOVED;
}

enum pt_axis_change pt_axis_point(struct pt_axis *axis, const struct pt_pointer *pointer)
{
    if (pointer->gesture >= PT_WHEEL_LEFT)
        pan(axis, pointer->gesture == PT_WHEEL_LEFT ? -4 : 4);
    else if (pointer->gesture >= PT_WHEEL_UP && pointer->control)
        zoom(axis, time_at(axis, pointer->x), pointer->gesture == PT_WHEEL_UP ? 1.5 : 1 / 1.5);
    else if (!pt_scroll_point(&axis->top, axis->rows, pt_rect_inset(axis->area, 0, 1), pointer))
        return hold(axis, pointer);
    return PT_AXIS_MOVED;
}
