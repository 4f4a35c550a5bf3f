/* Lays out the system view, and takes its keys and its mouse. */
#include "report/frames.h"
#include "tasks/formats.h"
#include "tui/common/hitch_page.h"
#include "tui/system/system.h"

#define SYSTEM(pointer) PT_OWNER(pointer, struct pt_system_screen, view)

static const struct pt_span nowhere = {NAN, NAN};

static void system_arrange(struct pt_view *view, struct pt_rect room)
{
    struct pt_system_screen *system = SYSTEM(view);
    const int top = system->warnings.count ? 2 : 1, body = room.height - top;
    const struct pt_split_layout layout = {.body = {0, top, room.width, body},
                                           .timelines = 1,
                                           .usual_rows = body - PT_MAX(6, body / 4)};
    system->area = room;
    pt_split_arrange(&system->split, layout);
    pt_axis_arrange(&system->axis, system->split.areas[PT_PANEL_TIMELINE],
                    room.width >= 110 ? 34 : 26);
}

static void system_draw(const struct pt_view *view)
{
    pt_system_draw(SYSTEM(view));
}

static void on_filter(void *system)
{
    pt_system_fill(system);
}

static void export(struct pt_system_screen *system)
{
    const struct pt_export_format *format = &pt_export_formats[PT_FORMAT_PERFETTO];
    struct pt_path written;
    struct pt_error err;
    const bool ok =
        pt_export_start(system->session, format, pt_export_free_path(system->session, format).text,
                        false, &written, &err);
    pt_ui_open_message(system->ui, ok ? "Exported to" : "Export failed",
                       ok ? written.text : err.message);
}

/* With no event selected, it measures what is in view. */
static void measure(struct pt_system_screen *system)
{
    const bool had = !isnan(system->axis.range.end_ns);
    system->anchor = had || !system->event ? nowhere : system->event->span;
    pt_system_set_range(system, had || system->event ? system->anchor : system->axis.shown);
}

static bool go_back(struct pt_system_screen *system)
{
    if (!isnan(system->axis.range.end_ns)) {
        measure(system);
    } else if (*system->filter.text) {
        *system->filter.text = '\0';
        pt_system_fill(system);
    } else if (system->event) {
        system->event = NULL;
    } else {
        return false;
    }
    return true;
}

static bool move(struct pt_system_screen *system, enum pt_key_action action)
{
    int row = system->cursor;
    if (!pt_scroll_act(&row, system->axis.rows - 1, system->axis.plot.height, action))
        return pt_axis_act(&system->axis, action, system->event ? system->event->span : nowhere);
    pt_system_select(system, row, row < system->cursor ? -1 : 1, PT_NO_EVENT);
    return true;
}

static bool has_frame(const struct pt_system_screen *system)
{
    const struct pt_indexed_track *track = pt_system_track(system);
    return track && track->window && system->event;
}

static void write_cause(struct pt_page *page, const void *context)
{
    const struct pt_system_screen *system = context;
    const struct pt_window_bars *window = pt_system_track(system)->window;
    pt_page_write_hitch(page, system->tracks.trace, window,
                        &window->bars.items[system->event->index]);
}

static bool system_act(struct pt_view *view, enum pt_key_action action)
{
    struct pt_system_screen *system = SYSTEM(view);
    switch (action) {
    case PT_ACT_NEXT_EVENT:
    case PT_ACT_PREVIOUS_EVENT:
        pt_system_step(system, action == PT_ACT_NEXT_EVENT ? 1 : -1);
        return true;
    case PT_ACT_MEASURE:
        measure(system);
        return true;
    case PT_ACT_FILTER:
        system->ui->prompt =
            (struct pt_prompt){"Find", &system->filter, on_filter, .context = system};
        return true;
    case PT_ACT_EXPORT:
        export(system);
        return true;
    case PT_ACT_UNFOLD:
        if (!has_frame(system))
            return move(system, action);
        pt_ui_open_text(system->ui, "Cause", write_cause, system);
        return true;
    case PT_ACT_DEVICE:
        pt_ui_open_text(system->ui, "Device", pt_system_write_device, system);
        return true;
    case PT_ACT_TASKS:
        pt_ui_open_text(system->ui, "The app's output", pt_page_write_lines,
                        &system->profile->tasks[PT_TASK_CAPTURE].log);
        return true;
    case PT_ACT_WARNINGS:
        pt_ui_open_text(system->ui, "Warnings", pt_page_write_warnings, &system->warnings);
        return true;
    case PT_ACT_BACK:
        return go_back(system);
    default:
        return pt_split_act(&system->split, action) || move(system, action);
    }
}

