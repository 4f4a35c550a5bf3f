/* Matching stages, the intervals of changes, pictures, and budgets. */
#include "report/gate.h"
#include "tests/support/unit.h"

#include <stdio.h>

enum {
    MANY = 5000,
    STAGES = 6,
    PAIRS = 30,
    TRIALS = 400,
};

/* ---- Matching ---- */

struct frame {
    struct pt_profile profile;
    struct pt_summary summary;
    struct pt_stage stages[MANY];
    struct pt_work works[MANY];
    struct pt_label labels[MANY];
    char names[MANY][16];
    size_t origins[MANY], partners[MANY];
};

static struct frame frames[PT_SIDES];

static int clear(__attribute__((unused)) void **state)
{
    memset(frames, 0, sizeof frames);
    return 0;
}

/* Stages of one origin are the same one. A label of 0 is none. */
static void add(enum pt_side side, size_t origin, uint32_t label, uint32_t width, uint32_t draws)
{
    struct frame *frame = &frames[side];
    size_t i = frame->summary.stages.count++;
    snprintf(frame->names[i], sizeof frame->names[i], "pass %u", label);
    frame->labels[i].name = frame->names[i];
    frame->works[i] = (struct pt_work){PT_WORK_RENDER, .labels = {&frame->labels[i], label > 0},
                                       .width = width, .draws = draws};
    frame->stages[i] = (struct pt_stage){&frame->works[i], .given_name = ""};
    frame->origins[i] = origin;
}

static void require_true_matches(size_t expected)
{
    struct frame *a = &frames[PT_BEFORE], *b = &frames[PT_AFTER];
    for (struct frame *frame = a; frame <= b; frame++) {
        frame->summary.profile = &frame->profile;
        frame->summary.stages.items = frame->stages;
    }
    REQUIRE(pt_match_stages((const struct pt_summary *[]){&a->summary, &b->summary},
                            (size_t *[]){a->partners, b->partners}));
    size_t matched = 0;
    for (size_t i = 0; i < a->summary.stages.count; i++) {
        size_t j = a->partners[i];
        matched += j != PT_UNMATCHED;
        REQUIRE(j == PT_UNMATCHED || (b->partners[j] == i && b->origins[j] == a->origins[i]));
    }
    assert_int_equal(matched, expected);
}

TEST(stages_are_found_after_any_adding_removing_and_reordering)
{
    for (uint64_t trial = 0, seed = 1; trial < 40; trial++) {
        static uint32_t order[MANY];
        uint32_t count = trial < 2 ? MANY : 1 + random_below(&seed, 60), kept = 0;
        bool labelled = trial % 2;
        clear(NULL);
        for (uint32_t i = 0; i < count; i++) {
            uint32_t j = random_below(&seed, i + 1);
            order[i] = order[j];
            order[j] = i + 1;
            add(PT_BEFORE, i + 1, labelled ? i + 1 : 0, labelled ? 64 : i + 1, 3);
        }
        for (uint32_t i = 0; i < count; i++) {
            uint32_t fate = random_below(&seed, 10), origin = fate ? order[i] : MANY + 1 + i;
            /* A labelled pass may also change its size, and any pass its draws. */
            add(PT_AFTER, origin, labelled ? origin : 0, labelled ? 64 + fate / 5 : origin,
                3 + fate % 2);
            frames[PT_AFTER].works[i].kind = fate ? PT_WORK_RENDER : PT_WORK_COMPUTE;
            frames[PT_AFTER].works[i].command = "Dispatch";
            kept += fate > 0;
        }

        require_true_matches(kept);
    }
}

TEST(twins_are_told_apart_by_their_neighbours)
{
    /* Each of four passes is followed by the same blur, and the second goes with its blur. */
    for (uint32_t i = 1; i <= 4; i++) {
        for (enum pt_side side = 0; side < (i == 2 ? 1 : PT_SIDES); side++) {
            add(side, i, i, 64, 1);
            add(side, 10 + i, 99, 64, 1);
        }
    }
    require_true_matches(6);
}

TEST(thousands_of_equal_stages_match_in_order)
{
    for (size_t i = 0; i < MANY; i++) {
        add(PT_BEFORE, i, 0, 64, 1);
        if (i < MANY - 7)
            add(PT_AFTER, i, 0, 64, 1);
    }
    require_true_matches(MANY - 7);
}

