/* Each submit of a command buffer, from then until its stamps have been read. */
#include "agent/layer/live/live.h"
#include "base/clock.h"

#include <stdio.h>

enum {
    MOST_EXECUTIONS = 4096,
};

struct execution {
    struct pt_live_buffer *buffer; /* NULL once it is settled */
    struct pt_queue *queue;
    uint64_t submit_ns;
    bool doubtful; /* another run of its buffer may overwrite its stamps */
    struct pt_live_work work;
};

/* Ties a device's ticks to the CPU's clock. */
struct tie {
    const struct pt_device *device;
    uint64_t ticks, ns;
    uint64_t checked_ns;
    bool calibrated;
};

static struct execution ring[MOST_EXECUTIONS];
static uint64_t submitted, taken, busy_until_ns;
static struct tie tie;

uint64_t pt_live_submitted(void)
{
    return submitted;
}

uint64_t pt_live_taken(void)
{
    return taken;
}

static uint64_t to_ns(const struct pt_queue *queue, uint64_t ticks)
{
    /* Shifting up drops the bits that are not valid, and keeps the sign across a wrap. */
    const unsigned unused = 64 - queue->family->properties.timestampValidBits;
    int64_t ahead = (int64_t)((ticks - tie.ticks) << unused) / ((int64_t)1 << unused);
    return tie.ns +
           (uint64_t)(int64_t)((double)ahead * queue->device->properties.limits.timestampPeriod);
}

/* Without calibrated timestamps, all that is known is that no work starts before its submit. The
 * tie then moves later whenever that is broken, and passes may show a little early. */
static void keep_tied(const struct execution *execution, uint64_t first_ticks)
{
    const struct pt_device *device = execution->queue->device;
    const VkCalibratedTimestampInfoEXT domain = {
        .sType = VK_STRUCTURE_TYPE_CALIBRATED_TIMESTAMP_INFO_EXT,
        .timeDomain = VK_TIME_DOMAIN_DEVICE_EXT};
    uint64_t before_ns = pt_now_ns(), ticks, deviation;
    if (tie.device != device || before_ns - tie.checked_ns > PT_SECOND) {
        if (tie.device != device)
            tie = (struct tie){device, first_ticks, .ns = execution->submit_ns};
        /* It is moved up to the present in any case, so that the ticks never wrap far from it. */
        tie = (struct tie){device, first_ticks, to_ns(execution->queue, first_ticks),
                           .checked_ns = before_ns};
        if (device->calibrates && device->vk.GetCalibratedTimestampsEXT &&
            device->vk.GetCalibratedTimestampsEXT(device->handle, 1, &domain, &ticks, &deviation) ==
                VK_SUCCESS)
            tie = (struct tie){device, ticks, before_ns / 2 + pt_now_ns() / 2, before_ns, true};
    }
    if (!tie.calibrated && to_ns(execution->queue, first_ticks) < execution->submit_ns) {
        tie.ticks = first_ticks;
        tie.ns = execution->submit_ns;
    }
}

static void measure(struct execution *execution, const uint64_t *ticks)
{
    const struct pt_live_buffer *buffer = execution->buffer;
    struct pt_queue *queue = execution->queue;
    const bool lavapipe = queue->device->is_lavapipe;
    char name[24];
    snprintf(name, sizeof name, "Queue %u", queue->number);
    const uint32_t track = pt_live_track("GPU", name);
    keep_tied(execution, ticks[lavapipe]);
    uint64_t start_ns =
        PT_MAX(lavapipe ? execution->submit_ns : to_ns(queue, ticks[0]), queue->busy_until_ns);
    struct pt_live_work work = {.measured = true};
    for (size_t i = 0; i < buffer->passes.count; i++) {
        const uint32_t pass = buffer->passes.items[i];
        const uint64_t end_ns = PT_MAX(to_ns(queue, ticks[i + 1]), start_ns);
        pt_live_pass_cost(pass, end_ns - start_ns);
        pt_live_event(track, pass, start_ns, end_ns);
        if (end_ns - start_ns > work.top_pass_ns) {
            work.top_pass = pass;
            work.top_pass_ns = end_ns - start_ns;
        }
        work.busy_ns += end_ns - PT_MIN(PT_MAX(start_ns, busy_until_ns), end_ns);
        busy_until_ns = PT_MAX(busy_until_ns, end_ns);
        start_ns = end_ns;
    }
    queue->busy_until_ns = start_ns;
    execution->work = work;
}

