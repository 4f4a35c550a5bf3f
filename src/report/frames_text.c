#include "model/private.h"
#include "report/bar_parts.h"
#include "report/figure.h"
#include "report/frames.h"
#include "report/hitches.h"
#include "report/wording.h"

#include <inttypes.h>
#include <math.h>

enum {
    NAME_WIDTH = 13,
    FEW_WINDOWS = 4,
    FEW_PASSES = 5,
    HANG_MS = 500, /* a shorter wait may be just a slow frame */
};

pt_strings pt_trace_warnings(const struct pt_profile *profile, bool running)
{
    const struct pt_trace *trace = &profile->trace;
    const struct pt_task_status *status = &profile->tasks[PT_TASK_CAPTURE].status;
    pt_strings warnings = {0};
    uint64_t lost = 0, missed = 0;
    PT_EACH (window, &trace->windows)
        *(pt_window_is_android(&(*window)->window) ? &missed : &lost) += (*window)->totals.lost;
    if (!running && !pt_profile_complete(profile))
        pt_strings_add(&warnings, "Incomplete: %s",
                       *status->message ? pt_public_message(status->message).message
                                        : "the recording was cut off.");
    PT_EACH (window, &trace->windows) {
        const struct pt_bar *bar = pt_window_unfinished(*window);
        if (bar && bar->time_ns >= HANG_MS * 1e6)
            pt_strings_add(
                &warnings, "Hang: no present for %.1f s%s, in frame %u of %s.", bar->time_ns / 1e9,
                running && (*window)->tentative && pt_frames_hangs_last(trace, *window) ? " now"
                                                                                        : "",
                bar->number, (*window)->window.name);
    }
    if (trace->dropped)
        pt_strings_add(&warnings, "Records that passtime could not read in time: %" PRIu64 ".",
                       trace->dropped);
    if (lost || missed)
        pt_strings_add(&warnings,
                       "Frames that were lost, and are not in the figures: %s%" PRIu64 ".",
                       missed ? "at least " : "", lost + missed);
    const struct pt_window_bars *shown = pt_frames_main_window(trace);
    if (shown && trace->main_window && shown->window.number != trace->main_window)
        pt_strings_add(&warnings, "Window %u has not presented, so the figures are those of %s.",
                       trace->main_window, shown->window.name);
    PT_EACH (remark, &trace->remarks)
        pt_strings_add(&warnings, "%s", remark->text);
    if (pt_trace_captures(trace) && !profile->settings.no_capture)
        pt_strings_add(&warnings,
                       "The figures include frames that were slowed while passtime took a frame.");
    if (profile->settings.target.manual && profile->settings.kind == PT_KIND_LIVE &&
        !profile->settings.no_capture && shown && !pt_trace_remark(trace, PT_NO_CAPTURES_REMARK))
        pt_strings_add(&warnings,
                       "Capture is armed: GFXReconstruct is loaded, and slows every frame.");
    if (profile->gpu.is_cpu)
        pt_strings_add(&warnings, "A CPU driver: the GPU's work runs on the CPU%s.",
                       profile->machine.has_gpu && !profile->machine.android_api
                           ? ", though this machine has a GPU"
                           : "");
    return warnings;
}

const char *pt_say_bound(enum pt_bound bound)
{
    static const char *const words[] = {[PT_BOUND_UNKNOWN] = "No clear bottleneck",
                                        [PT_BOUND_CPU] = "CPU-bound",
                                        [PT_BOUND_GPU] = "GPU-bound",
                                        [PT_BOUND_VSYNC] = "Vsync-bound"};
    return words[bound];
}

struct pt_line pt_say_verdict(const struct pt_profile *profile,
                              const struct pt_frames_verdict *verdict)
{
    return pt_line_of("%s: %s%s.",
                      verdict->take_turns ? "The CPU and the GPU take turns"
                                          : pt_say_bound(verdict->bound),
                      verdict->because,
                      profile->gpu.is_cpu && verdict->bound == PT_BOUND_GPU
                          ? ", and the GPU here is a driver on the CPU"
                          : "");
}

struct pt_line pt_say_totals(const struct pt_totals *totals)
{
    struct pt_line line = pt_line_of("%s:", totals->name);
    for (size_t i = 0; i < totals->keys.count; i++)
        pt_line_add(&line, "%s %s %" PRIu64, i ? "," : "", totals->keys.items[i],
                    totals->counts.items[i]);
    return line;
}

struct sheet {
    FILE *out;
    int columns;
    bool ascii;
};

static struct sheet sheet_of(const struct pt_report_options *options, FILE *out)
{
    return (struct sheet){out, options->columns ? PT_MAX(options->columns, 40) : 80,
                          options->ascii || !pt_cells_unicode()};
}

