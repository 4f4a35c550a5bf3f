/* What a comparison shows: rows that agree with themselves, and limits on the picture. */
#include "report/diff.h"
#include "tests/support/random.h"
#include "tests/support/unit.h"

/* ---- Rows ---- */

/* As a reader would: "1,200", or "1.20 ms" in nanoseconds. */
static double read_cell(const char *text)
{
    char plain[48] = "", *unit;
    for (size_t used = 0; *text; text++)
        if (*text != ',')
            plain[used++] = *text;
    const double number = strtod(plain, &unit);
    return number * (strcmp(unit, " s") == 0    ? 1e9
                     : strcmp(unit, " ms") == 0 ? 1e6
                     : strcmp(unit, " us") == 0 ? 1e3
                                                : 1);
}

static void require_agreement(struct pt_diff_cells cells, double before, double ratio)
{
    const char *change = cells.text[PT_COLUMN_CHANGE];
    const double a = read_cell(cells.text[PT_COLUMN_BEFORE]),
                 b = read_cell(cells.text[PT_COLUMN_AFTER]);
    if (!(fabs(100 * (b / a - 1) - read_cell(change)) < (strchr(change, '.') ? 0.05 : 0.5) &&
          fabs(a / before - 1) < 0.0051 && fabs(b / (before * ratio) - 1) < 0.01 + 0.011 / ratio &&
          fabs(b / (before * ratio) - 1) < 0.11))
        fail_msg("%s %s %s, from %g times %g", cells.text[PT_COLUMN_BEFORE],
                 cells.text[PT_COLUMN_AFTER], change, before, ratio);
}

static double between(uint64_t *seed, double low, double high)
{
    return low * pow(high / low, random_below(seed, 1000000) / 1e6);
}

TEST(the_figures_of_any_row_give_its_change)
{
    uint64_t seed = 18;
    for (int i = 0; i < 20000; i++) {
        const double before = between(&seed, 20, 5e10), width = between(&seed, 1.002, 2);
        const double value = i % 4 == 0   ? between(&seed, 0.002, 500)
                             : i % 4 == 1 ? 0.8 + 0.0005 * random_below(&seed, 800) /* halves */
                                          : between(&seed, 0.8, 1.25);
        const struct pt_ratio ratio = {value, value / width, value * width};
        const struct pt_difference row = {
            .times = {{before * 1.3, before}, {before * between(&seed, 0.3, 3), before}},
            .ratio = ratio,
            .typical_ns = before};
        const struct pt_diff_cells cells = pt_say_difference(&row, true);
        require_agreement(cells, before, value);
        for (enum pt_side side = 0; side < PT_SIDES; side++)
            if ((side == PT_BEFORE || value < 10) && strlen(cells.text[side]) >= 10)
                fail_msg("%s, from %g times %g, is too wide", cells.text[side], before, value);
        const struct pt_counter_change count = {
            {{before, before / 10}, {before * value, before / 10}}, ratio, true};
        require_agreement(pt_say_counter_change(count, true), before, value);
    }
}

static void require_row(double typical_ns, double ratio, const char *expected)
{
    const struct pt_diff_cells cells =
        pt_say_difference(&(struct pt_difference){.times = {{720e3, 4e5}, {2e6, 3e6}},
                                                  .ratio = {ratio, ratio * 0.9, ratio * 1.1},
                                                  .typical_ns = typical_ns},
                          true);
    assert_string_equal(pt_line_of("%s|%s|%s", cells.text[0], cells.text[1], cells.text[2]).text,
                        expected);
}

TEST(a_clear_change_never_reads_as_zero)
{
    const double tiny = 4421.0 / 4419;
    assert_string_equal(
        pt_say_ratio_cells((struct pt_ratio){tiny, tiny, tiny}).text[PT_COLUMN_CHANGE], "+0.05%");
    assert_string_equal(
        pt_say_ratio_cells((struct pt_ratio){1.07, 1.0035, 1.1395}).text[PT_COLUMN_INTERVAL],
        "+0.3 to +14.0%");
}

TEST(disturbed_means_do_not_show_in_a_row)
{
    require_row(350e6, 0.93, "350 ms|326 ms|-7%");
    require_row(700e3, 0.94, "700 us|658 us|-6%");
    require_row(990e3, 1.02, "990 us|1.010 ms|+2%");
    require_row(0, 501, "0 ns|500 ns|from 0");
    require_row(0, 1, "0 ns|0 ns|0%");
}

/* ---- Pictures ---- */

