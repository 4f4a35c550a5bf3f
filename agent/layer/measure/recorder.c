#include "agent/layer/measure/recorder.h"

#include "agent/layer/core/lavapipe.h"
#include "agent/layer/objects/sync.h"

enum {
    POOL_SIZE = 1024,
};

static const char app_query_active[] = "the app's own query of that type is active";

bool pt_recorder_begin_buffer(struct pt_variant_recorder *recorder,
                              const VkCommandBufferBeginInfo *begin)
{
    pt_own_commands *buffers = &recorder->variant->buffers;
    recorder->commands = NULL;
    if (recorder->ok && PT_ALLOCATED(PT_RESERVE(buffers, 1)))
        recorder->commands = begin ? pt_internal_begin_as(recorder->queue, begin)
                                   : pt_internal_begin(recorder->queue);
    if (recorder->commands)
        buffers->items[buffers->count++] =
            (struct pt_queue_commands){recorder->queue, recorder->commands};
    return recorder->ok = recorder->commands;
}

static void end_query(struct pt_variant_recorder *recorder, enum pt_query_kind kind)
{
    struct pt_query *query = &recorder->active[kind];
    if (query->pool)
        recorder->queue->device->vk->CmdEndQuery(recorder->commands, query->pool, query->first);
    *query = (struct pt_query){0};
}

void pt_recorder_end_buffer(struct pt_variant_recorder *recorder)
{
    pt_recorder_end_counts(recorder);
    end_query(recorder, PT_QUERY_HARDWARE);
    recorder->ok &= PT_SUCCEEDS(recorder->queue->device->vk->EndCommandBuffer(recorder->commands));
}

void pt_recorder_lose(struct pt_variant_recorder *recorder, enum pt_query_kind kind,
                      const char *because)
{
    struct pt_work_queries *measured = &recorder->variant->works[recorder->stage];
    measured->lost[kind] = because;
    for (size_t i = measured->queries.count; recorder->active[kind].pool && i-- > 0;) {
        if (measured->queries.items[i].kind == kind) {
            measured->queries.items[i].is_lost = true;
            break;
        }
    }
    end_query(recorder, kind);
}

static const char *obstacle_to(const struct pt_variant_recorder *recorder, enum pt_query_kind kind)
{
    const struct pt_vk_queue *queue = recorder->queue;
    if (kind == PT_QUERY_TIMESTAMP && !queue->family->properties.timestampValidBits)
        return "its queue has no timestamps";
    if (kind == PT_QUERY_STATISTICS && queue->device->no_statistics_because)
        return queue->device->no_statistics_because;
    if (kind == PT_QUERY_OCCLUSION && queue->device->no_occlusion_because)
        return queue->device->no_occlusion_because;
    if (recorder->app_queries[kind])
        return app_query_active;
    if (!pt_segment_resetter(recorder->variant->segment, queue->family))
        return "queries cannot be reset on its transfer queue";
    return NULL;
}

static struct pt_query add_query(struct pt_variant_recorder *recorder, struct pt_query query)
{
    struct pt_variant *variant = recorder->variant;
    const char *obstacle = obstacle_to(recorder, query.kind);
    if (obstacle) {
        pt_recorder_lose(recorder, query.kind, obstacle);
        return query;
    }
    /* A primary may use only one pool of hardware queries (VUID 03226). */
    const VkQueryPoolPerformanceCreateInfoKHR counters =
        pt_hardware_pool_info(pt_hardware_of(&variant->hardware, recorder->queue->family));
    const bool is_hardware = query.kind == PT_QUERY_HARDWARE;
    const size_t size = is_hardware ? PT_MAX(variant->segment->works.count, POOL_SIZE) : POOL_SIZE;
    recorder->ok = recorder->ok &&
                   pt_queries_take(&variant->pools, recorder->queue, (uint32_t)size,
                                   is_hardware ? &counters : NULL, &query) &&
                   PT_ALLOCATED(PT_APPEND(&variant->works[recorder->stage].queries, query));
    return query;
}

