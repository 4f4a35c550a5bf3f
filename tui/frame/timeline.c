/* What keys and the mouse do to the timeline. */
#include "tui/frame/frame.h"

static double length_of(struct pt_span span)
{
    return span.end_ns - span.start_ns;
}

/* No closer than a nanosecond a cell, and no further than the frame. */
static double allowed_length(const struct pt_timeline *timeline, double length_ns)
{
    return fmin(fmax(length_ns, timeline->plot.width), fmax(timeline->tracks.end_ns, 1));
}

static void show(struct pt_timeline *timeline, double start_ns, double length_ns)
{
    length_ns = allowed_length(timeline, length_ns);
    start_ns = fmax(0, fmin(start_ns, timeline->tracks.end_ns - length_ns));
    timeline->shown = (struct pt_span){start_ns, start_ns + length_ns};
    timeline->zoomed = length_ns < timeline->tracks.end_ns * (1 - 1e-9);
}

static void pan(struct pt_timeline *timeline, int cells)
{
    show(timeline, timeline->shown.start_ns + cells * pt_timeline_cell_ns(timeline),
         length_of(timeline->shown));
}

/* The pivot keeps its place on the screen. */
static void zoom(struct pt_timeline *timeline, double pivot_ns, double factor)
{
    double before_ns = length_of(timeline->shown),
           after_ns = allowed_length(timeline, before_ns / factor);
    show(timeline, pivot_ns - (pivot_ns - timeline->shown.start_ns) * after_ns / before_ns,
         after_ns);
}

static void zoom_about_selection(struct pt_frame *frame, double factor)
{
    struct pt_span part = frame->timeline.shown, event = pt_item_span(frame->summary, frame->event);
    if (event.end_ns >= part.start_ns && event.start_ns <= part.end_ns)
        part =
            (struct pt_span){fmax(event.start_ns, part.start_ns), fmin(event.end_ns, part.end_ns)};
    zoom(&frame->timeline, (part.start_ns + part.end_ns) / 2, factor);
}

static void zoom_to_selection(struct pt_frame *frame)
{
    struct pt_timeline *timeline = &frame->timeline;
    struct pt_span span = isnan(timeline->range.end_ns) ? pt_item_span(frame->summary, frame->event)
                                                        : timeline->range;
    if (isnan(span.end_ns))
        return;
    double length_ns = allowed_length(timeline, 1.25 * length_of(span));
    show(timeline, (span.start_ns + span.end_ns - length_ns) / 2, length_ns);
    pt_timeline_follow(frame);
}

static void timeline_arrange(struct pt_frame *frame, struct pt_rect area)
{
    struct pt_timeline *timeline = &frame->timeline;
    int names = area.width >= 110 ? 23 : 15;
    timeline->area = area;
    timeline->plot = (struct pt_rect){area.x + names, area.y + 1, area.width - names - 1,
                                      PT_MAX(area.height - 2, 1)};
    timeline->top = pt_clamp(timeline->top, 0, (int)timeline->tracks.count - timeline->plot.height);
    show(timeline, timeline->shown.start_ns,
         timeline->zoomed ? length_of(timeline->shown) : INFINITY);
}

void pt_timeline_follow(struct pt_frame *frame)
{
    struct pt_timeline *timeline = &frame->timeline;
    struct pt_span span = pt_item_span(frame->summary, frame->event);
    int row = pt_tracks_locate(&timeline->tracks, frame->summary, frame->event);
    if (row < 0)
        return;
    if (timeline->area.height > 0)
        timeline->top = pt_clamp(timeline->top, row + 1 - timeline->plot.height, row);
    double length_ns = length_of(timeline->shown);
    if (span.end_ns <= timeline->shown.start_ns || span.start_ns >= timeline->shown.end_ns)
        show(timeline, span.start_ns - fmax(length_ns - length_of(span), length_ns / 5) / 2,
             length_ns);
    if (timeline->anchor.kind) {
        struct pt_span anchor = pt_item_span(frame->summary, timeline->anchor);
        timeline->range = (struct pt_span){fmin(anchor.start_ns, span.start_ns),
                                           fmax(anchor.end_ns, span.end_ns)};
    }
}

/* Moves among the events of the selected one's kind. */
static void step(struct pt_frame *frame, int direction)
{
    const struct pt_summary *summary = frame->summary;
    struct pt_item item =
        frame->event.kind ? frame->event : (struct pt_item){PT_ITEM_STAGE, UINT32_MAX};
    while ((item.index += (uint32_t)direction) < pt_item_count(summary, item.kind)) {
        if (item.kind != PT_ITEM_GROUP ||
            !pt_group_is_trivial(summary, &summary->groups.items[item.index])) {
            pt_frame_select(frame, item);
            return;
        }
    }
}