/* Of four pixels. A third replay is A's again: with pixels, or only with another hash. */
struct scene {
    uint8_t a[12], b[12], again[12];
    enum {
        STEADY,
        PIXELS_VARY,
        HASH_VARIES,
        LAUNCH_VARIES,
        LOOPS_DRIFT,
        OTHER_SHAPE,
        OTHER_FRAME,
        NO_PICTURE
    } flaw;
};

static enum pt_standing standing_of(struct scene scene, const char *limit)
{
    struct pt_replay replays[] = {
        {.picture = {4, 1, 7}, .rgb = {scene.a, 12, 12}},
        {.picture = {4, 1, scene.flaw == STEADY || scene.flaw >= OTHER_SHAPE ? 7 : 8},
         .launch = scene.flaw == LAUNCH_VARIES,
         .job.loops = scene.flaw == LAUNCH_VARIES || scene.flaw == LOOPS_DRIFT ? 5 : 0,
         .rgb = {scene.again, scene.flaw == PIXELS_VARY ? 12 : 0, 12}},
        {.picture = {scene.flaw == OTHER_SHAPE ? 2 : 4, scene.flaw == OTHER_SHAPE ? 2 : 1, 9},
         .rgb = {scene.b, scene.flaw == NO_PICTURE ? 0 : 12, 12}}};
    struct pt_held launch = {.segments = 1};
    const struct pt_diff diff = {
        .picture = pt_compare_pictures(
            &(struct pt_profile){.launches = {&launch, 1, 1}, .replays = {replays, 2, 2}},
            &(struct pt_profile){.replays = {replays + 2, 1, 1},
                                 .capture.frame = scene.flaw == OTHER_FRAME})};
    struct pt_budget budget = {0};
    struct pt_gate gate;
    struct pt_error err;
    REQUIRE(pt_budget_limit_picture(&budget, limit, &err));
    REQUIRE(pt_gate_rule(&gate, &budget, &diff, true, &err));
    pt_gate_free(&gate);
    pt_budget_free(&budget);
    return gate.standing;
}

TEST(a_steady_picture_is_held_to_its_limits)
{
    const struct scene one = {.b = {0, 8}}, drifting = {.flaw = LOOPS_DRIFT};
    REQUIRE(standing_of((struct scene){0}, "0%") == PT_LIMIT_WITHIN);
    REQUIRE(standing_of(drifting, "0") == PT_LIMIT_WITHIN);
    REQUIRE(standing_of(one, "25%") == PT_LIMIT_WITHIN && standing_of(one, "8") == PT_LIMIT_WITHIN);
    REQUIRE(standing_of(one, "24.9%") == PT_LIMIT_PAST && standing_of(one, "7") == PT_LIMIT_PAST);
}

TEST(a_doubtful_picture_never_passes)
{
    for (unsigned flaw = PIXELS_VARY; flaw <= NO_PICTURE; flaw++) {
        const struct scene same = {.again = {1}, .flaw = flaw};
        if (flaw != LOOPS_DRIFT)
            REQUIRE(standing_of(same, "100%") == PT_LIMIT_UNDECIDED &&
                    standing_of(same, "255") == PT_LIMIT_UNDECIDED);
    }
    struct scene much = {.b = {[3] = 9, [6] = 9, [9] = 9}, .again = {1}, .flaw = PIXELS_VARY};
    REQUIRE(standing_of(much, "49%") == PT_LIMIT_PAST);
    REQUIRE(standing_of(much, "50%") == PT_LIMIT_UNDECIDED);
    much.flaw = LAUNCH_VARIES;
    REQUIRE(standing_of(much, "1%") == PT_LIMIT_UNDECIDED);
}

TEST(a_limit_on_the_picture_has_one_form)
{
    static const char *const wrong[] = {"changed_pixels: 5",   "changed_pixels: 101%",
                                        "changed_pixels: -1%", "channel_change: 0.5",
                                        "channel_change: 2%",  "channel_change: 256"};
    for (size_t i = 0; i < PT_COUNT(wrong); i++) {
        const struct pt_line yaml = pt_line_of("picture: {%s}", wrong[i]);
        struct pt_budget budget = {0};
        struct pt_error err;
        REQUIRE(
            !pt_budget_parse(&budget, (const uint8_t *)yaml.text, strlen(yaml.text), "b", &err));
        REQUIRE_SAYS(err.message, "is not a limit");
        pt_budget_free(&budget);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_figures_of_any_row_give_its_change),
        cmocka_unit_test(a_clear_change_never_reads_as_zero),
        cmocka_unit_test(disturbed_means_do_not_show_in_a_row),
        cmocka_unit_test(a_steady_picture_is_held_to_its_limits),
        cmocka_unit_test(a_doubtful_picture_never_passes),
        cmocka_unit_test(a_limit_on_the_picture_has_one_form),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
