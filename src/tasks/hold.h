/* Operations that take hold of a session's frame, and let go of it. */
#ifndef PT_TASKS_HOLD_H
#define PT_TASKS_HOLD_H
#include "tasks/internal.h"

/* From a step: asks the agent to hold a target, with the early jobs that a profile's tasks need. */
bool pt_hold_ask(struct pt_client *client, struct pt_hold_request request,
                 const struct pt_profile *profile, struct pt_error *err);

/* Whether a profile's frame is held, or there is some way to hold it again that has not failed. */
bool pt_hold_is_possible(struct pt_session *session, enum pt_hold_source source,
                         struct pt_error *err);
/* Holds a profile's frame again, and checks that it is the same. */
void pt_hold_start(struct pt_session *session, enum pt_hold_source source);
/* Whether the session's capture is known to have the profile's frame, without a replay. */
bool pt_hold_trusts_capture(const struct pt_session *session);
/* The target for a request about the session's capture. It borrows from the session. */
struct pt_target pt_hold_capture_target(struct pt_session *session);

/* Lets go, and adds the capture, or the reason why there is none, to the profile. */
void pt_release_start(struct pt_session *session, bool runs_on);
/* False, with the reason in *err, unless the frame is on the GPU and driver of the profile. */
bool pt_hold_is_same_gpu(const struct pt_gpu *was, const struct pt_gpu *is, struct pt_error *err);
#endif
