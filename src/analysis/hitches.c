#include "analysis/hitches.h"

#include "analysis/estimate.h"

#include <math.h>
#include <string.h>

#define AROUND ((size_t)500) /* frames on each side, for the medians */
#define LEAST_EXCESS_NS 5e6
#define LEAST_RUNNING_NS 1e7 /* the kernel counts a thread's time in ticks */
#define LEAST_UPLOAD_BYTES 1000000
#define SLOWEST_NS_PER_BYTE 5 /* a longer frame than that is not the upload's doing */

const char *const pt_hitch_cause_names[] = {"",    "unknown", "compile", "create", "upload",
                                            "gpu", "asleep",  "busy",    "core"};

/* ---- What is usual ---- */

enum {
    FIGURE_TIME = PT_MAX_PARTS,
    FIGURE_GPU,
};

static double median_around(const struct pt_window_bars *window, size_t index, uint32_t without,
                            size_t figure)
{
    double values[2 * AROUND + 1];
    size_t count = 0;
    for (size_t i = index - PT_MIN(index, AROUND); i < window->bars.count && i <= index + AROUND;
         i++) {
        const struct pt_bar *bar = &window->bars.items[i];
        values[count] = figure == FIGURE_TIME  ? bar->time_ns
                        : figure == FIGURE_GPU ? bar->gpu_ns
                                               : bar->parts_ns[figure];
        count += bar->number != without && !isnan(values[count]);
    }
    pt_sort_values(values, count);
    return count ? values[(count - 1) / 2] : figure == FIGURE_GPU ? NAN : 0;
}

static struct pt_bar usual_around(const struct pt_window_bars *window, size_t index,
                                  uint32_t without)
{
    struct pt_bar usual = {.time_ns = median_around(window, index, without, FIGURE_TIME),
                           .gpu_ns = (float)median_around(window, index, without, FIGURE_GPU)};
    for (size_t part = 0; part < window->window.parts.count; part++)
        usual.parts_ns[part] = (float)median_around(window, index, without, part);
    return usual;
}

/* ---- The evidence ---- */

static bool lies_in(const struct pt_bar *bar, uint64_t at_ns)
{
    return at_ns <= bar->end_ns && (double)(bar->end_ns - at_ns) < bar->time_ns;
}

/* With several windows, the one that presents first gets what was created. */
static const struct pt_slow_frame *seen_in(const struct pt_trace *trace,
                                           const struct pt_window *window, const struct pt_bar *bar)
{
    const struct pt_slow_frame *best = NULL;
    PT_EACH (clue, &trace->slow_frames) {
        const struct pt_slow_frame *seen = &clue->record.as.slow_frame;
        const bool is_own = seen->end_ns == bar->end_ns;
        if ((is_own && (!best || seen->creations.count >= best->creations.count)) ||
            (!is_own && seen->pid == window->pid && lies_in(bar, seen->end_ns) &&
             seen->creations.count > (best ? best->creations.count : 0)))
            best = seen;
    }
    return best;
}

static const struct pt_stall *stall_in(const struct pt_trace *trace, const struct pt_window *window,
                                       const struct pt_bar *bar)
{
    const struct pt_clue *longest = NULL;
    PT_EACH (clue, &trace->stalls) {
        const struct pt_stall *stall = &clue->record.as.stall;
        if (stall->pid == window->pid && lies_in(bar, stall->start_ns + clue->length_ns / 2) &&
            (!longest || clue->length_ns > longest->length_ns))
            longest = clue;
    }
    return longest ? &longest->record.as.stall : NULL;
}

static double part_excess(const struct pt_window *window, const struct pt_bar *bar,
                          const struct pt_bar *usual, const char *id)
{
    for (size_t part = 0; part < window->parts.count; part++)
        if (strcmp(window->parts.items[part], id) == 0)
            return (double)bar->parts_ns[part] - usual->parts_ns[part];
    return 0;
}

/* A driver may wait for the GPU inside a submit. */
static double wait_excess(const struct pt_window *window, const struct pt_bar *bar,
                          const struct pt_bar *usual)
{
    return part_excess(window, bar, usual, "wait") + part_excess(window, bar, usual, "submit");
}

