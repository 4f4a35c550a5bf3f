#include "html/trace_chart.h"

#include "report/bar_parts.h"
#include "report/system.h"

#include <string.h>

enum {
    MOST_MARKS = 40000, /* on a page; one takes about 100 bytes */
    MOST_ROWS = 400,
    FEWEST_SLOTS = 30, /* for bars, so that a few are not as wide as the page */
    NAME_CELLS = 80,
};

static const char *style_of(const struct pt_part *part)
{
    static const char *const names[PT_STYLE_COUNT] = {
        [PT_BAR_BLUE] = "blue",       [PT_BAR_PURPLE] = "purple", [PT_BAR_RED] = "red",
        [PT_BAR_ORANGE] = "orange",   [PT_BAR_TEAL] = "teal",     [PT_BAR_GREEN] = "green",
        [PT_BAR_EMERALD] = "emerald", [PT_BAR_LIME] = "lime",     [PT_BAR_SKY] = "sky",
        [PT_BAR_YELLOW] = "yellow"};
    return names[part->style];
}

static struct pt_figure say(double time_ns)
{
    return pt_figure_rough_time(time_ns, false);
}

void pt_chart_legend(struct pt_html *page, const struct pt_trace *trace,
                     const struct pt_window_bars *window)
{
    const struct pt_parts parts = pt_parts_of(trace, &window->window);
    pt_html_put(page, "<p class=\"legend scripted\">");
    for (const struct pt_part *part = parts.items; part < parts.items + parts.count; part++)
        PT_HTML(page,
                "<span title=\"$\"><i style=\"background:var(--$)\"></i>$ <small>$</small></span>",
                part->description, style_of(part), part->id, part->brief);
    pt_html_put(page, !pt_window_has_gpu(window)
                          ? "</p>\n"
                          : "<span><i class=\"line\"></i>GPU time</span></p>\n");
}

struct pt_line pt_chart_say_bar(const struct pt_trace *trace, const struct pt_window *window,
                                const struct pt_bar *bar)
{
    const struct pt_parts parts = pt_parts_of(trace, window);
    const char *pass = pt_trace_name(trace, bar->top_pass);
    struct pt_line line = {""};
    for (size_t i = 0; i < parts.count; i++)
        pt_line_add(&line, "%s%s %s", i ? ", " : "", parts.items[i].id,
                    say(pt_part_time_ns(&parts.items[i], bar)).value);
    if (!isnan(bar->gpu_ns))
        pt_line_add(&line, "; GPU %s", say(bar->gpu_ns).value);
    if (*pass)
        pt_line_add(&line, "; costliest pass %s, %s",
                    pt_cells_shorten(pass, NAME_CELLS, false).text, say(bar->top_pass_ns).value);
    return line;
}

/* By the frame's number, unless the window has a track. */
static struct pt_span span_of_bar(const struct pt_window_bars *window,
                                  const struct pt_indexed_track *track, size_t bar)
{
    const double number = window->bars.items[bar].number;
    return track ? pt_track_event_span(track, bar) : (struct pt_span){number, number + 1};
}

/* True if frames were joined. */
static bool add_bars(struct pt_chart *chart, const struct pt_trace *trace,
                     const struct pt_window_bars *window, const struct pt_indexed_track *track,
                     size_t most)
{
    const struct pt_parts parts = pt_parts_of(trace, &window->window);
    const struct pt_bar *bars = window->bars.items;
    const size_t count = window->bars.count;
    const double cell = count > most ? (span_of_bar(window, track, count - 1).end_ns -
                                        span_of_bar(window, track, 0).start_ns) /
                                           (double)most
                                     : -INFINITY;
    const double line_ns = pt_frames_line_ns(trace, window, 0, count);
    struct pt_line styles = {""};
    for (size_t i = 0; i < parts.count; i++)
        pt_line_add(&styles, "%s%s", i ? " " : "", style_of(&parts.items[i]));
    pt_chart_add_row(chart, (struct pt_chart_row){PT_CHART_BARS, track ? track->info.name : "",
                                                  say(line_ns).value, line_ns, styles.text});
    for (size_t first = 0, next; first < count; first = next) {
        const struct pt_bar *bar = &bars[first];
        const double start = span_of_bar(window, track, first).start_ns;
        bool over = bar->over;
        for (next = first + 1;
             next < count && span_of_bar(window, track, next).start_ns <= start + cell; next++) {
            bar = bars[next].time_ns > bar->time_ns ? &bars[next] : bar;
            over |= bars[next].over;
        }
        struct pt_line note = pt_line_of("Frame %u", bar->number);
        if (next - first > 1)
            pt_line_add(&note, ", the slowest of %u to %u", bars[first].number,
                        bars[next - 1].number);
        pt_line_add(&note, ": %s", pt_chart_say_bar(trace, &window->window, bar).text);
        const struct pt_figure time = say(bar->time_ns);
        struct pt_chart_mark mark = {{start, span_of_bar(window, track, next - 1).end_ns},
                                     time.value,
                                     note.text,
                                     .alarms = over,
                                     {bar->gpu_ns},
                                     1 + parts.count};
        for (size_t i = 0; i < parts.count; i++)
            mark.values[1 + i] = pt_part_time_ns(&parts.items[i], bar);
        pt_chart_add_mark(chart, &mark);
    }
    return count > most;
}

