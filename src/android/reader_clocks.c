/* Converts between a trace's clocks, by way of CLOCK_BOOTTIME. */
#include "android/reader.h"

#define BOOT_TO_MONOTONIC UINT64_MAX /* a key among the clocks */

struct reading {
    uint64_t from, to_ns;
};

struct clock {
    PT_VEC(struct reading) readings; /* rising */
    uint64_t unit_ns;
};

/* Each sequence has clocks of its own, with the ids from 64 to 127. */
static uint64_t key_of(uint32_t clock, uint32_t sequence)
{
    return (clock >= 64 && clock < 128 ? (uint64_t)sequence << 32 : 0) | clock;
}

/* By the last snapshot before that time, or else the first. */
static bool convert(const struct pt_perfetto *trace, uint64_t key, uint64_t *time)
{
    const struct clock *clock = key ? pt_map_get(&trace->clocks, key) : NULL;
    if (!clock || !clock->readings.count)
        return key == PT_CLOCK_BOOTTIME;
    size_t low = 0;
    for (size_t high = clock->readings.count; high - low > 1;) {
        const size_t middle = low + (high - low) / 2;
        *(clock->readings.items[middle].from <= *time ? &low : &high) = middle;
    }
    const struct reading *near = &clock->readings.items[low];
    *time = near->to_ns + (*time - near->from) * clock->unit_ns;
    return true;
}

static void add_reading(struct pt_perfetto *trace, uint64_t key, struct reading reading,
                        uint64_t unit_ns)
{
    struct clock *clock = pt_reading_note(trace, &trace->clocks, key, sizeof *clock);
    if (!clock || (clock->readings.count && PT_LAST(&clock->readings)->from >= reading.from))
        return;
    clock->unit_ns = PT_MAX(unit_ns, 1);
    pt_reading_noted(trace, PT_APPEND(&clock->readings, reading));
}

void pt_reading_add_snapshot(struct pt_perfetto *trace, const Pb__ClockSnapshot *snapshot,
                             uint32_t sequence)
{
    const Pb__Clock *anchor = NULL;
    uint64_t boot_ns = 0;
    for (size_t i = 0; i < snapshot->n_clocks; i++) {
        const Pb__Clock *clock = snapshot->clocks[i];
        uint64_t time = clock->timestamp;
        if ((!anchor || clock->id == PT_CLOCK_BOOTTIME) &&
            convert(trace, key_of(clock->id, sequence), &time)) {
            anchor = clock;
            boot_ns = time;
        }
    }
    for (size_t i = 0; anchor && i < snapshot->n_clocks; i++) {
        const Pb__Clock *clock = snapshot->clocks[i];
        /* A clock that counts from packet to packet would need every packet to be read. */
        if (clock == anchor || !clock->id || clock->id == PT_CLOCK_BOOTTIME ||
            clock->is_incremental)
            continue;
        add_reading(trace, key_of(clock->id, sequence), (struct reading){clock->timestamp, boot_ns},
                    clock->unit_ns);
        /* One offset throughout, so that events keep their order. */
        if (clock->id == PT_CLOCK_MONOTONIC && !pt_map_get(&trace->clocks, BOOT_TO_MONOTONIC))
            add_reading(trace, BOOT_TO_MONOTONIC, (struct reading){boot_ns, clock->timestamp}, 1);
    }
}

bool pt_reading_place(struct pt_perfetto *trace, uint32_t clock, uint32_t sequence,
                      uint64_t *time_ns)
{
    const bool placed =
        *time_ns &&
        (clock == PT_CLOCK_BOOTTIME || convert(trace, key_of(clock, sequence), time_ns)) &&
        (!trace->monotonic || convert(trace, BOOT_TO_MONOTONIC, time_ns)) && *time_ns <= INT64_MAX;
    trace->unplaced += !placed;
    return placed;
}

static void free_clock(void *clock)
{
    PT_VEC_FREE(&((struct clock *)clock)->readings);
    free(clock);
}

void pt_reading_free_clocks(struct pt_perfetto *trace)
{
    pt_map_free(&trace->clocks, free_clock);
}
