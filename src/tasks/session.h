/* Makes a frame profile: runs its tasks on a device, one after another, and saves it after each.
 * The frame stays held until the session is finished. The caller's poll loop drives it. Only
 * finishing waits for the device, and the log-in to a remote one (device/prompts.h), which any call
 * that queues a task may need. */
#ifndef PT_TASKS_SESSION_H
#define PT_TASKS_SESSION_H
#include "analysis/shown_picture.h"
#include "base/file.h"
#include "model/shader_facts.h"

#include <poll.h>

struct pt_session;
struct pt_trial;

/* Starts the agent and the first task, after validation if the device is new or has changed. The
 * file is created once there is a frame; one that exists is refused now, unless `replace` is set.
 * A path that ends in '/' is the folder for a file named after the app, frame and time. NULL, with
 * *err set, on failure. */
struct pt_session *pt_session_start(const struct pt_settings *settings, const char *path,
                                    bool replace, struct pt_error *err);
/* Opens a saved profile. Nothing is started, and the file is not written, until a rerun. */
struct pt_session *pt_session_open(const char *path, struct pt_error *err);
/* The same, but any other kind of profile is refused. */
struct pt_session *pt_session_open_frame(const char *path, struct pt_error *err);
/* Cancels what is left, lets go of the frame, waits for its capture unless a signal comes, and
 * saves. The profile stays readable. False, with *err set, if it could not be saved. */
bool pt_session_finish(struct pt_session *session, struct pt_error *err);
void pt_session_free(struct pt_session *session);

/* A manual start ends with another profile than it began with. */
const struct pt_profile *pt_session_profile(const struct pt_session *session);
/* Some task is running. False for a reopened profile, whatever states its file holds. */
bool pt_session_busy(const struct pt_session *session);
/* That task is queued or running. */
bool pt_session_is_under_way(const struct pt_session *session, enum pt_task_id task);
/* Its task Capture is done. */
bool pt_session_has_frame(const struct pt_session *session);
/* The agent holds that frame, as far as is known. */
bool pt_session_holds(const struct pt_session *session);
/* The agent's last suggestion for that setting, or NULL. Its advice is not clean. */
const struct pt_suggestion *pt_session_suggestion(const struct pt_session *session,
                                                  enum pt_setting setting);
/* How the frame that was last exported differs from the profile's; or "". */
const char *pt_session_export_caveat(const struct pt_session *session);
/* Where a task comes in the order in which they run, from 0. */
unsigned pt_task_place(enum pt_task_id id);

const char *pt_session_path(const struct pt_session *session);

enum pt_device_state {
    PT_DEVICE_CONNECTED, /* tasks can run on it now */
    PT_DEVICE_OFFLINE,   /* the next task logs in to it */
    PT_DEVICE_LOST,      /* its link or its agent ended unasked; the next task tries again */
    PT_DEVICE_ELSEWHERE, /* the profile is from a machine that the user has never named */
};

enum pt_device_state pt_session_device(const struct pt_session *session);
/* As -d takes it. Clean. */
const char *pt_session_device_name(const struct pt_session *session);
/* Gives an opened live or system profile another budget. Its file stays as it is. */
void pt_session_set_budget(struct pt_session *session, uint64_t budget_ns);
/* Shows Android's stages as its four classic ones, and changes no file either. */
void pt_session_set_classic(struct pt_session *session, bool classic);
/* Says where an opened profile's capture is, in place of what its file says. */
bool pt_session_use_device(struct pt_session *session, const char *name, struct pt_error *err);
/* The user's consent to start the app again, where no faithful capture has the frame. */
void pt_session_allow_relaunch(struct pt_session *session);
/* The task that last failed, or could not be queued, lacked only that. */
bool pt_session_needs_consent(const struct pt_session *session);
/* Then this says why no capture would do: one line, which may quote the device. */
const char *pt_session_capture_lack(const struct pt_session *session);
/* False if it has no frame, or its device is elsewhere. */
bool pt_session_may_connect(const struct pt_session *session, struct pt_error *err);

/* These four change the profile: make a new summary afterwards.
 * Cancels a queued or running task; the later ones still run. */
void pt_session_cancel(struct pt_session *session, enum pt_task_id task);
/* Queues a task again that failed, was cancelled, or never finished. Capture cannot be rerun. */
bool pt_session_rerun(struct pt_session *session, enum pt_task_id task, struct pt_error *err);

/* Queues all such tasks. */
bool pt_session_resume(struct pt_session *session, struct pt_error *err);

enum pt_export {
    PT_EXPORT_GFXR,
    PT_EXPORT_RENDERDOC,
};

/* Queues the task PT_TASK_EXPORT, which writes a file on this machine. Once it is done, its message
 * is the file's absolute path. */
bool pt_session_export(struct pt_session *session, enum pt_export what, const char *path,
                       bool replace, struct pt_error *err);

/* Queues the task PT_TASK_DRAWS, which adds the draws of a render pass to the profile and its file.
 */
