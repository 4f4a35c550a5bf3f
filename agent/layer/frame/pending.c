#include "agent/layer/frame/pending.h"

#include "agent/layer/measure/order.h"
#include "agent/layer/measure/state_restore.h"
#include "agent/layer/measure/works.h"
#include "agent/layer/objects/sync.h"

#include <stdio.h>

static const pt_batches none;

static struct pt_batch *take(pt_batches *list, size_t index)
{
    struct pt_batch *batch = list->items[index];
    memmove((void *)&list->items[index], (void *)&list->items[index + 1],
            (--list->count - index) * sizeof(struct pt_batch *));
    return batch;
}

static bool is_first_on_its_queue(const pt_batches *list, size_t index)
{
    for (size_t i = 0; i < index; i++)
        if (list->items[i]->queue == list->items[index]->queue)
            return false;
    return true;
}

static void unblock(struct pt_pending *pending)
{
    for (size_t i = 0; i < pending->blocked.count; i++) {
        if (!pt_batch_is_ready(pending->blocked.items[i], &none) ||
            !is_first_on_its_queue(&pending->blocked, i))
            continue;
        struct pt_batch *batch = take(&pending->blocked, i);
        batch->queue->blocked--;
        pt_batch_promise(batch);
        pt_batch_free(batch);
        i = SIZE_MAX; /* its signals may free an earlier one */
    }
}

void pt_pending_pass(struct pt_pending *pending, struct pt_batch *batch)
{
    pt_batch_track(batch);
    if (!PT_TRACKED(PT_APPEND(&pending->blocked, batch))) {
        pt_batch_free(batch);
        return;
    }
    batch->queue->blocked++;
    unblock(pending);
}

void pt_pending_promise(struct pt_pending *pending, const struct pt_vk_device *device,
                        VkSemaphore semaphore, uint64_t value)
{
    struct pt_semaphore *known = pt_semaphore_of(device, semaphore);
    if (known)
        known->promised = PT_MAX(known->promised, value);
    unblock(pending);
}

void pt_pending_remove(struct pt_pending *pending, const pt_batches *done)
{
    PT_EACH (batch, done) {
        size_t at = 0;
        while (pending->deferred.items[at] != *batch)
            at++;
        pt_batch_free(take(&pending->deferred, at));
    }
    unblock(pending);
}

void pt_pending_flush_one(struct pt_pending *pending)
{
    struct pt_batch *batch = take(&pending->deferred, 0);
    struct pt_objects *objects = batch->queue->device->objects;
    /* Once it has run, another thread may destroy what it names. */
    PT_LOCKED(&objects->lifetime);
    pt_batches_submit(&batch, &batch->info, 1, batch->fence);
    pt_pending_pass(pending, batch);
}

void pt_pending_forget(struct pt_pending *pending, const struct pt_vk_device *device)
{
    pt_batches *lists[] = {&pending->deferred, &pending->blocked};
    for (size_t list = 0; list < PT_COUNT(lists); list++)
        for (size_t i = lists[list]->count; i-- > 0;)
            if (lists[list]->items[i]->queue->device == device)
                pt_batch_free(take(lists[list], i));
}

bool pt_pending_owes_idle(const struct pt_pending *pending, const struct pt_vk_device *device,
                          const struct pt_vk_queue *queue)
{
    PT_EACH (batch, &pending->deferred)
        if (queue ? (*batch)->queue == queue : (*batch)->queue->device == device)
            return true;
    return false;
}

bool pt_pending_owes_fence(const struct pt_pending *pending, const struct pt_vk_device *device,
                           VkFence fence)
{
    PT_EACH (batch, &pending->deferred)
        if ((*batch)->fence == fence && (*batch)->queue->device == device)
            return true;
    return false;
}

bool pt_pending_owes_present(const struct pt_pending *pending, const struct pt_vk_device *device,
                             const VkPresentInfoKHR *info)
{
    PT_EACH (batch, &pending->deferred)
        for (uint32_t i = 0; i < info->waitSemaphoreCount; i++)
            if (pt_batch_signals(*batch, device, info->pWaitSemaphores[i], 0))
                return true;
    return false;
}

struct search {
    VkEvent event;
    struct pt_query_use queries;
    bool *flags;
    bool is_found;
};

static void search_effect(void *context, const struct pt_effect *effect)
{
    struct search *search = context;
    const struct pt_query_use *use = &effect->queries, *wanted = &search->queries;
    search->is_found |= effect->kind == PT_EFFECT_EVENT && effect->event == search->event &&
                        effect->event_use <= PT_EVENT_RESET;
    if (effect->kind != PT_EFFECT_QUERIES || use->pool != wanted->pool || use->how == PT_QUERY_COPY)
        return;
    for (uint32_t i = PT_MAX(use->first, wanted->first);
         i < PT_MIN(use->first + use->count, wanted->first + wanted->count); i++)
        search->is_found = search->flags[i - wanted->first] = true;
}

static bool search_deferred(const struct pt_pending *pending, const struct pt_vk_device *device,
                            struct search search)
{
    PT_EACH (batch, &pending->deferred)
        if ((*batch)->queue->device == device)
            pt_batch_effects(*batch, NULL, search_effect, &search);
    return search.is_found;
}

bool pt_pending_owes_event(const struct pt_pending *pending, const struct pt_vk_device *device,
                           VkEvent event)
{
    return search_deferred(pending, device, (struct search){.event = event});
}

// NOLINTNEXTLINE(readability-non-const-parameter): the search sets them
bool pt_pending_owes_queries(const struct pt_pending *pending, const struct pt_vk_device *device,
                             VkQueryPool pool, uint32_t first, uint32_t count, bool *flags)
{
    return search_deferred(
        pending, device, (struct search){.queries = {.pool = pool, first, count}, .flags = flags});
}

static void find_release(void *found, const struct pt_effect *effect)
{
    *(bool *)found |= effect->kind == PT_EFFECT_RELEASE;
}

bool pt_batch_is_watched_outside(const struct pt_batch *batch)
{
    const struct pt_vk_device *device = batch->queue->device;
    bool found = pt_fence_is_external(device, batch->fence);
    for (uint32_t i = 0; i < batch->info.signalSemaphoreInfoCount; i++) {
        const struct pt_semaphore *known =
            pt_semaphore_of(device, batch->info.pSignalSemaphoreInfos[i].semaphore);
        found |= known && known->is_external;
    }
    pt_batch_effects(batch, NULL, find_release, &found);
    return found;
}

const char *pt_batch_obstacle(const struct pt_batch *batch, char *text, size_t size)
{
    if (batch->info.flags & VK_SUBMIT_PROTECTED_BIT)
        return "with protected memory, where Vulkan allows no queries";
    if (*batch->arena.refusal) {
        snprintf(text, size, "with %s", batch->arena.refusal);
        return text;
    }
    for (uint32_t i = 0; i < batch->info.commandBufferInfoCount; i++) {
        const struct pt_command_log *log = batch->logs[i];
        if (log->runs_once && pt_buffer_is_opaque(batch, i)) {
            snprintf(text, size, "with a command buffer that may run only once, and that %s",
                     *log->obstacle ? log->obstacle
                                    : "shares a pass with one that cannot be copied");
            return text;
        }
    }
    return NULL;
}
