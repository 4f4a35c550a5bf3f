/* Describes a frame's tracks to tui/common/tracks.h, which draws them. */
#include "tui/frame/timeline.h"

struct drawing {
    const struct pt_timeline *timeline;
    struct pt_track_place selected;
    const double *levels; /* of each counter in each cell; NULL when out of memory */
};

static struct pt_track_row describe(const void *context, int row)
{
    const struct drawing *drawing = context;
    const struct pt_frame_track *track = &drawing->timeline->tracks.items[row];
    const bool utilisation = track->kind == PT_TRACK_UTILISATION;
    return (struct pt_track_row){
        .name = pt_say_frame_track(drawing->timeline->summary, track),
        .name_style = track->items == PT_ITEM_SUBMIT ? PT_STRONG : PT_PLAIN,
        .events = track->kind == PT_TRACK_EVENTS ? &track->events : NULL,
        .has_selection = row == drawing->selected.row,
        .selected = drawing->selected.place,
        .has_levels = utilisation || (track->kind == PT_TRACK_COUNTER && drawing->levels),
        .level_style = utilisation ? PT_GOOD : PT_ACCENT,
        .peak = utilisation ? 1 : 0,
    };
}

static struct pt_line event_title(const void *context, int row, uint32_t event)
{
    const struct pt_timeline *timeline = ((const struct drawing *)context)->timeline;
    return pt_item_title(timeline->summary,
                         (struct pt_item){timeline->tracks.items[row].items, event});
}

static enum pt_style event_style(const void *context, int row, uint32_t event, bool several)
{
    const struct pt_frame_track *track =
        &((const struct drawing *)context)->timeline->tracks.items[row];
    (void)event;
    (void)several;
    return track->items == PT_ITEM_GROUP    ? PT_BLOCK_GROUP
           : track->work == PT_WORK_SUBMIT  ? PT_BLOCK_SUBMIT
           : track->work == PT_WORK_RENDER  ? PT_BLOCK_RENDER
           : track->work == PT_WORK_COMPUTE ? PT_BLOCK_COMPUTE
                                            : PT_BLOCK_OTHER;
}

static double level(const void *context, int row, int cell)
{
    const struct drawing *drawing = context;
    const struct pt_timeline *timeline = drawing->timeline;
    const struct pt_frame_track *track = &timeline->tracks.items[row];
    if (track->kind == PT_TRACK_UTILISATION)
        return pt_summary_utilisation(timeline->summary, pt_axis_cell_span(&timeline->axis, cell));
    return drawing->levels[(size_t)cell * timeline->summary->counters.count + track->counter];
}

void pt_timeline_draw(const struct pt_timeline *timeline, enum pt_style title_style,
                      const char *title, bool awaits_times)
{
    static const struct pt_tracks_ops ops = {.describe = describe,
                                             .event_title = event_title,
                                             .event_style = event_style,
                                             .level = level};
    const struct pt_axis *axis = &timeline->axis;
    if (axis->area.height == 0)
        return;
    pt_tracks_draw_title(axis, title_style, title);
    if (axis->rows == 0) {
        pt_draw_text(axis->area, 2, 1, PT_FAINT,
                     awaits_times ? "The timeline appears once Timing has samples."
                                  : "This profile has no times.");
        return;
    }
    const size_t cells = (size_t)axis->plot.width;
    double *levels = calloc(cells * timeline->summary->counters.count + 1, sizeof *levels);
    const struct drawing drawing = {
        timeline, pt_frame_tracks_locate(&timeline->tracks, timeline->summary, timeline->selected),
        levels && pt_rates_slice(timeline->tracks.rates, axis->shown, cells, levels) ? levels
                                                                                     : NULL};
    pt_tracks_draw(axis, &ops, &drawing);
    free(levels);
}
