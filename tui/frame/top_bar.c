/* The thumbnail, the frame's times, the device, the tasks, and below them the warnings. */
#include "report/figure.h"
#include "report/wording.h"
#include "tui/frame/frame.h"

#include <string.h>

enum {
    TIMES_WIDTH = 25,
    STATUS_WIDTH = 21,
};

static int count_warnings(const struct pt_frame_screen *frame)
{
    struct pt_line line;
    size_t count = 0;
    while (pt_frame_warning(frame, count, &line))
        count++;
    return (int)count;
}

int pt_top_bar_arrange(struct pt_frame_screen *frame, struct pt_rect room)
{
    struct pt_top_bar *bar = &frame->top_bar;
    int rows = room.height >= 32 ? 4 : 3;
    bar->area = (struct pt_rect){0, 0, room.width, rows};
    bar->thumbnail = (struct pt_rect){0, 0, rows * 3, rows};
    bar->device = pt_rect_row(room, room.width - STATUS_WIDTH, 0, STATUS_WIDTH);
    bar->tasks = pt_rect_row(room, room.width - STATUS_WIDTH, 1, STATUS_WIDTH);
    bar->warnings = (struct pt_rect){0, rows, room.width, PT_MIN(count_warnings(frame), rows - 1)};
    return rows + bar->warnings.height;
}

static void draw_time(struct pt_rect row, const char *name, struct pt_estimate time)
{
    struct pt_figure figure = pt_figure_time(time, pt_theme.ascii);
    pt_draw_text(row, 0, 0, PT_FAINT, name);
    int x = pt_draw_text(row, 7, 0, PT_STRONG, figure.value);
    pt_draw_text(row, x + 1, 0, PT_PLAIN, figure.margin);
}

static void draw_key(const struct pt_frame_screen *frame, struct pt_rect row,
                     enum pt_key_action action)
{
    pt_draw_right(row, row.width, 0, PT_ACCENT,
                  pt_line_of("[%s]", pt_ui_key(frame->ui, action).text).text);
}

static void draw_status(const struct pt_frame_screen *frame)
{
    const struct pt_top_bar *bar = &frame->top_bar;
    bool connected = pt_session_device(frame->session) == PT_DEVICE_CONNECTED;
    pt_draw_text(bar->device, 0, 0, PT_FAINT, "Device");
    pt_draw_text(bar->device, 7, 0, connected ? PT_GOOD : PT_STRONG, pt_device_word(frame));
    draw_key(frame, bar->device, PT_ACT_DEVICE);

    int done = 0;
    for (int i = 0; i < PT_TASK_COUNT; i++) {
        enum pt_task_state state = frame->summary->profile->tasks[i].status.state;
        bool runs = state == PT_TASK_RUNNING && pt_session_busy(frame->session);
        done += state == PT_TASK_DONE;
        if (state > PT_TASK_DONE)
            pt_draw_text(bar->tasks, 11 + i, 0, PT_BAD, state == PT_TASK_FAILED ? "!" : "x");
        else if (state == PT_TASK_DONE)
            pt_draw_text(bar->tasks, 11 + i, 0, PT_GOOD, pt_theme.signs->full);
        else
            pt_draw_text(bar->tasks, 11 + i, 0, PT_ACCENT,
                         runs ? pt_theme.signs->pointer : pt_theme.signs->trough);
    }
    pt_draw_text(bar->tasks, 0, 0, PT_FAINT, "Tasks");
    pt_draw_text(bar->tasks, 7, 0, PT_PLAIN, pt_line_of("%d/%d", done, PT_TASK_COUNT).text);
    draw_key(frame, bar->tasks, PT_ACT_TASKS);
}

static struct pt_line describe_progress(const struct pt_frame_screen *frame)
{
    const struct pt_profile *profile = frame->summary->profile;
    const struct pt_progress *progress = &profile->tasks[profile->current].progress;
    struct pt_line line = pt_line_of("%s: %s", pt_task_names[profile->current],
                                     *progress->text ? progress->text : "running");
    if (progress->total)
        pt_line_add(&line, " %u/%u", progress->done, progress->total);
    if (profile->current == PT_TASK_CAPTURE)
        pt_line_add(&line, "; [%s] shows its output", pt_ui_key(frame->ui, PT_ACT_TASKS).text);
    return line;
}

