/* The newer ways to give descriptors to shaders. */
#include "tests/app/cases/cases.h"
#include "tests/app/tally.h"

static struct tally tally;
static struct block descriptors;
static struct kit_layout layout;
static VkPipeline pipeline;

static void add_and_end_frame(struct app *app, VkCommandBuffer cmd, uint32_t groups)
{
    vkCmdBindPipeline(cmd, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
    stage_begin(app, cmd, "Add");
    vkCmdDispatch(cmd, groups, 1, 1);
    stage_end(app, cmd);
    tally_end_frame(app, &tally, cmd);
}

static void require_buffer(struct app *app)
{
    static VkPhysicalDeviceDescriptorBufferFeaturesEXT features = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DESCRIPTOR_BUFFER_FEATURES_EXT};
    extension_require(app, VK_EXT_DESCRIPTOR_BUFFER_EXTENSION_NAME);
    EXTENSION_REQUIRE_FEATURE(app, features, descriptorBuffer);
}

static void setup_buffer(struct app *app)
{
    VkPhysicalDeviceDescriptorBufferPropertiesEXT sizes = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DESCRIPTOR_BUFFER_PROPERTIES_EXT};
    struct kit_layout_config config = app->compute_layout.config;
    VkDeviceSize size, offset;
    extension_properties(app, &sizes);
    config.flags = VK_DESCRIPTOR_SET_LAYOUT_CREATE_DESCRIPTOR_BUFFER_BIT_EXT;
    layout = kit_layout_create(&app->gpu, &config);
    pipeline = kit_compute_create(&app->gpu, &layout, tally_shader,
                                  VK_PIPELINE_CREATE_DESCRIPTOR_BUFFER_BIT_EXT);
    EXTENSION_CALL(app, GetDescriptorSetLayoutSizeEXT, app->gpu.device, layout.set, &size);
    EXTENSION_CALL(app, GetDescriptorSetLayoutBindingOffsetEXT, app->gpu.device, layout.set, 0,
                   &offset);
    tally = tally_create(app);
    descriptors = block_create(app, VK_BUFFER_USAGE_RESOURCE_DESCRIPTOR_BUFFER_BIT_EXT, NULL, size);
    const VkDescriptorAddressInfoEXT place = {.sType =
                                                  VK_STRUCTURE_TYPE_DESCRIPTOR_ADDRESS_INFO_EXT,
                                              .address = tally.block.address,
                                              .range = tally.block.size};
    const VkDescriptorGetInfoEXT info = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_GET_INFO_EXT,
                                         .type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                                         .data.pStorageBuffer = &place};
    EXTENSION_CALL(app, GetDescriptorEXT, app->gpu.device, &info, sizes.storageBufferDescriptorSize,
                   (char *)descriptors.data + offset);
}

/* Dispatch "Add" 2, and pass "Tally" 6. */
static void descriptor_buffer(struct app *app)
{
    const VkDescriptorBufferBindingInfoEXT binding = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_BUFFER_BINDING_INFO_EXT,
        .address = descriptors.address,
        .usage = VK_BUFFER_USAGE_RESOURCE_DESCRIPTOR_BUFFER_BIT_EXT |
                 VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT};
    VkCommandBuffer cmd = tally_begin_frame(app, &tally, 6);
    EXTENSION_CALL(app, CmdBindDescriptorBuffersEXT, cmd, 1, &binding);
    EXTENSION_CALL(app, CmdSetDescriptorBufferOffsetsEXT, cmd, VK_PIPELINE_BIND_POINT_COMPUTE,
                   layout.handle, 0, 1, &(uint32_t){0}, &(VkDeviceSize){0});
    add_and_end_frame(app, cmd, 2);
}

#ifdef VK_EXT_descriptor_heap
enum {
    HEAP_INDEX = 3,   /* of the tally's descriptor */
    HEAP_BYTES = 4096 /* before the part that the driver reserves */
};

static void require_heap(struct app *app)
{
    static VkPhysicalDeviceDescriptorHeapFeaturesEXT features = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DESCRIPTOR_HEAP_FEATURES_EXT};
    extension_require(app, VK_EXT_DESCRIPTOR_HEAP_EXTENSION_NAME);
    EXTENSION_REQUIRE_FEATURE(app, features, descriptorHeap);
    extension_require_wide_flags(app);
}

