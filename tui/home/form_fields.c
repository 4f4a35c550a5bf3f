#include "tui/home/form_fields.h"

#include "base/xdg.h"
#include "config/budget.h"
#include "config/config.h"
#include "config/words.h"
#include "tasks/record.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define BIT(field) (1U << PT_FORM_##field)
#define ON_OFFER (BIT(WINDOW) | BIT(WATCHDOG))

static const struct pt_kind_info kinds[] = {
    {"Frame profile", "Holds one frame, runs it in a loop and measures each of its passes.",
     PT_KIND_FRAME, .lacks = BIT(DURATION) | BIT(BUDGET) | BIT(CAPTURE)},
    {"Live bars",
     "Draws each frame of the running app as a bar, to show which ones are slow, and why.",
     PT_KIND_LIVE, .lacks = BIT(FRAME), .most_bars = PT_LIVE_BARS},
    {"System profile",
     "Records the app's frames, passes and calls with the machine's counters, on one timeline.",
     PT_KIND_SYSTEM, .lacks = BIT(FRAME) | BIT(WATCHDOG) | BIT(CAPTURE)},
};
static const char *const apis[] = {
    [PT_GL_NONE] = "Vulkan", [PT_GL_ZINK] = "OpenGL (Zink)", [PT_GL_ANGLE] = "GLES (ANGLE)"};

static const char *device_choice(const struct pt_form_fields *fields, const pt_devices *devices,
                                 size_t index)
{
    (void)fields;
    return index < devices->count ? devices->items[index].name : NULL;
}

static const char *kind_choice(const struct pt_form_fields *fields, const pt_devices *devices,
                               size_t index)
{
    (void)fields, (void)devices;
    return index < PT_COUNT(kinds) ? kinds[index].label : NULL;
}

/* A phone has no Zink. */
static size_t api_at(const struct pt_form_fields *fields, size_t index)
{
    return index + (fields->android && index >= PT_GL_ZINK);
}

static const char *api_choice(const struct pt_form_fields *fields, const pt_devices *devices,
                              size_t index)
{
    (void)devices;
    return api_at(fields, index) < PT_COUNT(apis) ? apis[api_at(fields, index)] : NULL;
}

/* The help names the options of `passtime frame`, because the agent's messages do. */
const struct pt_form_field_info pt_form_field_infos[PT_FORM_COUNT] = {
    [PT_FORM_DEVICE] = {"device", "Device", "The machine that runs the app.", "", device_choice},
    [PT_FORM_KIND] = {"kind", "Kind", NULL, "", kind_choice},
    [PT_FORM_APP] = {"app", "Application",
                     "Type a name or a path, or open the list of recent commands and programs.",
                     "the bundled sample", NULL},
    [PT_FORM_ARGUMENTS] = {"arguments", "Arguments",
                           "Quoted as in a shell: --level 'Old town'. Nothing is expanded.", "none",
                           NULL},
    [PT_FORM_ENVIRONMENT] = {"environment", "Environment",
                             "Added to the app's environment (--env): NAME=value OTHER='a b'.",
                             "unchanged", NULL},
    [PT_FORM_CWD] = {"cwd", "Working directory", "Where the app starts (--cwd).", "this folder",
                     NULL},
    [PT_FORM_PROCESS] = {"process", "Process name",
                         "If the app is a launcher, the process to profile (--process).", "any",
                         NULL},
    [PT_FORM_API] = {"api", "Graphics API",
                     "Left and Right change it. An OpenGL app runs on Vulkan through Mesa's Zink "
                     "(--gl zink), or through ANGLE (--gl angle): a phone's own, or the one that "
                     "the configuration names.",
                     "", api_choice},
    [PT_FORM_FRAME] = {"frame", "Frame to take",
                       "A frame, counted from 1 (--frame); or a time, such as 10s (--after); or "
                       "manual, to press a key; or, for an app that never presents, submits 3-5.",
                       "", NULL},
    [PT_FORM_WINDOW] = {NULL, "Window",
                        "Whose frames count, from 1 in the order of opening (--window).",
                        "the largest", NULL},
    [PT_FORM_WATCHDOG] = {NULL, "Seconds to wait",
                          "How long the app may make no progress (--watchdog).", "30", NULL},
    [PT_FORM_DURATION] = {"duration", "Duration",
                          "In seconds (--duration). For a system profile, `manual` lets you start "
                          "and stop it with a key.",
                          "until you stop it", NULL},
    [PT_FORM_BUDGET] =
        {"budget", "Budget",
         "The longest time that a frame should take (--budget), such as 8.3 ms or 120 Hz.",
         "16.7 ms", NULL},
    [PT_FORM_CAPTURE] = {"capture", "Capture files",
                         "Type `key` to keep a capture file of each frame that you take "
                         "(--capture). Type a time, such as 33 ms, to also take a frame after each "
                         "slower one (--capture-over). Both slow the app.",
                         "no", NULL},
    [PT_FORM_FOLDER] = {"folder", "Output folder", "Where the profile is saved.", "this folder",
                        NULL},
    [PT_FORM_FILE] = {NULL, "File name",
                      "Made from the app, the frame and the time, unless you type one. No file is "
                      "ever replaced.",
                      "", NULL},
};

