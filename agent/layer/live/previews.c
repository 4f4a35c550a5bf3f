#include "agent/layer/live/previews.h"

#include "agent/layer/core/chain.h"
#include "agent/layer/core/formats.h"
#include "agent/layer/core/internal.h"
#include "agent/layer/core/lock.h"
#include "agent/layer/core/output.h"
#include "agent/layer/objects/windows.h"
#include "base/clock.h"
#include "wire/texels.h"

#include <unistd.h>

#define BELOW(device) (&(device)->below[PT_TIER_PREVIEW])

enum {
    STRIP_ROWS = 16, /* so that a record fits one atomic write */
    MOST_IMAGES = 64,
    MOST_WAITS = 32,
};

struct swapchain {
    const struct pt_vk_device *device;
    VkSwapchainKHR handle;
    VkExtent2D extent, small;
    uint32_t step; /* the pixels each way that one of the thumbnail stands for */
    struct pt_texel_format format;
    const char *absent_because; /* or NULL */

    /* These are made for its first copy. */
    const struct pt_family *family;
    VkCommandPool pool;
    VkCommandBuffer commands;
    VkFence fence;
    struct pt_host_buffer rows;
    VkImage images[MOST_IMAGES];
    VkSemaphore copied[MOST_IMAGES]; /* each is free again once its image has been acquired */
};

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static PT_VEC(struct swapchain *) swapchains;
static struct swapchain *copying; /* or NULL */
static uint64_t due_ns;

static size_t row_bytes(const struct swapchain *swapchain)
{
    return (size_t)swapchain->extent.width * swapchain->format.bytes;
}

static struct pt_preview describe(const struct swapchain *swapchain)
{
    return (struct pt_preview){.pid = (uint32_t)getpid(),
                               .window_width = swapchain->extent.width,
                               .window_height = swapchain->extent.height};
}

static void send_picture(const struct swapchain *swapchain)
{
    const VkExtent2D small = swapchain->small;
    const size_t texel = swapchain->format.bytes;
    uint8_t rgb[STRIP_ROWS * PT_PREVIEW_WIDTH * 3];
    struct pt_preview strip = describe(swapchain);
    strip.width = small.width;
    strip.height = small.height;
    for (; strip.first_row < small.height; strip.first_row += STRIP_ROWS) {
        strip.rgb = (pt_bytes){.items = rgb};
        for (uint32_t y = strip.first_row; y < PT_MIN(strip.first_row + STRIP_ROWS, small.height);
             y++) {
            const uint8_t *row = (const uint8_t *)swapchain->rows.data + y * row_bytes(swapchain);
            pt_texels_as_shown(&swapchain->format,
                               row + PT_MIN(swapchain->step, swapchain->extent.width) / 2 * texel,
                               swapchain->step * texel, small.width, rgb + strip.rgb.count);
            strip.rgb.count += (size_t)small.width * 3;
        }
        pt_output_offer(PT_RECORD(PREVIEW, .preview = strip));
    }
}

static bool prepare(struct swapchain *swapchain, const struct pt_family *family)
{
    const struct pt_vk_device *device = swapchain->device;
    const union pt_commands *vk = BELOW(device);
    const VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                          .queueFamilyIndex = family->index};
    const VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    uint32_t count = 0;
    swapchain->family = family;
    if (!PT_SUCCEEDS(vk->GetSwapchainImagesKHR(device->handle, swapchain->handle, &count, NULL)) ||
        count > MOST_IMAGES ||
        !PT_SUCCEEDS(vk->GetSwapchainImagesKHR(device->handle, swapchain->handle, &count,
                                               swapchain->images)) ||
        !PT_SUCCEEDS(vk->CreateCommandPool(device->handle, &pool, NULL, &swapchain->pool)))
        return false;
    const VkCommandBufferAllocateInfo one = {.sType =
                                                 VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                             .commandPool = swapchain->pool,
                                             .commandBufferCount = 1};
    return PT_SUCCEEDS(vk->AllocateCommandBuffers(device->handle, &one, &swapchain->commands)) &&
           PT_SUCCEEDS(device->set_loader_data(device->handle, swapchain->commands)) &&
           PT_SUCCEEDS(vk->CreateFence(device->handle, &fence, NULL, &swapchain->fence)) &&
           pt_host_buffer_create(device, swapchain->small.height * row_bytes(swapchain),
                                 VK_BUFFER_USAGE_TRANSFER_DST_BIT, &swapchain->rows);
}

