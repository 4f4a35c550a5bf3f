#include "agent/layer/live/calls.h"

#include "agent/layer/core/setup.h"
#include "agent/layer/frame/holder.h"
#include "agent/layer/live/output.h"
#include "agent/layer/live/ring.h"
#include "base/clock.h"

#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

enum {
    MOST_IN_FLIGHT = 3, /* frames that may still be presented after their maker is held up */
};

static uint32_t inside[PT_LIVE_PARTS]; /* threads */
static uint64_t totals[PT_LIVE_PARTS], since_ns;
/* What would have gone to each part in this frame, but for the compiles that have not ended. */
static uint64_t displaced[PT_LIVE_PARTS];
static uint32_t era, edges_in_compile;
static _Atomic uint32_t edges;
static _Thread_local uint32_t rendered_at; /* among the edges */
static _Thread_local bool renders;
static _Thread_local uint32_t track;

static enum pt_live_part busiest_part(enum pt_live_part part)
{
    while (part > PT_LIVE_APP && !inside[part])
        part--;
    return part;
}

static enum pt_live_part current_part(void)
{
    return busiest_part(PT_LIVE_SUBMIT);
}

/* So that the agent can tell where a frame that does not end spends its time. */
static void publish(uint64_t now_ns)
{
    if (!pt_live_ring)
        return;
    for (size_t part = 0; part < PT_LIVE_PARTS; part++)
        PT_RING_SET(pt_live_ring->totals_ns[part], totals[part]);
    PT_RING_SET(pt_live_ring->totals_at_ns, now_ns);
    PT_RING_SET(pt_live_ring->part, current_part());
}

static uint64_t catch_up(void)
{
    const uint64_t now_ns = pt_now_ns(), held_ns = pt_holder_measured_ns();
    const uint64_t running_ns = PT_MAX(now_ns - held_ns, since_ns);
    const uint64_t passed_ns = since_ns ? running_ns - since_ns : 0;
    const enum pt_live_part part = current_part();
    totals[part] += passed_ns;
    if (part == PT_LIVE_COMPILE)
        displaced[busiest_part(PT_LIVE_UPLOAD)] += passed_ns;
    since_ns = running_ns;
    return now_ns;
}

/* A frame that ends during a compile did not wait for it. */
static void acquit_compiles(void)
{
    for (size_t part = 0; part < PT_LIVE_COMPILE; part++) {
        totals[PT_LIVE_COMPILE] -= displaced[part];
        totals[part] += displaced[part];
        displaced[part] = 0;
    }
    if (++edges_in_compile > MOST_IN_FLIGHT) {
        inside[PT_LIVE_COMPILE] = edges_in_compile = 0;
        era++;
    }
}

uint64_t pt_live_totals(uint64_t totals_ns[PT_LIVE_PARTS])
{
    uint64_t now_ns = catch_up();
    PT_RING_SET(edges, edges + 1);
    if (inside[PT_LIVE_COMPILE])
        acquit_compiles();
    for (size_t part = 0; part < PT_LIVE_PARTS; part++)
        totals_ns[part] = totals[part];
    publish(now_ns);
    return now_ns;
}

void pt_live_thread_renders(void)
{
    renders = true;
    rendered_at = edges;
}

/* The first place is the main thread's, since the others often wait for that one: Zink and most
 * engines submit from a worker. A new thread takes the place that has been quiet the longest. */
static struct pt_ring_thread *find_place(uint32_t tid)
{
    struct pt_ring_thread *threads = pt_live_ring->threads, *found = &threads[1];
    PT_RING_SET(threads->tid, (uint32_t)getpid());
    if (tid == threads->tid)
        return threads;
    for (size_t i = 2; i < PT_RING_THREADS; i++)
        found = threads[i].seen_ns < found->seen_ns ? &threads[i] : found;
    PT_RING_SET(found->presents, false);
    PT_RING_SET(found->tid, tid);
    return found;
}

void pt_live_note_thread(bool presents, uint64_t now_ns)
{
    static _Thread_local struct pt_ring_thread *own;
    static _Thread_local const struct pt_live_ring *own_ring;
    static _Thread_local uint32_t tid;
    if (!pt_live_ring)
        return;
    /* A forked child's ring may lie where its parent's did, and is empty. */
    if (own_ring != pt_live_ring || own->tid != tid) {
        own_ring = pt_live_ring;
        tid = (uint32_t)gettid();
        own = find_place(tid);
    }
    PT_RING_SET(pt_live_ring->threads->seen_ns, now_ns);
    if (presents)
        PT_RING_SET(own->presents, true);
    PT_RING_SET(own->seen_ns, now_ns);
}

struct pt_live_call pt_live_enter(enum pt_live_part part, const char *name)
{
    PT_LOCKED(&pt_live_mutex);
    /* A loader that recorded an upload some frames ago is making no frame now. */
    const bool counts =
        renders && (part != PT_LIVE_COMPILE || edges - rendered_at <= MOST_IN_FLIGHT);
    struct pt_live_call call = {part, name, catch_up(), counts, era};
    inside[part] += call.counts;
    publish(call.start_ns);
    return call;
}

bool pt_live_call_counts(const struct pt_live_call *call)
{
    return call->counts && (call->part != PT_LIVE_COMPILE || call->era == era);
}

