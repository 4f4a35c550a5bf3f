#include "report/draws.h"

#include "base/text.h"
#include "report/figure.h"
#include "report/formats.h"

enum {
    NUMBER_CELLS = 6,
    PIPELINE_CELLS = 5,
    SHADER_CELLS = 13,
    COUNT_CELLS = 11,
    VALUE_CELLS = 10, /* of the time */
    MARGIN_CELLS = 8,
    FIGURES_CELLS = PT_DRAW_COUNTS * COUNT_CELLS + VALUE_CELLS + MARGIN_CELLS,
};

struct cells {
    struct pt_line number, key, name;
    struct pt_figure figures[PT_DRAW_TIME + 1];
};

/* Pads to `cells`: on the left if that is positive, as printf does, which is too slow for this. */
static void put(struct pt_line *line, const char *text, int cells, bool ascii)
{
    const size_t gap = (size_t)PT_MAX(0, abs(cells) - pt_cells_width(text, ascii));
    const size_t used = strlen(line->text), length = strlen(text);
    if (used + length + gap >= sizeof line->text)
        return;
    memset(line->text + used, ' ', length + gap);
    memcpy(line->text + used + (cells > 0 ? gap : 0), text, length);
    line->text[used + length + gap] = '\0';
}

/* As pt_figure_count, but quick for a whole number. */
static void set_count(struct pt_figure *figure, double count)
{
    if (!(count >= 0 && count < 1e18 && count == round(count))) {
        *figure = pt_figure_count((struct pt_estimate){count, 0}, true);
        return;
    }
    char digits[32], *start = digits + sizeof digits;
    *--start = '\0';
    for (uint64_t rest = (uint64_t)count, place = 0; rest || !place; rest /= 10, place++) {
        if (place && place % 3 == 0)
            *--start = ',';
        *--start = (char)('0' + rest % 10);
    }
    memcpy(figure->value, start, (size_t)(digits + sizeof digits - start));
}

/* A figure that is too long takes its room from the name, and is never cut. */
static struct pt_line lay_out(const struct pt_draw_table *table, const struct cells *of, int cells,
                              bool ascii)
{
    struct pt_line line, figures;
    line.text[0] = figures.text[0] = '\0';
    put(&line, of->number.text, NUMBER_CELLS, ascii);
    put(&line, " ", 0, ascii);
    put(&line, of->key.text, (table->grouping == PT_BY_SHADER ? SHADER_CELLS : PIPELINE_CELLS) - 1,
        ascii);
    put(&line, " ", 0, ascii);
    for (size_t i = 0; i <= PT_DRAW_TIME; i++) {
        put(&figures, " ", 0, ascii);
        put(&figures, of->figures[i].value, (i == PT_DRAW_TIME ? VALUE_CELLS : COUNT_CELLS) - 1,
            ascii);
    }
    put(&figures, " ", 0, ascii);
    put(&figures, of->figures[PT_DRAW_TIME].margin, 1 - MARGIN_CELLS, ascii);
    const int room =
        PT_MAX(cells - pt_cells_width(line.text, ascii) - pt_cells_width(figures.text, ascii), 0);
    put(&line, pt_cells_shorten(of->name.text, room, ascii).text, -room, ascii);
    put(&line, figures.text, 0, ascii);
    return line;
}

struct pt_line pt_say_draw_headings(const struct pt_draw_table *table, int cells, bool ascii)
{
    static const char *const titles[] = {"Vertices", "Fragments", "Samples", "Time"};
    const bool falls = (table->order != PT_DRAW_NUMBER) != table->reversed;
    const char *arrow = falls ? (ascii ? "v" : "▼") : (ascii ? "^" : "▲");
    const bool is_single = table->grouping == PT_EACH_DRAW;
    struct cells of = {pt_line_of("%s%s", is_single && table->order == PT_DRAW_NUMBER ? arrow : "",
                                  is_single ? "Draw" : "Draws"),
                       pt_line_of(table->grouping == PT_BY_SHADER ? "Shader" : "Pipe"),
                       .name = {"Label or name"}};
    for (enum pt_draw_figure i = 0; i <= PT_DRAW_TIME; i++)
        snprintf(of.figures[i].value, sizeof of.figures[i].value, "%s%s",
                 table->order == i ? arrow : "", titles[i]);
    strcpy(of.figures[PT_DRAW_TIME].margin, "Margin");
    return lay_out(table, &of, cells, ascii);
}

