/* Runs the frame's screen: lays out its panels, and hands each input to one of them. */
#include "tui/frame/draws.h"

#define FRAME(pointer) PT_OWNER(pointer, struct pt_frame_screen, view)

enum {
    TAB_GAP = 1,
};

static const char *const tab_titles[PT_TAB_COUNT] = {"Render Stages", "Frame GPU Counters"};
static const enum pt_key_action tab_actions[PT_TAB_COUNT] = {PT_ACT_STAGES, PT_ACT_COUNTERS};

static void frame_arrange(struct pt_view *view, struct pt_rect room)
{
    struct pt_frame_screen *frame = FRAME(view);
    const int top = pt_top_bar_arrange(frame, room), rows = room.height - top;
    /* A taller timeline makes a pan heavy for a slow connection, so it waits to be asked for. */
    const int tallest = PT_MIN(rows / 2, PT_MAX(15, rows * 2 / 5));
    const struct pt_split_layout layout = {
        .body = {0, top, room.width, rows},
        .timelines = 1,
        .usual_rows = PT_MIN(frame->timeline.axis.rows + 2, tallest),
        .table_width = room.width - pt_clamp(room.width * 2 / 5, 32, 60),
    };
    pt_split_arrange(&frame->split, layout);
    pt_timeline_arrange(&frame->timeline, frame->split.areas[PT_PANEL_TIMELINE]);
    pt_table_arrange(frame);
}

static struct pt_line tab_label(const struct pt_frame_screen *frame, enum pt_tab tab)
{
    bool open = tab == frame->tab;
    return pt_line_of("%c%s %s%c", open ? '[' : ' ', pt_ui_key(frame->ui, tab_actions[tab]).text,
                      tab_titles[tab], open ? ']' : ' ');
}

static void draw_tabs(const struct pt_frame_screen *frame)
{
    const struct pt_rect row =
        pt_rect_row(frame->split.rule, 0, 0, frame->split.layout.table_width);
    const enum pt_style open = pt_split_title_style(&frame->split, PT_PANEL_TABLE);
    int x = 0;
    for (enum pt_tab tab = 0; tab < PT_TAB_COUNT; tab++)
        x = pt_draw_text(row, x + TAB_GAP, 0, tab == frame->tab ? open : PT_PLAIN,
                         tab_label(frame, tab).text);
}

static void frame_draw(const struct pt_view *view)
{
    const struct pt_frame_screen *frame = FRAME(view);
    pt_top_bar_draw(frame);
    pt_timeline_draw(&frame->timeline, pt_split_title_style(&frame->split, PT_PANEL_TIMELINE),
                     "Timeline", pt_session_busy(frame->session));
    pt_split_draw(&frame->split);
    draw_tabs(frame);
    if (frame->split.areas[PT_PANEL_TABLE].height > 0)
        pt_table_draw(frame);
}

static bool timeline_act(struct pt_frame_screen *frame, enum pt_key_action action)
{
    struct pt_item picked;
    const bool taken = pt_timeline_act(&frame->timeline, action, &picked);
    pt_frame_select(frame, picked);
    return taken;
}

static void switch_tracks(struct pt_frame_screen *frame)
{
    const int before = frame->timeline.axis.rows;
    if (!pt_timeline_switch_tracks(&frame->timeline))
        frame->out_of_memory = frame->ui->leaving = true;
    const int more = frame->timeline.axis.rows - before;
    frame->ui->message = more > 0
                             ? pt_line_of("Counter tracks that look like others: %d more", more)
                         : more < 0 ? pt_line_of("Counter tracks that look like others: hidden")
                                    : pt_line_of("No counter track looks like another");
}

/* False if there is nothing inside the selection. */
static bool unfold(struct pt_frame_screen *frame)
{
    const struct pt_item item = frame->timeline.selected;
    if (frame->tab != PT_TAB_STAGES)
        return false;
    if (pt_table_unfold(frame))
        return true;
    const struct pt_work *work =
        item.kind == PT_ITEM_STAGE ? frame->summary->stages.items[item.index].work : NULL;
    if (work && work->kind == PT_WORK_RENDER && work->draws)
        pt_open_draws(frame, item.index);
    else if (work && work->pipelines.count)
        pt_open_shaders(frame, item.index, 0);
    else
        return false;
    return true;
}

