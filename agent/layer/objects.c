#include "agent/layer/objects.h"

#include "agent/layer/copyable.h"
#include "agent/layer/formats.h"
#include "agent/layer/reads.h"

void *pt_object_add(struct pt_map *map, uint64_t key, size_t size)
{
    void *object = calloc(1, size);
    if (PT_ALLOCATED(object && pt_map_put(map, key, object)))
        return object;
    free(object);
    return NULL;
}

void pt_objects_free(struct pt_device *device)
{
    struct pt_map *maps[] = {&device->images,        &device->views,       &device->framebuffers,
                             &device->render_passes, &device->query_pools, &device->timelines,
                             &device->buffers};
    for (size_t i = 0; i < PT_COUNT(maps); i++)
        pt_map_free(maps[i], free);
}

static struct pt_image *note_image(struct pt_device *device, const VkImageCreateInfo *info,
                                   VkImage handle)
{
    static uint32_t images;
    size_t parts = (size_t)2 * info->mipLevels * info->arrayLayers;
    struct pt_image *image = pt_object_add(&device->images, PT_KEY(handle),
                                           sizeof *image + parts * sizeof *image->parts);
    if (image)
        *image = (struct pt_image){.handle = handle,
                                   .number = ++images,
                                   .aspects = pt_format_aspects(info->format),
                                   .samples = info->samples,
                                   .extent = info->extent,
                                   .levels = info->mipLevels,
                                   .layers = info->arrayLayers,
                                   .is_3d = info->imageType == VK_IMAGE_TYPE_3D};
    pt_reads_note_image(images, info);
    return image;
}

static VKAPI_ATTR VkResult VKAPI_CALL CreateImage(VkDevice handle, const VkImageCreateInfo *given,
                                                  const VkAllocationCallbacks *allocator,
                                                  VkImage *out)
{
    PT_LOCKED;
    struct pt_device *device = pt_device_of(handle);
    VkImageCreateInfo info = *given;
    bool copyable = pt_copyable_image(device, &info);
    VkResult result = device->vk.CreateImage(handle, &info, allocator, out);
    struct pt_image *image = result == VK_SUCCESS ? note_image(device, &info, *out) : NULL;
    if (image && copyable) {
        image->twin = info;
        image->twin.pNext = image->twin.pQueueFamilyIndices = NULL;
        image->twin.sharingMode = VK_SHARING_MODE_EXCLUSIVE;
        image->twin.initialLayout = VK_IMAGE_LAYOUT_UNDEFINED;
    }
    return result;
}

PT_DESTROY_HOOK(Image, images)

static void note_ImageView(struct pt_device *device, const VkImageViewCreateInfo *info,
                           VkImageView handle)
{
    struct pt_view *view = pt_object_add(&device->views, PT_KEY(handle), sizeof *view);
    if (view)
        *view = (struct pt_view){info->image, info->format, info->subresourceRange};
}

static void note_Framebuffer(struct pt_device *device, const VkFramebufferCreateInfo *info,
                             VkFramebuffer handle)
{
    uint32_t count = info->flags & VK_FRAMEBUFFER_CREATE_IMAGELESS_BIT ? 0 : info->attachmentCount;
    struct pt_framebuffer *framebuffer = pt_object_add(
        &device->framebuffers, PT_KEY(handle), sizeof *framebuffer + count * sizeof(VkImageView));
    if (!framebuffer)
        return;
    *framebuffer = (struct pt_framebuffer){info->layers, count};
    for (uint32_t i = 0; i < count; i++)
        framebuffer->views[i] = info->pAttachments[i];
}

static void note_QueryPool(struct pt_device *device, const VkQueryPoolCreateInfo *info,
                           VkQueryPool handle)
{
    struct pt_query_pool *pool =
        pt_object_add(&device->query_pools, PT_KEY(handle),
                      sizeof *pool + info->queryCount * sizeof *pool->queries);
    if (pool)
        *pool = (struct pt_query_pool){info->queryType, info->queryCount};
}

static void note_Semaphore(struct pt_device *device, const VkSemaphoreCreateInfo *info,
                           VkSemaphore handle)
{
    const VkSemaphoreTypeCreateInfo *type =
        pt_chain_find(info->pNext, VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO);
    if (!type || type->semaphoreType != VK_SEMAPHORE_TYPE_TIMELINE)
        return;
    struct pt_timeline *timeline =
        pt_object_add(&device->timelines, PT_KEY(handle), sizeof *timeline);
    if (timeline)
        timeline->promised = type->initialValue;
}

#define LIFETIME_HOOKS(kind, map, prepare)                                                         \
    static VKAPI_ATTR VkResult VKAPI_CALL Create##kind(                                            \
        VkDevice handle, const Vk##kind##CreateInfo *info, const VkAllocationCallbacks *allocator, \
        Vk##kind *out)                                                                             \
    {                                                                                              \
        PT_LOCKED;                                                                                 \
        struct pt_device *device = pt_device_of(handle);                                           \
        prepare(info);                                                                             \
        VkResult result = device->vk.Create##kind(handle, info, allocator, out);                   \
        if (result == VK_SUCCESS)                                                                  \
            note_##kind(device, info, *out);                                                       \
        return result;                                                                             \
    }                                                                                              \
    PT_DESTROY_HOOK(kind, map)

LIFETIME_HOOKS(ImageView, views, (void))
LIFETIME_HOOKS(Framebuffer, framebuffers, pt_copyable_framebuffer)
LIFETIME_HOOKS(QueryPool, query_pools, (void))
LIFETIME_HOOKS(Semaphore, timelines, (void))

const struct pt_hook pt_object_hooks[] = {
    PT_HOOK(CreateImage),
    PT_HOOK(DestroyImage),
    PT_HOOK(CreateImageView),
    PT_HOOK(DestroyImageView),
    PT_HOOK(CreateFramebuffer),
    PT_HOOK(DestroyFramebuffer),
    PT_HOOK(CreateQueryPool),
    PT_HOOK(DestroyQueryPool),
    PT_HOOK(CreateSemaphore),
    PT_HOOK(DestroySemaphore),
    {0},
};
