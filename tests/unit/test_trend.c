/* The rows, series and steps of a trend, on made-up summaries with seeded noise. */
#include "analysis/trend.h"
#include "tests/support/unit.h"

#include <stdio.h>

enum {
    BUILDS = 40,
    STAGES = 12,
    FIRST_STAGE_ROW = 2,
};

static const double deviation = 0.02;

struct build {
    struct pt_profile profile;
    struct pt_summary summary;
    struct pt_stage stages[STAGES];
    struct pt_work works[STAGES];
    struct pt_label labels[STAGES];
    char names[STAGES][16], machine[2];
};

static struct build builds[BUILDS];

static struct pt_estimate measured(uint64_t *seed, double truth)
{
    double noise = -6; /* the sum of twelve uniform values is nearly normal */
    for (int i = 0; i < 12; i++)
        noise += random_below(seed, 1000000) / 1e6;
    const double mean = truth * exp(deviation * noise);
    return (struct pt_estimate){mean, PT_NORMAL_LIMIT * deviation * mean};
}

static struct build *start(size_t index, const char *machine, struct pt_estimate total)
{
    struct build *build = &builds[index];
    memset(build, 0, sizeof *build);
    snprintf(build->machine, sizeof build->machine, "%s", machine);
    build->profile.machine = (struct pt_machine){.name = build->machine, .serial = ""};
    build->profile.gpu = (struct pt_gpu){"GPU", "driver", "", false};
    build->profile.settings.device = "";
    build->profile.tasks[PT_TASK_COUNTERS].status.state = PT_TASK_DONE;
    build->summary = (struct pt_summary){.profile = &build->profile,
                                         .total = total,
                                         .active = total,
                                         .sound = true,
                                         .replays = 200,
                                         .stages.items = build->stages};
    return build;
}

static void add_stage(struct build *build, uint32_t label, struct pt_estimate duration)
{
    const size_t i = build->summary.stages.count++;
    snprintf(build->names[i], sizeof build->names[i], "%u", label);
    build->labels[i].name = build->names[i];
    build->works[i] = (struct pt_work){
        .kind = PT_WORK_RENDER, .labels = PT_VEC_VIEW(&build->labels[i], 1), .width = 1 + label};
    build->stages[i] = (struct pt_stage){
        .work = &build->works[i], .name = build->names[i], .given_name = "", .duration = duration};
}

static struct pt_trend trend_of(size_t count)
{
    struct pt_trend trend = {0};
    struct pt_error err;
    for (size_t i = 0; i < count; i++)
        REQUIRE(PT_APPEND(&trend.columns, (struct pt_trend_column){.summary = &builds[i].summary}));
    REQUIRE(pt_trend_build(&trend, &err));
    return trend;
}

static size_t count_steps(const struct pt_trend *trend)
{
    size_t steps = 0;
    PT_EACH (row, &trend->rows)
        steps += row->steps.count;
    return steps;
}

TEST(noise_is_seldom_a_step_in_any_of_many_cells)
{
    size_t alarms = 0;
    for (uint64_t trial = 0, seed = 1; trial < 100; trial++) {
        for (size_t i = 0; i < BUILDS; i++) {
            struct build *build = start(i, "a", measured(&seed, 1e7));
            for (uint32_t label = 0; label < STAGES; label++)
                add_stage(build, label, measured(&seed, 1e6));
        }
        struct pt_trend trend = trend_of(BUILDS);
        alarms += count_steps(&trend) > 0;
        pt_trend_free(&trend);
    }
    assert_in_range(alarms, 0, 2);
}

/* Two devices of unlike speed take turns, some profiles are unsound and wild, and stages come and
 * go in any order. One stage gets slower on one device. */
