#include "agent/layer/measure/ownership.h"

#include "agent/layer/measure/handovers.h"
#include "agent/layer/objects/memory.h"
#include "agent/layer/objects/objects.h"

/* Where a part of an image or a buffer is at a moment. */
struct place {
    struct pt_handover by; /* the app's barrier that is nearest to that moment */
    uint32_t owner;        /* unless it is in transit: released, and not yet acquired */
    bool is_in_transit;
    struct pt_handover given; /* `by` in the app's own words, which its other half must repeat */
};

typedef PT_VEC(struct place) places;

struct survey {
    const struct pt_vk_device *device;
    places places[PT_MOMENTS];
    uint32_t family; /* of the batch */
    bool ok;
};

/* Replaces "the rest" by its size. False for a resource that is not known. */
static bool give_sizes(const struct pt_vk_device *device, struct pt_handover *by)
{
    VkImageSubresourceRange *range = &by->change.range;
    if (by->buffer) {
        const struct pt_buffer *buffer =
            pt_table_get(&device->objects->buffers, PT_KEY(by->buffer));
        if (buffer && by->size == VK_WHOLE_SIZE)
            by->size = buffer->size - by->offset;
        return buffer;
    }
    const struct pt_image *image = pt_image_of(device, by->change.image);
    if (image && range->levelCount == VK_REMAINING_MIP_LEVELS)
        range->levelCount = image->shape.levels - range->baseMipLevel;
    if (image && range->layerCount == VK_REMAINING_ARRAY_LAYERS)
        range->layerCount = image->shape.layers - range->baseArrayLayer;
    return image;
}

/* False when out of memory. */
static bool take_out(places *list, const struct pt_handover *part)
{
    for (size_t i = list->count; i-- > 0;) {
        struct place place = list->items[i];
        struct pt_handover pieces[PT_MOST_HANDOVER_PIECES];
        list->items[i] = list->items[--list->count];
        for (size_t left = pt_handover_without(place.by, part, pieces); left-- > 0;) {
            place.by = pieces[left];
            if (!PT_APPEND(list, place))
                return false;
        }
    }
    return true;
}

/* A part starts where its first barrier finds it, and ends where its last one leaves it. */
static void note(void *context, const struct pt_effect *effect)
{
    struct survey *survey = context;
    struct pt_handover by = effect->handover;
    if (effect->kind != PT_EFFECT_HANDOVER || !give_sizes(survey->device, &by))
        return;
    const bool releases = survey->family == by.source;
    places unseen = {0};
    bool ok = PT_APPEND(&unseen, (struct place){by, by.source, !releases, effect->handover});
    PT_EACH (place, &survey->places[PT_BEFORE])
        ok = ok && take_out(&unseen, &place->by);
    PT_EACH (place, &unseen)
        ok = ok && PT_APPEND(&survey->places[PT_BEFORE], *place);
    PT_VEC_FREE(&unseen);
    survey->ok &= ok && take_out(&survey->places[PT_AFTER], &by) &&
                  PT_APPEND(&survey->places[PT_AFTER],
                            (struct place){by, by.target, releases, effect->handover});
}

struct writer {
    const struct pt_vk_queue *home;
    const struct pt_state_restore *changes;
    enum pt_moment moment;
    bool gathers;
    pt_handover_plan *plan;
};

/* NULL on failure. */
static VkCommandBuffer commands_of(const struct writer *writer, uint32_t family, size_t phase)
{
    const struct pt_vk_queue *queue = writer->home;
    PT_EACH (other, &writer->home->device->queues)
        if (queue->family->index != family && !other->blocked)
            queue = other;
    if (queue->family->index != family) {
        pt_fail("the frame hands a resource to a queue that waits for the app");
        return NULL;
    }
    struct pt_handover_commands *found = NULL;
    PT_EACH (known, writer->plan)
        found = known->queue == queue ? known : found;
    if (!found &&
        !PT_ALLOCATED(PT_APPEND(writer->plan, (struct pt_handover_commands){.queue = queue})))
        return NULL;
    found = found ? found : PT_LAST(writer->plan);
    if (!found->phases[phase])
        found->phases[phase] = pt_internal_begin(queue);
    return found->phases[phase];
}

