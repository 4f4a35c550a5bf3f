/* Follows each stage and counter through the profiles of a trend. */
#include "analysis/trend.h"

#include <string.h>

enum {
    MOST_LOOKS_BACK = 8, /* for a stage that returns; it keeps the work linear */
};

struct builder {
    struct pt_trend *trend;
    size_t **rows_of; /* for each column, the row of each stage */
    struct pt_error *err;
};

static bool add_row(struct pt_trend *trend, struct pt_trend_row row, struct pt_error *err)
{
    if ((trend->rows.count + 1) * trend->columns.count > PT_TREND_MOST_CELLS)
        return PT_FAIL(err, "a trend holds at most %d rows times profiles; name fewer profiles",
                       PT_TREND_MOST_CELLS);
    row.cells = calloc(trend->columns.count + 1, sizeof *row.cells);
    for (size_t i = 0; row.cells && i < trend->columns.count; i++)
        row.cells[i].value = PT_ABSENT;
    if (row.cells && PT_APPEND(&trend->rows, row))
        return true;
    free(row.cells);
    return PT_FAIL_MEMORY(err);
}

static void fill(struct pt_trend *trend, size_t row, size_t column, struct pt_estimate value,
                 bool whole)
{
    trend->rows.items[row].cells[column] = (struct pt_trend_cell){
        value, true, whole && !isnan(value.mean) && !trend->columns.items[column].doubt, !whole,
        !trend->columns.items[column].summary->sound};
}

static bool add_frame(struct pt_trend *trend, struct pt_error *err)
{
    if (!add_row(trend, (struct pt_trend_row){.kind = PT_TREND_FRAME, .name = "Total"}, err) ||
        !add_row(trend, (struct pt_trend_row){.kind = PT_TREND_FRAME, .name = "Active"}, err))
        return false;
    for (size_t i = 0; i < trend->columns.count; i++) {
        const struct pt_summary *summary = trend->columns.items[i].summary;
        bool all_timed = true;
        PT_EACH (stage, &summary->stages)
            all_timed &= !isnan(stage->duration.mean);
        fill(trend, 0, i, summary->total, true);
        fill(trend, 1, i, summary->active, all_timed);
    }
    return true;
}

static void put_stage(const struct builder *builder, size_t column, size_t index, size_t to)
{
    struct pt_trend *trend = builder->trend;
    const struct pt_stage *stage = &trend->columns.items[column].summary->stages.items[index];
    struct pt_trend_row *row = &trend->rows.items[to];
    builder->rows_of[column][index] = to;
    /* The user need name a stage in only one of the profiles. */
    if (!row->stage || *stage->given_name || !*row->stage->given_name) {
        row->stage = stage;
        row->name = stage->name;
    }
    fill(trend, to, column, stage->duration, true);
}

/* A row that the previous column has is open only to its partner there, as in a comparison. */
static bool is_open(const struct pt_trend *trend, size_t row, size_t column, size_t earlier)
{
    const struct pt_trend_cell *cells = trend->rows.items[row].cells;
    const size_t previous = trend->columns.items[column].previous;
    return !cells[column].present &&
           (earlier == previous || previous == PT_UNMATCHED || !cells[previous].present);
}

/* Gives stages that have no row that of their partner in an earlier column, and counts *left down.
 */
static bool join(const struct builder *builder, size_t earlier, size_t column, size_t *left)
{
    const struct pt_summary *sides[] = {builder->trend->columns.items[earlier].summary,
                                        builder->trend->columns.items[column].summary};
    const size_t count = sides[PT_AFTER]->stages.count;
    size_t *partners = calloc(count + sides[PT_BEFORE]->stages.count + 1, sizeof *partners);
    const bool ok = partners && pt_match_stages(sides, (size_t *[]){partners + count, partners});
    for (size_t i = 0; ok && i < count; i++) {
        if (builder->rows_of[column][i] != PT_UNMATCHED || partners[i] == PT_UNMATCHED)
            continue;
        const size_t row = builder->rows_of[earlier][partners[i]];
        if (is_open(builder->trend, row, column, earlier)) {
            put_stage(builder, column, i, row);
            --*left;
        }
    }
    free(partners);
    return ok || PT_FAIL_MEMORY(builder->err);
}

/* Whether an open row was last seen in the earlier column. */
static bool ends_a_row(const struct builder *builder, size_t earlier, size_t column)
{
    const struct pt_trend *trend = builder->trend;
    for (size_t i = 0; i < trend->columns.items[earlier].summary->stages.count; i++) {
        const size_t row = builder->rows_of[earlier][i];
        size_t next = earlier + 1;
        if (!is_open(trend, row, column, earlier))
            continue;
        while (next < column && !trend->rows.items[row].cells[next].present)
            next++;
        if (next == column)
            return true;
    }
    return false;
}

static bool add_stages(const struct builder *builder, size_t column)
{
    struct pt_trend *trend = builder->trend;
    const size_t count = trend->columns.items[column].summary->stages.count;
    const size_t previous = trend->columns.items[column].previous;
    size_t left = count, *rows = calloc(count + 1, sizeof *rows);
    builder->rows_of[column] = rows;
    if (!rows)
        return PT_FAIL_MEMORY(builder->err);
    for (size_t i = 0; i < count; i++)
        rows[i] = PT_UNMATCHED;
    bool ok = previous == PT_UNMATCHED || join(builder, previous, column, &left);
    for (size_t earlier = column, looks = 0; ok && left && looks < MOST_LOOKS_BACK && earlier--;) {
        if (earlier != previous && ends_a_row(builder, earlier, column)) {
            ok = join(builder, earlier, column, &left);
            looks++;
        }
    }
    for (size_t i = 0; ok && i < count; i++) {
        if (rows[i] != PT_UNMATCHED)
            continue;
        ok = add_row(trend, (struct pt_trend_row){.kind = PT_TREND_STAGE}, builder->err);
        if (ok)
            put_stage(builder, column, i, trend->rows.count - 1);
    }
    return ok;
}

static bool add_counters(struct pt_trend *trend, struct pt_error *err)
{
    const size_t first = trend->rows.count;
    for (size_t column = 0; column < trend->columns.count; column++) {
        PT_EACH (of, &trend->columns.items[column].summary->counters) {
            const struct pt_trend_row fresh = {
                .kind = PT_TREND_COUNTER, .name = of->counter->name, .counter = of->counter};
            size_t row = first;
            while (row < trend->rows.count &&
                   strcmp(trend->rows.items[row].counter->id, of->counter->id) != 0)
                row++;
            if (row == trend->rows.count && !add_row(trend, fresh, err))
                return false;
            fill(trend, row, column, of->value, !of->partial);
        }
    }
    return true;
}

bool pt_trend_add_rows(struct pt_trend *trend, struct pt_error *err)
{
    const size_t count = trend->columns.count;
    const struct builder builder = {trend, calloc(count + 1, sizeof *builder.rows_of), err};
    if (!builder.rows_of)
        return PT_FAIL_MEMORY(err);
    bool ok = add_frame(trend, err);
    for (size_t i = 0; ok && i < count; i++)
        ok = add_stages(&builder, i);
    for (size_t i = 0; i < count; i++)
        free(builder.rows_of[i]);
    free(builder.rows_of);
    return ok && add_counters(trend, err);
}
