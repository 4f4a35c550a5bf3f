#include "device/checklist.h"

#include "base/xdg.h"
#include "model/text.h"
#include "store/state_file.h"
#include "wire/protocol.h"

#include <string.h>
#include <zlib.h>

const struct pt_capability_info pt_capabilities[PT_CAPABILITIES] = {
    [PT_CAN_CAPTURE] = {"capture", "Capture"},
    [PT_CAN_REPLAY] = {"replay", "Replay"},
    [PT_CAN_TIMESTAMPS] = {"timestamps", "Timestamps"},
    [PT_CAN_STATISTICS] = {"statistics", "Statistics"},
    [PT_CAN_HARDWARE_COUNTERS] = {"hardware_counters", "Hardware counters"},
    [PT_CAN_EVIDENCE] = {"contamination_evidence", "Contamination evidence"},
    [PT_CAN_OPENGL] = {"opengl", "OpenGL"},
    [PT_CAN_GFXRECONSTRUCT] = {"gfxreconstruct", "GFXReconstruct"},
    [PT_CAN_RENDERDOC] = {"renderdoc", "RenderDoc"},
};

// clang-format off
PT_SCHEMA(pt_checklist,
    PT_FIELD(pt_checklist, fingerprint, TEXT),
    PT_FIELD(pt_checklist, made_unix_s, U64),
    PT_FIELD(pt_checklist, elapsed_ns, U64),
    PT_FIELD(pt_checklist, gpus, TEXT, .list = true),
    PT_FIELD(pt_checklist, gpu, TEXT),
    PT_FIELD(pt_checklist, checks, STRUCT, .list = true, .schema = &pt_check_schema));
// clang-format on

static struct pt_path path_of(const struct pt_connection *connection)
{
    const struct pt_path device = pt_connection_key(connection);
    uint32_t key = (uint32_t)crc32_z(0, (const uint8_t *)device.text, strlen(device.text));
    return pt_xdg_path(PT_XDG_CACHE, pt_path_of("validated/" PACKAGE_VERSION "-%08x", key).text);
}

bool pt_checklist_load(const struct pt_connection *connection, struct pt_checklist *out)
{
    *out = (struct pt_checklist){0};
    if (pt_state_load(path_of(connection).text, &pt_checklist_schema, out) &&
        strcmp(out->fingerprint, connection->machine.fingerprint) == 0 && out->checks.count &&
        *out->checks.items->id) {
        pt_schema_edit_text(&pt_checklist_schema, out, pt_text_clean_lines);
        return true;
    }
    pt_checklist_free(out);
    return false;
}

void pt_checklist_save(const struct pt_connection *connection, const struct pt_checklist *list)
{
    pt_state_save(path_of(connection).text, &pt_checklist_schema, list);
}

bool pt_checklist_add(struct pt_checklist *list, const char *id, const char *name,
                      enum pt_check_state state, const char *detail, const char *fix)
{
    if (!PT_APPEND(&list->checks, (struct pt_check){.state = state}))
        return false;
    struct pt_check *check = PT_LAST(&list->checks);
    check->id = strdup(id);
    check->name = strdup(name);
    check->detail = strdup(detail);
    check->fix = strdup(state == PT_CHECK_FAILED ? fix : "");
    if (check->detail)
        pt_text_clean(check->detail);
    return check->id && check->name && check->detail && check->fix;
}

void pt_checklist_free(struct pt_checklist *list)
{
    pt_schema_free(&pt_checklist_schema, list);
}

/* PT_CAPABILITIES for one that only Android has. */
static enum pt_capability capability_of(const struct pt_check *check)
{
    enum pt_capability what = 0;
    while (what < PT_CAPABILITIES && strcmp(pt_capabilities[what].id, check->id) != 0)
        what++;
    return what;
}

static bool needs(const struct pt_target *target, enum pt_task_id task, enum pt_capability what)
{
    switch (what) {
    case PT_CAN_CAPTURE:
        return task == PT_TASK_CAPTURE && !*target->capture;
    case PT_CAN_OPENGL:
        return task == PT_TASK_CAPTURE && target->gl == PT_GL_ZINK;
    case PT_CAN_REPLAY:
        return task != PT_TASK_CAPTURE;
    case PT_CAN_TIMESTAMPS:
        return task == PT_TASK_TIMING;
    case PT_CAN_STATISTICS:
        return task == PT_TASK_COUNTERS;
    default:
        return false;
    }
}

bool pt_checklist_allows(const struct pt_checklist *list, const struct pt_target *target,
                         enum pt_task_id task, struct pt_error *err)
{
    PT_EACH (check, &list->checks) {
        if (check->blocks && needs(target, task, capability_of(check)))
            return PT_FAIL(
                err,
                "the device failed its %s check: %.1400s\n%s To try anyway, add --no-validate.",
                check->name, check->detail, check->fix);
    }
    return true;
}

bool pt_checklist_usable(const struct pt_checklist *list)
{
    bool usable = list->checks.count > 0;
    PT_EACH (check, &list->checks)
        usable &= check->state == PT_CHECK_PASSED || capability_of(check) > PT_CAN_TIMESTAMPS;
    return usable;
}
