#include "model/trace.h"

#include <math.h>
#include <string.h>

enum {
    STEP_BITS = 10,
    STEPS = 1 << STEP_BITS,
    JITTER_NS = 1000000, /* of the instants at which a display says that it showed a buffer */
};

/* Times below 2 * STEPS have a bucket each; above that, each octave has STEPS. */
static size_t bucket_of(double time_ns)
{
    uint64_t time = (uint64_t)fmin(time_ns, 0x1p41 - 1);
    unsigned shift =
        time < 2 * (uint64_t)STEPS ? 0 : 63U - (unsigned)__builtin_clzll(time) - STEP_BITS;
    return (size_t)shift * STEPS + (size_t)(time >> shift);
}

double pt_bucket_time_ns(size_t bucket)
{
    size_t shift = bucket < 2 * (size_t)STEPS ? 0 : bucket / STEPS - 1;
    return ldexp((double)(bucket - shift * STEPS) + (shift ? 0.5 : 0), (int)shift);
}

const char *pt_trace_name(const struct pt_trace *trace, uint32_t id)
{
    const char *text = id ? pt_map_get(&trace->names, id) : NULL;
    return text ? text : "";
}

static void cover(struct pt_trace *trace, uint64_t start_ns, uint64_t end_ns)
{
    trace->first_ns = trace->last_ns ? PT_MIN(trace->first_ns, start_ns) : start_ns;
    trace->last_ns = PT_MAX(trace->last_ns, end_ns);
}

/* Sets `item` to the one with that id, which is added if it is new; NULL when out of memory. */
#define FIND_OR_ADD(item, list, map, id)                                                           \
    do {                                                                                           \
        (item) = pt_map_get(map, id);                                                              \
        if (!(item) && PT_RESERVE(list, 1) && ((item) = calloc(1, sizeof *(item)))) {              \
            (list)->items[(list)->count++] = (item);                                               \
            (item) = pt_map_put(map, id, item) ? (item) : NULL;                                    \
        }                                                                                          \
    } while (0)

static bool add_name(struct pt_trace *trace, struct pt_name *name, struct pt_error *err)
{
    if (!name->id || pt_map_get(&trace->names, name->id))
        return true;
    if (trace->names.used >= PT_MAX_NAMES)
        return PT_FAIL(err, "it has more than %d names", PT_MAX_NAMES);
    if (!pt_map_put(&trace->names, name->id, name->text))
        return PT_FAIL_MEMORY(err);
    name->text = NULL;
    return true;
}

static bool add_window(struct pt_trace *trace, struct pt_window *window, struct pt_error *err)
{
    struct pt_window_bars *known =
        window->id ? pt_map_get(&trace->windows_by_id, window->id) : NULL;
    if (!window->id || !window->parts.count || window->parts.count > PT_MAX_PARTS ||
        (known && known->window.parts.count != window->parts.count) ||
        (known && known->window.source != window->source))
        return PT_FAIL(err, "a window needs an id, and the same 1 to %d parts throughout",
                       PT_MAX_PARTS);
    if (!known && trace->windows.count >= PT_MAX_WINDOWS)
        return PT_FAIL(err, "it has more than %d windows", PT_MAX_WINDOWS);
    uint32_t *histogram =
        known ? known->totals.histogram : calloc(PT_TIME_BUCKETS, sizeof *histogram);
    if (histogram)
        FIND_OR_ADD(known, &trace->windows, &trace->windows_by_id, window->id);
    if (!known) {
        free(histogram);
        return PT_FAIL_MEMORY(err);
    }
    trace->default_budget |= !trace->budget_ns;
    if (!trace->budget_ns)
        trace->budget_ns = pt_window_is_android(window) && window->period_ns ? window->period_ns
                                                                             : PT_DEFAULT_BUDGET_NS;
    struct pt_window old = known->window;
    known->window = *window;
    known->totals.histogram = histogram;
    *window = old;
    return true;
}

static float time_at(const pt_u64s *times_ns, size_t index)
{
    return times_ns->count && times_ns->items[index] != PT_NO_STAMP ? (float)times_ns->items[index]
                                                                    : NAN;
}

