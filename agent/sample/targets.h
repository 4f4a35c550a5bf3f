/* The images that the passes write, with their framebuffers and descriptors. They are made again
 * when the window changes size. */
#ifndef PT_SAMPLE_TARGETS_H
#define PT_SAMPLE_TARGETS_H
#include "agent/sample/kit/resource.h"
#include "agent/sample/passes.h"

struct sample_targets {
    struct kit_image shadow, light, depth, bloom, picture;
    VkFramebuffer shadow_framebuffer, scene_framebuffer, post_framebuffer;
    VkDescriptorSet scene_set, bloom_set, post_set;
};

/* The bloom image gets `bloom_layers` layers, so that each repeat of the work has its own. */
void sample_targets_create(struct sample_targets *targets, struct kit_gpu *gpu,
                           const struct sample_passes *passes, VkExtent2D size,
                           uint32_t bloom_layers);
#endif
