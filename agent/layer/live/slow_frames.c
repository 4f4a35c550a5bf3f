#include "agent/layer/live/slow_frames.h"

#include "agent/layer/core/output.h"
#include "agent/layer/live/uploads.h"
#include "base/clock.h"

#include <unistd.h>

enum {
    MOST_RUNS = 8192, /* of passes that wait for their frame */
    PASS_SLOTS = 512,
    PROBES = 8,
    TOLD_PASSES = 32,
    FEWEST_FRAMES = 3,
    LEAST_EXCESS_MS = 3,
    LEAST_EXCESS_BYTES = 1000000,
};

struct run {
    uint64_t execution, duration_ns;
    uint32_t name; /* 0 once it has gone to its frame */
};

/* All the passes of one name. */
struct pass {
    uint32_t name;
    uint64_t frame, time_ns; /* the last that had it, and its time there */
    struct pt_recent before;
};

static struct run runs[MOST_RUNS];
static uint64_t runs_written, runs_read, frames;
static struct pass passes[PASS_SLOTS], *ran[PASS_SLOTS];
static size_t ran_count;
static bool has_cpu_driver;

static void remember(struct pt_recent *recent, uint64_t value)
{
    recent->values[recent->count++ % PT_RECENT_FRAMES] = value;
}

/* The lower one of two; 0 if there are too few. */
static uint64_t median_of(const struct pt_recent *recent)
{
    const size_t count = PT_MIN(recent->count, (uint32_t)PT_RECENT_FRAMES);
    uint64_t sorted[PT_RECENT_FRAMES];
    for (size_t i = 0; i < count; i++) {
        size_t at = i;
        for (; at > 0 && sorted[at - 1] > recent->values[i]; at--)
            sorted[at] = sorted[at - 1];
        sorted[at] = recent->values[i];
    }
    return count < FEWEST_FRAMES ? 0 : sorted[(count - 1) / 2];
}

/* Over the median by a quarter and by `least`, without the cost of finding the median. */
static bool stands_out(const struct pt_recent *recent, uint64_t value, uint64_t least)
{
    if (value <= least)
        return false;
    const uint64_t limit = PT_MIN(value - least, value - value / 5);
    size_t below = 0;
    for (size_t i = 0; i < PT_RECENT_FRAMES; i++)
        below += recent->values[i] < limit;
    return below > PT_RECENT_FRAMES / 2;
}

void pt_live_note_cpu_driver(void)
{
    has_cpu_driver = true;
}

void pt_live_note_pass(uint64_t execution, uint32_t name, uint64_t duration_ns)
{
    runs[runs_written++ % MOST_RUNS] = (struct run){execution, duration_ns, name};
}

struct pt_frame_notes pt_live_take_notes(struct pt_window_history *history, uint64_t now_ns)
{
    struct pt_frame_notes notes = {pt_live_creations_take(now_ns), pt_live_uploads_take(), 0};
    struct timespec used;
    if (has_cpu_driver && clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used) == 0) {
        const uint64_t used_ns = (uint64_t)used.tv_sec * PT_SECOND + (uint64_t)used.tv_nsec;
        notes.cpu_ns = pt_excess(used_ns, history->process_cpu_ns);
        history->process_cpu_ns = used_ns;
    }
    return notes;
}

/* A new name takes the slot that has been idle the longest. NULL if this frame fills them all. */
static struct pass *pass_named(uint32_t name)
{
    struct pass *idlest = &passes[name % PASS_SLOTS];
    for (uint32_t i = 0; i < PROBES; i++) {
        struct pass *pass = &passes[(name + i) % PASS_SLOTS];
        if (pass->name == name)
            return pass;
        idlest = pass->frame < idlest->frame ? pass : idlest;
    }
    if (idlest->frame == frames)
        return NULL;
    *idlest = (struct pass){.name = name};
    return idlest;
}

