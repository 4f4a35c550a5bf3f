/* What each VkRenderPass does to its attachments, and all that it takes to make it again. */
#ifndef PT_LAYER_RENDER_PASSES_H
#define PT_LAYER_RENDER_PASSES_H
#include "agent/layer/core/arena.h"
#include "agent/layer/core/device.h"

/* One aspect of an attachment. */
struct pt_attachment_use {
    const char *role;          /* as in a pt_attachment; NULL if no subpass uses it */
    VkImageAspectFlags aspect; /* 0 if its format has no such aspect */
    VkAttachmentLoadOp load;
    VkAttachmentStoreOp store;
    VkImageLayout initial, final;
};

struct pt_subpass {
    uint32_t view_mask;
    bool has_color, has_depth;
};

struct pt_render_pass {
    union {
        VkRenderPassCreateInfo first;
        VkRenderPassCreateInfo2 second;
    } info;                /* whichever its sType says */
    struct pt_arena arena; /* with a refusal, the info is not whole */
    uint32_t use_count, subpass_count;
    struct pt_subpass *subpasses;    /* inside this block */
    struct pt_attachment_use uses[]; /* attachment N has 2N, and 2N + 1 for its stencil */
};

/* NULL for an unknown handle. */
static inline const struct pt_render_pass *pt_render_pass_of(const struct pt_vk_device *device,
                                                             VkRenderPass handle)
{
    return pt_kept_description(&device->keeper, PT_KEPT_RENDER_PASS, PT_KEY(handle));
}

extern const struct pt_hook pt_render_pass_hooks[];
#endif
