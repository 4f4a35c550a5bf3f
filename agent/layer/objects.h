/* What the layer remembers of a replay's objects. Each is in its device's map of that kind, under
 * PT_KEY(handle), and is one block of memory. An object may be missing, after memory ran out. */
#ifndef PT_LAYER_OBJECTS_H
#define PT_LAYER_OBJECTS_H
#include "agent/layer/device.h"

/* One aspect of one layer of one mip level. */
struct pt_subresource {
    VkImageLayout now;    /* after all that has been submitted */
    VkImageLayout before; /* as the segment found it */
    uint32_t segment;     /* the serial of the last segment that changed it */
};

struct pt_image {
    VkImage handle;
    VkDeviceMemory memory;  /* null while it has none */
    VkImageCreateInfo twin; /* for a copy of it; without usage, unless it is copyable */
    uint32_t number;        /* the same in every replay */
    VkImageAspectFlags aspects;
    VkSampleCountFlagBits samples;
    VkExtent3D extent;
    uint32_t levels, layers;
    bool is_3d;
    uint32_t segment;
    struct pt_queue *queue; /* the last to change a layout */
    /* By level, then layer, then two aspects: colour or depth, and stencil. */
    struct pt_subresource parts[];
};

struct pt_view {
    VkImage image;
    VkFormat format;
    VkImageSubresourceRange range;
};

struct pt_framebuffer {
    uint32_t layers, count; /* no views if it is imageless */
    VkImageView views[];
};

/* One aspect of an attachment. */
struct pt_pass_attachment {
    const char *role; /* NULL if unused */
    uint32_t index;
    VkImageAspectFlags aspect;
    VkAttachmentLoadOp load;
    VkAttachmentStoreOp store;
    VkImageLayout initial, final;
};

struct pt_render_pass {
    uint32_t subpass_count, attachment_count;
    uint32_t *view_masks; /* for each subpass; inside this block */
    struct pt_pass_attachment attachments[];
};

struct pt_query_pool {
    VkQueryType type;
    uint32_t count;
    struct {
        uint32_t seen, written; /* the serials of the last segments that did so */
    } queries[];
};

struct pt_timeline {
    uint64_t promised; /* the value that it reaches with no further call from the app */
    uint64_t before;   /* the same, as the segment found it */
    uint32_t segment;  /* the serial of the last segment that signals it */
};

/* Zeroed memory, put in the map. NULL, with the measuring stopped, when out of memory. */
void *pt_object_add(struct pt_map *map, uint64_t key, size_t size);
void pt_objects_free(struct pt_device *device);

/* Defines the hook that destroys a kind of object. */
#define PT_DESTROY_HOOK(kind, map)                                                                 \
    static VKAPI_ATTR void VKAPI_CALL Destroy##kind(VkDevice handle, Vk##kind object,              \
                                                    const VkAllocationCallbacks *allocator)        \
    {                                                                                              \
        PT_LOCKED;                                                                                 \
        struct pt_device *device = pt_device_of(handle);                                           \
        free(pt_map_take(&device->map, PT_KEY(object)));                                           \
        device->vk.Destroy##kind(handle, object, allocator);                                       \
    }
#endif
