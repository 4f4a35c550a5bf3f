#include "config/load.h"

#include "base/xdg.h"
#include "config/counter_sets.h"
#include "config/device.h"
#include "config/preset.h"
#include "store/inputs.h"

#include <errno.h>
#include <unistd.h>

static const uint8_t built_in_yaml[] = {
#include "config/keys.yaml.inc"
    '\n',
#include "config/counter_sets.yaml.inc"
};

static struct pt_config *config; /* that is being filled in */
static struct pt_document built_in, own;

static bool read_tools(const struct pt_node *node, struct pt_error *err)
{
    static const char *const keys[] = {"ssh", "adb", "gfxreconstruct", "renderdoc", "angle", NULL};
    const char **paths[] = {&config->tools.ssh, &config->tools.adb, &config->tools.gfxreconstruct,
                            &config->tools.renderdoc, &config->tools.angle};
    const struct pt_node *values[PT_COUNT(paths)];
    bool ok = pt_node_fields(node, "ssh: /usr/bin/ssh", keys, values, err);
    for (size_t i = 0; ok && i < PT_COUNT(paths); i++)
        ok = pt_config_path(values[i], true, paths[i], err);
    return ok;
}

static bool read_devices(const struct pt_node *node, struct pt_error *err)
{
    if (!pt_node_check_map(node, "lab: ssh:lab", err))
        return false;
    PT_EACH (member, &node->members) {
        if (!PT_APPEND(&config->devices, (struct pt_device_config){0}))
            return PT_FAIL_MEMORY(err);
        if (!pt_device_read(member, PT_LAST(&config->devices), err))
            return false;
    }
    return true;
}

static bool read_default_device(const struct pt_node *node, struct pt_error *err)
{
    return node->kind == PT_NODE_BLANK ||
           (pt_node_text(node, &config->default_device, err) &&
            (pt_config_device(node->text, &(struct pt_device_config){0}, err) ||
             pt_node_blame(node, err)));
}

static bool read_counter_sets(const struct pt_node *node, struct pt_error *err)
{
    bool ok = pt_node_check_map(node, "mine: [samples_passed, hw_*]", err);
    PT_EACH (member, &node->members) {
        pt_strings patterns = {0};
        ok = ok && pt_counters_read(member->value, &patterns, err) &&
             (PT_APPEND(&config->counter_sets, *member) || PT_FAIL_MEMORY(err));
        pt_strings_free(&patterns);
    }
    return ok;
}

static bool read_presets(const struct pt_node *node, struct pt_error *err)
{
    bool ok = pt_node_check_map(node, "cube: vkcube --c 100", err);
    PT_EACH (member, &node->members)
        ok = ok && pt_preset_check(member->value, err) &&
             (PT_APPEND(&config->presets, *member) || PT_FAIL_MEMORY(err));
    return ok;
}

static bool apply(struct pt_document *document, const uint8_t *yaml, size_t size, const char *file,
                  struct pt_error *err)
{
    enum {
        TOOLS,
        CACHE_LIMIT,
        OUTPUT,
        DEVICES,
        DEFAULT_DEVICE,
        COUNTER_SETS,
        PRESETS,
        KEYS,
        COLOURS,
        COLORS,
        COUNT
    };
    static const char *const keys[COUNT + 1] = {
        "tools",        "cache_limit", "output", "devices", "default_device",
        "counter_sets", "presets",     "keys",   "colours", "colors"};
    const struct pt_node *of[COUNT];
    /* Each section may refer to those that are read before it. */
    return pt_document_parse(document, yaml, size, file, err) &&
           pt_node_fields(document->root, "output: ~/profiles", keys, of, err) &&
           read_tools(of[TOOLS], err) &&
           pt_config_size(of[CACHE_LIMIT], &config->cache_limit_bytes, err) &&
           pt_config_path(of[OUTPUT], true, &config->output, err) &&
           read_devices(of[DEVICES], err) && read_default_device(of[DEFAULT_DEVICE], err) &&
           read_counter_sets(of[COUNTER_SETS], err) && read_presets(of[PRESETS], err) &&
           pt_keymap_apply(&config->keymap, of[KEYS], err) &&
           pt_colours_apply(&config->colours, of[COLOURS], err) &&
           pt_colours_apply(&config->colours, of[COLORS], err);
}

static bool reset(struct pt_error *err)
{
    config = pt_config_clear();
    pt_document_free(&built_in);
    pt_document_free(&own);
    return apply(&built_in, built_in_yaml, sizeof built_in_yaml, "the defaults", err);
}

bool pt_config_parse(const uint8_t *yaml, size_t size, const char *file, struct pt_error *err)
{
    if (reset(err) && apply(&own, yaml, size, file, err))
        return true;
    reset(&(struct pt_error){""});
    return false;
}

bool pt_config_load(const char *path, struct pt_error *err)
{
    static struct pt_path file;
    file = !path                      ? pt_xdg_path(PT_XDG_CONFIG, "config.yaml")
           : pt_path_is_at_home(path) ? pt_path_of("%s%s", pt_home_folder(), path + 1)
                                      : pt_path_of("%s", path);
    if (!path && access(file.text, F_OK) != 0 && (errno == ENOENT || errno == ENOTDIR))
        return reset(err);
    path = file.text;
    pt_inputs_add(path, "the configuration");
    pt_bytes yaml = {0};
    bool ok = pt_file_read(path, PT_YAML_MAX_BYTES, &yaml, err) &&
              pt_config_parse(yaml.items, yaml.count, path, err);
    PT_VEC_FREE(&yaml);
    return ok;
}
