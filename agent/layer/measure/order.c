#include "agent/layer/measure/order.h"

#include "agent/layer/objects/sync.h"

bool pt_batch_signals(const struct pt_batch *batch, const struct pt_vk_device *device,
                      VkSemaphore semaphore, uint64_t least)
{
    const VkSubmitInfo2 *info = &batch->info;
    for (uint32_t i = 0; batch->queue->device == device && i < info->signalSemaphoreInfoCount; i++)
        if (info->pSignalSemaphoreInfos[i].semaphore == semaphore &&
            info->pSignalSemaphoreInfos[i].value >= least)
            return true;
    return false;
}

bool pt_batches_owe_value(const pt_batches *batches, const struct pt_vk_device *device,
                          VkSemaphore semaphore, uint64_t value)
{
    const struct pt_semaphore *known = pt_semaphore_of(device, semaphore);
    PT_EACH (batch, batches)
        if (known && value > known->promised && pt_batch_signals(*batch, device, semaphore, value))
            return true;
    return false;
}

/* A binary semaphore's signal must be on its way when the wait is submitted. */
bool pt_batch_is_ready(const struct pt_batch *batch, const pt_batches *earlier)
{
    const struct pt_vk_device *device = batch->queue->device;
    for (uint32_t i = 0; i < batch->info.waitSemaphoreInfoCount; i++) {
        const VkSemaphoreSubmitInfo *wait = &batch->info.pWaitSemaphoreInfos[i];
        const struct pt_semaphore *known = pt_semaphore_of(device, wait->semaphore);
        if (known && known->is_timeline && !known->is_external && wait->value > known->promised &&
            !pt_batches_owe_value(earlier, device, wait->semaphore, wait->value))
            return false;
    }
    return true;
}

bool pt_batches_runnable(const pt_batches *all, const struct pt_vk_device *device, pt_batches *out)
{
    /* For each queue, the place in `all` before which its batches are taken. */
    size_t *taken_until = calloc(device->queues.count, sizeof *taken_until);
    bool *is_stuck = calloc(device->queues.count, sizeof *is_stuck);
    bool ok = taken_until && is_stuck;
    for (size_t i = 0; ok && i < all->count; i++) {
        struct pt_batch *batch = all->items[i];
        const struct pt_vk_queue *queue = batch->queue;
        if (queue->device != device || queue->blocked || i < taken_until[queue->number] ||
            is_stuck[queue->number])
            continue;
        if (!pt_batch_is_ready(batch, out)) {
            is_stuck[queue->number] = true;
            continue;
        }
        ok = PT_APPEND(out, batch);
        taken_until[queue->number] = i + 1;
        /* Its signals may free an earlier one. */
        if (memchr(is_stuck, true, device->queues.count)) {
            memset(is_stuck, false, device->queues.count);
            i = SIZE_MAX;
        }
    }
    free(taken_until);
    free(is_stuck);
    return ok;
}

size_t pt_batches_signaller(const pt_batches *batches, size_t index,
                            const VkSemaphoreSubmitInfo *wait)
{
    const struct pt_vk_device *device = batches->items[index]->queue->device;
    const struct pt_semaphore *known = pt_semaphore_of(device, wait->semaphore);
    const bool is_timeline = known && known->is_timeline;
    if (is_timeline && wait->value <= known->promised)
        return SIZE_MAX;
    for (size_t step = 0; step < index; step++) {
        const size_t at = is_timeline ? step : index - 1 - step;
        if (pt_batch_signals(batches->items[at], device, wait->semaphore,
                             is_timeline ? wait->value : 0))
            return at;
    }
    return SIZE_MAX;
}

void pt_batch_promise(const struct pt_batch *batch)
{
    for (uint32_t i = 0; i < batch->info.signalSemaphoreInfoCount; i++) {
        const VkSemaphoreSubmitInfo *signal = &batch->info.pSignalSemaphoreInfos[i];
        struct pt_semaphore *known = pt_semaphore_of(batch->queue->device, signal->semaphore);
        if (known && known->is_timeline)
            known->promised = PT_MAX(known->promised, signal->value);
    }
}
