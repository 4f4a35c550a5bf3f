/* The screen's life, its layout and its input. */
#include "report/frames.h"
#include "report/wording.h"
#include "tui/common/file_name.h"
#include "tui/common/hitch_page.h"
#include "tui/common/preview.h"
#include "tui/common/run_on.h"
#include "tui/live/live.h"

#include <string.h>

#define LIVE(pointer) PT_OWNER(pointer, struct pt_live_screen, view)

enum {
    HEAD_ROWS = 2,
    BOTTOM_ROWS = 4,
    LEAST_GRAPH_ROWS = 7,
    SIDE_WIDTH = 26,
    LEAST_SIDE_ROWS = 12, /* the figures, and the costliest pass */
    WHEEL_COLUMNS = 4,
};

/* While it follows the app, windows that have left the screen make room for those on it. */
static bool is_shown(const struct pt_live_screen *live, const struct pt_window_bars *window)
{
    if (window->window.hidden && !live->paused && pt_live_is_running(live))
        PT_EACH (other, &live->profile->trace.windows)
            if (!(*other)->window.hidden && (*other)->bars.count)
                return false;
    return window->bars.count;
}

static const char measuring[] = "Measuring the next frame. Its profile opens when you leave.";

static void update(struct pt_live_screen *live)
{
    size_t kept = 0;
    if (!pt_session_triggers(live->session).pending &&
        strcmp(live->ui->message.text, measuring) == 0)
        *live->ui->message.text = '\0';
    PT_EACH (graph, &live->graphs) {
        if (!is_shown(live, graph->window))
            live->focus -= live->focus > kept;
        else if (&live->graphs.items[kept++] != graph)
            live->graphs.items[kept - 1] = *graph;
    }
    live->graphs.count = kept;
    live->focus = PT_MIN(live->focus, PT_MAX(kept, 1) - 1);
    PT_EACH (window, &live->profile->trace.windows) {
        bool known = !is_shown(live, *window);
        PT_EACH (graph, &live->graphs)
            known |= graph->window == *window;
        if (known || !PT_RESERVE(&live->graphs, 1))
            continue;
        /* A game's views draw first, and little. */
        if (live->graphs.count && !live->paused && (*window)->window.source != PT_FROM_FRAMESTATS &&
            live->graphs.items[live->focus].window->window.source == PT_FROM_FRAMESTATS)
            live->focus = live->graphs.count;
        live->graphs.items[live->graphs.count++] = (struct pt_graph){.window = *window};
    }
    pt_strings_free(&live->warnings);
    live->warnings = pt_trace_warnings(live->profile, pt_live_is_running(live));
}

static void live_arrange(struct pt_view *view, struct pt_rect room)
{
    struct pt_live_screen *live = LIVE(view);
    const int rows = room.height - HEAD_ROWS - BOTTOM_ROWS;
    const int side = SIDE_WIDTH + pt_clamp((room.width - 100) / 4, 0, 14);
    live->area = room;
    pt_ask_to_run_on(live->ui, live->session);
    live->graphs_area = (struct pt_rect){0, HEAD_ROWS, room.width - side - 3, rows};
    live->side = (struct pt_rect){room.width - side - 1, HEAD_ROWS, side, rows};
    live->picture =
        pt_preview_size(live->session, side, PT_MIN(rows - LEAST_SIDE_ROWS, 2 * rows / 5));
    live->side.height -= live->picture.height;
    live->picture.x = live->side.x + (side - live->picture.width) / 2;
    live->picture.y = live->side.y + live->side.height;
    live->bottom = (struct pt_rect){1, HEAD_ROWS + rows, room.width - 1, BOTTOM_ROWS};
    live->shown = PT_MIN(live->graphs.count, (size_t)rows / LEAST_GRAPH_ROWS);
    if (!live->shown)
        return;
    live->top = (size_t)pt_clamp((int)live->top, PT_MAX((int)live->focus - (int)live->shown + 1, 0),
                                 (int)PT_MIN(live->focus, live->graphs.count - live->shown));
    struct pt_rect area = live->graphs_area;
    area.height = rows / (int)live->shown;
    for (size_t i = 0; i < live->shown; i++, area.y += area.height)
        pt_graph_arrange(&live->graphs.items[live->top + i], live, area);
}

static void live_draw(const struct pt_view *view)
{
    pt_live_draw(LIVE(view));
}

