#include "agent/layer/objects/images.h"

#include "agent/layer/core/chain.h"
#include "agent/layer/core/formats.h"
#include "agent/layer/core/setup.h"

static uint64_t usage_of(const VkImageCreateInfo *info)
{
    return pt_chain_flags(info->pNext, PT_IMAGE_USAGE_2, info->usage);
}

static uint64_t flags_of(const VkImageCreateInfo *info)
{
    return pt_chain_flags(info->pNext, PT_IMAGE_FLAGS_2, info->flags);
}

static bool is_external(const VkImageCreateInfo *info)
{
    const VkExternalMemoryImageCreateInfo *external =
        pt_chain_find(info->pNext, VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_IMAGE_CREATE_INFO);
    return external && external->handleTypes;
}

static bool is_special(const VkImageCreateInfo *info)
{
    const VkImageCreateFlags special =
        VK_IMAGE_CREATE_SPARSE_BINDING_BIT | VK_IMAGE_CREATE_PROTECTED_BIT |
        VK_IMAGE_CREATE_DISJOINT_BIT | VK_IMAGE_CREATE_SUBSAMPLED_BIT_EXT;
    const VkImageStencilUsageCreateInfo *stencil =
        pt_chain_find(info->pNext, VK_STRUCTURE_TYPE_IMAGE_STENCIL_USAGE_CREATE_INFO);
    const uint64_t stencil_usage = pt_chain_flags(
        info->pNext, PT_STENCIL_USAGE_2, stencil ? stencil->stencilUsage : PT_IMAGE_COPIES);
    return flags_of(info) & special || !info->format || pt_format_has_planes(info->format) ||
           (stencil_usage & PT_IMAGE_COPIES) != PT_IMAGE_COPIES;
}

static bool is_exposed(const VkImageCreateInfo *info)
{
    const uint64_t followed = PT_IMAGE_DRAWN | PT_IMAGE_COPIES | VK_IMAGE_USAGE_SAMPLED_BIT |
                              VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT |
                              VK_IMAGE_USAGE_INPUT_ATTACHMENT_BIT |
                              VK_IMAGE_USAGE_ATTACHMENT_FEEDBACK_LOOP_BIT_EXT;
    return usage_of(info) & ~followed || info->tiling != VK_IMAGE_TILING_OPTIMAL ||
           flags_of(info) & VK_IMAGE_CREATE_ALIAS_BIT || is_external(info);
}

void pt_image_add(const struct pt_vk_device *device, const VkImageCreateInfo *info, VkImage handle,
                  VkSwapchainKHR swapchain, uint32_t window)
{
    const struct pt_image_shape shape = {pt_format_aspects(info->format), info->mipLevels,
                                         info->arrayLayers};
    struct pt_image *image =
        calloc(1, sizeof *image + pt_layout_count(&shape) * sizeof *image->layouts);
    if (image)
        *image = (struct pt_image){.handle = handle,
                                   .type = info->imageType,
                                   .format = info->format,
                                   .extent = info->extent,
                                   .samples = info->samples,
                                   .shape = shape,
                                   .usage = (VkImageUsageFlags)usage_of(info),
                                   .is_special = is_special(info),
                                   .is_exposed = is_exposed(info),
                                   .is_presentable = window != 0,
                                   .swapchain = swapchain,
                                   .window = window,
                                   .layouts = (VkImageLayout *)(image + 1)};
    pt_object_put(&device->objects->images, PT_KEY(handle), image);
}

void pt_image_change(struct pt_image *image, const struct pt_transition *change,
                     VkImageLayout *start)
{
    static _Atomic uint64_t definitions;
    if (change->from == VK_IMAGE_LAYOUT_UNDEFINED)
        image->defined_at = ++definitions;
    image->is_presentable |= change->to == VK_IMAGE_LAYOUT_PRESENT_SRC_KHR ||
                             change->to == VK_IMAGE_LAYOUT_SHARED_PRESENT_KHR;
    pt_layouts_change(&image->shape, change, image->layouts, start);
}

