/* Remembers what each VkRenderPass does to its attachments. */
#include "agent/layer/formats.h"
#include "agent/layer/objects.h"

/* Attachment N has the entries 2N, for colour or depth, and 2N + 1, for stencil. */
static struct pt_render_pass *add_pass(struct pt_device *device, VkRenderPass handle,
                                       uint32_t attachments, uint32_t subpasses)
{
    struct pt_render_pass *pass =
        pt_object_add(&device->render_passes, PT_KEY(handle),
                      sizeof *pass + (size_t)2 * attachments * sizeof *pass->attachments +
                          subpasses * sizeof *pass->view_masks);
    if (pass) {
        pass->subpass_count = subpasses;
        pass->attachment_count = 2 * attachments;
        pass->view_masks = (void *)(pass->attachments + pass->attachment_count);
    }
    return pass;
}

static void describe(struct pt_render_pass *pass, uint32_t index,
                     const VkAttachmentDescription2 *from)
{
    VkImageAspectFlags aspects = pt_format_aspects(from->format);
    const VkAttachmentDescriptionStencilLayout *stencil =
        pt_chain_find(from->pNext, VK_STRUCTURE_TYPE_ATTACHMENT_DESCRIPTION_STENCIL_LAYOUT);
    struct pt_pass_attachment *pair = &pass->attachments[(size_t)2 * index];
    pair[0] = (struct pt_pass_attachment){
        .index = index,
        .aspect = aspects & ~(VkImageAspectFlags)VK_IMAGE_ASPECT_STENCIL_BIT,
        .load = from->loadOp,
        .store = from->storeOp,
        .initial = from->initialLayout,
        .final = from->finalLayout};
    pair[1] = (struct pt_pass_attachment){
        .index = index,
        .aspect = aspects & VK_IMAGE_ASPECT_STENCIL_BIT,
        .load = from->stencilLoadOp,
        .store = from->stencilStoreOp,
        .initial = stencil ? stencil->stencilInitialLayout : from->initialLayout,
        .final = stencil ? stencil->stencilFinalLayout : from->finalLayout};
}

/* An attachment keeps the role of its first use. A NULL role means depth and stencil. */
static void use(struct pt_render_pass *pass, uint32_t index, const char *role)
{
    if (index == VK_ATTACHMENT_UNUSED)
        return;
    struct pt_pass_attachment *pair = &pass->attachments[(size_t)2 * index];
    for (int i = 0; i < 2; i++)
        if (pair[i].aspect && !pair[i].role)
            pair[i].role = role ? role : i == 0 ? "depth" : "stencil";
}

/* Both versions of a subpass description have these members. */
#define USE_ATTACHMENTS(pass, subpass)                                                             \
    do {                                                                                           \
        for (uint32_t at = 0; at < (subpass)->colorAttachmentCount; at++) {                        \
            use(pass, (subpass)->pColorAttachments[at].attachment, "color");                       \
            if ((subpass)->pResolveAttachments)                                                    \
                use(pass, (subpass)->pResolveAttachments[at].attachment, "resolve");               \
        }                                                                                          \
        if ((subpass)->pDepthStencilAttachment)                                                    \
            use(pass, (subpass)->pDepthStencilAttachment->attachment, NULL);                       \
        for (uint32_t at = 0; at < (subpass)->inputAttachmentCount; at++)                          \
            use(pass, (subpass)->pInputAttachments[at].attachment, "input");                       \
    } while (0)

static VKAPI_ATTR VkResult VKAPI_CALL CreateRenderPass(VkDevice handle,
                                                       const VkRenderPassCreateInfo *info,
                                                       const VkAllocationCallbacks *allocator,
                                                       VkRenderPass *out)
{
    PT_LOCKED;
    struct pt_device *device = pt_device_of(handle);
    VkResult result = device->vk.CreateRenderPass(handle, info, allocator, out);
    struct pt_render_pass *pass =
        result == VK_SUCCESS ? add_pass(device, *out, info->attachmentCount, info->subpassCount)
                             : NULL;
    for (uint32_t i = 0; pass && i < info->attachmentCount; i++) {
        const VkAttachmentDescription *from = &info->pAttachments[i];
        describe(pass, i,
                 &(VkAttachmentDescription2){.format = from->format,
                                             .loadOp = from->loadOp,
                                             .storeOp = from->storeOp,
                                             .stencilLoadOp = from->stencilLoadOp,
                                             .stencilStoreOp = from->stencilStoreOp,
                                             .initialLayout = from->initialLayout,
                                             .finalLayout = from->finalLayout});
    }
    const VkRenderPassMultiviewCreateInfo *multiview =
        pt_chain_find(info->pNext, VK_STRUCTURE_TYPE_RENDER_PASS_MULTIVIEW_CREATE_INFO);
    for (uint32_t i = 0; pass && i < info->subpassCount; i++) {
        USE_ATTACHMENTS(pass, &info->pSubpasses[i]);
        if (multiview && i < multiview->subpassCount)
            pass->view_masks[i] = multiview->pViewMasks[i];
    }
    return result;
}

static VKAPI_ATTR VkResult VKAPI_CALL CreateRenderPass2(VkDevice handle,
                                                        const VkRenderPassCreateInfo2 *info,
                                                        const VkAllocationCallbacks *allocator,
                                                        VkRenderPass *out)
{
    PT_LOCKED;
    struct pt_device *device = pt_device_of(handle);
    VkResult result = device->vk.CreateRenderPass2(handle, info, allocator, out);
    struct pt_render_pass *pass =
        result == VK_SUCCESS ? add_pass(device, *out, info->attachmentCount, info->subpassCount)
                             : NULL;
    for (uint32_t i = 0; pass && i < info->attachmentCount; i++)
        describe(pass, i, &info->pAttachments[i]);
    for (uint32_t i = 0; pass && i < info->subpassCount; i++) {
        const VkSubpassDescription2 *subpass = &info->pSubpasses[i];
        const VkSubpassDescriptionDepthStencilResolve *resolve = pt_chain_find(
            subpass->pNext, VK_STRUCTURE_TYPE_SUBPASS_DESCRIPTION_DEPTH_STENCIL_RESOLVE);
        USE_ATTACHMENTS(pass, subpass);
        if (resolve && resolve->pDepthStencilResolveAttachment)
            use(pass, resolve->pDepthStencilResolveAttachment->attachment, "resolve");
        pass->view_masks[i] = subpass->viewMask;
    }
    return result;
}

PT_DESTROY_HOOK(RenderPass, render_passes)

const struct pt_hook pt_render_pass_hooks[] = {
    PT_HOOK(CreateRenderPass), PT_HOOK(CreateRenderPass2), PT_HOOK(DestroyRenderPass), {0}};
