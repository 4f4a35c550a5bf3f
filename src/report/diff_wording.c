#include "model/text.h"
#include "report/diff.h"
#include "report/figure.h"
#include "report/short_name.h"
#include "report/wording.h"

#include <string.h>

struct pt_line pt_say_row_name(const struct pt_diff *diff, const struct pt_difference *row,
                               int cells, bool ascii)
{
    const enum pt_side side = row->stages[PT_AFTER] ? PT_AFTER : PT_BEFORE;
    const struct pt_stage *stage = row->stages[side];
    if (!stage)
        return pt_cells_shorten(row->name, cells, ascii);
    struct pt_line line = pt_line_of("%td ", stage - diff->sides[side]->stages.items);
    const struct pt_stage *named = stage->name == row->name ? stage : row->stages[PT_BEFORE];
    pt_line_add(&line, "%s", pt_short_name(named, cells - (int)strlen(line.text), ascii).text);
    return line;
}

struct pt_line pt_say_counter_changes(const struct pt_diff *diff, const struct pt_difference *row,
                                      bool ascii)
{
    struct pt_line line = {""};
    PT_EACH (pair, &diff->counters) {
        struct pt_counter_change change = pt_diff_counter(diff, row, pair);
        if (!change.changed)
            continue;
        struct pt_diff_cells cells = pt_say_counter_change(change, ascii);
        pt_line_add(&line, "%s%s %s %s %s (%s)", *line.text ? "; " : "", pair->counter->name,
                    cells.text[PT_COLUMN_BEFORE], ascii ? "->" : "→", cells.text[PT_COLUMN_AFTER],
                    cells.text[PT_COLUMN_CHANGE]);
    }
    return line;
}

bool pt_diff_has_times(const struct pt_comparison *comparison, struct pt_error *err)
{
    for (enum pt_side side = 0; side < PT_SIDES; side++)
        if (isnan(comparison->diff->total.times[side].mean))
            return PT_FAIL(err, "%s has no times; %s", comparison->sources[side].text,
                           comparison->diff->sides[side]->samples.count
                               ? "the device gave none, and `passtime validate` says why"
                               : "run `passtime rerun` on it, or add --remeasure");
    return true;
}

struct pt_line pt_say_side(const struct pt_comparison *comparison, enum pt_side side)
{
    const struct pt_profile *profile = comparison->diff->sides[side]->profile;
    const char *tag = profile->settings.tag;
    return pt_line_of("%s (%s%s%s)", comparison->sources[side].text, pt_say_frame(profile).text,
                      tag && *tag ? ", tag " : "", tag ? tag : "");
}

static struct pt_line say_ratio(struct pt_ratio ratio)
{
    struct pt_diff_cells cells = pt_say_ratio_cells(ratio);
    return isnan(ratio.value) ? pt_line_of("n/a")
                              : pt_line_of("%s (%s)", cells.text[PT_COLUMN_CHANGE],
                                           cells.text[PT_COLUMN_INTERVAL]);
}

static void add_gain(struct pt_line *line, const char *name, const struct pt_difference *row,
                     bool ascii)
{
    double change_ns = fabs(row->ratio.value - 1) * row->typical_ns;
    pt_line_add(line, "%s is %s by about %s, %s. ", name, pt_judgement_names[row->judgement],
                pt_figure_time((struct pt_estimate){change_ns, NAN}, ascii).value,
                say_ratio(row->ratio).text);
}

static bool has_moved(const struct pt_difference *row)
{
    return row->judgement == PT_FASTER || row->judgement == PT_SLOWER;
}

struct pt_line pt_say_result(const struct pt_diff *diff, bool ascii)
{
    struct pt_line line = {""};
    if (has_moved(&diff->total))
        add_gain(&line, "The frame", &diff->total, ascii);
    else
        line = pt_line_of("The frame %s. ", diff->sound ? "shows no clear change" : "is unsound");
    PT_EACH (row, &diff->stages)
        if (has_moved(row) && diff->counts[PT_FASTER] + diff->counts[PT_SLOWER] == 1)
            add_gain(&line, pt_cells_shorten(row->name, 60, ascii).text, row, ascii);
    const char *separator = "Stages: ";
    for (size_t i = 1; i <= PT_JUDGEMENTS; i++) {
        size_t judgement = i % PT_JUDGEMENTS;
        if (!diff->counts[judgement])
            continue;
        pt_line_add(&line, "%s%zu %s%s", separator, diff->counts[judgement],
                    judgement == PT_NO_CLEAR_CHANGE ? "with " : "", pt_judgement_names[judgement]);
        separator = ", ";
    }
    pt_line_add(&line, diff->stages.count ? "." : "It has no stages.");
    return line;
}

struct pt_line pt_say_diff_method(const struct pt_diff *diff)
{
    if (!diff->pairs)
        return pt_line_of("Two saved profiles. --remeasure sees smaller changes.");
    const char *how =
        diff->method == PT_DIFF_SHADER
            ? (diff->sides[PT_BEFORE]->launches > 1 ? "runs, each pair in turns in one held frame"
                                                    : "turns in one held frame")
        : diff->sampling.by_launch ? "launches, one after the other"
                                   : "launches, held at once and looped in turn";
    struct pt_line line = pt_line_of("%zu pairs of %s, on %s.", diff->pairs, how,
                                     diff->sides[PT_AFTER]->profile->gpu.model);
    if (diff->sampling.timed_out)
        pt_line_add(&line, " Then the time was up; --time-limit gives more.");
    if (diff->steady.count)
        pt_line_add(&line,
                    " Stages are compared with the %zu whose work did not change. Together those "
                    "moved %s, which counts as noise.",
                    diff->steady.count, say_ratio(diff->steady.ratio).text);
    return line;
}

struct pt_line pt_say_ruling(const struct pt_ruling *ruling, bool ascii)
{
    static const char *const words[] = {"not checked against", "within", "UNDECIDED against",
                                        "PAST"};
    struct pt_line line = pt_cells_shorten(ruling->row->name, 200, ascii);
    struct pt_figure figure =
        (ruling->counter ? pt_figure_count : pt_figure_time)(ruling->value, ascii);
    if (ruling->counter)
        line = ruling->limit->stage ? pt_line_of("%s of %s", ruling->counter->name, line.text)
                                    : pt_line_of("%s", ruling->counter->name);
    const bool on_picture = pt_limit_is_on_picture(ruling->limit);
    if (on_picture)
        line = pt_say_picture_value(ruling);
    else if (!ruling->limit->relative)
        pt_line_add(&line, " at %s%s%s", figure.value, *figure.margin ? " " : "", figure.margin);
    else if (ruling->standing != PT_LIMIT_SKIPPED)
        pt_line_add(&line, " at %s", say_ratio(ruling->ratio).text);
    const char *limit = ruling->limit->text;
    const bool lacks_unit = !on_picture && ruling->limit->measure != PT_MEASURE_COUNTER &&
                            !limit[strspn(limit, "0123456789.")];
    pt_line_add(&line, " is %s its limit of %s%s%s%s.", words[ruling->standing], limit,
                lacks_unit ? " ms" : "", *ruling->because ? ": " : "", ruling->because);
    pt_text_clean(line.text);
    return line;
}

size_t pt_diff_rows_shown(const struct pt_diff *diff, bool all)
{
    const size_t usual = 12, most = 40;
    size_t clear = diff->stages.count - diff->counts[PT_NO_CLEAR_CHANGE] - diff->counts[PT_UNSOUND];
    return PT_MIN(diff->stages.count, all ? SIZE_MAX : PT_MAX(usual, PT_MIN(clear, most)));
}
