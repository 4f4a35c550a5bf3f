#include "agent/sample/kit/screen.h"

#include <stdlib.h>

#include "agent/sample/kit/command.h"

static uint32_t smaller(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

static uint32_t clamp(uint32_t value, uint32_t low, uint32_t high)
{
    return value < low ? low : smaller(value, high);
}

/* A copy moves bytes unchanged, so the picture needs only the surface's order of channels. */
static VkFormat picture_format(VkFormat surface_format)
{
    switch (surface_format) {
    case VK_FORMAT_B8G8R8A8_UNORM:
    case VK_FORMAT_B8G8R8A8_SRGB:
        return VK_FORMAT_B8G8R8A8_UNORM;
    case VK_FORMAT_R8G8B8A8_UNORM:
    case VK_FORMAT_R8G8B8A8_SRGB:
        return VK_FORMAT_R8G8B8A8_UNORM;
    default:
        return VK_FORMAT_UNDEFINED;
    }
}

static VkSurfaceFormatKHR pick_surface_format(const struct kit_gpu *gpu)
{
    uint32_t count;
    KIT_CHECK(vkGetPhysicalDeviceSurfaceFormatsKHR(gpu->physical, gpu->surface, &count, NULL));
    VkSurfaceFormatKHR *offered = kit_calloc(count, sizeof *offered);
    KIT_CHECK(vkGetPhysicalDeviceSurfaceFormatsKHR(gpu->physical, gpu->surface, &count, offered));
    VkSurfaceFormatKHR best = {VK_FORMAT_UNDEFINED, VK_COLOR_SPACE_SRGB_NONLINEAR_KHR};
    for (uint32_t i = 0; i < count; i++) {
        VkFormat format = picture_format(offered[i].format);
        if (format == VK_FORMAT_UNDEFINED || offered[i].colorSpace != best.colorSpace)
            continue;
        best = offered[i];
        if (format == best.format) /* then no tool can take the copy for a conversion */
            break;
    }
    free(offered);
    if (best.format == VK_FORMAT_UNDEFINED)
        kit_exit(KIT_FAILED, "the surface offers no 8-bit RGBA format");
    return best;
}

static VkExtent2D surface_size(const VkSurfaceCapabilitiesKHR *caps, VkExtent2D wanted)
{
    if (caps->currentExtent.width != UINT32_MAX)
        return caps->currentExtent;
    return (VkExtent2D){
        clamp(wanted.width, caps->minImageExtent.width, caps->maxImageExtent.width),
        clamp(wanted.height, caps->minImageExtent.height, caps->maxImageExtent.height),
    };
}

static void create_swapchain(struct kit_screen *screen)
{
    const struct kit_gpu *gpu = screen->gpu;
    VkSurfaceCapabilitiesKHR caps;
    KIT_CHECK(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(gpu->physical, gpu->surface, &caps));
    if (!(caps.supportedUsageFlags & VK_IMAGE_USAGE_TRANSFER_DST_BIT))
        kit_exit(KIT_FAILED, "the surface's images cannot be copied to");
    screen->size = surface_size(&caps, screen->size);

    /* The lowest bit is OPAQUE, where that is supported. */
    VkCompositeAlphaFlagsKHR alpha = caps.supportedCompositeAlpha & -caps.supportedCompositeAlpha;
    const VkSwapchainCreateInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
        .surface = gpu->surface,
        .minImageCount = caps.minImageCount,
        .imageFormat = screen->surface_format.format,
        .imageColorSpace = screen->surface_format.colorSpace,
        .imageExtent = screen->size,
        .imageArrayLayers = 1,
        .imageUsage = VK_IMAGE_USAGE_TRANSFER_DST_BIT | VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
        .preTransform = caps.currentTransform,
        .compositeAlpha = (VkCompositeAlphaFlagBitsKHR)alpha,
        .presentMode = VK_PRESENT_MODE_FIFO_KHR,
        .clipped = VK_TRUE,
        .oldSwapchain = screen->swapchain,
    };
    KIT_CHECK(vkCreateSwapchainKHR(gpu->device, &info, NULL, &screen->swapchain));
    if (info.oldSwapchain) {
        KIT_CHECK(vkDeviceWaitIdle(gpu->device));
        vkDestroySwapchainKHR(gpu->device, info.oldSwapchain, NULL);
    }

    uint32_t count;
    KIT_CHECK(vkGetSwapchainImagesKHR(gpu->device, screen->swapchain, &count, NULL));
    if (count > KIT_MAX_SCREEN_IMAGES)
        kit_exit(KIT_FAILED, "the swapchain has too many images: %u", count);
    KIT_CHECK(vkGetSwapchainImagesKHR(gpu->device, screen->swapchain, &count, screen->images));
    screen->out_of_date = false;
}

