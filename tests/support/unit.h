/* cmocka, and a seeded generator for property tests. */
#ifndef PT_TESTS_UNIT_H
#define PT_TESTS_UNIT_H
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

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

/* From 0 up to, but not including, `limit`. */
static inline uint32_t random_below(uint64_t *seed, uint32_t limit)
{
    *seed = *seed * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (uint32_t)((*seed >> 32) * limit >> 32);
}
#endif
