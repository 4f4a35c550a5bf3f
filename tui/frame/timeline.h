/* The timeline of one frame. The frame's screen has one, and a comparison has two. */
#ifndef PT_TUI_FRAME_TIMELINE_H
#define PT_TUI_FRAME_TIMELINE_H
#include "report/frame_tracks.h"
#include "tui/common/tracks.h"

struct pt_timeline {
    const struct pt_summary *summary; /* borrowed */
    struct pt_frame_tracks tracks;
    struct pt_axis axis;
    struct pt_item selected; /* an event, or none */
    struct pt_item anchor;   /* the event that a range made with keys starts from */
    bool all_tracks;         /* also the counters that look like others */
};

#define PT_EMPTY_TIMELINE ((struct pt_timeline){.axis.range = {NAN, NAN}})

/* Keeps the zoom and the selection. False when out of memory. */
bool pt_timeline_show(struct pt_timeline *timeline, const struct pt_summary *summary);
/* Between all tracks and the telling ones. False when out of memory. */
bool pt_timeline_switch_tracks(struct pt_timeline *timeline);
void pt_timeline_free(struct pt_timeline *timeline);
void pt_timeline_arrange(struct pt_timeline *timeline, struct pt_rect area);
/* `awaits_times` says why there may be nothing to draw. */
void pt_timeline_draw(const struct pt_timeline *timeline, enum pt_style title_style,
                      const char *title, bool awaits_times);
/* Scrolls to the event, and stretches a range that is being measured to it. */
void pt_timeline_select(struct pt_timeline *timeline, struct pt_item event);

/* These two give what the user picked, or none, for the caller to select.
 * False: not a timeline's action. */
bool pt_timeline_act(struct pt_timeline *timeline, enum pt_key_action action,
                     struct pt_item *picked);
struct pt_item pt_timeline_point(struct pt_timeline *timeline, const struct pt_pointer *pointer);
#endif
