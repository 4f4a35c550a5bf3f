#include "report/draw_table.h"

#include "analysis/name_hints.h"
#include "report/cells.h"

#include <string.h>

const char *const pt_draw_grouping_names[] = {"draw", "pipeline", "shader", NULL};
const char *const pt_draw_figure_names[] = {"vertices", "fragments", "samples",
                                            "time",     "number",    NULL};

const struct pt_shader *pt_fragment_shader(const struct pt_profile *profile, uint32_t pipeline)
{
    const struct pt_pipeline *known = pt_profile_pipeline(profile, pipeline);
    for (size_t i = 0; known && i < known->shaders.count; i++)
        if (strcmp(known->shaders.items[i].stage, "fragment") == 0)
            return &known->shaders.items[i];
    return NULL;
}

/* ---- Times ---- */

/* The experiments may be of another frame than the list, as after a relaunch. */
static const struct pt_suspect *find_times(const struct pt_draw_table *table,
                                           const struct pt_draw_row *row)
{
    const struct pt_experiments *experiments = table->experiments;
    if (!experiments || experiments->draws != table->list->draws.count)
        return NULL;
    if (table->grouping == PT_EACH_DRAW) {
        PT_EACH (timed, &experiments->suspects)
            if (timed->first == row->first && timed->count == 1 && timed->pipeline == row->pipeline)
                return timed;
        return NULL;
    }
    PT_EACH (timed, &experiments->pipelines)
        if (timed->pipeline == row->pipeline && timed->count == row->draws)
            return timed;
    return NULL;
}

/* Of the rows' sum, paired by round. Absent unless each of them was timed. */
static struct pt_estimate time_of(const struct pt_draw_table *table, const struct pt_draw_row *rows,
                                  size_t count)
{
    double sums_ns[PT_MOST_ROUNDS] = {0};
    size_t rounds = PT_MOST_ROUNDS;
    for (const struct pt_draw_row *row = rows; row < rows + count; row++) {
        const struct pt_suspect *timed = find_times(table, row);
        if (!timed)
            return PT_ABSENT;
        rounds = PT_MIN(rounds, PT_MIN(timed->before_ns.count, timed->after_ns.count));
        for (size_t i = 0; i < rounds; i++)
            sums_ns[i] += timed->after_ns.items[i] - timed->before_ns.items[i];
    }
    struct pt_tally tally = {0};
    for (size_t i = 0; i < rounds; i++)
        pt_tally_add(&tally, sums_ns[i]);
    return pt_tally_estimate(&tally);
}

/* ---- Rows ---- */

static struct pt_draw_row untimed_row(const struct pt_draw_table *table, size_t index)
{
    const struct pt_draw *draw = &table->list->draws.items[index];
    const pt_labels *labels = &table->pass->labels;
    const bool is_own = !labels->count || strcmp(PT_LAST(labels)->name, draw->label) != 0;
    return (struct pt_draw_row){(uint32_t)index,
                                1,
                                draw->pipeline,
                                is_own ? draw->label : "",
                                {draw->vertices, draw->fragments, draw->samples},
                                PT_ABSENT};
}

struct pt_draw_row pt_draw_table_row(const struct pt_draw_table *table, size_t index)
{
    if (table->rows.count)
        return table->rows.items[index];
    struct pt_draw_row row = untimed_row(table, table->reversed ? table->count - 1 - index : index);
    row.time_ns = time_of(table, &row, 1);
    return row;
}

static bool pipeline_matches(const struct pt_draw_table *table, uint32_t number)
{
    const struct pt_pipeline *pipeline = pt_profile_pipeline(table->profile, number);
    const struct pt_shader *shader = pt_fragment_shader(table->profile, number);
    const struct pt_name_hints hints = pt_pipeline_hints(pipeline);
    bool matches = shader && strcasestr(shader->id, table->filter);
    for (size_t i = 0; i < hints.count; i++)
        matches |= strcasestr(hints.names[i], table->filter) != NULL;
    return matches || strcasecmp(pt_line_of("pipeline %u", number).text, table->filter) == 0;
}

static bool list_matches(struct pt_draw_table *table)
{
    bool of_pipeline = false;
    for (size_t i = 0; i < table->list->draws.count; i++) {
        const struct pt_draw_row row = untimed_row(table, i);
        if (i == 0 || row.pipeline != table->list->draws.items[i - 1].pipeline)
            of_pipeline = !*table->filter || pipeline_matches(table, row.pipeline);
        if ((of_pipeline || strcasestr(row.label, table->filter)) && !PT_APPEND(&table->rows, row))
            return false;
    }
    return true;
}

