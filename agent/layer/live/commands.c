/* Puts a stamp after each pass of a primary command buffer. A pass is a render pass, or a run of
 * dispatches or transfers under one label. Nothing is added to a submit. */
#include "agent/layer/lavapipe.h"
#include "agent/layer/live/live.h"
#include "agent/layer/stage_commands.h"

#include <stdio.h>

/* At the bottom of the pipe even before the first pass, so that it follows the submit's waits. */
static void stamp(const struct pt_live_buffer *buffer)
{
    const struct pt_query query = {buffer->queries, (uint32_t)buffer->passes.count, 1};
    if (buffer->device->is_lavapipe)
        pt_lavapipe_write_stamp(buffer->device, buffer->handle, query);
    else
        buffer->device->vk.CmdWriteTimestamp(buffer->handle, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT,
                                             query.pool, query.first);
}

static void end_pass(struct pt_live_buffer *buffer)
{
    if (!buffer->open)
        return;
    buffer->unmeasurable |= !PT_APPEND(&buffer->passes, buffer->open);
    buffer->open = 0;
    if (!buffer->unmeasurable)
        stamp(buffer);
}

static bool is_full(const struct pt_live_buffer *buffer)
{
    return buffer->passes.count + 3 >= PT_LIVE_STAMPS;
}

/* `what` names a pass that has no label. */
static void begin_pass(struct pt_live_buffer *buffer, const char *what, bool joins_its_like)
{
    if (!buffer || !buffer->can_stamp || buffer->unmeasurable || buffer->in_pass)
        return;
    uint32_t name = is_full(buffer)        ? pt_live_name("(later passes)")
                    : buffer->labels.count ? *PT_LAST(&buffer->labels)
                                           : pt_live_name(what);
    buffer->wants_label = !buffer->fresh_label && !joins_its_like && !is_full(buffer);
    buffer->fresh_label = false;
    if (buffer->open == name && (joins_its_like || is_full(buffer)))
        return;
    if (!buffer->open && !buffer->passes.count) {
        buffer->unmeasurable = !pt_live_make_queries(buffer);
        if (buffer->unmeasurable)
            return;
        buffer->device->vk.CmdResetQueryPool(buffer->handle, buffer->queries, 0, PT_LIVE_STAMPS);
        /* There a stamp on its own costs a tenth of a small frame, and the CPU's clock will do. */
        if (!buffer->device->is_lavapipe)
            stamp(buffer);
    }
    end_pass(buffer);
    buffer->open = name;
}

static const struct pt_device_commands *before_work(VkCommandBuffer handle, const char *what)
{
    PT_LOCKED;
    begin_pass(pt_live_buffer_of(handle), what, true);
    return &pt_device_of(handle)->vk;
}

/* Nothing may come between a pass that is suspended and its resuming. */
static const struct pt_device_commands *before_render(VkCommandBuffer handle, VkExtent2D size,
                                                      VkRenderingFlags flags)
{
    char what[48];
    snprintf(what, sizeof what, "Render %ux%u", size.width, size.height);
    PT_LOCKED;
    struct pt_live_buffer *buffer = pt_live_buffer_of(handle);
    if (buffer) {
        buffer->unmeasurable |= flags & VK_RENDERING_RESUMING_BIT && !buffer->in_pass;
        begin_pass(buffer, what, false);
        buffer->in_pass = true;
        buffer->suspending = flags & VK_RENDERING_SUSPENDING_BIT;
    }
    return &pt_device_of(handle)->vk;
}

static void after_render(VkCommandBuffer handle)
{
    PT_LOCKED;
    struct pt_live_buffer *buffer = pt_live_buffer_of(handle);
    if (!buffer || buffer->suspending)
        return;
    buffer->in_pass = buffer->wants_label = false;
    if (!is_full(buffer))
        end_pass(buffer);
}

static const struct pt_device_commands *push_label(VkCommandBuffer handle, const char *text)
{
    PT_LOCKED;
    struct pt_live_buffer *buffer = pt_live_buffer_of(handle);
    if (buffer && text && PT_APPEND(&buffer->labels, pt_live_name(text))) {
        /* Many apps put a pass's label inside it. */
        if (buffer->wants_label && buffer->open)
            buffer->open = *PT_LAST(&buffer->labels);
        buffer->wants_label = false;
        buffer->fresh_label = !buffer->in_pass;
    }
    return &pt_device_of(handle)->vk;
}

static const struct pt_device_commands *pop_label(VkCommandBuffer handle)
{
    PT_LOCKED;
    struct pt_live_buffer *buffer = pt_live_buffer_of(handle);
    if (buffer) {
        buffer->labels.count -= buffer->labels.count > 0;
        buffer->fresh_label = false;
    }
    return &pt_device_of(handle)->vk;
}

#define COMMAND(name, ...)                                                                         \
    static VKAPI_ATTR void VKAPI_CALL Cmd##name(VkCommandBuffer h, __VA_ARGS__)
#define BARE_COMMAND(name) static VKAPI_ATTR void VKAPI_CALL Cmd##name(VkCommandBuffer h)

