/* Passes on to the host those of the layer's records that were chosen, from a moment on. */
#ifndef PT_SYSTEM_SIEVE_H
#define PT_SYSTEM_SIEVE_H
#include "agent/system/offers.h"

struct pt_sieve_window {
    uint32_t id, skipped; /* frames before the first that was passed on */
};

/* Set the first two, and zero the rest. */
struct pt_sieve {
    const pt_strings *chosen;
    uint64_t from_ns; /* UINT64_MAX until recording begins */
    pt_u32s refused_tracks;
    PT_VEC(struct pt_sieve_window) windows;
    struct pt_events kept;
};

/* False when out of memory. Frames are numbered anew, from the first that passes. */
bool pt_sieve_pass(struct pt_sieve *sieve, const struct pt_record *record);
void pt_sieve_free(struct pt_sieve *sieve);
#endif
