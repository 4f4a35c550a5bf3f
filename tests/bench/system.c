/* What a ten-minute system profile costs to save and to open, over a one-minute one. The records
 * are synthetic: 60 frames a second, each with 20 passes and 4 calls, and 32 counters. */
#include "analysis/track_index.h"
#include "base/clock.h"
#include "base/file.h"
#include "store/store.h"
#include "wire/rpc.h"

#include <math.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    FRAMES = 30, /* in a chunk, which holds half a second */
    PASSES = 20,
    EVENTS = FRAMES * (PASSES + 4),
    COUNTERS = 32,
    SAMPLES = 5 * COUNTERS,
    ROUNDS = 7,
    MOST_RATIO = 12,
};

#define FRAME_NS (500 * PT_MS / FRAMES)
#define LIST(array)                                                                                \
    {                                                                                              \
        array, PT_COUNT(array), PT_COUNT(array)                                                    \
    }

static struct pt_error err;

static void need(bool ok)
{
    if (ok)
        return;
    fprintf(stderr, "bench-system: %s\n", err.message);
    exit(EXIT_FAILURE);
}

static void pack_opening(pt_bytes *out)
{
    char *parts[] = {"app"};
    need(pt_pack_record(out, PT_RECORD(SETTINGS, .settings = {.kind = PT_KIND_SYSTEM})) &&
         pt_pack_record(out, PT_RECORD(WINDOW, .window = {1, "Window", .parts = LIST(parts)})));
    for (uint32_t id = 1; id <= 2 + COUNTERS; id++)
        need(pt_pack_record(
            out, PT_RECORD(TRACK, .track = {id, id > 2 ? PT_HOLDS_COUNTER : PT_HOLDS_EVENTS,
                                            .name = "Track"})));
}

static void pack_chunk(pt_bytes *out, uint32_t chunk)
{
    const uint64_t base_ns = PT_SECOND + 500 * PT_MS * chunk;
    uint32_t tracks[EVENTS], names[EVENTS], counters[SAMPLES];
    uint64_t starts[EVENTS], lengths[EVENTS], times[SAMPLES], ends[FRAMES], parts[FRAMES];
    double values[SAMPLES];
    for (uint32_t i = 0; i < EVENTS; i++) {
        names[i] = 1 + i % (EVENTS / FRAMES);
        tracks[i] = names[i] <= PASSES ? 1 : 2;
        starts[i] = base_ns + i * (500 * PT_MS / EVENTS);
        lengths[i] = (chunk * EVENTS + i) * 2654435761U % 600000;
        ends[i % FRAMES] = base_ns + (i % FRAMES + 1) * FRAME_NS;
        parts[i % FRAMES] = FRAME_NS;
    }
    for (uint32_t i = 0; i < SAMPLES; i++) {
        counters[i] = 3 + i % COUNTERS;
        times[i] = base_ns + 100 * PT_MS * (i / COUNTERS);
        values[i] = (double)lengths[i] / 6000;
    }
    need(pt_pack_record(out, PT_RECORD(BARS, .bars = {1, 1 + chunk * FRAMES, LIST(ends),
                                                      .parts_ns = LIST(parts)})) &&
         pt_pack_record(out, PT_RECORD(EVENTS, .events = {LIST(tracks), LIST(names), LIST(starts),
                                                          LIST(lengths)})) &&
         pt_pack_record(
             out, PT_RECORD(SAMPLES, .samples = {LIST(counters), LIST(times), LIST(values)})));
}

static void save(const char *path, uint32_t minutes)
{
    pt_bytes records = {0};
    pack_opening(&records);
    const int fd = pt_store_create(path, true, &records, &err);
    need(fd >= 0);
    records.count = 0;
    for (uint32_t chunk = 0; chunk < minutes * 120; chunk++, records.count = 0) {
        pack_chunk(&records, chunk);
        need(pt_store_append(fd, &records, NULL, &err));
    }
    PT_VEC_FREE(&records);
    close(fd);
}

static void open_and_index(const char *path, uint32_t minutes)
{
    struct pt_profile *profile = pt_store_load(path, &err);
    struct pt_track_index tracks;
    need(profile && pt_track_index_build(&tracks, &profile->trace));
    need(tracks.items->events.count == (size_t)minutes * 120 * FRAMES ||
         PT_FAIL(&err, "frames are lost"));
    pt_track_index_free(&tracks);
    pt_profile_free(profile);
}

/* In a process of its own, as a user would, so that no run inherits another's warm heap. */
static double time_ms(void (*work)(const char *, uint32_t), const char *path, uint32_t minutes)
{
    const uint64_t start_ns = pt_now_ns();
    int status = 0;
    const pid_t child = fork();
    if (child == 0) {
        work(path, minutes);
        _exit(EXIT_SUCCESS);
    }
    need(child > 0 && waitpid(child, &status, 0) == child && status == 0);
    return (double)(pt_now_ns() - start_ns) / PT_MS;
}

int main(void)
{
    static const char *const verbs[] = {"save", "open"};
    const char *path = "bench-system.passtime";
    double best_ms[2][2] = {{INFINITY, INFINITY}, {INFINITY, INFINITY}};
    bool within = true;
    for (int run = 0; run < 2 * ROUNDS; run++)
        for (int verb = 0; verb < 2; verb++)
            best_ms[verb][run % 2] =
                fmin(best_ms[verb][run % 2],
                     time_ms(verb ? open_and_index : save, path, run % 2 ? 10 : 1));
    unlink(path);
    for (int verb = 0; verb < 2; verb++) {
        const double ratio = best_ms[verb][1] / best_ms[verb][0];
        printf("system profile: %s ten minutes / one: %.1f (%.0f ms / %.0f ms; at most %d)\n",
               verbs[verb], ratio, best_ms[verb][1], best_ms[verb][0], MOST_RATIO);
        within &= ratio <= MOST_RATIO;
    }
    return within ? EXIT_SUCCESS : EXIT_FAILURE;
}
