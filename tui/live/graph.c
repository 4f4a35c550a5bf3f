/* Which frames a graph shows, and which is selected. */
#include "base/clock.h"
#include "tui/live/live.h"

#include <math.h>
#include <string.h>

enum {
    MOST_STRIDE = 1 << 28,
    FIGURES_MS = 400, /* faster digits cannot be read */
};

/* The place of the first bar with that number or a higher one. */
static size_t place_of(const struct pt_graph *graph, int64_t number)
{
    size_t low = 0, high = graph->window->bars.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (graph->window->bars.items[middle].number < number)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static uint32_t oldest(const struct pt_graph *graph)
{
    return graph->window->bars.items[0].number;
}

static uint32_t newest(const struct pt_graph *graph)
{
    return PT_LAST(&graph->window->bars)->number;
}

static int64_t width_of(const struct pt_graph *graph)
{
    return pt_clamp(graph->area.width - PT_AXIS_WIDTH, 1, PT_MOST_COLUMNS);
}

static int64_t run_of(const struct pt_graph *graph, uint32_t number)
{
    return ((int64_t)number - 1) / graph->stride;
}

static int64_t first_run(const struct pt_graph *graph)
{
    return PT_MAX(run_of(graph, graph->last) - width_of(graph) + 1, run_of(graph, oldest(graph)));
}

static void start_at(struct pt_graph *graph, int64_t run)
{
    run = PT_MAX(run, run_of(graph, oldest(graph)));
    graph->last = (uint32_t)PT_MIN((run + width_of(graph)) * graph->stride, newest(graph));
}

/* So few columns pass in a second that a slow frame stays in view for many drawings. */
static void follow_newest(struct pt_graph *graph)
{
    const struct pt_bar *last = PT_LAST(&graph->window->bars);
    const struct pt_bar *first =
        last - PT_MIN(graph->window->bars.count - 1, 64 * (size_t)graph->stride);
    const double per_second =
        1e9 * (last->number - first->number) / (double)(last->end_ns - first->end_ns);
    graph->last = last->number;
    graph->cursor = 0;
    if (graph->zoomed || last->end_ns <= first->end_ns ||
        graph->window->window.source == PT_FROM_TABLE)
        return;
    while (per_second / graph->stride > 90 && graph->stride < MOST_STRIDE)
        graph->stride *= 2;
    while (per_second / graph->stride < 32 && graph->stride > 1)
        graph->stride /= 2;
}

static void fill_columns(struct pt_graph *graph, const struct pt_trace *trace)
{
    const struct pt_graph_span *span = &graph->span;
    const struct pt_bar *bars = graph->window->bars.items;
    size_t at = place_of(graph, (int64_t)span->first_run * span->stride + 1);
    for (uint32_t x = 0; x < span->runs; x++) {
        const int64_t before = ((int64_t)span->first_run + x) * span->stride;
        const int64_t last = PT_MIN(before + span->stride, span->newest);
        struct pt_column *column = &graph->columns[x];
        int64_t missing = last - PT_MAX(before, oldest(graph) - 1);
        *column = (struct pt_column){.gpu_ns = NAN};
        for (; at < graph->window->bars.count && bars[at].number <= last; at++, missing--) {
            if (bars[at].time_ns >= column->bar.time_ns)
                column->bar = bars[at];
            column->over |= bars[at].over;
            column->end_ns = bars[at].end_ns;
            column->gpu_ns = fmaxf(column->gpu_ns, bars[at].gpu_ns);
        }
        column->lost = missing > 0;
        column->capturing = column->bar.number && pt_trace_was_capturing(trace, &column->bar);
    }
}

void pt_graph_arrange(struct pt_graph *graph, const struct pt_live_screen *live,
                      struct pt_rect area)
{
    const struct pt_trace *trace = &live->profile->trace;
    const struct pt_track_data *captures = pt_trace_captures(trace);
    const bool running = pt_live_is_running(live);
    graph->area = area;
    if (!graph->stride && !live->recorder)
        pt_graph_fit(graph);
    graph->stride = PT_MAX(graph->stride, 1);
    if (!graph->last || !live->paused)
        follow_newest(graph);
    graph->last = PT_MIN(graph->last, newest(graph));
    if (graph->last < oldest(graph))
        start_at(graph, 0);
    const int64_t first = first_run(graph);
    const struct pt_graph_span span = {
        graph->stride,
        (uint32_t)first,
        (uint32_t)(run_of(graph, graph->last) - first + 1),
        graph->last,
        captures ? (uint32_t)captures->events.count : 0,
        graph->last == newest(graph) ? (uint32_t)(PT_LAST(&graph->window->bars)->end_ns / PT_MS)
                                     : 0};
    const bool due = pt_now_ns() - graph->figured_ns > FIGURES_MS * PT_MS || !running;
    const bool moved = memcmp(&span, &graph->span, sizeof span) != 0;
    const bool behind =
        graph->all.count != graph->window->totals.frames ||
        graph->all.time_ns != graph->window->totals.time_ns / (double)graph->window->totals.frames;
    graph->span = span;
    if (moved)
        fill_columns(graph, trace);
    if (!(graph->line_ns > 0) || (moved && live->paused) || (due && (moved || behind))) {
        const size_t from = place_of(graph, first * graph->stride + 1);
        const size_t count = place_of(graph, (int64_t)graph->last + 1) - from;
        graph->seen = pt_frames_of_bars(graph->window, from, count);
        graph->line_ns = pt_frames_line_ns(trace, graph->window, from, count);
    }
    if (due && behind) {
        graph->all = pt_frames_of_window(graph->window);
        graph->figured_ns = pt_now_ns();
    }
}

const struct pt_bar *pt_graph_selection(const struct pt_graph *graph)
{
    const size_t place = place_of(graph, graph->cursor);
    const struct pt_bar *bar = &graph->window->bars.items[place];
    return place < graph->window->bars.count && bar->number == graph->cursor ? bar : NULL;
}

int64_t pt_graph_cursor_column(const struct pt_graph *graph)
{
    return graph->cursor ? run_of(graph, graph->cursor) - first_run(graph) : graph->span.runs;
}

static void reveal_cursor(struct pt_graph *graph)
{
    const int64_t run = run_of(graph, graph->cursor);
    if (run < first_run(graph))
        start_at(graph, run);
    else if (graph->cursor > graph->last)
        start_at(graph, run - width_of(graph) + 1);
}

void pt_graph_select(struct pt_graph *graph, int64_t column, int direction)
{
    const struct pt_bar *bars = graph->window->bars.items;
    const size_t count = graph->window->bars.count;
    int64_t run = first_run(graph) + column;
    size_t near = direction > 0 ? PT_MIN(place_of(graph, run * graph->stride + 1), count - 1)
                                : PT_MAX(place_of(graph, (run + 1) * graph->stride + 1), 1) - 1;
    run = run_of(graph, bars[near].number);
    for (size_t at = place_of(graph, run * graph->stride + 1);
         at < count && run_of(graph, bars[at].number) == run; at++)
        if (bars[at].time_ns >= bars[near].time_ns)
            near = at;
    graph->cursor = bars[near].number;
    reveal_cursor(graph);
}

void pt_graph_pan(struct pt_graph *graph, int columns)
{
    start_at(graph, first_run(graph) + columns);
}

/* The selection keeps its column, or else the right edge stays. */
void pt_graph_zoom(struct pt_graph *graph, bool in)
{
    const int64_t column = pt_graph_cursor_column(graph), width = width_of(graph);
    const bool all_in_view = run_of(graph, newest(graph)) - run_of(graph, oldest(graph)) < width;
    graph->zoomed = true;
    if (in)
        graph->stride = (graph->stride + 1) / 2;
    else if (!all_in_view && graph->stride < MOST_STRIDE)
        graph->stride *= 2;
    start_at(graph, graph->cursor
                        ? run_of(graph, graph->cursor) - PT_MIN(PT_MAX(column, 0), width - 1)
                        : run_of(graph, graph->last) - width + 1);
}

void pt_graph_fit(struct pt_graph *graph)
{
    const int64_t frames = (int64_t)newest(graph) - oldest(graph) + 1, width = width_of(graph);
    graph->stride = (uint32_t)((frames + width - 1) / width);
    while (run_of(graph, newest(graph)) - run_of(graph, oldest(graph)) >= width)
        graph->stride += 1 + graph->stride / 64;
    graph->last = newest(graph);
    graph->zoomed = true;
}

bool pt_graph_seek_slow(struct pt_graph *graph, int direction)
{
    const struct pt_bar *bars = graph->window->bars.items;
    const int64_t from = graph->cursor   ? (int64_t)graph->cursor + (direction > 0)
                         : direction > 0 ? first_run(graph) * graph->stride + 1
                                         : (int64_t)graph->last + 1;
    for (ptrdiff_t at = (ptrdiff_t)place_of(graph, from) - (direction < 0);
         at >= 0 && at < (ptrdiff_t)graph->window->bars.count; at += direction) {
        if (bars[at].over) {
            graph->cursor = bars[at].number;
            reveal_cursor(graph);
            return true;
        }
    }
    return false;
}
