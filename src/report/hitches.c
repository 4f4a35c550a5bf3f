#include "report/hitches.h"

#include "report/bar_parts.h"

#include <inttypes.h>
#include <math.h>

static struct pt_figure say(double time_ns, bool ascii)
{
    return pt_figure_rough_time(time_ns, ascii);
}

static int by_falling_difference(const void *left, const void *right)
{
    const struct pt_hitch_row *a = left, *b = right;
    const double first = fabs(a->time_ns - a->usual_ns), second = fabs(b->time_ns - b->usual_ns);
    return (first < second) - (first > second);
}

size_t pt_part_differences(const struct pt_trace *trace, const struct pt_window *window,
                           const struct pt_hitch *hitch,
                           struct pt_hitch_row out[PT_MOST_DIFFERENCES])
{
    const struct pt_parts parts = pt_parts_of(trace, window);
    for (size_t i = 0; i < parts.count; i++)
        out[i] =
            (struct pt_hitch_row){parts.items[i].id, pt_part_time_ns(&parts.items[i], &hitch->bar),
                                  pt_part_time_ns(&parts.items[i], &hitch->usual)};
    qsort(out, parts.count, sizeof *out, by_falling_difference);
    return parts.count;
}

size_t pt_pass_differences(const struct pt_trace *trace, const struct pt_slow_frame *seen,
                           struct pt_hitch_row out[PT_MOST_DIFFERENCES])
{
    size_t count = 0;
    for (; seen && count < PT_MIN(seen->passes.count, PT_MOST_DIFFERENCES); count++) {
        const struct pt_slow_pass *pass = &seen->passes.items[count];
        out[count] = (struct pt_hitch_row){pt_trace_name(trace, pass->name), (double)pass->time_ns,
                                           (double)pass->usual_ns};
    }
    qsort(out, count, sizeof *out, by_falling_difference);
    /* It has run too seldom to have a median. */
    for (size_t i = 0; i < count; i++)
        out[i].usual_ns = out[i].usual_ns > 0 ? out[i].usual_ns : NAN;
    return count;
}

/* ---- The sentence ---- */

static void add_creations(struct pt_line *line, const struct pt_creations *made)
{
    static const char *const nouns[PT_OBJECT_KINDS][2] = {{"pipeline", "pipelines"},
                                                          {"shader", "shaders"},
                                                          {"image", "images"},
                                                          {"buffer", "buffers"},
                                                          {"block of memory", "blocks of memory"},
                                                          {"swapchain", "swapchains"}};
    const bool many = made->count != 1;
    pt_line_add(line, "%u %s", made->count, nouns[made->kind][many]);
    if (made->bytes && made->kind != PT_OBJECT_SHADER)
        pt_line_add(line, ", %s,", pt_say_bytes((double)made->bytes).text);
    pt_line_add(line, " %s %s%s", many ? "were" : "was",
                made->kind == PT_OBJECT_MEMORY ? "allocated" : "created",
                made->background ? " in the background" : "");
    PT_EACH (name, &made->names)
        pt_line_add(line, "%s%s", name == made->names.items ? " (" : ", ", *name);
    if (made->names.count)
        pt_line_add(line, "%s)", made->names.count < made->count ? " and more" : "");
}

/* Too few samples, or samples that disagree, name no place. One stands for a whole sleep. */
static void add_place(struct pt_line *line, const struct pt_thread_place *place, uint32_t fewest)
{
    if (place->functions.count && place->samples >= fewest && place->share >= 0.5)
        pt_line_add(line, " in %s", place->functions.items[0]);
}

