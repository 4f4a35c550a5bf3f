/* cmocka, and a seeded generator for property tests. */
#ifndef PT_TESTS_UNIT_H
#define PT_TESTS_UNIT_H
#include "tests/support/random.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

/* cmocka 2 deprecates a name that cmocka 1 has no other for. */
#ifdef assert_uint_in_range
#undef assert_in_range
#define assert_in_range(value, least, most)                                                        \
    assert_uint_in_range((uintmax_t)(value), (uintmax_t)(least), (uintmax_t)(most))
#endif

#define TEST(name) static void name(__attribute__((unused)) void **state)

/* Unlike cmocka's own assertions, this tells an analyser that a failure does not return. */
#define REQUIRE(condition)                                                                         \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fail_msg("%s", #condition);                                                            \
            __builtin_trap();                                                                      \
        }                                                                                          \
    } while (0)

#define REQUIRE_NEAR(value, expected, tolerance) REQUIRE(fabs((value) - (expected)) <= (tolerance))

#define REQUIRE_SAYS(text, words)                                                                  \
    do {                                                                                           \
        if (!strstr(text, words))                                                                  \
            fail_msg("\"%s\" lacks \"%s\"", text, words);                                          \
    } while (0)
#endif
