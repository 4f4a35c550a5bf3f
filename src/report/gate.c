#include "report/gate.h"

#include "config/names.h"
#include "report/cells.h"
#include "report/diff_pictures.h"

const char *const pt_standing_names[] = {"skipped", "within", "undecided", "past"};

struct hearing {
    struct pt_gate *gate;
    const struct pt_diff *diff;
    bool has_baseline;
    const struct pt_budget_limit *limit;
    const struct pt_counter_pair *counter; /* the limit's, or NULL */
};

static bool has_untimed_stage(const struct pt_summary *summary)
{
    PT_EACH (stage, &summary->stages)
        if (isnan(stage->duration.mean))
            return true;
    return false;
}

static const char *doubt_of_side(const struct hearing *hearing, enum pt_side side)
{
    const struct pt_summary *summary = hearing->diff->sides[side];
    const struct pt_counter_pair *pair = hearing->counter;
    if (pt_summary_lacks_work(summary))
        return "the loops lack some of the frame's work";
    if (pair && !hearing->limit->stage && summary->counters.items[pair->index[side]].partial)
        return "some stage's count is missing";
    if (hearing->limit->measure == PT_MEASURE_ACTIVE && summary->sound &&
        has_untimed_stage(summary))
        return "some stage's time is missing";
    if (!pair && summary->sound &&
        summary->profile->tasks[PT_TASK_COUNTERS].status.state != PT_TASK_DONE)
        return "the frame was not checked for drift";
    if (summary->sound ||
        (pair && !pair->counter->hardware && pair->counter->type == PT_COUNTER_SUM))
        return NULL;
    if (isnan(summary->total.mean))
        return "the frame has no times";
    return summary->drift ? "the frame drifts" : "too few samples were clean";
}

static const char *doubt_of(const struct hearing *hearing, const struct pt_difference *row)
{
    const char *doubt = doubt_of_side(hearing, PT_AFTER);
    if (doubt || !hearing->limit->relative)
        return doubt;
    if (hearing->diff->disturbed && !hearing->counter)
        return "too few pairs were clean";
    if (hearing->diff->unlike && !hearing->counter)
        return "A and B were timed by different methods";
    return row->judgement == PT_ADDED ? "the baseline lacks this stage"
                                      : doubt_of_side(hearing, PT_BEFORE);
}

static void decide(const struct hearing *hearing, struct pt_ruling *ruling)
{
    const struct pt_budget_limit *limit = hearing->limit;
    const char *doubt = doubt_of(hearing, ruling->row);
    double low = limit->relative ? ruling->ratio.low : ruling->value.mean - ruling->value.margin;
    double high = limit->relative ? ruling->ratio.high : ruling->value.mean + ruling->value.margin;
    double most = limit->most * (1 + 1e-12); /* a count exactly 10% up is within +10% */
    if (limit->relative && !hearing->has_baseline) {
        ruling->standing = PT_LIMIT_SKIPPED;
        ruling->because = "it needs a baseline, in `passtime diff`";
    } else if (doubt) {
        ruling->because = doubt;
    } else if (isnan(low)) {
        ruling->because = isnan(ruling->value.mean) ? "it has no value" : "it has no interval";
    } else if (low > most || high <= most) {
        ruling->standing = low > most ? PT_LIMIT_PAST : PT_LIMIT_WITHIN;
    } else {
        ruling->because = "the limit lies inside its interval";
    }
}

static bool rule_on(const struct hearing *hearing, const struct pt_difference *row,
                    struct pt_error *err)
{
    struct pt_ruling ruling = {hearing->limit,     row, NULL, row->times[PT_AFTER], row->ratio,
                               PT_LIMIT_UNDECIDED, ""};
    if (hearing->counter) {
        struct pt_counter_change change = pt_diff_counter(hearing->diff, row, hearing->counter);
        ruling.counter = hearing->counter->counter;
        ruling.value = change.values[PT_AFTER];
        ruling.ratio = change.ratio;
    }
    decide(hearing, &ruling);
    hearing->gate->standing = PT_MAX(hearing->gate->standing, ruling.standing);
    return PT_APPEND(&hearing->gate->rulings, ruling) || PT_FAIL_MEMORY(err);
}

static bool find_counter(struct hearing *hearing, struct pt_error *err)
{
    const struct pt_node *name = hearing->limit->counter;
    struct pt_lookup lookup = {.word = name->text};
    PT_EACH (pair, &hearing->diff->counters) {
        if (pt_lookup_is(&lookup, pair->counter->id) ||
            pt_same_name(name->text, pair->counter->name)) {
            hearing->counter = pair;
            return true;
        }
    }
    return pt_lookup_fail(&lookup, "a counter that was measured", err) || pt_node_blame(name, err);
}

/* A label that several stages share limits each of them. */
static bool rule_on_stages(const struct hearing *hearing, struct pt_error *err)
{
    const struct pt_node *name = hearing->limit->stage;
    struct pt_lookup lookup = {.word = name->text};
    bool found = false;
    PT_EACH (row, &hearing->diff->stages) {
        if (!row->stages[PT_AFTER])
            continue;
        const pt_labels *labels = &row->stages[PT_AFTER]->work->labels;
        if (!pt_same_name(name->text, row->name) &&
            !pt_same_name(name->text, pt_cells_typed(row->name).text) &&
            !pt_same_name(name->text, row->stages[PT_AFTER]->name) &&
            !(labels->count && pt_same_name(name->text, PT_LAST(labels)->name)))
            continue;
        found = true;
        if (!rule_on(hearing, row, err))
            return false;
    }
    if (found)
        return true;
    PT_EACH (stage, &hearing->diff->sides[PT_AFTER]->stages)
        pt_lookup_is(&lookup, stage->name);
    return pt_lookup_fail(&lookup, "a stage of this frame", err) || pt_node_blame(name, err);
}

/* An absolute limit has no say: its margin is not made for being tested again and again. */
static bool wants_samples(const struct pt_gate *gate)
{
    bool wants = false;
    PT_EACH (ruling, &gate->rulings) {
        if (!pt_limit_is_on_change_of_time(ruling->limit))
            continue;
        if (ruling->standing == PT_LIMIT_PAST)
            return false;
        wants |= ruling->standing == PT_LIMIT_UNDECIDED && ruling->row->judgement != PT_ADDED;
    }
    return wants;
}

bool pt_gate_rule(struct pt_gate *gate, const struct pt_budget *budget, const struct pt_diff *diff,
                  bool has_baseline, struct pt_error *err)
{
    *gate = (struct pt_gate){0};
    PT_EACH (limit, &budget->limits) {
        if (pt_limit_is_on_picture(limit)) {
            if (!PT_APPEND(&gate->rulings, pt_rule_on_picture(limit, &diff->picture, has_baseline)))
                return PT_FAIL_MEMORY(err);
            gate->standing = PT_MAX(gate->standing, PT_LAST(&gate->rulings)->standing);
            continue;
        }
        struct hearing hearing = {gate, diff, has_baseline, limit, NULL};
        const struct pt_difference *frame =
            limit->measure == PT_MEASURE_ACTIVE ? &diff->active : &diff->total;
        if ((limit->counter && !find_counter(&hearing, err)) ||
            !(limit->stage ? rule_on_stages(&hearing, err) : rule_on(&hearing, frame, err)))
            return false;
    }
    gate->wants_samples = wants_samples(gate);
    return true;
}

void pt_gate_free(struct pt_gate *gate)
{
    PT_VEC_FREE(&gate->rulings);
}
