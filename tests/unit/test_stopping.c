/* Pairs of turns, and the rule by which a comparison stops. */
#include "analysis/pairs.h"
#include "analysis/stopping.h"
#include "tests/support/unit.h"

enum {
    TRIALS = 4000,
    MOST_PAIRS = 130,
    TURNS = 8,
    SAMPLES = 3 * TURNS,
};

static struct pt_ratio ratio_of(struct pt_paired series, size_t pairs, double share)
{
    struct pt_steady unused;
    REQUIRE(pt_ratios_of_pairs(&series, 1, pairs, PT_RATIO_RISK * share, &unused));
    return series.ratio;
}

/* The share of trials in which a gate rules, where the truth is just at its limit. */
static double share_ruled(bool shares_risk)
{
    uint64_t seed = 5;
    size_t ruled = 0;
    for (size_t trial = 0; trial < TRIALS; trial++) {
        double before_ns[MOST_PAIRS], after_ns[MOST_PAIRS];
        for (size_t pair = 0; pair < MOST_PAIRS; pair++) {
            before_ns[pair] = 1e7;
            after_ns[pair] = 1.05e7 * exp(0.03 * random_normal(&seed));
        }
        for (struct pt_checkpoint at = pt_checkpoint_first(6);; at = pt_checkpoint_after(at)) {
            const bool is_last = at.pairs >= MOST_PAIRS;
            const double share = is_last ? PT_LAST_RISK_SHARE : at.risk_share;
            const struct pt_ratio ratio =
                ratio_of((struct pt_paired){before_ns, .after_ns = after_ns},
                         PT_MIN(at.pairs, MOST_PAIRS), shares_risk ? share : 1);
            const bool rules = ratio.low > 1.05 || ratio.high < 1.05;
            ruled += rules;
            if (rules || is_last)
                break;
        }
    }
    return (double)ruled / TRIALS;
}

TEST(checkpoints_keep_the_risk_that_repeated_tests_would_raise)
{
    REQUIRE(share_ruled(true) <= PT_RATIO_RISK);
    REQUIRE(share_ruled(false) > 3 * PT_RATIO_RISK);
}

TEST(checkpoints_are_even_and_their_shares_stay_under_one)
{
    for (uint32_t first = PT_FEWEST_PAIRS; first < 40; first++) {
        struct pt_checkpoint at = pt_checkpoint_first(first);
        double shares = PT_LAST_RISK_SHARE + at.risk_share;
        while (at.pairs < 100000) {
            const uint32_t before = at.pairs;
            at = pt_checkpoint_after(at);
            REQUIRE(at.pairs > before && at.pairs % 2 == 0);
            shares += at.risk_share;
        }
        REQUIRE(shares < 1);
    }
}

TEST(a_stop_for_narrow_intervals_keeps_the_risk)
{
    uint64_t seed = 6;
    size_t missed = 0;
    for (size_t trial = 0; trial < TRIALS; trial++) {
        double before_ns[MOST_PAIRS], after_ns[MOST_PAIRS];
        struct pt_diff diff = {.sound = true, .total.times = {{1e7, 0}}};
        const double spread = 0.01 * (1 + (double)(trial % 4));
        for (size_t pair = 0; pair < MOST_PAIRS; pair++) {
            before_ns[pair] = 1e7;
            after_ns[pair] = 1e7 * exp(spread * random_normal(&seed));
        }
        for (struct pt_checkpoint at = pt_checkpoint_first(6); at.pairs < MOST_PAIRS;
             at = pt_checkpoint_after(at)) {
            diff.total.ratio = ratio_of((struct pt_paired){before_ns, .after_ns = after_ns},
                                        at.pairs, PT_LAST_RISK_SHARE);
            if (pt_diff_is_precise(&diff, 0.03))
                break;
        }
        REQUIRE(diff.total.ratio.high / diff.total.ratio.low < 1.062);
        missed += diff.total.ratio.low > 1 || diff.total.ratio.high < 1;
    }
    REQUIRE((double)missed / TRIALS <= PT_RATIO_RISK);
}

TEST(a_small_stage_need_not_be_as_precise)
{
    struct pt_difference stage = {.times = {{1e5, 0}}, .ratio = {1, 0.8, 1.25}};
    struct pt_diff diff = {.sound = true,
                           .total = {.times = {{1e7, 0}}, .ratio = {1, 0.98, 1.02}},
                           .stages = PT_VEC_VIEW(&stage, 1)};
    REQUIRE(pt_diff_is_precise(&diff, 0.03));
    stage.times[PT_BEFORE].mean = 1e6;
    REQUIRE(!pt_diff_is_precise(&diff, 0.03));
}

