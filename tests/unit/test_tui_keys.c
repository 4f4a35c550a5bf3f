#include "config/load.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

static struct pt_error err;

static bool apply(struct pt_keymap *map, const char *yaml)
{
    bool ok = pt_config_parse((const uint8_t *)yaml, strlen(yaml), "f", &err);
    *map = pt_config()->keymap;
    return ok;
}

static void every_action_has_a_key(void **state)
{
    struct pt_keymap map;
    (void)state;
    assert_true(apply(&map, ""));
    for (enum pt_key_action action = 1; action < PT_ACT_COUNT; action++)
        assert_int_equal(pt_keymap_find(&map, pt_actions[action].scope,
                                        pt_key_parse(pt_key_name(map.keys[action][0]).text)),
                         action);
}

static void spelling_makes_no_difference(void **state)
{
    struct pt_keymap plain, other;
    (void)state;
    assert_true(apply(&plain, "keys:\n  fit: [a, ctrl-f, shift-up]\n"));
    assert_true(apply(&other, "\xef\xbb\xbfKeys:\r\n  FIT: [a, Ctrl-F, SHIFT-UP]\r\n"));
    assert_memory_equal(&plain, &other, sizeof plain);
    assert_int_equal(pt_keymap_find(&plain, PT_SCOPE_FRAME, 'a'), PT_ACT_FIT);
    assert_int_equal(pt_keymap_find(&plain, PT_SCOPE_FRAME, 'f'), PT_ACT_NONE);
    assert_int_equal(plain.keys[PT_ACT_LEFT][0], PT_KEY_LEFT);
}

static void screens_share_keys(void **state)
{
    struct pt_keymap map;
    (void)state;
    assert_true(apply(&map, "keys:\n  rename: f\n  help: d\n"));
    assert_int_equal(pt_keymap_find(&map, PT_SCOPE_HOME, 'f'), PT_ACT_RENAME);
    assert_int_equal(pt_keymap_find(&map, PT_SCOPE_FRAME, 'f'), PT_ACT_FIT);
    assert_int_equal(pt_keymap_find(&map, PT_SCOPE_HOME, 'd'), PT_ACT_HELP);
    assert_int_equal(pt_keymap_find(&map, PT_SCOPE_FRAME, 'd'), PT_ACT_HELP);
}

static void mistakes_name_line_and_cause(void **state)
{
    static const char *const cases[][2] = {
        {"keys:\n  fit: hyper-x\n", "f:2: \"hyper-x\" is not a key"},
        {"keys:\n  fit: e\n  quit: e\n", "f:3: \"e\" is already the key for fit"},
        {"keys:\n  fit: e\n  fit: y\n", "f:3: fit is given twice"},
        {"keys:\n  fit: [a, b, c, d, e, f, g]\n", "f:2: an action can have at most"},
        {"keys: [a]\n", "f:1: expected a map"},
        {"keys:\n\tfit: e\n", "f:2: found character"},
    };
    struct pt_keymap map;
    (void)state;
    for (size_t i = 0; i < PT_COUNT(cases); i++) {
        assert_false(apply(&map, cases[i][0]));
        assert_memory_equal(err.message, cases[i][1], strlen(cases[i][1]));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_action_has_a_key),
        cmocka_unit_test(spelling_makes_no_difference),
        cmocka_unit_test(screens_share_keys),
        cmocka_unit_test(mistakes_name_line_and_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
