#include "analysis/strips.h"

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

static size_t length_of(const struct pt_strip *strip)
{
    return strip->events.count + strip->values.count;
}

static void add_item(const struct pt_strip *strip, size_t index, struct pt_strip_sums *sums)
{
    if (strip->events.count) {
        const struct pt_span span = pt_strip_span(strip, index);
        sums->total += fmax(span.end_ns - fmax(span.start_ns, sums->known_ns), 0);
        sums->known_ns = fmax(sums->known_ns, span.end_ns);
    } else if (index && isfinite(strip->values.items[index].value)) {
        const double length_ns =
            pt_strip_sample_time(strip, index) - pt_strip_sample_time(strip, index - 1);
        sums->total += strip->values.items[index].value * (strip->info.sum ? 1 : length_ns);
        sums->known_ns += length_ns;
    }
}

static bool add_up(struct pt_strip *strip)
{
    struct pt_strip_sums sums = {0};
    for (size_t i = 0; i <= length_of(strip); i++) {
        if (i % SUMS_STEP == 0 && !PT_APPEND(&strip->sums, sums))
            return false;
        if (i < length_of(strip))
            add_item(strip, i, &sums);
    }
    return true;
}

static bool place_event(struct pt_strip *strip, size_t index, bool marked)
{
    const struct pt_span span = pt_strip_span(strip, index);
    size_t lane = 0;
    while (lane < strip->lanes.count &&
           PT_LAST(&strip->lanes.items[lane])->span.end_ns > span.start_ns)
        lane++;
    return lane == PT_MOST_LANES ||
           ((lane < strip->lanes.count || PT_APPEND(&strip->lanes, (pt_lane){0})) &&
            pt_lane_add(&strip->lanes.items[lane], span, (uint32_t)index, marked));
}

/* A frame starts where the one before ends; on Android, no sooner than that one starts. */
static bool index_window(struct pt_strip *strip, const struct pt_recording *recording)
{
    uint64_t before_ns = recording->first_ns;
    PT_EACH (bar, &strip->window->bars) {
        const uint64_t end_ns = PT_MAX(bar->end_ns, before_ns);
        const uint64_t time_ns = PT_MIN((uint64_t)fmin(bar->time_ns, 0x1p63), end_ns - before_ns);
        if (!PT_APPEND(&strip->events, (struct pt_timed_event){end_ns - time_ns, time_ns, 0}) ||
            !place_event(strip, strip->events.count - 1, pt_bar_is_over(bar, recording->budget_ns)))
            return false;
        before_ns = end_ns - (pt_window_is_android(&strip->window->window) ? time_ns : 0);
    }
    return true;
}

static bool index_events(struct pt_strip *strip, struct pt_track_data *track)
{
    struct pt_timed_event *events = strip->events.items = track->events.items;
    const size_t count = strip->events.count = track->events.count;
    size_t apart = 1;
    put_in_order(events, count, sizeof *events, compare_events);
    while (apart < count &&
           events[apart - 1].start_ns + events[apart - 1].duration_ns <= events[apart].start_ns)
        apart++;
    if (apart == count)
        return PT_APPEND(
            &strip->lanes,
            (pt_lane){.count = count, .events = events, .origin_ns = strip->origin_ns});
    for (size_t i = 0; i < count; i++)
        if (!place_event(strip, i, false))
            return false;
    return true;
}

static bool index_values(struct pt_strip *strip, struct pt_track_data *track)
{
    strip->values.items = track->values.items;
    strip->values.count = track->values.count;
    put_in_order(track->values.items, track->values.count, sizeof *track->values.items,
                 compare_values);
    PT_EACH (sample, &strip->values) {
        if (!isfinite(sample->value))
            continue;
        strip->first = strip->samples++ ? strip->first : sample->value;
        strip->least = fmin(strip->least, sample->value);
        strip->most = fmax(strip->most, sample->value);
        strip->added += sample->value;
    }
    return true;
}

static bool add_strip(struct pt_strip_set *set, const struct pt_track_info *info,
                      const struct pt_window_bars *window)
{
    return PT_APPEND(set, (struct pt_strip){*info, window, set->recording->first_ns, .first = NAN,
                                            .least = NAN, .most = NAN});
}

static bool add_window(struct pt_strip_set *set, const struct pt_window_bars *window)
{
    const struct pt_track_info info = {window->window.id,
                                       PT_HOLDS_EVENTS,
                                       "trace.frames",
                                       "Frames",
                                       window->window.name,
                                       "",
                                       pt_window_is_android(&window->window)
                                           ? "Each frame that Android drew, up to its end."
                                           : "Each frame, from one present to the next.",
                                       .absent_because = ""};
    return add_strip(set, &info, window) && index_window(PT_LAST(set), set->recording);
}

static bool add_track(struct pt_strip_set *set, struct pt_track_data *track)
{
    if (!add_strip(set, &track->track, NULL))
        return false;
    PT_LAST(set)->info.sum &= track->track.kind == PT_HOLDS_COUNTER;
    return (track->track.kind == PT_HOLDS_EVENTS ? index_events : index_values)(PT_LAST(set),
                                                                                track);
}

