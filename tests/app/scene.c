#include "tests/app/scene.h"

#include "tests/app/extension.h"
#include "tests/app/stage.h"

#define BUILD_INPUT VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_BIT_KHR

void scene_require(struct app *app, bool builds_indirectly)
{
    static VkPhysicalDeviceAccelerationStructureFeaturesKHR features = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ACCELERATION_STRUCTURE_FEATURES_KHR};
    extension_require(app, VK_KHR_ACCELERATION_STRUCTURE_EXTENSION_NAME);
    extension_require(app, VK_KHR_DEFERRED_HOST_OPERATIONS_EXTENSION_NAME);
    EXTENSION_REQUIRE_FEATURE(app, features, accelerationStructure);
    if (builds_indirectly)
        EXTENSION_REQUIRE_FEATURE(app, features, accelerationStructureIndirectBuild);
}

static struct scene_structure create_structure(struct app *app, VkAccelerationStructureTypeKHR type,
                                               const VkAccelerationStructureGeometryKHR *geometry,
                                               uint32_t primitives)
{
    VkAccelerationStructureBuildGeometryInfoKHR build = {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_GEOMETRY_INFO_KHR,
        .type = type,
        .flags = VK_BUILD_ACCELERATION_STRUCTURE_ALLOW_UPDATE_BIT_KHR,
        .geometryCount = 1,
        .pGeometries = geometry};
    VkAccelerationStructureBuildSizesInfoKHR sizes = {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_SIZES_INFO_KHR};
    EXTENSION_CALL(app, GetAccelerationStructureBuildSizesKHR, app->gpu.device,
                   VK_ACCELERATION_STRUCTURE_BUILD_TYPE_DEVICE_KHR, &build, &primitives, &sizes);
    const VkBufferCreateInfo room = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                     .size = sizes.accelerationStructureSize,
                                     .usage =
                                         VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_STORAGE_BIT_KHR |
                                         VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT};
    const VkAccelerationStructureCreateInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_CREATE_INFO_KHR,
        .buffer = kit_buffer_create(&app->gpu, &room, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT).handle,
        .size = room.size,
        .type = type};
    KIT_CHECK(EXTENSION_CALL(app, CreateAccelerationStructureKHR, app->gpu.device, &info, NULL,
                             &build.dstAccelerationStructure));
    build.pGeometries = NULL;
    build.scratchData.deviceAddress =
        block_create_on_device(app, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT,
                               sizes.buildScratchSize + sizes.updateScratchSize)
            .address;
    const VkAccelerationStructureBuildRangeInfoKHR range = {.primitiveCount = primitives};
    return (struct scene_structure){
        build.dstAccelerationStructure, *geometry, build, primitives,
        block_create(app, VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT, &range, sizeof range)};
}

static void create_rectangles(struct app *app, struct scene *scene)
{
    static const float corners[6][3] = {{0, 0, 1}, {2, 0, 1}, {2, 1, 1},
                                        {0, 0, 1}, {2, 1, 1}, {0, 1, 1}};
    const VkAccelerationStructureTypeKHR type = VK_ACCELERATION_STRUCTURE_TYPE_BOTTOM_LEVEL_KHR;
    const VkAccelerationStructureGeometryKHR geometry = {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_KHR,
        .geometryType = VK_GEOMETRY_TYPE_TRIANGLES_KHR,
        .geometry.triangles =
            {.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_TRIANGLES_DATA_KHR,
             .vertexFormat = VK_FORMAT_R32G32B32_SFLOAT,
             .vertexData.deviceAddress =
                 block_create(app, BUILD_INPUT, corners, sizeof corners).address,
             .vertexStride = sizeof *corners,
             .maxVertex = KIT_COUNT(corners) - 1,
             .indexType = VK_INDEX_TYPE_NONE_KHR},
        .flags = VK_GEOMETRY_OPAQUE_BIT_KHR};
    scene->rectangle = create_structure(app, type, &geometry, 2);
    scene->copy = create_structure(app, type, &geometry, 2);
}