bool pt_image_is_stale(const struct pt_vk_device *device, const struct pt_image *image)
{
    struct pt_table_cursor cursor = {0};
    const struct pt_binding *own = &image->binding;
    for (const struct pt_image *other;
         own->serial && (other = pt_table_next(&device->objects->images, &cursor));)
        if (other->binding.serial == own->serial && other->defined_at > image->defined_at &&
            other->binding.offset < own->offset + image->size &&
            own->offset < other->binding.offset + other->size)
            return true;
    return false;
}

/* Transfer usage can change how a GPU compresses an image, so only these get it. */
static bool keeps_what_is_written(uint64_t usage)
{
    return usage &
               (PT_IMAGE_DRAWN | VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT) &&
           !(usage & VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT) && pt_setup_adds_usage();
}

void pt_image_usage_add(struct pt_arena *arena, VkImageUsageFlags *usage, const void **chain,
                        VkImageUsageFlags added)
{
    struct pt_flags2 *wide = pt_chain_edit(arena, chain, PT_IMAGE_USAGE_2, sizeof *wide);
    if (wide)
        wide->flags |= added;
    else
        *usage |= added;
}

/* For each struct that repeats an image's usage. */
static void add_copies(struct pt_arena *arena, VkImageUsageFlags *usage, const void **chain)
{
    if (keeps_what_is_written(pt_chain_flags(*chain, PT_IMAGE_USAGE_2, *usage)))
        pt_image_usage_add(arena, usage, chain, PT_IMAGE_COPIES);
}

static VkMemoryRequirements try_out(const struct pt_vk_device *device,
                                    const VkImageCreateInfo *info)
{
    VkMemoryRequirements needs = {0};
    VkImage trial;
    if (device->vk->CreateImage(device->handle, info, NULL, &trial) == VK_SUCCESS) {
        device->vk->GetImageMemoryRequirements(device->handle, trial, &needs);
        device->vk->DestroyImage(device->handle, trial, NULL);
    }
    return needs;
}

static VkImageCreateInfo allow_copies(const struct pt_vk_device *device,
                                      const VkImageCreateInfo *given, struct pt_arena *arena)
{
    VkImageCreateInfo info = *given;
    VkImageFormatProperties unused;
    /* Whoever shares an image must make it in the same way. */
    if (is_special(given) || is_external(given) || given->tiling > VK_IMAGE_TILING_LINEAR ||
        pt_chain_find(given->pNext, VK_STRUCTURE_TYPE_IMAGE_SWAPCHAIN_CREATE_INFO_KHR))
        return info;
    add_copies(arena, &info.usage, &info.pNext);
    if (usage_of(&info) == usage_of(given) ||
        device->instance->driver->GetPhysicalDeviceImageFormatProperties(
            device->physical, info.format, info.imageType, info.tiling,
            (VkImageUsageFlags)usage_of(&info), (VkImageCreateFlags)flags_of(&info),
            &unused) != VK_SUCCESS)
        return *given;
    if (!pt_setup_is_replay())
        return info;
    const VkMemoryRequirements before = try_out(device, given), now = try_out(device, &info);
    return pt_requirements_fit(&now, &before) ? info : *given;
}

static VKAPI_ATTR VkResult VKAPI_CALL CreateImage(VkDevice handle, const VkImageCreateInfo *given,
                                                  const VkAllocationCallbacks *allocator,
                                                  VkImage *out)
{
    const struct pt_vk_device *device = pt_device_of(handle);
    struct pt_arena arena = {0};
    const VkImageCreateInfo info = allow_copies(device, given, &arena);
    const VkResult result = device->vk->CreateImage(handle, &info, allocator, out);
    if (result == VK_SUCCESS)
        pt_image_add(device, &info, *out, VK_NULL_HANDLE, 0);
    pt_arena_free(&arena);
    return result;
}

