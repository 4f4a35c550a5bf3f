#include "agent/layer/measure/variant.h"

#include "agent/layer/measure/order.h"
#include "agent/layer/measure/rerecord.h"

static bool add_semaphore(struct pt_variant *variant, const VkSemaphoreSubmitInfo **list,
                          uint32_t *count, uint32_t device_index)
{
    VkSemaphoreSubmitInfo *longer = pt_arena_take(&variant->arena, (*count + 1) * sizeof *longer);
    if (!PT_ALLOCATED(longer))
        return false;
    for (uint32_t i = 0; i < *count; i++)
        longer[i] = (*list)[i];
    longer[(*count)++] = (VkSemaphoreSubmitInfo){.sType = VK_STRUCTURE_TYPE_SEMAPHORE_SUBMIT_INFO,
                                                 .semaphore = *PT_LAST(&variant->semaphores),
                                                 .stageMask = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                                                 .deviceIndex = device_index};
    *list = longer;
    return true;
}

/* Each pair of a signal and a wait inside the segment gets a semaphore of ours, also on one queue:
 * submission order alone does not make one batch wait for another. */
static bool link_batch(struct pt_variant *variant, size_t index)
{
    const struct pt_segment *segment = variant->segment;
    const struct pt_vk_device *device = segment->device;
    const VkSubmitInfo2 *given = &segment->batches.items[index]->info;
    const VkSemaphoreCreateInfo binary = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    for (uint32_t i = 0; i < given->waitSemaphoreInfoCount; i++) {
        const VkSemaphoreSubmitInfo *wait = &given->pWaitSemaphoreInfos[i];
        const size_t signaller = pt_batches_signaller(&segment->batches, index, wait);
        if (signaller == SIZE_MAX)
            continue;
        if (!PT_ALLOCATED(PT_RESERVE(&variant->semaphores, 1)) ||
            !PT_SUCCEEDS(
                device->vk->CreateSemaphore(device->handle, &binary, NULL,
                                            &variant->semaphores.items[variant->semaphores.count])))
            return false;
        variant->semaphores.count++;
        VkSubmitInfo2 *from = &variant->infos[signaller], *to = &variant->infos[index];
        if (!add_semaphore(variant, &from->pSignalSemaphoreInfos, &from->signalSemaphoreInfoCount,
                           wait->deviceIndex) ||
            !add_semaphore(variant, &to->pWaitSemaphoreInfos, &to->waitSemaphoreInfoCount,
                           wait->deviceIndex))
            return false;
    }
    return true;
}

static bool record_reset(struct pt_variant *variant, const struct pt_own_pool *pool)
{
    const struct pt_vk_queue *queue = pt_segment_resetter(variant->segment, pool->family);
    VkCommandBuffer commands =
        PT_ALLOCATED(PT_RESERVE(&variant->resets, 1)) ? pt_internal_begin(queue) : NULL;
    if (!commands)
        return false;
    variant->resets.items[variant->resets.count++] = (struct pt_queue_commands){queue, commands};
    queue->device->vk->CmdResetQueryPool(commands, pool->used.pool, 0, pool->used.count);
    return PT_SUCCEEDS(queue->device->vk->EndCommandBuffer(commands));
}

static uint32_t passes_of(const struct pt_variant *variant, const struct pt_family *family)
{
    return PT_MAX(pt_hardware_of(&variant->hardware, family)->passes, 1);
}

bool pt_variant_record(struct pt_variant *variant)
{
    const struct pt_segment *segment = variant->segment;
    variant->works = calloc(segment->works.count, sizeof *variant->works);
    variant->infos = calloc(segment->batches.count, sizeof *variant->infos);
    bool ok = PT_ALLOCATED(variant->works && variant->infos);
    PT_EACH (used, &segment->changes.pools)
        for (uint32_t i = 0; i < used->count; i++)
            used->queries[i].is_ready = false;
    for (size_t i = 0, work = 0; ok && i < segment->batches.count; i++) {
        const struct pt_batch *batch = segment->batches.items[i];
        variant->infos[i] = (VkSubmitInfo2){batch->info.sType, .pNext = batch->info.pNext};
        variant->passes = PT_MAX(variant->passes, passes_of(variant, batch->queue->family));
        ok = pt_rerecord(variant, batch, &work, &variant->infos[i]) && link_batch(variant, i);
    }
    PT_EACH (pool, &variant->pools)
        ok = ok && record_reset(variant, pool);
    return ok;
}

