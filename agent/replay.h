/* A replay for another tool's sake. The host gets its log, and none of its records. */
#ifndef PT_AGENT_REPLAY_H
#define PT_AGENT_REPLAY_H
#include "wire/protocol.h"

/* What the replayer left out, also where it then failed. */
struct pt_omissions {
    struct pt_error extensions; /* with commas between them */
    struct pt_error calls;      /* the first complaint of skipped work; "" if there was none */
};

/* `env` adds the tool's layer. Extensions that the layer lacks are left out. */
bool pt_replay_for_tool(const struct pt_replay_request *request, enum pt_mode mode,
                        const pt_strings *env, struct pt_omissions *omissions,
                        struct pt_error *err);
#endif