/* A game chooses its own rate, which on a fast display is seldom the display's. */
uint64_t pt_window_budget_ns(const struct pt_trace *trace, const struct pt_window *window)
{
    return !trace->budget_ns || (trace->default_budget && pt_window_is_gapless(window))
               ? PT_DEFAULT_BUDGET_NS
               : trace->budget_ns;
}

static bool is_over(const struct pt_trace *trace, const struct pt_window *window,
                    const struct pt_bar *bar)
{
    if (pt_bar_goes_by_deadline(trace, bar))
        return bar->timeliness == PT_LATE;
    return bar->time_ns > (double)pt_window_budget_ns(trace, window) +
                              (window->source == PT_FROM_SURFACE ? JITTER_NS : 0);
}

void pt_bar_totals_add(struct pt_bar_totals *totals, const struct pt_bar *bar)
{
    if (totals->frames++ && bar[-1].number + 1 == bar->number) {
        totals->steps++;
        totals->steps_ns += (double)bar->end_ns - (double)bar[-1].end_ns;
    }
    totals->over_budget += bar->over;
    totals->deadline_frames += bar->timeliness != PT_NO_DEADLINE;
    totals->late += bar->timeliness == PT_LATE;
    totals->time_ns += bar->time_ns;
    totals->watched_ns += bar->cpu_use ? bar->time_ns : 0;
    totals->cpu_ns += bar->time_ns * bar->cpu_use / PT_WHOLE_CORE;
    for (size_t part = 0; part < PT_MAX_PARTS; part++)
        totals->parts_ns[part] += bar->parts_ns[part];
    if (!isnan(bar->gpu_ns)) {
        totals->gpu_frames++;
        totals->gpu_ns += bar->gpu_ns;
    }
    if (!isnan(bar->gpu_ns) && bar->timeliness == PT_LATE) {
        totals->late_ns += bar->time_ns;
        totals->late_gpu_ns += bar->gpu_ns;
    }
}

static void count_bar(struct pt_trace *trace, struct pt_window_bars *window,
                      const struct pt_bar *bar)
{
    struct pt_bar_totals *totals = &window->totals;
    totals->lost = bar->number - 1 - totals->frames;
    pt_bar_totals_add(totals, bar);
    totals->histogram[bucket_of(bar->time_ns)]++;
    uint64_t time_ns = (uint64_t)fmin(bar->time_ns, 0x1p63);
    cover(trace, bar->end_ns - PT_MIN(time_ns, bar->end_ns), bar->end_ns);
}

static void add_deadline(struct pt_bar *bar, const struct pt_window *window,
                         const struct pt_bars *bars, size_t index)
{
    if (index < bars->deadline_ns.count)
        bar->deadline_ns = (float)bars->deadline_ns.items[index];
    if (index < bars->timeliness.count && bars->timeliness.items[index] <= PT_LATE)
        bar->timeliness = (uint8_t)bars->timeliness.items[index];
    if (index < bars->flags.count && pt_window_is_traced(window))
        bar->jank = (uint16_t)bars->flags.items[index];
}

static bool add_details(struct pt_window_bars *window, const struct pt_bars *bars)
{
    const size_t parts = window->window.parts.count;
    for (size_t i = 0; pt_window_is_android(&window->window) && i < bars->end_ns.count; i++) {
        struct pt_bar_detail detail = {
            .span_ns = i < bars->span_ns.count ? bars->span_ns.items[i] : 0,
            .deadline_ns = i < bars->deadline_ns.count ? bars->deadline_ns.items[i] : 0,
            .flags = i < bars->flags.count ? bars->flags.items[i] : 0};
        memcpy(detail.parts_ns, &bars->parts_ns.items[i * parts], parts * sizeof(uint64_t));
        if (!PT_APPEND(&window->details, detail)) {
            window->details.count = window->bars.count;
            return false;
        }
    }
    return true;
}

#define KEEP_LAST(list, kept)                                                                      \
    (memmove((list)->items, (list)->items + (list)->count - (kept),                                \
             (kept) * sizeof *(list)->items),                                                      \
     (list)->count = (kept))

