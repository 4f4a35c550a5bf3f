/* From stamps to figures, and from a held frame to a plan. */
#include "analysis/diff.h"
#include "base/clock.h"
#include "report/gate.h"
#include "store/journal.h"
#include "tasks/plan.h"
#include "tests/support/unit.h"

enum {
    WORKS = 4, /* a submit and three stages */
    MOST_LOOPS = 10,
};

struct loop {
    uint64_t start_ns[WORKS], end_ns[WORKS];
    double contention_share, calibration_ns;
};

static struct pt_journal journal;
static struct pt_summary *summary;

static void add(const struct pt_record *record)
{
    struct pt_error err;
    if (!pt_journal_add(&journal, record, &err))
        fail_msg("%s", err.message);
}

static int clear(__attribute__((unused)) void **state)
{
    struct pt_error err;
    pt_summary_free(summary);
    summary = NULL;
    if (journal.profile)
        pt_journal_free(&journal);
    return !pt_journal_new(&journal, "./", false, &err);
}

/* The last stage runs on the queue `last_queue`. */
static void add_replay(struct loop *loops, uint32_t count, uint32_t last_queue)
{
    add(PT_RECORD(JOB, .job = {PT_MODE_TIMING, .unmeasured = 1, .loops = count}));
    for (uint32_t i = 0; i < WORKS; i++)
        add(PT_RECORD(WORK, .work = {i ? PT_WORK_COMPUTE : PT_WORK_SUBMIT,
                                     .queue = i == WORKS - 1 ? last_queue : 0}));
    for (uint32_t i = 0; i < count; i++)
        add(PT_RECORD(STAMPS, .stamps = {.loop = i,
                                         .start_ns = {loops[i].start_ns, WORKS, WORKS},
                                         .end_ns = {loops[i].end_ns, WORKS, WORKS},
                                         .wall_ns = loops[i].end_ns[0],
                                         .contention_share = loops[i].contention_share,
                                         .other_program = "miner",
                                         .calibration_ns = loops[i].calibration_ns}));
    add(PT_RECORD(OUTCOME, .outcome = {WORKS, 1, .evidence = "CPU time"}));
    add(PT_RECORD(REPLAY_END, .replay_end = {(count + 1) * loops->end_ns[0] + 200 * PT_MS}));
}

static struct loop lasting(uint64_t total_ns)
{
    return (struct loop){.end_ns = {total_ns, total_ns, total_ns, total_ns}};
}

static void summarise(void)
{
    summary = pt_summary_new(journal.profile);
    REQUIRE(summary);
}

TEST(a_cheap_pass_after_a_costly_one_stays_cheap)
{
    /* The second starts with the first and ends just after it. The third follows a gap. */
    struct loop loop = {{0, 0, 10, 1200}, {1500, 1000, 1020, 1400}, .contention_share = 0};
    add_replay(&loop, 1, 0);
    summarise();
    const struct pt_stage *stages = summary->stages.items;
    REQUIRE(stages[0].duration.mean == 1000 && stages[1].duration.mean == 20);
    REQUIRE(stages[2].duration.mean == 200);
    REQUIRE(stages[1].span.start_ns == 10);
    REQUIRE(summary->total.mean == 1500 && summary->active.mean == 1220);
    REQUIRE(isnan(summary->total.margin));
    REQUIRE_NEAR(pt_summary_utilisation(summary, (struct pt_span){1000, 1400}), 0.55, 1e-9);
}

TEST(a_stage_on_another_queue_keeps_its_whole_span)
{
    struct loop loop = {{0, 0, 500, 100}, {1000, 500, 1000, 900}, .contention_share = 0};
    add_replay(&loop, 1, 1);
    summarise();
    REQUIRE(summary->stages.items[2].duration.mean == 800 && summary->active.mean == 1000);
}

