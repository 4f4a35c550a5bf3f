#include "tests/app/queues.h"

enum {
    NO_FAMILY = KIT_MAX_FAMILIES
};

/* The first family but the main one that can do `wanted` and none of `unwanted`. */
static uint32_t find_family(const struct kit_gpu *gpu, VkQueueFlags wanted, VkQueueFlags unwanted)
{
    for (uint32_t family = 0; family < gpu->family_count; family++) {
        VkQueueFlags flags = gpu->families[family].queueFlags;
        if (family != gpu->family && (flags & (wanted | unwanted)) == wanted)
            return family;
    }
    return NO_FAMILY;
}

static uint32_t find_compute_family(const struct kit_gpu *gpu)
{
    uint32_t family = find_family(gpu, VK_QUEUE_COMPUTE_BIT, 0);
    if (family != NO_FAMILY)
        return family;
    if (gpu->families[gpu->family].queueCount < 2)
        kit_exit(KIT_SKIPPED, "this case needs two queues that can compute, and the GPU has one");
    return gpu->family;
}

static void open_queue(struct kit_gpu *gpu, struct app_queue *queue, uint32_t family,
                       uint32_t index)
{
    if (family == NO_FAMILY)
        return;
    vkGetDeviceQueue(gpu->device, family, index, &queue->handle);
    queue->family = family;
    queue->pool = kit_pool_create(gpu, family);
}

void queues_start_device(struct app *app, const VkPhysicalDeviceFeatures2 *features, bool several)
{
    struct kit_gpu *gpu = &app->gpu;
    uint32_t compute = NO_FAMILY;
    uint32_t transfer = NO_FAMILY;
    if (several) {
        compute = find_compute_family(gpu);
        transfer =
            find_family(gpu, VK_QUEUE_TRANSFER_BIT, VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT);
    }
    uint32_t extra_queues[NO_FAMILY + 1] = {0};
    extra_queues[compute]++;
    extra_queues[transfer]++;
    kit_gpu_start(gpu, features, extra_queues);
    open_queue(gpu, &app->main, gpu->family, 0);
    open_queue(gpu, &app->compute, compute, compute == gpu->family ? 1 : 0);
    open_queue(gpu, &app->transfer, transfer, 0);
}

void queues_recycle(struct app *app)
{
    struct app_queue *const queues[] = {&app->main, &app->compute, &app->transfer};
    for (uint32_t i = 0; i < KIT_COUNT(queues); i++) {
        if (queues[i]->pool)
            KIT_CHECK(vkResetCommandPool(app->gpu.device, queues[i]->pool, 0));
        queues[i]->primaries.used = 0;
        queues[i]->secondaries.used = 0;
    }
}

static VkCommandBuffer lend(const struct app *app, struct app_queue *queue,
                            VkCommandBufferLevel level)
{
    struct app_buffers *buffers =
        level == VK_COMMAND_BUFFER_LEVEL_PRIMARY ? &queue->primaries : &queue->secondaries;
    if (buffers->used == APP_MAX_BUFFERS)
        kit_exit(KIT_FAILED, "the case uses too many command buffers");
    VkCommandBuffer *cmd = &buffers->items[buffers->used++];
    if (!*cmd)
        *cmd = kit_commands_allocate(&app->gpu, queue->pool, level);
    return *cmd;
}

VkCommandBuffer queues_begin(struct app *app)
{
    return queues_begin_on(app, &app->main, VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT);
}

VkCommandBuffer queues_begin_on(struct app *app, struct app_queue *queue,
                                VkCommandBufferUsageFlags usage)
{
    VkCommandBuffer cmd = lend(app, queue, VK_COMMAND_BUFFER_LEVEL_PRIMARY);
    kit_commands_begin(cmd, usage, NULL);
    return cmd;
}

VkCommandBuffer queues_begin_secondary(struct app *app, VkCommandBufferUsageFlags usage,
                                       const VkCommandBufferInheritanceInfo *inheritance)
{
    static const VkCommandBufferInheritanceInfo nothing = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_INHERITANCE_INFO,
    };
    VkCommandBuffer cmd = lend(app, &app->main, VK_COMMAND_BUFFER_LEVEL_SECONDARY);
    if (inheritance)
        usage |= VK_COMMAND_BUFFER_USAGE_RENDER_PASS_CONTINUE_BIT;
    kit_commands_begin(cmd, usage, inheritance ? inheritance : &nothing);
    return cmd;
}

VkCommandBuffer queues_end(VkCommandBuffer cmd)
{
    KIT_CHECK(vkEndCommandBuffer(cmd));
    return cmd;
}
