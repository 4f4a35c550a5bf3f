/* A system or a live profile as a Perfetto trace. */
#include "report/system.h"
#include "report/trace.h"

#include <math.h>
#include <string.h>

static void describe_frame(struct pt_trace *trace, const struct pt_series_set *set,
                           const struct pt_series *series, size_t index)
{
    const struct pt_bar *bar = &series->window->bars.items[index];
    const pt_strings *parts = &series->window->window.parts;
    for (size_t part = 0; part < parts->count; part++)
        pt_trace_number(trace, pt_line_of("%s_ns", parts->items[part]).text, bar->parts_ns[part]);
    pt_trace_number(trace, "gpu_ns", bar->gpu_ns);
    pt_trace_text(trace, "costliest_pass", pt_recording_name(set->recording, bar->top_pass));
    if (set->recording->budget_ns)
        pt_trace_flag(trace, "over_budget", bar->time_ns > (double)set->recording->budget_ns);
}

static void write_events(struct pt_trace *trace, const struct pt_series_set *set,
                         const struct pt_series *series, struct pt_trace_row row)
{
    for (size_t i = 0; i < series->events.count; i++) {
        const struct pt_timed_event *event = &series->events.items[i];
        if (series->window)
            describe_frame(trace, set, series, i);
        pt_trace_slice(trace, &row, pt_say_event(set, series, i).text, event->start_ns,
                       event->start_ns + event->duration_ns);
    }
    pt_trace_row_free(&row);
}

/* A counter's track cannot have a gap, so a row beside it shows where its line means nothing. */
static void write_counter(struct pt_trace *trace, const struct pt_series_set *set,
                          const struct pt_series *series, struct pt_trace_row gaps)
{
    const uint64_t track =
        pt_trace_counter(trace, gaps.parent, gaps.name, gaps.rank, series->info.units);
    const struct pt_step *steps = series->steps.items, *last = PT_LAST(&series->steps);
    for (const struct pt_step *step = steps + 1; step <= last; step++) {
        if (isnan(step->value))
            pt_trace_slice(trace, &gaps, "no samples", (uint64_t)step[-1].time_ns,
                           (uint64_t)step->time_ns);
        else
            pt_trace_level(trace, track, (uint64_t)step[-1].time_ns, step->value);
    }
    if (last > steps && set->end_ns - last->time_ns > 2 * (last->time_ns - last[-1].time_ns))
        pt_trace_slice(trace, &gaps, "no samples", (uint64_t)last->time_ns, (uint64_t)set->end_ns);
    pt_trace_row_free(&gaps);
}

bool pt_write_recording_trace(const struct pt_profile *profile, FILE *out, struct pt_error *err)
{
    struct pt_series_set set;
    struct pt_trace trace = {.out = out};
    trace.out_of_memory = !pt_series_build(&set, &profile->recording);
    const uint64_t root = pt_trace_group(
        &trace, 0, pt_profile_complete(profile) ? "passtime" : "passtime (incomplete)", 0);
    const char *name = NULL;
    uint64_t group = 0;
    for (uint32_t i = 0; i < set.count && !trace.out_of_memory; i++) {
        const struct pt_series *series = &set.items[i];
        if (!series->steps.count)
            continue;
        if (!name || strcmp(name, series->info.group) != 0)
            group = pt_trace_group(&trace, root, name = series->info.group, i);
        (series->info.kind == PT_HOLDS_EVENTS ? write_events : write_counter)(
            &trace, &set, series, (struct pt_trace_row){group, series->info.name, .rank = i});
    }
    pt_series_free(&set);
    return pt_trace_finish(&trace, err);
}
