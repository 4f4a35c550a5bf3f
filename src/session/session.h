/* Makes a frame profile: runs its tasks on a device, one after another, and saves it after each.
 * No call waits for the device; the caller's poll loop drives it. */
#ifndef PT_SESSION_SESSION_H
#define PT_SESSION_SESSION_H
#include "model/profile.h"

#include <poll.h>

struct pt_session;

/* Starts the agent and the first task. The file is created once there is a capture; one that
 * exists is refused now, unless `replace` is set. NULL, with *err set, on failure. */
struct pt_session *pt_session_start(const struct pt_settings *settings, const char *path,
                                    bool replace, struct pt_error *err);
/* Cancels what is left, saves, and waits briefly for the agent to clean up and end. The profile
 * stays readable. False, with *err set, if it could not be saved at some point. */
bool pt_session_finish(struct pt_session *session, struct pt_error *err);
void pt_session_free(struct pt_session *session);

const struct pt_profile *pt_session_profile(const struct pt_session *session);
/* Some task is still queued or running. */
bool pt_session_busy(const struct pt_session *session);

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
