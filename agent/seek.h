/* Runs an app until our layer holds the frame that was asked for: by number, after a time, or at
 * the host's trigger. */
#ifndef PT_AGENT_SEEK_H
#define PT_AGENT_SEEK_H
#include "agent/gfxr/capture.h"
#include "agent/live/feed.h"

/* One app, from its start to its stop. It must not move. */
struct pt_seeker {
    struct pt_app app;
    struct pt_capturing capturing;
    struct pt_feed *feed;   /* NULL unless the app is followed */
    struct pt_path trigger; /* a file that our layer removes as it takes a frame */
    unsigned triggers;      /* of the host's, that have not had their answer */
    bool finishing;
    bool offered; /* the file was written, and has given neither a frame nor a notice */
    uint64_t offered_ns, held_ns;
    bool has_shown;   /* frames or live records to the host, so it cannot be started again */
    bool following;   /* a request is open that takes live records */
    pt_bytes backlog; /* of those, packed, for the next such request */
};

/* Listens for the host's triggers from now on. Call pt_seeker_stop afterwards, always. */
void pt_seeker_init(struct pt_seeker *seeker, const struct pt_target *target);
bool pt_seeker_start(struct pt_seeker *seeker, const struct pt_hold_request *request,
                     struct pt_error *err);
/* Blocks, and gives up when cancelled. A manual one may succeed with no frame held. */
bool pt_seeker_await(struct pt_seeker *seeker, const struct pt_hold_request *request,
                     struct pt_error *err);
/* For an app whose frame has been let go, and that runs on. */
void pt_seeker_resume(struct pt_seeker *seeker);
/* Leaves `capturing` with what the host is yet to be told. */
void pt_seeker_stop(struct pt_seeker *seeker);
#endif
