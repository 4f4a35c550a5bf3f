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
    PT_VEC(struct pt_member) presets;      /* see config/request.h */
    PT_VEC(struct pt_member) counter_sets; /* a later one hides an earlier one of its name */
    struct pt_keymap keymap;
    struct pt_colours colours;
};

/* Until a load has succeeded, this gives the defaults. */
const struct pt_config *pt_config(void);
/* Reads that file, or for NULL the user's own if there is one. It ends the life of all that was
 * borrowed from the configuration before. */
bool pt_config_load(const char *path, struct pt_error *err);
/* The same for text. It borrows `file`, which is for messages. */
bool pt_config_parse(const uint8_t *yaml, size_t size, const char *file, struct pt_error *err);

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