static void add_gpu(struct pt_line *line, const struct pt_trace *trace,
                    const struct pt_hitch *hitch, bool ascii)
{
    const struct pt_slow_pass *pass = hitch->pass;
    const double time_ns = pass ? (double)pass->time_ns : hitch->gpu_bar.gpu_ns;
    const double usual_ns = pass ? (double)pass->usual_ns : hitch->usual.gpu_ns;
    const double times = time_ns / usual_ns;
    if (pass)
        pt_line_add(line, "the pass %s", pt_trace_name(trace, pass->name));
    else
        pt_line_add(line, "the GPU's work");
    if (hitch->gpu_bar.number != hitch->bar.number)
        pt_line_add(line, " of frame %u", hitch->gpu_bar.number);
    if (times < 1000)
        pt_line_add(line, " took %.*f times as long", times < 3, times);
    else
        pt_line_add(line, " took %s", say(time_ns, ascii).value);
}

static void add_largest_part(struct pt_line *line, const struct pt_trace *trace,
                             const struct pt_window *window, const struct pt_hitch *hitch,
                             bool ascii)
{
    struct pt_hitch_row parts[PT_MOST_DIFFERENCES];
    const size_t count = pt_part_differences(trace, window, hitch, parts);
    const struct pt_hitch_row *grown = parts;
    while (grown + 1 < parts + count && grown->time_ns < grown->usual_ns)
        grown++;
    pt_line_add(line, "%s grew by %s", grown->name,
                say(grown->time_ns - grown->usual_ns, ascii).value);
    if (pt_window_is_android(window) &&
        hitch->bar.gpu_ns - hitch->usual.gpu_ns >= hitch->excess_ns / 2)
        pt_line_add(line, ", and the GPU's span by %s",
                    say(hitch->bar.gpu_ns - hitch->usual.gpu_ns, ascii).value);
    if (pt_window_is_android(window) || hitch->cause == PT_HITCH_UPLOAD)
        return;
    pt_line_add(line, "%s",
                pt_trace_was_capturing(trace, &hitch->bar) ? ", while passtime took a frame"
                : hitch->gpu_bar.number
                    ? "; the CPU driver took longer with little more CPU time, so it may have "
                      "waited for a core"
                    : "; the cause is not known");
}

static void add_spending(struct pt_line *line, const struct pt_trace *trace,
                         const struct pt_window *window, const struct pt_hitch *hitch, bool ascii)
{
    const char *so_far = hitch->unfinished ? "at least " : "";
    const struct pt_figure queued = say(hitch->queued_ns, ascii);
    const bool mostly_queued = hitch->queued_ns > hitch->running_ns;
    switch (hitch->spent) {
    case PT_HITCH_COMPILE:
    case PT_HITCH_CREATE:
        if (hitch->creations)
            add_creations(line, hitch->creations);
        else
            pt_line_add(line, "creating pipelines or shaders");
        break;
    case PT_HITCH_GPU:
        add_gpu(line, trace, hitch, ascii);
        break;
    case PT_HITCH_ASLEEP:
        pt_line_add(line, "asleep for %s%s", so_far, say(hitch->asleep_ns, ascii).value);
        add_place(line, &hitch->thread->asleep, 1);
        if (hitch->creations) {
            pt_line_add(line, " until ");
            add_creations(line, hitch->creations);
        }
        break;
    case PT_HITCH_BUSY:
        if (mostly_queued)
            pt_line_add(line, "waiting %s for a core, and ", queued.value);
        pt_line_add(line, "running for %s%s", so_far, say(hitch->running_ns, ascii).value);
        add_place(line, &hitch->thread->running, 2);
        if (mostly_queued)
            return;
        break;
    case PT_HITCH_CORE:
        pt_line_add(line, "waiting %s%s for a core", so_far, queued.value);
        return;
    default:
        add_largest_part(line, trace, window, hitch, ascii);
    }
    if (hitch->queued_ns >= hitch->excess_ns / 5)
        pt_line_add(line, "; %s went to waiting for a core", queued.value);
}

