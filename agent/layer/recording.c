#include "agent/layer/recording.h"

#include "agent/layer/frame.h"
#include "agent/layer/objects.h"
#include "agent/layer/own.h"
#include "agent/layer/probes.h"
#include "agent/layer/queries.h"
#include "agent/layer/reads.h"

#include <string.h>

struct pt_command_pool {
    struct pt_family *family;
    struct pt_map recordings;
    uint32_t segment; /* the serial of the last segment that ran one of them */
};

static struct pt_map recordings;

struct pt_recording *pt_recording_of(VkCommandBuffer buffer)
{
    PT_LOCKED;
    return pt_map_get(&recordings, (uintptr_t)buffer);
}

static void free_step(struct pt_step *step)
{
    if (step->type == PT_STEP_STAGE_BEGIN)
        free(step->stage.attachments.items);
    else if (step->type == PT_STEP_LABEL_BEGIN)
        free(step->label);
}

void pt_recording_add(struct pt_recording *recording, struct pt_step step)
{
    if (step.type == PT_STEP_LAYOUT)
        pt_reads_note_transition(recording->device, &step.transition);
    if (!PT_ALLOCATED(PT_APPEND(&recording->steps, step)))
        free_step(&step);
}

void pt_recording_add_label(struct pt_recording *recording, const char *name)
{
    if (!PT_ALLOCATED(PT_APPEND(&recording->steps, (struct pt_step){.type = PT_STEP_LABEL_BEGIN})))
        return;
    PT_LAST(&recording->steps)->label = strdup(name ? name : "");
    (void)PT_ALLOCATED(PT_LAST(&recording->steps)->label);
}

bool pt_recording_ran_in(const struct pt_recording *recording, enum pt_scope scope, uint32_t serial)
{
    PT_EACH (secondary, &recording->secondaries)
        if (pt_recording_ran_in(*secondary, scope, serial))
            return true;
    return recording->last_run[scope] == serial;
}

void pt_recording_run_in(struct pt_recording *recording, enum pt_scope scope, uint32_t serial)
{
    PT_EACH (secondary, &recording->secondaries)
        pt_recording_run_in(*secondary, scope, serial);
    recording->last_run[scope] = serial;
    if (scope == PT_SCOPE_SEGMENT)
        recording->pool->segment = serial;
}

/* An app can learn that work has finished in ways that we do not see, such as mapped memory. */
static void finish_segment(uint32_t serial)
{
    if (serial == pt_frame_segment()->serial)
        pt_frame_close_segment();
}

void pt_recording_clear(struct pt_recording *recording)
{
    finish_segment(recording->last_run[PT_SCOPE_SEGMENT]);
    PT_EACH (step, &recording->steps)
        free_step(step);
    PT_VEC_FREE(&recording->steps);
    PT_VEC_FREE(&recording->secondaries);
    PT_VEC_FREE(&recording->bindings);
    pt_queries_give_back(recording);
    pt_own_free(recording->device, recording->family, recording->resets);
    *recording = (struct pt_recording){.handle = recording->handle,
                                       .device = recording->device,
                                       .family = recording->family,
                                       .pool = recording->pool,
                                       .is_primary = recording->is_primary};
}

static void free_recording(void *object)
{
    struct pt_recording *recording = object;
    if (!recording)
        return;
    pt_recording_clear(recording);
    free(pt_map_take(&recordings, (uintptr_t)recording->handle));
}

static void free_pool(void *object)
{
    struct pt_command_pool *pool = object;
    if (pool)
        pt_map_free(&pool->recordings, free_recording);
    free(pool);
}

void pt_recordings_free(struct pt_device *device)
{
    pt_map_free(&device->command_pools, free_pool);
}

static VKAPI_ATTR VkResult VKAPI_CALL CreateCommandPool(VkDevice handle,
                                                        const VkCommandPoolCreateInfo *info,
                                                        const VkAllocationCallbacks *allocator,
                                                        VkCommandPool *out)
{
    PT_LOCKED;
    struct pt_device *device = pt_device_of(handle);
    VkResult result = device->vk.CreateCommandPool(handle, info, allocator, out);
    if (result != VK_SUCCESS)
        return result;
    struct pt_command_pool *pool =
        pt_object_add(&device->command_pools, PT_KEY(*out), sizeof *pool);
    if (!pool)
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    pool->family = &device->families.items[info->queueFamilyIndex];
    return VK_SUCCESS;
}

static VKAPI_ATTR void VKAPI_CALL DestroyCommandPool(VkDevice handle, VkCommandPool pool,
                                                     const VkAllocationCallbacks *allocator)
{
    PT_LOCKED;
    struct pt_device *device = pt_device_of(handle);
    free_pool(pt_map_take(&device->command_pools, PT_KEY(pool)));
    device->vk.DestroyCommandPool(handle, pool, allocator);
}

static VKAPI_ATTR VkResult VKAPI_CALL ResetCommandPool(VkDevice handle, VkCommandPool pool,
                                                       VkCommandPoolResetFlags flags)
{
    PT_LOCKED;
    struct pt_device *device = pt_device_of(handle);
    const struct pt_command_pool *known = pt_map_get(&device->command_pools, PT_KEY(pool));
    if (known)
        finish_segment(known->segment);
    return device->vk.ResetCommandPool(handle, pool, flags);
}

