#include "agent/layer/measure/substitutes.h"

#include "agent/layer/core/chain.h"
#include "agent/layer/core/hash.h"
#include "agent/layer/core/internal.h"

struct maker {
    pt_substitutes *all;
    const struct pt_vk_device *device;
    const struct pt_job *job;
    bool shrinks;
    uint64_t code_hash;
    VkPipelineCreateFlags added_flags;
};

static const struct pt_replacement *replacement_for(const struct pt_job *job,
                                                    const struct pt_module *module)
{
    PT_EACH (replacement, &job->replacements)
        if (module && strcasecmp(replacement->id, module->id) == 0)
            return replacement;
    return NULL;
}

static bool has_replacement(const struct pt_job *job, const struct pt_known_pipeline *pipeline)
{
    PT_EACH (module, &pipeline->modules)
        if (replacement_for(job, *module))
            return true;
    PT_EACH (library, &pipeline->libraries)
        if (has_replacement(job, *library))
            return true;
    return false;
}

static bool make_module(const struct maker *maker, const struct pt_module *module,
                        VkPipelineShaderStageCreateInfo *stage)
{
    const struct pt_replacement *other = replacement_for(maker->job, module);
    if (other && !pt_is_spirv(&other->code))
        return pt_fail("the replacement for shader %s is not SPIR-V; compile it first, as with "
                       "`glslangValidator -V`",
                       module->id);
    if (other && !pt_spirv_has_entry(&other->code, stage->stage, stage->pName))
        return pt_fail("the replacement for shader %s has no %s entry point named '%s'; compile it "
                       "for that stage, with that name",
                       module->id, pt_shader_stage_name(stage->stage), stage->pName);
    stage->module = other ? pt_internal_shader(maker->device, other->code.items, other->code.count)
                          : pt_internal_shader(maker->device, module->code, module->size);
    return stage->module;
}

static bool shrink(struct pt_arena *arena, VkGraphicsPipelineCreateInfo *info)
{
    if (!info->pViewportState || !info->pViewportState->pScissors)
        return true;
    VkPipelineViewportStateCreateInfo *state =
        pt_arena_copy(arena, info->pViewportState, sizeof *state);
    VkRect2D *areas = state ? pt_arena_take(arena, state->scissorCount * sizeof *areas) : NULL;
    if (!PT_ALLOCATED(areas))
        return false;
    for (uint32_t i = 0; i < state->scissorCount; i++)
        areas[i] = pt_scissor_shrunk(state->pScissors[i]);
    state->pScissors = areas;
    info->pViewportState = state;
    return true;
}

static void add_flags(const struct maker *maker, struct pt_arena *arena,
                      VkPipelineCreateFlags *flags, const void **chain)
{
    struct pt_flags2 *wide =
        maker->added_flags ? pt_chain_edit(arena, chain, PT_PIPELINE_FLAGS_2, sizeof *wide) : NULL;
    if (wide)
        wide->flags |= maker->added_flags;
    else
        *flags |= maker->added_flags;
}

static bool find_or_make(const struct maker *maker, const struct pt_known_pipeline *pipeline,
                         VkPipeline *out);

/* The app may have destroyed the libraries, so each is made again too. */
static bool make_graphics(const struct maker *maker, const struct pt_known_pipeline *pipeline,
                          struct pt_arena *arena, const VkPipelineShaderStageCreateInfo *stages,
                          VkPipeline *out)
{
    const struct pt_vk_device *device = maker->device;
    VkGraphicsPipelineCreateInfo info = pipeline->graphics;
    add_flags(maker, arena, &info.flags, &info.pNext);
    VkPipelineLibraryCreateInfoKHR *linked = pt_chain_edit(
        arena, &info.pNext, VK_STRUCTURE_TYPE_PIPELINE_LIBRARY_CREATE_INFO_KHR, sizeof *linked);
    VkPipeline *libraries =
        pt_arena_take(arena, (pipeline->libraries.count + 1) * sizeof(VkPipeline));
    bool ok = PT_ALLOCATED(!arena->is_broken) && (!maker->shrinks || shrink(arena, &info));
    for (size_t i = 0; ok && i < pipeline->libraries.count; i++)
        ok = find_or_make(maker, pipeline->libraries.items[i], &libraries[i]);
    if (linked)
        linked->pLibraries = libraries;
    info.pStages = stages;
    return ok && PT_SUCCEEDS(device->vk->CreateGraphicsPipelines(device->handle, VK_NULL_HANDLE, 1,
                                                                 &info, NULL, out));
}

