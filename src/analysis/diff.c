#include "analysis/diff.h"

#include "analysis/pairs.h"
#include "model/text.h"

#include <string.h>

const char *const pt_judgement_names[PT_JUDGEMENTS] = {"no clear change", "faster", "slower",
                                                       "unsound",         "added",  "removed"};

size_t pt_counter_replays(const struct pt_summary *summary, const char *id,
                          struct pt_estimate value)
{
    size_t replays = 0;
    if (!(value.margin > 0))
        return 2;
    PT_EACH (replay, &summary->profile->replays) {
        bool counted = false;
        for (size_t i = 0; !counted && i < replay->counts.count; i++)
            counted = strcmp(replay->counts.items[i].counter, id) == 0;
        replays += counted;
    }
    return replays ? replays : summary->replays;
}

struct pt_counter_change pt_diff_counter(const struct pt_diff *diff, const struct pt_difference *of,
                                         const struct pt_counter_pair *pair)
{
    struct pt_counter_change change;
    size_t replays[PT_SIDES];
    bool is_stage = of->stages[PT_BEFORE] || of->stages[PT_AFTER];
    for (size_t s = 0; s < PT_SIDES; s++) {
        change.values[s] = !is_stage       ? diff->sides[s]->counters.items[pair->index[s]].value
                           : of->stages[s] ? of->stages[s]->counters[pair->index[s]]
                                           : PT_ABSENT;
        replays[s] = pt_counter_replays(diff->sides[s], pair->counter->id, change.values[s]);
    }
    change.ratio = pt_ratio_of_estimates(change.values[PT_BEFORE], replays[PT_BEFORE],
                                         change.values[PT_AFTER], replays[PT_AFTER], PT_RATIO_RISK);
    change.changed = change.ratio.low > 1 || change.ratio.high < 1;
    return change;
}

static bool pair_counters(struct pt_diff *diff)
{
    const struct pt_summary *before = diff->sides[PT_BEFORE], *after = diff->sides[PT_AFTER];
    for (size_t j = 0; j < after->counters.count; j++) {
        const struct pt_counter *counter = after->counters.items[j].counter;
        size_t i = pt_counter_index(before, counter->id);
        if (i != PT_UNMATCHED &&
            !PT_APPEND(&diff->counters, (struct pt_counter_pair){counter, {i, j}}))
            return false;
    }
    return true;
}

/* The user need name a stage in only one of the profiles. */
static const char *name_of(const struct pt_stage *before, const struct pt_stage *after)
{
    if (before && (!after || (*before->given_name && !*after->given_name)))
        return before->name;
    return after ? after->name : "";
}

static bool add_stage(struct pt_diff *diff, const struct pt_stage *before,
                      const struct pt_stage *after)
{
    return PT_APPEND(&diff->stages,
                     (struct pt_difference){name_of(before, after),
                                            {before, after},
                                            {before ? before->duration : PT_ABSENT,
                                             after ? after->duration : PT_ABSENT},
                                            PT_NO_RATIO,
                                            .judgement = !before  ? PT_ADDED
                                                         : !after ? PT_REMOVED
                                                                  : PT_NO_CLEAR_CHANGE});
}

/* The matched ones come first, and *matched is their number. */
static bool list_stages(struct pt_diff *diff, size_t *matched)
{
    const struct pt_summary *before = diff->sides[PT_BEFORE], *after = diff->sides[PT_AFTER];
    size_t *in_after = calloc(before->stages.count + after->stages.count + 1, sizeof *in_after);
    if (!in_after)
        return false;
    size_t *in_before = in_after + before->stages.count;
    bool ok = pt_match_stages((const struct pt_summary *[]){before, after},
                              (size_t *[]){in_after, in_before});
    for (size_t j = 0; ok && j < after->stages.count; j++)
        if (in_before[j] != PT_UNMATCHED)
            ok = add_stage(diff, &before->stages.items[in_before[j]], &after->stages.items[j]);
    *matched = diff->stages.count;
    for (size_t j = 0; ok && j < after->stages.count; j++)
        if (in_before[j] == PT_UNMATCHED)
            ok = add_stage(diff, NULL, &after->stages.items[j]);
    for (size_t i = 0; ok && i < before->stages.count; i++)
        if (in_after[i] == PT_UNMATCHED)
            ok = add_stage(diff, &before->stages.items[i], NULL);
    free(in_after);
    return ok;
}

static void compare_saved(const struct pt_diff *diff, struct pt_difference *row, double risk)
{
    row->ratio = pt_ratio_of_estimates(row->times[PT_BEFORE], diff->sides[PT_BEFORE]->replays,
                                       row->times[PT_AFTER], diff->sides[PT_AFTER]->replays, risk);
}

