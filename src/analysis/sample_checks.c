/* docs/sample.md states the answers. */
#include "analysis/sample_checks.h"

#include "analysis/summary.h"
#include "base/clock.h"

#include <math.h>
#include <string.h>

enum {
    SHADOW = 1, /* the work before it is the submit */
    SCENE,
    BLOOM,
    POST,
    COPY,
    WORKS,
    WIDTH = 640,
    HEIGHT = 360,
};

static const struct {
    const char *label;
    enum pt_work_kind kind;
} stages[WORKS] = {
    [SHADOW] = {"Shadow", PT_WORK_RENDER}, [SCENE] = {"Scene", PT_WORK_RENDER},
    [BLOOM] = {"Bloom", PT_WORK_COMPUTE},  [POST] = {"Post", PT_WORK_RENDER},
    [COPY] = {"Copy", PT_WORK_TRANSFER},
};

bool pt_sample_check_stages(const struct pt_profile *profile, struct pt_error *found)
{
    const struct pt_replay *replay = PT_LAST(&profile->replays);
    PT_EACH (notice, &replay->notices)
        if (notice->kind == PT_NOTICE_UNSOUND)
            return PT_FAIL(found, "%s", notice->text);
    if (profile->works.count != WORKS)
        return PT_FAIL(found, "the sample has %d submits and stages, and its frame had %zu", WORKS,
                       profile->works.count);
    for (size_t i = SHADOW; i < WORKS; i++) {
        const struct pt_work *work = &profile->works.items[i];
        if (work->kind != stages[i].kind || !work->labels.count ||
            strcmp(PT_LAST(&work->labels)->name, stages[i].label) != 0)
            return PT_FAIL(found, "the frame's stage %zu is not the sample's %s", i,
                           stages[i].label);
    }
    const pt_bytes *rgb = &replay->rgb;
    if (replay->picture.width != WIDTH || replay->picture.height != HEIGHT || !rgb->count)
        return PT_FAIL(found, "the frame gave no picture of %dx%d", WIDTH, HEIGHT);
    if (memcmp(rgb->items, rgb->items + 3, rgb->count - 3) == 0)
        return PT_FAIL(found, "the frame's picture is blank");
    pt_error_set(found, "the sample's %d stages and its picture came back", WORKS - SHADOW);
    return true;
}

/* The host's clock runs from before the submit until after the wait, so the GPU's time can never be
 * longer. It can be shorter by the cost of both, which the quickest loop bounds. Together, that
 * shows up a wrong timestampPeriod. */
bool pt_sample_check_times(const struct pt_profile *profile, struct pt_error *found)
{
    const double overhead_ns = 2 * PT_MS;
    double best_share = 0, best_ns = 0, best_wall_ns = 0;
    PT_EACH (stamps, &PT_LAST(&profile->replays)->stamps) {
        double total_ns = 0, wall_ns = (double)stamps->wall_ns;
        for (size_t i = SHADOW; i < WORKS; i++) {
            if (i >= stamps->end_ns.count || stamps->end_ns.items[i] == PT_NO_STAMP ||
                stamps->end_ns.items[i] < stamps->start_ns.items[i] ||
                (i == SCENE && stamps->end_ns.items[i] == stamps->start_ns.items[i]))
                return PT_FAIL(found, "%s did not end after it began", stages[i].label);
            total_ns = fmax(total_ns, (double)stamps->end_ns.items[i]);
        }
        if (total_ns > 1.05 * wall_ns)
            return PT_FAIL(found,
                           "the GPU's clock gave %.2f ms for a frame that was over in %.2f ms",
                           total_ns / PT_MS, wall_ns / PT_MS);
        if ((total_ns + overhead_ns) / wall_ns > best_share) {
            best_share = (total_ns + overhead_ns) / wall_ns;
            best_ns = total_ns;
            best_wall_ns = wall_ns;
        }
    }
    pt_error_set(found, "a frame took %.2f ms by the GPU's clock and %.2f ms by the CPU's",
                 best_ns / PT_MS, best_wall_ns / PT_MS);
    return best_share > 0.5;
}

