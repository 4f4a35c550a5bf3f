/* Dispatches and draws that the GPU reads from a buffer, as generated commands. */
#include "tests/app/cases/cases.h"
#include "tests/app/tally.h"

#ifdef VK_EXT_device_generated_commands
struct sequences {
    VkGeneratedCommandsPipelineInfoEXT pipeline;
    VkGeneratedCommandsInfoEXT info;
};

static struct tally tally;
static struct sequences dispatches, draws;
static bool preprocesses;

static void require(struct app *app)
{
    static VkPhysicalDeviceDeviceGeneratedCommandsFeaturesEXT features = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DEVICE_GENERATED_COMMANDS_FEATURES_EXT};
    extension_require(app, VK_EXT_DEVICE_GENERATED_COMMANDS_EXTENSION_NAME);
    EXTENSION_REQUIRE_FEATURE(app, features, deviceGeneratedCommands);
    extension_require_wide_flags(app);
}

static void add_preprocess_buffer(struct app *app, struct sequences *sequences)
{
    const VkGeneratedCommandsMemoryRequirementsInfoEXT question = {
        .sType = VK_STRUCTURE_TYPE_GENERATED_COMMANDS_MEMORY_REQUIREMENTS_INFO_EXT,
        .pNext = &sequences->pipeline,
        .indirectCommandsLayout = sequences->info.indirectCommandsLayout,
        .maxSequenceCount = sequences->info.maxSequenceCount};
    VkMemoryRequirements2 needs = {.sType = VK_STRUCTURE_TYPE_MEMORY_REQUIREMENTS_2};
    EXTENSION_CALL(app, GetGeneratedCommandsMemoryRequirementsEXT, app->gpu.device, &question,
                   &needs);
    const VkBufferUsageFlags2CreateInfoKHR usage = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_USAGE_FLAGS_2_CREATE_INFO_KHR,
        .usage = VK_BUFFER_USAGE_2_PREPROCESS_BUFFER_BIT_EXT |
                 VK_BUFFER_USAGE_2_SHADER_DEVICE_ADDRESS_BIT_KHR};
    const VkBufferCreateInfo room = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                     .pNext = &usage,
                                     .size = needs.memoryRequirements.size,
                                     .usage = VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT};
    if (room.size == 0)
        return;
    const VkBufferDeviceAddressInfo which = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
        .buffer = kit_buffer_create(&app->gpu, &room, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT).handle};
    sequences->info.preprocessAddress = vkGetBufferDeviceAddress(app->gpu.device, &which);
    sequences->info.preprocessSize = room.size;
}

/* `commands` has two, of `stride` bytes each. */
static void create_sequences(struct app *app, struct sequences *out,
                             const struct kit_layout *layout, VkPipeline pipeline,
                             const void *commands, uint32_t stride)
{
    const VkShaderStageFlags stages = layout->config.stages;
    const VkIndirectCommandsLayoutTokenEXT token = {
        .sType = VK_STRUCTURE_TYPE_INDIRECT_COMMANDS_LAYOUT_TOKEN_EXT,
        .type = stages == VK_SHADER_STAGE_COMPUTE_BIT ? VK_INDIRECT_COMMANDS_TOKEN_TYPE_DISPATCH_EXT
                                                      : VK_INDIRECT_COMMANDS_TOKEN_TYPE_DRAW_EXT};
    const VkIndirectCommandsLayoutCreateInfoEXT tokens = {
        .sType = VK_STRUCTURE_TYPE_INDIRECT_COMMANDS_LAYOUT_CREATE_INFO_EXT,
        .flags = preprocesses && stages == VK_SHADER_STAGE_COMPUTE_BIT
                     ? VK_INDIRECT_COMMANDS_LAYOUT_USAGE_EXPLICIT_PREPROCESS_BIT_EXT
                     : 0,
        .shaderStages = stages,
        .indirectStride = stride,
        .pipelineLayout = layout->handle,
        .tokenCount = 1,
        .pTokens = &token};
    const struct block block =
        block_create(app, VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT, commands, 2 * (VkDeviceSize)stride);
    *out = (struct sequences){
        {.sType = VK_STRUCTURE_TYPE_GENERATED_COMMANDS_PIPELINE_INFO_EXT, .pipeline = pipeline},
        {.sType = VK_STRUCTURE_TYPE_GENERATED_COMMANDS_INFO_EXT,
         .pNext = &out->pipeline,
         .shaderStages = stages,
         .indirectAddress = block.address,
         .indirectAddressSize = block.size,
         .maxSequenceCount = 2}};
    KIT_CHECK(EXTENSION_CALL(app, CreateIndirectCommandsLayoutEXT, app->gpu.device, &tokens, NULL,
                             &out->info.indirectCommandsLayout));
    add_preprocess_buffer(app, out);
}