/* Whether Android reports all the bars, so that there is no layer to take a frame. */
static bool is_android(const struct pt_live_screen *live)
{
    PT_EACH (graph, &live->graphs)
        if (!pt_window_is_android(&graph->window->window))
            return false;
    return live->graphs.count;
}

static void take_frame(struct pt_live_screen *live)
{
    const char *answer = measuring;
    if (!pt_live_is_running(live))
        answer = "The app is not running.";
    else if (is_android(live))
        answer = "Taking a frame needs a debuggable Vulkan app that passtime starts.";
    else if (!pt_recorder_trigger(live->recorder))
        answer = "The app has not started yet.";
    live->ui->message = pt_line_of("%s", answer);
}

static void accept_name(void *context)
{
    struct pt_live_screen *live = context;
    const char *now = pt_session_path(live->session);
    struct pt_path folder = pt_path_of("%.*s", (int)(pt_path_base(now) - now), now), path;
    struct pt_error err;
    if (strcmp(live->name.text, pt_path_base(now)) == 0)
        path = pt_path_of("%s", now);
    else if (!pt_profile_path(folder.text, live->name.text, &path, &err))
        *path.text = '\0';
    if (*path.text && pt_recorder_save_as(live->recorder, path.text, &err))
        live->ui->message = pt_line_of("Saved %s", pt_say_raw(path.text).text);
    else
        live->ui->message = pt_line_of("Not renamed: %s", pt_say_raw(err.message).text);
}

static void save(struct pt_live_screen *live)
{
    const char *path = pt_session_path(live->session);
    live->name = pt_line_of("%s", pt_path_base(path));
    if (live->recorder)
        live->ui->prompt = (struct pt_prompt){
            .label = "Save as:", .line = &live->name, .accepted = accept_name, .context = live};
    else
        live->ui->message = pt_line_of("It is saved as %s", pt_say_raw(path).text);
}

static void resume(struct pt_live_screen *live)
{
    live->paused = !pt_live_is_running(live);
    PT_EACH (graph, &live->graphs)
        graph->cursor = 0;
}

/* Each of these pauses the graphs. */
static bool move(struct pt_live_screen *live, struct pt_graph *graph, enum pt_key_action action)
{
    const int64_t column = pt_graph_cursor_column(graph), page = graph->span.runs;
    const int direction = action == PT_ACT_NEXT_SLOW ? 1 : -1;
    if (action == PT_ACT_LEFT || action == PT_ACT_LEFT_FAST)
        pt_graph_select(graph, column - (action == PT_ACT_LEFT ? 1 : page), -1);
    else if (action == PT_ACT_RIGHT || action == PT_ACT_RIGHT_FAST)
        pt_graph_select(
            graph, !graph->cursor ? column - 1 : column + (action == PT_ACT_RIGHT ? 1 : page), 1);
    else if (action == PT_ACT_FIRST || action == PT_ACT_LAST)
        pt_graph_select(
            graph, (action == PT_ACT_LAST ? 1 : -1) * (int64_t)(UINT32_MAX / graph->stride), 1);
    else if (action == PT_ACT_FIT)
        pt_graph_fit(graph);
    else if (action != PT_ACT_NEXT_SLOW && action != PT_ACT_PREVIOUS_SLOW)
        return false;
    else if (!pt_graph_seek_slow(graph, direction))
        live->ui->message =
            pt_line_of("No %s frame is over budget.", direction > 0 ? "later" : "earlier");
    if (action == PT_ACT_FIRST && graph->window->bars.count < graph->window->totals.frames)
        live->ui->message = pt_line_of("Older frames are in the file; `passtime view` shows all.");
    live->paused = true;
    return true;
}

static void write_cause(struct pt_page *page, const void *context)
{
    const struct pt_live_screen *live = context;
    const struct pt_graph *graph = live->graphs.count ? &live->graphs.items[live->focus] : NULL;
    const struct pt_bar *bar = graph ? pt_graph_selection(graph) : NULL;
    if (bar)
        pt_page_write_hitch(page, &live->profile->trace, graph->window, bar);
    else
        pt_page_text(page, 0, PT_PLAIN, "That frame is in the file; `passtime view` shows it.");
}

