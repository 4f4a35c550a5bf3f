/* Each record fits one atomic write to the FIFO, so that several processes can share it, and so
 * that a full one drops whole records. */
#include "agent/layer/live/output.h"

#include "agent/layer/core/output.h"
#include "agent/layer/core/setup.h"
#include "agent/layer/live/ring.h"
#include "base/map.h"

#include <stdio.h>
#include <string.h>

enum {
    MOST_NAMES = 4096,
    NAME_BYTES = 120,
    MOST_COSTS = 240, /* of up to 14 bytes */
};

/* A name or a track that the host has yet to hear of. */
struct news {
    uint32_t id;
    char group[16], text[NAME_BYTES];
};

pthread_mutex_t pt_live_mutex = PTHREAD_MUTEX_INITIALIZER;
static struct pt_map known;
static PT_VEC(struct news) unsent;
static struct pt_pass_costs costs;
static uint32_t dropped;

static void send_names(void)
{
    size_t sent = 0;
    PT_EACH (news, &unsent) {
        if (!pt_output_send(*news->group
                                ? PT_RECORD(TRACK, .track = {news->id, .group = news->group,
                                                             .name = news->text})
                                : PT_RECORD(NAME, .name = {news->id, news->text})))
            break;
        sent++;
    }
    if (sent)
        memmove(unsent.items, unsent.items + sent, (unsent.count - sent) * sizeof *unsent.items);
    unsent.count -= sent;
}

static uint32_t introduce(const char *group, const char *text)
{
    struct news news = {.id = pt_id_of(*group ? pt_id_of(0, group) : 0, text)};
    if (pt_map_get(&known, news.id))
        return news.id;
    /* Labels that count frames would use up memory without end. */
    if (known.used >= MOST_NAMES && strcmp(text, "(others)") != 0)
        return introduce(group, "(others)");
    snprintf(news.group, sizeof news.group, "%s", group);
    snprintf(news.text, sizeof news.text, "%s", text);
    if (PT_APPEND(&unsent, news))
        pt_map_put(&known, news.id, &known);
    send_names();
    return news.id;
}

uint32_t pt_live_name(const char *text)
{
    return introduce("", text);
}

uint32_t pt_live_track(const char *group, const char *name)
{
    return pt_setup()->trace ? introduce(group, name) : 0;
}

void pt_live_event(uint32_t track, uint32_t name, uint64_t start_ns, uint64_t end_ns)
{
    struct pt_live_ring *ring = track ? pt_live_ring_open() : NULL;
    if (!ring)
        return;
    const uint64_t count = ring->event_count;
    ring->events[count % PT_RING_EVENTS] = (struct pt_ring_event){track, name, start_ns, end_ns};
    PT_RING_SET(ring->event_count, count + 1);
}

static void send_costs(uint32_t frames)
{
    send_names();
    costs.frames = frames;
    if (costs.names.count || frames)
        dropped += !pt_output_send(PT_RECORD(PASS_COSTS, .pass_costs = costs));
    costs.names.count = costs.total_ns.count = 0;
}

void pt_live_pass_cost(uint32_t name, uint64_t duration_ns)
{
    for (size_t i = 0; i < costs.names.count; i++) {
        if (costs.names.items[i] == name) {
            costs.total_ns.items[i] += duration_ns;
            return;
        }
    }
    if (costs.names.count == MOST_COSTS)
        send_costs(0);
    if (PT_RESERVE(&costs.names, 1) && PT_APPEND(&costs.total_ns, duration_ns))
        costs.names.items[costs.names.count++] = name;
}

void pt_live_flush(uint32_t frames)
{
    send_costs(frames);
    if (dropped && pt_output_send(PT_RECORD(DROPPED, .dropped = {dropped})))
        dropped = 0;
}
