/* What keys and the mouse do to the timeline. */
#include "tui/frame/frame.h"

static void timeline_arrange(struct pt_frame_screen *frame, struct pt_rect area)
{
    struct pt_timeline *timeline = &frame->timeline;
    timeline->axis.end_ns = timeline->tracks.end_ns;
    timeline->axis.rows = (int)timeline->tracks.count;
    pt_axis_arrange(&timeline->axis, area, area.width >= 110 ? 23 : 15);
}

void pt_timeline_follow(struct pt_frame_screen *frame)
{
    struct pt_timeline *timeline = &frame->timeline;
    struct pt_span span = pt_item_span(frame->summary, frame->event);
    int row = pt_frame_tracks_locate(&timeline->tracks, frame->summary, frame->event);
    if (row < 0)
        return;
    timeline->axis.end_ns = timeline->tracks.end_ns;
    pt_axis_reveal(&timeline->axis, span, row);
    if (timeline->anchor.kind) {
        struct pt_span anchor = pt_item_span(frame->summary, timeline->anchor);
        timeline->axis.range = (struct pt_span){fmin(anchor.start_ns, span.start_ns),
                                                fmax(anchor.end_ns, span.end_ns)};
    }
}

/* Moves among the events of the selected one's kind. */
static void step(struct pt_frame_screen *frame, int direction)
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
    bool had = !isnan(timeline->axis.range.end_ns);
    timeline->axis.range = (struct pt_span){NAN, NAN};
    timeline->anchor = (struct pt_item){0};
    return had;
}

static bool timeline_act(struct pt_frame_screen *frame, enum pt_key_action action)
{
    struct pt_timeline *timeline = &frame->timeline;
    struct pt_axis *axis = &timeline->axis;
    int hidden = axis->rows - axis->plot.height;
    if (pt_axis_act(axis, action, pt_item_span(frame->summary, frame->event))) {
        if (action == PT_ACT_ZOOM_TO_SELECTION)
            pt_timeline_follow(frame);
    } else if (action == PT_ACT_NEXT_EVENT || action == PT_ACT_PREVIOUS_EVENT) {
        step(frame, action == PT_ACT_NEXT_EVENT ? 1 : -1);
    } else if (action == PT_ACT_MEASURE) {
        timeline->anchor = clear_range(timeline) ? timeline->anchor : frame->event;
        pt_timeline_follow(frame);
    } else if (action == PT_ACT_BACK) {
        return clear_range(timeline);
    } else {
        return hidden > 0 && pt_scroll_act(&axis->top, hidden, axis->plot.height, action);
    }
    return true;
}

static void timeline_point(struct pt_frame_screen *frame, const struct pt_pointer *pointer)
{
    enum pt_axis_change news = pt_axis_point(&frame->timeline.axis, pointer);
    if (news == PT_AXIS_MEASURED)
        frame->timeline.anchor = (struct pt_item){0};
    if (news != PT_AXIS_CLICKED)
        return;
    struct pt_item item = pt_timeline_event_at(frame, pointer->x, pointer->y);
    if (item.kind)
        pt_frame_select(frame, item);
}

const struct pt_panel_ops pt_timeline_ops = {
    .arrange = timeline_arrange,
    .draw = pt_timeline_draw,
    .act = timeline_act,
    .point = timeline_point,
};
