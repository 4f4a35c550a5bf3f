/* Dumps of Android's gfxinfo and Perfetto traces, opened as a user opens them. The two targets
 * differ only in their seeds. */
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

bool fuzz_perfetto(const uint8_t *data, size_t size)
{
    return opens_as(PT_KIND_SYSTEM, data, size);
}
