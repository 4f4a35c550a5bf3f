/* The screen that shows a stage's shaders and tries edits of them: what its files share. */
#ifndef PT_TUI_FRAME_SHADERS_H
#define PT_TUI_FRAME_SHADERS_H
#include "base/file.h"
#include "report/shaders.h"
#include "tui/frame/frame.h"

enum pt_shader_page {
    PT_SHADER_LIST,
    PT_SHADER_CODE,
    PT_SHADER_VERDICT,
};

enum pt_shader_pane_id {
    PT_PANE_SOURCE,
    PT_PANE_DRIVER,
    PT_PANE_COUNT,
};

enum pt_trial_picture {
    PT_TRIAL_OLD,
    PT_TRIAL_NEW,
    PT_TRIAL_DIFFERENCE,
    PT_TRIAL_PICTURES,
};

/* The profile may grow while the screen is open, so a row holds no pointer into it. */
struct pt_shader_row {
    uint32_t pipeline;
    size_t shader;
};

struct pt_shader_pane {
    const char *title;
    pt_strings lines;
    bool is_prose; /* the lines are a few sentences, which wrap */
    struct pt_rect area;
    int top, left;
};

struct pt_shader_verdict {
    int row;                    /* that it is about; -1 if there is none */
    struct pt_path file;        /* with the user's edit */
    struct pt_error failure;    /* or ""; clean */
    const struct pt_diff *diff; /* the session's; NULL after a failure, and while it is awaited */
    pt_strings statistics;
    pt_bytes difference;
    struct pt_pager text;
    struct pt_rect pictures, window_area;
    struct pt_view window;
    enum pt_trial_picture enlarged;
};

struct pt_shader_screen {
    struct pt_view view;
    struct pt_frame_screen *frame; /* its summary is stale until this screen has closed */
    struct pt_line title;
    enum pt_shader_page page, first_page;
    struct pt_rect room, body;
    PT_VEC(struct pt_shader_row) rows;
    int cursor, top;
    int asked, loaded; /* the row that Inspect is for, and the one in the panes; or -1 */
    bool awaits_inspect, awaits_trial;
    struct pt_shader_pane panes[PT_PANE_COUNT];
    enum pt_shader_pane_id focus;
    struct pt_shader_verdict verdict;
};

static inline struct pt_shader_use pt_shader_at(const struct pt_shader_screen *screen, int row)
{
    const struct pt_shader_row *at = &screen->rows.items[row];
    const struct pt_pipeline *pipeline =
        pt_profile_pipeline(pt_session_profile(screen->frame->session), at->pipeline);
    return (struct pt_shader_use){at->pipeline, &pipeline->shaders.items[at->shader]};
}

/* ---- shader_requests.c ---- */

/* Fills the panes for the row at the cursor, now or when the frame has answered. */
void pt_shaders_load(struct pt_shader_screen *screen);
/* Compiles that row's file, after the editor if `edits`, and starts its trial. */
void pt_shaders_try(struct pt_shader_screen *screen, bool edits);
/* Call it whenever the session has changed. */
void pt_shaders_follow(struct pt_shader_screen *screen);

/* ---- shader_pages.c ---- */

void pt_shader_pages_arrange(struct pt_shader_screen *screen);
void pt_shader_list_draw(const struct pt_shader_screen *screen);
void pt_shader_panes_draw(const struct pt_shader_screen *screen);
/* "Trial: replay 3/35", or what it waits for. */
struct pt_line pt_shaders_say_progress(const struct pt_shader_screen *screen, enum pt_task_id task);

/* ---- shader_verdict.c ---- */

void pt_verdict_arrange(struct pt_shader_screen *screen);
void pt_verdict_draw(const struct pt_shader_screen *screen);
void pt_verdict_enlarge(struct pt_shader_screen *screen);
#endif
