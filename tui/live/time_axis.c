/* The row of times under a graph. Columns are frames, so its ticks are not evenly spaced. */
#include "base/clock.h"
#include "tui/live/live.h"

#include <inttypes.h>

enum {
    TICK_COLUMNS = 12, /* on average, at least */
};

static uint64_t choose_step_ms(uint64_t least_ms)
{
    static const uint64_t steps_ms[] = {1,     2,      5,      10,     20,     50,    100,
                                        200,   500,    1000,   2000,   5000,   10000, 30000,
                                        60000, 120000, 300000, 600000, 1800000};
    for (size_t i = 0; i < PT_COUNT(steps_ms); i++)
        if (steps_ms[i] >= least_ms)
            return steps_ms[i];
    return (least_ms / 3600000 + 1) * 3600000;
}

static struct pt_line say_time(uint64_t time_ms, uint64_t step_ms)
{
    const int decimals = (step_ms < 1000) + (step_ms < 100) + (step_ms < 10);
    if (time_ms < 60000)
        return pt_line_of("%.*f s", decimals, (double)time_ms / 1e3);
    return pt_line_of("%" PRIu64 ":%0*.*f", time_ms / 60000, decimals ? 3 + decimals : 2, decimals,
                      (double)(time_ms % 60000) / 1e3);
}

void pt_graph_draw_times(const struct pt_graph *graph, const struct pt_trace *trace,
                         struct pt_rect row)
{
    const struct pt_bar *first = NULL, *last = NULL;
    for (uint32_t x = 0; x < graph->span.runs; x++) {
        last = graph->columns[x].bar.number ? &graph->columns[x].bar : last;
        first = first ? first : last;
    }
    if (!first)
        return;
    const uint64_t start_ns =
        pt_excess(pt_excess(first->end_ns, (uint64_t)first->time_ns), trace->first_ns);
    const uint64_t span_ms = pt_excess(pt_excess(last->end_ns, trace->first_ns), start_ns) / PT_MS;
    const uint64_t step_ms = choose_step_ms(span_ms * TICK_COLUMNS / graph->span.runs);
    uint64_t next_ms = (start_ns / PT_MS + step_ms - 1) / step_ms * step_ms;
    for (int x = 0, free_x = 0; x < (int)graph->span.runs; x++) {
        const uint64_t end_ms = pt_excess(graph->columns[x].end_ns, trace->first_ns) / PT_MS;
        if (!graph->columns[x].bar.number || end_ms < next_ms)
            continue;
        /* A long frame holds several ticks, and gets the last. */
        const uint64_t tick_ms = end_ms / step_ms * step_ms;
        const struct pt_line text =
            pt_line_of("%s%s", pt_theme.ascii ? "|" : "╵", say_time(tick_ms, step_ms).text);
        next_ms = tick_ms + step_ms;
        if (x >= free_x && x + pt_width(text.text) <= row.width)
            free_x = pt_draw_text(row, x, 0, PT_FAINT, text.text) + 1;
    }
}
