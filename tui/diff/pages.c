/* The details of the selected change, and the window with all that is said of the comparison. */
#include "report/figure.h"
#include "report/wording.h"
#include "tui/diff/internal.h"

#include <string.h>

static void write_counters(struct pt_page *page, const struct pt_diff *diff,
                           const struct pt_difference *row, bool changed)
{
    PT_EACH (pair, &diff->counters) {
        struct pt_counter_change change = pt_diff_counter(diff, row, pair);
        if (change.changed != changed ||
            !(change.values[PT_BEFORE].mean > 0 || change.values[PT_AFTER].mean > 0))
            continue;
        struct pt_diff_cells cells = pt_say_counter_change(change, pt_theme.ascii);
        pt_page_print(page, changed ? PT_ACCENT : PT_FAINT, "%s %s", pair->counter->name,
                      changed ? cells.text[PT_COLUMN_CHANGE] : "");
        pt_page_text(page, 2, PT_PLAIN,
                     pt_line_of("%s %s %s", cells.text[PT_COLUMN_BEFORE],
                                pt_theme.ascii ? "->" : "→", cells.text[PT_COLUMN_AFTER])
                         .text);
    }
}

void pt_diff_write_details(struct pt_page *page, const void *context)
{
    const struct pt_diff_screen *view = context;
    const struct pt_difference *row = pt_diff_selection(view);
    const struct pt_stage *a = row->stages[PT_BEFORE], *b = row->stages[PT_AFTER];
    struct pt_diff_cells cells = pt_say_difference(row, pt_theme.ascii);
    page->name_width = 9;
    pt_page_print(page, pt_judgement_style(row->judgement), "%s: %s", row->name,
                  cells.text[PT_COLUMN_VERDICT]);
    pt_page_field(page, "Change", "%s", cells.text[PT_COLUMN_CHANGE]);
    pt_page_field(page, "Interval", "%s", cells.text[PT_COLUMN_INTERVAL]);
    for (enum pt_side side = 0; side < PT_SIDES; side++)
        pt_page_field(page, pt_diff_headings.text[side], "%s%s", cells.text[side],
                      row->stages[side] && row->stages[side]->drift ? " DRIFT" : "");
    write_counters(page, view->comparison->diff, row, true);
    if (a && b && strcmp(a->name, b->name) != 0)
        pt_page_field(page, "Was", "%s", a->name);
    if (a && !(b && strcmp(a->shape, b->shape) == 0))
        pt_page_field(page, "In A", "%s", a->shape);
    if (b)
        pt_page_field(page, "Shape", "%s", b->shape);
    if (row->controlled)
        pt_page_field(page, "Method", "compared with the stages whose work did not change");
    for (enum pt_side side = 0; side < PT_SIDES; side++) {
        const struct pt_figure time = pt_figure_time(row->times[side], pt_theme.ascii);
        if (*time.margin)
            pt_page_field(page, side == PT_BEFORE ? "Mean A" : "Mean B", "%s %s", time.value,
                          time.margin);
    }
    write_counters(page, view->comparison->diff, row, false);
}

void pt_diff_write_notes(struct pt_page *page, const void *context)
{
    const struct pt_comparison *comparison = ((const struct pt_diff_screen *)context)->comparison;
    const struct pt_diff *diff = comparison->diff;
    page->name_width = 9;
    PT_EACH (warning, &diff->warnings)
        pt_page_print(page, PT_WARNING, "! %s", *warning);
    pt_page_field(page, "Result", "%s", pt_say_result(diff, pt_theme.ascii).text);
    pt_page_field(page, "Picture", "%s", pt_say_picture_change(&diff->picture).text);
    PT_EACH (ruling, &comparison->gate->rulings)
        pt_page_field(page, "Limit", "%s", pt_say_ruling(ruling, pt_theme.ascii).text);
    pt_page_field(page, "Method", "%s", pt_say_diff_method(diff).text);
    for (enum pt_side side = 0; side < PT_SIDES; side++) {
        const struct pt_profile *profile = diff->sides[side]->profile;
        pt_page_field(page, pt_diff_headings.text[side], "%s", pt_say_side(comparison, side).text);
        pt_page_field(page, "  Device", "%s on %s, %s", profile->gpu.model, profile->machine.name,
                      profile->gpu.driver);
        pt_page_field(page, "  Loops", "%s", pt_say_samples(diff->sides[side]).text);
    }
}
