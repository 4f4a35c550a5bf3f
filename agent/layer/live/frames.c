#include "agent/layer/live/frames.h"

#include "agent/layer/live/calls.h"
#include "agent/layer/live/executions.h"
#include "agent/layer/live/output.h"
#include "base/clock.h"
#include "base/system.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    MOST_WAITING = 256,
    MOST_BARS = 60, /* in a record; each takes up to 64 bytes */
    FLUSH_MS = 50,
    MANY_WINDOWS = 64,
};

struct window {
    uint32_t id, first_number, frames;
    struct pt_app_window shown; /* the last that it stood for */
    char name[96];
    bool vsync, started, told;
    uint64_t totals_ns[PT_LIVE_PARTS]; /* at its last present */
    struct pt_live_work work;          /* since its last whole frame */
    struct pt_bars bars;
    uint32_t unflushed;
};

struct frame {
    struct window *window;
    uint32_t number;
    uint64_t end_ns, parts_ns[PT_LIVE_PARTS];
    uint64_t submitted; /* the executions up to its end */
};

static PT_VEC(struct window *) windows;
static struct frame waiting[MOST_WAITING];
static uint64_t presented, finished, flushed_ns;
static pid_t owner; /* a forked child has our frames too, and must not send them */

static void send_bars(struct window *window)
{
    static char *parts[] = {"app", "upload", "submit", "wait"};
    struct pt_bars *bars = &window->bars;
    if (!bars->end_ns.count)
        return;
    pt_live_send_names();
    window->told =
        window->told || pt_live_send(PT_RECORD(WINDOW, .window = {window->id,
                                                                  window->name,
                                                                  {parts, PT_COUNT(parts)},
                                                                  .vsync = window->vsync,
                                                                  .number = window->first_number}));
    if (window->told)
        pt_live_send(PT_RECORD(BARS, .bars = *bars));
    bars->end_ns.count = bars->parts_ns.count = bars->gpu_ns.count = 0;
    bars->top_pass.count = bars->top_pass_ns.count = 0;
}

static void add_bar(const struct frame *frame)
{
    static const enum pt_live_part order[] = {PT_LIVE_APP, PT_LIVE_UPLOAD, PT_LIVE_SUBMIT,
                                              PT_LIVE_WAIT};
    struct window *window = frame->window;
    struct pt_bars *bars = &window->bars;
    const struct pt_live_work work = window->work;
    if (!bars->end_ns.count)
        bars->first = frame->number;
    bars->end_ns.items[bars->end_ns.count++] = frame->end_ns;
    for (size_t i = 0; i < PT_COUNT(order); i++)
        bars->parts_ns.items[bars->parts_ns.count++] = frame->parts_ns[order[i]];
    /* With no stamp at all, nothing shows that the device has them. */
    bars->gpu_ns.items[bars->gpu_ns.count++] =
        work.measured && work.top_pass ? work.busy_ns : PT_NO_STAMP;
    bars->top_pass.items[bars->top_pass.count++] = work.top_pass;
    bars->top_pass_ns.items[bars->top_pass_ns.count++] = work.top_pass_ns;
    window->work = (struct pt_live_work){.measured = true};
    window->unflushed++;
    if (bars->end_ns.count == MOST_BARS)
        send_bars(window);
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
        send_bars(*window);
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
            add_bar(&waiting[finished++ % MOST_WAITING]);
        if (!pt_live_next_work(all || presented - finished == MOST_WAITING, &work))
            break;
    }
    if (all || pt_now_ns() - flushed_ns > FLUSH_MS * PT_MS)
        flush();
}

/* An app may exit with its device alive, and the driver may be gone by now: so no stamp is read. */
__attribute__((destructor)) static void send_the_rest(void)
{
    if (!windows.count || owner != getpid() || pthread_mutex_trylock(&pt_live_mutex) != 0)
        return;
    PT_EACH (window, &windows)
        (*window)->work.measured = false;
    for (; finished < presented; finished++) {
        add_bar(&waiting[finished % MOST_WAITING]);
        waiting[finished % MOST_WAITING].window->work.measured = false;
    }
    flush();
    pthread_mutex_unlock(&pt_live_mutex);
}

static struct window *add_window(uint32_t number)
{
    struct window *window = calloc(1, sizeof *window);
    struct pt_bars *bars = window ? &window->bars : NULL;
    if (!bars || !PT_RESERVE(&bars->end_ns, MOST_BARS) ||
        !PT_RESERVE(&bars->parts_ns, (size_t)MOST_BARS * PT_LIVE_PARTS) ||
        !PT_RESERVE(&bars->gpu_ns, MOST_BARS) || !PT_RESERVE(&bars->top_pass, MOST_BARS) ||
        !PT_RESERVE(&bars->top_pass_ns, MOST_BARS) || !PT_APPEND(&windows, window)) {
        free(window);
        return NULL;
    }
    owner = getpid();
    window->first_number = number;
    snprintf(window->name, sizeof window->name, "%d %u", owner, number);
    window->id = bars->window = pt_id_of(0, window->name);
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

void pt_live_describe_window(struct pt_app_window shown, bool vsync)
{
    struct window *window = numbered(shown.number);
    if (!window && (window = find_closed(shown.extent)))
        window->started = false;
    if (!shown.number || !(window || (window = add_window(shown.number))))
        return;
    if (window->vsync != vsync ||
        memcmp(&window->shown.extent, &shown.extent, sizeof shown.extent) != 0) {
        send_bars(window);
        snprintf(window->name, sizeof window->name, "%.50s, window %u, %ux%u",
                 program_invocation_short_name, window->first_number, shown.extent.width,
                 shown.extent.height);
        window->told = false;
    }
    window->shown = shown;
    window->vsync = vsync;
}

void pt_live_start_window(uint32_t number)
{
    struct window *window = numbered(number);
    if (!window || window->started)
        return;
    pt_live_advance(false);
    pt_live_totals(window->totals_ns);
    window->started = true;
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
    struct frame *frame = &waiting[presented++ % MOST_WAITING];
    *frame = (struct frame){window, ++window->frames, pt_live_totals(totals_ns),
                            .submitted = pt_live_submitted()};
    for (size_t part = 0; part < PT_LIVE_PARTS; part++)
        frame->parts_ns[part] = totals_ns[part] - window->totals_ns[part];
    memcpy(window->totals_ns, totals_ns, sizeof totals_ns);
    pt_live_advance(false);
}
