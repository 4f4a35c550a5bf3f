#include "agent/layer/copyable.h"

#include "agent/layer/objects.h"

/* The replayer binds memory at the captured offsets, so nothing may need more than it did. */
static bool fits(const VkMemoryRequirements *now, const VkMemoryRequirements *before)
{
    return now->size && now->size <= before->size && now->alignment <= before->alignment &&
           !(before->memoryTypeBits & ~now->memoryTypeBits);
}

/* Defines a function that tries out an object, and gives its needs; zeroes if it cannot be made. */
#define NEEDS_OF(kind)                                                                             \
    static VkMemoryRequirements needs_of_##kind(const struct pt_device *device,                    \
                                                const Vk##kind##CreateInfo *info)                  \
    {                                                                                              \
        VkMemoryRequirements needs = {0};                                                          \
        Vk##kind trial;                                                                            \
        if (device->vk.Create##kind(device->handle, info, NULL, &trial) == VK_SUCCESS) {           \
            device->vk.Get##kind##MemoryRequirements(device->handle, trial, &needs);               \
            device->vk.Destroy##kind(device->handle, trial, NULL);                                 \
        }                                                                                          \
        return needs;                                                                              \
    }

NEEDS_OF(Image)
NEEDS_OF(Buffer)

static bool keeps_what_is_written(VkImageUsageFlags usage)
{
    const VkImageUsageFlags writes = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT |
                                     VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT |
                                     VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    return pt_layer_job()->restore && usage & writes &&
           !(usage & VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT);
}

static bool is_ordinary(const VkImageCreateInfo *info)
{
    const VkImageCreateFlags special = VK_IMAGE_CREATE_SPARSE_BINDING_BIT |
                                       VK_IMAGE_CREATE_PROTECTED_BIT | VK_IMAGE_CREATE_DISJOINT_BIT;
    bool has_planes = (info->format >= VK_FORMAT_G8B8G8R8_422_UNORM &&
                       info->format <= VK_FORMAT_G16_B16_R16_3PLANE_444_UNORM) ||
                      (info->format >= VK_FORMAT_G8_B8R8_2PLANE_444_UNORM &&
                       info->format <= VK_FORMAT_G16_B16R16_2PLANE_444_UNORM);
    return !(info->flags & special) && !has_planes && info->tiling <= VK_IMAGE_TILING_LINEAR &&
           !pt_chain_find(info->pNext, VK_STRUCTURE_TYPE_IMAGE_STENCIL_USAGE_CREATE_INFO);
}

bool pt_copyable_image(const struct pt_device *device, VkImageCreateInfo *info)
{
    VkImageCreateInfo changed = *info;
    VkImageFormatProperties unused;
    changed.usage |= PT_IMAGE_COPIES;
    if (!keeps_what_is_written(info->usage) || !is_ordinary(info))
        return false;
    if (changed.usage == info->usage)
        return true;
    if (device->instance->vk.GetPhysicalDeviceImageFormatProperties(
            device->physical, info->format, info->imageType, info->tiling, changed.usage,
            info->flags, &unused) != VK_SUCCESS)
        return false;
    VkMemoryRequirements before = needs_of_Image(device, info),
                         now = needs_of_Image(device, &changed);
    if (fits(&now, &before))
        *info = changed;
    return fits(&now, &before);
}

/* An imageless framebuffer repeats its images' usage. The replayer has decoded the structs into
 * memory of its own for this one call, so they can be changed in place. */
void pt_copyable_framebuffer(const VkFramebufferCreateInfo *info)
{
    const VkFramebufferAttachmentsCreateInfo *list =
        pt_chain_find(info->pNext, VK_STRUCTURE_TYPE_FRAMEBUFFER_ATTACHMENTS_CREATE_INFO);
    for (uint32_t i = 0; list && i < list->attachmentImageInfoCount; i++) {
        VkFramebufferAttachmentImageInfo *image = (void *)&list->pAttachmentImageInfos[i];
        if (keeps_what_is_written(image->usage))
            image->usage |= PT_IMAGE_COPIES;
    }
}

