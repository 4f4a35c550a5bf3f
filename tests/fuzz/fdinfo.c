/* A DRM client's fdinfo: the first half of the text is one reading, and all of it the next. */
#include "agent/telemetry/fdinfo.h"
#include "tests/fuzz/fuzz.h"

#include <math.h>
#include <string.h>

bool fuzz_fdinfo(const uint8_t *data, size_t size)
{
    struct pt_fdinfo before = {0}, after;
    pt_fdinfo_parse((const char *)data, size / 2, &before);
    if (!pt_fdinfo_parse((const char *)data, size, &after))
        return false;
    HOLDS(strlen(after.driver) < sizeof after.driver && strlen(after.pdev) < sizeof after.pdev);
    struct pt_fdinfo moved = before;
    pt_fdinfo_advance(&moved, &after);
    HOLDS(moved.engine_count <= PT_FDINFO_MAX_ENGINES);
    for (size_t i = 0; i < moved.engine_count; i++) {
        const struct pt_fdinfo_engine *engine = &moved.engines[i];
        double share =
            pt_fdinfo_engine_share(pt_fdinfo_engine(&before, engine->name), engine, size);
        HOLDS(engine->capacity >= 1 && isfinite(share) && share >= 0);
    }
    return pt_fdinfo_gives_times(&after);
}
