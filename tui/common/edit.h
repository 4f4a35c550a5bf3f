/* Editing one line of text. The cursor is given as `after`, the bytes that follow it, so that 0
 * puts it at the end of any text. */
#ifndef PT_TUI_COMMON_EDIT_H
#define PT_TUI_COMMON_EDIT_H
#include "config/keys.h"
#include "tui/common/draw.h"

bool pt_key_is_character(pt_key key);
/* False for a key that has no part in editing. */
bool pt_edit_type(struct pt_line *line, size_t *after, pt_key key);
/* Shows the part of the text round the cursor. */
void pt_edit_draw(struct pt_rect row, const struct pt_line *line, size_t after);
#endif