static bool has_new_shader(const struct pt_profile *profile, const struct pt_work *work)
{
    const struct pt_job *job = &PT_LAST(&profile->replays)->job;
    PT_EACH (replacement, &job->replacements) {
        PT_EACH (number, &work->pipelines) {
            const struct pt_pipeline *pipeline = pt_profile_pipeline(profile, *number);
            for (size_t i = 0; pipeline && i < pipeline->shaders.count; i++)
                if (strcmp(pipeline->shaders.items[i].id, replacement->id) == 0)
                    return true;
        }
    }
    return false;
}

static bool does_same_work(const struct pt_diff *diff, const struct pt_difference *row)
{
    const struct pt_stage *a = row->stages[PT_BEFORE], *b = row->stages[PT_AFTER];
    if (!a || !b || has_new_shader(diff->sides[PT_AFTER]->profile, b->work) ||
        pt_stage_fingerprint(diff->sides[PT_BEFORE], a) !=
            pt_stage_fingerprint(diff->sides[PT_AFTER], b))
        return false;
    PT_EACH (pair, &diff->counters) {
        struct pt_counter_change change = pt_diff_counter(diff, row, pair);
        if (!pair->counter->hardware && change.changed && fabs(change.ratio.value - 1) > 0.005)
            return false;
    }
    return true;
}

/* Those of Total and Active go to `spare`, which has room for them. */
static const double *samples_of(const struct pt_diff *diff, const struct pt_difference *row,
                                enum pt_side side, double *spare)
{
    const struct pt_summary *summary = diff->sides[side];
    if (row->stages[side])
        return row->stages[side]->samples_ns;
    for (size_t i = 0; i < summary->samples.count; i++)
        spare[i] = row == &diff->total ? summary->samples.items[i].total_ns
                                       : summary->samples.items[i].active_ns;
    return spare;
}

/* Rows that share the risk. Their times go to *space, which moves on. */
static bool compare_paired(struct pt_diff *diff, const struct pt_pairing *pairing,
                           struct pt_difference *rows, size_t count, double **space)
{
    const size_t of_before = diff->sides[PT_BEFORE]->samples.count;
    struct pt_paired *series = calloc(count + 1, sizeof *series);
    double *spare = calloc(of_before + diff->sides[PT_AFTER]->samples.count + 1, sizeof *spare);
    bool ok = series && spare;
    for (size_t i = 0; ok && i < count; i++, *space += PT_SIDES * diff->pairs) {
        series[i] = (struct pt_paired){*space, *space + diff->pairs,
                                       .same_work = does_same_work(diff, &rows[i])};
        rows[i].pairs_ns[PT_BEFORE] = series[i].before_ns;
        rows[i].pairs_ns[PT_AFTER] = series[i].after_ns;
        pt_pairing_reduce(
            pairing,
            (const double *[]){samples_of(diff, &rows[i], PT_BEFORE, spare),
                               samples_of(diff, &rows[i], PT_AFTER, spare + of_before)},
            (double *[]){series[i].before_ns, series[i].after_ns});
    }
    ok = ok && pt_ratios_of_pairs(series, count, diff->pairs,
                                  PT_RATIO_RISK * diff->sampling.risk_share, &diff->steady);
    for (size_t i = 0; ok && i < count; i++) {
        rows[i].ratio = series[i].ratio;
        rows[i].controlled = series[i].controlled;
    }
    free(series);
    free(spare);
    return ok;
}

static bool compare_pairs(struct pt_diff *diff, size_t matched)
{
    struct pt_pairing pairing;
    bool ok =
        pt_pairing_find(&pairing, diff->sides[PT_BEFORE], diff->sides[PT_AFTER],
                        diff->method == PT_DIFF_PAIRED || diff->sides[PT_BEFORE]->launches > 1);
    diff->pairs = pairing.pairs;
    diff->disturbed = pairing.disturbed;
    double *space = calloc((matched + 2) * PT_SIDES * diff->pairs + 1, sizeof *space);
    diff->pair_times_ns = space;
    ok = ok && space && compare_paired(diff, &pairing, &diff->total, 1, &space) &&
         compare_paired(diff, &pairing, &diff->active, 1, &space) &&
         compare_paired(diff, &pairing, diff->stages.items, matched, &space);
    pt_pairing_free(&pairing);
    return ok;
}

static bool compare(struct pt_diff *diff, size_t matched)
{
    if (diff->method != PT_DIFF_SAVED && diff->sides[PT_BEFORE]->replays &&
        diff->sides[PT_AFTER]->replays)
        return compare_pairs(diff, matched);
    compare_saved(diff, &diff->total, PT_RATIO_RISK);
    compare_saved(diff, &diff->active, PT_RATIO_RISK);
    for (size_t i = 0; i < matched; i++)
        compare_saved(diff, &diff->stages.items[i], PT_RATIO_RISK / (double)matched);
    return true;
}

static void judge(const struct pt_diff *diff, struct pt_difference *row)
{
    if (row->judgement == PT_NO_CLEAR_CHANGE)
        row->judgement = !diff->sound          ? PT_UNSOUND
                         : row->ratio.low > 1  ? PT_SLOWER
                         : row->ratio.high < 1 ? PT_FASTER
                                               : PT_NO_CLEAR_CHANGE;
}

