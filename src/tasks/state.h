/* A session's life, and the changes to its profile that all tasks make. */
#ifndef PT_TASKS_STATE_H
#define PT_TASKS_STATE_H
#include "tasks/internal.h"

/* One without a profile. NULL, with *err set, on failure. */
struct pt_session *pt_session_new(struct pt_error *err);
/* One with a new profile, whose tasks are all wanted. Nothing is started. With a NULL path it is
 * never saved. */
struct pt_session *pt_session_create(struct pt_settings settings, const char *path, bool replace,
                                     struct pt_error *err);
/* The same, and it logs in to the settings' device. */
struct pt_session *pt_session_begin(const struct pt_settings *wanted, const char *path,
                                    bool replace, struct pt_error *err);
bool pt_session_connect(struct pt_session *session, struct pt_error *err);

/* Adds a copy of a record to the profile. */
bool pt_session_add(struct pt_session *session, const struct pt_record *record,
                    struct pt_error *err);
/* Moves a record there, for an operation's `take`. */
enum pt_taking pt_session_take(struct pt_session *session, struct pt_record *record,
                               struct pt_error *err);
/* The same for a log, progress or suggestion record. Any other is dropped. */
enum pt_taking pt_session_take_note(struct pt_session *session, struct pt_record *record,
                                    struct pt_error *err);
/* Adds the machine of a greeted connection, and is false if the profile has another. */
bool pt_session_note_machine(struct pt_session *session, struct pt_error *err);
/* Adds the frame that is held as a launch, unless it is there already. */
bool pt_session_note_launch(struct pt_session *session, struct pt_error *err);
/* Makes it the capture for later work. */
void pt_session_use_capture(struct pt_session *session, const struct pt_capture *capture);

/* Does nothing before there is a frame. */
bool pt_session_save(struct pt_session *session, struct pt_error *err);
void pt_session_set_state(struct pt_session *session, enum pt_task_id task,
                          enum pt_task_state state, const char *message);
/* Ends the running task, if there is one. */
void pt_session_end_task(struct pt_session *session, enum pt_task_state state, const char *message);
void pt_session_cancel_queued(struct pt_session *session, const char *message);
/* The state of a task whose operation ended in that way. */
enum pt_task_state pt_task_state_after(const struct pt_result *result);
#endif
