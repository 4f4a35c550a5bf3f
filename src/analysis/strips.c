#include "analysis/strips.h"

#include <math.h>
#include <string.h>

/* Of two that start together, the longer holds the other. */
static int compare_events(const void *left, const void *right)
{
    const struct pt_timed_event *a = left, *b = right;
    if (a->start_ns != b->start_ns)
        return a->start_ns < b->start_ns ? -1 : 1;
    return (a->duration_ns < b->duration_ns) - (a->duration_ns > b->duration_ns);
}

static int compare_steps(const void *left, const void *right)
{
    const struct pt_strip_step *a = left, *b = right;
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

static void add_up(struct pt_strip *strip)
{
    for (size_t i = 1; i < strip->steps.count; i++) {
        struct pt_strip_step *step = &strip->steps.items[i];
        const double length_ns = step->time_ns - step[-1].time_ns;
        const bool known = !isnan(step->value);
        step->total = step[-1].total + (!known            ? 0
                                        : strip->info.sum ? step->value
                                                          : step->value * length_ns);
        step->known_ns = step[-1].known_ns + (known ? length_ns : 0);
    }
}

static bool place_event(struct pt_strip *strip, size_t index, bool marked)
{
    const struct pt_span span = pt_strip_span(strip, index);
    size_t lane = 0;
    while (lane < strip->lanes.count &&
           PT_LAST(&strip->lanes.items[lane])->span.end_ns > span.start_ns)
        lane++;
    if (lane < PT_MOST_LANES &&
        !((lane < strip->lanes.count || PT_APPEND(&strip->lanes, (pt_lane){0})) &&
          pt_lane_add(&strip->lanes.items[lane], span, (uint32_t)index, marked)))
        return false;
    if (strip->steps.count && PT_LAST(&strip->steps)->time_ns >= span.start_ns) {
        PT_LAST(&strip->steps)->time_ns = fmax(PT_LAST(&strip->steps)->time_ns, span.end_ns);
        return true;
    }
    return PT_APPEND(&strip->steps, (struct pt_strip_step){span.start_ns, .value = 0}) &&
           PT_APPEND(&strip->steps, (struct pt_strip_step){span.end_ns, .value = 1});
}

static bool index_window(struct pt_strip *strip, const struct pt_recording *recording)
{
    uint64_t before_ns = 0;
    PT_EACH (bar, &strip->window->bars) {
        const uint64_t end_ns = PT_MAX(bar->end_ns - recording->first_ns, before_ns);
        const uint64_t time_ns = (uint64_t)fmin(bar->time_ns, (double)(end_ns - before_ns));
        if (!PT_APPEND(&strip->events, (struct pt_timed_event){end_ns - time_ns, time_ns, 0}) ||
            !place_event(strip, strip->events.count - 1,
                         recording->budget_ns && bar->time_ns > (double)recording->budget_ns))
            return false;
        before_ns = end_ns;
    }
    return true;
}

static bool index_events(struct pt_strip *strip, const struct pt_track_data *track,
                         uint64_t first_ns)
{
    PT_EACH (event, &track->events)
        if (!PT_APPEND(&strip->events, (struct pt_timed_event){event->start_ns - first_ns,
                                                               event->duration_ns, event->name}))
            return false;
    put_in_order(strip->events.items, strip->events.count, sizeof *strip->events.items,
                 compare_events);
    for (size_t i = 0; i < strip->events.count; i++)
        if (!place_event(strip, i, false))
            return false;
    return true;
}

static bool index_values(struct pt_strip *strip, const struct pt_track_data *track,
                         uint64_t first_ns)
{
    PT_EACH (sample, &track->values) {
        const double value = isfinite(sample->value) ? sample->value : NAN;
        if (!PT_APPEND(&strip->steps, (struct pt_strip_step){(double)(sample->time_ns - first_ns),
                                                             .value = value}))
            return false;
        strip->least = fmin(strip->least, value);
        strip->most = fmax(strip->most, value);
    }
    put_in_order(strip->steps.items, strip->steps.count, sizeof *strip->steps.items, compare_steps);
    return true;
}

static bool add_window(struct pt_strip_set *set, const struct pt_window_bars *window)
{
    const struct pt_track_info info = {window->window.id,
                                       PT_HOLDS_EVENTS,
                                       "trace.frames",
                                       "Frames",
                                       window->window.name,
                                       "",
                                       "Each frame, from one present to the next.",
                                       .absent_because = ""};
    return PT_APPEND(set, (struct pt_strip){info, window, .least = NAN, .most = NAN}) &&
           index_window(PT_LAST(set), set->recording);
}

static bool add_track(struct pt_strip_set *set, const struct pt_track_data *track)
{
    if (!PT_APPEND(set, (struct pt_strip){track->track, .least = NAN, .most = NAN}))
        return false;
    PT_LAST(set)->info.sum &= track->track.kind == PT_HOLDS_COUNTER;
    return (track->track.kind == PT_HOLDS_EVENTS ? index_events : index_values)(
        PT_LAST(set), track, set->recording->first_ns);
}

/* Groups with events come first, and in each group its events; the rest keep their order. */
static bool add_groups(struct pt_strip_set *set, bool absent)
{
    const size_t count = set->recording->tracks.count;
    struct pt_track_data *const *tracks = set->recording->tracks.items;
    bool *added = calloc(count + 1, sizeof *added), ok = added != NULL;
    for (size_t i = 0; ok && i < count; i++)
        added[i] = (tracks[i]->track.absent_because && *tracks[i]->track.absent_because) != absent;
    for (size_t lead = 0; ok && lead < 2 * count; lead++) {
        const struct pt_track_data *leader = tracks[lead % count];
        if (added[lead % count] || (lead < count && !leader->events.count))
            continue;
        for (size_t at = 0; ok && at < 2 * count; at++) {
            const struct pt_track_data *track = tracks[at % count];
            if (added[at % count] || (at < count && !track->events.count) ||
                strcmp(track->track.group, leader->track.group) != 0)
                continue;
            added[at % count] = true;
            ok = add_track(set, track);
        }
    }
    free(added);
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
        add_up(strip);
    return true;
}

void pt_strip_free(struct pt_strip_set *set)
{
    PT_EACH (strip, set) {
        PT_EACH (lane, &strip->lanes)
            PT_VEC_FREE(lane);
        PT_VEC_FREE(&strip->lanes);
        PT_VEC_FREE(&strip->events);
        PT_VEC_FREE(&strip->steps);
    }
    PT_VEC_FREE(set);
}

static size_t events_before(const struct pt_strip *strip, double time_ns)
{
    size_t low = 0;
    for (size_t high = strip->events.count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if ((double)strip->events.items[middle].start_ns < time_ns)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The totals up to that time. */
static struct pt_strip_step totals_at(const struct pt_strip *strip, double time_ns)
{
    const struct pt_strip_step *steps = strip->steps.items;
    size_t low = 0;
    for (size_t high = strip->steps.count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (steps[middle].time_ns <= time_ns)
            low = middle + 1;
        else
            high = middle;
    }
    if (low == 0)
        return (struct pt_strip_step){0};
    struct pt_strip_step at = steps[low - 1];
    if (low < strip->steps.count) {
        const double part = (time_ns - at.time_ns) / (steps[low].time_ns - at.time_ns);
        at.total += part * (steps[low].total - at.total);
        at.known_ns += part * (steps[low].known_ns - at.known_ns);
    }
    return at;
}

struct pt_strip_figures pt_strip_figures(const struct pt_strip *strip, struct pt_span stretch)
{
    const struct pt_strip_step from = totals_at(strip, stretch.start_ns),
                               to = totals_at(strip, stretch.end_ns);
    const double total = to.total - from.total, known_ns = to.known_ns - from.known_ns;
    if (strip->info.kind == PT_HOLDS_EVENTS)
        return (struct pt_strip_figures){events_before(strip, stretch.end_ns) -
                                             events_before(strip, stretch.start_ns),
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
    const size_t first = events_before(strip, stretch.start_ns);
    return pt_frames_of_bars(strip->window->bars.items + first,
                             events_before(strip, stretch.end_ns) - first,
                             set->recording->budget_ns);
}