static void create_top(struct app *app, struct scene *scene)
{
    const VkAccelerationStructureDeviceAddressInfoKHR which = {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_DEVICE_ADDRESS_INFO_KHR,
        .accelerationStructure = scene->copy.handle};
    const VkAccelerationStructureInstanceKHR instance = {
        .transform = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}},
        .mask = 1,
        .accelerationStructureReference =
            EXTENSION_CALL(app, GetAccelerationStructureDeviceAddressKHR, app->gpu.device, &which)};
    const VkAccelerationStructureGeometryKHR geometry = {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_KHR,
        .geometryType = VK_GEOMETRY_TYPE_INSTANCES_KHR,
        .geometry.instances = {
            .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_INSTANCES_DATA_KHR,
            .data.deviceAddress =
                block_create(app, BUILD_INPUT, &instance, sizeof instance).address}};
    scene->top = create_structure(app, VK_ACCELERATION_STRUCTURE_TYPE_TOP_LEVEL_KHR, &geometry, 1);
}

void scene_create(struct app *app, struct scene *scene, const struct tally *tally,
                  VkShaderStageFlags stages)
{
    const struct kit_layout_config layout = {
        .stages = stages,
        .binding_count = 2,
        .bindings = {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                     VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR}};
    create_rectangles(app, scene);
    create_top(app, scene);
    const union kit_descriptor descriptors[] = {
        {.buffer = {tally->block.buffer, tally->block.offset, tally->block.size}},
        {.structure = scene->top.handle}};
    scene->layout = kit_layout_create(&app->gpu, &layout);
    scene->set = kit_set_create(&app->gpu, &scene->layout, descriptors);
}

static void build(const struct app *app, const struct scene *scene, VkCommandBuffer cmd,
                  const char *label, const struct scene_structure *structure,
                  VkBuildAccelerationStructureModeKHR mode)
{
    const VkAccelerationStructureGeometryKHR *geometry = &structure->geometry;
    const VkAccelerationStructureBuildRangeInfoKHR range = {.primitiveCount =
                                                                structure->primitives};
    const VkAccelerationStructureBuildRangeInfoKHR *ranges = &range;
    const uint32_t *most = &structure->primitives, stride = sizeof range;
    VkAccelerationStructureBuildGeometryInfoKHR info = structure->build;
    info.mode = mode;
    /* Vulkan has two ways to list geometries, and a layer must copy both. */
    if (mode == VK_BUILD_ACCELERATION_STRUCTURE_MODE_UPDATE_KHR) {
        info.srcAccelerationStructure = structure->handle;
        info.ppGeometries = &geometry;
    } else {
        info.pGeometries = geometry;
    }
    stage_begin(app, cmd, label);
    if (scene->builds_indirectly)
        EXTENSION_CALL(app, CmdBuildAccelerationStructuresIndirectKHR, cmd, 1, &info,
                       &structure->range.address, &stride, &most);
    else
        EXTENSION_CALL(app, CmdBuildAccelerationStructuresKHR, cmd, 1, &info, &ranges);
    stage_end(app, cmd);
    stage_barrier(cmd);
}

void scene_build(const struct app *app, const struct scene *scene, VkCommandBuffer cmd)
{
    const VkBuildAccelerationStructureModeKHR anew = VK_BUILD_ACCELERATION_STRUCTURE_MODE_BUILD_KHR;
    const VkCopyAccelerationStructureInfoKHR copy = {
        .sType = VK_STRUCTURE_TYPE_COPY_ACCELERATION_STRUCTURE_INFO_KHR,
        .src = scene->rectangle.handle,
        .dst = scene->copy.handle,
        .mode = VK_COPY_ACCELERATION_STRUCTURE_MODE_CLONE_KHR};
    stage_barrier(cmd);
    build(app, scene, cmd, "Build", &scene->rectangle, anew);
    build(app, scene, cmd, "Refit", &scene->rectangle,
          VK_BUILD_ACCELERATION_STRUCTURE_MODE_UPDATE_KHR);
    stage_begin(app, cmd, "Copy");
    EXTENSION_CALL(app, CmdCopyAccelerationStructureKHR, cmd, &copy);
    stage_end(app, cmd);
    stage_barrier(cmd);
    build(app, scene, cmd, "Build top", &scene->top, anew);
}

void scene_destroy(const struct app *app, const struct scene *scene)
{
    const struct scene_structure *const all[] = {&scene->top, &scene->copy, &scene->rectangle};
    for (uint32_t i = 0; i < KIT_COUNT(all); i++)
        EXTENSION_CALL(app, DestroyAccelerationStructureKHR, app->gpu.device, all[i]->handle, NULL);
}
