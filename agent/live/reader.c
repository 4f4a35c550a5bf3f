#include "agent/live/reader.h"

#include "agent/live/events.h"
#include "base/clock.h"
#include "base/file.h"

#include <string.h>

enum {
    MOST_BARS = 256,   /* in a record; no more than these ever wait for their GPU time */
    SILENCE_MS = 100,  /* with no present, after which the frame in progress counts */
    CLOSING_MS = 1000, /* that an app may take from its last present to closing the window */
    IDLE_MS = 1000,    /* by which a window may trail the others, and still be in use */
};

/* A window's frame that has not ended. */
struct hang {
    uint32_t number;          /* as the layer will count it */
    uint64_t end_ns, time_ns; /* so far; both 0 for none */
    uint64_t parts_ns[PT_LIVE_PARTS];
};

struct window {
    uint32_t id;
    char name[sizeof(struct pt_ring_window){0}.name]; /* as the host knows it */
    bool vsync;
    uint32_t sent;     /* the layer's number of the last frame that was sent for good */
    uint32_t added;    /* hangs that closing ended, which the layer does not count */
    uint32_t closings; /* that were dealt with */
    struct hang kept;  /* as last seen with a swapchain */
    /* What the host has for the time being: */
    uint32_t tentative_last;
    uint64_t hang_ns; /* 0 for none */
};

struct process {
    struct pt_ring_link link;
    struct window windows[PT_RING_WINDOWS];
    uint32_t window_count;
    uint64_t frames_read;
    struct pt_event_cursor events;
    struct pt_stall_watch *stalls; /* or NULL */
};

struct pt_live_reader {
    struct pt_live_reader_setup setup;
    int listener;
    PT_VEC(struct process *) processes;
    uint32_t windows_made;
    bool held;
    uint64_t read_ns, released_ns;
    uint64_t presented_ns;      /* the last present of any window, */
    uint64_t open_presented_ns; /* and of any that is open */

    /* The record that is being made. */
    uint32_t first, count;
    uint64_t end_ns[MOST_BARS + 1], parts_ns[(MOST_BARS + 1) * PT_LIVE_PARTS];
    uint64_t gpu_ns[MOST_BARS + 1], top_pass_ns[MOST_BARS + 1];
    uint32_t top_pass[MOST_BARS + 1], cpu_use[MOST_BARS + 1];
};

static void send_record(const struct pt_live_reader *reader, const struct pt_record *record)
{
    reader->setup.send(reader->setup.context, record);
}

/* ---- Bars ---- */

static void describe(struct pt_live_reader *reader, struct window *window,
                     const struct pt_ring_window *shared, pid_t pid)
{
    static char *parts[] = {"app", "compile", "upload", "submit", "wait"};
    char name[sizeof window->name] = "";
    memcpy(name, shared->name, sizeof name - 1);
    if (window->id && window->vsync == !!shared->vsync && strcmp(name, window->name) == 0)
        return;
    window->id = window->id ? window->id : ++reader->windows_made;
    window->vsync = shared->vsync;
    memcpy(window->name, name, sizeof name);
    send_record(reader,
                PT_RECORD(WINDOW, .window = {window->id, name, PT_VEC_VIEW(parts, PT_COUNT(parts)),
                                             .vsync = window->vsync, .number = shared->number,
                                             .pid = (uint32_t)pid}));
}

static void add_bar(struct pt_live_reader *reader, const struct pt_ring_frame *frame)
{
    static const enum pt_live_part order[] = {PT_LIVE_APP, PT_LIVE_COMPILE, PT_LIVE_UPLOAD,
                                              PT_LIVE_SUBMIT, PT_LIVE_WAIT};
    const size_t at = reader->count++;
    if (!at)
        reader->first = frame->number;
    reader->end_ns[at] = frame->end_ns;
    for (size_t i = 0; i < PT_LIVE_PARTS; i++)
        reader->parts_ns[at * PT_LIVE_PARTS + i] = frame->parts_ns[order[i]];
    reader->gpu_ns[at] = frame->gpu_ns;
    reader->cpu_use[at] = frame->cpu_use;
    reader->top_pass[at] = frame->top_pass;
    reader->top_pass_ns[at] = frame->top_pass_ns;
}

static void add_hang(struct pt_live_reader *reader, const struct hang *hang)
{
    struct pt_ring_frame frame = {
        .number = hang->number, .end_ns = hang->end_ns, .gpu_ns = PT_NO_STAMP};
    memcpy(frame.parts_ns, hang->parts_ns, sizeof frame.parts_ns);
    add_bar(reader, &frame);
}

