#include "agent/app/previews.h"
#include "base/clock.h"
#include "base/srgb.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

/* Sends the rows of a picture of 2 by 3 that the mask names, each filled with its number. */
static bool offer(struct pt_preview_joiner *joiner, uint32_t pid, uint32_t side, unsigned rows,
                  uint64_t now_ms)
{
    struct pt_preview whole;
    bool passed = false;
    for (uint32_t y = 0; y < 3; y++) {
        uint8_t row[6];
        memset(row, (int)y, sizeof row);
        const struct pt_preview strip = {pid, side, side, 2, 3, y, .rgb = {row, 6, 6}};
        passed = rows >> y & 1 && pt_preview_join(joiner, &strip, now_ms * PT_MS, &whole);
    }
    if (passed) {
        assert_int_equal(whole.rgb.count, 18);
        assert_memory_equal(whole.rgb.items, "\0\0\0\0\0\0\1\1\1\1\1\1\2\2\2\2\2\2", 18);
    }
    return passed;
}

static void one_whole_picture_a_second_passes(void **state)
{
    static struct pt_preview_joiner joiner;
    (void)state;
    assert_true(offer(&joiner, 1, 100, 7, 10000));
    assert_false(offer(&joiner, 1, 100, 5, 11000)); /* a strip was dropped */
    assert_false(offer(&joiner, 2, 50, 7, 11500));
    assert_true(offer(&joiner, 1, 100, 7, 12000));
    assert_false(offer(&joiner, 3, 200, 7, 12100)); /* it takes over, but too soon */
    assert_false(offer(&joiner, 1, 100, 7, 13000));
    assert_true(offer(&joiner, 3, 200, 7, 13100));
    assert_true(offer(&joiner, 2, 50, 7, 17000)); /* the others have gone */
}

static void light_is_encoded_as_srgb(void **state)
{
    (void)state;
    for (int step = 0; step <= 65536; step++) {
        const double light = step / 65536.0;
        const double encoded =
            light < 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055;
        assert_int_equal(pt_srgb_from_linear(light), lround(255 * encoded));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(one_whole_picture_a_second_passes),
                                       cmocka_unit_test(light_is_encoded_as_srgb)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
