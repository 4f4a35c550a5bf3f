#include "tests/support/fake_device.h"

#include "agent/layer/core/setup.h"
#include "agent/layer/frame/hiding.h"
#include "agent/layer/frame/holder.h"
#include "agent/layer/frame/host_copies.h"
#include "agent/layer/frame/submits.h"
#include "agent/layer/objects/descriptors.h"
#include "agent/layer/objects/sync.h"
#include "base/clock.h"

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static PT_VEC(struct pt_batch *) queued;
static atomic_size_t submits;
static struct pt_vk_device device;
static VkCommandPool pool;

/* It starts as a dispatchable handle does. Nothing is freed. */
static void *new_object(void)
{
    static struct {
        _Alignas(8) union {
            void *table;
            struct fake_signal signal;
        };
    } objects[16384];
    static size_t used;
    if (used == PT_COUNT(objects))
        abort();
    return &objects[used++];
}

static void *new_dispatchable(void)
{
    void **object = new_object();
    *object = &device;
    return (void *)object;
}

static struct fake_signal *signal_of(const void *handle)
{
    return (struct fake_signal *)handle;
}

static bool can_run(size_t index)
{
    const struct pt_batch *batch = queued.items[index];
    for (size_t i = 0; i < index; i++)
        if (queued.items[i] && queued.items[i]->queue == batch->queue)
            return false;
    for (uint32_t i = 0; i < batch->info.waitSemaphoreInfoCount; i++)
        if (signal_of(batch->info.pWaitSemaphoreInfos[i].semaphore)->value <
            PT_MAX(batch->info.pWaitSemaphoreInfos[i].value, 1))
            return false;
    return true;
}

static void run_queued(void)
{
    for (size_t index = 0; index < queued.count; index++) {
        struct pt_batch *batch = queued.items[index];
        if (!batch || !can_run(index))
            continue;
        for (uint32_t i = 0; i < batch->info.signalSemaphoreInfoCount; i++)
            signal_of(batch->info.pSignalSemaphoreInfos[i].semaphore)->value =
                PT_MAX(batch->info.pSignalSemaphoreInfos[i].value, 1);
        if (batch->fence)
            signal_of(batch->fence)->value = 1;
        pt_batch_free(batch);
        queued.items[index] = NULL;
        index = SIZE_MAX;
    }
}

static VkResult QueueSubmit(VkQueue queue, uint32_t count, const VkSubmitInfo *infos, VkFence fence)
{
    PT_LOCKED(&mutex);
    for (uint32_t i = 0; i < count; i++) {
        struct pt_batch *batch = pt_batch_new(pt_queue_of(queue), &infos[i], NULL);
        if (!batch || !PT_APPEND(&queued, batch))
            abort();
        batch->fence = i + 1 == count ? fence : VK_NULL_HANDLE;
        submits++;
    }
    run_queued();
    return VK_SUCCESS;
}

static VkResult SignalSemaphore(VkDevice handle, const VkSemaphoreSignalInfo *info)
{
    (void)handle;
    PT_LOCKED(&mutex);
    signal_of(info->semaphore)->value = info->value;
    run_queued();
    return VK_SUCCESS;
}

static VkResult await(uint32_t count, const void *const *handles, const uint64_t *values,
                      bool for_all, uint64_t timeout_ns)
{
    for (const uint64_t start_ns = pt_now_ns();; nanosleep(&(struct timespec){0, 100000}, NULL)) {
        uint32_t reached = 0;
        for (uint32_t i = 0; i < count; i++)
            reached += signal_of(handles[i])->value >= (values ? values[i] : 1);
        if (reached >= (for_all ? count : 1))
            return VK_SUCCESS;
        if (pt_now_ns() - start_ns >= timeout_ns)
            return VK_TIMEOUT;
    }
}

static _Atomic uint32_t fences_awaited;

uint32_t fake_fences_awaited(void)
{
    return fences_awaited;
}

static VkResult WaitForFences(VkDevice handle, uint32_t count, const VkFence *fences,
                              VkBool32 for_all, uint64_t timeout_ns)
{
    (void)handle;
    fences_awaited = count;
    return await(count, (const void *const *)fences, NULL, for_all, timeout_ns);
}

static VkResult WaitSemaphores(VkDevice handle, const VkSemaphoreWaitInfo *info,
                               uint64_t timeout_ns)
{
    (void)handle;
    return await(info->semaphoreCount, (const void *const *)info->pSemaphores, info->pValues,
                 !(info->flags & VK_SEMAPHORE_WAIT_ANY_BIT), timeout_ns);
}

static VkResult GetFenceStatus(VkDevice handle, VkFence fence)
{
    (void)handle;
    return signal_of(fence)->value ? VK_SUCCESS : VK_NOT_READY;
}

static VkResult GetSemaphoreCounterValue(VkDevice handle, VkSemaphore semaphore, uint64_t *out)
{
    (void)handle;
    *out = signal_of(semaphore)->value;
    return VK_SUCCESS;
}

/* Every query has the result 7. */
static VkResult GetQueryPoolResults(VkDevice handle, VkQueryPool queries, uint32_t first,
                                    uint32_t count, size_t size, void *data, VkDeviceSize stride,
                                    VkQueryResultFlags flags)
{
    (void)handle, (void)queries, (void)first, (void)size, (void)flags;
    for (uint32_t i = 0; i < count; i++)
        memcpy((char *)data + i * stride, (uint32_t[]){7, 1}, 2 * sizeof(uint32_t));
    return VK_SUCCESS;
}

