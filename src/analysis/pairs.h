/* The times of two frames that took turns, brought down to one time for each side of each pair. A
 * turn is a Timing replay. A pair is a launch of each side; or, where one launch has all turns,
 * a turn of each. No I/O. */
#ifndef PT_ANALYSIS_PAIRS_H
#define PT_ANALYSIS_PAIRS_H
#include "analysis/match.h"

struct pt_turn {
    size_t first[PT_SIDES], end[PT_SIDES]; /* among each side's samples */
    size_t pair;
};

struct pt_pairing {
    const struct pt_summary *sides[PT_SIDES];
    PT_VEC(struct pt_turn) turns;
    size_t pairs;
    bool disturbed; /* too few pairs were clean on both sides, so all samples count */
    double *scratch;
};

/* False when out of memory. Free it then too. */
bool pt_pairing_find(struct pt_pairing *pairing, const struct pt_summary *before,
                     const struct pt_summary *after, bool by_launch);
void pt_pairing_free(struct pt_pairing *pairing);

/* From a time for each of a side's samples to one for each pair, or NaN. */
void pt_pairing_reduce(const struct pt_pairing *pairing, const double *const samples_ns[PT_SIDES],
                       double *const pairs_ns[PT_SIDES]);
#endif
