/* The key map: what the user can ask of the view, and the keys that ask it. */
#ifndef PT_CONFIG_KEYS_H
#define PT_CONFIG_KEYS_H
#include "config/document.h"

/* Where an action has a meaning. A key can stand for one action in each place. */
enum pt_scope {
    PT_SCOPE_FRAME = 1,
    PT_SCOPE_HOME = 2,
    PT_SCOPE_MANUAL = 4,
    PT_SCOPE_BOTH = PT_SCOPE_FRAME | PT_SCOPE_HOME,
    PT_SCOPE_ALL = PT_SCOPE_BOTH | PT_SCOPE_MANUAL,
};

/* X(constant, name in YAML, scope, heading that it starts in the help or NULL, description) */
#define PT_ACTIONS(X)                                                                              \
    X(NEW_PROFILE, new_profile, HOME, "Profiles", "start a new profile")                           \
    X(OPEN, open, HOME, NULL, "open; in the form, pick or start")                                  \
    X(RENAME, rename, HOME, NULL, "rename the profile's file")                                     \
    X(DELETE, delete, HOME, NULL, "delete the profile, after a question")                          \
    X(CONFIRM, confirm, HOME, NULL, "answer yes")                                                  \
    X(REFRESH, refresh, HOME, NULL, "look again at devices and files")                             \
    X(VALIDATE, validate, HOME, NULL, "validate a device, or stop that")                           \
    X(CAPTURE, capture, MANUAL, "Manual start", "capture the next frame")                          \
    X(LEFT, left, FRAME, "Move", "pan left")                                                       \
    X(RIGHT, right, FRAME, NULL, "pan right")                                                      \
    X(ZOOM_IN, zoom_in, FRAME, NULL, "zoom in, about the selection")                               \
    X(ZOOM_OUT, zoom_out, FRAME, NULL, "zoom out")                                                 \
    X(UP, up, ALL, NULL, "scroll or select upwards")                                               \
    X(DOWN, down, ALL, NULL, "scroll or select downwards")                                         \
    X(LEFT_FAST, left_fast, FRAME, NULL, "pan left, faster")                                       \
    X(RIGHT_FAST, right_fast, FRAME, NULL, "pan right, faster")                                    \
    X(ZOOM_IN_FAST, zoom_in_fast, FRAME, NULL, "zoom in, faster")                                  \
    X(ZOOM_OUT_FAST, zoom_out_fast, FRAME, NULL, "zoom out, faster")                               \
    X(UP_FAST, up_fast, ALL, NULL, "a page up")                                                    \
    X(DOWN_FAST, down_fast, ALL, NULL, "a page down")                                              \
    X(FIRST, first, ALL, NULL, "go to the top")                                                    \
    X(LAST, last, ALL, NULL, "go to the bottom")                                                   \
    X(NEXT_EVENT, next_event, FRAME, "Timeline", "select the next event")                          \
    X(PREVIOUS_EVENT, previous_event, FRAME, NULL, "select the previous event")                    \
    X(ZOOM_TO_SELECTION, zoom_to_selection, FRAME, NULL, "zoom to the selection or range")         \
    X(FIT, fit, FRAME, NULL, "fit the whole frame or picture")                                     \
    X(MEASURE, measure, FRAME, NULL, "measure from this event to another")                         \
    X(NEXT_PANEL, next_panel, BOTH, "Panels", "go to the next panel or field")                     \
    X(PREVIOUS_PANEL, previous_panel, BOTH, NULL, "go to the previous panel or field")             \
    X(STAGES, stages, FRAME, NULL, "show Render Stages")                                           \
    X(COUNTERS, counters, FRAME, NULL, "show Frame GPU Counters")                                  \
    X(SORT, sort, FRAME, NULL, "sort by something else")                                           \
    X(REVERSE, reverse, FRAME, NULL, "reverse the order")                                          \
    X(FILTER, filter, BOTH, NULL, "filter by name")                                                \
    X(SHRINK, shrink, FRAME, NULL, "shrink the timeline or picture window")                        \
    X(GROW, grow, FRAME, NULL, "enlarge the timeline or picture window")                           \
    X(MAXIMISE, maximise, FRAME, NULL, "maximise this half or window, or undo that")               \
    X(PICTURE, picture, FRAME, "Windows", "view the frame's picture")                              \
    X(DEVICE, device, BOTH, NULL, "device details")                                                \
    X(TASKS, tasks, FRAME, NULL, "task details and logs")                                          \
    X(WARNINGS, warnings, FRAME, NULL, "read every warning")                                       \
    X(EXPORT, export, FRAME, NULL, "export to RenderDoc, Perfetto, PNG or GFXR")                   \
    X(EXPLAIN, explain, FRAME, NULL, "run experiments on the selected stage")                      \
    X(SAVE_SHADERS, save_shaders, FRAME, NULL, "save the selected stage's shaders")                \
    X(CANCEL_TASK, cancel_task, FRAME, NULL, "cancel the task, in Tasks")                          \
    X(RERUN_TASK, rerun_task, FRAME, NULL, "rerun the task, in Tasks")                             \
    X(HELP, help, ALL, "General", "this help")                                                     \
    X(BACK, back, ALL, NULL, "close a window; clear a range or filter")                            \
    X(REDRAW, redraw, ALL, NULL, "repaint the screen")                                             \
    X(QUIT, quit, ALL, NULL, "close a window, or quit")

#define PT_ACTION_CONSTANT(constant, name, scope, heading, description) PT_ACT_##constant,
enum pt_action {
    PT_ACT_NONE,
    PT_ACTIONS(PT_ACTION_CONSTANT) PT_ACT_COUNT
};

struct pt_action_info {
    const char *name, *heading, *description;
    enum pt_scope scope;
};

extern const struct pt_action_info pt_actions[PT_ACT_COUNT];

/* A Unicode character, or one of the constants below. Ctrl with a letter is 1 to 26. */
typedef uint32_t pt_key;

enum {
    PT_KEY_NONE = 0,
    PT_KEY_TAB = '\t',
    PT_KEY_ENTER = '\n',
    PT_KEY_ESCAPE = 27,
    PT_KEY_BACKSPACE = 127,
    PT_KEY_UP = 0x110000,
    PT_KEY_DOWN,
    PT_KEY_RIGHT,
    PT_KEY_LEFT,
    PT_KEY_SHIFT_UP,
    PT_KEY_SHIFT_DOWN,
    PT_KEY_SHIFT_RIGHT,
    PT_KEY_SHIFT_LEFT,
    PT_KEY_SHIFT_TAB,
    PT_KEY_HOME,
    PT_KEY_END,
    PT_KEY_PAGE_UP,
    PT_KEY_PAGE_DOWN,
    PT_KEY_DELETE,
    PT_KEY_F1, /* F2 to F12 follow */
};

#define PT_KEYS_PER_ACTION 6

struct pt_keymap {
    pt_key keys[PT_ACT_COUNT][PT_KEYS_PER_ACTION]; /* each list ends at PT_KEY_NONE, if not full */
};

struct pt_key_name {
    char text[16];
};

/* Applies a `keys` map. An action that it names gets just those keys, and takes them from others
 * in its scope. On failure *map is untouched. */
bool pt_keymap_apply(struct pt_keymap *map, const struct pt_node *keys, struct pt_error *err);
enum pt_action pt_keymap_find(const struct pt_keymap *map, enum pt_scope scope, pt_key key);

struct pt_key_name pt_key_name(pt_key key);
/* PT_KEY_NONE for an unknown name. Letter case matters only in a single character. */
pt_key pt_key_parse(const char *name);
#endif
