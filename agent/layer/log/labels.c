#include "agent/layer/log/labels.h"

#include "agent/layer/core/failure.h"
#include "agent/layer/core/lock.h"

#include <string.h>

enum {
    MOST_BYTES = 256, /* of a name */
    MOST_DEPTH = 8 * PT_MOST_LABELS,
};

static pthread_mutex_t queue_labels = PTHREAD_MUTEX_INITIALIZER;

static struct pt_region *hold(struct pt_region *region)
{
    if (region)
        region->users++;
    return region;
}

void pt_region_release(struct pt_region *region)
{
    while (region && --region->users == 0) {
        struct pt_region *outer = region->outer;
        free(region);
        region = outer;
    }
}

void pt_region_set(struct pt_region **open, struct pt_region *to)
{
    struct pt_region *old = *open;
    *open = hold(to);
    pt_region_release(old);
}

static void push(struct pt_region **open, const char *name, uint32_t id)
{
    const size_t length = strnlen(name, MOST_BYTES);
    struct pt_region *region = calloc(1, sizeof *region + length + 1);
    if (!PT_TRACKED(region))
        return;
    region->outer = *open;
    region->users = 1;
    region->id = id;
    region->depth = *open ? (*open)->depth + 1 : 1;
    memcpy(region->name, name, length);
    *open = region;
}

static void copy_innermost(struct pt_region **open, const struct pt_region *region, uint32_t count)
{
    if (count > 1)
        copy_innermost(open, region->outer, count - 1);
    push(open, region->name, region->id);
}

void pt_region_begin(struct pt_region **open, const char *name)
{
    static atomic_uint regions;
    if (*open && (*open)->depth >= MOST_DEPTH) {
        struct pt_region *all = *open;
        *open = NULL;
        copy_innermost(open, all, PT_MOST_LABELS);
        pt_region_release(all);
    }
    push(open, name, ++regions);
}

void pt_region_end(struct pt_region **open)
{
    if (*open)
        pt_region_set(open, (*open)->outer);
}

struct pt_region *pt_region_common(struct pt_region *one, struct pt_region *other)
{
    while (one && other && one->id != other->id) {
        if (one->id > other->id)
            one = one->outer;
        else
            other = other->outer;
    }
    return other ? one : NULL;
}

struct pt_region *pt_queue_labels(struct pt_vk_queue *queue)
{
    PT_LOCKED(&queue_labels);
    return hold(queue->queue_labels);
}

static VKAPI_ATTR void VKAPI_CALL QueueBeginDebugUtilsLabelEXT(VkQueue handle,
                                                               const VkDebugUtilsLabelEXT *label)
{
    struct pt_vk_queue *queue = pt_queue_of(handle);
    pthread_mutex_lock(&queue_labels);
    pt_region_begin(&queue->queue_labels, label->pLabelName ? label->pLabelName : "");
    pthread_mutex_unlock(&queue_labels);
    queue->device->vk->QueueBeginDebugUtilsLabelEXT(handle, label);
}

static VKAPI_ATTR void VKAPI_CALL QueueEndDebugUtilsLabelEXT(VkQueue handle)
{
    struct pt_vk_queue *queue = pt_queue_of(handle);
    pthread_mutex_lock(&queue_labels);
    pt_region_end(&queue->queue_labels);
    pthread_mutex_unlock(&queue_labels);
    queue->device->vk->QueueEndDebugUtilsLabelEXT(handle);
}

const struct pt_hook pt_label_hooks[] = {
    PT_HOOK(QueueBeginDebugUtilsLabelEXT), PT_HOOK(QueueEndDebugUtilsLabelEXT), {0}};
