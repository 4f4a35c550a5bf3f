/* The memory that a followed process shares with the agent. The layer writes each frame and event
 * there at once, with no system call, so that none is lost if the process freezes or is killed. The
 * agent only reads. The layout is the same in a 32-bit process.
 *
 * The layer connects to PT_RING_SOCKET, beside the FIFO of its records, and sends the memory's
 * descriptor. The connection lasts as long as the process.
 *
 * On Android nothing can be shared, so a thread of the layer sends what is new in it, and
 * passtime-adb reads a copy. */
#ifndef PT_COMMON_LIVE_RING_H
#define PT_COMMON_LIVE_RING_H
#include <stdatomic.h>
#include <stdint.h>

#define PT_RING_SOCKET "rings"

enum {
    PT_RING_WINDOWS = 256,
    PT_RING_FRAMES = 16384,
    PT_RING_EVENTS = 65536,
    PT_RING_THREADS = 8,
};

/* Where threads overlap, the time goes to the last of these that any of them is in. */
enum pt_live_part {
    PT_LIVE_APP,
    PT_LIVE_WAIT,
    PT_LIVE_UPLOAD,
    PT_LIVE_COMPILE,
    PT_LIVE_SUBMIT,
    PT_LIVE_PARTS,
};

struct pt_ring_window {
    char name[96];
    _Atomic uint32_t number, vsync;
    _Atomic uint32_t frames, swapchains;
    _Atomic uint32_t closings, frames_at_closing; /* a later window may take a closed one's place */
    _Atomic uint64_t since_ns; /* the start of its frame; 0 before its first, and while closed */
    _Atomic uint64_t totals_ns[PT_LIVE_PARTS]; /* the process's, at that time */
};

struct pt_ring_frame {
    uint32_t window, number; /* an index; counted from 1 */
    uint64_t end_ns, parts_ns[PT_LIVE_PARTS];
    /* These are written later, when the GPU's work on it has been read: */
    uint64_t gpu_ns, top_pass_ns;
    uint32_t top_pass;
    uint32_t cpu_use; /* from the start */
};

/* The main one, or one that submits or presents. */
struct pt_ring_thread {
    _Atomic uint32_t tid; /* in the process's own namespace; 0 for none */
    _Atomic uint32_t presents;
    _Atomic uint64_t seen_ns; /* the start of its last such call */
};

struct pt_ring_event {
    uint32_t track, name;
    uint64_t start_ns, end_ns;
};

struct pt_live_ring {
    /* Each counts what has been written so far. A ring overwrites its oldest. */
    _Atomic uint64_t frame_count, timed_count, event_count;
    _Atomic uint32_t window_count;

    /* The time that went to each part until `totals_at_ns`, and the part that it goes to since. */
    _Atomic uint32_t part;
    _Atomic uint64_t totals_at_ns, totals_ns[PT_LIVE_PARTS];

    _Atomic uint64_t exited_ns; /* when it called exit; or 0 */
    struct pt_ring_thread threads[PT_RING_THREADS];
    struct pt_ring_window windows[PT_RING_WINDOWS];
    struct pt_ring_frame frames[PT_RING_FRAMES];
    struct pt_ring_event events[PT_RING_EVENTS];
};

/* Enough for one writer, and far cheaper than an assignment. */
#define PT_RING_SET(field, value) atomic_store_explicit(&(field), value, memory_order_release)
#endif
