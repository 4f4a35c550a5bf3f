#include "analysis/same_frame.h"

#include "analysis/internal.h"

#include <string.h>

/* As reports number it: without the submits. */
static struct pt_error name_stage(const struct pt_profile *profile, size_t index)
{
    const pt_labels *labels = &profile->works.items[index].labels;
    struct pt_error name;
    size_t id = 0;
    for (size_t i = 0; i < index; i++)
        id += profile->works.items[i].kind != PT_WORK_SUBMIT;
    pt_error_set(&name, "stage %zu", id);
    if (labels->count)
        pt_error_append(&name, " (%.60s)", PT_LAST(labels)->name);
    return name;
}

/* Sets of ids, since the numbers of pipelines depend on who counted them. */
static bool list_shaders(const struct pt_profile *profile, const struct pt_work *work,
                         struct pt_map *ids)
{
    PT_EACH (number, &work->pipelines) {
        const struct pt_pipeline *pipeline = pt_profile_pipeline(profile, *number);
        for (size_t i = 0; pipeline && i < pipeline->shaders.count; i++)
            if (!pt_map_put(ids, strtoull(pipeline->shaders.items[i].id, NULL, 16) | 1ULL << 63,
                            &pipeline->shaders.items[i]))
                return false;
    }
    return true;
}

/* The id of a shader that the work uses in `profile` and not in `other`; NULL if there is none. */
static const char *lacking_shader(const struct pt_profile *profile, const struct pt_profile *other,
                                  size_t index)
{
    struct pt_map theirs = {0};
    const char *id = list_shaders(other, &other->works.items[index], &theirs) ? NULL : "?";
    PT_EACH (number, &profile->works.items[index].pipelines) {
        const struct pt_pipeline *pipeline = pt_profile_pipeline(profile, *number);
        for (size_t i = 0; !id && pipeline && i < pipeline->shaders.count; i++)
            if (!pt_map_get(&theirs,
                            strtoull(pipeline->shaders.items[i].id, NULL, 16) | 1ULL << 63))
                id = pipeline->shaders.items[i].id;
    }
    pt_map_free(&theirs, NULL);
    return id;
}

bool pt_same_stages(const struct pt_profile *was, const struct pt_profile *is,
                    struct pt_error *difference)
{
    if (was->works.count && was->works.count != is->works.count)
        return PT_FAIL(difference, "it has %zu submits and stages, not %zu", is->works.count,
                       was->works.count);
    for (size_t i = 0; i < was->works.count; i++) {
        const enum pt_work_kind before = was->works.items[i].kind, now = is->works.items[i].kind;
        if (before != now)
            return PT_FAIL(difference, "its %s is of the kind %s, not %s",
                           name_stage(was, i).message, pt_work_kind_names[now],
                           pt_work_kind_names[before]);
        const char *gone = lacking_shader(was, is, i), *added = lacking_shader(is, was, i);
        if (gone || added)
            return PT_FAIL(difference, "its %s %s the shader %s", name_stage(was, i).message,
                           gone ? "lacks" : "also has", gone ? gone : added);
    }
    return true;
}

static bool is_first_execution(const struct pt_profile *profile, const struct pt_replay *replay)
{
    return replay->launch <= 1 && !pt_replay_looped(profile, replay);
}

struct range {
    double low, high;
};

static void find_ranges(const struct pt_profile *profile, const char *id, struct range *ranges)
{
    for (size_t i = 0; i < profile->works.count; i++)
        ranges[i] = (struct range){NAN, NAN};
    PT_EACH (replay, &profile->replays) {
        PT_EACH (counts, &replay->counts) {
            if (!is_first_execution(profile, replay) || strcmp(counts->counter, id) != 0)
                continue;
            for (size_t i = 0; i < counts->values.count; i++) {
                struct range *range = &ranges[counts->first_work + i];
                range->low = fmin(range->low, counts->values.items[i]);
                range->high = fmax(range->high, counts->values.items[i]);
            }
        }
    }
}

static bool same_counts(const struct pt_profile *was, const struct pt_profile *is,
                        const struct pt_counter *counter, struct range *ranges,
                        struct pt_error *difference)
{
    const struct range *before = ranges, *now = ranges + was->works.count;
    find_ranges(was, counter->id, ranges);
    find_ranges(is, counter->id, ranges + was->works.count);
    for (size_t i = 0; i < was->works.count; i++) {
        const double spread = before[i].high - before[i].low;
        const double slack = pt_count_slack(counter->id) * before[i].high;
        const double tolerance = 3 * spread + slack;
        if (was->works.items[i].kind != PT_WORK_SUBMIT && spread <= slack &&
            (now[i].low < before[i].low - tolerance || now[i].high > before[i].high + tolerance))
            return PT_FAIL(difference, "its %s has %.0f %s, not %.0f", name_stage(was, i).message,
                           now[i].high, counter->id, before[i].high);
    }
    return true;
}

/* NULL if there is none, or if it did not repeat. */
static const struct pt_picture *steady_picture(const struct pt_profile *profile)
{
    const struct pt_picture *picture = NULL;
    PT_EACH (replay, &profile->replays) {
        if (!is_first_execution(profile, replay) || !replay->picture.width)
            continue;
        if (picture && picture->hash != replay->picture.hash)
            return NULL;
        picture = &replay->picture;
    }
    return picture;
}

static bool same_picture(const struct pt_profile *was, const struct pt_profile *is,
                         struct pt_error *difference)
{
    const struct pt_picture *before = steady_picture(was), *now = steady_picture(is);
    if (!before || !now || before->hash == now->hash)
        return true;
    if (before->width != now->width || before->height != now->height)
        return PT_FAIL(difference, "its picture has %ux%u pixels, not %ux%u", now->width,
                       now->height, before->width, before->height);
    return PT_FAIL(difference, "it draws another picture");
}

bool pt_same_first_execution(const struct pt_profile *was, const struct pt_profile *is,
                             struct pt_error *difference)
{
    if (!was->works.count)
        return true;
    for (size_t i = 0; i < was->works.count; i++)
        if (was->works.items[i].draws != is->works.items[i].draws)
            return PT_FAIL(difference, "its %s has %u draws, not %u", name_stage(was, i).message,
                           is->works.items[i].draws, was->works.items[i].draws);
    struct range *ranges = calloc(2 * was->works.count, sizeof *ranges);
    bool same = ranges || PT_FAIL_MEMORY(difference);
    PT_EACH (counter, &was->counters)
        same = same && (counter->hardware || same_counts(was, is, counter, ranges, difference));
    free(ranges);
    return same && same_picture(was, is, difference);
}

bool pt_has_first_execution(const struct pt_profile *profile)
{
    PT_EACH (replay, &profile->replays)
        if (is_first_execution(profile, replay) && (replay->counts.count || replay->picture.width))
            return true;
    return false;
}
