/* The generated command log, its walk, and putting layouts back. */
#include "agent/layer/core/chain.h"
#include "agent/layer/log/unknown.h"
#include "agent/layer/measure/state_restore.h"
#include "agent/layer/measure/works.h"
#include "tests/support/fake_device.h"
#include "tests/support/unit.h"

// NOLINTNEXTLINE(performance-no-int-to-ptr): it must never be followed
#define GARBAGE ((void *)(uintptr_t)0x10)

static const struct pt_command_log *end(VkCommandBuffer commands)
{
    fake_app()->EndCommandBuffer(commands);
    return pt_command_buffer_of(commands)->log;
}

static void begin_pass(VkCommandBuffer commands, VkRenderingFlags flags)
{
    fake_app()->CmdBeginRendering(commands, &(VkRenderingInfo){.flags = flags, .layerCount = 1});
}

static void open_label(VkCommandBuffer commands, const char *name)
{
    fake_app()->CmdBeginDebugUtilsLabelEXT(commands, &(VkDebugUtilsLabelEXT){.pLabelName = name});
}

static struct pt_batch *batch_of(const VkCommandBuffer *buffers, uint32_t count)
{
    const VkSubmitInfo info = {.commandBufferCount = count, .pCommandBuffers = buffers};
    struct pt_batch *batch = pt_batch_new(pt_queue_of(fake_queue(0)), &info, NULL);
    REQUIRE(batch);
    return batch;
}

static pt_works works_of(const VkCommandBuffer *buffers, uint32_t count)
{
    struct pt_frame_inventory inventory = {.serial = 1};
    struct pt_batch *batch = batch_of(buffers, count);
    pt_works works = {0};
    REQUIRE(pt_works_add(&works, &inventory, batch));
    pt_frame_inventory_free(&inventory);
    pt_batch_free(batch);
    return works;
}

static uint32_t played_views[2];

static void note_push(VkCommandBuffer commands, VkPipelineBindPoint point, VkPipelineLayout layout,
                      uint32_t set, uint32_t count, const VkWriteDescriptorSet *writes)
{
    (void)commands, (void)point, (void)layout, (void)set;
    const VkWriteDescriptorSetInlineUniformBlock *block = writes[1].pNext;
    played_views[0] = count == 2 ? (uint32_t)writes[0].pBufferInfo[1].range : 0;
    memcpy(&played_views[1], block->pData, sizeof(uint32_t));
}

TEST(a_command_plays_as_recorded_after_the_app_has_reused_its_memory)
{
    VkCommandBuffer commands = fake_commands(true);
    uint32_t data = 77;
    VkDescriptorBufferInfo buffers[2] = {{.range = 1}, {.range = 42}};
    VkWriteDescriptorSetInlineUniformBlock block = {
        VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET_INLINE_UNIFORM_BLOCK, NULL, sizeof data, &data};
    VkWriteDescriptorSet writes[2] = {
        {.descriptorCount = 2, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, GARBAGE, buffers, GARBAGE},
        {.pNext = &block,
         .descriptorCount = sizeof data,
         VK_DESCRIPTOR_TYPE_INLINE_UNIFORM_BLOCK,
         GARBAGE,
         GARBAGE,
         GARBAGE}};
    fake_app()->CmdPushDescriptorSetKHR(commands, 0, VK_NULL_HANDLE, 0, 2, writes);
    const struct pt_command_log *log = end(commands);
    memset(writes, 0xff, sizeof writes);
    memset(buffers, 0xff, sizeof buffers);
    memset(&block, 0xff, sizeof block);
    memset(&data, 0xff, sizeof data);
    union pt_commands player = {.CmdPushDescriptorSetKHR = note_push};
    pt_entry_play(log->first, &player, commands);
    REQUIRE(played_views[0] == 42 && played_views[1] == 77 && !*log->obstacle);
}

static uint32_t played_counts[2];

static void note_indirect_build(VkCommandBuffer commands, uint32_t count,
                                const VkAccelerationStructureBuildGeometryInfoKHR *infos,
                                const VkDeviceAddress *addresses, const uint32_t *strides,
                                const uint32_t *const *most)
{
    (void)commands, (void)addresses, (void)strides;
    played_counts[0] = most[count - 1][infos->geometryCount - 1];
}

