/* Ways round the faults of Mesa's CPU driver. Each does nothing on another driver. */
#ifndef PT_LAYER_LAVAPIPE_H
#define PT_LAYER_LAVAPIPE_H
#include "agent/layer/recording.h"

/* Lavapipe writes a stamp only when it next rasterises, while vertex work, dispatches and copies
 * run at once. Their time would go to whichever stage came before. Call this after a start stamp,
 * and the stamps so far are written before the stage begins. */
void pt_lavapipe_settle_stamps(const struct pt_recording *recording);

/* Lavapipe 22.3 crashes when a query begins after a push and before any graphics pipeline is
 * bound. Call this at the start of a primary. */
void pt_lavapipe_allow_queries(const struct pt_recording *recording);
#endif
