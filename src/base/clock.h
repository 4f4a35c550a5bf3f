#ifndef PT_BASE_CLOCK_H
#define PT_BASE_CLOCK_H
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
#endif