static bool clear_range(struct pt_timeline *timeline)
{
    bool had = !isnan(timeline->range.end_ns);
    timeline->range = (struct pt_span){NAN, NAN};
    timeline->anchor = (struct pt_item){0};
    return had;
}

static bool timeline_act(struct pt_frame *frame, enum pt_action action)
{
    static const int twentieths[PT_ACT_COUNT] = {
        [PT_ACT_LEFT] = -2, [PT_ACT_RIGHT] = 2, [PT_ACT_LEFT_FAST] = -10, [PT_ACT_RIGHT_FAST] = 10};
    static const double factors[PT_ACT_COUNT] = {[PT_ACT_ZOOM_IN] = 1.5,
                                                 [PT_ACT_ZOOM_OUT] = 1 / 1.5,
                                                 [PT_ACT_ZOOM_IN_FAST] = 4,
                                                 [PT_ACT_ZOOM_OUT_FAST] = 0.25};
    struct pt_timeline *timeline = &frame->timeline;
    int hidden = (int)timeline->tracks.count - timeline->plot.height;
    if (twentieths[action]) {
        pan(timeline, twentieths[action] * timeline->plot.width / 20);
    } else if (factors[action] > 0) {
        zoom_about_selection(frame, factors[action]);
    } else if (action == PT_ACT_NEXT_EVENT || action == PT_ACT_PREVIOUS_EVENT) {
        step(frame, action == PT_ACT_NEXT_EVENT ? 1 : -1);
    } else if (action == PT_ACT_ZOOM_TO_SELECTION) {
        zoom_to_selection(frame);
    } else if (action == PT_ACT_FIT) {
        show(timeline, 0, INFINITY);
    } else if (action == PT_ACT_MEASURE) {
        timeline->anchor = clear_range(timeline) ? timeline->anchor : frame->event;
        pt_timeline_follow(frame);
    } else if (action == PT_ACT_BACK) {
        return clear_range(timeline);
    } else {
        return hidden > 0 && pt_scroll_act(&timeline->top, hidden, timeline->plot.height, action);
    }
    return true;
}

static double time_at(const struct pt_timeline *timeline, int x)
{
    return timeline->shown.start_ns +
           pt_clamp(x - timeline->plot.x, 0, timeline->plot.width) * pt_timeline_cell_ns(timeline);
}

static void hold(struct pt_frame *frame, const struct pt_pointer *pointer)
{
    struct pt_timeline *timeline = &frame->timeline;
    struct pt_rect plot = timeline->plot;
    bool moved = pointer->x != pointer->press_x || pointer->y != pointer->press_y;
    if (pointer->press_y < plot.y) {
        clear_range(timeline);
        if (moved && timeline->tracks.count)
            timeline->range =
                (struct pt_span){time_at(timeline, PT_MIN(pointer->x, pointer->press_x)),
                                 time_at(timeline, PT_MAX(pointer->x, pointer->press_x) + 1)};
    } else if (pointer->press_y == plot.y + plot.height) {
        struct pt_extent extent = {0, length_of(timeline->shown), timeline->tracks.end_ns};
        show(timeline, pt_scrollbar_seek(plot, extent, pointer->x, pointer->y), extent.shown);
    } else if (pointer->gesture == PT_DRAG) {
        pan(timeline, -pointer->moved_x);
        timeline->top -= pointer->moved_y;
    } else if (pointer->gesture == PT_RELEASE && !moved) {
        struct pt_item item = pt_timeline_event_at(frame, pointer->x, pointer->y);
        if (item.kind)
            pt_frame_select(frame, item);
    }
}

static void timeline_point(struct pt_frame *frame, const struct pt_pointer *pointer)
{
    struct pt_timeline *timeline = &frame->timeline;
    struct pt_rect rows = pt_rect_inset(timeline->area, 0, 1);
    if (pointer->gesture >= PT_WHEEL_LEFT)
        pan(timeline, pointer->gesture == PT_WHEEL_LEFT ? -4 : 4);
    else if (pointer->gesture >= PT_WHEEL_UP && pointer->control)
        zoom(timeline, time_at(timeline, pointer->x),
             pointer->gesture == PT_WHEEL_UP ? 1.5 : 1 / 1.5);
    else if (!pt_scroll_point(&timeline->top, (int)timeline->tracks.count, rows, pointer))
        hold(frame, pointer);
}

const struct pt_panel_ops pt_timeline_ops = {
    .arrange = timeline_arrange,
    .draw = pt_timeline_draw,
    .act = timeline_act,
    .point = timeline_point,
};