TEST(a_build_without_labels_matches_by_shape)
{
    for (uint32_t i = 1; i <= 3; i++) {
        add(PT_BEFORE, i, i, 64 * i, 1);
        add(PT_AFTER, 4 - i, 0, 64 * (4 - i), 1);
    }
    require_true_matches(3);
}

/* ---- Intervals ---- */

TEST(limits_agree_with_the_tables)
{
    REQUIRE_NEAR(pt_student_limit(0.05, 1), 12.706, 0.001);
    REQUIRE_NEAR(pt_student_limit(0.01, 2), 9.925, 0.001);
    REQUIRE_NEAR(pt_student_limit(0.01, 9), 3.250, 0.001);
    REQUIRE_NEAR(pt_student_limit(0.001, 30), 3.646, 0.001);
}

TEST(saved_margins_combine_and_widen)
{
    struct pt_estimate a = {100, 3}, b = {200, 6};
    struct pt_ratio ratio = pt_ratio_of_estimates(a, 10, b, 10, 0.01);
    REQUIRE(ratio.value == 2);
    REQUIRE_NEAR(log(ratio.high / 2), sqrt(2) * 0.03 / 2.262 * 2.878, 1e-4);
    REQUIRE(isnan(pt_ratio_of_estimates(a, 10, (struct pt_estimate){200, NAN}, 1, 0.01).low));
}

/* Whole processes vary by 10%, each stage by 2.5% more, and one stage in 40 has a hiccup. Gives the
 * share of trials in which just the changed stages were called changed. */
static double share_right(const double factors[STAGES])
{
    uint64_t seed = 7;
    size_t right = 0;
    for (size_t trial = 0; trial < TRIALS; trial++) {
        double times[STAGES][PT_SIDES][PAIRS];
        struct pt_paired series[STAGES];
        struct pt_steady steady;
        for (size_t replay = 0; replay < (size_t)PT_SIDES * PAIRS; replay++) {
            double process = 0.1 * random_normal(&seed);
            for (size_t s = 0; s < STAGES; s++)
                times[s][replay % 2][replay / 2] =
                    1e6 * (double)(s + 1) * exp(process + 0.025 * random_normal(&seed)) *
                    (random_below(&seed, 40) ? 1 : 1.5) * (replay % 2 ? factors[s] : 1);
        }
        for (size_t s = 0; s < STAGES; s++)
            series[s] = (struct pt_paired){times[s][0], times[s][1], .same_work = true};
        REQUIRE(pt_ratios_of_pairs(series, STAGES, PAIRS, PT_RATIO_RISK, &steady));
        bool all = true;
        for (size_t s = 0; s < STAGES; s++)
            all &= (series[s].ratio.low > 1) == (factors[s] > 1) &&
                   (series[s].ratio.high < 1) == (factors[s] < 1);
        right += all;
    }
    return (double)right / TRIALS;
}

TEST(pairs_seldom_raise_a_false_alarm)
{
    REQUIRE(share_right((double[]){1, 1, 1, 1, 1, 1}) >= 0.97);
}

TEST(pairs_pin_a_change_on_its_stage)
{
    REQUIRE(share_right((double[]){1, 1, 1, 1, 1, 1.1}) >= 0.9);
    REQUIRE(share_right((double[]){0.85, 1, 1, 1.2, 1, 1}) >= 0.9);
}

TEST(a_change_to_all_or_most_stages_is_not_taken_for_noise)
{
    REQUIRE(share_right((double[]){1.3, 1.3, 1.3, 1.3, 1.3, 1.3}) >= 0.9);
    REQUIRE(share_right((double[]){1.3, 1.3, 1, 1.3, 1.3, 1.3}) >= 0.9);
}

/* ---- Pictures ---- */

static struct pt_picture_change compare(uint8_t *first, uint8_t *second, uint8_t *after)
{
    struct pt_replay replays[] = {
        {.rgb = {first, 12, 12}}, {.rgb = {second, 12, 12}}, {.rgb = {after, 12, 12}}};
    return pt_compare_pictures(&(struct pt_profile){.replays = {replays, 2, 2}},
                               &(struct pt_profile){.replays = {replays + 2, 1, 1}});
}

TEST(pixels_that_vary_by_themselves_are_not_blamed)
{
    uint8_t black[12] = {0}, flicker[12] = {200}, changed[12] = {9, 0, 0, 0, 10, 4, 0, 0, 30};
    REQUIRE(compare(black, black, black).verdict == PT_PICTURES_SAME);
    REQUIRE(compare(black, black, flicker).verdict == PT_PICTURES_CHANGED);
    REQUIRE(compare(black, flicker, flicker).verdict == PT_PICTURES_UNCLEAR);
    struct pt_picture_change change = compare(black, flicker, changed);
    REQUIRE(change.verdict == PT_PICTURES_CHANGED && change.changed == 2 && change.varying == 1);
    REQUIRE(change.most == 30 && change.mean == 20);
}