/* One event, or a run of them as one mark. */
static void add_run(struct pt_chart *chart, const struct pt_track_index *tracks,
                    const struct pt_indexed_track *track, const pt_subtrack *events, size_t first,
                    size_t next)
{
    if (first == next)
        return;
    const struct pt_subtrack_event event = pt_subtrack_at(events, first);
    const struct pt_span span = {event.span.start_ns, pt_subtrack_at(events, next - 1).span.end_ns};
    double busy_ns = 0;
    for (size_t i = first; i < next; i++)
        busy_ns += pt_subtrack_at(events, i).span.end_ns - pt_subtrack_at(events, i).span.start_ns;
    if (next - first == 1)
        pt_chart_add_mark(chart, &(struct pt_chart_mark){
                                     span,
                                     pt_cells_shorten(pt_say_event(tracks, track, event.index).text,
                                                      NAME_CELLS, false)
                                         .text,
                                     say(busy_ns).value, .values = {1}, 1});
    else /* never as solid as a single event */
        pt_chart_add_mark(chart, &(struct pt_chart_mark){
                                     span, pt_line_of("%zu events", next - first).text,
                                     pt_line_of("busy for %s", say(busy_ns).value).text,
                                     .values = {0.6 * busy_ns / (span.end_ns - span.start_ns)}, 1});
}

/* A stretch gives three marks: its longest event, and those before and after it. */
static bool add_events(struct pt_chart *chart, const struct pt_track_index *tracks,
                       const struct pt_indexed_track *track, const pt_subtrack *events, size_t most)
{
    const double cell_ns = events->count > most ? 3 * tracks->end_ns / (double)most : -INFINITY;
    for (size_t first = 0, next; first < events->count; first = next) {
        const double limit_ns = pt_subtrack_at(events, first).span.start_ns + cell_ns;
        size_t longest = first;
        double longest_ns = -1;
        for (next = first; next < events->count; next++) {
            const struct pt_span span = pt_subtrack_at(events, next).span;
            if (next > first && span.start_ns > limit_ns)
                break;
            if (span.end_ns - span.start_ns > longest_ns) {
                longest = next;
                longest_ns = span.end_ns - span.start_ns;
            }
        }
        add_run(chart, tracks, track, events, first, longest);
        add_run(chart, tracks, track, events, longest, longest + 1);
        add_run(chart, tracks, track, events, longest + 1, next);
    }
    return events->count > most;
}

/* An amount is drawn as its rate. A sample covers the time since the one before it. */
static double height_of(const struct pt_indexed_track *track, size_t sample)
{
    const double length_ns =
        pt_track_sample_time(track, sample) - pt_track_sample_time(track, sample - 1);
    const double height = track->values.items[sample].value / (track->info.sum ? length_ns : 1);
    return isfinite(height) ? height : NAN;
}

