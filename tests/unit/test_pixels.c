/* The host's conversion of the layer's pixels. */
#include "device/pixels.h"
#include "tests/support/unit.h"

/* A record with `size` bytes of that word, twice. */
static struct pt_record raw_record(const char *format, uint64_t word, size_t size)
{
    struct pt_record record = *PT_RECORD(RAW_PIXELS, .raw_pixels.format = strdup(format));
    for (size_t i = 0; i < 2 * size; i++)
        REQUIRE(PT_APPEND(&record.as.raw_pixels.bytes, (uint8_t)(word >> 8 * (i % size))));
    return record;
}

TEST(each_format_gives_its_colour)
{
    static const struct {
        size_t size;
        uint64_t word;
        const char *format;
        uint8_t rgb[3];
    } cases[] = {
        {4, 0x77332211, "R8G8B8A8_UNORM", {0x11, 0x22, 0x33}},
        {4, 0x77332211, "B8G8R8A8_SRGB", {0x33, 0x22, 0x11}},
        {4, 3U << 30 | 512 << 10 | 1023, "A2B10G10R10_UNORM_PACK32", {255, 128, 0}},
        {4, 3U << 30 | 512 << 10 | 1023, "A2R10G10B10_UNORM_PACK32", {0, 128, 255}},
        {2, 32 << 5 | 31, "B5G6R5_UNORM_PACK16", {255, 130, 0}},
        {2, 32 << 5 | 31, "R5G6B5_UNORM_PACK16", {0, 130, 255}},
        {8, 0x123400008080ffff, "R16G16B16A16_UNORM", {255, 128, 0}},
        {8, 0x3c00000038003c00, "R16G16B16A16_SFLOAT", {255, 188, 0}}, /* 1, 0.5, 0 */
        {8, 0x3c001400bc004400, "R16G16B16A16_SFLOAT", {255, 0, 3}},   /* 4, -1, 1/1024 */
    };
    for (size_t i = 0; i < PT_COUNT(cases); i++) {
        struct pt_record record = raw_record(cases[i].format, cases[i].word, cases[i].size);
        REQUIRE(pt_pixels_convert(&record, &(struct pt_error){""}));
        REQUIRE(record.type == PT_RECORD_PIXELS && record.as.pixels.rgb.count == 6);
        assert_memory_equal(record.as.pixels.rgb.items, cases[i].rgb, 3);
        assert_memory_equal(record.as.pixels.rgb.items + 3, cases[i].rgb, 3);
        pt_record_free(&record);
    }
}

TEST(a_part_of_a_pixel_is_refused)
{
    struct pt_error err;
    struct pt_record record = raw_record("R8G8B8A8_UNORM", 0, 3);
    REQUIRE(!pt_pixels_convert(&record, &err));
    REQUIRE_SAYS(err.message, "part of a pixel");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_format_gives_its_colour),
        cmocka_unit_test(a_part_of_a_pixel_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
