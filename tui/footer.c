/* The bottom line: a prompt, a message, or key hints. */
#include "tui/ui.h"

#include <string.h>

struct pt_key_name pt_ui_key(const struct pt_ui *ui, enum pt_action action)
{
    static const struct pt_key_name arrows[] = {{"↑"}, {"↓"}, {"→"}, {"←"}};
    pt_key key = ui->keymap.keys[action][0];
    if (!pt_theme.ascii && key >= PT_KEY_UP && key <= PT_KEY_LEFT)
        return arrows[key - PT_KEY_UP];
    return pt_key_name(key);
}

/* Returns the x after the hint, or x itself if it does not fit. */
static int draw_hint(const struct pt_ui *ui, struct pt_rect row, int x, struct pt_hint hint)
{
    struct pt_line keys = pt_line_of("%s", pt_ui_key(ui, hint.action).text);
    if (!*keys.text)
        return x;
    if (*pt_ui_key(ui, hint.partner).text)
        pt_line_add(&keys, "/%s", pt_ui_key(ui, hint.partner).text);
    if (x + pt_width(keys.text) + 1 + pt_width(hint.label) > row.width)
        return x;
    x = pt_draw_text(row, x, 0, PT_STRONG, keys.text);
    return pt_draw_text(row, x + 1, 0, PT_FAINT, hint.label) + 2;
}

static void draw_hints(const struct pt_ui *ui, struct pt_rect row)
{
    const struct pt_view *view = ui->window ? ui->window : ui->screen;
    const struct pt_hint help = {PT_ACT_HELP, PT_ACT_NONE, "help"};
    const struct pt_hint quit = {PT_ACT_QUIT, PT_ACT_NONE, ui->window ? "close" : "quit"};
    int reserved = pt_width(pt_line_of("  %s %s  %s %s", pt_ui_key(ui, help.action).text,
                                       help.label, pt_ui_key(ui, quit.action).text, quit.label)
                                .text);
    int x = 1;
    for (const struct pt_hint *hint = view->ops->hints(view); hint->label; hint++)
        x = draw_hint(ui, pt_rect_row(row, 0, 0, row.width - reserved), x, *hint);
    draw_hint(ui, row, draw_hint(ui, row, x, help), quit);
}

void pt_ui_draw_footer(const struct pt_ui *ui, struct pt_rect row)
{
    if (ui->prompt.line) {
        int x = pt_draw_text(row, 1, 0, PT_STRONG, ui->prompt.label);
        x = pt_draw_name(pt_rect_row(row, 0, 0, row.width - 28), x + 1, 0, PT_PLAIN,
                         ui->prompt.line->text);
        pt_draw_text(row, x, 0, PT_SELECTED, " ");
        pt_draw_right(row, row.width - 1, 0, PT_FAINT, "Enter keeps  Esc clears");
    } else if (*ui->message.text) {
        pt_draw_sentence(row, 1, 0, PT_STRONG, ui->message.text);
    } else {
        draw_hints(ui, row);
    }
}

void pt_ui_type(struct pt_ui *ui, pt_key key)
{
    const pt_key erase_line = 'U' - '@';
    char *text = ui->prompt.line->text;
    size_t length = strlen(text);
    if (key == PT_KEY_BACKSPACE) {
        while (length > 0 && (text[--length] & 0xc0) == 0x80)
            continue;
        text[length] = '\0';
    } else if (key == PT_KEY_ESCAPE || key == erase_line) {
        text[0] = '\0';
    } else if (key >= ' ' && key < PT_KEY_UP && length + 5 < sizeof ui->prompt.line->text) {
        pt_line_add(ui->prompt.line, "%s", key == ' ' ? " " : pt_key_name(key).text);
    }
    if (key == PT_KEY_ENTER || key == PT_KEY_ESCAPE || key == PT_KEY_UP || key == PT_KEY_DOWN)
        ui->prompt.line = NULL;
    ui->prompt.changed(ui->prompt.context);
}
