#include "tests/cases/gpu.h"

static const uint32_t cover_vert[] = {
#include "tests/cases/shaders/cover.vert.inc"
};
static const uint32_t flat_frag[] = {
#include "tests/cases/shaders/flat.frag.inc"
};
static const uint32_t count_comp[] = {
#include "tests/cases/shaders/count.comp.inc"
};

struct gpu gpu;

static VkDeviceMemory allocate(VkMemoryRequirements needs, VkMemoryPropertyFlags flags,
                               bool addressed)
{
    VkPhysicalDeviceMemoryProperties all;
    vkGetPhysicalDeviceMemoryProperties(gpu.physical, &all);
    uint32_t type = 0;
    while (!(needs.memoryTypeBits >> type & 1) ||
           (all.memoryTypes[type].propertyFlags & flags) != flags)
        type++;
    VkMemoryAllocateFlagsInfo more = {S(MEMORY_ALLOCATE_FLAGS_INFO),
                                      .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
    VkDeviceMemory memory;
    OK(vkAllocateMemory(gpu.device,
                        &(VkMemoryAllocateInfo){S(MEMORY_ALLOCATE_INFO), addressed ? &more : NULL,
                                                needs.size, type},
                        NULL, &memory));
    return memory;
}

struct buffer make_buffer(VkDeviceSize size, VkBufferUsageFlags usage)
{
    struct buffer b;
    VkMemoryRequirements needs;
    OK(vkCreateBuffer(gpu.device,
                      &(VkBufferCreateInfo){S(BUFFER_CREATE_INFO), .size = size, .usage = usage},
                      NULL, &b.handle));
    vkGetBufferMemoryRequirements(gpu.device, b.handle, &needs);
    VkDeviceMemory memory =
        allocate(needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
                 usage & VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT);
    OK(vkBindBufferMemory(gpu.device, b.handle, memory, 0));
    OK(vkMapMemory(gpu.device, memory, 0, VK_WHOLE_SIZE, 0, (void **)&b.words));
    return b;
}

VkImageView make_view(VkImage image, VkFormat format)
{
    VkImageView made;
    OK(vkCreateImageView(gpu.device,
                         &(VkImageViewCreateInfo){S(IMAGE_VIEW_CREATE_INFO), .image = image,
                                                  .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                                  .format = format,
                                                  .subresourceRange = WHOLE_COLOUR},
                         NULL, &made));
    return made;
}

struct image make_image(VkImageUsageFlags usage)
{
    struct image i;
    VkMemoryRequirements needs;
    OK(vkCreateImage(gpu.device,
                     &(VkImageCreateInfo){S(IMAGE_CREATE_INFO), .imageType = VK_IMAGE_TYPE_2D,
                                          .format = RGBA, .extent = {SIDE, SIDE, 1}, .mipLevels = 1,
                                          .arrayLayers = 1, .samples = 1, .usage = usage},
                     NULL, &i.handle));
    vkGetImageMemoryRequirements(gpu.device, i.handle, &needs);
    OK(vkBindImageMemory(gpu.device, i.handle, allocate(needs, 0, false), 0));
    i.view = make_view(i.handle, RGBA);
    return i;
}

VkShaderModule make_shader(const uint32_t *code, size_t size)
{
    VkShaderModule module;
    OK(vkCreateShaderModule(
        gpu.device,
        &(VkShaderModuleCreateInfo){S(SHADER_MODULE_CREATE_INFO), .codeSize = size, .pCode = code},
        NULL, &module));
    return module;
}

VkShaderModule make_flat_shader(void)
{
    return SHADER(flat_frag);
}

VkShaderModule make_count_shader(void)
{
    return SHADER(count_comp);
}

VkPipeline make_graphics(struct graphics_config config)
{
    const VkPipelineShaderStageCreateInfo stages[] = {
        {S(PIPELINE_SHADER_STAGE_CREATE_INFO), .stage = VK_SHADER_STAGE_VERTEX_BIT,
         SHADER(cover_vert), "main"},
        {S(PIPELINE_SHADER_STAGE_CREATE_INFO), .stage = VK_SHADER_STAGE_FRAGMENT_BIT,
         config.fragment, "main"}};
    const VkPipelineRenderingCreateInfo rendering = {S(PIPELINE_RENDERING_CREATE_INFO),
                                                     .colorAttachmentCount = 1, &config.format};
    const VkPipelineVertexInputStateCreateInfo input = {S(PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO)};
    const VkPipelineInputAssemblyStateCreateInfo assembly = {
        S(PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO),
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkPipelineViewportStateCreateInfo viewport = {S(PIPELINE_VIEWPORT_STATE_CREATE_INFO),
                                                        .viewportCount = 1, .scissorCount = 1};
    const VkPipelineRasterizationStateCreateInfo raster = {
        S(PIPELINE_RASTERIZATION_STATE_CREATE_INFO), .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo samples = {S(PIPELINE_MULTISAMPLE_STATE_CREATE_INFO),
                                                          .rasterizationSamples = 1};
    const VkPipelineColorBlendAttachmentState attachment = {
        config.adds, VK_BLEND_FACTOR_ONE, VK_BLEND_FACTOR_ONE, .colorWriteMask = 15};
    const VkPipelineColorBlendStateCreateInfo blend = {S(PIPELINE_COLOR_BLEND_STATE_CREATE_INFO),
                                                       .attachmentCount = 1, &attachment};
    const VkDynamicState states[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    const VkPipelineDynamicStateCreateInfo dynamic = {S(PIPELINE_DYNAMIC_STATE_CREATE_INFO),
                                                      .dynamicStateCount = 2, states};
    const VkGraphicsPipelineCreateInfo info = {S(GRAPHICS_PIPELINE_CREATE_INFO),
                                               config.pass ? NULL : &rendering,
                                               .stageCount = 2,
                                               stages,
                                               &input,
                                               &assembly,
                                               NULL,
                                               &viewport,
                                               &raster,
                                               &samples,
                                               NULL,
                                               &blend,
                                               &dynamic,
                                               config.layout,
                                               config.pass};
    VkPipeline pipeline;
    OK(vkCreateGraphicsPipelines(gpu.device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
    for (uint32_t i = 0; i < KIT_COUNT(stages); i++)
        vkDestroyShaderModule(gpu.device, stages[i].module, NULL);
    return pipeline;
}

VkPipeline make_compute(VkShaderModule module, VkPipelineLayout layout)
{
    VkPipeline pipeline;
    OK(vkCreateComputePipelines(gpu.device, 0, 1,
                                &(VkComputePipelineCreateInfo){
                                    S(COMPUTE_PIPELINE_CREATE_INFO),
                                    .stage = {S(PIPELINE_SHADER_STAGE_CREATE_INFO),
                                              .stage = VK_SHADER_STAGE_COMPUTE_BIT, module, "main"},
                                    layout},
                                NULL, &pipeline));
    vkDestroyShaderModule(gpu.device, module, NULL);
    return pipeline;
}

VkCommandPool make_pool(void)
{
    VkCommandPool pool;
    OK(vkCreateCommandPool(
        gpu.device,
        &(VkCommandPoolCreateInfo){S(COMMAND_POOL_CREATE_INFO), NULL,
                                   VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT, 0},
        NULL, &pool));
    return pool;
}

VkCommandBuffer make_commands(VkCommandPool pool, VkCommandBufferLevel level)
{
    VkCommandBuffer c;
    OK(vkAllocateCommandBuffers(
        gpu.device,
        &(VkCommandBufferAllocateInfo){S(COMMAND_BUFFER_ALLOCATE_INFO), NULL, pool, level, 1}, &c));
    return c;
}

VkCommandBuffer make_primary(void)
{
    return make_commands(gpu.pool, VK_COMMAND_BUFFER_LEVEL_PRIMARY);
}

VkFence make_fence(bool signalled)
{
    VkFence f;
    OK(vkCreateFence(gpu.device, &(VkFenceCreateInfo){S(FENCE_CREATE_INFO), .flags = signalled},
                     NULL, &f));
    return f;
}

VkSemaphore make_semaphore(VkSemaphoreType type)
{
    VkSemaphore s;
    OK(vkCreateSemaphore(gpu.device,
                         &(VkSemaphoreCreateInfo){S(SEMAPHORE_CREATE_INFO),
                                                  &(VkSemaphoreTypeCreateInfo){
                                                      S(SEMAPHORE_TYPE_CREATE_INFO), NULL, type}},
                         NULL, &s));
    return s;
}

VkQueryPool make_queries(VkQueryType type, uint32_t count)
{
    const VkQueryPoolCreateInfo info = {S(QUERY_POOL_CREATE_INFO), .queryType = type, count};
    VkQueryPool pool;
    OK(vkCreateQueryPool(gpu.device, &info, NULL, &pool));
    return pool;
}

void open_instance(void)
{
    const char *extensions[] = {"VK_KHR_surface", "VK_KHR_xcb_surface", "VK_EXT_debug_utils"};
    OK(vkCreateInstance(
        &(VkInstanceCreateInfo){
            S(INSTANCE_CREATE_INFO),
            .pApplicationInfo =
                &(VkApplicationInfo){S(APPLICATION_INFO), .apiVersion = VK_API_VERSION_1_3},
            .enabledExtensionCount = KIT_COUNT(extensions), extensions},
        NULL, &gpu.instance));
    OK(vkEnumeratePhysicalDevices(gpu.instance, &(uint32_t){1}, &gpu.physical));
    gpu.begin_label = (PFN_vkCmdBeginDebugUtilsLabelEXT)vkGetInstanceProcAddr(
        gpu.instance, "vkCmdBeginDebugUtilsLabelEXT");
    gpu.end_label = (PFN_vkCmdEndDebugUtilsLabelEXT)vkGetInstanceProcAddr(
        gpu.instance, "vkCmdEndDebugUtilsLabelEXT");
}

static void make_device(struct device_needs needs)
{
    const char *extensions[2 + KIT_COUNT(needs.extensions)] = {"VK_KHR_swapchain",
                                                               "VK_KHR_push_descriptor"};
    uint32_t count = needs.push_descriptors ? 2 : 1;
    for (size_t i = 0; i < KIT_COUNT(needs.extensions) && needs.extensions[i]; i++)
        extensions[count++] = needs.extensions[i];
    const VkDeviceQueueCreateInfo queue = {S(DEVICE_QUEUE_CREATE_INFO), .queueCount = 1,
                                           &(float){1}};
    VkPhysicalDeviceVulkan13Features v13 = {S(PHYSICAL_DEVICE_VULKAN_1_3_FEATURES),
                                            needs.features,
                                            .inlineUniformBlock = 1,
                                            .descriptorBindingInlineUniformBlockUpdateAfterBind = 1,
                                            .synchronization2 = 1,
                                            .dynamicRendering = 1,
                                            .maintenance4 = 1};
    const VkPhysicalDeviceVulkan12Features v12 = {S(PHYSICAL_DEVICE_VULKAN_1_2_FEATURES), &v13,
                                                  .hostQueryReset = 1, .timelineSemaphore = 1,
                                                  .bufferDeviceAddress = needs.addresses};
    const VkDeviceCreateInfo info = {S(DEVICE_CREATE_INFO),          &v12,      0, 1, &queue,
                                     .enabledExtensionCount = count, extensions};
    vkGetPhysicalDeviceQueueFamilyProperties(gpu.physical, &(uint32_t){0}, NULL);
    OK(vkCreateDevice(gpu.physical, &info, NULL, &gpu.device));
    vkGetDeviceQueue(gpu.device, 0, 0, &gpu.queue);
}

void open_device(struct device_needs needs)
{
    VkDescriptorPool set_pool;
    make_device(needs);
    gpu.pool = make_pool();
    VkDescriptorSetLayoutBinding bindings[] = {
        {0, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 1, VK_SHADER_STAGE_FRAGMENT_BIT},
        {1, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, VK_SHADER_STAGE_COMPUTE_BIT}};
    VkDescriptorPoolSize sizes[] = {{bindings[0].descriptorType, 1},
                                    {bindings[1].descriptorType, 1}};
    OK(vkCreateDescriptorSetLayout(
        gpu.device,
        &(VkDescriptorSetLayoutCreateInfo){S(DESCRIPTOR_SET_LAYOUT_CREATE_INFO), .bindingCount = 2,
                                           bindings},
        NULL, &gpu.set_layout));
    OK(vkCreateDescriptorPool(
        gpu.device,
        &(VkDescriptorPoolCreateInfo){S(DESCRIPTOR_POOL_CREATE_INFO), .maxSets = 1, 2, sizes}, NULL,
        &set_pool));
    OK(vkAllocateDescriptorSets(gpu.device,
                                &(VkDescriptorSetAllocateInfo){S(DESCRIPTOR_SET_ALLOCATE_INFO),
                                                               NULL, set_pool, 1, &gpu.set_layout},
                                &gpu.set));
    OK(vkCreatePipelineLayout(gpu.device,
                              &(VkPipelineLayoutCreateInfo){
                                  S(PIPELINE_LAYOUT_CREATE_INFO), .setLayoutCount = 1,
                                  &gpu.set_layout, 1, &(VkPushConstantRange){PUSH_STAGES, 0, 24}},
                              NULL, &gpu.layout));
    gpu.flat = make_graphics((struct graphics_config){make_flat_shader(), RGBA, gpu.layout});
    gpu.count = make_compute(make_count_shader(), gpu.layout);
    gpu.target = make_image(VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT);
    gpu.data = make_buffer(4096, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
    vkUpdateDescriptorSets(
        gpu.device, 1,
        &(VkWriteDescriptorSet){
            S(WRITE_DESCRIPTOR_SET), NULL, gpu.set, 1, 0, 1, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
            .pBufferInfo = &(VkDescriptorBufferInfo){gpu.data.handle, 0, VK_WHOLE_SIZE}},
        0, NULL);
    for (uint32_t i = 0; i < IN_FLIGHT; i++) {
        gpu.commands[i] = make_primary();
        gpu.fences[i] = make_fence(true);
    }
}
