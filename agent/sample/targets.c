#include "agent/sample/targets.h"

#include "shaders/sample/sizes.h"

static struct kit_image create_image(struct kit_gpu *gpu, VkFormat format, VkExtent2D size,
                                     VkImageUsageFlags usage)
{
    return kit_image_create(
        gpu, &(struct kit_image_config){.format = format, .size = size, .usage = usage});
}

/* Whole work groups, so that every invocation has a texel to write. */
static uint32_t bloom_side(uint32_t picture_side)
{
    const uint32_t pixels_per_group = BLOOM_GROUP_SIDE * BLOOM_REDUCTION;
    return (picture_side + pixels_per_group - 1) / pixels_per_group * BLOOM_GROUP_SIDE;
}

static void create_images(struct sample_targets *targets, struct kit_gpu *gpu,
                          const struct sample_passes *passes, VkExtent2D size,
                          uint32_t bloom_layers)
{
    const VkImageUsageFlags colour = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    const VkImageUsageFlags depth = VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
    const VkImageUsageFlags sampled = VK_IMAGE_USAGE_SAMPLED_BIT;
    const struct kit_image_config bloom = {
        .format = SAMPLE_LIGHT_FORMAT,
        .size = {bloom_side(size.width), bloom_side(size.height)},
        .usage = VK_IMAGE_USAGE_STORAGE_BIT | sampled,
        .layers = bloom_layers,
    };
    targets->shadow = create_image(gpu, SAMPLE_SHADOW_FORMAT,
                                   (VkExtent2D){SHADOW_SIDE, SHADOW_SIDE}, depth | sampled);
    targets->light = create_image(gpu, SAMPLE_LIGHT_FORMAT, size, colour | sampled);
    targets->depth = create_image(gpu, passes->depth_format, size, depth);
    targets->bloom = kit_image_create(gpu, &bloom);
    targets->picture =
        create_image(gpu, passes->picture_format, size, colour | VK_IMAGE_USAGE_TRANSFER_SRC_BIT);
}

static void create_sets(struct sample_targets *targets, struct kit_gpu *gpu,
                        const struct sample_passes *passes)
{
    const VkImageLayout read = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
    const union kit_descriptor scene[] = {
        {.image = {passes->shadow_sampler, targets->shadow.view, read}},
    };
    const union kit_descriptor bloom[] = {
        {.image = {passes->sampler, targets->light.view, read}},
        {.image = {VK_NULL_HANDLE, targets->bloom.view, VK_IMAGE_LAYOUT_GENERAL}},
    };
    const union kit_descriptor post[] = {
        {.image = {passes->sampler, targets->light.view, read}},
        {.image = {passes->sampler, targets->bloom.view, read}},
    };
    targets->scene_set = kit_set_create(gpu, &passes->world_layout, scene);
    targets->bloom_set = kit_set_create(gpu, &passes->bloom_layout, bloom);
    targets->post_set = kit_set_create(gpu, &passes->post_layout, post);
}

void sample_targets_create(struct sample_targets *targets, struct kit_gpu *gpu,
                           const struct sample_passes *passes, VkExtent2D size,
                           uint32_t bloom_layers)
{
    create_images(targets, gpu, passes, size, bloom_layers);
    create_sets(targets, gpu, passes);
    const VkImageView scene[] = {targets->light.view, targets->depth.view};
    targets->shadow_framebuffer = kit_framebuffer_create(
        gpu, passes->shadow.pass, targets->shadow.size, &targets->shadow.view, 1);
    targets->scene_framebuffer =
        kit_framebuffer_create(gpu, passes->scene.pass, size, scene, KIT_COUNT(scene));
    targets->post_framebuffer =
        kit_framebuffer_create(gpu, passes->post_pass, size, &targets->picture.view, 1);
}
