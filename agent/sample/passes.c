#include "agent/sample/passes.h"

#include "agent/sample/kit/resource.h"

static const uint32_t backdrop_vert[] = {
#include "shaders/sample/backdrop.vert.inc"
};
static const uint32_t shadow_vert[] = {
#include "shaders/sample/shadow.vert.inc"
};
static const uint32_t shadow_frag[] = {
#include "shaders/sample/shadow.frag.inc"
};
static const uint32_t sky_frag[] = {
#include "shaders/sample/sky.frag.inc"
};
static const uint32_t scene_vert[] = {
#include "shaders/sample/scene.vert.inc"
};
static const uint32_t scene_frag[] = {
#include "shaders/sample/scene.frag.inc"
};
static const uint32_t bloom_comp[] = {
#include "shaders/sample/bloom.comp.inc"
};
static const uint32_t post_frag[] = {
#include "shaders/sample/post.frag.inc"
};

#define ATTACHMENT_STAGES                                                                          \
    (VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT |      \
     VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT)
#define ATTACHMENT_WRITES                                                                          \
    (VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT)
#define ATTACHMENT_READS                                                                           \
    (VK_ACCESS_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_READ_BIT)
#define READER_STAGES                                                                              \
    (VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT | VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT |                \
     VK_PIPELINE_STAGE_TRANSFER_BIT)

/* Each pass covers its attachments completely, so nothing is loaded or cleared. */
static VkAttachmentDescription attachment(VkFormat format, VkAttachmentStoreOp store,
                                          VkImageLayout final_layout)
{
    return (VkAttachmentDescription){
        .format = format,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .loadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
        .storeOp = store,
        .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
        .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
        .finalLayout = final_layout,
    };
}

/* Either attachment may be NULL. Colour comes first in the framebuffer. */
static VkRenderPass create_pass(struct kit_gpu *gpu, const VkAttachmentDescription *colour,
                                const VkAttachmentDescription *depth)
{
    static const VkSubpassDependency dependencies[] = {
        {
            .srcSubpass = VK_SUBPASS_EXTERNAL,
            .srcStageMask = ATTACHMENT_STAGES | READER_STAGES,
            .srcAccessMask = ATTACHMENT_WRITES,
            .dstStageMask = ATTACHMENT_STAGES,
            .dstAccessMask = ATTACHMENT_READS | ATTACHMENT_WRITES,
        },
        {
            .dstSubpass = VK_SUBPASS_EXTERNAL,
            .srcStageMask = ATTACHMENT_STAGES,
            .srcAccessMask = ATTACHMENT_WRITES,
            .dstStageMask = READER_STAGES,
            .dstAccessMask = VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_TRANSFER_READ_BIT,
        },
    };
    VkAttachmentDescription attachments[2];
    uint32_t colour_count = colour ? 1 : 0;
    if (colour)
        attachments[0] = *colour;
    if (depth)
        attachments[colour_count] = *depth;
    const VkAttachmentReference colour_use = {0, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
    const VkAttachmentReference depth_use = {colour_count,
                                             VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL};
    const VkSubpassDescription subpass = {
        .colorAttachmentCount = colour_count,
        .pColorAttachments = &colour_use,
        .pDepthStencilAttachment = depth ? &depth_use : NULL,
    };
    const VkRenderPassCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
        .attachmentCount = colour_count + (depth ? 1 : 0),
        .pAttachments = attachments,
        .subpassCount = 1,
        .pSubpasses = &subpass,
        .dependencyCount = KIT_COUNT(dependencies),
        .pDependencies = dependencies,
    };
    VkRenderPass pass;
    KIT_CHECK(vkCreateRenderPass(gpu->device, &info, NULL, &pass));
    KIT_OWN(gpu, RENDER_PASS, pass);
    return pass;
}

static struct sample_world_pass create_world_pass(struct kit_gpu *gpu,
                                                  struct kit_graphics_config solids,
                                                  struct kit_spirv backdrop_shader)
{
    struct kit_graphics_config backdrop = solids;
    backdrop.vertex = KIT_SPIRV(backdrop_vert);
    backdrop.fragment = backdrop_shader;
    backdrop.depth_test = VK_COMPARE_OP_ALWAYS;
    solids.depth_test = VK_COMPARE_OP_LESS;
    solids.cull = VK_CULL_MODE_BACK_BIT;

