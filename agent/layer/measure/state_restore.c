#include "agent/layer/measure/state_restore.h"

#include "agent/layer/core/internal.h"
#include "agent/layer/measure/works.h"
#include "agent/layer/objects/sync.h"

struct survey {
    struct pt_state_restore *changes;
    const struct pt_vk_queue *queue;
    bool is_opaque, ok;
};

static void track(void *device, const struct pt_effect *effect)
{
    struct pt_image *image =
        effect->kind == PT_EFFECT_TRANSITION ? pt_image_of(device, effect->transition.image) : NULL;
    if (image)
        pt_image_change(image, &effect->transition, NULL);
}

void pt_batch_track(const struct pt_batch *batch)
{
    pt_batch_effects(batch, &batch->queue->command_labels, track, batch->queue->device);
}

static struct pt_changed_image *find_or_add(struct survey *survey, struct pt_image *image)
{
    struct pt_state_restore *changes = survey->changes;
    for (size_t i = changes->images.count; i-- > 0;)
        if (changes->images.items[i].image == image)
            return &changes->images.items[i];
    const size_t count = pt_layout_count(&image->shape);
    VkImageLayout *start = malloc(count * sizeof *start);
    if (!start || !PT_APPEND(&changes->images,
                             (struct pt_changed_image){image, start, .queue = survey->queue})) {
        free(start);
        survey->ok = false;
        return NULL;
    }
    /* A barrier on such an image could spoil the one that has its memory. */
    const bool is_stale = pt_image_is_stale(survey->queue->device, image);
    for (size_t i = 0; i < count; i++) {
        start[i] = PT_LAYOUT_UNSEEN;
        image->layouts[i] = is_stale ? VK_IMAGE_LAYOUT_UNDEFINED : image->layouts[i];
    }
    return PT_LAST(&changes->images);
}

static bool is_read_only(VkImageLayout layout)
{
    return layout == VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL ||
           layout == VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL ||
           layout == VK_IMAGE_LAYOUT_READ_ONLY_OPTIMAL || layout == VK_IMAGE_LAYOUT_PRESENT_SRC_KHR;
}

static void note_image(struct survey *survey, const struct pt_effect *effect)
{
    const struct pt_transition *change = &effect->transition;
    struct pt_image *image = pt_image_of(survey->queue->device, change->image);
    struct pt_changed_image *changed = image ? find_or_add(survey, image) : NULL;
    const bool is_transition = effect->kind == PT_EFFECT_TRANSITION;
    if (image && is_transition)
        pt_image_change(image, change, changed ? changed->start : NULL);
    if (!changed)
        return;
    changed->queue = is_transition ? survey->queue : changed->queue;
    changed->is_written |=
        !is_transition || !is_read_only(change->from) || !is_read_only(change->to);
}

static void note_event(struct survey *survey, const struct pt_effect *effect)
{
    PT_EACH (known, &survey->changes->events) {
        if (known->event == effect->event) {
            known->is_reset_later |= effect->event_use == PT_EVENT_RESET;
            return;
        }
    }
    survey->ok &= PT_APPEND(
        &survey->changes->events,
        (struct pt_changed_event){effect->event, effect->event_use, .queue = survey->queue});
}

struct pt_used_pool *pt_state_restore_pool(const struct pt_state_restore *changes, VkQueryPool pool)
{
    PT_EACH (used, &changes->pools)
        if (used->pool == pool)
            return used;
    return NULL;
}

static void note_queries(struct survey *survey, const struct pt_query_use *use)
{
    const struct pt_query_pool *pool = pt_query_pool_of(survey->queue->device, use->pool);
    struct pt_used_pool *used = pt_state_restore_pool(survey->changes, use->pool);
    if (!pool)
        return;
    if (!used) {
        const struct pt_used_pool fresh = {use->pool, .count = pool->info.queryCount,
                                           calloc(pool->info.queryCount, sizeof *fresh.queries)};
        if (!fresh.queries || !PT_APPEND(&survey->changes->pools, fresh)) {
            free(fresh.queries);
            survey->ok = false;
            return;
        }
        used = PT_LAST(&survey->changes->pools);
    }
    if (survey->is_opaque || *pool->arena.refusal)
        used->shadow = use->pool;
    for (uint32_t i = use->first; i < used->count && i - use->first < use->count; i++) {
        used->queries[i].needs_reset |=
            !used->queries[i].is_seen && (use->how == PT_QUERY_BEGIN || use->how == PT_QUERY_WRITE);
        used->queries[i].is_seen = true;
    }
}