static void note_micromaps(VkCommandBuffer commands, uint32_t count,
                           const VkMicromapBuildInfoEXT *infos)
{
    (void)commands;
    played_counts[1] = infos[count - 1].ppUsageCounts[0]->count;
}

TEST(builds_that_lavapipe_lacks_are_stages_and_play_as_recorded)
{
    const union pt_commands *app = fake_app();
    VkCommandBuffer commands = fake_commands(true);
    const VkAccelerationStructureGeometryKHR geometries[2] = {0};
    const VkAccelerationStructureBuildGeometryInfoKHR build = {.geometryCount = 2,
                                                               .pGeometries = geometries};
    uint32_t most[2] = {5, 6};
    const VkAccelerationStructureBuildRangeInfoKHR ranges[2] = {{.primitiveCount = 3},
                                                                {.primitiveCount = 4}};
    VkMicromapUsageEXT usage = {.count = 9};
    const VkMicromapBuildInfoEXT micromap = {
        .usageCountsCount = 1, .ppUsageCounts = (const VkMicromapUsageEXT *[]){&usage}};
    app->CmdBuildAccelerationStructuresIndirectKHR(commands, 1, &build, &(VkDeviceAddress){0},
                                                   &(uint32_t){0}, (const uint32_t *[]){most});
    app->CmdBuildMicromapsEXT(commands, 1, &micromap);
    app->CmdCopyMicromapEXT(commands, &(VkCopyMicromapInfoEXT){0});
    app->CmdCopyAccelerationStructureToMemoryKHR(commands,
                                                 &(VkCopyAccelerationStructureToMemoryInfoKHR){0});
    app->CmdBuildAccelerationStructuresKHR(
        commands, 1, &build, (const VkAccelerationStructureBuildRangeInfoKHR *[]){ranges});
    app->CmdDecodeVideoKHR(commands, &(VkVideoDecodeInfoKHR){0});
    const struct pt_command_log *log = end(commands);
    most[1] = usage.count = 0;
    union pt_commands player = {.CmdBuildAccelerationStructuresIndirectKHR = note_indirect_build,
                                .CmdBuildMicromapsEXT = note_micromaps};
    pt_entry_play(log->first, &player, commands);
    pt_entry_play(log->first->next, &player, commands);
    REQUIRE(played_counts[0] == 6 && played_counts[1] == 9 && !*log->obstacle);

    pt_works works = works_of(&commands, 1);
    REQUIRE(works.count == 7 && isnan(works.items[1].rays.primitives));
    for (size_t i = 2; i < works.count; i++) {
        REQUIRE(works.items[i].work.kind == PT_WORK_OTHER && works.items[i].rays.launches == 0);
        REQUIRE(works.items[i].rays.primitives == (i == 5 ? 7 : 0));
    }
    pt_works_free(&works);
}

static uint32_t submitted_mask, submitted_pass;

static VkResult note_submit(VkQueue queue, uint32_t count, const VkSubmitInfo *infos, VkFence fence)
{
    const VkDeviceGroupSubmitInfo *group =
        pt_chain_find(infos->pNext, VK_STRUCTURE_TYPE_DEVICE_GROUP_SUBMIT_INFO);
    const VkPerformanceQuerySubmitInfoKHR *pass =
        pt_chain_find(infos->pNext, VK_STRUCTURE_TYPE_PERFORMANCE_QUERY_SUBMIT_INFO_KHR);
    (void)queue, (void)count, (void)fence;
    submitted_mask = group ? *group->pCommandBufferDeviceMasks : 0;
    submitted_pass = pass ? pass->counterPassIndex : 0;
    return VK_SUCCESS;
}

