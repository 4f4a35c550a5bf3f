/* A system or a live profile as a Perfetto trace. */
#include "report/pftrace.h"
#include "report/system.h"

#include <math.h>
#include <string.h>

static void describe_frame(struct pt_pftrace *pftrace, const struct pt_track_index *tracks,
                           const struct pt_indexed_track *track, size_t index)
{
    const struct pt_bar *bar = &track->window->bars.items[index];
    const pt_strings *parts = &track->window->window.parts;
    for (size_t part = 0; part < parts->count; part++)
        pt_pftrace_number(pftrace, pt_line_of("%s_ns", parts->items[part]).text,
                          bar->parts_ns[part]);
    pt_pftrace_number(pftrace, "gpu_ns", bar->gpu_ns);
    pt_pftrace_text(pftrace, "costliest_pass", pt_trace_name(tracks->trace, bar->top_pass));
    pt_pftrace_flag(pftrace, "over_budget", bar->over);
    if (bar->timeliness != PT_NO_DEADLINE)
        pt_pftrace_flag(pftrace, "late", bar->timeliness == PT_LATE);
}

static void write_events(struct pt_pftrace *pftrace, const struct pt_track_index *tracks,
                         const struct pt_indexed_track *track, struct pt_pftrace_row row)
{
    for (size_t i = 0; i < track->events.count; i++) {
        const struct pt_span span = pt_track_event_span(track, i);
        if (track->window)
            describe_frame(pftrace, tracks, track, i);
        pt_pftrace_slice(pftrace, &row, pt_say_event(tracks, track, i).text,
                         pt_pftrace_time(span.start_ns), pt_pftrace_time(span.end_ns));
    }
    pt_pftrace_row_free(&row);
}

/* A counter's track cannot have a gap, so a row beside it shows where its line means nothing. */
static void write_counter(struct pt_pftrace *pftrace, const struct pt_track_index *tracks,
                          const struct pt_indexed_track *track, struct pt_pftrace_row gaps)
{
    const uint64_t counter =
        pt_pftrace_counter(pftrace, gaps.parent, gaps.name, gaps.rank, track->info.units);
    double before_ns = 0, time_ns = pt_track_sample_time(track, 0);
    for (size_t i = 1; i < track->values.count; i++) {
        before_ns = time_ns;
        time_ns = pt_track_sample_time(track, i);
        if (isfinite(track->values.items[i].value))
            pt_pftrace_level(pftrace, counter, pt_pftrace_time(before_ns),
                             track->values.items[i].value);
        else
            pt_pftrace_slice(pftrace, &gaps, "no samples", pt_pftrace_time(before_ns),
                             pt_pftrace_time(time_ns));
    }
    if (track->values.count > 1 && tracks->end_ns - time_ns > 2 * (time_ns - before_ns))
        pt_pftrace_slice(pftrace, &gaps, "no samples", pt_pftrace_time(time_ns),
                         pt_pftrace_time(tracks->end_ns));
    pt_pftrace_row_free(&gaps);
}

bool pt_write_tracks_pftrace(const struct pt_profile *profile, FILE *out, struct pt_error *err)
{
    if (!pt_trace_is_timed(&profile->trace))
        return PT_FAIL(err, "Android's classic table does not say when its frames were drawn, so "
                            "they cannot go on a timeline; use `passtime report --format csv`");
    struct pt_track_index tracks;
    struct pt_pftrace pftrace = {.out = out};
    pftrace.out_of_memory = !pt_track_index_build(&tracks, &profile->trace);
    const uint64_t root = pt_pftrace_group(
        &pftrace, 0, pt_profile_complete(profile) ? "passtime" : "passtime (incomplete)", 0);
    const char *name = NULL;
    uint64_t group = 0;
    for (uint32_t i = 0; i < tracks.count && !pftrace.out_of_memory; i++) {
        const struct pt_indexed_track *track = &tracks.items[i];
        if (!track->events.count && !track->values.count)
            continue;
        if (!name || strcmp(name, track->info.group) != 0)
            group = pt_pftrace_group(&pftrace, root, name = track->info.group, i);
        (track->info.kind == PT_HOLDS_EVENTS ? write_events : write_counter)(
            &pftrace, &tracks, track, (struct pt_pftrace_row){group, track->info.name, .rank = i});
    }
    pt_track_index_free(&tracks);
    return pt_pftrace_finish(&pftrace, err);
}