static const struct pt_draw_table *sorting; /* for qsort, which passes no context */

static int compare(double a, double b)
{
    return (a > b) - (a < b);
}

static const char *shader_of(const struct pt_draw_row *row)
{
    const struct pt_shader *shader = pt_fragment_shader(sorting->profile, row->pipeline);
    return shader ? shader->id : "";
}

static int compare_groups(enum pt_draw_grouping grouping, const struct pt_draw_row *a,
                          const struct pt_draw_row *b)
{
    return grouping == PT_BY_PIPELINE ? compare(a->pipeline, b->pipeline)
                                      : strcmp(shader_of(a), shader_of(b));
}

static int by_pipeline(const void *left, const void *right)
{
    const struct pt_draw_row *a = left, *b = right;
    const int order = compare_groups(PT_BY_PIPELINE, a, b);
    return order ? order : compare(a->first, b->first);
}

static int by_shader(const void *left, const void *right)
{
    const struct pt_draw_row *a = left, *b = right;
    const int order = compare_groups(PT_BY_SHADER, a, b);
    return order ? order : compare(a->first, b->first);
}

static int by_order(const void *left, const void *right)
{
    const struct pt_draw_row *a = left, *b = right;
    const enum pt_draw_figure figure = sorting->order;
    int order = compare(a->first, b->first);
    if (figure != PT_DRAW_NUMBER) {
        const double of_a = figure == PT_DRAW_TIME ? a->time_ns.mean : a->counts[figure];
        const double of_b = figure == PT_DRAW_TIME ? b->time_ns.mean : b->counts[figure];
        if (!isnan(of_a) != !isnan(of_b))
            return isnan(of_a) ? 1 : -1;
        if (compare(of_b, of_a) == 0)
            return order;
        order = compare(of_b, of_a);
    }
    return sorting->reversed ? -order : order;
}

/* A shader's rows are made of its pipelines' rows, which have the times. */
static void roll_up(struct pt_draw_table *table, enum pt_draw_grouping grouping)
{
    struct pt_draw_row *rows = table->rows.items;
    size_t kept = 0;
    qsort(rows, table->rows.count, sizeof *rows,
          grouping == PT_BY_PIPELINE ? by_pipeline : by_shader);
    for (size_t first = 0, end = 1; first < table->rows.count; first = end++) {
        struct pt_draw_row sum = rows[first];
        for (; end < table->rows.count && !compare_groups(grouping, &sum, &rows[end]); end++) {
            sum.draws += rows[end].draws;
            sum.label = strcmp(sum.label, rows[end].label) == 0 ? sum.label : "";
            for (size_t i = 0; i < PT_DRAW_COUNTS; i++)
                sum.counts[i] += rows[end].counts[i];
        }
        sum.time_ns = grouping == PT_BY_PIPELINE ? time_of(table, &sum, 1)
                                                 : time_of(table, &rows[first], end - first);
        rows[kept++] = sum;
    }
    table->rows.count = kept;
}

bool pt_draw_table_fill(struct pt_draw_table *table, const struct pt_profile *profile,
                        const struct pt_work *pass)
{
    table->profile = profile;
    table->pass = pass;
    table->list = pt_profile_draws(profile, pass);
    table->experiments = pt_profile_experiments(profile, pass);
    table->rows.count = 0;
    table->count = table->list ? table->list->draws.count : 0;
    if (!table->count ||
        (table->grouping == PT_EACH_DRAW && table->order == PT_DRAW_NUMBER && !*table->filter))
        return true;
    const bool ok = list_matches(table);
    sorting = table;
    PT_EACH (row, &table->rows)
        if (table->grouping == PT_EACH_DRAW)
            row->time_ns = time_of(table, row, 1);
    for (enum pt_draw_grouping step = PT_BY_PIPELINE; table->rows.count && step <= table->grouping;
         step++)
        roll_up(table, step);
    if (table->rows.count)
        qsort(table->rows.items, table->rows.count, sizeof *table->rows.items, by_order);
    table->count = table->rows.count;
    return ok;
}

void pt_draw_table_free(struct pt_draw_table *table)
{
    PT_VEC_FREE(&table->rows);
    table->count = 0;
}
