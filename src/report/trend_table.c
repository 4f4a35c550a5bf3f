/* A trend for people: in a terminal, or in Markdown for a pull request. */
#include "report/markdown.h"
#include "report/trend.h"
#include "report/wording.h"

enum {
    USUAL_STAGES = 20, /* the costliest; those with a step come on top */
    USUAL_STEPS = 20,
    LEAD_CELLS = 8,
    NAME_CELLS = 22,
    HEADING_CELLS = 12,
};

struct sheet {
    const struct pt_trend *trend;
    FILE *out;
    bool markdown, all, ascii;
    int columns, name_width, spark_width;
    PT_VEC(const struct pt_trend_row *) rows; /* that are shown */
};

static void note(const struct sheet *sheet, const char *lead, const char *text)
{
    if (sheet->markdown) {
        pt_markdown_note(sheet->out, lead, text);
        return;
    }
    for (const int indent = *lead == '!' ? 2 : LEAD_CELLS; *text; lead = "")
        fprintf(sheet->out, "%-*s%s\n", indent, lead,
                pt_cells_take_line(&text, sheet->columns - indent, sheet->ascii).text);
}

/* 0 if it has no value. */
static double peak_of(const struct pt_trend *trend, const struct pt_trend_row *row)
{
    double peak = 0;
    for (size_t i = 0; i < trend->columns.count; i++)
        peak = fmax(peak, row->cells[i].value.mean);
    return peak;
}

static bool choose_rows(struct sheet *sheet)
{
    const struct pt_trend *trend = sheet->trend;
    double *peaks = calloc(trend->rows.count + 1, sizeof *peaks);
    size_t stages = 0, room = USUAL_STAGES;
    if (!peaks)
        return false;
    PT_EACH (row, &trend->rows)
        if (row->stage)
            peaks[stages++] = peak_of(trend, row);
    pt_sort_values(peaks, stages);
    const double least = stages > USUAL_STAGES ? peaks[stages - USUAL_STAGES] : 0;
    for (size_t i = 0; i < stages; i++)
        room -= peaks[i] > least; /* the rest is for those that tie */
    free(peaks);
    PT_EACH (row, &trend->rows) {
        const double peak = peak_of(trend, row);
        const bool ties = row->stage && peak == least && room;
        room -= ties;
        if ((sheet->all || row->steps.count || row->kind == PT_TREND_FRAME || ties ||
             peak > (row->stage ? least : 0)) &&
            !PT_APPEND(&sheet->rows, row))
            return false;
    }
    return true;
}

static void write_steps(const struct sheet *sheet)
{
    size_t count = 0;
    PT_EACH (row, &sheet->trend->rows)
        PT_EACH (step, &row->steps)
            if (++count <= USUAL_STEPS || sheet->all)
                note(sheet, "Step", pt_say_trend_step(sheet->trend, row, step, sheet->ascii).text);
    if (count > USUAL_STEPS && !sheet->all)
        note(sheet, "More", pt_line_of("--all lists %zu more steps.", count - USUAL_STEPS).text);
}

/* Pads to `cells`: on the left if that is positive, as printf does. */
static void put(const struct sheet *sheet, const char *text, int cells)
{
    const int gap = PT_MAX(0, abs(cells) - pt_cells_width(text, sheet->ascii));
    fprintf(sheet->out, "%*s%s%*s", cells > 0 ? gap : 0, "", text, cells < 0 ? gap : 0, "");
}

static struct pt_line cell_of(const struct sheet *sheet, const struct pt_trend_row *row,
                              size_t column)
{
    return pt_line_of("%s%s", pt_trend_step_at(row, column) ? "*" : "",
                      pt_say_trend_value(row, column, false, sheet->ascii).text);
}

static struct pt_line heading_of(const struct sheet *sheet, size_t column)
{
    return pt_cells_shorten(pt_say_trend_column(sheet->trend, column).text, HEADING_CELLS,
                            sheet->ascii);
}

static int width_of(const struct sheet *sheet, size_t column)
{
    int width = pt_cells_width(heading_of(sheet, column).text, sheet->ascii);
    width = PT_MAX(width, pt_cells_width(pt_say_trend_number(sheet->trend, column).text, true));
    PT_EACH (row, &sheet->rows) {
        const int cells = pt_cells_width(cell_of(sheet, *row, column).text, sheet->ascii);
        width = PT_MAX(width, cells);
    }
    return width + 1;
}

