/* Starts an app with layers in it, and follows its log and its process. */
#ifndef PT_ANDROID_RUNNING_H
#define PT_ANDROID_RUNNING_H
#include "agent/android/logcat.h"
#include "agent/android/packages.h"

struct pt_running_app {
    /* Set by the caller: */
    struct pt_package app;
    const char *layer, *layer_packages; /* only for the start */
    const char *process; /* the one that matters; NULL or "" for the app's main one */
    void (*on_line)(void *context, char level, const char *tag, const char *text); /* optional */
    void *context;

    struct pt_logcat log;
    uint64_t started_ns;
    struct pt_path loaded; /* the names of layers, each after a line end */
    bool seen, ended;      /* its process */
};

/* Enables the layer, and starts the app as pt_package_start does. It is stopped when the changes
 * are taken back. Call pt_logcat_stop on its log afterwards, also after a failure. */
bool pt_running_app_start(struct pt_running_app *running, const pt_strings *argv,
                          struct pt_error *err);
/* Follows the log for a moment, and looks for the process. */
bool pt_running_app_step(struct pt_running_app *running, struct pt_error *err);
/* Whether Android's loader has said that it put that layer into the app. */
bool pt_running_app_has_loaded(const struct pt_running_app *running, const char *layer);
#endif