bool pt_session_count_draws(struct pt_session *session, const struct pt_work *pass,
                            struct pt_error *err);
/* Queues the task PT_TASK_HARDWARE, which adds the driver's counters for a pass alone to the
 * profile and its file. */
bool pt_session_sample_pass(struct pt_session *session, const struct pt_work *pass,
                            struct pt_error *err);
/* Queues the task PT_TASK_PICTURE. */
bool pt_session_fetch_picture(struct pt_session *session, struct pt_picture_wish wish,
                              struct pt_error *err);
/* What that task last gave, or NULL. It lasts until the task is done again. */
const struct pt_shown_picture *pt_session_picture(const struct pt_session *session);

/* Queues the task PT_TASK_EXPLAIN, which adds the experiments on a render pass to the profile and
 * its file. `rounds` is within the bounds of model/limits.h. */
bool pt_session_explain(struct pt_session *session, const struct pt_work *pass, uint32_t rounds,
                        struct pt_error *err);
/* The same, and they also time its draws and pipelines one by one. */
bool pt_session_time_draws(struct pt_session *session, const struct pt_work *pass, uint32_t rounds,
                           struct pt_error *err);
/* Queues the task PT_TASK_SHADERS, which fetches the SPIR-V of a stage, or of all if that is NULL,
 * from the frame. Once it is done, its message is the folder's absolute path. */
bool pt_session_save_shaders(struct pt_session *session, const struct pt_work *stage,
                             const char *folder, bool replace, struct pt_error *err);
/* Beside the profile: where the view saves shaders, and the user edits them. */
struct pt_path pt_session_shader_folder(const struct pt_session *session);
/* Queues the task PT_TASK_INSPECT, which fetches the code of those shaders, and the executables of
 * those pipelines. Once it is done, they are the session's facts, until it is queued again. */
bool pt_session_inspect(struct pt_session *session, const pt_strings *shaders,
                        const pt_u32s *pipelines, struct pt_error *err);
const struct pt_shader_facts *pt_session_shader_facts(const struct pt_session *session);
/* Queues the task PT_TASK_TRIAL, which times the frame with and without that SPIR-V in place of a
 * shader. Its result lasts in the same way; see tasks/trial.h. */
bool pt_session_try_shader(struct pt_session *session, uint32_t pipeline, const char *id,
                           const pt_bytes *code, struct pt_error *err);
const struct pt_trial *pt_session_trial(const struct pt_session *session);

/* Gives a stage a name, in the profile and its file; "" takes it back. Make a new summary
 * afterwards.
 */
bool pt_session_name_stage(struct pt_session *session, const struct pt_work *stage,
                           const char *name, struct pt_error *err);

/* ---- Manual start ---- */

/* The latest thumbnail while the app runs, also in live bars; or NULL. It lasts until the next
 * pump. `came_ns` may be NULL. */
const struct pt_preview *pt_session_preview(const struct pt_session *session, uint64_t *came_ns);

struct pt_triggers {
    uint32_t captured, missed, pending;
    uint32_t later; /* the frames that pt_session_next has yet to give */
    bool finishing;
    bool measuring; /* the app stands still meanwhile */
};

/* The app is running, or about to, and the next two functions have an effect. */
bool pt_session_awaits_trigger(const struct pt_session *session);
void pt_session_trigger(struct pt_session *session);
/* Stops the app once the pending frames are measured; called again, at once. */
void pt_session_stop_app(struct pt_session *session);
struct pt_triggers pt_session_triggers(const struct pt_session *session);
/* Why measuring may have changed the app's contents, while it waits for the user to say whether it
 * shall run on; else NULL. Clean. */
const char *pt_session_question(const struct pt_session *session);
void pt_session_answer(struct pt_session *session, bool runs_on);
/* The session of the next frame that was taken, or NULL. It takes over the link and the rest of
 * them, so finish `before` afterwards. With `measure`, its tasks start if they have not run. */
struct pt_session *pt_session_next(struct pt_session *before, bool measure);

/* ---- The poll loop ---- */

/* What to poll for; the descriptor is -1 when there is nothing to wait for. */
struct pollfd pt_session_poll(const struct pt_session *session);
/* The same for another passtime that asks for the capture of the held frame. */
struct pollfd pt_session_poll_others(const struct pt_session *session);

enum pt_change {
    PT_CHANGE_NONE,
    PT_CHANGE_PROGRESS, /* only a task's progress or log; a summary stays valid */
    PT_CHANGE_RESULTS,  /* make a new summary before using the old one again */
};

/* Call it when poll reports on either descriptor. */
enum pt_change pt_session_pump(struct pt_session *session);
/* News for the user, such as who has the GPU, given once. Clean. False if there is none. */
bool pt_session_take_announcement(struct pt_session *session, char *text, size_t size);
/* The same for news that the device's cache has evicted captures; all other news is dropped. Call
 * it after pt_session_finish, which brings the capture that most often causes it. */
bool pt_session_take_eviction(struct pt_session *session, char *text, size_t size);
#endif
