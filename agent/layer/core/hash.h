#ifndef PT_LAYER_HASH_H
#define PT_LAYER_HASH_H
#include "base/vec.h"

#include <string.h>

/* Start from 0. Saved profiles hold pictures' hashes, so it must not change. */
static inline uint64_t pt_hash(uint64_t state, const void *bytes, size_t size)
{
    state ^= size;
    for (size_t at = 0; at < size; at += 8) {
        uint64_t word = 0;
        memcpy(&word, (const uint8_t *)bytes + at, PT_MIN(8, size - at));
        state = (state ^ word) * UINT64_C(0x9e3779b97f4a7c15);
        state ^= state >> 29;
    }
    return state;
}
#endif
