/* The page of a comparison. */
#include "html/frame_chart.h"
#include "html/html.h"
#include "report/diff_pictures.h"

static const char *style_of(enum pt_judgement judgement)
{
    static const char *const styles[PT_JUDGEMENTS] = {
        [PT_NO_CLEAR_CHANGE] = "faint", [PT_FASTER] = "good", [PT_SLOWER] = "bad",
        [PT_UNSOUND] = "unsure",        [PT_ADDED] = "",      [PT_REMOVED] = ""};
    return styles[judgement];
}

static void write_verdict(struct pt_html *page, const struct pt_comparison *comparison)
{
    static const char *const standings[] = {[PT_LIMIT_SKIPPED] = "faint",
                                            [PT_LIMIT_WITHIN] = "good",
                                            [PT_LIMIT_UNDECIDED] = "unsure",
                                            [PT_LIMIT_PAST] = "bad"};
    const struct pt_diff *diff = comparison->diff;
    const struct pt_diff_cells total = pt_say_difference(&diff->total, false);
    PT_HTML(page, "<section class=\"card\"><p class=\"verdict\">$</p>\n",
            pt_say_result(diff, false).text);
    PT_EACH (ruling, &comparison->gate->rulings)
        PT_HTML(page, "<p class=\"advice\"><b>Limit</b> <span class=\"$\">$</span></p>\n",
                standings[ruling->standing], pt_say_ruling(ruling, false).text);
    PT_HTML(page,
            "<div class=\"tiles\"><p class=\"tile\"><b>Total of A</b><span "
            "class=\"figure\">$</span></p>"
            "<p class=\"tile\"><b>Total of B</b><span class=\"figure\">$</span></p>"
            "<p class=\"tile\"><b>$: $</b><span class=\"figure $\">$ "
            "<small>$</small></span></p></div>\n<dl>",
            total.text[PT_COLUMN_BEFORE], total.text[PT_COLUMN_AFTER],
            pt_diff_headings.text[PT_COLUMN_CHANGE], total.text[PT_COLUMN_VERDICT],
            style_of(diff->total.judgement), total.text[PT_COLUMN_CHANGE],
            total.text[PT_COLUMN_INTERVAL]);
    pt_html_fact(page, "Picture", pt_say_picture_change(&diff->picture).text);
    pt_html_fact(page, "A", pt_say_side(comparison, PT_BEFORE).text);
    pt_html_fact(page, "B", pt_say_side(comparison, PT_AFTER).text);
    pt_html_fact(page, "Method", pt_say_diff_method(diff).text);
    pt_html_put(page, "</dl></section>\n");
    pt_html_warnings(page, &diff->warnings);
}

static void begin_table(struct pt_html *page, const char *title, const char *id)
{
    PT_HTML(page,
            "<section class=\"card\"><h2>$</h2><div class=\"scroll tall\"><table id=\"$\" "
            "class=\"changes\"><thead><tr><th></th>",
            title, id);
    for (enum pt_diff_column column = 0; column < PT_DIFF_COLUMNS; column++)
        PT_HTML(page, "<th class=\"$\">$</th>", column == PT_COLUMN_VERDICT ? "" : "number",
                pt_diff_headings.text[column]);
    pt_html_put(page, "</tr></thead><tbody>\n");
}

/* The rest of a row. A narrow screen has no headings, so each cell brings its own. */
static void write_cells(struct pt_html *page, const char *name, const char *note,
                        struct pt_diff_cells cells, const char *style)
{
    PT_HTML(page, "<td class=\"name\">$<small>$</small></td>", name, note);
    for (enum pt_diff_column column = 0; column < PT_COLUMN_VERDICT; column++)
        PT_HTML(page, "<td class=\"number $\" data-heading=\"$\">$</td>",
                column == PT_COLUMN_CHANGE ? style : "", pt_diff_headings.text[column],
                cells.text[column]);
    PT_HTML(page, "<td class=\"$\">$</td></tr>\n", style, cells.text[PT_COLUMN_VERDICT]);
}

static void write_row(struct pt_html *page, const struct pt_diff *diff,
                      const struct pt_difference *row)
{
    if (row == &diff->total || row == &diff->active) {
        pt_html_put(page, "<tr>");
        write_cells(page, row->name, "", pt_say_difference(row, false), style_of(row->judgement));
        return;
    }
    fprintf(page->out, "<tr id=\"stage-%td\">", row - diff->stages.items);
    write_cells(page, pt_say_row_name(diff, row, INT16_MAX, false).text,
                pt_say_counter_changes(diff, row, false).text, pt_say_difference(row, false),
                style_of(row->judgement));
}

