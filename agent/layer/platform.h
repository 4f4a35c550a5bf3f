/* What differs between the layer for Linux (linux.c) and the one for Android (android.c). */
#ifndef PT_LAYER_PLATFORM_H
#define PT_LAYER_PLATFORM_H
#include "agent/layer/layer.h"
#include "base/file.h"

/* Empty if there is none. */
struct pt_path pt_platform_job_path(void);
const char *pt_platform_program_name(void);
/* RenderDoc's library, if the loader has loaded it; or NULL, with *err set. */
void *pt_platform_renderdoc(struct pt_error *err);
/* The folder that gets RenderDoc's file. */
struct pt_path pt_platform_renderdoc_folder(void);

/* In entry.c, for each to export as its loader wants. */
VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL GetInstanceProcAddr(VkInstance instance, const char *name);
VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL GetDeviceProcAddr(VkDevice device, const char *name);

#define PT_EXPORT __attribute__((visibility("default")))
#endif
