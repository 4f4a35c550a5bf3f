#include "config/config.h"

#include "base/xdg.h"
#include "config/counter_sets.h"
#include "config/device.h"
#include "config/names.h"
#include "config/request.h"
#include "store/inputs.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static const uint8_t built_in_yaml[] = {
#include "config/keys.yaml.inc"
    '\n',
#include "config/counter_sets.yaml.inc"
};

static struct {
    struct pt_config config;
    struct pt_document built_in, own;
    pt_strings paths;
    bool started;
} state;

bool pt_config_expand(const char *path, bool local, const char **out, struct pt_error *err)
{
    *out = path;
    if (!pt_path_is_at_home(path))
        return true;
    if (!local)
        return PT_FAIL(err, "%s is on another machine, so write its home folder in full", path);
    if (!pt_strings_add(&state.paths, "%s%s", pt_home_folder(), path + 1))
        return PT_FAIL_MEMORY(err);
    *out = *PT_LAST(&state.paths);
    return true;
}

bool pt_config_path(const struct pt_node *node, bool local, const char **out, struct pt_error *err)
{
    const char *text;
    if (!pt_node_text(node, &text, err))
        return false;
    /* To YAML a lone ~ is null, but as a path it can only mean home. */
    if (strcmp(node->text, "~") == 0)
        text = node->text;
    return !*text || pt_config_expand(text, local, out, err) || pt_node_blame(node, err);
}

bool pt_config_size(const struct pt_node *node, uint64_t *out_bytes, struct pt_error *err)
{
    static const struct {
        const char *name;
        double bytes;
    } units[] = {{"kB", 1e3},     {"MB", 1e6},     {"GB", 1e9},     {"TB", 1e12},
                 {"k", 1e3},      {"M", 1e6},      {"G", 1e9},      {"T", 1e12},
                 {"KiB", 0x1p10}, {"MiB", 0x1p20}, {"GiB", 0x1p30}, {"TiB", 0x1p40}};
    if (node->kind == PT_NODE_BLANK)
        return true;
    char *unit;
    double count = strtod(node->text, &unit);
    unit += strspn(unit, " ");
    for (size_t i = 0; i < PT_COUNT(units); i++) {
        double bytes = count * units[i].bytes;
        if (strcasecmp(unit, units[i].name) == 0 && bytes >= 1e3 && bytes <= 1e15) {
            *out_bytes = (uint64_t)(bytes + 0.5);
            return true;
        }
    }
    return PT_FAIL_AT(node, err, "expected a size from 1 kB to 1000 TB, such as 1.5 GB, not '%s'",
                      node->text);
}

static bool read_tools(const struct pt_node *node, struct pt_error *err)
{
    static const char *const keys[] = {"ssh", "adb", "gfxreconstruct", "renderdoc", "angle", NULL};
    struct pt_config *config = &state.config;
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
        if (!PT_APPEND(&state.config.devices, (struct pt_device_config){0}))
            return PT_FAIL_MEMORY(err);
        if (!pt_device_read(member, PT_LAST(&state.config.devices), err))
            return false;
    }
    return true;
}

static bool read_default_device(const struct pt_node *node, struct pt_error *err)
{
    return node->kind == PT_NODE_BLANK ||
           (pt_node_text(node, &state.config.default_device, err) &&
            (pt_config_device(node->text, &(struct pt_device_config){0}, err) ||
             pt_node_blame(node, err)));
}

static bool read_counter_sets(const struct pt_node *node, struct pt_error *err)
{
    bool ok = pt_node_check_map(node, "mine: [samples_passed, hw_*]", err);
    PT_EACH (member, &node->members) {
        pt_strings patterns = {0};
        ok = ok && pt_counters_read(member->value, &patterns, err) &&
             (PT_APPEND(&state.config.counter_sets, *member) || PT_FAIL_MEMORY(err));
        pt_strings_free(&patterns);
    }
    return ok;
}

static bool read_presets(const struct pt_node *node, struct pt_error *err)
{
    bool ok = pt_node_check_map(node, "cube: vkcube --c 100", err);
    PT_EACH (member, &node->members)
        ok = ok && pt_preset_check(member->value, err) &&
             (PT_APPEND(&state.config.presets, *member) || PT_FAIL_MEMORY(err));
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
    struct pt_config *config = &state.config;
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
    PT_EACH (device, &state.config.devices) {
        pt_strings_free(&device->ssh_options);
        pt_strings_free(&device->env);
    }
    PT_VEC_FREE(&state.config.devices);
    PT_VEC_FREE(&state.config.presets);
    PT_VEC_FREE(&state.config.counter_sets);
    pt_strings_free(&state.paths);
    pt_document_free(&state.built_in);
    pt_document_free(&state.own);
    state.config = (struct pt_config){.default_device = "local",
                                      .output = "",
                                      .tools = {"ssh", "adb", "", "", ""},
                                      .cache_limit_bytes = PT_DEFAULT_CACHE_LIMIT_BYTES};
    state.started = true;
    return apply(&state.built_in, built_in_yaml, sizeof built_in_yaml, "the defaults", err);
}

const struct pt_config *pt_config(void)
{
    if (!state.started)
        reset(&(struct pt_error){""});
    return &state.config;
}

bool pt_config_parse(const uint8_t *yaml, size_t size, const char *file, struct pt_error *err)
{
    state.started = reset(err) && apply(&state.own, yaml, size, file, err);
    return state.started;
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

bool pt_config_output_folder(struct pt_path *out, struct pt_error *err)
{
    const char *folder = *pt_config()->output ? pt_config()->output : ".";
    *out = pt_path_of("%s%s", folder, *pt_path_base(folder) ? "/" : "");
    return pt_folder_make(folder, err);
}
