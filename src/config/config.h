/* The configuration, of which a process has one. docs/configuration.md describes the file. */
#ifndef PT_CONFIG_CONFIG_H
#define PT_CONFIG_CONFIG_H
#include "base/file.h"
#include "config/colours.h"
#include "config/device.h"
#include "config/keys.h"

/* No string is NULL. */
struct pt_config {
    const char *default_device; /* as -d takes it */
    const char *output;         /* the folder for new profiles; "" for the current one */
    struct {
        const char *ssh, *adb;
        const char *gfxreconstruct, *renderdoc, *angle; /* "" to look in the usual places */
    } tools;
    uint64_t cache_limit_bytes;
    PT_VEC(struct pt_device_config) devices;
    PT_VEC(struct pt_member) presets;      /* see config/preset.h */
    PT_VEC(struct pt_member) counter_sets; /* a later one hides an earlier one of its name */
    struct pt_keymap keymap;
    struct pt_colours colours;
    pt_strings paths; /* that pt_config_expand has made */
};

/* Until config/load.h has loaded one, it has no keys and no counter sets. */
const struct pt_config *pt_config(void);
/* For loading: frees what it holds, and gives it to be filled in. */
struct pt_config *pt_config_clear(void);

/* The folder for new profiles, ending in '/'. Creates it if it is missing. */
bool pt_config_output_folder(struct pt_path *out, struct pt_error *err);

/* For the readers of its sections: a path on this machine, with the home folder for a leading ~,
 * or on another. It lives as long as the configuration. A blank leaves *out as it is. */
bool pt_config_path(const struct pt_node *node, bool local, const char **out, struct pt_error *err);
/* The same for text. *out is `path` itself unless that starts with ~. */
bool pt_config_expand(const char *path, bool local, const char **out, struct pt_error *err);
/* A size with its unit, such as "5 GB". A blank leaves *out_bytes as it is. */
bool pt_config_size(const struct pt_node *node, uint64_t *out_bytes, struct pt_error *err);
/* Free the device's lists also after a failure. */
bool pt_device_read(const struct pt_member *member, struct pt_device_config *out,
                    struct pt_error *err);
#endif
