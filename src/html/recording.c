/* The page of a live or a system profile. */
#include "html/kinds.h"
#include "html/trace_chart.h"
#include "report/frames.h"
#include "report/hitches.h"
#include "report/system.h"

#include <string.h>

static void write_slowest(struct pt_html *page, const struct pt_trace *trace,
                          const struct pt_window_bars *window)
{
    struct pt_hitch worst[PT_WORST_FRAMES];
    const size_t count = pt_hitches_worst(trace, window, worst, PT_WORST_FRAMES);
    pt_html_put(page, "<h3>Slowest frames</h3><table class=\"slowest\"><thead><tr><th "
                      "class=\"number\">Frame</th><th "
                      "class=\"number\">Time</th><th>Cause and parts</th></tr></thead><tbody>\n");
    for (size_t i = 0; i < count; i++)
        PT_HTML(page,
                "<tr><td class=\"number\">$</td><td class=\"number $\">$</td><td>$<br><span "
                "class=\"faint\">$</span></td></tr>\n",
                pt_line_of("%u", worst[i].bar.number).text, worst[i].bar.over ? "bad" : "",
                pt_figure_rough_time(worst[i].bar.time_ns, false).value,
                pt_say_hitch(trace, &window->window, &worst[i], false).text,
                pt_chart_say_bar(trace, &window->window, &worst[i].bar).text);
    pt_html_put(page, "</tbody></table>");
}

static void write_tiles(struct pt_html *page, const struct pt_window_bars *window)
{
    const struct pt_frame_figures figures = pt_frames_of_window(window);
    pt_html_put(page, "<div class=\"tiles\">");
    for (enum pt_percentile which = 0; which < PT_PERCENTILES; which++)
        PT_HTML(page, "<p class=\"tile\"><b>Frame time $</b><span class=\"figure\">$</span></p>",
                pt_percentile_names[which],
                pt_figure_rough_time(figures.percentiles_ns[which], false).value);
    pt_html_put(page, "</div>\n");
}

static void write_window(struct pt_html *page, const struct pt_profile *profile,
                         const struct pt_window_bars *window)
{
    const struct pt_line_sink facts = pt_html_facts(page);
    const struct pt_trace *trace = &profile->trace;
    if (!window->totals.frames)
        return;
    PT_HTML(page, "<section class=\"card\"><h2>$</h2>\n", window->window.name);
    if (profile->settings.kind == PT_KIND_LIVE && window->bars.count) {
        pt_chart_window(page, trace, window, trace->windows.count);
        pt_chart_legend(page, trace, window);
    }
    pt_html_put(page, "<div class=\"halves\"><div><h3>Figures</h3><dl>");
    pt_say_window(profile, window, &facts);
    pt_html_put(page, "</dl></div><div>");
    write_slowest(page, trace, window);
    pt_html_put(page, "</div></div></section>\n");
}

static void write_passes(struct pt_html *page, const struct pt_trace *trace)
{
    struct pt_pass_mean passes[PT_MANY_PASSES];
    const size_t count = pt_frames_passes(trace, passes, PT_COUNT(passes));
    if (!count)
        return;
    PT_HTML(page,
            "<section class=\"card\"><h2>$</h2><div class=\"scroll tall\"><table "
            "id=\"passes\"><tbody>\n",
            pt_say_passes(passes));
    const bool by_frame = !isnan(passes->time_ns);
    for (const struct pt_pass_mean *pass = passes; pass < passes + count; pass++) {
        PT_HTML(page,
                "<tr><td class=\"name\">$</td><td class=\"number\">$</td><td class=\"share\">",
                pass->name, pt_say_pass_time(pass, false).value);
        pt_html_meter(page,
                      by_frame ? pass->time_ns / passes->time_ns
                               : pass->per_second_ns / passes->per_second_ns,
                      "render");
        pt_html_put(page, "</td></tr>\n");
    }
    pt_html_put(page, "</tbody></table></div></section>\n");
}

static void write_timeline(struct pt_html *page, const struct pt_track_index *tracks,
                           const struct pt_window_bars *first)
{
    if (!tracks->count || !pt_trace_is_timed(tracks->trace))
        return;
    pt_html_put(page, "<section class=\"card\"><h2>Timeline</h2>\n");
    pt_chart_tracks(page, tracks);
    if (first)
        pt_chart_legend(page, tracks->trace, first);
    pt_html_put(page, "</section>\n");
}

static void write_tracks(struct pt_html *page, const struct pt_track_index *tracks)
{
    const char *group = NULL;
    PT_EACH (track, tracks) {
        if (track->window)
            continue;
        if (!group)
            pt_html_put(page,
                        "<section class=\"card\"><h2>Tracks</h2><table id=\"tracks\"><tbody>\n");
        if (!group || strcmp(group, track->info.group) != 0)
            PT_HTML(page, "<tr><th colspan=\"2\">$</th></tr>\n", track->info.group);
        group = track->info.group;
        PT_HTML(
            page, "<tr title=\"$\" class=\"$\"><td class=\"name\">$</td><td>$</td></tr>\n",
            track->info.description, *track->info.absent_because ? "faint" : "", track->info.name,
            pt_say_track_and_peak(track, pt_track_index_whole(tracks), track->most, false).text);
    }
    pt_html_put(page, group ? "</tbody></table></section>\n" : "");
}

static void write_head(struct pt_html *page, const struct pt_profile *profile,
                       const struct pt_window_bars *first)
{
    const struct pt_line_sink facts = pt_html_facts(page);
    const bool has_frames = first && first->totals.frames;
    pt_strings warnings = pt_trace_warnings(profile, false);
    pt_html_put(page, "<section class=\"card\">");
    if (has_frames)
        write_tiles(page, first);
    pt_html_put(page, "<dl>");
    pt_html_fact(page, has_frames ? "Window" : "Frames",
                 has_frames ? first->window.name : pt_say_no_frames(&profile->trace));
    pt_say_trace_facts(profile, false, &facts);
    pt_html_put(page, "</dl></section>\n");
    pt_html_warnings(page, &warnings);
    pt_strings_free(&warnings);
}

bool pt_html_recording(const struct pt_profile *profile, FILE *out, struct pt_error *err)
{
    const bool is_live = profile->settings.kind == PT_KIND_LIVE;
    const struct pt_window_bars *first = pt_frames_main_window(&profile->trace);
    struct pt_track_index tracks = {0};
    if (!is_live && !pt_track_index_build(&tracks, &profile->trace)) {
        pt_track_index_free(&tracks);
        return PT_FAIL_MEMORY(err);
    }
    struct pt_html page = pt_html_begin(out, is_live ? "live profile" : "system profile",
                                        pt_say_trace_title(profile, false).text);
    write_head(&page, profile, first);
    write_timeline(&page, &tracks, first);
    if (first)
        write_window(&page, profile, first);
    PT_EACH (window, &profile->trace.windows)
        if (*window != first)
            write_window(&page, profile, *window);
    write_passes(&page, &profile->trace);
    write_tracks(&page, &tracks);
    pt_track_index_free(&tracks);
    return pt_html_end(&page, is_live ? PT_SCOPE_LIVE : PT_SCOPE_SYSTEM, err);
}
