/* The report for people. Its head and foot are written first, and the stages get the rows left. */
#include "report/explanation.h"
#include "report/figure.h"
#include "report/formats.h"
#include "report/short_name.h"
#include "report/wording.h"

#include <string.h>

enum {
    LEAST_STAGES = 3, /* shown even when warnings fill the screen */
    FIGURES_WIDTH = 30,
};

struct sheet {
    const struct pt_summary *summary;
    FILE *out; /* NULL to count lines only */
    bool all, ascii;
    int columns, lines;
};

static void end_line(struct sheet *sheet)
{
    sheet->lines++;
    if (sheet->out)
        fputc('\n', sheet->out);
}

/* Pads to `cells`: on the left if that is positive, as printf does. */
static void put(const struct sheet *sheet, const char *text, int cells)
{
    if (!sheet->out)
        return;
    int gap = PT_MAX(0, abs(cells) - pt_cells_width(text, sheet->ascii));
    fprintf(sheet->out, "%*s%s%*s", cells > 0 ? gap : 0, "",
            pt_cells_shorten(text, INT16_MAX, sheet->ascii).text, cells < 0 ? gap : 0, "");
}

/* Wraps the text beside its lead. */
static void paragraph(struct sheet *sheet, const char *lead, const char *text)
{
    int indent = (int)strlen(lead);
    while (*text) {
        const char *line = text;
        size_t bytes = pt_cells_wrap(line, sheet->columns - indent, sheet->ascii, &text);
        put(sheet, lead, -indent);
        put(sheet, pt_line_of("%.*s", (int)bytes, line).text, 0);
        end_line(sheet);
        lead = "";
    }
}

static void write_time(struct sheet *sheet, const char *lead, struct pt_estimate time,
                       const char *note)
{
    struct pt_figure figure = pt_figure_time(time, sheet->ascii);
    struct pt_line line =
        pt_line_of("%s%s%s", figure.value, *figure.margin ? " " : "", figure.margin);
    if (!sheet->summary->sound)
        pt_line_add(&line, "  UNSOUND");
    if (*note)
        pt_line_add(&line, "  (%s)", note);
    paragraph(sheet, lead, line.text);
}

static void write_head(struct sheet *sheet)
{
    const struct pt_summary *summary = sheet->summary;
    const struct pt_profile *profile = summary->profile;
    paragraph(sheet, "", pt_say_frame(profile).text);
    paragraph(sheet, "Tag      ", profile->settings.tag);
    paragraph(sheet, "Source   ", pt_say_source(summary).text);
    if (*profile->gpu.model)
        paragraph(sheet, "GPU      ",
                  pt_line_of("%s, %s", profile->gpu.model, profile->gpu.driver).text);
    write_time(sheet, "Active   ", summary->active, "");
    write_time(sheet, "Total    ", summary->total, pt_say_method(summary).text);
    paragraph(sheet, "Samples  ", pt_say_samples(summary).text);
    for (enum pt_task_id task = 0; task < PT_TASK_COUNT; task++)
        if (profile->tasks[task].status.state != PT_TASK_DONE)
            paragraph(sheet, "! ", pt_say_task(profile, task, false).text);
    PT_EACH (warning, &summary->warnings)
        paragraph(sheet, "! ", *warning);
    PT_EACH (stage, &summary->stages)
        if (pt_profile_experiments(profile, stage->work))
            paragraph(sheet, "Why      ",
                      pt_line_of("%s: %s", pt_short_name(stage, 40, sheet->ascii).text,
                                 pt_say_answer(summary, stage, sheet->ascii).text)
                          .text);
}

static struct pt_line bar_of(double share, int cells, bool ascii)
{
    static const char *const eighths[] = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
    struct pt_line bar = {""};
    int length = share > 0 ? (int)fmax(1, round(8 * cells * fmin(share, 1))) : 0;
    for (int i = 0; i < (ascii ? length + 4 : length) / 8; i++)
        pt_line_add(&bar, "%s", ascii ? "#" : "█");
    if (!ascii)
        pt_line_add(&bar, "%s", eighths[length % 8]);
    return bar;
}

