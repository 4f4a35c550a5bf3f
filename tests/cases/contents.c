/* Frames that depend on what memory holds, or that leave something in it. */
#include "tests/cases/cases.h"

#include <stdio.h>
#include <string.h>

static const uint32_t address_comp[] = {
#include "tests/cases/shaders/address.comp.inc"
};
static const uint32_t block_frag[] = {
#include "tests/cases/shaders/block.frag.inc"
};
static const uint32_t gate_frag[] = {
#include "tests/cases/shaders/gate.frag.inc"
};
static const uint32_t step_frag[] = {
#include "tests/cases/shaders/step.frag.inc"
};
static const uint32_t stir_comp[] = {
#include "tests/cases/shaders/stir.comp.inc"
};

/* Write (1 invocation) makes Drawn's 15 vertices. 0: its address is pushed. 1: it is kept in a
 * buffer. */
static void address(struct run run)
{
    start_with((struct device_needs){.addresses = true});
    VkPipeline write = make_compute(SHADER(address_comp), gpu.layout);
    VkBufferUsageFlags usage = VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT |
                               VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                               VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT;
    struct buffer draw = make_buffer(16, usage), table = make_buffer(8, usage);
    uint64_t push[3] = {vkGetBufferDeviceAddress(
                            gpu.device, &(VkBufferDeviceAddressInfo){S(BUFFER_DEVICE_ADDRESS_INFO),
                                                                     NULL, draw.handle}),
                        vkGetBufferDeviceAddress(
                            gpu.device, &(VkBufferDeviceAddressInfo){S(BUFFER_DEVICE_ADDRESS_INFO),
                                                                     NULL, table.handle}),
                        (uint64_t)run.variant};
    memcpy(table.words, push, 8);
    EACH_FRAME (n, run) {
        VkCommandBuffer c = begin_frame(n);
        open_label(c, "Write");
        record_barrier(c);
        vkCmdPushConstants(c, gpu.layout, PUSH_STAGES, 0, sizeof push, push);
        vkCmdBindPipeline(c, VK_PIPELINE_BIND_POINT_COMPUTE, write);
        vkCmdDispatch(c, 1, 1, 1);
        gpu.end_label(c);
        record_barrier(c);
        open_pass(c, "Drawn", gpu.flat);
        vkCmdDrawIndirect(c, draw.handle, 0, 1, 16);
        close_pass(c);
        end_frame(n);
    }
    OK(vkDeviceWaitIdle(gpu.device));
    NEED(draw.words[0] == 15);
}

/* An inline block lets 16 rows (1,024 samples) of Rows pass. 0: written after each bind. 1: only
 * after the first. */
