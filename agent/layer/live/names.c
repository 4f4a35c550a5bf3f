#include "agent/layer/live/names.h"

#include "agent/layer/live/output.h"
#include "agent/layer/log/arguments.h"

#include <stdio.h>

struct namer {
    struct pt_live_buffer *live; /* or NULL */
    const struct pt_region *queue_labels;
    const struct pt_log_entry *unnamed; /* begins the pass whose first stage is open; or NULL */
};

static uint32_t name_by_kind(const struct pt_log_entry *entry)
{
    static const char *const kinds[] = {
        [PT_WORK_COMPUTE] = "Compute", [PT_WORK_TRANSFER] = "Transfer", [PT_WORK_RAYS] = "Rays"};
    const char *command = pt_command_infos[entry->command].name;
    const enum pt_work_kind kind = pt_stage_kind(entry);
    char text[48];
    if (kind == PT_WORK_OTHER)
        return pt_live_name(pt_entry_role(entry) == PT_ROLE_EXECUTE    ? "Secondaries"
                            : strstr(command, "AccelerationStructure") ? "Acceleration structures"
                                                                       : "Other");
    if (kind != PT_WORK_RENDER)
        return pt_live_name(kinds[kind]);
    const VkExtent2D area = pt_entry_pass(entry).area;
    snprintf(text, sizeof text, "Render %ux%u", area.width, area.height);
    return pt_live_name(text);
}

static void name_step(void *context, const struct pt_log_walk *walk, const struct pt_step *step)
{
    struct namer *namer = context;
    struct pt_live_buffer *live = namer->live;
    if (live && live->names.count < live->passes.count &&
        step->entry == live->passes.items[live->names.count])
        namer->unnamed = step->entry;
    if (!live || !namer->unnamed ||
        !(step->ends_stage || pt_entry_role(namer->unnamed) == PT_ROLE_EXECUTE))
        return;
    const struct pt_region *label = step->ends_stage ? walk->stage_labels : *walk->labels;
    label = label ? label : namer->queue_labels;
    live->names.items[live->names.count] = live->names.count + 1 == PT_LIVE_MOST_PASSES
                                               ? pt_live_name("(later passes)")
                                           : label ? pt_live_name(label->name)
                                                   : name_by_kind(namer->unnamed);
    live->names.count++;
    namer->unnamed = NULL;
}

bool pt_live_name_passes(struct pt_vk_queue *queue, struct pt_log_walk *walk,
                         const struct pt_command_buffer *buffer)
{
    struct pt_live_buffer *live = buffer->live;
    struct pt_region *queue_labels = pt_queue_labels(queue);
    if (live)
        live->names.count = 0;
    const bool has_room = live && PT_RESERVE(&live->names, live->passes.count);
    pt_log_walk_outline(walk, buffer->log, name_step,
                        &(struct namer){has_room ? live : NULL, .queue_labels = queue_labels});
    pt_region_release(queue_labels);
    return !live || live->names.count == live->passes.count;
}
