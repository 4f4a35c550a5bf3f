#include "config/preset.h"

#include "config/config.h"
#include "config/counter_sets.h"
#include "config/names.h"

#include <string.h>

const char *pt_preset_name(size_t index)
{
    const struct pt_config *config = pt_config();
    return index < config->presets.count ? config->presets.items[index].key->text : NULL;
}

static bool names_an_app(const struct pt_request *flags)
{
    const struct pt_target *target = &flags->settings.target;
    return pt_target_has_app(target) || target->capture;
}

/* A flag also beats the options that could not go with it. */
static bool is_beaten(const struct pt_request *flags, enum pt_option_id option)
{
    const struct pt_target *target = &flags->settings.target;
    bool when = pt_request_has(flags, PT_OPTION_FRAME) || target->manual ||
                pt_request_has(flags, PT_OPTION_AFTER) || pt_request_has(flags, PT_OPTION_SUBMITS);
    switch (option) {
    case PT_OPTION_SAMPLE:
    case PT_OPTION_CAPTURE:
        return names_an_app(flags) || pt_request_has(flags, option);
    case PT_OPTION_FRAME:
    case PT_OPTION_SUBMITS:
        return when;
    case PT_OPTION_LAUNCHES:
        return pt_request_has(flags, option) || target->manual;
    case PT_OPTION_WINDOW:
        return pt_request_has(flags, option) || pt_request_has(flags, PT_OPTION_CAPTURE) ||
               pt_request_has(flags, PT_OPTION_SUBMITS);
    case PT_OPTION_MANUAL:
    case PT_OPTION_AFTER:
        return when || pt_request_has(flags, option) || pt_request_has(flags, PT_OPTION_CAPTURE);
    case PT_OPTION_ENV:
        return pt_request_has(flags, PT_OPTION_CAPTURE);
    case PT_OPTION_GL:
    case PT_OPTION_NO_CAPTURE:
    case PT_OPTION_FOR_RENDERDOC:
    case PT_OPTION_CWD:
    case PT_OPTION_PROCESS:
        return pt_request_has(flags, option) || pt_request_has(flags, PT_OPTION_CAPTURE);
    default:
        return pt_request_has(flags, option);
    }
}

static bool add_command(struct pt_request *request, const struct pt_node *node, bool local,
                        struct pt_error *err)
{
    pt_strings words = {0};
    bool ok = pt_node_words(node, &words, err);
    for (size_t i = 0; ok && i < words.count; i++) {
        const char *word = words.items[i];
        ok =
            ((i > 0 || pt_config_expand(word, local, &word, err)) &&
             (pt_strings_add(&request->settings.target.argv, "%s", word) || PT_FAIL_MEMORY(err))) ||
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

static bool add_option(struct pt_request *request, enum pt_option_id option,
                       const struct pt_node *node, bool local, struct pt_error *err)
{
    const char *value = "";
    if (option == PT_OPTION_ENV)
        return add_env(&request->settings.target.env, node, err);
    if (option == PT_OPTION_COUNTERS && node->kind != PT_NODE_BLANK)
        return pt_counters_read(node, &request->settings.counters, err);
    bool is_here = option == PT_OPTION_OUTPUT || option == PT_OPTION_BUDGET;
    bool is_path = is_here || option == PT_OPTION_CWD || option == PT_OPTION_CAPTURE;
    if (!(is_path ? pt_config_path(node, local || is_here, &value, err)
                  : pt_node_text(node, &value, err)))
        return false;
    return !*value || pt_request_set(request, option, value, err) || pt_node_blame(node, err);
}

/* A check takes every path for a local one, since -d may yet make it so. */
static bool apply(struct pt_request *request, const struct pt_node *preset, bool checking,
                  struct pt_error *err)
{
    const char *keys[PT_OPTION_COUNT + 2] = {"command"};
    const struct pt_node *values[PT_OPTION_COUNT + 1] = {preset};
    enum pt_option_id ids[PT_OPTION_COUNT + 1];
    size_t count = 1;
    for (enum pt_option_id id = 0; id < PT_OPTION_COUNT; id++) {
        if (!pt_option_help(id, PT_FOR_PRESET))
            continue;
        ids[count] = id;
        keys[count++] = pt_options[id].preset_key ? pt_options[id].preset_key : pt_options[id].name;
    }
    if (preset->kind == PT_NODE_MAP &&
        !pt_node_fields(preset, "command: vkcube", keys, values, err))
        return false;
    const struct pt_request flags = *request;
    for (size_t i = 1; i < count; i++)
        if (values[i] && !is_beaten(&flags, ids[i]) &&
            !add_option(request, ids[i], values[i],
                        checking || pt_config_is_local(pt_request_device(request)), err))
            return false;
    return names_an_app(&flags) ||
           add_command(request, values[0],
                       checking || pt_config_is_local(pt_request_device(request)), err);
}

bool pt_preset_check(const struct pt_node *preset, struct pt_error *err)
{
    struct pt_request request = {0};
    bool ok = apply(&request, preset, true, err) &&
              (pt_request_check(&request, err) || pt_node_blame(preset, err));
    pt_request_free(&request);
    return ok;
}

bool pt_preset_apply(const char *name, struct pt_request *request, struct pt_error *err)
{
    struct pt_lookup lookup = {.word = name};
    PT_EACH (preset, &pt_config()->presets)
        if (pt_lookup_is(&lookup, preset->key->text))
            return apply(request, preset->value, false, err);
    return pt_lookup_fail(&lookup, "among the configuration's presets", err);
}
