/* Frames whose second submit does other work when it is repeated alone. A fence wait comes before
 * it, so that it cannot be repeated with the first. */
#include "tests/app/cases/cases.h"

static VkPipeline additive_pipeline, grow_pipeline;

static void clear_wait_and_draw(struct app *app, const struct stage_pass *drifting)
{
    VkCommandBuffer cmd = queues_begin(app);
    stage_pass(app, cmd, "Clear", &(struct stage_pass){.depth = drifting->depth});
    submit_and_wait(app, cmd);

    cmd = queues_begin(app);
    stage_pass(app, cmd, "Drifts", drifting);
    submit_last(app, cmd);
}

/* Passes "Clear" 0 and "Drifts" 3. The second passes 65536 samples, and none when repeated. The
 * picture stays the same. */
static void drift_depth(struct app *app)
{
    const struct stage_pass pass = {
        .draws = 1,
        .load = true,
        .depth = true,
        .z = 0.5F,
        .fragment_rounds = STAGE_COSTLY_FRAGMENT_ROUNDS / 8,
    };
    clear_wait_and_draw(app, &pass);
}

static void setup_blend(struct app *app)
{
    additive_pipeline =
        pipelines_create_graphics(app, &(struct pipelines_config){.blend = KIT_BLEND_ADD});
}

/* Passes "Clear" 0 and "Drifts" 3. Each repeat brightens the picture, and changes no counter. */
static void drift_blend(struct app *app)
{
    const struct stage_pass pass = {
        .draws = 1,
        .load = true,
        .pipeline = additive_pipeline,
        .gain = 1.0F / 32,
    };
    clear_wait_and_draw(app, &pass);
}

static void setup_indirect(struct app *app)
{
    grow_pipeline = pipelines_create_grow(app);
}

/* Submit 1: the transfer "Reset". Submit 2: dispatch "Grow" 1 and pass "Drifts" 3, which
 * gains 3 vertices with each repeat. The picture stays the same. */
static void drift_indirect(struct app *app)
{
    const struct app_storage *arguments = &app->storage[0];
    const VkDrawIndirectCommand no_vertices = {.instanceCount = 1};
    VkCommandBuffer cmd = queues_begin(app);
    stage_barrier(cmd);
    stage_begin(app, cmd, "Reset");
    vkCmdUpdateBuffer(cmd, arguments->buffer, 0, sizeof no_vertices, &no_vertices);
    stage_end(app, cmd);
    submit_and_wait(app, cmd);

    cmd = queues_begin(app);
    stage_barrier(cmd);
    stage_begin(app, cmd, "Grow");
    kit_bind(cmd, &app->compute_layout, grow_pipeline, arguments->set, NULL);
    vkCmdDispatch(cmd, 1, 1, 1);
    stage_end(app, cmd);

    const struct stage_pass pass = {.gain = 1};
    stage_barrier(cmd);
    stage_begin(app, cmd, "Drifts");
    stage_begin_rendering(app, cmd, &pass);
    stage_draw(app, cmd, &pass);
    vkCmdDrawIndirect(cmd, arguments->buffer, 0, 1, 0);
    vkCmdEndRendering(cmd);
    stage_end(app, cmd);
    submit_last(app, cmd);
}

const struct app_case drift_cases[] = {
    {.name = "drift-depth", .frame = drift_depth},
    {.name = "drift-blend", .setup = setup_blend, .frame = drift_blend},
    {.name = "drift-indirect", .setup = setup_indirect, .frame = drift_indirect},
    {0},
};