static bool add_levels(struct pt_chart *chart, const struct pt_track_index *tracks,
                       const struct pt_indexed_track *track, size_t most)
{
    const size_t count = track->values.count;
    const double cell_ns = count > most ? tracks->end_ns / (double)most : -INFINITY;
    double bottom = 0, top = !track->info.sum && strcmp(track->info.units, "%") == 0 ? 100 : 0;
    for (size_t i = 1; i < count; i++) {
        bottom = fmin(bottom, height_of(track, i));
        top = fmax(top, height_of(track, i));
    }
    pt_chart_add_row(chart, (struct pt_chart_row){PT_CHART_LEVELS, track->info.name,

                                                  .styles = "accent"});
    for (size_t first = 1, next; first < count; first = next) {
        struct pt_span span = {pt_track_sample_time(track, first - 1), NAN};
        double peak = NAN, value = NAN;
        next = first + 1;
        if (isnan(height_of(track, first)))
            continue;
        for (next = first;
             next < count &&
             (next == first || pt_track_sample_time(track, next - 1) <= span.start_ns + cell_ns);
             next++) {
            if (isnan(height_of(track, next)))
                continue;
            span.end_ns = pt_track_sample_time(track, next);
            peak = fmax(peak, height_of(track, next));
            value = fmax(value, track->values.items[next].value);
        }
        const struct pt_track_figures figures = pt_track_figures(track, span);
        const double mean = figures.value / (track->info.sum ? figures.known_ns : 1);
        const struct pt_line label = next - first > 1
                                         ? pt_say_track_and_peak(track, span, value, false)
                                         : pt_say_level(track, value, false);
        pt_chart_add_mark(chart,
                          &(struct pt_chart_mark){span, label.text,
                                                  .values = {(mean - bottom) / (top - bottom),
                                                             (peak - bottom) / (top - bottom)},
                                                  2});
    }
    return count > most;
}

static void end_chart(struct pt_chart *chart, bool joined)
{
    pt_chart_end(chart);
    if (joined)
        pt_html_put(chart->page, "<p class=\"faint scripted\">This recording is long, so "
                                 "neighbours are joined here. Each stretch keeps "
                                 "its slowest frame, its longest event and its highest sample. The "
                                 "tables count everything.</p>\n");
}

void pt_chart_window(struct pt_html *page, const struct pt_trace *trace,
                     const struct pt_window_bars *window, size_t windows)
{
    const double first = window->bars.items->number;
    const struct pt_span axis = {first,
                                 fmax(PT_LAST(&window->bars)->number + 1.0, first + FEWEST_SLOTS)};
    struct pt_chart chart = pt_chart_begin(page, axis, true);
    /* A bar has twice the text of another mark. */
    end_chart(&chart, add_bars(&chart, trace, window, NULL, MOST_MARKS / 2 / windows));
}

static size_t rows_of(const struct pt_indexed_track *track)
{
    return track->window                         ? track->window->bars.count > 0
           : track->info.kind == PT_HOLDS_EVENTS ? track->subtracks.count
                                                 : track->values.count > 1;
}

/* The most marks that a row may have. Rows that need few leave theirs to the others. */
static size_t share_marks(const struct pt_track_index *tracks, size_t shown)
{
    size_t most = MOST_MARKS;
    for (;; most -= most / 8 + 1) {
        size_t marks = 0;
        for (const struct pt_indexed_track *track = tracks->items; track < tracks->items + shown;
             track++) {
            marks += PT_MIN(track->window ? track->events.count : track->values.count, most);
            PT_EACH (events, &track->subtracks)
                marks += PT_MIN(events->count, most);
        }
        if (marks <= MOST_MARKS)
            return most;
    }
}

void pt_chart_tracks(struct pt_html *page, const struct pt_track_index *tracks)
{
    static const char *const styles[] = {"render", "compute", "group", "other"};
    size_t shown = 0, groups = 0;
    for (size_t rows = 0;
         shown < tracks->count && (rows += rows_of(&tracks->items[shown])) <= MOST_ROWS;)
        shown++;
    const size_t most = share_marks(tracks, shown);
    const char *group = NULL;
    bool joined = false;
    struct pt_chart chart = pt_chart_begin(page, (struct pt_span){0, tracks->end_ns}, false);
    for (const struct pt_indexed_track *track = tracks->items; track < tracks->items + shown;
         track++) {
        if (!rows_of(track))
            continue;
        if (!group || strcmp(group, track->info.group) != 0) {
            group = track->info.group;
            groups++;
            pt_chart_add_row(&chart, (struct pt_chart_row){PT_CHART_HEADING, .name = group});
        }
        if (track->window) {
            joined |= add_bars(&chart, tracks->trace, track->window, track, most);
        } else if (track->info.kind == PT_HOLDS_COUNTER) {
            joined |= add_levels(&chart, tracks, track, most);
        } else {
            PT_EACH (events, &track->subtracks) {
                pt_chart_add_row(
                    &chart,
                    (struct pt_chart_row){PT_CHART_EVENTS,
                                          events == track->subtracks.items ? track->info.name : "",
                                          .styles = styles[groups % PT_COUNT(styles)]});
                joined |= add_events(&chart, tracks, track, events, most);
            }
        }
    }
    end_chart(&chart, joined);
    if (shown < tracks->count)
        fprintf(page->out,
                "<p class=\"faint scripted\">%zu more tracks are only in the table.</p>\n",
                tracks->count - shown);
}
