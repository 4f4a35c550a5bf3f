#include "agent/layer/objects/layouts.h"

#define STENCIL ((VkImageAspectFlags)VK_IMAGE_ASPECT_STENCIL_BIT)

static uint32_t range_end(uint32_t base, uint32_t count, uint32_t total)
{
    return (uint32_t)PT_MIN((uint64_t)base + count, total);
}

void pt_layouts_change(const struct pt_image_shape *shape, const struct pt_transition *change,
                       VkImageLayout *now, VkImageLayout *start)
{
    const VkImageSubresourceRange *range = &change->range;
    const bool changes[2] = {range->aspectMask & ~STENCIL, range->aspectMask & STENCIL};
    /* A view may take the slices of a 3D image for layers, but they share one layout. */
    const uint32_t first_layer = shape->layers == 1 ? 0 : range->baseArrayLayer;
    const size_t first = (size_t)2 * first_layer;
    const size_t end = (size_t)2 * range_end(first_layer, range->layerCount, shape->layers);
    for (uint32_t level = range->baseMipLevel;
         level < range_end(range->baseMipLevel, range->levelCount, shape->levels); level++) {
        for (size_t in_level = first; in_level < end; in_level++) {
            const size_t at = (size_t)2 * level * shape->layers + in_level;
            if (!changes[at % 2])
                continue;
            /* From UNDEFINED says nothing of the layout that earlier commands used it in. */
            if (start && start[at] == PT_LAYOUT_UNSEEN)
                start[at] = change->from == VK_IMAGE_LAYOUT_UNDEFINED ? now[at] : change->from;
            now[at] = change->to;
        }
    }
}

static bool add_span(pt_layout_spans *spans, size_t first, struct pt_layout_span span)
{
    /* The layer before is in one of the last two. */
    for (size_t i = spans->count; i > first && i + 2 > spans->count; i--) {
        struct pt_layout_span *last = &spans->items[i - 1];
        if (last->from == span.from && last->to == span.to &&
            last->range.aspectMask == span.range.aspectMask &&
            last->range.baseMipLevel == span.range.baseMipLevel &&
            last->range.baseArrayLayer + last->range.layerCount == span.range.baseArrayLayer) {
            last->range.layerCount++;
            return true;
        }
    }
    return PT_APPEND(spans, span);
}

bool pt_layouts_list(const struct pt_image_shape *shape, const VkImageLayout *from,
                     const VkImageLayout *to, pt_layout_spans *out)
{
    const size_t first = out->count;
    for (uint32_t i = 0; i < shape->levels * shape->layers; i++, from += 2, to += 2) {
        /* Without separate layouts, depth and stencil must change in one barrier. */
        const bool together = from[0] == from[1] && to[0] == to[1];
        const VkImageAspectFlags masks[] = {together ? shape->aspects : shape->aspects & ~STENCIL,
                                            together ? 0 : shape->aspects & STENCIL};
        for (size_t aspect = 0; aspect < 2; aspect++) {
            const struct pt_layout_span span = {
                {masks[aspect], i / shape->layers, 1, i % shape->layers, 1},
                from[aspect],
                to[aspect]};
            if (masks[aspect] && pt_layout_has_contents(span.to) && !add_span(out, first, span))
                return false;
        }
    }
    return true;
}
