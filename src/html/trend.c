/* The page of a trend. */
#include "report/trend.h"
#include "html/html.h"
#include "html/markup.h"

enum {
    OPEN_STEPS = 10,
    MOST_CELLS = 100000, /* past that, only the rows with a step follow */
    PLOT_WIDTH = 120,
    PLOT_HEIGHT = 32,
    PLOT_EDGE = 4,
};

static void write_steps(struct pt_html *page, const struct pt_trend *trend)
{
    size_t count = 0;
    PT_EACH (row, &trend->rows) {
        PT_EACH (step, &row->steps) {
            if (count++ == OPEN_STEPS)
                pt_html_put(page, "<details><summary>More steps</summary>\n");
            PT_HTML(page, "<p class=\"advice\"><b>Step</b> <span>$</span></p>\n",
                    pt_say_trend_step(trend, row, step, false).text);
        }
    }
    pt_html_put(page, count > OPEN_STEPS ? "</details>" : "");
}

static const char *style_of(const struct pt_trend_row *row, const struct pt_trend_step *step)
{
    return !step ? "" : row->counter ? "step" : step->ratio.value > 1 ? "step bad" : "step good";
}

/* The values with their margins. The scale spans the margins too, so that noise does not look like
 * a change, and a line joins only profiles that were compared. */
static void write_plot(struct pt_html *page, const struct pt_trend *trend,
                       const struct pt_trend_row *row)
{
    const size_t count = trend->columns.count;
    const double pitch = (double)(PLOT_WIDTH - 2 * PLOT_EDGE) / (double)PT_MAX(count - 1, 1);
    double low = INFINITY, high = -INFINITY;
    for (const struct pt_trend_cell *cell = row->cells; cell < row->cells + count; cell++) {
        if (cell->trusted) {
            low = fmin(low, cell->value.mean - fmax(cell->value.margin, 0));
            high = fmax(high, cell->value.mean + fmax(cell->value.margin, 0));
        }
    }
    const double scale = high > low ? (PLOT_HEIGHT - 2 * PLOT_EDGE) / (high - low) : 0;
    const double middle = (low + high) / 2;
    fprintf(page->out,
            "<svg class=\"plot\" aria-hidden=\"true\" viewBox=\"0 %d %d %d\"><path "
            "class=\"margins\" d=\"",
            -PLOT_HEIGHT / 2, PLOT_WIDTH, PLOT_HEIGHT);
    for (size_t i = 0; i < count; i++) {
        const double margin = scale * fmax(row->cells[i].value.margin, 0);
        if (row->cells[i].trusted)
            fprintf(page->out, "M%.1f %.1fv%.1f", PLOT_EDGE + pitch * (double)i,
                    scale * (middle - row->cells[i].value.mean) - margin, 2 * margin);
    }
    pt_html_put(page, "\"/><path d=\"");
    for (size_t i = 0; i < count; i++) {
        size_t before = trend->columns.items[i].previous;
        before = before != PT_UNMATCHED && row->cells[before].trusted ? before : i;
        if (row->cells[i].trusted)
            fprintf(page->out, "M%.1f %.1fL%.1f %.1f", PLOT_EDGE + pitch * (double)i,
                    scale * (middle - row->cells[i].value.mean), PLOT_EDGE + pitch * (double)before,
                    scale * (middle - row->cells[before].value.mean));
    }
    pt_html_put(page, "\"/>");
    PT_EACH (step, &row->steps)
        fprintf(page->out, "<circle class=\"%s\" r=\"3\" cx=\"%.1f\" cy=\"%.1f\"/>",
                style_of(row, step), PLOT_EDGE + pitch * (double)step->to,
                scale * (middle - row->cells[step->to].value.mean));
    pt_html_put(page, "</svg>");
}

static void write_row(struct pt_html *page, const struct pt_trend *trend,
                      const struct pt_trend_row *row)
{
    PT_HTML(page, "<tr><td class=\"name\">$</td><td>", row->name);
    write_plot(page, trend, row);
    for (size_t i = 0; i < trend->columns.count; i++)
        PT_HTML(page, "</td><td class=\"number $\">$", style_of(row, pt_trend_step_at(row, i)),
                pt_say_trend_value(row, i, true, false).text);
    pt_html_put(page, "</td></tr>\n");
}

static void write_table(struct pt_html *page, const struct pt_trend *trend)
{
    static const char *const headings[] = {
        [PT_TREND_STAGE] = "Stages", [PT_TREND_COUNTER] = "Counters"};
    enum pt_trend_kind kind = PT_TREND_FRAME;
    size_t shown = 0;
    pt_html_put(page, "<section class=\"card\"><div class=\"scroll tall\"><table "
                      "id=\"trend\"><thead><tr><th></th><th>Trend</th>");
    for (size_t i = 0; i < trend->columns.count; i++)
        PT_HTML(page, "<th class=\"number\"><small>$</small>$</th>",
                pt_say_trend_number(trend, i).text, pt_say_trend_column(trend, i).text);
    pt_html_put(page, "</tr></thead><tbody>\n");
    PT_EACH (row, &trend->rows) {
        if (shown * trend->columns.count >= MOST_CELLS && !row->steps.count)
            continue;
        if (row->kind != kind)
            PT_HTML(page, "<tr><th>$</th><th colspan=\"$\"></th></tr>\n", headings[row->kind],
                    pt_line_of("%zu", trend->columns.count + 1).text);
        kind = row->kind;
        shown++;
        write_row(page, trend, row);
    }
    pt_html_put(page, "</tbody></table></div><p class=\"faint\">* marks a step, and ? a value that "
                      "is not compared. The pale bars are the margins.</p>");
    if (shown < trend->rows.count)
        fprintf(page->out, "<p class=\"faint\">%zu more rows, with no step, are left out.</p>",
                trend->rows.count - shown);
    pt_html_put(page, "</section>\n");
}

bool pt_html_trend(const struct pt_trend *trend, FILE *out, struct pt_error *err)
{
    const size_t last = trend->columns.count - 1;
    struct pt_html page = pt_html_begin(
        out, "trend",
        pt_line_of("%s: %s to %s", pt_say_app(trend->columns.items[last].summary->profile).text,
                   pt_say_trend_column(trend, 0).text, pt_say_trend_column(trend, last).text)
            .text);
    pt_strings warnings = {0};
    page.out_of_memory = !pt_trend_warnings(trend, &warnings);
    PT_HTML(&page, "<section class=\"card\"><p class=\"verdict\">$</p>\n",
            pt_say_trend_result(trend).text);
    write_steps(&page, trend);
    pt_html_put(&page, "</section>\n");
    pt_html_warnings(&page, &warnings);
    pt_strings_free(&warnings);
    write_table(&page, trend);
    pt_html_put(&page, "<section class=\"card\"><dl>");
    for (size_t i = 0; i < trend->series.count; i++)
        pt_html_fact(&page, trend->series.count > 1 ? pt_line_of("S%zu", i + 1).text : "Device",
                     pt_say_trend_series(trend, i).text);
    pt_html_put(&page, "</dl></section>\n");
    return pt_html_end(&page, 0, err);
}
