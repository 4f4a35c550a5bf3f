#include "config/request.h"

#include "config/budget.h"
#include "config/config.h"
#include "config/counter_sets.h"
#include "model/limits.h"
#include "wire/protocol.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MOST_WINDOWS = 10000,
};

bool pt_format_parse(const char *name, enum pt_format *out, struct pt_error *err)
{
    static const char *const names[] = {
        [PT_FORMAT_TEXT] = "text", [PT_FORMAT_JSON] = "json", [PT_FORMAT_CSV] = "csv"};
    for (enum pt_format format = 0; format < PT_COUNT(names); format++) {
        if (strcasecmp(name, names[format]) == 0) {
            *out = format;
            return true;
        }
    }
    return PT_FAIL(err, "--format takes text, json or csv, not '%s'", name);
}

static bool parse_switch(const char *flag, const char *text, bool *out, struct pt_error *err)
{
    static const char *const words[] = {"no", "yes", "false", "true", "off", "on", "0", "1"};
    for (size_t i = 0; i < PT_COUNT(words); i++) {
        if (strcasecmp(text, words[i]) == 0) {
            *out = i % 2;
            return true;
        }
    }
    return PT_FAIL(err, "%s takes yes or no, not '%s'", flag, text);
}

static bool parse_count(const char *flag, const char *text, uint32_t most, uint32_t *out,
                        struct pt_error *err)
{
    char *end;
    unsigned long long value = strtoull(text, &end, 10);
    if (*text < '0' || *text > '9' || *end || value < 1 || value > most)
        return PT_FAIL(err, "%s takes a whole number from 1 to %u, not '%s'", flag, most, text);
    *out = (uint32_t)value;
    return true;
}

static bool parse_precision(const char *text, double *out, struct pt_error *err)
{
    char *end;
    double percent = strtod(text, &end);
    if (strcmp(end + strspn(end, " "), "%") != 0 || !(percent > 0 && percent <= 100))
        return PT_FAIL(err, "--precision takes a percentage such as 2%%, not '%s'", text);
    *out = percent / 100;
    return true;
}

static bool parse_seconds(const char *flag, const char *text, double *out_s, struct pt_error *err)
{
    char *end;
    *out_s = strtod(text, &end);
    return ((!*end || strcasecmp(end, "s") == 0) && *out_s > 0 && *out_s <= 86400) ||
           PT_FAIL(err, "%s takes seconds, above 0 and up to 86400, not '%s'", flag, text);
}

static bool parse_submits(const char *text, struct pt_submits *out, struct pt_error *err)
{
    char *end;
    unsigned long long first = strtoull(text, &end, 10), last = first;
    if (*end == '-')
        last = strtoull(end + 1, &end, 10);
    if (*end || first < 1 || last < first || last > PT_MAX_FRAME)
        return PT_FAIL(err, "--submits takes N or FIRST-LAST, counted from 1, not '%s'", text);
    *out = (struct pt_submits){(uint32_t)first, (uint32_t)last};
    return true;
}

/* zink, angle, or angle:FOLDER. */
static bool parse_gl(const char *text, struct pt_target *target, struct pt_error *err)
{
    if (strncasecmp(text, "angle:", 6) == 0)
        target->angle = (char *)text + 6;
    else if (strcasecmp(text, "angle") != 0 && strcasecmp(text, "zink") != 0)
        return PT_FAIL(err, "--gl takes zink, angle or angle:FOLDER, not '%s'", text);
    target->gl = strcasecmp(text, "zink") == 0 ? PT_GL_ZINK : PT_GL_ANGLE;
    return true;
}

static bool choose_path(const char *text, struct pt_frame_request *request, struct pt_error *err)
{
    struct stat status;
    if (!pt_config_expand(text, true, &text, err))
        return false;
    bool folder = stat(text, &status) == 0 && S_ISDIR(status.st_mode);
    request->path = pt_path_of("%s%s", text, folder && *pt_path_base(text) ? "/" : "");
    return *request->path.text || PT_FAIL(err, "-o takes a file or a folder");
}

/* A file that this machine lacks may be on the device, whose agent knows the home folder there. */
static bool choose_capture(const char *text, struct pt_target *target, struct pt_error *err)
{
    const char *here;
    if (!pt_config_expand(text, true, &here, err))
        return false;
    target->capture = (char *)(access(here, F_OK) == 0 ? here : text);
    return *text || PT_FAIL(err, "--capture takes a .gfxr file");
}

