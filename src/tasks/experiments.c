#include "tasks/experiments.h"

#include "analysis/summary.h"
#include "tasks/caveat.h"
#include "tasks/plan.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* In place of a variant's draws: */
#define SCISSOR UINT32_MAX
#define WITHOUT (UINT32_C(1) << 31) /* plus a pipeline's place among the study's */

enum {
    SEARCH_REPLAYS = 2, /* of each variant */
    SPLITS = 2,         /* in one request */
    MOST_HALVINGS = 20,
    MOST_DRAW_SUSPECTS = 3,
    STEADY_LOOPS = 3, /* give a median */
    ROUND_LOOPS = 14, /* of a slow frame, over all the variants */
    MOST_LOOPS = 15,
    MOST_SPREAD_PIPELINES = 6, /* that the search tries */
    MOST_PIPELINE_SUSPECTS = 2,
    USUAL_FINALISTS = 7,
    /* To time each one: */
    MOST_DRAWS = 32,
    HEAVIEST_DRAWS = 12, /* of more than those */
    MOST_PIPELINES = 16,
};

static const double looping_ns = 40e6; /* in each replay, if the bounds on the loops allow */
/* Shares of the pass, below which draws are not searched, and a pipeline's run is no suspect. */
static const double least_share = 0.1, least_run_share = 0.25;

/* The draws from `first` up to `end`, and what the search says that they cost. */
struct stretch {
    uint32_t first, end;
    double cost_ns;
};

void pt_study_begin(struct pt_study *study, uint32_t work, uint32_t rounds, bool of_each)
{
    pt_study_free(study);
    *study = (struct pt_study){
        .result = {.work = work, .of_each = of_each}, .rounds = rounds, .loops = 1};
}

static void free_runs(pt_draw_runs *runs)
{
    PT_EACH (run, runs)
        free(run->label);
    PT_VEC_FREE(runs);
}

void pt_study_free(struct pt_study *study)
{
    pt_record_free(PT_RECORD(EXPERIMENTS, .experiments = study->result));
    free_runs(&study->runs);
    PT_EACH (variant, &study->variants)
        PT_VEC_FREE(&variant->times_ns);
    PT_VEC_FREE(&study->variants);
    PT_VEC_FREE(&study->pipelines);
    PT_VEC_FREE(&study->order);
    PT_VEC_FREE(&study->clean_ns);
    PT_VEC_FREE(&study->all_ns);
    *study = (struct pt_study){0};
}

/* ---- Variants ---- */

static struct pt_experiment_variant *find_variant(const struct pt_study *study, uint32_t draws)
{
    PT_EACH (variant, &study->variants)
        if (variant->draws == draws)
            return variant;
    return NULL;
}

static bool add_variant(struct pt_study *study, uint32_t draws)
{
    if (find_variant(study, draws))
        return true;
    if (!PT_APPEND(&study->variants, (struct pt_experiment_variant){.draws = draws}))
        return false;
    qsort(study->variants.items, study->variants.count, sizeof *study->variants.items,
          pt_compare_u32);
    return true;
}

/* Noise only ever adds time, so the search trusts a variant's quickest replay. */
static double least_ns(const struct pt_study *study, uint32_t draws)
{
    double least = NAN;
    PT_EACH (time, &find_variant(study, draws)->times_ns)
        least = fmin(least, *time);
    return least;
}

static struct stretch stretch_of(const struct pt_study *study, uint32_t first, uint32_t end)
{
    return (struct stretch){first, end, least_ns(study, end) - least_ns(study, first)};
}

/* The scissor's first run may have to compile pipelines. A short frame is quick to settle. */
static bool add_job(struct pt_study *study, uint32_t draws, pt_jobs *jobs)
{
    struct pt_job job = study->timing;
    const bool is_new = !find_variant(study, draws);
    job.unmeasured = study->loops > STEADY_LOOPS || (is_new && draws == SCISSOR);
    job.loops = study->loops;
    job.work = study->result.work;
    job.alone = true;
    job.draws = draws < WITHOUT ? draws : 0;
    if (draws >= WITHOUT && draws != SCISSOR)
        job.pipeline = study->pipelines.items[draws - WITHOUT].pipeline;
    job.experiment = study->phase == PT_STUDY_SURVEY ? PT_EXPERIMENT_SURVEY
                     : draws == SCISSOR              ? PT_EXPERIMENT_SCISSOR
                     : draws >= WITHOUT              ? PT_EXPERIMENT_WITHOUT_PIPELINE
                                                     : PT_EXPERIMENT_FIRST_DRAWS;
    return add_variant(study, draws) && PT_APPEND(&study->order, draws) && PT_APPEND(jobs, job);
}