/* A family that needs fewer counter passes than another does its own last. */
static uint32_t pass_of(const struct pt_variant *variant, const struct pt_family *family,
                        uint32_t pass)
{
    const uint32_t spare = variant->passes - passes_of(variant, family);
    return pass > spare ? pass - spare : 0;
}

bool pt_variant_reset_queries(const struct pt_variant *variant, uint32_t pass)
{
    for (size_t i = 0; i < variant->resets.count; i++) {
        const struct pt_queue_commands *reset = &variant->resets.items[i];
        const struct pt_family *family = variant->pools.items[i].family;
        /* One reset clears every counter pass, but the validation layer wants one for each. */
        for (uint32_t each = 0;
             pass_of(variant, family, pass) == 0 && each < passes_of(variant, family); each++)
            if (!pt_internal_submit(reset->queue, reset->commands, each) ||
                (passes_of(variant, family) > 1 && !pt_internal_drain(reset->queue->device)))
                return false;
    }
    return true;
}

bool pt_variant_submit(const struct pt_variant *variant, uint32_t pass)
{
    const pt_batches *batches = &variant->segment->batches;
    struct pt_arena arena = {0};
    VkSubmitInfo2 *infos = variant->infos;
    if (pass > 0)
        infos = pt_arena_copy(&arena, infos, batches->count * sizeof *infos);
    for (size_t i = 0; pass > 0 && infos && i < batches->count; i++) {
        const VkPerformanceQuerySubmitInfoKHR counters = {
            VK_STRUCTURE_TYPE_PERFORMANCE_QUERY_SUBMIT_INFO_KHR, infos[i].pNext,
            pass_of(variant, batches->items[i]->queue->family, pass)};
        infos[i].pNext = pt_arena_copy(&arena, &counters, sizeof counters);
    }
    bool ok = PT_ALLOCATED(!arena.is_broken);
    for (size_t first = 0, end = 1; ok && first < batches->count; first = end++) {
        while (end < batches->count && batches->items[end]->call == batches->items[first]->call)
            end++;
        ok = pt_check_result(pt_batches_submit(&batches->items[first], &infos[first],
                                               (uint32_t)(end - first), VK_NULL_HANDLE),
                             "vkQueueSubmit");
        variant->segment->has_executed |= ok;
    }
    pt_arena_free(&arena);
    return ok;
}

void pt_variant_free(struct pt_variant *variant)
{
    const struct pt_vk_device *device = variant->segment->device;
    for (size_t i = variant->buffers.count; i-- > 0;)
        pt_internal_free(variant->buffers.items[i].queue, variant->buffers.items[i].commands);
    PT_EACH (reset, &variant->resets)
        pt_internal_free(reset->queue, reset->commands);
    PT_EACH (semaphore, &variant->semaphores)
        device->vk->DestroySemaphore(device->handle, *semaphore, NULL);
    for (size_t i = 0; variant->works && i < variant->segment->works.count; i++)
        PT_VEC_FREE(&variant->works[i].queries);
    PT_EACH (readback, &variant->readbacks)
        pt_readback_free(readback);
    PT_VEC_FREE(&variant->readbacks);
    pt_own_passes_free(&variant->own_passes, device);
    pt_overdraw_free(&variant->overdraw, device);
    pt_queries_free(&variant->pools, device);
    pt_hardware_stop(&variant->hardware);
    PT_VEC_FREE(&variant->buffers);
    PT_VEC_FREE(&variant->resets);
    PT_VEC_FREE(&variant->semaphores);
    pt_arena_free(&variant->arena);
    free(variant->works);
    free(variant->infos);
}