/* Without a selection, of the tallest bar in view. */
static void show_cause(struct pt_live_screen *live, struct pt_graph *graph)
{
    uint32_t tallest = 0;
    for (uint32_t i = 1; i < graph->span.runs; i++)
        if (graph->columns[i].bar.time_ns > graph->columns[tallest].bar.time_ns)
            tallest = i;
    if (!graph->cursor)
        pt_graph_select(graph, tallest, 1);
    live->paused = true;
    pt_ui_open_text(live->ui, "Cause", write_cause, live);
}

static bool act_on_graphs(struct pt_live_screen *live, enum pt_key_action action)
{
    struct pt_graph *graph = &live->graphs.items[live->focus];
    int focus = (int)live->focus;
    if (action == PT_ACT_PAUSE && !live->paused)
        live->paused = true;
    else if (action == PT_ACT_PAUSE || action == PT_ACT_BACK ||
             (action == PT_ACT_LAST && pt_live_is_running(live)))
        resume(live);
    else if (action == PT_ACT_ZOOM_IN || action == PT_ACT_ZOOM_OUT)
        pt_graph_zoom(graph, action == PT_ACT_ZOOM_IN);
    else if (action == PT_ACT_SCALE)
        live->scaled_to_bars = !live->scaled_to_bars;
    else if (action == PT_ACT_CLASSIC && graph->window->window.source != PT_FROM_FRAMESTATS)
        live->ui->message = pt_line_of("Only Android's bars have classic colours.");
    else if (action == PT_ACT_CLASSIC)
        pt_session_set_classic(live->session, !live->profile->trace.classic);
    else if (action == PT_ACT_SAVE)
        save(live);
    else if (action == PT_ACT_CAUSE)
        show_cause(live, graph);
    else if (action == PT_ACT_LEGEND)
        pt_ui_open_text(live->ui, "Legend", pt_live_write_legend, live);
    else if (!move(live, graph, action) &&
             !pt_scroll_act(&focus, (int)live->graphs.count - 1, (int)live->shown, action))
        return false;
    live->focus = (size_t)focus;
    return true;
}

static bool live_act(struct pt_view *view, enum pt_key_action action)
{
    struct pt_live_screen *live = LIVE(view);
    if (action == PT_ACT_CAPTURE_NEXT)
        take_frame(live);
    else if (action == PT_ACT_WARNINGS)
        pt_ui_open_text(live->ui, "Warnings", pt_page_write_warnings, &live->warnings);
    else if (action == PT_ACT_TASKS)
        pt_ui_open_text(live->ui, "Details", pt_live_write_details, live);
    else
        return live->graphs.count && act_on_graphs(live, action);
    return true;
}

static bool live_point(struct pt_view *view, const struct pt_pointer *pointer)
{
    struct pt_live_screen *live = LIVE(view);
    const enum pt_gesture gesture = pointer->gesture;
    const bool back = gesture == PT_WHEEL_UP || gesture == PT_WHEEL_LEFT;
    for (size_t i = live->top; gesture != PT_RELEASE && i < live->top + live->shown; i++) {
        struct pt_graph *graph = &live->graphs.items[i];
        if (!pt_rect_has(graph->area, gesture == PT_DRAG ? pointer->press_x : pointer->x,
                         gesture == PT_DRAG ? pointer->press_y : pointer->y))
            continue;
        live->focus = i;
        live->paused |= !pointer->control;
        if (gesture == PT_PRESS)
            pt_graph_select(
                graph,
                pt_clamp(pointer->x - graph->area.x - PT_AXIS_WIDTH, 0, (int)graph->span.runs - 1),
                -1);
        else if (gesture == PT_DRAG)
            pt_graph_pan(graph, -pointer->moved_x);
        else if (pointer->control)
            pt_graph_zoom(graph, back);
        else
            pt_graph_pan(graph, back ? -WHEEL_COLUMNS : WHEEL_COLUMNS);
    }
    return true;
}

static bool live_has_action(const struct pt_view *view, enum pt_key_action action)
{
    const struct pt_live_screen *live = LIVE(view);
    switch (action) {
    case PT_ACT_PAUSE:
        return pt_live_is_running(live);
    case PT_ACT_CAPTURE_NEXT:
        return pt_live_is_running(live) && !is_android(live);
    case PT_ACT_SAVE:
        return live->recorder;
    case PT_ACT_CLASSIC:
        return live->graphs.count &&
               live->graphs.items[live->focus].window->window.source == PT_FROM_FRAMESTATS;
    default:
        return true;
    }
}