static void take_back_tentative(struct pt_window_bars *window)
{
    if (!window->tentative)
        return;
    for (; window->tentative; window->tentative--) {
        const struct pt_bar *bar = &window->bars.items[--window->bars.count];
        window->totals.histogram[bucket_of(bar->time_ns)]--;
        if (window->unfinished == bar->number)
            window->unfinished = 0;
    }
    window->details.count = PT_MIN(window->details.count, window->bars.count);
    window->totals = window->settled;
}

struct pt_kept_bar pt_window_keep(const struct pt_window_bars *window, size_t index)
{
    struct pt_kept_bar kept = {0};
    for (size_t back = 0; back <= PT_MIN(index, PT_FRAMES_IN_FLIGHT); back++)
        kept.run[PT_FRAMES_IN_FLIGHT - back] = window->bars.items[index - back];
    return kept;
}

static void remember_worst(struct pt_window_bars *window, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        struct pt_kept_bar *least = window->forgotten;
        for (struct pt_kept_bar *each = least; each < window->forgotten + PT_WORST_FRAMES; each++)
            if (each->run[PT_FRAMES_IN_FLIGHT].time_ns < least->run[PT_FRAMES_IN_FLIGHT].time_ns)
                least = each;
        if (window->bars.items[i].time_ns > least->run[PT_FRAMES_IN_FLIGHT].time_ns)
            *least = pt_window_keep(window, i);
    }
}

static bool add_bars(struct pt_trace *trace, const struct pt_bars *bars, struct pt_error *err)
{
    struct pt_window_bars *window =
        bars->window ? pt_map_get(&trace->windows_by_id, bars->window) : NULL;
    if (!window)
        return true;
    take_back_tentative(window);
    const size_t count = bars->end_ns.count, parts = window->window.parts.count;
    if (bars->parts_ns.count != count * parts ||
        (bars->gpu_ns.count && bars->gpu_ns.count != count) ||
        (bars->top_pass.count && bars->top_pass.count != count) ||
        bars->top_pass_ns.count != bars->top_pass.count || bars->first > UINT32_MAX - count ||
        bars->first <= window->totals.frames + window->totals.lost)
        return PT_FAIL(err, "the lists of some frames do not fit together, or repeat a frame");
    if (trace->most_bars && window->bars.count >= 2 * trace->most_bars) {
        remember_worst(window, window->bars.count - trace->most_bars);
        KEEP_LAST(&window->bars, trace->most_bars);
        if (window->details.count)
            KEEP_LAST(&window->details, trace->most_bars);
    }
    if (!PT_RESERVE(&window->bars, count) || !add_details(window, bars))
        return PT_FAIL_MEMORY(err);
    window->settled = window->totals;
    window->tentative = bars->tentative ? count : 0;
    if (bars->unfinished && count)
        window->unfinished = bars->first + (uint32_t)count - 1;
    for (size_t i = 0; i < count; i++) {
        struct pt_bar *bar = &window->bars.items[window->bars.count++];
        *bar = (struct pt_bar){bars->end_ns.items[i], bars->first + (uint32_t)i,
                               bars->top_pass.count ? bars->top_pass.items[i] : 0,
                               .gpu_ns = time_at(&bars->gpu_ns, i),
                               .top_pass_ns = time_at(&bars->top_pass_ns, i)};
        for (size_t part = 0; part < parts; part++) {
            bar->parts_ns[part] = (float)bars->parts_ns.items[i * parts + part];
            bar->time_ns += (double)bars->parts_ns.items[i * parts + part];
        }
        if (i < bars->cpu_use.count)
            bar->cpu_use = (uint8_t)PT_MIN(bars->cpu_use.items[i], PT_WHOLE_CORE);
        add_deadline(bar, &window->window, bars, i);
        bar->over = is_over(trace, &window->window, bar);
        count_bar(trace, window, bar);
    }
    return true;
}

static bool add_pass_costs(struct pt_trace *trace, const struct pt_pass_costs *costs,
                           struct pt_error *err)
{
    if (costs->names.count != costs->total_ns.count)
        return PT_FAIL(err, "the lists of some passes do not fit together");
    trace->pass_frames += costs->frames;
    for (size_t i = 0; i < costs->names.count; i++) {
        const uint32_t name = costs->names.items[i];
        struct pt_pass_total *pass;
        if (!*pt_trace_name(trace, name))
            continue;
        FIND_OR_ADD(pass, &trace->passes, &trace->passes_by_name, name);
        if (!pass)
            return PT_FAIL_MEMORY(err);
        *pass = (struct pt_pass_total){name, pass->total_ns + (double)costs->total_ns.items[i]};
    }
    return true;
}

