#include "agent/layer/live/stamps.h"

#include "agent/layer/core/lavapipe.h"
#include "agent/layer/log/arguments.h"

static bool can_stamp(const struct pt_command_buffer *buffer)
{
    return buffer->is_primary && !buffer->is_protected &&
           buffer->family->properties.timestampValidBits &&
           pt_family_can(buffer->family, PT_QUEUE_SHADERS);
}

void pt_live_stamps_begin(struct pt_command_buffer *buffer)
{
    if (!buffer->live && can_stamp(buffer))
        buffer->live = calloc(1, sizeof *buffer->live);
    struct pt_live_buffer *live = buffer->live;
    if (!live)
        return;
    live->device = buffer->device;
    live->passes.count = live->label_depth = 0;
    live->is_open = live->in_pass = live->is_unmeasurable = false;
}

static bool make_queries(struct pt_live_buffer *live)
{
    const struct pt_vk_device *device = live->device;
    const VkQueryPoolCreateInfo info = {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                        .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                        .queryCount = PT_LIVE_STAMPS};
    const size_t size = PT_LIVE_STAMPS * sizeof(uint64_t);
    if (!live->queries) {
        if (device->vk->CreateQueryPool(device->handle, &info, NULL, &live->queries) != VK_SUCCESS)
            live->queries = VK_NULL_HANDLE;
        else if (device->resets_queries_on_host) /* they may be read before the GPU resets them */
            device->vk->ResetQueryPool(device->handle, live->queries, 0, PT_LIVE_STAMPS);
    }
    if (device->is_lavapipe && !live->copies.handle) {
        if (pt_host_buffer_create(device, size, VK_BUFFER_USAGE_TRANSFER_DST_BIT, &live->copies))
            memset(live->copies.data, 0, size);
        else
            pt_failure_take();
    }
    return live->queries && (live->copies.data || !device->is_lavapipe);
}

/* At the bottom of the pipe even before the first pass, so that it follows the submit's waits. */
static void stamp(const struct pt_command_buffer *buffer)
{
    const struct pt_live_buffer *live = buffer->live;
    const uint32_t query = (uint32_t)live->passes.count;
    if (buffer->device->is_lavapipe)
        pt_lavapipe_write_stamp(buffer->device, buffer->handle, live->queries, query);
    else
        buffer->vk->CmdWriteTimestamp(buffer->handle, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT,
                                      live->queries, query);
}

static void end_pass(const struct pt_command_buffer *buffer)
{
    if (buffer->live->is_open && !buffer->live->is_unmeasurable)
        stamp(buffer);
    buffer->live->is_open = false;
}

static bool joins_open_pass(const struct pt_live_buffer *live, const struct pt_log_entry *entry)
{
    const enum pt_role role = pt_entry_role(entry);
    return live->is_open &&
           (live->passes.count == PT_LIVE_MOST_PASSES ||
            (role != PT_ROLE_PASS_BEGIN && !live->label_passed &&
             (live->label_depth || role == pt_entry_role(*PT_LAST(&live->passes)))));
}

static void begin_pass(const struct pt_command_buffer *buffer, const struct pt_log_entry *entry)
{
    struct pt_live_buffer *live = buffer->live;
    if (live->is_unmeasurable || live->in_pass || joins_open_pass(live, entry))
        return;
    if (live->passes.count == 0) {
        live->is_unmeasurable = !make_queries(live);
        if (live->is_unmeasurable)
            return;
        buffer->vk->CmdResetQueryPool(buffer->handle, live->queries, 0, PT_LIVE_STAMPS);
        /* There a stamp on its own costs a tenth of a small frame, and the CPU's clock will do. */
        if (!buffer->device->is_lavapipe)
            stamp(buffer);
    }
    end_pass(buffer);
    live->is_unmeasurable = !PT_APPEND(&live->passes, entry);
    live->is_open = true;
    live->label_passed = false;
}