/* Whole rows and no blit, which not every format allows and for which a driver may compile a
 * shader. The barriers name only transfers, so the app's next frame need not wait. */
static bool record_copy(const struct swapchain *swapchain, VkImage image)
{
    const union pt_commands *vk = BELOW(swapchain->device);
    VkCommandBuffer commands = swapchain->commands;
    const VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    const VkMemoryBarrier to_host = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                     .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                     .dstAccessMask = VK_ACCESS_HOST_READ_BIT};
    VkImageMemoryBarrier change = {.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                   .dstAccessMask = VK_ACCESS_TRANSFER_READ_BIT,
                                   .oldLayout = VK_IMAGE_LAYOUT_PRESENT_SRC_KHR,
                                   .newLayout = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                                   .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                   .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                   .image = image,
                                   .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
    VkBufferImageCopy rows[PT_PREVIEW_HEIGHT];
    for (uint32_t y = 0; y < swapchain->small.height; y++)
        rows[y] = (VkBufferImageCopy){
            .bufferOffset = y * row_bytes(swapchain),
            .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
            .imageOffset.y = (int32_t)(y * swapchain->step +
                                       PT_MIN(swapchain->step, swapchain->extent.height) / 2),
            .imageExtent = {swapchain->extent.width, 1, 1}};
    if (!PT_SUCCEEDS(vk->ResetCommandPool(swapchain->device->handle, swapchain->pool, 0)) ||
        !PT_SUCCEEDS(vk->BeginCommandBuffer(commands, &begin)))
        return false;
    vk->CmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_TRANSFER_BIT,
                           0, 0, NULL, 0, NULL, 1, &change);
    vk->CmdCopyImageToBuffer(commands, image, change.newLayout, swapchain->rows.handle,
                             swapchain->small.height, rows);
    change.dstAccessMask = 0;
    change.oldLayout = change.newLayout;
    change.newLayout = VK_IMAGE_LAYOUT_PRESENT_SRC_KHR;
    vk->CmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT,
                           VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, 0, 0, NULL, 0, NULL, 1, &change);
    vk->CmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0,
                           1, &to_host, 0, NULL, 0, NULL);
    return PT_SUCCEEDS(vk->EndCommandBuffer(commands));
}

/* The copy takes over the present's waits, and the present then waits for the copy. */
static bool submit_copy(struct swapchain *swapchain, const struct pt_vk_queue *queue,
                        uint32_t index, VkPresentInfoKHR *present)
{
    const struct pt_vk_device *device = swapchain->device;
    const union pt_commands *vk = BELOW(device);
    const VkSemaphoreCreateInfo semaphore = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    VkPipelineStageFlags stages[MOST_WAITS];
    if (!swapchain->family && !prepare(swapchain, queue->family))
        return false;
    VkSemaphore *copied = &swapchain->copied[index];
    for (uint32_t i = 0; i < present->waitSemaphoreCount; i++)
        stages[i] = VK_PIPELINE_STAGE_TRANSFER_BIT;
    const VkSubmitInfo info = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                               .waitSemaphoreCount = present->waitSemaphoreCount,
                               .pWaitSemaphores = present->pWaitSemaphores,
                               .pWaitDstStageMask = stages,
                               .commandBufferCount = 1,
                               .pCommandBuffers = &swapchain->commands,
                               .signalSemaphoreCount = 1,
                               .pSignalSemaphores = copied};
    if (!(*copied || PT_SUCCEEDS(vk->CreateSemaphore(device->handle, &semaphore, NULL, copied))) ||
        !record_copy(swapchain, swapchain->images[index]) ||
        !PT_SUCCEEDS(vk->ResetFences(device->handle, 1, &swapchain->fence)) ||
        !PT_SUCCEEDS(vk->QueueSubmit(queue->handle, 1, &info, swapchain->fence)))
        return false;
    present->waitSemaphoreCount = 1;
    present->pWaitSemaphores = copied;
    copying = swapchain;
    return true;
}

