/* The few facts that stand for a saved profile in a list. */
#ifndef PT_TUI_HOME_DIGEST_H
#define PT_TUI_HOME_DIGEST_H
#include "analysis/estimate.h"
#include "wire/recording.h"

#include <time.h>

enum pt_digest_state {
    PT_DIGEST_UNREAD,
    PT_DIGEST_READ,
    PT_DIGEST_FAILED,
};

/* Holds no pointer, so that it can pass through a pipe. Its text is clean. */
struct pt_digest {
    enum pt_digest_state state;
    enum pt_profile_kind kind;
    char app[64], machine[64];
    char about[256]; /* the frame and the GPU, or why the file does not open */
    time_t created;
    struct pt_estimate total;
    bool sound, complete;
};

/* Reads the whole file, which can take long. */
struct pt_digest pt_digest_read(const char *path);
struct pt_digest pt_digest_failure(const char *reason);
#endif
