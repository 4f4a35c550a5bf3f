/* SurfaceFlinger's frame timeline: a window for each layer, and one for SurfaceFlinger itself.
 * A frame is two slices with one token, the expected and the actual. They are kept until the
 * trace ends, since a packet's place in the file says nothing of its time. */
#include "android/reader.h"
#include "base/clock.h"
#include "base/file.h"
#include "base/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define LONGEST_NS (600 * PT_SECOND)

enum {
    BATCH_FRAMES = 256,
    PRESENTATION_DROPPED = 4,
    PREDICTION_EXPIRED = 2,
    /* Among the types of jank: */
    JANK_NONE = 1,
    JANK_STUFFING = 128, /* shown later than planned, but evenly */
    JANK_DROPPED = 1024,
    JANK_NOT_ANIMATING = 2048,
};

struct layer {
    uint32_t pid, order;
    bool is_display;
    uint64_t frames, janky, dropped;
    char name[256];
};

struct slice {
    struct layer *layer;
    int64_t cookie, token;
    uint64_t start_ns, end_ns; /* the end is 0 until it has come */
    uint64_t due_ns;           /* of an actual one: the end of the expected; or 0 */
    uint32_t clock, sequence, jank;
    bool actual, expired;
    enum pt_timeliness timeliness;
};

struct pt_reading_timeline {
    PT_VEC(struct slice) slices;
    struct pt_map layers;
    struct pt_map open; /* by cookie: the index of a slice that has not ended, plus 1 */
    uint64_t unended, expired;
};

/* ---- Packets ---- */

static struct layer *layer_of(struct pt_perfetto *trace, int32_t pid, const char *name)
{
    struct pt_map *layers = &trace->timeline->layers;
    /* Names can be long, and differ only in the number at their end. */
    const uint64_t key =
        pt_reading_key((uint64_t)(uint32_t)pid << 32 | (name ? pt_id_of(0, name) : 0),
                       pt_reading_text_key(0, name ? name : ""));
    struct layer *layer = pt_reading_note(trace, layers, key, sizeof *layer);
    if (layer && !layer->order) {
        *layer = (struct layer){(uint32_t)pid, (uint32_t)layers->used, .is_display = !name};
        snprintf(layer->name, sizeof layer->name, "%s",
                 !name    ? "SurfaceFlinger"
                 : !*name ? "Unnamed layer"
                          : name + (pt_starts_with(name, "TX - ") ? strlen("TX - ") : 0));
    }
    return layer;
}

/* SurfaceFlinger has the last word: it moves the deadline of a frame that queued behind others. */
static struct slice slice_of(const Pb__SurfaceFrame *frame, struct layer *layer, bool actual)
{
    return (struct slice){layer,
                          frame->cookie,
                          frame->token,
                          .jank = (uint32_t)frame->jank |
                                  (frame->presentation == PRESENTATION_DROPPED ? JANK_DROPPED : 0),
                          .actual = actual,
                          .expired = frame->prediction == PREDICTION_EXPIRED && layer &&
                                     !layer->is_display,
                          .timeliness = !frame->has_in_time ? PT_NO_DEADLINE
                                        : frame->in_time    ? PT_IN_TIME
                                                            : PT_LATE};
}

void pt_perfetto_narrow_timeline(struct pt_perfetto *trace, const char *package)
{
    trace->timeline_package = package;
}

/* As in "TX - com.example.app/.Main#7" and "SurfaceView[com.example.app/.Main]#8". */
static bool is_of_package(const char *layer, const char *package)
{
    const char *at = layer && *package ? strstr(layer, pt_path_of("%s/", package).text) : NULL;
    return at && (at == layer || strchr(" [", at[-1]));
}

/* Its layer is NULL if it is to be left out. */
static struct slice read_start(struct pt_perfetto *trace, const Pb__TimelineEvent *event)
{
    const Pb__DisplayFrame *display =
        event->actual_display ? event->actual_display : event->expected_display;
    const Pb__SurfaceFrame *surface =
        event->actual_surface ? event->actual_surface : event->expected_surface;
    if (trace->timeline_package &&
        (display || !surface || !is_of_package(surface->layer, trace->timeline_package)))
        return (struct slice){0};
    if (display)
        return slice_of(&(Pb__SurfaceFrame){.cookie = display->cookie,
                                            .token = display->token,
                                            .presentation = display->presentation,
                                            .has_in_time = display->has_in_time,
                                            .in_time = display->in_time,
                                            .jank = display->jank,
                                            .prediction = display->prediction},
                        layer_of(trace, display->pid, NULL), event->actual_display);
    /* An animation that only moves a layer draws nothing. */
    if (!surface || (surface->has_is_buffer && !surface->is_buffer))
        return (struct slice){0};
    return slice_of(surface, layer_of(trace, surface->pid, surface->layer ? surface->layer : ""),
                    event->actual_surface);
}

