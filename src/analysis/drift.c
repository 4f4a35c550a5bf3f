/* Finds out whether the loops did other work than the first execution. Loops that had their
 * contents restored are judged apart from those that had not. */
#include "analysis/image_access.h"
#include "analysis/internal.h"

#include <string.h>

/* The counts of one work. */
struct ranges {
    double plain_low, plain_high, looped_low, looped_high;
};

/* Vertex reuse and early depth tests depend on timing, so most invocation counts are not exact on a
 * real GPU. */
double pt_count_slack(const char *id)
{
    if (strcmp(id, "input_vertices") == 0 || strcmp(id, "input_primitives") == 0 ||
        strcmp(id, "compute_invocations") == 0)
        return 0;
    return strcmp(id, "samples_passed") == 0 ? 0.001 : 0.02;
}

static void widen(struct ranges *ranges, const struct pt_counts *counts, bool looped)
{
    for (size_t i = 0; i < counts->values.count; i++) {
        struct ranges *of = &ranges[counts->first_work + i];
        double *low = looped ? &of->looped_low : &of->plain_low;
        double *high = looped ? &of->looped_high : &of->plain_high;
        *low = fmin(*low, counts->values.items[i]);
        *high = fmax(*high, counts->values.items[i]);
    }
}

/* Another launch may show another scene, so only one is judged: that of the counts, if any. */
static uint32_t judged_launch(const struct pt_profile *profile)
{
    PT_EACH (replay, &profile->replays)
        if (replay->job.mode == PT_MODE_STATISTICS)
            return replay->launch;
    return profile->replays.count ? profile->replays.items->launch : 0;
}

static bool is_evidence(const struct pt_profile *profile, const struct pt_replay *replay,
                        uint32_t launch, bool restored)
{
    return replay->launch == launch &&
           (!pt_replay_looped(profile, replay) || replay->job.restore == restored);
}

static void compare_counter(struct pt_summary *summary, struct pt_summary_notes *notes,
                            bool restored, const char *id, struct ranges *ranges)
{
    const struct pt_profile *profile = summary->profile;
    const uint32_t launch = judged_launch(profile);
    for (size_t i = 0; i < profile->works.count; i++)
        ranges[i] = (struct ranges){NAN, NAN, NAN, NAN};
    PT_EACH (replay, &profile->replays)
        PT_EACH (counts, &replay->counts)
            if (is_evidence(profile, replay, launch, restored) && strcmp(counts->counter, id) == 0)
                widen(ranges, counts, pt_replay_looped(profile, replay));
    PT_EACH (stage, &summary->stages) {
        const struct ranges *of = &ranges[pt_work_index(summary, stage->work)];
        const double spread = of->plain_high - of->plain_low,
                     slack = pt_count_slack(id) * of->plain_high;
        const double tolerance = 3 * spread + slack;
        notes->counts_compared |= !isnan(of->plain_low) && !isnan(of->looped_low);
        if (of->looped_low < of->plain_low - tolerance ||
            of->looped_high > of->plain_high + tolerance)
            summary->drift = stage->drift = true;
        else if (spread > slack)
            notes->varying_stage = stage->name;
    }
}

static enum pt_picture_check compare_pictures(const struct pt_profile *profile, bool restored,
                                              struct pt_summary_notes *notes)
{
    const uint32_t launch = judged_launch(profile);
    const struct pt_picture *plain = NULL;
    PT_EACH (replay, &profile->replays) {
        if (replay->launch == launch && replay->picture.width &&
            !pt_replay_looped(profile, replay)) {
            notes->pictures_vary |= plain && plain->hash != replay->picture.hash;
            plain = &replay->picture;
        }
    }
    enum pt_picture_check check = PT_PICTURE_UNCHECKED;
    PT_EACH (replay, &profile->replays) {
        if (!plain || notes->pictures_vary || !replay->picture.width ||
            !pt_replay_looped(profile, replay) || !is_evidence(profile, replay, launch, restored))
            continue;
        if (replay->picture.hash != plain->hash)
            return PT_PICTURE_DIFFERENT;
        check = PT_PICTURE_SAME;
    }
    return check;
}

/* Whether the stage loads an attachment that its segment has not begun afresh. */
static bool builds_on_last_loop(const struct pt_summary *summary, const struct pt_stage *stage)
{
    PT_EACH (loaded, &stage->work->attachments) {
        if (strcmp(loaded->load, "load") != 0 || strcmp(loaded->store, "store") != 0)
            continue;
        const struct pt_stage *begun = pt_image_access_last(
            summary, (struct pt_image_access){PT_ACCESS_BEGINS, loaded->image, NULL},
            (size_t)(stage - summary->stages.items));
        if (!begun || begun->work->segment != stage->work->segment)
            return true;
    }
    return false;
}

/* Marks the summary, and returns how many stages and pictures differ. */
static size_t judge(struct pt_summary *summary, struct pt_summary_notes *notes, bool restored,
                    struct ranges *ranges)
{
    summary->drift = notes->counts_compared = notes->suspects_only = false;
    notes->varying_stage = NULL;
    PT_EACH (stage, &summary->stages)
        stage->drift = false;
    PT_EACH (counter, &summary->profile->counters)
        if (!counter->hardware)
            compare_counter(summary, notes, restored, counter->id, ranges);
    summary->picture = compare_pictures(summary->profile, restored, notes);
    size_t differences = summary->picture == PT_PICTURE_DIFFERENT;
    PT_EACH (stage, &summary->stages)
        differences += stage->drift;
    if (differences && !summary->drift) {
        summary->drift = notes->suspects_only = true;
        PT_EACH (stage, &summary->stages)
            stage->drift = builds_on_last_loop(summary, stage);
    }
    return differences;
}

bool pt_find_drift(struct pt_summary *summary, struct pt_summary_notes *notes)
{
    struct ranges *ranges = calloc(summary->profile->works.count + 1, sizeof *ranges);
    if (!ranges)
        return false;
    PT_EACH (replay, &summary->profile->replays)
        notes->restoring_tried |=
            replay->job.restore && replay->job.loops && replay->job.mode == PT_MODE_STATISTICS;
    size_t left = notes->restoring_tried ? judge(summary, notes, true, ranges) : SIZE_MAX;
    summary->restoring_helps = judge(summary, notes, false, ranges) > left;
    if (!summary->samples.count)
        summary->restored = summary->restoring_helps;
    if (summary->restored)
        judge(summary, notes, true, ranges);
    free(ranges);
    return true;
}