/* With no bars, it only takes back the tentative ones. */
static void send_bars(struct pt_live_reader *reader, struct process *process, uint32_t index,
                      bool tentative, bool unfinished)
{
    struct window *window = &process->windows[index];
    const size_t count = reader->count;
    const uint32_t first = count ? reader->first : window->sent + 1;
    describe(reader, window, &process->link.ring->windows[index], process->link.pid);
    send_record(
        reader,
        PT_RECORD(BARS,
                  .bars = {window->id, first + window->added, PT_VEC_VIEW(reader->end_ns, count),
                           PT_VEC_VIEW(reader->parts_ns, count * PT_LIVE_PARTS),
                           PT_VEC_VIEW(reader->gpu_ns, count), PT_VEC_VIEW(reader->top_pass, count),
                           PT_VEC_VIEW(reader->top_pass_ns, count),
                           .cpu_use = PT_VEC_VIEW(reader->cpu_use, count), .tentative = tentative,
                           .unfinished = unfinished}));
    window->tentative_last = tentative && count ? first + reader->count - 1 : 0;
    window->hang_ns = 0;
    reader->count = 0;
}

static bool was_paused(const struct pt_live_reader *reader, const struct pt_ring_frame *frame)
{
    const struct pt_pause *pause = reader->setup.pause;
    uint64_t time_ns = 0;
    for (size_t part = 0; part < PT_LIVE_PARTS; part++)
        time_ns += frame->parts_ns[part];
    return pause && frame->end_ns > pause->start_ns && frame->end_ns < pause->end_ns + time_ns;
}

/* False if it has been overwritten, which leaves a gap in its window's numbers. */
static bool read_frame(const struct pt_live_ring *ring, uint64_t at, struct pt_ring_frame *out)
{
    const bool is_timed = at < ring->timed_count;
    *out = ring->frames[at % PT_RING_FRAMES];
    atomic_thread_fence(memory_order_acquire);
    if (!is_timed) {
        out->gpu_ns = PT_NO_STAMP;
        out->top_pass_ns = out->top_pass = 0;
    }
    return ring->frame_count - at < PT_RING_FRAMES;
}

/* Sends for good the window's frames among the ring's first `end`, up to that number. */
static void send_frames(struct pt_live_reader *reader, struct process *process, uint32_t index,
                        uint64_t end, uint32_t last)
{
    struct window *window = &process->windows[index];
    struct pt_ring_frame frame;
    for (uint64_t at = process->frames_read; at < end; at++) {
        if (!read_frame(process->link.ring, at, &frame) || frame.window != index ||
            frame.number <= window->sent || frame.number > last)
            continue;
        if (reader->count && (reader->count == MOST_BARS || frame.number != window->sent + 1))
            send_bars(reader, process, index, false, false);
        if (!was_paused(reader, &frame))
            add_bar(reader, &frame);
        else if (reader->count)
            send_bars(reader, process, index, false, false);
        window->sent = frame.number;
    }
    if (reader->count)
        send_bars(reader, process, index, false, false);
}

/* Sends, for the time being, the frames that wait for their GPU time, and the hang after them. */
static void send_tail(struct pt_live_reader *reader, struct process *process, uint32_t index,
                      uint64_t end, const struct hang *hang)
{
    struct window *window = &process->windows[index];
    struct pt_ring_frame frame;
    uint32_t last = window->sent;
    for (uint64_t at = process->frames_read; at < end && reader->count < MOST_BARS; at++) {
        if (read_frame(process->link.ring, at, &frame) && frame.window == index &&
            frame.number == last + 1 && !was_paused(reader, &frame)) {
            add_bar(reader, &frame);
            last++;
        }
    }
    const bool hangs = hang->time_ns && hang->number == last + 1;
    if (hangs)
        add_hang(reader, hang);
    const uint64_t hang_ns = hangs ? hang->time_ns : 0;
    if (hang_ns != window->hang_ns || (reader->count && last + hangs != window->tentative_last))
        send_bars(reader, process, index, true, hangs);
    window->hang_ns = hang_ns;
    reader->count = 0;
}

/* ---- Hangs ---- */

static bool is_open(const struct process *process, const struct pt_ring_window *shared)
{
    return shared->since_ns && !process->link.ended && !process->link.ring->exited_ns;
}

