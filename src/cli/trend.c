#include "report/trend.h"
#include "base/signals.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "store/store.h"
#include "tui/trend/trend.h"

struct opened {
    struct pt_profile *profile;
    struct pt_summary *summary;
};

static bool open_profile(const char *path, struct opened *opened, struct pt_error *err)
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

static bool open_all(const struct pt_request *request, struct opened *opened,
                     struct pt_trend *trend, struct pt_error *err)
{
    for (size_t i = 0; i < request->operand_count; i++) {
        const char *path = request->operands[i];
        if (!open_profile(path, &opened[i], err))
            return false;
        if (opened[i].summary->stages.count * request->operand_count > PT_TREND_MOST_CELLS)
            return PT_FAIL(err,
                           "%s has %zu stages, and a trend holds at most %d rows times profiles; "
                           "name fewer profiles",
                           path, opened[i].summary->stages.count, PT_TREND_MOST_CELLS);
        if (!PT_APPEND(&trend->columns,
                       (struct pt_trend_column){.summary = opened[i].summary, .file = path}))
            return PT_FAIL_MEMORY(err);
    }
    return true;
}

static bool show(const struct pt_trend *trend, const struct pt_output *output, struct pt_error *err)
{
    bool made = true;
    if (!output->batch)
        return pt_signals_start(err) && pt_tui_trend(trend, output->report.ascii, err);
    if (output->report.format == PT_FORMAT_CSV)
        pt_trend_write_csv(trend, stdout);
    else if (output->report.format == PT_FORMAT_JSON)
        made = pt_trend_write_json(trend, stdout);
    else
        made = pt_trend_write_table(trend, &output->report, stdout);
    if (fflush(stdout) != 0 || ferror(stdout))
        return PT_FAIL_ERRNO(err, "cannot write the report");
    return made || PT_FAIL_MEMORY(err);
}

static enum pt_exit run(struct pt_request *request)
{
    const size_t count = request->operand_count;
    if (!count)
        return pt_cli_misuse(&pt_trend_command, "name the profiles, the oldest first");
    const struct pt_output output = pt_output_of(request);
    struct opened *opened = calloc(count, sizeof *opened);
    struct pt_trend trend = {0};
    struct pt_error err;
    const bool ok = (count <= PT_TREND_MOST_PROFILES ||
                     PT_FAIL(&err, "a trend holds at most %d profiles, and these are %zu",
                             PT_TREND_MOST_PROFILES, count)) &&
                    (opened || PT_FAIL_MEMORY(&err)) && open_all(request, opened, &trend, &err) &&
                    pt_trend_build(&trend, &err) && show(&trend, &output, &err);
    pt_trend_free(&trend);
    for (size_t i = 0; opened && i < count; i++) {
        pt_summary_free(opened[i].summary);
        pt_profile_free(opened[i].profile);
    }
    free(opened);
    return ok ? PT_EXIT_DONE : pt_cli_fail(&err);
}

const struct pt_command pt_trend_command = {
    .name = "trend",
    .summary = "follow each stage and counter over many profiles",
    .user = PT_FOR_TREND,
    .operands = PT_OPERANDS_PROFILES,
    .run = run,
    .usages = {"[OPTIONS] FILE..."},
    .about = "Shows a row for each stage and counter, and a column for each profile, in the order "
             "given. It marks each row's first step that is beyond the margins, and Enter opens "
             "that comparison. Profiles of different devices are never compared.",
    .examples = {"monday.passtime tuesday.passtime today.passtime",
                 "builds/*.passtime --format markdown"},
};