TEST(durations_on_one_queue_add_up_to_active_which_is_within_total)
{
    uint64_t seed = 2;
    for (int trial = 0; trial < 200; trial++) {
        struct loop loop = {.end_ns = {5000}};
        for (int i = 1; i < WORKS; i++) {
            loop.start_ns[i] = loop.start_ns[i - 1] + random_below(&seed, 500);
            loop.end_ns[i] = loop.start_ns[i] + random_below(&seed, 1000);
        }
        clear(NULL);
        add_replay(&loop, 1, 0);
        summarise();
        double sum = 0;
        PT_EACH (stage, &summary->stages)
            sum += stage->duration.mean;
        REQUIRE(sum == summary->active.mean && sum <= summary->total.mean);
    }
}

static enum pt_standing standing_of(const char *yaml, const struct pt_diff *diff)
{
    struct pt_budget budget = {0};
    struct pt_gate gate;
    struct pt_error err;
    REQUIRE(pt_budget_parse(&budget, (const uint8_t *)yaml, strlen(yaml), "b.yaml", &err));
    REQUIRE(pt_gate_rule(&gate, &budget, diff, true, &err));
    pt_gate_free(&gate);
    pt_budget_free(&budget);
    return gate.standing;
}

static void finish_counters(void)
{
    add(PT_RECORD(TASK, .task = {PT_TASK_COUNTERS, PT_TASK_DONE}));
}

static void add_pairs(uint64_t total_ns, uint32_t first_disturbed)
{
    for (uint32_t pair = 0; pair < 4; pair++) {
        struct loop loop = lasting(total_ns + pair);
        loop.contention_share = pair / 2 == first_disturbed / 2;
        add_replay(&loop, 1, 0);
    }
    finish_counters();
}

TEST(sides_that_are_clean_in_different_pairs_get_no_verdict)
{
    add_pairs(1000, 0);
    struct pt_profile *before = journal.profile;
    journal.profile = pt_profile_new();
    add_pairs(2000, 2);
    struct pt_diff *diff = pt_diff_new(before, journal.profile, PT_DIFF_PAIRED);
    REQUIRE(diff->sides[PT_BEFORE]->sound && diff->sides[PT_AFTER]->sound);
    assert_int_equal(diff->total.judgement, PT_UNSOUND);
    REQUIRE_NEAR(diff->total.ratio.value, 2, 0.01);
    REQUIRE_SAYS(diff->warnings.items[0], "almost every pair");
    assert_int_equal(standing_of("frame: {total: 500%}", diff), PT_LIMIT_UNDECIDED);
    pt_diff_free(diff);
    pt_profile_free(before);
}

TEST(an_active_time_that_lacks_a_stage_passes_no_limit)
{
    struct loop loop = lasting(1000);
    loop.end_ns[WORKS - 1] = PT_NO_STAMP;
    for (int i = 0; i < 3; i++)
        add_replay(&loop, 1, 0);
    finish_counters();
    struct pt_diff *diff = pt_diff_new(journal.profile, journal.profile, PT_DIFF_SAVED);
    assert_int_equal(standing_of("frame: {total: 1 s}", diff), PT_LIMIT_WITHIN);
    assert_int_equal(standing_of("frame: {active: 1 s}", diff), PT_LIMIT_UNDECIDED);
    pt_diff_free(diff);
}

TEST(a_time_that_was_not_checked_for_drift_passes_no_limit)
{
    for (int i = 0; i < 3; i++)
        add_replay((struct loop[]){lasting(1000)}, 1, 0);
    add(PT_RECORD(TASK, .task = {PT_TASK_COUNTERS, PT_TASK_FAILED}));
    struct pt_diff *diff = pt_diff_new(journal.profile, journal.profile, PT_DIFF_SAVED);
    assert_int_equal(standing_of("frame: {total: 1 s}", diff), PT_LIMIT_UNDECIDED);
    pt_diff_free(diff);
}