static bool add_barrier(const struct writer *writer, uint32_t family, size_t phase,
                        const struct pt_handover *by)
{
    const VkAccessFlags writes = VK_ACCESS_MEMORY_WRITE_BIT,
                        uses = writes | VK_ACCESS_MEMORY_READ_BIT;
    const VkPipelineStageFlags all = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    const VkBufferMemoryBarrier buffer = {VK_STRUCTURE_TYPE_BUFFER_MEMORY_BARRIER,
                                          NULL,
                                          writes,
                                          uses,
                                          by->source,
                                          by->target,
                                          by->buffer,
                                          by->offset,
                                          by->size};
    const VkImageMemoryBarrier image = {VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                        NULL,
                                        writes,
                                        uses,
                                        by->change.from,
                                        by->change.to,
                                        by->source,
                                        by->target,
                                        by->change.image,
                                        by->change.range};
    VkCommandBuffer commands = commands_of(writer, family, phase);
    if (commands)
        writer->home->device->vk->CmdPipelineBarrier(commands, all, all, 0, 0, NULL,
                                                     by->buffer ? 1 : 0, &buffer,
                                                     by->buffer ? 0 : 1, &image);
    return commands;
}

static bool add_move(const struct writer *writer, struct pt_handover part, uint32_t away)
{
    const uint32_t home = writer->home->family->index;
    part.source = writer->gathers ? away : home;
    part.target = writer->gathers ? home : away;
    return away == home || (add_barrier(writer, part.source, 0, &part) &&
                            add_barrier(writer, part.target, 1, &part));
}

/* At home, an image is in the layout that the moment has on record. In transit, it is in those of
 * the app's barrier. */
static bool move_span(const struct writer *writer, const struct place *place,
                      const struct pt_layout_span *span, uint32_t away)
{
    const struct pt_transition *change = &place->by.change;
    const VkImageLayout carried = !place->is_in_transit || change->from == change->to ? span->to
                                  : writer->gathers                                   ? change->to
                                                    : change->from;
    const struct pt_handover part = {.change = {change->image, span->range, carried, carried}};
    const struct pt_handover at_home = {VK_QUEUE_FAMILY_IGNORED, VK_QUEUE_FAMILY_IGNORED,
                                        .change = {change->image, span->range,
                                                   writer->gathers ? carried : span->to,
                                                   writer->gathers ? span->to : carried}};
    const uint32_t home = writer->home->family->index;
    if (!pt_layout_has_contents(carried))
        return true;
    if (carried == span->to)
        return add_move(writer, part, away);
    return writer->gathers ? add_move(writer, part, away) && add_barrier(writer, home, 1, &at_home)
                           : add_barrier(writer, home, 0, &at_home) && add_move(writer, part, away);
}

static bool move_image(const struct writer *writer, const struct place *place, uint32_t away)
{
    const struct pt_image *image = pt_image_of(writer->home->device, place->by.change.image);
    if (!image)
        return true;
    const size_t count = pt_layout_count(&image->shape);
    const VkImageLayout *layouts = image->layouts;
    PT_EACH (changed, &writer->changes->images)
        if (changed->image == image && writer->moment == PT_BEFORE)
            layouts = changed->start;
    VkImageLayout *inside = calloc(count, sizeof *inside);
    pt_layout_spans spans = {0};
    if (inside) {
        const struct pt_transition mark = {.range = place->by.change.range, .to = PT_LAYOUT_UNSEEN};
        pt_layouts_change(&image->shape, &mark, inside, NULL);
        for (size_t i = 0; i < count; i++)
            inside[i] = inside[i] == PT_LAYOUT_UNSEEN ? layouts[i] : VK_IMAGE_LAYOUT_UNDEFINED;
    }
    bool ok = PT_ALLOCATED(inside && pt_layouts_list(&image->shape, inside, inside, &spans));
    PT_EACH (span, &spans)
        ok = ok && move_span(writer, place, span, away);
    PT_VEC_FREE(&spans);
    free(inside);
    return ok;
}