static VKAPI_ATTR VkResult VKAPI_CALL CreateBuffer(VkDevice handle, const VkBufferCreateInfo *info,
                                                   const VkAllocationCallbacks *allocator,
                                                   VkBuffer *out)
{
    const VkBufferUsageFlags by_shaders = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                                          VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT |
                                          VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT |
                                          VK_BUFFER_USAGE_TRANSFORM_FEEDBACK_BUFFER_BIT_EXT |
                                          VK_BUFFER_USAGE_TRANSFORM_FEEDBACK_COUNTER_BUFFER_BIT_EXT;
    const VkBufferCreateFlags special =
        VK_BUFFER_CREATE_SPARSE_BINDING_BIT | VK_BUFFER_CREATE_PROTECTED_BIT;
    static uint32_t buffers;
    PT_LOCKED;
    struct pt_device *device = pt_device_of(handle);
    VkBufferCreateInfo changed = *info;
    changed.usage |= VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;
    bool copyable = pt_layer_job()->restore && !(info->flags & special) &&
                    info->usage & (by_shaders | VK_BUFFER_USAGE_TRANSFER_DST_BIT);
    if (copyable && changed.usage != info->usage) {
        VkMemoryRequirements before = needs_of_Buffer(device, info);
        VkMemoryRequirements now = needs_of_Buffer(device, &changed);
        copyable = fits(&now, &before);
    }
    VkResult result = device->vk.CreateBuffer(handle, copyable ? &changed : info, allocator, out);
    struct pt_buffer *buffer = result == VK_SUCCESS && copyable
                                   ? pt_object_add(&device->buffers, PT_KEY(*out), sizeof *buffer)
                                   : NULL;
    if (buffer)
        *buffer =
            (struct pt_buffer){*out, ++buffers, info->size, .by_shaders = info->usage & by_shaders};
    return result;
}

PT_DESTROY_HOOK(Buffer, buffers)

static void note_binding(const struct pt_device *device, VkBuffer handle, VkDeviceMemory memory)
{
    struct pt_buffer *buffer = pt_map_get(&device->buffers, PT_KEY(handle));
    if (buffer)
        buffer->memory = memory;
}

static VKAPI_ATTR VkResult VKAPI_CALL BindBufferMemory(VkDevice handle, VkBuffer buffer,
                                                       VkDeviceMemory memory, VkDeviceSize offset)
{
    PT_LOCKED;
    const struct pt_device *device = pt_device_of(handle);
    note_binding(device, buffer, memory);
    return device->vk.BindBufferMemory(handle, buffer, memory, offset);
}

static VKAPI_ATTR VkResult VKAPI_CALL BindBufferMemory2(VkDevice handle, uint32_t count,
                                                        const VkBindBufferMemoryInfo *infos)
{
    PT_LOCKED;
    const struct pt_device *device = pt_device_of(handle);
    for (uint32_t i = 0; i < count; i++)
        note_binding(device, infos[i].buffer, infos[i].memory);
    return device->vk.BindBufferMemory2(handle, count, infos);
}

static void note_image_binding(const struct pt_device *device, VkImage handle,
                               VkDeviceMemory memory)
{
    struct pt_image *image = pt_map_get(&device->images, PT_KEY(handle));
    if (image)
        image->memory = memory;
}

static VKAPI_ATTR VkResult VKAPI_CALL BindImageMemory(VkDevice handle, VkImage image,
                                                      VkDeviceMemory memory, VkDeviceSize offset)
{
    PT_LOCKED;
    const struct pt_device *device = pt_device_of(handle);
    note_image_binding(device, image, memory);
    return device->vk.BindImageMemory(handle, image, memory, offset);
}

static VKAPI_ATTR VkResult VKAPI_CALL BindImageMemory2(VkDevice handle, uint32_t count,
                                                       const VkBindImageMemoryInfo *infos)
{
    PT_LOCKED;
    const struct pt_device *device = pt_device_of(handle);
    for (uint32_t i = 0; i < count; i++)
        note_image_binding(device, infos[i].image, infos[i].memory);
    return device->vk.BindImageMemory2(handle, count, infos);
}

/* An app may free memory before it destroys what was bound to it. */
static VKAPI_ATTR void VKAPI_CALL FreeMemory(VkDevice handle, VkDeviceMemory memory,
                                             const VkAllocationCallbacks *allocator)
{
    PT_LOCKED;
    const struct pt_device *device = pt_device_of(handle);
    if (pt_layer_job()->restore) {
        PT_EACH (slot, &device->buffers)
            if (slot->value && ((struct pt_buffer *)slot->value)->memory == memory)
                ((struct pt_buffer *)slot->value)->memory = VK_NULL_HANDLE;
        PT_EACH (slot, &device->images)
            if (slot->value && ((struct pt_image *)slot->value)->memory == memory)
                ((struct pt_image *)slot->value)->memory = VK_NULL_HANDLE;
    }
    device->vk.FreeMemory(handle, memory, allocator);
}

const struct pt_hook pt_copyable_hooks[] = {
    PT_HOOK(CreateBuffer),     PT_HOOK(DestroyBuffer),
    PT_HOOK(BindBufferMemory), PT_HOOK(BindBufferMemory2),
    PT_HOOK(BindImageMemory),  PT_HOOK(BindImageMemory2),
    PT_HOOK(FreeMemory),       {0},
};
