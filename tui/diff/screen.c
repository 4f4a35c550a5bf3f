/* Lays out two of the frame view's timelines, on one scale, over the table and its details. */
#include "report/comparison.h"
#include "tui/diff/diff.h"
#include "tui/diff/internal.h"

#define DIFF(pointer) PT_OWNER(pointer, struct pt_diff_screen, view)

enum {
    USUAL_TIMELINE_ROWS = 9,
};

/* The rows of the head: the two sides, the result, the picture, and these. */
static int note_rows(const struct pt_comparison *comparison)
{
    return (comparison->gate->rulings.count > 0) + (comparison->diff->warnings.count > 0);
}

static void diff_arrange(struct pt_view *base, struct pt_rect room)
{
    struct pt_diff_screen *view = DIFF(base);
    struct pt_diff_table *changes = &view->changes;
    view->head = (struct pt_rect){0, 0, room.width, 4 + note_rows(view->comparison)};
    const int rows = room.height - view->head.height;
    const struct pt_split_layout layout = {
        .body = {0, view->head.height, room.width, rows},
        .timelines = PT_SIDES,
        .usual_rows = PT_MIN(rows / 3, USUAL_TIMELINE_ROWS),
        .table_width = room.width - pt_clamp(room.width / 3, 30, 50),
    };
    pt_split_arrange(&view->split, layout);
    struct pt_rect area = view->split.areas[PT_PANEL_TIMELINE];
    area.height /= PT_SIDES;
    for (enum pt_side side = 0; side < PT_SIDES; side++, area.y += area.height)
        pt_timeline_arrange(&view->timelines[side], area);
    const bool resized = changes->area.height != view->split.areas[PT_PANEL_TABLE].height;
    changes->area = view->split.areas[PT_PANEL_TABLE];
    if (resized)
        pt_diff_table_select(view, changes->cursor);
    changes->top = pt_clamp(changes->top, 0, (int)changes->rows.count - (changes->area.height - 1));
}

static void draw_gravest_limit(const struct pt_diff_screen *view, int y)
{
    static const enum pt_style styles[] = {PT_FAINT, PT_GOOD, PT_WARNING, PT_BAD};
    const struct pt_gate *gate = view->comparison->gate;
    const struct pt_ruling *ruling = gate->rulings.items;
    while (ruling->standing != gate->standing)
        ruling++;
    pt_draw_sentence(view->head, 1, y, styles[gate->standing],
                     pt_line_of("Limit %td/%zu: %s", ruling - gate->rulings.items + 1,
                                gate->rulings.count, pt_say_ruling(ruling, pt_theme.ascii).text)
                         .text);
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
    pt_draw_sentence(view->head, 1, y++,
                     diff->picture.verdict == PT_PICTURES_UNCHECKED ? PT_FAINT
                     : diff->picture.verdict == PT_PICTURES_SAME && !diff->picture.doubt
                         ? PT_GOOD
                         : PT_WARNING,
                     pt_line_of("Picture: %s", pt_say_picture_change(&diff->picture).text).text);
    if (view->comparison->gate->rulings.count)
        draw_gravest_limit(view, y++);
    if (diff->warnings.count)
        pt_draw_sentence(view->head, 1, y, PT_WARNING,
                         pt_line_of("[%s] 1/%zu %s", pt_ui_key(view->ui, PT_ACT_WARNINGS).text,
                                    diff->warnings.count, diff->warnings.items[0])
                             .text);
}

static void diff_draw(const struct pt_view *base)
{
    const struct pt_diff_screen *view = DIFF(base);
    const struct pt_split *split = &view->split;
    draw_head(view);
    for (enum pt_side side = 0; side < PT_SIDES; side++)
        pt_timeline_draw(&view->timelines[side], pt_split_title_style(split, PT_PANEL_TIMELINE),
                         pt_line_of("Timeline %s", pt_diff_headings.text[side]).text, false);
    pt_split_draw(split);
    pt_draw_text(split->rule, 1, 0, pt_split_title_style(split, PT_PANEL_TABLE), " Changes ");
    if (view->changes.area.height > 1)
        pt_diff_table_draw(view);
}

