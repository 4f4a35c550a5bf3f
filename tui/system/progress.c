/* The screen that shows while a system profile is recorded. */
#include "report/system.h"
#include "tasks/system.h"
#include "tui/system/screens.h"

#define PROGRESS(pointer) PT_OWNER(pointer, struct progress, view)

enum {
    HEAD_ROWS = 7,
};

struct progress {
    struct pt_view view;
    struct pt_ui *ui;
    struct pt_trace_recorder *recorder;
    const struct pt_profile *profile;
    struct pt_rect area;
    struct pt_line news;
    struct pt_pager log;
};

static void progress_arrange(struct pt_view *view, struct pt_rect room)
{
    struct progress *progress = PROGRESS(view);
    progress->area = room;
    pt_pager_arrange(&progress->log,
                     (struct pt_rect){1, HEAD_ROWS, room.width - 1, room.height - HEAD_ROWS});
}

static struct pt_line say_state(const struct progress *progress, double elapsed_s)
{
    const enum pt_recorder_state state = pt_recorder_state(progress->recorder);
    const struct pt_key_name key = pt_ui_key(progress->ui, PT_ACT_RECORD);
    const double duration_s = progress->profile->settings.target.duration_s;
    if (pt_recorder_is_fetching(progress->recorder))
        return pt_line_of("Fetching the trace");
    if (state != PT_RECORDER_RUNNING)
        return pt_line_of(state == PT_RECORDER_STARTING ? "Starting" : "Stopping");
    if (pt_system_is_waiting(progress->recorder))
        return pt_line_of("Ready. [%s] begins the recording.", key.text);
    struct pt_line line = pt_line_of("Recording: %.1f s", elapsed_s);
    if (duration_s > 0)
        pt_line_add(&line, " of %g s", duration_s);
    pt_line_add(&line, ". [%s] ends it.", key.text);
    return line;
}

static void progress_draw(const struct pt_view *view)
{
    const struct progress *progress = PROGRESS(view);
    const struct pt_trace *trace = &progress->profile->trace;
    const struct pt_window_bars *window = pt_frames_main_window(trace);
    const struct pt_rect area = progress->area, head = {1, 1, area.width - 2, HEAD_ROWS - 2};
    const double elapsed_s = pt_recorder_elapsed_s(progress->recorder);
    const double duration_s = progress->profile->settings.target.duration_s;
    size_t events = 0, samples = 0;
    PT_EACH (track, &trace->tracks) {
        events += (*track)->events.count;
        samples += (*track)->values.count;
    }
    pt_draw_rule(pt_rect_row(area, 0, 0, area.width),
                 pt_line_of("System profile on %s",
                            pt_session_device_name(pt_recorder_session(progress->recorder)))
                     .text);
    pt_draw_text(head, 0, 0, PT_STRONG, say_state(progress, elapsed_s).text);
    if (duration_s > 0 && !pt_recorder_is_fetching(progress->recorder))
        pt_draw_bar(pt_rect_row(head, 0, 1, head.width), PT_ACCENT,
                    PT_MIN(elapsed_s / duration_s, 1));
    pt_draw_text(head, 0, 2, PT_PLAIN,
                 pt_line_of("%zu frames, %zu events, %zu samples", window ? window->bars.count : 0,
                            events, samples)
                     .text);
    pt_draw_sentence(head, 0, 3, PT_WARNING, progress->news.text);
    if (pt_target_has_app(&progress->profile->settings.target))
        pt_draw_rule(pt_rect_row(area, 0, HEAD_ROWS - 1, area.width), "The app's output");
    pt_pager_draw(&progress->log);
}

static bool progress_act(struct pt_view *view, enum pt_key_action action)
{
    struct progress *progress = PROGRESS(view);
    if (action == PT_ACT_RECORD)
        pt_system_toggle(progress->recorder);
    else if (action == PT_ACT_QUIT)
        pt_recorder_stop(progress->recorder);
    progress->ui->leaving = pt_recorder_state(progress->recorder) == PT_RECORDER_ENDED;
    return action == PT_ACT_RECORD || action == PT_ACT_QUIT;
}

static bool progress_point(struct pt_view *view, const struct pt_pointer *pointer)
{
    return pt_rect_has(PROGRESS(view)->area, pointer->x, pointer->y);
}

static bool progress_has_action(const struct pt_view *view, enum pt_key_action action)
{
    (void)view;
    return action == PT_ACT_RECORD;
}

static const struct pt_hint *progress_hints(const struct pt_view *view)
{
    static const struct pt_hint hints[2][2] = {{{PT_ACT_RECORD, PT_ACT_NONE, "end"}},
                                               {{PT_ACT_RECORD, PT_ACT_NONE, "begin"}}};
    return hints[pt_system_is_waiting(PROGRESS(view)->recorder)];
}

static void progress_poll(const struct pt_view *view, struct pollfd sources[PT_VIEW_SOURCES])
{
    sources[0] = pt_recorder_poll(PROGRESS(view)->recorder);
}

static int progress_timeout_ms(const struct pt_view *view)
{
    return pt_recorder_timeout_ms(PROGRESS(view)->recorder);
}

static bool progress_pump(struct pt_view *view)
{
    struct progress *progress = PROGRESS(view);
    const bool news = pt_recorder_pump(progress->recorder);
    struct pt_line said;
    if (pt_session_take_announcement(pt_recorder_session(progress->recorder), said.text,
                                     sizeof said.text))
        progress->news = said;
    progress->ui->leaving = pt_recorder_state(progress->recorder) == PT_RECORDER_ENDED;
    return news;
}

static const struct pt_view_ops progress_ops = {
    .scope = PT_SCOPE_SYSTEM,
    .has_action = progress_has_action,
    .arrange = progress_arrange,
    .draw = progress_draw,
    .act = progress_act,
    .point = progress_point,
    .hints = progress_hints,
    .poll = progress_poll,
    .timeout_ms = progress_timeout_ms,
    .pump = progress_pump,
};

bool pt_system_record(struct pt_ui *ui, struct pt_trace_recorder *recorder, struct pt_error *err)
{
    struct pt_session *session = pt_recorder_session(recorder);
    const struct pt_profile *profile = pt_session_profile(session);
    struct progress progress = {
        {&progress_ops},
        ui,
        recorder,
        profile,
        .log = {pt_page_write_lines, &profile->tasks[PT_TASK_CAPTURE].log, .follows_end = true}};
    pt_ui_run(ui, &progress.view);
    return ui->ending || !profile->trace.last_ns || pt_system_show(ui, session, err);
}
