/* Lays out two of the frame view's timelines, on one scale, over the table and its details. */
#include "tui/diff/diff.h"
#include "tui/diff/internal.h"

#define DIFF(pointer) PT_OWNER(pointer, struct pt_diff_screen, view)

enum {
    LEAST_TIMELINE = 3, /* rows */
    LEAST_TABLE = 5,
    USUAL_TIMELINE = 9,
};

/* The rows of the head: the two sides, the result, and these. */
static int note_rows(const struct pt_diff *diff)
{
    return (diff->method == PT_DIFF_SHADER) + (diff->warnings.count > 0);
}

static int timeline_rows(const struct pt_diff_screen *view, int body_rows)
{
    if (view->maximised)
        return view->focus == PT_PANEL_TIMELINE ? (body_rows - 1) / 2 : 0;
    int wanted = view->timeline_rows ? view->timeline_rows : PT_MIN(body_rows / 3, USUAL_TIMELINE);
    return pt_clamp(wanted, LEAST_TIMELINE, (body_rows - LEAST_TABLE) / 2);
}

static void diff_arrange(struct pt_view *base, struct pt_rect room)
{
    struct pt_diff_screen *view = DIFF(base);
    struct pt_diff_table *changes = &view->changes;
    view->head = (struct pt_rect){0, 0, room.width, 3 + note_rows(view->comparison->diff)};
    int y = view->head.height, rows = timeline_rows(view, room.height - y);
    for (enum pt_side side = 0; side < PT_SIDES; side++, y += rows)
        pt_timeline_ops.arrange(&view->frames[side], (struct pt_rect){0, y, room.width, rows});
    int details = pt_clamp(room.width / 3, 30, 50), below = room.height - y - 1;
    bool resized = changes->area.height != below;
    view->rule = pt_rect_row(room, 0, y, room.width);
    changes->area = (struct pt_rect){0, y + 1, room.width - details, below};
    if (resized)
        pt_diff_table_select(view, changes->cursor);
    changes->top = pt_clamp(changes->top, 0, (int)changes->rows.count - (below - 1));
    pt_pager_arrange(&view->details,
                     (struct pt_rect){changes->area.width + 2, y + 1, details - 2, below});
}

static void draw_head(const struct pt_diff_screen *view)
{
    const struct pt_diff *diff = view->comparison->diff;
    int y = 0;
    for (enum pt_side side = 0; side < PT_SIDES; side++, y++) {
        pt_draw_text(view->head, 1, y, PT_ACCENT, pt_diff_headings.text[side]);
        pt_draw_name(view->head, 3, y, PT_PLAIN, pt_say_side(view->comparison, side).text);
    }
    pt_draw_sentence(view->head, 1, y++, PT_STRONG, pt_say_result(diff, pt_theme.ascii).text);
    if (diff->method == PT_DIFF_SHADER)
        pt_draw_sentence(
            view->head, 1, y++, diff->picture.verdict == PT_PICTURES_SAME ? PT_GOOD : PT_WARNING,
            pt_line_of("Picture: %s", pt_say_picture_change(&diff->picture).text).text);
    if (diff->warnings.count)
        pt_draw_sentence(view->head, 1, y, PT_WARNING,
                         pt_line_of("[%s] 1/%zu %s", pt_ui_key(view->ui, PT_ACT_WARNINGS).text,
                                    diff->warnings.count, diff->warnings.items[0])
                             .text);
}

static enum pt_style title_style(const struct pt_diff_screen *view, enum pt_panel panel)
{
    return view->focus == panel ? PT_SELECTED : PT_STRONG;
}

