#include "agent/layer/pipelines.h"

#include "agent/layer/recording.h"

#include <string.h>

enum {
    MOST_NAME_BYTES = 256
};

static PT_VEC(struct pt_known_pipeline *) pipelines;

static struct pt_known_pipeline *new_pipeline(void)
{
    struct pt_known_pipeline *pipeline = calloc(1, sizeof *pipeline);
    if (!PT_ALLOCATED(pipeline && PT_APPEND(&pipelines, pipeline))) {
        free(pipeline);
        return NULL;
    }
    pipeline->number = (uint32_t)pipelines.count;
    return pipeline;
}

static bool add_stage(const struct pt_device *device, struct pt_known_pipeline *pipeline,
                      const VkPipelineShaderStageCreateInfo *stage)
{
    /* A link in a chain cannot be swapped without knowing the size of each before it. This one is
     * the replayer's own copy, decoded for this call alone, so it is changed in place. */
    VkShaderModuleCreateInfo *code = (VkShaderModuleCreateInfo *)pt_chain_find(
        stage->pNext, VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO);
    struct pt_module *module = stage->module ? pt_map_get(&device->modules, PT_KEY(stage->module))
                               : code        ? pt_module_adopt(code)
                                             : NULL;
    if (!module)
        return true;
    struct pt_shader_use use = {module, stage->stage, strdup(stage->pName)};
    if (PT_ALLOCATED(use.entry && PT_APPEND(&pipeline->shaders, use)))
        return pt_module_suits(module, stage->stage, stage->pName);
    free(use.entry);
    return false;
}

static bool add_libraries(const struct pt_device *device, struct pt_known_pipeline *pipeline,
                          const VkPipelineLibraryCreateInfoKHR *linked)
{
    for (uint32_t i = 0; linked && i < linked->libraryCount; i++) {
        const struct pt_known_pipeline *library =
            pt_map_get(&device->pipelines, PT_KEY(linked->pLibraries[i]));
        if (!library)
            continue;
        if (library->scissors.kind != PT_SCISSORS_NONE)
            pipeline->scissors = library->scissors;
        PT_EACH (use, &library->shaders)
            if (!PT_ALLOCATED(PT_APPEND(&pipeline->shaders, *use)))
                return false;
    }
    return true;
}

/* The parts of a pipeline that the info itself describes. It may hold others, which are ignored. */
static VkGraphicsPipelineLibraryFlagsEXT own_parts(const VkGraphicsPipelineCreateInfo *info,
                                                   const VkPipelineLibraryCreateInfoKHR *linked)
{
    const VkGraphicsPipelineLibraryCreateInfoEXT *parts =
        pt_chain_find(info->pNext, VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_LIBRARY_CREATE_INFO_EXT);
    if (parts)
        return parts->flags;
    return (info->flags & VK_PIPELINE_CREATE_LIBRARY_BIT_KHR) || (linked && linked->libraryCount)
               ? 0
               : UINT32_MAX;
}

static bool describe_graphics(const struct pt_device *device, VkGraphicsPipelineCreateInfo *info,
                              struct pt_dynamic_states *states)
{
    const VkPipelineLibraryCreateInfoKHR *linked =
        pt_chain_find(info->pNext, VK_STRUCTURE_TYPE_PIPELINE_LIBRARY_CREATE_INFO_KHR);
    VkGraphicsPipelineLibraryFlagsEXT parts = own_parts(info, linked);
    bool has_geometry = parts & VK_GRAPHICS_PIPELINE_LIBRARY_PRE_RASTERIZATION_SHADERS_BIT_EXT;
    bool has_fragments = parts & VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_SHADER_BIT_EXT;
    struct pt_known_pipeline *pipeline = new_pipeline();
    bool ok = pipeline && add_libraries(device, pipeline, linked);
    for (uint32_t i = 0; ok && (has_geometry || has_fragments) && i < info->stageCount; i++)
        if (info->pStages[i].stage == VK_SHADER_STAGE_FRAGMENT_BIT ? has_fragments : has_geometry)
            ok = add_stage(device, pipeline, &info->pStages[i]);
    return ok && (!has_geometry || pt_experiment_free_scissors(info, states, &pipeline->scissors));
}

/* The last `count` that were described have these handles. */
static void note_handles(struct pt_device *device, const VkPipeline *handles, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (handles[i])
            (void)PT_ALLOCATED(pt_map_put(&device->pipelines, PT_KEY(handles[i]),
                                          pipelines.items[pipelines.count - count + i]));
}