/* Every other round runs backwards, so that a steady change of the machine's speed cancels. */
static bool add_rounds(struct pt_study *study, const pt_u32s *variants, uint32_t rounds,
                       pt_jobs *jobs)
{
    for (uint32_t round = 0; round < rounds; round++)
        for (size_t i = 0; i < variants->count; i++)
            if (!add_job(study, variants->items[round % 2 ? variants->count - 1 - i : i], jobs))
                return false;
    return true;
}

/* ---- The search ---- */

static const struct pt_draws *run_of(const struct pt_study *study, uint32_t draw)
{
    const struct pt_draws *run = study->runs.items;
    for (; draw >= run->count; run++)
        draw -= run->count;
    return run;
}

/* The change of pipeline nearest to the middle, so that whole pipelines get timed on the way. */
static uint32_t split_of(const struct pt_study *study, struct stretch stretch)
{
    int64_t middle = ((int64_t)stretch.first + stretch.end) / 2, at = 0, best = -1;
    PT_EACH (run, &study->runs) {
        if (at > stretch.first && at < stretch.end && run->pipeline != run[-1].pipeline &&
            (best < 0 || llabs(at - middle) < llabs(best - middle)))
            best = at;
        at += run->count;
    }
    return (uint32_t)(best < 0 ? middle : best);
}

/* The costliest stretch between two variants that costs less than `below_ns`, among those of one
 * draw or among the longer ones. Empty if none has enough of the pass. */
static struct stretch costliest(const struct pt_study *study, bool single, double below_ns)
{
    struct stretch best = {.cost_ns = least_share * least_ns(study, study->result.draws)};
    for (size_t i = 1; i < study->variants.count && study->variants.items[i].draws < WITHOUT; i++) {
        struct stretch one =
            stretch_of(study, study->variants.items[i - 1].draws, study->variants.items[i].draws);
        if ((one.end - one.first == 1) == single && one.cost_ns > best.cost_ns &&
            one.cost_ns < below_ns)
            best = one;
    }
    return best;
}

static bool is_spread(const struct pt_study *study, uint32_t pipeline)
{
    for (size_t i = 0; i < study->pipelines.count; i++)
        if (study->pipelines.items[i].pipeline == pipeline)
            return find_variant(study, WITHOUT + (uint32_t)i);
    return false;
}

/* The costliest run of one pipeline, short of the whole pass, whose ends have been timed. A
 * pipeline that was tried as a whole is judged only so. */
static struct stretch costliest_run(const struct pt_study *study)
{
    const uint32_t draws = study->result.draws;
    struct stretch best = {.cost_ns = least_run_share * least_ns(study, draws)};
    uint32_t first = 0, end = 0;
    PT_EACH (run, &study->runs) {
        end += run->count;
        if (run < PT_LAST(&study->runs) && run[1].pipeline == run->pipeline)
            continue;
        if (end - first > 1 && end - first < draws && find_variant(study, first) &&
            find_variant(study, end) && stretch_of(study, first, end).cost_ns > best.cost_ns &&
            !is_spread(study, run->pipeline))
            best = stretch_of(study, first, end);
        first = end;
    }
    return best;
}

static bool include(pt_u32s *variants, uint32_t draws)
{
    PT_EACH (known, variants)
        if (*known == draws)
            return true;
    return PT_APPEND(variants, draws);
}

static bool include_spread_pipelines(const struct pt_study *study, pt_u32s *variants)
{
    bool ok = true;
    for (uint32_t i = 0, tried = 0; i < study->pipelines.count && tried < MOST_SPREAD_PIPELINES;
         i++) {
        if (study->pipelines.items[i].places > 1) {
            ok = ok && include(variants, WITHOUT + i);
            tried++;
        }
    }
    return ok;
}

/* Chooses none once the search is over. */
static bool choose_splits(struct pt_study *study, pt_u32s *variants)
{
    struct stretch next = {.cost_ns = INFINITY};
    if (study->result.draws < 2 || study->halvings == MOST_HALVINGS)
        return true;
    if (study->halvings++ == 0) {
        next.end = study->result.draws;
        snprintf(study->doing, sizeof study->doing, "searching %u draws", next.end);
        return include(variants, 0) && include(variants, split_of(study, next)) &&
               include(variants, next.end) && include_spread_pipelines(study, variants);
    }
    for (int i = 0; i < SPLITS && (next = costliest(study, false, next.cost_ns)).end; i++) {
        if (i == 0)
            snprintf(study->doing, sizeof study->doing, "searching draws %u to %u", next.first + 1,
                     next.end);
        if (!include(variants, split_of(study, next)))
            return false;
    }
    return true;
}