static struct pt_track_data *track_of(const struct pt_trace *trace, uint32_t id)
{
    return id ? pt_map_get(&trace->tracks_by_id, id) : NULL;
}

const struct pt_track_data *pt_trace_captures(const struct pt_trace *trace)
{
    return track_of(trace, pt_id_of(0, "captures"));
}

bool pt_trace_was_capturing(const struct pt_trace *trace, const struct pt_bar *bar)
{
    const struct pt_track_data *captures = pt_trace_captures(trace);
    for (size_t i = 0; captures && i < captures->events.count; i++) {
        const struct pt_timed_event *capture = &captures->events.items[i];
        if (bar->end_ns > capture->start_ns &&
            (double)bar->end_ns - bar->time_ns < (double)(capture->start_ns + capture->duration_ns))
            return true;
    }
    return false;
}

const struct pt_bar *pt_window_unfinished(const struct pt_window_bars *window)
{
    const struct pt_bar *last = window && window->bars.count ? PT_LAST(&window->bars) : NULL;
    return last && last->number == window->unfinished ? last : NULL;
}

const char *pt_trace_remark(const struct pt_trace *trace, uint32_t id)
{
    PT_EACH (remark, &trace->remarks)
        if (remark->id == id)
            return remark->text;
    return NULL;
}

bool pt_trace_is_timed(const struct pt_trace *trace)
{
    PT_EACH (window, &trace->windows)
        if ((*window)->window.source == PT_FROM_TABLE)
            return false;
    return true;
}

void pt_trace_set_budget(struct pt_trace *trace, uint64_t budget_ns)
{
    trace->budget_ns = budget_ns;
    trace->default_budget = false;
    PT_EACH (window, &trace->windows) {
        (*window)->totals.over_budget = 0;
        PT_EACH (bar, &(*window)->bars) {
            bar->over = is_over(trace, &(*window)->window, bar);
            (*window)->totals.over_budget += bar->over;
        }
    }
}

static bool add_track(struct pt_trace *trace, struct pt_track_info *track, struct pt_error *err)
{
    struct pt_track_data *known;
    if (!track->id || (!track_of(trace, track->id) && trace->tracks.count >= PT_MAX_TRACKS))
        return PT_FAIL(err, "it has a track without an id, or more than %d tracks", PT_MAX_TRACKS);
    FIND_OR_ADD(known, &trace->tracks, &trace->tracks_by_id, track->id);
    if (!known)
        return PT_FAIL_MEMORY(err);
    struct pt_track_info old = known->track;
    known->track = *track;
    *track = old;
    return true;
}

static bool add_events(struct pt_trace *trace, const struct pt_events *events, struct pt_error *err)
{
    const size_t count = events->tracks.count;
    if (events->names.count != count || events->start_ns.count != count ||
        events->duration_ns.count != count)
        return PT_FAIL(err, "the lists of some events do not fit together");
    for (size_t i = 0; i < count; i++) {
        struct pt_track_data *track = track_of(trace, events->tracks.items[i]);
        const uint64_t start_ns = events->start_ns.items[i];
        const struct pt_timed_event event = {
            start_ns, PT_MIN(events->duration_ns.items[i], UINT64_MAX - start_ns),
            events->names.items[i]};
        if (!track)
            continue;
        if (!PT_APPEND(&track->events, event))
            return PT_FAIL_MEMORY(err);
        cover(trace, start_ns, start_ns + event.duration_ns);
    }
    return true;
}

