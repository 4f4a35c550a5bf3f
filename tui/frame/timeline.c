#include "tui/frame/timeline.h"

bool pt_timeline_show(struct pt_timeline *timeline, const struct pt_summary *summary)
{
    pt_timeline_free(timeline);
    timeline->summary = summary;
    timeline->selected = pt_item_if_there(summary, timeline->selected);
    timeline->anchor = pt_item_if_there(summary, timeline->anchor);
    const bool ok = pt_frame_tracks_build(&timeline->tracks, summary, timeline->all_tracks);
    timeline->axis.end_ns = timeline->tracks.end_ns;
    timeline->axis.rows = (int)timeline->tracks.count;
    return ok;
}

bool pt_timeline_switch_tracks(struct pt_timeline *timeline)
{
    timeline->all_tracks = !timeline->all_tracks;
    return pt_timeline_show(timeline, timeline->summary);
}

void pt_timeline_free(struct pt_timeline *timeline)
{
    pt_frame_tracks_free(&timeline->tracks);
}

void pt_timeline_arrange(struct pt_timeline *timeline, struct pt_rect area)
{
    pt_axis_arrange(&timeline->axis, area, area.width >= 110 ? 23 : 15);
}

void pt_timeline_select(struct pt_timeline *timeline, struct pt_item event)
{
    const struct pt_span span = pt_item_span(timeline->summary, event);
    const int row = pt_frame_tracks_locate(&timeline->tracks, timeline->summary, event).row;
    timeline->selected = event;
    if (row < 0 || timeline->axis.plot.width == 0) /* it has no scale until it is arranged */
        return;
    pt_axis_reveal(&timeline->axis, span, row);
    if (timeline->anchor.kind) {
        struct pt_span anchor = pt_item_span(timeline->summary, timeline->anchor);
        timeline->axis.range = (struct pt_span){fmin(anchor.start_ns, span.start_ns),
                                                fmax(anchor.end_ns, span.end_ns)};
    }
}

/* The next event of the selected one's kind, or none. */
static struct pt_item neighbour(const struct pt_timeline *timeline, int direction)
{
    const struct pt_summary *summary = timeline->summary;
    struct pt_item item =
        timeline->selected.kind ? timeline->selected : (struct pt_item){PT_ITEM_STAGE, UINT32_MAX};
    if (item.kind == PT_ITEM_FOLD) {
        const struct pt_group *fold = pt_item_group(summary, item);
        item = (struct pt_item){PT_ITEM_STAGE,
                                (uint32_t)(direction > 0 ? fold->last_stage : fold->first_stage)};
    }
    while ((item.index += (uint32_t)direction) < pt_item_count(summary, item.kind))
        if (item.kind != PT_ITEM_GROUP ||
            !pt_group_is_trivial(summary, &summary->groups.items[item.index]))
            return item;
    return (struct pt_item){0};
}

static bool clear_range(struct pt_timeline *timeline)
{
    bool had = !isnan(timeline->axis.range.end_ns);
    timeline->axis.range = (struct pt_span){NAN, NAN};
    timeline->anchor = (struct pt_item){0};
    return had;
}

bool pt_timeline_act(struct pt_timeline *timeline, enum pt_key_action action,
                     struct pt_item *picked)
{
    struct pt_axis *axis = &timeline->axis;
    int hidden = axis->rows - axis->plot.height;
    *picked = (struct pt_item){0};
    if (pt_axis_act(axis, action, pt_item_span(timeline->summary, timeline->selected))) {
        if (action == PT_ACT_ZOOM_TO_SELECTION || action == PT_ACT_UNFOLD)
            pt_timeline_select(timeline, timeline->selected);
    } else if (action == PT_ACT_NEXT_EVENT || action == PT_ACT_PREVIOUS_EVENT) {
        *picked = neighbour(timeline, action == PT_ACT_NEXT_EVENT ? 1 : -1);
    } else if (action == PT_ACT_MEASURE) {
        if (!clear_range(timeline))
            timeline->anchor = timeline->selected;
        pt_timeline_select(timeline, timeline->selected);
    } else if (action == PT_ACT_BACK) {
        return clear_range(timeline);
    } else {
        return hidden > 0 && pt_scroll_act(&axis->top, hidden, axis->plot.height, action);
    }
    return true;
}

struct pt_item pt_timeline_point(struct pt_timeline *timeline, const struct pt_pointer *pointer)
{
    const enum pt_axis_change change = pt_axis_point(&timeline->axis, pointer);
    const int row = timeline->axis.top + pointer->y - timeline->axis.plot.y;
    if (change == PT_AXIS_MEASURED)
        timeline->anchor = (struct pt_item){0};
    if (change != PT_AXIS_CLICKED || row < 0 || row >= timeline->axis.rows)
        return (struct pt_item){0};
    const struct pt_frame_track *track = &timeline->tracks.items[row];
    if (track->kind == PT_TRACK_COUNTER)
        return (struct pt_item){PT_ITEM_COUNTER, (uint32_t)track->counter};
    const size_t place = pt_tracks_event_at(&timeline->axis, &track->events, pointer->x);
    return place != PT_NO_EVENT ? pt_track_item(track, place) : (struct pt_item){0};
}