static void diff_draw(const struct pt_view *base)
{
    const struct pt_diff_screen *view = DIFF(base);
    struct pt_rect table = view->changes.area;
    draw_head(view);
    for (enum pt_side side = 0; side < PT_SIDES && view->frames[side].timeline.axis.area.height;
         side++) {
        pt_timeline_draw(&view->frames[side]);
        pt_draw_text(view->frames[side].timeline.axis.area, 1, 0,
                     title_style(view, PT_PANEL_TIMELINE),
                     pt_line_of(" Timeline %s ", pt_diff_headings.text[side]).text);
    }
    pt_draw_fill(view->rule, PT_FAINT, pt_theme.signs->across);
    pt_draw_text(view->rule, 1, 0, title_style(view, PT_PANEL_TABLE), " Changes ");
    int x = pt_draw_text(view->rule, table.width, 0, PT_FAINT, pt_theme.signs->tee_down);
    pt_draw_text(view->rule, x, 0, title_style(view, PT_PANEL_DETAILS), " Details ");
    if (table.height < 2)
        return;
    pt_draw_fill((struct pt_rect){table.width, table.y, 1, table.height}, PT_FAINT,
                 pt_theme.signs->down);
    pt_diff_table_draw(view);
    pt_pager_draw(&view->details);
}

/* After something was done to one timeline. */
static void keep_in_step(struct pt_diff_screen *view, enum pt_side side)
{
    const struct pt_axis *leader = &view->frames[side].timeline.axis;
    struct pt_axis *other = &view->frames[!side].timeline.axis;
    other->shown = leader->shown;
    other->zoomed = leader->zoomed;
    other->top = leader->top;
    pt_diff_table_follow(view, side);
}

static bool timelines_act(struct pt_diff_screen *view, enum pt_key_action action)
{
    enum pt_side side = pt_diff_selection(view)->judgement == PT_REMOVED ? PT_BEFORE : PT_AFTER;
    if (!pt_timeline_ops.act(&view->frames[side], action))
        return action == PT_ACT_BACK && pt_timeline_ops.act(&view->frames[!side], action);
    keep_in_step(view, side);
    return true;
}

static bool diff_act(struct pt_view *base, enum pt_key_action action)
{
    struct pt_diff_screen *view = DIFF(base);
    switch (action) {
    case PT_ACT_NEXT_PANEL:
    case PT_ACT_PREVIOUS_PANEL:
        view->focus += action == PT_ACT_NEXT_PANEL ? 1 : PT_PANEL_COUNT - 1;
        view->focus %= PT_PANEL_COUNT;
        return true;
    case PT_ACT_SHRINK:
    case PT_ACT_GROW:
        view->maximised = false;
        view->timeline_rows =
            PT_MAX(LEAST_TIMELINE, view->frames[PT_AFTER].timeline.axis.area.height +
                                       (action == PT_ACT_GROW ? 1 : -1));
        return true;
    case PT_ACT_MAXIMISE:
        view->maximised = !view->maximised;
        return true;
    case PT_ACT_WARNINGS:
    case PT_ACT_DEVICE:
        pt_ui_open_text(view->ui, "This comparison", pt_diff_write_notes, view);
        return true;
    case PT_ACT_STAGES:
        view->focus = PT_PANEL_TABLE;
        return true;
    case PT_ACT_COUNTERS: /* the frame's are the details of Total */
        pt_diff_table_select(view, 0);
        view->focus = PT_PANEL_DETAILS;
        return true;
    case PT_ACT_PICTURE:
    case PT_ACT_TASKS:
    case PT_ACT_EXPORT:
    case PT_ACT_EXPLAIN:
    case PT_ACT_SAVE_SHADERS:
        view->ui->message = pt_line_of("That is for one profile: open it with `passtime view`.");
        return true;
    default:
        return (view->focus == PT_PANEL_DETAILS && pt_pager_act(&view->details, action)) ||
               (view->focus == PT_PANEL_TIMELINE && timelines_act(view, action)) ||
               pt_diff_table_act(view, action) || timelines_act(view, action);
    }
}

