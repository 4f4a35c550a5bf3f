#define VK_USE_PLATFORM_XCB_KHR
#include "tests/cases/window.h"

#include "base/endian.h"

#include <stdio.h>

#define FORMAT VK_FORMAT_B8G8R8A8_UNORM

static const uint32_t numbered_frag[] = {
#include "tests/cases/shaders/numbered.frag.inc"
};

static xcb_connection_t *display;
static struct {
    const struct window *window;
    uint32_t present;
    const char *path;
} picture;

void save_picture_at(const struct window *window, uint32_t present, const char *path)
{
    picture = (__typeof__(picture)){window, present, path};
}

void size_window(struct window *w, uint32_t side)
{
    OK(vkDeviceWaitIdle(gpu.device));
    xcb_configure_window(display, w->id, XCB_CONFIG_WINDOW_WIDTH | XCB_CONFIG_WINDOW_HEIGHT,
                         (uint32_t[]){side, side});
    xcb_flush(display);
    VkSurfaceCapabilitiesKHR caps;
    OK(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(gpu.physical, w->surface, &caps));
    VkSwapchainKHR old = w->chain;
    OK(vkCreateSwapchainKHR(
        gpu.device,
        &(VkSwapchainCreateInfoKHR){S(SWAPCHAIN_CREATE_INFO_KHR),
                                    .surface = w->surface,
                                    caps.minImageCount + 2,
                                    FORMAT,
                                    VK_COLOR_SPACE_SRGB_NONLINEAR_KHR,
                                    {side, side},
                                    1,
                                    VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT |
                                        (picture.path ? VK_IMAGE_USAGE_TRANSFER_SRC_BIT : 0),
                                    .preTransform = caps.currentTransform,
                                    VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR,
                                    VK_PRESENT_MODE_FIFO_KHR,
                                    VK_TRUE,
                                    old},
        NULL, &w->chain));
    for (uint32_t i = 0; i < w->count; i++)
        vkDestroyImageView(gpu.device, w->views[i], NULL);
    if (old)
        vkDestroySwapchainKHR(gpu.device, old, NULL);
    OK(vkGetSwapchainImagesKHR(gpu.device, w->chain, &w->count, NULL));
    NEED(w->count <= MOST_IMAGES);
    OK(vkGetSwapchainImagesKHR(gpu.device, w->chain, &w->count, w->images));
    for (uint32_t i = 0; i < w->count; i++)
        w->views[i] = make_view(w->images[i], FORMAT);
    w->side = side;
}

void open_window(struct window *w, uint32_t side)
{
    display = display ? display : xcb_connect(NULL, NULL);
    NEED(!xcb_connection_has_error(display));
    xcb_screen_t *screen = xcb_setup_roots_iterator(xcb_get_setup(display)).data;
    *w = (struct window){xcb_generate_id(display)};
    xcb_create_window(display, XCB_COPY_FROM_PARENT, w->id, screen->root, 0, 0, (uint16_t)side,
                      (uint16_t)side, 0, XCB_WINDOW_CLASS_INPUT_OUTPUT, screen->root_visual, 0,
                      NULL);
    xcb_map_window(display, w->id);
    OK(vkCreateXcbSurfaceKHR(
        gpu.instance,
        &(VkXcbSurfaceCreateInfoKHR){S(XCB_SURFACE_CREATE_INFO_KHR), .connection = display, w->id},
        NULL, &w->surface));
    VkBool32 supported;
    OK(vkGetPhysicalDeviceSurfaceSupportKHR(gpu.physical, 0, w->surface, &supported));
    NEED(supported);
    OK(vkGetPhysicalDeviceSurfaceFormatsKHR(gpu.physical, w->surface, &(uint32_t){0}, NULL));
    w->pipeline =
        make_graphics((struct graphics_config){SHADER(numbered_frag), FORMAT, gpu.layout});
    for (uint32_t i = 0; i < IN_FLIGHT; i++)
        w->acquired[i] = make_semaphore(VK_SEMAPHORE_TYPE_BINARY);
    for (uint32_t i = 0; i < MOST_IMAGES; i++)
        w->drawn[i] = make_semaphore(VK_SEMAPHORE_TYPE_BINARY);
    size_window(w, side);
}

