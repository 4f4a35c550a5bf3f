#include "agent/live/copied_ring.h"

#include "base/clock.h"

#include <string.h>

enum {
    MOST_PIECES = 4096, /* that belong together; a whole ring needs fewer than a quarter */
    MOST_DRIFT = 5000,  /* two clocks may part by one in so many */
};

struct place {
    size_t offset, size;
};

static struct copy {
    /* Pieces gather in `incoming`, and go to `ring` together, so that it is always whole. */
    struct pt_live_ring *ring, *incoming;
    struct place places[MOST_PIECES];
    size_t count;
    uint32_t pid;
    uint64_t as_of_ns, came_ns;
    int64_t lead_ns; /* of our clock over the app's, with the least delay that was seen */
    bool accepted, ended;
} copy;

static void forget(void)
{
    free(copy.ring);
    free(copy.incoming);
    copy.ring = copy.incoming = NULL;
    copy.count = 0;
    copy.as_of_ns = 0;
    copy.accepted = copy.ended = false;
}

static void complete(uint64_t as_of_ns, uint64_t now_ns)
{
    const int64_t lead_ns = (int64_t)(now_ns - as_of_ns);
    const int64_t drift_ns = (int64_t)(pt_excess(now_ns, copy.came_ns) / MOST_DRIFT);
    for (const struct place *place = copy.places; place < copy.places + copy.count; place++)
        memcpy((char *)copy.ring + place->offset, (char *)copy.incoming + place->offset,
               place->size);
    copy.lead_ns = copy.as_of_ns ? PT_MIN(lead_ns, copy.lead_ns + drift_ns) : lead_ns;
    copy.count = 0;
    copy.as_of_ns = as_of_ns;
    copy.came_ns = now_ns;
}

bool pt_copied_ring_take(const struct pt_ring_piece *piece, uint64_t now_ns, struct pt_error *err)
{
    const size_t size = piece->bytes.count;
    if (!size || size > sizeof *copy.ring || piece->offset > sizeof *copy.ring - size ||
        copy.count == MOST_PIECES || piece->as_of_ns > INT64_MAX / 2)
        return PT_FAIL(err, "the layer sent frames that do not fit its ring; build the kit again");
    if (!copy.ring) {
        copy.ring = calloc(1, sizeof *copy.ring);
        copy.incoming = calloc(1, sizeof *copy.incoming);
        copy.pid = piece->pid;
    }
    if (!copy.ring || !copy.incoming) {
        forget();
        return PT_FAIL_MEMORY(err);
    }
    if (piece->pid != copy.pid) /* a forked child has the socket too */
        return true;
    memcpy((char *)copy.incoming + piece->offset, piece->bytes.items, size);
    copy.places[copy.count++] = (struct place){piece->offset, size};
    if (piece->as_of_ns)
        complete(piece->as_of_ns, now_ns);
    return true;
}

bool pt_copied_ring_has_window(void)
{
    return copy.ring && copy.ring->window_count;
}

void pt_copied_ring_end(void)
{
    copy.ended = copy.ring;
}

void pt_copied_ring_drop(void)
{
    if (copy.accepted)
        pt_copied_ring_end();
    else
        forget();
}

static bool accept_link(int listener, struct pt_ring_link *out)
{
    (void)listener;
    if (copy.accepted || !copy.as_of_ns)
        return false;
    copy.accepted = true;
    *out = (struct pt_ring_link){-1, (pid_t)copy.pid, .ring = copy.ring};
    return true;
}

static void check_link(struct pt_ring_link *link)
{
    link->ended = copy.ended;
    link->as_of_ns = copy.as_of_ns;
}

static void close_link(struct pt_ring_link *link)
{
    link->ring = NULL;
    forget();
}

/* Before the first piece, all that the app does is still to come. */
static uint64_t time_of(uint64_t own_ns)
{
    return copy.as_of_ns ? (uint64_t)PT_MAX((int64_t)own_ns - copy.lead_ns, 0) : 0;
}

const struct pt_ring_source pt_copied_rings = {.accept = accept_link,
                                               .check = check_link,
                                               .close = close_link,
                                               .time_of = time_of,
                                               .spare_ids = PT_MAX_WINDOWS};
