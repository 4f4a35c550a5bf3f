/* The menu of exports, and the pop-up at the end of one. */
#include "model/text.h"
#include "tasks/formats.h"
#include "tui/frame/frame.h"

#define FRAME(pointer) PT_OWNER(pointer, struct pt_frame_screen, export.view)

/* A device that is offline is logged in to, as for a rerun. */
static bool is_offered(const struct pt_frame_screen *frame, int row)
{
    enum pt_device_state state = pt_session_device(frame->session);
    return pt_export_formats[row].write || state == PT_DEVICE_CONNECTED ||
           state == PT_DEVICE_OFFLINE;
}

static void write_outcome(struct pt_page *page, const void *context)
{
    pt_page_text(page, 0, PT_PLAIN, context);
}

static void tell(struct pt_frame_screen *frame, bool done, const char *text, const char *caveat)
{
    pt_error_set(&frame->export.outcome, "%s%s%s", text, *caveat ? "\n\n" : "", caveat);
    pt_text_clean_lines(frame->export.outcome.message);
    pt_ui_open_text(frame->ui, done ? "Exported to" : "Export failed", write_outcome,
                    frame->export.outcome.message);
}

static void start(struct pt_frame_screen *frame, const struct pt_export_format *format)
{
    struct pt_path path = pt_export_free_path(frame->session, format), written;
    struct pt_error err;
    bool ok = pt_export_start(frame->session, format, path.text, false, &written, &err);
    if (!ok && !format->write && pt_ask_to_relaunch(frame, PT_TASK_EXPORT)) {
        frame->export.task = format;
        return;
    }
    if (!ok || *written.text) {
        tell(frame, ok, ok ? written.text : err.message, "");
        return;
    }
    frame->export.task = format;
    frame->export.awaited = true;
    pt_open_tasks(frame);
    frame->tasks.cursor = PT_TASK_EXPORT;
    pt_frame_update(frame);
}

void pt_export_again(struct pt_frame_screen *frame)
{
    start(frame, frame->export.task);
}

void pt_export_follow(struct pt_frame_screen *frame)
{
    const struct pt_task_status *status =
        &pt_session_profile(frame->session)->tasks[PT_TASK_EXPORT].status;
    if (!frame->export.awaited || status->state < PT_TASK_DONE)
        return;
    frame->export.awaited = false;
    if (status->state == PT_TASK_FAILED && pt_ask_to_relaunch(frame, PT_TASK_EXPORT))
        return;
    if (status->state != PT_TASK_CANCELLED || *status->message)
        tell(frame, status->state == PT_TASK_DONE, status->message,
             status->state == PT_TASK_DONE ? pt_session_export_caveat(frame->session) : "");
}

static void menu_arrange(struct pt_view *view, struct pt_rect room)
{
    FRAME(view)->export.area = pt_rect_centred(room, 74, PT_EXPORT_FORMATS + 2);
}

static void menu_draw(const struct pt_view *view)
{
    const struct pt_frame_screen *frame = FRAME(view);
    struct pt_rect inside = pt_rect_inset(frame->export.area, 2, 1);
    pt_draw_box(frame->export.area, "Export");
    for (int i = 0; i < PT_EXPORT_FORMATS; i++) {
        struct pt_rect row = pt_rect_row(inside, 0, i, inside.width);
        bool selected = i == frame->export.cursor, offered = is_offered(frame, i);
        enum pt_style style = selected ? PT_SELECTED : offered ? PT_PLAIN : PT_FAINT;
        pt_draw_fill(row, style, " ");
        pt_draw_text(row, 0, 0, style, selected ? pt_theme.signs->pointer : "");
        pt_draw_text(row, 2, 0, style, pt_export_formats[i].name);
        pt_draw_text(row, 13, 0, style, pt_export_formats[i].description);
        if (!offered)
            pt_draw_right(row, row.width, 0, style,
                          pt_line_of("device %s", pt_device_word(frame)).text);
    }
}

static void choose(struct pt_frame_screen *frame)
{
    struct pt_error err;
    if (is_offered(frame, frame->export.cursor))
        start(frame, &pt_export_formats[frame->export.cursor]);
    else if (pt_session_may_connect(frame->session, &err))
        frame->ui->message =
            pt_line_of("The device is lost; rerun a task, or open the profile again");
    else
        tell(frame, false, err.message, "");
}

static bool menu_act(struct pt_view *view, enum pt_key_action action)
{
    struct pt_frame_screen *frame = FRAME(view);
    if (action != PT_ACT_OPEN)
        return pt_scroll_act(&frame->export.cursor, PT_EXPORT_FORMATS - 1, PT_EXPORT_FORMATS,
                             action);
    choose(frame);
    return true;
}

static bool menu_point(struct pt_view *view, const struct pt_pointer *pointer)
{
    struct pt_frame_screen *frame = FRAME(view);
    struct pt_rect inside = pt_rect_inset(frame->export.area, 1, 1);
    if (pointer->gesture == PT_PRESS && pt_rect_has(inside, pointer->x, pointer->y)) {
        frame->export.cursor = pointer->y - inside.y;
        choose(frame);
    }
    return pt_rect_has(frame->export.area, pointer->x, pointer->y);
}

static const struct pt_hint *menu_hints(const struct pt_view *view)
{
    static const struct pt_hint hints[] = {
        {PT_ACT_UP, PT_ACT_DOWN, "select"}, {PT_ACT_OPEN, PT_ACT_NONE, "export"}, {0}};
    (void)view;
    return hints;
}

static const struct pt_view_ops menu_ops = {
    .scope = PT_SCOPE_HOME, /* a list has the keys of the home screen's lists */
    .arrange = menu_arrange,
    .draw = menu_draw,
    .act = menu_act,
    .point = menu_point,
    .hints = menu_hints,
};

void pt_open_export(struct pt_frame_screen *frame)
{
    frame->export.view.ops = &menu_ops;
    frame->export.cursor = 0;
    while (!is_offered(frame, frame->export.cursor))
        frame->export.cursor++;
    frame->ui->window = &frame->export.view;
}
