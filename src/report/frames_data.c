/* A trace's frames as JSON and CSV, and the choice among a live profile's reports. */
#include "model/private.h"
#include "report/bar_parts.h"
#include "report/formats.h"
#include "report/frames.h"
#include "report/hitches.h"
#include "report/wording.h"

#include <math.h>
#include <string.h>

enum {
    MOST_PASSES = 200,
};

static json_t *whole(double value)
{
    return pt_json_number(round(value));
}

static json_t *window_json(const struct pt_trace *trace, const struct pt_window_bars *window)
{
    static const struct pt_window none = {.name = ""};
    const struct pt_window *about = window ? &window->window : &none;
    const struct pt_frame_figures figures = pt_frames_of_window(window);
    const struct pt_frames_verdict verdict = pt_frames_judge(about, &figures);
    const struct pt_bar *unfinished = pt_window_unfinished(window);
    json_t *parts = json_object();
    const struct pt_parts shown = pt_parts_of(trace, about);
    for (const struct pt_part *part = shown.items; part < shown.items + shown.count; part++)
        json_object_set_new(parts, part->id, whole(pt_part_sum(part, figures.parts_ns)));
    json_t *all = json_pack(
        "{so sI sI so so so sb sI so so so so sI so so ss so so sb so so so}", "name",
        pt_json_text(about->name), "count", (json_int_t)figures.count, "over_budget",
        (json_int_t)figures.over_budget, "p50", whole(figures.percentiles_ns[PT_P50]), "p95",
        whole(figures.percentiles_ns[PT_P95]), "p99", whole(figures.percentiles_ns[PT_P99]),
        "exact", figures.exact, "lost", (json_int_t)figures.lost, "per_second",
        pt_json_number(figures.per_second), "mean", whole(figures.time_ns), "parts", parts, "gpu",
        whole(figures.gpu_ns), "gpu_frames", (json_int_t)figures.gpu_frames, "vsync",
        pt_window_is_android(about) ? json_null() : json_boolean(about->vsync), "bound",
        pt_json_text(verdict.bound ? pt_bound_names[verdict.bound] : ""), "bound_because",
        verdict.because, "source", pt_json_text(window ? pt_bar_source_names[about->source] : ""),
        "period", whole(about->period_ns ? (double)about->period_ns : NAN), "hidden", about->hidden,
        "number", whole(about->number ? (double)about->number : NAN), "presented_for",
        whole(window ? pt_frames_presented_ns(trace, window) : NAN), "unfinished",
        whole(unfinished ? unfinished->time_ns : NAN));
    json_object_set_new(all, "budget", whole((double)pt_window_budget_ns(trace, about)));
    json_object_set_new(all, "late", whole(figures.deadline_frames ? (double)figures.late : NAN));
    json_object_set_new(all, "by_deadline",
                        json_boolean(pt_window_goes_by_deadlines(trace, window)));
    return pt_hitches_json(all, trace, window);
}

static json_t *frames_json(const struct pt_profile *profile)
{
    const struct pt_trace *trace = &profile->trace;
    json_t *frames = window_json(trace, pt_frames_main_window(trace)), *windows = json_array();
    PT_EACH (window, &trace->windows)
        windows = pt_json_add(windows, window_json(trace, *window));
    if (json_object_set_new(frames, "windows", windows) == 0)
        return frames;
    json_decref(frames);
    return NULL;
}

static json_t *totals_json(const struct pt_trace *trace)
{
    json_t *all = json_array();
    PT_EACH (totals, &trace->totals) {
        json_t *one = json_pack("{so}", "name", pt_json_text(totals->name));
        for (size_t i = 0; i < totals->keys.count; i++)
            json_object_set_new(one, totals->keys.items[i], whole((double)totals->counts.items[i]));
        all = pt_json_add(all, one);
    }
    return all;
}

json_t *pt_trace_json(const struct pt_profile *profile)
{
    const struct pt_trace *trace = &profile->trace;
    const char *early = pt_trace_remark(trace, PT_EARLY_END_REMARK);
    struct pt_pass_mean means[MOST_PASSES];
    pt_strings lines = pt_trace_warnings(profile, false);
    json_t *warnings = json_array(), *passes = json_array();
    PT_EACH (line, &lines)
        warnings = pt_json_add(warnings, pt_json_text(*line));
    pt_strings_free(&lines);
    for (size_t i = 0, count = pt_frames_passes(trace, means, MOST_PASSES); i < count; i++)
        passes = pt_json_add(passes, json_pack("{so so so}", "name", pt_json_text(means[i].name),
                                               "mean", whole(means[i].time_ns), "per_second",
                                               whole(means[i].per_second_ns)));
    return json_pack(
        "{ss sb so so so so so sI so so so so so so}", "kind",
        pt_profile_kind_names[profile->settings.kind], "complete", pt_profile_complete(profile),
        "message",
        pt_json_text(pt_public_message(profile->tasks[PT_TASK_CAPTURE].status.message).message),
        "app", pt_json_text(pt_say_app(profile).text), "created", pt_json_created(profile),
        "device", pt_json_device(profile), "duration", whole(pt_trace_duration_ns(trace)),
        "dropped_records", (json_int_t)trace->dropped, "warnings", warnings, "frames",
        frames_json(profile), "passes", passes, "totals", totals_json(trace), "ended_early",
        pt_json_text(early ? early : ""), "start",
        isnan(pt_trace_duration_ns(trace))
            ? json_null()
            : json_integer((json_int_t)PT_MIN(trace->first_ns, INT64_MAX)));
}