static int bar_width(const struct sheet *sheet)
{
    return PT_MIN(sheet->columns / 8, 24);
}

/* A stage, or a fold in place of its stages. */
struct row {
    const struct pt_stage *stage; /* the first, of a fold */
    const struct pt_group *fold;
};

static struct pt_estimate duration_of(struct row row)
{
    return row.fold ? row.fold->duration : row.stage->duration;
}

static int id_width(const struct sheet *sheet)
{
    const int digits = snprintf(NULL, 0, "%zu", sheet->summary->stages.count - 1);
    return PT_MAX(digits + (sheet->summary->folds.count && !sheet->all), 2);
}

/* Returns the cells that are left for the name. */
static int write_figures(struct sheet *sheet, struct pt_figure time, struct pt_figure share,
                         const char *bar, const char *id)
{
    const int margin_width = sheet->ascii ? 5 : 4;
    put(sheet, time.value, 10);
    put(sheet, " ", 0);
    put(sheet, time.margin, -9);
    put(sheet, share.value, 6);
    put(sheet, " ", 0);
    put(sheet, share.margin, -margin_width);
    put(sheet, "  ", 0);
    put(sheet, bar, -bar_width(sheet) - 1);
    put(sheet, id, -id_width(sheet) - 1);
    return sheet->columns - FIGURES_WIDTH - margin_width - bar_width(sheet) - id_width(sheet) - 1;
}

static void write_row(struct sheet *sheet, struct row row)
{
    const struct pt_stage *stage = row.stage;
    const double share = row.fold ? row.fold->share : stage->share;
    const char *mark = (row.fold ? row.fold->drift : stage->drift) ? "DRIFT " : "";
    const int room =
        write_figures(
            sheet, pt_figure_time(duration_of(row), sheet->ascii),
            pt_figure_share(share, row.fold ? row.fold->share_margin : stage->share_margin,
                            sheet->ascii),
            bar_of(share, bar_width(sheet), sheet->ascii).text,
            pt_line_of("%td%s", stage - sheet->summary->stages.items, row.fold ? "+" : "").text) -
        (int)strlen(mark);
    put(sheet, mark, 0);
    put(sheet,
        sheet->all ? stage->name
        : row.fold ? pt_cells_shorten(row.fold->name, room, sheet->ascii).text
                   : pt_short_name(stage, room, sheet->ascii).text,
        0);
    end_line(sheet);
}

static int by_cost(const void *left, const void *right)
{
    const struct row *a = left, *b = right;
    double cost_a = fmax(duration_of(*a).mean, -1), cost_b = fmax(duration_of(*b).mean, -1);
    return cost_a != cost_b ? (cost_a < cost_b) - (cost_a > cost_b)
                            : (a->stage > b->stage) - (a->stage < b->stage);
}

static void write_rest(struct sheet *sheet, const struct row *rows, size_t count)
{
    size_t stages = 0, drifting = 0;
    for (const struct row *row = rows; row < rows + count; row++) {
        for (size_t i = 0; i < (row->fold ? row->fold->stage_count : 1); i++) {
            stages++;
            drifting += row->stage[i].drift;
        }
    }
    struct pt_line line = pt_line_of("%zu more", stages);
    if (drifting)
        pt_line_add(&line, ", %zu with DRIFT", drifting);
    pt_line_add(&line, " (--all lists them)");
    paragraph(sheet, "  ", line.text);
}

