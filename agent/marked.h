/* The copy of a capture that the replayer runs: cut after one frame, which has markers round it. */
#ifndef PT_AGENT_MARKED_H
#define PT_AGENT_MARKED_H
#include "base/file.h"
#include "wire/protocol.h"

struct pt_marked {
    struct pt_path path;
    pt_strings gpus; /* that it was made on */
    bool presents;   /* or need not, being a range of submits */
    bool too_new;    /* it has calls that the replayer drops without a word */
    bool rebind;     /* set by the caller, on learning that it was made on another GPU */
};

/* Makes the copy, unless it is one of the last two. NULL, with *err set, on failure. */
struct pt_marked *pt_marked_copy(const struct pt_replay_request *request, const char *replayer,
                                 struct pt_error *err);
#endif
