#include "base/file.h"
#include "report/diff.h"
#include "report/figure.h"
#include "report/short_name.h"
#include "report/trend.h"
#include "report/wording.h"

#include <string.h>

enum {
    LEVELS = 8,
    NAME_CELLS = 48,
};

struct pt_line pt_say_trend_column(const struct pt_trend *trend, size_t column)
{
    const struct pt_trend_column *of = &trend->columns.items[column];
    const char *tag = of->summary->profile->settings.tag;
    struct pt_line line = pt_say_raw(*tag ? tag : pt_path_base(of->file));
    char *dot = strrchr(line.text, '.');
    if (!*tag && dot && dot != line.text && strcmp(dot, ".passtime") == 0)
        *dot = '\0';
    return line;
}

struct pt_line pt_say_trend_number(const struct pt_trend *trend, size_t column)
{
    return trend->series.count > 1
               ? pt_line_of("%zu (S%zu)", column + 1, trend->columns.items[column].series + 1)
               : pt_line_of("%zu", column + 1);
}

static struct pt_line say_profile(const struct pt_trend *trend, size_t column)
{
    return pt_line_of(
        "%zu (%s)", column + 1,
        pt_cells_shorten(pt_say_trend_column(trend, column).text, NAME_CELLS, !pt_cells_unicode())
            .text);
}

struct pt_line pt_say_trend_name(const struct pt_trend_row *row, int cells, bool ascii)
{
    return row->stage ? pt_short_name(row->stage, cells, ascii)
                      : pt_cells_shorten(row->name, cells, ascii);
}

struct pt_line pt_say_trend_value(const struct pt_trend_row *row, size_t column, bool margin,
                                  bool ascii)
{
    const struct pt_trend_cell *cell = &row->cells[column];
    if (!cell->present || isnan(cell->value.mean))
        return pt_line_of("%s", cell->present ? "n/a" : "-");
    const struct pt_figure figure =
        (row->counter ? pt_figure_count : pt_figure_time)(cell->value, ascii);
    struct pt_line line =
        pt_line_of("%s%s%s", figure.value, row->counter ? pt_say_percent(row->counter) : "",
                   cell->trusted   ? ""
                   : cell->unsound ? "!"
                   : cell->partial ? "+"
                                   : "?");
    if (margin && cell->value.margin != 0)
        pt_line_add(&line, " %s", figure.margin);
    return line;
}

/* The scale spans the margins too, so that noise does not look like a change. */
static void add_sparks(struct pt_line *line, const struct pt_trend *trend,
                       const struct pt_trend_row *row, size_t series, size_t room, bool ascii)
{
    static const char *const signs[][LEVELS] = {{"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"},
                                                {"_", ".", ",", "-", "=", "+", "^", "#"}};
    struct pt_tally sparks[PT_SPARKLINE_CELLS] = {0};
    double low = INFINITY, high = -INFINITY;
    size_t count = 0;
    PT_EACH (column, &trend->columns)
        count += column->series == series;
    const size_t width = PT_MIN(count, room);
    for (size_t i = 0, place = 0; place < count; i++) {
        if (trend->columns.items[i].series != series)
            continue;
        struct pt_tally *spark = &sparks[place++ * width / count];
        const struct pt_estimate value = row->cells[i].value;
        if (!row->cells[i].trusted)
            continue;
        pt_tally_add(spark, value.mean);
        low = fmin(low, value.mean - fmax(value.margin, 0));
        high = fmax(high, value.mean + fmax(value.margin, 0));
    }
    for (size_t i = 0; i < width; i++) {
        const double share = high > low ? (sparks[i].mean - low) / (high - low) : 0.5;
        const size_t level = (size_t)fmin(fmax(share * LEVELS - 0.01, 0), LEVELS - 1);
        pt_line_add(line, "%s", sparks[i].count ? signs[ascii][level] : " ");
    }
}

struct pt_line pt_say_sparkline(const struct pt_trend *trend, const struct pt_trend_row *row,
                                bool ascii)
{
    struct pt_line line = {""};
    const size_t count = trend->series.count;
    for (size_t series = 0; series < count && 2 * count <= PT_SPARKLINE_CELLS; series++) {
        pt_line_add(&line, "%s", series ? "|" : "");
        add_sparks(&line, trend, row, series, (PT_SPARKLINE_CELLS + 1) / count - 1, ascii);
    }
    return line;
}

struct pt_line pt_say_trend_result(const struct pt_trend *trend)
{
    size_t first = PT_UNMATCHED, rows = 0, doubted = 0;
    PT_EACH (row, &trend->rows) {
        rows += row->steps.count > 0;
        if (row->steps.count)
            first = PT_MIN(first, row->steps.items->to);
    }
    PT_EACH (column, &trend->columns)
        doubted += column->doubt != NULL;
    if (!rows && !trend->comparisons)
        return pt_line_of("Nothing was compared. That needs two sound profiles of one device, "
                          "driver and method.");
    struct pt_line line =
        pt_line_of("No step is beyond the margins. A smaller change is possible.");
    if (rows)
        line =
            pt_line_of("The first step is at profile %s. %zu %s a step.",
                       say_profile(trend, first).text, rows, rows == 1 ? "row has" : "rows have");
    return doubted ? pt_line_of("%zu of %zu profiles could not be compared. Of the rest: %s",
                                doubted, trend->columns.count, line.text)
                   : line;
}

