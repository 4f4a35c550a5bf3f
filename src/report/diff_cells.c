/* The cells of a comparison's row. Its two figures are chosen so that they give the change that
 * stands beside them, at the digits shown. */
#include "report/diff.h"
#include "report/figure.h"

#include <string.h>

enum {
    FEWEST_DIGITS = 3,
    MOST_DIGITS = 8,
};

const struct pt_diff_cells pt_diff_headings = {{"A", "B", "Change", "99% interval", "Verdict"}};

/* `to_step` rounds; an interval's ends go outwards, so that it claims no more than was measured. */
static struct pt_line percent_of(double ratio, int decimals, double (*to_step)(double))
{
    double steps = pow(10, decimals), percent = to_step(100 * (ratio - 1) * steps) / steps;
    return percent > 99999 ? pt_line_of(">+99999")
           : percent == 0  ? pt_line_of("0")
                           : pt_line_of("%+.*f", decimals, percent);
}

/* A clear change gets enough that neither it nor its interval reads as 0. */
static int decimals_of(struct pt_ratio ratio)
{
    const double least_percent = 100 * fmax(ratio.low - 1, 1 - ratio.high);
    const int most = ratio.low < ratio.high ? 2 : 4;
    int decimals = ratio.high - ratio.low < 0.1 && ratio.value < 2;
    while (least_percent > 0 && least_percent * pow(10, decimals) < 1 && decimals < most)
        decimals++;
    return decimals;
}

static void set_cell(struct pt_diff_cells *cells, enum pt_diff_column column, const char *text)
{
    snprintf(cells->text[column], sizeof cells->text[column], "%.47s", text);
}

struct pt_diff_cells pt_say_ratio_cells(struct pt_ratio ratio)
{
    struct pt_diff_cells cells = {0};
    const int decimals = decimals_of(ratio);
    if (!isnan(ratio.value))
        set_cell(&cells, PT_COLUMN_CHANGE,
                 isinf(ratio.value)
                     ? "from 0"
                     : pt_line_of("%s%%", percent_of(ratio.value, decimals, round).text).text);
    if (ratio.low < ratio.high)
        set_cell(&cells, PT_COLUMN_INTERVAL,
                 pt_line_of("%s to %s%%", percent_of(ratio.low, decimals, floor).text,
                            percent_of(ratio.high, decimals, ceil).text)
                     .text);
    else if (!isnan(ratio.value))
        set_cell(&cells, PT_COLUMN_INTERVAL, isnan(ratio.low) ? "unknown" : "exact");
    return cells;
}

/* Also a little to each side, so that a reader who rounds a half the other way agrees. */
static bool gives(double shown, struct pt_ratio ratio)
{
    const int decimals = decimals_of(ratio);
    const struct pt_line change = percent_of(ratio.value, decimals, round);
    return strcmp(percent_of(shown * (1 - 1e-9), decimals, round).text, change.text) == 0 &&
           strcmp(percent_of(shown * (1 + 1e-9), decimals, round).text, change.text) == 0;
}

/* With the fewest digits that give the ratio. B may be rounded either way for that. */
static void round_pair(double before, struct pt_ratio ratio, struct pt_rounded out[PT_SIDES])
{
    static const double nudges[] = {0, -0.501, 0.501};
    const bool near = ratio.value > 0.1 && ratio.value < 10;
    for (int digits = FEWEST_DIGITS; digits <= MOST_DIGITS; digits++) {
        const int place = pt_magnitude(before) + 1 - (near ? digits : FEWEST_DIGITS);
        const double a = round(before / pow(10, place)) * pow(10, place), b = a * ratio.value;
        const int b_place = near ? place : pt_magnitude(b) + 1 - digits;
        out[PT_BEFORE] = (struct pt_rounded){a, place};
        for (size_t way = 0; way < PT_COUNT(nudges); way++) {
            out[PT_AFTER] = (struct pt_rounded){
                round(b / pow(10, b_place) + nudges[way]) * pow(10, b_place), b_place};
            if (gives(out[PT_AFTER].value / a, ratio))
                return;
        }
    }
}

static bool can_round(double before, struct pt_ratio ratio)
{
    return before > 0 && ratio.value > 0 && isfinite(before * ratio.value);
}

struct pt_diff_cells pt_say_difference(const struct pt_difference *row, bool ascii)
{
    struct pt_diff_cells cells = pt_say_ratio_cells(row->ratio);
    struct pt_rounded pair[PT_SIDES];
    set_cell(&cells, PT_COLUMN_VERDICT, pt_judgement_names[row->judgement]);
    if (can_round(row->typical_ns, row->ratio)) {
        round_pair(row->typical_ns, row->ratio, pair);
        set_cell(&cells, PT_COLUMN_BEFORE, pt_figure_rounded_time(pair[PT_BEFORE], ascii).value);
        set_cell(&cells, PT_COLUMN_AFTER, pt_figure_rounded_time(pair[PT_AFTER], ascii).value);
        return cells;
    }
    struct pt_estimate times[PT_SIDES] = {row->times[PT_BEFORE], row->times[PT_AFTER]};
    /* No percentage leads from nothing to something. A paired ratio adds 1 ns to both times. */
    if (row->typical_ns == 0 && isfinite(row->ratio.value)) {
        times[PT_BEFORE] = (struct pt_estimate){0};
        times[PT_AFTER] = (struct pt_estimate){fmax(round(row->ratio.value - 1), 0), NAN};
        set_cell(&cells, PT_COLUMN_CHANGE, times[PT_AFTER].mean > 0 ? "from 0" : "0%");
    }
    if (row->judgement != PT_ADDED)
        set_cell(&cells, PT_COLUMN_BEFORE, pt_figure_time(times[PT_BEFORE], ascii).value);
    if (row->judgement != PT_REMOVED)
        set_cell(&cells, PT_COLUMN_AFTER, pt_figure_time(times[PT_AFTER], ascii).value);
    return cells;
}

static bool is_exact(struct pt_estimate count)
{
    return !(count.margin > 0) && count.mean == round(count.mean);
}

struct pt_diff_cells pt_say_counter_change(struct pt_counter_change change, bool ascii)
{
    struct pt_diff_cells cells = pt_say_ratio_cells(change.ratio);
    const struct pt_estimate a = change.values[PT_BEFORE], b = change.values[PT_AFTER];
    struct pt_figure figures[PT_SIDES] = {pt_figure_count(a, ascii), pt_figure_count(b, ascii)};
    if (!(is_exact(a) && is_exact(b)) && can_round(a.mean, change.ratio)) {
        struct pt_rounded pair[PT_SIDES];
        round_pair(a.mean, change.ratio, pair);
        for (enum pt_side side = 0; side < PT_SIDES; side++)
            figures[side] = pt_figure_rounded(pair[side]);
    }
    set_cell(&cells, PT_COLUMN_BEFORE, figures[PT_BEFORE].value);
    set_cell(&cells, PT_COLUMN_AFTER, figures[PT_AFTER].value);
    if (change.changed)
        set_cell(&cells, PT_COLUMN_VERDICT, change.ratio.value > 1 ? "more" : "less");
    return cells;
}
