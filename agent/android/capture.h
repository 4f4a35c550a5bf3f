/* GFXReconstruct's capture layer in an app. */
#ifndef PT_ANDROID_CAPTURE_H
#define PT_ANDROID_CAPTURE_H
#include "agent/android/running.h"
#include "agent/gfxr/capture_file.h"

/* Sets its options, so that it writes into pt_inside_prepare's folder. `frames` is a frame's
 * number, or "". With neither that nor `triggered`, it captures everything. */
bool pt_capture_set_options(const char *folder, const char *frames, bool triggered,
                            const char *process, struct pt_error *err);
bool pt_capture_set_trigger(bool on, struct pt_error *err);

struct pt_written {
    struct pt_path path; /* from the app's folder; "" if there is no file yet */
    uint64_t bytes;
};

/* The file that it has written to, or its largest. */
bool pt_capture_look(const struct pt_package *app, struct pt_written *out, struct pt_error *err);

/* One app, from its start until the changes are taken back. It must not move. */
struct pt_phone_capturing {
    const struct pt_target *target;
    struct pt_running_app running;
    uint32_t frame; /* 0 if a trigger chooses it */
    struct pt_path copy;
    unsigned triggers; /* that have not yet had their answer */
    bool finishing, has_captured;
};

/* Starts the app, and listens for the host's triggers until pt_channel_listen is called again. */
bool pt_capture_start(struct pt_phone_capturing *capturing, const struct pt_target *target,
                      struct pt_error *err);
/* Brings it to the front again, after the replay app has had the screen. */
bool pt_capture_resume(struct pt_phone_capturing *capturing, struct pt_error *err);
/* Takes a frame into the cache. A manual one may succeed with none, and leave out->path empty. */
bool pt_capture_take(struct pt_phone_capturing *capturing, struct pt_capture_file *out,
                     struct pt_error *err);
#endif
