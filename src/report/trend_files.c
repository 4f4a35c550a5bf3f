/* Reads a trend's profiles. */
#include "report/trend.h"
#include "store/inputs.h"
#include "store/store.h"

/* A trend shows no pictures, and they are most of a profile. */
static void drop_pictures(struct pt_profile *profile)
{
    PT_EACH (replay, &profile->replays)
        PT_VEC_FREE(&replay->rgb);
    PT_EACH (thumbnail, &profile->thumbnails)
        pt_record_free(PT_RECORD(THUMBNAIL, .thumbnail = *thumbnail));
    PT_VEC_FREE(&profile->thumbnails);
}

static bool add_column(struct pt_trend *trend, const char *path, struct pt_error *err)
{
    struct pt_profile *profile = pt_store_load(path, err);
    if (!profile)
        return false;
    pt_inputs_add(path, "a profile of the trend");
    drop_pictures(profile);
    const enum pt_profile_kind kind = profile->settings.kind;
    struct pt_summary *summary = kind == PT_KIND_FRAME ? pt_summary_new(profile) : NULL;
    if (summary &&
        PT_APPEND(&trend->columns, (struct pt_trend_column){.summary = summary, .file = path}))
        return true;
    pt_summary_free(summary);
    pt_profile_free(profile);
    return kind == PT_KIND_FRAME
               ? PT_FAIL_MEMORY(err)
               : PT_FAIL(err,
                         "%s is a %s profile, and a trend needs frame profiles; `passtime frame` "
                         "makes one",
                         path, pt_profile_kind_names[kind]);
}

bool pt_trend_open(struct pt_trend *trend, char *const *paths, size_t count, struct pt_error *err)
{
    *trend = (struct pt_trend){0};
    if (count > PT_TREND_MOST_PROFILES)
        return PT_FAIL(err, "a trend holds at most %d profiles, and these are %zu",
                       PT_TREND_MOST_PROFILES, count);
    for (size_t i = 0; i < count; i++) {
        if (!add_column(trend, paths[i], err))
            return false;
        const size_t stages = PT_LAST(&trend->columns)->summary->stages.count;
        if (stages * count > PT_TREND_MOST_CELLS)
            return PT_FAIL(err,
                           "%s has %zu stages, and a trend holds at most %d rows times profiles; "
                           "name fewer profiles",
                           paths[i], stages, PT_TREND_MOST_CELLS);
    }
    return pt_trend_build(trend, err);
}

void pt_trend_close(struct pt_trend *trend)
{
    PT_EACH (column, &trend->columns) {
        struct pt_profile *profile = (struct pt_profile *)column->summary->profile;
        pt_summary_free((struct pt_summary *)column->summary);
        pt_profile_free(profile);
    }
    pt_trend_free(trend);
}
