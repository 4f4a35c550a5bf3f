/* The rows of the timeline, indexed so that drawing costs by the cell and not by the event. */
#ifndef PT_TUI_FRAME_TRACKS_H
#define PT_TUI_FRAME_TRACKS_H
#include "analysis/lane.h"
#include "analysis/rates.h"
#include "tui/frame/item.h"

enum pt_track_kind {
    PT_TRACK_EVENTS,
    PT_TRACK_UTILISATION,
    PT_TRACK_COUNTER,
};

struct pt_track {
    enum pt_track_kind kind;
    size_t counter;
    /* Of events: */
    enum pt_item_kind items;
    enum pt_work_kind work;
    uint32_t queue, depth;
    uint32_t lane; /* above 0 for events that overlap earlier ones */
    pt_lane entries;
};

struct pt_tracks {
    struct pt_track *items;
    size_t count, capacity;
    struct pt_rates *rates;
    double end_ns; /* of the last event; 0 if none has a time */
};

/* False, with no tracks, when out of memory. */
bool pt_tracks_build(struct pt_tracks *tracks, const struct pt_summary *summary);
void pt_tracks_free(struct pt_tracks *tracks);
/* The row that holds the event, or -1. */
int pt_tracks_locate(const struct pt_tracks *tracks, const struct pt_summary *summary,
                     struct pt_item item);

static inline struct pt_item pt_track_item(const struct pt_track *track, size_t entry)
{
    return (struct pt_item){track->items, track->entries.items[entry].index};
}
#endif
