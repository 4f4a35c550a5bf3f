#include "analysis/track_index.h"

#include <math.h>
#include <string.h>

enum {
    SUMS_STEP = 32,
};

/* Of two that start together, the longer holds the other. */
static int compare_events(const void *left, const void *right)
{
    const struct pt_timed_event *a = left, *b = right;
    if (a->start_ns != b->start_ns)
        return a->start_ns < b->start_ns ? -1 : 1;
    return (a->duration_ns < b->duration_ns) - (a->duration_ns > b->duration_ns);
}

static int compare_values(const void *left, const void *right)
{
    const struct pt_timed_value *a = left, *b = right;
    return (a->time_ns > b->time_ns) - (a->time_ns < b->time_ns);
}

/* Most lists come in order, and then cost time in proportion to their length. */
static void put_in_order(void *items, size_t count, size_t size,
                         int (*compare)(const void *, const void *))
{
    size_t sorted = 1;
    while (sorted < count &&
           compare((char *)items + (sorted - 1) * size, (char *)items + sorted * size) <= 0)
        sorted++;
    if (sorted < count)
        qsort(items, count, size, compare);
}

static size_t length_of(const struct pt_indexed_track *track)
{
    return track->events.count + track->values.count;
}

static void add_item(const struct pt_indexed_track *track, size_t index, struct pt_track_sums *sums)
{
    if (track->events.count) {
        const struct pt_span span = pt_track_event_span(track, index);
        sums->total += fmax(span.end_ns - fmax(span.start_ns, sums->known_ns), 0);
        sums->known_ns = fmax(sums->known_ns, span.end_ns);
    } else if (index && isfinite(track->values.items[index].value)) {
        const double length_ns =
            pt_track_sample_time(track, index) - pt_track_sample_time(track, index - 1);
        sums->total += track->values.items[index].value * (track->info.sum ? 1 : length_ns);
        sums->known_ns += length_ns;
    }
}

static bool add_up(struct pt_indexed_track *track)
{
    struct pt_track_sums sums = {0};
    for (size_t i = 0; i <= length_of(track); i++) {
        if (i % SUMS_STEP == 0 && !PT_APPEND(&track->sums, sums))
            return false;
        if (i < length_of(track))
            add_item(track, i, &sums);
    }
    return true;
}

static bool place_event(struct pt_indexed_track *track, size_t index, bool marked)
{
    const struct pt_span span = pt_track_event_span(track, index);
    size_t subtrack = 0;
    while (subtrack < track->subtracks.count &&
           PT_LAST(&track->subtracks.items[subtrack])->span.end_ns > span.start_ns)
        subtrack++;
    return subtrack == PT_MAX_SUBTRACKS ||
           ((subtrack < track->subtracks.count || PT_APPEND(&track->subtracks, (pt_subtrack){0})) &&
            pt_subtrack_add(&track->subtracks.items[subtrack], span, (uint32_t)index, marked));
}

/* A frame starts where the one before ends; where bars overlap, no sooner than that one starts. */
static bool index_window(struct pt_indexed_track *track, const struct pt_trace *trace)
{
    uint64_t before_ns = trace->first_ns;
    PT_EACH (bar, &track->window->bars) {
        const uint64_t end_ns = PT_MAX(bar->end_ns, before_ns);
        const uint64_t time_ns = PT_MIN((uint64_t)fmin(bar->time_ns, 0x1p63), end_ns - before_ns);
        if (!PT_APPEND(&track->events, (struct pt_timed_event){end_ns - time_ns, time_ns, 0}) ||
            !place_event(track, track->events.count - 1, bar->over))
            return false;
        before_ns = end_ns - (pt_window_is_gapless(&track->window->window) ? 0 : time_ns);
    }
    return true;
}

