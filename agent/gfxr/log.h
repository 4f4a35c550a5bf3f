/* Reads GFXReconstruct's log. The replayer only warns when it skips part of a capture, and then
 * succeeds. */
#ifndef PT_AGENT_GFXR_LOG_H
#define PT_AGENT_GFXR_LOG_H
#include "base/error.h"

enum pt_complaint {
    PT_COMPLAINT_NONE,
    PT_COMPLAINT_DOUBT,     /* the replay may differ from the app */
    PT_COMPLAINT_SKIPPED,   /* it does differ */
    PT_COMPLAINT_EXTENSION, /* one that the app used was left out */
};

/* Sets *text to the message without the log's prefix, unless there is no complaint. */
enum pt_complaint pt_complaint_in(const char *line, const char **text);
/* Keeps in *cause, which is empty at first, the earliest message that would explain a failed
 * capture or replay. */
void pt_gfxr_note_cause(const char *line, struct pt_error *cause);
#endif