/* ---- The rounds ---- */

static bool add_suspect(struct pt_study *study, struct stretch stretch, pt_u32s *variants)
{
    PT_EACH (known, &study->result.suspects)
        if (known->first == stretch.first && known->first + known->count == stretch.end)
            return true;
    const struct pt_draws *run = run_of(study, stretch.first);
    bool one_label = strcmp(run->label, run_of(study, stretch.end - 1)->label) == 0;
    struct pt_suspect suspect = {stretch.first, stretch.end - stretch.first, run->pipeline,
                                 .label = strdup(one_label ? run->label : "")};
    if (suspect.label && PT_APPEND(&study->result.suspects, suspect))
        return include(variants, stretch.first) && include(variants, stretch.end);
    free(suspect.label);
    return false;
}

static bool add_pipeline(struct pt_study *study, uint32_t place, pt_u32s *variants)
{
    const struct pt_pipeline_use *use = &study->pipelines.items[place];
    PT_EACH (known, &study->result.pipelines)
        if (known->pipeline == use->pipeline)
            return true;
    return include(variants, WITHOUT + place) &&
           PT_APPEND(&study->result.pipelines,
                     (struct pt_suspect){use->first, use->draws, .pipeline = use->pipeline});
}

static bool choose_pipelines(struct pt_study *study, pt_u32s *variants)
{
    const double whole_ns = least_ns(study, study->result.draws);
    double below_ns = INFINITY;
    for (int i = 0; i < MOST_PIPELINE_SUSPECTS; i++) {
        const struct pt_experiment_variant *best = NULL;
        double best_ns = least_run_share * whole_ns;
        PT_EACH (variant, &study->variants) {
            const double cost_ns = whole_ns - least_ns(study, variant->draws);
            if (variant->draws >= WITHOUT && cost_ns > best_ns && cost_ns < below_ns) {
                best = variant;
                best_ns = cost_ns;
            }
        }
        if (best && !add_pipeline(study, best->draws - WITHOUT, variants))
            return false;
        below_ns = best_ns;
    }
    return true;
}

static bool choose_each(struct pt_study *study, const struct pt_draw_list *counted,
                        pt_u32s *variants)
{
    const uint32_t all = study->result.draws;
    pt_u32s draws = {0};
    bool ok = all <= MOST_DRAWS || pt_heaviest_draws(counted, HEAVIEST_DRAWS, &draws);
    for (uint32_t i = 0; all <= MOST_DRAWS && i < all; i++)
        ok = ok && PT_APPEND(&draws, i);
    PT_EACH (draw, &draws)
        ok = ok &&
             (*draw >= all || add_suspect(study, (struct stretch){*draw, *draw + 1, 0}, variants));
    for (uint32_t i = 0; i < PT_MIN(study->pipelines.count, MOST_PIPELINES); i++)
        ok = ok && add_pipeline(study, i, variants);
    PT_VEC_FREE(&draws);
    return ok;
}

static bool choose_suspects(struct pt_study *study, pt_u32s *variants)
{
    struct stretch draw = {.cost_ns = INFINITY}, run = costliest_run(study);
    double unexplained_ns = run.cost_ns;
    for (int i = 0; i < MOST_DRAW_SUSPECTS && (draw = costliest(study, true, draw.cost_ns)).end;
         i++) {
        if (draw.first >= run.first && draw.end <= run.end)
            unexplained_ns -= draw.cost_ns;
        if (!add_suspect(study, draw, variants))
            return false;
    }
    return !run.end || unexplained_ns < run.cost_ns / 2 || add_suspect(study, run, variants);
}

/* The search picks its winners by luck too, so none of its times are kept. */
static bool choose_finalists(struct pt_study *study, const struct pt_draw_list *counted,
                             pt_u32s *variants)
{
    if (!include(variants, 0) ||
        (study->halvings &&
         !(choose_suspects(study, variants) && choose_pipelines(study, variants))) ||
        (study->result.of_each && !choose_each(study, counted, variants)) ||
        !include(variants, study->result.draws))
        return false;
    qsort(variants->items, variants->count, sizeof *variants->items, pt_compare_u32);
    PT_EACH (variant, &study->variants)
        variant->times_ns.count = 0;
    study->phase = PT_STUDY_ROUNDS;
    const uint32_t affordable = ROUND_LOOPS / ((uint32_t)variants->count + 1);
    study->loops = PT_MAX(study->loops, PT_MIN(affordable, STEADY_LOOPS));
    snprintf(study->doing, sizeof study->doing, "timing %zu variants in turn", variants->count + 1);
    return include(variants, SCISSOR);
}

