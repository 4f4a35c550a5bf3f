#include "agent/layer/frame/renderdoc.h"

#include "agent/layer/core/output.h"
#include "agent/layer/core/setup.h"

#include <dlfcn.h>

/* The start of the table of RenderDoc's in-application API, in which later versions move nothing.
 * It is declared here so that passtime builds without RenderDoc. */
enum {
    API_VERSION_1_1_2 = 10102,
};

static const struct api {
    void *unused_0_to_10[11];
    void (*SetCaptureFilePathTemplate)(const char *path);
    void *unused_12_to_18[7];
    void (*StartFrameCapture)(void *device, void *window);
    uint32_t (*IsFrameCapturing)(void);
    uint32_t (*EndFrameCapture)(void *device, void *window);
} * api;

/* RenderDoc knows an instance by its dispatch table. */
static void *device_of(const struct pt_instance *instance)
{
    return *(void **)instance->handle;
}

void pt_renderdoc_begin(const struct pt_instance *instance)
{
    struct pt_error err;
    void *library = pt_platform()->renderdoc(&err);
    int (*get_api)(int version, const struct api **out) =
        library ? dlsym(library, "RENDERDOC_GetAPI") : NULL;
    if (!get_api || get_api(API_VERSION_1_1_2, &api) != 1) {
        pt_output_notice(PT_NOTICE_FAILURE, "%s", err.message);
        return;
    }
    api->SetCaptureFilePathTemplate(
        pt_path_of("%s/frame", pt_platform()->renderdoc_folder().text).text);
    api->StartFrameCapture(device_of(instance), NULL);
    if (api->IsFrameCapturing())
        return;
    pt_output_notice(PT_NOTICE_FAILURE, "RenderDoc did not start its capture");
    api = NULL;
}

void pt_renderdoc_end(const struct pt_instance *instance)
{
    if (api && api->EndFrameCapture(device_of(instance), NULL) != 1)
        pt_output_notice(
            PT_NOTICE_FAILURE,
            "RenderDoc could not write its capture; the device's cache folder may be full");
}
