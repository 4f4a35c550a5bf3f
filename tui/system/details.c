/* The pages about the selection, the range, the device and the warnings. */
#include "report/figure.h"
#include "report/parts.h"
#include "report/wording.h"
#include "tui/system/system.h"

#include <inttypes.h>

static struct pt_figure say(double time_ns)
{
    return pt_figure_rough_time(time_ns, pt_theme.ascii);
}

static void write_frame(struct pt_page *page, const struct pt_system *system,
                        const struct pt_window_bars *window, const struct pt_bar *bar)
{
    const double budget_ns = (double)system->set.recording->budget_ns;
    const struct pt_parts parts = pt_parts_of(system->set.recording, &window->window);
    struct pt_line times = {""};
    for (size_t part = 0; part < parts.count; part++)
        pt_line_add(&times, "%s%s %s", part ? ", " : "", parts.items[part].id,
                    say(pt_part_time_ns(&parts.items[part], bar)).value);
    if (budget_ns > 0 && bar->time_ns > budget_ns)
        pt_page_field(page, "Over budget", "by %s", say(bar->time_ns - budget_ns).value);
    pt_page_field(page, "Parts", "%s", times.text);
    if (!pt_window_is_android(&window->window))
        pt_page_field(page, "GPU time", "%s", say(bar->gpu_ns).value);
    if (bar->top_pass)
        pt_page_field(page, "Costliest", "%s, %s",
                      pt_recording_name(system->set.recording, bar->top_pass),
                      say(bar->top_pass_ns).value);
}

static void write_event(struct pt_page *page, const struct pt_system *system,
                        const struct pt_strip *strip)
{
    const struct pt_lane_entry *event = system->event;
    pt_page_print(page, PT_STRONG, "%s, in %s: %s",
                  pt_say_event(&system->set, strip, event->index).text, strip->info.group,
                  strip->info.name);
    pt_page_field(page, "Duration", "%s, from %.6f s",
                  say(event->span.end_ns - event->span.start_ns).value, event->span.start_ns / 1e9);
    if (strip->window)
        write_frame(page, system, strip->window, &strip->window->bars.items[event->index]);
}

static void write_track(struct pt_page *page, const struct pt_system *system,
                        const struct pt_strip *strip)
{
    pt_page_print(page, PT_STRONG, "%s: %s", strip->info.group, strip->info.name);
    pt_page_text(page, 0, PT_PLAIN, strip->info.description);
    pt_page_field(page, "In view", "%s",
                  pt_say_strip(strip, system->axis.shown, pt_theme.ascii).text);
    if (!isnan(strip->most))
        pt_page_field(page, "Samples", "from %s to %s, in the whole profile",
                      pt_say_level(strip, strip->least, pt_theme.ascii).text,
                      pt_say_level(strip, strip->most, pt_theme.ascii).text);
    pt_page_field(page, "Key", "%s", strip->info.key);
}

static void write_range_row(struct pt_page *page, const struct pt_system *system,
                            const struct pt_strip *strip)
{
    if (strip->window || *strip->info.absent_because)
        return;
    const struct pt_rect row = pt_page_row(page);
    const int names = system->axis.plot.x + 8;
    if (row.height <= 0)
        return;
    pt_draw_name(pt_rect_row(row, 0, 0, names - 1), 0, 0, PT_FAINT,
                 pt_line_of("%s: %s", strip->info.group, strip->info.name).text);
    pt_draw_sentence(row, names, 0, PT_PLAIN,
                     pt_say_strip(strip, system->axis.range, pt_theme.ascii).text);
}

static void write_range(struct pt_page *page, const struct pt_system *system,
                        const struct pt_strip *selected)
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
    PT_EACH (strip, &system->set)
        if (strip != selected)
            write_range_row(page, system, strip);
}

void pt_system_write_details(struct pt_page *page, const void *context)
{
    const struct pt_system *system = context;
    const struct pt_strip *strip = pt_system_strip(system);
    page->name_width = 13;
    if (!isnan(system->axis.range.end_ns))
        write_range(page, system, strip);
    else if (strip)
        (system->event ? write_event : write_track)(page, system, strip);
}

void pt_system_write_device(struct pt_page *page, const void *context)
{
    const struct pt_system *system = context;
    page->name_width = 9;
    pt_page_field(page, "Machine", "%s", system->profile->machine.name);
    pt_page_field(page, "GPU", "%s", system->profile->gpu.model);
    pt_page_field(page, "Driver", "%s", system->profile->gpu.driver);
    pt_page_field(page, "File", "%s", pt_say_raw(pt_session_path(system->session)).text);
}

void pt_system_write_warnings(struct pt_page *page, const void *context)
{
    const struct pt_system *system = context;
    PT_EACH (warning, &system->warnings)
        pt_page_text(page, 0, PT_PLAIN, *warning);
    if (!system->warnings.count)
        pt_page_text(page, 0, PT_PLAIN, "There are none.");
}