/* After something was done to one timeline. */
static void keep_in_step(struct pt_diff_screen *view, enum pt_side side, struct pt_item picked)
{
    if (picked.kind && picked.kind != PT_ITEM_COUNTER)
        pt_timeline_select(&view->timelines[side], picked);
    const struct pt_axis *leader = &view->timelines[side].axis;
    struct pt_axis *other = &view->timelines[!side].axis;
    other->shown = leader->shown;
    other->zoomed = leader->zoomed;
    other->top = leader->top;
    pt_diff_table_follow(view, side);
}

static bool timelines_act(struct pt_diff_screen *view, enum pt_key_action action)
{
    enum pt_side side = pt_diff_selection(view)->judgement == PT_REMOVED ? PT_BEFORE : PT_AFTER;
    struct pt_item picked;
    if (!pt_timeline_act(&view->timelines[side], action, &picked))
        return action == PT_ACT_BACK && pt_timeline_act(&view->timelines[!side], action, &picked);
    keep_in_step(view, side, picked);
    return true;
}

static bool diff_has_action(const struct pt_view *base, enum pt_key_action action)
{
    (void)base;
    return (action < PT_ACT_OVERDRAW || action > PT_ACT_PREVIOUS_LAYER) && action != PT_ACT_TASKS &&
           action != PT_ACT_EXPLAIN && action != PT_ACT_SAMPLE_PASS && action != PT_ACT_SHADERS &&
           action != PT_ACT_SAVE_SHADERS && action != PT_ACT_CANCEL_TASK &&
           action != PT_ACT_RERUN_TASK && action != PT_ACT_ALL_TRACKS &&
           action != PT_ACT_TO_WRITER && action != PT_ACT_TO_READER &&
           action != PT_ACT_OTHER_LINK && action != PT_ACT_RENAME_STAGE && action != PT_ACT_ROLL_UP;
}

static bool diff_act(struct pt_view *base, enum pt_key_action action)
{
    struct pt_diff_screen *view = DIFF(base);
    if (!diff_has_action(base, action)) {
        view->ui->message =
            pt_line_of("That key works on one profile. Open it with `passtime view`.");
        return true;
    }
    switch (action) {
    case PT_ACT_WARNINGS:
    case PT_ACT_DEVICE:
        pt_ui_open_text(view->ui, "This comparison", pt_diff_write_notes, view);
        return true;
    case PT_ACT_PICTURE:
    case PT_ACT_FRAME_PICTURE:
    case PT_ACT_EXPORT:
        pt_diff_pictures_act(view, action);
        return true;
    case PT_ACT_STAGES:
        view->split.focus = PT_PANEL_TABLE;
        return true;
    case PT_ACT_COUNTERS: /* the frame's are the details of Total */
        pt_diff_table_select(view, 0);
        view->split.focus = PT_PANEL_DETAILS;
        return true;
    default:
        return pt_split_act(&view->split, action) ||
               (view->split.focus == PT_PANEL_TIMELINE && timelines_act(view, action)) ||
               pt_diff_table_act(view, action) || timelines_act(view, action);
    }
}

static bool diff_point(struct pt_view *base, const struct pt_pointer *pointer)
{
    struct pt_diff_screen *view = DIFF(base);
    const enum pt_panel panel = pt_split_point(&view->split, pointer);
    if (panel == PT_PANEL_TIMELINE) {
        const enum pt_side side =
            pt_pointer_is_for(pointer, view->timelines[PT_BEFORE].axis.area) ? PT_BEFORE : PT_AFTER;
        keep_in_step(view, side, pt_timeline_point(&view->timelines[side], pointer));
    } else if (panel == PT_PANEL_TABLE) {
        pt_diff_table_point(view, pointer);
    } else if (pointer->gesture == PT_PRESS && pt_pointer_is_for(pointer, view->head)) {
        diff_act(base, PT_ACT_WARNINGS);
    }
    return true;
}

