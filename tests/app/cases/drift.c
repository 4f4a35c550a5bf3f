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

/* A capture holds whole pages. On the first draw's page, replaying the host's write to this one
 * would race with "Grow". */
enum {
    LATE_DRAW = 65536 / sizeof(VkDrawIndirectCommand)
};

static struct kit_buffer mapped;
static VkDescriptorSet mapped_set;
static VkDrawIndirectCommand *mapped_draws;

static void setup_mapped(struct app *app)
{
    const VkBufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                     .size = (LATE_DRAW + 1) * sizeof *mapped_draws,
                                     .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                                              VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT};
    setup_indirect(app);
    mapped = kit_buffer_create(&app->gpu, &info,
                               VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
                                   VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    mapped_set =
        kit_set_create(&app->gpu, &app->compute_layout,
                       &(union kit_descriptor){.buffer = {mapped.handle, 0, sizeof(uint32_t)}});
    KIT_CHECK(
        vkMapMemory(app->gpu.device, mapped.memory, 0, VK_WHOLE_SIZE, 0, (void **)&mapped_draws));
}

static VkCommandBuffer draw_mapped(struct app *app, VkCommandBuffer cmd, const char *label,
                                   size_t index)
{
    const struct stage_pass pass = {.gain = 1};
    stage_barrier(cmd);
    stage_begin(app, cmd, label);
    stage_begin_rendering(app, cmd, &pass);
    stage_draw(app, cmd, &pass);
    vkCmdDrawIndirect(cmd, mapped.handle, index * sizeof *mapped_draws, 1, 0);
    vkCmdEndRendering(cmd);
    stage_end(app, cmd);
    return cmd;
}

/* One segment. Submit 1: "Grow" 1 and "Drifts" 3, as in drift-indirect. Submit 2: "Late" 6, whose
 * count the host writes in between, to the same buffer. Putting
 * back the host's write too would leave "Late" with none. */
static void drift_mapped(struct app *app)
{
    mapped_draws[0] = mapped_draws[LATE_DRAW] = (VkDrawIndirectCommand){.instanceCount = 1};
    VkCommandBuffer cmd = queues_begin(app);
    stage_barrier(cmd);
    stage_begin(app, cmd, "Grow");
    kit_bind(cmd, &app->compute_layout, grow_pipeline, mapped_set, NULL);
    vkCmdDispatch(cmd, 1, 1, 1);
    stage_end(app, cmd);
    submit_plain(app, draw_mapped(app, cmd, "Drifts", 0));

    mapped_draws[LATE_DRAW].vertexCount = 6;
    submit_last(app, draw_mapped(app, queues_begin(app), "Late", LATE_DRAW));
}

/* drift-depth, but the second submit waits for the host, and so must any copy of what it
 * overwrites. */
static void drift_waiting(struct app *app)
{
    VkCommandBuffer cmd = queues_begin(app);
    stage_pass(app, cmd, "Clear", &(struct stage_pass){.depth = true});
    submit_and_wait(app, cmd);

    cmd = queues_begin(app);
    stage_pass(app, cmd, "Drifts",
               &(struct stage_pass){.draws = 1, .load = true, .depth = true, .z = 0.5F});
    KIT_CHECK(vkEndCommandBuffer(cmd));
    const struct submit_semaphore go = {app->timeline, app->frame};
    submit_batch(app, &(struct submit){.buffers = {cmd}, .wait = go, .ends_frame = true});
    const VkSemaphoreSignalInfo signal = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_SIGNAL_INFO,
                                          .semaphore = go.handle,
                                          .value = go.value};
    KIT_CHECK(vkSignalSemaphore(app->gpu.device, &signal));
}

/* The first storage buffer becomes one that no snapshot has room for. Only its start is used. */
static void setup_unsaved(struct app *app)
{
    const VkBufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                     .size = 1 << 30,
                                     .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                                              VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT |
                                              VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    VkBuffer buffer = kit_buffer_create(&app->gpu, &info, 0).handle;
    const union kit_descriptor start = {.buffer = {buffer, 0, sizeof(uint32_t) * APP_GROUP_SIZE}};
    setup_indirect(app);
    app->storage[0] =
        (struct app_storage){buffer, kit_set_create(&app->gpu, &app->compute_layout, &start)};
}

/* Dispatch "Write" 64 into that buffer, and pass "Draw" 3. It does not drift. */
static void unsaved(struct app *app)
{
    VkCommandBuffer cmd = queues_begin(app);
    stage_dispatch(app, cmd, "Write", &(struct stage_dispatch){.groups = 1});
    stage_pass(app, cmd, "Draw", &(struct stage_pass){.draws = 1});
    submit_last(app, cmd);
}

const struct app_case drift_cases[] = {
    {.name = "drift-depth", .frame = drift_depth},
    {.name = "drift-blend", .setup = setup_blend, .frame = drift_blend},
    {.name = "drift-indirect", .setup = setup_indirect, .frame = drift_indirect},
    {.name = "drift-mapped", .setup = setup_mapped, .frame = drift_mapped},
    {.name = "drift-waiting", .frame = drift_waiting},
    {.name = "drift-unsaved", .setup = setup_unsaved, .frame = drift_indirect},
    {.name = "unsaved", .setup = setup_unsaved, .frame = unsaved},
    {0},
};
