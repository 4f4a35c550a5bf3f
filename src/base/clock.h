#ifndef PT_BASE_CLOCK_H
#define PT_BASE_CLOCK_H
#include <limits.h>
#include <stdint.h>
#include <time.h>

#define PT_MS UINT64_C(1000000) /* in nanoseconds */
#define PT_SECOND (1000 * PT_MS)

/* Monotonic time, for intervals on this machine. */
static inline uint64_t pt_now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * PT_SECOND + (uint64_t)now.tv_nsec;
}

/* A timeout for poll that ends at that time of pt_now_ns, rounded up. 0 once it has come. */
static inline int pt_ms_until(uint64_t due_ns)
{
    const uint64_t now_ns = pt_now_ns();
    const uint64_t left_ms = due_ns > now_ns ? (due_ns - now_ns - 1) / PT_MS + 1 : 0;
    return left_ms < INT_MAX ? (int)left_ms : INT_MAX;
}
#endif
