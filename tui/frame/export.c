/* The menu of exports. */
#include "tasks/formats.h"
#include "tui/frame/frame.h"

#define FRAME(pointer) PT_OWNER(pointer, struct pt_frame_screen, export.view)

/* A device that is offline is logged in to, as for a rerun. */
static bool is_available(const struct pt_frame_screen *frame, int row)
{
    enum pt_device_state state = pt_session_device(frame->session);
    return pt_export_formats[row].write || state == PT_DEVICE_CONNECTED ||
           state == PT_DEVICE_OFFLINE;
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
        bool selected = i == frame->export.cursor, available = is_available(frame, i);
        enum pt_style style = selected ? PT_SELECTED : available ? PT_PLAIN : PT_FAINT;
        pt_draw_fill(row, style, " ");
        pt_draw_text(row, 0, 0, style, selected ? pt_theme.signs->pointer : "");
        pt_draw_text(row, 2, 0, style, pt_export_formats[i].name);
        pt_draw_text(row, 13, 0, style, pt_export_formats[i].description);
        if (!available)
            pt_draw_right(row, row.width, 0, style,
                          pt_line_of("device %s", pt_device_word(frame)).text);
    }
}

static void choose(struct pt_frame_screen *frame)
{
    struct pt_error err;
    if (is_available(frame, frame->export.cursor))
        pt_request_export(frame, &pt_export_formats[frame->export.cursor]);
    else if (pt_session_may_connect(frame->session, &err))
        frame->ui->message =
            pt_line_of("The device is lost; rerun a task, or open the profile again");
    else
        pt_ui_open_message(frame->ui, "Export failed", err.message);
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
    while (!is_available(frame, frame->export.cursor))
        frame->export.cursor++;
    frame->ui->window = &frame->export.view;
}
