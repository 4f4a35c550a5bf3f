/* The list on which the user ticks trace options and counters. */
#include "base/patterns.h"
#include "tasks/system.h"
#include "tui/system/screens.h"

#define CHOOSER(pointer) PT_OWNER(pointer, struct chooser, view)

enum {
    ABOUT_ROWS = 4,
    NOTE_COLUMN = 27,
};

/* The first row starts the recording. A track's is_default is its tick. */
struct chooser {
    struct pt_view view;
    struct pt_ui *ui;
    pt_available_tracks available;
    struct pt_rect area, list;
    int cursor, top;
    bool confirmed;
};

static int rows_of(const struct chooser *chooser)
{
    return (int)chooser->available.count + 1;
}

static void chooser_arrange(struct pt_view *view, struct pt_rect room)
{
    struct chooser *chooser = CHOOSER(view);
    chooser->area = room;
    chooser->list = (struct pt_rect){1, 1, room.width - 1, room.height - 1 - ABOUT_ROWS};
    chooser->top =
        pt_clamp(chooser->top, chooser->cursor + 1 - chooser->list.height, chooser->cursor);
}

static void draw_about(const struct chooser *chooser)
{
    const struct pt_rect area = chooser->area;
    struct pt_page page = {
        .area = {1, area.height - ABOUT_ROWS + 1, area.width - 2, ABOUT_ROWS - 1}};
    const struct pt_track_info *track =
        chooser->cursor ? &chooser->available.items[chooser->cursor - 1] : NULL;
    pt_draw_rule(pt_rect_row(area, 0, area.height - ABOUT_ROWS, area.width),
                 !track          ? "Start"
                 : *track->units ? pt_line_of("%s, in %s", track->name, track->units).text
                                 : track->name);
    pt_page_text(&page, 0, PT_PLAIN,
                 track ? track->description
                       : "Records what is ticked. If a track is absent, the profile says why.");
    if (track && *track->absent_because)
        pt_page_print(&page, PT_WARNING, "Absent: %s.", track->absent_because);
}

static void chooser_draw(const struct pt_view *view)
{
    const struct chooser *chooser = CHOOSER(view);
    pt_draw_rule(pt_rect_row(chooser->area, 0, 0, chooser->area.width), "What to record");
    for (int row = chooser->top; row < rows_of(chooser); row++) {
        const struct pt_rect line =
            pt_rect_row(chooser->list, 0, row - chooser->top, chooser->list.width - 1);
        const enum pt_style style = row == chooser->cursor ? PT_SELECTED : PT_PLAIN;
        if (row == 0) {
            pt_draw_text(line, 0, 0, style, "[ Start ]");
            continue;
        }
        const struct pt_track_info *track = &chooser->available.items[row - 1];
        pt_draw_text(line, 0, 0, style,
                     pt_line_of("[%c] %s", track->is_default ? 'x' : ' ', track->key).text);
        pt_draw_sentence(line, NOTE_COLUMN, 0, *track->absent_because ? PT_FAINT : PT_PLAIN,
                         *track->absent_because
                             ? pt_line_of("absent: %s", track->absent_because).text
                         : pt_pattern_matches("gpu.counter.*", track->key) ? track->name
                                                                           : track->description);
    }
    pt_scroll_draw(chooser->top, rows_of(chooser), chooser->list);
    draw_about(chooser);
}

static void pick(struct chooser *chooser)
{
    if (chooser->cursor) {
        chooser->available.items[chooser->cursor - 1].is_default ^= true;
        return;
    }
    PT_EACH (track, &chooser->available)
        chooser->confirmed |= track->is_default;
    chooser->ui->leaving = chooser->confirmed;
    if (!chooser->confirmed)
        chooser->ui->message = pt_line_of("Tick something to record.");
}

static bool chooser_act(struct pt_view *view, enum pt_key_action action)
{
    struct chooser *chooser = CHOOSER(view);
    if (action == PT_ACT_OPEN)
        pick(chooser);
    else if (action == PT_ACT_BACK)
        chooser->ui->leaving = true;
    else
        return pt_scroll_act(&chooser->cursor, rows_of(chooser) - 1, chooser->list.height, action);
    return true;
}

static bool chooser_point(struct pt_view *view, const struct pt_pointer *pointer)
{
    struct chooser *chooser = CHOOSER(view);
    const int row = chooser->top + pointer->y - chooser->list.y;
    if (pointer->gesture == PT_WHEEL_UP || pointer->gesture == PT_WHEEL_DOWN) {
        chooser_act(view, pointer->gesture == PT_WHEEL_UP ? PT_ACT_UP : PT_ACT_DOWN);
    } else if (pointer->gesture == PT_PRESS && pt_rect_has(chooser->list, pointer->x, pointer->y) &&
               row < rows_of(chooser)) {
        chooser->cursor = row;
        pick(chooser);
    }
    return true;
}

static bool chooser_has_action(const struct pt_view *view, enum pt_key_action action)
{
    (void)view;
    return action == PT_ACT_OPEN || pt_action_scrolls(action);
}

static const struct pt_hint *chooser_hints(const struct pt_view *view)
{
    static const struct pt_hint hints[2][4] = {
        {{PT_ACT_OPEN, PT_ACT_NONE, "start"}, {PT_ACT_UP, PT_ACT_DOWN, "move"}},
        {{PT_ACT_OPEN, PT_ACT_NONE, "tick"},
         {PT_ACT_UP, PT_ACT_DOWN, "move"},
         {PT_ACT_FIRST, PT_ACT_NONE, "to Start"}},
    };
    return hints[CHOOSER(view)->cursor > 0];
}

static const struct pt_view_ops chooser_ops = {
    .scope = PT_SCOPE_HOME,
    .has_action = chooser_has_action,
    .mouse_help = "Click a track to tick it. The wheel scrolls.",
    .arrange = chooser_arrange,
    .draw = chooser_draw,
    .act = chooser_act,
    .point = chooser_point,
    .hints = chooser_hints,
};

bool pt_system_choose(struct pt_ui *ui, struct pt_settings *settings, struct pt_error *err)
{
    struct chooser chooser = {{&chooser_ops}, .ui = ui};
    bool ok = pt_available_tracks_fetch(&chooser.available, settings, err);
    if (ok)
        pt_ui_run(ui, &chooser.view);
    ok = ok && (chooser.confirmed || PT_FAIL(err, "you left the list, so nothing was recorded"));
    PT_EACH (track, &chooser.available)
        ok = ok &&
             (!track->is_default || pt_strings_add(&settings->target.tracks, "%s", track->key) ||
              PT_FAIL_MEMORY(err));
    pt_available_tracks_free(&chooser.available);
    return ok;
}

struct pt_trace_recorder *pt_system_start(struct pt_ui *ui, const struct pt_settings *settings,
                                          const char *path, struct pt_error *err)
{
    struct pt_settings chosen = *settings;
    const struct pt_recorder_plan plan = {&chosen, .path = path};
    chosen.target.tracks = (pt_strings){0};
    struct pt_trace_recorder *recorder =
        pt_system_choose(ui, &chosen, err) ? pt_recorder_start(&plan, err) : NULL;
    pt_strings_free(&chosen.target.tracks);
    return recorder;
}
