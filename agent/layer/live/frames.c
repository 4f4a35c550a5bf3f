#include "agent/layer/live/frames.h"

#include "agent/layer/live/calls.h"
#include "agent/layer/live/cpu_use.h"
#include "agent/layer/live/executions.h"
#include "agent/layer/live/output.h"
#include "agent/layer/live/ring.h"
#include "agent/layer/live/slow_frames.h"
#include "base/clock.h"
#include "base/system.h"

#include <errno.h>
#include <stdio.h>

enum {
    MOST_WAITING = 256,
    FLUSH_MS = 50,
    MANY_WINDOWS = 64,
};

struct window {
    uint32_t index; /* in the ring */
    struct pt_ring_window *shared;
    struct pt_app_window shown;        /* the last that it stood for */
    const struct pt_vk_device *device; /* of its last swapchain; only to compare */
    struct pt_live_work work;          /* since its last timed frame */
    uint32_t unflushed;
    struct pt_window_history history;
};

/* One that has been presented, and waits for its GPU time. */
struct frame {
    struct window *window;
    uint64_t submitted; /* the executions up to its end */
    struct pt_frame_notes notes;
};

static PT_VEC(struct window *) windows;
static struct frame waiting[MOST_WAITING];
static uint64_t presented, finished, flushed_ns;

static void time_next_frame(void)
{
    struct window *window = waiting[finished % MOST_WAITING].window;
    struct pt_ring_frame *frame = &pt_live_ring->frames[finished % PT_RING_FRAMES];
    const struct pt_live_work work = window->work;
    /* With no stamp at all, nothing shows that the device has them. */
    frame->gpu_ns = work.measured && work.top_pass ? work.busy_ns : PT_NO_STAMP;
    frame->top_pass = work.top_pass;
    frame->top_pass_ns = work.top_pass_ns;
    const struct frame *own = &waiting[finished % MOST_WAITING];
    pt_live_review_frame(&window->history, frame, &own->notes, own->submitted);
    PT_RING_SET(pt_live_ring->timed_count, ++finished);
    window->work = (struct pt_live_work){.measured = true};
    window->unflushed++;
}

static void share_out(const struct pt_live_work *work)
{
    PT_EACH (window, &windows) {
        struct pt_live_work *sum = &(*window)->work;
        sum->measured &= work->measured;
        sum->busy_ns += work->busy_ns;
        if (work->top_pass_ns > sum->top_pass_ns) {
            sum->top_pass = work->top_pass;
            sum->top_pass_ns = work->top_pass_ns;
        }
    }
}

static void flush(void)
{
    uint32_t frames = 0;
    PT_EACH (window, &windows) {
        frames = PT_MAX(frames, (*window)->unflushed);
        (*window)->unflushed = 0;
    }
    pt_live_flush(frames);
    flushed_ns = pt_now_ns();
}

void pt_live_advance(bool all)
{
    for (struct pt_live_work work;; share_out(&work)) {
        while (finished < presented &&
               waiting[finished % MOST_WAITING].submitted <= pt_live_taken())
            time_next_frame();
        if (!pt_live_next_work(all || presented - finished == MOST_WAITING, &work))
            break;
    }
    if (all || pt_now_ns() - flushed_ns > FLUSH_MS * PT_MS)
        flush();
}

/* An app may exit with its device alive, and the driver may be gone by now: so no stamp is read. */
__attribute__((destructor)) static void send_the_rest(void)
{
    if (!pt_live_ring || pthread_mutex_trylock(&pt_live_mutex) != 0)
        return;
    flush();
    pthread_mutex_unlock(&pt_live_mutex);
}

void pt_live_forget_windows(void)
{
    windows.count = 0;
    presented = finished = 0;
}

static struct window *add_window(uint32_t number)
{
    struct pt_live_ring *ring = windows.count < PT_RING_WINDOWS ? pt_live_ring_open() : NULL;
    struct window *window = ring ? calloc(1, sizeof *window) : NULL;
    if (!window || !PT_APPEND(&windows, window)) {
        free(window);
        return NULL;
    }
    window->index = (uint32_t)windows.count - 1;
    window->shared = &ring->windows[window->index];
    window->shared->number = number;
    ring->window_count = window->index + 1;
    return window;
}

