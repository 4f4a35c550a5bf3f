/* The phone's perfetto, and the GPU driver's data sources. All that this changes or starts is taken
 * back through undo.h. */
#ifndef PT_ANDROID_TRACING_H
#define PT_ANDROID_TRACING_H
#include "agent/android/packages.h"
#include "android/perfetto.h"
#include "android/sources.h"

struct pt_app_starter {
    const struct pt_package *app;
    /* Optional, in place of a plain start. It may be called again, with no layer: NULL. */
    bool (*start)(void *context, const char *layer, const char *its_package, struct pt_error *err);
    void *context;
};

/* Turns on tracing and the driver's sources, starts the target's app if `starter` is given, and
 * fills the available tracks. Free *sources after a failure too. */
bool pt_tracing_prepare(struct pt_sources *sources, const struct pt_target *target,
                        const struct pt_app_starter *starter, struct pt_error *err);
/* Lets the driver offer its sources in apps that start from now on, if it has any. */
bool pt_tracing_enable_driver(bool *supported, struct pt_error *err);
/* As pt_tracing_prepare, with no app and no tracks. *why_not is for counters that are missing. */
bool pt_tracing_find_sources(struct pt_sources *sources, const char **why_not,
                             struct pt_error *err);
bool pt_tracing_start(const pt_bytes *config, struct pt_error *err);
bool pt_tracing_runs(bool *runs, struct pt_error *err);
/* Asks it to end; it then takes a moment to write the rest. */
bool pt_tracing_stop(struct pt_error *err);
/* Calls `pause` between its looks, and fails if that does, or if the end does not come. */
bool pt_tracing_await_end(bool (*pause)(void *context, struct pt_error *err), void *context,
                          struct pt_error *err);
/* Feeds the finished trace to the reader, and sets *bytes to its size. */
bool pt_tracing_fetch(struct pt_perfetto *reader, uint64_t *bytes, struct pt_error *err);
#endif
