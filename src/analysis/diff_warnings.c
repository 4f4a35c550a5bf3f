/* What makes two frames hard to compare. Each step is false when out of memory. */
#include "analysis/diff.h"

#include <string.h>

#define WARN(diff, ...) pt_strings_add(&(diff)->warnings, __VA_ARGS__)

static bool differ(double a, double b, double share)
{
    return fabs(a - b) > share * fmax(a, b);
}

static bool has_warning(const struct pt_summary *summary, const char *text)
{
    PT_EACH (warning, &summary->warnings)
        if (strcmp(*warning, text) == 0)
            return true;
    return false;
}

static bool pass_on(struct pt_diff *diff, enum pt_side side)
{
    PT_EACH (warning, &diff->sides[side]->warnings) {
        bool shared = has_warning(diff->sides[!side], *warning);
        const char *whose = shared ? "Both" : side == PT_BEFORE ? "A" : "B";
        if (!(shared && side == PT_AFTER) && !WARN(diff, "%s: %s", whose, *warning))
            return false;
    }
    return true;
}

static bool warn_of_devices(struct pt_diff *diff)
{
    const struct pt_summary *before = diff->sides[PT_BEFORE], *after = diff->sides[PT_AFTER];
    const struct pt_profile *a = before->profile, *b = after->profile;
    const char *cure = diff->pairs ? "" : " --remeasure times both in the same way on one device.";
    bool ok = true;
    if (strcmp(a->gpu.model, b->gpu.model) != 0)
        ok = WARN(diff, "The devices differ: A ran on %s, and B on %s.%s", a->gpu.model,
                  b->gpu.model, cure);
    else if (strcmp(a->machine.name, b->machine.name) != 0)
        ok = WARN(diff, "The devices differ: A ran on %s, and B on %s.%s", a->machine.name,
                  b->machine.name, cure);
    else if (strcmp(a->gpu.driver, b->gpu.driver) == 0 && strcmp(a->gpu.serial, b->gpu.serial) != 0)
        ok = WARN(diff, "The devices differ: A and B ran on two GPUs of one model.%s", cure);
    if (strcmp(a->gpu.driver, b->gpu.driver) != 0)
        ok = ok && WARN(diff, "The drivers differ: A used %s, and B %s.%s", a->gpu.driver,
                        b->gpu.driver, cure);
    if (differ(before->clock_mhz, after->clock_mhz, 0.02))
        ok = ok && WARN(diff, "The GPU's clocks differ: %.0f MHz for A, and %.0f MHz for B.",
                        before->clock_mhz, after->clock_mhz);
    diff->unlike |= a->settings.isolate != b->settings.isolate;
    if (a->settings.isolate != b->settings.isolate)
        ok = ok && WARN(diff, "The methods differ: only %s was measured with --isolate.%s",
                        a->settings.isolate ? "A" : "B", cure);
    return ok;
}

/* Where a side was timed, which for later work is not where its profile was made. */
static const struct pt_held *timed_launch(const struct pt_summary *summary)
{
    const uint32_t launch = summary->samples.count ? summary->samples.items->launch : 0;
    return launch && summary->held ? &summary->profile->launches.items[launch - 1] : summary->held;
}

struct pt_timing_method pt_timing_method_of(const struct pt_summary *summary)
{
    const struct pt_held *held = timed_launch(summary);
    const bool in_app = held && held->source == PT_SOURCE_APP;
    return (struct pt_timing_method){in_app, in_app && held->under_capture};
}

static bool warn_of_sources(struct pt_diff *diff)
{
    bool in_app[PT_SIDES], under_capture[PT_SIDES];
    for (size_t s = 0; s < PT_SIDES; s++) {
        const struct pt_timing_method method = pt_timing_method_of(diff->sides[s]);
        in_app[s] = method.in_app;
        under_capture[s] = method.under_capture;
    }
    diff->unlike |= in_app[PT_BEFORE] != in_app[PT_AFTER];
    if (in_app[PT_BEFORE] != in_app[PT_AFTER])
        return WARN(diff, "The methods differ: %s was timed in the app, and %s in a replay.",
                    in_app[PT_BEFORE] ? "A" : "B", in_app[PT_BEFORE] ? "B" : "A");
    return under_capture[PT_BEFORE] == under_capture[PT_AFTER] ||
           WARN(diff,
                "The methods differ: only %s ran under the capture layer, which can change how "
                "images are stored. Give --no-capture to both, or to neither.",
                under_capture[PT_BEFORE] ? "A" : "B");
}

static bool warn_of_scenes(struct pt_diff *diff)
{
    const double slack = 0.02;
    double draws[PT_SIDES] = {0}, vertices[PT_SIDES] = {NAN, NAN};
    for (size_t s = 0; s < PT_SIDES; s++) {
        size_t index = pt_counter_index(diff->sides[s], "input_vertices");
        if (index != PT_UNMATCHED && !diff->sides[s]->counters.items[index].partial)
            vertices[s] = diff->sides[s]->counters.items[index].value.mean;
        PT_EACH (stage, &diff->sides[s]->stages)
            draws[s] += stage->work->draws;
    }
    bool by_vertices = differ(vertices[PT_BEFORE], vertices[PT_AFTER], slack);
    const double *counts = by_vertices ? vertices : draws;
    return !differ(counts[PT_BEFORE], counts[PT_AFTER], slack) ||
           WARN(diff,
                "These may be different scenes: A has %.0f %s, and B %.0f. If your change did not "
                "cause that, take the same frame in both.",
                counts[PT_BEFORE], by_vertices ? "vertices" : "draws", counts[PT_AFTER]);
}

bool pt_diff_warn(struct pt_diff *diff)
{
    bool a = diff->sides[PT_BEFORE]->sound, b = diff->sides[PT_AFTER]->sound;
    return (!diff->disturbed ||
            WARN(diff, "Other programs used the device in almost every pair, so passtime cannot "
                       "say what is faster or slower. Stop them, and compare again.")) &&
           ((a && b) || WARN(diff, "%s unsound, so passtime cannot say what is faster or slower.",
                             a   ? "B is"
                             : b ? "A is"
                                 : "A and B are")) &&
           warn_of_devices(diff) && warn_of_sources(diff) && warn_of_scenes(diff) &&
           pass_on(diff, PT_BEFORE) && pass_on(diff, PT_AFTER);
}
