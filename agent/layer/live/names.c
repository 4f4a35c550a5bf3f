#include "agent/layer/live/names.h"

#include "agent/layer/core/formats.h"
#include "agent/layer/live/output.h"
#include "agent/layer/log/arguments.h"
#include "agent/layer/log/effects.h"
#include "agent/layer/objects/images.h"
#include "agent/layer/objects/shaders.h"
#include "wire/stage_words.h"

enum {
    MOST_ATTACHMENTS = 24,
};

struct namer {
    struct pt_live_buffer *live; /* or NULL */
    const struct pt_region *queue_labels;
    const struct pt_log_entry *unnamed; /* begins the pass whose first stage is open; or NULL */
    uint32_t views, draws;              /* of that stage */
};

/* As a frame profile words it, from what is known without following binds: the names of the
 * stage's targets, or else its shape. */
static struct pt_stage_words say_pass(const struct pt_vk_device *device, const struct namer *namer)
{
    const struct pt_pass_begin begin = pt_entry_pass(namer->unnamed);
    struct pt_attachment attachments[MOST_ATTACHMENTS];
    const char *names[MOST_ATTACHMENTS];
    struct pt_work work = {PT_WORK_RENDER,
                           .command = "Render",
                           .width = begin.area.width,
                           .height = begin.area.height,
                           .views = namer->views,
                           .draws = namer->draws,
                           .attachments.items = attachments};
    struct pt_name_hints hints = {.lead = ""};
    const struct pt_vk_image_view *view;
    struct pt_attachment_use use;
    bool presents = false;
    for (uint32_t i = 0; device->objects && work.attachments.count < MOST_ATTACHMENTS &&
                         pt_pass_next_attachment(device, &begin, &i, &use, &view);) {
        const struct pt_image *image = pt_image_of(device, view->image);
        if (!use.role)
            continue;
        presents |= image && (image->swapchain || image->is_presentable);
        names[work.attachments.count] = image ? image->name : "";
        attachments[work.attachments.count++] =
            (struct pt_attachment){.role = (char *)use.role,
                                   .format = (char *)pt_format_name(view->format),
                                   .samples = image ? image->samples : 1};
    }
    PT_LOCKED(&pt_names_mutex);
    for (size_t i = 0; i < work.attachments.count; i++)
        if (pt_attachment_names_pass(&work, &attachments[i]))
            pt_name_hints_add(&hints, names[i]);
    return hints.count ? pt_say_hints(&work, &hints) : pt_say_outline(&work, presents, NULL);
}

/* It has no size, since that may change with each frame, and the run may hold other commands. */
static struct pt_stage_words say_run(const struct pt_vk_device *device,
                                     const struct pt_log_entry *first)
{
    const struct pt_work work = {pt_stage_kind(first),
                                 .command = (char *)pt_command_infos[first->command].name};
    const struct pt_image *target = device->objects && work.kind == PT_WORK_TRANSFER
                                        ? pt_image_of(device, pt_entry_action(first).target)
                                        : NULL;
    struct pt_name_hints hints = {.lead = ""};
    PT_LOCKED(&pt_names_mutex);
    pt_name_hints_add(&hints, target ? target->name : "");
    return hints.count ? pt_say_hints(&work, &hints) : pt_say_outline(&work, false, NULL);
}

static uint32_t name_unlabelled(const struct pt_vk_device *device, const struct namer *namer)
{
    if (pt_entry_role(namer->unnamed) == PT_ROLE_EXECUTE)
        return pt_live_name("Secondaries");
    const struct pt_stage_words words = pt_stage_kind(namer->unnamed) == PT_WORK_RENDER
                                            ? say_pass(device, namer)
                                            : say_run(device, namer->unnamed);
    return pt_live_name(words.text);
}

static void name_step(void *context, const struct pt_log_walk *walk, const struct pt_step *step)
{
    struct namer *namer = context;
    struct pt_live_buffer *live = namer->live;
    if (live && live->names.count < live->passes.count &&
        step->entry == live->passes.items[live->names.count]) {
        namer->unnamed = step->entry;
        namer->views = walk->views;
        namer->draws = 0;
    }
    namer->draws += step->draws;
    if (!live || !namer->unnamed ||
        !(step->ends_stage || pt_entry_role(namer->unnamed) == PT_ROLE_EXECUTE))
        return;
    const struct pt_region *label = step->ends_stage ? walk->stage_labels : *walk->labels;
    label = label ? label : namer->queue_labels;
    live->names.items[live->names.count] = live->names.count + 1 == PT_LIVE_MOST_PASSES
                                               ? pt_live_name("(later passes)")
                                           : label ? pt_live_name(label->name)
                                                   : name_unlabelled(walk->device, namer);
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
