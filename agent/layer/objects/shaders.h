/* The app's SPIR-V, and its ids. */
#ifndef PT_LAYER_SHADERS_H
#define PT_LAYER_SHADERS_H
#include "agent/layer/objects/objects.h"

#define PT_MOST_NAME_BYTES 256

/* One for each distinct code. It lasts as long as the process. */
struct pt_module {
    char id[13];
    char name[PT_MOST_NAME_BYTES + 1]; /* the app's; pt_names_mutex guards it */
    uint32_t used_in;                  /* the serial of the last frame that used it */
    atomic_bool is_object;             /* the app has made a shader object of it */
    size_t size;
    uint32_t code[];
};

extern pthread_mutex_t pt_names_mutex;

/* NULL when out of memory. */
struct pt_module *pt_module_adopt(const VkShaderModuleCreateInfo *info);
/* NULL for an id that no code has had. */
const struct pt_module *pt_module_find(const char *id);
const char *pt_shader_stage_name(VkShaderStageFlagBits stage);

bool pt_is_spirv(const pt_bytes *code);
/* The code must be SPIR-V. */
bool pt_spirv_has_entry(const pt_bytes *code, VkShaderStageFlagBits stage, const char *entry);

extern const struct pt_hook pt_shader_hooks[];
#endif
