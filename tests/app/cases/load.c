/* Frames that are costly, long or large. */
#include <stdio.h>

#include "tests/app/cases/cases.h"

enum {
    /* Each gives about 10 ms on lavapipe with two cores. */
    COSTLY_DISPATCH_ROUNDS = 700,
    COSTLY_VERTEX_ROUNDS = 6400,
    COSTLY_VERTICES = 3000,

    TINY_SIDE = 4,
    MIB = 1 << 20,
    MAX_BUFFER_MIB = 64,
};

/* Orders one pass on the canvas after another, and holds up nothing else. */
static void attachment_barrier(VkCommandBuffer cmd)
{
    const VkPipelineStageFlags output = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT;
    const VkMemoryBarrier barrier = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT,
    };
    vkCmdPipelineBarrier(cmd, output, output, 0, 1, &barrier, 0, NULL, 0, NULL);
}

/* The render area stays whole, so that a driver is free to merge this with the pass before. */
static void record_scissored_pass(const struct app *app, VkCommandBuffer cmd, const char *label,
                                  uint32_t vertices, uint32_t vertex_rounds)
{
    const struct stage_pass pass = {
        .load = true, .unguarded = true, .vertex_rounds = vertex_rounds};
    attachment_barrier(cmd);
    stage_begin(app, cmd, label);
    stage_begin_rendering(app, cmd, &pass);
    stage_draw(app, cmd, &pass);
    kit_set_viewport(cmd, (VkExtent2D){TINY_SIDE, TINY_SIDE});
    vkCmdDraw(cmd, vertices, 1, 0, 0);
    vkCmdEndRendering(cmd);
    stage_end(app, cmd);
}

/* One buffer whose stages may overlap: "Costly dispatch" 65536, "Cheap dispatch" 64, "Costly pass"
 * 3, "Cheap pass" 3 (16 samples), "Costly geometry" 3000 (16000 samples), and "Cheap fill". */
static void cheap_after_costly(struct app *app)
{
    const struct stage_dispatch costly_dispatch = {
        .groups = APP_MAX_GROUPS,
        .rounds = COSTLY_DISPATCH_ROUNDS,
        .unguarded = true,
    };
    const struct stage_dispatch cheap_dispatch = {.groups = 1, .storage = 1, .unguarded = true};
    const struct stage_pass costly_pass = {
        .draws = 1,
        .unguarded = true,
        .fragment_rounds = STAGE_COSTLY_FRAGMENT_ROUNDS,
    };
    VkCommandBuffer cmd = queues_begin(app);
    stage_transition(cmd, &app->canvas, VK_IMAGE_LAYOUT_UNDEFINED,
                     VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL);
    stage_dispatch(app, cmd, "Costly dispatch", &costly_dispatch);
    stage_dispatch(app, cmd, "Cheap dispatch", &cheap_dispatch);
    stage_pass(app, cmd, "Costly pass", &costly_pass);
    record_scissored_pass(app, cmd, "Cheap pass", 3, 0);
    record_scissored_pass(app, cmd, "Costly geometry", COSTLY_VERTICES, COSTLY_VERTEX_ROUNDS);
    stage_begin(app, cmd, "Cheap fill");
    vkCmdFillBuffer(cmd, app->storage[2].buffer, 0, 256, 1);
    stage_end(app, cmd);
    submit_last(app, cmd);
}

/* One submit of --count passes, "Pass 1" and so on, of 3 vertices each. All but the first are
 * 16x16. */
static void many(struct app *app)
{
    VkCommandBuffer cmd = queues_begin(app);
    for (uint32_t i = 0; i < app->count; i++) {
        char label[32];
        snprintf(label, sizeof label, "Pass %u", i + 1);
        stage_pass(app, cmd, label,
                   &(struct stage_pass){.draws = 1, .load = i > 0, .side = i > 0 ? 16 : 0});
    }
    submit_last(app, cmd);
}

/* A xorshift generator, whose output no general compressor can shorten. */
static void fill_with_noise(uint64_t *words, size_t count, uint64_t *state)
{
    for (size_t i = 0; i < count; i++) {
        *state ^= *state << 13;
        *state ^= *state >> 7;
        *state ^= *state << 17;
        words[i] = *state;
    }
}

static void setup_big(struct app *app)
{
    uint64_t state = UINT64_C(0x9E3779B97F4A7C15);
    for (uint32_t left_mib = app->count; left_mib > 0;) {
        uint32_t mib = left_mib < MAX_BUFFER_MIB ? left_mib : MAX_BUFFER_MIB;
        const VkBufferCreateInfo info = {
            .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
            .size = (VkDeviceSize)mib * MIB,
            .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT,
        };
        struct kit_buffer buffer = kit_buffer_create(&app->gpu, &info,
                                                     VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
                                                         VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
        void *words;
        KIT_CHECK(vkMapMemory(app->gpu.device, buffer.memory, 0, VK_WHOLE_SIZE, 0, &words));
        fill_with_noise(words, info.size / sizeof state, &state);
        vkUnmapMemory(app->gpu.device, buffer.memory);
        left_mib -= mib;
    }
}

/* One submit: pass "Draw" 3. The app also holds --count MiB of noise, which a capture must save. */
static void big(struct app *app)
{
    VkCommandBuffer cmd = queues_begin(app);
    stage_pass(app, cmd, "Draw", &(struct stage_pass){.draws = 1});
    submit_last(app, cmd);
}

/* Four passes of a few milliseconds, with one small shader, so that a replay starts quickly. The
 * pass "Scaled" has --count draws, and costs in proportion. */
static void scaled(struct app *app)
{
    static const char *const labels[] = {"First", "Scaled", "Third", "Fourth"};
    VkCommandBuffer cmd = queues_begin(app);
    for (uint32_t i = 0; i < KIT_COUNT(labels); i++)
        stage_pass(
            app, cmd, labels[i],
            &(struct stage_pass){.draws = i == 1 ? app->count : 6 + i, .fragment_rounds = 6});
    submit_last(app, cmd);
}

const struct app_case load_cases[] = {
    {.name = "cheap-after-costly", .frame = cheap_after_costly},
    {.name = "scaled", .frame = scaled, .default_count = 10},
    {.name = "many", .frame = many, .default_count = 200},
    {.name = "big", .setup = setup_big, .frame = big, .default_count = 64},
    {0},
};