static void inline_block(struct run run)
{
    start_plainly();
    const VkDescriptorType type = VK_DESCRIPTOR_TYPE_INLINE_UNIFORM_BLOCK;
    VkDescriptorSetLayout set_layout;
    VkDescriptorPool pool;
    VkDescriptorSet set;
    VkPipelineLayout layout;
    OK(vkCreateDescriptorSetLayout(
        gpu.device,
        &(VkDescriptorSetLayoutCreateInfo){
            S(DESCRIPTOR_SET_LAYOUT_CREATE_INFO),
            &(VkDescriptorSetLayoutBindingFlagsCreateInfo){
                S(DESCRIPTOR_SET_LAYOUT_BINDING_FLAGS_CREATE_INFO), NULL, 1,
                &(VkDescriptorBindingFlags){VK_DESCRIPTOR_BINDING_UPDATE_AFTER_BIND_BIT}},
            VK_DESCRIPTOR_SET_LAYOUT_CREATE_UPDATE_AFTER_BIND_POOL_BIT, 1,
            &(VkDescriptorSetLayoutBinding){0, type, 16, VK_SHADER_STAGE_FRAGMENT_BIT}},
        NULL, &set_layout));
    OK(vkCreateDescriptorPool(gpu.device,
                              &(VkDescriptorPoolCreateInfo){
                                  S(DESCRIPTOR_POOL_CREATE_INFO),
                                  &(VkDescriptorPoolInlineUniformBlockCreateInfo){
                                      S(DESCRIPTOR_POOL_INLINE_UNIFORM_BLOCK_CREATE_INFO), NULL, 1},
                                  VK_DESCRIPTOR_POOL_CREATE_UPDATE_AFTER_BIND_BIT, 1, 1,
                                  &(VkDescriptorPoolSize){type, 16}},
                              NULL, &pool));
    OK(vkAllocateDescriptorSets(
        gpu.device,
        &(VkDescriptorSetAllocateInfo){S(DESCRIPTOR_SET_ALLOCATE_INFO), NULL, pool, 1, &set_layout},
        &set));
    OK(vkCreatePipelineLayout(gpu.device,
                              &(VkPipelineLayoutCreateInfo){S(PIPELINE_LAYOUT_CREATE_INFO),
                                                            .setLayoutCount = 1, &set_layout},
                              NULL, &layout));
    VkPipeline rows = make_graphics((struct graphics_config){SHADER(block_frag), RGBA, layout});
    EACH_FRAME (n, run) {
        OK(vkQueueWaitIdle(gpu.queue));
        VkCommandBuffer c = begin_frame(n);
        open_pass(c, "Rows", rows);
        vkCmdBindDescriptorSets(c, VK_PIPELINE_BIND_POINT_GRAPHICS, layout, 0, 1, &set, 0, NULL);
        vkCmdDraw(c, 3, 1, 0, 0);
        close_pass(c);
        if (!run.variant || n == 1)
            vkUpdateDescriptorSets(
                gpu.device, 1,
                &(VkWriteDescriptorSet){
                    S(WRITE_DESCRIPTOR_SET),
                    &(VkWriteDescriptorSetInlineUniformBlock){
                        S(WRITE_DESCRIPTOR_SET_INLINE_UNIFORM_BLOCK), NULL, 16, (uint32_t[4]){16}},
                    set, 0, 0, 16, type},
                0, NULL);
        end_frame(n);
    }
}

/* A texture is read from a file into mapped memory, unchecked, and uploaded just before frame 59's
 * present. From frame 60, Textured passes 4,096 samples if it is intact. */