static void gather_passes(uint64_t submitted)
{
    frames++;
    ran_count = 0;
    runs_read = PT_MAX(runs_read, pt_excess(runs_written, MOST_RUNS));
    for (uint64_t at = runs_read; at < runs_written; at++) {
        struct run *run = &runs[at % MOST_RUNS];
        if (run->execution >= submitted)
            continue;
        struct pass *pass = run->name ? pass_named(run->name) : NULL;
        run->name = 0;
        runs_read += at == runs_read;
        if (!pass)
            continue;
        if (pass->frame != frames) {
            if (frames - pass->frame > PT_RECENT_FRAMES)
                pass->before.count = 0;
            else if (pass->frame)
                remember(&pass->before, pass->time_ns);
            pass->frame = frames;
            pass->time_ns = 0;
            ran[ran_count++] = pass;
        }
        pass->time_ns += run->duration_ns;
    }
}

static int by_falling_time(const void *left, const void *right)
{
    const uint64_t a = (*(struct pass *const *)left)->time_ns;
    const uint64_t b = (*(struct pass *const *)right)->time_ns;
    return (a < b) - (a > b);
}

/* With all its lists full, the record still fits one write to the FIFO. */
static void tell(const struct pt_window_history *history, const struct pt_ring_frame *frame,
                 const struct pt_frame_notes *notes, uint64_t time_ns)
{
    struct pt_slow_pass told[TOLD_PASSES];
    struct pt_creations sums[2 * PT_OBJECT_KINDS];
    char *names[PT_COUNT(sums)][PT_NAMED_OBJECTS];
    struct pt_slow_frame slow = {.pid = (uint32_t)getpid(),
                                 .end_ns = frame->end_ns,
                                 .time_ns = time_ns,
                                 .recent_ns = median_of(&history->time_ns),
                                 .uploaded_bytes = notes->uploaded_bytes,
                                 .usual_uploaded_bytes = median_of(&history->uploaded_bytes),
                                 .cpu_ns = notes->cpu_ns,
                                 .usual_cpu_ns = median_of(&history->cpu_ns),
                                 .creations.items = sums,
                                 .passes.items = told};
    qsort(ran, ran_count, sizeof(struct pass *), by_falling_time);
    for (size_t i = 0; i < PT_MIN(ran_count, (size_t)TOLD_PASSES); i++)
        told[slow.passes.count++] =
            (struct pt_slow_pass){ran[i]->name, ran[i]->time_ns, median_of(&ran[i]->before)};
    for (size_t i = 0; notes->creations && i < PT_COUNT(sums); i++) {
        struct pt_live_created *created = &notes->creations->of[i / 2][i % 2];
        if (!created->sum.count)
            continue;
        struct pt_creations *sum = &sums[slow.creations.count++];
        *sum = created->sum;
        sum->names.items = names[i];
        for (size_t at = 0; at < PT_NAMED_OBJECTS; at++)
            if (*created->costliest[at].name)
                names[i][sum->names.count++] = created->costliest[at].name;
    }
    pt_output_send(PT_RECORD(SLOW_FRAME, .slow_frame = slow));
}

void pt_live_review_frame(struct pt_window_history *history, struct pt_ring_frame *frame,
                          const struct pt_frame_notes *notes, uint64_t submitted)
{
    const uint64_t gpu_ns = frame->gpu_ns == PT_NO_STAMP ? 0 : frame->gpu_ns;
    uint64_t time_ns = 0;
    for (size_t part = 0; part < PT_LIVE_PARTS; part++)
        time_ns += frame->parts_ns[part];
    gather_passes(submitted);
    for (size_t i = 0; frame->top_pass && i < ran_count; i++) {
        if (ran[i]->time_ns > frame->top_pass_ns) {
            frame->top_pass = ran[i]->name;
            frame->top_pass_ns = ran[i]->time_ns;
        }
    }
    if (stands_out(&history->time_ns, time_ns, LEAST_EXCESS_MS * PT_MS) ||
        stands_out(&history->gpu_ns, gpu_ns, LEAST_EXCESS_MS * PT_MS) ||
        stands_out(&history->uploaded_bytes, notes->uploaded_bytes, LEAST_EXCESS_BYTES))
        tell(history, frame, notes, PT_MAX(time_ns, gpu_ns));
    remember(&history->time_ns, time_ns);
    remember(&history->gpu_ns, gpu_ns);
    remember(&history->cpu_ns, notes->cpu_ns);
    remember(&history->uploaded_bytes, notes->uploaded_bytes);
    pt_live_creations_free(notes->creations);
}
