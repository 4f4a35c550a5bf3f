/* Runs the screen of a stage's shaders, and hands each input to one of its pages. */
#include "tui/frame/shaders.h"

#include <string.h>

#define SCREEN(pointer) PT_OWNER(pointer, struct pt_shader_screen, view)

enum {
    PAN_CELLS = 8,
};

static void shaders_arrange(struct pt_view *view, struct pt_rect room)
{
    struct pt_shader_screen *screen = SCREEN(view);
    screen->room = room;
    screen->body = (struct pt_rect){0, 1, room.width, room.height - 1};
    if (screen->page == PT_SHADER_VERDICT)
        pt_verdict_arrange(screen);
    else
        pt_shader_pages_arrange(screen);
}

static void shaders_draw(const struct pt_view *view)
{
    static void (*const pages[])(const struct pt_shader_screen *) = {
        pt_shader_list_draw, pt_shader_panes_draw, pt_verdict_draw};
    const struct pt_shader_screen *screen = SCREEN(view);
    const struct pt_shader_use use = pt_shader_at(screen, screen->cursor);
    const struct pt_line what = screen->page == PT_SHADER_LIST
                                    ? pt_line_of("Shaders")
                                    : pt_line_of("%.15s shader %.12s, pipeline %u",
                                                 use.shader->stage, use.shader->id, use.pipeline);
    const int x = pt_draw_text(screen->room, 1, 0, PT_STRONG, what.text);
    pt_draw_name(screen->room, x + 2, 0, PT_PLAIN, screen->title.text);
    pages[screen->page](screen);
}

static void show_code(struct pt_shader_screen *screen, int row)
{
    screen->cursor = pt_clamp(row, 0, (int)screen->rows.count - 1);
    screen->page = PT_SHADER_CODE;
    pt_shaders_load(screen);
}

static void go_back(struct pt_shader_screen *screen)
{
    if (screen->awaits_trial) {
        pt_session_cancel(screen->frame->session, PT_TASK_TRIAL);
        pt_shaders_follow(screen);
    } else if (screen->page == screen->first_page) {
        screen->frame->ui->leaving = true;
    } else {
        screen->page--;
    }
}

static bool list_act(struct pt_shader_screen *screen, enum pt_key_action action)
{
    if (action == PT_ACT_OPEN_SHADER)
        show_code(screen, screen->cursor);
    else if (action == PT_ACT_EDIT_SHADER || action == PT_ACT_TRY_SHADER)
        screen->frame->ui->message =
            pt_line_of("Open the shader first, with %s",
                       pt_ui_key(screen->frame->ui, PT_ACT_OPEN_SHADER).text);
    else
        return pt_scroll_act(&screen->cursor, (int)screen->rows.count - 1, screen->body.height - 1,
                             action);
    return true;
}

static bool code_act(struct pt_shader_screen *screen, enum pt_key_action action)
{
    struct pt_shader_pane *pane = &screen->panes[screen->focus];
    if (action == PT_ACT_NEXT_PANEL || action == PT_ACT_PREVIOUS_PANEL)
        screen->focus = (screen->focus + 1) % PT_PANE_COUNT;
    else if (action == PT_ACT_NEXT_SHADER || action == PT_ACT_PREVIOUS_SHADER)
        show_code(screen, screen->cursor + (action == PT_ACT_NEXT_SHADER ? 1 : -1));
    else if (action == PT_ACT_LEFT || action == PT_ACT_RIGHT)
        pane->left = PT_MAX(pane->left + (action == PT_ACT_RIGHT ? PAN_CELLS : -PAN_CELLS), 0);
    else if (action == PT_ACT_OPEN_SHADER && screen->verdict.row == screen->cursor)
        screen->page = PT_SHADER_VERDICT;
    else
        return pt_scroll_act(&pane->top, (int)pane->lines.count - pane->area.height,
                             pane->area.height, action);
    return true;
}

static bool shaders_act(struct pt_view *view, enum pt_key_action action)
{
    struct pt_shader_screen *screen = SCREEN(view);
    const bool tries = action == PT_ACT_EDIT_SHADER || action == PT_ACT_TRY_SHADER;
    if (action == PT_ACT_BACK || action == PT_ACT_QUIT)
        go_back(screen);
    else if (screen->page == PT_SHADER_LIST)
        return list_act(screen, action);
    else if (tries && !screen->awaits_trial)
        pt_shaders_try(screen, action == PT_ACT_EDIT_SHADER);
    else if (screen->page == PT_SHADER_CODE)
        return code_act(screen, action);
    else if (action == PT_ACT_TRIAL_PICTURES)
        pt_verdict_enlarge(screen);
    else
        return pt_pager_act(&screen->verdict.text, action);
    return true;
}

static void list_point(struct pt_shader_screen *screen, const struct pt_pointer *pointer)
{
    const int row = screen->top + pointer->y - screen->body.y - 1;
    if (pointer->gesture == PT_WHEEL_UP || pointer->gesture == PT_WHEEL_DOWN)
        list_act(screen, pointer->gesture == PT_WHEEL_UP ? PT_ACT_UP : PT_ACT_DOWN);
    else if (pointer->gesture == PT_PRESS && row >= screen->top && row < (int)screen->rows.count &&
             pt_rect_has(screen->body, pointer->x, pointer->y))
        show_code(screen, row);
}

