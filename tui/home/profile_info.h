/* The few facts that stand for a saved profile in a list. */
#ifndef PT_TUI_HOME_PROFILE_INFO_H
#define PT_TUI_HOME_PROFILE_INFO_H
#include "analysis/estimate.h"
#include "wire/recording.h"

#include <time.h>

enum pt_profile_info_state {
    PT_PROFILE_INFO_UNREAD,
    PT_PROFILE_INFO_READ,
    PT_PROFILE_INFO_FAILED,
};

/* Holds no pointer, so that it can pass through a pipe. Its text is clean. */
struct pt_profile_info {
    enum pt_profile_info_state state;
    enum pt_profile_kind kind;
    char app[64], machine[64];
    char about[256]; /* the frame and the GPU, or why the file does not open */
    time_t created;
    struct pt_estimate total;
    bool sound, complete;
    char change[32]; /* of Total, in a comparison, whose other facts are B's; else "" */
};

/* Reads the whole file, which can take long. */
struct pt_profile_info pt_profile_info_read(const char *path);
struct pt_profile_info pt_profile_info_failure(const char *reason);
#endif