static const struct pt_counts *counts_of(const struct pt_profile *profile, const char *counter)
{
    PT_EACH (counts, &PT_LAST(&profile->replays)->counts)
        if (strcmp(counts->counter, counter) == 0)
            return counts;
    return NULL;
}

static bool has_value(const struct pt_counts *counts)
{
    PT_EACH (value, &counts->values)
        if (!isnan(*value))
            return true;
    return false;
}

const char *pt_sample_check_absence(const struct pt_profile *profile, const char *counter)
{
    const char *because = "";
    if (counter) {
        const struct pt_counts *counts = counts_of(profile, counter);
        if (counts && has_value(counts))
            return NULL;
        because = counts ? counts->absent_because : "";
    }
    PT_EACH (stamps, &PT_LAST(&profile->replays)->stamps) {
        PT_EACH (end_ns, &stamps->end_ns)
            if (*end_ns != PT_NO_STAMP)
                return NULL;
        because = stamps->absent_because;
    }
    return *because ? because : "the driver gave none";
}

bool pt_sample_check_counts(const struct pt_profile *profile, struct pt_error *found)
{
    static const struct {
        const char *counter;
        size_t work;
        double value;
    } known[] = {
        {"input_vertices", SHADOW, 7131},
        {"input_vertices", SCENE, 7131},
        {"input_vertices", POST, 3},
        {"compute_invocations", BLOOM, 15360},
        {"samples_passed", POST, WIDTH * HEIGHT},
    };
    size_t right = 0;
    for (size_t i = 0; i < PT_COUNT(known); i++) {
        const struct pt_counts *counts = counts_of(profile, known[i].counter);
        if (!counts || known[i].work >= counts->values.count ||
            isnan(counts->values.items[known[i].work]))
            continue;
        double value = counts->values.items[known[i].work];
        if (value != known[i].value)
            return PT_FAIL(found, "%s has %.0f %s, and the driver counted %.0f",
                           stages[known[i].work].label, known[i].value, known[i].counter, value);
        right++;
    }
    pt_error_set(found, "%zu known counts came out exactly", right);
    return right > 0;
}

bool pt_sample_check_hardware(const struct pt_profile *profile, struct pt_error *found)
{
    const struct pt_replay *replay = PT_LAST(&profile->replays);
    size_t measured = 0;
    PT_EACH (counter, &profile->counters) {
        const struct pt_counts *counts = counts_of(profile, counter->id);
        measured += counter->hardware && counts && has_value(counts);
    }
    if (!measured)
        return PT_FAIL(found, "%s",
                       replay->notices.count ? PT_LAST(&replay->notices)->text
                                             : "the driver gave no value for any stage");
    pt_error_set(found, "%zu counters gave values, which have no known answers", measured);
    return true;
}

bool pt_sample_check_sampled(const struct pt_profile *profile, struct pt_error *found)
{
    const char *because = PT_LAST(&profile->replays)->outcome.unsampled_because;
    struct pt_summary *summary = pt_summary_new(profile);
    size_t measured = 0, zeroes = 0;
    if (!summary)
        return PT_FAIL_MEMORY(found);
    PT_EACH (of, &summary->counters) {
        measured += of->counter->sampling && of->value.mean > 0;
        zeroes += of->counter->sampling && of->value.mean == 0;
        because = of->counter->sampling && !*because ? of->because : because;
    }
    if (measured)
        pt_error_set(found, "%zu counters of Perfetto's gave values, which have no known answers",
                     measured);
    else
        pt_error_set(found, "%s",
                     *because && !zeroes ? because : "the driver's counters were all zero");
    pt_summary_free(summary);
    return measured;
}

bool pt_sample_check_gl_picture(const struct pt_profile *profile, struct pt_error *found)
{
    const struct pt_replay *replay = PT_LAST(&profile->replays);
    const size_t centre =
        (size_t)replay->picture.height / 2 * replay->picture.width + replay->picture.width / 2;
    if (!replay->rgb.count || memcmp(replay->rgb.items, "\0\0\0", 3) != 0 ||
        memcmp(replay->rgb.items + 3 * centre, "\0\377\0", 3) != 0)
        return PT_FAIL(found, "the picture did not show the green triangle that was drawn");
    pt_error_set(found, "a frame drawn through Zink was held, and had the right picture");
    return true;
}
