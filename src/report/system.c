#include "report/system.h"

#include "base/text.h"
#include "report/figure.h"
#include "report/formats.h"
#include "report/frames.h"

#include <math.h>
#include <string.h>

enum {
    NAME_WIDTH = 24,
    FEW_TRACKS = 9, /* of one key, in a text report */
};

struct pt_line pt_say_level(const struct pt_indexed_track *track, double value, bool ascii)
{
    const char *units = ascii && strcmp(track->info.units, "°C") == 0 ? "C" : track->info.units;
    const char *gap = *units && strcmp(units, "%") != 0 ? " " : "";
    if (isnan(value))
        return pt_line_of("n/a");
    return fabs(value) >= 100 ? pt_line_of("%.0f%s%s", value, gap, units)
           : fabs(value) >= (*gap ? 1 : 0.1) || (!*gap && value == 0)
               ? pt_line_of("%.1f%s%s", value, gap, units)
               : pt_line_of("%.2g%s%s", value, gap, units);
}

struct pt_line pt_say_track(const struct pt_indexed_track *track, struct pt_span stretch,
                            bool ascii)
{
    const struct pt_track_figures figures = pt_track_figures(track, stretch);
    const double length_ns = stretch.end_ns - stretch.start_ns;
    if (*track->info.absent_because)
        return pt_line_of("absent: %s", track->info.absent_because);
    if (track->info.kind == PT_HOLDS_EVENTS)
        return pt_line_of("%zu %s%s, busy for %s (%.1f%%)", figures.events,
                          track->window ? "frame" : "event", pt_plural(figures.events),
                          pt_figure_rough_time(figures.busy_ns, ascii).value,
                          length_ns > 0 ? 100 * figures.busy_ns / length_ns : 0);
    if (isnan(figures.value))
        return pt_line_of("no samples");
    struct pt_line line = pt_line_of("%s %s", track->info.sum ? "sum" : "average",
                                     pt_say_level(track, figures.value, ascii).text);
    if (figures.known_ns < 0.9 * length_ns)
        pt_line_add(&line, " in %s", pt_figure_rough_time(figures.known_ns, ascii).value);
    return line;
}

struct pt_line pt_say_track_and_peak(const struct pt_indexed_track *track, struct pt_span stretch,
                                     double peak, bool ascii)
{
    struct pt_line line = pt_say_track(track, stretch, ascii);
    if (!isnan(peak))
        pt_line_add(&line, ", at most %s", pt_say_level(track, peak, ascii).text);
    return line;
}

struct pt_line pt_say_event(const struct pt_track_index *tracks,
                            const struct pt_indexed_track *track, size_t event)
{
    return track->window
               ? pt_line_of("Frame %u", track->window->bars.items[event].number)
               : pt_line_of("%s", pt_trace_name(tracks->trace, track->events.items[event].name));
}

static void put_track(const struct pt_track_index *tracks, const struct pt_indexed_track *track,
                      const struct pt_report_options *options, FILE *out)
{
    const bool ascii = options->ascii || !pt_cells_unicode();
    const int room = (options->columns ? PT_MAX(options->columns, 60) : 80) - NAME_WIDTH - 3;
    struct pt_line name =
        pt_cells_shorten(track->info.name, options->all ? INT16_MAX : NAME_WIDTH, ascii);
    const struct pt_line figures = pt_cells_shorten(
        pt_say_track_and_peak(track, pt_track_index_whole(tracks), track->most, ascii).text,
        INT16_MAX, ascii);
    for (const char *rest = figures.text; *rest; *name.text = '\0') {
        const char *line = rest;
        const int bytes = (int)pt_cells_wrap(line, room, ascii, &rest);
        fprintf(out, "  %s%*s %.*s\n", name.text,
                PT_MAX(NAME_WIDTH - pt_cells_width(name.text, ascii), 0), "", bytes, line);
    }
}

/* Of many tracks with one key, such as threads, a brief report has the highest. */
static bool is_prominent(const struct pt_track_index *tracks, const struct pt_indexed_track *track)
{
    const struct pt_track_figures own = pt_track_figures(track, pt_track_index_whole(tracks));
    size_t above = 0;
    PT_EACH (other, tracks) {
        if (strcmp(other->info.key, track->info.key) != 0 ||
            strcmp(other->info.group, track->info.group) != 0)
            continue;
        const struct pt_track_figures its = pt_track_figures(other, pt_track_index_whole(tracks));
        const double lead = its.busy_ns - own.busy_ns + fmax(its.value, 0) * its.known_ns -
                            fmax(own.value, 0) * own.known_ns;
        if ((lead > 0 || (lead == 0 && other < track)) && ++above == FEW_TRACKS)
            return false;
    }
    return true;
}