static size_t place_of(char *const *ids, size_t count, const char *id)
{
    size_t place = 0;
    while (place < count && strcmp(ids[place], id) != 0)
        place++;
    return place;
}

static double time_of(const struct pt_parts *parts, const char *id, const struct pt_bar *bar,
                      const struct pt_bar_detail *detail)
{
    double times_ns[PT_MAX_PARTS];
    for (size_t i = 0; i < PT_MAX_PARTS; i++)
        times_ns[i] = detail ? (double)detail->parts_ns[i] : bar->parts_ns[i];
    for (size_t i = 0; i < parts->count; i++)
        if (strcmp(parts->items[i].id, id) == 0)
            return pt_part_sum(&parts->items[i], times_ns);
    return NAN;
}

static void write_rows(const struct pt_trace *trace, size_t index, const pt_strings *ids,
                       bool with_details, FILE *out)
{
    const struct pt_window_bars *window = trace->windows.items[index];
    const struct pt_parts parts = pt_parts_of(trace, &window->window);
    const bool timed = pt_trace_is_timed(trace);
    PT_EACH (bar, &window->bars) {
        const struct pt_bar_detail *detail =
            window->details.count ? &window->details.items[bar - window->bars.items] : NULL;
        fprintf(out, "%zu", index + 1);
        pt_csv_text(out, window->window.name);
        pt_csv_number(out, bar->number);
        pt_csv_number(out, timed ? (double)(bar->end_ns - trace->first_ns) : NAN);
        pt_csv_number(out, bar->time_ns);
        PT_EACH (id, ids)
            pt_csv_number(out, time_of(&parts, *id, bar, detail));
        pt_csv_number(out, bar->gpu_ns);
        pt_csv_text(out, pt_trace_name(trace, bar->top_pass));
        pt_csv_number(out, bar->top_pass ? bar->top_pass_ns : NAN);
        fprintf(out, ",%s,%s", bar->over ? "true" : "false",
                pt_trace_was_capturing(trace, bar) ? "true" : "false");
        if (with_details) {
            pt_csv_number(out, detail && detail->span_ns ? (double)detail->span_ns : NAN);
            pt_csv_number(out, detail && detail->span_ns ? (double)detail->flags : NAN);
            pt_csv_number(out, detail && detail->deadline_ns ? (double)detail->deadline_ns : NAN);
            fprintf(out, ",%s",
                    bar->timeliness == PT_NO_DEADLINE ? ""
                    : bar->timeliness == PT_LATE      ? "true"
                                                      : "false");
        }
        fputs("\r\n", out);
    }
}

static void write_csv(const struct pt_profile *profile, FILE *out)
{
    const struct pt_trace *trace = &profile->trace;
    pt_strings ids = {0};
    bool with_details = false;
    fputs("window,name,frame,end_ns,time_ns", out);
    PT_EACH (window, &trace->windows) {
        const struct pt_parts parts = pt_parts_of(trace, &(*window)->window);
        with_details |= (*window)->window.source == PT_FROM_FRAMESTATS;
        for (const struct pt_part *part = parts.items; part < parts.items + parts.count; part++)
            if (place_of(ids.items, ids.count, part->id) == ids.count &&
                pt_strings_add(&ids, "%s", part->id))
                pt_csv_text(out, pt_line_of("%s_ns", part->id).text);
    }
    fprintf(out, ",gpu_ns,top_pass,top_pass_ns,over_budget,capturing%s\r\n",
            with_details ? ",span_ns,flags,deadline_ns,late" : "");
    for (size_t i = 0; i < trace->windows.count; i++)
        write_rows(trace, i, &ids, with_details, out);
    pt_strings_free(&ids);
}

bool pt_report_live(const struct pt_profile *profile, const struct pt_report_options *options,
                    FILE *out, struct pt_error *err)
{
    if (options->format == PT_FORMAT_JSON)
        return pt_json_write(pt_trace_json(profile), out, err);
    if (options->format == PT_FORMAT_CSV) {
        write_csv(profile, out);
    } else {
        pt_trace_write_head(profile, options, out);
        pt_frames_write_text(profile, options, out);
    }
    return true;
}