static struct pt_line say_cause(const struct pt_trace *trace, const struct pt_window *window,
                                const struct pt_hitch *hitch, bool ascii)
{
    if (hitch->cause == PT_HITCH_NONE)
        return hitch->usual.time_ns > 0
                   ? pt_line_of("An ordinary frame: the median around it is %s.",
                                say(hitch->usual.time_ns, ascii).value)
                   : pt_line_of("There is no other frame to compare it with.");
    if (pt_window_is_traced(window))
        return pt_line_of("%s more than usual.", say(hitch->excess_ns, ascii).value);
    struct pt_line line = pt_line_of("%s%s%s: ", say(hitch->excess_ns, ascii).value,
                                     hitch->usual.time_ns > 0 ? " more than usual" : "",
                                     hitch->unfinished ? " so far" : "");
    if (hitch->cause == PT_HITCH_UPLOAD)
        pt_line_add(&line, "%s were uploaded; ", pt_say_bytes((double)hitch->uploaded_bytes).text);
    add_spending(&line, trace, window, hitch, ascii);
    if (hitch->meanwhile) {
        pt_line_add(&line, ". Meanwhile, ");
        add_creations(&line, hitch->meanwhile);
    }
    pt_line_add(&line, ".");
    if (hitch->cause == PT_HITCH_GPU && hitch->had_new_pipelines)
        pt_line_add(&line,
                    " There were new pipelines, and a CPU driver compiles those at first use.");
    return line;
}

static void add_jank(struct pt_line *line, uint16_t jank)
{
    static const char *const reasons[] = {NULL, /* none */
                                          "SurfaceFlinger's scheduling",
                                          "a wrong prediction of the vsync",
                                          "the display's driver",
                                          "SurfaceFlinger's CPU time",
                                          "SurfaceFlinger's GPU time",
                                          "the app's time",
                                          "the app's queue of buffers was full",
                                          "an unknown cause",
                                          "SurfaceFlinger's queue was full",
                                          "the frame was dropped"};
    const char *joint = " Android's reasons for jank:";
    for (size_t bit = 1; bit < PT_COUNT(reasons); bit++) {
        if (jank >> bit & 1) {
            pt_line_add(line, "%s %s", joint, reasons[bit]);
            joint = ";";
        }
    }
    if (*joint == ';')
        pt_line_add(line, ".");
}

struct pt_line pt_say_hitch(const struct pt_trace *trace, const struct pt_window *window,
                            const struct pt_hitch *hitch, bool ascii)
{
    const struct pt_bar *bar = &hitch->bar;
    struct pt_line line = say_cause(trace, window, hitch, ascii);
    if (bar->timeliness == PT_LATE && bar->deadline_ns > 0)
        pt_line_add(&line, " It missed its deadline of %s.", say(bar->deadline_ns, ascii).value);
    else if (bar->timeliness == PT_LATE)
        pt_line_add(&line, " It missed its deadline.");
    add_jank(&line, bar->jank);
    return line;
}

/* ---- The evidence ---- */

static void say_stack(const char *name, const struct pt_thread_place *place,
                      const struct pt_line_sink *sink)
{
    struct pt_line line = {""};
    if (!place->functions.count)
        return;
    PT_EACH (function, &place->functions)
        pt_line_add(&line, "%s%s", *line.text ? " < " : "", *function);
    if (*place->inside)
        pt_line_add(&line, ", inside %s", place->inside);
    pt_line_add(&line, " (%.0f%% of %u sample%s)", 100 * place->share, place->samples,
                place->samples == 1 ? "" : "s");
    sink->take(sink->context, name, line.text);
}

