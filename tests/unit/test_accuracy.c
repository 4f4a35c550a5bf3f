/* The verdicts of `validate --full`. */
#include "analysis/accuracy.h"
#include "analysis/known_cases.h"
#include "tests/support/unit.h"

TEST(margins_that_are_too_narrow_fail)
{
    struct pt_summary profiles[8];
    struct pt_stage stages[8];
    const struct pt_summary *list[8];
    struct pt_error detail;
    for (size_t i = 0; i < 8; i++) {
        stages[i] = (struct pt_stage){.duration = {5e6, 1e4}};
        profiles[i] = (struct pt_summary){.total = {10e6 + 1e5 * (double)i, 5e5},
                                          .stages = {&stages[i], 1, 0}};
        list[i] = &profiles[i];
    }
    REQUIRE(pt_accuracy_of_margins(list, 8, &detail) == PT_CHECK_PASSED);
    REQUIRE_SAYS(detail.message, "100% agree on Total and 100% on stages. Total was 10 to 10.7 ms");
    REQUIRE(pt_accuracy_of_margins(list, 3, &detail) == PT_CHECK_SKIPPED);
    for (size_t i = 0; i < 4; i++)
        stages[i].duration.mean = 6e6;
    REQUIRE(pt_accuracy_of_margins(list, 8, &detail) == PT_CHECK_FAILED);
    REQUIRE_SAYS(detail.message, "43% on stages");
}

TEST(ratios_pass_only_if_they_are_clear_and_right)
{
    const double right[][PT_WORK_STEPS] = {
        {10, 20, 39}, {10, 19.5, 40}, {11, NAN, 43}, {10, 20, 39}};
    const double flat[][PT_WORK_STEPS] = {{10, 11, 12}, {10, 11, 13}, {10, 12, 12}};
    const double vague[][PT_WORK_STEPS] = {{10, 14, 30}, {10, 26, 50}, {10, 20, 40}};
    struct pt_error detail;
    REQUIRE(pt_accuracy_of_ratios(right, 4, &detail) == PT_CHECK_PASSED);
    REQUIRE_SAYS(detail.message, "2 times its draws takes 1.98");
    REQUIRE(pt_accuracy_of_ratios(right, 1, &detail) == PT_CHECK_SKIPPED);
    REQUIRE(pt_accuracy_of_ratios(flat, 3, &detail) == PT_CHECK_FAILED);
    REQUIRE(pt_accuracy_of_ratios(vague, 3, &detail) == PT_CHECK_SKIPPED);
}

TEST(a_case_with_a_wrong_count_time_or_picture_fails)
{
    const struct pt_known_case known = {"case", .vertices = "3 ? 9"};
    const struct pt_counter vertices = {.id = "input_vertices"};
    struct pt_frame_counter counter = {&vertices, .value = {12, 0}};
    struct pt_estimate counts[] = {{3, 0}, {NAN, NAN}, {0, 0}, {9, 0}};
    struct pt_stage stages[4];
    struct pt_error found;
    for (size_t i = 0; i < 4; i++)
        stages[i] = (struct pt_stage){.name = "Pass", .counters = &counts[i]};
    struct pt_summary summary = {
        .picture = PT_PICTURE_SAME, .stages = {stages, 4, 0}, .counters = {&counter, 1, 0}};
    REQUIRE(pt_known_case_holds(&known, &summary, &found));
    counts[3].mean = 18;
    REQUIRE(!pt_known_case_holds(&known, &summary, &found));
    assert_string_equal(found.message, "input_vertices are [3 ? 18], and should be [3 ? 9]");
    summary.picture = PT_PICTURE_DIFFERENT;
    REQUIRE(!pt_known_case_holds(&known, &summary, &found) && strstr(found.message, "picture"));
    stages[1].duration.mean = NAN;
    REQUIRE(!pt_known_case_holds(&known, &summary, &found) && strstr(found.message, "no time"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(margins_that_are_too_narrow_fail),
        cmocka_unit_test(ratios_pass_only_if_they_are_clear_and_right),
        cmocka_unit_test(a_case_with_a_wrong_count_time_or_picture_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
