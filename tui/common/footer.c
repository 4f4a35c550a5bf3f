/* The bottom line: a prompt, a message, or key hints. */
#include "tui/common/edit.h"
#include "tui/common/ui.h"

struct pt_key_name pt_ui_key(const struct pt_ui *ui, enum pt_key_action action)
{
    static const struct pt_key_name arrows[] = {{"↑"}, {"↓"}, {"→"}, {"←"}};
    const pt_key *keys = ui->keymap.keys[action];
    bool typing = ui->screen && pt_ui_top(ui)->ops->type;
    size_t first = 0;
    while (typing && first < PT_KEYS_PER_ACTION && pt_key_is_character(keys[first]))
        first++;
    pt_key key = first < PT_KEYS_PER_ACTION ? keys[first] : PT_KEY_NONE;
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
    const struct pt_view *view = pt_ui_top(ui);
    const struct pt_hint help = {PT_ACT_HELP, PT_ACT_NONE, "help"};
    const struct pt_hint quit = {view->ops->type ? PT_ACT_BACK : PT_ACT_QUIT, PT_ACT_NONE,
                                 ui->window      ? "close"
                                 : ui->depth > 1 ? "back"
                                                 : "quit"};
    int reserved = pt_width(pt_line_of("  %s %s  %s %s", pt_ui_key(ui, help.action).text,
                                       help.label, pt_ui_key(ui, quit.action).text, quit.label)
                                .text);
    int x = 1;
    for (const struct pt_hint *hint = view->ops->hints(view); hint->label; hint++)
        x = draw_hint(ui, pt_rect_row(row, 0, 0, row.width - reserved), x, *hint);
    draw_hint(ui, row, draw_hint(ui, row, x, help), quit);
}

static void draw_prompt(const struct pt_prompt *prompt, struct pt_rect row)
{
    const char *keys = prompt->accepted ? "Enter accepts  Esc cancels" : "Enter keeps  Esc clears";
    int x = pt_draw_text(row, 1, 0, PT_STRONG, prompt->label) + 1;
    pt_edit_draw(pt_rect_row(row, x, 0, row.width - x - pt_width(keys) - 3), prompt->line,
                 prompt->after);
    pt_draw_right(row, row.width - 1, 0, PT_FAINT, keys);
}

void pt_ui_draw_footer(const struct pt_ui *ui, struct pt_rect row)
{
    if (ui->prompt.line)
        draw_prompt(&ui->prompt, row);
    else if (*ui->message.text)
        pt_draw_sentence(row, 1, 0, PT_STRONG, ui->message.text);
    else
        draw_hints(ui, row);
}

void pt_ui_type(struct pt_ui *ui, pt_key key)
{
    struct pt_prompt *prompt = &ui->prompt;
    pt_edit_type(prompt->line, &prompt->after, key);
    if (key == PT_KEY_ESCAPE)
        prompt->line->text[0] = '\0';
    if (key == PT_KEY_ENTER || key == PT_KEY_ESCAPE || key == PT_KEY_UP || key == PT_KEY_DOWN)
        prompt->line = NULL;
    if (prompt->changed)
        prompt->changed(prompt->context);
    if (prompt->accepted && key == PT_KEY_ENTER)
        prompt->accepted(prompt->context);
}
