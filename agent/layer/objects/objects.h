/* What the layer remembers of a device's objects, when it may hold a frame. Each record is in the
 * table of its kind, under PT_KEY(handle). One may be missing, after memory ran out. */
#ifndef PT_LAYER_OBJECTS_H
#define PT_LAYER_OBJECTS_H
#include "agent/layer/core/device.h"
#include "agent/layer/core/failure.h"
#include "agent/layer/core/lock.h"

struct pt_objects {
    /* Held while a segment is measured. A snapshot also holds what the frame does not use, so the
     * calls that would free, bind or map any of that wait for it. */
    pthread_mutex_t lifetime;
    struct pt_handle_table memories, buffers, images, views, framebuffers;
    struct pt_handle_table sets, modules, pipelines, shader_objects, shader_sets;
    struct pt_handle_table semaphores, fences, query_pools;
};

/* Takes `record`, one block of memory or NULL, and frees the one that it replaces. */
static inline bool pt_object_put(struct pt_handle_table *table, uint64_t key, void *record)
{
    void *replaced = pt_table_get(table, key);
    const bool ok = PT_TRACKED(record && pt_table_put(table, key, record));
    free(ok ? replaced : record);
    return ok;
}

/* The same with a copy of a value, which may be a compound literal. */
#define PT_OBJECT_ADD(table, handle, ...)                                                          \
    do {                                                                                           \
        __typeof__(__VA_ARGS__) *pt_record = malloc(sizeof *pt_record);                            \
        if (pt_record)                                                                             \
            *pt_record = (__VA_ARGS__);                                                            \
        pt_object_put(table, PT_KEY(handle), pt_record);                                           \
    } while (0)

/* Defines the hook that destroys a kind of object. */
#define PT_DESTROY_HOOK(command, type, table, free_record)                                         \
    static VKAPI_ATTR void VKAPI_CALL command(VkDevice handle, type object,                        \
                                              const VkAllocationCallbacks *allocator)              \
    {                                                                                              \
        const struct pt_vk_device *device = pt_device_of(handle);                                  \
        pthread_mutex_lock(&device->objects->lifetime);                                            \
        void *record = pt_table_take(&device->objects->table, PT_KEY(object));                     \
        pthread_mutex_unlock(&device->objects->lifetime);                                          \
        free_record(record);                                                                       \
        device->vk->command(handle, object, allocator);                                            \
    }

/* An object's number in the frame's records, which counts only in the frame that gave it. */
struct pt_numbered {
    uint32_t frame, number;
};
#endif
