#include "agent/common/violations.h"
#include "tests/support/unit.h"

#include <stdio.h>

/* The first two are in the form of version 1.3.239, and the last two in that of 1.4. */
static const char log_text[] =
    "VUID-a(ERROR / SPEC): msgNum: 1 - Validation Error: [ VUID-a ] Object 0: name = Validation "
    "Warning: [ x ]; | MessageID = 0x1 | First text.\n    Objects: 1\n        [0] 0x1, type: 6\n"
    "VUID-ab(ERROR / SPEC): msgNum: 2 - Validation Error: [ VUID-ab ] | MessageID = 0x2 | Other.\n"
    "Validation Performance Warning: [ slow ] | MessageID = 0x3\nOne line.\nAnd another.\n"
    "Objects: 1\n    [0] VkDevice\n\n"
    "Validation Error: [ VUID-a ] | MessageID = 0x1\nSecond text.\n\n";

TEST(a_log_reads_the_same_in_any_pieces)
{
    uint64_t seed = 4;
    for (uint32_t most = 1; most < 200; most++) {
        struct pt_violations all = {0};
        for (size_t at = 0, size; at < sizeof log_text - 1; at += size) {
            size = 1 + random_below(&seed, most);
            size = PT_MIN(size, sizeof log_text - 1 - at);
            REQUIRE(pt_violations_feed(&all, log_text + at, size));
        }
        const struct pt_violation *kinds = all.kinds.items;
        REQUIRE(all.kinds.count == 3 && kinds[0].count == 2 && kinds[1].count == 1);
        REQUIRE(kinds[0].is_error && kinds[1].is_error && !kinds[2].is_error);
        assert_string_equal(kinds[0].first, "First text.");
        assert_string_equal(kinds[1].id, "VUID-ab");
        assert_string_equal(kinds[2].first, "One line. And another.");
        pt_violations_free(&all);
    }
}

TEST(kinds_past_the_limit_are_still_counted)
{
    struct pt_violations all = {0};
    for (int i = 0; i < PT_MOST_VIOLATIONS + 5; i++) {
        char line[64];
        int length = snprintf(line, sizeof line, "Validation Error: [ %d ]\n", i);
        REQUIRE(pt_violations_feed(&all, line, (size_t)length));
    }
    REQUIRE(all.kinds.count == PT_MOST_VIOLATIONS + 1 && PT_LAST(&all.kinds)->count == 5);
    pt_violations_free(&all);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_log_reads_the_same_in_any_pieces),
        cmocka_unit_test(kinds_past_the_limit_are_still_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
