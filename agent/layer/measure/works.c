#include "agent/layer/measure/works.h"

#include "agent/layer/core/formats.h"
#include "agent/layer/core/setup.h"
#include "agent/layer/measure/bindings.h"
#include "agent/layer/measure/image_uses.h"
#include "wire/rpc.h"

#include <math.h>

struct describer {
    const struct pt_vk_device *device;
    const struct pt_batch *batch;
    struct pt_frame_inventory *inventory;
    pt_works *works;
    struct pt_log_walk walk;
    uint32_t pipeline, region; /* of the stage's last draw */
    bool ok;
};

bool pt_buffer_is_opaque(const struct pt_batch *batch, uint32_t index)
{
    for (uint32_t i = 0; batch->logs[index]->suspends && i < batch->info.commandBufferInfoCount;
         i++)
        if (batch->logs[i]->suspends && *batch->logs[i]->obstacle)
            return true;
    return *batch->logs[index]->obstacle;
}

static void find_stage(void *found, const struct pt_log_walk *walk, const struct pt_step *step)
{
    (void)walk;
    *(bool *)found |= step->begins_stage;
}

bool pt_batch_has_stages(const struct pt_batch *batch)
{
    struct pt_log_walk walk = {.device = batch->queue->device};
    bool found = false;
    for (uint32_t i = 0; !found && i < batch->info.commandBufferInfoCount; i++) {
        found = *batch->logs[i]->obstacle;
        pt_log_walk_outline(&walk, batch->logs[i], find_stage, &found);
    }
    return found;
}

static void need(struct describer *describer, bool allocated)
{
    describer->ok &= PT_ALLOCATED(allocated);
}

/* True if it is new. */
static bool include(struct describer *describer, pt_u32s *numbers, uint32_t number)
{
    for (size_t i = numbers->count; i-- > 0;)
        if (numbers->items[i] == number)
            return false;
    need(describer, PT_APPEND(numbers, number));
    return true;
}

/* True if the frame meets it for the first time. */
static bool give_number(const struct pt_frame_inventory *inventory, struct pt_numbered *numbered,
                        uint32_t *count)
{
    if (numbered->frame == inventory->serial)
        return false;
    *numbered = (struct pt_numbered){inventory->serial, ++*count};
    return true;
}

static void describe_image(struct describer *describer, struct pt_image *image)
{
    PT_LOCKED(&pt_names_mutex);
    const struct pt_image_info info = {.number = image->numbered.number,
                                       .name = image->name,
                                       .format = (char *)pt_format_name(image->format),
                                       .width = image->extent.width,
                                       .height = image->extent.height,
                                       .depth = image->extent.depth,
                                       .levels = image->shape.levels,
                                       .layers = image->shape.layers,
                                       .samples = image->samples,
                                       .presented = image->is_presentable};
    need(describer,
         pt_pack_record(&describer->inventory->object_records, PT_RECORD(IMAGE, .image = info)));
}

static uint32_t number_image(struct describer *describer, VkImage handle)
{
    struct pt_frame_inventory *inventory = describer->inventory;
    struct pt_image *image = pt_image_of(describer->device, handle);
    if (!image)
        return 0;
    if (give_number(inventory, &image->numbered, &inventory->images))
        describe_image(describer, image);
    if (image->is_presentable || (image->is_exposed && image->usage & PT_IMAGE_DRAWN))
        include(describer, &inventory->usage.exposed, image->numbered.number);
    return image->numbered.number;
}

/* The lists borrow their strings. */
static void list_names(struct describer *describer, const struct pt_module *module,
                       VkShaderStageFlagBits stage, struct pt_shader *out)
{
    const struct pt_reflection *reflection =
        pt_reflection_of(&describer->inventory->reflections, module);
    if (!reflection)
        return;
    PT_EACH (name, &reflection->outputs)
        if (stage == VK_SHADER_STAGE_FRAGMENT_BIT)
            need(describer, PT_APPEND(&out->outputs, (char *)*name));
    PT_EACH (variable, &reflection->variables) {
        const bool only_writes = variable->writes && !variable->reads;
        pt_strings *names = only_writes ? &out->outputs : &out->samplers;
        if (*variable->name && (only_writes || variable->reads))
            need(describer, PT_APPEND(names, (char *)variable->name));
    }
}

