/* Texels, and the pictures that the host makes of them. */
#include "analysis/overdraw_map.h"
#include "tests/support/unit.h"

static double value_of(const char *name, uint64_t word, uint32_t channel)
{
    struct pt_texel_format format;
    uint8_t texel[32] = {0};
    for (size_t i = 0; i < sizeof word; i++)
        texel[i] = (uint8_t)(word >> 8 * i);
    REQUIRE(pt_texel_format_parse(name, &format) && channel < format.channels);
    return pt_texel_value(&format, texel, channel);
}

TEST(each_kind_of_format_gives_its_value)
{
    static const struct {
        const char *name;
        uint64_t word;
        uint32_t channel;
        double value;
    } cases[] = {
        {"B8G8R8A8_SRGB", 0x00ff0000, 0, 1},
        {"A8B8G8R8_UNORM_PACK32", 0x00ff0000, 2, 1},
        {"A8_UNORM_KHR", 0xff, 0, 1},
        {"R8G8_SNORM", 0x8000, 1, -1},
        {"R16_SINT", 0xfffe, 0, -2},
        {"R32_UINT", 0xfffffffe, 0, 4294967294},
        {"R64_SINT", UINT64_MAX, 0, -1},
        {"R16G16_SFLOAT", 0xc2000000, 1, -3},
        {"R16_SFLOAT", 1, 0, 0x1p-24},
        {"R32G32_SFLOAT", 0x3fc0000000000000, 1, 1.5},
        {"R64_SFLOAT", 0x4004000000000000, 0, 2.5},
        {"B10G11R11_UFLOAT_PACK32", 16 << 6 | 32, 0, 3},
        {"B10G11R11_UFLOAT_PACK32", (uint64_t)(14 << 5 | 16) << 22, 2, 0.75},
        {"E5B9G9R9_UFLOAT_PACK32", (uint64_t)17 << 27 | 384 << 9, 1, 3},
        {"A2B10G10R10_UINT_PACK32", 700 << 20, 2, 700},
        {"X8_D24_UNORM_PACK32", 0x12ffffff, 0, 1},
        {"D16_UNORM", 0xffff, 0, 1},
        {"R16_SFLOAT", 0x7c00, 0, INFINITY},
    };
    for (size_t i = 0; i < PT_COUNT(cases); i++)
        if (value_of(cases[i].name, cases[i].word, cases[i].channel) != cases[i].value)
            fail_msg("case %zu, of %s", i, cases[i].name);
}

TEST(blocks_planes_and_two_aspects_are_refused)
{
    static const char *const names[] = {"BC1_RGB_UNORM_BLOCK",
                                        "ETC2_R8G8B8_UNORM_BLOCK",
                                        "EAC_R11_UNORM_BLOCK",
                                        "G8B8G8R8_422_UNORM",
                                        "G8_B8R8_2PLANE_420_UNORM",
                                        "R10X6G10X6_UNORM_2PACK16",
                                        "D24_UNORM_S8_UINT",
                                        "R8_SFLOAT",
                                        "R7_UNORM",
                                        "UNORM",
                                        "unknown",
                                        ""};
    for (size_t i = 0; i < PT_COUNT(names); i++)
        if (pt_texel_format_parse(names[i], &(struct pt_texel_format){0}))
            fail_msg("%s was taken", names[i]);
}

/* It borrows the texels. */
static struct pt_texel_image image_of(const char *name, void *texels, uint32_t columns,
                                      uint32_t rows)
{
    struct pt_texel_image image = {.about = {.columns = columns, .rows = rows}};
    REQUIRE(pt_texel_format_parse(name, &image.format));
    image.texels = (pt_bytes){texels, (size_t)columns * rows * image.format.bytes, 0};
    return image;
}