struct pt_line pt_say_draw_row(const struct pt_draw_table *table, const struct pt_draw_row *row,
                               int cells, bool ascii)
{
    struct cells of;
    of.number = pt_line_of("%u", table->grouping == PT_EACH_DRAW ? row->first + 1 : row->draws);
    of.name = *row->label ? pt_line_of("%s", row->label)
                          : pt_say_pipeline_name(table->profile, row->pipeline);
    if (table->grouping == PT_BY_SHADER) {
        const struct pt_shader *shader = pt_fragment_shader(table->profile, row->pipeline);
        of.key = pt_cells_shorten(shader ? shader->id : "none", SHADER_CELLS - 1, ascii);
    } else {
        of.key = row->pipeline ? pt_line_of("%u", row->pipeline) : pt_line_of("n/a");
    }
    for (size_t i = 0; i < PT_DRAW_COUNTS; i++)
        set_count(&of.figures[i], row->counts[i]);
    of.figures[PT_DRAW_TIME] = isnan(row->time_ns.mean) ? (struct pt_figure){"", ""}
                                                        : pt_figure_change(row->time_ns, ascii);
    return lay_out(table, &of, cells, ascii);
}

enum pt_draw_figure pt_draw_figure_at(int cells, int cell)
{
    const int offset = cell - (cells - FIGURES_CELLS);
    return offset < 0 ? PT_DRAW_NUMBER : PT_MIN((unsigned)offset / COUNT_CELLS, PT_DRAW_TIME);
}

struct pt_line pt_say_draw_notes(const struct pt_draw_table *table, const char *said)
{
    struct pt_line line = {""};
    if (table->list && *table->list->absent_because)
        line = pt_line_of("n/a: %s.", table->list->absent_because);
    if (table->list && *table->list->caveat && !strstr(said, table->list->caveat))
        pt_line_add(&line, "%s%s", *line.text ? " " : "", table->list->caveat);
    if (table->grouping != PT_EACH_DRAW && table->experiments &&
        table->experiments->pipelines.count)
        pt_line_add(&line, "%sA pipeline's time is what the pass saves without it.",
                    *line.text ? " " : "");
    return line;
}

/* ---- For programs ---- */

static const char *shader_id(const struct pt_draw_table *table, const struct pt_draw_row *row)
{
    const struct pt_shader *shader = pt_fragment_shader(table->profile, row->pipeline);
    return shader ? shader->id : "";
}

static double pipeline_of(const struct pt_draw_table *table, const struct pt_draw_row *row)
{
    return row->pipeline && table->grouping != PT_BY_SHADER ? (double)row->pipeline : NAN;
}

json_t *pt_json_draws(const struct pt_summary *summary, const struct pt_stage *stage,
                      const struct pt_draw_table *table)
{
    json_t *draws = table->list ? json_array() : json_null();
    // clang-format off
    for (size_t i = 0; i < table->count; i++) {
        const struct pt_draw_row row = pt_draw_table_row(table, i);
        draws = pt_json_add(draws, json_pack(
            "{sI sI so so so so so so so}",
            "number", (json_int_t)row.first + 1,
            "count", (json_int_t)row.draws,
            "label", pt_json_text(row.label),
            "pipeline", pt_json_number(pipeline_of(table, &row)),
            "shader", pt_json_text(shader_id(table, &row)),
            "vertices", pt_json_number(row.counts[PT_DRAW_VERTICES]),
            "fragments", pt_json_number(row.counts[PT_DRAW_FRAGMENTS]),
            "samples", pt_json_number(row.counts[PT_DRAW_SAMPLES]),
            "time", isnan(row.time_ns.mean) ? json_null() : pt_json_estimate(row.time_ns)));
    }
    return json_pack(
        "{sI ss so so so}",
        "id", (json_int_t)(stage - summary->stages.items),
        "name", stage->name,
        "absent_because", pt_json_text(table->list ? table->list->absent_because : ""),
        "caveat", pt_json_text(table->list ? table->list->caveat : ""),
        "draws", draws);
    // clang-format on
}

void pt_csv_draw_headings(FILE *out)
{
    fputs("stage,name,number,count,label,pipeline,shader,vertices,fragments,samples,time_ns,"
          "time_margin_ns,notes\r\n",
          out);
}

void pt_csv_draws(const struct pt_summary *summary, const struct pt_stage *stage,
                  const struct pt_draw_table *table, FILE *out)
{
    for (size_t i = 0; i < table->count; i++) {
        const struct pt_draw_row row = pt_draw_table_row(table, i);
        fprintf(out, "%td", stage - summary->stages.items);
        pt_csv_text(out, stage->name);
        fprintf(out, ",%u,%u", row.first + 1, row.draws);
        pt_csv_text(out, row.label);
        pt_csv_number(out, pipeline_of(table, &row));
        pt_csv_text(out, shader_id(table, &row));
        for (size_t count = 0; count < PT_DRAW_COUNTS; count++)
            pt_csv_number(out, row.counts[count]);
        pt_csv_number(out, row.time_ns.mean);
        pt_csv_number(out, row.time_ns.margin);
        pt_csv_text(out, i == 0 ? pt_say_draw_notes(table, "").text : "");
        fputs("\r\n", out);
    }
}
