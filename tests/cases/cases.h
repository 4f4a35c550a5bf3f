/* Small, valid, windowed apps with known answers and three frames in flight.
 *
 * The usual frame is Scene (2 draws, 6 vertices, 8,192 samples), Sim (128 invocations) and Final
 * (3 vertices, 4,096 samples), all 64x64. One-off events fall at frame 60. */
#ifndef PT_CASES_CASES_H
#define PT_CASES_CASES_H
#include "tests/cases/frame.h"

enum {
    EVENT_FRAME = 60
};

struct run {
    uint32_t frames;
    int variant;
};

#define EACH_FRAME(n, run) for (uint32_t n = 1; (n) <= (run).frames; (n)++) // NOLINT: declares n

struct app_case {
    const char *name;
    void (*run)(struct run run);
    int variant;
};

/* Each table ends with an entry that has no name. */
extern const struct app_case presenting_cases[], content_cases[], lifetime_cases[], thread_cases[],
    completion_cases[];
#endif