static void point_at_timeline(struct pt_system_screen *system, const struct pt_pointer *pointer)
{
    struct pt_axis *axis = &system->axis;
    const enum pt_axis_change change = pt_axis_point(axis, pointer);
    const int row = axis->top + pointer->y - axis->plot.y;
    const pt_subtrack *subtrack = pt_system_subtrack(system, row);
    if (change == PT_AXIS_MEASURED) {
        system->anchor = nowhere;
        pt_system_set_range(system, axis->range);
    } else if (change == PT_AXIS_CLICKED && row < axis->rows) {
        pt_system_select(system, row, 1,
                         subtrack ? pt_tracks_event_at(axis, subtrack, pointer->x) : PT_NO_EVENT);
    }
}

static bool system_point(struct pt_view *view, const struct pt_pointer *pointer)
{
    if (pt_split_point(&SYSTEM(view)->split, pointer) == PT_PANEL_TIMELINE)
        point_at_timeline(SYSTEM(view), pointer);
    return true;
}

static bool system_has_action(const struct pt_view *view, enum pt_key_action action)
{
    (void)view;
    return action != PT_ACT_RECORD;
}

static const struct pt_hint *system_hints(const struct pt_view *view)
{
    static const struct pt_hint hints[2][12] = {
        {{PT_ACT_LEFT, PT_ACT_RIGHT, "pan"},
         {PT_ACT_ZOOM_IN, PT_ACT_ZOOM_OUT, "zoom"},
         {PT_ACT_NEXT_EVENT, PT_ACT_PREVIOUS_EVENT, "event"},
         {PT_ACT_MEASURE, PT_ACT_NONE, "measure"},
         {PT_ACT_FILTER, PT_ACT_NONE, "find"},
         {PT_ACT_UP, PT_ACT_DOWN, "track"},
         {PT_ACT_FIT, PT_ACT_NONE, "fit"},
         {PT_ACT_ZOOM_TO_SELECTION, PT_ACT_NONE, "zoom to"},
         {PT_ACT_NEXT_PANEL, PT_ACT_NONE, "panel"},
         {PT_ACT_EXPORT, PT_ACT_NONE, "export"}},
        {{PT_ACT_UP, PT_ACT_DOWN, "scroll"},
         {PT_ACT_NEXT_PANEL, PT_ACT_NONE, "panel"},
         {PT_ACT_MAXIMISE, PT_ACT_NONE, "maximise"},
         {PT_ACT_SHRINK, PT_ACT_GROW, "split"}},
    };
    return hints[SYSTEM(view)->split.focus == PT_PANEL_DETAILS];
}

static const struct pt_view_ops system_ops = {
    .scope = PT_SCOPE_SYSTEM,
    .has_action = system_has_action,
    .mouse_help = PT_SPLIT_MOUSE_HELP,
    .arrange = system_arrange,
    .draw = system_draw,
    .act = system_act,
    .point = system_point,
    .hints = system_hints,
};

bool pt_system_show(struct pt_ui *ui, struct pt_session *session, struct pt_error *err)
{
    const struct pt_profile *profile = pt_session_profile(session);
    struct pt_system_screen system = {
        {&system_ops},
        ui,
        session,
        profile,
        .warnings = pt_trace_warnings(profile, false),
        .frames = pt_frames_of_window(pt_frames_main_window(&profile->trace)),
        .anchor = nowhere,
        .axis.range = nowhere,
        .split.details = {pt_system_write_details, .context = &system}};
    const bool ok =
        pt_track_index_build(&system.tracks, &profile->trace) && pt_system_fill(&system);
    system.axis.end_ns = system.tracks.end_ns;
    if (ok)
        pt_ui_run(ui, &system.view);
    PT_VEC_FREE(&system.rows);
    pt_strings_free(&system.warnings);
    pt_track_index_free(&system.tracks);
    return ok || PT_FAIL_MEMORY(err);
}