/* The thread that presents may only be waiting for one that works. */
static void choose_thread(struct pt_hitch *hitch, const struct pt_window *window)
{
    const double app_ns = part_excess(window, &hitch->bar, &hitch->usual, "app");
    const double waited_ns = fmax(wait_excess(window, &hitch->bar, &hitch->usual), 0);
    const struct pt_stall *stall = hitch->stall;
    double most_ns = -1;
    if (!stall || *stall->no_times_because)
        return;
    PT_EACH (thread, &stall->threads) {
        const double running_ns = (double)pt_excess(thread->running_ns, thread->usual_running_ns);
        const double queued_ns = (double)pt_excess(thread->queued_ns, thread->usual_queued_ns);
        const double awake_ns =
            fmax(running_ns + queued_ns, thread->presents ? hitch->excess_ns / 4 : 0);
        if (awake_ns <= most_ns)
            continue;
        most_ns = awake_ns;
        hitch->thread = thread;
        hitch->running_ns = running_ns;
        hitch->queued_ns = queued_ns;
        hitch->asleep_ns = fmax(fmin((double)thread->asleep_ns - waited_ns, app_ns), 0);
    }
}

static bool made_pipelines(const struct pt_trace *trace, const struct pt_window *window,
                           const struct pt_kept_bar *kept)
{
    PT_EACH (clue, &trace->slow_frames) {
        const struct pt_slow_frame *seen = &clue->record.as.slow_frame;
        bool is_near = false;
        for (size_t i = 0; i <= PT_FRAMES_IN_FLIGHT; i++)
            is_near |= seen->end_ns == kept->run[i].end_ns ||
                       (seen->pid == window->pid && lies_in(&kept->run[i], seen->end_ns));
        PT_EACH (made, &seen->creations)
            if (is_near && made->kind == PT_OBJECT_PIPELINE)
                return true;
    }
    return false;
}

/* An earlier frame's work counts only as far as the frames since have not waited it out. */
static void find_gpu_work(struct pt_hitch *hitch, const struct pt_trace *trace,
                          const struct pt_window *window, const struct pt_kept_bar *kept)
{
    double most_ns = hitch->excess_ns / 2, waited_ns = 0;
    if (wait_excess(window, &hitch->bar, &hitch->usual) < most_ns)
        return;
    for (uint32_t back = 0; back <= PT_FRAMES_IN_FLIGHT; back++) {
        const struct pt_bar *bar = &kept->run[PT_FRAMES_IN_FLIGHT - back];
        if (!bar->number || bar->number + back != hitch->bar.number)
            break;
        waited_ns += back ? fmax(wait_excess(window, bar, &hitch->usual), 0) : 0;
        const double left_ns = (double)bar->gpu_ns - hitch->usual.gpu_ns - waited_ns;
        if (left_ns >= most_ns) {
            most_ns = left_ns;
            hitch->gpu_bar = *bar;
        }
    }
    hitch->gpu_seen = hitch->gpu_bar.number ? seen_in(trace, window, &hitch->gpu_bar) : NULL;
    if (!hitch->gpu_seen)
        return;
    hitch->had_new_pipelines = hitch->gpu_seen->cpu_ns && made_pipelines(trace, window, kept);
    most_ns = ((double)hitch->gpu_bar.gpu_ns - hitch->usual.gpu_ns) / 2;
    PT_EACH (pass, &hitch->gpu_seen->passes) {
        if ((double)pt_excess(pass->time_ns, pass->usual_ns) >= most_ns) {
            most_ns = (double)pt_excess(pass->time_ns, pass->usual_ns);
            hitch->pass = pass;
        }
    }
}

static const struct pt_creations *costliest(const struct pt_slow_frame *seen, bool compiled,
                                            bool background)
{
    const struct pt_creations *found = NULL;
    for (size_t i = 0; seen && i < seen->creations.count; i++) {
        const struct pt_creations *each = &seen->creations.items[i];
        if ((each->kind <= PT_OBJECT_SHADER) == compiled && each->background == background &&
            (!found || each->time_ns > found->time_ns))
            found = each;
    }
    return found;
}

/* ---- The cause: what accounts for half of the excess or more ---- */

/* A CPU driver's passes also grow when its threads get no core. Then the process uses no more CPU
 * time than usual, or little for how much longer it took. In a slow stretch, its usual CPU time has
 * grown too, and says nothing. */