static bool shaders_point(struct pt_view *view, const struct pt_pointer *pointer)
{
    struct pt_shader_screen *screen = SCREEN(view);
    if (screen->page == PT_SHADER_LIST) {
        list_point(screen, pointer);
    } else if (screen->page == PT_SHADER_VERDICT) {
        pt_pager_point(&screen->verdict.text, pointer);
    } else {
        for (enum pt_shader_pane_id id = 0; id < PT_PANE_COUNT; id++) {
            struct pt_shader_pane *pane = &screen->panes[id];
            if (pt_pointer_is_for(pointer, pane->area) &&
                !pt_scroll_point(&pane->top, (int)pane->lines.count, pane->area, pointer) &&
                pointer->gesture == PT_PRESS)
                screen->focus = id;
        }
    }
    return true;
}

static const struct pt_hint *shaders_hints(const struct pt_view *view)
{
    static const struct pt_hint hints[][7] = {
        [PT_SHADER_LIST] = {{PT_ACT_UP, PT_ACT_DOWN, "select"},
                            {PT_ACT_OPEN_SHADER, PT_ACT_NONE, "open"}},
        [PT_SHADER_CODE] = {{PT_ACT_EDIT_SHADER, PT_ACT_NONE, "edit and try"},
                            {PT_ACT_UP, PT_ACT_DOWN, "scroll"},
                            {PT_ACT_NEXT_PANEL, PT_ACT_NONE, "panel"},
                            {PT_ACT_NEXT_SHADER, PT_ACT_PREVIOUS_SHADER, "shader"},
                            {PT_ACT_LEFT, PT_ACT_RIGHT, "pan"},
                            {PT_ACT_TRY_SHADER, PT_ACT_NONE, "try the file"}},
        [PT_SHADER_VERDICT] = {{PT_ACT_EDIT_SHADER, PT_ACT_NONE, "edit again"},
                               {PT_ACT_TRY_SHADER, PT_ACT_NONE, "measure again"},
                               {PT_ACT_TRIAL_PICTURES, PT_ACT_NONE, "pictures"},
                               {PT_ACT_UP, PT_ACT_DOWN, "scroll"}},
    };
    static const struct pt_hint waiting[] = {{PT_ACT_BACK, PT_ACT_NONE, "cancel"}, {0}};
    return SCREEN(view)->awaits_trial ? waiting : hints[SCREEN(view)->page];
}

static void shaders_poll(const struct pt_view *view, struct pollfd sources[PT_VIEW_SOURCES])
{
    sources[0] = pt_session_poll(SCREEN(view)->frame->session);
    sources[1] = pt_session_poll_others(SCREEN(view)->frame->session);
}

static bool shaders_pump(struct pt_view *view)
{
    const enum pt_change change = pt_session_pump(SCREEN(view)->frame->session);
    pt_shaders_follow(SCREEN(view));
    return change != PT_CHANGE_NONE;
}

static const struct pt_view_ops shaders_ops = {
    .scope = PT_SCOPE_SHADERS,
    .mouse_help = "Click a shader or a panel. The wheel scrolls.",
    .arrange = shaders_arrange,
    .draw = shaders_draw,
    .act = shaders_act,
    .point = shaders_point,
    .hints = shaders_hints,
    .poll = shaders_poll,
    .pump = shaders_pump,
};

/* The cursor starts on the first fragment shader, which is most often the costly one. */
static bool list_rows(struct pt_shader_screen *screen, const struct pt_work *work, uint32_t only)
{
    const struct pt_profile *profile = pt_session_profile(screen->frame->session);
    bool has_fragment = false;
    PT_EACH (number, &work->pipelines) {
        const struct pt_pipeline *pipeline =
            !only || *number == only ? pt_profile_pipeline(profile, *number) : NULL;
        for (size_t i = 0; pipeline && i < pipeline->shaders.count; i++) {
            if (!has_fragment && strcmp(pipeline->shaders.items[i].stage, "fragment") == 0) {
                has_fragment = true;
                screen->cursor = (int)screen->rows.count;
            }
            if (!PT_APPEND(&screen->rows, (struct pt_shader_row){*number, i}))
                return false;
        }
    }
    return true;
}

static void free_screen(struct pt_shader_screen *screen)
{
    for (size_t i = 0; i < PT_PANE_COUNT; i++)
        pt_strings_free(&screen->panes[i].lines);
    pt_strings_free(&screen->verdict.statistics);
    PT_VEC_FREE(&screen->verdict.difference);
    PT_VEC_FREE(&screen->rows);
}

void pt_open_shaders(struct pt_frame_screen *frame, size_t stage, uint32_t pipeline)
{
    const struct pt_stage *chosen = &frame->summary->stages.items[stage];
    struct pt_ui *ui = frame->ui;
    struct pt_shader_screen screen = {.view = {&shaders_ops},
                                      .frame = frame,
                                      .title = pt_line_of("Stage %zu: %s", stage, chosen->name),
                                      .asked = -1,
                                      .loaded = -1,
                                      .verdict.row = -1};
    if (!list_rows(&screen, chosen->work, pipeline)) {
        frame->out_of_memory = ui->leaving = true;
    } else if (!screen.rows.count) {
        ui->message =
            pt_line_of("The profile lists no shaders for this %s", pipeline ? "pipeline" : "stage");
    } else {
        screen.first_page = pipeline || screen.rows.count == 1 ? PT_SHADER_CODE : PT_SHADER_LIST;
        ui->window = NULL;
        if (screen.first_page == PT_SHADER_CODE)
            show_code(&screen, screen.cursor);
        pt_ui_run(ui, &screen.view);
        pt_frame_update(frame);
    }
    free_screen(&screen);
}