/* The caller frees it. It was made in the app, and timed there or later in a replay. */
static struct pt_profile *timed_in(enum pt_source source, bool isolate)
{
    add(PT_RECORD(SETTINGS, .settings.isolate = isolate));
    add(PT_RECORD(HELD, .held.source = PT_SOURCE_APP));
    add(PT_RECORD(HELD, .held.source = source));
    for (uint64_t i = 0; i < 3; i++)
        add_replay((struct loop[]){lasting(1000 + i)}, 1, 0);
    finish_counters();
    struct pt_profile *profile = journal.profile;
    journal.profile = pt_profile_new();
    return profile;
}

TEST(times_from_different_methods_pass_no_relative_limit)
{
    struct pt_profile *profiles[] = {timed_in(PT_SOURCE_APP, false), timed_in(PT_SOURCE_APP, true),
                                     timed_in(PT_SOURCE_REPLAY, false)};
    for (size_t i = 0; i < PT_COUNT(profiles); i++) {
        struct pt_diff *diff = pt_diff_new(profiles[i], profiles[0], PT_DIFF_SAVED);
        assert_int_equal(standing_of("frame: {total: 500%}", diff),
                         i ? PT_LIMIT_UNDECIDED : PT_LIMIT_WITHIN);
        assert_int_equal(standing_of("frame: {total: 1 s}", diff), PT_LIMIT_WITHIN);
        pt_diff_free(diff);
    }
    for (size_t i = 0; i < PT_COUNT(profiles); i++)
        pt_profile_free(profiles[i]);
}

TEST(the_margin_comes_from_the_replays_means)
{
    for (uint64_t mean = 900; mean <= 1100; mean += 100)
        add_replay((struct loop[]){lasting(mean - 50), lasting(mean + 50)}, 2, 0);
    summarise();
    REQUIRE(summary->total.mean == 1000);
    REQUIRE_NEAR(summary->total.margin, 4.3027 * 100 / sqrt(3), 0.01);
    REQUIRE_NEAR(pt_student_t(9), 2.2622, 0.001);
    REQUIRE_NEAR(pt_student_t(30), 2.0423, 0.001);
}

TEST(nineteen_intervals_in_twenty_hold_the_true_mean)
{
    uint64_t seed = 3;
    int held = 0;
    for (int trial = 0; trial < 4000; trial++) {
        struct pt_tally tally = {0};
        for (int replay = 0; replay < 5 + trial % 6; replay++) {
            double sum = 0;
            for (int i = 0; i < 12; i++)
                sum += random_below(&seed, 1001);
            pt_tally_add(&tally, sum);
        }
        struct pt_estimate estimate = pt_tally_estimate(&tally);
        held += fabs(estimate.mean - 6000) <= estimate.margin;
    }
    assert_in_range(held, 3760, 3840);
}

static void add_replays_with(uint32_t disturbed, uint64_t first_clean_ns)
{
    struct loop loops[MOST_LOOPS];
    for (uint32_t i = 0; i < MOST_LOOPS; i++) {
        loops[i] = lasting(i < disturbed    ? 30 * PT_MS
                           : i == disturbed ? first_clean_ns
                                            : 10 * PT_MS);
        loops[i].contention_share = i < disturbed ? 0.5 : 0.01;
    }
    add_replay(loops, MOST_LOOPS, 0);
    add_replay(loops, MOST_LOOPS, 0);
    summarise();
}

TEST(disturbed_samples_and_outliers_are_dropped_and_counted)
{
    add_replays_with(3, 20 * PT_MS);
    REQUIRE(summary->kept == 12 && summary->dropped_contended == 6 &&
            summary->dropped_outlier == 2);
    REQUIRE(summary->total.mean == 10e6 && summary->sound);
    assert_string_equal(summary->samples.items[0].other_program, "miner");
}

TEST(a_profile_with_few_clean_samples_is_unsound)
{
    add_replays_with(MOST_LOOPS, 0);
    REQUIRE(summary->kept == 0 && !summary->sound && summary->total.mean == 30e6);
    REQUIRE_SAYS(summary->warnings.items[0], "No sample was clean: miner");
    clear(NULL);
    add_replays_with(MOST_LOOPS - 1, 10 * PT_MS);
    REQUIRE(summary->kept == 2 && !summary->sound && summary->total.mean == 10e6);
}

