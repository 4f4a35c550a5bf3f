#include "agent/layer/log/command_buffer.h"

#include "agent/layer/core/copies.h"
#include "agent/layer/core/failure.h"
#include "agent/layer/core/setup.h"
#include "agent/layer/log/arguments.h"
#include "agent/layer/objects/windows.h"

enum {
    ALWAYS_LOGGED = 128, /* details; so few cost next to nothing */
    HABIT = 3,           /* a shorter streak may be the app's start */
};

struct pt_command_pool {
    const struct pt_family *family;
    bool is_protected;
    struct pt_streak freed; /* stands in for the streak of a new buffer */
    PT_VEC(struct pt_command_buffer *) buffers;
};

struct pt_handle_table pt_command_buffers;
static const struct pt_command_buffer_observer *observer;
static atomic_uint frame;
static atomic_bool armed, has_obstacles;

void pt_command_buffer_observe(const struct pt_command_buffer_observer *given)
{
    observer = given;
}

void pt_command_buffer_advance(uint32_t frames, bool is_armed)
{
    frame = frames;
    armed = is_armed;
}

bool pt_command_buffer_needs_arming(void)
{
    return has_obstacles;
}

void pt_command_buffer_review(struct pt_command_buffer *buffer)
{
    if (armed || !buffer->is_transient) {
        buffer->details_left = UINT32_MAX;
        return;
    }
    pt_log_obstruct(buffer->log, "was recorded before passtime began to log commands");
}

void pt_command_buffer_before(struct pt_command_buffer *buffer, struct pt_log_entry *entry)
{
    struct pt_command_log *log = buffer->log;
    const struct pt_CmdExecuteCommands *execute = PT_ARGUMENTS(CmdExecuteCommands, entry);
    entry->draws_before = buffer->draws;
    /* After a lack of memory, an entry may be half made. */
    if (log->arena.is_broken || !PT_APPEND(&log->outline, entry)) {
        log->arena.is_broken = true;
        return;
    }
    if (entry->command == PT_CmdExecuteCommands)
        for (uint32_t i = 0; i < execute->commandBufferCount; i++)
            pt_log_add_secondary(log, pt_command_buffer_of(execute->pCommandBuffers[i])->log);
    else if (pt_entry_role(entry) == PT_ROLE_PASS_BEGIN)
        log->suspends |= pt_entry_pass(entry).suspends || pt_entry_pass(entry).resumes;
    else if (pt_entry_is_preprocessed(entry))
        pt_log_obstruct(log, "executes generated commands that were preprocessed for it alone");
    if (observer)
        observer->before(buffer, entry);
}

void pt_command_buffer_after(struct pt_command_buffer *buffer, const struct pt_log_entry *entry)
{
    if (observer && !buffer->log->arena.is_broken)
        observer->after(buffer, entry);
}

static void note_end_of_life(const struct pt_command_buffer *buffer, struct pt_streak *streak)
{
    const uint32_t now = frame;
    const uint32_t swapchains = pt_swapchains_made();
    if (!buffer->was_begun || streak->swapchains != swapchains ||
        now - buffer->begun_in > PT_SHORT_LIFE)
        *streak = (struct pt_streak){0, now, swapchains};
    else if (now != streak->frame)
        *streak = (struct pt_streak){streak->length + 1, now, swapchains};
}

static void copy_inheritance(struct pt_command_log *log, const VkCommandBufferBeginInfo *info)
{
    VkCommandBufferInheritanceInfo inherited = *info->pInheritanceInfo;
    /* Outside a pass these are ignored, and may be garbage. */
    static const VkStructureType of_dynamic_rendering[] = {
        VK_STRUCTURE_TYPE_COMMAND_BUFFER_INHERITANCE_RENDERING_INFO, 0};
    const bool in_pass = info->flags & VK_COMMAND_BUFFER_USAGE_RENDER_PASS_CONTINUE_BIT;
    if (!in_pass) {
        inherited.renderPass = VK_NULL_HANDLE;
        inherited.framebuffer = VK_NULL_HANDLE;
    }
    log->arena.omitted = !in_pass || inherited.renderPass ? of_dynamic_rendering : NULL;
    pt_own_VkCommandBufferInheritanceInfo(&log->arena, &inherited);
    log->arena.omitted = NULL;
    log->begin.pInheritanceInfo = pt_arena_copy(&log->arena, &inherited, sizeof inherited);
}

