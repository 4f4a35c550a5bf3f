/* The timeline's ruler and tracks, as cells. */
#include "report/figure.h"
#include "tui/frame/frame.h"

/* A run of cells that shows one event, or a single cell that shows several. */
struct block {
    int x, width;
    struct pt_item item; /* the first */
    bool narrow, several, drift;
};

struct walk {
    const struct pt_frame *frame;
    const struct pt_track *track;
    size_t next;
    int x; /* the first free cell */
};

static double time_of(const struct pt_timeline *timeline, int cell)
{
    return timeline->shown.start_ns + cell * pt_timeline_cell_ns(timeline);
}

/* From -1, for all that lies to the left, to the plot's width. */
static int cell_of(const struct pt_timeline *timeline, double time_ns)
{
    double cell =
        floor((time_ns - timeline->shown.start_ns) / pt_timeline_cell_ns(timeline) + 1e-6);
    return (int)fmax(-1, fmin(cell, timeline->plot.width));
}

/* An event has the cells from the one in which it starts to the one before that in which it ends.
 * False if it is out of view. */
static bool block_of(const struct pt_frame *frame, struct pt_item item, struct block *block)
{
    const struct pt_timeline *timeline = &frame->timeline;
    struct pt_span span = pt_item_span(frame->summary, item);
    int first = pt_clamp(cell_of(timeline, span.start_ns), 0, timeline->plot.width - 1);
    int width = cell_of(timeline, span.end_ns) - first;
    *block = (struct block){
        first, PT_MAX(width, 1), item, width < 1, false, pt_item_drifts(frame->summary, item)};
    return span.start_ns <= timeline->shown.end_ns && span.end_ns >= timeline->shown.start_ns;
}

/* Each call takes at least one cell, and skips the events hidden in it by a search. */
static bool next_block(struct walk *walk, struct block *block)
{
    const struct pt_timeline *timeline = &walk->frame->timeline;
    const struct pt_track *track = walk->track;
    size_t first = walk->next;
    if (first == track->entries.count || walk->x == timeline->plot.width ||
        !block_of(walk->frame, pt_track_item(track, first), block))
        return false;
    int end = PT_MAX(block->x + block->width, walk->x + 1);
    block->x = PT_MAX(block->x, walk->x);
    block->width = end - block->x;
    walk->x = end;
    walk->next = first + 1;
    if (block->narrow) {
        struct block after;
        walk->next = pt_track_seek(track, first + 1, time_of(timeline, end));
        if (walk->next < track->entries.count &&
            block_of(walk->frame, pt_track_item(track, walk->next), &after) &&
            after.x + after.width <= end)
            walk->next++;
        block->several = walk->next > first + 1;
        block->drift |=
            track->entries.items[walk->next - 1].drifting > track->entries.items[first].drifting;
    }
    return true;
}

static struct walk start_walk(const struct pt_frame *frame, const struct pt_track *track)
{
    return (struct walk){frame, track, pt_track_seek(track, 0, frame->timeline.shown.start_ns), 0};
}

struct pt_item pt_timeline_event_at(const struct pt_frame *frame, int x, int y)
{
    const struct pt_timeline *timeline = &frame->timeline;
    int row = timeline->top + y - timeline->plot.y;
    if (row < 0 || row >= (int)timeline->tracks.count)
        return (struct pt_item){0};
    const struct pt_track *track = &timeline->tracks.items[row];
    if (track->kind == PT_TRACK_COUNTER)
        return (struct pt_item){PT_ITEM_COUNTER, (uint32_t)track->counter};
    struct block block;
    x -= timeline->plot.x;
    for (struct walk walk = start_walk(frame, track); next_block(&walk, &block);)
        if (x >= block.x && x < block.x + block.width)
            return block.item;
    return (struct pt_item){0};
}

static void draw_block(const struct pt_frame *frame, struct pt_rect row, struct block block,
                       enum pt_style style)
{
    const struct pt_signs *signs = pt_theme.signs;
    struct pt_rect cells = pt_rect_row(row, block.x, 0, block.width);
    if (block.width == 1) {
        pt_draw_fill(cells, style,
                     block.drift     ? "!"
                     : block.several ? signs->slivers
                                     : signs->sliver);
        return;
    }
    pt_draw_fill(cells, style, " ");
    pt_draw_text(cells, 0, 0, style, block.drift ? "!" : pt_theme.colour ? signs->edge : "[");
    if (!pt_theme.colour)
        pt_draw_text(row, block.x + --cells.width, 0, style, "]");
    if (cells.width > 3)
        pt_draw_name(cells, 1, 0, style, pt_item_title(frame->summary, block.item).text);
}

static void draw_events(const struct pt_frame *frame, const struct pt_track *track,
                        struct pt_rect row)
{
    enum pt_style style = track->items == PT_ITEM_GROUP    ? PT_BLOCK_GROUP
                          : track->work == PT_WORK_SUBMIT  ? PT_BLOCK_SUBMIT
                          : track->work == PT_WORK_RENDER  ? PT_BLOCK_RENDER
                          : track->work == PT_WORK_COMPUTE ? PT_BLOCK_COMPUTE
                                                           : PT_BLOCK_OTHER;
    struct block block;
    for (struct walk walk = start_walk(frame, track); next_block(&walk, &block);)
        draw_block(frame, row, block, block.drift ? PT_BLOCK_DRIFT : style);
}

/* Anything above zero shows. Seven eighths at most, so that one track does not run into the next.
 */
static const char *level_sign(double share)
{
    if (isnan(share))
        return "?";
    return pt_theme.signs->heights[share > 1e-6 ? pt_clamp((int)round(7 * share), 1, 7) : 0];
}