static void setup(struct app *app)
{
    static const VkDispatchIndirectCommand groups[] = {{1, 1, 1}, {2, 1, 1}};
    static const VkDrawIndirectCommand triangles[] = {{3, 1, 0, 0}, {9, 1, 0, 0}};
    tally = tally_create(app);
    create_sequences(app, &dispatches, &app->compute_layout,
                     kit_compute_create(&app->gpu, &app->compute_layout, tally_shader, 0), groups,
                     sizeof *groups);
    create_sequences(app, &draws, &app->graphics_layout, app->plain_pipeline, triangles,
                     sizeof *triangles);
}

static void setup_preprocessed(struct app *app)
{
    preprocesses = true;
    setup(app);
}

static void bind_dispatches(const struct app *app, VkCommandBuffer cmd)
{
    kit_bind(cmd, &app->compute_layout, dispatches.pipeline.pipeline, tally.set, NULL);
}

static void preprocess(struct app *app, VkCommandBuffer cmd)
{
    VkCommandBuffer state = queues_begin(app);
    bind_dispatches(app, state);
    EXTENSION_CALL(app, CmdPreprocessGeneratedCommandsEXT, cmd, &dispatches.info, state);
    queues_end(state);
    stage_barrier(cmd);
}

/* Submit 1: "Dispatches" 3. Submit 2: passes "Draws" 12 and "Tally" 9. */
static void generated(struct app *app)
{
    const struct stage_pass pass = {.gain = 1};
    VkCommandBuffer cmd = tally_begin_frame(app, &tally, 9);
    stage_barrier(cmd);
    if (preprocesses)
        preprocess(app, cmd);
    bind_dispatches(app, cmd);
    stage_begin(app, cmd, "Dispatches");
    EXTENSION_CALL(app, CmdExecuteGeneratedCommandsEXT, cmd, preprocesses, &dispatches.info);
    stage_end(app, cmd);
    submit_plain(app, cmd);

    cmd = queues_begin(app);
    stage_begin(app, cmd, "Draws");
    stage_begin_rendering(app, cmd, &pass);
    stage_draw(app, cmd, &pass);
    EXTENSION_CALL(app, CmdExecuteGeneratedCommandsEXT, cmd, VK_FALSE, &draws.info);
    vkCmdEndRendering(cmd);
    stage_end(app, cmd);
    tally_end_frame(app, &tally, cmd);
}

static void teardown(struct app *app)
{
    EXTENSION_CALL(app, DestroyIndirectCommandsLayoutEXT, app->gpu.device,
                   dispatches.info.indirectCommandsLayout, NULL);
    EXTENSION_CALL(app, DestroyIndirectCommandsLayoutEXT, app->gpu.device,
                   draws.info.indirectCommandsLayout, NULL);
}

#define GENERATED_CASE(title, preparation)                                                         \
    {                                                                                              \
        .name = (title), .require = require, .setup = (preparation), .frame = generated,           \
        .teardown = teardown, .needs = APP_NEEDS_ADDRESSES                                         \
    }
#else
#define GENERATED_CASE(title, preparation)                                                         \
    {                                                                                              \
        .name = (title), .headers_lack = "VK_EXT_device_generated_commands"                        \
    }
#endif

const struct app_case generated_cases[] = {
    GENERATED_CASE("generated", setup),
    GENERATED_CASE("preprocessed", setup_preprocessed),
    {0},
};