static bool add_samples(struct pt_trace *trace, const struct pt_samples *samples,
                        struct pt_error *err)
{
    const size_t count = samples->tracks.count;
    if (samples->time_ns.count != count || samples->values.count != count)
        return PT_FAIL(err, "the lists of some samples do not fit together");
    for (size_t i = 0; i < count; i++) {
        struct pt_track_data *track = track_of(trace, samples->tracks.items[i]);
        const struct pt_timed_value value = {samples->time_ns.items[i], samples->values.items[i]};
        if (!track)
            continue;
        if (!PT_APPEND(&track->values, value))
            return PT_FAIL_MEMORY(err);
        cover(trace, value.time_ns, value.time_ns);
    }
    return true;
}

/* Exchanges `item` with the one in the list that has its id, or with a blank at its end. */
#define REPLACE(list, item)                                                                        \
    do {                                                                                           \
        size_t at = 0;                                                                             \
        while (at < (list)->count && (list)->items[at].id != (item)->id)                           \
            at++;                                                                                  \
        if (at < (list)->count ||                                                                  \
            (at < PT_MAX_REMARKS && PT_APPEND(list, (__typeof__(*(item))){0}))) {                  \
            const __typeof__(*(item)) old = (list)->items[at];                                     \
            (list)->items[at] = *(item);                                                           \
            *(item) = old;                                                                         \
        }                                                                                          \
    } while (0)

bool pt_trace_add(struct pt_trace *trace, struct pt_record *record, struct pt_error *err)
{
    switch (record->type) {
    case PT_RECORD_NAME:
        return add_name(trace, &record->as.name, err);
    case PT_RECORD_WINDOW:
        return add_window(trace, &record->as.window, err);
    case PT_RECORD_BARS:
        return add_bars(trace, &record->as.bars, err);
    case PT_RECORD_STALL:
        return pt_clues_add(&trace->stalls, record, trace->most_bars) || PT_FAIL_MEMORY(err);
    case PT_RECORD_SLOW_FRAME:
        return pt_clues_add(&trace->slow_frames, record, trace->most_bars) || PT_FAIL_MEMORY(err);
    case PT_RECORD_PASS_COSTS:
        return add_pass_costs(trace, &record->as.pass_costs, err);
    case PT_RECORD_TRACK:
        return add_track(trace, &record->as.track, err);
    case PT_RECORD_EVENTS:
        return add_events(trace, &record->as.events, err);
    case PT_RECORD_SAMPLES:
        return add_samples(trace, &record->as.samples, err);
    case PT_RECORD_REMARK:
        REPLACE(&trace->remarks, &record->as.remark);
        return true;
    case PT_RECORD_TOTALS:
        if (record->as.totals.keys.count != record->as.totals.counts.count)
            return PT_FAIL(err, "the lists of some totals do not fit together");
        REPLACE(&trace->totals, &record->as.totals);
        return true;
    case PT_RECORD_DROPPED:
        trace->dropped += record->as.dropped.records;
        return true;
    default:
        return true;
    }
}

void pt_trace_free(struct pt_trace *trace)
{
    PT_EACH (window, &trace->windows) {
        pt_record_free(PT_RECORD(WINDOW, .window = (*window)->window));
        PT_VEC_FREE(&(*window)->bars);
        PT_VEC_FREE(&(*window)->details);
        free((*window)->totals.histogram);
        free(*window);
    }
    PT_EACH (track, &trace->tracks) {
        pt_record_free(PT_RECORD(TRACK, .track = (*track)->track));
        PT_VEC_FREE(&(*track)->events);
        PT_VEC_FREE(&(*track)->values);
        free(*track);
    }
    PT_EACH (pass, &trace->passes)
        free(*pass);
    PT_EACH (remark, &trace->remarks)
        free(remark->text);
    PT_EACH (totals, &trace->totals)
        pt_record_free(PT_RECORD(TOTALS, .totals = *totals));
    pt_clues_free(&trace->stalls);
    pt_clues_free(&trace->slow_frames);
    PT_VEC_FREE(&trace->remarks);
    PT_VEC_FREE(&trace->totals);
    PT_VEC_FREE(&trace->windows);
    PT_VEC_FREE(&trace->tracks);
    PT_VEC_FREE(&trace->passes);
    pt_map_free(&trace->names, free);
    pt_map_free(&trace->windows_by_id, NULL);
    pt_map_free(&trace->tracks_by_id, NULL);
    pt_map_free(&trace->passes_by_name, NULL);
}
