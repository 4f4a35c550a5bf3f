#include "cli/open_trend.h"

#include "store/store.h"

static bool open_profile(const char *path, struct pt_opened_frame *opened, struct pt_error *err)
{
    opened->profile = pt_store_load(path, err);
    if (!opened->profile)
        return false;
    const enum pt_profile_kind kind = opened->profile->settings.kind;
    if (kind != PT_KIND_FRAME)
        return PT_FAIL(err,
                       "%s is a %s profile, and a trend needs frame profiles; `passtime frame` "
                       "makes one",
                       path, pt_profile_kind_names[kind]);
    /* A trend shows no pictures, and they are most of a profile. */
    PT_EACH (replay, &opened->profile->replays)
        PT_VEC_FREE(&replay->rgb);
    opened->summary = pt_summary_new(opened->profile);
    return opened->summary || PT_FAIL_MEMORY(err);
}

bool pt_cli_open_trend(const struct pt_request *request, struct pt_opened_trend *out,
                       struct pt_error *err)
{
    const size_t count = request->operand_count;
    *out = (struct pt_opened_trend){0};
    if (count > PT_TREND_MOST_PROFILES)
        return PT_FAIL(err, "a trend holds at most %d profiles, and these are %zu",
                       PT_TREND_MOST_PROFILES, count);
    for (size_t i = 0; i < count; i++) {
        const char *path = request->operands[i];
        if (!PT_APPEND(&out->frames, (struct pt_opened_frame){0}))
            return PT_FAIL_MEMORY(err);
        if (!open_profile(path, PT_LAST(&out->frames), err))
            return false;
        const struct pt_summary *summary = PT_LAST(&out->frames)->summary;
        if (summary->stages.count * count > PT_TREND_MOST_CELLS)
            return PT_FAIL(err,
                           "%s has %zu stages, and a trend holds at most %d rows times profiles; "
                           "name fewer profiles",
                           path, summary->stages.count, PT_TREND_MOST_CELLS);
        if (!PT_APPEND(&out->trend.columns,
                       (struct pt_trend_column){.summary = summary, .file = path}))
            return PT_FAIL_MEMORY(err);
    }
    return pt_trend_build(&out->trend, err);
}

void pt_cli_close_trend(struct pt_opened_trend *opened)
{
    pt_trend_free(&opened->trend);
    PT_EACH (frame, &opened->frames) {
        pt_summary_free(frame->summary);
        pt_profile_free(frame->profile);
    }
    PT_VEC_FREE(&opened->frames);
}