static bool find_typical_times(struct pt_diff *diff)
{
    double *times_ns = calloc(diff->pairs + 1, sizeof *times_ns);
    for (size_t i = 0; times_ns && i < diff->stages.count + 2; i++) {
        struct pt_difference *row = i == 0   ? &diff->total
                                    : i == 1 ? &diff->active
                                             : &diff->stages.items[i - 2];
        size_t count = 0;
        for (size_t pair = 0; row->pairs_ns[PT_BEFORE] && pair < diff->pairs; pair++)
            if (isfinite(row->pairs_ns[PT_BEFORE][pair]))
                times_ns[count++] = row->pairs_ns[PT_BEFORE][pair];
        pt_sort_values(times_ns, count);
        row->typical_ns = count ? pt_median(times_ns, count) : row->times[PT_BEFORE].mean;
    }
    const bool ok = times_ns;
    free(times_ns);
    return ok;
}

static bool is_clear(const struct pt_difference *row)
{
    return row->judgement != PT_NO_CLEAR_CHANGE && row->judgement != PT_UNSOUND;
}

/* The time that a clear change gained or cost; for the others, their own time. */
static double weight_ns(const struct pt_difference *row)
{
    if (row->judgement == PT_FASTER || row->judgement == PT_SLOWER)
        return fmax(fabs(row->ratio.value - 1) * row->typical_ns, 0);
    return fmax(fmax(row->times[PT_BEFORE].mean, row->times[PT_AFTER].mean), 0);
}

static int by_weight(const void *left, const void *right)
{
    const struct pt_difference *a = left, *b = right;
    if (is_clear(a) != is_clear(b))
        return is_clear(b) - is_clear(a);
    int order = (weight_ns(a) < weight_ns(b)) - (weight_ns(a) > weight_ns(b));
    return order ? order : pt_text_compare(a->name, b->name);
}

static bool fill(struct pt_diff *diff, enum pt_diff_method method)
{
    const struct pt_summary *before = diff->sides[PT_BEFORE], *after = diff->sides[PT_AFTER];
    size_t matched;
    diff->method = method;
    diff->steady.ratio = PT_NO_RATIO;
    diff->total = (struct pt_difference){"Total", .times = {before->total, after->total}};
    diff->active = (struct pt_difference){"Active", .times = {before->active, after->active}};
    if (!pair_counters(diff) || !list_stages(diff, &matched) || !compare(diff, matched) ||
        !find_typical_times(diff))
        return false;
    diff->sound = before->sound && after->sound && !diff->disturbed;
    judge(diff, &diff->total);
    judge(diff, &diff->active);
    PT_EACH (row, &diff->stages) {
        judge(diff, row);
        diff->counts[row->judgement]++;
    }
    if (diff->stages.count)
        qsort(diff->stages.items, diff->stages.count, sizeof *diff->stages.items, by_weight);
    diff->picture = pt_compare_pictures(before->profile, after->profile);
    return pt_diff_warn(diff);
}

struct pt_diff *pt_diff_new(const struct pt_profile *before, const struct pt_profile *after,
                            enum pt_diff_method method)
{
    return pt_diff_of_pairs(before, after, method, (struct pt_sampling){.risk_share = 1});
}

struct pt_diff *pt_diff_of_pairs(const struct pt_profile *before, const struct pt_profile *after,
                                 enum pt_diff_method method, struct pt_sampling sampling)
{
    struct pt_diff *diff = calloc(1, sizeof *diff);
    if (!diff)
        return NULL;
    diff->sampling = sampling;
    diff->sides[PT_BEFORE] = pt_summary_new(before);
    diff->sides[PT_AFTER] = pt_summary_new(after);
    if (diff->sides[PT_BEFORE] && diff->sides[PT_AFTER] && fill(diff, method))
        return diff;
    pt_diff_free(diff);
    return NULL;
}

bool pt_summary_lacks_work(const struct pt_summary *summary)
{
    PT_EACH (replay, &summary->profile->replays)
        PT_EACH (notice, &replay->notices)
            if (notice->kind == PT_NOTICE_UNSOUND)
                return true;
    return false;
}

bool pt_diff_is_hopeless(const struct pt_diff *diff)
{
    bool hopeless = diff->unlike;
    for (enum pt_side side = 0; side < PT_SIDES; side++) {
        const struct pt_summary *summary = diff->sides[side];
        hopeless |= summary->drift || isnan(summary->total.mean) || pt_summary_lacks_work(summary);
    }
    return hopeless;
}

void pt_diff_free(struct pt_diff *diff)
{
    if (!diff)
        return;
    pt_summary_free(diff->sides[PT_BEFORE]);
    pt_summary_free(diff->sides[PT_AFTER]);
    PT_VEC_FREE(&diff->stages);
    PT_VEC_FREE(&diff->counters);
    pt_strings_free(&diff->warnings);
    free(diff->pair_times_ns);
    free(diff);
}