static bool diff_point(struct pt_view *base, const struct pt_pointer *pointer)
{
    struct pt_diff_screen *view = DIFF(base);
    bool held = pointer->gesture <= PT_RELEASE;
    int x = held ? pointer->press_x : pointer->x, y = held ? pointer->press_y : pointer->y;
    enum pt_panel panel = view->focus;
    for (enum pt_side side = 0; side < PT_SIDES; side++) {
        if (!pt_rect_has(view->frames[side].timeline.axis.area, x, y))
            continue;
        panel = PT_PANEL_TIMELINE;
        pt_timeline_ops.point(&view->frames[side], pointer);
        keep_in_step(view, side);
    }
    if (pt_rect_has(view->changes.area, x, y)) {
        panel = PT_PANEL_TABLE;
        pt_diff_table_point(view, pointer);
    } else if (pt_rect_has(view->details.area, x, y)) {
        panel = PT_PANEL_DETAILS;
        pt_pager_point(&view->details, pointer);
    } else if (pt_rect_has(view->head, x, y) && pointer->gesture == PT_PRESS) {
        diff_act(base, PT_ACT_WARNINGS);
    }
    if (pointer->gesture == PT_PRESS)
        view->focus = panel;
    return true;
}

static const struct pt_hint *diff_hints(const struct pt_view *base)
{
    static const struct pt_hint hints[] = {
        {PT_ACT_UP, PT_ACT_DOWN, "select"},         {PT_ACT_LEFT, PT_ACT_RIGHT, "pan"},
        {PT_ACT_ZOOM_IN, PT_ACT_ZOOM_OUT, "zoom"},  {PT_ACT_NEXT_PANEL, PT_ACT_NONE, "panel"},
        {PT_ACT_WARNINGS, PT_ACT_NONE, "notes"},    {PT_ACT_FILTER, PT_ACT_NONE, "filter"},
        {PT_ACT_SORT, PT_ACT_NONE, "sort"},         {PT_ACT_FIT, PT_ACT_NONE, "fit"},
        {PT_ACT_MAXIMISE, PT_ACT_NONE, "maximise"}, {0},
    };
    (void)base;
    return hints;
}

static const struct pt_view_ops diff_ops = {
    .scope = PT_SCOPE_FRAME,
    .arrange = diff_arrange,
    .draw = diff_draw,
    .act = diff_act,
    .point = diff_point,
    .hints = diff_hints,
};

/* False when out of memory. */
static bool set_up(struct pt_diff_screen *view, struct pt_session *const sessions[PT_SIDES])
{
    double end_ns = 0;
    for (enum pt_side side = 0; side < PT_SIDES; side++) {
        struct pt_frame_screen *frame = &view->frames[side];
        pt_frame_init(frame, view->ui, sessions[side]);
        pt_frame_show(frame, pt_summary_new(pt_session_profile(sessions[side])));
        if (frame->out_of_memory)
            return false;
        end_ns = fmax(end_ns, frame->timeline.tracks.end_ns);
    }
    for (enum pt_side side = 0; side < PT_SIDES; side++)
        view->frames[side].timeline.tracks.end_ns = end_ns;
    if (!PT_RESERVE(&view->changes.rows, view->comparison->diff->stages.count + 2))
        return false;
    pt_diff_table_fill(view);
    return true;
}

bool pt_tui_diff(const struct pt_comparison *comparison,
                 struct pt_session *const sessions[PT_SIDES], bool ascii, struct pt_error *err)
{
    struct pt_ui ui;
    struct pt_diff_screen view = {{&diff_ops},
                                  &ui,
                                  comparison,
                                  .focus = PT_PANEL_TABLE,
                                  .details = {.write = pt_diff_write_details, .context = &view}};
    if (!pt_ui_start(&ui, ascii, err))
        return false;
    bool ok = set_up(&view, sessions);
    if (ok)
        pt_ui_run(&ui, &view.view);
    pt_ui_stop(&ui);
    pt_frame_free(&view.frames[PT_BEFORE]);
    pt_frame_free(&view.frames[PT_AFTER]);
    PT_VEC_FREE(&view.changes.rows);
    return ok || PT_FAIL_MEMORY(err);
}