static void say_thread(const struct pt_stalled_thread *thread, bool has_times,
                       const struct pt_line_sink *sink)
{
    struct pt_line line = pt_line_of("%s %u", thread->name, thread->tid);
    if (has_times)
        pt_line_add(&line,
                    ": running %s, waiting for a core %s, asleep %s; %" PRIu64
                    " page faults, %" PRIu64 " of them major; read %s",
                    say((double)thread->running_ns, sink->ascii).value,
                    say((double)thread->queued_ns, sink->ascii).value,
                    say((double)thread->asleep_ns, sink->ascii).value,
                    thread->minor_faults + thread->major_faults, thread->major_faults,
                    pt_say_bytes((double)thread->read_bytes).text);
    if (thread->disk_bytes)
        pt_line_add(&line, ", %s from storage", pt_say_bytes((double)thread->disk_bytes).text);
    sink->take(sink->context, "Thread", line.text);
    say_stack("  running", &thread->running, sink);
    say_stack("  asleep", &thread->asleep, sink);
}

void pt_say_evidence(const struct pt_hitch *hitch, const struct pt_line_sink *sink)
{
    const struct pt_slow_frame *seen = hitch->seen;
    const struct pt_stall *stall = hitch->stall;
    for (size_t i = 0; seen && i < seen->creations.count; i++) {
        struct pt_line line = {""};
        add_creations(&line, &seen->creations.items[i]);
        pt_line_add(&line, " in %s",
                    say((double)seen->creations.items[i].time_ns, sink->ascii).value);
        sink->take(sink->context, i ? " " : "Objects", line.text);
    }
    if (seen && seen->uploaded_bytes)
        sink->take(sink->context, "Uploaded",
                   pt_line_of("%s%s%s", pt_say_bytes((double)seen->uploaded_bytes).text,
                              seen->usual_uploaded_bytes ? "; usually " : "",
                              !seen->usual_uploaded_bytes
                                  ? ""
                                  : pt_say_bytes((double)seen->usual_uploaded_bytes).text)
                       .text);
    if (!stall)
        return;
    PT_EACH (thread, &stall->threads)
        say_thread(thread, !*stall->no_times_because, sink);
    if (*stall->no_times_because)
        sink->take(sink->context, "No times", stall->no_times_because);
    if (*stall->no_stacks_because)
        sink->take(sink->context, "No stacks", stall->no_stacks_because);
}

/* ---- JSON ---- */

static json_t *hitch_json(const struct pt_trace *trace, const struct pt_window *window,
                          const struct pt_hitch *hitch)
{
    const struct pt_parts shown = pt_parts_of(trace, window);
    json_t *parts = json_object();
    for (const struct pt_part *part = shown.items; part < shown.items + shown.count; part++)
        json_object_set_new(parts, part->id,
                            pt_json_number(round(pt_part_time_ns(part, &hitch->bar))));
    return json_pack(
        "{sI so so so so so}", "frame", (json_int_t)hitch->bar.number, "time",
        pt_json_number(round(hitch->bar.time_ns)), "usual",
        pt_json_number(hitch->usual.time_ns > 0 ? round(hitch->usual.time_ns) : NAN), "parts",
        parts, "cause",
        pt_json_text(hitch->cause ? pt_say_hitch(trace, window, hitch, true).text : ""),
        "cause_kind", pt_json_text(pt_hitch_cause_names[hitch->cause]));
}

json_t *pt_hitches_json(json_t *figures, const struct pt_trace *trace,
                        const struct pt_window_bars *window)
{
    const struct pt_lows lows = pt_lows_of(window);
    struct pt_hitch hitches[PT_WORST_FRAMES];
    json_t *worst = json_array();
    for (size_t i = 0, count = pt_hitches_worst(trace, window, hitches, PT_WORST_FRAMES); i < count;
         i++)
        worst = pt_json_add(worst, hitch_json(trace, &window->window, &hitches[i]));
    json_t *more = json_pack("{so so so so}", "longest", pt_json_number(round(lows.longest_ns)),
                             "low_1", pt_json_number(lows.low_1), "low_0_1",
                             pt_json_number(lows.low_01), "worst", worst);
    if (json_object_update_new(figures, more) == 0)
        return figures;
    json_decref(figures);
    return NULL;
}
