/* The app's SPIR-V: its ids, the job's replacements for it, and sending it to the host. */
#ifndef PT_LAYER_SHADERS_H
#define PT_LAYER_SHADERS_H
#include "agent/layer/device.h"

/* One for each distinct code. It lasts as long as the process. */
struct pt_module {
    char id[13];
    uint64_t bytes;
    char *name; /* or NULL */
    const struct pt_replacement *replacement;
    bool used; /* by a stage of the frame */
};

/* Notes the code, and points *info at its replacement, if there is one. NULL, with the measuring
 * stopped, on failure. */
struct pt_module *pt_module_adopt(VkShaderModuleCreateInfo *info);
/* False, with the measuring stopped, if its replacement lacks that entry point. */
bool pt_module_suits(const struct pt_module *module, VkShaderStageFlagBits stage,
                     const char *entry);
const char *pt_shader_stage_name(VkShaderStageFlagBits stage);
/* Stops the measuring if a replacement has had no effect on the frame. */
void pt_modules_check_replaced(void);
#endif