/* As many columns as fit, from the first on. Returns the one after them. */
static size_t write_block(const struct sheet *sheet, size_t first)
{
    const struct pt_trend *trend = sheet->trend;
    const int spark_width = first ? 0 : sheet->spark_width;
    int widths[32], room = sheet->columns - sheet->name_width - spark_width;
    size_t count = 0;
    for (; count < PT_COUNT(widths) && first + count < trend->columns.count; count++) {
        widths[count] = width_of(sheet, first + count);
        room -= widths[count];
        if (room < 0 && count)
            break;
    }
    for (int line = 0; line < 2; line++) {
        fprintf(sheet->out, "\n%*s", sheet->name_width + spark_width, "");
        for (size_t i = 0; i < count; i++)
            put(sheet,
                line ? heading_of(sheet, first + i).text
                     : pt_say_trend_number(trend, first + i).text,
                widths[i]);
    }
    fputc('\n', sheet->out);
    PT_EACH (row, &sheet->rows) {
        put(sheet, pt_say_trend_name(*row, sheet->name_width - 1, sheet->ascii).text,
            -sheet->name_width);
        if (spark_width)
            put(sheet, pt_say_sparkline(trend, *row, sheet->ascii).text, -spark_width);
        for (size_t i = 0; i < count; i++)
            put(sheet, cell_of(sheet, *row, first + i).text, widths[i]);
        fputc('\n', sheet->out);
    }
    return first + count;
}

static void write_text(struct sheet *sheet)
{
    const int most = sheet->all ? 2 * NAME_CELLS : PT_MAX(NAME_CELLS, sheet->columns / 4);
    PT_EACH (row, &sheet->rows) {
        const int cells = pt_cells_width((*row)->name, sheet->ascii);
        sheet->name_width = PT_MAX(sheet->name_width, PT_MIN(cells, most) + 1);
    }
    sheet->spark_width =
        pt_cells_width(pt_say_sparkline(sheet->trend, sheet->trend->rows.items, true).text, true);
    for (size_t first = 0; first < sheet->trend->columns.count;)
        first = write_block(sheet, first);
}

static void write_markdown(const struct sheet *sheet)
{
    const struct pt_trend *trend = sheet->trend;
    fputs("\n| | Trend |", sheet->out);
    for (size_t i = 0; i < trend->columns.count; i++) {
        fprintf(sheet->out, " %s:", pt_say_trend_number(trend, i).text);
        pt_markdown_cell(sheet->out, pt_say_trend_column(trend, i).text);
    }
    fputs("\n|---|---|", sheet->out);
    for (size_t i = 0; i < trend->columns.count; i++)
        fputs("--:|", sheet->out);
    fputc('\n', sheet->out);
    PT_EACH (row, &sheet->rows) {
        fputc('|', sheet->out);
        pt_markdown_cell(sheet->out, (*row)->name);
        pt_markdown_cell(sheet->out, pt_say_sparkline(trend, *row, sheet->ascii).text);
        for (size_t i = 0; i < trend->columns.count; i++)
            fprintf(sheet->out, pt_trend_step_at(*row, i) ? " **%s** |" : " %s |",
                    pt_say_trend_value(*row, i, true, sheet->ascii).text);
        fputc('\n', sheet->out);
    }
}

static void write_foot(const struct sheet *sheet)
{
    const struct pt_trend *trend = sheet->trend;
    fputc('\n', sheet->out);
    if (sheet->rows.count < trend->rows.count)
        note(
            sheet, "More",
            pt_line_of("--all lists %zu more, with no step.", trend->rows.count - sheet->rows.count)
                .text);
    for (size_t i = 0; i < trend->series.count; i++)
        note(sheet, trend->series.count > 1 ? pt_line_of("S%zu", i + 1).text : "Device",
             pt_say_trend_series(trend, i).text);
    for (size_t i = 0; sheet->all && i < trend->columns.count; i++)
        note(sheet, pt_line_of("%zu", i + 1).text, pt_say_raw(trend->columns.items[i].file).text);
}

bool pt_trend_write_table(const struct pt_trend *trend, const struct pt_report_options *options,
                          FILE *out)
{
    const bool markdown = options->format == PT_FORMAT_MARKDOWN;
    struct sheet sheet = {.trend = trend,
                          .out = out,
                          .markdown = markdown,
                          .all = options->all,
                          .ascii = options->ascii || !pt_cells_unicode(),
                          .columns = PT_MAX(options->columns, 80)};
    pt_strings warnings = {0};
    const bool ok = choose_rows(&sheet) && pt_trend_warnings(trend, &warnings);
    if (ok) {
        note(&sheet, "Result", pt_say_trend_result(trend).text);
        write_steps(&sheet);
        PT_EACH (warning, &warnings)
            note(&sheet, "!", *warning);
        if (markdown)
            write_markdown(&sheet);
        else
            write_text(&sheet);
        write_foot(&sheet);
    }
    pt_strings_free(&warnings);
    PT_VEC_FREE(&sheet.rows);
    return ok;
}
