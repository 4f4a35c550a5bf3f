/* The pages about the selection, the range, the device and the warnings. */
#include "report/bar_parts.h"
#include "report/figure.h"
#include "report/hitches.h"
#include "report/wording.h"
#include "tui/system/system.h"

#include <inttypes.h>

static struct pt_figure say(double time_ns)
{
    return pt_figure_rough_time(time_ns, pt_theme.ascii);
}

static void write_frame(struct pt_page *page, const struct pt_system_screen *system,
                        const struct pt_window_bars *window, const struct pt_bar *bar)
{
    const double budget_ns = (double)pt_window_budget_ns(system->tracks.trace, &window->window);
    const struct pt_parts parts = pt_parts_of(system->tracks.trace, &window->window);
    struct pt_line times = {""};
    for (size_t part = 0; part < parts.count; part++)
        pt_line_add(&times, "%s%s %s", part ? ", " : "", parts.items[part].id,
                    say(pt_part_time_ns(&parts.items[part], bar)).value);
    if (bar->over && !pt_bar_goes_by_deadline(system->tracks.trace, bar))
        pt_page_field(page, "Over budget", "by %s", say(bar->time_ns - budget_ns).value);
    const struct pt_hitch hitch =
        pt_hitch_of(system->tracks.trace, window, (size_t)(bar - window->bars.items));
    if (bar->deadline_ns > 0)
        pt_page_field(page, "Deadline", "%s, %s", say(bar->deadline_ns).value,
                      bar->timeliness == PT_LATE ? "missed" : "met");
    if (hitch.cause || bar->timeliness == PT_LATE || bar->jank > 1)
        pt_page_field(
            page, "Cause", "%s",
            pt_say_hitch(system->tracks.trace, &window->window, &hitch, pt_theme.ascii).text);
    pt_page_field(page, "Parts", "%s", times.text);
    if (pt_window_has_gpu(window))
        pt_page_field(page, pt_window_is_android(&window->window) ? "GPU span" : "GPU time", "%s",
                      say(bar->gpu_ns).value);
    if (bar->top_pass)
        pt_page_field(page, "Costliest", "%s, %s",
                      pt_trace_name(system->tracks.trace, bar->top_pass),
                      say(bar->top_pass_ns).value);
}

static void write_event(struct pt_page *page, const struct pt_system_screen *system,
                        const struct pt_indexed_track *track)
{
    const struct pt_subtrack_event *event = system->event;
    pt_page_print(page, PT_STRONG, "%s, in %s: %s",
                  pt_say_event(&system->tracks, track, event->index).text, track->info.group,
                  track->info.name);
    pt_page_field(page, "Duration", "%s, from %.6f s",
                  say(event->span.end_ns - event->span.start_ns).value, event->span.start_ns / 1e9);
    if (track->window)
        write_frame(page, system, track->window, &track->window->bars.items[event->index]);
}

static void write_track(struct pt_page *page, const struct pt_system_screen *system,
                        const struct pt_indexed_track *track)
{
    pt_page_print(page, PT_STRONG, "%s: %s", track->info.group, track->info.name);
    pt_page_text(page, 0, PT_PLAIN, track->info.description);
    pt_page_field(page, "In view", "%s",
                  pt_say_track(track, system->axis.shown, pt_theme.ascii).text);
    if (!isnan(track->most))
        pt_page_field(page, "Samples", "from %s to %s, in the whole profile",
                      pt_say_level(track, track->least, pt_theme.ascii).text,
                      pt_say_level(track, track->most, pt_theme.ascii).text);
    pt_page_field(page, "Key", "%s", track->info.key);
}

static void write_range_row(struct pt_page *page, const struct pt_system_screen *system,
                            const struct pt_indexed_track *track)
{
    if (track->window || *track->info.absent_because)
        return;
    const struct pt_rect row = pt_page_row(page);
    const int names = system->axis.plot.x + 8;
    if (row.height <= 0)
        return;
    pt_draw_name(pt_rect_row(row, 0, 0, names - 1), 0, 0, PT_FAINT,
                 pt_line_of("%s: %s", track->info.group, track->info.name).text);
    pt_draw_sentence(row, names, 0, PT_PLAIN,
                     pt_say_track(track, system->axis.range, pt_theme.ascii).text);
}

static void write_range(struct pt_page *page, const struct pt_system_screen *system,
                        const struct pt_indexed_track *selected)
{
    const struct pt_span range = system->axis.range;
    const struct pt_frame_figures *frames = &system->range_frames;
    pt_page_print(page, PT_STRONG, "Range of %s, from %.6f s",
                  say(range.end_ns - range.start_ns).value, range.start_ns / 1e9);
    if (frames->count)
        pt_page_print(page, PT_PLAIN,
                      "Frames that start in it: %" PRIu64 ", %" PRIu64
                      " over budget; p50 %s, p99 %s",
                      frames->count, frames->over_budget, say(frames->percentiles_ns[PT_P50]).value,
                      say(frames->percentiles_ns[PT_P99]).value);
    else if (system->frames.count)
        pt_page_text(page, 0, PT_PLAIN, "No frame starts in it.");
    if (selected)
        write_range_row(page, system, selected);
    PT_EACH (track, &system->tracks)
        if (track != selected)
            write_range_row(page, system, track);
}

void pt_system_write_details(struct pt_page *page, const void *context)
{
    const struct pt_system_screen *system = context;
    const struct pt_indexed_track *track = pt_system_track(system);
    page->name_width = 13;
    if (!isnan(system->axis.range.end_ns))
        write_range(page, system, track);
    else if (track)
        (system->event ? write_event : write_track)(page, system, track);
}

void pt_system_write_device(struct pt_page *page, const void *context)
{
    const struct pt_system_screen *system = context;
    page->name_width = 9;
    pt_page_field(page, "Machine", "%s", system->profile->machine.name);
    pt_page_field(page, "GPU", "%s", system->profile->gpu.model);
    pt_page_field(page, "Driver", "%s", system->profile->gpu.driver);
    pt_page_field(page, "File", "%s", pt_say_raw(pt_session_path(system->session)).text);
}
