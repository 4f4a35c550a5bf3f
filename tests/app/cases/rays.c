/* Acceleration structures, and both ways to trace rays through them. */
#include "tests/app/cases/cases.h"
#include "tests/app/scene.h"

static const uint32_t query_comp[] = {
#include "tests/app/shaders/modern/query.comp.inc"
};
static const uint32_t grid_rgen[] = {
#include "tests/app/shaders/modern/grid.rgen.inc"
};
static const uint32_t grid_rmiss[] = {
#include "tests/app/shaders/modern/grid.rmiss.inc"
};

enum {
    GENERATION,
    MISS,
    HIT,
    GROUPS
};

static const VkTraceRaysIndirectCommandKHR grid = {4, 2, 1};
static struct tally tally;
static struct scene scene;
static VkPipeline pipeline;
static VkStridedDeviceAddressRegionKHR tables[GROUPS];
static VkDeviceAddress grid_address;

static void teardown(struct app *app)
{
    scene_destroy(app, &scene);
}

static void require_pipeline(struct app *app)
{
    static VkPhysicalDeviceRayTracingPipelineFeaturesKHR features = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_TRACING_PIPELINE_FEATURES_KHR};
    extension_require(app, VK_KHR_RAY_TRACING_PIPELINE_EXTENSION_NAME);
    EXTENSION_REQUIRE_FEATURE(app, features, rayTracingPipeline);
    EXTENSION_REQUIRE_FEATURE(app, features, rayTracingPipelineTraceRaysIndirect);
    scene_require(app, false);
}

static void create_pipeline(struct app *app)
{
    const VkPipelineShaderStageCreateInfo stages[] = {
        [GENERATION] =
            kit_stage_create(&app->gpu, KIT_SPIRV(grid_rgen), VK_SHADER_STAGE_RAYGEN_BIT_KHR),
        [MISS] = kit_stage_create(&app->gpu, KIT_SPIRV(grid_rmiss), VK_SHADER_STAGE_MISS_BIT_KHR)};
    VkRayTracingShaderGroupCreateInfoKHR groups[GROUPS];
    for (uint32_t i = 0; i < GROUPS; i++)
        groups[i] = (VkRayTracingShaderGroupCreateInfoKHR){
            .sType = VK_STRUCTURE_TYPE_RAY_TRACING_SHADER_GROUP_CREATE_INFO_KHR,
            .type = i == HIT ? VK_RAY_TRACING_SHADER_GROUP_TYPE_TRIANGLES_HIT_GROUP_KHR
                             : VK_RAY_TRACING_SHADER_GROUP_TYPE_GENERAL_KHR,
            .generalShader = i == HIT ? VK_SHADER_UNUSED_KHR : i,
            .closestHitShader = VK_SHADER_UNUSED_KHR,
            .anyHitShader = VK_SHADER_UNUSED_KHR,
            .intersectionShader = VK_SHADER_UNUSED_KHR};
    const VkRayTracingPipelineCreateInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_RAY_TRACING_PIPELINE_CREATE_INFO_KHR,
        .stageCount = KIT_COUNT(stages),
        .pStages = stages,
        .groupCount = GROUPS,
        .pGroups = groups,
        .maxPipelineRayRecursionDepth = 1,
        .layout = scene.layout.handle};
    KIT_CHECK(EXTENSION_CALL(app, CreateRayTracingPipelinesKHR, app->gpu.device, VK_NULL_HANDLE,
                             VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
    KIT_OWN(&app->gpu, PIPELINE, pipeline);
}

static void setup_pipeline(struct app *app)
{
    VkPhysicalDeviceRayTracingPipelinePropertiesKHR limits = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_TRACING_PIPELINE_PROPERTIES_KHR};
    extension_properties(app, &limits);
    tally = tally_create(app);
    scene_create(app, &scene, &tally, VK_SHADER_STAGE_RAYGEN_BIT_KHR);
    create_pipeline(app);
    for (uint32_t i = 0; i < GROUPS; i++) {
        const uint32_t size = limits.shaderGroupHandleSize;
        const struct block table =
            block_create(app, VK_BUFFER_USAGE_SHADER_BINDING_TABLE_BIT_KHR, NULL, size);
        KIT_CHECK(EXTENSION_CALL(app, GetRayTracingShaderGroupHandlesKHR, app->gpu.device, pipeline,
                                 i, 1, size, table.data));
        tables[i] = (VkStridedDeviceAddressRegionKHR){table.address, size, size};
    }
    grid_address =
        block_create(app, VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT, &grid, sizeof grid).address;
}

/* The stages of scene_build; "Trace" and "Trace indirect", of 8 rays each; pass "Tally" 12. */
static void ray_pipeline(struct app *app)
{
    const VkPipelineBindPoint point = VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR;
    const VkStridedDeviceAddressRegionKHR none = {0};
    VkCommandBuffer cmd = tally_begin_frame(app, &tally, 12);
    scene_build(app, &scene, cmd);
    vkCmdBindPipeline(cmd, point, pipeline);
    vkCmdBindDescriptorSets(cmd, point, scene.layout.handle, 0, 1, &scene.set, 0, NULL);
    stage_begin(app, cmd, "Trace");
    EXTENSION_CALL(app, CmdTraceRaysKHR, cmd, &tables[GENERATION], &tables[MISS], &tables[HIT],
                   &none, grid.width, grid.height, grid.depth);
    stage_end(app, cmd);
    stage_barrier(cmd);
    stage_begin(app, cmd, "Trace indirect");
    EXTENSION_CALL(app, CmdTraceRaysIndirectKHR, cmd, &tables[GENERATION], &tables[MISS],
                   &tables[HIT], &none, grid_address);
    stage_end(app, cmd);
    tally_end_frame(app, &tally, cmd);
}

static void require_query(struct app *app)
{
    static VkPhysicalDeviceRayQueryFeaturesKHR features = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_QUERY_FEATURES_KHR};
    extension_require(app, VK_KHR_RAY_QUERY_EXTENSION_NAME);
    EXTENSION_REQUIRE_FEATURE(app, features, rayQuery);
    scene_require(app, scene.builds_indirectly);
}

static void require_indirect_build(struct app *app)
{
    scene.builds_indirectly = true;
    require_query(app);
}

static void setup_query(struct app *app)
{
    tally = tally_create(app);
    scene_create(app, &scene, &tally, VK_SHADER_STAGE_COMPUTE_BIT);
    pipeline = kit_compute_create(&app->gpu, &scene.layout, KIT_SPIRV(query_comp), 0);
}

/* The stages of scene_build; dispatch "Query" 8; pass "Tally" 6. */
static void ray_query(struct app *app)
{
    VkCommandBuffer cmd = tally_begin_frame(app, &tally, 6);
    scene_build(app, &scene, cmd);
    stage_begin(app, cmd, "Query");
    kit_bind(cmd, &scene.layout, pipeline, scene.set, NULL);
    vkCmdDispatch(cmd, 1, 1, 1);
    stage_end(app, cmd);
    tally_end_frame(app, &tally, cmd);
}

#define RAY_CASE(title, requirements, preparation, work)                                           \
    {                                                                                              \
        .name = (title), .require = (requirements), .setup = (preparation), .frame = (work),       \
        .teardown = teardown, .needs = APP_NEEDS_ADDRESSES                                         \
    }

const struct app_case ray_cases[] = {
    RAY_CASE("ray-pipeline", require_pipeline, setup_pipeline, ray_pipeline),
    RAY_CASE("ray-query", require_query, setup_query, ray_query),
    RAY_CASE("indirect-build", require_indirect_build, setup_query, ray_query),
    {0},
};
