/* What SurfaceFlinger prints: the text is its list of layers, and then, piece by piece between form
 * feeds, their buffers. The model must accept all that comes of it. */
#include "android/surfaces.h"
#include "store/journal.h"
#include "tests/fuzz/fuzz.h"

#include <string.h>

static bool take(void *journal, const struct pt_record *record, struct pt_error *err)
{
    return pt_journal_add(journal, record, err);
}

bool fuzz_surfaces(const uint8_t *data, size_t size)
{
    struct pt_error err;
    struct pt_journal journal = {.profile = pt_profile_new(), .fd = -1};
    uint32_t windows = 0;
    struct pt_surfaces surfaces = {{take, &journal}, .windows = &windows};
    char *text = strndup(size ? (const char *)data : "", size), *rest = text;
    HOLDS(text && journal.profile);
    HOLDS(pt_surfaces_list(&surfaces, text, "a.b", &err));
    for (uint64_t now_ns = 0; rest; now_ns += 300000000) {
        const char *piece = strsep(&rest, "\f");
        PT_EACH (surface, &surfaces)
            HOLDS(pt_surfaces_add(&surfaces, surface, piece, now_ns, &err));
        pt_surfaces_choose(&surfaces, 0);
        HOLDS(pt_surfaces_note_silence(&surfaces, 0, now_ns, &err));
    }
    HOLDS(pt_surfaces_list(&surfaces, "", "a.b", &err));
    pt_journal_free(&journal);
    free(text);
    return surfaces.frames;
}
