/* Dumps of Android's gfxinfo and Perfetto traces, opened as a user opens them. The two targets
 * differ only in their seeds. */
#include "android/gpu_trace.h"
#include "base/file.h"
#include "tasks/session.h"
#include "tests/fuzz/fuzz.h"

#include <zlib.h>

static bool opens_as(enum pt_profile_kind kind, const uint8_t *data, size_t size)
{
    struct pt_error err;
    const uint32_t chance = (uint32_t)crc32_z(0, data, size);
    HOLDS(pt_file_write("imported", data, size, &err));
    struct pt_session *session = pt_session_open("imported", &err);
    const bool valid = session && pt_session_profile(session)->settings.kind == kind;
    /* These take ten times as long as the parser. */
    if (valid && chance % 8 == 0) {
        fuzz_report(pt_session_profile(session));
        fuzz_view("imported", chance / 8);
    }
    pt_session_free(session);
    return valid;
}

bool fuzz_gfxinfo(const uint8_t *data, size_t size)
{
    return opens_as(PT_KIND_LIVE, data, size);
}

/* As a phone's agent reads it for a held frame, with the counters 1 and 2. */
static void read_for_loops(const uint8_t *data, size_t size)
{
    struct pt_error err;
    struct pt_driver_counter two[] = {{{.id = "hw_a"}, .number = 1, .rounds = 1},
                                      {{.id = "hw_b"}, .number = 2, .rounds = 1}};
    const struct pt_frame_counters counters = {.all = PT_VEC_VIEW(two, 2)};
    struct pt_sampled_loop loop = {.began_ns = 1, .length_ns = INT64_MAX};
    struct pt_gpu_trace *trace = pt_gpu_trace_new(NULL, 1);
    HOLDS(trace);
    if (pt_perfetto_feed(pt_gpu_trace_reader(trace), data, size, &err) &&
        pt_gpu_trace_finish(trace, &err)) {
        HOLDS(pt_gpu_trace_other_apps(trace, loop.began_ns, loop.length_ns).share < 1.001);
        HOLDS(pt_gpu_trace_fill(trace, &counters, 0, &loop));
    }
    pt_record_free(PT_RECORD(SAMPLED_LOOP, .sampled_loop = loop));
    pt_gpu_trace_free(trace);
}

bool fuzz_perfetto(const uint8_t *data, size_t size)
{
    read_for_loops(data, size);
    return opens_as(PT_KIND_SYSTEM, data, size);
}
