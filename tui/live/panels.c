/* Draws all that surrounds the graphs, and writes the pages. */
#include "report/figure.h"
#include "report/frames.h"
#include "report/wording.h"
#include "tui/common/preview.h"
#include "tui/live/live.h"

#include <inttypes.h>
#include <math.h>

enum {
    FIGURE_WIDTH = 9,
    MOST_PASSES = 16,
};

static struct pt_figure say(double time_ns)
{
    return pt_figure_rough_time(time_ns, pt_theme.ascii);
}

static struct pt_line say_state(const struct pt_live_screen *live)
{
    const struct pt_trace *trace = &live->profile->trace;
    const struct pt_triggers triggers = pt_session_triggers(live->session);
    const uint64_t seconds = (trace->last_ns - trace->first_ns + 500000000) / 1000000000;
    struct pt_line line = pt_line_of(" ");
    if (live->profile->settings.target.manual ? live->recorder != NULL
                                              : triggers.pending || triggers.captured)
        pt_line_add(&line, "%s%u taken, ",
                    triggers.measuring ? "measuring, "
                    : triggers.pending ? "taking a frame, "
                                       : "",
                    triggers.captured);
    pt_line_add(&line, "%s ",
                !live->recorder             ? "saved"
                : !pt_live_is_running(live) ? "ended"
                : live->paused              ? "paused, still recording"
                                            : "recording");
    if (!isnan(pt_trace_duration_ns(trace)))
        pt_line_add(&line, "%" PRIu64 ":%02" PRIu64 " ", seconds / 60, seconds % 60);
    return line;
}

static void draw_head(const struct pt_live_screen *live)
{
    const struct pt_rect area = live->area;
    const struct pt_line state = say_state(live);
    struct pt_line more = {""};
    pt_draw_rule(pt_rect_row(area, 0, 0, area.width - pt_width(state.text)),
                 pt_line_of("Live: %s on %s", pt_say_app(live->profile).text,
                            pt_session_device_name(live->session))
                     .text);
    pt_draw_right(area, area.width, 0, PT_STRONG, state.text);
    if (!live->warnings.count)
        return;
    if (live->warnings.count > 1)
        more = pt_line_of(" [%s] %zu more", pt_ui_key(live->ui, PT_ACT_WARNINGS).text,
                          live->warnings.count - 1);
    pt_draw_sentence(pt_rect_row(area, 0, 1, area.width - pt_width(more.text) - 1), 1, 0,
                     PT_WARNING, pt_say_raw(live->warnings.items[0]).text);
    pt_draw_right(area, area.width - 1, 1, PT_FAINT, more.text);
}

static void draw_figures(struct pt_rect side, int x, const char *heading,
                         const struct pt_frame_figures *figures, bool has_gpu)
{
    const double rate = figures->per_second;
    pt_draw_right(side, x, 0, PT_FAINT, heading);
    pt_draw_right(side, x, 1, PT_PLAIN, pt_line_of("%" PRIu64, figures->count).text);
    pt_draw_right(side, x, 2, PT_STRONG,
                  isnan(rate) ? "n/a" : pt_line_of("%.*f", rate < 100, rate).text);
    for (int which = 0; which < PT_PERCENTILES; which++)
        pt_draw_right(side, x, 3 + which, PT_PLAIN, say(figures->percentiles_ns[which]).value);
    pt_draw_right(side, x, 6, figures->over_budget ? PT_BAD : PT_GOOD,
                  pt_line_of("%" PRIu64, figures->over_budget).text);
    pt_draw_right(side, x, 7, PT_PLAIN,
                  has_gpu ? say(figures->gpu_ns).value
                          : pt_line_of("%" PRIu64, figures->lost).text);
}