static bool did_no_more_work(const struct pt_hitch *hitch)
{
    const struct pt_slow_frame *seen = hitch->seen;
    return seen && (double)seen->recent_ns <= hitch->usual.time_ns + hitch->excess_ns / 4 &&
           seen->usual_cpu_ns && seen->cpu_ns / 2 < seen->usual_cpu_ns &&
           (double)pt_excess(seen->cpu_ns, seen->usual_cpu_ns) < hitch->excess_ns / 2;
}

/* A thread that was blocked on a compile wakes when it ends, with an ordinary frame left to do. */
static bool woke_with(const struct pt_hitch *hitch, const struct pt_creations *compile)
{
    return compile && (double)compile->time_ns >= 0.8 * hitch->asleep_ns &&
           (double)pt_excess(hitch->bar.end_ns, compile->end_ns) <=
               hitch->bar.time_ns - 0.9 * hitch->asleep_ns;
}

static enum pt_hitch_cause find_spending(struct pt_hitch *hitch, const struct pt_window *window)
{
    const struct pt_bar *bar = &hitch->bar, *usual = &hitch->usual;
    const double half_ns = hitch->excess_ns / 2;
    /* What the kernel has told of, which in a hang is less than the bar. */
    const double told_ns =
        hitch->unfinished && hitch->stall
            ? fmin(half_ns, (double)pt_excess(hitch->stall->end_ns, hitch->stall->start_ns) / 2)
            : half_ns;
    const bool worked = hitch->thread && hitch->running_ns >= fmax(LEAST_RUNNING_NS, told_ns / 5) &&
                        hitch->running_ns >= (double)hitch->thread->usual_running_ns;
    const struct pt_creations *created = costliest(hitch->seen, false, false);
    if (hitch->queued_ns >= told_ns && !worked)
        return PT_HITCH_CORE;
    if (part_excess(window, bar, usual, "compile") >= half_ns) {
        hitch->creations = costliest(hitch->seen, true, false);
        return PT_HITCH_COMPILE;
    }
    if (created && (double)created->time_ns >= half_ns &&
        part_excess(window, bar, usual, "upload") >= half_ns) {
        hitch->creations = created;
        return PT_HITCH_CREATE;
    }
    if (hitch->gpu_bar.number && !did_no_more_work(hitch))
        return PT_HITCH_GPU;
    if (hitch->asleep_ns >= told_ns)
        return PT_HITCH_ASLEEP;
    if (worked && hitch->running_ns + hitch->queued_ns >= told_ns &&
        part_excess(window, bar, usual, "app") >= half_ns)
        return PT_HITCH_BUSY;
    return hitch->queued_ns >= told_ns ? PT_HITCH_CORE : PT_HITCH_UNKNOWN;
}

static uint64_t upload_to_blame(const struct pt_hitch *hitch, const struct pt_slow_frame *seen)
{
    const uint64_t more = seen ? pt_excess(seen->uploaded_bytes, seen->usual_uploaded_bytes) : 0;
    if (more < LEAST_UPLOAD_BYTES || more < seen->usual_uploaded_bytes)
        return 0;
    double work_ns = hitch->excess_ns - hitch->queued_ns;
    if (hitch->seen && hitch->seen->usual_cpu_ns)
        work_ns = fmin(work_ns, (double)pt_excess(hitch->seen->cpu_ns, hitch->seen->usual_cpu_ns));
    return (double)more * SLOWEST_NS_PER_BYTE >= work_ns / 2 ? seen->uploaded_bytes : 0;
}

static void find_cause(struct pt_hitch *hitch, const struct pt_window *window)
{
    const struct pt_creations *background = costliest(hitch->seen, true, true);
    hitch->cause = hitch->spent = find_spending(hitch, window);
    if (hitch->spent == PT_HITCH_ASLEEP && woke_with(hitch, background)) {
        hitch->cause = PT_HITCH_COMPILE;
        hitch->creations = background;
        return;
    }
    if (background && (double)background->time_ns >= hitch->excess_ns / 4)
        hitch->meanwhile = background;
    if (hitch->spent == PT_HITCH_COMPILE || hitch->spent == PT_HITCH_ASLEEP ||
        (hitch->spent == PT_HITCH_CORE && hitch->running_ns < LEAST_RUNNING_NS))
        return;
    hitch->uploaded_bytes =
        upload_to_blame(hitch, hitch->spent == PT_HITCH_GPU ? hitch->gpu_seen : hitch->seen);
    if (hitch->uploaded_bytes)
        hitch->cause = PT_HITCH_UPLOAD;
}