    struct sample_world_pass world = {.pass = solids.pass};
    world.backdrop = kit_graphics_create(gpu, &backdrop);
    world.solids = kit_graphics_create(gpu, &solids);
    return world;
}

static void create_shadow(struct sample_passes *passes, struct kit_gpu *gpu)
{
    const VkAttachmentDescription depth =
        attachment(SAMPLE_SHADOW_FORMAT, VK_ATTACHMENT_STORE_OP_STORE,
                   VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    const struct kit_graphics_config solids = {
        .layout = &passes->world_layout,
        .vertex = KIT_SPIRV(shadow_vert),
        .fragment = KIT_SPIRV(shadow_frag),
        .pass = create_pass(gpu, NULL, &depth),
        .depth_only = true,
    };
    passes->shadow = create_world_pass(gpu, solids, KIT_SPIRV(shadow_frag));
}

static void create_scene(struct sample_passes *passes, struct kit_gpu *gpu)
{
    const VkAttachmentDescription colour =
        attachment(SAMPLE_LIGHT_FORMAT, VK_ATTACHMENT_STORE_OP_STORE,
                   VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    const VkAttachmentDescription depth =
        attachment(passes->depth_format, VK_ATTACHMENT_STORE_OP_DONT_CARE,
                   VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL);
    const struct kit_graphics_config solids = {
        .layout = &passes->world_layout,
        .vertex = KIT_SPIRV(scene_vert),
        .fragment = KIT_SPIRV(scene_frag),
        .pass = create_pass(gpu, &colour, &depth),
    };
    passes->scene = create_world_pass(gpu, solids, KIT_SPIRV(sky_frag));
}

static void create_bloom(struct sample_passes *passes, struct kit_gpu *gpu)
{
    const struct kit_layout_config layout = {
        .stages = VK_SHADER_STAGE_COMPUTE_BIT,
        .binding_count = 2,
        .bindings = {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE},
    };
    passes->bloom_layout = kit_layout_create(gpu, &layout);
    passes->bloom = kit_compute_create(gpu, &passes->bloom_layout, KIT_SPIRV(bloom_comp), 0);
}

static void create_post(struct sample_passes *passes, struct kit_gpu *gpu)
{
    const struct kit_layout_config layout = {
        .stages = VK_SHADER_STAGE_FRAGMENT_BIT,
        .binding_count = 2,
        .bindings = {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                     VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER},
    };
    const VkAttachmentDescription colour = attachment(
        passes->picture_format, VK_ATTACHMENT_STORE_OP_STORE, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    passes->post_layout = kit_layout_create(gpu, &layout);
    passes->post_pass = create_pass(gpu, &colour, NULL);
    const struct kit_graphics_config config = {
        .layout = &passes->post_layout,
        .vertex = KIT_SPIRV(backdrop_vert),
        .fragment = KIT_SPIRV(post_frag),
        .pass = passes->post_pass,
        /* Alpha is 1, so this changes no pixel. Without it, lavapipe and tile-based GPUs drop
         * every repeat of the draw but the last, which hides them. */
        .blend = KIT_BLEND_ALPHA,
    };
    passes->post = kit_graphics_create(gpu, &config);
}

void sample_passes_create(struct sample_passes *passes, struct kit_gpu *gpu,
                          VkFormat picture_format)
{
    const struct kit_layout_config world_layout = {
        .stages = VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT,
        .push_bytes = sizeof(struct sample_world),
        .binding_count = 1,
        .bindings = {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER},
    };
    passes->depth_format = kit_depth_format(gpu);
    passes->picture_format = picture_format;
    passes->world_layout = kit_layout_create(gpu, &world_layout);
    passes->sampler = kit_sampler_create(gpu, VK_COMPARE_OP_NEVER);
    passes->shadow_sampler = kit_sampler_create(gpu, VK_COMPARE_OP_LESS_OR_EQUAL);
    create_shadow(passes, gpu);
    create_scene(passes, gpu);
    create_bloom(passes, gpu);
    create_post(passes, gpu);
}
