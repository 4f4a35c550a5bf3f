/* Ten minutes of made-up frames, events and samples, in which every name is the given label. Each
 * of the three has one spike: a frame of 50 ms, an event of 4 ms, and a level of 97%. */
#include "store/store.h"
#include "wire/rpc.h"

#include <stdio.h>
#include <string.h>

enum {
    FRAMES = 120000,
    SPIKE = 77777, /* the number of its frame */
    IN_RECORD = 1000,
};

static pt_bytes records;
static bool ok = true;

#define PUT(...) (ok &= pt_pack_record(&records, PT_RECORD(__VA_ARGS__)))
#define ALL(array)                                                                                 \
    {                                                                                              \
        array, PT_COUNT(array), 0                                                                  \
    }

static void put_frames(uint32_t first, bool with_tracks)
{
    static uint64_t now_ns = 1000000000;
    uint64_t ends_ns[IN_RECORD], times_ns[IN_RECORD], starts_ns[IN_RECORD], lengths_ns[IN_RECORD];
    uint32_t ones[IN_RECORD], twos[IN_RECORD];
    double levels[IN_RECORD];
    for (uint32_t i = 0; i < IN_RECORD; i++) {
        const bool spikes = first + i == SPIKE;
        ones[i] = 1;
        twos[i] = 2;
        starts_ns[i] = now_ns;
        times_ns[i] = spikes ? 50000000 : 4900000 + 1000 * (i * 37 % 200);
        ends_ns[i] = now_ns += times_ns[i];
        lengths_ns[i] = spikes ? 4000000 : 1000000;
        levels[i] = spikes ? 97 : 10;
    }
    PUT(BARS,
        .bars = {1, first, ALL(ends_ns), ALL(times_ns), .top_pass = ALL(ones), ALL(lengths_ns)});
    PUT(PASS_COSTS, .pass_costs = {IN_RECORD, {ones, 1, 0}, {&(uint64_t){1000000000}, 1, 0}});
    if (with_tracks) {
        PUT(EVENTS, .events = {ALL(ones), ALL(ones), ALL(starts_ns), ALL(lengths_ns)});
        PUT(SAMPLES, .samples = {ALL(twos), ALL(ends_ns), ALL(levels)});
    }
}

int main(int argc, char **argv)
{
    struct pt_error err = {"usage: make-recording live|system FILE LABEL"};
    if (argc == 4) {
        const bool is_system = strcmp(argv[1], "system") == 0;
        char *label = argv[3];
        PUT(SETTINGS, .settings = {.kind = is_system ? PT_KIND_SYSTEM : PT_KIND_LIVE,
                                   .target.argv = {&label, 1, 0}});
        PUT(WINDOW, .window = {1, label, {&label, 1, 0}});
        PUT(NAME, .name = {1, label});
        PUT(REMARK, .remark = {1, label});
        for (uint32_t id = 1; is_system && id <= 2; id++)
            PUT(TRACK, .track = {id, id == 1 ? PT_HOLDS_EVENTS : PT_HOLDS_COUNTER, "", label, label,
                                 "%", label});
        for (uint32_t first = 1; first < FRAMES; first += IN_RECORD)
            put_frames(first, is_system);
        ok = (ok || PT_FAIL_MEMORY(&err)) && pt_store_create(argv[2], true, &records, &err) >= 0;
        PT_VEC_FREE(&records);
        if (ok)
            return 0;
    }
    fprintf(stderr, "%s\n", err.message);
    return 1;
}
