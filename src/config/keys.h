/* The key map: what the user can ask of the view, and the keys that ask it. */
#ifndef PT_CONFIG_KEYS_H
#define PT_CONFIG_KEYS_H
#include "config/document.h"

/* Where an action has a meaning. A key can stand for one action in each place. */
enum pt_key_scope {
    PT_SCOPE_FRAME = 1,
    PT_SCOPE_HOME = 2,
    PT_SCOPE_MANUAL = 4,
    PT_SCOPE_SYSTEM = 8,
    PT_SCOPE_LIVE = 16,
    PT_SCOPE_SHADERS = 32,
    PT_SCOPE_TIMELINES = PT_SCOPE_FRAME | PT_SCOPE_SYSTEM,
    PT_SCOPE_GRAPHS = PT_SCOPE_TIMELINES | PT_SCOPE_LIVE,
    PT_SCOPE_WIDE = PT_SCOPE_GRAPHS | PT_SCOPE_SHADERS,
    PT_SCOPE_PANELS = PT_SCOPE_TIMELINES | PT_SCOPE_HOME,
    PT_SCOPE_PANES = PT_SCOPE_PANELS | PT_SCOPE_SHADERS,
    PT_SCOPE_ALL = PT_SCOPE_WIDE | PT_SCOPE_HOME | PT_SCOPE_MANUAL,
};

