/* The screen of a live profile: a graph of bars for each window. */
#ifndef PT_TUI_LIVE_LIVE_H
#define PT_TUI_LIVE_LIVE_H
#include "analysis/frames.h"
#include "report/bar_parts.h"
#include "tasks/record.h"
#include "tui/common/ui.h"

#define PT_MOST_COLUMNS 512

/* A run of frames, as many as its graph's stride, of which the slowest is drawn. */
struct pt_column {
    struct pt_bar bar; /* its number is 0 if there is none */
    uint64_t end_ns;   /* of the run's last frame */
    float gpu_ns;      /* the longest of the run; NaN if none has one */
    bool lost, capturing;
    bool over; /* any of the run; one that is late need not be the slowest */
};

/* Frame N lies in the run (N - 1) / stride. All zeroes to begin. */
struct pt_graph {
    const struct pt_window_bars *window;
    struct pt_rect area;
    uint32_t stride;
    bool zoomed;     /* else the stride follows the app's pace */
    uint32_t last;   /* the frame at the right edge */
    uint32_t cursor; /* the selected frame; or 0 */

    struct pt_graph_span {
        uint32_t stride, first_run, runs, newest, captures;
        uint32_t end_ms; /* of the newest frame, which moves while that has not ended */
    } span;              /* that the rest was made for */
    struct pt_column columns[PT_MOST_COLUMNS];
    struct pt_frame_figures seen, all;
    double line_ns; /* the budget, or the usual deadline of the frames in view */
    uint64_t figured_ns;
};

struct pt_live_screen {
    struct pt_view view;
    struct pt_ui *ui;
    struct pt_session *session;
    struct pt_trace_recorder *recorder; /* NULL for a saved profile */
    const struct pt_profile *profile;
    struct pt_rect area, graphs_area, side, bottom, picture;
    PT_VEC(struct pt_graph) graphs;
    size_t focus, top, shown; /* among the graphs */
    bool paused;
    bool scaled_to_bars; /* else to the budget */
    pt_strings warnings;
    struct pt_line news, name;
};

bool pt_live_show(struct pt_ui *ui, struct pt_session *session, struct pt_error *err);
bool pt_live_record(struct pt_ui *ui, struct pt_trace_recorder *recorder, struct pt_error *err);
/* For a caller that runs the loop itself. */
void pt_live_init(struct pt_live_screen *live, struct pt_ui *ui, struct pt_session *session,
                  struct pt_trace_recorder *recorder);
void pt_live_free(struct pt_live_screen *live);

static inline bool pt_live_is_running(const struct pt_live_screen *live)
{
    return live->recorder && pt_recorder_state(live->recorder) < PT_RECORDER_ENDED;
}

/* ---- graph.c ---- */

#define PT_AXIS_WIDTH 8

void pt_graph_arrange(struct pt_graph *graph, const struct pt_live_screen *live,
                      struct pt_rect area);
/* NULL if no frame is selected. */
const struct pt_bar *pt_graph_selection(const struct pt_graph *graph);
/* Selects the bar in that column, or the nearest in that direction, and brings it into view. */
void pt_graph_select(struct pt_graph *graph, int64_t column, int direction);
/* The selection's column; without one, that after the last. */
int64_t pt_graph_cursor_column(const struct pt_graph *graph);
void pt_graph_pan(struct pt_graph *graph, int columns);
void pt_graph_zoom(struct pt_graph *graph, bool in);
void pt_graph_fit(struct pt_graph *graph);
/* False if there is none in that direction. */
bool pt_graph_seek_slow(struct pt_graph *graph, int direction);

/* ---- bars.c, time_axis.c, panels.c ---- */

void pt_graph_draw_times(const struct pt_graph *graph, const struct pt_trace *trace,
                         struct pt_rect row);
void pt_graph_draw(const struct pt_graph *graph, const struct pt_live_screen *live, bool focused);
/* The sign that fills a cell of that part. */
const char *pt_graph_sign(const struct pt_part *part);
void pt_live_draw(const struct pt_live_screen *live);
pt_page_writer pt_live_write_legend, pt_live_write_details;
#endif