static void note(void *context, const struct pt_effect *effect)
{
    struct survey *survey = context;
    if (effect->kind == PT_EFFECT_TRANSITION || effect->kind == PT_EFFECT_WRITES_IMAGE)
        note_image(survey, effect);
    else if (effect->kind == PT_EFFECT_WRITES_BUFFER)
        survey->ok &= PT_APPEND(&survey->changes->buffers, effect->buffer);
    else if (effect->kind == PT_EFFECT_EVENT)
        note_event(survey, effect);
    else if (effect->kind == PT_EFFECT_QUERIES)
        note_queries(survey, &effect->queries);
}

bool pt_state_restore_survey(struct pt_state_restore *changes, const pt_batches *batches)
{
    const struct pt_vk_device *device = (*batches->items)->queue->device;
    struct survey survey = {changes, .ok = true};
    PT_EACH (batch, batches) {
        struct pt_log_walk walk = {.device = device};
        survey.queue = (*batch)->queue;
        for (uint32_t i = 0; i < (*batch)->info.commandBufferInfoCount; i++) {
            survey.is_opaque = pt_buffer_is_opaque(*batch, i);
            changes->has_unknown_writes |= survey.is_opaque;
            pt_log_walk_effects(&walk, (*batch)->logs[i], note, &survey);
        }
    }
    PT_EACH (changed, &changes->images)
        for (size_t i = 0; i < pt_layout_count(&changed->image->shape); i++)
            if (changed->start[i] == PT_LAYOUT_UNSEEN)
                changed->start[i] = changed->image->layouts[i];
    bool ok = PT_ALLOCATED(survey.ok);
    PT_EACH (used, &changes->pools)
        ok = ok && (used->shadow || PT_SUCCEEDS(device->vk->CreateQueryPool(
                                        device->handle, &pt_query_pool_of(device, used->pool)->info,
                                        NULL, &used->shadow)));
    return ok;
}

static void reset_queries(const struct pt_vk_device *device, const struct pt_used_pool *used,
                          VkCommandBuffer commands)
{
    for (uint32_t first = 0, end; first < used->count; first = end + 1) {
        for (end = first; end < used->count && used->queries[end].needs_reset;)
            end++;
        if (end > first)
            device->vk->CmdResetQueryPool(commands, used->shadow, first, end - first);
    }
}

bool pt_state_restore_record_undo(const struct pt_state_restore *changes,
                                  const struct pt_vk_queue *queue, bool resets_queries,
                                  VkCommandBuffer commands)
{
    const struct pt_vk_device *device = queue->device;
    /* The last loop's writes must be visible to the next. */
    pt_internal_barrier(device, commands);
    PT_EACH (event, &changes->events) {
        if (event->queue == queue && event->first_use == PT_EVENT_SET)
            device->vk->CmdResetEvent(commands, event->event, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT);
        else if (event->queue == queue && event->first_use == PT_EVENT_WAIT &&
                 event->is_reset_later)
            device->vk->CmdSetEvent(commands, event->event, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT);
    }
    PT_EACH (used, &changes->pools)
        if (resets_queries)
            reset_queries(device, used, commands);
    pt_layout_spans spans = {0};
    bool ok = true;
    PT_EACH (changed, &changes->images) {
        const struct pt_image *image = changed->image;
        spans.count = 0;
        if (changed->queue == queue)
            ok = ok && pt_layouts_list(&image->shape, image->layouts, changed->start, &spans);
        PT_EACH (span, &spans)
            if (span->from != span->to)
                pt_internal_transition(device, commands, image->handle, span->range, span->from,
                                       span->to);
    }
    PT_VEC_FREE(&spans);
    return PT_ALLOCATED(ok);
}

void pt_state_restore_undo_on_host(const struct pt_state_restore *changes)
{
    PT_EACH (event, &changes->events)
        if (event->first_use == PT_EVENT_WAIT_FOR_HOST)
            event->queue->device->vk->SetEvent(event->queue->device->handle, event->event);
}

void pt_state_restore_free(struct pt_state_restore *changes, const struct pt_vk_device *device)
{
    PT_EACH (changed, &changes->images)
        free(changed->start);
    PT_EACH (used, &changes->pools) {
        if (used->shadow != used->pool)
            device->vk->DestroyQueryPool(device->handle, used->shadow, NULL);
        free(used->queries);
    }
    PT_VEC_FREE(&changes->images);
    PT_VEC_FREE(&changes->buffers);
    PT_VEC_FREE(&changes->events);
    PT_VEC_FREE(&changes->pools);
}