static void list_shaders(struct describer *describer, const struct pt_known_pipeline *known,
                         struct pt_pipeline *out)
{
    PT_EACH (library, &known->libraries)
        list_shaders(describer, *library, out);
    for (size_t i = 0; i < known->modules.count; i++) {
        struct pt_module *module = known->modules.items[i];
        if (!module)
            continue;
        module->used_in = describer->inventory->serial;
        if (out->shaders.count == PT_MOST_SHADERS)
            continue;
        need(describer,
             PT_APPEND(&out->shaders,
                       (struct pt_shader){
                           module->id, (char *)pt_shader_stage_name(known->stages[i].stage),
                           (char *)known->stages[i].pName, module->name, .bytes = module->size,
                           .spirv = module->size >= 2 * sizeof(uint32_t) ? module->code[1] : 0}));
        if (describer->ok)
            list_names(describer, module, known->stages[i].stage, PT_LAST(&out->shaders));
    }
}

static uint32_t number_pipeline(struct describer *describer, struct pt_known_pipeline *known)
{
    struct pt_frame_inventory *inventory = describer->inventory;
    if (give_number(inventory, &known->numbered, &inventory->pipelines)) {
        PT_LOCKED(&pt_names_mutex);
        struct pt_pipeline pipeline = {.number = known->numbered.number, .name = known->name};
        list_shaders(describer, known, &pipeline);
        need(describer,
             pt_pack_record(&inventory->object_records, PT_RECORD(PIPELINE, .pipeline = pipeline)));
        PT_EACH (shader, &pipeline.shaders) {
            PT_VEC_FREE(&shader->outputs);
            PT_VEC_FREE(&shader->samplers);
        }
        PT_VEC_FREE(&pipeline.shaders);
    }
    return known->numbered.number;
}

static char *load_name(VkAttachmentLoadOp op)
{
    static char *const names[] = {"load", "clear", "dont_care"};
    return op < PT_COUNT(names) ? names[op] : "none";
}

static char *store_name(VkAttachmentStoreOp op)
{
    static char *const names[] = {"store", "dont_care"};
    return op < PT_COUNT(names) ? names[op] : "none";
}

static bool covers(const struct pt_work *pass, const struct pt_image *image)
{
    return image->shape.levels == 1 && image->type != VK_IMAGE_TYPE_3D &&
           pass->width == image->extent.width && pass->height == image->extent.height &&
           PT_MAX(pass->depth, pass->views) == image->shape.layers;
}

static void describe_pass(struct describer *describer, const struct pt_log_entry *entry,
                          struct pt_work *work)
{
    const struct pt_vk_device *device = describer->device;
    const struct pt_pass_begin begin = pt_entry_pass(entry);
    const struct pt_framebuffer *framebuffer =
        begin.render_pass
            ? pt_table_get(&device->objects->framebuffers, PT_KEY(begin.render_pass->framebuffer))
            : NULL;
    work->width = begin.area.width;
    work->height = begin.area.height;
    work->left = (uint32_t)begin.corner.x;
    work->top = (uint32_t)begin.corner.y;
    work->views = describer->walk.views;
    work->depth = framebuffer                       ? framebuffer->layers
                  : begin.rendering && !work->views ? begin.rendering->layerCount
                                                    : 1;
    const struct pt_vk_image_view *view;
    struct pt_attachment_use use;
    for (uint32_t i = 0; pt_pass_next_attachment(device, &begin, &i, &use, &view);) {
        const struct pt_image *image = pt_image_of(device, view->image);
        if (use.role)
            need(describer,
                 PT_APPEND(&work->attachments,
                           (struct pt_attachment){.role = (char *)use.role,
                                                  .format = (char *)pt_format_name(view->format),
                                                  .samples = image ? image->samples : 1,
                                                  .load = load_name(use.load),
                                                  .store = store_name(use.store),
                                                  .image = number_image(describer, view->image),
                                                  .level = view->range.baseMipLevel,
                                                  .layer = view->range.baseArrayLayer,
                                                  .whole = image && covers(work, image)}));
    }
}