TEST(a_cpu_driver_on_a_machine_with_a_gpu_is_told_first)
{
    add(PT_RECORD(MACHINE, .machine.has_gpu = true));
    add(PT_RECORD(GPU, .gpu.is_cpu = true));
    summarise();
    REQUIRE(summary->warnings.count > 0);
    REQUIRE_SAYS(summary->warnings.items[0], "CPU DRIVER");
}

TEST(a_cpu_driver_on_android_gets_no_advice_for_linux)
{
    add(PT_RECORD(MACHINE, .machine = {.has_gpu = true, .android_api = 33}));
    add(PT_RECORD(GPU, .gpu.is_cpu = true));
    summarise();
    REQUIRE_SAYS(summary->warnings.items[0],
                 "CPU DRIVER: the frame ran on the CPU, as in an emulator");
}

TEST(margins_cover_the_cost_of_stamps_on_a_cpu_driver)
{
    add(PT_RECORD(GPU, .gpu.is_cpu = true));
    add(PT_RECORD(HELD, .held.source = PT_SOURCE_APP));
    for (int i = 0; i < 5; i++)
        add_replay(&(struct loop){.end_ns = {300000, 100000, 200000, 300000}}, 1, 0);
    summarise();
    REQUIRE(summary->total.mean == 300000 && summary->total.margin == 300000);
    REQUIRE(summary->stages.items[1].duration.margin == 100000);
}

/* A timed frame whose second stage passes that many samples in two plain replays and a looped one.
 */
static void count_samples(double plain, double plain_again, double looped)
{
    const double counts[] = {plain, plain_again, looped};
    struct loop loop = lasting(1000);
    clear(NULL);
    add_replay(&loop, 1, 0);
    add(PT_RECORD(TASK, .task = {PT_TASK_COUNTERS, .state = PT_TASK_RUNNING}));
    add(PT_RECORD(COUNTER, .counter = {"samples_passed", .type = PT_COUNTER_SUM}));
    for (uint32_t i = 0; i < PT_COUNT(counts); i++) {
        double values[WORKS] = {NAN, 10, counts[i], 10};
        add(PT_RECORD(JOB, .job = {PT_MODE_STATISTICS, .loops = i == 2}));
        add(PT_RECORD(COUNTS, .counts = {"samples_passed", .original = i < 2,
                                         .values = {values, WORKS, WORKS}}));
        add(PT_RECORD(OUTCOME, .outcome = {WORKS, .segments = 1}));
        add(PT_RECORD(REPLAY_END, .replay_end = {PT_MS}));
    }
    add(PT_RECORD(TASK, .task = {PT_TASK_COUNTERS, .state = PT_TASK_DONE}));
    summarise();
}

static bool warns(const char *words)
{
    PT_EACH (warning, &summary->warnings)
        if (strstr(*warning, words))
            return true;
    return false;
}

TEST(plain_replays_that_could_hide_drift_are_told)
{
    count_samples(50000, 50010, 50020);
    REQUIRE(!summary->drift && !warns("fully check"));
    count_samples(50000, 50010, 0);
    REQUIRE(summary->stages.items[1].drift && !warns("fully check"));
    count_samples(50000, 30000, 0);
    REQUIRE(!summary->drift && warns("fully check") && warns(summary->stages.items[1].name));
}

static void plans(struct pt_settings settings, struct pt_held held, size_t blocks, uint32_t samples)
{
    pt_jobs jobs = {0};
    uint32_t loops = 0;
    clear(NULL);
    add(PT_RECORD(SETTINGS, .settings = settings));
    for (uint32_t launch = 0; launch < PT_MAX(settings.launches, 1); launch++)
        REQUIRE(pt_plan_timing(journal.profile, &held, launch, 0, &jobs));
    PT_EACH (job, &jobs) {
        REQUIRE(job->loops > 0);
        loops += job->loops;
    }
    REQUIRE(!blocks || jobs.count == blocks);
    assert_int_equal(loops, samples);
    PT_VEC_FREE(&jobs);
}

