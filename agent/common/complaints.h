/* Reads gfxrecon-replay's log. It only warns when it skips part of a capture, and then succeeds. */
#ifndef PT_COMMON_COMPLAINTS_H
#define PT_COMMON_COMPLAINTS_H

enum pt_complaint {
    PT_COMPLAINT_NONE,
    PT_COMPLAINT_DOUBT,     /* the replay may differ from the app */
    PT_COMPLAINT_SKIPPED,   /* it does differ */
    PT_COMPLAINT_EXTENSION, /* one that the app used was left out */
};

/* Sets *text to the message without the log's prefix, unless there is no complaint. */
enum pt_complaint pt_complaint_in(const char *line, const char **text);
#endif