/* A NULL range, or one with no levels, is the whole image. */
static void note_part(struct describer *describer, uint32_t image,
                      const VkImageSubresourceRange *range, bool written)
{
    struct pt_work *work = &PT_LAST(describer->works)->work;
    const struct pt_image_part part =
        range && range->levelCount
            ? (struct pt_image_part){image,
                                     range->baseMipLevel,
                                     range->levelCount,
                                     range->baseArrayLayer,
                                     range->layerCount,
                                     written}
            : (struct pt_image_part){image, 0, UINT32_MAX, 0, UINT32_MAX, written};
    PT_EACH (known, &work->parts)
        if (known->image == image && known->written == written && known->level == part.level &&
            known->levels == part.levels && known->layer == part.layer &&
            known->layers == part.layers)
            return;
    need(describer, !image || PT_APPEND(&work->parts, part));
}

static void describe_action(struct describer *describer, const struct pt_log_entry *entry,
                            struct pt_work *work)
{
    struct pt_command_action action = pt_entry_action(entry);
    const struct pt_image *target = pt_image_of(describer->device, action.target);
    if (action.cleared && target && action.cleared->baseMipLevel == 0) {
        action.size = target->extent;
        work->clears = action.cleared->baseArrayLayer == 0 &&
                       action.cleared->layerCount >= target->shape.layers &&
                       action.cleared->levelCount >= target->shape.levels;
    }
    work->width = action.size.width;
    work->height = action.size.height;
    work->depth = action.size.depth;
    work->bytes = action.bytes;
    work->source = number_image(describer, action.source);
    work->target = number_image(describer, action.target);
    note_part(describer, work->source, action.has_more_regions ? NULL : &action.read, false);
    note_part(describer, work->target, action.has_more_regions ? NULL : &action.written, true);
}

static bool add_work(struct describer *describer, enum pt_work_kind kind, const char *command)
{
    const struct pt_vk_queue *queue = describer->batch->queue;
    need(describer, PT_APPEND(describer->works,
                              (struct pt_known_work){{kind, describer->inventory->segments,
                                                      queue->number, .command = (char *)command},
                                                     queue->family,
                                                     .in_one_piece = true}));
    describer->inventory->works += describer->ok;
    return describer->ok;
}

static void add_labels(struct describer *describer, const struct pt_region *region, uint32_t most)
{
    if (!region || most == 0)
        return;
    add_labels(describer, region->outer, most - 1);
    pt_labels *labels = &PT_LAST(describer->works)->work.labels;
    need(describer, PT_APPEND(labels, (struct pt_label){strdup(region->name), region->id}) &&
                        PT_LAST(labels)->name);
}

static void end_stage(struct describer *describer, const struct pt_region *labels)
{
    add_labels(describer, describer->batch->queue_labels, PT_MOST_LABELS);
    add_labels(describer, labels, PT_MOST_LABELS);
}

static void note_stored(struct describer *describer, const struct pt_vk_image_view *view)
{
    struct pt_known_work *stage = PT_LAST(describer->works);
    if (!view)
        return;
    PT_EACH (known, &stage->stored)
        if (known->image == view->image && known->range.baseMipLevel == view->range.baseMipLevel &&
            known->range.baseArrayLayer == view->range.baseArrayLayer)
            return;
    need(describer, PT_APPEND(&stage->stored, *view));
}

static void note_image(struct describer *describer, const struct pt_descriptor *descriptor,
                       struct pt_descriptor_use use)
{
    struct pt_work *work = &PT_LAST(describer->works)->work;
    const uint32_t number =
        use.reads || use.writes ? number_image(describer, descriptor->image) : 0;
    if (!number)
        return;
    const struct pt_vk_image_view *view =
        pt_table_get(&describer->device->objects->views, PT_KEY(descriptor->view));
    if (use.reads) {
        if (include(describer, &work->reads, number))
            need(describer, PT_APPEND(&work->read_as, (char *)use.name));
        note_part(describer, number, view ? &view->range : NULL, false);
    }
    if (use.writes) {
        include(describer, &work->writes, number);
        note_part(describer, number, view ? &view->range : NULL, true);
        note_stored(describer, view);
    }
}

