/* Takes the shared memory of each process that the layer follows. Never blocks. */
#ifndef PT_LIVE_RINGS_H
#define PT_LIVE_RINGS_H
#include "agent/common/live_ring.h"
#include "base/error.h"

/* One process. */
struct pt_ring_link {
    int connection;
    const struct pt_live_ring *ring; /* NULL until it has come */
    bool ended;                      /* it will write no more */
};

/* Returns the listening socket, or -1 with *err set. */
int pt_rings_listen(const char *folder, struct pt_error *err);
/* False if no new process waits. */
bool pt_rings_accept(int listener, struct pt_ring_link *out);
/* Brings `ring` and `ended` up to date. */
void pt_ring_link_check(struct pt_ring_link *link);
void pt_ring_link_close(struct pt_ring_link *link);
#endif
