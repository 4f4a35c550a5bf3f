/* passtime-orange srgb|half|ten|hdr10: shows #ff8000 for ever, in a headless window of that format.
 * It presents with no semaphore. */
#include "tests/cases/cases.h"

#include <string.h>
#include <unistd.h>

static const struct {
    const char *name;
    VkFormat format;
    float green;
    VkColorSpaceKHR space;
} kinds[] = {
    {"srgb", VK_FORMAT_B8G8R8A8_SRGB, 0.2159F},
    {"half", VK_FORMAT_R16G16B16A16_SFLOAT, 0.2159F},
    {"ten", VK_FORMAT_A2B10G10R10_UNORM_PACK32, 0.502F},
    {"hdr10", VK_FORMAT_A2B10G10R10_UNORM_PACK32, 0.502F, VK_COLOR_SPACE_HDR10_ST2084_EXT}};

static VkSurfaceKHR open_headless(void)
{
    const char *const extensions[] = {"VK_KHR_surface", "VK_EXT_headless_surface"};
    VkSurfaceKHR surface;
    OK(vkCreateInstance(
        &(VkInstanceCreateInfo){
            S(INSTANCE_CREATE_INFO),
            .pApplicationInfo =
                &(VkApplicationInfo){S(APPLICATION_INFO), .apiVersion = VK_API_VERSION_1_3},
            .enabledExtensionCount = 2, extensions},
        NULL, &gpu.instance));
    vkEnumeratePhysicalDevices(gpu.instance, &(uint32_t){1}, &gpu.physical);
    OK(vkCreateDevice(
        gpu.physical,
        &(VkDeviceCreateInfo){
            S(DEVICE_CREATE_INFO), .queueCreateInfoCount = 1,
            &(VkDeviceQueueCreateInfo){S(DEVICE_QUEUE_CREATE_INFO), .queueCount = 1, &(float){1}},
            .enabledExtensionCount = 1, &(const char *){"VK_KHR_swapchain"}},
        NULL, &gpu.device));
    vkGetDeviceQueue(gpu.device, 0, 0, &gpu.queue);
    OK(vkCreateCommandPool(
        gpu.device,
        &(VkCommandPoolCreateInfo){S(COMMAND_POOL_CREATE_INFO),
                                   .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT},
        NULL, &gpu.pool));
    OK(((PFN_vkCreateHeadlessSurfaceEXT)vkGetInstanceProcAddr(gpu.instance,
                                                              "vkCreateHeadlessSurfaceEXT"))(
        gpu.instance, &(VkHeadlessSurfaceCreateInfoEXT){S(HEADLESS_SURFACE_CREATE_INFO_EXT)}, NULL,
        &surface));
    return surface;
}

int main(int argc, char **argv)
{
    size_t kind = 0;
    while (argc != 2 || strcmp(argv[1], kinds[kind].name) != 0)
        if (++kind == sizeof kinds / sizeof *kinds)
            return 2;
    VkSurfaceKHR surface = open_headless();
    VkSwapchainKHR chain;
    VkImage images[16];
    VkFence acquired;
    OK(vkCreateSwapchainKHR(
        gpu.device,
        &(VkSwapchainCreateInfoKHR){S(SWAPCHAIN_CREATE_INFO_KHR),
                                    .surface = surface,
                                    2,
                                    kinds[kind].format,
                                    kinds[kind].space,
                                    {160, 90},
                                    1,
                                    VK_IMAGE_USAGE_TRANSFER_DST_BIT,
                                    .preTransform = VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR,
                                    VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR,
                                    VK_PRESENT_MODE_FIFO_KHR},
        NULL, &chain));
    OK(vkGetSwapchainImagesKHR(gpu.device, chain, &(uint32_t){16}, images));
    OK(vkCreateFence(gpu.device, &(VkFenceCreateInfo){S(FENCE_CREATE_INFO)}, NULL, &acquired));
    VkCommandBuffer c = make_commands(gpu.pool, VK_COMMAND_BUFFER_LEVEL_PRIMARY);
    for (uint32_t index;; usleep(20000)) {
        OK(vkAcquireNextImageKHR(gpu.device, chain, UINT64_MAX, VK_NULL_HANDLE, acquired, &index));
        OK(vkWaitForFences(gpu.device, 1, &acquired, VK_TRUE, UINT64_MAX));
        OK(vkResetFences(gpu.device, 1, &acquired));
        record_transition(begin_commands(c, 0), images[index], VK_IMAGE_LAYOUT_UNDEFINED,
                          VK_IMAGE_LAYOUT_GENERAL);
        vkCmdClearColorImage(c, images[index], VK_IMAGE_LAYOUT_GENERAL,
                             &(VkClearColorValue){{1, kinds[kind].green, 0, 1}}, 1,
                             &(VkImageSubresourceRange){VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1});
        record_transition(c, images[index], VK_IMAGE_LAYOUT_GENERAL,
                          VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
        end_commands(c);
        OK(vkQueueSubmit(gpu.queue, 1, &(VkSubmitInfo){S(SUBMIT_INFO), .commandBufferCount = 1, &c},
                         VK_NULL_HANDLE));
        OK(vkQueueWaitIdle(gpu.queue));
        OK(vkQueuePresentKHR(gpu.queue, &(VkPresentInfoKHR){S(PRESENT_INFO_KHR),
                                                            .swapchainCount = 1, &chain, &index}));
    }
}