static void note_uses(struct describer *describer, struct pt_bindings *bindings,
                      VkPipelineBindPoint point)
{
    struct pt_work *work = &PT_LAST(describer->works)->work;
    struct pt_known_pipeline *pipeline = pt_bindings_pipeline(bindings, point);
    bindings->changed = false;
    describer->pipeline = pipeline ? number_pipeline(describer, pipeline) : 0;
    if (pipeline)
        include(describer, &work->pipelines, describer->pipeline);
    PT_EACH (set, &bindings->sets)
        PT_EACH (descriptor, &set->held)
            if (set->point == point)
                note_image(describer, descriptor,
                           pt_descriptor_use(&describer->inventory->reflections, pipeline,
                                             set->slot, descriptor));
}

/* A capture holds the draws side by side. If it kept the app's wider stride, it is garbage. */
static bool has_wrong_stride(const struct pt_log_entry *entry)
{
    if (!pt_setup_is_replay() || pt_entry_draws(entry) < 2)
        return false;
    if (entry->command == PT_CmdDrawMultiEXT)
        return PT_ARGUMENTS(CmdDrawMultiEXT, entry)->stride > sizeof(VkMultiDrawInfoEXT);
    return entry->command == PT_CmdDrawMultiIndexedEXT &&
           PT_ARGUMENTS(CmdDrawMultiIndexedEXT, entry)->stride > sizeof(VkMultiDrawIndexedInfoEXT);
}

static void note_draw(struct describer *describer, const struct pt_log_entry *entry)
{
    struct pt_known_work *stage = PT_LAST(describer->works);
    const struct pt_region *region = *describer->walk.labels;
    struct pt_draws *last = stage->runs.count ? PT_LAST(&stage->runs) : NULL;
    stage->work.draws += pt_entry_draws(entry);
    if (has_wrong_stride(entry))
        describer->ok = pt_fail("the capture is faulty: its GFXReconstruct ignored the stride of "
                                "vkCmdDrawMultiEXT. Profile the app itself, or capture it with a "
                                "newer GFXReconstruct or without VK_EXT_multi_draw");
    if (last && last->pipeline == describer->pipeline &&
        describer->region == (region ? region->id : 0)) {
        last->count++;
        return;
    }
    describer->region = region ? region->id : 0;
    const struct pt_draws run = {last ? last->first + last->count : 0, 1, describer->pipeline,
                                 strdup(region ? region->name : "")};
    if (!run.label || !PT_APPEND(&stage->runs, run)) {
        free(run.label);
        need(describer, false);
    }
}

static void note_clear(struct pt_work *work, const struct pt_CmdClearAttachments *clear)
{
    for (const VkClearRect *area = clear->pRects; area < clear->pRects + clear->rectCount; area++)
        work->clears |= work->draws == 0 && area->rect.extent.width == work->width &&
                        area->rect.extent.height == work->height && area->layerCount == work->depth;
}

static void begin_stage(struct describer *describer, const struct pt_log_entry *entry,
                        struct pt_bindings *bindings)
{
    const enum pt_work_kind kind = pt_stage_kind(entry);
    if (!add_work(describer, kind, pt_command_infos[entry->command].name))
        return;
    (kind == PT_WORK_RENDER ? describe_pass : describe_action)(describer, entry,
                                                               &PT_LAST(describer->works)->work);
    PT_LAST(describer->works)->rays = pt_entry_ray_work(entry);
    if (kind == PT_WORK_COMPUTE || kind == PT_WORK_RAYS ||
        pt_entry_role(entry) == PT_ROLE_GENERATED)
        note_uses(describer, bindings,
                  pt_entry_technique(entry) == PT_TECHNIQUE_RAYS
                      ? VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR
                      : VK_PIPELINE_BIND_POINT_COMPUTE);
    bindings->changed = true;
}

static void follow(struct describer *describer, const struct pt_step *step,
                   struct pt_bindings *bindings)
{
    struct pt_known_work *stage = PT_LAST(describer->works);
    if (step->role == PT_ROLE_GENERATED) {
        describer->inventory->generates_commands = true;
        bindings->unfollowed |= pt_entry_generates_binds(step->entry);
    }
    if (step->draws) {
        if (bindings->changed)
            note_uses(describer, bindings, VK_PIPELINE_BIND_POINT_GRAPHICS);
        note_draw(describer, step->entry);
    } else if (step->entry->command == PT_CmdClearAttachments) {
        note_clear(&stage->work, PT_ARGUMENTS(CmdClearAttachments, step->entry));
    } else if (step->role == PT_ROLE_STATE) {
        pt_bindings_follow(bindings, describer->device, step->entry);
    } else if (describer->walk.in_pass && (step->secondary_count || describer->walk.suspends)) {
        stage->in_one_piece = false;
    }
    if (step->ends_stage)
        end_stage(describer, describer->walk.stage_labels);
}