/* ---- Budgets ---- */

/* Total went from 10 ms to 11 ms ± 0.2, by 8% to 12%. -1 for a mistake, which is in *err. */
static int standing_of(const char *yaml, bool sound, struct pt_error *err)
{
    frames[PT_BEFORE].profile.tasks[PT_TASK_COUNTERS].status.state = PT_TASK_DONE;
    struct pt_summary side = {.profile = &frames[PT_BEFORE].profile, .sound = sound};
    struct pt_diff diff = {
        .sides = {&side, &side},
        .total = {"Total", .times = {{10e6, 2e5}, {11e6, 2e5}}, .ratio = {1.1, 1.08, 1.12}}};
    struct pt_budget budget = {0};
    struct pt_gate gate = {0};
    bool ok = pt_budget_parse(&budget, (const uint8_t *)yaml, strlen(yaml), "b.yaml", err) &&
              pt_gate_rule(&gate, &budget, &diff, true, err);
    pt_gate_free(&gate);
    pt_budget_free(&budget);
    return ok ? (int)gate.standing : -1;
}

TEST(only_a_whole_interval_decides_a_limit)
{
    static const struct {
        const char *yaml;
        int standing;
    } cases[] = {
        {"frame: {total: 7%}", PT_LIMIT_PAST},
        {"frame: {total: +9 %}", PT_LIMIT_UNDECIDED},
        {"frame: {total: 13%}", PT_LIMIT_WITHIN},
        {"frame: {total: 10.7ms}", PT_LIMIT_PAST},
        {"Frame: {Total: 11100 \u00b5s}", PT_LIMIT_UNDECIDED},
        {"frame: {total: 0.0113 S}", PT_LIMIT_WITHIN},
        {"frame: {total: [20 ms, -5%]}", PT_LIMIT_PAST},
    };
    struct pt_error err;
    for (size_t i = 0; i < PT_COUNT(cases); i++) {
        assert_int_equal(standing_of(cases[i].yaml, true, &err), cases[i].standing);
        assert_int_equal(standing_of(cases[i].yaml, false, &err), PT_LIMIT_UNDECIDED);
    }
}

TEST(mistakes_in_a_budget_are_named)
{
    static const char *const cases[][2] = {
        {"", "sets no limit"},
        {"frame:\n  total: 16", "b.yaml:2: \"16\" is not a limit"},
        {"frame:\n  total:\n", "is not a limit"},
        {"frame:\n  total: 1,5 ms", "is not a limit"},
        {"frame:\n  total: +2 ms", "is not a limit"},
        {"frame:\n  total: nan%", "is not a limit"},
        {"frame:\n  totl: 1 ms", "the nearest is \"total\""},
        {"counters:\n  x: [1,500]", "b.yaml:2: a list takes one absolute"},
        {"counters:\n  x: 1", "b.yaml:2: \"x\" is not a counter"},
        {"\nstages:\n  Bloom: 1 ms", "b.yaml:3: \"Bloom\" is not a stage"},
    };
    struct pt_error err;
    for (size_t i = 0; i < PT_COUNT(cases); i++) {
        assert_int_equal(standing_of(cases[i][0], true, &err), -1);
        REQUIRE_SAYS(err.message, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stages_are_found_after_any_adding_removing_and_reordering),
        cmocka_unit_test_setup(twins_are_told_apart_by_their_neighbours, clear),
        cmocka_unit_test_setup(thousands_of_equal_stages_match_in_order, clear),
        cmocka_unit_test_setup(a_build_without_labels_matches_by_shape, clear),
        cmocka_unit_test(limits_agree_with_the_tables),
        cmocka_unit_test(saved_margins_combine_and_widen),
        cmocka_unit_test(pairs_seldom_raise_a_false_alarm),
        cmocka_unit_test(pairs_pin_a_change_on_its_stage),
        cmocka_unit_test(a_change_to_all_or_most_stages_is_not_taken_for_noise),
        cmocka_unit_test(pixels_that_vary_by_themselves_are_not_blamed),
        cmocka_unit_test(only_a_whole_interval_decides_a_limit),
        cmocka_unit_test(mistakes_in_a_budget_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
