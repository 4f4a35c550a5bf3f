/* The warm-up's stopping rule, against a simulated governor. */
#include "agent/layer/measure/settling.h"
#include "base/clock.h"
#include "base/vec.h"
#include "tests/support/unit.h"

static const uint64_t steady_ns = 300 * PT_MS, run_ns = 2 * PT_MS;

/* It looks at the load once in each period, and raises the speed by one step. */
struct governor {
    double speed, top, step; /* workgroups a millisecond; a factor */
    uint64_t period_ns, phase_ns;
    double noise; /* the most that it adds to a run's time, as a share */
};

struct ending {
    double speed;
    uint64_t took_ns, last_run_ns, longest_run_ns;
    uint32_t windows;
};

static struct ending warm_up(struct governor gpu, double known_speed, uint64_t *seed)
{
    struct pt_settling settling = {steady_ns, .known_speed = known_speed};
    struct ending ending = {0};
    uint64_t look_ns = gpu.phase_ns;
    uint32_t groups = PT_FEWEST_GROUPS;
    for (bool goes_on = true; goes_on;) {
        const double noise = 1 + gpu.noise * random_below(seed, 1001) / 1000;
        const uint64_t took_ns = (uint64_t)(noise * groups / gpu.speed * 1e6);
        goes_on = pt_settling_add(&settling, groups, took_ns);
        groups = pt_settling_resize(groups, took_ns, run_ns);
        ending = (struct ending){gpu.speed, ending.took_ns + took_ns, took_ns,
                                 PT_MAX(ending.longest_run_ns, took_ns), settling.windows};
        for (; look_ns <= ending.took_ns; look_ns += gpu.period_ns)
            gpu.speed = fmin(gpu.speed * gpu.step, gpu.top);
    }
    return ending;
}

TEST(it_ends_at_the_top_clock_and_not_long_after)
{
    uint64_t seed = 7;
    for (int trial = 0; trial < 2000; trial++) {
        const uint32_t steps = random_below(&seed, 9);
        struct governor gpu = {.top = 100 << random_below(&seed, 12),
                               .step = 1.08 + random_below(&seed, 40) / 100.0,
                               .period_ns = (10 + random_below(&seed, 91)) * PT_MS,
                               .noise = random_below(&seed, 6) / 100.0};
        gpu.speed = gpu.top / pow(gpu.step, steps);
        gpu.phase_ns = random_below(&seed, (uint32_t)gpu.period_ns);
        const struct ending ending = warm_up(gpu, 0, &seed);
        REQUIRE(ending.speed > 0.999 * gpu.top);
        REQUIRE(ending.took_ns >= 3 * gpu.period_ns);
        REQUIRE(ending.took_ns < steps * gpu.period_ns + 3 * steady_ns);
        REQUIRE(10 * ending.last_run_ns > 9 * run_ns && ending.longest_run_ns < 4 * run_ns);
    }
}

TEST(small_steps_add_up)
{
    uint64_t seed = 1;
    const struct governor gpu = {1000, 1200, 1.01, .period_ns = 50 * PT_MS};
    REQUIRE(warm_up(gpu, 0, &seed).speed == gpu.top);
}

TEST(a_later_one_ends_once_the_speed_is_back)
{
    uint64_t seed = 1;
    const struct governor warm = {1000, 1000, 1.2, .period_ns = 50 * PT_MS};
    const struct governor cooled = {500, 1000, 1.2, .period_ns = 50 * PT_MS};
    REQUIRE(warm_up(warm, 1000, &seed).windows == 1);
    REQUIRE(warm_up(cooled, 1000, &seed).speed > 0.98 * cooled.top);
    /* A GPU that has grown hot never gets there. */
    REQUIRE(warm_up(warm, 2000, &seed).took_ns < 2 * steady_ns);
}

TEST(it_gives_up_on_a_speed_that_keeps_rising)
{
    uint64_t seed = 1;
    const struct governor gpu = {1000, INFINITY, 1.05, .period_ns = 100 * PT_MS};
    const struct ending ending = warm_up(gpu, 0, &seed);
    REQUIRE(ending.windows == PT_MOST_WINDOWS && ending.took_ns < 3 * PT_SECOND);
}

TEST(it_ends_where_stamps_give_no_time)
{
    REQUIRE(!pt_settling_add(&(struct pt_settling){.steady_ns = steady_ns}, PT_FEWEST_GROUPS, 0));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_ends_at_the_top_clock_and_not_long_after),
        cmocka_unit_test(small_steps_add_up),
        cmocka_unit_test(a_later_one_ends_once_the_speed_is_back),
        cmocka_unit_test(it_gives_up_on_a_speed_that_keeps_rising),
        cmocka_unit_test(it_ends_where_stamps_give_no_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
