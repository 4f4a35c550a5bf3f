#include "store/origin.h"

#include "base/xdg.h"
#include "store/state_file.h"
#include "wire/protocol.h"

#include <dirent.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

enum {
    MOST_KEPT = 2000,
};

struct pt_origin {
    char *device, *folder;
    struct pt_target target;
};

// clang-format off
static PT_SCHEMA(pt_origin,
    PT_FIELD(pt_origin, device, STRING),
    PT_FIELD(pt_origin, folder, STRING),
    PT_FIELD(pt_origin, target, STRUCT, .schema = &pt_target_schema));
// clang-format on

/* The names sort by time. */
static struct pt_path path_of(const struct pt_profile *profile)
{
    const struct pt_path name =
        pt_path_of("origins/%012" PRIu64 "-%u", profile->settings.created_unix_s,
                   profile->launches.items->pid);
    return pt_xdg_path(PT_XDG_STATE, name.text);
}

static int is_entry(const struct dirent *entry)
{
    return *entry->d_name != '.';
}

static void forget_oldest(void)
{
    const struct pt_path folder = pt_xdg_path(PT_XDG_STATE, "origins");
    struct dirent **entries = NULL;
    const int count = scandir(folder.text, &entries, is_entry, alphasort);
    for (int i = 0; i < count; i++) {
        if (i < count - MOST_KEPT)
            unlink(pt_path_of("%s/%s", folder.text, entries[i]->d_name).text);
        free(entries[i]);
    }
    free(entries);
}

void pt_origin_add(const struct pt_profile *profile, const char *folder)
{
    const struct pt_origin origin = {profile->settings.device, (char *)folder,
                                     profile->settings.target};
    struct pt_error unused;
    if (!pt_xdg_make(PT_XDG_STATE, &unused))
        return;
    pt_state_save(path_of(profile).text, &pt_origin_schema, &origin);
    forget_oldest();
}

bool pt_origin_find(const struct pt_profile *profile, struct pt_path *folder)
{
    struct pt_origin origin;
    pt_bytes known = {0}, claimed = {0};
    const bool same = pt_state_load(path_of(profile).text, &pt_origin_schema, &origin) &&
                      strcmp(origin.device, profile->settings.device) == 0 &&
                      pt_state_pack(&known, &pt_target_schema, &origin.target) &&
                      pt_state_pack(&claimed, &pt_target_schema, &profile->settings.target) &&
                      known.count == claimed.count &&
                      memcmp(known.items, claimed.items, known.count) == 0;
    if (same)
        *folder = pt_path_of("%s", origin.folder);
    PT_VEC_FREE(&known);
    PT_VEC_FREE(&claimed);
    pt_schema_free(&pt_origin_schema, &origin);
    return same;
}
