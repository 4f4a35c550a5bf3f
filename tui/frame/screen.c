/* Lays out the frame view's panels, and hands each input to one of them. */
#include "tui/frame/frame.h"

#define FRAME(pointer) PT_OWNER(pointer, struct pt_frame_screen, view)

enum {
    LEAST_HALF = 4, /* rows */
    TAB_GAP = 1,
};

static const struct pt_panel_ops *const panels[PT_PANEL_COUNT] = {&pt_timeline_ops, &pt_table_ops,
                                                                  &pt_details_ops};
static const char *const tab_titles[PT_TAB_COUNT] = {"Render Stages", "Frame GPU Counters"};
static const enum pt_key_action tab_actions[PT_TAB_COUNT] = {PT_ACT_STAGES, PT_ACT_COUNTERS};

static int timeline_rows(const struct pt_frame_screen *frame)
{
    int rows = frame->body.height;
    if (frame->maximised)
        return frame->focus == PT_PANEL_TIMELINE ? rows : 0;
    /* A taller timeline makes a pan heavy for a slow connection, so it waits to be asked for. */
    int usual = PT_MIN(rows / 2, PT_MAX(15, rows * 2 / 5));
    int wanted = frame->split > 0 ? (int)round(frame->split * rows)
                                  : PT_MIN((int)frame->timeline.tracks.count + 2, usual);
    return pt_clamp(wanted, LEAST_HALF, rows - LEAST_HALF);
}

static void frame_arrange(struct pt_view *view, struct pt_rect room)
{
    struct pt_frame_screen *frame = FRAME(view);
    int top = pt_top_bar_arrange(frame, room);
    frame->body = (struct pt_rect){0, top, room.width, room.height - top};
    int rows = timeline_rows(frame), details = pt_clamp(room.width * 2 / 5, 32, 60);
    int below = PT_MAX(frame->body.height - rows - 1, 0);
    frame->tabs = pt_rect_row(frame->body, 0, rows, room.width);
    frame->areas[PT_PANEL_TIMELINE] = (struct pt_rect){0, top, room.width, rows};
    frame->areas[PT_PANEL_TABLE] = (struct pt_rect){0, top + rows + 1, room.width - details, below};
    frame->areas[PT_PANEL_DETAILS] =
        (struct pt_rect){room.width - details, top + rows + 1, details, below};
    for (size_t i = 0; i < PT_PANEL_COUNT; i++)
        panels[i]->arrange(frame, frame->areas[i]);
}

static struct pt_line tab_label(const struct pt_frame_screen *frame, enum pt_tab tab)
{
    bool open = tab == frame->tab;
    return pt_line_of("%c%s %s%c", open ? '[' : ' ', pt_ui_key(frame->ui, tab_actions[tab]).text,
                      tab_titles[tab], open ? ']' : ' ');
}

static void draw_tabs(const struct pt_frame_screen *frame)
{
    struct pt_rect row = frame->tabs;
    pt_draw_fill(row, PT_FAINT, pt_theme.signs->across);
    int x = 0;
    for (enum pt_tab tab = 0; tab < PT_TAB_COUNT; tab++) {
        enum pt_style open = frame->focus == PT_PANEL_TABLE ? PT_SELECTED : PT_STRONG;
        x = pt_draw_text(row, x + TAB_GAP, 0, tab == frame->tab ? open : PT_PLAIN,
                         tab_label(frame, tab).text);
    }
    x = pt_draw_text(row, frame->areas[PT_PANEL_DETAILS].x, 0, PT_FAINT, pt_theme.signs->tee_down);
    pt_draw_text(row, x, 0, frame->focus == PT_PANEL_DETAILS ? PT_SELECTED : PT_STRONG,
                 " Details ");
}

static void frame_draw(const struct pt_view *view)
{
    const struct pt_frame_screen *frame = FRAME(view);
    pt_top_bar_draw(frame);
    draw_tabs(frame);
    for (size_t i = 0; i < PT_PANEL_COUNT; i++)
        if (frame->areas[i].height > 0)
            panels[i]->draw(frame);
}

static void move_split(struct pt_frame_screen *frame, int rows)
{
    frame->maximised = false;
    frame->split =
        (double)pt_clamp(rows, LEAST_HALF, frame->body.height - LEAST_HALF) / frame->body.height;
}

static bool frame_act(struct pt_view *view, enum pt_key_action action)
{
    struct pt_frame_screen *frame = FRAME(view);
    switch (action) {
    case PT_ACT_NEXT_PANEL:
    case PT_ACT_PREVIOUS_PANEL:
        frame->focus += action == PT_ACT_NEXT_PANEL ? 1 : PT_PANEL_COUNT - 1;
        frame->focus %= PT_PANEL_COUNT;
        return true;
    case PT_ACT_STAGES:
    case PT_ACT_COUNTERS:
        frame->tab = action == PT_ACT_STAGES ? PT_TAB_STAGES : PT_TAB_COUNTERS;
        frame->focus = PT_PANEL_TABLE;
        frame->details.top = 0;
        return true;
    case PT_ACT_SHRINK:
    case PT_ACT_GROW:
        move_split(frame, timeline_rows(frame) + (action == PT_ACT_GROW ? 1 : -1));
        return true;
    case PT_ACT_MAXIMISE:
        frame->maximised = !frame->maximised;
        return true;
    case PT_ACT_PICTURE:
        pt_open_picture(frame);
        return true;
    case PT_ACT_DEVICE:
        pt_open_device(frame);
        return true;
    case PT_ACT_TASKS:
        pt_open_tasks(frame);
        return true;
    case PT_ACT_EXPORT:
        pt_open_export(frame);
        return true;
    case PT_ACT_EXPLAIN:
    case PT_ACT_SAVE_SHADERS:
        pt_request_start(frame, action == PT_ACT_EXPLAIN ? PT_TASK_EXPLAIN : PT_TASK_SHADERS);
        return true;
    case PT_ACT_WARNINGS:
        pt_open_warnings(frame);
        return true;
    default:
        /* What the panel in focus has no use for goes to the others, so most keys work anywhere. */
        return panels[frame->focus]->act(frame, action) || pt_table_ops.act(frame, action) ||
               pt_timeline_ops.act(frame, action);
    }
}