static bool index_events(struct pt_indexed_track *track, struct pt_track_data *data)
{
    struct pt_timed_event *events = track->events.items = data->events.items;
    const size_t count = track->events.count = data->events.count;
    size_t apart = 1;
    put_in_order(events, count, sizeof *events, compare_events);
    while (apart < count &&
           events[apart - 1].start_ns + events[apart - 1].duration_ns <= events[apart].start_ns)
        apart++;
    if (apart == count)
        return PT_APPEND(
            &track->subtracks,
            (pt_subtrack){.count = count, .events = events, .origin_ns = track->origin_ns});
    for (size_t i = 0; i < count; i++)
        if (!place_event(track, i, false))
            return false;
    return true;
}

static bool index_values(struct pt_indexed_track *track, struct pt_track_data *data)
{
    track->values.items = data->values.items;
    track->values.count = data->values.count;
    put_in_order(data->values.items, data->values.count, sizeof *data->values.items,
                 compare_values);
    PT_EACH (sample, &track->values) {
        if (!isfinite(sample->value))
            continue;
        track->first = track->samples++ ? track->first : sample->value;
        track->least = fmin(track->least, sample->value);
        track->most = fmax(track->most, sample->value);
        track->added += sample->value;
    }
    return true;
}

static bool append_track(struct pt_track_index *tracks, const struct pt_track_info *info,
                         const struct pt_window_bars *window)
{
    return PT_APPEND(tracks, (struct pt_indexed_track){*info, window, tracks->trace->first_ns,
                                                       .first = NAN, .least = NAN, .most = NAN});
}

static bool add_window(struct pt_track_index *tracks, const struct pt_window_bars *window)
{
    static const char *const descriptions[] = {
        [PT_FROM_LAYER] = "Each frame, from one present to the next.",
        [PT_FROM_FRAMESTATS] = "Each frame that Android's views drew, up to its end.",
        [PT_FROM_TABLE] = "Each frame that Android's views drew.",
        [PT_FROM_SURFACE] = "From one buffer on the screen to the next, as SurfaceFlinger saw it.",
        [PT_FROM_TIMELINE] = "Each frame of the app in SurfaceFlinger's frame timeline.",
        [PT_FROM_COMPOSITOR] = "Each frame that SurfaceFlinger composed, until it was shown."};
    const struct pt_track_info info = {window->window.id,
                                       PT_HOLDS_EVENTS,
                                       "trace.frames",
                                       "Frames",
                                       window->window.name,
                                       "",
                                       (char *)descriptions[window->window.source],
                                       .absent_because = ""};
    return append_track(tracks, &info, window) && index_window(PT_LAST(tracks), tracks->trace);
}

static bool add_track(struct pt_track_index *tracks, struct pt_track_data *data)
{
    if (!append_track(tracks, &data->track, NULL))
        return false;
    PT_LAST(tracks)->info.sum &= data->track.kind == PT_HOLDS_COUNTER;
    return (data->track.kind == PT_HOLDS_EVENTS ? index_events : index_values)(PT_LAST(tracks),
                                                                               data);
}

struct turn {
    struct pt_track_data *data;
    size_t place;
    bool added;
};

static int compare_turns(const void *left, const void *right)
{
    const struct turn *a = left, *b = right;
    const int by_rank = pt_compare_u32(&a->data->track.rank, &b->data->track.rank);
    return by_rank ? by_rank : (a->place > b->place) - (a->place < b->place);
}