static void upload(struct run run)
{
    start_plainly();
    struct image texture = make_image(VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT);
    static uint32_t green[SIDE * SIDE];
    struct buffer staging = make_buffer(sizeof green, VK_BUFFER_USAGE_TRANSFER_SRC_BIT);
    for (uint32_t i = 0; i < KIT_COUNT(green); i++)
        green[i] = 0xff00ff00;
    FILE *file = tmpfile();
    NEED(file && fwrite(green, sizeof green, 1, file) == 1);
    rewind(file);
    if (fread(staging.words, sizeof green, 1, file) != 1)
        puts("the texture could not be read");
    fclose(file);
    VkSampler sampler;
    OK(vkCreateSampler(gpu.device, &(VkSamplerCreateInfo){S(SAMPLER_CREATE_INFO)}, NULL, &sampler));
    vkUpdateDescriptorSets(
        gpu.device, 1,
        &(VkWriteDescriptorSet){S(WRITE_DESCRIPTOR_SET), NULL, gpu.set, 0, 0, 1,
                                VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                                &(VkDescriptorImageInfo){sampler, texture.view,
                                                         VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL}},
        0, NULL);
    VkPipeline gate = make_graphics((struct graphics_config){SHADER(gate_frag), RGBA, gpu.layout});
    VkCommandBuffer copy = begin_commands(make_primary(), 0);
    record_transition(copy, texture.handle, VK_IMAGE_LAYOUT_UNDEFINED,
                      VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    vkCmdCopyBufferToImage(
        copy, staging.handle, texture.handle, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1,
        &(VkBufferImageCopy){.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                             .imageExtent = {SIDE, SIDE, 1}});
    record_transition(copy, texture.handle, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
                      VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    end_commands(copy);
    VkFence done = make_fence(false);
    EACH_FRAME (n, run) {
        VkCommandBuffer c = begin_frame(n);
        if (n == EVENT_FRAME)
            finish_fence(done);
        if (n >= EVENT_FRAME) {
            open_pass(c, "Textured", gate);
            vkCmdBindDescriptorSets(c, VK_PIPELINE_BIND_POINT_GRAPHICS, gpu.layout, 0, 1, &gpu.set,
                                    0, NULL);
            vkCmdDraw(c, 3, 1, 0, 0);
            close_pass(c);
        }
        uint32_t index = send_frame(n, gpu.fences[n % IN_FLIGHT]);
        if (n == EVENT_FRAME - 1)
            submit_batch((struct batch){copy, .fence = done});
        present_image(&main_window, index);
    }
}

static uint32_t hash_words(const uint32_t *words, size_t count)
{
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < count; i++)
        hash = (hash ^ words[i]) * 16777619U;
    return hash;
}

/* Add (3 vertices) brightens an image, and Stir (128 invocations) changes a buffer. Neither is ever
 * drawn, and at its end the app prints a hash of each. 1: it waits for both in each frame. */
static void accumulate(struct run run)
{
    const VkImageLayout layout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
    const size_t stirred_words = 128;
    start_plainly();
    const struct image sum =
        make_image(VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT);
    VkPipeline add =
        make_graphics((struct graphics_config){SHADER(step_frag), RGBA, gpu.layout, .adds = true});
    VkPipeline stir = make_compute(SHADER(stir_comp), gpu.layout);
    memset(gpu.data.words, 0, 4 * stirred_words);
    EACH_FRAME (n, run) {
        VkCommandBuffer c = begin_frame(n);
        open_label(c, "Add");
        record_transition(c, sum.handle, n == 1 ? VK_IMAGE_LAYOUT_UNDEFINED : layout, layout);
        begin_rendering(c, sum.view, SIDE, add,
                        n == 1 ? VK_ATTACHMENT_LOAD_OP_CLEAR : VK_ATTACHMENT_LOAD_OP_LOAD);
        vkCmdDraw(c, 3, 1, 0, 0);
        close_pass(c);
        record_dispatch(c, "Stir", stir, 2);
        if (run.variant) {
            submit_batch((struct batch){end_commands(c), .fence = gpu.fences[n % IN_FLIGHT]});
            begin_frame(n);
        }
        end_frame(n);
        sleep_ms(5);
    }
    const struct buffer pixels = read_image(sum.handle, layout, SIDE);
    printf("image %08x, buffer %08x\n", hash_words(pixels.words, (size_t)SIDE * SIDE),
           hash_words(gpu.data.words, stirred_words));
}

/* The usual frame, with an occlusion query round Scene's draws. Its result is copied with WAIT_BIT,
 * and a wrong one ends the app. The query is reset 0: by a command, 1: by the host. */
static void copied_query(struct run run)
{
    start_plainly();
    VkQueryPool queries = make_queries(VK_QUERY_TYPE_OCCLUSION, IN_FLIGHT);
    const struct buffer results =
        make_buffer(sizeof(uint32_t) * IN_FLIGHT, VK_BUFFER_USAGE_TRANSFER_DST_BIT);
    const VkMemoryBarrier to_host = {S(MEMORY_BARRIER), NULL, VK_ACCESS_TRANSFER_WRITE_BIT,
                                     VK_ACCESS_HOST_READ_BIT};
    EACH_FRAME (n, run) {
        const uint32_t slot = n % IN_FLIGHT;
        VkCommandBuffer c = begin_frame(n);
        NEED(n <= IN_FLIGHT || results.words[slot] > 0);
        results.words[slot] = 0;
        if (run.variant)
            vkResetQueryPool(gpu.device, queries, slot, 1);
        else
            vkCmdResetQueryPool(c, queries, slot, 1);
        open_pass(c, "Scene", gpu.flat);
        vkCmdBeginQuery(c, queries, slot, 0);
        vkCmdDraw(c, 6, 1, 0, 0);
        vkCmdEndQuery(c, queries, slot);
        close_pass(c);
        vkCmdCopyQueryPoolResults(c, queries, slot, 1, results.handle, sizeof(uint32_t) * slot, 4,
                                  VK_QUERY_RESULT_WAIT_BIT);
        vkCmdPipelineBarrier(c, ALL_STAGES, VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &to_host, 0, NULL, 0,
                             NULL);
        record_dispatch(c, "Sim", gpu.count, 2);
        end_frame(n);
    }
}

const struct app_case content_cases[] = {
    {"address-pushed", address, 0},        {"address-stored", address, 1},
    {"after-bind", inline_block, 0},       {"inline-block", inline_block, 1},
    {"upload-fread-unchecked", upload},    {"accumulate", accumulate, 0},
    {"accumulate-waiting", accumulate, 1}, {"query-copied", copied_query, 0},
    {"query-host-reset", copied_query, 1}, {0},
};
