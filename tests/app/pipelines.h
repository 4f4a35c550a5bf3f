/* The test app's pipelines, and the classic render passes that some of them need. */
#ifndef PT_TEST_APP_PIPELINES_H
#define PT_TEST_APP_PIPELINES_H
#include "tests/app/app.h"

/* The push constants of paint.glsl. */
struct pipelines_paint {
    float gain;
    float blue;
    float depth;
    uint32_t vertex_rounds;
    uint32_t fragment_rounds;
};

/* A pipeline that draws full-screen triangles to an image like the canvas. */
struct pipelines_config {
    VkRenderPass pass; /* null for dynamic rendering */
    uint32_t subpass;
    uint32_t view_mask; /* for dynamic rendering */
    bool depth;         /* for dynamic rendering */
    bool textured;      /* samples the image in its set, in place of painting a gradient */
    enum kit_blend blend;
    const struct kit_layout *layout;       /* NULL for app->graphics_layout */
    struct kit_spirv task, mesh, fragment; /* optional, in place of the usual shaders */
};

/* The shaders of app->plain_pipeline. */
extern const struct kit_spirv pipelines_triangle, pipelines_gradient;

/* A render pass that clears one image like the canvas, and draws to it in every subpass. */
struct pipelines_pass_config {
    bool two_subpasses;
    uint32_t view_mask;
    VkImageLayout initial_layout;
    VkImageLayout final_layout; /* 0 means COLOR_ATTACHMENT_OPTIMAL */
    VkFormat format;            /* 0 means that of the canvas */
    bool drops_contents;
};

/* Fills in the layouts and pipelines of struct app. Needs its canvas and depth. */
void pipelines_create_common(struct app *app);

VkPipeline pipelines_create_graphics(struct app *app, const struct pipelines_config *config);
/* Adds 3 to the first word of its storage buffer, in one invocation. */
VkPipeline pipelines_create_grow(struct app *app);
VkRenderPass pipelines_create_pass(struct app *app, const struct pipelines_pass_config *config);
#endif
