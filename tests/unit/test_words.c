#include "config/command.h"
#include "config/words.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

static struct pt_error err;

static void expect_words(const char *line, const char *const *expected)
{
    pt_strings words = {0};
    assert_true(pt_words_split(line, &words, &err));
    PT_EACH (word, &words) {
        assert_non_null(*expected);
        assert_string_equal(*word, *expected++);
    }
    assert_null(*expected);
    pt_strings_free(&words);
}

static void splits_like_a_shell_and_joins_again(void **state)
{
    static const char *const cases[][7] = {
        {" \t"},
        {" a  b ", "a", "b"},
        {"'a b'\"c d\"e ''", "a bc de", ""},
        {"a\\ b \\' 'c\\'", "a b", "'", "c\\"},
        {"\"a\\\"b\\\\c\\d'\"", "a\"b\\c\\d'"},
        {"$HOME * ~ `id`;# 影", "$HOME", "*", "~", "`id`;#", "影"},
    };
    (void)state;
    for (size_t i = 0; i < PT_COUNT(cases); i++) {
        pt_strings words = {0};
        char line[64];
        expect_words(cases[i][0], cases[i] + 1);
        assert_true(pt_words_split(cases[i][0], &words, &err));
        assert_true(pt_words_join(&words, 0, line, sizeof line));
        expect_words(line, cases[i] + 1);
        assert_int_equal(pt_words_join(&words, 0, line, 3), words.count == 0);
        pt_strings_free(&words);
    }
}

static void refuses_an_unfinished_line(void **state)
{
    static const char *const cases[][2] = {
        {"a 'b c", "'b c is never closed"},
        {"\"a\\\"", "never closed"},
        {"\"a\\", "never closed"},
        {"a\\", "nothing follows"},
    };
    (void)state;
    for (size_t i = 0; i < PT_COUNT(cases); i++) {
        pt_strings words = {0};
        assert_false(pt_words_split(cases[i][0], &words, &err));
        assert_non_null(strstr(err.message, cases[i][1]));
        pt_strings_free(&words);
    }
}

static void a_command_gives_its_variables_to_the_environment(void **state)
{
    static const char *const cases[][3] = {
        {"./game -w 'a b'", "", "./game -w 'a b'"},
        {"A=1 B_2='x y' ./game C=3", "A=1 'B_2=x y'", "./game C=3"},
        {"env A=1 ./game", "A=1", "./game"},
        {"env -u A ./game", "", "env -u A ./game"},
        {"./a=b", "", "./a=b"},
        {"cd x && ./game", "", "sh -c 'cd x && ./game'"},
        {"A=$HOME ./game", "", "sh -c 'A=$HOME ./game'"},
    };
    (void)state;
    for (size_t i = 0; i < PT_COUNT(cases); i++) {
        struct pt_target target = {0};
        pt_strings *lists[] = {&target.env, &target.argv};
        assert_true(pt_command_read(cases[i][0], &target, &err));
        for (size_t list = 0; list < PT_COUNT(lists); list++) {
            pt_strings wanted = {0};
            assert_true(pt_words_split(cases[i][1 + list], &wanted, &err));
            assert_int_equal(lists[list]->count, wanted.count);
            for (size_t word = 0; word < wanted.count; word++)
                assert_string_equal(lists[list]->items[word], wanted.items[word]);
            pt_strings_free(&wanted);
            pt_strings_free(lists[list]);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(splits_like_a_shell_and_joins_again),
        cmocka_unit_test(a_command_gives_its_variables_to_the_environment),
        cmocka_unit_test(refuses_an_unfinished_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
