/* A seeded generator for property tests. */
#ifndef PT_TESTS_RANDOM_H
#define PT_TESTS_RANDOM_H
#include <stdint.h>

/* From 0 up to, but not including, `limit`. */
static inline uint32_t random_below(uint64_t *seed, uint32_t limit)
{
    *seed = *seed * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (uint32_t)((*seed >> 32) * limit >> 32);
}

/* Nearly normal, with a mean of 0 and a standard deviation of 1. */
static inline double random_normal(uint64_t *seed)
{
    double sum = -6;
    for (int i = 0; i < 12; i++)
        sum += random_below(seed, 1000000) / 1e6;
    return sum;
}
#endif
