#include "tests/cases/frame.h"

struct window main_window;

void start_with(struct device_needs needs)
{
    open_instance();
    open_device(needs);
    open_window(&main_window, SIDE);
}

void start_plainly(void)
{
    start_with((struct device_needs){0});
}

VkCommandBuffer begin_frame(uint32_t n)
{
    finish_fence(gpu.fences[n % IN_FLIGHT]);
    return begin_commands(gpu.commands[n % IN_FLIGHT], VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT);
}

uint32_t send_frame(uint32_t n, VkFence done)
{
    VkCommandBuffer c = gpu.commands[n % IN_FLIGHT];
    const uint32_t index = acquire_image(&main_window, n);
    record_show(c, &main_window, index, "Final", n);
    submit_batch((struct batch){end_commands(c), main_window.acquired[n % IN_FLIGHT],
                                main_window.drawn[index], done});
    return index;
}

void end_frame(uint32_t n)
{
    present_image(&main_window, send_frame(n, gpu.fences[n % IN_FLIGHT]));
}

void usual_frame(uint32_t n)
{
    record_scene_and_sim(begin_frame(n));
    end_frame(n);
}
