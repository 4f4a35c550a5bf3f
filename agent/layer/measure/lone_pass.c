#include "agent/layer/measure/lone_pass.h"

#include "agent/layer/measure/bindings.h"
#include "agent/layer/measure/snapshot_images.h"
#include "base/text.h"

struct search {
    struct pt_lone_pass *lone;
    const struct pt_vk_device *device;
    size_t works;   /* so far */
    int open_spans; /* queries and conditions */
    bool is_inside, is_past, ok;
};

static bool is_named(const struct pt_step *step, const char *prefix)
{
    return pt_starts_with(pt_command_infos[step->entry->command].name, prefix);
}

bool pt_step_sets_state(const struct pt_step *step)
{
    return step->role == PT_ROLE_STATE && !is_named(step, "SetRendering") &&
           (is_named(step, "Set") || is_named(step, "Bind") || is_named(step, "Push"));
}

/* With an atomic or a store to an image, each loop could start from what the last has left. */
static bool has_side_effects(const struct pt_module *module)
{
    enum {
        HEADER_WORDS = 5,
        OP_IMAGE_WRITE = 99,
        OP_ATOMIC_STORE = 228,
        OP_ATOMIC_XOR = 242,
        OP_ATOMIC_FLOAT_MIN = 5614,
        OP_ATOMIC_FLOAT_MAX = 5615,
        OP_ATOMIC_FLOAT_ADD = 6035,
    };
    for (size_t i = HEADER_WORDS; i < module->size / sizeof *module->code;
         i += PT_MAX(module->code[i] >> 16, 1)) {
        const uint32_t op = module->code[i] & 0xffff;
        if (op == OP_IMAGE_WRITE || (op >= OP_ATOMIC_STORE && op <= OP_ATOMIC_XOR) ||
            op == OP_ATOMIC_FLOAT_MIN || op == OP_ATOMIC_FLOAT_MAX || op == OP_ATOMIC_FLOAT_ADD)
            return true;
    }
    return false;
}

static bool only_draws(const struct pt_known_pipeline *pipeline)
{
    if (!pipeline)
        return false;
    PT_EACH (module, &pipeline->modules)
        if (!*module || has_side_effects(*module))
            return false;
    PT_EACH (library, &pipeline->libraries)
        if (!only_draws(*library))
            return false;
    return true;
}

static struct pt_paused_image *find_image(const struct pt_lone_pass *lone, VkImage handle)
{
    PT_EACH (paused, &lone->images)
        if (paused->image->handle == handle)
            return paused;
    return NULL;
}

static void follow_layout(void *context, const struct pt_effect *effect)
{
    const struct search *search = context;
    const struct pt_paused_image *paused = effect->kind == PT_EFFECT_TRANSITION
                                               ? find_image(search->lone, effect->transition.image)
                                               : NULL;
    if (paused && !search->is_inside)
        pt_layouts_change(&paused->image->shape, &effect->transition, paused->before, NULL);
    if (paused)
        pt_layouts_change(&paused->image->shape, &effect->transition, paused->after, NULL);
}

static bool keep_loaded(const struct search *search, const struct pt_log_entry *entry)
{
    struct pt_snapshot *loaded = &search->lone->loaded;
    const struct pt_pass_begin begin = pt_entry_pass(entry);
    const struct pt_vk_image_view *view;
    struct pt_attachment_use use;
    pt_snapshot_begin(loaded, search->lone->queue);
    for (uint32_t i = 0; pt_pass_next_attachment(search->device, &begin, &i, &use, &view);) {
        const struct pt_paused_image *paused = find_image(search->lone, view->image);
        bool is_needed =
            use.load != VK_ATTACHMENT_LOAD_OP_CLEAR && use.load != VK_ATTACHMENT_LOAD_OP_DONT_CARE;
        PT_EACH (kept, &loaded->images)
            is_needed &= kept->image->handle != view->image;
        const size_t count = loaded->images.count;
        if (is_needed &&
            (!paused || !pt_snapshot_keep_image(loaded, paused->image, paused->before) ||
             loaded->images.count == count))
            return false;
    }
    return true;
}