size_t pt_form_fields_choice(const struct pt_form_fields *fields, const pt_devices *devices,
                             enum pt_form_field field)
{
    const char *choice;
    for (size_t i = 0; (choice = pt_form_field_infos[field].choice(fields, devices, i)); i++)
        if (strcmp(choice, fields->values[field].text) == 0)
            return i;
    return 0;
}

const struct pt_kind_info *pt_form_fields_kind(const struct pt_form_fields *fields)
{
    return &kinds[pt_form_fields_choice(fields, NULL, PT_FORM_KIND)];
}

static bool can_have(const struct pt_form_fields *fields, enum pt_form_field field)
{
    const unsigned android_lacks = BIT(ENVIRONMENT) | BIT(CWD);
    return !((pt_form_fields_kind(fields)->lacks | (fields->android ? android_lacks : 0)) &
             1U << field);
}

bool pt_form_fields_has(const struct pt_form_fields *fields, enum pt_form_field field)
{
    return can_have(fields, field) && !(ON_OFFER & ~fields->offered & 1U << field);
}

static struct pt_line text_of(const struct pt_suggestion *suggestion)
{
    const uint32_t value = suggestion->value;
    if (suggestion->setting == PT_SETTING_GL)
        return pt_line_of("%s", apis[value < PT_COUNT(apis) ? value : 0]);
    if (suggestion->setting == PT_SETTING_SUBMITS)
        return pt_line_of("submits %u-%u", value, suggestion->last);
    return value && suggestion->setting != PT_SETTING_PROCESS ? pt_line_of("%u", value)
                                                              : (struct pt_line){""};
}

bool pt_form_fields_offer(const struct pt_form_fields *fields,
                          const struct pt_suggestion *suggestion, struct pt_form_offer *out)
{
    static const enum pt_form_field field_of[PT_SETTINGS] = {
        [PT_SETTING_GL] = PT_FORM_API,          [PT_SETTING_FRAME] = PT_FORM_FRAME,
        [PT_SETTING_SUBMITS] = PT_FORM_FRAME,   [PT_SETTING_WINDOW] = PT_FORM_WINDOW,
        [PT_SETTING_PROCESS] = PT_FORM_PROCESS, [PT_SETTING_WATCHDOG] = PT_FORM_WATCHDOG};
    const enum pt_form_field field = field_of[suggestion->setting];
    const struct pt_line text = text_of(suggestion);
    if (!can_have(fields, field) ||
        (pt_form_fields_has(fields, field) && strcmp(fields->values[field].text, text.text) == 0))
        return false;
    out->field = field;
    snprintf(out->text, sizeof out->text, "%.39s", text.text);
    return true;
}

void pt_form_fields_take_offer(struct pt_form_fields *fields, const struct pt_form_offer *offer)
{
    fields->values[offer->field] = pt_line_of("%s", offer->text);
    fields->offered |= 1U << offer->field;
}

void pt_form_fields_recall(struct pt_form_fields *fields, const pt_devices *devices,
                           const struct pt_history *history)
{
    *fields = (struct pt_form_fields){0};
    fields->values[PT_FORM_FRAME] = pt_line_of("%d", PT_DEFAULT_FRAME);
    fields->values[PT_FORM_DEVICE] = pt_line_of("%s", pt_config()->default_device);
    for (enum pt_form_field field = 0; field < PT_FORM_COUNT; field++) {
        const struct pt_form_field_info *info = &pt_form_field_infos[field];
        PT_EACH (answer, &history->answers)
            if (info->name && strcmp(answer->name, info->name) == 0)
                fields->values[field] = pt_line_of("%s", answer->value);
        if (info->choice)
            fields->values[field] = pt_line_of(
                "%s", info->choice(fields, devices, pt_form_fields_choice(fields, devices, field)));
    }
}

void pt_form_fields_remember(struct pt_form_fields *fields)
{
    struct pt_answer answers[PT_FORM_COUNT];
    size_t count = 0;
    for (enum pt_form_field field = 0; field < PT_FORM_COUNT; field++)
        if (pt_form_field_infos[field].name)
            answers[count++] = (struct pt_answer){(char *)pt_form_field_infos[field].name,
                                                  fields->values[field].text};
    pt_history_set_answers(answers, count);
}