static void start_copy(struct swapchain *swapchain, const struct pt_vk_queue *queue, uint32_t index,
                       VkPresentInfoKHR *present)
{
    struct pt_preview absent = describe(swapchain);
    const char *because = swapchain->absent_because;
    if (!because && (!pt_family_can(queue->family, PT_QUEUE_SHADERS) ||
                     (swapchain->family && swapchain->family != queue->family)))
        because = "the queue that presents cannot copy the image";
    if (!because && !submit_copy(swapchain, queue, index, present)) {
        pt_failure_take();
        because = swapchain->absent_because = "the driver failed to copy the image";
    }
    absent.absent_because = (char *)because;
    if (because)
        pt_output_offer(PT_RECORD(PREVIEW, .preview = absent));
}

static void before_present(const struct pt_vk_queue *queue, VkPresentInfoKHR *present)
{
    const uint64_t now_ns = pt_now_ns();
    PT_LOCKED(&mutex);
    if (copying || now_ns < due_ns || present->waitSemaphoreCount > MOST_WAITS)
        return;
    const uint32_t main_window = pt_window_main().number;
    for (uint32_t i = 0; i < present->swapchainCount; i++) {
        if (pt_window_of(queue->device, present->pSwapchains[i]).number != main_window)
            continue;
        PT_EACH (each, &swapchains) {
            if ((*each)->device == queue->device && (*each)->handle == present->pSwapchains[i]) {
                due_ns = now_ns + PT_SECOND;
                start_copy(*each, queue, present->pImageIndices[i], present);
                return;
            }
        }
    }
}

static void after_present(void)
{
    PT_LOCKED(&mutex);
    if (!copying ||
        BELOW(copying->device)->GetFenceStatus(copying->device->handle, copying->fence) !=
            VK_SUCCESS)
        return;
    send_picture(copying);
    copying = NULL;
}

static VKAPI_ATTR VkResult VKAPI_CALL QueuePresentKHR(VkQueue handle, const VkPresentInfoKHR *given)
{
    const struct pt_vk_queue *queue = pt_queue_of(handle);
    VkPresentInfoKHR info = *given;
    before_present(queue, &info);
    const VkResult result = BELOW(queue->device)->QueuePresentKHR(handle, &info);
    after_present();
    return result;
}

/* NULL if nothing does. The tier above has added the usage for copies where the surface has it. */
static const char *find_obstacle(const VkSwapchainCreateInfoKHR *info,
                                 struct pt_texel_format *format)
{
    if (info->flags & VK_SWAPCHAIN_CREATE_PROTECTED_BIT_KHR)
        return "the window's images are protected";
    if (info->presentMode == VK_PRESENT_MODE_SHARED_DEMAND_REFRESH_KHR ||
        info->presentMode == VK_PRESENT_MODE_SHARED_CONTINUOUS_REFRESH_KHR ||
        !(pt_chain_flags(info->pNext, PT_IMAGE_USAGE_2, info->imageUsage) &
          VK_IMAGE_USAGE_TRANSFER_SRC_BIT))
        return "the window's images cannot be copied";
    if (!pt_texel_format_parse(pt_format_name(info->imageFormat), format) || format->channels != 3)
        return "passtime cannot show the window's format";
    const bool is_linear = info->imageColorSpace == VK_COLOR_SPACE_EXTENDED_SRGB_LINEAR_EXT &&
                           format->numeric >= PT_NUMERIC_UFLOAT;
    return is_linear || info->imageColorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR
               ? NULL
               : "passtime cannot show the window's colour space";
}