static bool settle(struct execution *execution, bool give_up)
{
    uint64_t ticks[PT_LIVE_STAMPS];
    struct pt_live_buffer *buffer = execution->buffer;
    if (!buffer)
        return true;
    bool read = pt_live_read_stamps(buffer, ticks);
    if (!read && !give_up)
        return false;
    if (read && !execution->doubtful)
        measure(execution, ticks);
    buffer->running--;
    execution->buffer = NULL;
    return true;
}

/* In order, since a pass starts no earlier than the one before it on its queue ends. */
static void settle_through(struct pt_live_buffer *buffer, bool give_up)
{
    for (uint64_t i = taken; buffer->running && i < submitted; i++) {
        struct execution *execution = &ring[i % MOST_EXECUTIONS];
        if (!settle(execution, give_up && execution->buffer == buffer) &&
            execution->buffer == buffer)
            execution->doubtful = true;
    }
}

void pt_live_retire(struct pt_live_buffer *buffer)
{
    settle_through(buffer, true);
}

static void note_submit(struct pt_queue *queue, VkCommandBuffer handle, uint64_t now_ns)
{
    struct pt_live_buffer *buffer = pt_live_buffer_of(handle);
    if (!buffer || (!buffer->passes.count && !buffer->unmeasurable))
        return;
    if (submitted - taken == MOST_EXECUTIONS)
        pt_live_advance(true);
    settle_through(buffer, false);
    bool overlaps = buffer->running > 0;
    /* Two runs at once leave one set of stamps, which settles the later of them. */
    if (overlaps)
        settle_through(buffer, true);
    buffer->running += !buffer->unmeasurable;
    ring[submitted++ % MOST_EXECUTIONS] = (struct execution){buffer->unmeasurable ? NULL : buffer,
                                                             queue, now_ns, .doubtful = overlaps};
}

bool pt_live_next_work(bool give_up, struct pt_live_work *out)
{
    struct execution *execution = &ring[taken % MOST_EXECUTIONS];
    if (taken == submitted || !settle(execution, give_up))
        return false;
    *out = execution->work;
    taken++;
    return true;
}

void pt_live_untie(void)
{
    tie.device = NULL;
}

/* A headless acquire submits to one of the app's queues, so then the app's submits keep the lock.
 */
#define SUBMIT_HOOK(name, type, count_of, handle_of)                                               \
    static VKAPI_ATTR VkResult VKAPI_CALL name(VkQueue handle, uint32_t count, const type *infos,  \
                                               VkFence fence)                                      \
    {                                                                                              \
        pt_live_thread_renders();                                                                  \
        PT_LIVE_CALL(SUBMIT, "vk" #name);                                                          \
        {                                                                                          \
            PT_LOCKED;                                                                             \
            struct pt_queue *queue = pt_queue_of(handle);                                          \
            for (uint32_t batch = 0; queue && batch < count; batch++)                              \
                for (uint32_t i = 0; i < infos[batch].count_of; i++)                               \
                    note_submit(queue, infos[batch].handle_of, pt_call.start_ns);                  \
            if (pt_live_is_headless())                                                             \
                return pt_device_of(handle)->vk.name(handle, count, infos, fence);                 \
        }                                                                                          \
        return pt_device_of(handle)->vk.name(handle, count, infos, fence);                         \
    }

SUBMIT_HOOK(QueueSubmit, VkSubmitInfo, commandBufferCount, pCommandBuffers[i])
SUBMIT_HOOK(QueueSubmit2, VkSubmitInfo2, commandBufferInfoCount,
            pCommandBufferInfos[i].commandBuffer)

const struct pt_hook pt_live_submit_hooks[] = {PT_HOOK(QueueSubmit), PT_HOOK(QueueSubmit2), {0}};
