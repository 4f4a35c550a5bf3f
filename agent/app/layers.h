/* Sets up a process's environment to load our layer. Each pt_env function adds to a list of
 * changes, as pt_spawn takes them. Those must come after the target's own, which they extend. */
#ifndef PT_AGENT_LAYERS_H
#define PT_AGENT_LAYERS_H
#include "base/file.h"
#include "wire/records.h"

#define PT_KIT_32 "i686-linux-gnu" /* has the layer for 32-bit apps */

/* Another tool's layer, between the app and ours, so that it sees nothing of our work. */
struct pt_upper_layer {
    const char *name; /* NULL for none */
    struct pt_path manifest;
    bool enclosed;       /* it submits work of its own, so PT_TOP_LAYER_NAME goes above it */
    const char *package; /* on Android, that holds it; NULL for GFXReconstruct or the app itself */
};

/* The value that a variable has for the app, before our own changes; "" if it has none. */
const char *pt_target_variable(const struct pt_target *target, const char *name);
bool pt_find_program(const char *name, struct pt_path *out);
/* Looks in `first`, unless that is "", and then in the usual folders. */
bool pt_layers_find_manifest(const struct pt_target *target, const char *name, const char *first,
                             struct pt_path *out);

bool pt_env_for_app(const struct pt_target *target, const struct pt_upper_layer *upper,
                    pt_strings *env, struct pt_error *err);
/* Ours as an implicit layer, and not the layer `unwanted`. */
bool pt_env_for_implicit_layer(const struct pt_target *target, const char *unwanted,
                               pt_strings *env, struct pt_error *err);

/* Whether a 32-bit process has used Vulkan, with no layer of ours to load, since the last call of
 * this or of those two. */
bool pt_layers_missed_32_bit_app(void);
/* Makes FOLDER/NAME a link to the library, unless it exists. */
bool pt_link_to(const char *library, const char *folder, const char *name, struct pt_error *err);
#endif