TEST(slow_frames_get_fewer_samples_but_five_blocks)
{
    const struct pt_settings usual = {0};
    plans(usual, (struct pt_held){.frame_ns = PT_MS}, 10, 100);
    plans(usual, (struct pt_held){.frame_ns = 0}, 10, 100);
    plans(usual, (struct pt_held){.frame_ns = 400 * PT_MS}, 5, 50);
    plans(usual, (struct pt_held){.frame_ns = 5 * PT_SECOND}, 5, 10);
    plans(usual, (struct pt_held){PT_SOURCE_APP, .segments = 2, .early_loops = 37}, 5, 37);
}

TEST(the_loops_asked_for_are_shared_out_exactly)
{
    uint64_t seed = 4;
    for (int trial = 0; trial < 300; trial++) {
        const uint32_t launches = 1 + random_below(&seed, 20);
        const uint32_t loops = launches + random_below(&seed, 300);
        plans((struct pt_settings){.loops = loops, .launches = launches},
              (struct pt_held){.frame_ns = (uint64_t)random_below(&seed, 5000) * PT_MS}, 0, loops);
    }
}

TEST(precision_asks_for_more_loops_only_while_they_help)
{
    const struct pt_held held = {.segments = 1};
    for (uint64_t step_ns = 1; step_ns <= 100; step_ns *= 100) {
        pt_jobs jobs = {0};
        clear(NULL);
        add(PT_RECORD(SETTINGS, .settings.precision = 0.05));
        add(PT_RECORD(HELD, .held = held));
        for (uint64_t block = 0; block < 3; block++)
            add_replay((struct loop[]){lasting(1000 + block * step_ns)}, 1, 0);
        REQUIRE(pt_plan_timing(journal.profile, &held, 0, 1, &jobs));
        REQUIRE((jobs.count > 0) == (step_ns > 1));
        PT_VEC_FREE(&jobs);
        summarise();
        REQUIRE(warns("not the 5% asked for") && warns("Add --launches"));
    }
}

TEST(a_share_is_steady_where_the_whole_frame_is_not)
{
    add(PT_RECORD(HELD, .held.source = PT_SOURCE_APP));
    for (uint64_t unit = 100; unit <= 300; unit += 50)
        add_replay(&(struct loop){.end_ns = {10 * unit, 2 * unit, 5 * unit, 10 * unit}}, 1, 0);
    summarise();
    const struct pt_stage *stage = summary->stages.items;
    REQUIRE(stage->duration.margin > 0.4 * stage->duration.mean);
    REQUIRE_NEAR(stage->share, 0.2, 1e-9);
    REQUIRE(stage->share_margin > 0 && stage->share_margin < 0.15 * stage->share);
}

TEST(other_windows_are_told_and_leave_the_frame_sound)
{
    add(PT_RECORD(HELD, .held = {PT_SOURCE_APP, .process = "game", .window = 2,
                                 .others = {(char *[]){"window 1 (64x64)"}, 1}}));
    add_replay((struct loop[]){lasting(1000)}, 1, 0);
    summarise();
    REQUIRE(summary->sound && warns("window 1 (64x64)") && warns("window 2 of game"));
}

/* Of 2000 pairs of profiles of 24 replays, how many agree within their margins, on a device whose
 * level keeps so much of itself from one replay to the next. */
static int agreeing_pairs(double memory, bool allow_for_wander)
{
    uint64_t seed = 7;
    int agreeing = 0;
    for (int pair = 0; pair < 2000; pair++) {
        struct pt_estimate sides[2];
        for (int side = 0; side < 2; side++) {
            struct pt_tally plain = {0};
            double means[24], level = random_normal(&seed);
            for (size_t i = 0; i < PT_COUNT(means); i++) {
                level = memory * level + sqrt(1 - memory * memory) * random_normal(&seed);
                means[i] = 100 + 10 * level + 5 * random_normal(&seed);
                pt_tally_add(&plain, means[i]);
            }
            sides[side] = allow_for_wander
                              ? pt_series_estimate(pt_series_of(means, PT_COUNT(means)), NULL)
                              : pt_tally_estimate(&plain);
        }
        agreeing += fabs(sides[0].mean - sides[1].mean) <= hypot(sides[0].margin, sides[1].margin);
    }
    return agreeing;
}