/* A window may rest while another presents, unless it is the one that the user asked about. */
static struct hang find_hang(const struct pt_live_reader *reader, const struct process *process,
                             const struct pt_ring_window *shared, uint64_t now_ns)
{
    const struct pt_live_ring *ring = process->link.ring;
    const uint32_t frames = shared->frames;
    const uint64_t own_ns = shared->since_ns;
    const bool is_named = shared->number == reader->setup.window;
    const uint64_t from_ns = PT_MAX(own_ns, is_named ? 0 : reader->presented_ns);
    const uint64_t time_ns =
        pt_excess(now_ns, PT_MAX(from_ns, pt_live_reader_time(reader, reader->released_ns)));
    if (reader->held || !own_ns || !is_open(process, shared) || time_ns < SILENCE_MS * PT_MS ||
        (!is_named && pt_excess(reader->open_presented_ns, own_ns) > IDLE_MS * PT_MS))
        return (struct hang){0};
    struct hang hang = {frames + 1, now_ns, time_ns, {0}};
    /* The app's own time is what the calls leave of it. */
    uint64_t left_ns = time_ns;
    for (enum pt_live_part part = PT_LIVE_SUBMIT; part > PT_LIVE_APP; part--) {
        const uint64_t part_ns = pt_excess(ring->totals_ns[part], shared->totals_ns[part]) +
                                 (ring->part == part ? pt_excess(now_ns, ring->totals_at_ns) : 0);
        hang.parts_ns[part] = PT_MIN(part_ns, left_ns);
        left_ns -= hang.parts_ns[part];
    }
    hang.parts_ns[PT_LIVE_APP] = left_ns;
    return hang;
}

/* A long hang stays a frame when its window closes, or its process ends. */
static void keep_hang_if_closed(struct pt_live_reader *reader, struct process *process,
                                uint32_t index, uint64_t end)
{
    const struct pt_ring_window *shared = &process->link.ring->windows[index];
    struct window *window = &process->windows[index];
    const bool was_open = is_open(process, shared);
    const uint32_t closings = shared->closings;
    if (was_open && closings == window->closings)
        return;
    const uint32_t frames =
        closings != window->closings ? shared->frames_at_closing : shared->frames;
    if (window->kept.time_ns >= CLOSING_MS * PT_MS && window->kept.number == frames + 1 &&
        window->sent <= frames) {
        send_frames(reader, process, index, end, frames);
        add_hang(reader, &window->kept);
        send_bars(reader, process, index, false, true);
        window->added++;
    }
    window->closings = closings;
    window->kept = (struct hang){0};
}

/* ---- Reading ---- */

static void read_windows(struct pt_live_reader *reader, struct process *process, uint64_t now_ns,
                         bool all)
{
    const struct pt_live_ring *ring = process->link.ring;
    const uint64_t timed = ring->timed_count, end = ring->frame_count;
    const uint64_t settled = process->link.ended ? end : PT_MIN(timed, end);
    process->frames_read = pt_ring_oldest_unread(process->frames_read, end, PT_RING_FRAMES);
    for (uint32_t i = 0; i < process->window_count; i++) {
        const struct pt_ring_window *shared = &ring->windows[i];
        struct window *window = &process->windows[i];
        keep_hang_if_closed(reader, process, i, end);
        if (shared->frames != window->sent)
            send_frames(reader, process, i, settled, UINT32_MAX);
        struct hang hang = find_hang(reader, process, shared, now_ns);
        /* A long hang still happened, though another window has presented since. */
        if (window->kept.number == shared->frames + 1 &&
            window->kept.time_ns >= PT_MAX(hang.time_ns, CLOSING_MS * PT_MS))
            hang = window->kept;
        /* Taking a window apart may be slow, and is no frame. */
        if (shared->swapchains && is_open(process, shared) &&
            (hang.time_ns || window->kept.number != shared->frames + 1))
            window->kept = hang;
        if (all || window->hang_ns || pt_excess(now_ns, shared->since_ns) >= SILENCE_MS * PT_MS)
            send_tail(reader, process, i, end, &hang);
    }
    process->frames_read = PT_MAX(process->frames_read, settled);
}

static void find_processes(struct pt_live_reader *reader)
{
    for (struct pt_ring_link link; reader->setup.source->accept(reader->listener, &link);) {
        struct process *process = calloc(1, sizeof *process);
        if (process && PT_APPEND(&reader->processes, process)) {
            process->link = link;
            continue;
        }
        send_record(reader,
                    PT_RECORD(REMARK, .remark = {PT_UNFOLLOWED_REMARK,
                                                 "The frames of a process are missing: the agent "
                                                 "ran out of memory."}));
        reader->setup.source->close(&link);
        free(process);
    }
}

