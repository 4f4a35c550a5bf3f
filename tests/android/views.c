/* Preloaded into an app, it draws as Android's views do: with an instance of its own, from before
 * the app's, on a thread that never stops. It prints a line for each redraw. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include <vulkan/vulkan.h>

static VkQueue queue;
static VkCommandBuffer commands;

static void need(VkResult result)
{
    if (result != VK_SUCCESS)
        abort();
}

static VkDevice open_device(void)
{
    const VkApplicationInfo about = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                     .pEngineName = "android framework"};
    const VkInstanceCreateInfo instance_info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                                .pApplicationInfo = &about};
    const VkDeviceQueueCreateInfo family = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                            .queueCount = 1,
                                            .pQueuePriorities = &(float){1}};
    const VkDeviceCreateInfo device_info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                            .queueCreateInfoCount = 1,
                                            .pQueueCreateInfos = &family};
    VkInstance instance;
    VkPhysicalDevice physical;
    VkDevice device;
    need(vkCreateInstance(&instance_info, NULL, &instance));
    need(vkEnumeratePhysicalDevices(instance, &(uint32_t){1}, &physical));
    need(vkCreateDevice(physical, &device_info, NULL, &device));
    return device;
}

/* A transfer, which would be a stage if it were taken for the app's. */
static void record(VkDevice device)
{
    const VkBufferCreateInfo buffer_info = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                            .size = 256,
                                            .usage = VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    const VkMemoryAllocateInfo memory_info = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                              .allocationSize = 4096};
    const VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO};
    const VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    VkCommandBufferAllocateInfo one = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                       .commandBufferCount = 1};
    VkBuffer buffer;
    VkDeviceMemory memory;
    need(vkCreateBuffer(device, &buffer_info, NULL, &buffer));
    need(vkAllocateMemory(device, &memory_info, NULL, &memory));
    need(vkBindBufferMemory(device, buffer, memory, 0));
    need(vkCreateCommandPool(device, &pool, NULL, &one.commandPool));
    need(vkAllocateCommandBuffers(device, &one, &commands));
    need(vkBeginCommandBuffer(commands, &begin));
    vkCmdFillBuffer(commands, buffer, 0, VK_WHOLE_SIZE, 1);
    need(vkEndCommandBuffer(commands));
}

static void *redraw(void *unused)
{
    const VkSubmitInfo submit = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                                 .commandBufferCount = 1,
                                 .pCommandBuffers = &commands};
    while (vkQueueSubmit(queue, 1, &submit, VK_NULL_HANDLE) == VK_SUCCESS &&
           vkQueueWaitIdle(queue) == VK_SUCCESS && puts("redrawn") >= 0)
        usleep(5000);
    return unused;
}

__attribute__((constructor)) static void start(void)
{
    pthread_t thread;
    VkDevice device = open_device();
    vkGetDeviceQueue(device, 0, 0, &queue);
    record(device);
    if (pthread_create(&thread, NULL, redraw, NULL) != 0)
        abort();
}
