#include "tui/home/profile_info.h"

#include "analysis/frames.h"
#include "model/text.h"
#include "report/comparison.h"
#include "report/wording.h"
#include "store/store.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static void copy_text(char *to, size_t size, const char *text)
{
    snprintf(to, size, "%.*s", (int)size - 1, text);
    pt_text_clean(to);
}

struct pt_profile_info pt_profile_info_failure(const char *reason)
{
    struct pt_profile_info info = {.state = PT_PROFILE_INFO_FAILED};
    copy_text(info.about, sizeof info.about, reason);
    return info;
}

static struct pt_profile_info info_of(const struct pt_summary *summary)
{
    const struct pt_profile *profile = summary->profile;
    struct pt_profile_info info = {.state = PT_PROFILE_INFO_READ,
                                   .created = (time_t)profile->settings.created_unix_s,
                                   .total = summary->total,
                                   .sound = summary->sound,
                                   .complete = pt_profile_complete(profile)};
    struct pt_line about = pt_say_frame(profile);
    if (*profile->gpu.model)
        pt_line_add(&about, ", on %s", profile->gpu.model);
    copy_text(info.app, sizeof info.app, pt_say_app(profile).text);
    copy_text(info.machine, sizeof info.machine, profile->machine.name);
    copy_text(info.about, sizeof info.about, about.text);
    return info;
}

/* The list shows the path already, and has little room. */
static const char *cause_of(const struct pt_error *err, const char *path)
{
    const char *named = strstr(err->message, path);
    return named && strncmp(named + strlen(path), ": ", 2) == 0 ? named + strlen(path) + 2
                                                                : err->message;
}

/* Its frame time is the median, which has no margin. */
static void describe_trace(struct pt_profile_info *info, const struct pt_profile *profile)
{
    const struct pt_trace *trace = &profile->trace;
    const struct pt_frame_figures figures = pt_frames_of_window(pt_frames_main_window(trace));
    struct pt_line about = pt_line_of(
        "%s profile of %.1f s, %" PRIu64 " frames", pt_profile_kind_names[profile->settings.kind],
        (double)(trace->last_ns - trace->first_ns) / 1e9, figures.count);
    if (*profile->gpu.model)
        pt_line_add(&about, ", on %s", profile->gpu.model);
    copy_text(info->about, sizeof info->about, about.text);
    info->kind = profile->settings.kind;
    info->total = (struct pt_estimate){.mean = figures.percentiles_ns[PT_P50]};
    info->sound = true;
}

static struct pt_profile_info read_comparison(const char *path)
{
    struct pt_error err;
    struct pt_comparison *comparison = pt_comparison_open(path, NULL, &err);
    if (!comparison)
        return pt_profile_info_failure(cause_of(&err, path));
    const struct pt_diff *diff = comparison->diff;
    struct pt_profile_info info = info_of(diff->sides[PT_AFTER]);
    const struct pt_diff_cells total = pt_say_difference(&diff->total, true);
    const bool unclear = diff->total.judgement == PT_NO_CLEAR_CHANGE;
    info.sound = diff->sound;
    copy_text(info.change, sizeof info.change,
              pt_line_of("diff %s", unclear ? "unclear" : total.text[PT_COLUMN_CHANGE]).text);
    copy_text(info.about, sizeof info.about,
              pt_line_of("A comparison. %s", pt_say_result(diff, true).text).text);
    struct stat status;
    if (stat(path, &status) == 0)
        info.created = status.st_mtime;
    pt_comparison_close(comparison);
    return info;
}

struct pt_profile_info pt_profile_info_read(const char *path)
{
    if (pt_store_is_comparison(path))
        return read_comparison(path);
    struct pt_error err = {"out of memory"};
    struct pt_profile *profile = pt_store_load(path, &err);
    struct pt_summary *summary = profile ? pt_summary_new(profile) : NULL;
    struct pt_profile_info info =
        summary ? info_of(summary) : pt_profile_info_failure(cause_of(&err, path));
    if (summary && profile->settings.kind != PT_KIND_FRAME)
        describe_trace(&info, profile);
    pt_summary_free(summary);
    pt_profile_free(profile);
    return info;
}
