/* passtime-shader-app KIND FILE...: draws five frames with the SPIR-V in those files.
 *
 *   pipeline FRAGMENT                     "Water" covers a window of 256x256 with that shader
 *   objects VERTEX FRAGMENT COMPUTE       shader objects: "Objects" draws without the fragment
 *                                         shader and then with it, and "Sim" dispatches
 *   rays RAYGEN MISS                      "Rays" traces; the miss shader is in a library */
#include "tests/cases/frame.h"

#include <stdio.h>
#include <string.h>

#define CALL(name) ((PFN_##name)vkGetDeviceProcAddr(gpu.device, #name))

enum {
    FRAMES = 5,
    MOST_WORDS = 65536,
};

struct code {
    uint32_t words[MOST_WORDS];
    size_t size;
};

/* It lasts until the next call. */
static const struct code *read_code(const char *path)
{
    static struct code code;
    FILE *file = fopen(path, "rb");
    NEED(file);
    code.size = fread(code.words, 1, sizeof code.words, file);
    NEED(feof(file));
    fclose(file);
    return &code;
}

static VkShaderModule read_module(const char *path)
{
    const struct code *code = read_code(path);
    return make_shader(code->words, code->size);
}

static void run_pipeline(char *const *paths)
{
    open_instance();
    open_device((struct device_needs){0});
    open_window(&main_window, 4 * SIDE);
    main_window.pipeline = make_graphics(
        (struct graphics_config){read_module(paths[0]), VK_FORMAT_B8G8R8A8_UNORM, gpu.layout});
    for (uint32_t n = 1; n <= FRAMES; n++) {
        VkCommandBuffer c = begin_frame(n);
        const uint32_t index = acquire_image(&main_window, n);
        record_show(c, &main_window, index, "Water", n);
        submit_batch((struct batch){end_commands(c), main_window.acquired[n % IN_FLIGHT],
                                    main_window.drawn[index], gpu.fences[n % IN_FLIGHT]});
        present_image(&main_window, index);
    }
}

#ifdef VK_EXT_shader_object
static VkShaderEXT read_object(const char *path, VkShaderStageFlagBits stage)
{
    const struct code *code = read_code(path);
    const VkShaderCreateInfoEXT info = {
        S(SHADER_CREATE_INFO_EXT),
        .stage = stage,
        .nextStage = stage == VK_SHADER_STAGE_VERTEX_BIT ? VK_SHADER_STAGE_FRAGMENT_BIT : 0,
        VK_SHADER_CODE_TYPE_SPIRV_EXT,
        code->size,
        code->words,
        "main"};
    VkShaderEXT shader;
    OK(CALL(vkCreateShadersEXT)(gpu.device, 1, &info, NULL, &shader));
    return shader;
}

/* With nothing rasterised, a draw needs little state. */
static void set_state(VkCommandBuffer c)
{
    vkCmdSetViewportWithCount(c, 1, &(VkViewport){0, 0, SIDE, SIDE, 0, 1});
    vkCmdSetScissorWithCount(c, 1, &(VkRect2D){.extent = {SIDE, SIDE}});
    vkCmdSetRasterizerDiscardEnable(c, VK_TRUE);
    vkCmdSetPrimitiveTopology(c, VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST);
    vkCmdSetPrimitiveRestartEnable(c, VK_FALSE);
    CALL(vkCmdSetVertexInputEXT)(c, 0, NULL, 0, NULL);
}

static void run_objects(char *const *paths)
{
    const VkShaderStageFlagBits stages[] = {VK_SHADER_STAGE_COMPUTE_BIT, VK_SHADER_STAGE_VERTEX_BIT,
                                            VK_SHADER_STAGE_FRAGMENT_BIT};
    VkPhysicalDeviceShaderObjectFeaturesEXT features = {
        S(PHYSICAL_DEVICE_SHADER_OBJECT_FEATURES_EXT), .shaderObject = 1};
    start_with((struct device_needs){.extensions = {"VK_EXT_shader_object"}, &features});
    const VkShaderEXT first[] = {read_object(paths[2], stages[0]), read_object(paths[0], stages[1]),
                                 VK_NULL_HANDLE};
    VkShaderEXT fragment = read_object(paths[1], stages[2]);
    for (uint32_t n = 1; n <= FRAMES; n++) {
        VkCommandBuffer c = begin_frame(n);
        CALL(vkCmdBindShadersEXT)(c, KIT_COUNT(stages), stages, first);
        set_state(c);
        open_label(c, "Objects");
        vkCmdBeginRendering(c,
                            &(VkRenderingInfo){S(RENDERING_INFO), .renderArea.extent = {SIDE, SIDE},
                                               .layerCount = 1});
        vkCmdDraw(c, 3, 1, 0, 0);
        CALL(vkCmdBindShadersEXT)(c, 1, &stages[2], &fragment);
        vkCmdDraw(c, 3, 1, 0, 0);
        vkCmdEndRendering(c);
        gpu.end_label(c);
        open_label(c, "Sim");
        vkCmdDispatch(c, 1, 1, 1);
        gpu.end_label(c);
        end_frame(n);
    }
}
#endif

