#include "report/system.h"

#include "report/figure.h"
#include "report/formats.h"
#include "report/frames.h"

#include <math.h>
#include <string.h>

enum {
    NAME_WIDTH = 24,
    FEW_TRACKS = 9, /* of one key, in a text report */
};

struct pt_line pt_say_level(const struct pt_strip *strip, double value, bool ascii)
{
    const char *units = ascii && strcmp(strip->info.units, "°C") == 0 ? "C" : strip->info.units;
    const char *gap = *units && strcmp(units, "%") != 0 ? " " : "";
    if (isnan(value))
        return pt_line_of("n/a");
    return fabs(value) >= 100 ? pt_line_of("%.0f%s%s", value, gap, units)
           : fabs(value) >= (*gap ? 1 : 0.1) || (!*gap && value == 0)
               ? pt_line_of("%.1f%s%s", value, gap, units)
               : pt_line_of("%.2g%s%s", value, gap, units);
}

struct pt_line pt_say_strip(const struct pt_strip *strip, struct pt_span stretch, bool ascii)
{
    const struct pt_strip_figures figures = pt_strip_figures(strip, stretch);
    const double length_ns = stretch.end_ns - stretch.start_ns;
    if (*strip->info.absent_because)
        return pt_line_of("absent: %s", strip->info.absent_because);
    if (strip->info.kind == PT_HOLDS_EVENTS)
        return pt_line_of("%zu %s%s, busy for %s (%.1f%%)", figures.events,
                          strip->window ? "frame" : "event", figures.events == 1 ? "" : "s",
                          pt_figure_rough_time(figures.busy_ns, ascii).value,
                          length_ns > 0 ? 100 * figures.busy_ns / length_ns : 0);
    if (isnan(figures.value))
        return pt_line_of("no samples");
    struct pt_line line = pt_line_of("%s %s", strip->info.sum ? "sum" : "average",
                                     pt_say_level(strip, figures.value, ascii).text);
    if (figures.known_ns < 0.9 * length_ns)
        pt_line_add(&line, " in %s", pt_figure_rough_time(figures.known_ns, ascii).value);
    return line;
}

struct pt_line pt_say_event(const struct pt_strip_set *set, const struct pt_strip *strip,
                            size_t event)
{
    return strip->window ? pt_line_of("Frame %u", strip->window->bars.items[event].number)
                         : pt_line_of("%s", pt_recording_name(set->recording,
                                                              strip->events.items[event].name));
}

static void put_track(const struct pt_strip_set *set, const struct pt_strip *strip,
                      const struct pt_report_options *options, FILE *out)
{
    const bool ascii = options->ascii || !pt_cells_unicode();
    const int room = (options->columns ? PT_MAX(options->columns, 60) : 80) - NAME_WIDTH - 3;
    struct pt_line name =
        pt_cells_shorten(strip->info.name, options->all ? INT16_MAX : NAME_WIDTH, ascii);
    struct pt_line figures = pt_say_strip(strip, pt_strip_whole(set), ascii);
    if (!isnan(strip->most))
        pt_line_add(&figures, ", at most %s", pt_say_level(strip, strip->most, ascii).text);
    figures = pt_cells_shorten(figures.text, INT16_MAX, ascii);
    for (const char *rest = figures.text; *rest; *name.text = '\0') {
        const char *line = rest;
        const int bytes = (int)pt_cells_wrap(line, room, ascii, &rest);
        fprintf(out, "  %s%*s %.*s\n", name.text,
                PT_MAX(NAME_WIDTH - pt_cells_width(name.text, ascii), 0), "", bytes, line);
    }
}

/* Of many tracks with one key, such as threads, a brief report has the highest. */
static bool is_prominent(const struct pt_strip_set *set, const struct pt_strip *strip)
{
    const struct pt_strip_figures own = pt_strip_figures(strip, pt_strip_whole(set));
    size_t above = 0;
    PT_EACH (other, set) {
        if (strcmp(other->info.key, strip->info.key) != 0 ||
            strcmp(other->info.group, strip->info.group) != 0)
            continue;
        const struct pt_strip_figures its = pt_strip_figures(other, pt_strip_whole(set));
        const double lead = its.busy_ns - own.busy_ns + fmax(its.value, 0) * its.known_ns -
                            fmax(own.value, 0) * own.known_ns;
        if ((lead > 0 || (lead == 0 && other < strip)) && ++above == FEW_TRACKS)
            return false;
    }
    return true;
}

