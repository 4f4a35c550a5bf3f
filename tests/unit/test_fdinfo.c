#include "agent/telemetry/fdinfo.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static const char i915[] = "pos:\t0\n"
                           "drm-driver:\ti915\n"
                           "drm-client-id:\t512\n"
                           "drm-pdev:\t0000:2d:00.1\n"
                           "drm-total-local0:\t12 MiB\n"
                           "drm-engine-render: \t98765432109876 ns\n"
                           "drm-engine-capacity-video:   3\n"
                           "drm-engine-video:\t600 ns\n"
                           "drm-engine-video-enhance:\t0 ns";

static struct pt_fdinfo parse(const char *text)
{
    struct pt_fdinfo info;
    assert_true(pt_fdinfo_parse(text, strlen(text), &info));
    return info;
}

static void reads_times_and_capacities(void **state)
{
    (void)state;
    struct pt_fdinfo info = parse(i915);
    assert_string_equal(info.driver, "i915");
    assert_string_equal(info.pdev, "0000:2d:00.1");
    assert_true(info.has_client_id);
    assert_int_equal(info.client_id, 512);
    assert_int_equal(info.engine_count, 3);
    assert_int_equal(pt_fdinfo_engine(&info, "render")->busy_ns, 98765432109876);
    assert_int_equal(pt_fdinfo_engine(&info, "render")->capacity, 1);
    assert_int_equal(pt_fdinfo_engine(&info, "video")->busy_ns, 600);
    assert_int_equal(pt_fdinfo_engine(&info, "video")->capacity, 3);
    assert_true(pt_fdinfo_engine(&info, "video-enhance")->has_busy_ns);
    assert_null(pt_fdinfo_engine(&info, "capacity-video"));
}

static void refuses_text_without_a_driver(void **state)
{
    (void)state;
    const char text[] = "pos:\t0\nflags:\t02\ndrm-driver-name:\tx\ndrm-driver:\t\n";
    struct pt_fdinfo info = {.client_id = 7};
    assert_false(pt_fdinfo_parse(text, strlen(text), &info));
    assert_false(pt_fdinfo_parse(NULL, 0, &info));
    assert_int_equal(info.client_id, 7);
}

static void skips_malformed_lines(void **state)
{
    (void)state;
    struct pt_fdinfo info = parse("\nno colon\n:\n"
                                  "drm-client-id:\tseven\n"
                                  "drm-engine-:\t1 ns\n"
                                  "drm-engine-a:\t-1 ns\n"
                                  "drm-engine-b:\t12 us\n"
                                  "drm-engine-c:\tns\n"
                                  "drm-engine-d:\t18446744073709551616 ns\n"
                                  "drm-engine-a-name-that-is-too-long-to-be-kept:\t1 ns\n"
                                  "drm-engine-ok:\t18446744073709551615 ns\n"
                                  "drm-engine-capacity-ok:\t0\n"
                                  "drm-driver:\tv3d\n");
    assert_false(info.has_client_id);
    assert_string_equal(info.pdev, "");
    assert_int_equal(info.engine_count, 1);
    assert_int_equal(info.engines[0].busy_ns, UINT64_MAX);
    assert_int_equal(info.engines[0].capacity, 1);
}

static void keeps_the_engines_that_fit(void **state)
{
    (void)state;
    char text[2048] = "drm-driver:\tmany\n";
    for (int i = 0; i < 2 * PT_FDINFO_MAX_ENGINES; i++) {
        size_t used = strlen(text);
        snprintf(text + used, sizeof text - used, "drm-engine-e%d:\t%d ns\n", i, i);
    }
    struct pt_fdinfo info = parse(text);
    assert_int_equal(info.engine_count, PT_FDINFO_MAX_ENGINES);
    assert_int_equal(info.engines[PT_FDINFO_MAX_ENGINES - 1].busy_ns, PT_FDINFO_MAX_ENGINES - 1);
}

/* Each copy is exactly as long as the text, so that a sanitizer sees any read past it. */
static void never_takes_a_cut_off_time(void **state)
{
    (void)state;
    for (size_t size = 1; size < sizeof i915; size++) {
        char *copy = malloc(size);
        memcpy(copy, i915, size);
        struct pt_fdinfo info = {0};
        pt_fdinfo_parse(copy, size, &info);
        free(copy);
        if (info.engine_count > 0)
            assert_int_equal(info.engines[0].busy_ns, 98765432109876);
    }
}

static void shares_come_from_time_where_there_is_one(void **state)
{
    (void)state;
    struct pt_fdinfo before = parse("drm-driver: msm\ndrm-engine-gpu: 1000 ns\ndrm-cycles-gpu: 5");
    struct pt_fdinfo after = parse("drm-driver: msm\ndrm-engine-gpu: 1500 ns\ndrm-cycles-gpu: 9");
    assert_true(pt_fdinfo_engine_share(before.engines, after.engines, 2000) == 0.25);
    assert_true(pt_fdinfo_engine_share(NULL, after.engines, 2000) == 0.75);
    assert_true(pt_fdinfo_engine_share(after.engines, before.engines, 2000) == 0);
    assert_true(pt_fdinfo_engine_share(before.engines, after.engines, 0) == 0);
}

static void shares_come_from_cycles_only_with_a_total(void **state)
{
    (void)state;
    struct pt_fdinfo before =
        parse("drm-driver: xe\ndrm-cycles-ccs: 100\ndrm-total-cycles-ccs: 9000\n");
    struct pt_fdinfo after = parse("drm-driver: xe\ndrm-cycles-ccs: 600\n"
                                   "drm-total-cycles-ccs: 10000\ndrm-engine-capacity-ccs: 4\n");
    assert_true(pt_fdinfo_engine_is_timed(after.engines));
    assert_true(pt_fdinfo_engine_share(before.engines, after.engines, 1) == 0.125);
    assert_true(pt_fdinfo_engine_share(NULL, after.engines, 1) == 0);

    struct pt_fdinfo cycles_only = parse("drm-driver: panthor\ndrm-cycles-panthor: 77\n");
    assert_false(pt_fdinfo_engine_is_timed(cycles_only.engines));
}

static void advancing_never_steps_back(void **state)
{
    (void)state;
    struct pt_fdinfo info = parse("drm-driver: a\ndrm-engine-gfx: 900 ns\ndrm-engine-dma: 1 ns");
    struct pt_fdinfo later = parse("drm-driver: a\ndrm-engine-dec: 4 ns\ndrm-engine-dma: 3 ns\n"
                                   "drm-engine-gfx: 800 ns");
    pt_fdinfo_advance(&info, &later);
    assert_int_equal(pt_fdinfo_engine(&info, "gfx")->busy_ns, 900);
    assert_int_equal(pt_fdinfo_engine(&info, "dma")->busy_ns, 3);
    assert_int_equal(pt_fdinfo_engine(&info, "dec")->busy_ns, 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_times_and_capacities),
        cmocka_unit_test(refuses_text_without_a_driver),
        cmocka_unit_test(skips_malformed_lines),
        cmocka_unit_test(keeps_the_engines_that_fit),
        cmocka_unit_test(never_takes_a_cut_off_time),
        cmocka_unit_test(shares_come_from_time_where_there_is_one),
        cmocka_unit_test(shares_come_from_cycles_only_with_a_total),
        cmocka_unit_test(advancing_never_steps_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