TEST(only_a_clear_and_precise_change_is_enough_by_itself)
{
    struct pt_difference stages[] = {{.times = {{5e6, 0}}, .ratio = {1.05, 1.03, 1.07}},
                                     {.times = {{5e6, 0}}, .ratio = {1, 0.8, 1.25}}};
    struct pt_diff diff = {.total.times = {{1e7, 0}}, .stages = PT_VEC_VIEW(stages, 2)};
    REQUIRE(!pt_diff_has_precise_change(&diff, 0.03));
    diff.counts[stages->judgement = PT_SLOWER] = 1;
    REQUIRE(pt_diff_has_precise_change(&diff, 0.03) && !pt_diff_has_precise_change(&diff, 0.01));
}

/* Three launches, in which the machine's speed jumps from turn to turn, and B takes 10% longer. */
struct sides {
    struct pt_sample samples[PT_SIDES][SAMPLES];
    struct pt_summary summaries[PT_SIDES];
    double samples_ns[PT_SIDES][SAMPLES], pairs_ns[PT_SIDES][SAMPLES];
};

static void fill(struct sides *sides)
{
    uint64_t seed = 8;
    for (uint32_t i = 0; i < SAMPLES; i++) {
        sides->samples_ns[PT_BEFORE][i] = 1e7 * (1 + random_below(&seed, 3));
        sides->samples_ns[PT_AFTER][i] = 1.1 * sides->samples_ns[PT_BEFORE][i];
        for (enum pt_side side = 0; side < PT_SIDES; side++)
            sides->samples[side][i] = (struct pt_sample){.replay = i, .launch = 1 + i / TURNS};
    }
    for (enum pt_side side = 0; side < PT_SIDES; side++)
        sides->summaries[side] = (struct pt_summary){
            .sound = true, .samples = PT_VEC_VIEW(sides->samples[side], SAMPLES)};
}

static size_t reduce(struct sides *sides, bool by_launch)
{
    struct pt_pairing pairing;
    REQUIRE(pt_pairing_find(&pairing, sides->summaries, sides->summaries + 1, by_launch));
    pt_pairing_reduce(&pairing, (const double *[]){sides->samples_ns[0], sides->samples_ns[1]},
                      (double *[]){sides->pairs_ns[0], sides->pairs_ns[1]});
    pt_pairing_free(&pairing);
    return pairing.pairs;
}

TEST(a_launch_is_one_pair_in_which_the_speed_and_a_hiccup_cancel)
{
    struct sides sides;
    fill(&sides);
    sides.samples_ns[PT_AFTER][3] *= 5;
    assert_int_equal(reduce(&sides, true), 3);
    for (size_t pair = 0; pair < 3; pair++)
        REQUIRE_NEAR(sides.pairs_ns[PT_AFTER][pair] / sides.pairs_ns[PT_BEFORE][pair], 1.1, 1e-6);
    assert_int_equal(reduce(&sides, false), SAMPLES);
    REQUIRE_NEAR(sides.pairs_ns[PT_AFTER][3], sides.samples_ns[PT_AFTER][3], 1e-3);
}

TEST(a_launch_with_too_few_clean_turns_gives_no_times)
{
    struct sides sides;
    fill(&sides);
    for (size_t i = 1; i < TURNS; i++)
        sides.samples[i % 2][i].verdict = PT_SAMPLE_CONTENDED;
    reduce(&sides, true);
    REQUIRE(isnan(sides.pairs_ns[PT_BEFORE][0]) && !isnan(sides.pairs_ns[PT_BEFORE][1]));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(checkpoints_keep_the_risk_that_repeated_tests_would_raise),
        cmocka_unit_test(checkpoints_are_even_and_their_shares_stay_under_one),
        cmocka_unit_test(a_stop_for_narrow_intervals_keeps_the_risk),
        cmocka_unit_test(a_small_stage_need_not_be_as_precise),
        cmocka_unit_test(only_a_clear_and_precise_change_is_enough_by_itself),
        cmocka_unit_test(a_launch_is_one_pair_in_which_the_speed_and_a_hiccup_cancel),
        cmocka_unit_test(a_launch_with_too_few_clean_turns_gives_no_times),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
