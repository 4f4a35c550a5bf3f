/* A capture of an app's frame, made on the side by GFXReconstruct's layer. Whatever goes wrong with
 * it only gives a reason why there is none. */
#ifndef PT_AGENT_GFXR_CAPTURE_H
#define PT_AGENT_GFXR_CAPTURE_H
#include "agent/app/app.h"
#include "agent/gfxr/capture_file.h"

/* All zeroes is an app of which none is wanted. */
struct pt_capturing {
    bool active;                 /* the app is started with the capture layer */
    struct pt_error off;         /* why it is not, though a capture was wanted and might be had */
    struct pt_error cause;       /* what that layer printed */
    struct pt_path folder;       /* where it writes */
    bool due;                    /* a frame was held, and its capture has not been looked for */
    struct pt_held held;         /* that frame; no strings */
    bool to_tell;                /* the host is owed one of these: */
    struct pt_capture_file kept; /* if it has a path */
    struct pt_error missed;      /* else */
};

/* Puts the capture layer into an empty launch, unless GFXReconstruct is absent or unusable. */
void pt_capturing_prepare(struct pt_capturing *capturing, const struct pt_app *app,
                          struct pt_launch *launch);
/* Whether the capture layer may be why an app that has ended or stalled gave no frame. */
bool pt_capturing_is_suspect(const struct pt_capturing *capturing, const struct pt_app *app);
/* Tells the host that such an app is started again without it. Call it before the app is stopped.
 */
void pt_capturing_give_up(struct pt_capturing *capturing, const struct pt_app *app);

/* For the app's frame, which has just been held. Clears `due` if no capture can be of that frame.
 */
void pt_capturing_expect(struct pt_capturing *capturing, const struct pt_app *app);
/* The layer ends its file only after the frame is let go. Waits for that, if one is due, and moves
 * the file into the cache. False only when cancelled. */
bool pt_capturing_finish(struct pt_capturing *capturing, struct pt_app *app, struct pt_error *err);
/* Sends the capture record or notice that is owed, if any. */
void pt_capturing_tell(struct pt_capturing *capturing);
/* Removes the files that were not kept. */
void pt_capturing_tidy(const struct pt_capturing *capturing);
#endif
