/* Follows the running app, for live bars and system profiles. It never waits for the GPU or for the
 * agent. The layer's lock guards all of it, and is never held across a call of the app's. */
#ifndef PT_LAYER_LIVE_H
#define PT_LAYER_LIVE_H
#include "agent/layer/device.h"
#include "agent/layer/own.h"

#define PT_LIVE_STAMPS 256 /* in one command buffer */

/* ---- output.c ---- */

/* The id of a text that the host will know. Past a limit, all new texts get the same. */
uint32_t pt_live_name(const char *text);
/* These three only gather. The first two are dropped unless the job asks for a trace. */
void pt_live_event(uint32_t track, uint32_t name, uint64_t start_ns, uint64_t end_ns);
uint32_t pt_live_track(const char *group, const char *name);
void pt_live_pass_cost(uint32_t name, uint64_t duration_ns);
/* Sends a record now, or counts it as dropped. */
bool pt_live_send(const struct pt_record *record);
/* Sends the names that the next record may use. */
void pt_live_send_names(void);
/* Sends all that was gathered, over so many frames. */
void pt_live_flush(uint32_t frames);

/* ---- calls.c ---- */

/* Where threads overlap, the time goes to the last of these that any of them is in. */
enum pt_live_part {
    PT_LIVE_APP,
    PT_LIVE_WAIT,
    PT_LIVE_UPLOAD,
    PT_LIVE_SUBMIT,
    PT_LIVE_PARTS,
};

struct pt_live_call {
    enum pt_live_part part;
    const char *name;
    uint64_t start_ns;
    bool counts;
};

/* Marks this thread as one that makes frames. The waits of any other are no part of a frame. */
void pt_live_thread_renders(void);
struct pt_live_call pt_live_enter(enum pt_live_part part, const char *name);
void pt_live_leave(const struct pt_live_call *call);
/* The rest of the block is that call. */
#define PT_LIVE_CALL(part, name)                                                                   \
    __attribute__((cleanup(pt_live_leave), unused)) const struct pt_live_call pt_call =            \
        pt_live_enter(PT_LIVE_##part, name)
/* Returns the time now, and gives all the time so far that went to each part. */
uint64_t pt_live_totals(uint64_t totals_ns[PT_LIVE_PARTS]);

/* ---- buffers.c ---- */

/* Each of its passes ends at a stamp, and starts at the stamp before. */
struct pt_live_buffer {
    VkCommandBuffer handle;
    struct pt_device *device;
    struct pt_live_pool *pool;
    bool can_stamp; /* a primary, for a queue that has timestamps and can reset them */
    VkQueryPool queries;
    struct pt_own_buffer copies; /* lavapipe's stamps, since reading a query there waits */
    volatile uint64_t *copied;

    pt_u32s labels; /* the open regions' names */
    bool fresh_label, wants_label, in_pass, suspending;
    bool unmeasurable; /* a pass spans its start or its end, or there was no memory */
    uint32_t open;     /* the name of the pass that has yet to get its stamp; or 0 */
    pt_u32s passes;    /* their names */

    uint32_t running;    /* submits whose stamps have not been read */
    uint64_t last_stamp; /* as last read, to tell new results from old */
};

struct pt_live_buffer *pt_live_buffer_of(VkCommandBuffer handle);
/* Makes them, unless it has them. False on failure. */
bool pt_live_make_queries(struct pt_live_buffer *buffer);
/* The stamp before each pass and after the last, in ticks; the first is 0 on lavapipe. False until
 * a new set is there. */
bool pt_live_read_stamps(struct pt_live_buffer *buffer, uint64_t *ticks);
void pt_live_free_buffers(const struct pt_device *device);

/* ---- executions.c ---- */

/* The buffer's stamps are about to be lost: reads them if they are there. */
void pt_live_retire(struct pt_live_buffer *buffer);
/* Counts the executions so far. */
uint64_t pt_live_submitted(void);

/* What the GPU did in one execution. */
struct pt_live_work {
    bool measured;
    uint64_t busy_ns; /* that no earlier one overlaps */
    uint32_t top_pass;
    uint64_t top_pass_ns;
};

/* Takes the oldest, if it has finished or `give_up` is set. False if it takes none. */
bool pt_live_next_work(bool give_up, struct pt_live_work *out);
/* Forgets how the clock of a device that is going stood. */
void pt_live_untie(void);
/* Counts those taken. */
uint64_t pt_live_taken(void);

/* ---- windows.c ---- */

/* Gives finished work to its frames, and sends those that are whole. With `all`, waits for none. */
void pt_live_advance(bool all);
/* Whether the app has presented through our own swapchain. */
bool pt_live_is_headless(void);
/* Call it while the device still exists. */
void pt_live_forget_device(const struct pt_device *device);
#endif
