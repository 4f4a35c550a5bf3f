/* The methods on a held frame. On Android that is a capture, which each run replays. */
#ifndef PT_ANDROID_HOLD_H
#define PT_ANDROID_HOLD_H
#include "wire/protocol.h"

/* Takes what the request owns. */
bool pt_android_hold(struct pt_hold_request *request, struct pt_error *err);
bool pt_android_run(const pt_jobs *jobs, struct pt_error *err);
void pt_android_release(bool runs_on);

/* Whether a manual app has to run on, so that the changes to the phone must stay. */
bool pt_android_keeps_app(void);
/* Gives such an app up once the request's idle time is over. Returns as for pt_channel_next. */
uint64_t pt_android_hold_on_idle(uint64_t idle_ns);
#endif