static VKAPI_ATTR VkResult VKAPI_CALL
CreateGraphicsPipelines(VkDevice handle, VkPipelineCache cache, uint32_t count,
                        const VkGraphicsPipelineCreateInfo *infos,
                        const VkAllocationCallbacks *allocator, VkPipeline *out)
{
    PT_LOCKED;
    struct pt_device *device = pt_device_of(handle);
    VkGraphicsPipelineCreateInfo *copies = calloc(count, sizeof *copies);
    struct pt_dynamic_states *states = calloc(count, sizeof *states);
    VkResult result = VK_ERROR_INITIALIZATION_FAILED;
    bool ok = PT_ALLOCATED(copies && states);
    for (uint32_t i = 0; ok && i < count; i++) {
        copies[i] = infos[i];
        ok = describe_graphics(device, &copies[i], &states[i]);
    }
    if (ok) {
        result = device->vk.CreateGraphicsPipelines(handle, cache, count, copies, allocator, out);
        note_handles(device, out, count);
    }
    for (uint32_t i = 0; states && i < count; i++)
        PT_VEC_FREE(&states[i].list);
    free(states);
    free(copies);
    return result;
}

static VKAPI_ATTR VkResult VKAPI_CALL
CreateComputePipelines(VkDevice handle, VkPipelineCache cache, uint32_t count,
                       const VkComputePipelineCreateInfo *infos,
                       const VkAllocationCallbacks *allocator, VkPipeline *out)
{
    PT_LOCKED;
    struct pt_device *device = pt_device_of(handle);
    for (uint32_t i = 0; i < count; i++) {
        struct pt_known_pipeline *pipeline = new_pipeline();
        if (!pipeline || !add_stage(device, pipeline, &infos[i].stage))
            return VK_ERROR_INITIALIZATION_FAILED;
    }
    VkResult result =
        device->vk.CreateComputePipelines(handle, cache, count, infos, allocator, out);
    note_handles(device, out, count);
    return result;
}

static VKAPI_ATTR void VKAPI_CALL DestroyPipeline(VkDevice handle, VkPipeline pipeline,
                                                  const VkAllocationCallbacks *allocator)
{
    PT_LOCKED;
    struct pt_device *device = pt_device_of(handle);
    pt_map_take(&device->pipelines, PT_KEY(pipeline));
    device->vk.DestroyPipeline(handle, pipeline, allocator);
}

static VKAPI_ATTR void VKAPI_CALL CmdBindPipeline(VkCommandBuffer buffer, VkPipelineBindPoint point,
                                                  VkPipeline handle)
{
    PT_RECORDING(buffer);
    struct pt_known_pipeline *pipeline = pt_map_get(&recording->device->pipelines, PT_KEY(handle));
    vk->CmdBindPipeline(buffer, point, handle);
    if (point > VK_PIPELINE_BIND_POINT_COMPUTE)
        return;
    recording->pipelines[point] = pipeline;
    recording->uses_noted = false;
    if (pipeline && point == VK_PIPELINE_BIND_POINT_GRAPHICS)
        pt_experiment_bind(recording, &pipeline->scissors);
}

void pt_pipelines_note_name(const struct pt_device *device,
                            const VkDebugUtilsObjectNameInfoEXT *info)
{
    struct pt_known_pipeline *pipeline = pt_map_get(&device->pipelines, info->objectHandle);
    struct pt_module *module = pt_map_get(&device->modules, info->objectHandle);
    char **name = pipeline && info->objectType == VK_OBJECT_TYPE_PIPELINE      ? &pipeline->name
                  : module && info->objectType == VK_OBJECT_TYPE_SHADER_MODULE ? &module->name
                                                                               : NULL;
    if (!name)
        return;
    free(*name);
    *name = info->pObjectName ? strndup(info->pObjectName, MOST_NAME_BYTES) : NULL;
}

void pt_pipeline_mark_used(struct pt_known_pipeline *pipeline)
{
    pipeline->used = true;
    PT_EACH (use, &pipeline->shaders)
        use->module->used = true;
}

static void send_pipeline(const struct pt_known_pipeline *known)
{
    struct pt_pipeline pipeline = {.number = known->number, .name = known->name};
    PT_EACH (use, &known->shaders) {
        struct pt_shader shader = {use->module->id, (char *)pt_shader_stage_name(use->stage),
                                   use->entry, use->module->name, use->module->bytes};
        (void)PT_ALLOCATED(PT_APPEND(&pipeline.shaders, shader));
    }
    pt_layer_send(PT_RECORD(PIPELINE, .pipeline = pipeline));
    PT_VEC_FREE(&pipeline.shaders);
}

void pt_pipelines_send(void)
{
    PT_EACH (pipeline, &pipelines)
        if ((*pipeline)->used)
            send_pipeline(*pipeline);
}

const struct pt_hook pt_pipeline_hooks[] = {
    PT_HOOK(CreateGraphicsPipelines),
    PT_HOOK(CreateComputePipelines),
    PT_HOOK(DestroyPipeline),
    PT_HOOK(CmdBindPipeline),
    {0},
};