static void create_heap_pipeline(struct app *app, uint32_t stride)
{
    const VkDescriptorSetAndBindingMappingEXT mapping = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_AND_BINDING_MAPPING_EXT,
        .bindingCount = 1,
        .resourceMask = VK_SPIRV_RESOURCE_TYPE_ALL_EXT,
        .source = VK_DESCRIPTOR_MAPPING_SOURCE_HEAP_WITH_PUSH_INDEX_EXT,
        .sourceData.pushIndex = {.heapIndexStride = stride, .heapArrayStride = stride}};
    const VkShaderDescriptorSetAndBindingMappingInfoEXT mappings = {
        .sType = VK_STRUCTURE_TYPE_SHADER_DESCRIPTOR_SET_AND_BINDING_MAPPING_INFO_EXT,
        .mappingCount = 1,
        .pMappings = &mapping};
    const VkPipelineCreateFlags2CreateInfo flags = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_CREATE_FLAGS_2_CREATE_INFO,
        .flags = VK_PIPELINE_CREATE_2_DESCRIPTOR_HEAP_BIT_EXT};
    VkComputePipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .pNext = &flags,
        .stage = kit_stage_create(&app->gpu, tally_shader, VK_SHADER_STAGE_COMPUTE_BIT)};
    info.stage.pNext = &mappings;
    KIT_CHECK(vkCreateComputePipelines(app->gpu.device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
    KIT_OWN(&app->gpu, PIPELINE, pipeline);
}

static void setup_heap(struct app *app)
{
    VkPhysicalDeviceDescriptorHeapPropertiesEXT sizes = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DESCRIPTOR_HEAP_PROPERTIES_EXT};
    extension_properties(app, &sizes);
    const size_t size = (size_t)sizes.bufferDescriptorSize;
    create_heap_pipeline(app, (uint32_t)size);
    tally = tally_create(app);
    descriptors = block_create(app, VK_BUFFER_USAGE_DESCRIPTOR_HEAP_BIT_EXT, NULL,
                               HEAP_BYTES + sizes.minResourceHeapReservedRange);
    const VkDeviceAddressRangeEXT range = {tally.block.address, tally.block.size};
    const VkResourceDescriptorInfoEXT info = {.sType =
                                                  VK_STRUCTURE_TYPE_RESOURCE_DESCRIPTOR_INFO_EXT,
                                              .type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                                              .data.pAddressRange = &range};
    const VkHostAddressRangeEXT place = {(char *)descriptors.data + HEAP_INDEX * size, size};
    KIT_CHECK(EXTENSION_CALL(app, WriteResourceDescriptorsEXT, app->gpu.device, 1, &info, &place));
}

/* Dispatch "Add" 4, and pass "Tally" 12. */
static void descriptor_heap(struct app *app)
{
    static uint32_t index;
    const VkBindHeapInfoEXT heap = {.sType = VK_STRUCTURE_TYPE_BIND_HEAP_INFO_EXT,
                                    .heapRange = {descriptors.address, descriptors.size},
                                    .reservedRangeOffset = HEAP_BYTES,
                                    .reservedRangeSize = descriptors.size - HEAP_BYTES};
    const VkPushDataInfoEXT push = {.sType = VK_STRUCTURE_TYPE_PUSH_DATA_INFO_EXT,
                                    .data = {&index, sizeof index}};
    VkCommandBuffer cmd = tally_begin_frame(app, &tally, 12);
    EXTENSION_CALL(app, CmdBindResourceHeapEXT, cmd, &heap);
    index = HEAP_INDEX;
    EXTENSION_CALL(app, CmdPushDataEXT, cmd, &push);
    index = 0; /* a layer must have made its own copy */
    add_and_end_frame(app, cmd, 4);
}
#endif

#ifdef VK_KHR_maintenance10
static struct kit_image sources[2];
static VkSampler sampler;
static VkDescriptorSet set;
static VkPipeline pushed_pipeline;

static void require_version2(struct app *app)
{
    static VkPhysicalDeviceMaintenance6FeaturesKHR sixth = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_6_FEATURES_KHR};
    static VkPhysicalDeviceMaintenance10FeaturesKHR tenth = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_10_FEATURES_KHR};
    extension_require(app, VK_KHR_MAINTENANCE_10_EXTENSION_NAME);
    extension_require(app, VK_KHR_MAINTENANCE_6_EXTENSION_NAME);
    extension_require(app, VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME);
    EXTENSION_REQUIRE_FEATURE(app, sixth, maintenance6);
    EXTENSION_REQUIRE_FEATURE(app, tenth, maintenance10);
}