static const struct pt_hint *diff_hints(const struct pt_view *base)
{
    static const struct pt_hint hints[] = {
        {PT_ACT_UP, PT_ACT_DOWN, "select"},
        {PT_ACT_PICTURE, PT_ACT_NONE, "pictures"},
        {PT_ACT_LEFT, PT_ACT_RIGHT, "pan"},
        {PT_ACT_ZOOM_IN, PT_ACT_ZOOM_OUT, "zoom"},
        {PT_ACT_NEXT_PANEL, PT_ACT_NONE, "panel"},
        {PT_ACT_WARNINGS, PT_ACT_NONE, "notes"},
        {PT_ACT_FILTER, PT_ACT_NONE, "filter"},
        {PT_ACT_SORT, PT_ACT_NONE, "sort"},
        {PT_ACT_FIT, PT_ACT_NONE, "fit"},
        {PT_ACT_MAXIMISE, PT_ACT_NONE, "maximise"},
        {0},
    };
    (void)base;
    return hints;
}

static const char *const descriptions[PT_ACT_COUNT] = {
    [PT_ACT_STAGES] = "go to the table of changes",
    [PT_ACT_COUNTERS] = "show the frame's counters",
    [PT_ACT_PICTURE] = "view the row's A, B and difference",
    [PT_ACT_FRAME_PICTURE] = "view the frame's A, B and difference",
    [PT_ACT_DEVICE] = "the devices, the method and the limits",
    [PT_ACT_EXPORT] = "save those three pictures as a PNG",
};

static const struct pt_view_ops diff_ops = {
    .descriptions = descriptions,
    .scope = PT_SCOPE_FRAME,
    .has_action = diff_has_action,
    .mouse_help = PT_SPLIT_MOUSE_HELP,
    .arrange = diff_arrange,
    .draw = diff_draw,
    .act = diff_act,
    .point = diff_point,
    .hints = diff_hints,
};

/* False when out of memory. */
static bool set_up(struct pt_diff_screen *view)
{
    double end_ns = 0;
    for (enum pt_side side = 0; side < PT_SIDES; side++) {
        if (!pt_timeline_show(&view->timelines[side], view->comparison->diff->sides[side]))
            return false;
        end_ns = fmax(end_ns, view->timelines[side].axis.end_ns);
    }
    view->timelines[PT_BEFORE].axis.end_ns = view->timelines[PT_AFTER].axis.end_ns = end_ns;
    if (!PT_RESERVE(&view->changes.rows, view->comparison->diff->stages.count + 2))
        return false;
    pt_diff_table_fill(view);
    return true;
}

static bool show(struct pt_ui *ui, const struct pt_comparison *comparison)
{
    struct pt_diff_screen view = {
        {&diff_ops},
        ui,
        comparison,
        .split = {.focus = PT_PANEL_TABLE,
                  .details = {.write = pt_diff_write_details, .context = &view}},
        .timelines = {PT_EMPTY_TIMELINE, PT_EMPTY_TIMELINE}};
    bool ok = set_up(&view);
    if (ok)
        pt_ui_run(ui, &view.view);
    pt_timeline_free(&view.timelines[PT_BEFORE]);
    pt_timeline_free(&view.timelines[PT_AFTER]);
    PT_VEC_FREE(&view.changes.rows);
    PT_VEC_FREE(&view.pictures.pair.difference);
    return ok;
}

bool pt_diff_show_and_close(struct pt_ui *ui, struct pt_comparison *comparison,
                            struct pt_error *err)
{
    const bool ok = comparison && (show(ui, comparison) || PT_FAIL_MEMORY(err));
    pt_comparison_close(comparison);
    return ok;
}

bool pt_tui_diff(const struct pt_comparison *comparison, bool ascii, struct pt_error *err)
{
    struct pt_ui ui;
    if (!pt_ui_start(&ui, ascii, err))
        return false;
    const bool ok = show(&ui, comparison);
    pt_ui_stop(&ui);
    return ok || PT_FAIL_MEMORY(err);
}
