#include "base/signals.h"
#include "base/text.h"
#include "cli/commands.h"
#include "config/device.h"
#include "device/runner.h"
#include "report/json_values.h"
#include "report/wording.h"
#include "tasks/session.h"

#include <string.h>
#include <time.h>

typedef PT_VEC(struct pt_kept) kept_list;

struct query {
    struct pt_cache_request request;
    struct pt_path device;
    bool named; /* the device, by the user or by a profile */
};

/* A profile stands for its capture, on its device. */
static bool add_profile(struct query *query, const char *path, bool flagged, struct pt_error *err)
{
    struct pt_session *session = pt_session_open_frame(path, err);
    bool ok =
        session &&
        (*pt_session_profile(session)->capture.path || PT_FAIL(err, "%s has no capture", path)) &&
        (flagged || pt_session_may_connect(session, err)) &&
        (pt_strings_add(&query->request.names, "%s", pt_session_profile(session)->capture.path) ||
         PT_FAIL_MEMORY(err));
    if (ok && !flagged) {
        const char *device = pt_session_device_name(session);
        ok = !query->named || strcmp(device, query->device.text) == 0 ||
             PT_FAIL(err, "the profiles are from different devices; name them in turn");
        query->device = pt_path_of("%s", device);
        query->named = true;
    }
    pt_session_free(session);
    return ok;
}

static bool add_name(struct query *query, const char *name, bool flagged, struct pt_error *err)
{
    const char *dot = strrchr(name, '.');
    if (dot && strcmp(dot, ".gfxr") == 0)
        return pt_strings_add(&query->request.names, "%s", name) || PT_FAIL_MEMORY(err);
    return add_profile(query, name, flagged, err);
}

static void take_record(void *list, struct pt_record *record)
{
    if (record->type == PT_RECORD_KEPT && PT_APPEND((kept_list *)list, record->as.kept))
        record->type = PT_RECORD_UNKNOWN;
}

static struct pt_line say_time(uint64_t unix_s, const char *format,
                               struct tm *(*split)(const time_t *when, struct tm *parts))
{
    struct pt_line line = {""};
    struct tm parts;
    if (split(&(time_t){(time_t)unix_s}, &parts))
        strftime(line.text, sizeof line.text, format, &parts);
    return line;
}

static bool print_json(const kept_list *list, const struct pt_device_config *device,
                       struct pt_error *err)
{
    json_t *captures = json_array();
    PT_EACH (kept, list)
        captures = pt_json_add(
            captures, json_pack("{so so sI ss sb}", "name", pt_json_text(pt_path_base(kept->path)),
                                "path", pt_json_text(kept->path), "bytes", (json_int_t)kept->bytes,
                                "used", say_time(kept->used_unix_s, "%FT%TZ", gmtime_r).text,
                                "pinned", kept->pinned));
    return pt_json_write(json_pack("{ss so sI so}", "kind", "captures", "device",
                                   pt_json_text(device->name), "limit_bytes",
                                   (json_int_t)device->cache_limit_bytes, "captures", captures),
                         stdout, err);
}

static void print_text(const kept_list *list, const struct pt_device_config *device)
{
    uint64_t total_bytes = 0;
    if (list->count)
        printf("%-16s  %11s  %-6s  %s\n", "Last used", "Size", "", "Name");
    PT_EACH (kept, list) {
        printf("%-16s  %8.2f MB  %-6s  %s\n",
               say_time(kept->used_unix_s, "%F %R", localtime_r).text, (double)kept->bytes / 1e6,
               kept->pinned ? "pinned" : "", pt_say_raw(pt_path_base(kept->path)).text);
        total_bytes += kept->bytes;
    }
    printf("%zu capture%s on %s: %.1f MB, of a limit of %g MB.\n", list->count,
           pt_plural(list->count), pt_say_raw(device->name).text, (double)total_bytes / 1e6,
           (double)device->cache_limit_bytes / 1e6);
}

static bool carry_out(const struct query *query, enum pt_format format, struct pt_error *err)
{
    struct pt_runner runner = {0};
    struct pt_device_config device;
    kept_list list = {0};
    const struct pt_call call = {"captures", &pt_cache_request_schema, &query->request, take_record,
                                 .context = &list};
    bool ok = pt_signals_start(err) && pt_config_device(query->device.text, &device, err) &&
              pt_runner_open(&runner, device.name, NULL, err) && pt_runner_call(&runner, call, err);
    pt_runner_free(&runner);
    if (ok && format == PT_FORMAT_JSON)
        ok = print_json(&list, &device, err);
    else if (ok)
        print_text(&list, &device);
    PT_EACH (kept, &list)
        pt_record_free(PT_RECORD(KEPT, .kept = *kept));
    PT_VEC_FREE(&list);
    return ok;
}

static enum pt_exit manage(struct pt_request *request)
{
    const struct pt_command *command = &pt_captures_command;
    char *const *words = request->operands;
    const size_t count = request->operand_count;
    struct query query = {.device = pt_path_of("%s", pt_request_device(request))};
    enum pt_cache_action *action = &query.request.action;
    while (count && strcmp(pt_cache_action_names[*action], words[0]) != 0)
        if (!pt_cache_action_names[++*action])
            return pt_cli_misuse(command, "say list, pin, unpin or clear, not '%s'", words[0]);
    if (*action == PT_CACHE_LIST ? count > 1 : *action != PT_CACHE_CLEAR && count < 2)
        return pt_cli_misuse(command,
                             "pin and unpin take captures or profiles, and list takes none");
    struct pt_error err;
    bool ok = true;
    for (size_t i = 1; ok && i < count; i++)
        ok = add_name(&query, words[i], request->settings.device, &err);
    ok = ok && carry_out(&query, request->format, &err);
    pt_strings_free(&query.request.names);
    return ok ? PT_EXIT_DONE : pt_cli_fail(&err);
}

const struct pt_command pt_captures_command = {
    .name = "captures",
    .summary = "list, pin or clear the captures that a device keeps",
    .user = PT_FOR_CAPTURES,
    .operands = PT_OPERANDS_ACTION,
    .run = manage,
    .usages = {"[OPTIONS] [list]", "[OPTIONS] pin|unpin NAME...", "[OPTIONS] clear [NAME...]"},
    .about = "A device keeps its captures up to a size limit. Past it, the device removes those "
             "that were unused for longest, but never a pinned one. NAME is a capture from the "
             "list, or a profile. Without names, clear removes all that are not pinned or in "
             "use.",
    .examples = {"-d ssh:lab", "pin game.passtime"},
};
