/* The window that shows a page of text: a message, a question, or the help. */
#include "model/text.h"
#include "tui/common/ui.h"

#define WINDOW(pointer) PT_OWNER(pointer, struct pt_text_window, view)

static void window_arrange(struct pt_view *view, struct pt_rect room)
{
    struct pt_text_window *window = WINDOW(view);
    pt_pager_arrange(&window->pager, pt_rect_inset(pt_rect_centred(room, 84, room.height), 2, 1));
    window->area = pt_rect_centred(room, 84, window->pager.lines + 2);
    pt_pager_arrange(&window->pager, pt_rect_inset(window->area, 2, 1));
}

static void window_draw(const struct pt_view *view)
{
    pt_draw_box(WINDOW(view)->area, WINDOW(view)->title);
    pt_pager_draw(&WINDOW(view)->pager);
}

static bool window_act(struct pt_view *view, enum pt_key_action action)
{
    struct pt_text_window *window = WINDOW(view);
    if (!window->confirmed)
        return pt_pager_act(&window->pager, action);
    window->ui->window = NULL;
    if (action == PT_ACT_CONFIRM)
        window->confirmed(window->context);
    else if (window->declined && (action == PT_ACT_BACK || action == PT_ACT_QUIT))
        window->declined(window->context);
    return action != PT_ACT_HELP && action != PT_ACT_REDRAW;
}

static bool window_point(struct pt_view *view, const struct pt_pointer *pointer)
{
    pt_pager_point(&WINDOW(view)->pager, pointer);
    return pt_rect_has(WINDOW(view)->area, pointer->x, pointer->y);
}

static const struct pt_hint *window_hints(const struct pt_view *view)
{
    static const struct pt_hint hints[] = {{PT_ACT_UP, PT_ACT_DOWN, "scroll"}, {0}};
    static const struct pt_hint answers[] = {
        {PT_ACT_CONFIRM, PT_ACT_NONE, "yes"}, {PT_ACT_BACK, PT_ACT_NONE, "no"}, {0}};
    const struct pt_pager *pager = &WINDOW(view)->pager;
    if (WINDOW(view)->confirmed)
        return answers;
    return pager->lines > pager->area.height ? hints : hints + 1;
}

static const struct pt_view_ops window_ops = {
    .arrange = window_arrange,
    .draw = window_draw,
    .act = window_act,
    .point = window_point,
    .hints = window_hints,
};

static const struct pt_view_ops question_ops = {
    .scope = PT_SCOPE_HOME, /* which has the key for yes */
    .arrange = window_arrange,
    .draw = window_draw,
    .act = window_act,
    .point = window_point,
    .hints = window_hints,
};

void pt_ui_open_text(struct pt_ui *ui, const char *title, pt_page_writer *write,
                     const void *context)
{
    ui->text = (struct pt_text_window){.view = {&window_ops},
                                       .title = title,
                                       .pager = {.write = write, .context = context},
                                       .ui = ui};
    ui->window = &ui->text.view;
}

void pt_ui_open_question(struct pt_ui *ui, const char *title, pt_page_writer *write,
                         void (*confirmed)(void *context), void *context)
{
    pt_ui_open_text(ui, title, write, context);
    ui->text.view.ops = &question_ops;
    ui->text.confirmed = confirmed;
    ui->text.context = context;
}

static void write_message(struct pt_page *page, const void *text)
{
    pt_page_text(page, 0, PT_PLAIN, text);
}

void pt_ui_open_message(struct pt_ui *ui, const char *title, const char *text)
{
    pt_ui_open_text(ui, title, write_message, ui->text.message.message);
    pt_error_set(&ui->text.message, "%s", text);
    pt_text_clean_lines(ui->text.message.message);
}