static void draw_means(const struct pt_live_screen *live, const struct pt_graph *graph, int y)
{
    const struct pt_parts parts = pt_parts_of(&live->profile->trace, &graph->window->window);
    const struct pt_rect side = live->side;
    pt_draw_text(side, 0, y++, PT_FAINT, "Means");
    for (const struct pt_part *part = parts.items; part < parts.items + parts.count; part++, y++) {
        pt_draw_text(side, 0, y, PT_PLAIN, part->id);
        if (side.width >= 2 * FIGURE_WIDTH + pt_width(part->id) - 1)
            pt_draw_right(side, side.width - FIGURE_WIDTH, y, PT_PLAIN,
                          say(pt_part_sum(part, graph->seen.parts_ns)).value);
        pt_draw_right(side, side.width, y, PT_PLAIN,
                      say(pt_part_sum(part, graph->all.parts_ns)).value);
    }
}

static void draw_side(const struct pt_live_screen *live, const struct pt_graph *graph,
                      enum pt_bound bound)
{
    const bool android = pt_window_is_android(&graph->window->window);
    const bool has_gpu = pt_window_has_gpu(graph->window);
    const bool by_deadline = pt_window_goes_by_deadlines(&live->profile->trace, graph->window);
    const char *const names[] = {"Frames",
                                 "Frames/s",
                                 "Median",
                                 "95th",
                                 "99th",
                                 by_deadline ? "Late" : "Too slow",
                                 !has_gpu  ? "Lost"
                                 : android ? "GPU span"
                                           : "GPU mean"};
    const struct pt_rect side = live->side;
    struct pt_pass_mean passes[MOST_PASSES];
    int y = 1;
    for (size_t i = 0; i < PT_COUNT(names); i++)
        pt_draw_text(side, 0, y++, PT_FAINT, names[i]);
    draw_figures(side, side.width - FIGURE_WIDTH, "in view", &graph->seen, has_gpu);
    draw_figures(side, side.width, "all", &graph->all, has_gpu);
    if (android) {
        if (bound)
            pt_draw_text(side, 0, y++, PT_STRONG, pt_say_bound(bound));
        draw_means(live, graph, y + (side.height > 17 && !bound));
        return;
    }
    pt_draw_text(side, 0, y++, PT_STRONG, pt_say_bound(bound));
    y += side.height > 16;
    size_t count = pt_frames_passes(&live->profile->trace, passes, MOST_PASSES);
    const bool by_frame = count && !isnan(passes[0].time_ns);
    pt_draw_text(side, 0, y++, PT_FAINT,
                 by_frame ? "Costliest passes, a frame"
                 : count  ? "Costliest passes, a second"
                          : "No pass was timed");
    for (size_t i = 0; i < count; i++, y++) {
        pt_draw_name(pt_rect_row(side, 0, y, side.width - FIGURE_WIDTH + 1), 0, 0, PT_PLAIN,
                     passes[i].name);
        pt_draw_right(side, side.width, y, PT_PLAIN,
                      say(by_frame ? passes[i].time_ns : passes[i].per_second_ns).value);
    }
}

/* With a selection, each part's time takes the place of what it means. */
static void draw_legend(const struct pt_live_screen *live, const struct pt_window_bars *window,
                        const struct pt_bar *bar)
{
    const struct pt_rect area = live->bottom;
    const struct pt_parts parts = pt_parts_of(&live->profile->trace, &window->window);
    const bool is_span = pt_window_is_android(&window->window);
    /* Eight stages fill the two rows; a selected bar's sentence has its span. */
    const int count = (int)parts.count + (pt_window_has_gpu(window) && parts.count < PT_MAX_PARTS);
    const int across = (count + 1) / 2, width = area.width / across;
    for (int i = 0; i < count; i++) {
        const bool is_gpu = i == (int)parts.count;
        const struct pt_part part =
            is_gpu ? (struct pt_part){"GPU", is_span ? "span, own scale" : "busy, own scale",
                                      .style = PT_BAR_GPU}
                   : parts.items[i];
        const struct pt_rect cell = pt_rect_row(area, i % across * width, i / across, width);
        const double time_ns = !bar ? NAN : is_gpu ? bar->gpu_ns : pt_part_time_ns(&part, bar);
        pt_draw_text(cell, 0, 0, part.style,
                     is_gpu ? pt_theme.signs->heights[4] : pt_graph_sign(&part));
        int x = pt_draw_text(cell, 2, 0, PT_STRONG, part.id) + 1;
        if (bar)
            pt_draw_text(cell, x, 0, PT_PLAIN, isnan(time_ns) ? "absent" : say(time_ns).value);
        else if (x + pt_width(part.brief) < width)
            pt_draw_text(cell, x, 0, PT_FAINT, part.brief);
    }
}