/* What is in transit is acquired, or released again, with the app's own barrier. */
static bool move(const struct writer *writer, const struct place *place)
{
    const struct pt_handover *by = &place->by;
    const uint32_t away = !place->is_in_transit ? place->owner
                          : writer->gathers     ? by->target
                                                : by->source;
    if (place->is_in_transit && writer->gathers && !add_barrier(writer, away, 0, &place->given))
        return false;
    if (!(by->buffer ? add_move(writer, *by, away) : move_image(writer, place, away)))
        return false;
    return !place->is_in_transit || writer->gathers || add_barrier(writer, away, 1, &place->given);
}

static bool write_plan(const struct writer *writer, const struct survey *survey)
{
    bool ok = !survey->places[writer->moment].count ||
              commands_of(writer, writer->home->family->index, 0);
    PT_EACH (place, &survey->places[writer->moment])
        ok = ok && move(writer, place);
    PT_EACH (known, writer->plan)
        for (size_t i = 0; i < PT_COUNT(known->phases); i++)
            ok = ok && (!known->phases[i] ||
                        PT_SUCCEEDS(writer->home->device->vk->EndCommandBuffer(known->phases[i])));
    return ok;
}

bool pt_ownership_plan(struct pt_ownership *ownership, const pt_batches *batches,
                       struct pt_state_restore *changes, const struct pt_vk_queue *home)
{
    struct survey survey = {home->device, .ok = true};
    PT_EACH (batch, batches) {
        survey.family = (*batch)->queue->family->index;
        pt_batch_effects(*batch, NULL, note, &survey);
    }
    PT_EACH (place, &survey.places[PT_BEFORE])
        PT_EACH (changed, &changes->images)
            if (changed->image->handle == place->by.change.image)
                changed->queue = home;
    bool ok = PT_ALLOCATED(survey.ok);
    for (enum pt_moment moment = PT_BEFORE; moment < PT_MOMENTS; moment++) {
        ok =
            ok &&
            write_plan(&(struct writer){home, changes, moment, true, &ownership->gather[moment]},
                       &survey) &&
            write_plan(&(struct writer){home, changes, moment, false, &ownership->hand_out[moment]},
                       &survey);
        PT_VEC_FREE(&survey.places[moment]);
    }
    return ok;
}

static bool run(const pt_handover_plan *plan, struct pt_meeting *meeting)
{
    if (!plan->count)
        return true;
    const struct pt_vk_device *device = plan->items->queue->device;
    bool ok = true;
    PT_EACH (known, plan)
        ok = ok && (!meeting || pt_meeting_add(meeting, known->queue));
    for (size_t phase = 0; phase < PT_COUNT(plan->items->phases); phase++) {
        ok = ok && pt_meeting_or_drain(meeting, device);
        PT_EACH (known, plan)
            ok = ok && (!known->phases[phase] ||
                        pt_internal_submit(known->queue, known->phases[phase], 0));
    }
    return ok && pt_meeting_or_drain(meeting, device);
}

bool pt_ownership_gather(struct pt_ownership *ownership, enum pt_moment moment,
                         struct pt_meeting *meeting)
{
    return ownership->is_gathered = run(&ownership->gather[moment], meeting);
}

bool pt_ownership_hand_out(struct pt_ownership *ownership, enum pt_moment moment,
                           struct pt_meeting *meeting)
{
    const bool was_gathered = ownership->is_gathered;
    ownership->is_gathered = false;
    return !was_gathered || run(&ownership->hand_out[moment], meeting);
}

static void free_plan(pt_handover_plan *plan)
{
    PT_EACH (known, plan)
        for (size_t i = 0; i < PT_COUNT(known->phases); i++)
            pt_internal_free(known->queue, known->phases[i]);
    PT_VEC_FREE(plan);
}

void pt_ownership_free(struct pt_ownership *ownership)
{
    for (enum pt_moment moment = PT_BEFORE; moment < PT_MOMENTS; moment++) {
        free_plan(&ownership->gather[moment]);
        free_plan(&ownership->hand_out[moment]);
    }
    ownership->is_gathered = false;
}
