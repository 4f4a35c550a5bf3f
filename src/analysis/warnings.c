/* What a reader must know before trusting the numbers. Each step is false when out of memory. */
#include "analysis/internal.h"

#include "base/patterns.h"
#include "model/text.h"

#include <string.h>

#define WARN(summary, ...) pt_strings_add(&(summary)->warnings, __VA_ARGS__)

static bool pass_on(struct pt_summary *summary, const struct pt_notice *notice,
                    enum pt_notice_kind kind)
{
    enum {
        MOST = 50
    };
    bool skip = notice->kind != kind || summary->warnings.count >= MOST;
    PT_EACH (known, &summary->warnings)
        skip |= strcmp(*known, notice->text) == 0;
    return skip || WARN(summary, "%s", notice->text);
}

static bool pass_on_notices(struct pt_summary *summary, enum pt_notice_kind kind)
{
    bool ok = true;
    PT_EACH (notice, &summary->profile->notices)
        ok = ok && pass_on(summary, notice, kind);
    PT_EACH (replay, &summary->profile->replays)
        PT_EACH (notice, &replay->notices)
            ok = ok && pass_on(summary, notice, kind);
    return ok;
}

static bool warn_of_launch(struct pt_summary *summary)
{
    const struct pt_profile *profile = summary->profile;
    const struct pt_held *held = profile->launches.items;
    struct pt_error others = {""};
    if (!profile->launches.count)
        return true;
    PT_EACH (other, &held->others)
        pt_error_append(&others, "%s%s", *others.message ? "; " : "", *other);
    pt_text_clean(others.message);
    return (!held->others.count || WARN(summary,
                                        "Other windows presented too: %s. This is a frame of "
                                        "window %u of %s; --window and --process choose another.",
                                        others.message, held->window, held->process)) &&
           (!*held->incomplete_because ||
            WARN(summary,
                 "Some images or buffers could not be saved. Their drift cannot be removed, and "
                 "the app may find them changed if it continues: %s.",
                 held->incomplete_because));
}

static bool warn_of_drift(struct pt_summary *summary, const struct pt_summary_notes *notes)
{
    size_t count = 0;
    PT_EACH (stage, &summary->stages)
        count += stage->drift;
    if (!summary->drift)
        return true;
    const char *cure =
        summary->restored
            ? " Restoring images and buffers before each loop removed only part of it."
        : summary->restoring_helps ? " Timing has not yet run with images and buffers restored."
        : notes->restoring_tried
            ? " Restoring images and buffers before each loop did not remove it."
            : "";
    if (!notes->suspects_only)
        return WARN(summary,
                    "Drift: %zu stage%s different work in the loops than in the app, so the times "
                    "are not the app's. The counters come from the first execution.%s",
                    count, count == 1 ? " does" : "s do", cure);
    return WARN(summary,
                "Drift: the picture after looping differs from the first execution's, so the times "
                "may not be the app's.%s%s",
                count ? " The marked stages draw over the result of the previous loop." : "", cure);
}

static bool warn_of_disturbed_figures(struct pt_summary *summary,
                                      const struct pt_summary_notes *notes)
{
    if (notes->too_few_clean)
        return WARN(summary,
                    "%s clean: %s used the device throughout. The times include disturbed samples "
                    "and are too long; stop it and profile again.",
                    summary->kept ? "Too few samples were" : "No sample was",
                    summary->other_program);
    /* Evidence has gaps, so among many disturbed samples a few will look clean by chance. */
    return 5 * summary->dropped_contended <= 4 * summary->samples.count ||
           WARN(summary,
                "Almost no sample was clean: %s used the device, and may have slowed the rest "
                "too. Stop it and profile again.",
                summary->other_program);
}

static bool warn_of_limits(struct pt_summary *summary, const struct pt_summary_notes *notes)
{
    const struct pt_profile *profile = summary->profile;
    bool ok = true;
    if (profile->gpu.is_cpu && profile->machine.has_gpu)
        ok = WARN(summary, "CPU DRIVER: %s",
                  profile->machine.android_api
                      ? "the frame ran on the CPU, as in an emulator, so its times say little "
                        "about a phone's GPU."
                      : "this machine has a GPU, but the frame ran on the CPU. "
                        "Install the GPU's Vulkan driver, or check access to /dev/dri.");
    if (profile->cut_off)
        ok = ok && WARN(summary, "The file is incomplete: it was cut off, and its last results "
                                 "are missing.");
    if (notes->untimed_because)
        ok = ok && WARN(summary, "Some work has no time, and is missing from Active: %s.",
                        notes->untimed_because);
    else if (isnan(summary->total.mean) &&
             profile->tasks[PT_TASK_TIMING].status.state == PT_TASK_DONE)
        ok = ok && WARN(summary, "The device gave no times for this frame.");
    if (profile->replays.count && !summary->stages.count)
        ok = ok && WARN(summary, "This frame has no render pass, dispatch or transfer. Try "
                                 "another with --frame.");
    struct pt_error of_clock;
    if (pt_clock_range_warns(&summary->clock, &of_clock))
        ok = ok && WARN(summary, "%s", of_clock.message);
    if (summary->shared > 0)
        ok = ok && WARN(summary,
                        "%s used the device too, for about %.0f%% of the time. The times may be "
                        "longer by that much, and their margins allow for it.",
                        summary->shared_with, 100 * summary->shared);
    if (summary->sound && 2 * summary->dropped_contended > summary->samples.count)
        ok = ok && WARN(summary, "Most samples were dropped, because %s used the device.",
                        summary->other_program);
    return ok;
}

