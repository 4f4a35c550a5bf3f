/* passtime-steps STEP...: opens a window, and does these in turn. For tests of hangs and endings.
 *
 *   draw=N    presents so many frames       open     opens one more window, and draws there
 *   sleep=MS  sleeps outside Vulkan         close    closes the newest window
 *   wait=MS   waits for a fence in vain     stop     stops itself with SIGSTOP
 *   kill      kills itself with SIGKILL */
#include "agent/sample/kit/flags.h"
#include "tests/cases/frame.h"

#include <signal.h>
#include <string.h>

static struct window windows[4];
static uint32_t window_count;

static void draw(uint32_t frames)
{
    static uint32_t n;
    NEED(window_count > 0);
    struct window *window = &windows[window_count - 1];
    for (uint32_t i = 0; i < frames; i++) {
        VkCommandBuffer commands = begin_frame(++n);
        const uint32_t index = acquire_image(window, n);
        record_show(commands, window, index, "Final", n);
        submit_batch((struct batch){end_commands(commands), window->acquired[n % IN_FLIGHT],
                                    window->drawn[index], gpu.fences[n % IN_FLIGHT]});
        present_image(window, index);
    }
}

static void open_next(void)
{
    NEED(window_count < KIT_COUNT(windows));
    windows[window_count] = (struct window){0};
    open_window(&windows[window_count], SIDE >> window_count);
    window_count++;
}

static void wait_in_vain(uint32_t duration_ms)
{
    VkFence fence = make_fence(false);
    NEED(vkWaitForFences(gpu.device, 1, &fence, VK_TRUE, duration_ms * UINT64_C(1000000)) ==
         VK_TIMEOUT);
}

static uint32_t amount_of(const char *step)
{
    return kit_parse_count(strchr(step, '=') + 1, 1000000, step);
}

static void take(const char *step)
{
    if (strncmp(step, "draw=", 5) == 0)
        draw(amount_of(step));
    else if (strncmp(step, "sleep=", 6) == 0)
        sleep_ms(amount_of(step));
    else if (strncmp(step, "wait=", 5) == 0)
        wait_in_vain(amount_of(step));
    else if (strcmp(step, "open") == 0)
        open_next();
    else if (strcmp(step, "close") == 0 && window_count)
        close_window(&windows[--window_count]);
    else if (strcmp(step, "stop") == 0)
        raise(SIGSTOP);
    else if (strcmp(step, "kill") == 0)
        raise(SIGKILL);
    else
        kit_exit(KIT_USAGE, "cannot take the step '%s'", step);
}

int main(int argc, char **argv)
{
    open_instance();
    open_device((struct device_needs){0});
    open_next();
    for (int i = 1; i < argc; i++)
        take(argv[i]);
    OK(vkDeviceWaitIdle(gpu.device));
    return 0;
}
