/* The table of a pass's draws. */
#include "report/draws.h"
#include "store/journal.h"
#include "tests/support/unit.h"

#include <locale.h>

enum {
    DRAWS = 60,
    PIPELINES = 4, /* the first two share a fragment shader, and the last has none */
};

struct pass {
    struct pt_journal journal;
    struct pt_draw draws[DRAWS];
};

static void put(struct pass *pass, const struct pt_record *record)
{
    struct pt_error err;
    REQUIRE(pt_journal_add(&pass->journal, record, &err));
}

static void make(struct pass *pass, uint64_t seed)
{
    static char *const ids[PIPELINES] = {"aaa", "aaa", "bbb", "ccc"};
    pass->journal = (struct pt_journal){pt_profile_new(), .fd = -1};
    put(pass, PT_RECORD(JOB, .job.mode = PT_MODE_PLAIN));
    put(pass, PT_RECORD(WORK, .work.kind = PT_WORK_SUBMIT));
    put(pass, PT_RECORD(WORK, .work = {PT_WORK_RENDER, .draws = DRAWS}));
    for (uint32_t i = 0; i < PIPELINES; i++) {
        struct pt_shader shader = {ids[i], .stage = i == 3 ? "vertex" : "fragment"};
        put(pass, PT_RECORD(PIPELINE, .pipeline = {i + 1, i == 2 ? "Grass" : "", {&shader, 1, 0}}));
    }
    put(pass, PT_RECORD(OUTCOME, .outcome.works = 2));
    put(pass, PT_RECORD(REPLAY_END, .replay_end = {0}));
    for (uint32_t i = 0; i < DRAWS; i++)
        pass->draws[i] = (struct pt_draw){1 + i % PIPELINES, i % 8 == 1 ? "water" : "",
                                          random_below(&seed, 9), random_below(&seed, 1000000),
                                          random_below(&seed, 4) ? (double)i : NAN};
    put(pass, PT_RECORD(DRAW_LIST, .draw_list = {1, .draws = {pass->draws, DRAWS, 0}}));
}

static void fill(struct pt_draw_table *table, const struct pass *pass)
{
    const struct pt_profile *profile = pass->journal.profile;
    REQUIRE(pt_draw_table_fill(table, profile, &profile->works.items[1]));
}

static void require_sorted(const struct pt_draw_table *table, size_t index)
{
    const struct pt_draw_row a = pt_draw_table_row(table, index - 1);
    const struct pt_draw_row b = pt_draw_table_row(table, index);
    if (table->order == PT_DRAW_NUMBER) {
        REQUIRE((a.first < b.first) != table->reversed);
    } else if (table->order < PT_DRAW_COUNTS) {
        const double first = a.counts[table->order], second = b.counts[table->order];
        REQUIRE(isnan(second) || (table->reversed ? first <= second : first >= second));
    }
}

TEST(any_table_is_sorted_and_adds_up_to_its_draws)
{
    static const char *const filters[] = {"", "WATER", "grass", "aaa", "pipeline 4", "nothing"};
    static const uint32_t periods[][2] = {{1, 0}, {8, 1}, {4, 2}, {0, 0}, {4, 3}, {99, 98}};
    for (uint64_t trial = 0, seed = 3; trial < 200; trial++) {
        struct pass pass;
        make(&pass, trial);
        const size_t filter = random_below(&seed, PT_COUNT(filters));
        struct pt_draw_table table = {random_below(&seed, PT_DRAW_GROUPINGS),
                                      random_below(&seed, PT_DRAW_FIGURES), random_below(&seed, 2),
                                      .filter = filters[filter]};
        double draws = 0, fragments = 0;
        for (uint32_t i = 0; i < DRAWS; i++) {
            const uint32_t *period = periods[filter];
            const bool is_in = period[0] ? i % period[0] == period[1] : i % PIPELINES < 2;
            draws += is_in;
            fragments += is_in * pass.draws[i].fragments;
        }
        fill(&table, &pass);
        if (filter == 0)
            REQUIRE(table.count == ((size_t[]){DRAWS, PIPELINES, 3})[table.grouping]);
        for (size_t i = 0; i < table.count; i++) {
            const struct pt_draw_row row = pt_draw_table_row(&table, i);
            draws -= row.draws;
            fragments -= row.counts[PT_DRAW_FRAGMENTS];
            REQUIRE(pt_cells_width(pt_say_draw_row(&table, &row, 78, false).text, false) == 78);
            if (i > 0)
                require_sorted(&table, i);
        }
        REQUIRE(draws == 0 && fragments == 0);
        pt_draw_table_free(&table);
        pt_journal_free(&pass.journal);
    }
}

TEST(a_row_has_a_time_only_if_just_its_draws_were_timed)
{
    double whole[] = {100, 200, 300}, less_ten[] = {90, 190, 290};
    double without_one[] = {80, 170, 260}, without_two[] = {60, 170, 280};
    struct pt_suspect draws[] = {{5, 1, 2, "", {less_ten, 3, 0}, {whole, 3, 0}},
                                 {8, 2, 1, "", {less_ten, 3, 0}, {whole, 3, 0}}};
    struct pt_suspect pipelines[] = {{0, 15, 1, "", {without_one, 3, 0}, {whole, 3, 0}},
                                     {1, 15, 2, "", {without_two, 3, 0}, {whole, 3, 0}}};
    struct pt_experiments experiments = {1, DRAWS, .suspects = {draws, 2, 0},
                                         .pipelines = {pipelines, 2, 0}};
    struct pass pass;
    make(&pass, 1);
    put(&pass, PT_RECORD(EXPERIMENTS, .experiments = experiments));
    struct pt_draw_table table = {PT_EACH_DRAW, PT_DRAW_NUMBER, .filter = ""};
    fill(&table, &pass);
    for (size_t i = 0; i < DRAWS; i++) {
        const double time_ns = pt_draw_table_row(&table, i).time_ns.mean;
        REQUIRE(i == 5 ? time_ns == 10 : isnan(time_ns));
    }

    table.grouping = PT_BY_PIPELINE;
    fill(&table, &pass);
    REQUIRE(pt_draw_table_row(&table, 0).time_ns.mean == 30);
    REQUIRE_NEAR(pt_draw_table_row(&table, 0).time_ns.margin, 4.3027 * 10 / sqrt(3), 0.01);
    REQUIRE(isnan(pt_draw_table_row(&table, 2).time_ns.mean));

    /* The two pipelines' noise cancels in each round. */
    table.grouping = PT_BY_SHADER;
    fill(&table, &pass);
    const struct pt_estimate shader_ns = pt_draw_table_row(&table, 0).time_ns;
    REQUIRE(shader_ns.mean == 60 && shader_ns.margin == 0);

    table.filter = "water";
    fill(&table, &pass);
    REQUIRE(table.count == 1 && isnan(pt_draw_table_row(&table, 0).time_ns.mean));

    experiments.draws++;
    put(&pass, PT_RECORD(EXPERIMENTS, .experiments = experiments));
    table.filter = "";
    fill(&table, &pass);
    REQUIRE(isnan(pt_draw_table_row(&table, 0).time_ns.mean));
    pt_draw_table_free(&table);
    pt_journal_free(&pass.journal);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_table_is_sorted_and_adds_up_to_its_draws),
        cmocka_unit_test(a_row_has_a_time_only_if_just_its_draws_were_timed),
    };
    setlocale(LC_CTYPE, "C.UTF-8");
    return cmocka_run_group_tests(tests, NULL, NULL);
}
