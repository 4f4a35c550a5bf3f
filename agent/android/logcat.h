/* Follows the phone's log from now on, without clearing it. */
#ifndef PT_ANDROID_LOGCAT_H
#define PT_ANDROID_LOGCAT_H
#include "agent/android/adb/shell.h"

#define PT_LOGCAT_TAIL 6

struct pt_logcat {
    /* Set by the caller, and optional. `level` is a letter, such as 'W'. */
    void (*on_line)(void *context, char level, const char *tag, const char *text);
    void *context;

    struct pt_adb_shell shell;
    pt_bytes unread;
    char mark[48];
    bool begun, mark_seen;
    char tail[PT_LOGCAT_TAIL][240]; /* warnings and worse */
    size_t tail_count;
};

/* Follows GFXReconstruct, the Vulkan loader and validation layer, and crashes. Stop it after a
 * failure too. */
bool pt_logcat_start(struct pt_logcat *log, struct pt_error *err);
/* Passes on what has come, once `shell.fd` has news. */
bool pt_logcat_read(struct pt_logcat *log, struct pt_error *err);
/* Passes on what comes within that time. */
bool pt_logcat_follow(struct pt_logcat *log, int duration_ms, struct pt_error *err);
/* Passes on all that was logged until now. Fails if the log does not work. */
bool pt_logcat_catch_up(struct pt_logcat *log, struct pt_error *err);
void pt_logcat_stop(struct pt_logcat *log);
/* Appends the last warnings, if there were any. */
void pt_logcat_quote(const struct pt_logcat *log, struct pt_error *err);
#endif
