/* Records the stages that cases are made of. A draw is a full-screen triangle: 3 vertices, and
 * 65536 samples when nothing limits it. A work group is 64 invocations. */
#ifndef PT_TEST_APP_STAGE_H
#define PT_TEST_APP_STAGE_H
#include "tests/app/pipelines.h"

/* About 10 ms of lavapipe's time on two cores, as stage_pass.fragment_rounds. */
enum {
    STAGE_COSTLY_FRAGMENT_ROUNDS = 350
};

/* A pass on the canvas. All zeroes is one that clears it and draws nothing. */
struct stage_pass {
    uint32_t draws;
    bool load;      /* keeps the attachments' contents, in place of clearing them */
    bool depth;     /* adds app->depth, cleared to 1 */
    bool unguarded; /* no barrier before the pass: the case orders it in another way */
    uint32_t side;  /* of the render area; 0 for the whole canvas */
    VkRenderingFlags flags;
    uint32_t view_mask;

    VkPipeline pipeline; /* null for the app's own, with or without depth */
    VkDescriptorSet set;
    float gain; /* scales the colour; 0 for a value that depends on `draws` */
    float z;
    uint32_t vertex_rounds, fragment_rounds; /* extra work for each invocation */
};

struct stage_dispatch {
    uint32_t groups;
    uint32_t storage; /* the index in app->storage of the buffer that it overwrites */
    uint32_t rounds;
    bool unguarded;
};

/* A classic render pass with what it takes to draw in its first subpass. */
struct stage_classic {
    VkRenderPass pass;
    VkFramebuffer framebuffer;
    VkPipeline pipeline;
};

/* Opens a label, unless `label` is NULL. stage_end closes one. */
void stage_begin(const struct app *app, VkCommandBuffer cmd, const char *label);
void stage_end(const struct app *app, VkCommandBuffer cmd);

/* Whole stages, each with a barrier before it, inside `label` unless that is NULL. */
void stage_pass(const struct app *app, VkCommandBuffer cmd, const char *label,
                const struct stage_pass *pass);
void stage_dispatch(const struct app *app, VkCommandBuffer cmd, const char *label,
                    const struct stage_dispatch *dispatch);
void stage_classic_pass(const struct app *app, VkCommandBuffer cmd, const char *label,
                        const struct stage_classic *classic, uint32_t draws);

/* The parts of stage_pass, which ends with vkCmdEndRendering. */
void stage_begin_rendering(const struct app *app, VkCommandBuffer cmd,
                           const struct stage_pass *pass);
/* Binds the pipeline and draws pass->draws times. Works in a classic pass too. */
void stage_draw(const struct app *app, VkCommandBuffer cmd, const struct stage_pass *pass);

/* The part of stage_dispatch that comes before vkCmdDispatch. */
void stage_prepare_dispatch(const struct app *app, VkCommandBuffer cmd,
                            const struct stage_dispatch *dispatch);

struct stage_classic stage_classic_create(struct app *app, const struct kit_image *target,
                                          const struct pipelines_pass_config *config);
VkRenderPassBeginInfo stage_classic_begin_info(const struct stage_classic *classic);

/* Barriers from all earlier commands to all later ones, by vkCmdPipelineBarrier2. */
void stage_barrier(VkCommandBuffer cmd);
void stage_transition(VkCommandBuffer cmd, const struct kit_image *image, VkImageLayout from,
                      VkImageLayout to);
/* Lets the host read what all earlier commands wrote, once it has waited for them. */
void stage_barrier_to_host(VkCommandBuffer cmd);
/* The dependency of stage_barrier, for events. */
extern const VkDependencyInfo stage_full_dependency;
#endif
