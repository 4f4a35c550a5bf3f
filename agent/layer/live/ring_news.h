/* Copies what is new in the ring, for an agent that cannot see this process's memory. It takes no
 * lock, and reads the ring as the agent would. */
#ifndef PT_LAYER_LIVE_RING_NEWS_H
#define PT_LAYER_LIVE_RING_NEWS_H
#include "agent/common/live_ring.h"
#include "wire/records.h"

/* Set the first part, and zero the rest. It is as large as a ring. */
struct pt_ring_news {
    const struct pt_live_ring *ring;
    uint32_t pid;
    void (*send)(const struct pt_record *record); /* may take as long as it needs */

    uint64_t frames, events; /* that have been sent for good */
    struct pt_live_ring copy;
};

/* Sends some ring_piece records, which together bring a copy up to `now_ns`. */
void pt_ring_news_send(struct pt_ring_news *news, uint64_t now_ns);
#endif