static void note_presents(struct pt_live_reader *reader, struct process *process)
{
    const struct pt_live_ring *ring = process->link.ring;
    const uint64_t frames = ring->frame_count;
    const uint32_t windows = ring->window_count;
    struct pt_ring_frame last;
    process->window_count = PT_MIN(windows, (uint32_t)PT_RING_WINDOWS);
    if (frames && read_frame(ring, frames - 1, &last))
        reader->presented_ns = PT_MAX(reader->presented_ns, last.end_ns);
    for (uint32_t i = 0; i < process->window_count; i++) {
        const uint64_t since_ns = ring->windows[i].since_ns;
        if (is_open(process, &ring->windows[i]))
            reader->open_presented_ns = PT_MAX(reader->open_presented_ns, since_ns);
    }
    reader->presented_ns = PT_MAX(reader->presented_ns, reader->open_presented_ns);
}

static void read_stalls(const struct pt_live_reader *reader, struct process *process)
{
    const struct pt_stall_source *stalls = reader->setup.source->stalls;
    if (!process->stalls && stalls && !process->link.ended &&
        (process->stalls = stalls->open(&process->link, !reader->setup.no_stacks)))
        stalls->set_held(process->stalls, reader->held);
    if (!process->stalls || !stalls)
        return;
    if (process->link.ended)
        stalls->finish(process->stalls);
    for (struct pt_record record; stalls->next(process->stalls, &record);) {
        send_record(reader, &record);
        pt_record_free(&record);
    }
}

static void free_process(const struct pt_ring_source *source, struct process *process)
{
    if (process->stalls)
        source->stalls->close(process->stalls);
    source->close(&process->link);
    free(process);
}

static void read_processes(struct pt_live_reader *reader, uint64_t now_ns, bool all)
{
    size_t living = 0;
    reader->read_ns = now_ns;
    reader->open_presented_ns = 0;
    if (reader->setup.pause)
        reader->released_ns = PT_MAX(reader->released_ns, reader->setup.pause->end_ns);
    find_processes(reader);
    PT_EACH (process, &reader->processes) {
        reader->setup.source->check(&(*process)->link);
        if ((*process)->link.ring)
            note_presents(reader, *process);
    }
    PT_EACH (each, &reader->processes) {
        struct process *process = *each;
        if (process->link.ring) {
            /* A link that is slow must not look like an app that hangs. */
            read_windows(reader, process, process->link.as_of_ns ? process->link.as_of_ns : now_ns,
                         all);
            read_stalls(reader, process);
            pt_live_events_read(&process->events, process->link.ring, all, &reader->setup);
        }
        if (process->link.ended && process->events.read == process->events.seen)
            free_process(reader->setup.source, process);
        else
            reader->processes.items[living++] = process;
    }
    reader->processes.count = living;
}

struct pt_live_reader *pt_live_reader_open(const struct pt_live_reader_setup *setup,
                                           struct pt_error *err)
{
    struct pt_live_reader *reader = calloc(1, sizeof *reader);
    if (!reader) {
        pt_error_set(err, "out of memory");
        return NULL;
    }
    reader->setup = *setup;
    reader->windows_made = setup->source->spare_ids;
    reader->listener = setup->source->listen ? setup->source->listen(setup->folder, err) : -1;
    if (!setup->source->listen || reader->listener >= 0)
        return reader;
    free(reader);
    return NULL;
}

void pt_live_reader_read(struct pt_live_reader *reader, uint64_t now_ns)
{
    if (reader && pt_excess(now_ns, reader->read_ns) >= PT_LIVE_READ_MS * PT_MS * 4 / 5)
        read_processes(reader, now_ns, false);
}

void pt_live_reader_flush(struct pt_live_reader *reader, uint64_t now_ns)
{
    if (reader)
        read_processes(reader, now_ns, true);
}

void pt_live_reader_set_held(struct pt_live_reader *reader, bool held, uint64_t now_ns)
{
    if (!reader)
        return;
    if (reader->held && !held)
        reader->released_ns = now_ns;
    reader->held = held;
    PT_EACH (process, &reader->processes)
        if ((*process)->stalls)
            reader->setup.source->stalls->set_held((*process)->stalls, held);
}

uint64_t pt_live_reader_time(const struct pt_live_reader *reader, uint64_t own_ns)
{
    return own_ns && reader && reader->setup.source->time_of ? reader->setup.source->time_of(own_ns)
                                                             : own_ns;
}

void pt_live_reader_close(struct pt_live_reader *reader)
{
    if (!reader)
        return;
    PT_EACH (process, &reader->processes)
        free_process(reader->setup.source, *process);
    PT_VEC_FREE(&reader->processes);
    pt_close(&reader->listener);
    free(reader);
}
