/* Asks the frame for a shader, and tries the user's edit of it. */
#include "model/text.h"
#include "shader/edit_file.h"
#include "shader/glsl.h"
#include "tasks/trial.h"
#include "tui/common/editor.h"
#include "tui/frame/shaders.h"

#include <unistd.h>

static struct pt_shader_screen *screen_over(const struct pt_frame_screen *frame)
{
    return PT_OWNER(frame->ui->screen, struct pt_shader_screen, view);
}

static void need(const struct pt_shader_screen *screen, bool allocated)
{
    if (!allocated)
        screen->frame->out_of_memory = screen->frame->ui->ending = true;
}

/* ---- Reading ---- */

static void clear_panes(struct pt_shader_screen *screen)
{
    static const char *const titles[] = {"Source", "Statistics and assembly"};
    for (size_t i = 0; i < PT_PANE_COUNT; i++) {
        pt_strings_free(&screen->panes[i].lines);
        screen->panes[i] = (struct pt_shader_pane){titles[i], .is_prose = true};
    }
    screen->loaded = -1;
}

static void show_no_source(struct pt_shader_screen *screen, const char *why)
{
    struct pt_error text;
    pt_error_set(&text, "No source: %s", why);
    need(screen, pt_lines_add_text(&screen->panes[PT_PANE_SOURCE].lines, text.message));
}

static void load_after_consent(void *frame)
{
    pt_session_allow_relaunch(((struct pt_frame_screen *)frame)->session);
    pt_shaders_load(screen_over(frame));
}

static void fail_to_load(struct pt_shader_screen *screen, const char *why)
{
    show_no_source(screen, why);
    pt_ask_to_relaunch(screen->frame, PT_TASK_INSPECT, load_after_consent);
}

static void fill_panes(struct pt_shader_screen *screen)
{
    const struct pt_shader_facts *facts = pt_session_shader_facts(screen->frame->session);
    const struct pt_shader_use use = pt_shader_at(screen, screen->cursor);
    struct pt_shader_pane *source = &screen->panes[PT_PANE_SOURCE];
    struct pt_shader_pane *driver = &screen->panes[PT_PANE_DRIVER];
    const char *lack = pt_shader_facts_lack(facts, use.pipeline, use.shader->stage);
    struct pt_shader_text text;
    struct pt_error err;
    screen->loaded = screen->cursor;
    if (pt_shader_text_to_read(use.shader, pt_shader_facts_code(facts, use.shader->id), &text,
                               &err)) {
        source->title = text.is_embedded ? "Source" : "GLSL from SPIRV-Cross";
        source->is_prose = false;
        need(screen, pt_lines_add_text(&source->lines, text.text));
        free(text.text);
    } else {
        show_no_source(screen, err.message);
    }
    driver->is_prose = lack;
    need(screen, lack ? pt_strings_add(&driver->lines, "There are none: %s.", lack)
                      : pt_lines_add_statistics(&driver->lines, facts, use) &&
                            pt_strings_add(&driver->lines, "%s", "") &&
                            pt_lines_add_listings(&driver->lines, facts, use));
}

static void follow_inspect(struct pt_shader_screen *screen);

void pt_shaders_load(struct pt_shader_screen *screen)
{
    struct pt_session *session = screen->frame->session;
    struct pt_shader_use use = pt_shader_at(screen, screen->cursor);
    char *id = use.shader->id;
    struct pt_error err;
    if (screen->loaded == screen->cursor)
        return;
    clear_panes(screen);
    screen->awaits_inspect = true;
    if (pt_session_is_under_way(session, PT_TASK_INSPECT))
        return;
    screen->asked = screen->cursor;
    screen->awaits_inspect = pt_session_inspect(session, &(pt_strings)PT_VEC_VIEW(&id, 1),
                                                &(pt_u32s)PT_VEC_VIEW(&use.pipeline, 1), &err);
    if (screen->awaits_inspect)
        follow_inspect(screen);
    else
        fail_to_load(screen, err.message);
}

static void follow_inspect(struct pt_shader_screen *screen)
{
    const struct pt_session *session = screen->frame->session;
    const struct pt_task_status *status =
        &pt_session_profile(session)->tasks[PT_TASK_INSPECT].status;
    if (!screen->awaits_inspect || pt_session_is_under_way(session, PT_TASK_INSPECT))
        return;
    screen->awaits_inspect = false;
    if (screen->page == PT_SHADER_LIST)
        return;
    if (screen->asked != screen->cursor)
        pt_shaders_load(screen);
    else if (status->state == PT_TASK_DONE)
        fill_panes(screen);
    else
        fail_to_load(screen, status->message);
}