struct turn {
    struct pt_track_data *track;
    size_t place;
    bool added;
};

static int compare_turns(const void *left, const void *right)
{
    const struct turn *a = left, *b = right;
    const int by_rank = pt_compare_u32(&a->track->track.rank, &b->track->track.rank);
    return by_rank ? by_rank : (a->place > b->place) - (a->place < b->place);
}

/* Groups with events come first, and in each group its events; the rest keep their order. */
static bool add_groups(struct pt_strip_set *set, bool absent)
{
    const size_t count = set->recording->tracks.count;
    struct turn *turns = calloc(count + 1, sizeof *turns);
    bool ok = turns != NULL;
    for (size_t i = 0; ok && i < count; i++) {
        struct pt_track_data *track = set->recording->tracks.items[i];
        const char *why = track->track.absent_because;
        turns[i] = (struct turn){track, i, (why && *why) != absent};
    }
    if (ok)
        put_in_order(turns, count, sizeof *turns, compare_turns);
    for (size_t lead = 0; ok && lead < 2 * count; lead++) {
        const struct turn *leader = &turns[lead % count];
        if (leader->added || (lead < count && !leader->track->events.count))
            continue;
        for (size_t at = 0; ok && at < 2 * count; at++) {
            struct turn *turn = &turns[at % count];
            if (turn->added || (at < count && !turn->track->events.count) ||
                strcmp(turn->track->track.group, leader->track->track.group) != 0)
                continue;
            turn->added = true;
            ok = add_track(set, turn->track);
        }
    }
    free(turns);
    return ok;
}

bool pt_strip_build(struct pt_strip_set *set, const struct pt_recording *recording)
{
    *set = (struct pt_strip_set){.recording = recording,
                                 .end_ns = (double)(recording->last_ns - recording->first_ns)};
    PT_EACH (window, &recording->windows)
        if ((*window)->bars.count && !add_window(set, *window))
            return false;
    if (!add_groups(set, false) || !add_groups(set, true))
        return false;
    PT_EACH (strip, set)
        if (!add_up(strip))
            return false;
    return true;
}

void pt_strip_free(struct pt_strip_set *set)
{
    PT_EACH (strip, set) {
        PT_EACH (lane, &strip->lanes)
            PT_VEC_FREE(lane);
        PT_VEC_FREE(&strip->lanes);
        PT_VEC_FREE(&strip->sums);
        if (strip->window)
            PT_VEC_FREE(&strip->events);
    }
    PT_VEC_FREE(set);
}

/* The events that start before that time, or the samples up to it. */
static size_t items_before(const struct pt_strip *strip, double time_ns)
{
    size_t low = 0;
    for (size_t high = length_of(strip); low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (strip->events.count ? pt_strip_span(strip, middle).start_ns < time_ns
                                : pt_strip_sample_time(strip, middle) <= time_ns)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static struct pt_strip_sums totals_at(const struct pt_strip *strip, double time_ns)
{
    const size_t count = items_before(strip, time_ns);
    struct pt_strip_sums at = strip->sums.items[count / SUMS_STEP];
    for (size_t i = count - count % SUMS_STEP; i < count; i++)
        add_item(strip, i, &at);
    if (count && strip->events.count) {
        at.total -= fmax(at.known_ns - time_ns, 0);
    } else if (count && count < strip->values.count) {
        const double before_ns = pt_strip_sample_time(strip, count - 1);
        const double part =
            (time_ns - before_ns) / (pt_strip_sample_time(strip, count) - before_ns);
        struct pt_strip_sums next = {0};
        add_item(strip, count, &next);
        at.total += part * next.total;
        at.known_ns += part * next.known_ns;
    }
    return at;
}

struct pt_strip_figures pt_strip_figures(const struct pt_strip *strip, struct pt_span stretch)
{
    const struct pt_strip_sums from = totals_at(strip, stretch.start_ns),
                               to = totals_at(strip, stretch.end_ns);
    const double total = to.total - from.total, known_ns = to.known_ns - from.known_ns;
    if (strip->info.kind == PT_HOLDS_EVENTS)
        return (struct pt_strip_figures){items_before(strip, stretch.end_ns) -
                                             items_before(strip, stretch.start_ns),
                                         total, NAN, 0};
    /* Rounding in the running totals must not take an average past what was seen. */
    const double average = fmax(strip->least, fmin(total / known_ns, strip->most));
    return (struct pt_strip_figures){.value = !(known_ns > 0)   ? NAN
                                              : strip->info.sum ? total
                                                                : average,
                                     .known_ns = known_ns};
}

struct pt_frame_figures pt_strip_frames(const struct pt_strip_set *set,
                                        const struct pt_strip *strip, struct pt_span stretch)
{
    const size_t first = items_before(strip, stretch.start_ns);
    return pt_frames_of_bars(strip->window, first, items_before(strip, stretch.end_ns) - first,
                             set->recording->budget_ns);
}
