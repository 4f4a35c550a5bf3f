/* Draws one graph: its title, the bars, a row of marks, the GPU's time, and the time axis. */
#include "report/figure.h"
#include "tui/live/live.h"

#include <math.h>

const char *pt_graph_sign(const struct pt_part *part)
{
    return pt_theme.ascii ? part->letter : pt_theme.colour ? pt_theme.signs->full : part->shade;
}

/* A few steps to the decade, so that the scale seldom changes. */
static double round_up(double time_ns)
{
    static const double steps[] = {1, 1.5, 2, 3, 5, 7, 10};
    const double decade = pow(10, floor(log10(fmax(time_ns, 1e3))));
    size_t step = 0;
    while (step + 1 < PT_COUNT(steps) && steps[step] * decade < time_ns)
        step++;
    return steps[step] * decade;
}

/* One stall must not flatten all other bars: past this, they are cut off. */
static double needed_ns(const struct pt_graph *graph, double at_least_ns, bool of_gpu)
{
    double longest_ns = 0, log_sum = 0, count = 0;
    for (const struct pt_column *at = graph->columns; at < graph->columns + graph->span.runs;
         at++) {
        const double time_ns = of_gpu ? at->gpu_ns : at->bar.time_ns;
        if (time_ns > 0) {
            longest_ns = fmax(longest_ns, time_ns);
            log_sum += log(time_ns);
            count++;
        }
    }
    return count > 0 ? fmin(longest_ns, 4 * fmax(exp(log_sum / count), at_least_ns)) : 0;
}

/* Where it costs little height, the budget falls on the middle of a row, where its line is. */
static double row_time_ns(const struct pt_graph *graph, const struct pt_live_screen *live, int rows)
{
    const double budget_ns = graph->line_ns;
    const double floor_ns = live->scaled_to_bars ? 0 : budget_ns;
    const double wanted_ns = needed_ns(graph, floor_ns, false);
    const double row_ns =
        (wanted_ns < 1.1 * floor_ns ? 1.1 * floor_ns : round_up(wanted_ns)) / rows;
    const double below = floor(budget_ns / row_ns - 0.5);
    return below >= 2 && below < rows ? budget_ns / (below + 0.5) : row_ns;
}

static int eighths_of(double time_ns, double row_ns)
{
    return (int)lround(fmin(8 * time_ns / row_ns, INT16_MAX));
}

/* The two parts that take most of a cell, and how much of it each has. */
struct cell {
    size_t most, next;
    int most_eighths, next_eighths, filled;
};

static struct cell cell_of(const struct pt_bar *bar, const struct pt_parts *parts, int row,
                           double row_ns)
{
    struct cell cell = {0};
    double sum_ns = 0, most_ns = 0, next_ns = 0;
    for (size_t part = 0; part < parts->count; part++) {
        const double start_ns = fmax(sum_ns, row * row_ns);
        sum_ns += pt_part_time_ns(&parts->items[part], bar);
        const double inside_ns = fmin(sum_ns, (row + 1) * row_ns) - start_ns;
        if (inside_ns > most_ns) {
            cell.next = cell.most;
            next_ns = most_ns;
            cell.most = part;
            most_ns = inside_ns;
        } else if (inside_ns > next_ns) {
            cell.next = part;
            next_ns = inside_ns;
        }
    }
    cell.next_eighths = eighths_of(next_ns, row_ns);
    cell.most_eighths = 8 - cell.next_eighths;
    cell.filled = pt_clamp(PT_MAX(eighths_of(bar->time_ns, row_ns), 1) - 8 * row, 0, 8);
    return cell;
}

static void draw_cell(const struct pt_parts *parts, struct pt_rect spot, struct cell cell,
                      bool on_line)
{
    const struct pt_signs *signs = pt_theme.signs;
    const enum pt_style most = parts->items[cell.most].style;
    const enum pt_style next = parts->items[cell.next].style;
    if (!pt_theme.colour || pt_theme.ascii)
        pt_draw_text(spot, 0, 0, most,
                     cell.filled >= 4 ? pt_graph_sign(&parts->items[cell.most])
                     : pt_theme.ascii ? "_"
                                      : signs->heights[cell.filled]);
    else if (cell.filled < 8)
        pt_draw_text(spot, 0, 0, most, signs->heights[cell.filled]);
    else if (on_line)
        pt_draw_over(spot, PT_GOOD, most, signs->across);
    else if (cell.next < cell.most && cell.next_eighths)
        pt_draw_over(spot, next, most, signs->heights[cell.next_eighths]);
    else
        pt_draw_over(spot, most, cell.next_eighths ? next : most,
                     signs->heights[cell.most_eighths]);
}

static void label(struct pt_rect plot, int y, enum pt_style style, double time_ns)
{
    pt_draw_right((struct pt_rect){plot.x - PT_AXIS_WIDTH, plot.y, PT_AXIS_WIDTH, plot.height},
                  PT_AXIS_WIDTH - 1, y, style, pt_figure_rough_time(time_ns, pt_theme.ascii).value);
}

