/* Ownership transfers that overlap in part. */
#include "agent/layer/measure/handovers.h"
#include "tests/support/unit.h"

enum {
    SIDE = 4,
    CELLS = 2 * SIDE * SIDE, /* aspects, levels and layers; or bytes */
};

static void pick(uint64_t *seed, uint32_t total, uint32_t *first, uint32_t *count)
{
    *first = random_below(seed, total);
    *count = 1 + random_below(seed, total - *first);
}

static struct pt_handover random_part(uint64_t *seed, bool of_buffer)
{
    struct pt_handover part = {.change.range.aspectMask = 1 + random_below(seed, 3)};
    VkImageSubresourceRange *range = &part.change.range;
    uint32_t offset, size;
    pick(seed, SIDE, &range->baseMipLevel, &range->levelCount);
    pick(seed, SIDE, &range->baseArrayLayer, &range->layerCount);
    pick(seed, CELLS, &offset, &size);
    if (of_buffer)
        part = (struct pt_handover){.buffer = (VkBuffer)1, .offset = offset, .size = size};
    return part;
}

static uint32_t cells_of(const struct pt_handover *part)
{
    const VkImageSubresourceRange *range = &part->change.range;
    uint32_t cells = 0;
    for (uint32_t cell = 0; cell < CELLS; cell++) {
        const bool inside = part->buffer
                                ? cell - part->offset < part->size
                                : range->aspectMask >> cell % 2 & 1 &&
                                      cell / 2 % SIDE - range->baseMipLevel < range->levelCount &&
                                      cell / 2 / SIDE - range->baseArrayLayer < range->layerCount;
        cells |= (uint32_t)inside << cell;
    }
    return cells;
}

TEST(the_pieces_cover_just_what_the_other_leaves)
{
    uint64_t seed = 3;
    for (int trial = 0; trial < 20000; trial++) {
        const struct pt_handover whole = random_part(&seed, trial % 4 == 0);
        const struct pt_handover other = random_part(&seed, trial % 4 == 0);
        struct pt_handover pieces[PT_MOST_HANDOVER_PIECES];
        uint32_t covered = 0;
        for (size_t i = pt_handover_without(whole, &other, pieces); i-- > 0;) {
            REQUIRE(cells_of(&pieces[i]) && !(covered & cells_of(&pieces[i])));
            covered |= cells_of(&pieces[i]);
        }
        assert_int_equal(covered, cells_of(&whole) & ~cells_of(&other));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_pieces_cover_just_what_the_other_leaves)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
