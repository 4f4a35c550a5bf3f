#include "report/wording.h"

#include "base/file.h"
#include "base/text.h"
#include "model/private.h"
#include "model/text.h"

#include <string.h>

struct pt_line pt_say_bytes(double bytes)
{
    static const char *const units[] = {"bytes", "kB", "MB", "GB"};
    size_t unit = 0;
    for (; bytes >= 999.5 && unit + 1 < PT_COUNT(units); unit++)
        bytes /= 1000;
    return bytes == 0 ? pt_line_of("nothing") : pt_line_of("%.3g %s", bytes, units[unit]);
}

struct pt_line pt_say_raw(const char *text)
{
    struct pt_line line = pt_line_of("%s", text);
    pt_text_clean(line.text);
    return line;
}

struct pt_line pt_say_app(const struct pt_profile *profile)
{
    const struct pt_target *target = &profile->settings.target;
    if (*profile->capture.app)
        return pt_say_raw(profile->capture.app);
    if (pt_profile_is_of_app(profile) && (*target->process || target->sample))
        return pt_say_raw(*target->process ? target->process : "sample");
    if (target->sample)
        return pt_say_raw("passtime-sample");
    if (!target->argv.count && profile->settings.kind == PT_KIND_LIVE && target->live)
        return pt_say_raw("foreground app");
    const char *path = target->argv.count ? target->argv.items[0] : target->capture;
    if (target->argv.count && *path)
        return pt_say_raw(pt_app_short_name(path).text);
    return pt_say_raw(*path ? pt_path_base(path) : "unknown app");
}

struct pt_line pt_say_frame(const struct pt_profile *profile)
{
    struct pt_line line = pt_say_app(profile);
    const struct pt_submits submits = pt_profile_submits(profile);
    if (submits.first)
        pt_line_add(&line, ", submits %u-%u", submits.first, submits.last);
    else if (pt_profile_frame(profile))
        pt_line_add(&line, ", frame %u", pt_profile_frame(profile));
    return line;
}

struct pt_line pt_say_harm(const char *because)
{
    return pt_line_of("Measuring may have changed the app's images or buffers: %s.", because);
}

struct pt_line pt_say_source(const struct pt_summary *summary)
{
    const struct pt_held *held = summary->profile->launches.items;
    struct pt_line line = {""};
    if (!summary->held)
        return line;
    if (held->source == PT_SOURCE_APP)
        line = pt_line_of("process %s (pid %u)", held->process, held->pid);
    if (held->source == PT_SOURCE_APP && held->window)
        pt_line_add(&line, ", window %u (%ux%u)", held->window, held->width, held->height);
    if (summary->held->source == PT_SOURCE_REPLAY)
        pt_line_add(&line, "%sa replay of the capture", *line.text ? "; timed in " : "");
    if (summary->launches > 1)
        pt_line_add(&line, ", %zu launches", summary->launches);
    return line;
}

struct pt_line pt_say_samples(const struct pt_summary *summary)
{
    if (summary->samples.count == 0)
        return pt_line_of("none taken");
    struct pt_line line = pt_line_of("%zu/%zu kept", summary->kept, summary->samples.count);
    const char *separator = " (";
    if (summary->dropped_contended) {
        pt_line_add(&line, " (%zu disturbed by %s", summary->dropped_contended,
                    summary->other_program);
        separator = ", ";
    }
    if (summary->dropped_outlier)
        pt_line_add(&line, "%s%zu outlier%s", separator, summary->dropped_outlier,
                    pt_plural(summary->dropped_outlier));
    if (summary->dropped_contended || summary->dropped_outlier)
        pt_line_add(&line, ")");
    if (!*summary->evidence)
        pt_line_add(&line, "; could not check for other programs");
    return line;
}

struct pt_line pt_say_method(const struct pt_summary *summary)
{
    struct pt_line line = {""};
    if (summary->segments > 1)
        pt_line_add(&line, "sum of %u segments", summary->segments);
    if (summary->profile->settings.isolate)
        pt_line_add(&line, "%sstages isolated", *line.text ? ", " : "");
    if (summary->restored)
        pt_line_add(&line, "%scontents restored", *line.text ? ", " : "");
    return line;
}

const char *pt_say_state(enum pt_task_state state, bool live)
{
    return !live && state < PT_TASK_DONE ? "unfinished" : pt_task_state_names[state];
}

struct pt_line pt_say_task(const struct pt_profile *profile, enum pt_task_id task, bool live)
{
    const struct pt_task_status *status = &profile->tasks[task].status;
    return pt_line_of("%s %s%s%s", pt_task_names[task], pt_say_state(status->state, live),
                      *status->message ? ": " : "", pt_public_message(status->message).message);
}

const char *pt_say_percent(const struct pt_counter *counter)
{
    return strcmp(counter->units, "%") == 0 || strcmp(counter->units, "percent") == 0 ? "%" : "";
}

struct pt_line pt_say_figure(struct pt_figure figure)
{
    return pt_line_of("%s%s%s", figure.value, *figure.margin ? " " : "", figure.margin);
}