static void put(void *context, const char *name, const char *text)
{
    const struct sheet *sheet = context;
    for (int indent = *name ? NAME_WIDTH : 0; *text; name = "")
        fprintf(sheet->out, "%s%*s%s\n", name, indent - pt_cells_width(name, sheet->ascii), "",
                pt_cells_take_line(&text, sheet->columns - indent, sheet->ascii).text);
}

struct pt_line pt_say_trace_title(const struct pt_profile *profile, bool ascii)
{
    const double duration_ns = pt_trace_duration_ns(&profile->trace);
    struct pt_line title = pt_line_of("%s: a %s profile", pt_say_app(profile).text,
                                      pt_profile_kind_names[profile->settings.kind]);
    if (!isnan(duration_ns))
        pt_line_add(&title, " of %s", pt_figure_rough_time(duration_ns, ascii).value);
    pt_line_add(&title, " on %s", profile->machine.name);
    return title;
}

void pt_say_trace_facts(const struct pt_profile *profile, bool all, const struct pt_line_sink *sink)
{
    const struct pt_trace *trace = &profile->trace;
    const size_t few_totals = profile->settings.kind == PT_KIND_LIVE ? FEW_WINDOWS : 1;
    for (size_t i = 0; i < trace->totals.count && (i < few_totals || all); i++)
        sink->take(sink->context, "Totals", pt_say_totals(&trace->totals.items[i]).text);
    if (*profile->gpu.model)
        sink->take(sink->context, "Device",
                   pt_line_of("%s; %s", profile->gpu.model, profile->gpu.driver).text);
}

void pt_trace_write_head(const struct pt_profile *profile, const struct pt_report_options *options,
                         FILE *out)
{
    struct sheet sheet = sheet_of(options, out);
    pt_strings warnings = pt_trace_warnings(profile, false);
    put(&sheet, "", pt_say_trace_title(profile, sheet.ascii).text);
    pt_say_trace_facts(profile, options->all, &(struct pt_line_sink){put, &sheet, sheet.ascii});
    PT_EACH (warning, &warnings)
        put(&sheet, "Warning", *warning);
    pt_strings_free(&warnings);
}

static struct pt_figure say(const struct pt_line_sink *sink, double time_ns)
{
    return pt_figure_rough_time(time_ns, sink->ascii);
}

static struct pt_line say_count(uint64_t count, uint64_t of)
{
    return pt_line_of("%" PRIu64 " (%.1f%%)", count, 100 * (double)count / (double)of);
}

static void say_over_budget(const struct pt_trace *trace, const struct pt_window_bars *window,
                            const struct pt_frame_figures *figures, const struct pt_line_sink *sink)
{
    const struct pt_figure budget = say(sink, (double)pt_window_budget_ns(trace, &window->window));
    const bool by_deadline = pt_window_goes_by_deadlines(trace, window);
    struct pt_line over = say_count(figures->over_budget, figures->count);
    if (by_deadline)
        pt_line_add(&over, " late, by each frame's own deadline");
    if (!by_deadline || figures->deadline_frames < figures->count)
        pt_line_add(&over, "%s over %s", by_deadline ? ", or without one" : "", budget.value);
    sink->take(sink->context, "Over budget", over.text);
    if (!by_deadline && figures->deadline_frames)
        sink->take(sink->context, "Late",
                   pt_line_of("%s, by each frame's own deadline",
                              say_count(figures->late, figures->deadline_frames).text)
                       .text);
}