/* Groups with events come first, and in each group its events; the rest keep their order. */
static bool add_groups(struct pt_track_index *tracks, bool absent)
{
    const size_t count = tracks->trace->tracks.count;
    struct turn *turns = calloc(count + 1, sizeof *turns);
    bool ok = turns != NULL;
    for (size_t i = 0; ok && i < count; i++) {
        struct pt_track_data *data = tracks->trace->tracks.items[i];
        const char *why = data->track.absent_because;
        turns[i] = (struct turn){data, i, (why && *why) != absent};
    }
    if (ok)
        put_in_order(turns, count, sizeof *turns, compare_turns);
    for (size_t lead = 0; ok && lead < 2 * count; lead++) {
        const struct turn *leader = &turns[lead % count];
        if (leader->added || (lead < count && !leader->data->events.count))
            continue;
        for (size_t at = 0; ok && at < 2 * count; at++) {
            struct turn *turn = &turns[at % count];
            if (turn->added || (at < count && !turn->data->events.count) ||
                strcmp(turn->data->track.group, leader->data->track.group) != 0)
                continue;
            turn->added = true;
            ok = add_track(tracks, turn->data);
        }
    }
    free(turns);
    return ok;
}

bool pt_track_index_build(struct pt_track_index *tracks, const struct pt_trace *trace)
{
    *tracks = (struct pt_track_index){.trace = trace,
                                      .end_ns = (double)(trace->last_ns - trace->first_ns)};
    PT_EACH (window, &trace->windows)
        if ((*window)->bars.count && !add_window(tracks, *window))
            return false;
    if (!add_groups(tracks, false) || !add_groups(tracks, true))
        return false;
    PT_EACH (track, tracks)
        if (!add_up(track))
            return false;
    return true;
}

void pt_track_index_free(struct pt_track_index *tracks)
{
    PT_EACH (track, tracks) {
        PT_EACH (subtrack, &track->subtracks)
            PT_VEC_FREE(subtrack);
        PT_VEC_FREE(&track->subtracks);
        PT_VEC_FREE(&track->sums);
        if (track->window)
            PT_VEC_FREE(&track->events);
    }
    PT_VEC_FREE(tracks);
}

/* The events that start before that time, or the samples up to it. */
static size_t items_before(const struct pt_indexed_track *track, double time_ns)
{
    size_t low = 0;
    for (size_t high = length_of(track); low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (track->events.count ? pt_track_event_span(track, middle).start_ns < time_ns
                                : pt_track_sample_time(track, middle) <= time_ns)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static struct pt_track_sums totals_at(const struct pt_indexed_track *track, double time_ns)
{
    const size_t count = items_before(track, time_ns);
    struct pt_track_sums at = track->sums.items[count / SUMS_STEP];
    for (size_t i = count - count % SUMS_STEP; i < count; i++)
        add_item(track, i, &at);
    if (count && track->events.count) {
        at.total -= fmax(at.known_ns - time_ns, 0);
    } else if (count && count < track->values.count) {
        const double before_ns = pt_track_sample_time(track, count - 1);
        const double part =
            (time_ns - before_ns) / (pt_track_sample_time(track, count) - before_ns);
        struct pt_track_sums next = {0};
        add_item(track, count, &next);
        at.total += part * next.total;
        at.known_ns += part * next.known_ns;
    }
    return at;
}

struct pt_track_figures pt_track_figures(const struct pt_indexed_track *track,
                                         struct pt_span stretch)
{
    const struct pt_track_sums from = totals_at(track, stretch.start_ns),
                               to = totals_at(track, stretch.end_ns);
    const double total = to.total - from.total, known_ns = to.known_ns - from.known_ns;
    if (track->info.kind == PT_HOLDS_EVENTS)
        return (struct pt_track_figures){items_before(track, stretch.end_ns) -
                                             items_before(track, stretch.start_ns),
                                         total, NAN, 0};
    /* Rounding in the running totals must not take an average past what was seen. */
    const double average = fmax(track->least, fmin(total / known_ns, track->most));
    return (struct pt_track_figures){.value = !(known_ns > 0)   ? NAN
                                              : track->info.sum ? total
                                                                : average,
                                     .known_ns = known_ns};
}

struct pt_frame_figures pt_track_frames(const struct pt_indexed_track *track,
                                        struct pt_span stretch)
{
    const size_t first = items_before(track, stretch.start_ns);
    return pt_frames_of_bars(track->window, first, items_before(track, stretch.end_ns) - first);
}
