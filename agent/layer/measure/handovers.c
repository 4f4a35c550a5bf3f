#include "agent/layer/measure/handovers.h"

enum axis {
    BYTES,
    LEVELS,
    LAYERS,
};

struct extent {
    uint64_t first, end;
};

static struct extent extent_of(const struct pt_handover *part, enum axis axis)
{
    const VkImageSubresourceRange *range = &part->change.range;
    if (axis == BYTES)
        return (struct extent){part->offset, part->offset + part->size};
    return axis == LEVELS
               ? (struct extent){range->baseMipLevel, range->baseMipLevel + range->levelCount}
               : (struct extent){range->baseArrayLayer, range->baseArrayLayer + range->layerCount};
}

static struct pt_handover cut(struct pt_handover part, enum axis axis, uint64_t first, uint64_t end)
{
    VkImageSubresourceRange *range = &part.change.range;
    if (axis == BYTES) {
        part.offset = first;
        part.size = end - first;
    } else {
        *(axis == LEVELS ? &range->baseMipLevel : &range->baseArrayLayer) = (uint32_t)first;
        *(axis == LEVELS ? &range->levelCount : &range->layerCount) = (uint32_t)(end - first);
    }
    return part;
}

static bool meet(const struct pt_handover *a, const struct pt_handover *b, enum axis axis)
{
    const struct extent r = extent_of(a, axis), s = extent_of(b, axis);
    return r.first < s.end && s.first < r.end;
}

static bool overlap(const struct pt_handover *a, const struct pt_handover *b)
{
    if (a->buffer || b->buffer)
        return a->buffer == b->buffer && meet(a, b, BYTES);
    return a->change.image == b->change.image &&
           a->change.range.aspectMask & b->change.range.aspectMask && meet(a, b, LEVELS) &&
           meet(a, b, LAYERS);
}

size_t pt_handover_without(struct pt_handover whole, const struct pt_handover *other,
                           struct pt_handover pieces[PT_MOST_HANDOVER_PIECES])
{
    size_t count = 0;
    pieces[0] = whole;
    if (!overlap(&whole, other))
        return 1;
    if (!whole.buffer) {
        pieces[0].change.range.aspectMask &= ~other->change.range.aspectMask;
        count += pieces[0].change.range.aspectMask != 0;
        whole.change.range.aspectMask &= other->change.range.aspectMask;
    }
    for (enum axis axis = whole.buffer ? BYTES : LEVELS; axis <= (whole.buffer ? BYTES : LAYERS);
         axis++) {
        const struct extent own = extent_of(&whole, axis), gone = extent_of(other, axis);
        if (own.first < gone.first)
            pieces[count++] = cut(whole, axis, own.first, gone.first);
        if (gone.end < own.end)
            pieces[count++] = cut(whole, axis, gone.end, own.end);
        whole = cut(whole, axis, PT_MAX(own.first, gone.first), PT_MIN(own.end, gone.end));
    }
    return count;
}
