#include "cli/diff_sampling.h"

#include "analysis/stopping.h"
#include "base/clock.h"
#include "cli/cli.h"
#include "cli/progress.h"
#include "report/wording.h"

#include <unistd.h>

enum {
    TIME_LIMIT_S = 60,
    FEWEST_SLOW_PAIRS = 12, /* that a slow app gets all the same, unless the user sets the time */
    FIRST_PAIRS = 6,        /* before the first checkpoint */
};

static const double launch_precision = 0.03, shader_precision = 0.0125;

struct sampler {
    struct pt_remeasure *run;
    const struct pt_budget *budget;
    struct pt_sampling_wishes wishes;
    struct pt_sampling sampling;
    struct pt_status_line status;
    uint64_t began_ns, longest_pair_ns;
    struct pt_line standing; /* at the last checkpoint */
};

static void tell(void *context, const char *text, bool news)
{
    struct sampler *sampler = context;
    struct pt_line line = pt_say_raw(text);
    if (isatty(STDERR_FILENO))
        pt_status_show(&sampler->status, news ? "" : line.text);
    if (news)
        pt_cli_say("%s", line.text);
}

static bool limits_change_of_time(const struct pt_budget *budget)
{
    PT_EACH (limit, &budget->limits)
        if (pt_limit_is_on_change_of_time(limit))
            return true;
    return false;
}

enum goal {
    RULING,    /* on the limits */
    PRECISION, /* of all times */
    A_CHANGE,  /* that is clear, and as precise */
};

static bool meets(const struct sampler *sampler, enum goal goal, const struct pt_diff *diff,
                  const struct pt_gate *gate)
{
    const double usual = sampler->run->replacements.count ? shader_precision : launch_precision;
    const double precision = sampler->wishes.precision > 0 ? sampler->wishes.precision : usual;
    return pt_diff_is_hopeless(diff) ||
           (goal == RULING      ? !gate->wants_samples
            : goal == PRECISION ? pt_diff_is_precise(diff, precision)
                                : pt_diff_has_precise_change(diff, precision));
}

/* Also finds a budget's wrong names. */
static bool test(struct sampler *sampler, enum goal goal, bool *is_enough, struct pt_error *err)
{
    struct pt_remeasure *run = sampler->run;
    struct pt_gate gate = {0};
    pt_remeasure_pause(run);
    struct pt_diff *diff = pt_diff_of_pairs(
        pt_session_profile(run->sessions[PT_BEFORE]), pt_session_profile(run->sessions[PT_AFTER]),
        run->replacements.count ? PT_DIFF_SHADER : PT_DIFF_PAIRED, sampler->sampling);
    const bool ok =
        diff ? pt_gate_rule(&gate, sampler->budget, diff, true, err) : PT_FAIL_MEMORY(err);
    if (ok && run->done) {
        const struct pt_ratio total = diff->total.ratio;
        *is_enough = meets(sampler, goal, diff, &gate);
        sampler->standing = !diff->sound || isnan(total.low)
                                ? pt_line_of("; too few are clean so far")
                                : pt_line_of("; Total is %+.1f%% to %+.1f%% so far",
                                             100 * (total.low - 1), 100 * (total.high - 1));
    }
    pt_gate_free(&gate);
    pt_diff_free(diff);
    return ok;
}

/* Two pairs at a time, so that each side goes first as often, and one more for the report. */
static bool is_time_up(const struct sampler *sampler)
{
    const struct pt_sampling_wishes *wishes = &sampler->wishes;
    const uint32_t done = sampler->run->done;
    const double limit_s = wishes->time_limit_s > 0 ? wishes->time_limit_s : TIME_LIMIT_S;
    const uint32_t fewest = wishes->pairs              ? wishes->pairs
                            : wishes->time_limit_s > 0 ? PT_FEWEST_PAIRS
                                                       : FEWEST_SLOW_PAIRS;
    const uint64_t needed_ns = pt_now_ns() - sampler->began_ns + 3 * sampler->longest_pair_ns;
    return done >= fewest && (done == fewest || done % 2 == 0) &&
           ((double)needed_ns + PT_SECOND > limit_s * PT_SECOND || done + 2 > sampler->run->most);
}

static bool add_pair(struct sampler *sampler, struct pt_error *err)
{
    const uint64_t start_ns = pt_now_ns();
    const uint32_t seconds = (uint32_t)((start_ns - sampler->began_ns) / PT_SECOND);
    tell(
        sampler,
        pt_line_of("pair %u, after %u s%s", sampler->run->done + 1, seconds, sampler->standing.text)
            .text,
        false);
    if (!pt_remeasure_add_pair(sampler->run, err))
        return false;
    sampler->longest_pair_ns = PT_MAX(sampler->longest_pair_ns, pt_now_ns() - start_ns);
    return true;
}

static bool take_fixed_number(struct sampler *sampler, struct pt_error *err)
{
    while (sampler->run->done < sampler->wishes.pairs)
        if (!add_pair(sampler, err))
            return false;
    return true;
}

/* To stop for narrow intervals does not depend on where they lie, so that needs no checkpoint's
 * share of the risk. */
static bool take_until_enough(struct sampler *sampler, struct pt_error *err)
{
    struct pt_remeasure *run = sampler->run;
    const bool has_limits = limits_change_of_time(sampler->budget);
    struct pt_checkpoint next =
        pt_checkpoint_first(sampler->wishes.pairs ? sampler->wishes.pairs : FIRST_PAIRS);
    for (bool is_enough = false; !is_enough;) {
        if (!add_pair(sampler, err))
            return false;
        sampler->sampling.risk_share = PT_LAST_RISK_SHARE;
        if (is_time_up(sampler)) {
            sampler->sampling.timed_out = true;
            return true;
        }
        if (run->done < next.pairs)
            continue;
        if (!has_limits && !test(sampler, PRECISION, &is_enough, err))
            return false;
        if (is_enough)
            break;
        sampler->sampling.risk_share = next.risk_share;
        if ((has_limits || !(sampler->wishes.precision > 0)) &&
            !test(sampler, has_limits ? RULING : A_CHANGE, &is_enough, err))
            return false;
        next = pt_checkpoint_after(next);
    }
    return true;
}

bool pt_cli_sample(struct pt_remeasure *run, const struct pt_budget *budget,
                   struct pt_sampling_wishes wishes, struct pt_sampling *out, struct pt_error *err)
{
    const bool is_fixed = wishes.pairs && !(wishes.precision > 0) && !limits_change_of_time(budget);
    struct sampler sampler = {run, budget, wishes, {.risk_share = 1}, .began_ns = pt_now_ns()};
    run->tell = tell;
    run->context = &sampler;
    run->fewest_pairs = PT_MAX(wishes.pairs, FEWEST_SLOW_PAIRS);
    const bool ok = pt_remeasure_start(run, err) && test(&sampler, RULING, &(bool){false}, err) &&
                    (is_fixed ? take_fixed_number : take_until_enough)(&sampler, err);
    sampler.sampling.by_launch = !run->replacements.count && !pt_remeasure_holds_both(run);
    tell(&sampler, "", false);
    pt_remeasure_pause(run);
    pt_remeasure_end(run);
    *out = sampler.sampling;
    return ok;
}