static void press_tabs(struct pt_frame_screen *frame, int x)
{
    for (enum pt_tab tab = 0; x >= 0 && tab < PT_TAB_COUNT; tab++) {
        x -= TAB_GAP + pt_width(tab_label(frame, tab).text);
        if (x < 0)
            frame_act(&frame->view, tab_actions[tab]);
    }
}

static bool frame_point(struct pt_view *view, const struct pt_pointer *pointer)
{
    struct pt_frame_screen *frame = FRAME(view);
    bool held = pointer->gesture <= PT_RELEASE;
    int x = held ? pointer->press_x : pointer->x, y = held ? pointer->press_y : pointer->y;
    if (pointer->gesture == PT_PRESS) {
        frame->holding_split = pt_rect_has(frame->tabs, x, y);
        if (frame->holding_split)
            press_tabs(frame, x);
        else if (y < frame->body.y)
            frame_act(view, pt_top_bar_action_at(frame, x, y));
    }
    if (held && frame->holding_split) {
        if (pointer->gesture == PT_DRAG)
            move_split(frame, pointer->y - frame->body.y);
        return true;
    }
    for (enum pt_panel panel = 0; panel < PT_PANEL_COUNT; panel++) {
        if (!pt_rect_has(frame->areas[panel], x, y))
            continue;
        if (pointer->gesture == PT_PRESS)
            frame->focus = panel;
        panels[panel]->point(frame, pointer);
    }
    return true;
}

static const struct pt_hint *frame_hints(const struct pt_view *view)
{
    static const struct pt_hint hints[PT_PANEL_COUNT][12] = {
        [PT_PANEL_TIMELINE] = {{PT_ACT_LEFT, PT_ACT_RIGHT, "pan"},
                               {PT_ACT_ZOOM_IN, PT_ACT_ZOOM_OUT, "zoom"},
                               {PT_ACT_UP, PT_ACT_DOWN, "scroll"},
                               {PT_ACT_NEXT_EVENT, PT_ACT_PREVIOUS_EVENT, "select"},
                               {PT_ACT_NEXT_PANEL, PT_ACT_NONE, "panel"},
                               {PT_ACT_FIT, PT_ACT_NONE, "fit"},
                               {PT_ACT_EXPORT, PT_ACT_NONE, "export"},
                               {PT_ACT_ZOOM_TO_SELECTION, PT_ACT_NONE, "zoom to"},
                               {PT_ACT_MEASURE, PT_ACT_NONE, "measure"},
                               {PT_ACT_PICTURE, PT_ACT_NONE, "picture"},
                               {PT_ACT_MAXIMISE, PT_ACT_NONE, "maximise"}},
        [PT_PANEL_TABLE] = {{PT_ACT_UP, PT_ACT_DOWN, "select"},
                            {PT_ACT_SORT, PT_ACT_NONE, "sort"},
                            {PT_ACT_FILTER, PT_ACT_NONE, "filter"},
                            {PT_ACT_ZOOM_TO_SELECTION, PT_ACT_NONE, "zoom to"},
                            {PT_ACT_NEXT_PANEL, PT_ACT_NONE, "panel"},
                            {PT_ACT_EXPLAIN, PT_ACT_NONE, "explain"},
                            {PT_ACT_MAXIMISE, PT_ACT_NONE, "maximise"},
                            {PT_ACT_SHRINK, PT_ACT_GROW, "split"},
                            {PT_ACT_PICTURE, PT_ACT_NONE, "picture"}},
        [PT_PANEL_DETAILS] = {{PT_ACT_UP, PT_ACT_DOWN, "scroll"},
                              {PT_ACT_NEXT_EVENT, PT_ACT_PREVIOUS_EVENT, "select"},
                              {PT_ACT_NEXT_PANEL, PT_ACT_NONE, "panel"},
                              {PT_ACT_EXPLAIN, PT_ACT_NONE, "explain"},
                              {PT_ACT_SAVE_SHADERS, PT_ACT_NONE, "shaders"},
                              {PT_ACT_MAXIMISE, PT_ACT_NONE, "maximise"},
                              {PT_ACT_PICTURE, PT_ACT_NONE, "picture"}},
    };
    return hints[FRAME(view)->focus];
}

static void frame_poll(const struct pt_view *view, struct pollfd sources[PT_VIEW_SOURCES])
{
    sources[0] = pt_session_poll(FRAME(view)->session);
    sources[1] = pt_session_poll_others(FRAME(view)->session);
}

static bool frame_pump(struct pt_view *view)
{
    enum pt_change change = pt_session_pump(FRAME(view)->session);
    if (change == PT_CHANGE_RESULTS)
        pt_frame_update(FRAME(view));
    return change != PT_CHANGE_NONE;
}

const struct pt_view_ops pt_frame_ops = {
    .scope = PT_SCOPE_FRAME,
    .arrange = frame_arrange,
    .draw = frame_draw,
    .act = frame_act,
    .point = frame_point,
    .hints = frame_hints,
    .poll = frame_poll,
    .pump = frame_pump,
};
