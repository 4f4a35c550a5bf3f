#include "agent/layer/live/executions.h"

#include "agent/layer/frame/holder.h"
#include "agent/layer/live/names.h"
#include "agent/layer/live/output.h"
#include "agent/layer/live/slow_frames.h"
#include "agent/layer/live/uploads.h"
#include "base/clock.h"
#include "base/map.h"

#include <stdio.h>

enum {
    MOST_EXECUTIONS = 4096,
};

struct execution {
    struct pt_live_buffer *buffer; /* NULL once it is settled */
    struct pt_vk_queue *queue;
    uint64_t submit_ns;
    bool doubtful; /* another run of its buffer may overwrite its stamps */
    struct pt_live_work work;
    uint64_t number; /* of the executions before it */
};

/* Ties a device's ticks to the CPU's clock. */
struct tie {
    uint64_t ticks, ns;
    uint64_t checked_ns;
    bool calibrated;
};

static struct execution ring[MOST_EXECUTIONS];
static uint64_t submitted, taken, busy_until_ns;
static struct pt_map ties; /* by device */

uint64_t pt_live_submitted(void)
{
    return submitted;
}

uint64_t pt_live_taken(void)
{
    return taken;
}

static uint64_t to_ns(const struct tie *tie, const struct pt_vk_queue *queue, uint64_t ticks)
{
    /* Shifting up drops the bits that are not valid, and keeps the sign across a wrap. */
    const unsigned unused = 64 - queue->family->properties.timestampValidBits;
    int64_t ahead = (int64_t)((ticks - tie->ticks) << unused) / ((int64_t)1 << unused);
    return tie->ns +
           (uint64_t)(int64_t)((double)ahead * queue->device->properties.limits.timestampPeriod);
}

/* Without calibrated timestamps, all that is known is that no work starts before its submit. The
 * tie then moves later whenever that is broken, and passes may show a little early. */
static const struct tie *keep_tied(const struct execution *execution, uint64_t first_ticks)
{
    const struct pt_vk_queue *queue = execution->queue;
    const struct pt_vk_device *device = queue->device;
    const VkCalibratedTimestampInfoEXT domain = {
        .sType = VK_STRUCTURE_TYPE_CALIBRATED_TIMESTAMP_INFO_EXT,
        .timeDomain = VK_TIME_DOMAIN_DEVICE_EXT};
    struct tie *tie = pt_map_get(&ties, (uintptr_t)device);
    if (!tie) {
        tie = malloc(sizeof *tie);
        if (!tie || !pt_map_put(&ties, (uintptr_t)device, tie)) {
            free(tie);
            return NULL;
        }
        *tie = (struct tie){first_ticks, .ns = execution->submit_ns};
    }
    uint64_t before_ns = pt_now_ns(), ticks, deviation;
    if (before_ns - tie->checked_ns > PT_SECOND) {
        /* It is moved up to the present in any case, so that the ticks never wrap far from it. */
        *tie = (struct tie){first_ticks, to_ns(tie, queue, first_ticks), .checked_ns = before_ns};
        if (device->calibrate &&
            device->calibrate(device->handle, 1, &domain, &ticks, &deviation) == VK_SUCCESS)
            *tie = (struct tie){ticks, before_ns / 2 + pt_now_ns() / 2, before_ns, true};
    }
    if (!tie->calibrated && to_ns(tie, queue, first_ticks) < execution->submit_ns) {
        tie->ticks = first_ticks;
        tie->ns = execution->submit_ns;
    }
    return tie;
}

static void measure(struct execution *execution, const uint64_t *ticks)
{
    const struct pt_live_buffer *buffer = execution->buffer;
    struct pt_vk_queue *queue = execution->queue;
    const bool lavapipe = queue->device->is_lavapipe;
    char name[24];
    snprintf(name, sizeof name, "Queue %u", queue->number);
    const uint32_t track = pt_live_track("GPU", name);
    const struct tie *tie = keep_tied(execution, ticks[lavapipe]);
    if (!tie)
        return;
    uint64_t start_ns =
        PT_MAX(lavapipe ? execution->submit_ns : to_ns(tie, queue, ticks[0]), queue->busy_until_ns);
    struct pt_live_work work = {.measured = true};
    for (size_t i = 0; i < buffer->passes.count; i++) {
        const uint32_t pass = buffer->names.items[i];
        const uint64_t end_ns = PT_MAX(to_ns(tie, queue, ticks[i + 1]), start_ns);
        pt_live_pass_cost(pass, end_ns - start_ns);
        pt_live_note_pass(execution->number, pass, end_ns - start_ns);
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
    bool read = pt_live_stamps_read(buffer, ticks);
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

bool pt_live_is_full(void)
{
    return submitted - taken == MOST_EXECUTIONS;
}

void pt_live_add_execution(struct pt_vk_queue *queue, struct pt_log_walk *walk,
                           const struct pt_command_buffer *buffer, uint64_t submit_ns)
{
    struct pt_live_buffer *live = buffer->live;
    pt_live_uploads_submit(buffer);
    if (live)
        settle_through(live, false);
    /* Two runs at once leave one set of stamps, which settles the later of them. */
    const bool overlaps = live && live->running > 0;
    if (overlaps)
        settle_through(live, true);
    const bool is_named = pt_live_name_passes(queue, walk, buffer);
    if (!live || (!live->passes.count && !live->is_unmeasurable))
        return;
    /* In a frame that is being taken, other buffers run in place of the app's. */
    const bool gets_stamps = is_named && !live->is_unmeasurable && !pt_holder_is_collecting();
    live->running += gets_stamps;
    ring[submitted % MOST_EXECUTIONS] = (struct execution){
        gets_stamps ? live : NULL, queue, submit_ns, .doubtful = overlaps, .number = submitted};
    submitted++;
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

void pt_live_untie(const struct pt_vk_device *device)
{
    free(pt_map_take(&ties, (uintptr_t)device));
}
