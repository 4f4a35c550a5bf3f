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

static void describe_counter(const struct pt_axis *axis, const struct pt_indexed_track *track,
                             struct pt_track_row *out)
{
    const double value =
        pt_track_figures(track, isnan(axis->range.end_ns) ? axis->shown : axis->range).value;
    out->value = pt_say_level(track, value, pt_theme.ascii);
    if (pt_width(out->value.text) > VALUE_WIDTH) /* the details have the units */
        out->value = pt_line_of("%.3g", value);
    if (pt_width(out->value.text) > VALUE_WIDTH)
        *out->value.text = '\0';
    out->has_levels = out->has_gaps = true;
    out->level_style = PT_ACCENT;
    /* A level is scaled to its track's peak, or to 100%; an amount, to its peak in view. */
    if (!track->info.sum)
        out->peak = fmax(track->most, strcmp(track->info.units, "%") == 0 ? 100 : 0);
}

static struct pt_track_row describe(const void *context, int row)
{
    const struct pt_system_screen *system = context;
    const struct pt_system_row *of = &system->rows.items[row];
    const struct pt_indexed_track *track = of->track;
    if (of->is_heading)
        return (struct pt_track_row){.name = pt_line_of("%s", track->info.group),
                                     .name_style = PT_STRONG};
    struct pt_track_row out = {.name = pt_line_of("%s", of->subtrack ? "" : track->info.name),
                               .name_style = PT_PLAIN,
                               .indent = 1,
                               .has_cursor = row == system->cursor,
                               .has_selection = row == system->cursor && system->event,
                               .selected = system->place};
    if (*track->info.absent_because)
        out.note = pt_say_track(track, system->axis.shown, pt_theme.ascii);
    else if (track->info.kind == PT_HOLDS_COUNTER)
        describe_counter(&system->axis, track, &out);
    else
        out.events = pt_system_subtrack(system, row);
    return out;
}

static struct pt_line event_title(const void *context, int row, uint32_t event)
{
    const struct pt_system_screen *system = context;
    return pt_say_event(&system->tracks, system->rows.items[row].track, event);
}

/* A name keeps its colour everywhere. */
static enum pt_style event_style(const void *context, int row, uint32_t event, bool several)
{
    static const enum pt_style styles[] = {PT_BLOCK_RENDER, PT_BLOCK_COMPUTE, PT_BLOCK_GROUP,
                                           PT_BLOCK_OTHER};
    const struct pt_system_screen *system = context;
    const struct pt_indexed_track *track = system->rows.items[row].track;
    return track->window || several ? PT_BLOCK_SUBMIT
                                    : styles[track->events.items[event].name % PT_COUNT(styles)];
}

static double level(const void *context, int row, int cell)
{
    const struct pt_system_screen *system = context;
    return pt_track_figures(system->rows.items[row].track, pt_axis_cell_span(&system->axis, cell))
        .value;
}

void pt_system_draw(const struct pt_system_screen *system)
{
    static const struct pt_tracks_ops ops = {.describe = describe,
                                             .event_title = event_title,
                                             .event_style = event_style,
                                             .level = level};
    const struct pt_axis *axis = &system->axis;
    draw_top(system);
    if (axis->area.height > 0) {
        pt_tracks_draw_title(axis, pt_split_title_style(&system->split, PT_PANEL_TIMELINE),
                             "Timeline");
        pt_tracks_draw(axis, &ops, system);
        if (!axis->rows)
            pt_draw_text(axis->plot, 1, 0, PT_FAINT,
                         *system->filter.text ? "No track or event has that name."
                                              : "Nothing was recorded.");
    }
    const int x = pt_split_draw(&system->split);
    if (*system->filter.text)
        pt_draw_name(system->split.rule, x + 2, 0, PT_ACCENT,
                     pt_line_of(" Finding %s ", system->filter.text).text);
}