void pt_recorder_stamp(struct pt_variant_recorder *recorder, bool is_end)
{
    const struct pt_vk_device *device = recorder->queue->device;
    if (!pt_job_takes_stamps(recorder->variant->job))
        return;
    const struct pt_query query =
        add_query(recorder, (struct pt_query){.count = 1, PT_QUERY_TIMESTAMP, is_end});
    if (query.pool && device->is_lavapipe)
        pt_lavapipe_write_stamp(device, recorder->commands, query.pool, query.first);
    else if (query.pool)
        device->vk->CmdWriteTimestamp(recorder->commands,
                                      is_end ? VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT
                                             : VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT,
                                      query.pool, query.first);
}

void pt_recorder_begin_query(struct pt_variant_recorder *recorder, enum pt_query_kind kind)
{
    /* Inside a multiview pass, a query takes one index for each view. */
    const uint32_t count = kind == PT_QUERY_HARDWARE ? 1 : PT_MAX(recorder->walk.views, 1);
    const struct pt_query query =
        add_query(recorder, (struct pt_query){.count = count,
                                              .kind = kind,
                                              .of_meshes = kind == PT_QUERY_STATISTICS &&
                                                           recorder->draws_meshes,
                                              .draw = recorder->draws});
    recorder->active[kind] = query;
    if (query.pool)
        recorder->queue->device->vk->CmdBeginQuery(
            recorder->commands, query.pool, query.first,
            kind == PT_QUERY_OCCLUSION ? VK_QUERY_CONTROL_PRECISE_BIT : 0);
}

void pt_recorder_begin_counts(struct pt_variant_recorder *recorder)
{
    if (recorder->variant->job->experiment != PT_EXPERIMENT_COUNT_DRAWS)
        pt_recorder_begin_draw_counts(recorder);
}

void pt_recorder_begin_draw_counts(struct pt_variant_recorder *recorder)
{
    const struct pt_family *family = recorder->queue->family;
    if (recorder->variant->job->mode != PT_MODE_STATISTICS)
        return;
    /* A queue that cannot do a kind of work needs no query to count none of it. */
    if (pt_queries_statistics(recorder->queue->device, family, false))
        pt_recorder_begin_query(recorder, PT_QUERY_STATISTICS);
    if (pt_family_can(family, VK_QUEUE_GRAPHICS_BIT))
        pt_recorder_begin_query(recorder, PT_QUERY_OCCLUSION);
}

void pt_recorder_prepare_draw(struct pt_variant_recorder *recorder, const struct pt_log_entry *draw)
{
    const struct pt_query *active = &recorder->active[PT_QUERY_STATISTICS];
    recorder->draws_meshes = pt_entry_technique(draw) == PT_TECHNIQUE_MESHES;
    if (!active->pool || active->of_meshes == recorder->draws_meshes)
        return;
    end_query(recorder, PT_QUERY_STATISTICS);
    pt_recorder_begin_query(recorder, PT_QUERY_STATISTICS);
}

void pt_recorder_end_counts(struct pt_variant_recorder *recorder)
{
    recorder->draws_meshes = false;
    end_query(recorder, PT_QUERY_OCCLUSION);
    end_query(recorder, PT_QUERY_STATISTICS);
}

static bool counts_stages_in_hardware(const struct pt_variant_recorder *recorder)
{
    return recorder->variant->job->mode == PT_MODE_HARDWARE &&
           pt_hardware_of(&recorder->variant->hardware, recorder->queue->family)->counters.count;
}

void pt_recorder_begin_stage(struct pt_variant_recorder *recorder, const char *obstacle)
{
    const struct pt_vk_device *device = recorder->queue->device;
    recorder->stage = recorder->next_work++;
    recorder->draws = 0;
    if (recorder->variant->job->isolate)
        pt_internal_barrier(device, recorder->commands);
    if (!device->is_lavapipe)
        pt_recorder_stamp(recorder, false);
    if (!counts_stages_in_hardware(recorder))
        return;
    if (obstacle) {
        pt_recorder_lose(recorder, PT_QUERY_HARDWARE, obstacle);
        return;
    }
    /* These counters see the whole GPU, so nothing else may run meanwhile. */
    pt_internal_barrier(device, recorder->commands);
    pt_recorder_begin_query(recorder, PT_QUERY_HARDWARE);
}

