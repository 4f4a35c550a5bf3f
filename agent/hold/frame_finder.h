/* Runs an app until our layer holds the frame that was asked for: by number, after a time, or at
 * the host's trigger. */
#ifndef PT_AGENT_FRAME_FINDER_H
#define PT_AGENT_FRAME_FINDER_H
#include "agent/app/previews.h"
#include "agent/gfxr/capture.h"
#include "agent/live/reader.h"

/* One app, from its start to its stop. It must not move. */
struct pt_frame_finder {
    struct pt_app app;
    struct pt_preview_joiner previews;
    struct pt_capturing capturing;
    struct pt_live_reader *reader; /* NULL unless the app is followed */
    unsigned triggers;             /* of the host's, that have not had their answer */
    bool takes_frames;             /* else it only follows the app */
    bool owes_captures;            /* live bars asked for them, and have no window yet */
    bool finishing;
    bool requested; /* the layer has a trigger, which has given neither a frame nor a notice */
    uint64_t requested_ns, held_ns;
    bool has_shown;   /* frames or live records to the host, so it cannot be started again */
    bool following;   /* a request is open that takes live records */
    pt_bytes backlog; /* of those, packed, for the next such request */
};

/* Listens for the host's triggers from now on. Call pt_frame_finder_stop afterwards, always. */
void pt_frame_finder_init(struct pt_frame_finder *finder, const struct pt_target *target,
                          bool takes_frames);
bool pt_frame_finder_start(struct pt_frame_finder *finder, const struct pt_hold_request *request,
                           struct pt_error *err);
/* Blocks, and gives up when cancelled. A manual one may succeed with no frame held. */
bool pt_frame_finder_await(struct pt_frame_finder *finder, const struct pt_hold_request *request,
                           struct pt_error *err);
/* For an app whose frame has been let go, and that runs on. */
void pt_frame_finder_resume(struct pt_frame_finder *finder);
/* Leaves `capturing` with what the host is yet to be told. */
void pt_frame_finder_stop(struct pt_frame_finder *finder);
#endif