PT_DESTROY_HOOK(DestroyImage, VkImage, images, free)

static VKAPI_ATTR void VKAPI_CALL GetDeviceImageMemoryRequirements(
    VkDevice handle, const VkDeviceImageMemoryRequirements *given, VkMemoryRequirements2 *out)
{
    const struct pt_vk_device *device = pt_device_of(handle);
    struct pt_arena arena = {0};
    const VkImageCreateInfo info = allow_copies(device, given->pCreateInfo, &arena);
    VkDeviceImageMemoryRequirements changed = *given;
    changed.pCreateInfo = &info;
    device->vk->GetDeviceImageMemoryRequirements(handle, &changed, out);
    pt_arena_free(&arena);
}

static void note_binding(const struct pt_vk_device *device, VkImage handle, VkDeviceMemory memory,
                         VkDeviceSize offset)
{
    struct pt_image *image = pt_image_of(device, handle);
    VkMemoryRequirements needs;
    if (!image || image->is_special || !memory)
        return;
    device->vk->GetImageMemoryRequirements(device->handle, handle, &needs);
    PT_LOCKED(&device->objects->lifetime);
    image->binding = pt_binding_to(device, memory, offset);
    image->size = needs.size;
}

static VKAPI_ATTR VkResult VKAPI_CALL BindImageMemory(VkDevice handle, VkImage image,
                                                      VkDeviceMemory memory, VkDeviceSize offset)
{
    const struct pt_vk_device *device = pt_device_of(handle);
    const VkResult result = device->vk->BindImageMemory(handle, image, memory, offset);
    if (result == VK_SUCCESS)
        note_binding(device, image, memory, offset);
    return result;
}

static VKAPI_ATTR VkResult VKAPI_CALL BindImageMemory2(VkDevice handle, uint32_t count,
                                                       const VkBindImageMemoryInfo *infos)
{
    const struct pt_vk_device *device = pt_device_of(handle);
    const VkResult result = device->vk->BindImageMemory2(handle, count, infos);
    for (uint32_t i = 0; result == VK_SUCCESS && i < count; i++)
        note_binding(device, infos[i].image, infos[i].memory, infos[i].memoryOffset);
    return result;
}

#ifdef VK_EXT_host_image_copy
static VKAPI_ATTR VkResult VKAPI_CALL TransitionImageLayoutEXT(
    VkDevice handle, uint32_t count, const VkHostImageLayoutTransitionInfoEXT *infos)
{
    const struct pt_vk_device *device = pt_device_of(handle);
    PT_LOCKED(&device->objects->lifetime);
    for (const VkHostImageLayoutTransitionInfoEXT *info = infos; info < infos + count; info++) {
        struct pt_image *image = pt_image_of(device, info->image);
        if (image)
            pt_image_change(image,
                            &(struct pt_transition){info->image, info->subresourceRange,
                                                    info->oldLayout, info->newLayout},
                            NULL);
    }
    return device->vk->TransitionImageLayoutEXT(handle, count, infos);
}
#endif

/* An imageless framebuffer must name its views' usage exactly. */
static void allow_copies_of_view(struct pt_arena *arena, VkImageViewCreateInfo *info)
{
    VkImageViewUsageCreateInfo *narrow = pt_chain_edit(
        arena, &info->pNext, VK_STRUCTURE_TYPE_IMAGE_VIEW_USAGE_CREATE_INFO, sizeof *narrow);
    if (narrow && narrow->usage & PT_IMAGE_DRAWN)
        narrow->usage |= PT_IMAGE_COPIES;
    struct pt_flags2 *wide = pt_chain_edit(arena, &info->pNext, PT_VIEW_USAGE_2, sizeof *wide);
    if (wide && wide->flags & PT_IMAGE_DRAWN)
        wide->flags |= PT_IMAGE_COPIES;
}

