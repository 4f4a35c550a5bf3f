/* A preset gives its values to the code that takes flags. */
#include "config/request.h"

#include "config/config.h"
#include "config/counter_sets.h"
#include "config/names.h"

#include <string.h>

const char *pt_preset_name(size_t index)
{
    const struct pt_config *config = pt_config();
    return index < config->presets.count ? config->presets.items[index].key->text : NULL;
}

/* A flag also beats the options that could not go with it. */
static bool is_beaten(const struct pt_frame_request *flags, enum pt_frame_option option)
{
    const bool *given = flags->given;
    const struct pt_target *target = &flags->settings.target;
    bool when =
        given[PT_ASK_FRAME] || target->manual || given[PT_ASK_AFTER] || given[PT_ASK_SUBMITS];
    bool what = given[PT_ASK_COMMAND] || target->sample || given[PT_ASK_CAPTURE];
    switch (option) {
    case PT_ASK_COMMAND:
    case PT_ASK_SAMPLE:
    case PT_ASK_CAPTURE:
        return what || given[option];
    case PT_ASK_FRAME:
    case PT_ASK_SUBMITS:
        return when;
    case PT_ASK_LAUNCHES:
        return given[option] || target->manual;
    case PT_ASK_WINDOW:
        return given[option] || given[PT_ASK_CAPTURE] || given[PT_ASK_SUBMITS];
    case PT_ASK_MANUAL:
    case PT_ASK_AFTER:
        return when || given[option] || given[PT_ASK_CAPTURE];
    case PT_ASK_ENV:
        return given[PT_ASK_CAPTURE];
    case PT_ASK_GL:
    case PT_ASK_NO_CAPTURE:
    case PT_ASK_FOR_RENDERDOC:
    case PT_ASK_CWD:
    case PT_ASK_PROCESS:
        return given[option] || given[PT_ASK_CAPTURE];
    default:
        return given[option];
    }
}

static bool is_local(const struct pt_frame_request *request)
{
    struct pt_device_config device;
    const char *name =
        request->settings.device ? request->settings.device : pt_config()->default_device;
    return pt_config_device(name, &device, &(struct pt_error){""}) &&
           strcmp(device.address, "local") == 0;
}

static bool add_command(struct pt_frame_request *request, const struct pt_node *node, bool local,
                        struct pt_error *err)
{
    pt_strings words = {0};
    bool ok = pt_node_words(node, &words, err);
    for (size_t i = 0; ok && i < words.count; i++) {
        const char *word = words.items[i];
        ok = ((i > 0 || pt_config_expand(word, local, &word, err)) &&
              pt_frame_request_set(request, PT_ASK_COMMAND, word, err)) ||
             pt_node_blame(node, err);
    }
    pt_strings_free(&words);
    return ok;
}

static bool add_env(pt_strings *env, const struct pt_node *node, struct pt_error *err)
{
    pt_strings entries = {0};
    size_t flags = env->count;
    bool ok = pt_node_env(node, &entries, err);
    PT_EACH (entry, &entries) {
        bool beaten = false;
        for (size_t i = 0; i < flags; i++)
            beaten |= strncmp(*entry, env->items[i], strcspn(*entry, "=") + 1) == 0;
        ok = ok && (beaten || pt_env_add(env, *entry, err) || pt_node_blame(node, err));
    }
    pt_strings_free(&entries);
    return ok;
}

static bool add_option(struct pt_frame_request *request, enum pt_frame_option option,
                       const struct pt_node *node, bool local, struct pt_error *err)
{
    const char *value = "";
    if (option == PT_ASK_COMMAND)
        return add_command(request, node, local, err);
    if (option == PT_ASK_ENV)
        return add_env(&request->settings.target.env, node, err);
    if (option == PT_ASK_COUNTERS && node->kind != PT_NODE_BLANK)
        return pt_counters_read(node, &request->settings.counters, err);
    bool is_here = option == PT_ASK_OUTPUT || option == PT_ASK_BUDGET;
    bool is_path = is_here || option == PT_ASK_CWD || option == PT_ASK_CAPTURE;
    if (!(is_path ? pt_config_path(node, local || is_here, &value, err)
                  : pt_node_text(node, &value, err)))
        return false;
    return !*value || pt_frame_request_set(request, option, value, err) || pt_node_blame(node, err);
}

/* A check takes every path for a local one, since -d may yet make it so. */
static bool apply(struct pt_frame_request *request, const struct pt_node *preset, bool checking,
                  struct pt_error *err)
{
#define KEY(constant, name, is_switch) name,
    static const char *const keys[PT_ASK_COUNT + 1] = {PT_ALL_OPTIONS(KEY) "command"};
    const struct pt_node *values[PT_ASK_COUNT] = {[PT_ASK_COMMAND] = preset};
    if (preset->kind == PT_NODE_MAP &&
        !pt_node_fields(preset, "command: vkcube", keys, values, err))
        return false;
    const struct pt_frame_request flags = *request;
    /* The device comes first, and decides where the paths are. */
    for (enum pt_frame_option option = 0; option < PT_ASK_COUNT; option++)
        if (values[option] && !is_beaten(&flags, option) &&
            !add_option(request, option, values[option], checking || is_local(request), err))
            return false;
    return true;
}

bool pt_preset_check(const struct pt_node *preset, struct pt_error *err)
{
    struct pt_frame_request request = {0};
    bool ok = apply(&request, preset, true, err) &&
              (pt_frame_request_check(&request, err) || pt_node_blame(preset, err));
    pt_frame_request_free(&request);
    return ok;
}

bool pt_frame_request_add_preset(struct pt_frame_request *request, const char *name,
                                 struct pt_error *err)
{
    struct pt_lookup lookup = {.word = name};
    PT_EACH (preset, &pt_config()->presets)
        if (pt_lookup_is(&lookup, preset->key->text))
            return apply(request, preset->value, false, err);
    return pt_lookup_fail(&lookup, "among the configuration's presets", err);
}
