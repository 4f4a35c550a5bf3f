/* A GPU counter as its driver describes it to Perfetto. */
#ifndef PT_ANDROID_COUNTERS_H
#define PT_ANDROID_COUNTERS_H
#include "src/android/perfetto.pb-c.h"

#define PT_COUNTER_KEY "gpu.counter.%u" /* with its id */

struct pt_counter_units {
    char text[64];
};

/* Such as "%" or "B/s"; empty if it has none. */
struct pt_counter_units pt_counter_units(const Pb__CounterSpec *spec);
#endif