/* A pipeline of one shader, which links the library if there is one, and else is a library. */
static VkPipeline make_rays(const char *path, VkShaderStageFlagBits kind, VkPipeline library)
{
    const VkPipelineShaderStageCreateInfo stage = {S(PIPELINE_SHADER_STAGE_CREATE_INFO),
                                                   .stage = kind, read_module(path), "main"};
    const VkRayTracingShaderGroupCreateInfoKHR group = {S(RAY_TRACING_SHADER_GROUP_CREATE_INFO_KHR),
                                                        .generalShader = 0, VK_SHADER_UNUSED_KHR,
                                                        VK_SHADER_UNUSED_KHR, VK_SHADER_UNUSED_KHR};
    const VkPipelineLibraryCreateInfoKHR linked = {S(PIPELINE_LIBRARY_CREATE_INFO_KHR), NULL, 1,
                                                   &library};
    const VkRayTracingPipelineInterfaceCreateInfoKHR interface = {
        S(RAY_TRACING_PIPELINE_INTERFACE_CREATE_INFO_KHR), NULL, 16, 8};
    const VkRayTracingPipelineCreateInfoKHR info = {S(RAY_TRACING_PIPELINE_CREATE_INFO_KHR),
                                                    NULL,
                                                    library ? 0
                                                            : VK_PIPELINE_CREATE_LIBRARY_BIT_KHR,
                                                    1,
                                                    &stage,
                                                    1,
                                                    &group,
                                                    1,
                                                    library ? &linked : NULL,
                                                    &interface,
                                                    .layout = gpu.layout};
    VkPipeline pipeline;
    OK(CALL(vkCreateRayTracingPipelinesKHR)(gpu.device, VK_NULL_HANDLE, VK_NULL_HANDLE, 1, &info,
                                            NULL, &pipeline));
    vkDestroyShaderModule(gpu.device, stage.module, NULL);
    return pipeline;
}

static void run_rays(char *const *paths)
{
    const uint32_t handle_bytes = 32, alignment = 64; /* the most that a driver may ask for */
    VkPhysicalDeviceRayTracingPipelineFeaturesKHR features = {
        S(PHYSICAL_DEVICE_RAY_TRACING_PIPELINE_FEATURES_KHR), .rayTracingPipeline = 1};
    start_with((struct device_needs){
        .addresses = true,
        .extensions = {"VK_KHR_ray_tracing_pipeline", "VK_KHR_acceleration_structure",
                       "VK_KHR_deferred_host_operations", "VK_KHR_pipeline_library"},
        &features});
    VkPipeline pipeline = make_rays(paths[0], VK_SHADER_STAGE_RAYGEN_BIT_KHR,
                                    make_rays(paths[1], VK_SHADER_STAGE_MISS_BIT_KHR, 0));
    const struct buffer table = make_buffer(4096, VK_BUFFER_USAGE_SHADER_BINDING_TABLE_BIT_KHR |
                                                      VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT);
    const VkDeviceAddress start = vkGetBufferDeviceAddress(
        gpu.device,
        &(VkBufferDeviceAddressInfo){S(BUFFER_DEVICE_ADDRESS_INFO), NULL, table.handle});
    const VkDeviceSize offset = -start % alignment;
    const VkStridedDeviceAddressRegionKHR raygen = {start + offset, handle_bytes, handle_bytes},
                                          none = {0};
    OK(CALL(vkGetRayTracingShaderGroupHandlesKHR)(gpu.device, pipeline, 0, 1, handle_bytes,
                                                  (char *)table.words + offset));
    for (uint32_t n = 1; n <= FRAMES; n++) {
        VkCommandBuffer c = begin_frame(n);
        vkCmdBindPipeline(c, VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR, pipeline);
        open_label(c, "Rays");
        CALL(vkCmdTraceRaysKHR)(c, &raygen, &none, &none, &none, 8, 8, 1);
        gpu.end_label(c);
        end_frame(n);
    }
}

int main(int argc, char **argv)
{
    if (argc == 3 && strcmp(argv[1], "pipeline") == 0)
        run_pipeline(argv + 2);
#ifdef VK_EXT_shader_object
    else if (argc == 5 && strcmp(argv[1], "objects") == 0)
        run_objects(argv + 2);
#endif
    else if (argc == 4 && strcmp(argv[1], "rays") == 0)
        run_rays(argv + 2);
    else
        kit_exit(KIT_USAGE, "this build has no such kind, or the number of files is wrong");
    OK(vkDeviceWaitIdle(gpu.device));
    return 0;
}
