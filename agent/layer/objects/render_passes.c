#include "agent/layer/objects/render_passes.h"

#include "agent/layer/core/chain.h"
#include "agent/layer/core/copies.h"
#include "agent/layer/core/failure.h"
#include "agent/layer/core/formats.h"

static struct pt_render_pass *new_pass(uint32_t attachments, uint32_t subpasses)
{
    struct pt_render_pass *pass =
        calloc(1, sizeof *pass + (size_t)2 * attachments * sizeof *pass->uses +
                      subpasses * sizeof *pass->subpasses);
    if (!PT_TRACKED(pass))
        return NULL;
    pass->use_count = 2 * attachments;
    pass->subpass_count = subpasses;
    pass->subpasses = (void *)(pass->uses + pass->use_count);
    return pass;
}

static void free_pass(void *pass)
{
    pt_arena_free(&((struct pt_render_pass *)pass)->arena);
    free(pass);
}

static void keep(struct pt_vk_device *device, VkRenderPass handle, struct pt_render_pass *pass)
{
    if (PT_TRACKED(!pass->arena.is_broken))
        pt_kept_add(&device->keeper, PT_KEPT_RENDER_PASS, PT_KEY(handle), pass, free_pass);
    else
        free_pass(pass);
}

static void describe(struct pt_render_pass *pass, uint32_t index,
                     const VkAttachmentDescription2 *from)
{
    const VkImageAspectFlags aspects = pt_format_aspects(from->format);
    const VkAttachmentDescriptionStencilLayout *stencil =
        pt_chain_find(from->pNext, VK_STRUCTURE_TYPE_ATTACHMENT_DESCRIPTION_STENCIL_LAYOUT);
    struct pt_attachment_use *pair = &pass->uses[(size_t)2 * index];
    pair[0] = (struct pt_attachment_use){.aspect = aspects &
                                                   ~(VkImageAspectFlags)VK_IMAGE_ASPECT_STENCIL_BIT,
                                         .load = from->loadOp,
                                         .store = from->storeOp,
                                         .initial = from->initialLayout,
                                         .final = from->finalLayout};
    pair[1] = (struct pt_attachment_use){
        .aspect = aspects & VK_IMAGE_ASPECT_STENCIL_BIT,
        .load = from->stencilLoadOp,
        .store = from->stencilStoreOp,
        .initial = stencil ? stencil->stencilInitialLayout : from->initialLayout,
        .final = stencil ? stencil->stencilFinalLayout : from->finalLayout};
}

/* An attachment keeps the role of its first use. A NULL role means depth and stencil. */
static bool use(struct pt_render_pass *pass, uint32_t index, const char *role)
{
    if (index == VK_ATTACHMENT_UNUSED)
        return false;
    struct pt_attachment_use *pair = &pass->uses[(size_t)2 * index];
    for (int i = 0; i < 2; i++)
        if (pair[i].aspect && !pair[i].role)
            pair[i].role = role ? role : i == 0 ? "depth" : "stencil";
    return true;
}

/* Both versions of a subpass description have these members. */
#define USE_ATTACHMENTS(pass, out, subpass)                                                        \
    do {                                                                                           \
        for (uint32_t at = 0; at < (subpass)->colorAttachmentCount; at++) {                        \
            (out)->has_color |= use(pass, (subpass)->pColorAttachments[at].attachment, "color");   \
            if ((subpass)->pResolveAttachments)                                                    \
                use(pass, (subpass)->pResolveAttachments[at].attachment, "resolve");               \
        }                                                                                          \
        if ((subpass)->pDepthStencilAttachment)                                                    \
            (out)->has_depth = use(pass, (subpass)->pDepthStencilAttachment->attachment, NULL);    \
        for (uint32_t at = 0; at < (subpass)->inputAttachmentCount; at++)                          \
            use(pass, (subpass)->pInputAttachments[at].attachment, "input");                       \
    } while (0)

static VKAPI_ATTR VkResult VKAPI_CALL CreateRenderPass(VkDevice handle,
                                                       const VkRenderPassCreateInfo *info,
                                                       const VkAllocationCallbacks *allocator,
                                                       VkRenderPass *out)
{
    struct pt_vk_device *device = pt_device_of(handle);
    const VkResult result = device->vk->CreateRenderPass(handle, info, allocator, out);
    struct pt_render_pass *pass =
        result == VK_SUCCESS ? new_pass(info->attachmentCount, info->subpassCount) : NULL;
    if (!pass)
        return result;
    for (uint32_t i = 0; i < info->attachmentCount; i++) {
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
    for (uint32_t i = 0; i < info->subpassCount; i++) {
        USE_ATTACHMENTS(pass, &pass->subpasses[i], &info->pSubpasses[i]);
        if (multiview && i < multiview->subpassCount)
            pass->subpasses[i].view_mask = multiview->pViewMasks[i];
    }
    pass->info.first = *info;
    pt_own_VkRenderPassCreateInfo(&pass->arena, &pass->info.first);
    keep(device, *out, pass);
    return result;
}

static VKAPI_ATTR VkResult VKAPI_CALL CreateRenderPass2(VkDevice handle,
                                                        const VkRenderPassCreateInfo2 *info,
                                                        const VkAllocationCallbacks *allocator,
                                                        VkRenderPass *out)
{
    struct pt_vk_device *device = pt_device_of(handle);
    const VkResult result = device->vk->CreateRenderPass2(handle, info, allocator, out);
    struct pt_render_pass *pass =
        result == VK_SUCCESS ? new_pass(info->attachmentCount, info->subpassCount) : NULL;
    if (!pass)
        return result;
    for (uint32_t i = 0; i < info->attachmentCount; i++)
        describe(pass, i, &info->pAttachments[i]);
    for (uint32_t i = 0; i < info->subpassCount; i++) {
        const VkSubpassDescription2 *subpass = &info->pSubpasses[i];
        const VkSubpassDescriptionDepthStencilResolve *resolve = pt_chain_find(
            subpass->pNext, VK_STRUCTURE_TYPE_SUBPASS_DESCRIPTION_DEPTH_STENCIL_RESOLVE);
        USE_ATTACHMENTS(pass, &pass->subpasses[i], subpass);
        if (resolve && resolve->pDepthStencilResolveAttachment)
            use(pass, resolve->pDepthStencilResolveAttachment->attachment, "resolve");
        pass->subpasses[i].view_mask = subpass->viewMask;
    }
    pass->info.second = *info;
    pt_own_VkRenderPassCreateInfo2(&pass->arena, &pass->info.second);
    keep(device, *out, pass);
    return result;
}

static VKAPI_ATTR void VKAPI_CALL DestroyRenderPass(VkDevice handle, VkRenderPass pass,
                                                    const VkAllocationCallbacks *allocator)
{
    pt_kept_destroy(&pt_device_of(handle)->keeper, PT_KEPT_RENDER_PASS, PT_KEY(pass), allocator);
}

const struct pt_hook pt_render_pass_hooks[] = {
    PT_HOOK(CreateRenderPass), PT_HOOK(CreateRenderPass2), PT_HOOK(DestroyRenderPass), {0}};
