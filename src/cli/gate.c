#include "cli/gate.h"

#include "analysis/hitches.h"
#include "report/diff.h"
#include "report/figure.h"

#include <math.h>

enum pt_exit pt_cli_gate_exit(const struct pt_gate *gate)
{
    return gate->standing == PT_LIMIT_PAST        ? PT_EXIT_PAST_LIMIT
           : gate->standing == PT_LIMIT_UNDECIDED ? PT_EXIT_UNDECIDED
                                                  : PT_EXIT_DONE;
}

static enum pt_standing rule(const char *name, double value, const struct pt_frames_limit *limit,
                             const char *shown)
{
    enum pt_standing standing = isnan(value)          ? PT_LIMIT_UNDECIDED
                                : value > limit->most ? PT_LIMIT_PAST
                                                      : PT_LIMIT_WITHIN;
    if (!limit->text)
        return PT_LIMIT_SKIPPED;
    if (standing == PT_LIMIT_UNDECIDED)
        pt_cli_say("%s has no value, so its limit of %s is undecided", name, limit->text);
    else
        pt_cli_say("%s is %s, %s its limit of %s", name, shown, pt_standing_names[standing],
                   limit->text);
    return standing;
}

static void say_windows(const struct pt_trace *trace, const struct pt_window_bars *judged)
{
    enum {
        MOST_OTHERS = 4
    };
    const bool ascii = !pt_cells_unicode();
    size_t others = 0;
    if (!judged || !judged->totals.frames)
        return;
    pt_cli_say("judging %s, which presented for %s", judged->window.name,
               pt_figure_rough_time(pt_frames_presented_ns(trace, judged), ascii).value);
    PT_EACH (window, &trace->windows)
        if (*window != judged && (*window)->totals.frames && ++others <= MOST_OTHERS)
            pt_cli_say("not judged: %s, which presented for %s", (*window)->window.name,
                       pt_figure_rough_time(pt_frames_presented_ns(trace, *window), ascii).value);
    if (others > MOST_OTHERS)
        pt_cli_say("not judged: %zu more windows", others - MOST_OTHERS);
}

/* A percentile counts a hang as one frame, though it stands for all those that never came. */
static const struct pt_window_bars *find_final_hang(const struct pt_frames_budget *budget,
                                                    const struct pt_trace *trace,
                                                    const struct pt_window_bars *judged)
{
    double allowed_ns = fmax(1e9, (double)trace->budget_ns);
    for (enum pt_percentile which = 0; which < PT_PERCENTILES; which++)
        if (budget->percentiles[which].text)
            allowed_ns = fmax(allowed_ns, budget->percentiles[which].most);
    if (budget->longest.text)
        allowed_ns = fmax(allowed_ns, budget->longest.most);
    PT_EACH (window, &trace->windows) {
        const struct pt_bar *bar = pt_window_unfinished(*window);
        if (bar && bar->time_ns > allowed_ns &&
            (*window == judged || (!trace->main_window && pt_frames_hangs_last(trace, *window))))
            return *window;
    }
    return NULL;
}

/* Why figures that are within their limits prove nothing; "" if they do. */
static struct pt_line doubt_of(const struct pt_frames_budget *budget,
                               const struct pt_profile *profile,
                               const struct pt_window_bars *judged)
{
    const struct pt_trace *trace = &profile->trace;
    const struct pt_window_bars *hung = find_final_hang(budget, trace, judged);
    const char *remark = pt_trace_remark(trace, PT_EARLY_END_REMARK);
    if (remark || (remark = pt_trace_remark(trace, PT_UNFOLLOWED_REMARK)))
        return pt_line_of("%s", remark);
    if (!pt_profile_complete(profile) || (judged && judged->totals.lost))
        return pt_line_of("Some frames are missing from the profile.");
    if (hung)
        return pt_line_of("The last frame of %s had not ended after %.1f s.", hung->window.name,
                          pt_window_unfinished(hung)->time_ns / 1e9);
    return pt_line_of("%s", "");
}

static enum pt_exit check_frames(const struct pt_frames_budget *budget,
                                 const struct pt_profile *profile)
{
    const struct pt_trace *trace = &profile->trace;
    const struct pt_window_bars *judged = pt_frames_main_window(trace);
    /* Android's windows have no numbers. */
    if (judged && trace->main_window && judged->window.number != trace->main_window &&
        !pt_window_is_android(&judged->window)) {
        pt_cli_say("window %u has not presented, so the budget is undecided", trace->main_window);
        return PT_EXIT_UNDECIDED;
    }
    say_windows(trace, judged);
    const struct pt_frame_figures figures = pt_frames_of_window(judged);
    const double over = figures.count ? (double)figures.over_budget : NAN;
    const double percent = 100 * over / (double)figures.count;
    struct pt_gate gate = {0};
    for (enum pt_percentile which = 0; which < PT_PERCENTILES; which++) {
        const double time_ns = figures.percentiles_ns[which];
        enum pt_standing standing =
            rule(pt_percentile_names[which], time_ns, &budget->percentiles[which],
                 pt_figure_rough_time(time_ns, !pt_cells_unicode()).value);
        gate.standing = PT_MAX(gate.standing, standing);
    }
    const double longest_ns = pt_lows_of(judged).longest_ns;
    enum pt_standing standing = rule("longest", longest_ns, &budget->longest,
                                     pt_figure_rough_time(longest_ns, !pt_cells_unicode()).value);
    gate.standing = PT_MAX(gate.standing, standing);
    standing = rule("over_budget", budget->over_in_percent ? percent : over, &budget->over,
                    pt_line_of("%.0f frame%s (%.3g%%)", over, over == 1 ? "" : "s", percent).text);
    gate.standing = PT_MAX(gate.standing, standing);
    const struct pt_line doubt = doubt_of(budget, profile, judged);
    if (gate.standing != PT_LIMIT_PAST && *doubt.text) {
        pt_cli_say("the budget is undecided. %s", doubt.text);
        gate.standing = PT_LIMIT_UNDECIDED;
    }
    return pt_cli_gate_exit(&gate);
}

static enum pt_exit check_recording(const char *path, const struct pt_profile *profile)
{
    struct pt_budget budget = {0};
    struct pt_error err;
    enum pt_exit status = pt_budget_load_frames(&budget, path, &err)
                              ? check_frames(&budget.frames, profile)
                              : pt_cli_fail(&err);
    pt_budget_free(&budget);
    return status;
}

enum pt_exit pt_cli_check_budget(const char *path, const struct pt_profile *profile)
{
    if (path && profile && profile->settings.kind != PT_KIND_FRAME)
        return check_recording(path, profile);
    struct pt_budget budget = {0};
    struct pt_gate gate = {0};
    struct pt_diff *diff = NULL;
    struct pt_error err;
    bool ok = !path || pt_budget_load(&budget, path, &err);
    if (ok && path && profile) {
        diff = pt_diff_new(profile, profile, PT_DIFF_SAVED);
        ok = diff ? pt_gate_rule(&gate, &budget, diff, false, &err) : PT_FAIL_MEMORY(&err);
    }
    PT_EACH (ruling, &gate.rulings)
        if (ok)
            pt_cli_say("%s", pt_say_ruling(ruling, !pt_cells_unicode()).text);
    enum pt_exit status = ok ? pt_cli_gate_exit(&gate) : pt_cli_fail(&err);
    pt_gate_free(&gate);
    pt_diff_free(diff);
    pt_budget_free(&budget);
    return status;
}