TEST(a_planted_step_is_the_only_one)
{
    for (uint64_t trial = 0, seed = 2; trial < 30; trial++) {
        const uint32_t slow = random_below(&seed, STAGES);
        const size_t from = 2 * (size_t)(1 + random_below(&seed, BUILDS / 2 - 1));
        size_t cells = 0;
        for (size_t i = 0; i < BUILDS; i++) {
            const bool needed = i == 0 || i == from, sound = needed || random_below(&seed, 6);
            const double pace = (i % 2 ? 3 : 1) * (sound ? 1 : 5);
            struct build *build = start(i, i % 2 ? "b" : "a", measured(&seed, 1e7 * pace));
            build->summary.sound = sound;
            for (uint32_t n = 0, turn = random_below(&seed, STAGES); n < STAGES; n++) {
                const uint32_t label = (n + turn) % STAGES;
                const double factor = label == slow && i % 2 == 0 && i >= from ? 1.5 : 1;
                if (needed || random_below(&seed, 4))
                    add_stage(build, label, measured(&seed, 1e5 * (1 + label) * pace * factor));
            }
            cells += build->summary.stages.count;
        }
        struct pt_trend trend = trend_of(BUILDS);
        assert_int_equal(trend.series.count, 2);
        assert_int_equal(trend.rows.count, FIRST_STAGE_ROW + STAGES);
        assert_int_equal(count_steps(&trend), 1);
        PT_EACH (row, &trend.rows) {
            for (size_t i = 0; row->stage && i < BUILDS; i++)
                cells -= row->cells[i].present;
            PT_EACH (step, &row->steps) {
                REQUIRE(row->stage && row->stage->work->width == 1 + slow);
                assert_int_equal(step->to, from);
                REQUIRE(step->from % 2 == 0 && builds[step->from].summary.sound);
                REQUIRE(step->ratio.low < 1.5 && step->ratio.high > 1.5);
            }
        }
        assert_int_equal(cells, 0);
        pt_trend_free(&trend);
    }
}

TEST(a_slow_creep_is_found_against_the_first_profile)
{
    for (size_t i = 0; i < BUILDS; i++)
        start(i, "a", (struct pt_estimate){1e7 + 1e5 * (double)i, 4e5});
    struct pt_trend trend = trend_of(BUILDS);
    const struct pt_trend_row *total = trend.rows.items;
    REQUIRE(total->steps.count == 1);
    assert_int_equal(total->steps.items->from, 0);
    assert_in_range(total->steps.items->to, 6, 20);
    pt_trend_free(&trend);
}

TEST(only_whole_portable_counts_of_checked_profiles_step)
{
    static const struct pt_counter kinds[] = {
        {.id = "count", .type = PT_COUNTER_SUM},
        {.id = "partial", .type = PT_COUNTER_SUM},
        {.id = "mean", .type = PT_COUNTER_AVG},
        {.id = "hw_cycles", .type = PT_COUNTER_SUM, .hardware = true}};
    struct pt_frame_counter counters[3][PT_COUNT(kinds)];
    for (size_t i = 0; i < PT_COUNT(counters); i++) {
        struct build *build = start(i, "a", (struct pt_estimate){1e7, 1e5});
        for (size_t k = 0; k < PT_COUNT(kinds); k++)
            counters[i][k] = (struct pt_frame_counter){&kinds[k], {(double)i, 0}, k == 1, ""};
        build->summary.counters.items = counters[i];
        build->summary.counters.count = PT_COUNT(kinds);
    }
    builds[1].profile.tasks[PT_TASK_COUNTERS].status.state = PT_TASK_FAILED;
    struct pt_trend trend = trend_of(PT_COUNT(counters));
    const struct pt_trend_step *step = pt_trend_step_at(&trend.rows.items[FIRST_STAGE_ROW], 2);
    assert_int_equal(count_steps(&trend), 1);
    REQUIRE(step && step->from == 0);
    pt_trend_free(&trend);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(noise_is_seldom_a_step_in_any_of_many_cells),
        cmocka_unit_test(a_planted_step_is_the_only_one),
        cmocka_unit_test(a_slow_creep_is_found_against_the_first_profile),
        cmocka_unit_test(only_whole_portable_counts_of_checked_profiles_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
