/* Windows, and the order of presents. */
#include "tests/cases/cases.h"

/* Three frames in flight. */
static void plain(struct run run)
{
    start_plainly();
    EACH_FRAME (n, run)
        usual_frame(n);
}

/* As with a present thread that lags: a frame is acquired and submitted before the last is
 * presented. */
static void late_present(struct run run)
{
    start_plainly();
    main_window.lag = 1;
    uint32_t last = 0;
    EACH_FRAME (n, run) {
        record_scene_and_sim(begin_frame(n));
        uint32_t index = send_frame(n, gpu.fences[n % IN_FLIGHT]);
        if (n > 1)
            present_image(&main_window, last);
        last = index;
    }
    present_image(&main_window, last);
}

/* To 96x96. 0: a frame before frame 60. 1: at its start. 2: between its submits. */
static void resize(struct run run)
{
    start_plainly();
    VkCommandBuffer first =
        begin_commands(make_primary(), VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT);
    record_scene_and_sim(first);
    end_commands(first);
    EACH_FRAME (n, run) {
        if (run.variant < 2 && n == EVENT_FRAME - 1 + (uint32_t)run.variant)
            size_window(&main_window, 96);
        submit_batch((struct batch){first});
        if (run.variant == 2 && n == EVENT_FRAME)
            size_window(&main_window, 96);
        begin_frame(n);
        end_frame(n);
    }
}

/* A second window, 32x32, drawn by Tool. 0: one present for both. 1: a submit and a present each.
 */
static void two_windows(struct run run)
{
    start_plainly();
    struct window tool;
    open_window(&tool, 32);
    VkCommandBuffer own[IN_FLIGHT] = {make_primary(), make_primary(), make_primary()};
    EACH_FRAME (n, run) {
        record_scene_and_sim(begin_frame(n));
        uint32_t index[2] = {send_frame(n, 0)};
        if (run.variant)
            present_image(&main_window, index[0]);
        index[1] = acquire_image(&tool, n);
        record_show(begin_commands(own[n % IN_FLIGHT], 0), &tool, index[1], "Tool", n);
        submit_batch((struct batch){end_commands(own[n % IN_FLIGHT]), tool.acquired[n % IN_FLIGHT],
                                    tool.drawn[index[1]], gpu.fences[n % IN_FLIGHT]});
        if (run.variant)
            present_image(&tool, index[1]);
        else
            present_together(&main_window, &tool, index);
    }
}

/* Each frame also opens a second window, draws Tool in it, and closes the one before. */
static void popups(struct run run)
{
    start_plainly();
    struct window popup[2];
    VkCommandBuffer c = make_primary();
    EACH_FRAME (n, run) {
        usual_frame(n);
        struct window *w = &popup[n % 2];
        open_window(w, 32);
        if (n > 1)
            close_window(&popup[(n - 1) % 2]);
        uint32_t index = acquire_image(w, 0);
        record_show(begin_commands(c, 0), w, index, "Tool", n);
        submit_batch((struct batch){end_commands(c), w->acquired[0], w->drawn[index]});
        present_image(w, index);
    }
}

/* Every command buffer is recorded at the start, one for each image, and Sim in a secondary. */
static void recorded_once(struct run run)
{
    const VkCommandBufferUsageFlags shared = VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT;
    VkCommandBuffer frames[MOST_IMAGES] = {0};
    start_plainly();
    VkCommandBuffer sim =
        begin_commands(make_commands(gpu.pool, VK_COMMAND_BUFFER_LEVEL_SECONDARY), shared);
    record_dispatch(sim, "Sim", gpu.count, 2);
    end_commands(sim);
    for (uint32_t i = 0; i < main_window.count; i++) {
        frames[i] = begin_commands(make_primary(), shared);
        record_pass(frames[i], "Scene", 2);
        vkCmdExecuteCommands(frames[i], 1, &sim);
        record_show(frames[i], &main_window, i, "Final", 0);
        end_commands(frames[i]);
    }
    EACH_FRAME (n, run) {
        finish_fence(gpu.fences[n % IN_FLIGHT]);
        const uint32_t index = acquire_image(&main_window, n);
        submit_batch((struct batch){frames[index], main_window.acquired[n % IN_FLIGHT],
                                    main_window.drawn[index], gpu.fences[n % IN_FLIGHT]});
        present_image(&main_window, index);
    }
}

/* Shadows holds two unnamed passes (1 and 4 draws), and is opened in 0: an earlier submit, 1: the
 * frame before. */
static void spanning_label(struct run run)
{
    start_plainly();
    VkCommandBuffer opener =
        begin_commands(make_primary(), VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT);
    VkCommandBuffer closers[IN_FLIGHT] = {make_primary(), make_primary(), make_primary()};
    open_label(opener, "Shadows");
    end_commands(opener);
    EACH_FRAME (n, run) {
        if (!run.variant || n == 1)
            submit_batch((struct batch){opener});
        begin_frame(n);
        VkCommandBuffer c = begin_commands(closers[n % IN_FLIGHT], 0);
        for (uint32_t draws = 1; draws <= 4; draws += 3) {
            record_transition(c, gpu.target.handle, VK_IMAGE_LAYOUT_UNDEFINED,
                              VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL);
            begin_rendering(c, gpu.target.view, SIDE, gpu.flat, VK_ATTACHMENT_LOAD_OP_CLEAR);
            for (uint32_t i = 0; i < draws; i++)
                vkCmdDraw(c, 3, 1, 0, 0);
            vkCmdEndRendering(c);
        }
        gpu.end_label(c); /* lavapipe 22.3.6 crashes if this buffer opens another label */
        submit_batch((struct batch){end_commands(c)});
        uint32_t index = send_frame(n, gpu.fences[n % IN_FLIGHT]);
        if (run.variant && n < run.frames)
            submit_batch((struct batch){opener});
        present_image(&main_window, index);
    }
}

const struct app_case presenting_cases[] = {
    {"plain", plain},
    {"late-present", late_present},
    {"resize-before", resize, 0},
    {"resize-at-start", resize, 1},
    {"resize-inside", resize, 2},
    {"windows-together", two_windows, 0},
    {"windows-apart", two_windows, 1},
    {"popups", popups},
    {"recorded-once", recorded_once},
    {"label-submits", spanning_label, 0},
    {"label-frames", spanning_label, 1},
    {0},
};