void pt_live_stamps_before(struct pt_command_buffer *buffer, const struct pt_log_entry *entry)
{
    struct pt_live_buffer *live = buffer->live;
    const enum pt_role role = pt_entry_role(entry);
    if (!live)
        return;
    if (role == PT_ROLE_PASS_BEGIN) {
        /* Nothing may come between a pass that is suspended and its resuming. */
        const struct pt_pass_begin begin = pt_entry_pass(entry);
        live->is_unmeasurable |= begin.resumes && !live->in_pass;
        begin_pass(buffer, entry);
        live->in_pass = true;
        live->suspending = begin.suspends;
    } else if (role == PT_ROLE_EXECUTE) {
        const uint32_t count = PT_ARGUMENTS(CmdExecuteCommands, entry)->commandBufferCount;
        for (size_t i = 1; i <= PT_MIN(count, buffer->log->secondaries.count); i++)
            live->is_unmeasurable |=
                buffer->log->secondaries.items[buffer->log->secondaries.count - i]->suspends;
        begin_pass(buffer, entry);
    } else if (role >= PT_ROLE_GENERATED) {
        begin_pass(buffer, entry);
    } else if (role == PT_ROLE_LABEL_BEGIN || role == PT_ROLE_LABEL_END) {
        live->label_depth =
            role == PT_ROLE_LABEL_BEGIN ? live->label_depth + 1 : PT_MAX(live->label_depth, 1) - 1;
        live->label_passed = true;
    }
}

void pt_live_stamps_after(struct pt_command_buffer *buffer, const struct pt_log_entry *entry)
{
    struct pt_live_buffer *live = buffer->live;
    if (!live || pt_entry_role(entry) != PT_ROLE_PASS_END || live->suspending)
        return;
    live->in_pass = false;
    if (live->passes.count < PT_LIVE_MOST_PASSES)
        end_pass(buffer);
}

void pt_live_stamps_end(struct pt_command_buffer *buffer)
{
    struct pt_live_buffer *live = buffer->live;
    if (!live)
        return;
    live->is_unmeasurable |= live->in_pass || buffer->log->arena.is_broken;
    end_pass(buffer);
    if (live->copies.data && live->passes.count && !live->is_unmeasurable)
        buffer->vk->CmdCopyQueryPoolResults(
            buffer->handle, live->queries, 1, (uint32_t)live->passes.count, live->copies.handle,
            sizeof(uint64_t), sizeof(uint64_t), VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT);
}

void pt_live_stamps_free(struct pt_command_buffer *buffer)
{
    struct pt_live_buffer *live = buffer->live;
    if (!live)
        return;
    buffer->vk->DestroyQueryPool(buffer->device->handle, live->queries, NULL);
    pt_host_buffer_destroy(buffer->device, &live->copies);
    PT_VEC_FREE(&live->passes);
    PT_VEC_FREE(&live->names);
    free(live);
}

bool pt_live_stamps_read(struct pt_live_buffer *live, uint64_t *ticks)
{
    const struct pt_vk_device *device = live->device;
    const volatile uint64_t *copied = live->copies.data;
    const uint32_t last = (uint32_t)live->passes.count;
    if (copied) {
        /* They are copied in order, so the last is read first. */
        ticks[0] = 0;
        for (uint32_t i = last; i > 0; i--)
            ticks[i] = copied[i];
    } else if (device->vk->GetQueryPoolResults(device->handle, live->queries, 0, last + 1,
                                               (last + 1) * sizeof *ticks, ticks, sizeof *ticks,
                                               VK_QUERY_RESULT_64_BIT) != VK_SUCCESS) {
        return false;
    }
    /* Until the GPU comes to the reset, the queries still hold the run before. */
    if (copied ? ticks[last] <= live->last_stamp : ticks[0] == live->last_stamp)
        return false;
    live->last_stamp = copied ? ticks[last] : ticks[0];
    return true;
}
