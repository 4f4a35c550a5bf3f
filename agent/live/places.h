/* From samples of a thread's stack to the function that it was in. No I/O. */
#ifndef PT_LIVE_PLACES_H
#define PT_LIVE_PLACES_H
#include "wire/records.h"

#define PT_STACK_DEPTH 48

struct pt_function {
    char *name, *file;
    bool is_named;
    /* Working space of pt_place_find: */
    const void *last_sample;
    uint64_t sampled_ns;
};

struct pt_stack_sample {
    uint64_t time_ns; /* that it stands for */
    uint32_t depth;
    uint64_t addresses[PT_STACK_DEPTH];            /* innermost first */
    struct pt_function *functions[PT_STACK_DEPTH]; /* of those; NULL outside any file */
};

typedef PT_VEC(struct pt_stack_sample) pt_stack_samples;

/* Fills *out, which then owns its strings. False when out of memory. */
bool pt_place_find(const pt_stack_samples *samples, struct pt_thread_place *out);
#endif
