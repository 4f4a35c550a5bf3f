/* Replays a capture with our layer in it, once for each job, and judges each replay. */
#ifndef PT_COMMON_REPLAY_H
#define PT_COMMON_REPLAY_H
#include "agent/common/marked.h"

/* One run of GFXReconstruct's replayer. */
struct pt_replay_run {
    const struct pt_marked *marked;
    struct pt_job job;
    bool lenient; /* leave out the extensions that the layers lack */
    uint32_t watchdog_s;
    void *context;
    void (*on_record)(void *context, const struct pt_record *record);
    void (*on_line)(void *context, const char *line);
    bool finished, failed; /* set by on_record: the frame is over; the layer has given up */

    /* Set by the replayer: */
    bool hung, ended_well;
    struct pt_error ending; /* such as "gfxrecon-replay exited with code 1" */
    struct pt_error quote;  /* its last output, after a line break; or "" */
};

/* How to run it on one kind of device. */
struct pt_replayer {
    bool (*check)(struct pt_error *err); /* that it is installed; comes first */
    /* Whether it ignores a call with that id without a word. May be NULL. */
    bool (*drops_call)(uint32_t id);
    /* False if the run could not be made, or was cancelled. */
    bool (*run)(const struct pt_replayer *self, struct pt_replay_run *run, struct pt_error *err);
    const pt_strings *env; /* NULL, or what adds another tool's layer on Linux */
};

bool pt_replay_jobs(struct pt_replayer replayer, const struct pt_replay_request *request,
                    struct pt_error *err);

/* Has RenderDoc capture the frame, and fails if the replay then lacked work. The host gets its log,
 * and none of its records. `advice` says what to do about extensions that RenderDoc lacks. */
bool pt_replay_for_renderdoc(struct pt_replayer replayer, const struct pt_replay_request *request,
                             const char *advice, struct pt_error *err);
#endif
