#include "base/file.h"
#include "base/map.h"
#include "config/catalogue.h"
#include "model/text.h"
#include "tests/support/unit.h"

TEST(a_map_agrees_with_an_array)
{
    enum {
        KEYS = 300
    };
    static char values[KEYS];
    bool present[KEYS] = {false};
    struct pt_map map = {0};
    uint64_t seed = 1;
    for (int step = 0; step < 50000; step++) {
        uint32_t i = random_below(&seed, KEYS);
        uint64_t key = (uint64_t)(i + 1) << 12; /* aligned, as handles are */
        assert_ptr_equal(pt_map_get(&map, key), present[i] ? &values[i] : NULL);
        bool put = random_below(&seed, 2);
        if (put)
            REQUIRE(pt_map_put(&map, key, &values[i]));
        else
            assert_ptr_equal(pt_map_take(&map, key), present[i] ? &values[i] : NULL);
        present[i] = put;
    }
    assert_null(pt_map_get(&map, 0));
    pt_map_free(&map, NULL);
}

TEST(text_is_made_safe)
{
    char text[] = "a\033[1m\tb\n\xc2\x9b \xff \xe2\x80\xae\xe2\x80\xac \xe5\xbd\xb1 \xe5\xbd";
    pt_text_clean(text);
    assert_string_equal(text, "a?[1m b ? ? ?? \xe5\xbd\xb1 ??");
}

static bool list_counter(void *list, const struct pt_counter *counter, struct pt_error *err)
{
    (void)err;
    pt_error_append(list, "%s|%s|%s|%s|%s;", counter->id, counter->name,
                    pt_counter_type_names[counter->type], counter->units, counter->description);
    return true;
}

static void parses_as(const char *yaml, const char *expected)
{
    struct pt_error result = {""};
    pt_catalogue_parse((const uint8_t *)yaml, strlen(yaml), list_counter, &result, &result);
    assert_string_equal(result.message, expected);
}

TEST(names_sort_by_their_numbers)
{
    static const char *const sorted[] = {"", "Pass", "Pass 9", "Pass 9 a", "Pass 10", "Pass a"};
    for (size_t a = 0; a < PT_COUNT(sorted); a++)
        for (size_t b = 0; b < PT_COUNT(sorted); b++) {
            const int order = pt_text_compare(sorted[a], sorted[b]);
            REQUIRE((order < 0) == (a < b) && (order > 0) == (a > b));
        }
}

TEST(a_catalogue_reads_the_same_however_it_is_saved)
{
    parses_as("counters:\n- {id: a, name: A, type: avg, units: u, description: D}\n",
              "a|A|avg|u|D;");
    parses_as("\xef\xbb\xbf"
              "Counters:\r\n\r\n- ID: a\r\n  Name: A\r\n  Type: AVG\r\n  units: u\r\n"
              "  description: D\r\n\r\n",
              "a|A|avg|u|D;");
}

TEST(a_catalogue_mistake_names_its_line)
{
    parses_as("counters:\n- {id: a, name: A, units: u, description: D,\n   type: mean}\n",
              "counters.yaml:3: the type must be sum or avg");
    parses_as("counters:\n\n- {id: a}\n", "counters.yaml:3: the counter has no type");
    parses_as("", "there is no list named counters");
}

TEST(an_activity_is_named_by_its_package)
{
    static const char *const cases[][2] = {{"com.example.game/.Main", "com.example.game"},
                                           {"org.a/com.engine.Player", "org.a"},
                                           {"com.example.game", "com.example.game"},
                                           {"./.game", ".game"},
                                           {"build.x86/game.bin", "game.bin"},
                                           {"/opt/a.b/game.x86.64", "game.x86.64"},
                                           {"build/game.x86.64", "game.x86.64"},
                                           {"", ""}};
    for (size_t i = 0; i < PT_COUNT(cases); i++)
        assert_string_equal(pt_app_short_name(cases[i][0]).text, cases[i][1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_agrees_with_an_array),
        cmocka_unit_test(names_sort_by_their_numbers),
        cmocka_unit_test(an_activity_is_named_by_its_package),
        cmocka_unit_test(text_is_made_safe),
        cmocka_unit_test(a_catalogue_reads_the_same_however_it_is_saved),
        cmocka_unit_test(a_catalogue_mistake_names_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
