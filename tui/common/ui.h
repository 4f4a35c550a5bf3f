/* What every screen shares: the poll loop, the key map, one window on top, and the bottom line
 * with its hints, messages and prompt. */
#ifndef PT_TUI_COMMON_UI_H
#define PT_TUI_COMMON_UI_H
#include "tui/common/draw.h"
#include "tui/common/graphics.h"
#include "tui/common/input.h"
#include "tui/common/page.h"

#include <poll.h>

#define PT_LEAST_COLUMNS 80
#define PT_LEAST_ROWS 22 /* 24, less the status lines of tmux or screen, also nested */
#define PT_VIEW_SOURCES 16

/* Gives the object that has `pointer` as a member. */
#define PT_OWNER(pointer, type, member) ((type *)((char *)(pointer)-offsetof(type, member)))

struct pt_hint {
    enum pt_key_action action, partner; /* the partner may be PT_ACT_NONE */
    const char *label;                  /* NULL ends a list */
};

/* A screen or a window: a member of the struct that holds its state. */
struct pt_view {
    const struct pt_view_ops *ops;
};

struct pt_view_ops {
    enum pt_key_scope scope; /* of its keys; 0 gives a window those of its screen */
    /* For a screen's help. Whether an action of its scope does anything here; NULL if all do. */
    bool (*has_action)(const struct pt_view *view, enum pt_key_action action);
    /* Optional, by action: what it does here, where the usual text would mislead. */
    const char *const *descriptions;
    const char *mouse_help; /* NULL if the mouse does nothing */
    /* Fits the view into the room. Called before each input and each drawing, so keep it cheap. */
    void (*arrange)(struct pt_view *view, struct pt_rect room);
    void (*draw)(const struct pt_view *view);
    bool (*act)(struct pt_view *view,
                enum pt_key_action action); /* false: not this view's action */
    bool (*point)(struct pt_view *view, const struct pt_pointer *pointer); /* false: outside it */
    const struct pt_hint *(*hints)(const struct pt_view *view); /* the most useful first */
    /* Optional, for a view that takes text. It sees each key first, and takes every character. */
    bool (*type)(struct pt_view *view, pt_key key);
    /* Optional, for a screen that waits for something. `poll` fills as many sources as it needs.
     * `pump` is true if it must be redrawn. */
    void (*poll)(const struct pt_view *view, struct pollfd sources[PT_VIEW_SOURCES]);
    bool (*pump)(struct pt_view *view);
    /* Optional: the time until `pump` is due even with no news, or -1. */
    int (*timeout_ms)(const struct pt_view *view);
    /* Optional, for a window: whether it has real pixels to show over its text. */
    bool (*pixels)(const struct pt_view *view, struct pt_scaled_image *out);
};

/* A window that shows a page of text. */
struct pt_text_window {
    struct pt_view view;
    const char *title;
    struct pt_rect area;
    struct pt_pager pager;
    struct pt_error message; /* the text, after pt_ui_open_message */
    struct pt_ui *ui;
    void (*confirmed)(void *context); /* only for a question */
    void (*declined)(void *context);  /* optional: it was closed with a key that means no */
    void *context;
};

/* With `changed`, the text acts as it is typed: Enter keeps it, and Escape clears it.
 * With `accepted`, it acts on Enter, and Escape cancels. */
struct pt_prompt {
    const char *label;
    struct pt_line *line; /* NULL while there is no prompt */
    void (*changed)(void *context);
    void (*accepted)(void *context);
    void *context;
    size_t after; /* the cursor; see tui/common/edit.h */
};

struct pt_ui {
    struct pt_keymap keymap;
    struct pt_input input;
    struct pt_graphics graphics;
    struct pt_view *screen, *window; /* the window may be NULL */
    struct pt_text_window text;
    int depth; /* the screens that are open, one on another */
    struct pt_prompt prompt;
    struct pt_line message; /* replaces the hints until the next input */
    bool leaving;           /* the screen is to be closed */
    bool ending;            /* and every screen below it: a signal came, or the terminal went */
};

bool pt_ui_start(struct pt_ui *ui, bool ascii, struct pt_error *err);
void pt_ui_stop(struct pt_ui *ui);
/* Shows a screen, under the window if one is set, until it is closed. A screen's action may call
 * it, to open another. */
void pt_ui_run(struct pt_ui *ui, struct pt_view *screen);
/* The two halves of the loop, for a caller that makes its own input. */
void pt_ui_act(struct pt_ui *ui, enum pt_key_action action);
void pt_ui_paint(struct pt_ui *ui);

/* The window if there is one, else the screen. */
static inline struct pt_view *pt_ui_top(const struct pt_ui *ui)
{
    return ui->window ? ui->window : ui->screen;
}

/* The first key of an action that works now, for a hint; "" if it has none. */
struct pt_key_name pt_ui_key(const struct pt_ui *ui, enum pt_key_action action);
void pt_ui_draw_footer(const struct pt_ui *ui, struct pt_rect row);
void pt_ui_type(struct pt_ui *ui, pt_key key);
void pt_ui_open_text(struct pt_ui *ui, const char *title, pt_page_writer *write,
                     const void *context);
/* The same for a text, which it copies and cleans. */
void pt_ui_open_message(struct pt_ui *ui, const char *title, const char *text);
/* A window that any key closes. If that key means yes, `confirmed` is called. */
void pt_ui_open_question(struct pt_ui *ui, const char *title, pt_page_writer *write,
                         void (*confirmed)(void *context), void *context);
void pt_ui_open_help(struct pt_ui *ui);
#endif