TEST(margins_hold_on_a_device_whose_speed_wanders)
{
    assert_in_range(agreeing_pairs(0.75, false), 0, 1500);
    assert_in_range(agreeing_pairs(0.75, true), 1800, 1960);
    assert_in_range(agreeing_pairs(0, true), 1900, 1990);
}

TEST(an_unsteady_calibration_keeps_lucky_runs_from_narrowing_the_margin)
{
    static const double means[] = {90, 110, 90, 110, 90, 110, 90, 110};
    static const double steady[] = {5, 5, 5, 5, 5, 5, 5, 5};
    const struct pt_series series = pt_series_of(means, 8), calm = pt_series_of(steady, 8);
    REQUIRE_NEAR(pt_series_estimate(series, &calm).margin, 2.7764 * 5, 1e-9);
    REQUIRE_NEAR(pt_series_estimate(series, &series).margin, hypot(2.7764 * 5, 3.1824 * sqrt(50)),
                 1e-9);
}

TEST(a_calibration_that_wanders_widens_the_margin_of_a_steady_frame)
{
    for (int replay = 0; replay < 8; replay++) {
        struct loop loop = lasting(1000);
        loop.calibration_ns = replay < 4 ? 90 : 110;
        add_replay(&loop, 1, 0);
    }
    summarise();
    REQUIRE_NEAR(summary->wander, sqrt(4 * 100.0 / 3) / 100, 1e-9);
    REQUIRE_NEAR(summary->total.margin, 3.1824 * sqrt(0.5) * summary->wander * 1000, 0.01);
}

#define FRESH(test) cmocka_unit_test_setup(test, clear)

int main(void)
{
    const struct CMUnitTest tests[] = {
        FRESH(a_cheap_pass_after_a_costly_one_stays_cheap),
        FRESH(a_stage_on_another_queue_keeps_its_whole_span),
        FRESH(durations_on_one_queue_add_up_to_active_which_is_within_total),
        FRESH(sides_that_are_clean_in_different_pairs_get_no_verdict),
        FRESH(an_active_time_that_lacks_a_stage_passes_no_limit),
        FRESH(a_time_that_was_not_checked_for_drift_passes_no_limit),
        FRESH(times_from_different_methods_pass_no_relative_limit),
        FRESH(the_margin_comes_from_the_replays_means),
        FRESH(nineteen_intervals_in_twenty_hold_the_true_mean),
        FRESH(disturbed_samples_and_outliers_are_dropped_and_counted),
        FRESH(a_profile_with_few_clean_samples_is_unsound),
        FRESH(a_cpu_driver_on_a_machine_with_a_gpu_is_told_first),
        FRESH(a_cpu_driver_on_android_gets_no_advice_for_linux),
        FRESH(margins_cover_the_cost_of_stamps_on_a_cpu_driver),
        FRESH(plain_replays_that_could_hide_drift_are_told),
        FRESH(slow_frames_get_fewer_samples_but_five_blocks),
        FRESH(the_loops_asked_for_are_shared_out_exactly),
        FRESH(margins_hold_on_a_device_whose_speed_wanders),
        FRESH(an_unsteady_calibration_keeps_lucky_runs_from_narrowing_the_margin),
        FRESH(a_calibration_that_wanders_widens_the_margin_of_a_steady_frame),
        FRESH(precision_asks_for_more_loops_only_while_they_help),
        FRESH(a_share_is_steady_where_the_whole_frame_is_not),
        FRESH(other_windows_are_told_and_leave_the_frame_sound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
