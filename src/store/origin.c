#include "store/origin.h"

#include "base/xdg.h"
#include "model/private.h"
#include "model/text.h"
#include "store/state_file.h"
#include "wire/protocol.h"

#include <dirent.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

enum {
    MOST_KEPT = 2000,
};

struct pt_task_log {
    pt_strings lines;
};

struct pt_origin {
    char *device, *folder;
    struct pt_target target;
    PT_VEC(struct pt_task_log) logs; /* for each task */
};

// clang-format off
static PT_SCHEMA(pt_task_log,
    PT_FIELD(pt_task_log, lines, TEXT, .list = true));

static PT_SCHEMA(pt_origin,
    PT_FIELD(pt_origin, device, STRING),
    PT_FIELD(pt_origin, folder, STRING),
    PT_FIELD(pt_origin, target, STRUCT, .schema = &pt_target_schema),
    PT_FIELD(pt_origin, logs, STRUCT, .list = true, .schema = &pt_task_log_schema));
// clang-format on

/* The names sort by time. */
static struct pt_path path_of(const struct pt_profile *profile)
{
    const struct pt_path name = pt_path_of("origins/%012" PRIu64 "-%016" PRIx64,
                                           profile->settings.created_unix_s, profile->settings.id);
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

void pt_origin_save(const struct pt_profile *profile, const char *folder)
{
    struct pt_task_log logs[PT_TASK_COUNT];
    for (enum pt_task_id task = 0; task < PT_TASK_COUNT; task++)
        logs[task].lines = profile->tasks[task].log;
    const struct pt_origin origin = {profile->settings.device, (char *)folder,
                                     profile->settings.target, .logs = {logs, PT_TASK_COUNT}};
    const struct pt_path path = path_of(profile);
    const bool is_new = access(path.text, F_OK) != 0;
    struct pt_error unused;
    if (!pt_xdg_make(PT_XDG_STATE, &unused))
        return;
    pt_state_save(path.text, &pt_origin_schema, &origin);
    if (is_new)
        forget_oldest();
}

/* A file that came back changed may have kept its id. */
static bool matches(const struct pt_origin *origin, const struct pt_settings *claim)
{
    struct pt_target public;
    pt_bytes known = {0}, claimed = {0};
    const bool same = pt_public_target(&origin->target, &public) &&
                      pt_state_pack(&known, &pt_target_schema, &public) &&
                      pt_state_pack(&claimed, &pt_target_schema, &claim->target) &&
                      known.count == claimed.count &&
                      memcmp(known.items, claimed.items, known.count) == 0;
    pt_public_target_free(&public);
    PT_VEC_FREE(&known);
    PT_VEC_FREE(&claimed);
    return same && strcmp(origin->device, claim->device) == 0;
}

bool pt_origin_restore(struct pt_profile *profile, struct pt_path *folder)
{
    struct pt_origin origin;
    profile->has_private_part = pt_state_load(path_of(profile).text, &pt_origin_schema, &origin) &&
                                origin.logs.count == PT_TASK_COUNT &&
                                matches(&origin, &profile->settings);
    if (profile->has_private_part) {
        pt_schema_edit_text(&pt_origin_schema, &origin, pt_text_clean);
        *folder = pt_path_of("%s", origin.folder);
        pt_schema_free(&pt_target_schema, &profile->settings.target);
        profile->settings.target = origin.target;
        origin.target = (struct pt_target){0};
        for (enum pt_task_id task = 0; task < PT_TASK_COUNT; task++) {
            pt_strings_free(&profile->tasks[task].log);
            profile->tasks[task].log = origin.logs.items[task].lines;
            origin.logs.items[task].lines = (pt_strings){0};
        }
    }
    pt_schema_free(&pt_origin_schema, &origin);
    return profile->has_private_part;
}
