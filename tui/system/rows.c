/* The timeline's rows, the search among them, and what is selected. */
#include "tui/system/system.h"

#include <string.h>

static bool track_matches(const struct pt_indexed_track *track, const char *text)
{
    return strcasestr(track->info.name, text) || strcasestr(track->info.group, text) ||
           strcasestr(track->info.key, text);
}

static bool event_matches(const struct pt_system_screen *system,
                          const struct pt_indexed_track *track, size_t event)
{
    return strcasestr(track->window
                          ? pt_say_event(&system->tracks, track, event).text
                          : pt_trace_name(system->tracks.trace, track->events.items[event].name),
                      system->filter.text);
}

static bool passes(const struct pt_system_screen *system, const struct pt_indexed_track *track)
{
    bool found = track_matches(track, system->filter.text);
    for (size_t i = 0; !found && i < track->events.count; i++)
        found = event_matches(system, track, i);
    return found;
}

bool pt_system_fill(struct pt_system_screen *system)
{
    const struct pt_indexed_track *selected = pt_system_track(system);
    const size_t selected_subtrack = selected ? system->rows.items[system->cursor].subtrack : 0;
    const char *group = NULL;
    int cursor = 0;
    system->rows.count = 0;
    PT_EACH (track, &system->tracks) {
        if (!passes(system, track))
            continue;
        if ((!group || strcmp(group, track->info.group) != 0) &&
            !PT_APPEND(&system->rows, (struct pt_system_row){track, true, 0}))
            return false;
        group = track->info.group;
        cursor = track == selected ? (int)system->rows.count : cursor;
        for (size_t subtrack = 0; subtrack < PT_MAX(track->subtracks.count, 1); subtrack++)
            if (!PT_APPEND(&system->rows, (struct pt_system_row){track, false, subtrack}))
                return false;
    }
    system->axis.rows = (int)system->rows.count;
    if (cursor && system->event)
        pt_system_select(system, cursor + (int)selected_subtrack, 1, system->place);
    else
        pt_system_select(system, cursor, 1, PT_NO_EVENT);
    return true;
}

const struct pt_indexed_track *pt_system_track(const struct pt_system_screen *system)
{
    return system->rows.count ? system->rows.items[system->cursor].track : NULL;
}

const pt_subtrack *pt_system_subtrack(const struct pt_system_screen *system, int row)
{
    const struct pt_system_row *of =
        row >= 0 && row < (int)system->rows.count ? &system->rows.items[row] : NULL;
    return of && !of->is_heading && of->track->subtracks.count
               ? &of->track->subtracks.items[of->subtrack]
               : NULL;
}

void pt_system_set_range(struct pt_system_screen *system, struct pt_span range)
{
    const struct pt_window_bars *window = pt_frames_main_window(system->tracks.trace);
    system->axis.range = range;
    system->split.details.top = 0;
    PT_EACH (track, &system->tracks)
        if (window && track->window == window && !isnan(range.end_ns))
            system->range_frames = pt_track_frames(track, range);
}

void pt_system_select(struct pt_system_screen *system, int row, int direction, size_t place)
{
    system->event = NULL;
    system->split.details.top = system->cursor = 0;
    if (!system->rows.count)
        return;
    row = pt_clamp(row, 1, (int)system->rows.count - 1);
    system->cursor = system->rows.items[row].is_heading ? row + direction : row;
    const pt_subtrack *subtrack =
        place == PT_NO_EVENT ? NULL : pt_system_subtrack(system, system->cursor);
    if (subtrack) {
        system->place = place;
        system->entry = pt_subtrack_at(subtrack, place);
        system->event = &system->entry;
    }
    const struct pt_subtrack_event *event = system->event;
    const struct pt_span span = event ? event->span : (struct pt_span){NAN, NAN};
    pt_axis_reveal(&system->axis, span,
                   system->cursor - system->rows.items[system->cursor - 1].is_heading);
    pt_axis_reveal(&system->axis, span, system->cursor);
    if (event && !isnan(system->anchor.end_ns))
        pt_system_set_range(system, (struct pt_span){fmin(system->anchor.start_ns, span.start_ns),
                                                     fmax(system->anchor.end_ns, span.end_ns)});
}

/* The nearest after or before the selection, or else from the edge of what is in view. */
static size_t neighbour(const struct pt_system_screen *system, int row, int direction, bool any)
{
    const pt_subtrack *subtrack = pt_system_subtrack(system, row);
    const struct pt_subtrack_event *event = system->event;
    if (!subtrack)
        return PT_NO_EVENT;
    const double from_ns = event           ? event->span.start_ns
                           : direction > 0 ? system->axis.shown.start_ns
                                           : system->axis.shown.end_ns;
    const bool own = event && row == system->cursor;
    size_t at = own ? system->place + (size_t)direction
                    : PT_MIN(pt_subtrack_seek(subtrack, 0, from_ns), subtrack->count - 1);
    for (; at < subtrack->count; at += (size_t)direction) {
        const struct pt_subtrack_event entry = pt_subtrack_at(subtrack, at);
        const double ahead_ns = direction * (entry.span.start_ns - from_ns);
        /* Of those that start together, the rows come in turn. */
        const bool is_ahead = own || ahead_ns > 0 ||
                              (ahead_ns == 0 && (!event || direction * (row - system->cursor) > 0));
        if (is_ahead && (any || event_matches(system, system->rows.items[row].track, entry.index)))
            return at;
    }
    return PT_NO_EVENT;
}

void pt_system_step(struct pt_system_screen *system, int direction)
{
    size_t best = PT_NO_EVENT;
    double best_ns = 0;
    int best_row = system->cursor;
    for (int row = 0; *system->filter.text && row < (int)system->rows.count; row++) {
        const size_t place =
            neighbour(system, row, direction,
                      track_matches(system->rows.items[row].track, system->filter.text));
        if (place == PT_NO_EVENT)
            continue;
        const double start_ns =
            pt_subtrack_at(pt_system_subtrack(system, row), place).span.start_ns;
        if (best == PT_NO_EVENT || (start_ns < best_ns) == (direction > 0)) {
            best = place;
            best_ns = start_ns;
            best_row = row;
        }
    }
    if (!*system->filter.text)
        best = neighbour(system, best_row, direction, true);
    if (best != PT_NO_EVENT)
        pt_system_select(system, best_row, 1, best);
    else
        system->ui->message = pt_line_of("No %s event %s.", direction > 0 ? "later" : "earlier",
                                         *system->filter.text ? "matches" : "in this row");
}