static void choose_size(struct swapchain *swapchain)
{
    const VkExtent2D extent = swapchain->extent;
    swapchain->step =
        1 + PT_MAX((extent.width - 1) / PT_PREVIEW_WIDTH, (extent.height - 1) / PT_PREVIEW_HEIGHT);
    swapchain->small = (VkExtent2D){PT_MAX(extent.width / swapchain->step, 1U),
                                    PT_MAX(extent.height / swapchain->step, 1U)};
}

static VKAPI_ATTR VkResult VKAPI_CALL CreateSwapchainKHR(VkDevice handle,
                                                         const VkSwapchainCreateInfoKHR *info,
                                                         const VkAllocationCallbacks *allocator,
                                                         VkSwapchainKHR *out)
{
    const struct pt_vk_device *device = pt_device_of(handle);
    const VkResult result = BELOW(device)->CreateSwapchainKHR(handle, info, allocator, out);
    struct swapchain *swapchain = result == VK_SUCCESS ? malloc(sizeof *swapchain) : NULL;
    if (!swapchain)
        return result;
    *swapchain = (struct swapchain){device, *out, .extent = info->imageExtent};
    choose_size(swapchain);
    swapchain->absent_because = find_obstacle(info, &swapchain->format);
    PT_LOCKED(&mutex);
    if (!PT_APPEND(&swapchains, swapchain))
        free(swapchain);
    return result;
}

/* Any of the device's for a null handle; or NULL. The app knows nothing of a copy that still runs,
 * so this waits for it. */
static struct swapchain *take(const struct pt_vk_device *device, VkSwapchainKHR handle)
{
    PT_LOCKED(&mutex);
    PT_EACH (each, &swapchains) {
        struct swapchain *swapchain = *each;
        if (swapchain->device != device || (handle && swapchain->handle != handle))
            continue;
        *each = swapchains.items[--swapchains.count];
        if (copying == swapchain) {
            BELOW(device)->WaitForFences(device->handle, 1, &swapchain->fence, true, UINT64_MAX);
            copying = NULL;
        }
        return swapchain;
    }
    return NULL;
}

static void destroy(struct swapchain *swapchain)
{
    const struct pt_vk_device *device = swapchain->device;
    if (swapchain->family) {
        for (size_t i = 0; i < MOST_IMAGES; i++)
            BELOW(device)->DestroySemaphore(device->handle, swapchain->copied[i], NULL);
        BELOW(device)->DestroyFence(device->handle, swapchain->fence, NULL);
        BELOW(device)->DestroyCommandPool(device->handle, swapchain->pool, NULL);
        pt_host_buffer_destroy(device, &swapchain->rows);
    }
    free(swapchain);
}

static VKAPI_ATTR void VKAPI_CALL DestroySwapchainKHR(VkDevice handle, VkSwapchainKHR swapchain,
                                                      const VkAllocationCallbacks *allocator)
{
    const struct pt_vk_device *device = pt_device_of(handle);
    struct swapchain *known = swapchain ? take(device, swapchain) : NULL;
    BELOW(device)->DestroySwapchainKHR(handle, swapchain, allocator);
    if (known)
        destroy(known);
}

void pt_previews_forget_device(const struct pt_vk_device *device)
{
    for (struct swapchain *left; (left = take(device, VK_NULL_HANDLE));)
        destroy(left);
}

const struct pt_hook pt_preview_hooks[] = {
    PT_HOOK(CreateSwapchainKHR), PT_HOOK(DestroySwapchainKHR), PT_HOOK(QueuePresentKHR), {0}};
