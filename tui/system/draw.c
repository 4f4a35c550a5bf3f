/* The top lines and the tracks, as cells. */
#include "report/figure.h"
#include "report/wording.h"
#include "tui/system/system.h"

#include <inttypes.h>
#include <string.h>

enum {
    VALUE_WIDTH = 9,
};

static void draw_top(const struct pt_system_screen *system)
{
    const struct pt_frame_figures *frames = &system->frames;
    const struct pt_profile *profile = system->profile;
    struct pt_line line =
        pt_line_of("%s", pt_figure_rough_time(system->tracks.end_ns, pt_theme.ascii).value);
    if (frames->count)
        pt_line_add(&line, ", %" PRIu64 " frames, %" PRIu64 " over budget, p50 %s, p99 %s",
                    frames->count, frames->over_budget,
                    pt_figure_rough_time(frames->percentiles_ns[PT_P50], pt_theme.ascii).value,
                    pt_figure_rough_time(frames->percentiles_ns[PT_P99], pt_theme.ascii).value);
    const struct pt_line title =
        pt_target_has_app(&profile->settings.target) || *profile->capture.app
            ? pt_say_app(profile)
            : pt_line_of("%s", profile->machine.name);
    const int x = pt_draw_name(pt_rect_row(system->area, 0, 0, system->area.width / 4), 1, 0,
                               PT_STRONG, title.text);
    pt_draw_sentence(system->area, x + 2, 0, PT_PLAIN, line.text);
    if (system->warnings.count)
        pt_draw_sentence(system->area, 1, 1, PT_WARNING,
                         pt_line_of("[%s] %s%s", pt_ui_key(system->ui, PT_ACT_WARNINGS).text,
                                    system->warnings.count > 1
                                        ? pt_line_of("1 of %zu: ", system->warnings.count).text
                                        : "",
                                    *system->warnings.items)
                             .text);
}

static void draw_block(const struct pt_system_screen *system, const struct pt_indexed_track *track,
                       struct pt_rect row, struct pt_event_block block, size_t event,
                       enum pt_style style)
{
    pt_block_draw(row, block, style,
                  block.width > 3 ? pt_say_event(&system->tracks, track, event).text : "");
}

/* A name keeps its colour everywhere. */
static void draw_events(const struct pt_system_screen *system, int index, struct pt_rect row)
{
    static const enum pt_style styles[] = {PT_BLOCK_RENDER, PT_BLOCK_COMPUTE, PT_BLOCK_GROUP,
                                           PT_BLOCK_OTHER};
    const struct pt_indexed_track *track = system->rows.items[index].track;
    const pt_subtrack *subtrack = pt_system_subtrack(system, index);
    struct pt_event_block block;
    for (struct pt_block_iterator walk = pt_blocks_start(&system->axis, subtrack);
         pt_blocks_next(&walk, &block);) {
        const size_t event = pt_subtrack_at(subtrack, block.entry).index;
        draw_block(system, track, row, block, event,
                   block.marked ? PT_BLOCK_DRIFT
                   : track->window || block.several
                       ? PT_BLOCK_SUBMIT
                       : styles[track->events.items[event].name % PT_COUNT(styles)]);
    }
    const struct pt_subtrack_event *selected = index == system->cursor ? system->event : NULL;
    if (selected && pt_block_of(&system->axis, selected->span, &block)) {
        block.marked = pt_subtrack_has_mark(subtrack, system->place, system->place);
        draw_block(system, track, row, block, selected->index, PT_SELECTED);
    }
}

static double level_in(const struct pt_system_screen *system, const struct pt_indexed_track *track,
                       int x)
{
    return pt_track_figures(track, (struct pt_span){pt_axis_time_of(&system->axis, x),
                                                    pt_axis_time_of(&system->axis, x + 1)})
        .value;
}

/* A level is scaled to its track's peak, or to 100%; an amount, to its peak in view. */
static void draw_counter(const struct pt_system_screen *system,
                         const struct pt_indexed_track *track, struct pt_rect row)
{
    double peak =
        track->info.sum ? 0 : fmax(track->most, strcmp(track->info.units, "%") == 0 ? 100 : 0);
    for (int x = 0; track->info.sum && x < row.width; x++)
        peak = fmax(peak, level_in(system, track, x));
    for (int x = 0; x < row.width; x++) {
        const double level = level_in(system, track, x);
        pt_draw_text(row, x, 0, isnan(level) ? PT_FAINT : PT_ACCENT,
                     isnan(level) ? pt_theme.signs->dot
                                  : pt_level_sign(level / (peak > 0 ? peak : 1)));
    }
}

static void draw_row(const struct pt_system_screen *system, int index)
{
    const struct pt_axis *axis = &system->axis;
    const struct pt_system_row *of = &system->rows.items[index];
    const struct pt_indexed_track *track = of->track;
    const struct pt_rect row = pt_rect_row(axis->plot, 0, index - axis->top, axis->plot.width);
    struct pt_rect name = {0, row.y, axis->plot.x - 1, 1};
    if (of->is_heading) {
        pt_draw_name(name, 1, 0, PT_STRONG, track->info.group);
        return;
    }
    if (*track->info.absent_because) {
        pt_draw_sentence(row, 1, 0, PT_FAINT,
                         pt_say_track(track, axis->shown, pt_theme.ascii).text);
    } else if (track->info.kind == PT_HOLDS_COUNTER) {
        const double value =
            pt_track_figures(track, isnan(axis->range.end_ns) ? axis->shown : axis->range).value;
        struct pt_line figure = pt_say_level(track, value, pt_theme.ascii);
        if (pt_width(figure.text) > VALUE_WIDTH) /* the details have the units */
            figure = pt_line_of("%.3g", value);
        draw_counter(system, track, row);
        if (pt_width(figure.text) <= VALUE_WIDTH) {
            pt_draw_right(name, name.width, 0, PT_PLAIN, figure.text);
            name.width -= pt_width(figure.text) + 1;
        }
    } else if (track->subtracks.count) {
        draw_events(system, index, row);
    }
    pt_draw_text(name, 0, 0, PT_ACCENT, index == system->cursor ? pt_theme.signs->pointer : "");
    pt_draw_name(name, 2, 0, index == system->cursor ? PT_SELECTED : PT_PLAIN,
                 of->subtrack ? "" : track->info.name);
}

void pt_system_draw(const struct pt_system_screen *system)
{
    const struct pt_axis *axis = &system->axis;
    draw_top(system);
    if (axis->area.height > 0) {
        pt_axis_draw_title(axis, !system->in_details);
        for (int row = axis->top; row < PT_MIN(axis->rows, axis->top + axis->plot.height); row++)
            draw_row(system, row);
        if (!axis->rows)
            pt_draw_text(axis->plot, 1, 0, PT_FAINT,
                         *system->filter.text ? "No track or event has that name."
                                              : "Nothing was recorded.");
        pt_axis_draw(axis);
    }
    pt_draw_fill(system->rule, PT_FAINT, pt_theme.signs->across);
    const int x =
        pt_draw_text(system->rule, 1, 0, system->in_details ? PT_SELECTED : PT_STRONG, " Details ");
    if (*system->filter.text)
        pt_draw_name(system->rule, x + 2, 0, PT_ACCENT,
                     pt_line_of(" Finding %s ", system->filter.text).text);
    if (system->details.area.height > 0)
        pt_pager_draw(&system->details);
}
