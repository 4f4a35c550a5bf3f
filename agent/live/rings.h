/* Where the reader gets the ring of each process that the layer follows. No call blocks. */
#ifndef PT_LIVE_RINGS_H
#define PT_LIVE_RINGS_H
#include "agent/common/live_ring.h"
#include "base/error.h"
#include "wire/records.h"

#include <sys/types.h>

/* One process. */
struct pt_ring_link {
    int connection;
    pid_t pid;
    const struct pt_live_ring *ring; /* NULL until it has come */
    bool ended;                      /* it will write no more */
    uint64_t as_of_ns;               /* of a copy: the time of the app that it shows; else 0 */
};

struct pt_stall_watch;

/* Looks at the app's threads while a frame runs long, as agent/stalls/stall_watch.h describes. */
struct pt_stall_source {
    struct pt_stall_watch *(*open)(const struct pt_ring_link *link, bool with_stacks);
    void (*set_held)(struct pt_stall_watch *watch, bool held);
    bool (*next)(struct pt_stall_watch *watch, struct pt_record *out);
    void (*finish)(struct pt_stall_watch *watch);
    void (*close)(struct pt_stall_watch *watch);
};

struct pt_ring_source {
    /* Optional. Gives a descriptor for `accept`; or -1, with *err set. */
    int (*listen)(const char *folder, struct pt_error *err);
    /* False if no new process waits. */
    bool (*accept)(int listener, struct pt_ring_link *out);
    /* Brings `ring` and `ended` up to date. */
    void (*check)(struct pt_ring_link *link);
    void (*close)(struct pt_ring_link *link);
    const struct pt_stall_source *stalls; /* or NULL */
    /* Optional: turns a time on our clock into one on the app's. */
    uint64_t (*time_of)(uint64_t own_ns);
    uint32_t spare_ids; /* the windows' ids up to this one are left to others */
};

/* The first of the `written` items that is neither read nor overwritten. */
static inline uint64_t pt_ring_oldest_unread(uint64_t read, uint64_t written, uint64_t ring_size)
{
    return PT_MAX(read, written - PT_MIN(written, ring_size));
}
#endif
