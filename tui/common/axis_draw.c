/* A timeline's ruler, scrollbars and range, as cells. */
#include "report/figure.h"
#include "tui/common/axis.h"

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
        int x = pt_axis_cell_of(axis, time_ns);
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
    int first = PT_MAX(pt_axis_cell_of(axis, range.start_ns), 0),
        end = pt_axis_cell_of(axis, range.end_ns);
    if (end >= 0)
        pt_draw_fill(pt_rect_row(ruler, first, 0, PT_MAX(end - first, 1)), PT_SELECTED, "=");
    pt_draw_text(axis->area, 0, axis->area.height - 1, PT_STRONG, label.text);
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