TEST(a_deferred_submit_keeps_its_chain_and_its_device_masks)
{
    VkCommandBuffer commands = fake_commands(true);
    const VkPerformanceQuerySubmitInfoKHR pass = {
        VK_STRUCTURE_TYPE_PERFORMANCE_QUERY_SUBMIT_INFO_KHR, NULL, 3};
    const VkDeviceGroupSubmitInfo group = {VK_STRUCTURE_TYPE_DEVICE_GROUP_SUBMIT_INFO, &pass,
                                           .commandBufferCount = 1,
                                           .pCommandBufferDeviceMasks = &(uint32_t){2}};
    const VkSubmitInfo info = {
        .pNext = &group, .commandBufferCount = 1, .pCommandBuffers = &commands};
    end(commands);
    struct pt_batch *batch = pt_batch_new(pt_queue_of(fake_queue(0)), &info, NULL);
    REQUIRE(batch);
    PFN_vkQueueSubmit usual = fake_driver()->QueueSubmit;
    fake_driver()->QueueSubmit = note_submit;
    pt_batches_submit(&batch, &batch->info, 1, VK_NULL_HANDLE);
    fake_driver()->QueueSubmit = usual;
    REQUIRE(submitted_mask == 2 && submitted_pass == 3);
    pt_batch_free(batch);
}

static unsigned templates_destroyed;

static void note_destroyed(VkDevice device, VkDescriptorUpdateTemplate handle,
                           const VkAllocationCallbacks *allocator)
{
    (void)device, (void)handle, (void)allocator;
    templates_destroyed++;
}

TEST(a_log_keeps_a_template_and_its_data)
{
    const union pt_commands *app = fake_app();
    VkDevice device = fake_device()->handle;
    VkCommandBuffer commands = fake_commands(true);
    const VkDescriptorUpdateTemplateEntry entry = {.descriptorCount = 2,
                                                   VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
                                                   sizeof(VkDescriptorBufferInfo),
                                                   2 * sizeof(VkDescriptorBufferInfo)};
    VkDescriptorBufferInfo data[4] = {[1].range = 5, [3].range = 6};
    VkDescriptorUpdateTemplate how;
    fake_driver()->DestroyDescriptorUpdateTemplate = note_destroyed;
    app->CreateDescriptorUpdateTemplate(
        device,
        &(VkDescriptorUpdateTemplateCreateInfo){.descriptorUpdateEntryCount = 1,
                                                .pDescriptorUpdateEntries = &entry},
        NULL, &how);
    app->CmdPushDescriptorSetWithTemplateKHR(commands, how, VK_NULL_HANDLE, 0, data);
    const VkDescriptorBufferInfo *copy =
        PT_ARGUMENTS(CmdPushDescriptorSetWithTemplateKHR, end(commands)->first)->pData;
    REQUIRE(copy != data && copy[1].range == 5 && copy[3].range == 6);
    app->DestroyDescriptorUpdateTemplate(device, how, NULL);
    assert_int_equal(templates_destroyed, 0);
    app->BeginCommandBuffer(commands, &(VkCommandBufferBeginInfo){.pInheritanceInfo = GARBAGE});
    assert_int_equal(templates_destroyed, 1);
}

TEST(a_newer_struct_makes_its_buffer_one_stage)
{
    const VkBaseInStructure newer = {(VkStructureType)1999999000, NULL};
    VkCommandBuffer secondary = fake_commands(false), primary = fake_commands(true);
    fake_app()->CmdPipelineBarrier2(secondary, &(VkDependencyInfo){.pNext = &newer});
    end(secondary);
    fake_app()->CmdDispatch(primary, 1, 1, 1);
    fake_app()->CmdExecuteCommands(primary, 1, &secondary);
    fake_app()->CmdDispatch(primary, 1, 1, 1);
    REQUIRE_SAYS(end(primary)->obstacle, "sType 1999999000");
    pt_works works = works_of(&primary, 1);
    REQUIRE(works.count == 2 && works.items[1].work.kind == PT_WORK_OTHER);
    pt_works_free(&works);
}

typedef void future_command(VkCommandBuffer, uint32_t, float, uint64_t, uint32_t, uint32_t,
                            uint32_t, uint32_t, uint32_t, const char *, float);
static double future_sum;

static void future(VkCommandBuffer commands, uint32_t a, float b, uint64_t c, uint32_t d,
                   uint32_t e, uint32_t f, uint32_t g, uint32_t h, const char *text, float i)
{
    (void)commands;
    future_sum = (double)(a + c + d + e + f + g + h + strlen(text)) + b + i;
}

static PFN_vkVoidFunction look_up(VkDevice device, const char *name)
{
    (void)device;
    return strcmp(name, "vkCmdFuture") == 0 ? (PFN_vkVoidFunction)future : NULL;
}

