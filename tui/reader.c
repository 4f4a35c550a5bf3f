/* The window that shows a page of text, and the help, which is one such page. */
#include "tui/ui.h"

#define READER(pointer) PT_OWNER(pointer, struct pt_text_window, view)

static void reader_arrange(struct pt_view *view, struct pt_rect room)
{
    struct pt_text_window *reader = READER(view);
    pt_pager_arrange(&reader->pager, pt_rect_inset(pt_rect_centred(room, 84, room.height), 2, 1));
    reader->area = pt_rect_centred(room, 84, reader->pager.lines + 2);
    pt_pager_arrange(&reader->pager, pt_rect_inset(reader->area, 2, 1));
}

static void reader_draw(const struct pt_view *view)
{
    pt_draw_box(READER(view)->area, READER(view)->title);
    pt_pager_draw(&READER(view)->pager);
}

static bool reader_act(struct pt_view *view, enum pt_key_action action)
{
    struct pt_text_window *reader = READER(view);
    if (!reader->confirmed)
        return pt_pager_act(&reader->pager, action);
    reader->ui->window = NULL;
    if (action == PT_ACT_CONFIRM)
        reader->confirmed(reader->context);
    else if (reader->declined && (action == PT_ACT_BACK || action == PT_ACT_QUIT))
        reader->declined(reader->context);
    return action != PT_ACT_HELP && action != PT_ACT_REDRAW;
}

static bool reader_point(struct pt_view *view, const struct pt_pointer *pointer)
{
    pt_pager_point(&READER(view)->pager, pointer);
    return pt_rect_has(READER(view)->area, pointer->x, pointer->y);
}

static const struct pt_hint *reader_hints(const struct pt_view *view)
{
    static const struct pt_hint hints[] = {{PT_ACT_UP, PT_ACT_DOWN, "scroll"}, {0}};
    static const struct pt_hint answers[] = {
        {PT_ACT_CONFIRM, PT_ACT_NONE, "yes"}, {PT_ACT_BACK, PT_ACT_NONE, "no"}, {0}};
    const struct pt_pager *pager = &READER(view)->pager;
    if (READER(view)->confirmed)
        return answers;
    return pager->lines > pager->area.height ? hints : hints + 1;
}

static const struct pt_view_ops reader_ops = {
    .arrange = reader_arrange,
    .draw = reader_draw,
    .act = reader_act,
    .point = reader_point,
    .hints = reader_hints,
};

static const struct pt_view_ops question_ops = {
    .scope = PT_SCOPE_HOME, /* which has the key for yes */
    .arrange = reader_arrange,
    .draw = reader_draw,
    .act = reader_act,
    .point = reader_point,
    .hints = reader_hints,
};

void pt_ui_open_text(struct pt_ui *ui, const char *title, pt_page_writer *write,
                     const void *context)
{
    ui->reader = (struct pt_text_window){.view = {&reader_ops},
                                         .title = title,
                                         .pager = {.write = write, .context = context},
                                         .ui = ui};
    ui->window = &ui->reader.view;
}

void pt_ui_open_question(struct pt_ui *ui, const char *title, pt_page_writer *write,
                         void (*confirmed)(void *context), void *context)
{
    pt_ui_open_text(ui, title, write, context);
    ui->reader.view.ops = &question_ops;
    ui->reader.confirmed = confirmed;
    ui->reader.context = context;
}

static void write_help(struct pt_page *page, const void *context)
{
    const struct pt_ui *ui = context;
    const struct pt_keymap *keymap = &ui->keymap;
    const char *heading = NULL;
    for (enum pt_key_action action = 1; action < PT_ACT_COUNT; action++) {
        const struct pt_action_info *info = &pt_actions[action];
        heading = info->heading ? info->heading : heading;
        if (!(info->scope & ui->screen->ops->scope))
            continue;
        if (heading)
            pt_page_text(page, 0, PT_ACCENT, heading);
        heading = NULL;
        struct pt_line keys = {""};
        for (size_t i = 0; i < PT_KEYS_PER_ACTION && keymap->keys[action][i]; i++)
            pt_line_add(&keys, "%s ", pt_key_name(keymap->keys[action][i]).text);
        struct pt_rect row = pt_page_row(page);
        int x = pt_draw_text(row, 1, 0, PT_STRONG, keys.text);
        x = pt_draw_text(row, PT_MAX(x, 23), 0, PT_PLAIN, info->description);
        if (x + pt_width(info->name) < row.width)
            pt_draw_right(row, row.width, 0, PT_FAINT, info->name);
    }
    pt_page_text(page, 0, PT_ACCENT, "Typing");
    pt_page_text(page, 1, PT_PLAIN,
                 "Where text is typed, characters are never commands. Left, Right, Home and End "
                 "move in it, and Ctrl-U clears it.");
    pt_page_text(page, 0, PT_ACCENT, "Mouse");
    pt_page_text(
        page, 1, PT_PLAIN,
        ui->screen->ops->scope == PT_SCOPE_MANUAL ? "The wheel scrolls."
        : ui->screen->ops->scope == PT_SCOPE_LIVE
            ? "Click a bar to inspect it. Drag, or turn the wheel, to scroll; with Ctrl it zooms."
        : ui->screen->ops->scope == PT_SCOPE_HOME
            ? "Click to select, and again to open. The wheel scrolls."
            : "Click to select or open. Drag the timeline to pan, its ruler to measure, and the "
              "row of tabs to move the split. The wheel scrolls; with Shift it pans, and with "
              "Ctrl it zooms.");
    pt_page_text(page, 0, PT_ACCENT, "Other keys");
    pt_page_text(page, 1, PT_PLAIN,
                 "In ~/.config/passtime/config.yaml, under \"keys:\", give the name on the right "
                 "and its keys, such as \"zoom_in: [e, f2]\".");
}

void pt_ui_open_help(struct pt_ui *ui)
{
    pt_ui_open_text(ui, "Help", write_help, ui);
}
