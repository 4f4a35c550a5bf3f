/* The search and its verdicts, on a simulated pass whose replays differ in speed. */
#include "report/causes.h"
#include "tasks/experiments.h"
#include "tests/support/unit.h"

enum {
    DRAWS = 200,
    TRIALS = 300,
};

struct pass {
    double cost_ns[DRAWS];
    uint32_t pipeline[DRAWS];
    double noise; /* a replay is up to this much slower */
    uint64_t seed;
    uint32_t loops; /* so far */
    bool of_each;
    struct pt_estimate profiled_ns;
    double first_left_ns, spent_ns; /* the first estimate of what is left, and the time since */
};

static const double fixed_ns = 2e5, pixel_share = 0.8; /* of each draw */

static double time_of(struct pass *pass, const struct pt_job *job)
{
    uint32_t drawn = job->experiment == PT_EXPERIMENT_FIRST_DRAWS ? job->draws : DRAWS;
    double sum_ns = fixed_ns;
    for (uint32_t i = 0; i < drawn; i++)
        if (job->experiment != PT_EXPERIMENT_WITHOUT_PIPELINE || pass->pipeline[i] != job->pipeline)
            sum_ns +=
                pass->cost_ns[i] * (job->experiment == PT_EXPERIMENT_SCISSOR ? 1 - pixel_share : 1);
    return sum_ns * (1 + pass->noise * random_below(&pass->seed, 1000) / 1000);
}

static void replay(struct pt_study *study, const struct pt_profile *profile, struct pass *pass,
                   const struct pt_job *job)
{
    struct pt_error err;
    pass->loops += job->unmeasured + job->loops;
    uint64_t start[] = {0, 0}, end[] = {0, (uint64_t)time_of(pass, job)};
    struct pt_stamps stamps = {.start_ns = {start, 2, 2}, .end_ns = {end, 2, 2}, .wall_ns = end[1]};
    REQUIRE(pt_study_take(study, profile, PT_RECORD(JOB, .job = *job), &err));
    for (uint32_t i = 0; job->experiment == PT_EXPERIMENT_SURVEY && i < DRAWS; i++)
        REQUIRE(pt_study_take(study, profile,
                              PT_RECORD(DRAWS, .draws = {i, 1, pass->pipeline[i], ""}), &err));
    REQUIRE(pt_study_take(study, profile, PT_RECORD(STAMPS, .stamps = stamps), &err));
    const uint64_t wall_ns = end[1] * (job->unmeasured + job->loops);
    REQUIRE(pt_study_take(study, profile, PT_RECORD(REPLAY_END, .replay_end = {wall_ns}), &err));
    pass->spent_ns += pass->first_left_ns > 0 ? (double)wall_ns : 0;
    if (pass->first_left_ns == 0 && study->phase == PT_STUDY_SEARCH &&
        study->ended == study->order.count)
        pass->first_left_ns = pt_study_left_ns(study);
}

/* The result points into the study. */
static struct pt_causes explain(struct pt_study *study, struct pass *pass)
{
    struct pt_work works[] = {{.kind = PT_WORK_SUBMIT}, {.kind = PT_WORK_RENDER, .command = ""}};
    struct pt_profile profile = {.works = {works, 2, 2}};
    struct pt_error err;
    pt_study_begin(study, 1, PT_DEFAULT_ROUNDS, pass->of_each);
    for (bool more = true; more;) {
        pt_jobs jobs = {0};
        REQUIRE(pt_study_plan(study, &profile, &jobs, &err));
        PT_EACH (job, &jobs)
            replay(study, &profile, pass, job);
        more = jobs.count > 0;
        PT_VEC_FREE(&jobs);
    }
    profile.experiments.items = &study->result;
    profile.experiments.count = 1;
    return pt_causes_of(&(struct pt_summary){.profile = &profile},
                        &(struct pt_stage){.work = &works[1], .duration = pass->profiled_ns});
}

static struct pass even_pass(uint64_t seed, double noise)
{
    struct pass pass = {.noise = noise, .seed = seed};
    for (size_t i = 0; i < DRAWS; i++)
        pass.cost_ns[i] = 2e4;
    return pass;
}

TEST(a_time_that_is_far_from_the_profiles_is_told)
{
    const struct {
        struct pt_estimate profiled_ns;
        bool is_told;
    } cases[] = {{{4.2e6, 1e4}, false}, {{3.8e6, 1e4}, false}, {{2e6, 1e5}, true},
                 {{9e6, 1e5}, true},    {{9e6, 6e6}, false},   {{NAN, NAN}, false}};
    struct pt_study study = {0};
    for (size_t i = 0; i < PT_COUNT(cases); i++) {
        struct pass pass = even_pass(i, 0.01); /* of 4.2 ms */
        pass.profiled_ns = cases[i].profiled_ns;
        REQUIRE(explain(&study, &pass).unlike_profile == cases[i].is_told);
    }
    pt_study_free(&study);
}

