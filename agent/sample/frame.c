#include "agent/sample/frame.h"

#include <math.h>

#include "agent/sample/kit/command.h"
#include "shaders/sample/sizes.h"

enum {
    ANIMATION_FRAMES = 3600
};

static void begin_pass(VkCommandBuffer cmd, VkRenderPass pass, VkFramebuffer framebuffer,
                       VkExtent2D size)
{
    const VkRenderPassBeginInfo info = {
        .sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
        .renderPass = pass,
        .framebuffer = framebuffer,
        .renderArea.extent = size,
    };
    vkCmdBeginRenderPass(cmd, &info, VK_SUBPASS_CONTENTS_INLINE);
    kit_set_viewport(cmd, size);
}

/* The backdrop resets the depth, so each repeat passes the depth test exactly as the first did. */
static void draw_world(VkCommandBuffer cmd, const struct kit_layout *layout,
                       const struct sample_world_pass *pass, VkDescriptorSet set,
                       const struct sample_world *world, uint32_t repeats)
{
    for (uint32_t i = 0; i < repeats; i++) {
        kit_bind(cmd, layout, pass->backdrop, set, world);
        vkCmdDraw(cmd, 3, 1, 0, 0);
        kit_bind(cmd, layout, pass->solids, VK_NULL_HANDLE, NULL);
        vkCmdDraw(cmd, SOLID_VERTICES * SOLID_COUNT, 1, 0, 0);
    }
}

static void record_shadow(const struct sample *sample, VkCommandBuffer cmd,
                          const struct sample_world *world)
{
    const struct sample_passes *passes = &sample->passes;
    const struct sample_targets *targets = &sample->targets;
    kit_label_begin(&sample->gpu, cmd, "Shadow");
    begin_pass(cmd, passes->shadow.pass, targets->shadow_framebuffer, targets->shadow.size);
    draw_world(cmd, &passes->world_layout, &passes->shadow, VK_NULL_HANDLE, world,
               sample->scales.shadow);
    vkCmdEndRenderPass(cmd);
    kit_label_end(&sample->gpu, cmd);
}

static void record_scene(const struct sample *sample, VkCommandBuffer cmd,
                         const struct sample_world *world)
{
    const struct sample_passes *passes = &sample->passes;
    const struct sample_targets *targets = &sample->targets;
    kit_label_begin(&sample->gpu, cmd, "Scene");
    begin_pass(cmd, passes->scene.pass, targets->scene_framebuffer, targets->light.size);
    draw_world(cmd, &passes->world_layout, &passes->scene, targets->scene_set, world,
               sample->scales.scene);
    vkCmdEndRenderPass(cmd);
    kit_label_end(&sample->gpu, cmd);
}

static void record_bloom(const struct sample *sample, VkCommandBuffer cmd)
{
    const struct kit_use discarded = {VK_IMAGE_LAYOUT_UNDEFINED,
                                      VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT, 0};
    const struct kit_use written = {VK_IMAGE_LAYOUT_GENERAL, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                                    VK_ACCESS_SHADER_WRITE_BIT};
    const struct kit_use sampled = {VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL,
                                    VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT,
                                    VK_ACCESS_SHADER_READ_BIT};
    const struct sample_passes *passes = &sample->passes;
    const struct kit_image *bloom = &sample->targets.bloom;
    kit_label_begin(&sample->gpu, cmd, "Bloom");
    kit_image_barrier(cmd, bloom->handle, bloom->range, discarded, written);
    kit_bind(cmd, &passes->bloom_layout, passes->bloom, sample->targets.bloom_set, NULL);
    vkCmdDispatch(cmd, bloom->size.width / BLOOM_GROUP_SIDE, bloom->size.height / BLOOM_GROUP_SIDE,
                  sample->scales.bloom);
    kit_image_barrier(cmd, bloom->handle, bloom->range, written, sampled);
    kit_label_end(&sample->gpu, cmd);
}

static void record_post(const struct sample *sample, VkCommandBuffer cmd)
{
    const struct sample_passes *passes = &sample->passes;
    const struct sample_targets *targets = &sample->targets;
    kit_label_begin(&sample->gpu, cmd, "Post");
    begin_pass(cmd, passes->post_pass, targets->post_framebuffer, targets->picture.size);
    kit_bind(cmd, &passes->post_layout, passes->post, targets->post_set, NULL);
    for (uint32_t i = 0; i < sample->scales.post; i++)
        vkCmdDraw(cmd, 3, 1, 0, 0);
    vkCmdEndRenderPass(cmd);
    kit_label_end(&sample->gpu, cmd);
}

static void record_copy(const struct sample *sample, VkCommandBuffer cmd)
{
    kit_label_begin(&sample->gpu, cmd, "Copy");
    kit_screen_copy(&sample->screen, cmd, &sample->targets.picture);
    kit_label_end(&sample->gpu, cmd);
}

void sample_frame_record(const struct sample *sample, VkCommandBuffer cmd, uint64_t frame)
{
    VkExtent2D size = sample->targets.picture.size;
    const struct sample_world world = {
        .phase = (float)(frame % ANIMATION_FRAMES) * (float)(2 * M_PI / (double)ANIMATION_FRAMES),
        .aspect = (float)size.width / (float)size.height,
    };
    kit_label_begin(&sample->gpu, cmd, "Frame");
    record_shadow(sample, cmd, &world);
    record_scene(sample, cmd, &world);
    record_bloom(sample, cmd);
    record_post(sample, cmd);
    record_copy(sample, cmd);
    kit_label_end(&sample->gpu, cmd);
}