struct pt_line pt_say_trend_step(const struct pt_trend *trend, const struct pt_trend_row *row,
                                 const struct pt_trend_step *step, bool ascii)
{
    static const char *const words[][2] = {{"is faster", "is slower"}, {"fell", "rose"}};
    const struct pt_estimate a = row->cells[step->from].value, b = row->cells[step->to].value;
    const struct pt_diff_cells cells =
        row->counter
            ? pt_say_counter_change((struct pt_counter_change){{a, b}, step->ratio, true}, ascii)
            : pt_say_difference(&(struct pt_difference){.times = {a, b},
                                                        .ratio = step->ratio,
                                                        .typical_ns = a.mean},
                                ascii);
    const char *percent = row->counter ? pt_say_percent(row->counter) : "";
    const double from_mhz = trend->columns.items[step->from].summary->clock_mhz;
    const double to_mhz = trend->columns.items[step->to].summary->clock_mhz;
    struct pt_line line = pt_say_trend_name(row, NAME_CELLS, ascii);
    pt_line_add(&line, " %s from %s to %s: ", words[row->counter != NULL][step->ratio.value > 1],
                say_profile(trend, step->from).text, say_profile(trend, step->to).text);
    pt_line_add(&line, "%s%s %s %s%s, %s (%s).", cells.text[PT_COLUMN_BEFORE], percent,
                ascii ? "->" : "→", cells.text[PT_COLUMN_AFTER], percent,
                cells.text[PT_COLUMN_CHANGE], cells.text[PT_COLUMN_INTERVAL]);
    if (!row->counter && fabs(from_mhz - to_mhz) > 0.02 * fmax(from_mhz, to_mhz))
        pt_line_add(&line, " The GPU's clock went from %.0f to %.0f MHz.", from_mhz, to_mhz);
    return line;
}

struct pt_line pt_say_trend_series(const struct pt_trend *trend, size_t series)
{
    const struct pt_summary *summary = trend->columns.items[trend->series.items[series]].summary;
    const struct pt_profile *profile = summary->profile;
    const struct pt_timing_method method = pt_timing_method_of(summary);
    struct pt_line line =
        pt_line_of("%s on %s", *profile->gpu.model ? profile->gpu.model : "No GPU",
                   *profile->machine.name ? profile->machine.name : "no machine");
    if (*profile->settings.device)
        pt_line_add(&line, " (%s)", profile->settings.device);
    if (*profile->gpu.driver)
        pt_line_add(&line, ", %s", profile->gpu.driver);
    if (trend->series.count > 1 && *profile->gpu.serial)
        pt_line_add(&line, ", serial %s", profile->gpu.serial);
    pt_line_add(&line, "; timed in %s%s%s.", method.in_app ? "the app" : "a replay",
                method.under_capture ? ", under the capture layer" : "",
                profile->settings.isolate ? ", with --isolate" : "");
    return line;
}

/* One such warning is enough: the builds of an app may well have a name each. */
static bool warn_of_apps(const struct pt_trend *trend, pt_strings *warnings)
{
    for (size_t i = 1; i < trend->columns.count; i++) {
        const struct pt_line first = pt_say_app(trend->columns.items->summary->profile);
        const struct pt_line app = pt_say_app(trend->columns.items[i].summary->profile);
        if (strcmp(first.text, app.text) != 0)
            return pt_strings_add(warnings,
                                  "These may be different apps: profile 1 is of %s, and %zu of %s.",
                                  first.text, i + 1, app.text);
    }
    return true;
}

static bool warn_of_frames(const struct pt_trend *trend, pt_strings *warnings)
{
    PT_EACH (column, &trend->columns) {
        if (column->doubt || column->previous == PT_UNMATCHED)
            continue;
        const struct pt_profile *a = trend->columns.items[column->previous].summary->profile;
        const struct pt_profile *b = column->summary->profile;
        const struct pt_line before = pt_say_frame(a), after = pt_say_frame(b);
        if (strcmp(before.text + strlen(pt_say_app(a).text),
                   after.text + strlen(pt_say_app(b).text)) != 0)
            return pt_strings_add(
                warnings, "These may be different scenes: profile %zu is of %s, and %td of %s.",
                column->previous + 1, before.text, column - trend->columns.items + 1, after.text);
    }
    return true;
}

bool pt_trend_warnings(const struct pt_trend *trend, pt_strings *warnings)
{
    bool ok = warn_of_apps(trend, warnings) &&
              (trend->series.count < 2 ||
               pt_strings_add(warnings,
                              "The devices, drivers or methods differ, so there are %zu series. "
                              "Profiles are compared only within a series.",
                              trend->series.count));
    for (size_t i = 0; ok && i < trend->columns.count; i++)
        if (trend->columns.items[i].doubt)
            ok = pt_strings_add(warnings, "Profile %s %s, so it is not compared.",
                                say_profile(trend, i).text, trend->columns.items[i].doubt);
    return ok && warn_of_frames(trend, warnings);
}