static bool frame_act(struct pt_view *view, enum pt_key_action action)
{
    struct pt_frame_screen *frame = FRAME(view);
    switch (action) {
    case PT_ACT_STAGES:
    case PT_ACT_COUNTERS:
        frame->tab = action == PT_ACT_STAGES ? PT_TAB_STAGES : PT_TAB_COUNTERS;
        frame->split.focus = PT_PANEL_TABLE;
        frame->split.details.top = 0;
        return true;
    case PT_ACT_PICTURE:
    case PT_ACT_FRAME_PICTURE:
    case PT_ACT_OVERDRAW:
        pt_open_selected_picture(frame, action);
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
        pt_request_for_stage(frame, action == PT_ACT_EXPLAIN ? PT_TASK_EXPLAIN : PT_TASK_SHADERS);
        return true;
    case PT_ACT_SAMPLE_PASS:
        pt_request_for_stage(frame, PT_TASK_HARDWARE);
        return true;
    case PT_ACT_UNFOLD:
        return unfold(frame) || timeline_act(frame, action);
    case PT_ACT_ALL_TRACKS:
        switch_tracks(frame);
        return true;
    case PT_ACT_TO_WRITER:
    case PT_ACT_TO_READER:
    case PT_ACT_OTHER_LINK:
        pt_frame_follow_link(frame, action);
        return true;
    case PT_ACT_RENAME_STAGE:
        pt_frame_rename(frame);
        return true;
    case PT_ACT_SHADERS:
        if (frame->timeline.selected.kind == PT_ITEM_STAGE)
            pt_open_shaders(frame, frame->timeline.selected.index, 0);
        else
            frame->ui->message = pt_line_of("Select a stage first");
        return true;
    case PT_ACT_WARNINGS:
        pt_open_warnings(frame);
        return true;
    default:
        /* What the panel in focus has no use for goes to the others, so most keys work anywhere. */
        return pt_split_act(&frame->split, action) ||
               (frame->split.focus == PT_PANEL_TIMELINE && timeline_act(frame, action)) ||
               pt_table_act(frame, action) || timeline_act(frame, action);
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
    const enum pt_panel panel = pt_split_point(&frame->split, pointer);
    if (panel == PT_PANEL_TIMELINE)
        pt_frame_select(frame, pt_timeline_point(&frame->timeline, pointer));
    else if (panel == PT_PANEL_TABLE)
        pt_table_point(frame, pointer);
    else if (pointer->gesture == PT_PRESS && pt_pointer_is_for(pointer, frame->split.rule))
        press_tabs(frame, pointer->x);
    else if (pointer->gesture == PT_PRESS && pointer->y < frame->split.layout.body.y)
        frame_act(view, pt_top_bar_action_at(frame, pointer->x, pointer->y));
    return true;
}

static const struct pt_hint *frame_hints(const struct pt_view *view)
{
    static const struct pt_hint hints[PT_PANEL_COUNT][16] = {
        [PT_PANEL_TIMELINE] = {{PT_ACT_LEFT, PT_ACT_RIGHT, "pan"},
                               {PT_ACT_ZOOM_IN, PT_ACT_ZOOM_OUT, "zoom"},
                               {PT_ACT_NEXT_EVENT, PT_ACT_PREVIOUS_EVENT, "select"},
                               {PT_ACT_UNFOLD, PT_ACT_NONE, "open"},
                               {PT_ACT_NEXT_PANEL, PT_ACT_NONE, "panel"},
                               {PT_ACT_FIT, PT_ACT_NONE, "fit"},
                               {PT_ACT_EXPORT, PT_ACT_NONE, "export"},
                               {PT_ACT_EXPLAIN, PT_ACT_NONE, "explain"},
                               {PT_ACT_UP, PT_ACT_DOWN, "scroll"},
                               {PT_ACT_ALL_TRACKS, PT_ACT_NONE, "all tracks"},
                               {PT_ACT_ZOOM_TO_SELECTION, PT_ACT_NONE, "zoom to"},
                               {PT_ACT_MEASURE, PT_ACT_NONE, "measure"},
                               {PT_ACT_PICTURE, PT_ACT_NONE, "picture"},
                               {PT_ACT_MAXIMISE, PT_ACT_NONE, "maximise"}},
        [PT_PANEL_TABLE] = {{PT_ACT_UP, PT_ACT_DOWN, "select"},
                            {PT_ACT_UNFOLD, PT_ACT_NONE, "open"},
                            {PT_ACT_SORT, PT_ACT_NONE, "sort"},
                            {PT_ACT_FILTER, PT_ACT_NONE, "filter"},
                            {PT_ACT_NEXT_PANEL, PT_ACT_NONE, "panel"},
                            {PT_ACT_EXPLAIN, PT_ACT_NONE, "explain"},
                            {PT_ACT_SHADERS, PT_ACT_NONE, "shaders"},
                            {PT_ACT_TO_WRITER, PT_ACT_TO_READER, "writer/reader"},
                            {PT_ACT_RENAME_STAGE, PT_ACT_NONE, "rename"},
                            {PT_ACT_ZOOM_TO_SELECTION, PT_ACT_NONE, "zoom to"},
                            {PT_ACT_MAXIMISE, PT_ACT_NONE, "maximise"},
                            {PT_ACT_SHRINK, PT_ACT_GROW, "split"},
                            {PT_ACT_PICTURE, PT_ACT_NONE, "picture"}},
        [PT_PANEL_DETAILS] = {{PT_ACT_UP, PT_ACT_DOWN, "scroll"},
                              {PT_ACT_NEXT_EVENT, PT_ACT_PREVIOUS_EVENT, "select"},
                              {PT_ACT_NEXT_PANEL, PT_ACT_NONE, "panel"},
                              {PT_ACT_EXPLAIN, PT_ACT_NONE, "explain"},
                              {PT_ACT_SHADERS, PT_ACT_NONE, "shaders"},
                              {PT_ACT_MAXIMISE, PT_ACT_NONE, "maximise"},
                              {PT_ACT_PICTURE, PT_ACT_NONE, "picture"}},
    };
    return hints[FRAME(view)->split.focus];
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

static bool frame_has_action(const struct pt_view *view, enum pt_key_action action)
{
    (void)view;
    return action != PT_ACT_ROLL_UP;
}

static const struct pt_view_ops frame_ops = {
    .scope = PT_SCOPE_FRAME,
    .has_action = frame_has_action,
    .mouse_help = PT_SPLIT_MOUSE_HELP,
    .arrange = frame_arrange,
    .draw = frame_draw,
    .act = frame_act,
    .point = frame_point,
    .hints = frame_hints,
    .poll = frame_poll,
    .pump = frame_pump,
};

void pt_frame_init(struct pt_frame_screen *frame, struct pt_ui *ui, struct pt_session *session)
{
    *frame = (struct pt_frame_screen){
        .view = {&frame_ops},
        .ui = ui,
        .session = session,
        .split.details = {.write = pt_frame_write_details, .context = frame},
        .timeline = PT_EMPTY_TIMELINE,
        .tables[PT_TAB_COUNTERS].order = PT_BY_PLACE};
}

static bool run(struct pt_ui *ui, struct pt_session *session, bool launching, struct pt_error *err)
{
    struct pt_frame_screen frame;
    pt_frame_init(&frame, ui, session);
    frame.launching = launching;
    pt_frame_update(&frame);
    if (frame.launching && frame.summary)
        pt_open_tasks(&frame);
    uint32_t later = pt_session_triggers(session).later;
    if (later)
        ui->message = pt_line_of("%u more profile%s to come: %s opens the next", later,
                                 later == 1 ? " is" : "s are",
                                 pt_key_name(ui->keymap.keys[PT_ACT_QUIT][0]).text);
    pt_ui_run(ui, &frame.view);
    pt_frame_free(&frame);
    return !frame.out_of_memory || PT_FAIL_MEMORY(err);
}

bool pt_frame_run(struct pt_ui *ui, struct pt_session *session, struct pt_error *err)
{
    return run(ui, session, false, err);
}

bool pt_frame_run_from_launch(struct pt_ui *ui, struct pt_session *session, struct pt_error *err)
{
    return run(ui, session, true, err);
}