static struct pt_line say_bar(const struct pt_trace *trace, const struct pt_window_bars *window,
                              const struct pt_bar *bar)
{
    struct pt_line line = pt_line_of("Frame %u", bar->number);
    if (pt_trace_is_timed(trace))
        pt_line_add(&line, " at %.3f s", (double)(bar->end_ns - trace->first_ns) / 1e9);
    pt_line_add(&line, ": %s%s%s%s.", say(bar->time_ns).value,
                bar->number == window->unfinished ? " and not ended" : "",
                !bar->over                            ? ""
                : pt_bar_goes_by_deadline(trace, bar) ? ", late"
                                                      : ", over budget",
                pt_trace_was_capturing(trace, bar) ? ", while a frame was taken" : "");
    if (bar->deadline_ns > 0)
        pt_line_add(&line, " Deadline %s.", say(bar->deadline_ns).value);
    if (pt_window_is_android(&window->window) && !isnan(bar->gpu_ns))
        pt_line_add(&line, " GPU span %s.", say(bar->gpu_ns).value);
    if (*pt_trace_name(trace, bar->top_pass))
        pt_line_add(&line, " Costliest pass: %s, %s.", pt_trace_name(trace, bar->top_pass),
                    say(bar->top_pass_ns).value);
    return line;
}

static void write_log(struct pt_page *page, const struct pt_live_screen *live, size_t most)
{
    const pt_strings *log = &live->profile->tasks[PT_TASK_CAPTURE].log;
    for (size_t i = log->count - PT_MIN(most, log->count); i < log->count; i++)
        pt_page_text(page, 0, PT_PLAIN, log->items[i]);
}

static void draw_waiting(const struct pt_live_screen *live)
{
    struct pt_page page = {.area = {1, 3, live->area.width - 2, live->area.height - 3}};
    pt_page_text(&page, 0, PT_STRONG,
                 pt_live_is_running(live) ? "Waiting for the app's first frame."
                                          : "This profile has no frames.");
    pt_page_text(&page, 0, PT_ACCENT, live->news.text);
    PT_EACH (totals, &live->profile->trace.totals)
        pt_page_text(&page, 0, PT_PLAIN, pt_say_totals(totals).text);
    PT_EACH (remark, &live->profile->trace.remarks)
        pt_page_text(&page, 0, PT_PLAIN, remark->text);
    page.y++;
    write_log(&page, live, (size_t)page.area.height / 2);
}

static struct pt_line say_source(const struct pt_live_screen *live, const struct pt_window *window)
{
    struct pt_line line = pt_line_of("From %s.", pt_parts_of(&live->profile->trace, window).source);
    if (window->source == PT_FROM_FRAMESTATS)
        pt_line_add(&line, " [%s] %s", pt_ui_key(live->ui, PT_ACT_CLASSIC).text,
                    live->profile->trace.classic ? "all stages" : "classic colours");
    return line;
}