static bool copy_times(const struct pt_study *study, uint32_t draws, pt_doubles *out)
{
    PT_EACH (time, &find_variant(study, draws)->times_ns)
        if (!PT_APPEND(out, *time))
            return false;
    return true;
}

static bool finish(struct pt_study *study)
{
    struct pt_experiments *result = &study->result;
    PT_EACH (suspect, &result->suspects)
        if (!copy_times(study, suspect->first, &suspect->before_ns) ||
            !copy_times(study, suspect->first + suspect->count, &suspect->after_ns))
            return false;
    PT_EACH (sum, &result->pipelines) {
        uint32_t place = 0;
        while (study->pipelines.items[place].pipeline != sum->pipeline)
            place++;
        if (!copy_times(study, WITHOUT + place, &sum->before_ns) ||
            !copy_times(study, result->draws, &sum->after_ns))
            return false;
    }
    result->caveat = strdup(study->caveat.message);
    return result->caveat && copy_times(study, result->draws, &result->whole_ns) &&
           copy_times(study, SCISSOR, &result->scissor_ns) &&
           copy_times(study, 0, &result->empty_ns);
}

static bool read_survey(struct pt_study *study, const struct pt_draw_list *counted)
{
    PT_EACH (run, &study->runs)
        study->result.draws += run->count;
    /* The survey's own time is of no variant. */
    PT_VEC_FREE(&study->variants.items->times_ns);
    const double budget_ns = study->result.of_each ? looping_ns / 4 : looping_ns;
    study->loops = (uint32_t)fmax(1, fmin(MOST_LOOPS, budget_ns / study->frame_ns));
    study->phase = PT_STUDY_SEARCH;
    return pt_heaviest_pipelines(&study->runs, counted, &study->pipelines);
}

static bool plan(struct pt_study *study, const struct pt_profile *profile, pt_jobs *jobs)
{
    if (study->phase == PT_STUDY_ROUNDS)
        return finish(study);
    if (study->phase == PT_STUDY_NEW) {
        study->phase = PT_STUDY_SURVEY;
        snprintf(study->doing, sizeof study->doing, "listing the draws");
        study->timing = pt_plan_timing_job(profile);
        return add_job(study, 0, jobs);
    }
    const struct pt_draw_list *counted =
        pt_profile_draws(profile, &profile->works.items[study->result.work]);
    if (study->phase == PT_STUDY_SURVEY && !read_survey(study, counted))
        return false;
    pt_u32s variants = {0};
    bool ok = choose_splits(study, &variants) &&
              (variants.count || choose_finalists(study, counted, &variants)) &&
              add_rounds(study, &variants,
                         study->phase == PT_STUDY_ROUNDS ? study->rounds : SEARCH_REPLAYS, jobs);
    PT_VEC_FREE(&variants);
    return ok;
}

bool pt_study_plan(struct pt_study *study, const struct pt_profile *profile, pt_jobs *jobs,
                   struct pt_error *err)
{
    if (study->ended != study->order.count)
        return PT_FAIL(err, "the agent left out some replays");
    if (study->phase == PT_STUDY_SURVEY && study->runs.count == 0)
        return PT_FAIL(err, "the device listed no draws in that pass");
    uint64_t draws = 0;
    PT_EACH (run, &study->runs)
        draws += run->count;
    if (draws >= WITHOUT)
        return PT_FAIL(err, "the device listed more draws than a pass can have");
    study->ended = study->order.count = 0;
    return plan(study, profile, jobs) || PT_FAIL_MEMORY(err);
}

static double loops_of(uint32_t measured)
{
    return measured + (measured > STEADY_LOOPS);
}

double pt_study_left_ns(const struct pt_study *study)
{
    double loops = (double)(study->order.count - study->ended) * loops_of(study->loops);
    if (study->phase == PT_STUDY_SEARCH) {
        const uint32_t draws = study->result.draws;
        const double halvings = fmax(ceil(log2(draws)) - study->halvings, 0);
        const double of_each = (draws <= MOST_DRAWS ? draws : 2 * HEAVIEST_DRAWS) +
                               (double)PT_MIN(study->pipelines.count, MOST_PIPELINES);
        const double finalists =
            PT_MIN(draws + 2, USUAL_FINALISTS) + study->result.of_each * of_each;
        loops += halvings * SPLITS * SEARCH_REPLAYS * loops_of(study->loops) +
                 study->rounds * fmax(finalists * loops_of(study->loops), ROUND_LOOPS);
    }
    return study->spent_loops > 0 ? loops * study->spent_ns / study->spent_loops : NAN;
}

