/* The help window: the keys that work on the current screen. */
#include "tui/common/edit.h"
#include "tui/common/ui.h"

static bool works(const struct pt_view *screen, enum pt_key_action action)
{
    const struct pt_view_ops *ops = screen->ops;
    if (!(pt_actions[action].scope & ops->scope))
        return false;
    return action >= PT_ACT_HELP || !ops->has_action || ops->has_action(screen, action);
}

/* On a screen that takes text, a character is never a command. */
static struct pt_line keys_of(const struct pt_ui *ui, enum pt_key_action action)
{
    const pt_key *keys = ui->keymap.keys[action];
    struct pt_line line = {""};
    for (size_t i = 0; i < PT_KEYS_PER_ACTION && keys[i]; i++)
        if (!ui->screen->ops->type || !pt_key_is_character(keys[i]))
            pt_line_add(&line, "%s ", pt_key_name(keys[i]).text);
    return line;
}

static void write_section(struct pt_page *page, const char *heading, const char *text)
{
    pt_page_text(page, 0, PT_ACCENT, heading);
    pt_page_text(page, 1, PT_PLAIN, text);
}

static void write_help(struct pt_page *page, const void *context)
{
    const struct pt_ui *ui = context;
    const struct pt_view *screen = ui->screen;
    const char *heading = NULL, *const *own = screen->ops->descriptions;
    for (enum pt_key_action action = 1; action < PT_ACT_COUNT; action++) {
        const struct pt_action_info *info = &pt_actions[action];
        const struct pt_line keys = keys_of(ui, action);
        heading = info->heading ? info->heading : heading;
        /* An action with no key stays in the list, so that its name can be found. */
        if (!works(screen, action) || (screen->ops->type && !*keys.text))
            continue;
        if (heading)
            pt_page_text(page, 0, PT_ACCENT, heading);
        heading = NULL;
        struct pt_rect row = pt_page_row(page);
        int x = pt_draw_text(row, 1, 0, PT_STRONG, keys.text);
        x = pt_draw_text(row, PT_MAX(x, 23), 0, PT_PLAIN,
                         own && own[action] ? own[action] : info->description);
        if (x + pt_width(info->name) < row.width)
            pt_draw_right(row, row.width, 0, PT_FAINT, info->name);
    }
    if (screen->ops->type || works(screen, PT_ACT_FILTER) || works(screen, PT_ACT_SAVE))
        write_section(page, "Typing",
                      "While you type text, letters are not commands. Left, Right, Home and End "
                      "move the cursor, and Ctrl-U clears the text.");
    if (screen->ops->mouse_help)
        write_section(page, "Mouse", screen->ops->mouse_help);
    write_section(page, "Other keys",
                  "To change a key, edit ~/.config/passtime/config.yaml. Under \"keys:\", write "
                  "the name from the right column and its keys, such as \"zoom_in: [e, f2]\".");
}

void pt_ui_open_help(struct pt_ui *ui)
{
    pt_ui_open_text(ui, "Help", write_help, ui);
}