static struct pt_hitch explain(const struct pt_trace *trace, const struct pt_window_bars *window,
                               const struct pt_kept_bar *kept, size_t index)
{
    const struct pt_window *about = &window->window;
    struct pt_hitch hitch = {.bar = kept->run[PT_FRAMES_IN_FLIGHT]};
    hitch.usual = usual_around(window, index, hitch.bar.number);
    hitch.excess_ns = hitch.bar.time_ns - hitch.usual.time_ns;
    hitch.unfinished = hitch.bar.number == window->unfinished;
    if (!pt_window_is_android(about)) {
        hitch.seen = seen_in(trace, about, &hitch.bar);
        hitch.stall = stall_in(trace, about, &hitch.bar);
    }
    if (hitch.excess_ns < fmax(LEAST_EXCESS_NS, hitch.usual.time_ns / 2) ||
        (window->bars.count == 1 && !hitch.unfinished))
        return hitch;
    hitch.cause = hitch.spent = PT_HITCH_UNKNOWN;
    if (pt_window_is_android(about) || pt_trace_was_capturing(trace, &hitch.bar))
        return hitch;
    choose_thread(&hitch, about);
    find_gpu_work(&hitch, trace, about, kept);
    find_cause(&hitch, about);
    return hitch;
}

struct pt_hitch pt_hitch_of(const struct pt_trace *trace, const struct pt_window_bars *window,
                            size_t index)
{
    const struct pt_kept_bar kept = pt_window_keep(window, index);
    return explain(trace, window, &kept, index);
}

/* ---- The worst ---- */

/* An index past the window's bars is among those that it has forgotten. */
static const struct pt_bar *bar_at(const struct pt_window_bars *window, size_t index)
{
    return index < window->bars.count
               ? &window->bars.items[index]
               : &window->forgotten[index - window->bars.count].run[PT_FRAMES_IN_FLIGHT];
}

static size_t find_worst(const struct pt_window_bars *window, size_t out[PT_MANY_FRAMES + 1],
                         size_t most)
{
    size_t count = 0;
    for (size_t i = 0; window && i < window->bars.count + PT_WORST_FRAMES; i++) {
        if (!bar_at(window, i)->number)
            continue;
        size_t at = count;
        for (; at > 0 && bar_at(window, out[at - 1])->time_ns < bar_at(window, i)->time_ns; at--)
            out[at] = out[at - 1];
        out[at] = i;
        count += count < most;
    }
    return count;
}

size_t pt_hitches_worst(const struct pt_trace *trace, const struct pt_window_bars *window,
                        struct pt_hitch *out, size_t most)
{
    size_t worst[PT_MANY_FRAMES + 1];
    const size_t count = find_worst(window, worst, most);
    for (size_t i = 0; i < count; i++)
        out[i] = worst[i] < window->bars.count
                     ? pt_hitch_of(trace, window, worst[i])
                     : explain(trace, window, &window->forgotten[worst[i] - window->bars.count], 0);
    return count;
}

static double low_of(const struct pt_bar_totals *totals, uint64_t one_in)
{
    const uint64_t wanted = (totals->frames + one_in - 1) / one_in;
    double sum_ns = 0;
    uint64_t left = wanted;
    for (size_t bucket = PT_TIME_BUCKETS; left && bucket-- > 0;) {
        const uint64_t taken = PT_MIN(left, totals->histogram[bucket]);
        sum_ns += taken ? (double)taken * pt_bucket_time_ns(bucket) : 0;
        left -= taken;
    }
    return sum_ns > 0 ? 1e9 * (double)wanted / sum_ns : NAN;
}

struct pt_lows pt_lows_of(const struct pt_window_bars *window)
{
    size_t worst[PT_MANY_FRAMES + 1];
    if (!find_worst(window, worst, 1))
        return (struct pt_lows){NAN, NAN, NAN};
    const bool has_rate = pt_window_is_gapless(&window->window);
    return (struct pt_lows){bar_at(window, worst[0])->time_ns,
                            has_rate ? low_of(&window->totals, 100) : NAN,
                            has_rate ? low_of(&window->totals, 1000) : NAN};
}
