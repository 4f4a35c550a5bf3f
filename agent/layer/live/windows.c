/* A frame runs from one present of a window to the end of the next. It is sent once the GPU has
 * finished all that was submitted during it. A window is a surface, and so outlives a resize. */
#include "agent/layer/headless.h"
#include "agent/layer/live/live.h"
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
};

struct window {
    uint32_t id, number, frames;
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

static struct pt_map surfaces, swapchains; /* each gives a window */
static PT_VEC(struct window *) windows;
static struct frame waiting[MOST_WAITING];
static uint64_t presented, finished, flushed_ns;
static bool headless;
static pid_t owner; /* a forked child has our frames too, and must not send them */

bool pt_live_is_headless(void)
{
    return headless;
}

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
                                                                  .vsync = window->vsync}));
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

void pt_live_forget_device(const struct pt_device *device)
{
    pt_live_advance(true);
    pt_live_free_buffers(device);
    pt_live_untie();
}

/* An app may exit with its device alive, and the driver may be gone by now: so no stamp is read. */
__attribute__((destructor)) static void send_the_rest(void)
{
    if (!windows.count || owner != getpid() || !pt_layer_try_lock())
        return;
    PT_EACH (window, &windows)
        (*window)->work.measured = false;
    for (; finished < presented; finished++) {
        add_bar(&waiting[finished % MOST_WAITING]);
        waiting[finished % MOST_WAITING].window->work.measured = false;
    }
    flush();
    pt_layer_unlock(&(bool){true});
}

static struct window *add_window(VkSurfaceKHR surface)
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
    window->number = (uint32_t)windows.count;
    snprintf(window->name, sizeof window->name, "%d %u", owner, window->number);
    window->id = bars->window = pt_id_of(0, window->name);
    pt_map_put(&surfaces, PT_KEY(surface), window);
    return window;
}

/* The layer's other hooks for these commands lie below ours. */
#define BELOW(name)                                                                                \
    static PFN_vk##name below;                                                                     \
    if (!below)                                                                                    \
    below = (PFN_vk##name)pt_hook_in(pt_swapchain_hooks, "vk" #name)

static VKAPI_ATTR VkResult VKAPI_CALL CreateSwapchainKHR(VkDevice device,
                                                         const VkSwapchainCreateInfoKHR *info,
                                                         const VkAllocationCallbacks *allocator,
                                                         VkSwapchainKHR *out)
{
    BELOW(CreateSwapchainKHR);
    VkResult result = below(device, info, allocator, out);
    PT_LOCKED;
    struct window *window = pt_map_get(&surfaces, PT_KEY(info->surface));
    if (result != VK_SUCCESS || !(window || (window = add_window(info->surface))))
        return result;
    headless |= pt_surface_is_ours(info->surface);
    send_bars(window);
    snprintf(window->name, sizeof window->name, "%.50s, window %u, %ux%u",
             program_invocation_short_name, window->number, info->imageExtent.width,
             info->imageExtent.height);
    window->vsync = !pt_surface_is_ours(info->surface) &&
                    (info->presentMode == VK_PRESENT_MODE_FIFO_KHR ||
                     info->presentMode == VK_PRESENT_MODE_FIFO_RELAXED_KHR);
    window->told = false;
    pt_map_put(&swapchains, PT_KEY(*out), window);
    return result;
}

/* A window's first frame starts at its first acquire, so that loading is no part of it. */
static void before_acquire(VkSwapchainKHR swapchain)
{
    PT_LOCKED;
    struct window *window = pt_map_get(&swapchains, PT_KEY(swapchain));
    pt_live_thread_renders();
    if (window && !window->started) {
        pt_live_advance(false);
        pt_live_totals(window->totals_ns);
        window->work = (struct pt_live_work){.measured = true};
        window->started = true;
    }
}

static VKAPI_ATTR VkResult VKAPI_CALL AcquireNextImageKHR(VkDevice device, VkSwapchainKHR swapchain,
                                                          uint64_t timeout, VkSemaphore semaphore,
                                                          VkFence fence, uint32_t *index)
{
    BELOW(AcquireNextImageKHR);
    before_acquire(swapchain);
    PT_LIVE_CALL(WAIT, "vkAcquireNextImageKHR");
    return below(device, swapchain, timeout, semaphore, fence, index);
}

static VKAPI_ATTR VkResult VKAPI_CALL AcquireNextImage2KHR(VkDevice device,
                                                           const VkAcquireNextImageInfoKHR *info,
                                                           uint32_t *index)
{
    BELOW(AcquireNextImage2KHR);
    before_acquire(info->swapchain);
    PT_LIVE_CALL(WAIT, "vkAcquireNextImage2KHR");
    return below(device, info, index);
}

static VKAPI_ATTR VkResult VKAPI_CALL WaitForPresentKHR(VkDevice device, VkSwapchainKHR swapchain,
                                                        uint64_t id, uint64_t timeout)
{
    BELOW(WaitForPresentKHR);
    PT_LIVE_CALL(WAIT, "vkWaitForPresentKHR");
    return below(device, swapchain, id, timeout);
}

static void end_frame(struct window *window)
{
    uint64_t totals_ns[PT_LIVE_PARTS];
    struct frame *frame = &waiting[presented++ % MOST_WAITING];
    *frame = (struct frame){window, ++window->frames, pt_live_totals(totals_ns),
                            .submitted = pt_live_submitted()};
    for (size_t part = 0; part < PT_LIVE_PARTS; part++)
        frame->parts_ns[part] = totals_ns[part] - window->totals_ns[part];
    memcpy(window->totals_ns, totals_ns, sizeof totals_ns);
    pt_live_advance(false);
}

static VKAPI_ATTR VkResult VKAPI_CALL QueuePresentKHR(VkQueue queue, const VkPresentInfoKHR *info)
{
    BELOW(QueuePresentKHR);
    pt_live_thread_renders();
    struct pt_live_call call = pt_live_enter(PT_LIVE_WAIT, "vkQueuePresentKHR");
    VkResult result = below(queue, info);
    pt_live_leave(&call);
    PT_LOCKED;
    for (uint32_t i = 0; i < info->swapchainCount; i++) {
        struct window *window = pt_map_get(&swapchains, PT_KEY(info->pSwapchains[i]));
        if (window)
            end_frame(window);
    }
    return result;
}

const struct pt_hook pt_live_window_hooks[] = {
    PT_HOOK(CreateSwapchainKHR), PT_HOOK(AcquireNextImageKHR), PT_HOOK(AcquireNextImage2KHR),
    PT_HOOK(WaitForPresentKHR),  PT_HOOK(QueuePresentKHR),     {0}};