static void write_stages(struct pt_html *page, const struct pt_diff *diff)
{
    begin_table(page, "Stages", "stages");
    write_row(page, diff, &diff->total);
    write_row(page, diff, &diff->active);
    PT_EACH (row, &diff->stages)
        write_row(page, diff, row);
    pt_html_put(page, "</tbody></table></div></section>\n");
}

static void write_counters(struct pt_html *page, const struct pt_diff *diff)
{
    if (!diff->counters.count)
        return;
    begin_table(page, "Counters of the frame", "counts");
    PT_EACH (pair, &diff->counters) {
        const struct pt_counter_change change = pt_diff_counter(diff, &diff->total, pair);
        pt_html_put(page, "<tr>");
        write_cells(page, pair->counter->name, "", pt_say_counter_change(change, false),
                    change.changed ? "" : "faint");
    }
    pt_html_put(page, "</tbody></table></div></section>\n");
}

static void add_side(struct pt_chart *chart, const struct pt_comparison *comparison,
                     enum pt_side side)
{
    const struct pt_diff *diff = comparison->diff;
    const struct pt_summary *summary = diff->sides[side];
    size_t *rows = calloc(summary->stages.count + 1, sizeof *rows);
    chart->page->out_of_memory |= !rows;
    if (!rows)
        return;
    PT_EACH (row, &diff->stages)
        if (row->stages[side])
            rows[row->stages[side] - summary->stages.items] = (size_t)(row - diff->stages.items);
    pt_chart_add_row(
        chart,
        (struct pt_chart_row){
            PT_CHART_HEADING,
            .name = pt_line_of("%c: %s", "AB"[side], comparison -> sources[side].text).text});
    pt_chart_add_frame(chart, summary, rows);
    free(rows);
}

static void write_timeline(struct pt_html *page, const struct pt_comparison *comparison)
{
    struct pt_summary *const *sides = comparison->diff->sides;
    const double end_ns =
        fmax(pt_chart_frame_end_ns(sides[PT_BEFORE]), pt_chart_frame_end_ns(sides[PT_AFTER]));
    pt_html_put(page, "<section class=\"card\"><h2>Timeline</h2>\n");
    struct pt_chart chart = pt_chart_begin(page, (struct pt_span){0, end_ns}, false);
    for (enum pt_side side = 0; side < PT_SIDES; side++)
        add_side(&chart, comparison, side);
    pt_chart_end(&chart);
    pt_html_put(page, "</section>\n");
}

static void write_pictures(struct pt_html *page, const struct pt_diff *diff)
{
    static const char *const captions[] = {"A", "B", "Difference"};
    struct pt_picture_pair pair = {0};
    page->out_of_memory |= !pt_picture_pair_make(diff, &diff->total, 0, &pair);
    const struct pt_side_picture pictures[] = {pair.sides[PT_BEFORE], pair.sides[PT_AFTER],
                                               pt_picture_pair_difference(&pair)};
    if (pictures[PT_BEFORE].rgb || pictures[PT_AFTER].rgb) {
        pt_html_put(page, "<section class=\"card\"><h2>Picture</h2><div class=\"pictures\">");
        for (size_t i = 0; i < PT_COUNT(pictures); i++)
            if (pictures[i].rgb)
                pt_html_picture(page, pictures[i].rgb, pictures[i].width, pictures[i].height,
                                captions[i]);
        PT_HTML(page, "</div><p class=\"faint\">$ $</p></section>\n", pt_say_pair_sizes(&pair).text,
                pt_say_pair_gain(&pair).text);
    }
    PT_VEC_FREE(&pair.difference);
}

bool pt_html_comparison(const struct pt_comparison *comparison, FILE *out, struct pt_error *err)
{
    struct pt_html page = pt_html_begin(
        out, "comparison", pt_say_frame(comparison->diff->sides[PT_AFTER]->profile).text);
    write_verdict(&page, comparison);
    write_stages(&page, comparison->diff);
    write_pictures(&page, comparison->diff);
    write_timeline(&page, comparison);
    write_counters(&page, comparison->diff);
    return pt_html_end(&page, PT_SCOPE_FRAME, err);
}