/* ---- Trying ---- */

static void fail_to_try(struct pt_shader_screen *screen, const char *why)
{
    pt_error_set(&screen->verdict.failure, "%s", *why ? why : "it was cancelled");
    pt_text_clean_lines(screen->verdict.failure.message);
}

static void try_after_consent(void *frame)
{
    pt_session_allow_relaunch(((struct pt_frame_screen *)frame)->session);
    pt_shaders_try(screen_over(frame), false);
}

static void follow_trial(struct pt_shader_screen *screen)
{
    const struct pt_session *session = screen->frame->session;
    const struct pt_task_status *status = &pt_session_profile(session)->tasks[PT_TASK_TRIAL].status;
    const struct pt_trial *trial = pt_session_trial(session);
    struct pt_shader_verdict *verdict = &screen->verdict;
    if (!screen->awaits_trial || pt_session_is_under_way(session, PT_TASK_TRIAL))
        return;
    screen->awaits_trial = false;
    if (status->state != PT_TASK_DONE) {
        fail_to_try(screen, status->message);
        pt_ask_to_relaunch(screen->frame, PT_TASK_TRIAL, try_after_consent);
        return;
    }
    verdict->diff = trial->diff;
    need(screen, pt_lines_add_statistic_changes(
                     &verdict->statistics, &trial->facts[PT_BEFORE], &trial->facts[PT_AFTER],
                     pt_shader_at(screen, verdict->row), pt_theme.ascii) &&
                     pt_picture_difference(trial->sides[PT_BEFORE], trial->sides[PT_AFTER],
                                           &verdict->difference));
}

static bool edit(struct pt_shader_screen *screen, const char *path, struct pt_error *err)
{
    const struct pt_shader *shader = pt_shader_at(screen, screen->cursor).shader;
    const pt_bytes *code =
        pt_shader_facts_code(pt_session_shader_facts(screen->frame->session), shader->id);
    return pt_edit_file_make(path, shader, code, err) &&
           pt_editor_run(screen->frame->ui, path, err);
}

static void begin_verdict(struct pt_shader_screen *screen, struct pt_path file)
{
    struct pt_shader_verdict *verdict = &screen->verdict;
    pt_strings_free(&verdict->statistics);
    PT_VEC_FREE(&verdict->difference);
    *verdict = (struct pt_shader_verdict){screen->cursor, .file = file};
    screen->page = PT_SHADER_VERDICT;
}

void pt_shaders_try(struct pt_shader_screen *screen, bool edits)
{
    struct pt_session *session = screen->frame->session;
    struct pt_ui *ui = screen->frame->ui;
    struct pt_path file = {""};
    struct pt_error err;
    pt_bytes code = {0};
    if (screen->loaded != screen->cursor) {
        ui->message = pt_line_of("The shader's code has not come from the frame");
        return;
    }
    bool ok = pt_edit_file_path(pt_session_shader_folder(session).text,
                                pt_shader_at(screen, screen->cursor).shader, &file, &err);
    if (ok && !edits && access(file.text, F_OK) != 0) {
        ui->message = pt_line_of("There is no edit of this shader yet; %s makes one",
                                 pt_ui_key(ui, PT_ACT_EDIT_SHADER).text);
        return;
    }
    begin_verdict(screen, file);
    ok = ok && (!edits || edit(screen, file.text, &err));
    const struct pt_shader_use use = pt_shader_at(screen, screen->cursor);
    ok = ok && !ui->ending && pt_edit_file_compile(file.text, use.shader, &code, &err);
    screen->awaits_trial =
        ok && pt_session_try_shader(session, use.pipeline, use.shader->id, &code, &err);
    PT_VEC_FREE(&code);
    if (screen->awaits_trial)
        follow_trial(screen);
    else if (!ui->ending)
        fail_to_try(screen, err.message);
    if (ok && !screen->awaits_trial)
        pt_ask_to_relaunch(screen->frame, PT_TASK_TRIAL, try_after_consent);
}

void pt_shaders_follow(struct pt_shader_screen *screen)
{
    follow_inspect(screen);
    follow_trial(screen);
}
