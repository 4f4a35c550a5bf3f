#include "tui/common/tracks.h"

/* A run of cells that shows one event, or a single cell that shows several. */
struct block {
    int x, width;
    size_t place; /* of the first, in its subtrack */
    bool narrow, several, marked;
};

struct block_walk {
    const struct pt_axis *axis;
    const pt_subtrack *subtrack;
    size_t next;
    int x; /* the first free cell */
};

struct painter {
    const struct pt_axis *axis;
    const struct pt_tracks_ops *ops;
    const void *context;
    int row;
    struct pt_rect plot; /* of that row */
};

/* An event has the cells from the one in which it starts to the one before that in which it ends.
 */
static bool block_of(const struct pt_axis *axis, struct pt_span span, struct block *block)
{
    int first = pt_clamp(pt_axis_cell_of(axis, span.start_ns), 0, axis->plot.width - 1);
    int width = pt_axis_cell_of(axis, span.end_ns) - first;
    *block = (struct block){first, PT_MAX(width, 1), .narrow = width < 1};
    return span.start_ns <= axis->shown.end_ns && span.end_ns >= axis->shown.start_ns;
}

static struct block_walk first_block(const struct pt_axis *axis, const pt_subtrack *subtrack)
{
    return (struct block_walk){axis, subtrack, pt_subtrack_seek(subtrack, 0, axis->shown.start_ns),
                               0};
}

/* Each call takes at least one cell, and skips the events hidden in it by a search. */
static bool next_block(struct block_walk *walk, struct block *block)
{
    const struct pt_axis *axis = walk->axis;
    const pt_subtrack *subtrack = walk->subtrack;
    size_t first = walk->next;
    if (first == subtrack->count || walk->x == axis->plot.width ||
        !block_of(axis, pt_subtrack_at(subtrack, first).span, block))
        return false;
    int end = PT_MAX(block->x + block->width, walk->x + 1);
    block->x = PT_MAX(block->x, walk->x);
    block->width = end - block->x;
    block->place = first;
    walk->x = end;
    walk->next = first + 1;
    if (block->narrow) {
        struct block after;
        walk->next = pt_subtrack_seek(subtrack, first + 1, pt_axis_time_of(axis, end));
        if (walk->next < subtrack->count &&
            block_of(axis, pt_subtrack_at(subtrack, walk->next).span, &after) &&
            after.x + after.width <= end)
            walk->next++;
        block->several = walk->next > first + 1;
    }
    block->marked = pt_subtrack_has_mark(subtrack, first, walk->next - 1);
    return true;
}

size_t pt_tracks_event_at(const struct pt_axis *axis, const pt_subtrack *subtrack, int x)
{
    struct block block;
    x -= axis->plot.x;
    for (struct block_walk walk = first_block(axis, subtrack); next_block(&walk, &block);)
        if (x >= block.x && x < block.x + block.width)
            return block.place;
    return PT_NO_EVENT;
}

static void draw_block(struct pt_rect row, struct block block, enum pt_style style,
                       const char *title)
{
    const struct pt_signs *signs = pt_theme.signs;
    struct pt_rect cells = pt_rect_row(row, block.x, 0, block.width);
    if (block.width == 1) {
        pt_draw_fill(cells, style,
                     block.marked    ? "!"
                     : block.several ? signs->slivers
                                     : signs->sliver);
        return;
    }
    pt_draw_fill(cells, style, " ");
    pt_draw_text(cells, 0, 0, style, block.marked ? "!" : pt_theme.colour ? signs->edge : "[");
    if (!pt_theme.colour)
        pt_draw_text(row, block.x + --cells.width, 0, style, "]");
    if (cells.width > 3)
        pt_draw_name(cells, 1, 0, style, title);
}

/* Anything above zero shows. Seven eighths at most, so that one track does not run into the next.
 */
static const char *level_sign(double share)
{
    if (isnan(share))
        return "?";
    return pt_theme.signs->heights[share > 1e-6 ? pt_clamp((int)round(7 * share), 1, 7) : 0];
}

static void draw_event(const struct painter *painter, struct block block, uint32_t event,
                       enum pt_style style)
{
    draw_block(painter->plot, block, style,
               block.width > 3
                   ? painter->ops->event_title(painter->context, painter->row, event).text
                   : "");
}

static void draw_events(const struct painter *painter, const struct pt_track_row *track)
{
    struct block block;
    for (struct block_walk walk = first_block(painter->axis, track->events);
         next_block(&walk, &block);) {
        const uint32_t event = pt_subtrack_at(track->events, block.place).index;
        draw_event(painter, block, event,
                   block.marked ? PT_BLOCK_DRIFT
                                : painter->ops->event_style(painter->context, painter->row, event,
                                                            block.several));
    }
    if (!track->has_selection)
        return;
    const struct pt_subtrack_event selected = pt_subtrack_at(track->events, track->selected);
    if (block_of(painter->axis, selected.span, &block)) {
        block.marked = pt_subtrack_has_mark(track->events, track->selected, track->selected);
        draw_event(painter, block, selected.index, PT_SELECTED);
    }
}

static void draw_levels(const struct painter *painter, const struct pt_track_row *track)
{
    double peak = track->peak;
    for (int x = 0; track->peak == 0 && x < painter->plot.width; x++)
        peak = fmax(peak, painter->ops->level(painter->context, painter->row, x));
    for (int x = 0; x < painter->plot.width; x++) {
        const double level = painter->ops->level(painter->context, painter->row, x);
        if (isnan(level) && track->has_gaps)
            pt_draw_text(painter->plot, x, 0, PT_FAINT, pt_theme.signs->dot);
        else
            pt_draw_text(painter->plot, x, 0, track->level_style,
                         level_sign(level / (peak > 0 ? peak : 1)));
    }
}

static void draw_name(struct pt_rect area, const struct pt_track_row *track)
{
    if (*track->value.text) {
        pt_draw_right(area, area.width, 0, PT_PLAIN, track->value.text);
        area.width -= pt_width(track->value.text) + 1;
    }
    if (track->has_cursor)
        pt_draw_text(area, 0, 0, PT_ACCENT, pt_theme.signs->pointer);
    pt_draw_name(area, 1 + track->indent, 0, track->has_cursor ? PT_SELECTED : track->name_style,
                 track->name.text);
}

void pt_tracks_draw(const struct pt_axis *axis, const struct pt_tracks_ops *ops,
                    const void *context)
{
    const struct pt_rect plot = axis->plot;
    for (int y = 0; y < plot.height && axis->top + y < axis->rows; y++) {
        const struct painter painter = {axis, ops, context, axis->top + y,
                                        pt_rect_row(plot, 0, y, plot.width)};
        const struct pt_track_row track = ops->describe(context, painter.row);
        draw_name((struct pt_rect){axis->area.x, plot.y + y, plot.x - axis->area.x - 1, 1}, &track);
        if (track.events)
            draw_events(&painter, &track);
        else if (track.has_levels)
            draw_levels(&painter, &track);
        else
            pt_draw_sentence(painter.plot, 1, 0, PT_FAINT, track.note.text);
    }
    pt_axis_draw(axis);
}

void pt_tracks_draw_title(const struct pt_axis *axis, enum pt_style style, const char *title)
{
    pt_draw_fill(pt_rect_row(axis->area, 0, 0, axis->area.width), PT_FAINT, pt_theme.signs->across);
    pt_draw_text(axis->area, 1, 0, style, pt_line_of(" %s ", title).text);
}