/* What qualifies the times comes first, since a narrow screen cuts the end. */
static void draw_notes(const struct pt_frame_screen *frame, struct pt_rect rows)
{
    const struct pt_summary *summary = frame->summary;
    const struct pt_profile *profile = summary->profile;
    bool busy = pt_session_busy(frame->session), sampled = summary->samples.count;
    bool partial = sampled && profile->tasks[PT_TASK_TIMING].status.state != PT_TASK_DONE;
    struct pt_line method = pt_say_method(summary), notes = {""};
    int x = 0;
    const bool awaits_times = busy && !sampled && !summary->drift;
    if (!summary->sound && !awaits_times)
        x = pt_draw_text(rows, x, 0, PT_BAD, "UNSOUND ");
    if (partial)
        x = pt_draw_text(rows, x, 0, PT_STRONG, "Times so far. ");
    if (busy && rows.height > 1)
        pt_draw_name(rows, 0, 1, PT_ACCENT, describe_progress(frame).text);
    else if (busy)
        x = pt_draw_name(rows, x, 0, PT_ACCENT, describe_progress(frame).text) + 2;
    if (sampled && *method.text)
        pt_line_add(&notes, "Total: %s; ", method.text);
    if (sampled)
        pt_line_add(&notes, "%s", pt_say_samples(summary).text);
    if (sampled && summary->held)
        pt_line_add(&notes, "; %s", pt_say_source(summary).text);
    pt_draw_sentence(rows, x, 0, PT_FAINT, notes.text);
}

static void draw_warnings(const struct pt_frame_screen *frame)
{
    struct pt_rect area = frame->top_bar.warnings;
    int hidden = count_warnings(frame) - area.height;
    struct pt_line line, more = pt_line_of(" [%s] ", pt_ui_key(frame->ui, PT_ACT_WARNINGS).text);
    pt_line_add(&more, hidden > 0 ? "%d more " : "read ", hidden);
    pt_draw_fill(area, PT_WARNING, " ");
    pt_draw_right(area, area.width, area.height - 1, PT_WARNING, more.text);
    for (int y = 0; y < area.height && pt_frame_warning(frame, (size_t)y, &line); y++) {
        int room = area.width - (y + 1 == area.height ? pt_width(more.text) : 0);
        line.text[strcspn(line.text, "\n")] = '\0';
        pt_draw_sentence(pt_rect_row(area, 0, y, room), 0, 0, PT_WARNING,
                         pt_line_of(" ! %s", line.text).text);
    }
}

/* With the window and the process, where others could be meant. */
static struct pt_line say_subject(const struct pt_profile *profile)
{
    const struct pt_held *held = profile->launches.items;
    struct pt_line line = pt_say_frame(profile);
    if (!pt_profile_is_of_app(profile))
        return line;
    if (held->others.count && held->window)
        pt_line_add(&line, ", window %u", held->window);
    if (!strstr(held->process, pt_say_app(profile).text))
        pt_line_add(&line, " (%s)", held->process);
    return line;
}

void pt_top_bar_draw(const struct pt_frame_screen *frame)
{
    const struct pt_top_bar *bar = &frame->top_bar;
    const struct pt_summary *summary = frame->summary;
    struct pt_scaled_image image;
    if (pt_frame_picture(frame, bar->thumbnail, &image))
        pt_image_draw(&image);
    else
        pt_draw_fill(bar->thumbnail, PT_FAINT, pt_theme.signs->trough);
    int left = bar->thumbnail.width + 1, times = bar->device.x - TIMES_WIDTH;
    struct pt_rect names = {left, 0, times - left - 1, 2};
    pt_draw_name(names, 0, 0, PT_STRONG, say_subject(summary->profile).text);
    pt_draw_name(names, 0, 1, PT_PLAIN, summary->profile->gpu.model);
    draw_time(pt_rect_row(bar->area, times, 0, TIMES_WIDTH), "Active", summary->active);
    draw_time(pt_rect_row(bar->area, times, 1, TIMES_WIDTH), "Total", summary->total);
    draw_status(frame);
    draw_notes(frame, (struct pt_rect){left, 2, bar->area.width - left, bar->area.height - 2});
    draw_warnings(frame);
}

enum pt_key_action pt_top_bar_action_at(const struct pt_frame_screen *frame, int x, int y)
{
    const struct pt_top_bar *bar = &frame->top_bar;
    return pt_rect_has(bar->thumbnail, x, y)  ? PT_ACT_FRAME_PICTURE
           : pt_rect_has(bar->device, x, y)   ? PT_ACT_DEVICE
           : pt_rect_has(bar->tasks, x, y)    ? PT_ACT_TASKS
           : pt_rect_has(bar->warnings, x, y) ? PT_ACT_WARNINGS
                                              : PT_ACT_NONE;
}
