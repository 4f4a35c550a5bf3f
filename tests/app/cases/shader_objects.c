/* Shaders with no pipeline. */
#include "tests/app/cases/cases.h"
#include "tests/app/tally.h"

#ifdef VK_EXT_shader_object
static const VkShaderStageFlagBits stages[] = {
    VK_SHADER_STAGE_VERTEX_BIT, VK_SHADER_STAGE_FRAGMENT_BIT, VK_SHADER_STAGE_COMPUTE_BIT};
static VkShaderEXT shaders[KIT_COUNT(stages)];
static struct tally tally;

static void require(struct app *app)
{
    static VkPhysicalDeviceShaderObjectFeaturesEXT features = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_OBJECT_FEATURES_EXT};
    extension_require(app, VK_EXT_SHADER_OBJECT_EXTENSION_NAME);
    EXTENSION_REQUIRE_FEATURE(app, features, shaderObject);
}

static void setup(struct app *app)
{
    const struct kit_spirv code[] = {pipelines_triangle, pipelines_gradient, tally_shader};
    tally = tally_create(app);
    for (uint32_t i = 0; i < KIT_COUNT(stages); i++) {
        const struct kit_layout *layout =
            stages[i] == VK_SHADER_STAGE_COMPUTE_BIT ? &app->compute_layout : &app->graphics_layout;
        const VkPushConstantRange push = {layout->config.stages, 0, layout->config.push_bytes};
        const VkShaderCreateInfoEXT info = {
            .sType = VK_STRUCTURE_TYPE_SHADER_CREATE_INFO_EXT,
            .stage = stages[i],
            .nextStage = stages[i] == VK_SHADER_STAGE_VERTEX_BIT ? VK_SHADER_STAGE_FRAGMENT_BIT : 0,
            .codeType = VK_SHADER_CODE_TYPE_SPIRV_EXT,
            .codeSize = code[i].size_bytes,
            .pCode = code[i].words,
            .pName = "main",
            .setLayoutCount = 1,
            .pSetLayouts = &layout->set,
            .pushConstantRangeCount = 1,
            .pPushConstantRanges = &push};
        KIT_CHECK(
            EXTENSION_CALL(app, CreateShadersEXT, app->gpu.device, 1, &info, NULL, &shaders[i]));
    }
}

static void set_state(const struct app *app, VkCommandBuffer cmd)
{
    const VkColorComponentFlags all = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT |
                                      VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT;
    vkCmdSetViewportWithCount(cmd, 1, &(VkViewport){0, 0, APP_SIDE, APP_SIDE, 0, 1});
    vkCmdSetScissorWithCount(cmd, 1, &(VkRect2D){.extent = {APP_SIDE, APP_SIDE}});
    vkCmdSetPrimitiveTopology(cmd, VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST);
    vkCmdSetPrimitiveRestartEnable(cmd, VK_FALSE);
    vkCmdSetRasterizerDiscardEnable(cmd, VK_FALSE);
    vkCmdSetCullMode(cmd, VK_CULL_MODE_NONE);
    vkCmdSetFrontFace(cmd, VK_FRONT_FACE_COUNTER_CLOCKWISE);
    vkCmdSetDepthTestEnable(cmd, VK_FALSE);
    vkCmdSetDepthWriteEnable(cmd, VK_FALSE);
    vkCmdSetDepthBiasEnable(cmd, VK_FALSE);
    vkCmdSetStencilTestEnable(cmd, VK_FALSE);
    EXTENSION_CALL(app, CmdSetVertexInputEXT, cmd, 0, NULL, 0, NULL);
    EXTENSION_CALL(app, CmdSetPolygonModeEXT, cmd, VK_POLYGON_MODE_FILL);
    EXTENSION_CALL(app, CmdSetRasterizationSamplesEXT, cmd, VK_SAMPLE_COUNT_1_BIT);
    EXTENSION_CALL(app, CmdSetSampleMaskEXT, cmd, VK_SAMPLE_COUNT_1_BIT, &(VkSampleMask){1});
    EXTENSION_CALL(app, CmdSetAlphaToCoverageEnableEXT, cmd, VK_FALSE);
    EXTENSION_CALL(app, CmdSetColorBlendEnableEXT, cmd, 0, 1, &(VkBool32){VK_FALSE});
    EXTENSION_CALL(app, CmdSetColorWriteMaskEXT, cmd, 0, 1, &all);
}

/* Dispatch "Add" 3; passes "Objects" 6 and "Tally" 9. The last has a pipeline. */
static void shader_objects(struct app *app)
{
    const struct kit_layout *layout = &app->graphics_layout;
    VkCommandBuffer cmd = tally_begin_frame(app, &tally, 9);
    EXTENSION_CALL(app, CmdBindShadersEXT, cmd, KIT_COUNT(stages), stages, shaders);
    vkCmdBindDescriptorSets(cmd, VK_PIPELINE_BIND_POINT_COMPUTE, app->compute_layout.handle, 0, 1,
                            &tally.set, 0, NULL);
    stage_begin(app, cmd, "Add");
    vkCmdDispatch(cmd, 3, 1, 1);
    stage_end(app, cmd);

    stage_begin(app, cmd, "Objects");
    stage_begin_rendering(app, cmd, &(struct stage_pass){0});
    set_state(app, cmd);
    vkCmdPushConstants(cmd, layout->handle, layout->config.stages, 0, layout->config.push_bytes,
                       &(struct pipelines_paint){.gain = 1});
    vkCmdDraw(cmd, 6, 1, 0, 0);
    vkCmdEndRendering(cmd);
    stage_end(app, cmd);
    tally_end_frame(app, &tally, cmd);
}

static void teardown(struct app *app)
{
    for (uint32_t i = 0; i < KIT_COUNT(shaders); i++)
        EXTENSION_CALL(app, DestroyShaderEXT, app->gpu.device, shaders[i], NULL);
}
#endif

const struct app_case shader_object_cases[] = {
#ifdef VK_EXT_shader_object
    {.name = "shader-objects",
     .require = require,
     .setup = setup,
     .frame = shader_objects,
     .teardown = teardown,
     .needs = APP_NEEDS_ADDRESSES},
#else
    {.name = "shader-objects", .headers_lack = "VK_EXT_shader_object"},
#endif
    {0},
};