static VKAPI_ATTR VkResult VKAPI_CALL CreateImageView(VkDevice handle,
                                                      const VkImageViewCreateInfo *given,
                                                      const VkAllocationCallbacks *allocator,
                                                      VkImageView *out)
{
    const struct pt_vk_device *device = pt_device_of(handle);
    const struct pt_image *image = pt_image_of(device, given->image);
    struct pt_arena arena = {0};
    VkImageViewCreateInfo info = *given;
    if (pt_setup_adds_usage() && image && (image->usage & PT_IMAGE_COPIES) == PT_IMAGE_COPIES)
        allow_copies_of_view(&arena, &info);
    const VkResult result = device->vk->CreateImageView(handle, &info, allocator, out);
    if (result == VK_SUCCESS)
        PT_OBJECT_ADD(&device->objects->views, *out,
                      (struct pt_vk_image_view){info.image, info.format, info.subresourceRange});
    pt_arena_free(&arena);
    return result;
}

PT_DESTROY_HOOK(DestroyImageView, VkImageView, views, free)

static void allow_copies_of_attachments(struct pt_arena *arena, VkFramebufferCreateInfo *info)
{
    VkFramebufferAttachmentsCreateInfo *list = pt_chain_edit(
        arena, &info->pNext, VK_STRUCTURE_TYPE_FRAMEBUFFER_ATTACHMENTS_CREATE_INFO, sizeof *list);
    VkFramebufferAttachmentImageInfo *images =
        list ? pt_arena_copy(arena, list->pAttachmentImageInfos,
                             list->attachmentImageInfoCount * sizeof *images)
             : NULL;
    if (!images)
        return;
    for (uint32_t i = 0; i < list->attachmentImageInfoCount; i++)
        add_copies(arena, &images[i].usage, &images[i].pNext);
    list->pAttachmentImageInfos = images;
}

static VKAPI_ATTR VkResult VKAPI_CALL CreateFramebuffer(VkDevice handle,
                                                        const VkFramebufferCreateInfo *given,
                                                        const VkAllocationCallbacks *allocator,
                                                        VkFramebuffer *out)
{
    const struct pt_vk_device *device = pt_device_of(handle);
    const bool is_imageless = given->flags & VK_FRAMEBUFFER_CREATE_IMAGELESS_BIT;
    const uint32_t count = is_imageless ? 0 : given->attachmentCount;
    struct pt_arena arena = {0};
    VkFramebufferCreateInfo info = *given;
    if (is_imageless)
        allow_copies_of_attachments(&arena, &info);
    const VkResult result = device->vk->CreateFramebuffer(handle, &info, allocator, out);
    pt_arena_free(&arena);
    if (result != VK_SUCCESS)
        return result;
    struct pt_framebuffer *framebuffer = malloc(sizeof *framebuffer + count * sizeof(VkImageView));
    if (framebuffer)
        *framebuffer = (struct pt_framebuffer){info.layers, count};
    for (uint32_t i = 0; framebuffer && i < count; i++)
        framebuffer->views[i] = info.pAttachments[i];
    pt_object_put(&device->objects->framebuffers, PT_KEY(*out), framebuffer);
    return result;
}

PT_DESTROY_HOOK(DestroyFramebuffer, VkFramebuffer, framebuffers, free)

const struct pt_hook pt_image_hooks[] = {
    PT_HOOK(CreateImage),
    PT_HOOK(DestroyImage),
    PT_HOOK(GetDeviceImageMemoryRequirements),
    PT_HOOK(BindImageMemory),
    PT_HOOK(BindImageMemory2),
#ifdef VK_EXT_host_image_copy
    PT_HOOK(TransitionImageLayoutEXT),
#endif
    PT_HOOK(CreateImageView),
    PT_HOOK(DestroyImageView),
    PT_HOOK(CreateFramebuffer),
    PT_HOOK(DestroyFramebuffer),
    {0},
};
