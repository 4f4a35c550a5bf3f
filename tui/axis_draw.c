/* A timeline's ruler and events, as cells. */
#include "report/figure.h"
#include "tui/axis.h"

/* From -1, for all that lies to the left, to the plot's width. */
static int cell_of(const struct pt_axis *axis, double time_ns)
{
    double cell = floor((time_ns - axis->shown.start_ns) / pt_axis_cell_ns(axis) + 1e-6);
    return (int)fmax(-1, fmin(cell, axis->plot.width));
}

/* An event has the cells from the one in which it starts to the one before that in which it ends.
 */
bool pt_block_of(const struct pt_axis *axis, struct pt_span span, struct pt_event_block *block)
{
    int first = pt_clamp(cell_of(axis, span.start_ns), 0, axis->plot.width - 1);
    int width = cell_of(axis, span.end_ns) - first;
    *block = (struct pt_event_block){first, PT_MAX(width, 1), .narrow = width < 1};
    return span.start_ns <= axis->shown.end_ns && span.end_ns >= axis->shown.start_ns;
}

struct pt_block_iterator pt_blocks_start(const struct pt_axis *axis, const pt_subtrack *subtrack)
{
    return (struct pt_block_iterator){axis, subtrack,
                                      pt_subtrack_seek(subtrack, 0, axis->shown.start_ns), 0};
}

/* Each call takes at least one cell, and skips the events hidden in it by a search. */
bool pt_blocks_next(struct pt_block_iterator *walk, struct pt_event_block *block)
{
    const struct pt_axis *axis = walk->axis;
    const pt_subtrack *subtrack = walk->subtrack;
    size_t first = walk->next;
    if (first == subtrack->count || walk->x == axis->plot.width ||
        !pt_block_of(axis, pt_subtrack_at(subtrack, first).span, block))
        return false;
    int end = PT_MAX(block->x + block->width, walk->x + 1);
    block->x = PT_MAX(block->x, walk->x);
    block->width = end - block->x;
    block->entry = first;
    walk->x = end;
    walk->next = first + 1;
    if (block->narrow) {
        struct pt_event_block after;
        walk->next = pt_subtrack_seek(subtrack, first + 1, pt_axis_time_of(axis, end));
        if (walk->next < subtrack->count &&
            pt_block_of(axis, pt_subtrack_at(subtrack, walk->next).span, &after) &&
            after.x + after.width <= end)
            walk->next++;
        block->several = walk->next > first + 1;
    }
    block->marked = pt_subtrack_has_mark(subtrack, first, walk->next - 1);
    return true;
}

size_t pt_axis_event_at(const struct pt_axis *axis, const pt_subtrack *subtrack, int x)
{
    struct pt_event_block block;
    x -= axis->plot.x;
    for (struct pt_block_iterator walk = pt_blocks_start(axis, subtrack);
         pt_blocks_next(&walk, &block);)
        if (x >= block.x && x < block.x + block.width)
            return block.entry;
    return PT_NO_EVENT;
}

void pt_block_draw(struct pt_rect row, struct pt_event_block block, enum pt_style style,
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
const char *pt_level_sign(double share)
{
    if (isnan(share))
        return "?";
    return pt_theme.signs->heights[share > 1e-6 ? pt_clamp((int)round(7 * share), 1, 7) : 0];
}

static void draw_ruler(const struct pt_axis *axis, struct pt_rect row)
{
    /* Ticks lie 1, 2 or 5 times a power of ten apart, with room for the longest label. */
    struct pt_time_unit unit = pt_time_unit_for(axis->shown.end_ns, pt_theme.ascii);
    double room_ns =
        pt_axis_cell_ns(axis) * (10 + fmax(0, log10(unit.ns / pt_axis_cell_ns(axis)) - 1));
    double power = pow(10, floor(log10(room_ns))), ratio = room_ns / power;
    double step_ns = power * (ratio <= 1 ? 1 : ratio <= 2 ? 2 : ratio <= 5 ? 5 : 10);
    int decimals = (int)fmax(0, -floor(log10(step_ns / unit.ns) + 1e-9));
    for (int64_t tick = (int64_t)ceil(axis->shown.start_ns / step_ns);; tick++) {
        double time_ns = (double)tick * step_ns;
        int x = cell_of(axis, time_ns);
        if (x == row.width)
            break;
        struct pt_line label = pt_line_of("%.*f %s", decimals, time_ns / unit.ns, unit.name);
        pt_draw_text(row, x, 0, PT_FAINT, pt_theme.signs->tick);
        if (x + pt_width(label.text) < row.width)
            pt_draw_text(row, x + 1, 0, PT_PLAIN, label.text);
    }
}

static void draw_range(const struct pt_axis *axis, struct pt_rect ruler)
{
    struct pt_span range = axis->range;
    struct pt_line label = pt_line_of(
        " Range %s ", pt_figure_rough_time(range.end_ns - range.start_ns, pt_theme.ascii).value);
    int first = PT_MAX(cell_of(axis, range.start_ns), 0), end = cell_of(axis, range.end_ns);
    if (end >= 0)
        pt_draw_fill(pt_rect_row(ruler, first, 0, PT_MAX(end - first, 1)), PT_SELECTED, "=");
    pt_draw_text(axis->area, 0, axis->area.height - 1, PT_STRONG, label.text);
}

void pt_axis_draw_title(const struct pt_axis *axis, bool focused)
{
    pt_draw_fill(pt_rect_row(axis->area, 0, 0, axis->area.width), PT_FAINT, pt_theme.signs->across);
    pt_draw_text(axis->area, 1, 0, focused ? PT_SELECTED : PT_STRONG, " Timeline ");
}

void pt_axis_draw(const struct pt_axis *axis)
{
    struct pt_rect plot = axis->plot, ruler = {plot.x, axis->area.y, plot.width, 1};
    pt_draw_fill((struct pt_rect){plot.x - 1, plot.y, 1, plot.height}, PT_FAINT,
                 pt_theme.signs->down);
    draw_ruler(axis, ruler);
    pt_scroll_draw(axis->top, axis->rows, pt_rect_inset(axis->area, 0, 1));
    if (axis->zoomed)
        pt_draw_scrollbar((struct pt_rect){plot.x, plot.y + plot.height, plot.width, 1},
                          (struct pt_extent){axis->shown.start_ns,
                                             axis->shown.end_ns - axis->shown.start_ns,
                                             axis->end_ns});
    if (!isnan(axis->range.end_ns))
        draw_range(axis, ruler);
}