static uint64_t key_of(int64_t cookie)
{
    return pt_reading_key((uint64_t)cookie, 0);
}

void pt_reading_add_timeline(struct pt_perfetto *trace, const struct pt_reading_sequence *sequence,
                             const Pb__Packet *packet)
{
    if (!trace->timeline &&
        !pt_reading_noted(trace, (trace->timeline = calloc(1, sizeof *trace->timeline))))
        return;
    struct pt_reading_timeline *timeline = trace->timeline;
    if (packet->timeline->end) {
        const uintptr_t place =
            (uintptr_t)pt_map_take(&timeline->open, key_of(packet->timeline->end->cookie));
        if (place)
            timeline->slices.items[place - 1].end_ns = packet->timestamp;
        return;
    }
    struct slice slice = read_start(trace, packet->timeline);
    const uint32_t clock = packet->has_clock ? packet->clock : sequence->clock;
    slice.start_ns = packet->timestamp;
    slice.clock = clock ? clock : PT_CLOCK_BOOTTIME;
    slice.sequence = packet->sequence;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    void *place = (void *)(uintptr_t)(timeline->slices.count + 1);
    if (timeline->slices.count == PT_PERFETTO_MAX_FRAMES)
        pt_reading_fail(trace, "its frame timeline has more than %d slices; record less",
                        PT_PERFETTO_MAX_FRAMES);
    else if (slice.layer && (!PT_APPEND(&timeline->slices, slice) ||
                             !pt_map_put(&timeline->open, key_of(slice.cookie), place)))
        pt_reading_fail(trace, "out of memory");
}

/* ---- Frames ---- */

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

static int compare_tokens(const void *left, const void *right)
{
    const struct slice *a = left, *b = right;
    return a->layer != b->layer   ? ORDER(a->layer->order, b->layer->order)
           : a->token != b->token ? ORDER(a->token, b->token)
                                  : ORDER(a->actual, b->actual);
}

/* SurfaceFlinger first, and then the layers with most frames, in case there are too many. */
static int compare_starts(const void *left, const void *right)
{
    const struct slice *a = left, *b = right;
    if (a->layer == b->layer)
        return a->start_ns != b->start_ns ? ORDER(a->start_ns, b->start_ns)
                                          : ORDER(a->end_ns, b->end_ns);
    return a->layer->is_display != b->layer->is_display
               ? ORDER(b->layer->is_display, a->layer->is_display)
           : a->layer->frames != b->layer->frames ? ORDER(b->layer->frames, a->layer->frames)
                                                  : ORDER(a->layer->order, b->layer->order);
}

/* Moves it to the profile's clock. A trace of nothing else needs no snapshot for that. */
static bool place(struct pt_perfetto *trace, struct slice *slice)
{
    const bool is_alone = !trace->items && !trace->clocks.used && !trace->monotonic;
    const uint64_t traced_ns = slice->start_ns;
    if (!slice->end_ns || slice->end_ns < traced_ns || slice->end_ns - traced_ns > LONGEST_NS) {
        trace->timeline->unended++;
        return false;
    }
    if (!pt_reading_place(trace, is_alone ? PT_CLOCK_BOOTTIME : slice->clock, slice->sequence,
                          &slice->start_ns))
        return false;
    slice->end_ns += slice->start_ns - traced_ns;
    slice->due_ns += slice->due_ns ? slice->start_ns - traced_ns : 0;
    return true;
}

/* Leaves the actual slices that are whole, each with its deadline, by layer and time. */
static void make_frames(struct pt_perfetto *trace)
{
    struct pt_reading_timeline *timeline = trace->timeline;
    struct slice *slices = timeline->slices.items, expected = {0};
    size_t count = 0;
    qsort(slices, timeline->slices.count, sizeof *slices, compare_tokens);
    PT_EACH (slice, &timeline->slices) {
        if (!slice->actual) {
            expected = *slice;
            continue;
        }
        if (expected.layer == slice->layer && expected.token == slice->token)
            slice->due_ns = expected.end_ns;
        if (!place(trace, slice))
            continue;
        if (slice->timeliness == PT_NO_DEADLINE && slice->due_ns)
            slice->timeliness = slice->end_ns > slice->due_ns ? PT_LATE : PT_IN_TIME;
        slice->layer->frames++;
        slice->layer->janky +=
            (slice->jank & ~(uint32_t)(JANK_NONE | JANK_STUFFING | JANK_NOT_ANIMATING)) != 0;
        slice->layer->dropped += (slice->jank & JANK_DROPPED) != 0;
        timeline->expired += slice->expired;
        slices[count++] = *slice;
    }
    timeline->slices.count = count;
    qsort(slices, count, sizeof *slices, compare_starts);
}