static VkResult AllocateCommandBuffers(VkDevice handle, const VkCommandBufferAllocateInfo *info,
                                       VkCommandBuffer *out)
{
    (void)handle, (void)info;
    *out = new_dispatchable();
    return VK_SUCCESS;
}

/* For each command that makes an object. */
static VkResult create(VkDevice handle, const void *info, const void *allocator, void **out)
{
    (void)handle, (void)info, (void)allocator;
    *out = new_object();
    return VK_SUCCESS;
}

/* For any other command: in each ABI the caller clears the arguments away. */
static VkResult succeed(void)
{
    return VK_SUCCESS;
}

static void fill_driver(union pt_commands *vk)
{
    static const struct pt_hook own[] = {
        PT_HOOK(QueueSubmit),         PT_HOOK(SignalSemaphore),
        PT_HOOK(WaitForFences),       PT_HOOK(WaitSemaphores),
        PT_HOOK(GetFenceStatus),      PT_HOOK(GetSemaphoreCounterValue),
        PT_HOOK(GetQueryPoolResults), PT_HOOK(AllocateCommandBuffers)};
    static const enum pt_vk_command creating[] = {
        PT_CreateSemaphore, PT_CreateFence,          PT_CreateCommandPool,
        PT_CreateQueryPool, PT_CreatePipelineLayout, PT_CreateDescriptorUpdateTemplate};
    for (size_t i = 0; i < PT_COMMAND_COUNT; i++)
        vk->slots[i] = (PFN_vkVoidFunction)succeed;
    for (size_t i = 0; i < PT_COUNT(creating); i++)
        vk->slots[creating[i]] = (PFN_vkVoidFunction)create;
    for (size_t i = 0; i < PT_COUNT(own); i++)
        vk->slots[own[i].command] = own[i].function;
}

struct pt_vk_device *fake_device(void)
{
    static struct pt_objects objects;
    static struct pt_family family;
    static struct pt_vk_queue queues[FAKE_QUEUES];
    static const struct pt_hook *const hooks[] = {
        pt_submit_hooks,     pt_hiding_hooks,  pt_host_copy_hooks,     pt_sync_hooks,
        pt_descriptor_hooks, pt_command_hooks, pt_command_buffer_hooks};
    if (device.handle)
        return &device;
    ((struct pt_setup *)pt_setup())->holds = true;
    pt_holder_init();
    device.handle = device.keeper.device = new_dispatchable();
    device.vk = device.keeper.vk = &device.below[PT_TIER_FRAME];
    device.objects = &objects;
    device.families = (__typeof__(device.families)){&family, 1, 1};
    device.queues = (__typeof__(device.queues)){queues, FAKE_QUEUES, FAKE_QUEUES};
    for (uint32_t i = 0; i < FAKE_QUEUES; i++)
        queues[i] = (struct pt_vk_queue){new_dispatchable(), &device, &family, .number = i};
    for (size_t i = 0; i < PT_COUNT(hooks); i++)
        pt_dispatch_add(PT_TIER_FRAME, hooks[i]);
    fill_driver(device.below);
    pt_dispatch_stack(device.below);
    if (!pt_device_register(&device))
        abort();
    device.below[PT_TIERS].CreateCommandPool(device.handle, &(VkCommandPoolCreateInfo){0}, NULL,
                                             &pool);
    return &device;
}

const union pt_commands *fake_app(void)
{
    return &fake_device()->below[PT_TIERS];
}

union pt_commands *fake_driver(void)
{
    return &fake_device()->below[PT_TIER_FRAME];
}

VkQueue fake_queue(uint32_t number)
{
    return fake_device()->queues.items[number].handle;
}

VkSemaphore fake_semaphore(bool is_timeline)
{
    const VkSemaphoreTypeCreateInfo type = {
        .sType = VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO,
        .semaphoreType = is_timeline ? VK_SEMAPHORE_TYPE_TIMELINE : VK_SEMAPHORE_TYPE_BINARY};
    VkSemaphore semaphore;
    fake_app()->CreateSemaphore(fake_device()->handle, &(VkSemaphoreCreateInfo){.pNext = &type},
                                NULL, &semaphore);
    return semaphore;
}

VkFence fake_fence(void)
{
    VkFence fence;
    fake_app()->CreateFence(fake_device()->handle, &(VkFenceCreateInfo){0}, NULL, &fence);
    return fence;
}

VkCommandBuffer fake_commands(bool is_primary)
{
    const union pt_commands *app = fake_app();
    const VkCommandBufferAllocateInfo info = {
        .commandPool = pool,
        .level = is_primary ? VK_COMMAND_BUFFER_LEVEL_PRIMARY : VK_COMMAND_BUFFER_LEVEL_SECONDARY,
        .commandBufferCount = 1};
    VkCommandBuffer commands;
    app->AllocateCommandBuffers(device.handle, &info, &commands);
    app->BeginCommandBuffer(
        commands,
        &(VkCommandBufferBeginInfo){.pInheritanceInfo = &(VkCommandBufferInheritanceInfo){0}});
    return commands;
}

size_t fake_submits(void)
{
    return submits;
}
