/* The screen that shows a frame profile: its state, and the panels that share it. */
#ifndef PT_TUI_FRAME_FRAME_H
#define PT_TUI_FRAME_FRAME_H
#include "report/explanation.h"
#include "tasks/session.h"
#include "tui/common/split.h"
#include "tui/common/ui.h"
#include "tui/frame/picture_choice.h"
#include "tui/frame/timeline.h"

struct pt_frame_screen;

enum pt_tab {
    PT_TAB_STAGES,
    PT_TAB_COUNTERS,
    PT_TAB_COUNT,
};

enum pt_order {
    PT_BY_VALUE,
    PT_BY_PLACE, /* in the frame, or in the catalogue */
    PT_BY_NAME,
    PT_ORDER_COUNT,
};

struct pt_frame_table {
    PT_VEC(struct pt_item) rows;
    enum pt_order order;
    bool reversed;
    struct pt_line filter;
    struct pt_item unfolded; /* the fold whose stages are listed; or none */
    int cursor;              /* -1 when the selection is not among the rows */
    int top;
    bool reveal; /* the cursor has moved, and must be brought into view */
};

struct pt_top_bar {
    struct pt_rect area, thumbnail, device, tasks, warnings;
};

struct pt_task_controls {
    void (*cancel)(struct pt_frame_screen *frame, enum pt_task_id task);
    void (*rerun)(struct pt_frame_screen *frame, enum pt_task_id task);
};

struct pt_tasks_window {
    const struct pt_task_controls *controls;
    struct pt_view view;
    struct pt_rect area;
    int cursor;
    struct pt_pager log;
};

struct pt_export_menu {
    struct pt_view view;
    struct pt_rect area;
    int cursor;
};

/* A task that runs only when the user asks for it: Export, Explain or Shaders. */
struct pt_task_request {
    size_t stage;                          /* for Explain and Shaders */
    const struct pt_export_format *format; /* for Export */
    bool of_each;                          /* for Explain: it times each draw */
    bool asked;
    bool awaited; /* its end has yet to be told */
};

struct pt_picture_window {
    struct pt_view view;
    struct pt_rect area;
    int tenths; /* of the screen that it takes */
    struct pt_viewport viewport;
    struct pt_picture_choice choice;
    struct pt_scaled_image image;
    struct pt_rect caption;
};

struct pt_frame_screen {
    struct pt_view view;
    struct pt_ui *ui;
    struct pt_session *session;
    struct pt_summary *summary;
    bool out_of_memory;
    bool launching; /* it was opened before there was a capture, and there is none yet */

    struct pt_item counter; /* the selection of that tab; the timeline has the other's */
    bool chosen;            /* the user selected an event; else the costliest stage is selected */
    enum pt_tab tab;

    struct pt_top_bar top_bar;
    struct pt_split split;
    struct pt_timeline timeline;
    struct pt_frame_table tables[PT_TAB_COUNT];
    struct pt_tasks_window tasks;
    struct pt_picture_window picture;
    struct pt_export_menu export;
    struct pt_task_request requests[PT_TASK_SLOTS]; /* the last of each */
    struct pt_error explain_outcome;
    struct pt_flow_link jump; /* the last that the selection has followed */
    struct {
        size_t stage;
        struct pt_line name;
    } renaming;
    enum pt_task_id relaunch_for; /* the task that the question is about */
};

/* ---- screen.c ---- */

/* Shows the session's profile until the user leaves it. */
bool pt_frame_run(struct pt_ui *ui, struct pt_session *session, struct pt_error *err);
/* The same for a session that has just started. The app's output shows until it has a frame,
 * and the screen closes by itself if there will be none. */
bool pt_frame_run_from_launch(struct pt_ui *ui, struct pt_session *session, struct pt_error *err);
void pt_frame_init(struct pt_frame_screen *frame, struct pt_ui *ui, struct pt_session *session);

/* ---- frame.c ---- */

void pt_frame_free(struct pt_frame_screen *frame);
/* Takes the summary, which is NULL if there was no memory for it; the screen then closes. */
void pt_frame_show(struct pt_frame_screen *frame, struct pt_summary *summary);
/* Selects an event or a counter in every panel. Does nothing for none. */
void pt_frame_select(struct pt_frame_screen *frame, struct pt_item item);

/* ---- requests.c ---- */

