/* A recording's frames as JSON and CSV, and the choice among a live profile's reports. */
#include "report/formats.h"
#include "report/frames.h"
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

static json_t *window_json(const struct pt_window_bars *window)
{
    static const struct pt_window none = {.name = ""};
    const struct pt_window *about = window ? &window->window : &none;
    const struct pt_frame_figures figures = pt_frames_of_window(window);
    const struct pt_frames_verdict verdict = pt_frames_judge(about, &figures);
    json_t *parts = json_object();
    for (size_t part = 0; part < about->parts.count; part++)
        json_object_set_new(parts, about->parts.items[part], whole(figures.parts_ns[part]));
    return json_pack("{so sI sI so so so sb sI so so so so sI sb so ss}", "name",
                     pt_json_text(about->name), "count", (json_int_t)figures.count, "over_budget",
                     (json_int_t)figures.over_budget, "p50", whole(figures.percentiles_ns[PT_P50]),
                     "p95", whole(figures.percentiles_ns[PT_P95]), "p99",
                     whole(figures.percentiles_ns[PT_P99]), "exact", figures.exact, "lost",
                     (json_int_t)figures.lost, "per_second", pt_json_number(figures.per_second),
                     "mean", whole(figures.time_ns), "parts", parts, "gpu", whole(figures.gpu_ns),
                     "gpu_frames", (json_int_t)figures.gpu_frames, "vsync", about->vsync, "bound",
                     pt_json_text(verdict.bound ? pt_bound_names[verdict.bound] : ""),
                     "bound_because", verdict.because);
}

json_t *pt_frames_json(const struct pt_profile *profile)
{
    const struct pt_recording *recording = &profile->recording;
    json_t *frames = window_json(pt_frames_main_window(recording)), *windows = json_array();
    PT_EACH (window, &recording->windows)
        windows = pt_json_add(windows, window_json(*window));
    json_t *more =
        json_pack("{so so}", "budget", whole((double)recording->budget_ns), "windows", windows);
    if (json_object_update_new(frames, more) == 0)
        return frames;
    json_decref(frames);
    return NULL;
}

json_t *pt_recording_json(const struct pt_profile *profile)
{
    const struct pt_recording *recording = &profile->recording;
    struct pt_pass_mean means[MOST_PASSES];
    pt_strings lines = pt_recording_warnings(profile, false);
    json_t *warnings = json_array(), *passes = json_array();
    PT_EACH (line, &lines)
        warnings = pt_json_add(warnings, pt_json_text(*line));
    pt_strings_free(&lines);
    for (size_t i = 0, count = pt_frames_passes(recording, means, MOST_PASSES); i < count; i++)
        passes = pt_json_add(passes, json_pack("{so so so}", "name", pt_json_text(means[i].name),
                                               "mean", whole(means[i].time_ns), "per_second",
                                               whole(means[i].per_second_ns)));
    return json_pack("{ss sb so so so so so sI so so so}", "kind",
                     pt_profile_kind_names[profile->settings.kind], "complete",
                     pt_profile_complete(profile), "message",
                     pt_json_text(profile->tasks[PT_TASK_CAPTURE].status.message), "app",
                     pt_json_text(pt_say_app(profile).text), "created", pt_json_created(profile),
                     "device", pt_json_device(profile), "duration",
                     whole((double)(recording->last_ns - recording->first_ns)), "dropped_records",
                     (json_int_t)recording->dropped, "warnings", warnings, "frames",
                     pt_frames_json(profile), "passes", passes);
}

static size_t place_of(char *const *ids, size_t count, const char *id)
{
    size_t place = 0;
    while (place < count && strcmp(ids[place], id) != 0)
        place++;
    return place;
}

static void write_rows(const struct pt_recording *recording, size_t index, const pt_strings *ids,
                       FILE *out)
{
    const struct pt_window_bars *window = recording->windows.items[index];
    const pt_strings *own = &window->window.parts;
    PT_EACH (bar, &window->bars) {
        fprintf(out, "%zu", index + 1);
        pt_csv_text(out, window->window.name);
        pt_csv_number(out, bar->number);
        pt_csv_number(out, (double)(bar->end_ns - recording->first_ns));
        pt_csv_number(out, bar->time_ns);
        PT_EACH (id, ids) {
            size_t part = place_of(own->items, own->count, *id);
            pt_csv_number(out, part < own->count ? bar->parts_ns[part] : NAN);
        }
        pt_csv_number(out, bar->gpu_ns);
        pt_csv_text(out, pt_recording_name(recording, bar->top_pass));
        pt_csv_number(out, bar->top_pass ? bar->top_pass_ns : NAN);
        fprintf(out, ",%s,%s\r\n", pt_bar_is_over(bar, recording->budget_ns) ? "true" : "false",
                pt_recording_was_capturing(recording, bar) ? "true" : "false");
    }
}

void pt_frames_write_csv(const struct pt_profile *profile, FILE *out)
{
    const struct pt_recording *recording = &profile->recording;
    pt_strings ids = {0};
    fputs("window,name,frame,end_ns,time_ns", out);
    PT_EACH (window, &recording->windows)
        PT_EACH (id, &(*window)->window.parts)
            if (place_of(ids.items, ids.count, *id) == ids.count && pt_strings_add(&ids, "%s", *id))
                pt_csv_text(out, pt_line_of("%s_ns", *id).text);
    fputs(",gpu_ns,top_pass,top_pass_ns,over_budget,capturing\r\n", out);
    for (size_t i = 0; i < recording->windows.count; i++)
        write_rows(recording, i, &ids, out);
    pt_strings_free(&ids);
}

bool pt_report_live(const struct pt_profile *profile, const struct pt_report_options *options,
                    FILE *out, struct pt_error *err)
{
    if (options->format == PT_FORMAT_JSON)
        return pt_json_write(pt_recording_json(profile), out, err);
    if (options->format == PT_FORMAT_CSV) {
        pt_frames_write_csv(profile, out);
    } else {
        pt_recording_write_head(profile, options, out);
        pt_frames_write_text(profile, options, out);
    }
    return true;
}
