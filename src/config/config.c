#include "config/config.h"

#include "base/xdg.h"

#include <string.h>

#define DEFAULTS                                                                                   \
    {                                                                                              \
        .default_device = "local", .output = "", .tools = {"ssh", "adb", "", "", ""},              \
        .cache_limit_bytes = PT_DEFAULT_CACHE_LIMIT_BYTES                                          \
    }

static struct pt_config config = DEFAULTS;

const struct pt_config *pt_config(void)
{
    return &config;
}

struct pt_config *pt_config_clear(void)
{
    PT_EACH (device, &config.devices) {
        pt_strings_free(&device->ssh_options);
        pt_strings_free(&device->env);
    }
    PT_VEC_FREE(&config.devices);
    PT_VEC_FREE(&config.presets);
    PT_VEC_FREE(&config.counter_sets);
    pt_strings_free(&config.paths);
    config = (struct pt_config)DEFAULTS;
    return &config;
}

bool pt_config_expand(const char *path, bool local, const char **out, struct pt_error *err)
{
    *out = path;
    if (!pt_path_is_at_home(path))
        return true;
    if (!local)
        return PT_FAIL(err, "%s is on another machine, so write its home folder in full", path);
    if (!pt_strings_add(&config.paths, "%s%s", pt_home_folder(), path + 1))
        return PT_FAIL_MEMORY(err);
    *out = *PT_LAST(&config.paths);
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

bool pt_config_output_folder(struct pt_path *out, struct pt_error *err)
{
    const char *folder = *pt_config()->output ? pt_config()->output : ".";
    *out = pt_path_of("%s%s", folder, *pt_path_base(folder) ? "/" : "");
    return pt_folder_make(folder, err);
}
