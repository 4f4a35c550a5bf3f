#include "html/chart.h"

#include <string.h>

/* A JSON string, and then a comma. With no '<' in it, it cannot end its <script> element. */
static void put_string(FILE *out, const char *text)
{
    fputc('"', out);
    for (const char *c = text ? text : ""; *c; c++) {
        if ((unsigned char)*c < ' ' || strchr("<\"\\", *c))
            fprintf(out, "\\u%04x", (unsigned)*c);
        else
            fputc(*c, out);
    }
    fputs("\",", out);
}

/* JSON has no NaN. */
static double finite_or_zero(double number)
{
    return isfinite(number) ? number : 0;
}

static double whole(double number)
{
    return round(finite_or_zero(number));
}

struct pt_chart pt_chart_begin(struct pt_html *page, struct pt_span axis, bool counts_frames)
{
    fprintf(
        page->out,
        "<noscript><p class=\"faint\">This graph needs scripts. The tables do not.</p></noscript>\n"
        "<div class=\"timeline scripted\"><script type=\"application/json\">"
        "{\"start\":%.15g,\"end\":%.15g,\"countsFrames\":%d,\"rows\":[",
        whole(axis.start_ns), whole(axis.end_ns), counts_frames);
    return (struct pt_chart){.page = page};
}

void pt_chart_add_row(struct pt_chart *chart, struct pt_chart_row row)
{
    static const char *const kinds[] = {[PT_CHART_HEADING] = "heading",
                                        [PT_CHART_EVENTS] = "events",
                                        [PT_CHART_LEVELS] = "levels",
                                        [PT_CHART_BARS] = "bars"};
    FILE *out = chart->page->out;
    fputs(chart->rows++ ? "]],\n[" : "\n[", out);
    put_string(out, kinds[row.kind]);
    put_string(out, row.name);
    put_string(out, row.budget);
    put_string(out, row.styles);
    fprintf(out, "%.15g,[", row.budget_ns);
    chart->marks = 0;
}

void pt_chart_add_mark(struct pt_chart *chart, const struct pt_chart_mark *mark)
{
    FILE *out = chart->page->out;
    fprintf(out, "%s[%.15g,%.15g,", chart->marks++ ? "," : "", whole(mark->span.start_ns),
            whole(mark->span.end_ns - mark->span.start_ns));
    put_string(out, mark->label);
    put_string(out, mark->note);
    put_string(out, mark->target);
    fputc(mark->alarms ? '1' : '0', out);
    for (size_t i = 0; i < mark->value_count; i++)
        fprintf(out, ",%.4g", finite_or_zero(mark->values[i]));
    fputc(']', out);
}

void pt_chart_end(struct pt_chart *chart)
{
    fprintf(chart->page->out, "%s]}</script></div>\n", chart->rows ? "]]" : "");
}
