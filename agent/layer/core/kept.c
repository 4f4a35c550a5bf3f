#include "agent/layer/core/kept.h"

#include "agent/layer/core/failure.h"

#include <stdlib.h>

struct pt_kept_object {
    struct pt_keeper *keeper;
    enum pt_kept_kind kind;
    uint64_t handle;
    void *description;
    void (*free_description)(void *);
    atomic_uint users;     /* the app is one */
    atomic_uint creations; /* a driver may give equal objects one handle */
    bool has_allocator;
    VkAllocationCallbacks allocator;
};

static void destroy(const struct pt_keeper *keeper, enum pt_kept_kind kind, uint64_t handle,
                    const VkAllocationCallbacks *allocator)
{
    // NOLINTBEGIN(performance-no-int-to-ptr): handles are pointers on 64-bit systems
    if (kind == PT_KEPT_LAYOUT)
        keeper->vk->DestroyPipelineLayout(keeper->device, (VkPipelineLayout)handle, allocator);
    else if (kind == PT_KEPT_RENDER_PASS)
        keeper->vk->DestroyRenderPass(keeper->device, (VkRenderPass)handle, allocator);
    else
        keeper->vk->DestroyDescriptorUpdateTemplate(keeper->device,
                                                    (VkDescriptorUpdateTemplate)handle, allocator);
    // NOLINTEND(performance-no-int-to-ptr)
}

static void free_object(void *value)
{
    struct pt_kept_object *object = value;
    object->free_description(object->description);
    free(object);
}

void pt_kept_add(struct pt_keeper *keeper, enum pt_kept_kind kind, uint64_t handle,
                 void *description, void (*free_description)(void *))
{
    struct pt_kept_object *object = pt_kept_hold(keeper, kind, handle);
    if (object) {
        object->creations++;
        free_description(description);
        return;
    }
    object = malloc(sizeof *object);
    if (object)
        *object = (struct pt_kept_object){keeper,           kind, handle,        description,
                                          free_description, 1,    .creations = 1};
    if (!PT_TRACKED(object && pt_table_put(&keeper->tables[kind], handle, object))) {
        free_description(description);
        free(object);
    }
}

void pt_kept_destroy(struct pt_keeper *keeper, enum pt_kept_kind kind, uint64_t handle,
                     const VkAllocationCallbacks *allocator)
{
    struct pt_kept_object *object = pt_table_get(&keeper->tables[kind], handle);
    if (!object) {
        destroy(keeper, kind, handle, allocator);
        return;
    }
    object->has_allocator = allocator;
    if (allocator)
        object->allocator = *allocator;
    pt_kept_release(object);
}

const void *pt_kept_description(const struct pt_keeper *keeper, enum pt_kept_kind kind,
                                uint64_t handle)
{
    const struct pt_kept_object *object = pt_table_get(&keeper->tables[kind], handle);
    return object ? object->description : NULL;
}

struct pt_kept_object *pt_kept_hold(const struct pt_keeper *keeper, enum pt_kept_kind kind,
                                    uint64_t handle)
{
    struct pt_kept_object *object = pt_table_get(&keeper->tables[kind], handle);
    if (object)
        object->users++;
    return object;
}

void pt_kept_release(struct pt_kept_object *object)
{
    if (!object || --object->users > 0)
        return;
    pt_table_take(&object->keeper->tables[object->kind], object->handle);
    for (unsigned i = 0; i < object->creations; i++)
        destroy(object->keeper, object->kind, object->handle,
                object->has_allocator ? &object->allocator : NULL);
    free_object(object);
}

void pt_keeper_free(struct pt_keeper *keeper)
{
    for (size_t kind = 0; kind < PT_KEPT_KINDS; kind++)
        pt_table_free(&keeper->tables[kind], free_object);
}