/* Call it whenever the profile has changed. It opens a window if a requested task has ended. */
void pt_frame_update(struct pt_frame_screen *frame);
void pt_open_tasks(struct pt_frame_screen *frame);
/* Takes PT_TASK_EXPLAIN or PT_TASK_SHADERS, and runs it on the selected stage. */
void pt_request_for_stage(struct pt_frame_screen *frame, enum pt_task_id task);
/* Runs Explain on a pass, to fill in the times of its draws. */
void pt_request_draw_times(struct pt_frame_screen *frame, size_t stage);
void pt_request_export(struct pt_frame_screen *frame, const struct pt_export_format *format);

/* ---- flow.c, rename.c ---- */

/* Takes PT_ACT_TO_WRITER, PT_ACT_TO_READER or PT_ACT_OTHER_LINK. */
void pt_frame_follow_link(struct pt_frame_screen *frame, enum pt_key_action action);
void pt_frame_rename(struct pt_frame_screen *frame);

/* ---- shaders.c ---- */

/* Shows the shaders of a stage's pipeline, or of all its pipelines for 0, on a screen of their own.
 * It returns when the user has left that, and the frame then has a new summary. */
void pt_open_shaders(struct pt_frame_screen *frame, size_t stage, uint32_t pipeline);

/* ---- top_bar.c ---- */

/* Returns the rows that the bar and the warnings take. */
int pt_top_bar_arrange(struct pt_frame_screen *frame, struct pt_rect room);
void pt_top_bar_draw(const struct pt_frame_screen *frame);
/* The action that a click there stands for. */
enum pt_key_action pt_top_bar_action_at(const struct pt_frame_screen *frame, int x, int y);

/* ---- table.c, rows.c ---- */

void pt_table_arrange(struct pt_frame_screen *frame);
void pt_table_draw(const struct pt_frame_screen *frame);
bool pt_table_act(struct pt_frame_screen *frame, enum pt_key_action action);
void pt_table_point(struct pt_frame_screen *frame, const struct pt_pointer *pointer);
/* Lists or hides the stages of the selected fold. False if the selection is in none. */
bool pt_table_unfold(struct pt_frame_screen *frame);
/* Filters and sorts the rows anew. False when out of memory. */
bool pt_table_fill(struct pt_frame_screen *frame, enum pt_tab tab);
/* Moves the cursor to the tab's selection. */
void pt_table_follow(struct pt_frame_screen *frame, enum pt_tab tab);

/* ---- details.c; the context is the screen ---- */

pt_page_writer pt_frame_write_details, pt_frame_write_explanation, pt_frame_write_pass_counters;

/* ---- thumbnail.c ---- */

void pt_write_thumbnail(struct pt_page *page, const struct pt_frame_screen *frame,
                        const struct pt_stage *stage);

/* ---- The windows ---- */

/* The warnings, with failed and unfinished tasks first. False after the last. */
bool pt_frame_warning(const struct pt_frame_screen *frame, size_t index, struct pt_line *out);
const char *pt_device_word(const struct pt_frame_screen *frame);
void pt_open_warnings(struct pt_frame_screen *frame);
void pt_open_device(struct pt_frame_screen *frame);
/* What the stage wrote; or, unless `draw` is PT_NO_DRAW, what that draw of it changed. */
void pt_open_picture(struct pt_frame_screen *frame, size_t stage, uint32_t draw);
/* Takes PT_ACT_PICTURE, PT_ACT_FRAME_PICTURE or PT_ACT_OVERDRAW. */
void pt_open_selected_picture(struct pt_frame_screen *frame, enum pt_key_action action);
/* Call it whenever the profile has changed. */
void pt_picture_update(struct pt_frame_screen *frame);
void pt_open_export(struct pt_frame_screen *frame);
void pt_tasks_window_open(struct pt_frame_screen *frame, const struct pt_task_controls *controls);
/* After a task has failed or was refused: if the user's consent is all that it lacks, asks for
 * that, and is true. After a yes, `agreed` gets the screen. */
bool pt_ask_to_relaunch(struct pt_frame_screen *frame, enum pt_task_id task,
                        void (*agreed)(void *frame));
/* The whole picture, as large as fits in the room. False if there is none. */
bool pt_frame_picture(const struct pt_frame_screen *frame, struct pt_rect room,
                      struct pt_scaled_image *out);
#endif