static void write_text(const struct pt_profile *profile, const struct pt_strip_set *set,
                       const struct pt_report_options *options, FILE *out)
{
    const char *group = NULL;
    size_t left_out = 0;
    pt_recording_write_head(profile, options, out);
    if (profile->recording.windows.count)
        pt_frames_write_text(profile, options, out);
    PT_EACH (strip, set) {
        if (strip->window)
            continue;
        if (!options->all && !is_prominent(set, strip)) {
            left_out++;
            continue;
        }
        if (!group || strcmp(group, strip->info.group) != 0)
            fprintf(out, "\n%s\n",
                    pt_cells_shorten(strip->info.group, INT16_MAX,
                                     options->ascii || !pt_cells_unicode())
                        .text);
        group = strip->info.group;
        put_track(set, strip, options, out);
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

static struct row row_of(const struct pt_strip_set *set, const struct pt_strip *strip)
{
    const struct pt_strip_figures figures = pt_strip_figures(strip, pt_strip_whole(set));
    const bool has_events = strip->info.kind == PT_HOLDS_EVENTS && !*strip->info.absent_because;
    const size_t events = strip->events.count, values = strip->values.count;
    const struct pt_span first = events ? pt_strip_span(strip, 0) : (struct pt_span){NAN, NAN};
    return (struct row){
        {has_events ? (double)figures.events : NAN, has_events ? round(figures.busy_ns) : NAN,
         strip->info.sum ? figures.value : NAN, strip->info.sum ? NAN : figures.value, strip->least,
         strip->most, isnan(figures.value) ? NAN : round(figures.known_ns),
         values ? (double)strip->samples : NAN, strip->first, strip->samples ? strip->added : NAN,
         values ? pt_strip_sample_time(strip, 0) : first.start_ns,
         values   ? pt_strip_sample_time(strip, values - 1)
         : events ? pt_strip_span(strip, events - 1).end_ns
                  : NAN}};
}

static const char *kind_of(const struct pt_strip *strip)
{
    return strip->window ? "frames" : strip->info.kind == PT_HOLDS_EVENTS ? "events" : "counter";
}

static bool write_json(const struct pt_profile *profile, const struct pt_strip_set *set, FILE *out,
                       struct pt_error *err)
{
    json_t *report = pt_recording_json(profile), *tracks = json_array();
    bool ok = true;
    PT_EACH (strip, set) {
        const struct pt_track_info *info = &strip->info;
        const struct row row = row_of(set, strip);
        json_t *track = json_pack(
            "{ss so so so so so so}", "kind", kind_of(strip), "key", pt_json_text(info->key),
            "group", pt_json_text(info->group), "name", pt_json_text(info->name), "units",
            pt_json_text(info->units), "description", pt_json_text(info->description),
            "absent_because", pt_json_text(info->absent_because));
        for (size_t i = 0; i < PT_COUNT(columns); i++)
            ok &= json_object_set_new(track, columns[i], pt_json_number(row.values[i])) == 0;
        tracks = pt_json_add(tracks, track);
    }
    if (json_object_set_new(report, "tracks", tracks) == 0 && ok)
        return pt_json_write(report, out, err);
    json_decref(report);
    return PT_FAIL_MEMORY(err);
}

static void write_csv(const struct pt_strip_set *set, FILE *out)
{
    fputs("kind,key,group,name,units,absent_because", out);
    for (size_t i = 0; i < PT_COUNT(columns); i++)
        fprintf(out, ",%s", columns[i]);
    fputs("\r\n", out);
    PT_EACH (strip, set) {
        const struct pt_track_info *info = &strip->info;
        const char *const texts[] = {info->key, info->group, info->name, info->units,
                                     info->absent_because};
        const struct row row = row_of(set, strip);
        fputs(kind_of(strip), out);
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
    struct pt_strip_set set;
    bool ok = pt_strip_build(&set, &profile->recording) || PT_FAIL_MEMORY(err);
    if (ok && options->format == PT_FORMAT_JSON)
        ok = write_json(profile, &set, out, err);
    else if (ok && options->format == PT_FORMAT_CSV)
        write_csv(&set, out);
    else if (ok)
        write_text(profile, &set, options, out);
    pt_strip_free(&set);
    return ok;
}