static bool make(const struct maker *maker, const struct pt_known_pipeline *pipeline,
                 VkPipeline *out)
{
    const struct pt_vk_device *device = maker->device;
    if (*pipeline->arena.refusal)
        return pt_fail("passtime cannot make a pipeline again that has %s",
                       pipeline->arena.refusal);
    struct pt_arena arena = {0};
    VkPipelineShaderStageCreateInfo *stages =
        pt_arena_copy(&arena, pipeline->stages, pipeline->modules.count * sizeof *stages);
    size_t made = 0;
    while (stages && made < pipeline->modules.count &&
           make_module(maker, pipeline->modules.items[made], &stages[made]))
        made++;
    bool ok = PT_ALLOCATED(!arena.is_broken) && made == pipeline->modules.count;
    if (ok && pipeline->is_compute && stages) {
        VkComputePipelineCreateInfo info = pipeline->compute;
        info.stage = *stages;
        add_flags(maker, &arena, &info.flags, &info.pNext);
        ok = PT_SUCCEEDS(device->vk->CreateComputePipelines(device->handle, VK_NULL_HANDLE, 1,
                                                            &info, NULL, out));
    } else if (ok) {
        ok = make_graphics(maker, pipeline, &arena, stages, out);
    }
    while (made > 0)
        device->vk->DestroyShaderModule(device->handle, stages[--made].module, NULL);
    pt_arena_free(&arena);
    return ok;
}

static bool find_or_make(const struct maker *maker, const struct pt_known_pipeline *pipeline,
                         VkPipeline *out)
{
    struct pt_substitute wanted = {
        pipeline, maker->shrinks && pipeline->scissors == PT_SCISSORS_STATIC,
        .code_hash = has_replacement(maker->job, pipeline) ? maker->code_hash : 0};
    PT_EACH (known, maker->all) {
        if (known->original == pipeline && known->is_shrunk == wanted.is_shrunk &&
            known->code_hash == wanted.code_hash) {
            *out = known->handle;
            return true;
        }
    }
    if (!make(maker, pipeline, &wanted.handle))
        return false;
    *out = wanted.handle;
    if (PT_ALLOCATED(PT_APPEND(maker->all, wanted)))
        return true;
    maker->device->vk->DestroyPipeline(maker->device->handle, wanted.handle, NULL);
    return false;
}

bool pt_substitute(pt_substitutes *all, const struct pt_vk_device *device, const struct pt_job *job,
                   bool shrinks, VkPipeline *handle)
{
    const struct pt_known_pipeline *pipeline = pt_pipeline_of(device, *handle);
    struct maker maker = {all, device, job, shrinks, .code_hash = 0};
    if (!pipeline || (!shrinks && !has_replacement(job, pipeline)))
        return true;
    PT_EACH (other, &job->replacements)
        maker.code_hash = pt_hash(pt_hash(maker.code_hash, other->id, strlen(other->id)),
                                  other->code.items, other->code.count);
    return find_or_make(&maker, pipeline, handle);
}

bool pt_substitute_with_capture(pt_substitutes *all, const struct pt_vk_device *device,
                                const struct pt_job *job, const struct pt_known_pipeline *pipeline,
                                VkPipeline *out)
{
    const struct maker maker = {all, device, job,
                                .added_flags =
                                    VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR |
                                    VK_PIPELINE_CREATE_CAPTURE_INTERNAL_REPRESENTATIONS_BIT_KHR};
    return find_or_make(&maker, pipeline, out);
}

void pt_substitutes_free(pt_substitutes *all, const struct pt_vk_device *device)
{
    for (size_t i = all->count; i-- > 0;)
        device->vk->DestroyPipeline(device->handle, all->items[i].handle, NULL);
    PT_VEC_FREE(all);
}
