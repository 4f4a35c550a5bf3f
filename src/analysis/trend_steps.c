/* Finds where each row of a trend first moves beyond its margins. */
#include "analysis/trend.h"

/* A row's trusted cells so far, in one series. */
struct run {
    size_t first, last, count;
    bool stepped;
};

const struct pt_trend_step *pt_trend_step_at(const struct pt_trend_row *row, size_t column)
{
    PT_EACH (step, &row->steps)
        if (step->to == column)
            return step;
    return NULL;
}

bool pt_trend_judges(const struct pt_trend_row *row)
{
    return !row->counter || (!row->counter->hardware && row->counter->type == PT_COUNTER_SUM);
}

static size_t replays_of(const struct pt_trend *trend, const struct pt_trend_row *row,
                         size_t column)
{
    const struct pt_summary *summary = trend->columns.items[column].summary;
    return row->counter ? pt_counter_replays(summary, row->counter->id, row->cells[column].value)
                        : summary->replays;
}

static bool is_step(const struct pt_trend *trend, const struct pt_trend_row *row, double risk,
                    struct pt_trend_step *step)
{
    const struct pt_estimate a = row->cells[step->from].value, b = row->cells[step->to].value;
    if (!(fabs(b.mean - a.mean) > hypot(a.margin, b.margin)))
        return false;
    step->ratio = pt_ratio_of_estimates(a, replays_of(trend, row, step->from), b,
                                        replays_of(trend, row, step->to), risk);
    return step->ratio.low > 1 || step->ratio.high < 1;
}

/* Each cell is compared with the one before it, and with the first, which shows a slow creep. */
static bool search(const struct pt_trend *trend, struct pt_trend_row *row, double risk,
                   struct run *runs)
{
    for (size_t i = 0; i < trend->series.count; i++)
        runs[i] = (struct run){0};
    for (size_t column = 0; column < trend->columns.count; column++) {
        struct run *run = &runs[trend->columns.items[column].series];
        if (run->stepped || !row->cells[column].trusted)
            continue;
        const size_t baselines[] = {run->last, run->first};
        for (size_t i = 0; !run->stepped && i < PT_MIN(run->count, PT_COUNT(baselines)); i++) {
            struct pt_trend_step step = {.from = baselines[i], .to = column};
            run->stepped = is_step(trend, row, risk, &step);
            if (run->stepped && !PT_APPEND(&row->steps, step))
                return false;
        }
        run->first = run->count++ ? run->first : column;
        run->last = column;
    }
    return true;
}

static size_t count_comparisons(const struct pt_trend *trend, const struct pt_trend_row *row,
                                struct run *runs)
{
    size_t count = 0;
    for (size_t i = 0; i < trend->series.count; i++)
        runs[i].count = 0;
    for (size_t column = 0; column < trend->columns.count; column++) {
        struct run *run = &runs[trend->columns.items[column].series];
        if (row->cells[column].trusted) {
            count += PT_MIN(run->count, 2);
            run->count++;
        }
    }
    return count;
}

bool pt_trend_find_steps(struct pt_trend *trend)
{
    struct run *runs = calloc(trend->series.count + 1, sizeof *runs);
    size_t of_counters = 0;
    bool ok = runs != NULL;
    PT_EACH (row, &trend->rows)
        if (ok && pt_trend_judges(row))
            *(row->counter ? &of_counters : &trend->comparisons) +=
                count_comparisons(trend, row, runs);
    /* The times share one half of the risk, and the counters the other. */
    PT_EACH (row, &trend->rows) {
        const size_t peers = row->counter ? of_counters : trend->comparisons;
        if (ok && peers && pt_trend_judges(row))
            ok = search(trend, row, PT_RATIO_RISK / 2 / (double)peers, runs);
    }
    free(runs);
    return ok;
}