static bool set_text(struct pt_line *line, const char *text)
{
    *line = pt_line_of("%s", text ? text : "");
    return !text || strlen(text) < sizeof line->text;
}

static bool set_words(struct pt_line *line, const pt_strings *words, size_t first)
{
    return pt_words_join(words, first, line->text, sizeof line->text);
}

static struct pt_line say_start(const struct pt_target *command)
{
    if (command->manual)
        return pt_line_of("manual");
    if (command->after_s > 0)
        return pt_line_of("%gs", command->after_s);
    if (command->submits.first)
        return pt_line_of("submits %u-%u", command->submits.first, command->submits.last);
    return pt_line_of("%u", command->frame ? command->frame : PT_DEFAULT_FRAME);
}

bool pt_form_fields_take_command(struct pt_form_fields *fields, const struct pt_target *command)
{
    struct pt_form_fields taken = *fields;
    struct pt_line *values = taken.values;
    bool named = !command->sample && command->argv.count;
    values[PT_FORM_FRAME] = say_start(command);
    taken.offered = 0;
    bool fits =
        set_text(&values[PT_FORM_APP], named ? command->argv.items[0] : "") &&
        set_words(&values[PT_FORM_ARGUMENTS], &command->argv, named) &&
        set_words(&values[PT_FORM_ENVIRONMENT], &command->env, 0) &&
        set_text(&values[PT_FORM_CWD], command->cwd) &&
        set_text(&values[PT_FORM_PROCESS], command->process) &&
        set_text(&values[PT_FORM_API], apis[command->gl < PT_COUNT(apis) ? command->gl : 0]);
    if (fits)
        *fields = taken;
    return fits;
}

bool pt_form_fields_take_preset(struct pt_form_fields *fields, const pt_devices *devices,
                                const char *name)
{
    struct pt_request preset = {0};
    struct pt_form_fields taken = *fields;
    struct pt_device_config device;
    struct pt_error unused;
    bool fits = pt_preset_apply(name, &preset, &unused) && !preset.settings.target.capture &&
                pt_form_fields_take_command(&taken, &preset.settings.target);
    if (fits && preset.settings.device) {
        fits = pt_config_device(preset.settings.device, &device, &unused) &&
               set_text(&taken.values[PT_FORM_DEVICE], device.name) &&
               strcmp(device_choice(&taken, devices,
                                    pt_form_fields_choice(&taken, devices, PT_FORM_DEVICE)),
                      device.name) == 0;
    }
    if (fits && *preset.path.text && !*pt_path_base(preset.path.text))
        fits = set_text(&taken.values[PT_FORM_FOLDER], preset.path.text);
    taken.preset = name;
    if (fits)
        *fields = taken;
    pt_request_free(&preset);
    return fits;
}

struct pt_path pt_form_fields_folder(const struct pt_form_fields *fields)
{
    const char *text = fields->values[PT_FORM_FOLDER].text;
    const bool at_home = pt_path_is_at_home(text);
    const struct pt_path folder =
        *text ? pt_path_of("%s%s", at_home ? pt_home_folder() : "", text + at_home)
              : pt_path_of("%s", *pt_config()->output ? pt_config()->output : ".");
    return pt_path_of("%s%s", folder.text, *pt_path_base(folder.text) ? "/" : "");
}

static bool read_environment(const char *text, struct pt_request *request, struct pt_error *err)
{
    pt_strings words = {0};
    bool ok = pt_words_split(text, &words, err);
    PT_EACH (word, &words)
        ok = ok && pt_request_set(request, PT_OPTION_ENV, *word, err);
    pt_strings_free(&words);
    return ok;
}

/* One field stands for the four options that choose a frame. */
static bool read_start(const char *typed, struct pt_request *request, struct pt_error *err)
{
    struct pt_line text = {""};
    size_t length = 0;
    for (; *typed; typed++)
        if (*typed != ' ')
            text.text[length++] = (char)tolower((unsigned char)*typed);
    const bool ok = strcmp(text.text, "manual") == 0
                        ? pt_request_set(request, PT_OPTION_MANUAL, NULL, err)
                    : strncmp(text.text, "submits", 7) == 0
                        ? pt_request_set(request, PT_OPTION_SUBMITS, text.text + 7, err)
                        : pt_request_set(request,
                                         length && text.text[length - 1] == 's' ? PT_OPTION_AFTER
                                                                                : PT_OPTION_FRAME,
                                         text.text, err);
    return ok || PT_FAIL(err,
                         "give a whole number from 1 to %u, a time such as 10s, manual, or "
                         "submits FIRST-LAST",
                         PT_MAX_FRAME);
}