// clang-format off
COMMAND(BeginRenderPass, const VkRenderPassBeginInfo *info, VkSubpassContents contents)
{ before_render(h, info->renderArea.extent, 0)->CmdBeginRenderPass(h, info, contents); }
COMMAND(BeginRenderPass2, const VkRenderPassBeginInfo *info, const VkSubpassBeginInfo *subpass)
{ before_render(h, info->renderArea.extent, 0)->CmdBeginRenderPass2(h, info, subpass); }
COMMAND(BeginRendering, const VkRenderingInfo *info)
{ before_render(h, info->renderArea.extent, info->flags)->CmdBeginRendering(h, info); }
BARE_COMMAND(EndRenderPass)
{ pt_device_of(h)->vk.CmdEndRenderPass(h); after_render(h); }
COMMAND(EndRenderPass2, const VkSubpassEndInfo *info)
{ pt_device_of(h)->vk.CmdEndRenderPass2(h, info); after_render(h); }
BARE_COMMAND(EndRendering)
{ pt_device_of(h)->vk.CmdEndRendering(h); after_render(h); }
COMMAND(BeginDebugUtilsLabelEXT, const VkDebugUtilsLabelEXT *label)
{ push_label(h, label->pLabelName)->CmdBeginDebugUtilsLabelEXT(h, label); }
COMMAND(DebugMarkerBeginEXT, const VkDebugMarkerMarkerInfoEXT *marker)
{ push_label(h, marker->pMarkerName)->CmdDebugMarkerBeginEXT(h, marker); }
BARE_COMMAND(EndDebugUtilsLabelEXT)
{ pop_label(h)->CmdEndDebugUtilsLabelEXT(h); }
BARE_COMMAND(DebugMarkerEndEXT)
{ pop_label(h)->CmdDebugMarkerEndEXT(h); }
// clang-format on

/* A secondary may resume a pass, or leave one suspended. */
COMMAND(ExecuteCommands, uint32_t count, const VkCommandBuffer *handles)
{
    {
        PT_LOCKED;
        struct pt_live_buffer *buffer = pt_live_buffer_of(h);
        for (uint32_t i = 0; buffer && i < count; i++) {
            const struct pt_live_buffer *secondary = pt_live_buffer_of(handles[i]);
            buffer->unmeasurable |= secondary && secondary->unmeasurable;
        }
    }
    before_work(h, "Secondaries")->CmdExecuteCommands(h, count, handles);
}

static const char *const kinds[] = {[PT_WORK_COMPUTE] = "Compute",
                                    [PT_WORK_TRANSFER] = "Transfer",
                                    [PT_WORK_RAYS] = "Rays",
                                    [PT_WORK_OTHER] = "Acceleration structures"};

#define STAGE_HOOK(name, kind, size, parameters, arguments)                                        \
    COMMAND(name, SPREAD parameters)                                                               \
    {                                                                                              \
        before_work(h, kinds[PT_WORK_##kind])->Cmd##name(h, SPREAD arguments);                     \
    }
#define DEFINE_STAGE(...) STAGE_HOOK(__VA_ARGS__)
#define ENTRY(name, ...) PT_HOOK(Cmd##name),

STAGES(DEFINE_STAGE)

static VKAPI_ATTR VkResult VKAPI_CALL BeginCommandBuffer(VkCommandBuffer handle,
                                                         const VkCommandBufferBeginInfo *info)
{
    {
        PT_LOCKED;
        struct pt_live_buffer *buffer = pt_live_buffer_of(handle);
        pt_live_thread_renders();
        if (buffer) {
            pt_live_retire(buffer);
            buffer->labels.count = buffer->passes.count = buffer->open = 0;
            buffer->fresh_label = buffer->in_pass = buffer->unmeasurable = false;
        }
    }
    return pt_device_of(handle)->vk.BeginCommandBuffer(handle, info);
}

static VKAPI_ATTR VkResult VKAPI_CALL EndCommandBuffer(VkCommandBuffer handle)
{
    const struct pt_device *device = pt_device_of(handle);
    {
        PT_LOCKED;
        struct pt_live_buffer *buffer = pt_live_buffer_of(handle);
        if (buffer) {
            buffer->unmeasurable |= buffer->in_pass;
            end_pass(buffer);
        }
        if (buffer && buffer->copied && buffer->passes.count && !buffer->unmeasurable)
            device->vk.CmdCopyQueryPoolResults(
                handle, buffer->queries, 1, (uint32_t)buffer->passes.count, buffer->copies.handle,
                sizeof(uint64_t), sizeof(uint64_t),
                VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT);
    }
    return device->vk.EndCommandBuffer(handle);
}

const struct pt_hook pt_live_command_hooks[] = {
    PT_HOOK(BeginCommandBuffer),         PT_HOOK(EndCommandBuffer),
    PT_HOOK(CmdBeginRenderPass),         PT_HOOK(CmdBeginRenderPass2),
    PT_HOOK(CmdBeginRendering),          PT_HOOK(CmdEndRenderPass),
    PT_HOOK(CmdEndRenderPass2),          PT_HOOK(CmdEndRendering),
    PT_HOOK(CmdBeginDebugUtilsLabelEXT), PT_HOOK(CmdEndDebugUtilsLabelEXT),
    PT_HOOK(CmdDebugMarkerBeginEXT),     PT_HOOK(CmdDebugMarkerEndEXT),
    PT_HOOK(CmdExecuteCommands),         STAGES(ENTRY){0}};
