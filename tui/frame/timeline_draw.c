/* The timeline's tracks, as cells. */
#include "tui/frame/frame.h"

struct pt_item pt_timeline_event_at(const struct pt_frame_screen *frame, int x, int y)
{
    const struct pt_timeline *timeline = &frame->timeline;
    int row = timeline->axis.top + y - timeline->axis.plot.y;
    if (row < 0 || row >= (int)timeline->tracks.count)
        return (struct pt_item){0};
    const struct pt_frame_track *track = &timeline->tracks.items[row];
    if (track->kind == PT_TRACK_COUNTER)
        return (struct pt_item){PT_ITEM_COUNTER, (uint32_t)track->counter};
    const size_t place = pt_axis_event_at(&timeline->axis, &track->entries, x);
    return place != PT_NO_EVENT ? (struct pt_item){track->items, track->entries.items[place].index}
                                : (struct pt_item){0};
}

static void draw_block(const struct pt_frame_screen *frame, struct pt_rect row,
                       struct pt_event_block block, struct pt_item item, enum pt_style style)
{
    pt_block_draw(row, block, style,
                  block.width > 3 ? pt_item_title(frame->summary, item).text : "");
}

static void draw_events(const struct pt_frame_screen *frame, const struct pt_frame_track *track,
                        struct pt_rect row)
{
    enum pt_style style = track->items == PT_ITEM_GROUP    ? PT_BLOCK_GROUP
                          : track->work == PT_WORK_SUBMIT  ? PT_BLOCK_SUBMIT
                          : track->work == PT_WORK_RENDER  ? PT_BLOCK_RENDER
                          : track->work == PT_WORK_COMPUTE ? PT_BLOCK_COMPUTE
                                                           : PT_BLOCK_OTHER;
    struct pt_event_block block;
    for (struct pt_block_iterator walk = pt_blocks_start(&frame->timeline.axis, &track->entries);
         pt_blocks_next(&walk, &block);)
        draw_block(frame, row, block, pt_track_item(track, block.entry),
                   block.marked ? PT_BLOCK_DRIFT : style);
}

static void draw_utilisation(const struct pt_frame_screen *frame, struct pt_rect row)
{
    for (int x = 0; x < row.width; x++) {
        struct pt_span cell = {pt_axis_time_of(&frame->timeline.axis, x),
                               pt_axis_time_of(&frame->timeline.axis, x + 1)};
        pt_draw_text(row, x, 0, PT_GOOD,
                     pt_level_sign(pt_summary_utilisation(frame->summary, cell)));
    }
}

/* Scaled to its peak in view. */
static void draw_counter(struct pt_rect row, const double *levels, size_t stride)
{
    double peak = 0;
    for (size_t x = 0; x < (size_t)row.width; x++)
        peak = fmax(peak, levels[x * stride]);
    for (int x = 0; x < row.width; x++)
        pt_draw_text(row, x, 0, PT_ACCENT,
                     pt_level_sign(levels[(size_t)x * stride] / (peak > 0 ? peak : 1)));
}

static struct pt_line track_name(const struct pt_summary *summary,
                                 const struct pt_frame_track *track)
{
    static const char *const kinds[] = {[PT_WORK_RENDER] = "Render",
                                        [PT_WORK_COMPUTE] = "Compute",
                                        [PT_WORK_TRANSFER] = "Transfer",
                                        [PT_WORK_RAYS] = "Rays",
                                        [PT_WORK_OTHER] = "Other"};
    if (track->kind == PT_TRACK_COUNTER)
        return pt_line_of("%s", summary->counters.items[track->counter].counter->name);
    if (track->kind == PT_TRACK_UTILISATION)
        return pt_line_of("Utilisation");
    if (track->subtrack > 0 || track->depth > 0)
        return (struct pt_line){""};
    if (track->items == PT_ITEM_SUBMIT)
        return pt_line_of("Queue %u", track->queue);
    return pt_line_of(" %s", track->items == PT_ITEM_GROUP ? "Labels" : kinds[track->work]);
}

static void draw_tracks(const struct pt_frame_screen *frame)
{
    const struct pt_timeline *timeline = &frame->timeline;
    struct pt_rect plot = timeline->axis.plot, names = {1, plot.y, plot.x - 2, plot.height};
    size_t counters = frame->summary->counters.count;
    double *levels = calloc((size_t)plot.width * counters + 1, sizeof *levels);
    bool has_levels = levels && pt_rates_slice(timeline->tracks.rates, timeline->axis.shown,
                                               (size_t)plot.width, levels);
    for (int y = 0; y < plot.height && timeline->axis.top + y < (int)timeline->tracks.count; y++) {
        const struct pt_frame_track *track = &timeline->tracks.items[timeline->axis.top + y];
        struct pt_rect row = pt_rect_row(plot, 0, y, plot.width);
        pt_draw_name(names, 0, y, track->items == PT_ITEM_SUBMIT ? PT_STRONG : PT_PLAIN,
                     track_name(frame->summary, track).text);
        if (track->kind == PT_TRACK_EVENTS)
            draw_events(frame, track, row);
        else if (track->kind == PT_TRACK_UTILISATION)
            draw_utilisation(frame, row);
        else if (has_levels)
            draw_counter(row, levels + track->counter, counters);
    }
    free(levels);
    struct pt_event_block block;
    int row = pt_frame_tracks_locate(&timeline->tracks, frame->summary, frame->event);
    if (row < 0 ||
        !pt_block_of(&timeline->axis, pt_item_span(frame->summary, frame->event), &block))
        return;
    block.marked = pt_item_drifts(frame->summary, frame->event);
    draw_block(frame, pt_rect_row(plot, 0, row - timeline->axis.top, plot.width), block,
               frame->event, PT_SELECTED);
}

void pt_timeline_draw(const struct pt_frame_screen *frame)
{
    const struct pt_axis *axis = &frame->timeline.axis;
    pt_axis_draw_title(axis, frame->focus == PT_PANEL_TIMELINE);
    if (axis->rows == 0) {
        pt_draw_text(axis->area, 2, 1, PT_FAINT,
                     pt_session_busy(frame->session)
                         ? "The timeline appears once Timing has samples."
                         : "This profile has no times.");
        return;
    }
    draw_tracks(frame);
    pt_axis_draw(axis);
}
