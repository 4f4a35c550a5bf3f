/* Margins that cover a new launch, on simulated devices. */
#include "analysis/launches.h"
#include "tests/support/unit.h"

enum {
    PAIRS = 2000,
    BLOCKS = 10,
};

struct device {
    double slow, launch, block; /* standard deviations of a time of 100 */
};

static struct pt_estimate profile(uint64_t *seed, struct device device, uint32_t launches,
                                  double expected)
{
    struct pt_loop_block blocks[BLOCKS];
    const double level = 100 + device.slow * random_normal(seed);
    double launch = 0;
    for (uint32_t i = 0; i < BLOCKS; i++) {
        blocks[i].launch = 1 + i * launches / BLOCKS;
        if (i == 0 || blocks[i].launch != blocks[i - 1].launch)
            launch = device.launch * random_normal(seed);
        blocks[i].mean = level + launch + device.block * random_normal(seed);
    }
    return pt_launches_estimate(blocks, BLOCKS, expected);
}

struct verdict {
    double agreeing, margin;
};

static struct verdict judge(struct device device, uint32_t launches, double expected)
{
    uint64_t seed = 11;
    struct verdict verdict = {0};
    for (int i = 0; i < PAIRS; i++) {
        const struct pt_estimate a = profile(&seed, device, launches, expected);
        const struct pt_estimate b = profile(&seed, device, launches, expected);
        verdict.agreeing += (fabs(a.mean - b.mean) <= hypot(a.margin, b.margin)) / (double)PAIRS;
        verdict.margin += a.margin / PAIRS;
    }
    return verdict;
}

TEST(loops_alone_do_not_cover_a_new_launch)
{
    const struct device device = {3, 4, 2};
    REQUIRE(judge(device, 1, 0).agreeing < 0.4);
    const struct verdict verdict = judge(device, 1, 5);
    REQUIRE(verdict.agreeing > 0.93 && verdict.margin < 1.1 * 1.96 * 5);
}

TEST(several_launches_narrow_the_margin_and_still_agree)
{
    const struct device device = {3, 4, 2};
    const struct verdict verdict = judge(device, 5, 5);
    REQUIRE(verdict.agreeing > 0.93 && verdict.margin < 0.9 * judge(device, 1, 5).margin);
}

TEST(launches_that_differ_more_than_expected_widen_the_margin)
{
    const struct device device = {0, 10, 2};
    REQUIRE(judge(device, 1, 3).agreeing < 0.6 && judge(device, 10, 3).agreeing > 0.9);
}

TEST(a_device_earns_its_own_spread)
{
    double steady[30], noisy[30];
    uint64_t seed = 5;
    for (size_t i = 0; i < PT_COUNT(steady); i++) {
        steady[i] = 1000 * exp(0.002 * random_normal(&seed));
        noisy[i] = 1000 * exp(0.2 * random_normal(&seed));
    }
    const double usual = pt_launches_time_spread((struct pt_calibration){0}, false);
    const double of_cpu = pt_launches_time_spread((struct pt_calibration){0}, true);
    REQUIRE(pt_launches_time_spread(pt_calibration_of(steady, 30), false) < 0.7 * usual);
    REQUIRE(pt_launches_time_spread(pt_calibration_of(steady, 30), true) == of_cpu);
    REQUIRE(pt_launches_time_spread(pt_calibration_of(noisy, 30), true) > 1.5 * of_cpu);
    steady[7] *= 3;
    REQUIRE(pt_launches_time_spread(pt_calibration_of(steady, 30), false) < 1.1 * usual);
    REQUIRE(pt_launches_time_spread(pt_calibration_of(noisy, 1), false) == usual);
    REQUIRE(pt_launches_time_spread((struct pt_calibration){9, NAN}, false) == usual);
    REQUIRE(pt_calibration_of((double[]){NAN, 0, -1, INFINITY, 5}, 5).launches == 1);
}

TEST(only_a_short_time_on_a_cpu_driver_allows_for_waking_threads)
{
    REQUIRE(pt_launches_time_deviation_ns(0.05, 1e6, 1, false) == 5e4);
    REQUIRE(pt_launches_time_deviation_ns(0.05, 1e6, 1, true) > 1e5);
    REQUIRE(pt_launches_time_deviation_ns(0.05, 1e4, 1, true) < 0.25e4);
    REQUIRE(pt_launches_time_deviation_ns(0.05, 1e8, 50, true) < 1.05 * 5e6);
}

TEST(a_share_that_moves_within_a_launch_may_move_between_them)
{
    const struct pt_loop_block steady[] = {{1, 0.5}, {1, 0.5}, {2, 0.3}, {2, 0.3}};
    const struct pt_loop_block moving[] = {{1, 0.5}, {1, 0.3}, {2, 0.5}, {2, 0.3}};
    const double least = pt_launches_share_deviation(steady, 4, 1);
    REQUIRE(least > 0 && least < 0.005 && pt_launches_share_deviation(moving, 4, 1) > 0.05);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loops_alone_do_not_cover_a_new_launch),
        cmocka_unit_test(several_launches_narrow_the_margin_and_still_agree),
        cmocka_unit_test(launches_that_differ_more_than_expected_widen_the_margin),
        cmocka_unit_test(a_device_earns_its_own_spread),
        cmocka_unit_test(a_share_that_moves_within_a_launch_may_move_between_them),
        cmocka_unit_test(only_a_short_time_on_a_cpu_driver_allows_for_waking_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