bool pt_frame_request_set(struct pt_frame_request *request, enum pt_frame_option option,
                          const char *value, struct pt_error *err)
{
#define FLAG(constant, name, is_switch) "--" name,
    static const char *const flags[PT_ASK_COUNT] = {
        PT_ALL_OPTIONS(FLAG)[PT_ASK_RELAUNCH] = "--relaunch", [PT_ASK_FULL] = "--full"};
    struct pt_settings *settings = &request->settings;
    struct pt_target *target = &settings->target;
    bool *const switches[PT_ASK_COUNT] = {
        [PT_ASK_SAMPLE] = &target->sample,
        [PT_ASK_MANUAL] = &target->manual,
        [PT_ASK_FOR_RENDERDOC] = &target->for_renderdoc,
        [PT_ASK_ISOLATE] = &settings->isolate,
        [PT_ASK_NO_VALIDATE] = &settings->no_validate,
        [PT_ASK_NO_CAPTURE] = &settings->no_capture,
        [PT_ASK_RELAUNCH] = &request->relaunch,
        [PT_ASK_FULL] = &request->full,
        [PT_ASK_ARMED] = &request->armed,
        [PT_ASK_CLASSIC] = &request->classic,
        [PT_ASK_FORCE] = &request->replace,
        [PT_ASK_ALL] = &request->all,
        [PT_ASK_ASCII] = &request->ascii,
        [PT_ASK_BATCH] = &request->batch,
    };
    char *text = (char *)(value ? value : "yes");
    request->given[option] = true;
    switch (option) {
    case PT_ASK_COMMAND:
        return pt_strings_add(&target->argv, "%s", text) || PT_FAIL_MEMORY(err);
    case PT_ASK_DEVICE:
        settings->device = text;
        return pt_config_device(text, &(struct pt_device_config){0}, err);
    case PT_ASK_CAPTURE:
        return choose_capture(text, target, err);
    case PT_ASK_FRAME:
        return parse_count(flags[option], text, PT_MAX_FRAME, &target->frame, err);
    case PT_ASK_AFTER:
        return parse_seconds(flags[option], text, &target->after_s, err);
    case PT_ASK_DURATION:
        return parse_seconds(flags[option], text, &request->duration_s, err);
    case PT_ASK_CAPTURE_OVER:
        return pt_frame_time_parse(text, &request->capture_over_ns) ||
               PT_FAIL(err, "--capture-over takes milliseconds, such as 33, not '%s'", text);
    case PT_ASK_SUBMITS:
        return parse_submits(text, &target->submits, err);
    case PT_ASK_GL:
        return parse_gl(text, target, err);
    case PT_ASK_ENV:
        return pt_env_add(&target->env, text, err);
    case PT_ASK_CWD:
        target->cwd = text;
        return true;
    case PT_ASK_PROCESS:
        target->process = text;
        return true;
    case PT_ASK_GPU:
        settings->gpu = text;
        return true;
    case PT_ASK_LOOPS:
        return parse_count(flags[option], text, PT_MAX_LOOPS, &settings->loops, err);
    case PT_ASK_LAUNCHES:
        return parse_count(flags[option], text, PT_MAX_LAUNCHES, &settings->launches, err);
    case PT_ASK_WINDOW:
        return parse_count(flags[option], text, MOST_WINDOWS, &target->window, err);
    case PT_ASK_PRECISION:
        return parse_precision(text, &settings->precision, err);
    case PT_ASK_COUNTERS:
        return pt_counters_parse(text, &settings->counters, err);
    case PT_ASK_WATCHDOG:
        return parse_count(flags[option], text, 86400, &target->watchdog_s, err);
    case PT_ASK_OUTPUT:
        return choose_path(text, request, err);
    case PT_ASK_BUDGET:
        return pt_config_expand(text, true, &request->budget, err);
    case PT_ASK_FORMAT:
        return pt_format_parse(text, &request->format, err);
    default:
        return parse_switch(flags[option], text, switches[option], err);
    }
}

bool pt_frame_request_check(const struct pt_frame_request *request, struct pt_error *err)
{
    const struct pt_settings *settings = &request->settings;
    const struct pt_target *target = &settings->target;
    bool about_app = target->argv.count || target->sample || target->gl != PT_GL_NONE ||
                     target->window || target->cwd || target->process || target->manual ||
                     target->after_s > 0 || target->for_renderdoc;
    if ((target->frame > 0) + target->manual + (target->after_s > 0) + (target->submits.first > 0) >
        1)
        return PT_FAIL(err, "give only one of --frame, --after, --manual and --submits");
    if (target->capture && about_app)
        return PT_FAIL(err, "--capture runs no app, so it goes with no app and no option for one");
    if (target->capture && settings->no_capture)
        return PT_FAIL(err, "give --capture or --no-capture, but not both");
    if (target->window && target->submits.first)
        return PT_FAIL(err, "--window says whose frames to count, and --submits counts none");
    if (settings->launches > 1 && target->manual)
        return PT_FAIL(err, "--launches needs a frame that it can find again, so not --manual");
    if (settings->loops && settings->loops < settings->launches)
        return PT_FAIL(err, "--loops %u is too few to share among %u launches", settings->loops,
                       settings->launches);
    return true;
}

bool pt_frame_request_finish(struct pt_frame_request *request, struct pt_error *err)
{
    const struct pt_target *target = &request->settings.target;
    if (!request->settings.device)
        request->settings.device = (char *)pt_config()->default_device;
    return pt_frame_request_check(request, err) &&
           (target->capture || target->sample || target->argv.count ||
            PT_FAIL(err, "name an app (passtime frame -- vkcube), --sample or --capture FILE"));
}

bool pt_recording_request_finish(struct pt_frame_request *request, enum pt_profile_kind kind,
                                 struct pt_error *err)
{
    struct pt_settings *settings = &request->settings;
    struct pt_target *target = &settings->target;
    if (!settings->device)
        settings->device = (char *)pt_config()->default_device;
    settings->kind = kind;
    target->live = true;
    target->duration_s = request->duration_s;
    target->manual = kind == PT_KIND_LIVE && (request->armed || request->capture_over_ns);
    settings->no_capture |= !target->manual;
    settings->launches = 0;
    target->frame = 0;
    target->after_s = 0;
    target->submits = (struct pt_submits){0};
    return !target->capture ||
           PT_FAIL(err, "the preset names a capture file, which only `passtime frame` can profile");
}

void pt_frame_request_free(struct pt_frame_request *request)
{
    pt_strings_free(&request->settings.target.argv);
    pt_strings_free(&request->settings.target.env);
    pt_strings_free(&request->settings.counters);
}
