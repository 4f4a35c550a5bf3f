/* GFXReconstruct's capture layer in an app. */
#ifndef PT_ANDROID_CAPTURE_H
#define PT_ANDROID_CAPTURE_H
#include "agent/android/packages.h"
#include "agent/gfxr/capture.h"

/* Sets its options, so that it writes into pt_inside_prepare's folder. `frames` is a frame's
 * number, or "". With neither that nor `triggered`, it captures everything. */
bool pt_capture_set_options(const char *folder, const char *frames, bool triggered,
                            const char *process, struct pt_error *err);
bool pt_capture_pull_trigger(struct pt_error *err);

struct pt_written {
    struct pt_path path; /* from the app's folder; "" if there is no file yet */
    uint64_t bytes;
};

/* The file that it has written to last. */
bool pt_capture_look(const struct pt_package *app, struct pt_written *out, struct pt_error *err);

/* As pt_site describes. */
bool pt_capture_prepare(struct pt_capturing *capturing, const struct pt_app *app,
                        struct pt_launch *launch);
bool pt_capture_fetch(const struct pt_capturing *capturing, struct pt_error *err);
void pt_capture_explain_none(const struct pt_app *app, struct pt_error *why);
#endif