static VKAPI_ATTR VkResult VKAPI_CALL BeginCommandBuffer(VkCommandBuffer handle,
                                                         const VkCommandBufferBeginInfo *given)
{
    const VkCommandBufferUsageFlags once = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT;
    struct pt_command_buffer *buffer = pt_command_buffer_of(handle);
    const bool holds = pt_setup()->holds;
    struct pt_command_log *log = pt_log_renew(buffer->log, &buffer->device->keeper);
    if (!log)
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    note_end_of_life(buffer, &buffer->streak);
    const struct pt_streak *streak = buffer->was_begun ? &buffer->streak : &buffer->pool->freed;
    buffer->is_transient = given->flags & once ||
                           (streak->length >= HABIT && streak->swapchains == pt_swapchains_made());
    buffer->was_begun = true;
    buffer->begun_in = frame;
    buffer->log = log;
    buffer->draws = 0;
    buffer->details_left = holds ? ALWAYS_LOGGED : 0;

    /* It may turn out that it has to be looped as it is. */
    VkCommandBufferBeginInfo info = *given;
    info.flags &= armed ? ~once : UINT32_MAX;
    log->runs_once = info.flags & once;
    log->begin = (VkCommandBufferBeginInfo){
        .sType = info.sType, .pNext = pt_copy_chain(&log->arena, info.pNext), .flags = info.flags};
    if (holds && !buffer->is_primary)
        copy_inheritance(log, &info);
    if (observer)
        observer->begin(buffer);
    return buffer->vk->BeginCommandBuffer(handle, &info);
}

static VKAPI_ATTR VkResult VKAPI_CALL EndCommandBuffer(VkCommandBuffer handle)
{
    struct pt_command_buffer *buffer = pt_command_buffer_of(handle);
    struct pt_command_log *log = buffer->log;
    log->draws = buffer->draws;
    if (*log->arena.refusal)
        pt_log_obstruct(log, "uses %s, which passtime cannot copy", log->arena.refusal);
    if (*log->obstacle)
        has_obstacles = true;
    if (!PT_TRACKED(!log->arena.is_broken)) {
        log->first = NULL;
        log->outline.count = 0;
    }
    if (observer)
        observer->end(buffer);
    return buffer->vk->EndCommandBuffer(handle);
}

static void forget(struct pt_command_buffer *buffer)
{
    if (!buffer)
        return;
    struct pt_command_pool *pool = buffer->pool;
    if (buffer->was_begun)
        note_end_of_life(buffer, &pool->freed);
    if (observer)
        observer->forget(buffer);
    pt_table_take(&pt_command_buffers, (uintptr_t)buffer->handle);
    pool->buffers.items[buffer->place] = pool->buffers.items[--pool->buffers.count];
    pool->buffers.items[buffer->place]->place = buffer->place;
    pt_log_release(buffer->log);
    free(buffer);
}

static bool add(struct pt_vk_device *device, struct pt_command_pool *pool, VkCommandBuffer handle,
                bool is_primary)
{
    struct pt_command_buffer *buffer = malloc(sizeof *buffer);
    struct pt_command_log *log = pt_log_renew(NULL, &device->keeper);
    if (buffer)
        *buffer = (struct pt_command_buffer){.vk = device->vk,
                                             .log = log,
                                             .handle = handle,
                                             .device = device,
                                             .pool = pool,
                                             .place = pool->buffers.count,
                                             .family = pool->family,
                                             .is_primary = is_primary,
                                             .is_protected = pool->is_protected};
    if (buffer && log && PT_RESERVE(&pool->buffers, 1) &&
        pt_table_put(&pt_command_buffers, (uintptr_t)handle, buffer)) {
        pool->buffers.items[pool->buffers.count++] = buffer;
        return true;
    }
    pt_log_release(log);
    free(buffer);
    return false;
}