/* ---- The replays ---- */

/* NaN if the stamps lack the work. */
static double duration_ns(const struct pt_profile *profile, const struct pt_stamps *stamps,
                          uint32_t index)
{
    size_t place = index - stamps->first_work;
    if (index < stamps->first_work ||
        place >= PT_MIN(stamps->start_ns.count, stamps->end_ns.count) ||
        stamps->end_ns.items[place] == PT_NO_STAMP)
        return NAN;
    const struct pt_work *works = &profile->works.items[stamps->first_work];
    uint64_t earlier_end_ns = 0;
    for (size_t i = 0; i < place; i++)
        if (works[i].kind != PT_WORK_SUBMIT && works[i].queue == works[place].queue &&
            stamps->end_ns.items[i] != PT_NO_STAMP)
            earlier_end_ns = PT_MAX(earlier_end_ns, stamps->end_ns.items[i]);
    const struct pt_span span = {(double)stamps->start_ns.items[place],
                                 (double)stamps->end_ns.items[place]};
    return pt_stage_duration_ns(span, (double)earlier_end_ns);
}

static bool take_stamps(struct pt_study *study, const struct pt_profile *profile,
                        const struct pt_stamps *stamps)
{
    double time_ns = duration_ns(profile, stamps, study->result.work);
    study->frame_ns += (double)stamps->wall_ns / study->loops;
    return isnan(time_ns) ||
           (PT_APPEND(&study->all_ns, time_ns) && (stamps->contention_share > PT_CONTENTION_LIMIT ||
                                                   PT_APPEND(&study->clean_ns, time_ns)));
}

static bool take_run(struct pt_study *study, struct pt_draws run)
{
    run.label = strdup(run.label);
    if (run.label && PT_APPEND(&study->runs, run))
        return true;
    free(run.label);
    return false;
}

static bool end_replay(struct pt_study *study, struct pt_error *err)
{
    pt_doubles *times = study->clean_ns.count ? &study->clean_ns : &study->all_ns;
    if (times->count == 0 || study->ended == study->order.count)
        return PT_FAIL(err, "a replay gave no time for that pass");
    if (study->phase == PT_STUDY_ROUNDS) {
        study->result.replays++;
        study->result.disturbed += study->clean_ns.count == 0;
    }
    struct pt_experiment_variant *variant = find_variant(study, study->order.items[study->ended++]);
    return PT_APPEND(&variant->times_ns, pt_median(times->items, times->count)) ||
           PT_FAIL_MEMORY(err);
}

bool pt_study_take(struct pt_study *study, const struct pt_profile *profile,
                   const struct pt_record *record, struct pt_error *err)
{
    bool surveying = study->phase == PT_STUDY_SURVEY;
    switch (record->type) {
    case PT_RECORD_JOB:
        study->clean_ns.count = study->all_ns.count = 0;
        study->frame_ns = 0;
        if (surveying)
            free_runs(&study->runs);
        return true;
    case PT_RECORD_DRAWS:
        return !surveying || !record->as.draws.count || take_run(study, record->as.draws) ||
               PT_FAIL_MEMORY(err);
    case PT_RECORD_NOTICE:
        pt_caveat_add(&study->caveat, profile, record->as.notice.text);
        return true;
    case PT_RECORD_STAMPS:
        return take_stamps(study, profile, &record->as.stamps) || PT_FAIL_MEMORY(err);
    case PT_RECORD_OUTCOME:
        if (record->as.outcome.contention_share > PT_CONTENTION_LIMIT)
            study->clean_ns.count = 0;
        study->result.alone = record->as.outcome.alone;
        return record->as.outcome.works == profile->works.count ||
               PT_FAIL(err, "the replay found %u submits and stages, and the profile has %zu",
                       record->as.outcome.works, profile->works.count);
    case PT_RECORD_REPLAY_END:
        study->spent_ns += surveying ? 0 : (double)record->as.replay_end.wall_ns;
        study->spent_loops += surveying ? 0 : loops_of(study->loops);
        return end_replay(study, err);
    default:
        return true;
    }
}
