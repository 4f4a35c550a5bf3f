/* Turns the rings of the followed processes into the records of a recording: their windows,
 * frames and events, and the frame that does not end while no window presents. Never blocks. */
#ifndef PT_LIVE_READER_H
#define PT_LIVE_READER_H
#include "agent/live/rings.h"

#define PT_LIVE_READ_MS 50 /* how often to read it */

struct pt_live_reader;

/* The last time that the app was stopped to make way for someone else. All zeroes for none. */
struct pt_pause {
    uint64_t start_ns, end_ns;
};

struct pt_live_reader_setup {
    const char *folder; /* that has the FIFO of the layer's records */
    uint32_t window;    /* the number of the one that the user named; or 0 */
    void (*send)(void *context, const struct pt_record *record);
    void *context;
    const struct pt_pause *pause; /* or NULL. Its frames are left out */
    const struct pt_ring_source *source;
    bool no_stacks;
};

/* Call it before the app starts. NULL, with *err set, on failure. */
struct pt_live_reader *pt_live_reader_open(const struct pt_live_reader_setup *setup,
                                           struct pt_error *err);

/* These accept NULL. The first does nothing if it is called much more often than is needed. */
void pt_live_reader_read(struct pt_live_reader *reader, uint64_t now_ns);
/* Sends all that there is. Call it at the end, before the app is stopped. */
void pt_live_reader_flush(struct pt_live_reader *reader, uint64_t now_ns);
/* While passtime holds the app, its silence is no hang. */
void pt_live_reader_set_held(struct pt_live_reader *reader, bool held, uint64_t now_ns);
/* That time of ours, on the clock that the app's records have. */
uint64_t pt_live_reader_time(const struct pt_live_reader *reader, uint64_t own_ns);
void pt_live_reader_close(struct pt_live_reader *reader);
#endif
