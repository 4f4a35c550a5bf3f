/* The terminal's bytes as keys, mouse reports and answers. Sequences that terminfo does not know
 * are read here, so that their letters never pass for keys. */
#ifndef PT_TUI_COMMON_INPUT_H
#define PT_TUI_COMMON_INPUT_H
#include "config/keys.h"

enum pt_gesture {
    PT_PRESS, /* of the left button */
    PT_DRAG,
    PT_RELEASE,
    PT_WHEEL_UP,
    PT_WHEEL_DOWN,
    PT_WHEEL_LEFT, /* also Shift with the vertical wheel */
    PT_WHEEL_RIGHT,
};

struct pt_pointer {
    enum pt_gesture gesture;
    int x, y;
    bool control;
    int press_x, press_y; /* where the button last went down */
    int moved_x, moved_y; /* since the report before */
};

enum pt_input_kind {
    PT_INPUT_IGNORED,
    PT_INPUT_KEY,
    PT_INPUT_POINTER,
    PT_INPUT_RESIZE,
    PT_INPUT_ANSWER,
};

struct pt_input {
    enum pt_input_kind kind;
    pt_key key;
    struct pt_pointer pointer;
    char sequence[128]; /* what followed the Escape; of an answer, or not yet whole */
    size_t length;
    bool in_sequence;
};

/* Keep *input between calls; all zeroes to begin. False when nothing more has come. */
bool pt_input_read(struct pt_input *input);
#endif
