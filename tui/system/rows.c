/* The timeline's rows, the search among them, and what is selected. */
#include "tui/system/system.h"

#include <string.h>

static bool track_matches(const struct pt_strip *strip, const char *text)
{
    return strcasestr(strip->info.name, text) || strcasestr(strip->info.group, text) ||
           strcasestr(strip->info.key, text);
}

static bool event_matches(const struct pt_system *system, const struct pt_strip *strip,
                          size_t event)
{
    return strcasestr(
        strip->window ? pt_say_event(&system->set, strip, event).text
                      : pt_recording_name(system->set.recording, strip->events.items[event].name),
        system->filter.text);
}

static bool passes(const struct pt_system *system, const struct pt_strip *strip)
{
    bool found = track_matches(strip, system->filter.text);
    for (size_t i = 0; !found && i < strip->events.count; i++)
        found = event_matches(system, strip, i);
    return found;
}

bool pt_system_fill(struct pt_system *system)
{
    const struct pt_strip *selected = pt_system_strip(system);
    const size_t selected_lane = selected ? system->rows.items[system->cursor].lane : 0;
    const char *group = NULL;
    int cursor = 0;
    system->rows.count = 0;
    PT_EACH (strip, &system->set) {
        if (!passes(system, strip))
            continue;
        if ((!group || strcmp(group, strip->info.group) != 0) &&
            !PT_APPEND(&system->rows, (struct pt_system_row){strip, true, 0}))
            return false;
        group = strip->info.group;
        cursor = strip == selected ? (int)system->rows.count : cursor;
        for (size_t lane = 0; lane < PT_MAX(strip->lanes.count, 1); lane++)
            if (!PT_APPEND(&system->rows, (struct pt_system_row){strip, false, lane}))
                return false;
    }
    system->axis.rows = (int)system->rows.count;
    if (cursor && system->event)
        pt_system_select(system, cursor + (int)selected_lane, 1, system->place);
    else
        pt_system_select(system, cursor, 1, PT_NO_ENTRY);
    return true;
}

const struct pt_strip *pt_system_strip(const struct pt_system *system)
{
    return system->rows.count ? system->rows.items[system->cursor].strip : NULL;
}

const pt_lane *pt_system_lane(const struct pt_system *system, int row)
{
    const struct pt_system_row *of =
        row >= 0 && row < (int)system->rows.count ? &system->rows.items[row] : NULL;
    return of && !of->is_heading && of->strip->lanes.count ? &of->strip->lanes.items[of->lane]
                                                           : NULL;
}

void pt_system_set_range(struct pt_system *system, struct pt_span range)
{
    const struct pt_window_bars *window = pt_frames_main_window(system->set.recording);
    system->axis.range = range;
    system->details.top = 0;
    PT_EACH (strip, &system->set)
        if (window && strip->window == window && !isnan(range.end_ns))
            system->range_frames = pt_strip_frames(&system->set, strip, range);
}

void pt_system_select(struct pt_system *system, int row, int direction, size_t place)
{
    system->event = NULL;
    system->details.top = system->cursor = 0;
    if (!system->rows.count)
        return;
    row = pt_clamp(row, 1, (int)system->rows.count - 1);
    system->cursor = system->rows.items[row].is_heading ? row + direction : row;
    const pt_lane *lane = place == PT_NO_ENTRY ? NULL : pt_system_lane(system, system->cursor);
    if (lane) {
        system->place = place;
        system->entry = pt_lane_at(lane, place);
        system->event = &system->entry;
    }
    const struct pt_lane_entry *event = system->event;
    const struct pt_span span = event ? event->span : (struct pt_span){NAN, NAN};
    pt_axis_reveal(&system->axis, span,
                   system->cursor - system->rows.items[system->cursor - 1].is_heading);
    pt_axis_reveal(&system->axis, span, system->cursor);
    if (event && !isnan(system->anchor.end_ns))
        pt_system_set_range(system, (struct pt_span){fmin(system->anchor.start_ns, span.start_ns),
                                                     fmax(system->anchor.end_ns, span.end_ns)});
}

/* The nearest after or before the selection, or else from the edge of what is in view. */
static size_t neighbour(const struct pt_system *system, int row, int direction, bool any)
{
    const pt_lane *lane = pt_system_lane(system, row);
    const struct pt_lane_entry *event = system->event;
    if (!lane)
        return PT_NO_ENTRY;
    const double from_ns = event           ? event->span.start_ns
                           : direction > 0 ? system->axis.shown.start_ns
                                           : system->axis.shown.end_ns;
    const bool own = event && row == system->cursor;
    size_t at = own ? system->place + (size_t)direction
                    : PT_MIN(pt_lane_seek(lane, 0, from_ns), lane->count - 1);
    for (; at < lane->count; at += (size_t)direction) {
        const struct pt_lane_entry entry = pt_lane_at(lane, at);
        const double ahead_ns = direction * (entry.span.start_ns - from_ns);
        /* Of those that start together, the rows come in turn. */
        const bool is_ahead = own || ahead_ns > 0 ||
                              (ahead_ns == 0 && (!event || direction * (row - system->cursor) > 0));
        if (is_ahead && (any || event_matches(system, system->rows.items[row].strip, entry.index)))
            return at;
    }
    return PT_NO_ENTRY;
}

void pt_system_step(struct pt_system *system, int direction)
{
    size_t best = PT_NO_ENTRY;
    double best_ns = 0;
    int best_row = system->cursor;
    for (int row = 0; *system->filter.text && row < (int)system->rows.count; row++) {
        const size_t place =
            neighbour(system, row, direction,
                      track_matches(system->rows.items[row].strip, system->filter.text));
        if (place == PT_NO_ENTRY)
            continue;
        const double start_ns = pt_lane_at(pt_system_lane(system, row), place).span.start_ns;
        if (best == PT_NO_ENTRY || (start_ns < best_ns) == (direction > 0)) {
            best = place;
            best_ns = start_ns;
            best_row = row;
        }
    }
    if (!*system->filter.text)
        best = neighbour(system, best_row, direction, true);
    if (best != PT_NO_ENTRY)
        pt_system_select(system, best_row, 1, best);
    else
        system->ui->message = pt_line_of("No %s event %s.", direction > 0 ? "later" : "earlier",
                                         *system->filter.text ? "matches" : "in this row");
}