void pt_recorder_end_stage(struct pt_variant_recorder *recorder)
{
    if (counts_stages_in_hardware(recorder)) {
        pt_internal_barrier(recorder->queue->device, recorder->commands);
        end_query(recorder, PT_QUERY_HARDWARE);
    }
    pt_recorder_stamp(recorder, true);
    recorder->stage = recorder->submit;
}

/* Only one query of a type may be active (VUID 01922). */
static void make_way(struct pt_variant_recorder *recorder, const struct pt_query_use *use)
{
    const struct pt_query_pool *pool = pt_query_pool_of(recorder->queue->device, use->pool);
    if (!pool || (use->how != PT_QUERY_BEGIN && use->how != PT_QUERY_END) ||
        (pool->info.queryType != VK_QUERY_TYPE_OCCLUSION &&
         pool->info.queryType != VK_QUERY_TYPE_PIPELINE_STATISTICS))
        return;
    const enum pt_query_kind kind =
        pool->info.queryType == VK_QUERY_TYPE_OCCLUSION ? PT_QUERY_OCCLUSION : PT_QUERY_STATISTICS;
    if (recorder->active[kind].pool)
        pt_recorder_lose(recorder, kind, app_query_active);
    recorder->app_queries[kind] = use->how == PT_QUERY_BEGIN;
}

/* Results from before the segment are in the app's pool, unless the first execution has reset them:
 * so nothing waits for those. */
static void copy_results(const struct pt_variant_recorder *recorder,
                         const struct pt_used_pool *used,
                         const struct pt_CmdCopyQueryPoolResults *copy)
{
    const uint32_t last = PT_MIN(copy->firstQuery + copy->queryCount, used->count);
    for (uint32_t first = copy->firstQuery, end = first; first < last; first = end) {
        const bool is_ready = used->queries[first].is_ready;
        while (end < last && used->queries[end].is_ready == is_ready)
            end++;
        recorder->queue->device->vk->CmdCopyQueryPoolResults(
            recorder->commands, is_ready ? used->shadow : used->pool, first, end - first,
            copy->dstBuffer, copy->dstOffset + (first - copy->firstQuery) * copy->stride,
            copy->stride, copy->flags & ~(VkFlags)(is_ready ? 0 : VK_QUERY_RESULT_WAIT_BIT));
    }
}

void pt_recorder_play_query(struct pt_variant_recorder *recorder, const struct pt_log_entry *entry)
{
    const struct pt_variant *variant = recorder->variant;
    const union pt_commands *vk = recorder->queue->device->vk;
    const struct pt_command_info *info = &pt_command_infos[entry->command];
    const struct pt_query_use use = pt_entry_queries(entry, PT_MAX(recorder->walk.views, 1));
    const struct pt_used_pool *used = pt_state_restore_pool(&variant->segment->changes, use.pool);
    make_way(recorder, &use);
    if (variant->is_first || !used || used->shadow == used->pool) {
        pt_entry_play(entry, vk, recorder->commands);
        return;
    }
    if (entry->command == PT_CmdCopyQueryPoolResults) {
        copy_results(recorder, used, PT_ARGUMENTS(CmdCopyQueryPoolResults, entry));
        return;
    }
    for (uint32_t i = use.first; i < used->count && i - use.first < use.count; i++) {
        if (use.how != PT_QUERY_COPY)
            used->queries[i].is_ready = use.how != PT_QUERY_RESET;
        else if (!used->queries[i].is_ready)
            return; /* the first execution's results stay where they were copied to */
    }
    char *changed = pt_arena_copy(&recorder->variant->arena, entry, info->size);
    recorder->ok &= PT_ALLOCATED(changed);
    if (!changed)
        return;
    memcpy(changed + info->pool_at, (const void *)&used->shadow, sizeof(VkQueryPool));
    pt_entry_play((const void *)changed, vk, recorder->commands);
}