static void write_text(const struct pt_profile *profile, const struct pt_track_index *tracks,
                       const struct pt_report_options *options, FILE *out)
{
    const char *group = NULL;
    size_t left_out = 0;
    pt_trace_write_head(profile, options, out);
    if (profile->trace.windows.count)
        pt_frames_write_text(profile, options, out);
    PT_EACH (track, tracks) {
        if (track->window)
            continue;
        if (!options->all && !is_prominent(tracks, track)) {
            left_out++;
            continue;
        }
        if (!group || strcmp(group, track->info.group) != 0)
            fprintf(out, "\n%s\n",
                    pt_cells_shorten(track->info.group, INT16_MAX,
                                     options->ascii || !pt_cells_unicode())
                        .text);
        group = track->info.group;
        put_track(tracks, track, options, out);
    }
    if (left_out)
        fprintf(out, "\nAnd %zu quieter tracks; --all lists them.\n", left_out);
}

/* The figures that JSON and CSV share. What a track lacks is NaN. */
static const char *const columns[] = {"events",  "busy",    "sum",   "average",     "min",  "max",
                                      "covered", "samples", "first", "samples_sum", "from", "to"};

struct row {
    double values[PT_COUNT(columns)];
};

static struct row row_of(const struct pt_track_index *tracks, const struct pt_indexed_track *track)
{
    const struct pt_track_figures figures = pt_track_figures(track, pt_track_index_whole(tracks));
    const bool has_events = track->info.kind == PT_HOLDS_EVENTS && !*track->info.absent_because;
    const size_t events = track->events.count, values = track->values.count;
    const struct pt_span first =
        events ? pt_track_event_span(track, 0) : (struct pt_span){NAN, NAN};
    return (struct row){
        {has_events ? (double)figures.events : NAN, has_events ? round(figures.busy_ns) : NAN,
         track->info.sum ? figures.value : NAN, track->info.sum ? NAN : figures.value, track->least,
         track->most, isnan(figures.value) ? NAN : round(figures.known_ns),
         values ? (double)track->samples : NAN, track->first, track->samples ? track->added : NAN,
         values ? pt_track_sample_time(track, 0) : first.start_ns,
         values   ? pt_track_sample_time(track, values - 1)
         : events ? pt_track_event_span(track, events - 1).end_ns
                  : NAN}};
}

static const char *kind_of(const struct pt_indexed_track *track)
{
    return track->window ? "frames" : track->info.kind == PT_HOLDS_EVENTS ? "events" : "counter";
}

static bool write_json(const struct pt_profile *profile, const struct pt_track_index *tracks,
                       FILE *out, struct pt_error *err)
{
    json_t *report = pt_trace_json(profile), *list = json_array();
    bool ok = true;
    PT_EACH (track, tracks) {
        const struct pt_track_info *info = &track->info;
        const struct row row = row_of(tracks, track);
        json_t *object = json_pack(
            "{ss so so so so so so}", "kind", kind_of(track), "key", pt_json_text(info->key),
            "group", pt_json_text(info->group), "name", pt_json_text(info->name), "units",
            pt_json_text(info->units), "description", pt_json_text(info->description),
            "absent_because", pt_json_text(info->absent_because));
        for (size_t i = 0; i < PT_COUNT(columns); i++)
            ok &= json_object_set_new(object, columns[i], pt_json_number(row.values[i])) == 0;
        list = pt_json_add(list, object);
    }
    if (json_object_set_new(report, "tracks", list) == 0 && ok)
        return pt_json_write(report, out, err);
    json_decref(report);
    return PT_FAIL_MEMORY(err);
}

static void write_csv(const struct pt_track_index *tracks, FILE *out)
{
    fputs("kind,key,group,name,units,absent_because", out);
    for (size_t i = 0; i < PT_COUNT(columns); i++)
        fprintf(out, ",%s", columns[i]);
    fputs("\r\n", out);
    PT_EACH (track, tracks) {
        const struct pt_track_info *info = &track->info;
        const char *const texts[] = {info->key, info->group, info->name, info->units,
                                     info->absent_because};
        const struct row row = row_of(tracks, track);
        fputs(kind_of(track), out);
        for (size_t i = 0; i < PT_COUNT(texts); i++)
            pt_csv_text(out, texts[i]);
        for (size_t i = 0; i < PT_COUNT(columns); i++)
            pt_csv_number(out, row.values[i]);
        fputs("\r\n", out);
    }
}

bool pt_report_system(const struct pt_profile *profile, const struct pt_report_options *options,
                      FILE *out, struct pt_error *err)
{
    struct pt_track_index tracks;
    bool ok = pt_track_index_build(&tracks, &profile->trace) || PT_FAIL_MEMORY(err);
    if (ok && options->format == PT_FORMAT_JSON)
        ok = write_json(profile, &tracks, out, err);
    else if (ok && options->format == PT_FORMAT_CSV)
        write_csv(&tracks, out);
    else if (ok)
        write_text(profile, &tracks, options, out);
    pt_track_index_free(&tracks);
    return ok;
}
