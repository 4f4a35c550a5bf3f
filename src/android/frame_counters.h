/* A driver's counters for Perfetto, as the counters of a frame profile. No I/O. */
#ifndef PT_ANDROID_FRAME_COUNTERS_H
#define PT_ANDROID_FRAME_COUNTERS_H
#include "android/counters.h"
#include "wire/records.h"

struct pt_driver_counter {
    struct pt_counter counter; /* its name and description are the list's */
    uint32_t number;           /* the driver's id */
    bool is_chosen;
    uint32_t rounds; /* a bit for each that samples it */
};

static inline bool pt_driver_counter_is_in(const struct pt_driver_counter *counter, uint32_t round)
{
    return round < PT_MOST_COUNTER_ROUNDS && counter->rounds >> round & 1;
}

/* All zeroes is none. */
struct pt_frame_counters {
    PT_VEC(struct pt_driver_counter) all; /* in the order of the list */
    uint32_t rounds;                      /* that the chosen ones need */
    pt_strings texts;
};

/* Gives each counter its id and its kind, and shares those that the patterns choose among rounds
 * that the GPU can count at once. A ratio brings along what it is divided by. False when out of
 * memory; free it then too. */
bool pt_frame_counters_choose(struct pt_frame_counters *counters, const Pb__CounterList *list,
                              const pt_strings *patterns);
void pt_frame_counters_free(struct pt_frame_counters *counters);
#endif