static bool write_stages(struct sheet *sheet, int lines)
{
    const struct pt_summary *summary = sheet->summary;
    if (summary->stages.count == 0)
        return true;
    struct row *rows = calloc(summary->stages.count, sizeof *rows);
    if (!rows)
        return false;
    size_t count = 0;
    PT_EACH (stage, &summary->stages) {
        const struct pt_group *fold =
            stage->fold && !sheet->all ? &summary->folds.items[stage->fold - 1] : NULL;
        if (!fold || stage == &summary->stages.items[fold->first_stage])
            rows[count++] = (struct row){stage, fold};
    }
    qsort(rows, count, sizeof *rows, by_cost);

    size_t room = (size_t)PT_MAX(lines - 2, LEAST_STAGES + 1);
    size_t shown = sheet->all || count <= room ? count : room - 1;
    end_line(sheet);
    write_figures(sheet, (struct pt_figure){"Duration", "Margin"}, (struct pt_figure){"Share", ""},
                  "", "Id");
    put(sheet, "Stage", 0);
    end_line(sheet);
    for (size_t i = 0; i < shown; i++)
        write_row(sheet, rows[i]);
    if (shown < count)
        write_rest(sheet, rows + shown, count - shown);
    free(rows);
    return true;
}

static bool is_key(const struct pt_frame_counter *counter)
{
    static const char *const ids[] = {"input_vertices",      "fragment_invocations",
                                      "compute_invocations", "mesh_invocations",
                                      "ray_launches",        "gpu_utilisation"};
    for (size_t i = 0; i < PT_COUNT(ids); i++)
        if (strcmp(counter->counter->id, ids[i]) == 0)
            return !isnan(counter->value.mean);
    return false;
}

static void write_key_counters(struct sheet *sheet)
{
    int used = -1;
    PT_EACH (counter, &sheet->summary->counters) {
        if (!is_key(counter))
            continue;
        struct pt_figure figure = pt_figure_count(counter->value, sheet->ascii);
        bool exact = counter->value.margin == 0;
        struct pt_line item = pt_line_of(
            "%s %s%s%s%s%s", counter->counter->name, figure.value, pt_say_percent(counter->counter),
            exact ? "" : " ", exact ? "" : figure.margin, counter->partial ? " (partial)" : "");
        int width = pt_cells_width(item.text, sheet->ascii);
        if (used < 0 || used + 3 + width > sheet->columns) {
            end_line(sheet);
            used = 0;
        }
        width += used ? 3 : 0;
        put(sheet, item.text, width);
        used += width;
    }
    if (used >= 0)
        end_line(sheet);
}

static void write_all_counters(struct sheet *sheet)
{
    int name_width = 0;
    PT_EACH (counter, &sheet->summary->counters)
        name_width = PT_MAX(name_width, pt_cells_width(counter->counter->name, sheet->ascii));
    if (sheet->summary->counters.count)
        end_line(sheet);
    PT_EACH (counter, &sheet->summary->counters) {
        struct pt_figure figure = pt_figure_count(counter->value, sheet->ascii);
        put(sheet, counter->counter->name, -name_width - 1);
        put(sheet, figure.value, 14);
        if (isnan(counter->value.mean))
            put(sheet, pt_line_of(" (%s)", counter->because).text, 0);
        else
            put(sheet, pt_line_of(" %s %s", figure.margin, counter->counter->units).text, 0);
        if (counter->partial)
            put(sheet, pt_line_of(" (partial: %s)", counter->because).text, 0);
        end_line(sheet);
    }
}

bool pt_report_text(const struct pt_summary *summary, const struct pt_report_options *options,
                    FILE *out)
{
    struct sheet sheet = {.summary = summary,
                          .all = options->all,
                          .ascii = options->ascii || !pt_cells_unicode(),
                          .columns = options->columns > 0 ? options->columns : 80};
    sheet.columns = PT_MIN(PT_MAX(sheet.columns, 50), 200);
    write_key_counters(&sheet);
    sheet.out = out;
    write_head(&sheet);
    /* The shell's prompt takes the last row. */
    if (!write_stages(&sheet, (options->rows > 0 ? options->rows : 24) - 1 - sheet.lines))
        return false;
    if (options->all)
        write_all_counters(&sheet);
    else
        write_key_counters(&sheet);
    return true;
}
