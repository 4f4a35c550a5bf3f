/* The rows of the timeline, indexed so that drawing costs by the cell and not by the event. */
#ifndef PT_REPORT_FRAME_TRACKS_H
#define PT_REPORT_FRAME_TRACKS_H
#include "analysis/rates.h"
#include "analysis/subtrack.h"
#include "report/item.h"

enum pt_track_kind {
    PT_TRACK_EVENTS,
    PT_TRACK_UTILISATION,
    PT_TRACK_COUNTER,
};

struct pt_frame_track {
    enum pt_track_kind kind;
    size_t counter;
    /* Of events: */
    enum pt_item_kind items;
    enum pt_work_kind work;
    uint32_t queue, depth;
    uint32_t subtrack; /* above 0 for events that overlap earlier ones */
    pt_subtrack events;
};

struct pt_frame_tracks {
    struct pt_frame_track *items;
    size_t count, capacity;
    struct pt_rates *rates;
    double end_ns; /* of the last event; 0 if none has a time */
};

/* `all` is as for pt_telling_counters. False, with no tracks, when out of memory. */
bool pt_frame_tracks_build(struct pt_frame_tracks *tracks, const struct pt_summary *summary,
                           bool all);
void pt_frame_tracks_free(struct pt_frame_tracks *tracks);
/* "" for a row that continues the one above. */
struct pt_line pt_say_frame_track(const struct pt_summary *summary,
                                  const struct pt_frame_track *track);

struct pt_track_place {
    int row; /* -1 if no row holds the event */
    size_t place;
};

struct pt_track_place pt_frame_tracks_locate(const struct pt_frame_tracks *tracks,
                                             const struct pt_summary *summary, struct pt_item item);

static inline struct pt_item pt_track_item(const struct pt_frame_track *track, size_t place)
{
    return (struct pt_item){track->items, track->events.items[place].index};
}
#endif
