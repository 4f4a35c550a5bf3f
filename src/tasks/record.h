/* Runs one recording, for a live or a system profile, and appends it to its file twice a second.
 * The caller's poll loop drives it. Only starting waits for the device, to log in to a remote one.
 * The recording is the profile's first task, which holds the app's log, and the reason after a
 * failure. */
#ifndef PT_TASKS_RECORD_H
#define PT_TASKS_RECORD_H
#include "tasks/session.h"

#define PT_LIVE_BARS 65536 /* the plan's most_bars, for live bars */
#define PT_MOST_SLOW_CAPTURES 5

struct pt_trace_recorder;

struct pt_recorder_plan {
    const struct pt_settings *settings; /* with its kind */
    const char *path;                   /* as for pt_session_start */
    bool replace;
    size_t most_bars;         /* see struct pt_trace */
    uint64_t capture_over_ns; /* a slower frame sets off a capture; 0 for never */
};

enum pt_recorder_state {
    PT_RECORDER_STARTING, /* the agent has not begun, perhaps since another user has the GPU */
    PT_RECORDER_RUNNING,  /* it has sent progress that is no announcement, or some of a recording */
    PT_RECORDER_STOPPING,
    PT_RECORDER_ENDED,
};

/* The file is created with the first frame, event or sample. NULL, with *err set, on failure. */
struct pt_trace_recorder *pt_recorder_start(const struct pt_recorder_plan *plan,
                                            struct pt_error *err);
/* Asks the agent to finish, which is a normal end. Called again, it ends the recording at once. */
void pt_recorder_stop(struct pt_trace_recorder *recorder);
/* Stops it, waits briefly for its last records, and saves. The profile stays readable. False, with
 * *err set, if it could not be saved. */
bool pt_recorder_finish(struct pt_trace_recorder *recorder, struct pt_error *err);
void pt_recorder_free(struct pt_trace_recorder *recorder);

/* For its profile, path, device and announcements; once it has ended, also for exports. After
 * pt_recorder_finish, pt_session_next gives a frame profile for each frame that was taken. */
struct pt_session *pt_recorder_session(const struct pt_trace_recorder *recorder);
enum pt_recorder_state pt_recorder_state(const struct pt_trace_recorder *recorder);
/* How long it has recorded. */
double pt_recorder_elapsed_s(const struct pt_trace_recorder *recorder);
/* Whether the device has stopped, and its trace is on the way. */
bool pt_recorder_is_fetching(const struct pt_trace_recorder *recorder);
bool pt_recorder_has_file(const struct pt_trace_recorder *recorder);
/* Saves now, and gives the file that name, which must be free or its own. */
bool pt_recorder_save_as(struct pt_trace_recorder *recorder, const char *path,
                         struct pt_error *err);

/* Takes the next frame of live bars, or begins a manual system profile. False unless it is running.
 * pt_session_triggers counts them. */
bool pt_recorder_trigger(struct pt_trace_recorder *recorder);

/* What to give to poll. The descriptor and the timeout are -1 once it has ended. */
struct pollfd pt_recorder_poll(const struct pt_trace_recorder *recorder);
int pt_recorder_timeout_ms(const struct pt_trace_recorder *recorder);
/* Call it when poll reports or times out. True if there is news to show, which is at most 15
 * times a second, and at the end. */
bool pt_recorder_pump(struct pt_trace_recorder *recorder);
#endif