static void draw_utilisation(const struct pt_frame *frame, struct pt_rect row)
{
    for (int x = 0; x < row.width; x++) {
        struct pt_span cell = {time_of(&frame->timeline, x), time_of(&frame->timeline, x + 1)};
        pt_draw_text(row, x, 0, PT_GOOD, level_sign(pt_summary_utilisation(frame->summary, cell)));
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
                     level_sign(levels[(size_t)x * stride] / (peak > 0 ? peak : 1)));
}

static struct pt_line track_name(const struct pt_summary *summary, const struct pt_track *track)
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
    if (track->lane > 0 || track->depth > 0)
        return (struct pt_line){""};
    if (track->items == PT_ITEM_SUBMIT)
        return pt_line_of("Queue %u", track->queue);
    return pt_line_of(" %s", track->items == PT_ITEM_GROUP ? "Labels" : kinds[track->work]);
}

static void draw_tracks(const struct pt_frame *frame)
{
    const struct pt_timeline *timeline = &frame->timeline;
    struct pt_rect plot = timeline->plot, names = {1, plot.y, plot.x - 2, plot.height};
    size_t counters = frame->summary->counters.count;
    double *levels = calloc((size_t)plot.width * counters + 1, sizeof *levels);
    bool has_levels = levels && pt_rates_slice(timeline->tracks.rates, timeline->shown,
                                               (size_t)plot.width, levels);
    for (int y = 0; y < plot.height && timeline->top + y < (int)timeline->tracks.count; y++) {
        const struct pt_track *track = &timeline->tracks.items[timeline->top + y];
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
    struct block block;
    int row = pt_tracks_locate(&timeline->tracks, frame->summary, frame->event);
    if (row >= 0 && block_of(frame, frame->event, &block))
        draw_block(frame, pt_rect_row(plot, 0, row - timeline->top, plot.width), block,
                   PT_SELECTED);
}

static void draw_ruler(const struct pt_timeline *timeline, struct pt_rect row)
{
    /* Ticks lie 1, 2 or 5 times a power of ten apart, with room for the longest label. */
    struct pt_time_unit unit = pt_time_unit_for(timeline->shown.end_ns, pt_theme.ascii);
    double room_ns = pt_timeline_cell_ns(timeline) *
                     (10 + fmax(0, log10(unit.ns / pt_timeline_cell_ns(timeline)) - 1));
    double power = pow(10, floor(log10(room_ns))), ratio = room_ns / power;
    double step_ns = power * (ratio <= 1 ? 1 : ratio <= 2 ? 2 : ratio <= 5 ? 5 : 10);
    int decimals = (int)fmax(0, -floor(log10(step_ns / unit.ns) + 1e-9));
    for (int64_t tick = (int64_t)ceil(timeline->shown.start_ns / step_ns);; tick++) {
        double time_ns = (double)tick * step_ns;
        int x = cell_of(timeline, time_ns);
        if (x == row.width)
            break;
        struct pt_line label = pt_line_of("%.*f %s", decimals, time_ns / unit.ns, unit.name);
        pt_draw_text(row, x, 0, PT_FAINT, pt_theme.signs->tick);
        if (x + pt_width(label.text) < row.width)
            pt_draw_text(row, x + 1, 0, PT_PLAIN, label.text);
    }
}

static void draw_range(const struct pt_timeline *timeline, struct pt_rect ruler)
{
    struct pt_span range = timeline->range;
    struct pt_line label = pt_line_of(
        " Range %s ", pt_figure_rough_time(range.end_ns - range.start_ns, pt_theme.ascii).value);
    int first = PT_MAX(cell_of(timeline, range.start_ns), 0), end = cell_of(timeline, range.end_ns);
    if (end >= 0)
        pt_draw_fill(pt_rect_row(ruler, first, 0, PT_MAX(end - first, 1)), PT_SELECTED, "=");
    pt_draw_text(timeline->area, 0, timeline->area.height - 1, PT_STRONG, label.text);
}

void pt_timeline_draw(const struct pt_frame *frame)
{
    const struct pt_timeline *timeline = &frame->timeline;
    struct pt_rect area = timeline->area, plot = timeline->plot;
    struct pt_rect ruler = {plot.x, area.y, plot.width, 1};
    pt_draw_fill(pt_rect_row(area, 0, 0, area.width), PT_FAINT, pt_theme.signs->across);
    pt_draw_text(area, 1, 0, frame->focus == PT_PANEL_TIMELINE ? PT_SELECTED : PT_STRONG,
                 " Timeline ");
    if (timeline->tracks.count == 0) {
        pt_draw_text(area, 2, 1, PT_FAINT,
                     pt_session_busy(frame->session)
                         ? "The timeline appears once Timing has samples."
                         : "This profile has no times.");
        return;
    }
    pt_draw_fill((struct pt_rect){plot.x - 1, plot.y, 1, plot.height}, PT_FAINT,
                 pt_theme.signs->down);
    draw_ruler(timeline, ruler);
    draw_tracks(frame);
    pt_scroll_draw(timeline->top, (int)timeline->tracks.count, pt_rect_inset(area, 0, 1));
    if (timeline->zoomed)
        pt_draw_scrollbar((struct pt_rect){plot.x, plot.y + plot.height, plot.width, 1},
                          (struct pt_extent){timeline->shown.start_ns,
                                             timeline->shown.end_ns - timeline->shown.start_ns,
                                             timeline->tracks.end_ns});
    if (!isnan(timeline->range.end_ns))
        draw_range(timeline, ruler);
}
