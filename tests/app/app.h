/* The objects that every case starts with, and the frame loop. */
#ifndef PT_TEST_APP_H
#define PT_TEST_APP_H
#include "agent/sample/kit/command.h"
#include "agent/sample/kit/pipeline.h"
#include "agent/sample/kit/screen.h"

enum {
    APP_SIDE = 256,
    APP_GROUP_SIZE = 64, /* invocations in a work group of words.comp */
    APP_MAX_GROUPS = 1024,
    APP_STORAGE_COUNT = 3,
    APP_MAX_BUFFERS = 8, /* command buffers of one level, on one queue, in one frame */
};

/* What a case asks for beyond core Vulkan 1.3. The app exits with 77 when the GPU lacks it. */
enum app_needs {
    APP_NEEDS_QUEUES = 1 << 0,    /* a second queue; and a transfer-only one, if there is one */
    APP_NEEDS_QUERIES = 1 << 1,   /* timestamps and pipeline statistics */
    APP_NEEDS_LIBRARIES = 1 << 2, /* VK_EXT_graphics_pipeline_library */
    APP_NEEDS_ADDRESSES = 1 << 3, /* buffer device addresses */
};

struct app_queue {
    VkQueue handle; /* null when the GPU has no such queue or the case did not ask */
    uint32_t family;
    VkCommandPool pool;
    struct app_buffers {
        VkCommandBuffer items[APP_MAX_BUFFERS];
        uint32_t used;
    } primaries, secondaries;
};

/* A buffer that dispatches, transfers and indirect commands can use, on any of the queues. */
struct app_storage {
    VkBuffer buffer;
    VkDescriptorSet set;
};

struct app {
    struct kit_gpu gpu;
    struct kit_screen screen;
    struct app_queue main, compute, transfer;
    uint64_t frame; /* from 1 */
    uint32_t count; /* --count, or the case's default */
    bool unlabelled;
    void *features; /* the chain of those that the case requires */

    struct kit_image canvas; /* shown at the end of each frame, from COLOR_ATTACHMENT_OPTIMAL */
    struct kit_image depth;
    struct app_storage storage[APP_STORAGE_COUNT];
    VkFence fence;       /* free for the case, which must leave it reset */
    VkFence frame_fence; /* signalled by the frame's last submit */
    VkSemaphore binary, timeline;

    struct kit_layout graphics_layout, compute_layout;
    VkPipeline plain_pipeline; /* dynamic rendering to the canvas alone */
    VkPipeline depth_pipeline; /* the same with `depth`, tested by LESS and written */
    VkPipeline words_pipeline;
};

struct app_case {
    const char *name;
    void (*start)(void);      /* optional; runs before there is an instance */
    const char *headers_lack; /* the extension without which this build cannot run it; or NULL */
    void (*require)(struct app *app); /* optional; runs before there is a device: see extension.h */
    void (*setup)(struct app *app);   /* optional */
    void (*frame)(struct app *app);   /* its last submit must set `ends_frame` */
    void (*teardown)(struct app *app); /* optional; destroys what the kit does not own */
    unsigned needs;                    /* enum app_needs */
    uint32_t default_count;            /* 0: the case takes no --count */
    bool unlabelled;                   /* not even the final copy gets a label */
    bool never_presents;
};

struct app_options {
    const struct app_case *test;
    uint32_t frames; /* 0: until the window is closed */
    uint32_t count;
    bool headless;
};

void app_run(const struct app_options *options);

/* An image that can stand in for app->canvas. `layers` is as in kit_image_config. */
struct kit_image app_canvas_create(struct app *app, uint32_t layers);
#endif
