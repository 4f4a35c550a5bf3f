#include "agent/layer/objects/pipelines.h"

#include "agent/layer/core/chain.h"
#include "agent/layer/objects/images.h"
#include "agent/layer/objects/pipeline_info.h"

#include <stdio.h>

void pt_pipeline_release(void *record)
{
    struct pt_known_pipeline *pipeline = record;
    if (!pipeline || --pipeline->users > 0)
        return;
    PT_EACH (library, &pipeline->libraries)
        pt_pipeline_release(*library);
    PT_VEC_FREE(&pipeline->libraries);
    PT_VEC_FREE(&pipeline->modules);
    pt_arena_free(&pipeline->arena);
    free(pipeline->name);
    free(pipeline);
}

struct pt_known_pipeline *pt_pipeline_new_fixed(const char *what)
{
    struct pt_known_pipeline *pipeline = calloc(1, sizeof *pipeline);
    if (pipeline) {
        pipeline->users = 1;
        pt_arena_refuse(&pipeline->arena, pipeline, what);
    }
    return pipeline;
}

bool pt_pipeline_name_stages(struct pt_known_pipeline *pipeline,
                             const VkPipelineShaderStageCreateInfo *stages, uint32_t count)
{
    VkPipelineShaderStageCreateInfo *own =
        pt_arena_copy(&pipeline->arena, stages, count * sizeof *own);
    for (uint32_t i = 0; own && i < count; i++)
        own[i] = (VkPipelineShaderStageCreateInfo){
            .stage = stages[i].stage, .pName = pt_arena_string(&pipeline->arena, stages[i].pName)};
    pipeline->stages = own;
    return !pipeline->arena.is_broken;
}

static bool add_stage(const struct pt_vk_device *device, struct pt_known_pipeline *pipeline,
                      const VkPipelineShaderStageCreateInfo *stage)
{
    const VkShaderModuleCreateInfo *code =
        pt_chain_find(stage->pNext, VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO);
    struct pt_module *module = stage->module
                                   ? pt_table_get(&device->objects->modules, PT_KEY(stage->module))
                               : code ? pt_module_adopt(code)
                                      : NULL;
    if (!module)
        pt_arena_refuse(&pipeline->arena, stage, "a shader that came without its SPIR-V");
    return PT_APPEND(&pipeline->modules, module);
}

static bool add_libraries(const struct pt_vk_device *device, struct pt_known_pipeline *pipeline,
                          const VkPipelineLibraryCreateInfoKHR *linked)
{
    for (uint32_t i = 0; linked && i < linked->libraryCount; i++) {
        struct pt_known_pipeline *library = pt_pipeline_of(device, linked->pLibraries[i]);
        if (!library && *pipeline->arena.refusal)
            continue; /* a ray tracing library whose making was deferred */
        if (!library || !PT_APPEND(&pipeline->libraries, library))
            return false;
        library->users++;
        pipeline->scissors = PT_MAX(pipeline->scissors, library->scissors);
    }
    return true;
}

static bool describe_graphics(const struct pt_vk_device *device, struct pt_known_pipeline *pipeline,
                              const VkGraphicsPipelineCreateInfo *info)
{
    const VkGraphicsPipelineLibraryFlagsEXT parts = pt_graphics_info_parts(info);
    VkGraphicsPipelineCreateInfo *own = &pipeline->graphics;
    bool ok = add_libraries(
        device, pipeline,
        pt_chain_find(info->pNext, VK_STRUCTURE_TYPE_PIPELINE_LIBRARY_CREATE_INFO_KHR));
    *own = *info;
    pt_graphics_info_own(device, &pipeline->arena, own);
    pipeline->stages = own->pStages;
    for (uint32_t i = 0; ok && pipeline->modules.count < own->stageCount; i++)
        if (pt_parts_have_stage(parts, info->pStages[i].stage))
            ok = add_stage(device, pipeline, &info->pStages[i]);
    if (!(parts & PT_PART_GEOMETRY))
        return ok;
    pipeline->scissors = pt_state_is_dynamic(info, VK_DYNAMIC_STATE_SCISSOR_WITH_COUNT)
                             ? PT_SCISSORS_WITH_COUNT
                         : !own->pViewportState           ? PT_SCISSORS_NONE
                         : own->pViewportState->pScissors ? PT_SCISSORS_STATIC
                                                          : PT_SCISSORS_DYNAMIC;
    return ok;
}

static bool describe_compute(const struct pt_vk_device *device, struct pt_known_pipeline *pipeline,
                             const VkComputePipelineCreateInfo *info)
{
    pipeline->is_compute = true;
    pipeline->compute = *info;
    pipeline->stages = &pipeline->compute.stage;
    pt_compute_info_own(&pipeline->arena, &pipeline->compute);
    return add_stage(device, pipeline, &info->stage);
}

