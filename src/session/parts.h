/* What the files of a session share. */
#ifndef PT_SESSION_PARTS_H
#define PT_SESSION_PARTS_H
#include "session/experiments.h"
#include "session/journal.h"
#include "session/session.h"
#include "session/validation.h"

/* The file that an export writes, under a temporary name until it is whole. */
struct pt_download {
    enum pt_export what;
    struct pt_path path, draft;
    bool replace;
    FILE *file;
};

/* A capture of this machine's on its way to the device. */
struct pt_upload {
    FILE *file; /* NULL once all is sent */
    uint64_t left_bytes;
    struct pt_path kept; /* where the device put it */
};

struct pt_saving {
    struct pt_path folder; /* absolute */
    bool replace;
    pt_strings missing; /* the ids of the shaders that have yet to come */
};

struct pt_manual {
    PT_VEC(struct pt_capture) later; /* each is for a profile of its own */
    uint32_t asked, sent, captured, missed;
    bool listening, finishing, finished;
};

struct pt_session {
    struct pt_journal journal;
    struct pt_path first_path; /* as it was asked for */
    uint32_t number;           /* among the profiles of one manual run, from 1 */
    struct pt_path device;
    bool trusted; /* the user named the device, and not just a file */
    struct pt_connection connection;
    bool lost;
    struct pt_validation validation; /* holds the checklist, also one from the cache */
    bool checked;
    bool wanted[PT_TASK_SLOTS]; /* queued by us, unlike a task that a file merely says is queued */

    /* The running task is the profile's current one. */
    bool running, cancelling;
    unsigned step;
    uint64_t started_ns;
    struct pt_error fault;     /* why its records were refused; empty if they were not */
    struct pt_error other_gpu; /* set while its replay is on another GPU than the earlier ones */

    char announcement[512]; /* that the caller has not taken yet */
    struct pt_download download;
    struct pt_upload upload;
    struct pt_manual manual;
    struct pt_study study;
    struct pt_saving saving;
};

/* ---- session.c ---- */

/* As pt_session_start, but no task starts. */
struct pt_session *pt_session_begin(const struct pt_settings *wish, const char *path, bool replace,
                                    struct pt_error *err);
bool pt_session_can_queue(const struct pt_session *session, enum pt_task_id task,
                          struct pt_error *err);
void pt_session_queue(struct pt_session *session, enum pt_task_id task);

/* ---- tasks.c ---- */

bool pt_session_has_capture(const struct pt_session *session);
void pt_session_set_state(struct pt_session *session, enum pt_task_id task,
                          enum pt_task_state state, const char *message, uint64_t elapsed_ns);
void pt_session_end_task(struct pt_session *session, enum pt_task_state state, const char *message);
/* Ends the running task as given, and cancels those that are queued. */
void pt_session_give_up(struct pt_session *session, enum pt_task_state state, const char *message);
bool pt_session_connect(struct pt_session *session, struct pt_error *err);
struct pt_replay_request pt_session_replay_request(const struct pt_profile *profile);
/* Sends the running task's next request, or ends the task. */
void pt_session_take_step(struct pt_session *session);
void pt_session_run_next(struct pt_session *session);

/* ---- events.c ---- */

void pt_session_announce(struct pt_session *session, const char *text);

/* ---- transfer.c ---- */

/* Checks the path, and opens the draft. */
bool pt_download_begin(struct pt_download *download, enum pt_export what, const char *path,
                       bool replace, struct pt_error *err);
bool pt_download_write(struct pt_download *download, const pt_bytes *piece, struct pt_error *err);
/* Gives the file its name. `path` is absolute afterwards. */
bool pt_download_commit(struct pt_download *download, struct pt_error *err);
void pt_download_drop(struct pt_download *download);

/* Asks the agent to store the file, and sends its start. */
bool pt_upload_begin(struct pt_upload *upload, struct pt_connection *connection, const char *path,
                     struct pt_error *err);
/* Sends more, if the link has room. */
bool pt_upload_continue(struct pt_upload *upload, struct pt_connection *connection,
                        struct pt_error *err);
void pt_upload_drop(struct pt_upload *upload);

/* ---- on_request.c ---- */

/* Each asks nothing if its task is complete. */
bool pt_explain_ask(struct pt_session *session, struct pt_error *err);
bool pt_shaders_ask(struct pt_session *session, unsigned step, struct pt_error *err);
/* Sees each record of either. False, with the session's fault set, if the task cannot go on. */
bool pt_on_request_take(struct pt_session *session, const struct pt_record *record);

/* ---- manual.c ---- */

/* Sees each record of a manual capture. True if it has taken the record. */
bool pt_manual_take(struct pt_session *session, struct pt_record *record);
void pt_manual_free(struct pt_manual *manual);
#endif