TEST(a_newer_command_reaches_the_driver_and_is_named)
{
    VkCommandBuffer commands = fake_commands(true);
    fake_device()->next = look_up;
    ((future_command *)pt_unknown_command_stub("vkCmdFuture"))(commands, 1, 0.5F, 2, 4, 8, 16, 32,
                                                               64, "", 0.25F);
    REQUIRE(future_sum == 127.75);
    REQUIRE_SAYS(end(commands)->obstacle, "vkCmdFuture");
}

TEST(a_suspended_pass_is_one_stage_with_the_labels_round_all_its_draws)
{
    const union pt_commands *app = fake_app();
    const VkCommandBuffer buffers[] = {fake_commands(true), fake_commands(true)};
    begin_pass(buffers[0], VK_RENDERING_SUSPENDING_BIT);
    open_label(buffers[0], "Scene");
    open_label(buffers[0], "Rocks");
    app->CmdDraw(buffers[0], 3, 1, 0, 0);
    app->CmdEndDebugUtilsLabelEXT(buffers[0]);
    app->CmdEndRendering(buffers[0]);
    begin_pass(buffers[1], VK_RENDERING_RESUMING_BIT);
    app->CmdDrawIndirect(buffers[1], VK_NULL_HANDLE, 0, 5, 16);
    app->CmdEndDebugUtilsLabelEXT(buffers[1]);
    app->CmdEndRendering(buffers[1]);
    app->CmdBuildMicromapsEXT(buffers[1], 0, NULL);
    end(buffers[0]);
    end(buffers[1]);
    pt_works works = works_of(buffers, 2);
    REQUIRE(works.count == 3);
    const struct pt_known_work *pass = &works.items[1];
    REQUIRE(pass->work.draws == 6 && !pass->in_one_piece && pass->work.labels.count == 1);
    assert_string_equal(pass->work.labels.items->name, "Scene");
    REQUIRE(pass->runs.count == 2 && pass->runs.items[1].first == 1);
    assert_string_equal(pass->runs.items->label, "Rocks");
    assert_string_equal(works.items[2].work.command, "BuildMicromapsEXT");
    pt_works_free(&works);
}

TEST(labels_that_never_end_take_no_more_memory)
{
    struct pt_region *open = NULL;
    for (int i = 0; i < 10000; i++)
        pt_region_begin(&open, i == 9999 ? "last" : "earlier");
    REQUIRE(open && open->depth >= PT_MOST_LABELS && open->depth < 1000);
    assert_string_equal(open->name, "last");
    pt_region_release(open);
}

/* ---- Layouts ---- */

enum {
    LEVELS = 3,
    LAYERS = 4,
};

static VkImageLayout truth[LEVELS][LAYERS][2]; /* as a driver would have them */

static void apply(const VkImageMemoryBarrier *barrier)
{
    const VkImageSubresourceRange *range = &barrier->subresourceRange;
    for (uint32_t level = range->baseMipLevel;
         level < LEVELS && level - range->baseMipLevel < range->levelCount; level++) {
        for (uint32_t layer = range->baseArrayLayer;
             layer < LAYERS && layer - range->baseArrayLayer < range->layerCount; layer++) {
            for (uint32_t aspect = 0; aspect < 2; aspect++) {
                VkImageLayout *layout = &truth[level][layer][aspect];
                if (!(range->aspectMask & (VkFlags)VK_IMAGE_ASPECT_DEPTH_BIT << aspect))
                    continue;
                REQUIRE(barrier->oldLayout == VK_IMAGE_LAYOUT_UNDEFINED ||
                        barrier->oldLayout == *layout);
                *layout = barrier->newLayout;
            }
        }
    }
}

static void apply_all(VkCommandBuffer commands, VkPipelineStageFlags from, VkPipelineStageFlags to,
                      VkDependencyFlags flags, uint32_t memories, const VkMemoryBarrier *memory,
                      uint32_t buffers, const VkBufferMemoryBarrier *buffer, uint32_t count,
                      const VkImageMemoryBarrier *barriers)
{
    (void)commands, (void)from, (void)to, (void)flags;
    (void)memories, (void)memory, (void)buffers, (void)buffer;
    for (uint32_t i = 0; i < count; i++)
        apply(&barriers[i]);
}