/* With one of the two infos. */
static void note(const struct pt_vk_device *device, VkPipeline handle,
                 const VkGraphicsPipelineCreateInfo *graphics,
                 const VkComputePipelineCreateInfo *compute)
{
    struct pt_known_pipeline *pipeline = handle ? malloc(sizeof *pipeline) : NULL;
    if (!handle || !PT_TRACKED(pipeline))
        return;
    *pipeline = (struct pt_known_pipeline){.users = 1, .arena.keeper = &device->keeper};
    const bool ok = graphics ? describe_graphics(device, pipeline, graphics)
                             : describe_compute(device, pipeline, compute);
    if (!PT_TRACKED(ok && !pipeline->arena.is_broken &&
                    pt_table_put(&device->objects->pipelines, PT_KEY(handle), pipeline)))
        pt_pipeline_release(pipeline);
}

static VKAPI_ATTR VkResult VKAPI_CALL
CreateGraphicsPipelines(VkDevice handle, VkPipelineCache cache, uint32_t count,
                        const VkGraphicsPipelineCreateInfo *infos,
                        const VkAllocationCallbacks *allocator, VkPipeline *out)
{
    const struct pt_vk_device *device = pt_device_of(handle);
    const VkResult result =
        device->vk->CreateGraphicsPipelines(handle, cache, count, infos, allocator, out);
    for (uint32_t i = 0; i < count; i++)
        note(device, out[i], &infos[i], NULL);
    return result;
}

static VKAPI_ATTR VkResult VKAPI_CALL
CreateComputePipelines(VkDevice handle, VkPipelineCache cache, uint32_t count,
                       const VkComputePipelineCreateInfo *infos,
                       const VkAllocationCallbacks *allocator, VkPipeline *out)
{
    const struct pt_vk_device *device = pt_device_of(handle);
    const VkResult result =
        device->vk->CreateComputePipelines(handle, cache, count, infos, allocator, out);
    for (uint32_t i = 0; i < count; i++)
        note(device, out[i], NULL, &infos[i]);
    return result;
}

static void note_rays(const struct pt_vk_device *device, VkPipeline handle,
                      const VkRayTracingPipelineCreateInfoKHR *info)
{
    struct pt_known_pipeline *pipeline = pt_pipeline_new_fixed("ray tracing shaders");
    bool ok = pipeline && pt_pipeline_name_stages(pipeline, info->pStages, info->stageCount) &&
              add_libraries(device, pipeline, info->pLibraryInfo);
    for (uint32_t i = 0; ok && i < info->stageCount; i++)
        ok = add_stage(device, pipeline, &info->pStages[i]);
    if (!PT_TRACKED(ok && pt_table_put(&device->objects->pipelines, PT_KEY(handle), pipeline)))
        pt_pipeline_release(pipeline);
}

static VKAPI_ATTR VkResult VKAPI_CALL CreateRayTracingPipelinesKHR(
    VkDevice handle, VkDeferredOperationKHR operation, VkPipelineCache cache, uint32_t count,
    const VkRayTracingPipelineCreateInfoKHR *infos, const VkAllocationCallbacks *allocator,
    VkPipeline *out)
{
    const struct pt_vk_device *device = pt_device_of(handle);
    const VkResult result = device->vk->CreateRayTracingPipelinesKHR(handle, operation, cache,
                                                                     count, infos, allocator, out);
    /* A deferred operation writes its handles later. */
    for (uint32_t i = 0; result != VK_OPERATION_DEFERRED_KHR && i < count; i++)
        if (out[i])
            note_rays(device, out[i], &infos[i]);
    return result;
}

PT_DESTROY_HOOK(DestroyPipeline, VkPipeline, pipelines, pt_pipeline_release)

static void note_name(const struct pt_vk_device *device, VkObjectType type, uint64_t key,
                      const char *name)
{
    struct pt_known_pipeline *pipeline =
        type == VK_OBJECT_TYPE_PIPELINE ? pt_table_get(&device->objects->pipelines, key) : NULL;
    struct pt_module *module =
        type == VK_OBJECT_TYPE_SHADER_MODULE ? pt_table_get(&device->objects->modules, key) : NULL;
    struct pt_image *image =
        type == VK_OBJECT_TYPE_IMAGE ? pt_table_get(&device->objects->images, key) : NULL;
    PT_LOCKED(&pt_names_mutex);
    if (image)
        snprintf(image->name, sizeof image->name, "%s", name ? name : "");
    if (module)
        snprintf(module->name, sizeof module->name, "%s", name ? name : "");
    if (pipeline) {
        free(pipeline->name);
        pipeline->name = name ? strndup(name, PT_MOST_NAME_BYTES) : NULL;
    }
}

static VKAPI_ATTR VkResult VKAPI_CALL
SetDebugUtilsObjectNameEXT(VkDevice handle, const VkDebugUtilsObjectNameInfoEXT *info)
{
    const struct pt_vk_device *device = pt_device_of(handle);
    note_name(device, info->objectType, info->objectHandle, info->pObjectName);
    return device->vk->SetDebugUtilsObjectNameEXT(handle, info);
}

const struct pt_hook pt_pipeline_hooks[] = {
    PT_HOOK(CreateGraphicsPipelines),      PT_HOOK(CreateComputePipelines),
    PT_HOOK(CreateRayTracingPipelinesKHR), PT_HOOK(DestroyPipeline),
    PT_HOOK(SetDebugUtilsObjectNameEXT),   {0}};