void kit_screen_open(struct kit_screen *screen, struct kit_gpu *gpu, VkExtent2D size)
{
    *screen = (struct kit_screen){.gpu = gpu, .size = size, .format = VK_FORMAT_B8G8R8A8_UNORM};
    if (!gpu->surface) {
        const struct kit_image_config config = {
            .format = screen->format,
            .size = size,
            .usage = VK_IMAGE_USAGE_TRANSFER_DST_BIT,
        };
        screen->images[0] = kit_image_create(gpu, &config).handle;
        return;
    }
    screen->surface_format = pick_surface_format(gpu);
    screen->format = picture_format(screen->surface_format.format);
    screen->acquired = kit_semaphore_create(gpu, VK_SEMAPHORE_TYPE_BINARY);
    /* Only acquiring an image again shows that its present is done with the semaphore. */
    for (uint32_t i = 0; i < KIT_MAX_SCREEN_IMAGES; i++)
        screen->finished_by_image[i] = kit_semaphore_create(gpu, VK_SEMAPHORE_TYPE_BINARY);
    create_swapchain(screen);
}

void kit_screen_close(struct kit_screen *screen)
{
    if (!screen->swapchain)
        return;
    KIT_CHECK(vkDeviceWaitIdle(screen->gpu->device));
    vkDestroySwapchainKHR(screen->gpu->device, screen->swapchain, NULL);
}

bool kit_screen_acquire(struct kit_screen *screen)
{
    const struct kit_gpu *gpu = screen->gpu;
    if (!screen->swapchain)
        return true;
    VkResult result;
    do {
        if (gpu->window && !kit_window_poll(gpu->window, &screen->out_of_date))
            return false;
        if (screen->out_of_date)
            create_swapchain(screen);
        result = vkAcquireNextImageKHR(gpu->device, screen->swapchain, UINT64_MAX, screen->acquired,
                                       VK_NULL_HANDLE, &screen->index);
        screen->out_of_date = result == VK_ERROR_OUT_OF_DATE_KHR;
    } while (screen->out_of_date);
    kit_check(result, "vkAcquireNextImageKHR");
    screen->finished = screen->finished_by_image[screen->index];
    return true;
}

void kit_screen_copy(const struct kit_screen *screen, VkCommandBuffer cmd,
                     const struct kit_image *picture)
{
    const struct kit_use discarded = {VK_IMAGE_LAYOUT_UNDEFINED, VK_PIPELINE_STAGE_TRANSFER_BIT,
                                      VK_ACCESS_TRANSFER_WRITE_BIT};
    const struct kit_use written = {VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
                                    VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_WRITE_BIT};
    const struct kit_use presented = {VK_IMAGE_LAYOUT_PRESENT_SRC_KHR,
                                      VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, 0};
    const VkImageSubresourceRange whole = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};
    const VkImageSubresourceLayers layer = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};
    const VkImageCopy region = {
        .srcSubresource = layer,
        .dstSubresource = layer,
        .extent = {smaller(picture->size.width, screen->size.width),
                   smaller(picture->size.height, screen->size.height), 1},
    };
    VkImage image = screen->images[screen->index];
    kit_image_barrier(cmd, image, whole, discarded, written);
    vkCmdCopyImage(cmd, picture->handle, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, image,
                   written.layout, 1, &region);
    if (screen->swapchain)
        kit_image_barrier(cmd, image, whole, written, presented);
}

void kit_screen_present(struct kit_screen *screen)
{
    if (!screen->swapchain)
        return;
    const VkPresentInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
        .waitSemaphoreCount = 1,
        .pWaitSemaphores = &screen->finished,
        .swapchainCount = 1,
        .pSwapchains = &screen->swapchain,
        .pImageIndices = &screen->index,
    };
    VkResult result = vkQueuePresentKHR(screen->gpu->queue, &info);
    if (result == VK_ERROR_OUT_OF_DATE_KHR || result == VK_SUBOPTIMAL_KHR)
        screen->out_of_date = true;
    else
        kit_check(result, "vkQueuePresentKHR");
}
