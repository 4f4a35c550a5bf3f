/* A system or a live profile as a Perfetto trace. */
#include "report/system.h"
#include "report/trace.h"

#include <math.h>
#include <string.h>

static void describe_frame(struct pt_trace *trace, const struct pt_strip_set *set,
                           const struct pt_strip *strip, size_t index)
{
    const struct pt_bar *bar = &strip->window->bars.items[index];
    const pt_strings *parts = &strip->window->window.parts;
    for (size_t part = 0; part < parts->count; part++)
        pt_trace_number(trace, pt_line_of("%s_ns", parts->items[part]).text, bar->parts_ns[part]);
    pt_trace_number(trace, "gpu_ns", bar->gpu_ns);
    pt_trace_text(trace, "costliest_pass", pt_recording_name(set->recording, bar->top_pass));
    if (set->recording->budget_ns)
        pt_trace_flag(trace, "over_budget", bar->time_ns > (double)set->recording->budget_ns);
}

static void write_events(struct pt_trace *trace, const struct pt_strip_set *set,
                         const struct pt_strip *strip, struct pt_trace_row row)
{
    for (size_t i = 0; i < strip->events.count; i++) {
        const struct pt_span span = pt_strip_span(strip, i);
        if (strip->window)
            describe_frame(trace, set, strip, i);
        pt_trace_slice(trace, &row, pt_say_event(set, strip, i).text, pt_trace_time(span.start_ns),
                       pt_trace_time(span.end_ns));
    }
    pt_trace_row_free(&row);
}

/* A counter's track cannot have a gap, so a row beside it shows where its line means nothing. */
static void write_counter(struct pt_trace *trace, const struct pt_strip_set *set,
                          const struct pt_strip *strip, struct pt_trace_row gaps)
{
    const uint64_t track =
        pt_trace_counter(trace, gaps.parent, gaps.name, gaps.rank, strip->info.units);
    double before_ns = 0, time_ns = pt_strip_sample_time(strip, 0);
    for (size_t i = 1; i < strip->values.count; i++) {
        before_ns = time_ns;
        time_ns = pt_strip_sample_time(strip, i);
        if (isfinite(strip->values.items[i].value))
            pt_trace_level(trace, track, pt_trace_time(before_ns), strip->values.items[i].value);
        else
            pt_trace_slice(trace, &gaps, "no samples", pt_trace_time(before_ns),
                           pt_trace_time(time_ns));
    }
    if (strip->values.count > 1 && set->end_ns - time_ns > 2 * (time_ns - before_ns))
        pt_trace_slice(trace, &gaps, "no samples", pt_trace_time(time_ns),
                       pt_trace_time(set->end_ns));
    pt_trace_row_free(&gaps);
}

bool pt_write_recording_trace(const struct pt_profile *profile, FILE *out, struct pt_error *err)
{
    if (!pt_recording_is_timed(&profile->recording))
        return PT_FAIL(err, "Android's classic table does not say when its frames were drawn, so "
                            "they cannot go on a timeline; use `passtime report --format csv`");
    struct pt_strip_set set;
    struct pt_trace trace = {.out = out};
    trace.out_of_memory = !pt_strip_build(&set, &profile->recording);
    const uint64_t root = pt_trace_group(
        &trace, 0, pt_profile_complete(profile) ? "passtime" : "passtime (incomplete)", 0);
    const char *name = NULL;
    uint64_t group = 0;
    for (uint32_t i = 0; i < set.count && !trace.out_of_memory; i++) {
        const struct pt_strip *strip = &set.items[i];
        if (!strip->events.count && !strip->values.count)
            continue;
        if (!name || strcmp(name, strip->info.group) != 0)
            group = pt_trace_group(&trace, root, name = strip->info.group, i);
        (strip->info.kind == PT_HOLDS_EVENTS ? write_events : write_counter)(
            &trace, &set, strip, (struct pt_trace_row){group, strip->info.name, .rank = i});
    }
    pt_strip_free(&set);
    return pt_trace_finish(&trace, err);
}
