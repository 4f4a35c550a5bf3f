/* Puts our queries into a recording: whichever the job's mode calls for, where they are legal.
 *
 * Timestamps and hardware counters go outside a pass, since a tile-based GPU runs what is inside
 * once for each tile. Statistics and occlusion queries go inside each subpass and each secondary:
 * that needs no inherited queries, and lets ours end where the app begins its own. */
#ifndef PT_LAYER_PROBES_H
#define PT_LAYER_PROBES_H
#include "agent/layer/recording.h"

#define PT_APP_QUERY_ACTIVE "the app's own query of that type is active"

void pt_probe_buffer_begin(struct pt_recording *recording);
void pt_probe_buffer_end(struct pt_recording *recording);

/* Round a stage, outside any pass. Takes the stage's attachments. `in_one_piece` is false when
 * secondaries or other buffers may hold part of the stage. */
void pt_probe_stage_begin(struct pt_recording *recording, struct pt_work stage, bool in_one_piece);
void pt_probe_stage_end(struct pt_recording *recording);

/* Round the commands of a stage that one buffer holds in one subpass. Ending twice is harmless. */
void pt_probe_count_begin(struct pt_recording *recording);
void pt_probe_count_end(struct pt_recording *recording);
/* Ends our query of that kind, if one is active, and marks its value as absent. */
void pt_probe_give_up(struct pt_recording *recording, enum pt_query_kind kind, const char *because);

/* No pool if the job takes no stamps, or if it cannot be done there. */
struct pt_query pt_probe_stamp(struct pt_recording *recording, bool is_end);
#endif
