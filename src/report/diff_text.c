/* A comparison for people: in a terminal, or in Markdown for a pull request. */
#include "report/diff.h"
#include "report/markdown.h"

#include <string.h>

struct sheet {
    const struct pt_comparison *comparison;
    const struct sheet_ops *ops;
    FILE *out;
    bool all, ascii;
    int columns, name_width;
};

struct sheet_ops {
    void (*note)(const struct sheet *sheet, const char *lead, const char *text);
    /* The counters are NULL for the headings. */
    void (*row)(const struct sheet *sheet, const struct pt_difference *row,
                const struct pt_diff_cells *cells, const char *counters);
};

static const int widths[PT_DIFF_COLUMNS] = {10, 10, 8, 17, 17};

static void text_note(const struct sheet *sheet, const char *lead, const char *text)
{
    int indent = *lead == '!' ? 2 : *lead ? 8 : 4;
    for (; *text; lead = "")
        fprintf(sheet->out, "%-*s%s\n", indent, lead,
                pt_cells_take_line(&text, sheet->columns - indent, sheet->ascii).text);
}

static void text_row(const struct sheet *sheet, const struct pt_difference *row,
                     const struct pt_diff_cells *cells, const char *counters)
{
    struct pt_line shown = pt_say_row_name(
        sheet->comparison->diff, row, sheet->all ? INT16_MAX : sheet->name_width, sheet->ascii);
    int gap = sheet->name_width - pt_cells_width(shown.text, sheet->ascii);
    fprintf(sheet->out, gap < 0 ? "%s\n%*s" : "%s%*s", shown.text,
            gap < 0 ? sheet->name_width : gap, "");
    for (size_t i = 0; i < PT_COLUMN_VERDICT; i++)
        fprintf(sheet->out, "%*s%s",
                PT_MAX(1, widths[i] - pt_cells_width(cells->text[i], sheet->ascii)), "",
                cells->text[i]);
    fprintf(sheet->out, "  %s\n", cells->text[PT_COLUMN_VERDICT]);
    text_note(sheet, "", counters ? counters : "");
}

static void markdown_note(const struct sheet *sheet, const char *lead, const char *text)
{
    pt_markdown_note(sheet->out, lead, text);
}

static void markdown_row(const struct sheet *sheet, const struct pt_difference *row,
                         const struct pt_diff_cells *cells, const char *counters)
{
    fputs("| ", sheet->out);
    pt_markdown_text(sheet->out, row->name);
    for (size_t i = 0; i < PT_DIFF_COLUMNS; i++)
        fprintf(sheet->out, " | %s", cells->text[i]);
    fputs(" | ", sheet->out);
    pt_markdown_text(sheet->out, counters ? counters : "Counters");
    fputs(counters ? " |\n" : " |\n|---|--:|--:|--:|--:|---|---|\n", sheet->out);
}

static void write_row(const struct sheet *sheet, const struct pt_difference *row, bool counters)
{
    struct pt_diff_cells cells = pt_say_difference(row, sheet->ascii);
    sheet->ops->row(
        sheet, row, &cells,
        counters ? pt_say_counter_changes(sheet->comparison->diff, row, sheet->ascii).text : "");
}

static void write_verdict(const struct sheet *sheet)
{
    const struct pt_comparison *comparison = sheet->comparison;
    const struct pt_diff *diff = comparison->diff;
    sheet->ops->note(sheet, "Result", pt_say_result(diff, sheet->ascii).text);
    sheet->ops->note(sheet, "Picture", pt_say_picture_change(&diff->picture).text);
    PT_EACH (ruling, &comparison->gate->rulings)
        sheet->ops->note(sheet, "Limit", pt_say_ruling(ruling, sheet->ascii).text);
}

static void write_sheet(const struct sheet *sheet)
{
    const struct pt_comparison *comparison = sheet->comparison;
    const struct pt_diff *diff = comparison->diff;
    size_t shown = pt_diff_rows_shown(diff, sheet->all);
    write_verdict(sheet);
    sheet->ops->note(sheet, "A", pt_say_side(comparison, PT_BEFORE).text);
    sheet->ops->note(sheet, "B", pt_say_side(comparison, PT_AFTER).text);
    sheet->ops->note(sheet, "Method", pt_say_diff_method(diff).text);
    PT_EACH (warning, &diff->warnings)
        sheet->ops->note(sheet, "!", *warning);
    fputc('\n', sheet->out);
    sheet->ops->row(sheet, &(struct pt_difference){.name = ""}, &pt_diff_headings, NULL);
    write_row(sheet, &diff->total, true);
    write_row(sheet, &diff->active, false);
    for (size_t i = 0; i < shown; i++)
        write_row(sheet, &diff->stages.items[i], true);
    if (shown < diff->stages.count) {
        fputc('\n', sheet->out);
        sheet->ops->note(sheet, "More",
                         pt_line_of("--all lists %zu more.", diff->stages.count - shown).text);
    }
}

static struct sheet text_sheet(const struct pt_comparison *comparison,
                               const struct pt_report_options *options, FILE *out)
{
    static const struct sheet_ops ops = {text_note, text_row};
    return (struct sheet){comparison,
                          &ops,
                          out,
                          options->all,
                          options->ascii || !pt_cells_unicode(),
                          PT_MAX(options->columns, 80),
                          (int)strlen("Active")};
}

void pt_diff_write_verdict(const struct pt_comparison *comparison,
                           const struct pt_report_options *options, FILE *out)
{
    const struct sheet sheet = text_sheet(comparison, options, out);
    write_verdict(&sheet);
}

void pt_diff_write_text(const struct pt_comparison *comparison,
                        const struct pt_report_options *options, FILE *out)
{
    struct sheet sheet = text_sheet(comparison, options, out);
    int room = sheet.columns;
    for (size_t i = 0; i < PT_DIFF_COLUMNS; i++)
        room -= widths[i];
    for (size_t i = 0; i < pt_diff_rows_shown(comparison->diff, sheet.all); i++) {
        const struct pt_line name = pt_say_row_name(
            comparison->diff, &comparison->diff->stages.items[i], INT16_MAX, sheet.ascii);
        const int width = pt_cells_width(name.text, sheet.ascii);
        sheet.name_width = PT_MAX(sheet.name_width, PT_MIN(width, room));
    }
    write_sheet(&sheet);
}

void pt_diff_write_markdown(const struct pt_comparison *comparison,
                            const struct pt_report_options *options, FILE *out)
{
    static const struct sheet_ops ops = {markdown_note, markdown_row};
    write_sheet(&(struct sheet){comparison, &ops, out, options->all, .ascii = options->ascii});
}