static const struct pt_hint *live_hints(const struct pt_view *view)
{
    static struct pt_hint hints[] = {{PT_ACT_PAUSE, PT_ACT_NONE, ""},
                                     {PT_ACT_CAPTURE_NEXT, PT_ACT_NONE, "take"},
                                     {PT_ACT_SAVE, PT_ACT_NONE, "save"},
                                     {PT_ACT_LEFT, PT_ACT_RIGHT, "inspect"},
                                     {PT_ACT_CAUSE, PT_ACT_NONE, "why"},
                                     {PT_ACT_LEGEND, PT_ACT_NONE, "legend"},
                                     {PT_ACT_NEXT_SLOW, PT_ACT_PREVIOUS_SLOW, "slow"},
                                     {PT_ACT_ZOOM_IN, PT_ACT_ZOOM_OUT, "zoom"},
                                     {PT_ACT_SCALE, PT_ACT_NONE, "scale"},
                                     {PT_ACT_UP, PT_ACT_DOWN, "window"},
                                     {0}};
    const struct pt_live_screen *live = LIVE(view);
    hints[0].label = live->paused ? "follow" : "pause";
    hints[1] = is_android(live) ? (struct pt_hint){PT_ACT_CLASSIC, PT_ACT_NONE, "colours"}
                                : (struct pt_hint){PT_ACT_CAPTURE_NEXT, PT_ACT_NONE, "take"};
    return hints + (pt_live_is_running(live) ? 0 : live->recorder ? 2 : 3);
}

static void live_poll(const struct pt_view *view, struct pollfd sources[PT_VIEW_SOURCES])
{
    if (LIVE(view)->recorder)
        sources[0] = pt_recorder_poll(LIVE(view)->recorder);
}

static int live_timeout_ms(const struct pt_view *view)
{
    return LIVE(view)->recorder ? pt_recorder_timeout_ms(LIVE(view)->recorder) : -1;
}

static bool live_pump(struct pt_view *view)
{
    struct pt_live_screen *live = LIVE(view);
    struct pt_line news;
    bool changed = pt_recorder_pump(live->recorder);
    /* A window's only bar may have been taken back. */
    PT_EACH (graph, &live->graphs)
        changed |= !graph->window->bars.count;
    if (!changed)
        return false;
    update(live);
    while (pt_session_take_announcement(live->session, news.text, sizeof news.text))
        *(live->graphs.count ? &live->ui->message : &live->news) = news;
    /* The caller says why there is nothing. */
    live->ui->leaving |= !pt_live_is_running(live) && !live->graphs.count;
    return true;
}

static const struct pt_view_ops live_ops = {
    .scope = PT_SCOPE_LIVE,
    .has_action = live_has_action,
    .mouse_help =
        "Click a bar to inspect it. Drag, or turn the wheel, to scroll; with Ctrl it zooms.",
    .arrange = live_arrange,
    .draw = live_draw,
    .act = live_act,
    .point = live_point,
    .hints = live_hints,
    .poll = live_poll,
    .timeout_ms = live_timeout_ms,
    .pump = live_pump,
};

void pt_live_init(struct pt_live_screen *live, struct pt_ui *ui, struct pt_session *session,
                  struct pt_trace_recorder *recorder)
{
    *live = (struct pt_live_screen){
        {&live_ops}, ui, session, recorder, pt_session_profile(session), .paused = !recorder};
    update(live);
}

void pt_live_free(struct pt_live_screen *live)
{
    PT_VEC_FREE(&live->graphs);
    pt_strings_free(&live->warnings);
}

static bool run(struct pt_ui *ui, struct pt_session *session, struct pt_trace_recorder *recorder)
{
    struct pt_live_screen live;
    pt_live_init(&live, ui, session, recorder);
    pt_ui_run(ui, &live.view);
    pt_live_free(&live);
    return true;
}

bool pt_live_show(struct pt_ui *ui, struct pt_session *session, struct pt_error *err)
{
    (void)err;
    return run(ui, session, NULL);
}

bool pt_live_record(struct pt_ui *ui, struct pt_trace_recorder *recorder, struct pt_error *err)
{
    (void)err;
    return run(ui, pt_recorder_session(recorder), recorder);
}
