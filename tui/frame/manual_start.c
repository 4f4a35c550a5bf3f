/* The screen of a manual start: the app's output, and a key that takes its next frame. */
#include "tui/frame/manual_start.h"

#include "report/wording.h"
#include "tui/common/preview.h"
#include "tui/common/run_on.h"

#define MANUAL(pointer) PT_OWNER(pointer, struct manual, view)

enum {
    HEAD_ROWS = 7,
};

struct manual {
    struct pt_view view;
    struct pt_ui *ui;
    struct pt_session *session;
    struct pt_rect area, picture;
    struct pt_line news;
    struct pt_pager log;
};

static const struct pt_task *task_of(const struct manual *manual)
{
    return &pt_session_profile(manual->session)->tasks[PT_TASK_CAPTURE];
}

static void manual_arrange(struct pt_view *view, struct pt_rect room)
{
    struct manual *manual = MANUAL(view);
    manual->area = room;
    pt_ask_to_run_on(manual->ui, manual->session);
    manual->log.context = &task_of(manual)->log;
    manual->picture = pt_preview_size(manual->session, room.width / 2, room.height - HEAD_ROWS);
    manual->picture.x = room.width - manual->picture.width;
    manual->picture.y = HEAD_ROWS;
    pt_pager_arrange(&manual->log, (struct pt_rect){1, HEAD_ROWS, manual->picture.x - 1,
                                                    room.height - HEAD_ROWS});
}

static struct pt_line say_state(const struct manual *manual)
{
    const struct pt_progress *progress = &task_of(manual)->progress;
    if (pt_session_triggers(manual->session).measuring)
        return pt_line_of("measuring; the app is paused");
    struct pt_line line = pt_line_of("%s", *progress->text ? progress->text : "starting");
    if (progress->done)
        pt_line_add(&line, " %u", progress->done);
    return line;
}

static void manual_draw(const struct pt_view *view)
{
    const struct manual *manual = MANUAL(view);
    const struct pt_triggers triggers = pt_session_triggers(manual->session);
    struct pt_rect area = manual->area, head = {1, 1, area.width - 2, HEAD_ROWS - 2};
    struct pt_line count = pt_line_of("%u taken", triggers.captured);
    if (triggers.pending)
        pt_line_add(&count, ", %u requested", triggers.pending);
    pt_draw_rule(pt_rect_row(area, 0, 0, area.width),
                 pt_line_of("Manual start: %s on %s",
                            pt_say_app(pt_session_profile(manual->session)).text,
                            pt_session_device_name(manual->session))
                     .text);
    int x = pt_draw_text(head, 0, 0, PT_STRONG, count.text);
    pt_draw_sentence(head, x + 3, 0, PT_ACCENT, say_state(manual).text);
    struct pt_page page = {.area = head, .y = 1};
    if (triggers.finishing)
        pt_page_print(&page, PT_PLAIN, "Stopping the app. [%s] stops it without waiting.",
                      pt_ui_key(manual->ui, PT_ACT_QUIT).text);
    else
        pt_page_print(&page, PT_PLAIN, "[%s] takes the next frame. [%s] stops the app%s.",
                      pt_ui_key(manual->ui, PT_ACT_CAPTURE).text,
                      pt_ui_key(manual->ui, PT_ACT_QUIT).text,
                      triggers.captured ? " and shows the profiles" : "");
    pt_page_text(&page, 0, PT_BAD, manual->news.text);
    pt_draw_rule(pt_rect_row(area, 0, HEAD_ROWS - 1, area.width), "The app's output");
    pt_pager_draw(&manual->log);
    pt_preview_draw(manual->session, manual->picture);
}

static bool manual_act(struct pt_view *view, enum pt_key_action action)
{
    struct manual *manual = MANUAL(view);
    if (action == PT_ACT_CAPTURE) {
        *manual->news.text = '\0';
        pt_session_trigger(manual->session);
    } else if (action == PT_ACT_QUIT) {
        pt_session_stop_app(manual->session);
    } else {
        return pt_pager_act(&manual->log, action);
    }
    return true;
}

static bool manual_point(struct pt_view *view, const struct pt_pointer *pointer)
{
    pt_pager_point(&MANUAL(view)->log, pointer);
    return true;
}

static const struct pt_hint *manual_hints(const struct pt_view *view)
{
    static const struct pt_hint hints[] = {
        {PT_ACT_CAPTURE, PT_ACT_NONE, "take a frame"}, {PT_ACT_UP, PT_ACT_DOWN, "scroll"}, {0}};
    (void)view;
    return hints;
}

static void manual_poll(const struct pt_view *view, struct pollfd sources[PT_VIEW_SOURCES])
{
    sources[0] = pt_session_poll(MANUAL(view)->session);
}

static bool manual_pump(struct pt_view *view)
{
    struct manual *manual = MANUAL(view);
    struct pt_line news;
    bool changed = pt_session_pump(manual->session) != PT_CHANGE_NONE;
    const struct pt_triggers triggers = pt_session_triggers(manual->session);
    manual->ui->leaving = !pt_session_awaits_trigger(manual->session);
    /* News from before the first frame shows as progress, and the last is left for the caller. */
    while (!manual->ui->leaving &&
           pt_session_take_announcement(manual->session, news.text, sizeof news.text))
        if (triggers.missed || triggers.captured)
            manual->news = news;
    return changed;
}

static const struct pt_view_ops manual_ops = {
    .scope = PT_SCOPE_MANUAL,
    .mouse_help = "The wheel scrolls.",
    .arrange = manual_arrange,
    .draw = manual_draw,
    .act = manual_act,
    .point = manual_point,
    .hints = manual_hints,
    .poll = manual_poll,
    .pump = manual_pump,
};

bool pt_manual_run(struct pt_ui *ui, struct pt_session *session)
{
    struct manual manual = {
        {&manual_ops}, ui, session, .log = {pt_page_write_lines, .follows_end = true}};
    if (!pt_session_awaits_trigger(session))
        return true;
    pt_ui_run(ui, &manual.view);
    return task_of(&manual)->status.state == PT_TASK_DONE;
}
