/* Takes the place of kit/window.c and gl.c on Android, where only an app can have a window. */
#include "agent/sample/gl.h"
#include "agent/sample/kit/fail.h"
#include "agent/sample/kit/window.h"

static _Noreturn void refuse(void)
{
    kit_exit(KIT_USAGE, "this build has no window and no OpenGL; pass --headless");
}

void sample_gl_run(const struct sample_options *options)
{
    (void)options;
    refuse();
}

struct kit_window *kit_window_open(const char *title, VkExtent2D size)
{
    (void)title, (void)size;
    refuse();
}

void kit_window_close(struct kit_window *window)
{
    (void)window;
}

VkSurfaceKHR kit_window_create_surface(const struct kit_window *window, VkInstance instance)
{
    (void)window, (void)instance;
    refuse();
}

// NOLINTNEXTLINE(readability-non-const-parameter)
bool kit_window_poll(struct kit_window *window, bool *resized)
{
    (void)window, (void)resized;
    refuse();
}