static bool warn_of_missing_checks(struct pt_summary *summary, const struct pt_summary_notes *notes)
{
    const struct pt_profile *profile = summary->profile;
    if (profile->tasks[PT_TASK_TIMING].status.state == PT_TASK_RUNNING || !summary->samples.count)
        return true;
    bool ok = true;
    double precision = summary->total.margin / summary->total.mean;
    if (profile->settings.precision > 0 && precision > profile->settings.precision) {
        struct pt_error why = {"they still differ too much from each other"};
        if (summary->stamps_ns >= summary->total.margin)
            pt_error_set(&why, "timestamps on a CPU driver can cost that much");
        else if (summary->held && summary->launch_spread > profile->settings.precision / 4)
            pt_error_set(&why,
                         "a new launch on this device may differ by %.2g%%, and more loops do not "
                         "reduce that. Add --launches, lock the device's clocks, or compare with "
                         "`diff --remeasure`",
                         100 * PT_NORMAL_LIMIT * summary->launch_spread);
        else if (summary->wander > precision / 4)
            pt_error_set(&why,
                         "the device's speed changed by %.2g%% during the run, and more samples do "
                         "not reduce that. Lock its clocks, or compare with `diff --remeasure`",
                         100 * summary->wander);
        ok =
            WARN(summary,
                 "The margin of Total is %.3g%%, not the %.3g%% asked for: after %zu blocks of "
                 "loops, %s.",
                 100 * precision, 100 * profile->settings.precision, summary->replays, why.message);
    }
    if (!*summary->evidence)
        ok = ok && WARN(summary, "Could not check whether other programs used the GPU: %s.",
                        summary->unchecked_because ? summary->unchecked_because
                                                   : "its driver gives no usage figures");
    if (profile->tasks[PT_TASK_COUNTERS].status.state < PT_TASK_DONE)
        return ok;
    if (!notes->counts_compared)
        ok = ok && WARN(summary, "Could not check the counters for drift: there are none.");
    if (notes->varying_stage)
        ok = ok && WARN(summary,
                        "Could not fully check for drift: the counts of %s differ even between "
                        "executions from the same contents.",
                        notes->varying_stage);
    if (summary->picture == PT_PICTURE_UNCHECKED)
        ok = ok &&
             WARN(summary, "Could not check the picture for drift: %s.",
                  notes->pictures_vary ? "it differs even between executions from the same contents"
                                       : "there is none");
    return ok;
}

static bool warn_of_missing_counters(struct pt_summary *summary)
{
    const struct pt_profile *profile = summary->profile;
    struct pt_error missing = {""};
    PT_EACH (pattern, &profile->settings.counters) {
        bool found = false;
        PT_EACH (counter, &profile->counters)
            found |= pt_pattern_matches(*pattern, counter->id);
        if (!found)
            pt_error_append(&missing, "%s%s", *missing.message ? ", " : "", *pattern);
    }
    pt_text_clean(missing.message);
    return !*missing.message || profile->tasks[PT_TASK_COUNTERS].status.state != PT_TASK_DONE ||
           WARN(summary, "This device has no counter that matches %s.", missing.message);
}

static bool warn_of_no_sampling(struct pt_summary *summary)
{
    const struct pt_profile *profile = summary->profile;
    PT_EACH (replay, &profile->replays)
        if (replay->task == PT_TASK_COUNTERS && *replay->outcome.unsampled_because &&
            !replay->outcome.hardware_counters &&
            pt_patterns_want_hardware(&profile->settings.counters))
            return WARN(summary, "Could not record the GPU's own counters: %s.",
                        replay->outcome.unsampled_because);
    return true;
}

bool pt_add_warnings(struct pt_summary *summary, const struct pt_summary_notes *notes)
{
    if (!pass_on_notices(summary, PT_NOTICE_UNSOUND) || !warn_of_drift(summary, notes) ||
        !warn_of_disturbed_figures(summary, notes))
        return false;
    summary->sound = summary->warnings.count == 0 && !isnan(summary->total.mean);
    return warn_of_launch(summary) && warn_of_limits(summary, notes) &&
           warn_of_missing_checks(summary, notes) && warn_of_no_sampling(summary) &&
           warn_of_missing_counters(summary) && pass_on_notices(summary, PT_NOTICE_INFO);
}