/* One part from the layout that it has, or a range from UNDEFINED. */
static void record_random_barrier(VkCommandBuffer commands, VkImage image, uint64_t *seed)
{
    const uint32_t level = random_below(seed, LEVELS), layer = random_below(seed, LAYERS);
    const uint32_t aspect = random_below(seed, 2);
    VkImageMemoryBarrier barrier = {
        .oldLayout = truth[level][layer][aspect],
        .newLayout = VK_IMAGE_LAYOUT_GENERAL + random_below(seed, 7),
        .image = image,
        .subresourceRange = {(VkFlags)VK_IMAGE_ASPECT_DEPTH_BIT << aspect, level, 1, layer, 1}};
    if (random_below(seed, 3) == 0) {
        barrier.oldLayout = VK_IMAGE_LAYOUT_UNDEFINED;
        barrier.subresourceRange.aspectMask =
            VK_IMAGE_ASPECT_DEPTH_BIT | VK_IMAGE_ASPECT_STENCIL_BIT;
        barrier.subresourceRange.levelCount = 1 + random_below(seed, LEVELS - level);
        barrier.subresourceRange.layerCount = VK_REMAINING_ARRAY_LAYERS;
    }
    fake_app()->CmdPipelineBarrier(commands, 0, 0, 0, 0, NULL, 0, NULL, 1, &barrier);
}

static struct pt_batch *random_batch(VkImage image, uint64_t *seed)
{
    VkCommandBuffer commands = fake_commands(true);
    for (uint32_t left = random_below(seed, 20); left > 0; left--)
        record_random_barrier(commands, image, seed);
    end(commands);
    return batch_of(&commands, 1);
}

TEST(undoing_a_segment_lets_it_run_again)
{
    const struct pt_vk_device *device = fake_device();
    const VkImageCreateInfo info = {
        .format = VK_FORMAT_D24_UNORM_S8_UINT, .mipLevels = LEVELS, .arrayLayers = LAYERS};
    VkImage image = (VkImage)truth;
    uint64_t seed = 13;
    fake_driver()->CmdPipelineBarrier = apply_all;
    for (int round = 0; round < 300; round++) {
        VkImageLayout before[LEVELS][LAYERS][2], after[LEVELS][LAYERS][2];
        memset(truth, 0, sizeof truth);
        pt_image_add(device, &info, image, VK_NULL_HANDLE, 0);
        struct pt_batch *earlier = random_batch(image, &seed);
        pt_batch_track(earlier);
        memcpy(before, truth, sizeof truth);
        struct pt_batch *batch = random_batch(image, &seed);
        memcpy(after, truth, sizeof truth);

        struct pt_state_restore changes = {0};
        REQUIRE(pt_state_restore_survey(&changes, &(pt_batches){&batch, 1, 1}));
        assert_memory_equal(pt_image_of(device, image)->layouts, after, sizeof after);
        REQUIRE(pt_state_restore_record_undo(&changes, batch->queue, true, NULL));
        for (size_t i = 0; i < (size_t)2 * LEVELS * LAYERS; i++) {
            const VkImageLayout was = before[i / 2 / LAYERS][i / 2 % LAYERS][i % 2];
            REQUIRE(!was || was == truth[i / 2 / LAYERS][i / 2 % LAYERS][i % 2]);
        }
        for (const struct pt_log_entry *entry = batch->logs[0]->first; entry; entry = entry->next)
            pt_entry_play(entry, fake_driver(), NULL);
        assert_memory_equal(truth, after, sizeof after);
        pt_state_restore_free(&changes, device);
        pt_batch_free(batch);
        pt_batch_free(earlier);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_command_plays_as_recorded_after_the_app_has_reused_its_memory),
        cmocka_unit_test(builds_that_lavapipe_lacks_are_stages_and_play_as_recorded),
        cmocka_unit_test(a_deferred_submit_keeps_its_chain_and_its_device_masks),
        cmocka_unit_test(a_log_keeps_a_template_and_its_data),
        cmocka_unit_test(a_newer_struct_makes_its_buffer_one_stage),
        cmocka_unit_test(a_newer_command_reaches_the_driver_and_is_named),
        cmocka_unit_test(a_suspended_pass_is_one_stage_with_the_labels_round_all_its_draws),
        cmocka_unit_test(labels_that_never_end_take_no_more_memory),
        cmocka_unit_test(undoing_a_segment_lets_it_run_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
