/* The screen that shows a frame profile: its state, and the panels that share it. */
#ifndef PT_TUI_FRAME_FRAME_H
#define PT_TUI_FRAME_FRAME_H
#include "report/explanation.h"
#include "tasks/session.h"
#include "tui/axis.h"
#include "tui/frame/tracks.h"
#include "tui/ui.h"

struct pt_frame_screen;

enum pt_panel {
    PT_PANEL_TIMELINE,
    PT_PANEL_TABLE,
    PT_PANEL_DETAILS,
    PT_PANEL_COUNT,
};

struct pt_panel_ops {
    void (*arrange)(struct pt_frame_screen *frame, struct pt_rect area);
    void (*draw)(const struct pt_frame_screen *frame);
    bool (*act)(struct pt_frame_screen *frame,
                enum pt_key_action action); /* false: not this panel's */
    void (*point)(struct pt_frame_screen *frame, const struct pt_pointer *pointer);
};

struct pt_timeline {
    struct pt_frame_tracks tracks;
    struct pt_axis axis;
    struct pt_item anchor; /* the event that a range made with keys starts from */
};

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
    int cursor; /* -1 when the selection is not among the rows */
    int top;
    bool reveal; /* the cursor has moved, and must be brought into view */
};

struct pt_top_bar {
    struct pt_rect area, thumbnail, device, tasks, warnings;
};

struct pt_tasks_window {
    struct pt_view view;
    struct pt_rect area;
    int cursor;
    struct pt_pager log;
    bool scrolled; /* else the log shows its end */
};

struct pt_export_menu {
    struct pt_view view;
    struct pt_rect area;
    int cursor;
    const struct pt_export_format *task; /* of the last Export task; NULL before the first */
    bool awaited;                        /* its end has yet to be told */
    struct pt_error outcome;             /* the pop-up's text */
};

/* The last Explain or Shaders task. */
struct pt_stage_task {
    size_t stage;
    bool asked;
    bool awaited;            /* its end has yet to be told */
    struct pt_error outcome; /* for the pop-up */
};

struct pt_picture_window {
    struct pt_view view;
    struct pt_rect area;
    int tenths;                      /* of the screen that it takes */
    double zoom, centre_x, centre_y; /* 1 fits; the centre runs from 0 to 1 */
    struct pt_scaled_image image;
};

struct pt_frame_screen {
    struct pt_view view;
    struct pt_ui *ui;
    struct pt_session *session;
    struct pt_summary *summary;
    bool out_of_memory;
    bool launching; /* it was opened before there was a capture, and there is none yet */

    struct pt_item event, counter; /* the selections of the two tabs */
    bool chosen;                   /* by the user; else the costliest stage is selected */
    enum pt_panel focus;
    enum pt_tab tab;
    bool maximised, holding_split;
    double split; /* the timeline's share of the rows; 0 for what it needs */

    struct pt_rect body, tabs, areas[PT_PANEL_COUNT];
    struct pt_top_bar top_bar;
    struct pt_timeline timeline;
    struct pt_frame_table tables[PT_TAB_COUNT];
    struct pt_pager details;
    struct pt_tasks_window tasks;
    struct pt_picture_window picture;
    struct pt_export_menu export;
    struct pt_stage_task explain, shaders;
    enum pt_task_id relaunch_for; /* the task that the question is about */
};

extern const struct pt_view_ops pt_frame_ops;
extern const struct pt_panel_ops pt_timeline_ops, pt_table_ops, pt_details_ops;

/* Shows the session's profile until the user leaves it. */
bool pt_frame_run(struct pt_ui *ui, struct pt_session *session, struct pt_error *err);
/* The same for a session that has just started. The app's output shows until there is a capture,
 * and the screen closes by itself if there will be none. */
bool pt_frame_run_from_launch(struct pt_ui *ui, struct pt_session *session, struct pt_error *err);
void pt_frame_init(struct pt_frame_screen *frame, struct pt_ui *ui, struct pt_session *session);
void pt_frame_free(struct pt_frame_screen *frame);
/* Takes the summary, which is NULL if there was no memory for it; the screen then closes. */
void pt_frame_show(struct pt_frame_screen *frame, struct pt_summary *summary);
/* Call it whenever the profile has changed. */
void pt_frame_update(struct pt_frame_screen *frame);
/* Selects an event or a counter in every panel. */
void pt_frame_select(struct pt_frame_screen *frame, struct pt_item item);

/* Returns the rows that the bar and the warnings take. */
int pt_top_bar_arrange(struct pt_frame_screen *frame, struct pt_rect room);
void pt_top_bar_draw(const struct pt_frame_screen *frame);
/* The action that a click there stands for. */
enum pt_key_action pt_top_bar_action_at(const struct pt_frame_screen *frame, int x, int y);
const char *pt_device_word(const struct pt_frame_screen *frame);

void pt_timeline_draw(const struct pt_frame_screen *frame);
/* Scrolls to the selected event, and stretches a range that is being measured to it. */
void pt_timeline_follow(struct pt_frame_screen *frame);
/* The event drawn in a cell of the screen, or none. */
struct pt_item pt_timeline_event_at(const struct pt_frame_screen *frame, int x, int y);

/* Filters and sorts the rows anew. False when out of memory. */
bool pt_table_fill(struct pt_frame_screen *frame, enum pt_tab tab);
/* Moves the cursor to the tab's selection. */
void pt_table_follow(struct pt_frame_screen *frame, enum pt_tab tab);

/* The warnings, with failed and unfinished tasks first. False after the last. */
bool pt_frame_warning(const struct pt_frame_screen *frame, size_t index, struct pt_line *out);
void pt_open_warnings(struct pt_frame_screen *frame);
void pt_open_device(struct pt_frame_screen *frame);
void pt_open_tasks(struct pt_frame_screen *frame);
void pt_open_picture(struct pt_frame_screen *frame);
void pt_open_export(struct pt_frame_screen *frame);
/* Starts any task anew. */
void pt_task_again(struct pt_frame_screen *frame, enum pt_task_id task);
/* After a task has failed or was refused: if the user's consent is all that it lacks, asks for
 * that, and is true. */
bool pt_ask_to_relaunch(struct pt_frame_screen *frame, enum pt_task_id task);
/* Starts the last Export task anew. */
void pt_export_again(struct pt_frame_screen *frame);
/* Opens the pop-up if the Export task has just ended. */
void pt_export_follow(struct pt_frame_screen *frame);
/* Each takes PT_TASK_EXPLAIN or PT_TASK_SHADERS: for the selected stage, or for the last one. */
void pt_request_start(struct pt_frame_screen *frame, enum pt_task_id task);
void pt_request_again(struct pt_frame_screen *frame, enum pt_task_id task);
/* Opens a pop-up if either has just ended. */
void pt_requests_follow(struct pt_frame_screen *frame);
struct pt_line_sink pt_page_sink(struct pt_page *page);
/* The whole picture, as large as fits in the room. False if there is none. */
bool pt_frame_picture(const struct pt_frame_screen *frame, struct pt_rect room,
                      struct pt_scaled_image *out);
#endif
