/* Makes a frame profile: runs its tasks on a device, one after another, and saves it after each.
 * No call waits for the device; the caller's poll loop drives it. */
#ifndef PT_SESSION_SESSION_H
#define PT_SESSION_SESSION_H
#include "model/profile.h"

#include <poll.h>

struct pt_session;

/* Starts the agent and the first task. The file is created once there is a capture; one that
 * exists is refused now, unless `replace` is set. A path that ends in '/' is the folder for a file
 * named after the app, frame and time. NULL, with *err set, on failure. */
struct pt_session *pt_session_start(const struct pt_settings *settings, const char *path,
                                    bool replace, struct pt_error *err);
/* Opens a saved profile. Nothing is started, and the file is not written, until a rerun. */
struct pt_session *pt_session_open(const char *path, struct pt_error *err);
/* Cancels what is left, saves, and waits briefly for the agent to clean up and end. The profile
 * stays readable. False, with *err set, if it could not be saved. */
bool pt_session_finish(struct pt_session *session, struct pt_error *err);
void pt_session_free(struct pt_session *session);

const struct pt_profile *pt_session_profile(const struct pt_session *session);
/* Some task is running. False for a reopened profile, whatever states its file holds. */
bool pt_session_busy(const struct pt_session *session);

const char *pt_session_path(const struct pt_session *session);

enum pt_device_state {
    PT_DEVICE_CONNECTED, /* tasks can run on it now */
    PT_DEVICE_LOST,      /* its agent ended unasked; a rerun starts another */
    PT_DEVICE_ELSEWHERE, /* the profile is from another machine */
};

enum pt_device_state pt_session_device(const struct pt_session *session);

/* These two change the profile: make a new summary afterwards.
 * Cancels a queued or running task; the later ones still run. */
void pt_session_cancel(struct pt_session *session, enum pt_task_id task);
/* Queues a task again that failed, was cancelled, or never finished. Capture cannot be rerun. */
bool pt_session_rerun(struct pt_session *session, enum pt_task_id task, struct pt_error *err);

/* What to poll for; the descriptor is -1 when there is nothing to wait for. */
struct pollfd pt_session_poll(const struct pt_session *session);

enum pt_change {
    PT_CHANGE_NONE,
    PT_CHANGE_PROGRESS, /* only a task's progress or log; a summary stays valid */
    PT_CHANGE_RESULTS,  /* make a new summary before using the old one again */
};

/* Call it when poll reports on that descriptor. */
enum pt_change pt_session_pump(struct pt_session *session);
#endif
