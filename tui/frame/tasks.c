/* The Tasks window: each task's state, time and log, with cancel and rerun. */
#include "report/figure.h"
#include "report/wording.h"
#include "tui/frame/frame.h"

#define FRAME(pointer) PT_OWNER(pointer, struct pt_frame_screen, tasks.view)

/* A task that runs on request has a row once it has been asked for. */
static bool has_row(const struct pt_frame_screen *frame, int id)
{
    return id < PT_TASK_COUNT || frame->requests[id].asked;
}

static int row_of(const struct pt_frame_screen *frame, int id)
{
    int row = 0;
    while (id-- > 0)
        row += has_row(frame, id);
    return row;
}

static int task_rows(const struct pt_frame_screen *frame)
{
    return row_of(frame, PT_TASK_SLOTS);
}

static int task_in(const struct pt_frame_screen *frame, int row)
{
    int id = 0;
    while (row_of(frame, id + 1) <= row)
        id++;
    return id;
}

static void write_log(struct pt_page *page, const void *context)
{
    const struct pt_frame_screen *frame = context;
    const struct pt_task *task = &frame->summary->profile->tasks[frame->tasks.cursor];
    pt_page_write_lines(page, &task->log);
    if (*task->status.message)
        pt_page_text(page, 0, task->status.state == PT_TASK_DONE ? PT_GOOD : PT_BAD,
                     task->status.message);
    else if (task->log.count == 0)
        pt_page_text(page, 0, PT_FAINT, "The log is empty.");
}

static void tasks_arrange(struct pt_view *view, struct pt_rect room)
{
    struct pt_tasks_window *window = &FRAME(view)->tasks;
    window->area = pt_rect_centred(room, PT_MIN(room.width - 4, 110), PT_MIN(room.height - 6, 26));
    struct pt_rect log = pt_rect_inset(window->area, 2, 1);
    log.y += task_rows(FRAME(view)) + 1;
    log.height -= task_rows(FRAME(view)) + 1;
    pt_pager_arrange(&window->log, log);
}

static void draw_task(const struct pt_frame_screen *frame, struct pt_rect row, int id)
{
    const struct pt_task *task = &frame->summary->profile->tasks[id];
    bool live = pt_session_busy(frame->session), selected = id == frame->tasks.cursor;
    enum pt_style style = selected                               ? PT_SELECTED
                          : task->status.state == PT_TASK_FAILED ? PT_BAD
                                                                 : PT_PLAIN;
    pt_draw_fill(row, style, " ");
    pt_draw_text(row, 0, 0, style, selected ? pt_theme.signs->pointer : "");
    pt_draw_text(row, 2, 0, style, pt_task_names[id]);
    pt_draw_text(row, 14, 0, style, pt_say_state(task->status.state, live));
    if (task->status.elapsed_ns)
        pt_draw_right(row, 33, 0, style,
                      pt_figure_rough_time((double)task->status.elapsed_ns, pt_theme.ascii).value);
    if (!live || task->status.state != PT_TASK_RUNNING)
        return;
    struct pt_line progress = pt_line_of("%s", task->progress.text);
    if (task->progress.total)
        pt_line_add(&progress, " %u/%u", task->progress.done, task->progress.total);
    pt_draw_name(row, 26, 0, style, progress.text);
}

static void tasks_draw(const struct pt_view *view)
{
    const struct pt_frame_screen *frame = FRAME(view);
    struct pt_rect inside = pt_rect_inset(frame->tasks.area, 2, 1);
    pt_draw_box(frame->tasks.area, "Tasks");
    for (int row = 0; row < task_rows(frame); row++)
        draw_task(frame, pt_rect_row(inside, 0, row, inside.width), task_in(frame, row));
    pt_draw_rule(pt_rect_row(inside, 0, task_rows(frame), inside.width),
                 pt_line_of("Log of %s%s", pt_task_names[frame->tasks.cursor],
                            frame->tasks.cursor == PT_TASK_CAPTURE ? ": the app's output" : "")
                     .text);
    pt_pager_draw(&frame->tasks.log);
}

static bool tasks_act(struct pt_view *view, enum pt_key_action action)
{
    struct pt_frame_screen *frame = FRAME(view);
    struct pt_tasks_window *window = &frame->tasks;
    if (action == PT_ACT_UP || action == PT_ACT_DOWN) {
        int row = row_of(frame, window->cursor);
        pt_scroll_act(&row, task_rows(frame) - 1, 1, action);
        window->cursor = task_in(frame, row);
        window->log.scrolled = false;
    } else if (action == PT_ACT_CANCEL_TASK) {
        window->controls->cancel(frame, (enum pt_task_id)window->cursor);
    } else if (action == PT_ACT_RERUN_TASK) {
        window->controls->rerun(frame, (enum pt_task_id)window->cursor);
    } else if (action == PT_ACT_TASKS) {
        frame->ui->window = NULL;
    } else {
        return pt_pager_act(&window->log, action);
    }
    return true;
}

static bool tasks_point(struct pt_view *view, const struct pt_pointer *pointer)
{
    struct pt_tasks_window *window = &FRAME(view)->tasks;
    bool inside = pt_rect_has(window->area, pointer->x, pointer->y);
    int row = pointer->y - window->area.y - 1;
    pt_pager_point(&window->log, pointer);
    if (inside && pointer->gesture == PT_PRESS && row >= 0 && row < task_rows(FRAME(view))) {
        window->cursor = task_in(FRAME(view), row);
        window->log.scrolled = false;
    }
    return inside;
}

static const struct pt_hint *tasks_hints(const struct pt_view *view)
{
    static const struct pt_hint hints[] = {{PT_ACT_UP, PT_ACT_DOWN, "select"},
                                           {PT_ACT_CANCEL_TASK, PT_ACT_NONE, "cancel"},
                                           {PT_ACT_RERUN_TASK, PT_ACT_NONE, "rerun"},
                                           {PT_ACT_UP_FAST, PT_ACT_DOWN_FAST, "log"},
                                           {0}};
    (void)view;
    return hints;
}

static const struct pt_view_ops tasks_ops = {
    .arrange = tasks_arrange,
    .draw = tasks_draw,
    .act = tasks_act,
    .point = tasks_point,
    .hints = tasks_hints,
};

void pt_tasks_window_open(struct pt_frame_screen *frame, const struct pt_task_controls *controls)
{
    frame->tasks = (struct pt_tasks_window){
        .view = {&tasks_ops},
        .controls = controls,
        .log = {.write = write_log, .context = frame, .follows_end = true}};
    for (int id = PT_TASK_COUNT - 1; id >= 0; id--)
        if (frame->summary->profile->tasks[id].status.state != PT_TASK_DONE)
            frame->tasks.cursor = id;
    if (pt_session_busy(frame->session) && has_row(frame, (int)frame->summary->profile->current))
        frame->tasks.cursor = (int)frame->summary->profile->current;
    frame->ui->window = &frame->tasks.view;
}