void close_window(struct window *w)
{
    OK(vkDeviceWaitIdle(gpu.device));
    for (uint32_t i = 0; i < IN_FLIGHT; i++)
        vkDestroySemaphore(gpu.device, w->acquired[i], NULL);
    for (uint32_t i = 0; i < MOST_IMAGES; i++)
        vkDestroySemaphore(gpu.device, w->drawn[i], NULL);
    for (uint32_t i = 0; i < w->count; i++)
        vkDestroyImageView(gpu.device, w->views[i], NULL);
    vkDestroyPipeline(gpu.device, w->pipeline, NULL);
    vkDestroySwapchainKHR(gpu.device, w->chain, NULL);
    vkDestroySurfaceKHR(gpu.instance, w->surface, NULL);
    xcb_destroy_window(display, w->id);
}

uint32_t acquire_image(struct window *w, uint32_t n)
{
    uint32_t index;
    OK(vkAcquireNextImageKHR(gpu.device, w->chain, UINT64_MAX, w->acquired[n % IN_FLIGHT], 0,
                             &index));
    return index;
}

void record_show(VkCommandBuffer c, const struct window *w, uint32_t index, const char *name,
                 uint32_t n)
{
    const uint32_t shown = w->is_still ? 0 : n;
    open_label(c, name);
    record_transition(c, w->images[index], VK_IMAGE_LAYOUT_UNDEFINED,
                      VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL);
    begin_rendering(c, w->views[index], w->side, w->pipeline, VK_ATTACHMENT_LOAD_OP_CLEAR);
    vkCmdPushConstants(c, gpu.layout, PUSH_STAGES, 0, sizeof shown, &shown);
    vkCmdDraw(c, 3, 1, 0, 0);
    close_pass(c);
    record_transition(c, w->images[index], VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
                      VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
}

static void count_present(struct window *w, uint32_t index)
{
    if (++w->presents != picture.present + w->lag || w != picture.window)
        return;
    const struct buffer copy =
        read_image(w->images[index], VK_IMAGE_LAYOUT_PRESENT_SRC_KHR, w->side);
    uint8_t header[54] = {'B', 'M', [10] = sizeof header, [14] = 40, [26] = 1, [28] = 32};
    pt_put_u32(header + 18, w->side);
    pt_put_u32(header + 22, w->side);
    FILE *file = fopen(picture.path, "wb");
    NEED(file && fwrite(header, sizeof header, 1, file) == 1);
    for (size_t row = w->side; row-- > 0;)
        NEED(fwrite(copy.words + row * w->side, 4, w->side, file) == w->side);
    NEED(fclose(file) == 0);
}

void present_image(struct window *w, uint32_t index)
{
    const VkPresentInfoKHR info = {S(PRESENT_INFO_KHR), NULL,  1, &w->drawn[index], 1,
                                   &w->chain,           &index};
    count_present(w, index);
    lock_queue();
    OK(vkQueuePresentKHR(gpu.queue, &info));
    unlock_queue();
}

void present_together(struct window *first, struct window *second, const uint32_t indices[2])
{
    const VkSemaphore drawn[] = {first->drawn[indices[0]], second->drawn[indices[1]]};
    const VkSwapchainKHR chains[] = {first->chain, second->chain};
    count_present(first, indices[0]);
    count_present(second, indices[1]);
    OK(vkQueuePresentKHR(
        gpu.queue, &(VkPresentInfoKHR){S(PRESENT_INFO_KHR), NULL, 2, drawn, 2, chains, indices}));
}