void pt_live_draw(const struct pt_live_screen *live)
{
    draw_head(live);
    if (!live->graphs.count) {
        draw_waiting(live);
        return;
    }
    const struct pt_graph *graph = &live->graphs.items[live->focus];
    const struct pt_bar *bar = pt_graph_selection(graph);
    const struct pt_frames_verdict verdict = pt_frames_judge(&graph->window->window, &graph->seen);
    struct pt_page notes = {.area = live->bottom, .y = 2};
    for (size_t i = live->top; i < live->top + live->shown; i++)
        pt_graph_draw(&live->graphs.items[i], live, i == live->focus);
    draw_side(live, graph, verdict.bound);
    pt_preview_draw(live->session, live->picture);
    draw_legend(live, graph->window, bar);
    pt_page_text(&notes, 0, bar ? PT_STRONG : PT_PLAIN,
                 bar ? say_bar(&live->profile->trace, graph->window, bar).text
                 : pt_window_is_android(&graph->window->window)
                     ? say_source(live, &graph->window->window).text
                     : pt_say_verdict(live->profile, &verdict).text);
    if (live->shown < live->graphs.count)
        pt_page_print(&notes, PT_FAINT, "Window %zu of %zu.", live->focus + 1, live->graphs.count);
}

void pt_live_write_legend(struct pt_page *page, const void *context)
{
    const struct pt_live_screen *live = context;
    const struct pt_window_bars *bars = live->graphs.items[live->focus].window;
    const struct pt_window *window = &bars->window;
    const struct pt_parts parts = pt_parts_of(&live->profile->trace, window);
    const bool android = pt_window_is_android(window);
    page->name_width = 10;
    pt_page_print(page, PT_PLAIN,
                  "A bar is one frame, from %s. Where a column stands for several "
                  "frames, it shows the slowest. From the bottom:",
                  !android                       ? "present to present"
                  : pt_window_is_gapless(window) ? "one buffer on the screen to the next"
                                                 : "its vsync to its end");
    for (const struct pt_part *part = parts.items; part < parts.items + parts.count; part++) {
        pt_page_text(page, 0, part->style, pt_line_of("%s %s", pt_graph_sign(part), part->id).text);
        pt_page_text(page, 2, PT_PLAIN, part->description);
    }
    if (android) {
        pt_page_text(page, 0, PT_ACCENT, "Source");
        pt_page_text(page, 2, PT_PLAIN, parts.source);
    }
    if (pt_window_goes_by_deadlines(&live->profile->trace, bars)) {
        pt_page_text(page, 0, PT_GOOD, "The line");
        pt_page_text(page, 2, PT_PLAIN,
                     "Each frame's own deadline. A frame that ends after it is late, and counts as "
                     "over budget.");
    }
    if (pt_window_has_gpu(bars)) {
        pt_page_text(page, 0, PT_BAR_GPU, "GPU");
        pt_page_text(
            page, 2, PT_PLAIN,
            android
                ? "The GPU's span: from the frame's last command until the GPU had finished it, "
                  "with any wait for earlier work. It has a scale of its own."
                : "How long the GPU was busy with the work submitted in the frame; the longest in "
                  "the column, on a scale of its own. It overlaps the bar's time. ? is a time that "
                  "could not be measured.");
    }
    pt_page_text(page, 0, PT_ACCENT, "Marks");
    pt_page_print(
        page, PT_PLAIN,
        "  ! over budget   x frames lost   C slowed by taking a frame   %s above the scale",
        pt_theme.signs->rising);
}

void pt_live_write_details(struct pt_page *page, const void *context)
{
    const struct pt_live_screen *live = context;
    page->name_width = 9;
    pt_page_field(page, "File", "%s", pt_say_raw(pt_session_path(live->session)).text);
    pt_page_field(page, "Machine", "%s", live->profile->machine.name);
    pt_page_field(page, "GPU", "%s", live->profile->gpu.model);
    pt_page_field(page, "Driver", "%s", live->profile->gpu.driver);
    PT_EACH (totals, &live->profile->trace.totals)
        pt_page_field(page, "Totals", "%s", pt_say_totals(totals).text);
    pt_page_text(page, 0, PT_ACCENT, "The app's output");
    write_log(page, live, PT_MAX_LOG_LINES);
}