static void describe_log(struct describer *describer, const struct pt_command_log *log)
{
    struct pt_bindings bindings = {.changed = true};
    struct pt_cursor cursor = pt_cursor_of(log, true);
    for (struct pt_step step;
         describer->ok && pt_log_walk_next(&describer->walk, &cursor, &step);) {
        if (step.begins_stage)
            begin_stage(describer, step.entry, &bindings);
        if (describer->ok)
            follow(describer, &step, &bindings);
        for (uint32_t i = 0; i < step.secondary_count; i++)
            describe_log(describer, step.secondaries[i]);
    }
    describer->inventory->usage.followed &= !bindings.unfollowed;
    pt_bindings_free(&bindings);
}

static void count_draws(void *work, const struct pt_log_walk *walk, const struct pt_step *step)
{
    (void)walk;
    ((struct pt_work *)work)->draws += step->draws;
}

static void describe_opaque(struct describer *describer, const struct pt_command_log *log)
{
    pt_strings *obstacles = &describer->inventory->obstacles;
    bool is_new = *log->obstacle;
    PT_EACH (known, obstacles)
        is_new = is_new && strcmp(*known, log->obstacle) != 0;
    if (is_new)
        need(describer, pt_strings_add(obstacles, "%s", log->obstacle));
    describer->inventory->usage.followed = false;
    if (!describer->walk.in_pass && add_work(describer, PT_WORK_OTHER, "CommandBuffer")) {
        PT_LAST(describer->works)->rays = (struct pt_ray_work){NAN, NAN};
        end_stage(describer, *describer->walk.labels);
    }
    if (describer->ok)
        pt_log_walk_outline(&describer->walk, log, count_draws, &PT_LAST(describer->works)->work);
}

bool pt_works_add(pt_works *works, struct pt_frame_inventory *inventory,
                  const struct pt_batch *batch)
{
    const struct pt_vk_device *device = batch->queue->device;
    struct describer describer = {
        device,    batch, inventory, works, {device, .labels = &batch->queue->command_labels},
        .ok = true};
    if (batch->info.commandBufferInfoCount)
        add_work(&describer, PT_WORK_SUBMIT, "QueueSubmit");
    for (uint32_t i = 0; describer.ok && i < batch->info.commandBufferInfoCount; i++)
        (pt_buffer_is_opaque(batch, i) ? describe_opaque : describe_log)(&describer,
                                                                         batch->logs[i]);
    pt_log_walk_finish(&describer.walk);
    return describer.ok;
}

static int compare_with_run(const void *draw, const void *item)
{
    const struct pt_draws *run = item;
    const uint32_t number = *(const uint32_t *)draw;
    return number < run->first ? -1 : number - run->first >= run->count;
}

const struct pt_draws *pt_draw_runs_find(const pt_draw_runs *runs, uint32_t draw)
{
    return bsearch(&draw, runs->items, runs->count, sizeof *runs->items, compare_with_run);
}

void pt_works_free(pt_works *works)
{
    PT_EACH (known, works) {
        PT_EACH (label, &known->work.labels)
            free(label->name);
        PT_EACH (run, &known->runs)
            free(run->label);
        PT_VEC_FREE(&known->runs);
        PT_VEC_FREE(&known->stored);
        PT_VEC_FREE(&known->work.labels);
        PT_VEC_FREE(&known->work.attachments);
        PT_VEC_FREE(&known->work.pipelines);
        PT_VEC_FREE(&known->work.reads);
        PT_VEC_FREE(&known->work.read_as);
        PT_VEC_FREE(&known->work.writes);
        PT_VEC_FREE(&known->work.parts);
    }
    PT_VEC_FREE(works);
}

void pt_frame_inventory_free(struct pt_frame_inventory *inventory)
{
    PT_VEC_FREE(&inventory->object_records);
    pt_reflections_free(&inventory->reflections);
    PT_VEC_FREE(&inventory->usage.exposed);
    pt_strings_free(&inventory->obstacles);
}