static VkDescriptorImageInfo sampling(const struct kit_image *image)
{
    return (VkDescriptorImageInfo){sampler, image->view, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
}

static void setup_version2(struct app *app)
{
    struct kit_layout_config config = app->graphics_layout.config;
    config.flags = VK_DESCRIPTOR_SET_LAYOUT_CREATE_PUSH_DESCRIPTOR_BIT_KHR;
    layout = kit_layout_create(&app->gpu, &config);
    sampler = kit_sampler_create(&app->gpu, VK_COMPARE_OP_NEVER);
    for (uint32_t i = 0; i < KIT_COUNT(sources); i++)
        sources[i] = app_canvas_create(app, 0);
    set = kit_set_create(&app->gpu, &app->graphics_layout,
                         &(union kit_descriptor){.image = sampling(&sources[0])});
    pipeline = pipelines_create_graphics(app, &(struct pipelines_config){.textured = true});
    pushed_pipeline = pipelines_create_graphics(
        app, &(struct pipelines_config){.textured = true, .layout = &layout});
}

static void sample(const struct app *app, VkCommandBuffer cmd, const char *label,
                   const struct stage_pass *pass)
{
    stage_begin(app, cmd, label);
    stage_begin_rendering(app, cmd, pass);
    stage_draw(app, cmd, pass);
    EXTENSION_CALL(app, CmdEndRendering2KHR, cmd, NULL);
    stage_end(app, cmd);
}

/* Passes "First" 3 and "Second" 6. Then "Bound" 3 samples the first, and "Pushed" 6 the second. */
static void version2(struct app *app)
{
    const VkDescriptorImageInfo second = sampling(&sources[1]);
    const VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                        .descriptorCount = 1,
                                        .descriptorType = layout.config.bindings[0],
                                        .pImageInfo = &second};
    const VkBindDescriptorSetsInfoKHR bind = {.sType =
                                                  VK_STRUCTURE_TYPE_BIND_DESCRIPTOR_SETS_INFO_KHR,
                                              .stageFlags = layout.config.stages,
                                              .layout = app->graphics_layout.handle,
                                              .descriptorSetCount = 1,
                                              .pDescriptorSets = &set};
    const VkPushDescriptorSetInfoKHR push = {.sType =
                                                 VK_STRUCTURE_TYPE_PUSH_DESCRIPTOR_SET_INFO_KHR,
                                             .stageFlags = layout.config.stages,
                                             .layout = layout.handle,
                                             .descriptorWriteCount = 1,
                                             .pDescriptorWrites = &write};
    VkCommandBuffer cmd = queues_begin(app);
    for (uint32_t i = 0; i < KIT_COUNT(sources); i++) {
        struct app aside = *app;
        aside.canvas = sources[i];
        stage_pass(&aside, cmd, i == 0 ? "First" : "Second", &(struct stage_pass){.draws = i + 1});
        stage_transition(cmd, &sources[i], VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
                         second.imageLayout);
    }
    EXTENSION_CALL(app, CmdBindDescriptorSets2KHR, cmd, &bind);
    sample(app, cmd, "Bound", &(struct stage_pass){.draws = 1, .pipeline = pipeline});
    EXTENSION_CALL(app, CmdPushDescriptorSet2KHR, cmd, &push);
    sample(app, cmd, "Pushed",
           &(struct stage_pass){.draws = 2, .load = true, .pipeline = pushed_pipeline});
    submit_last(app, cmd);
}
#endif

const struct app_case descriptor_cases[] = {
    {.name = "descriptor-buffer",
     .require = require_buffer,
     .setup = setup_buffer,
     .frame = descriptor_buffer,
     .needs = APP_NEEDS_ADDRESSES},
#ifdef VK_EXT_descriptor_heap
    {.name = "descriptor-heap",
     .require = require_heap,
     .setup = setup_heap,
     .frame = descriptor_heap,
     .needs = APP_NEEDS_ADDRESSES},
#else
    {.name = "descriptor-heap", .headers_lack = "VK_EXT_descriptor_heap"},
#endif
#ifdef VK_KHR_maintenance10
    {.name = "descriptors2",
     .require = require_version2,
     .setup = setup_version2,
     .frame = version2},
#else
    {.name = "descriptors2", .headers_lack = "VK_KHR_maintenance10"},
#endif
    {0},
};
