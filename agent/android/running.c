#include "agent/android/running.h"

#include "agent/android/layers.h"
#include "base/clock.h"

#include <string.h>

#define LOADED "Loaded layer "

enum {
    STEP_MS = 200,
    START_S = 5, /* in which a process appears, unless it has ended already */
};

bool pt_running_app_has_loaded(const struct pt_running_app *running, const char *layer)
{
    return strstr(running->loaded.text, pt_path_of("\n%.200s", layer).text);
}

static void on_line(void *context, char level, const char *tag, const char *text)
{
    struct pt_running_app *running = context;
    const char *name = strcmp(tag, "vulkan") == 0 ? strstr(text, LOADED) : NULL;
    if (name && !pt_running_app_has_loaded(running, name + strlen(LOADED)))
        running->loaded =
            pt_path_of("%.3000s\n%.200s", running->loaded.text, name + strlen(LOADED));
    if (running->on_line)
        running->on_line(running->context, level, tag, text);
}

bool pt_running_app_start(struct pt_running_app *running, const pt_strings *argv,
                          struct pt_error *err)
{
    running->log = (struct pt_logcat){on_line, running, .shell.fd = -1};
    *running->loaded.text = '\0';
    running->seen = running->ended = false;
    bool ok = pt_layers_enable(&running->app, running->layer, running->layer_packages, err) &&
              pt_package_stop_at_end(&running->app, err) && pt_logcat_start(&running->log, err) &&
              pt_package_start(&running->app, argv, err);
    running->started_ns = pt_now_ns();
    return ok;
}

bool pt_running_app_step(struct pt_running_app *running, struct pt_error *err)
{
    const bool named = running->process && *running->process;
    bool runs;
    if (!pt_logcat_follow(&running->log, STEP_MS, err) ||
        !pt_process_runs(named ? running->process : running->app.name, &runs, err))
        return false;
    running->seen |= runs;
    running->ended = !runs && (running->seen ||
                               (!named && pt_now_ns() - running->started_ns > START_S * PT_SECOND));
    return true;
}