TEST(noise_names_no_draw)
{
    struct pt_study study = {0};
    size_t suspected = 0, named = 0, covered = 0;
    for (uint64_t seed = 0; seed < TRIALS; seed++) {
        struct pass pass = even_pass(seed, 0.5);
        struct pt_causes causes = explain(&study, &pass);
        struct pt_estimate pixels = causes.shares[PT_CAUSE_PIXELS];
        suspected += study.result.suspects.count > 0;
        named += causes.culprit_count > 0;
        covered += fabs(pixels.mean - pixel_share * 4e6 / (4e6 + fixed_ns)) <= pixels.margin;
    }
    pt_study_free(&study);
    print_message("suspected in %zu, named in %zu, covered in %zu\n", suspected, named, covered);
    REQUIRE(suspected > TRIALS / 4 && named <= TRIALS / 50 && covered >= TRIALS * 9 / 10);
}

TEST(a_costly_draw_is_found_anywhere)
{
    struct pt_study study = {0};
    for (uint32_t draw = 0; draw < DRAWS; draw++) {
        struct pass pass = even_pass(draw, 0.2);
        pass.cost_ns[draw] = 4e6;
        struct pt_causes causes = explain(&study, &pass);
        REQUIRE(causes.culprit_count >= 1 && causes.chief == PT_CAUSE_PIXELS);
        REQUIRE(causes.culprits->draws->first == draw && causes.culprits->draws->count == 1);
    }
    pt_study_free(&study);
}

TEST(a_costly_pipeline_is_found)
{
    struct pt_study study = {0};
    struct pass pass = even_pass(1, 0.1);
    for (size_t i = 30; i < 90; i++) {
        pass.pipeline[i] = 2;
        pass.cost_ns[i] *= 10;
    }
    struct pt_causes causes = explain(&study, &pass);
    REQUIRE(causes.culprit_count == 1);
    const struct pt_suspect *run = causes.culprits->draws;
    REQUIRE(run->first == 30 && run->count == 60 && run->pipeline == 2);
    pt_study_free(&study);
}

TEST(a_pipeline_in_many_places_is_judged_by_its_sum)
{
    struct pt_study study = {0};
    for (uint32_t costly = 1; costly <= 5; costly++) {
        struct pass pass = even_pass(costly, 0.1);
        for (uint32_t i = 0; i < DRAWS; i++) {
            pass.pipeline[i] = 1 + i % 5;
            pass.cost_ns[i] *= pass.pipeline[i] == costly ? 10 : 1;
        }
        const struct pt_causes causes = explain(&study, &pass);
        const struct pt_culprit *sum = causes.culprits;
        REQUIRE(causes.culprit_count == 1 && sum->is_pipeline);
        REQUIRE(sum->draws->pipeline == costly && sum->draws->count == DRAWS / 5);
        REQUIRE_NEAR(sum->share.mean, 8e6 / (11.2e6 + fixed_ns), 2 * sum->share.margin);
        REQUIRE(pass.first_left_ns > pass.spent_ns / 3 && pass.first_left_ns < pass.spent_ns * 3);
    }
    pt_study_free(&study);
}

TEST(each_pipeline_is_timed_on_request)
{
    struct pt_study study = {0};
    struct pass pass = even_pass(1, 0);
    pass.of_each = true;
    for (uint32_t i = 0; i < DRAWS; i++)
        pass.pipeline[i] = 1 + i % 20 / 2;
    explain(&study, &pass);
    REQUIRE(study.result.pipelines.count == 10);
    PT_EACH (sum, &study.result.pipelines)
        REQUIRE(sum->count == 20 && sum->after_ns.count == PT_DEFAULT_ROUNDS &&
                *sum->after_ns.items - *sum->before_ns.items == 20 * pass.cost_ns[0]);
    pt_study_free(&study);
}

TEST(the_heaviest_draws_come_first)
{
    struct pt_draw draws[] = {{.vertices = 5, .fragments = NAN},
                              {.vertices = 1, .fragments = 9},
                              {.vertices = 2},
                              {.fragments = 7}};
    pt_u32s chosen = {0};
    REQUIRE(pt_heaviest_draws(&(struct pt_draw_list){.draws = {draws, 4, 0}}, 3, &chosen));
    REQUIRE(chosen.count == 3);
    assert_memory_equal(chosen.items, ((uint32_t[]){1, 3, 0}), 3 * sizeof(uint32_t));
    PT_VEC_FREE(&chosen);
}

TEST(a_slow_frame_is_explained_in_200_loops)
{
    struct pt_study study = {0};
    for (uint64_t seed = 0; seed < TRIALS; seed++) {
        struct pass pass = even_pass(seed, 0.5);
        for (size_t i = 0; i < DRAWS; i++) {
            pass.cost_ns[i] = random_below(&pass.seed, 50) ? 2e5 : 2e7;
            pass.pipeline[i] = (uint32_t)(i / (1 + seed % 70));
        }
        explain(&study, &pass);
        REQUIRE(pass.loops <= 200);
    }
    pt_study_free(&study);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_time_that_is_far_from_the_profiles_is_told),
        cmocka_unit_test(noise_names_no_draw),
        cmocka_unit_test(a_costly_draw_is_found_anywhere),
        cmocka_unit_test(a_costly_pipeline_is_found),
        cmocka_unit_test(a_pipeline_in_many_places_is_judged_by_its_sum),
        cmocka_unit_test(each_pipeline_is_timed_on_request),
        cmocka_unit_test(the_heaviest_draws_come_first),
        cmocka_unit_test(a_slow_frame_is_explained_in_200_loops),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