static VKAPI_ATTR VkResult VKAPI_CALL AllocateCommandBuffers(
    VkDevice handle, const VkCommandBufferAllocateInfo *info, VkCommandBuffer *out)
{
    PT_LOCKED;
    struct pt_device *device = pt_device_of(handle);
    struct pt_command_pool *pool = pt_map_get(&device->command_pools, PT_KEY(info->commandPool));
    VkResult result =
        pool ? device->vk.AllocateCommandBuffers(handle, info, out) : VK_ERROR_OUT_OF_HOST_MEMORY;
    for (uint32_t i = 0; result == VK_SUCCESS && i < info->commandBufferCount; i++) {
        uintptr_t key = (uintptr_t)out[i];
        struct pt_recording *recording = pt_object_add(&recordings, key, sizeof *recording);
        if (!recording || !pt_map_put(&pool->recordings, key, recording))
            return VK_ERROR_OUT_OF_HOST_MEMORY;
        *recording =
            (struct pt_recording){out[i], device, pool->family, pool,
                                  .is_primary = info->level == VK_COMMAND_BUFFER_LEVEL_PRIMARY};
    }
    return result;
}

static VKAPI_ATTR void VKAPI_CALL FreeCommandBuffers(VkDevice handle, VkCommandPool pool,
                                                     uint32_t count, const VkCommandBuffer *buffers)
{
    PT_LOCKED;
    struct pt_device *device = pt_device_of(handle);
    struct pt_command_pool *known = pt_map_get(&device->command_pools, PT_KEY(pool));
    for (uint32_t i = 0; known && i < count; i++)
        free_recording(pt_map_take(&known->recordings, (uintptr_t)buffers[i]));
    device->vk.FreeCommandBuffers(handle, pool, count, buffers);
}

static VKAPI_ATTR VkResult VKAPI_CALL ResetCommandBuffer(VkCommandBuffer buffer,
                                                         VkCommandBufferResetFlags flags)
{
    PT_RECORDING(buffer);
    pt_recording_clear(recording);
    return vk->ResetCommandBuffer(buffer, flags);
}

static void inherit(struct pt_recording *recording, const VkCommandBufferBeginInfo *info)
{
    const VkCommandBufferInheritanceInfo *from = info->pInheritanceInfo;
    recording->app_active[PT_QUERY_OCCLUSION] = from->occlusionQueryEnable;
    recording->app_active[PT_QUERY_STATISTICS] = from->pipelineStatistics != 0;
    recording->in_pass = info->flags & VK_COMMAND_BUFFER_USAGE_RENDER_PASS_CONTINUE_BIT;
    if (!recording->in_pass)
        return;
    const struct pt_render_pass *pass =
        pt_map_get(&recording->device->render_passes, PT_KEY(from->renderPass));
    const VkCommandBufferInheritanceRenderingInfo *dynamic =
        pt_chain_find(from->pNext, VK_STRUCTURE_TYPE_COMMAND_BUFFER_INHERITANCE_RENDERING_INFO);
    if (pass && from->subpass < pass->subpass_count)
        recording->view_mask = pass->view_masks[from->subpass];
    else if (dynamic)
        recording->view_mask = dynamic->viewMask;
}

static VKAPI_ATTR VkResult VKAPI_CALL BeginCommandBuffer(VkCommandBuffer buffer,
                                                         const VkCommandBufferBeginInfo *info)
{
    static uint32_t numbered;
    PT_RECORDING(buffer);
    const pt_u32s *bare = &pt_layer_job()->bare;
    pt_recording_clear(recording);
    recording->number = ++numbered;
    recording->bare = bare->count && bsearch(&recording->number, bare->items, bare->count,
                                             sizeof *bare->items, pt_compare_u32);
    recording->simultaneous = info->flags & VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT;
    if (!recording->is_primary && info->pInheritanceInfo)
        inherit(recording, info);

    VkCommandBufferBeginInfo repeatable = *info;
    repeatable.flags &= ~(VkCommandBufferUsageFlags)VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT;
    VkResult result = vk->BeginCommandBuffer(buffer, &repeatable);
    if (result == VK_SUCCESS)
        pt_probe_buffer_begin(recording);
    return result;
}

static VKAPI_ATTR VkResult VKAPI_CALL EndCommandBuffer(VkCommandBuffer buffer)
{
    PT_RECORDING(buffer);
    pt_probe_buffer_end(recording);
    return vk->EndCommandBuffer(buffer);
}

const struct pt_hook pt_recording_hooks[] = {
    PT_HOOK(CreateCommandPool),      PT_HOOK(DestroyCommandPool), PT_HOOK(ResetCommandPool),
    PT_HOOK(AllocateCommandBuffers), PT_HOOK(FreeCommandBuffers), PT_HOOK(ResetCommandBuffer),
    PT_HOOK(BeginCommandBuffer),     PT_HOOK(EndCommandBuffer),   {0},
};