TEST(floats_keep_their_order_and_fill_the_range)
{
    uint64_t seed = 16;
    for (int round = 0; round < 200; round++) {
        float values[24];
        const float scale = ldexpf(1, (int)random_below(&seed, 200) - 100);
        for (size_t i = 0; i < PT_COUNT(values); i++)
            values[i] = ((float)random_below(&seed, 2000) - 1000) * scale;
        const struct pt_texel_image image = image_of("R32_SFLOAT", values, 6, 4);
        struct pt_stage_picture picture = {0};
        REQUIRE(pt_stage_picture_make(&image, &picture) && picture.rgb.count == (size_t)3 * 24);
        REQUIRE(memchr(picture.rgb.items, 0, 72) && memchr(picture.rgb.items, 255, 72));
        for (size_t i = 0; i < PT_COUNT(values); i++) {
            REQUIRE(picture.low <= values[i] && values[i] <= picture.high);
            for (size_t j = 0; j < PT_COUNT(values); j++)
                REQUIRE(values[i] > values[j] ||
                        picture.rgb.items[3 * i] <= picture.rgb.items[3 * j]);
        }
        PT_VEC_FREE(&picture.rgb);
    }
}

TEST(a_sun_leaves_the_rest_visible)
{
    float light[400][3] = {{0}};
    for (size_t i = 1; i < PT_COUNT(light); i++)
        light[i][1] = i == 7 ? 5000 : 2;
    const struct pt_texel_image image = image_of("R32G32B32_SFLOAT", light, 20, 20);
    struct pt_stage_picture picture = {0};
    REQUIRE(pt_stage_picture_make(&image, &picture));
    REQUIRE(picture.high == 5000 && picture.white == 2 && picture.rgb.items[4] == 255);
    PT_VEC_FREE(&picture.rgb);
}

TEST(an_image_of_opengl_is_turned_round)
{
    struct pt_texel_image image = image_of("R8_UNORM", (uint8_t[]){1, 2, 3, 4, 5, 6}, 2, 3);
    struct pt_stage_picture picture = {.of = image.about};
    image.is_upside_down = true;
    REQUIRE(pt_stage_picture_make(&image, &picture) && isnan(picture.white));
    REQUIRE(picture.rgb.items[0] == 5 && picture.rgb.items[15] == 2);
    pt_stage_picture_halve(&picture);
    REQUIRE(picture.of.columns == 1 && picture.of.rows == 2 && picture.rgb.count == 6);
    REQUIRE(picture.rgb.items[0] == 5 && picture.rgb.items[3] == 1);
    PT_VEC_FREE(&picture.rgb);
}

TEST(the_bits_beside_a_depth_are_no_change)
{
    const char *name = "X8_D24_UNORM_PACK32";
    const struct pt_texel_image before = image_of(name, (uint32_t[]){5, 5}, 2, 1);
    const struct pt_texel_image after = image_of(name, (uint32_t[]){0xaa000005, 6}, 2, 1);
    struct pt_stage_picture picture = {0};
    REQUIRE(pt_stage_picture_make(&after, &picture));
    REQUIRE(pt_stage_picture_mark(&picture, &before, &after) == 1);
    PT_VEC_FREE(&picture.rgb);
}

TEST(a_smaller_pass_adds_by_its_area)
{
    const struct pt_texel_image full = image_of("R8_UINT", (uint8_t[]){0, 1, 1, 9}, 2, 2);
    const struct pt_texel_image half = image_of("R8_UINT", (uint8_t[]){4}, 1, 1);
    struct pt_overdraw_map map = {2, .height = 2};
    struct pt_overdraw_figures figures;
    pt_bytes rgb = {0};
    REQUIRE(pt_overdraw_map_add(&map, &full) && pt_overdraw_map_add(&map, &half));
    REQUIRE(pt_overdraw_map_paint(&map, &rgb, &figures) && rgb.count == 12);
    REQUIRE(figures.mean == 15.0 / 4 && figures.most == 10);
    assert_memory_equal(figures.pixels, ((uint64_t[]){0, 1, 2, 0, 0, 0, 0, 1}),
                        sizeof figures.pixels);
    PT_VEC_FREE(&rgb);
    free(map.counts);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_format_gives_its_value),
        cmocka_unit_test(blocks_planes_and_two_aspects_are_refused),
        cmocka_unit_test(floats_keep_their_order_and_fill_the_range),
        cmocka_unit_test(a_sun_leaves_the_rest_visible),
        cmocka_unit_test(an_image_of_opengl_is_turned_round),
        cmocka_unit_test(the_bits_beside_a_depth_are_no_change),
        cmocka_unit_test(a_smaller_pass_adds_by_its_area),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
