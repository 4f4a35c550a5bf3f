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
};

struct pt_stall_watch;

/* Looks at the app's threads while a frame runs long. */
struct pt_stall_source {
    /* The link must have its ring, and keep it until the watch is closed. NULL on failure. */
    struct pt_stall_watch *(*open)(const struct pt_ring_link *link, bool with_stacks);
    /* While passtime holds the app, its silence is no stall. */
    void (*set_held)(struct pt_stall_watch *watch, bool held);
    /* Gives the oldest stall record once. The caller frees it. */
    bool (*next)(struct pt_stall_watch *watch, struct pt_record *out);
    /* Describes a stall that has ended, and looks no more. Its records can still be had. */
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
};

/* The first of the `written` items that is neither read nor overwritten. */
static inline uint64_t pt_ring_oldest_unread(uint64_t read, uint64_t written, uint64_t ring_size)
{
    return PT_MAX(read, written - PT_MIN(written, ring_size));
}
#endif
