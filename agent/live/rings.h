/* Takes the shared memory of each process that the layer follows. Never blocks. */
#ifndef PT_LIVE_RINGS_H
#define PT_LIVE_RINGS_H
#include "agent/common/live_ring.h"
#include "base/vec.h"

#include <sys/types.h>

/* One process. */
struct pt_ring_link {
    int connection;
    pid_t pid;
    const struct pt_live_ring *ring; /* NULL until it has come */
    bool ended;                      /* it will write no more */
};

/* False if no new process waits. */
bool pt_rings_accept(int listener, struct pt_ring_link *out);
/* Brings `ring` and `ended` up to date. */
void pt_ring_link_check(struct pt_ring_link *link);
void pt_ring_link_close(struct pt_ring_link *link);

/* The first of the `written` items that is neither read nor overwritten. */
static inline uint64_t pt_ring_oldest_unread(uint64_t read, uint64_t written, uint64_t ring_size)
{
    return PT_MAX(read, written - PT_MIN(written, ring_size));
}
#endif