static void send_bars(struct pt_perfetto *trace, uint32_t window, uint32_t first,
                      const struct slice *frames, size_t count)
{
    uint64_t end_ns[BATCH_FRAMES], time_ns[BATCH_FRAMES], deadline_ns[BATCH_FRAMES];
    uint32_t jank[BATCH_FRAMES], timeliness[BATCH_FRAMES];
    for (size_t i = 0; i < count; i++) {
        const struct slice *frame = &frames[i];
        const uint64_t allowed_ns = pt_excess(frame->due_ns, frame->start_ns);
        end_ns[i] = frame->end_ns;
        time_ns[i] = frame->end_ns - frame->start_ns;
        /* The trace does not say to when a deadline was moved. */
        deadline_ns[i] =
            allowed_ns > LONGEST_NS || (time_ns[i] > allowed_ns) != (frame->timeliness == PT_LATE)
                ? 0
                : allowed_ns;
        jank[i] = frame->jank;
        timeliness[i] = frame->timeliness;
    }
    pt_reading_send(trace, PT_RECORD(BARS, .bars = {window,
                                                    first,
                                                    {end_ns, count, 0},
                                                    {time_ns, count, 0},
                                                    .flags = {jank, count, 0},
                                                    .deadline_ns = {deadline_ns, count, 0},
                                                    .timeliness = {timeliness, count, 0}}));
}

static void send_layer(struct pt_perfetto *trace, uint32_t id, const struct slice *frames)
{
    static char *parts[] = {"frame"}, *keys[] = {"pid", "frames", "janky", "dropped"};
    struct layer *layer = frames->layer;
    uint64_t counts[] = {layer->pid, layer->frames, layer->janky, layer->dropped};
    pt_reading_send(trace,
                    PT_RECORD(WINDOW, .window = {id,
                                                 layer->name,
                                                 {parts, 1, 0},
                                                 .source = layer->is_display ? PT_FROM_COMPOSITOR
                                                                             : PT_FROM_TIMELINE}));
    for (size_t sent = 0; sent < layer->frames; sent += BATCH_FRAMES)
        send_bars(trace, id, (uint32_t)sent + 1, frames + sent,
                  (size_t)PT_MIN(layer->frames - sent, BATCH_FRAMES));
    pt_reading_send(trace, PT_RECORD(TOTALS, .totals = {PT_PERFETTO_MAX_TRACKS + id,
                                                        layer->name,
                                                        {keys, 4, 0},
                                                        {counts, 4, 0}}));
}

static bool remark(const struct pt_perfetto *trace, size_t layers, struct pt_error *err)
{
    const struct pt_reading_timeline *timeline = trace->timeline;
    const struct pt_sink *sink = &trace->sink;
    const bool has_apps = layers && !PT_LAST(&timeline->slices)->layer->is_display;
    return (!layers || has_apps ||
            pt_sink_remark(sink, err,
                           "The frame timeline has only SurfaceFlinger's own frames. Android "
                           "leaves out those of a game or a video in a SurfaceView.")) &&
           (layers <= PT_MAX_WINDOWS ||
            pt_sink_remark(sink, err, "The layers with the fewest frames are left out: %zu.",
                           layers - PT_MAX_WINDOWS)) &&
           (!timeline->unended ||
            pt_sink_remark(sink, err, "Frames without a possible end are left out: %" PRIu64 ".",
                           timeline->unended)) &&
           (!timeline->expired || pt_sink_remark(sink, err,
                                                 "Frames so late that Android had forgotten their "
                                                 "start, and traced them too short: %" PRIu64 ".",
                                                 timeline->expired));
}

void pt_reading_send_timeline(struct pt_perfetto *trace)
{
    struct pt_reading_timeline *timeline = trace->timeline;
    size_t layers = 0;
    if (!timeline || !timeline->slices.count || trace->failed)
        return;
    for (size_t at = 0; at < timeline->slices.count;
         at += (size_t)timeline->slices.items[at].layer->frames)
        if (++layers <= PT_MAX_WINDOWS)
            send_layer(trace, (uint32_t)layers, &timeline->slices.items[at]);
    trace->failed = trace->failed || !remark(trace, layers, &trace->error);
}

void pt_reading_finish_timeline(struct pt_perfetto *trace)
{
    if (!trace->timeline || !trace->timeline->slices.count)
        return;
    make_frames(trace);
    trace->items += trace->timeline->slices.count;
    PT_EACH (frame, &trace->timeline->slices)
        trace->last_ns = PT_MAX(trace->last_ns, frame->end_ns);
}

void pt_reading_free_timeline(struct pt_perfetto *trace)
{
    if (!trace->timeline)
        return;
    PT_VEC_FREE(&trace->timeline->slices);
    pt_map_free(&trace->timeline->layers, free);
    pt_map_free(&trace->timeline->open, NULL);
    free(trace->timeline);
}
