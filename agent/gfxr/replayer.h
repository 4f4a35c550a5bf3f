/* Runs GFXReconstruct's replayer, with our layer in it. */
#ifndef PT_AGENT_GFXR_REPLAYER_H
#define PT_AGENT_GFXR_REPLAYER_H
#include "agent/app/watch.h"
#include "agent/gfxr/replay.h"

struct pt_replayer {
    struct pt_replay_run run;
    struct pt_watch watch;
    uint64_t progress_ns;
};

/* Each replays target->capture, with target->env. They block, and give up when cancelled.
 * *replayer must not move until pt_replayer_stop, which is due also after a failure. */

/* Returns once the frame is held. */
bool pt_replayer_hold(struct pt_replayer *replayer, const struct pt_target *target,
                      pt_jobs early_jobs, struct pt_error *err);
/* Returns at its end, with the run to be judged. `env` is what loads RenderDoc's layer. */
bool pt_replayer_run_for_renderdoc(struct pt_replayer *replayer, const struct pt_target *target,
                                   const pt_strings *env, struct pt_error *err);
void pt_replayer_stop(struct pt_replayer *replayer);
#endif
