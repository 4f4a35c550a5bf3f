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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(splits_like_a_shell_and_joins_again),
        cmocka_unit_test(refuses_an_unfinished_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
