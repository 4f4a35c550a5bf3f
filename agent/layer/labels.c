#include "agent/layer/labels.h"

#include "agent/layer/recording.h"

#include <string.h>

enum {
    MOST_BYTES = 256, /* of a name */
    MOST_DEPTH = 32,  /* an app that never ends its regions piles them up */
};

static void add(pt_labels *labels, const char *name, uint32_t id)
{
    struct pt_label label = {strndup(name ? name : "", MOST_BYTES), id};
    if (!PT_ALLOCATED(label.name && PT_APPEND(labels, label)))
        free(label.name);
}

void pt_labels_push(pt_labels *open, const char *name)
{
    static uint32_t regions;
    add(open, name, ++regions);
}

void pt_labels_pop(pt_labels *open)
{
    if (open->count)
        free(open->items[--open->count].name);
}

void pt_labels_free(pt_labels *labels)
{
    while (labels->count)
        pt_labels_pop(labels);
    PT_VEC_FREE(labels);
}

void pt_labels_copy_open(pt_labels *labels, const struct pt_queue *queue)
{
    const pt_labels *stacks[] = {&queue->queue_labels, &queue->command_labels};
    pt_labels_free(labels);
    for (size_t s = 0; s < PT_COUNT(stacks); s++)
        for (size_t i = stacks[s]->count - PT_MIN(stacks[s]->count, MOST_DEPTH);
             i < stacks[s]->count; i++)
            add(labels, stacks[s]->items[i].name, stacks[s]->items[i].id);
}

static bool holds(const pt_labels *labels, uint32_t id)
{
    for (size_t i = labels->count; i-- > 0 && labels->items[i].id >= id;)
        if (labels->items[i].id == id)
            return true;
    return false;
}

void pt_labels_keep_open(pt_labels *labels, const struct pt_queue *queue)
{
    while (labels->count && !holds(&queue->command_labels, PT_LAST(labels)->id) &&
           !holds(&queue->queue_labels, PT_LAST(labels)->id))
        pt_labels_pop(labels);
}

static VKAPI_ATTR void VKAPI_CALL CmdBeginDebugUtilsLabelEXT(VkCommandBuffer buffer,
                                                             const VkDebugUtilsLabelEXT *label)
{
    PT_RECORDING(buffer);
    pt_recording_add_label(recording, label->pLabelName);
    vk->CmdBeginDebugUtilsLabelEXT(buffer, label);
}

static VKAPI_ATTR void VKAPI_CALL CmdDebugMarkerBeginEXT(VkCommandBuffer buffer,
                                                         const VkDebugMarkerMarkerInfoEXT *marker)
{
    PT_RECORDING(buffer);
    pt_recording_add_label(recording, marker->pMarkerName);
    vk->CmdDebugMarkerBeginEXT(buffer, marker);
}

static VKAPI_ATTR void VKAPI_CALL CmdEndDebugUtilsLabelEXT(VkCommandBuffer buffer)
{
    PT_RECORDING(buffer);
    pt_recording_add(recording, (struct pt_step){.type = PT_STEP_LABEL_END});
    vk->CmdEndDebugUtilsLabelEXT(buffer);
}

static VKAPI_ATTR void VKAPI_CALL CmdDebugMarkerEndEXT(VkCommandBuffer buffer)
{
    PT_RECORDING(buffer);
    pt_recording_add(recording, (struct pt_step){.type = PT_STEP_LABEL_END});
    vk->CmdDebugMarkerEndEXT(buffer);
}

static VKAPI_ATTR void VKAPI_CALL QueueBeginDebugUtilsLabelEXT(VkQueue handle,
                                                               const VkDebugUtilsLabelEXT *label)
{
    PT_LOCKED;
    struct pt_queue *queue = pt_queue_of(handle);
    if (queue)
        pt_labels_push(&queue->queue_labels, label->pLabelName);
    pt_device_of(handle)->vk.QueueBeginDebugUtilsLabelEXT(handle, label);
}

static VKAPI_ATTR void VKAPI_CALL QueueEndDebugUtilsLabelEXT(VkQueue handle)
{
    PT_LOCKED;
    struct pt_queue *queue = pt_queue_of(handle);
    if (queue)
        pt_labels_pop(&queue->queue_labels);
    pt_device_of(handle)->vk.QueueEndDebugUtilsLabelEXT(handle);
}

const struct pt_hook pt_label_hooks[] = {
    PT_HOOK(CmdBeginDebugUtilsLabelEXT),
    PT_HOOK(CmdEndDebugUtilsLabelEXT),
    PT_HOOK(CmdDebugMarkerBeginEXT),
    PT_HOOK(CmdDebugMarkerEndEXT),
    PT_HOOK(QueueBeginDebugUtilsLabelEXT),
    PT_HOOK(QueueEndDebugUtilsLabelEXT),
    {0},
};