static void draw_bars(const struct pt_graph *graph, const struct pt_live_screen *live,
                      struct pt_rect plot)
{
    const struct pt_parts parts = pt_parts_of(&live->profile->trace, &graph->window->window);
    const double budget_ns = graph->line_ns;
    const double row_ns = row_time_ns(graph, live, plot.height);
    const int line = (int)fmin(budget_ns / row_ns, plot.height);
    if (line != plot.height - 1)
        label(plot, 0, PT_FAINT, row_ns * plot.height);
    if (line < plot.height) {
        label(plot, plot.height - 1 - line, PT_GOOD, budget_ns);
        pt_draw_fill(pt_rect_row(plot, 0, plot.height - 1 - line, plot.width), PT_GOOD,
                     pt_theme.signs->across);
    }
    for (int x = 0; x < (int)graph->span.runs; x++) {
        const struct pt_bar *bar = &graph->columns[x].bar;
        int own_line = line;
        if (pt_bar_goes_by_deadline(&live->profile->trace, bar) && bar->deadline_ns > 0) {
            own_line = (int)fmin(bar->deadline_ns / row_ns, plot.height);
            pt_draw_text(plot, x, plot.height - 1 - line, PT_PLAIN, " ");
            pt_draw_text(plot, x, plot.height - 1 - own_line, PT_GOOD, pt_theme.signs->across);
        }
        for (int row = 0; bar->number && row < plot.height; row++) {
            const struct cell cell = cell_of(bar, &parts, row, row_ns);
            if (!cell.filled)
                break;
            draw_cell(&parts, pt_rect_row(plot, x, plot.height - 1 - row, 1), cell,
                      row == own_line);
        }
        if (eighths_of(bar->time_ns, row_ns) > 8 * plot.height)
            pt_draw_text(plot, x, 0, PT_BAD, pt_theme.signs->rising);
    }
}

static void draw_marks(const struct pt_graph *graph, struct pt_rect row)
{
    pt_draw_fill(row, PT_FAINT, pt_theme.signs->across);
    for (int x = 0; x < (int)graph->span.runs; x++) {
        const struct pt_column *column = &graph->columns[x];
        const char *mark = column->lost ? "x" : column->capturing ? "C" : column->over ? "!" : "";
        if (graph->cursor && x == pt_graph_cursor_column(graph))
            pt_draw_text(row, x, 0, PT_SELECTED, "^");
        else
            pt_draw_text(row, x, 0, column->capturing ? PT_ACCENT : PT_BAD, mark);
    }
}

static void draw_gpu(const struct pt_graph *graph, struct pt_rect plot)
{
    const double row_ns = round_up(needed_ns(graph, 0, true)) / plot.height;
    const struct pt_rect axis = {plot.x - PT_AXIS_WIDTH, plot.y, PT_AXIS_WIDTH, plot.height};
    if (plot.height > 1 && needed_ns(graph, 0, true) > 0)
        label(plot, 0, PT_FAINT, row_ns * plot.height);
    pt_draw_right(axis, PT_AXIS_WIDTH - 1, plot.height - 1, PT_BAR_GPU, "GPU");
    for (int x = 0; x < (int)graph->span.runs; x++) {
        const struct pt_column *column = &graph->columns[x];
        const int eighths =
            isnan(column->gpu_ns) ? 0 : PT_MAX(eighths_of(column->gpu_ns, row_ns), 1);
        for (int row = 0; row < plot.height && 8 * row < eighths; row++)
            pt_draw_text(plot, x, plot.height - 1 - row, PT_BAR_GPU,
                         pt_theme.signs->heights[PT_MIN(eighths - 8 * row, 8)]);
        if (eighths > 8 * plot.height)
            pt_draw_text(plot, x, 0, PT_BAR_GPU, pt_theme.signs->rising);
        else if (!eighths && column->bar.number)
            pt_draw_text(plot, x, plot.height - 1, PT_FAINT, "?");
    }
}

void pt_graph_draw(const struct pt_graph *graph, const struct pt_live_screen *live, bool focused)
{
    const struct pt_rect area = graph->area;
    const int gpu_rows = pt_window_has_gpu(graph->window) ? PT_MAX((area.height - 1) / 4, 1) : 0;
    const bool has_times = pt_trace_is_timed(&live->profile->trace);
    const int rows = area.height - 2 - gpu_rows - has_times;
    const int left = area.x + PT_AXIS_WIDTH, width = area.width - PT_AXIS_WIDTH;
    const struct pt_line stride =
        graph->stride > 1 ? pt_line_of("slowest of %u", graph->stride) : (struct pt_line){""};
    if (focused && live->graphs.count > 1)
        pt_draw_text(area, 0, 0, PT_STRONG, pt_theme.signs->pointer);
    pt_draw_name(pt_rect_row(area, 0, 0, area.width - pt_width(stride.text) - 1), 1, 0,
                 focused ? PT_STRONG : PT_PLAIN, graph->window->window.name);
    pt_draw_right(area, area.width, 0, PT_FAINT, stride.text);
    draw_bars(graph, live, (struct pt_rect){left, area.y + 1, width, rows});
    draw_marks(graph, (struct pt_rect){left, area.y + 1 + rows, width, 1});
    if (gpu_rows)
        draw_gpu(graph, (struct pt_rect){left, area.y + 2 + rows, width, gpu_rows});
    if (has_times)
        pt_graph_draw_times(graph, &live->profile->trace,
                            (struct pt_rect){left, area.y + area.height - 1, width, 1});
}