static struct window *numbered(uint32_t number)
{
    PT_EACH (window, &windows)
        if ((*window)->shown.number == number)
            return *window;
    return NULL;
}

/* An app may open a menu or a tooltip anew for ever, so a window goes on with the bars of a closed
 * one of its size; or of any size, once there are many. */
static struct window *find_closed(VkExtent2D size)
{
    struct window *found = NULL;
    PT_EACH (each, &windows) {
        const VkExtent2D own = (*each)->shown.extent;
        const bool is_alike = own.width == size.width && own.height == size.height;
        if ((is_alike || (!found && windows.count >= MANY_WINDOWS)) &&
            !pt_window_exists((*each)->shown.number))
            found = *each;
    }
    return found;
}

static void close_window(const struct window *window)
{
    struct pt_ring_window *shared = window->shared;
    if (!shared->since_ns)
        return;
    shared->frames_at_closing = shared->frames;
    shared->closings++;
    shared->since_ns = 0;
}

void pt_live_close_windows(const struct pt_vk_device *device)
{
    PT_EACH (window, &windows)
        if ((*window)->device == device || !pt_window_exists((*window)->shown.number))
            close_window(*window);
}

void pt_live_add_swapchain(const struct pt_vk_device *device, struct pt_app_window shown,
                           bool vsync)
{
    struct window *window = numbered(shown.number);
    if (!window && (window = find_closed(shown.extent)))
        close_window(window);
    if (!shown.number || !(window || (window = add_window(shown.number))))
        return;
    struct pt_ring_window *shared = window->shared;
    snprintf(shared->name, sizeof shared->name, "%.50s, window %u, %ux%u",
             program_invocation_short_name, (uint32_t)shared->number, shown.extent.width,
             shown.extent.height);
    shared->vsync = vsync;
    shared->swapchains++;
    window->shown = shown;
    window->device = device;
}

void pt_live_remove_swapchain(uint32_t number)
{
    const struct window *window = numbered(number);
    if (window && window->shared->swapchains)
        window->shared->swapchains--;
}

static void start_frame(struct pt_ring_window *shared, const uint64_t *totals_ns, uint64_t now_ns)
{
    for (size_t part = 0; part < PT_LIVE_PARTS; part++)
        PT_RING_SET(shared->totals_ns[part], totals_ns[part]);
    PT_RING_SET(shared->since_ns, now_ns);
}

void pt_live_start_window(uint32_t number)
{
    struct window *window = numbered(number);
    uint64_t totals_ns[PT_LIVE_PARTS];
    if (!window || window->shared->since_ns)
        return;
    pt_live_advance(false);
    start_frame(window->shared, totals_ns, pt_live_totals(totals_ns));
    /* What was loaded before belongs to no frame. */
    pt_live_creations_free(
        pt_live_take_notes(&window->history, window->shared->since_ns).creations);
    for (uint64_t i = finished; i < presented; i++)
        if (waiting[i % MOST_WAITING].window == window)
            return;
    window->work = (struct pt_live_work){.measured = true};
}

void pt_live_end_frame(uint32_t number)
{
    struct window *window = numbered(number);
    uint64_t totals_ns[PT_LIVE_PARTS];
    if (!window)
        return;
    struct pt_ring_window *shared = window->shared;
    struct pt_ring_frame *frame = &pt_live_ring->frames[presented % PT_RING_FRAMES];
    *frame = (struct pt_ring_frame){window->index, shared->frames + 1,
                                    .end_ns = pt_live_totals(totals_ns)};
    for (size_t part = 0; part < PT_LIVE_PARTS; part++)
        frame->parts_ns[part] = totals_ns[part] - shared->totals_ns[part];
    frame->cpu_use = pt_live_cpu_use(frame->end_ns);
    waiting[presented++ % MOST_WAITING] = (struct frame){
        window, pt_live_submitted(), pt_live_take_notes(&window->history, frame->end_ns)};
    /* In this order, the agent never takes the frame that has ended for the one in progress. */
    start_frame(shared, totals_ns, frame->end_ns);
    PT_RING_SET(shared->frames, frame->number);
    PT_RING_SET(pt_live_ring->frame_count, presented);
    pt_live_advance(false);
}