static bool read_file_name(const char *name, struct pt_path *path, struct pt_error *err)
{
    struct stat status;
    if (!*name)
        return true;
    return pt_profile_path(path->text, name, path, err) &&
           (lstat(path->text, &status) != 0 ||
            PT_FAIL(err, "%s exists already; type another name, or none", path->text));
}

static bool read_capture(const char *text, struct pt_request *request, struct pt_error *err)
{
    const char *is_armed = !*text ? "no" : strcasecmp(text, "key") == 0 ? "yes" : text;
    return pt_request_set(request, PT_OPTION_CAPTURE_OVER, text, err) ||
           pt_request_set(request, PT_OPTION_ARMED, is_armed, err) ||
           PT_FAIL(err, "give key, a time such as 33 ms, or nothing");
}

static bool read_entry(struct pt_request *request, struct pt_form_fields *fields,
                       enum pt_form_field field, struct pt_error *err)
{
    struct pt_target *target = &request->settings.target;
    const char *text = fields->values[field].text;
    const enum pt_gl gl =
        (enum pt_gl)api_at(fields, pt_form_fields_choice(fields, NULL, PT_FORM_API));
    switch (field) {
    case PT_FORM_DEVICE:
        return pt_request_set(request, PT_OPTION_DEVICE, text, err);
    case PT_FORM_APP:
        target->sample = !*text && !fields->android;
        return !*text || pt_strings_add(&target->argv, "%s", text) || PT_FAIL_MEMORY(err);
    case PT_FORM_ARGUMENTS:
        return pt_words_split(text, &target->argv, err);
    case PT_FORM_ENVIRONMENT:
        return read_environment(text, request, err);
    case PT_FORM_CWD:
        return pt_request_set(request, PT_OPTION_CWD, text, err);
    case PT_FORM_PROCESS:
        return pt_request_set(request, PT_OPTION_PROCESS, text, err);
    case PT_FORM_API:
        return gl == PT_GL_NONE || pt_request_set(request, PT_OPTION_GL, pt_gl_names[gl], err);
    case PT_FORM_FRAME:
        return read_start(text, request, err);
    case PT_FORM_WINDOW:
        target->window = 0;
        return !*text || pt_request_set(request, PT_OPTION_WINDOW, text, err);
    case PT_FORM_WATCHDOG:
        target->watchdog_s = 0;
        return !*text || pt_request_set(request, PT_OPTION_WATCHDOG, text, err);
    case PT_FORM_DURATION:
        if (pt_form_fields_kind(fields)->kind == PT_KIND_SYSTEM && strcasecmp(text, "manual") == 0)
            return pt_request_set(request, PT_OPTION_BEGIN_AT_KEY, NULL, err);
        return !*text || pt_request_set(request, PT_OPTION_DURATION, text, err);
    case PT_FORM_BUDGET:
        return !*text || pt_frame_time_parse(text, &request->settings.budget_ns) ||
               PT_FAIL(err, "give a time such as 8.3 ms, or a rate such as 120 Hz");
    case PT_FORM_CAPTURE:
        return read_capture(text, request, err);
    case PT_FORM_FOLDER:
        if (!*text && !pt_config_output_folder(&request->path, err))
            return false;
        request->path = pt_form_fields_folder(fields);
        return access(request->path.text, W_OK | X_OK) == 0 ||
               PT_FAIL_ERRNO(err, "cannot save in %s", request->path.text);
    case PT_FORM_FILE:
        return read_file_name(text, &request->path, err);
    default:
        return true;
    }
}

/* The fields show these parts of a preset, and the user may have changed them. */
static void drop_shown(struct pt_request *request)
{
    struct pt_target *target = &request->settings.target;
    pt_strings_free(&target->argv);
    pt_strings_free(&target->env);
    *target = (struct pt_target){.window = target->window,
                                 .angle = target->angle,
                                 .for_renderdoc = target->for_renderdoc,
                                 .watchdog_s = target->watchdog_s};
    request->armed = false;
    request->capture_over_ns = 0;
}

bool pt_form_fields_read(struct pt_form_fields *fields, struct pt_request *request,
                         enum pt_form_field *faulty, struct pt_error *err)
{
    *faulty = PT_FORM_APP;
    if (fields->preset && !pt_preset_apply(fields->preset, request, err))
        return false;
    drop_shown(request);
    for (*faulty = 0; *faulty < PT_FORM_COUNT; ++*faulty) {
        if (pt_form_fields_has(fields, *faulty) && !read_entry(request, fields, *faulty, err)) {
            pt_error_prefix(err, "%s", pt_form_field_infos[*faulty].label);
            return false;
        }
    }
    if (pt_request_finish(request, pt_form_fields_kind(fields)->kind, err))
        return true;
    *faulty = PT_FORM_APP;
    return false;
}
