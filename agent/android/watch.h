/* The watch of a program on the phone: an app, or the sample in a shell. The layer listens on an
 * abstract socket. Our first connection takes its records, and each held frame calls for another.
 */
#ifndef PT_ANDROID_WATCH_H
#define PT_ANDROID_WATCH_H
#include "agent/android/packages.h"
#include "agent/app/watch.h"

struct pt_phone_program {
    const struct pt_package *app; /* NULL for the sample */
    const pt_strings *argv;       /* as for pt_package_start; of the sample, just its arguments */
    const pt_strings *env;        /* of the sample */
    const char *layers, *layer_packages; /* as for pt_layers_enable, with ours among them */
};

/* Installs our layer, gives it its setup, and starts the program. */
bool pt_phone_watch_start(struct pt_watch *watch, const struct pt_phone_program *program,
                          struct pt_setup setup, struct pt_error *err);
/* As pt_site describes. */
bool pt_phone_watch_step(struct pt_watch *watch, int wait_ms, struct pt_error *err);
bool pt_phone_give_trigger(struct pt_error *err);
bool pt_phone_withdraw_trigger(void);
void pt_phone_watch_stop(struct pt_watch *watch);

/* The app that is watched. Its name is "" for the sample. */
const struct pt_package *pt_phone_watched_app(void);
/* Whether Android's loader has said that it put that layer into the app. */
bool pt_phone_has_loaded(const char *layer);
/* Until the stop, each line of the phone's log goes there too. */
void pt_phone_watch_tap(void (*tap)(void *context, const char *tag, const char *text),
                        void *context);
/* Passes on all that has been logged until now. */
bool pt_phone_watch_catch_up(struct pt_error *err);
#endif
