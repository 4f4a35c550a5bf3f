/* Reads GFXReconstruct's log. The replayer only warns when it skips part of a capture, and then
 * succeeds. */
#ifndef PT_GFXR_REPLAY_LOG_H
#define PT_GFXR_REPLAY_LOG_H
#include "base/error.h"

enum pt_replay_log_kind {
    PT_REPLAY_LOG_NONE,
    PT_REPLAY_LOG_DOUBT,     /* the replay may differ from the app */
    PT_REPLAY_LOG_SKIPPED,   /* it does differ */
    PT_REPLAY_LOG_EXTENSION, /* one that the app used was left out */
};

/* Sets *text to the message without the log's prefix, unless the line is harmless. */
enum pt_replay_log_kind pt_replay_log_classify(const char *line, const char **text);
/* Keeps in *cause, which is empty at first, the earliest message that would explain a failed
 * capture or replay. */
void pt_gfxr_note_cause(const char *line, struct pt_error *cause);
#endif