static void search_log(struct search *search, struct pt_log_walk *walk,
                       const struct pt_command_log *log)
{
    struct pt_cursor cursor = pt_cursor_of(log, true);
    VkPipeline bound = VK_NULL_HANDLE, checked = VK_NULL_HANDLE;
    for (struct pt_step step;
         search->ok && !search->is_past && pt_log_walk_next(walk, &cursor, &step);) {
        if (step.begins_stage && search->works++ == search->lone->stage) {
            search->is_inside = true;
            search->ok = step.role == PT_ROLE_PASS_BEGIN && search->open_spans == 0 &&
                         keep_loaded(search, step.entry);
        }
        search->open_spans += is_named(&step, "BeginQuery") + is_named(&step, "BeginConditional") -
                              is_named(&step, "EndQuery") - is_named(&step, "EndConditional");
        if (pt_entry_binds_shaders(step.entry) == VK_PIPELINE_BIND_POINT_GRAPHICS)
            bound = step.entry->command == PT_CmdBindPipeline
                        ? PT_ARGUMENTS(CmdBindPipeline, step.entry)->pipeline
                        : VK_NULL_HANDLE;
        if (search->is_inside && step.draws && (!bound || bound != checked))
            search->ok &= only_draws(pt_pipeline_of(search->device, checked = bound));
        if (search->is_inside &&
            (step.role == PT_ROLE_GENERATED || is_named(&step, "BeginTransformFeedback")))
            search->ok = false;
        pt_step_effects(walk, &step, follow_layout, search);
        for (uint32_t i = 0; i < step.secondary_count; i++)
            search_log(search, walk, step.secondaries[i]);
        search->is_past |= search->is_inside && step.ends_stage;
    }
}

static bool add_image(struct pt_lone_pass *lone, const struct pt_changed_image *changed)
{
    const size_t count = pt_layout_count(&changed->image->shape);
    VkImageLayout *both = PT_RESERVE(&lone->images, 1) ? malloc(2 * count * sizeof *both) : NULL;
    if (!both)
        return false;
    for (size_t i = 0; i < 2 * count; i++)
        both[i] = changed->start[i % count];
    lone->images.items[lone->images.count++] =
        (struct pt_paused_image){changed->image, both, both + count};
    return true;
}

bool pt_lone_pass_plan(struct pt_lone_pass *lone, const pt_batches *batches,
                       const struct pt_state_restore *changes, size_t stage)
{
    struct search search = {lone, (*batches->items)->queue->device,
                            .ok = !changes->has_unknown_writes};
    *lone = (struct pt_lone_pass){.stage = stage};
    PT_EACH (changed, &changes->images)
        search.ok = search.ok && add_image(lone, changed);
    PT_EACH (batch, batches) {
        struct pt_log_walk walk = {.device = search.device};
        lone->queue = search.is_past ? lone->queue : (*batch)->queue;
        search.works += (*batch)->info.commandBufferInfoCount > 0;
        for (uint32_t i = 0; i < (*batch)->info.commandBufferInfoCount; i++)
            search_log(&search, &walk, (*batch)->logs[i]);
    }
    /* An image that another family uses would have to be handed over, to change its layout. */
    PT_EACH (changed, &changes->images)
        search.ok = search.ok && changed->queue->family == lone->queue->family;
    return search.ok && search.is_past;
}

static bool change_layouts(const struct pt_lone_pass *lone, bool rewinds)
{
    const struct pt_vk_device *device = lone->queue->device;
    VkCommandBuffer commands = pt_internal_begin(lone->queue);
    pt_layout_spans spans = {0};
    bool ok = commands;
    if (ok)
        pt_internal_barrier(device, commands);
    PT_EACH (paused, &lone->images) {
        const struct pt_image *image = paused->image;
        spans.count = 0;
        ok = ok &&
             PT_ALLOCATED(pt_layouts_list(&image->shape, rewinds ? paused->after : paused->before,
                                          rewinds ? paused->before : image->layouts, &spans));
        PT_EACH (span, &spans)
            if (ok && span->from != span->to)
                pt_internal_transition(device, commands, image->handle, span->range, span->from,
                                       span->to);
    }
    PT_VEC_FREE(&spans);
    return pt_internal_run(lone->queue, commands) && ok;
}

bool pt_lone_pass_rewind(const struct pt_lone_pass *lone)
{
    return change_layouts(lone, true) &&
           (!lone->loaded.images.count ||
            pt_snapshot_restore(&lone->loaded, PT_BEFORE, PT_RESTORE_CHANGED));
}

bool pt_lone_pass_skip_rest(const struct pt_lone_pass *lone)
{
    return change_layouts(lone, false);
}

void pt_lone_pass_free(struct pt_lone_pass *lone)
{
    pt_snapshot_free(&lone->loaded);
    PT_EACH (paused, &lone->images)
        free(paused->before);
    PT_VEC_FREE(&lone->images);
    *lone = (struct pt_lone_pass){0};
}
