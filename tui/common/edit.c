#include "tui/common/edit.h"

#include "report/wording.h"

#include <string.h>

enum {
    ERASE_LINE = 'U' - '@',
};

bool pt_key_is_character(pt_key key)
{
    return key >= ' ' && key < PT_KEY_UP && key != PT_KEY_BACKSPACE;
}

static size_t step_back(const char *text, size_t at)
{
    while (at > 0 && (text[--at] & 0xc0) == 0x80)
        continue;
    return at;
}

static size_t step_on(const char *text, size_t at)
{
    return text[at] ? at + pt_cells_next(text + at, false).bytes : at;
}

static void splice(struct pt_line *line, size_t from, size_t to, const char *text)
{
    if (strlen(line->text) - (to - from) + strlen(text) < sizeof line->text)
        *line = pt_line_of("%.*s%s%s", (int)from, line->text, text, line->text + to);
}

bool pt_edit_type(struct pt_line *line, size_t *after, pt_key key)
{
    size_t length = strlen(line->text), at = length - PT_MIN(*after, length);
    if (key == PT_KEY_LEFT || key == PT_KEY_HOME) {
        at = key == PT_KEY_LEFT ? step_back(line->text, at) : 0;
    } else if (key == PT_KEY_RIGHT || key == PT_KEY_END) {
        at = key == PT_KEY_RIGHT ? step_on(line->text, at) : length;
    } else if (key == PT_KEY_BACKSPACE) {
        splice(line, step_back(line->text, at), at, "");
    } else if (key == PT_KEY_DELETE) {
        size_t from = at;
        at = step_on(line->text, at);
        splice(line, from, at, "");
    } else if (key == ERASE_LINE) {
        line->text[0] = '\0';
        at = length;
    } else if (pt_key_is_character(key)) {
        splice(line, at, at, key == ' ' ? " " : pt_key_name(key).text);
    } else {
        return false;
    }
    *after = length - at;
    return true;
}

void pt_edit_draw(struct pt_rect row, const struct pt_line *line, size_t after)
{
    const char *text = line->text;
    size_t length = strlen(text), at = length - PT_MIN(after, length), next = step_on(text, at);
    struct pt_line before = pt_say_raw(pt_line_of("%.*s", (int)at, text).text);
    struct pt_line under = pt_say_raw(pt_line_of("%.*s", (int)(next - at), text + at).text);
    int hidden = pt_width(before.text) + 3 - row.width;
    const char *shown =
        before.text + (hidden > 0 ? pt_cells_fit(before.text, hidden, pt_theme.ascii) : 0);
    int x = pt_draw_text(row, 0, 0, PT_PLAIN, shown);
    x = pt_draw_text(row, x, 0, PT_SELECTED, *under.text ? under.text : " ");
    pt_draw_text(row, x, 0, PT_PLAIN, pt_say_raw(text + next).text);
}