static VKAPI_ATTR void VKAPI_CALL FreeCommandBuffers(VkDevice handle, VkCommandPool pool,
                                                     uint32_t count, const VkCommandBuffer *buffers)
{
    for (uint32_t i = 0; i < count; i++)
        forget(pt_command_buffer_find(buffers[i]));
    pt_device_of(handle)->vk->FreeCommandBuffers(handle, pool, count, buffers);
}

static VKAPI_ATTR VkResult VKAPI_CALL AllocateCommandBuffers(
    VkDevice handle, const VkCommandBufferAllocateInfo *info, VkCommandBuffer *out)
{
    struct pt_vk_device *device = pt_device_of(handle);
    struct pt_command_pool *pool = pt_table_get(&device->command_pools, PT_KEY(info->commandPool));
    const VkResult result = device->vk->AllocateCommandBuffers(handle, info, out);
    for (uint32_t i = 0; result == VK_SUCCESS && i < info->commandBufferCount; i++) {
        if (add(device, pool, out[i], info->level == VK_COMMAND_BUFFER_LEVEL_PRIMARY))
            continue;
        FreeCommandBuffers(handle, info->commandPool, info->commandBufferCount, out);
        memset((void *)out, 0, info->commandBufferCount * sizeof(VkCommandBuffer));
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    }
    return result;
}

static VKAPI_ATTR VkResult VKAPI_CALL CreateCommandPool(VkDevice handle,
                                                        const VkCommandPoolCreateInfo *info,
                                                        const VkAllocationCallbacks *allocator,
                                                        VkCommandPool *out)
{
    struct pt_vk_device *device = pt_device_of(handle);
    struct pt_command_pool *pool = calloc(1, sizeof *pool);
    VkResult result = pool ? device->vk->CreateCommandPool(handle, info, allocator, out)
                           : VK_ERROR_OUT_OF_HOST_MEMORY;
    if (result == VK_SUCCESS) {
        pool->family = &device->families.items[info->queueFamilyIndex];
        pool->is_protected = info->flags & VK_COMMAND_POOL_CREATE_PROTECTED_BIT;
        if (pt_table_put(&device->command_pools, PT_KEY(*out), pool))
            return result;
        device->vk->DestroyCommandPool(handle, *out, allocator);
        result = VK_ERROR_OUT_OF_HOST_MEMORY;
    }
    free(pool);
    return result;
}

static void free_pool(void *record)
{
    struct pt_command_pool *pool = record;
    if (!pool)
        return;
    for (size_t i = pool->buffers.count; i-- > 0;)
        forget(pool->buffers.items[i]);
    PT_VEC_FREE(&pool->buffers);
    free(pool);
}

static VKAPI_ATTR void VKAPI_CALL DestroyCommandPool(VkDevice handle, VkCommandPool pool,
                                                     const VkAllocationCallbacks *allocator)
{
    struct pt_vk_device *device = pt_device_of(handle);
    free_pool(pt_table_take(&device->command_pools, PT_KEY(pool)));
    device->vk->DestroyCommandPool(handle, pool, allocator);
}

void pt_command_buffers_forget(struct pt_vk_device *device)
{
    pt_table_free(&device->command_pools, free_pool);
}

const struct pt_hook pt_command_buffer_hooks[] = {
    PT_HOOK(CreateCommandPool),
    PT_HOOK(DestroyCommandPool),
    PT_HOOK(AllocateCommandBuffers),
    PT_HOOK(FreeCommandBuffers),
    PT_HOOK(BeginCommandBuffer),
    PT_HOOK(EndCommandBuffer),
    {0},
};