uint64_t pt_live_end_call(const struct pt_live_call *call, bool is_event)
{
    const uint64_t end_ns = catch_up();
    const bool counts = pt_live_call_counts(call);
    inside[call->part] -= counts;
    if (counts && call->part == PT_LIVE_COMPILE) {
        memset(displaced, 0, sizeof displaced);
        edges_in_compile = 0;
    }
    publish(end_ns);
    if (!is_event || !pt_setup()->trace)
        return end_ns;
    if (!track) {
        char thread[17] = "", name[40];
        prctl(PR_GET_NAME, thread);
        snprintf(name, sizeof name, "%s %d", thread, gettid());
        track = pt_live_track("Vulkan calls", name);
    }
    pt_live_event(track, pt_live_name(call->name), call->start_ns, end_ns);
    return end_ns;
}

void pt_live_leave(const struct pt_live_call *call)
{
    PT_LOCKED(&pt_live_mutex);
    pt_live_end_call(call, call->part != PT_LIVE_UPLOAD);
}

// clang-format off
/* X(command, part, (parameters), (arguments)); the first is `h`, which can dispatch. */
#define GIVING(X) \
    X(DeferredOperationJoinKHR, COMPILE, (VkDevice h, VkDeferredOperationKHR a), (h, a)) \
    X(MapMemory, UPLOAD, (VkDevice h, VkDeviceMemory a, VkDeviceSize b, VkDeviceSize c, \
      VkMemoryMapFlags d, void **e), (h, a, b, c, d, e)) \
    X(InvalidateMappedMemoryRanges, UPLOAD, (VkDevice h, uint32_t n, const VkMappedMemoryRange *a), \
      (h, n, a)) \
    X(AllocateDescriptorSets, UPLOAD, (VkDevice h, const VkDescriptorSetAllocateInfo *a, \
      VkDescriptorSet *b), (h, a, b)) \
    X(QueueBindSparse, SUBMIT, (VkQueue h, uint32_t n, const VkBindSparseInfo *a, VkFence b), \
      (h, n, a, b)) \
    X(WaitForFences, WAIT, (VkDevice h, uint32_t n, const VkFence *a, VkBool32 b, uint64_t c), \
      (h, n, a, b, c)) \
    X(WaitSemaphores, WAIT, (VkDevice h, const VkSemaphoreWaitInfo *a, uint64_t b), (h, a, b)) \
    X(WaitForPresentKHR, WAIT, (VkDevice h, VkSwapchainKHR a, uint64_t b, uint64_t c), (h, a, b, c)) \
    X(QueueWaitIdle, WAIT, (VkQueue h), (h)) \
    X(DeviceWaitIdle, WAIT, (VkDevice h), (h)) \
    X(GetQueryPoolResults, WAIT, (VkDevice h, VkQueryPool a, uint32_t b, uint32_t c, size_t d, \
      void *e, VkDeviceSize f, VkQueryResultFlags g), (h, a, b, c, d, e, f, g))

#ifdef VK_KHR_map_memory2
#define MAPPING(X) \
    X(MapMemory2KHR, UPLOAD, (VkDevice h, const VkMemoryMapInfoKHR *a, void **b), (h, a, b)) \
    X(UnmapMemory2KHR, UPLOAD, (VkDevice h, const VkMemoryUnmapInfoKHR *a), (h, a))
#else
#define MAPPING(X)
#endif

#ifdef VK_KHR_present_wait2
#define NEWER(X) MAPPING(X) \
    X(WaitForPresent2KHR, WAIT, (VkDevice h, VkSwapchainKHR a, const VkPresentWait2InfoKHR *b), (h, a, b))
#else
#define NEWER(X) MAPPING(X)
#endif

#define GIVING_NOTHING(X) \
    X(FreeMemory, UPLOAD, (VkDevice h, VkDeviceMemory a, const VkAllocationCallbacks *b), (h, a, b)) \
    X(UnmapMemory, UPLOAD, (VkDevice h, VkDeviceMemory a), (h, a)) \
    X(UpdateDescriptorSets, UPLOAD, (VkDevice h, uint32_t n, const VkWriteDescriptorSet *a, \
      uint32_t m, const VkCopyDescriptorSet *b), (h, n, a, m, b)) \
    X(UpdateDescriptorSetWithTemplate, UPLOAD, (VkDevice h, VkDescriptorSet a, \
      VkDescriptorUpdateTemplate b, const void *c), (h, a, b, c))
// clang-format on

#define HOOK(type, giving, name, part, parameters, arguments)                                      \
    static VKAPI_ATTR type VKAPI_CALL name parameters                                              \
    {                                                                                              \
        PT_LIVE_CALL(part, "vk" #name);                                                            \
        giving pt_live_below(h)->name arguments;                                                   \
    }
#define DEFINE_GIVING(...) HOOK(VkResult, return, __VA_ARGS__)
#define DEFINE_GIVING_NOTHING(...) HOOK(void, , __VA_ARGS__)
#define ENTRY(name, ...) PT_HOOK(name),

GIVING(DEFINE_GIVING)
NEWER(DEFINE_GIVING)
GIVING_NOTHING(DEFINE_GIVING_NOTHING)

const struct pt_hook pt_live_call_hooks[] = {GIVING(ENTRY) NEWER(ENTRY) GIVING_NOTHING(ENTRY){0}};
