#include "agent/sample/hitches.h"

#include <string.h>
#include <time.h>

#include "agent/sample/kit/command.h"
#include "base/clock.h"

/* So that a stack has it under its own name. */
#if __has_attribute(noipa)
#define NAMED __attribute__((noipa))
#else
#define NAMED __attribute__((noinline))
#endif

#define MEGABYTE ((VkDeviceSize)1000000)

static const uint32_t effect_comp[] = {
#include "shaders/sample/effect.comp.inc"
};

struct sample_hitches sample_hitches_create(struct kit_gpu *gpu,
                                            const struct sample_options *options)
{
    const struct kit_layout_config layout = {.stages = VK_SHADER_STAGE_COMPUTE_BIT,
                                             .binding_count = 1,
                                             .bindings = {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER}};
    const VkBufferCreateInfo buffer = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = options->upload.amount * MEGABYTE,
        .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT,
    };
    struct sample_hitches hitches = {.options = options};
    if (options->compile.every)
        hitches.effect_layout = kit_layout_create(gpu, &layout);
    if (options->upload.every) {
        hitches.staging = kit_buffer_create(gpu, &buffer,
                                            VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
                                                VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
        hitches.level = kit_buffer_create(gpu, &buffer, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
        KIT_CHECK(
            vkMapMemory(gpu->device, hitches.staging.memory, 0, VK_WHOLE_SIZE, 0, &hitches.mapped));
    }
    return hitches;
}

/* It reads the clock seldom, so that the time is its own. */
static NAMED void keep_busy(uint32_t milliseconds)
{
    for (uint64_t until_ns = pt_now_ns() + milliseconds * PT_MS; pt_now_ns() < until_ns;)
        for (volatile uint32_t turns = 0; turns < 20000; turns++)
            continue;
}

static NAMED void load_level(uint32_t milliseconds)
{
    struct timespec left = {(time_t)(milliseconds / 1000), (long)(milliseconds % 1000 * PT_MS)};
    while (milliseconds && nanosleep(&left, &left) != 0)
        continue;
}

static void create_effects(struct kit_gpu *gpu, const struct kit_layout *layout, uint32_t steps)
{
    static const char *const names[] = {"water", "foam", "spray"};
    static const VkSpecializationMapEntry entries[] = {{0, 0, 4}, {1, 4, 4}};
    const PFN_vkSetDebugUtilsObjectNameEXT set_name =
        (PFN_vkSetDebugUtilsObjectNameEXT)vkGetInstanceProcAddr(gpu->instance,
                                                                "vkSetDebugUtilsObjectNameEXT");
    const struct kit_owned *mark = gpu->owned;
    VkComputePipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = kit_stage_create(gpu, KIT_SPIRV(effect_comp), VK_SHADER_STAGE_COMPUTE_BIT),
        .layout = layout->handle,
    };
    for (uint32_t i = 0; i < KIT_COUNT(names); i++) {
        const uint32_t constants[] = {steps, (uint32_t)pt_now_ns()};
        const VkSpecializationInfo special = {KIT_COUNT(entries), entries, sizeof constants,
                                              constants};
        VkPipeline pipeline;
        info.stage.pSpecializationInfo = &special;
        KIT_CHECK(vkCreateComputePipelines(gpu->device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
        KIT_OWN(gpu, PIPELINE, pipeline);
        const VkDebugUtilsObjectNameInfoEXT name = {
            .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT,
            .objectType = VK_OBJECT_TYPE_PIPELINE,
            .objectHandle = (uint64_t)pipeline,
            .pObjectName = names[i],
        };
        if (set_name)
            KIT_CHECK(set_name(gpu->device, &name));
    }
    kit_gpu_release(gpu, mark);
}

static NAMED void upload_level(const struct sample_hitches *hitches, const struct kit_gpu *gpu,
                               VkCommandBuffer cmd)
{
    const VkBufferCopy all = {.size = hitches->options->upload.amount * MEGABYTE};
    memset(hitches->mapped, 1, (size_t)all.size);
    kit_label_begin(gpu, cmd, "Upload");
    vkCmdCopyBuffer(cmd, hitches->staging.handle, hitches->level.handle, 1, &all);
    kit_label_end(gpu, cmd);
}

void sample_hitches_run(const struct sample_hitches *hitches, struct kit_gpu *gpu,
                        VkCommandBuffer cmd, uint64_t frame)
{
    const struct sample_options *options = hitches->options;
    keep_busy(sample_hitch_at(options->stall, frame));
    load_level(sample_hitch_at(options->sleep, frame));
    if (sample_hitch_at(options->compile, frame))
        create_effects(gpu, &hitches->effect_layout, options->compile.amount);
    if (sample_hitch_at(options->upload, frame))
        upload_level(hitches, gpu, cmd);
}
