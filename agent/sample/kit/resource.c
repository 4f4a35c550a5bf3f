#include "agent/sample/kit/resource.h"

static VkDeviceMemory allocate(struct kit_gpu *gpu, const VkMemoryRequirements *needs,
                               VkMemoryPropertyFlags properties, bool has_address)
{
    static const VkMemoryAllocateFlagsInfo address = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
        .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
    VkPhysicalDeviceMemoryProperties offered;
    vkGetPhysicalDeviceMemoryProperties(gpu->physical, &offered);
    for (uint32_t type = 0; type < offered.memoryTypeCount; type++) {
        if (!(needs->memoryTypeBits & (1U << type)) ||
            (offered.memoryTypes[type].propertyFlags & properties) != properties)
            continue;
        const VkMemoryAllocateInfo info = {
            .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
            .pNext = has_address ? &address : NULL,
            .allocationSize = needs->size,
            .memoryTypeIndex = type,
        };
        VkDeviceMemory memory;
        KIT_CHECK(vkAllocateMemory(gpu->device, &info, NULL, &memory));
        KIT_OWN(gpu, DEVICE_MEMORY, memory);
        return memory;
    }
    kit_exit(KIT_FAILED, "the GPU has no memory type with properties %#x", properties);
}

static VkImageAspectFlags aspects_of(VkFormat format)
{
    switch (format) {
    case VK_FORMAT_D16_UNORM:
    case VK_FORMAT_X8_D24_UNORM_PACK32:
    case VK_FORMAT_D32_SFLOAT:
        return VK_IMAGE_ASPECT_DEPTH_BIT;
    case VK_FORMAT_D24_UNORM_S8_UINT:
    case VK_FORMAT_D32_SFLOAT_S8_UINT:
        return VK_IMAGE_ASPECT_DEPTH_BIT | VK_IMAGE_ASPECT_STENCIL_BIT;
    default:
        return VK_IMAGE_ASPECT_COLOR_BIT;
    }
}

struct kit_image kit_image_create(struct kit_gpu *gpu, const struct kit_image_config *config)
{
    struct kit_image image = {
        .format = config->format,
        .size = config->size,
        .usage = config->usage,
        .range.aspectMask = aspects_of(config->format),
        .range.levelCount = config->mips > 0 ? config->mips : 1,
        .range.layerCount = config->layers > 0 ? config->layers : 1,
    };
    const VkImageCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = image.format,
        .extent = {image.size.width, image.size.height, 1},
        .mipLevels = image.range.levelCount,
        .arrayLayers = image.range.layerCount,
        .samples = config->samples ? config->samples : VK_SAMPLE_COUNT_1_BIT,
        .usage = config->usage,
    };
    KIT_CHECK(vkCreateImage(gpu->device, &info, NULL, &image.handle));
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(gpu->device, image.handle, &needs);
    VkDeviceMemory memory = allocate(gpu, &needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, false);
    KIT_CHECK(vkBindImageMemory(gpu->device, image.handle, memory, 0));
    KIT_OWN(gpu, IMAGE, image.handle);

    const VkImageUsageFlags transfers =
        VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    if (config->usage & ~transfers) {
        const VkImageViewCreateInfo view = {
            .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
            .image = image.handle,
            .viewType = config->layers > 0 ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D,
            .format = image.format,
            .subresourceRange = image.range,
        };
        KIT_CHECK(vkCreateImageView(gpu->device, &view, NULL, &image.view));
        KIT_OWN(gpu, IMAGE_VIEW, image.view);
    }
    return image;
}

struct kit_buffer kit_buffer_create(struct kit_gpu *gpu, const VkBufferCreateInfo *info,
                                    VkMemoryPropertyFlags properties)
{
    struct kit_buffer buffer;
    KIT_CHECK(vkCreateBuffer(gpu->device, info, NULL, &buffer.handle));
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(gpu->device, buffer.handle, &needs);
    buffer.memory =
        allocate(gpu, &needs, properties, info->usage & VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT);
    KIT_CHECK(vkBindBufferMemory(gpu->device, buffer.handle, buffer.memory, 0));
    KIT_OWN(gpu, BUFFER, buffer.handle);
    return buffer;
}

/* Vulkan requires one of each pair that is passed here. */
static VkFormat attachment_format(const struct kit_gpu *gpu, VkFormat preferred, VkFormat other)
{
    VkFormatProperties properties;
    vkGetPhysicalDeviceFormatProperties(gpu->physical, preferred, &properties);
    bool usable = properties.optimalTilingFeatures & VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT;
    return usable ? preferred : other;
}

VkFormat kit_depth_format(const struct kit_gpu *gpu)
{
    return attachment_format(gpu, VK_FORMAT_D32_SFLOAT, VK_FORMAT_X8_D24_UNORM_PACK32);
}

VkFormat kit_depth_stencil_format(const struct kit_gpu *gpu)
{
    return attachment_format(gpu, VK_FORMAT_D32_SFLOAT_S8_UINT, VK_FORMAT_D24_UNORM_S8_UINT);
}

VkSampler kit_sampler_create(struct kit_gpu *gpu, VkCompareOp compare)
{
    const VkSamplerCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .magFilter = VK_FILTER_LINEAR,
        .minFilter = VK_FILTER_LINEAR,
        .addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
        .addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
        .addressModeW = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
        .compareEnable = compare != VK_COMPARE_OP_NEVER,
        .compareOp = compare,
    };
    VkSampler sampler;
    KIT_CHECK(vkCreateSampler(gpu->device, &info, NULL, &sampler));
    KIT_OWN(gpu, SAMPLER, sampler);
    return sampler;
}

VkFramebuffer kit_framebuffer_create(struct kit_gpu *gpu, VkRenderPass pass, VkExtent2D size,
                                     const VkImageView *views, uint32_t view_count)
{
    const VkFramebufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
        .renderPass = pass,
        .attachmentCount = view_count,
        .pAttachments = views,
        .width = size.width,
        .height = size.height,
        .layers = 1,
    };
    VkFramebuffer framebuffer;
    KIT_CHECK(vkCreateFramebuffer(gpu->device, &info, NULL, &framebuffer));
    KIT_OWN(gpu, FRAMEBUFFER, framebuffer);
    return framebuffer;
}