void pt_say_window(const struct pt_profile *profile, const struct pt_window_bars *window,
                   const struct pt_line_sink *sink)
{
    const struct pt_frame_figures figures = pt_frames_of_window(window);
    const struct pt_frames_verdict verdict = pt_frames_judge(&window->window, &figures);
    const struct pt_parts shown = pt_parts_of(&profile->trace, &window->window);
    struct pt_line times = {""}, parts = {""}, frames = pt_line_of("%" PRIu64, figures.count);
    struct pt_line gpu = pt_line_of("%s a frame", say(sink, figures.gpu_ns).value);
    for (enum pt_percentile which = 0; which < PT_PERCENTILES; which++)
        pt_line_add(&times, "%s%s %s", which ? ", " : "", pt_percentile_names[which],
                    say(sink, figures.percentiles_ns[which]).value);
    for (size_t part = 0; part < shown.count; part++)
        pt_line_add(&parts, "%s%s %s", part ? ", " : "", shown.items[part].id,
                    say(sink, pt_part_sum(&shown.items[part], figures.parts_ns)).value);
    if (figures.gpu_frames < figures.count)
        pt_line_add(&gpu, ", from the %" PRIu64 " frames that have one", figures.gpu_frames);
    if (!isnan(figures.per_second))
        pt_line_add(&frames, figures.per_second < 1 ? ", at %.2g a second" : ", at %.1f a second",
                    figures.per_second);
    if (pt_window_unfinished(window))
        pt_line_add(&frames, "; the last had not ended after %s",
                    say(sink, pt_window_unfinished(window)->time_ns).value);
    const struct pt_lows lows = pt_lows_of(window);
    pt_line_add(&times, ", longest %s", say(sink, lows.longest_ns).value);
    sink->take(sink->context, "Frames", frames.text);
    sink->take(sink->context, "Frame time", times.text);
    if (!isnan(lows.low_1))
        sink->take(sink->context, "Lows",
                   pt_line_of("1%% low %.*f, 0.1%% low %.*f frames a second",
                              lows.low_1 < 1 ? 2 : 1, lows.low_1, lows.low_01 < 1 ? 2 : 1,
                              lows.low_01)
                       .text);
    say_over_budget(&profile->trace, window, &figures, sink);
    if (shown.count > 1)
        sink->take(sink->context, "Mean parts", parts.text);
    if (*shown.source)
        sink->take(sink->context, "Source", shown.source);
    if (!pt_window_has_gpu(window))
        return;
    sink->take(sink->context, pt_window_is_android(&window->window) ? "GPU span" : "GPU time",
               figures.gpu_frames ? gpu.text : "absent: no frame's work could be timed");
    sink->take(sink->context, "Limit", pt_say_verdict(profile, &verdict).text);
}

static void put_worst(struct sheet *sheet, const struct pt_trace *trace,
                      const struct pt_window_bars *window, size_t most)
{
    struct pt_hitch worst[PT_MANY_FRAMES];
    const size_t count = pt_hitches_worst(trace, window, worst, most);
    fputs("\nWorst frames\n", sheet->out);
    for (const struct pt_hitch *hitch = worst; hitch < worst + count; hitch++)
        put(sheet, pt_figure_rough_time(hitch->bar.time_ns, sheet->ascii).value,
            pt_line_of("Frame %u. %s", hitch->bar.number,
                       pt_say_hitch(trace, &window->window, hitch, sheet->ascii).text)
                .text);
}

static void put_window(struct sheet *sheet, const struct pt_profile *profile,
                       const struct pt_window_bars *window)
{
    fputc('\n', sheet->out);
    put(sheet, "", window->window.name);
    pt_say_window(profile, window, &(struct pt_line_sink){put, sheet, sheet->ascii});
}

const char *pt_say_no_frames(const struct pt_trace *trace)
{
    return trace->totals.count ? "none listed" : "none";
}

const char *pt_say_passes(const struct pt_pass_mean *first)
{
    return isnan(first->time_ns) ? "Costliest passes, in GPU time a second"
                                 : "Costliest passes, in GPU time a frame";
}

struct pt_figure pt_say_pass_time(const struct pt_pass_mean *pass, bool ascii)
{
    return pt_figure_rough_time(isnan(pass->time_ns) ? pass->per_second_ns : pass->time_ns, ascii);
}

void pt_frames_write_text(const struct pt_profile *profile, const struct pt_report_options *options,
                          FILE *out)
{
    struct sheet sheet = sheet_of(options, out);
    const struct pt_window_bars *first = pt_frames_main_window(&profile->trace);
    struct pt_pass_mean passes[PT_MANY_PASSES];
    size_t windows = 1;
    if (!first || !first->totals.frames) {
        put(&sheet, "Frames", pt_say_no_frames(&profile->trace));
        return;
    }
    put_window(&sheet, profile, first);
    put_worst(&sheet, &profile->trace, first, options->all ? PT_MANY_FRAMES : PT_WORST_FRAMES);
    PT_EACH (window, &profile->trace.windows)
        if (*window != first && (*window)->totals.frames &&
            (++windows <= FEW_WINDOWS || options->all))
            put_window(&sheet, profile, *window);
    if (windows > FEW_WINDOWS && !options->all)
        fprintf(out, "\nAnd %zu more windows; --all lists them.\n", windows - FEW_WINDOWS);
    size_t count =
        pt_frames_passes(&profile->trace, passes, options->all ? PT_MANY_PASSES : FEW_PASSES);
    if (count)
        fprintf(out, "\n%s\n", pt_say_passes(passes));
    for (size_t i = 0; i < count; i++)
        put(&sheet, pt_say_pass_time(&passes[i], sheet.ascii).value, passes[i].name);
}
