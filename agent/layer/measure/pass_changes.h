/* Begins one of the app's passes with a change. What fails notes why, with pt_fail. */
#ifndef PT_LAYER_PASS_CHANGES_H
#define PT_LAYER_PASS_CHANGES_H
#include "agent/layer/log/effects.h"

#define PT_COUNT_FORMAT VK_FORMAT_R16_SFLOAT /* every GPU blends it; it is exact up to 2048 */

/* What the changed passes of a variant need while it runs. All zeroes is none. */
struct pt_own_passes {
    PT_VEC(VkRenderPass) passes;
    PT_VEC(VkFramebuffer) framebuffers;
    struct pt_arena arena;
};

/* The pass stores what the app lets the GPU drop, so that it can be read afterwards. */
bool pt_pass_begin_storing(struct pt_own_passes *own, const struct pt_vk_device *device,
                           const struct pt_log_entry *entry, VkCommandBuffer commands);

/* A colour attachment in PT_COUNT_FORMAT that reaches as far as the render area, and is in the
 * layout for that. */
struct pt_count_target {
    VkImageView view;
    VkSampleCountFlagBits samples;
};

/* The pass clears that, and has it in place of all its colour and input attachments. If it has a
 * VkRenderPass, the new one is then the last of `own`. */
bool pt_pass_begin_counting(struct pt_own_passes *own, const struct pt_vk_device *device,
                            const struct pt_log_entry *entry, const struct pt_count_target *target,
                            VkCommandBuffer commands);
void pt_own_passes_free(struct pt_own_passes *own, const struct pt_vk_device *device);
#endif