/* X(constant, name in YAML, scope, heading that it starts in the help or NULL, description) */
#define PT_ACTIONS(X)                                                                              \
    X(NEW_PROFILE, new_profile, HOME, "Profiles", "start a new profile")                           \
    X(OPEN, open, HOME, NULL, "open; in the form, pick or start")                                  \
    X(MARK, mark, HOME, NULL, "mark the profile, or unmark it")                                    \
    X(COMPARE, compare, HOME, NULL, "compare two marked; more give a trend")                       \
    X(RENAME, rename, HOME, NULL, "rename the profile's file")                                     \
    X(DELETE, delete, HOME, NULL, "delete the profile, after a question")                          \
    X(CONFIRM, confirm, HOME, NULL, "answer yes")                                                  \
    X(REFRESH, refresh, HOME, NULL, "look again at devices and files")                             \
    X(VALIDATE, validate, HOME, NULL, "validate a device, or stop that")                           \
    X(CAPTURE, capture, MANUAL, "Manual start", "take the next frame")                             \
    X(RECORD, record, SYSTEM, "Recording", "start or stop recording")                              \
    X(PAUSE, pause, LIVE, "Live bars", "pause the graphs, or follow the app again")                \
    X(NEXT_SLOW, next_slow, LIVE, NULL, "select the next frame over budget")                       \
    X(PREVIOUS_SLOW, previous_slow, LIVE, NULL, "select the previous frame over budget")           \
    X(CAPTURE_NEXT, capture_next, LIVE, NULL, "measure the next frame")                            \
    X(SAVE, save, LIVE, NULL, "save the profile under a name")                                     \
    X(SCALE, scale, LIVE, NULL, "scale to the bars, or to the budget")                             \
    X(CLASSIC, classic, LIVE, NULL, "Android's stages, or its classic four colours")               \
    X(LEGEND, legend, LIVE, NULL, "what the segments and marks mean")                              \
    X(CAUSE, cause, LIVE, NULL, "why the selected frame was slow")                                 \
    X(OPEN_SHADER, open_shader, SHADERS, "Shaders", "open the shader, or its last verdict")        \
    X(EDIT_SHADER, edit_shader, SHADERS, NULL, "edit it in $EDITOR, and try the edit")             \
    X(TRY_SHADER, try_shader, SHADERS, NULL, "try the edited file again")                          \
    X(TRIAL_PICTURES, trial_pictures, SHADERS, NULL, "enlarge a verdict's pictures")               \
    X(NEXT_SHADER, next_shader, SHADERS, NULL, "open the next shader")                             \
    X(PREVIOUS_SHADER, previous_shader, SHADERS, NULL, "open the previous shader")                 \
    X(LEFT, left, WIDE, "Move", "pan left")                                                        \
    X(RIGHT, right, WIDE, NULL, "pan right")                                                       \
    X(ZOOM_IN, zoom_in, GRAPHS, NULL, "zoom in on the selection")                                  \
    X(ZOOM_OUT, zoom_out, GRAPHS, NULL, "zoom out")                                                \
    X(UP, up, ALL, NULL, "scroll or select upwards")                                               \
    X(DOWN, down, ALL, NULL, "scroll or select downwards")                                         \
    X(LEFT_FAST, left_fast, GRAPHS, NULL, "pan left, faster")                                      \
    X(RIGHT_FAST, right_fast, GRAPHS, NULL, "pan right, faster")                                   \
    X(ZOOM_IN_FAST, zoom_in_fast, TIMELINES, NULL, "zoom in, faster")                              \
    X(ZOOM_OUT_FAST, zoom_out_fast, TIMELINES, NULL, "zoom out, faster")                           \
    X(UP_FAST, up_fast, ALL, NULL, "a page up")                                                    \
    X(DOWN_FAST, down_fast, ALL, NULL, "a page down")                                              \
    X(FIRST, first, ALL, NULL, "go to the top")                                                    \
    X(LAST, last, ALL, NULL, "go to the bottom")                                                   \
    X(NEXT_EVENT, next_event, TIMELINES, "Timeline", "select the next event")                      \
    X(PREVIOUS_EVENT, previous_event, TIMELINES, NULL, "select the previous event")                \
    X(ZOOM_TO_SELECTION, zoom_to_selection, TIMELINES, NULL, "zoom to the selection or range")     \
    X(FIT, fit, GRAPHS, NULL, "fit all of it in view")                                             \
    X(MEASURE, measure, TIMELINES, NULL, "measure from this event to another")                     \
    X(ALL_TRACKS, all_tracks, FRAME, NULL, "show all counter tracks, or the telling ones")         \
    X(TO_WRITER, to_writer, FRAME, NULL, "go to a stage that wrote what it reads")                 \
    X(TO_READER, to_reader, FRAME, NULL, "go to a stage that reads what it writes")                \
    X(OTHER_LINK, other_link, FRAME, NULL, "go to another such stage instead")                     \
    X(NEXT_PANEL, next_panel, PANES, "Panels", "go to the next panel or field")                    \
    X(PREVIOUS_PANEL, previous_panel, PANES, NULL, "go to the previous panel or field")            \
    X(STAGES, stages, FRAME, NULL, "show Render Stages")                                           \
    X(COUNTERS, counters, FRAME, NULL, "show Frame GPU Counters")                                  \
    X(UNFOLD, unfold, TIMELINES, NULL, "open the selection, or else zoom to it")                   \
    X(RENAME_STAGE, rename_stage, FRAME, NULL, "give the selected stage a name")                   \
    X(ROLL_UP, roll_up, FRAME, NULL, "add draws up by pipeline or shader")                         \
    X(SORT, sort, FRAME, NULL, "sort by something else")                                           \
    X(REVERSE, reverse, FRAME, NULL, "reverse the order")                                          \
    X(FILTER, filter, PANELS, NULL, "filter by name")                                              \
    X(SHRINK, shrink, TIMELINES, NULL, "shrink the timeline or picture window")                    \
    X(GROW, grow, TIMELINES, NULL, "enlarge the timeline or picture window")                       \
    X(MAXIMISE, maximise, TIMELINES, NULL, "maximise this half or window, or undo that")           \
    X(PICTURE, picture, FRAME, "Pictures", "view what the selected stage or draw wrote")           \
    X(FRAME_PICTURE, frame_picture, FRAME, NULL, "view the frame's picture")                       \
    X(OVERDRAW, overdraw, FRAME, NULL, "view the overdraw of the pass or the frame")               \
    X(NEXT_LAYER, next_layer, FRAME, NULL, "in a picture: the next layer")                         \
    X(PREVIOUS_LAYER, previous_layer, FRAME, NULL, "in a picture: the previous layer")             \
    X(DEVICE, device, PANELS, "Windows", "device details")                                         \
    X(TASKS, tasks, GRAPHS, NULL, "task details and logs")                                         \
    X(WARNINGS, warnings, GRAPHS, NULL, "read every warning")                                      \
    X(EXPORT, export, TIMELINES, NULL, "export for another tool")                                  \
    X(EXPLAIN, explain, FRAME, NULL, "run experiments on the selected stage")                      \
    X(SAMPLE_PASS, sample_pass, FRAME, NULL, "on a phone: the selected pass's GPU counters")       \
    X(SHADERS, shaders, FRAME, NULL, "view and edit the selected stage's shaders")                 \
    X(SAVE_SHADERS, save_shaders, FRAME, NULL, "save the selected stage's shaders")                \
    X(CANCEL_TASK, cancel_task, FRAME, NULL, "cancel the task, in Tasks")                          \
    X(RERUN_TASK, rerun_task, FRAME, NULL, "rerun the task, in Tasks")                             \
    /* The rest work on every screen. */                                                           \
    X(HELP, help, ALL, "General", "this help")                                                     \
    X(BACK, back, ALL, NULL, "close a window; clear a range or filter")                            \
    X(REDRAW, redraw, ALL, NULL, "repaint the screen")                                             \
    X(QUIT, quit, ALL, NULL, "close a window, or quit")

#define PT_ACTION_CONSTANT(constant, name, scope, heading, description) PT_ACT_##constant,
enum pt_key_action {
    PT_ACT_NONE,
    PT_ACTIONS(PT_ACTION_CONSTANT) PT_ACT_COUNT
};

struct pt_action_info {
    const char *name, *heading, *description;
    enum pt_key_scope scope;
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
enum pt_key_action pt_keymap_find(const struct pt_keymap *map, enum pt_key_scope scope, pt_key key);

struct pt_key_name pt_key_name(pt_key key);
/* PT_KEY_NONE for an unknown name. Letter case matters only in a single character. */
pt_key pt_key_parse(const char *name);
#endif
