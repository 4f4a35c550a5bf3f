#include "analysis/frames.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

const char *const pt_percentile_names[] = {"p50", "p95", "p99"};
const char *const pt_bound_names[] = {"unknown", "cpu", "gpu", "vsync"};

#define MOST_SHARE 0.8 /* of a frame, from which one side is the limit */

static const unsigned percents[PT_PERCENTILES] = {50, 95, 99};

/* Counted from 1. */
static uint64_t rank_of(enum pt_percentile which, uint64_t count)
{
    return (count * percents[which] + 99) / 100;
}

/* Hoare's selection, since the view asks again for each drawing. Reorders the times. */
static double select_rank(double *times, ptrdiff_t count, ptrdiff_t index)
{
    for (ptrdiff_t low = 0, high = count - 1; low < high;) {
        const double pivot = times[low + (high - low) / 2];
        ptrdiff_t left = low, right = high;
        while (left <= right) {
            while (left < high && times[left] < pivot)
                left++;
            while (right > low && times[right] > pivot)
                right--;
            if (left <= right) {
                const double moved = times[left];
                times[left++] = times[right];
                times[right--] = moved;
            }
        }
        low = index > right ? left : low;
        high = index < left ? right : high;
    }
    return times[index];
}

static void rank_bars(struct pt_frame_figures *figures, const struct pt_bar *bars)
{
    double *times = figures->count ? calloc(figures->count, sizeof *times) : NULL;
    for (size_t i = 0; times && i < figures->count; i++)
        times[i] = bars[i].time_ns;
    for (enum pt_percentile which = 0; times && which < PT_PERCENTILES; which++)
        figures->percentiles_ns[which] = select_rank(times, (ptrdiff_t)figures->count,
                                                     (ptrdiff_t)rank_of(which, figures->count) - 1);
    figures->exact = true;
    free(times);
}

static void rank_buckets(struct pt_frame_figures *figures, const uint32_t *histogram)
{
    uint64_t seen = 0;
    enum pt_percentile which = 0;
    for (size_t bucket = 0; bucket < (size_t)PT_TIME_BUCKETS; bucket++)
        for (seen += histogram[bucket];
             which < PT_PERCENTILES && seen >= rank_of(which, figures->count); which++)
            figures->percentiles_ns[which] = pt_bucket_time_ns(bucket);
}

static double mean(double sum, uint64_t count)
{
    return count ? sum / (double)count : NAN;
}

static struct pt_frame_figures figures_of(const struct pt_bar_totals *totals,
                                          const struct pt_window *window)
{
    struct pt_frame_figures figures = {totals->frames,
                                       totals->lost,
                                       totals->over_budget,
                                       totals->deadline_frames,
                                       totals->late,
                                       totals->late_ns > 0 ? totals->late_gpu_ns / totals->late_ns
                                                           : NAN,
                                       .percentiles_ns = {NAN, NAN, NAN},
                                       .time_ns = mean(totals->time_ns, totals->frames),
                                       .gpu_ns = mean(totals->gpu_ns, totals->gpu_frames),
                                       .gpu_frames = totals->gpu_frames};
    const double pace_ns = pt_window_is_gapless(window) ? figures.time_ns
                           : window->source == PT_FROM_TABLE
                               ? NAN
                               : mean(totals->steps_ns, totals->steps);
    figures.cpu_use =
        totals->watched_ns * 2 > totals->time_ns ? totals->cpu_ns / totals->watched_ns : NAN;
    figures.per_second = pace_ns > 0 ? 1e9 / pace_ns : NAN;
    for (size_t part = 0; part < PT_MAX_PARTS; part++)
        figures.parts_ns[part] = mean(totals->parts_ns[part], totals->frames);
    return figures;
}

static double hang_share_of(const struct pt_window_bars *window, const struct pt_bar_totals *totals)
{
    const struct pt_bar *hang = pt_window_unfinished(window);
    return hang && totals->time_ns > 0 ? hang->time_ns / totals->time_ns : 0;
}

struct pt_frame_figures pt_frames_of_window(const struct pt_window_bars *window)
{
    if (!window)
        return figures_of(&(struct pt_bar_totals){0}, &(struct pt_window){0});
    struct pt_frame_figures figures = figures_of(&window->totals, &window->window);
    figures.hang_share = hang_share_of(window, &window->totals);
    if (window->bars.count == figures.count)
        rank_bars(&figures, window->bars.items);
    else
        rank_buckets(&figures, window->totals.histogram);
    return figures;
}

struct pt_frame_figures pt_frames_of_bars(const struct pt_window_bars *window, size_t first,
                                          size_t count)
{
    const struct pt_bar *bars = window->bars.items + first;
    struct pt_bar_totals totals = {0};
    for (size_t i = 0; i < count; i++)
        pt_bar_totals_add(&totals, &bars[i]);
    totals.lost = count ? bars[count - 1].number - bars[0].number + 1 - count : 0;
    struct pt_frame_figures figures = figures_of(&totals, &window->window);
    if (first + count == window->bars.count)
        figures.hang_share = hang_share_of(window, &totals);
    rank_bars(&figures, bars);
    return figures;
}

double pt_frames_line_ns(const struct pt_trace *trace, const struct pt_window_bars *window,
                         size_t first, size_t count)
{
    double *deadlines_ns = count ? calloc(count, sizeof *deadlines_ns) : NULL;
    ptrdiff_t found = 0;
    for (size_t i = first; deadlines_ns && i < first + count; i++) {
        const struct pt_bar *bar = &window->bars.items[i];
        if (pt_bar_goes_by_deadline(trace, bar) && bar->deadline_ns > 0)
            deadlines_ns[found++] = bar->deadline_ns;
    }
    const double line_ns = found ? select_rank(deadlines_ns, found, found / 2)
                                 : (double)pt_window_budget_ns(trace, &window->window);
    free(deadlines_ns);
    return line_ns;
}

bool pt_frames_hangs_last(const struct pt_trace *trace, const struct pt_window_bars *window)
{
    const struct pt_bar *hang = pt_window_unfinished(window);
    if (!hang)
        return false;
    for (size_t i = 0; i < trace->windows.count; i++) {
        const struct pt_window_bars *other = trace->windows.items[i];
        if (other->bars.count && PT_LAST(&other->bars)->end_ns > hang->end_ns)
            return false;
    }
    return true;
}

double pt_frames_presented_ns(const struct pt_trace *trace, const struct pt_window_bars *window)
{
    const struct pt_bar_totals *totals = &window->totals;
    const struct pt_bar *hang = pt_window_unfinished(window);
    /* A splash may stand still for as long as the game takes to load. */
    return totals->time_ns - (hang && !pt_frames_hangs_last(trace, window) ? hang->time_ns : 0);
}

static bool outlasts(const struct pt_trace *trace, const struct pt_window_bars *window,
                     const struct pt_window_bars *other)
{
    const bool composes = window->window.source == PT_FROM_COMPOSITOR;
    if (other && composes != (other->window.source == PT_FROM_COMPOSITOR))
        return !composes;
    return !other || pt_frames_presented_ns(trace, window) > pt_frames_presented_ns(trace, other);
}

const struct pt_window_bars *pt_frames_main_window(const struct pt_trace *trace)
{
    const struct pt_window_bars *longest = NULL;
    const struct pt_window_bars *named = NULL;
    PT_EACH (window, &trace->windows) {
        if (outlasts(trace, *window, longest))
            longest = *window;
        if (trace->main_window && (*window)->window.number == trace->main_window &&
            outlasts(trace, *window, named))
            named = *window;
    }
    return named ? named : longest;
}

double pt_trace_duration_ns(const struct pt_trace *trace)
{
    const bool only_totals = trace->totals.count && !trace->last_ns;
    return only_totals || !pt_trace_is_timed(trace) ? NAN
                                                    : (double)(trace->last_ns - trace->first_ns);
}

static double percent(double share)
{
    return fmin(fmax(share, 0), 1) * 100;
}

/* Says what each side does. Either share of the time may be NaN. */
static struct pt_frames_verdict verdict(enum pt_bound bound, double waiting, double gpu,
                                        const char *ending)
{
    struct pt_frames_verdict made = {.bound = bound};
    char cpu_side[48] = "the app's waits are not known", gpu_side[32] = "the GPU was not timed";
    if (!isnan(waiting))
        snprintf(cpu_side, sizeof cpu_side, "the CPU takes %.0f%% of each frame",
                 percent(1 - waiting));
    if (!isnan(gpu))
        snprintf(gpu_side, sizeof gpu_side, "the GPU is busy for %.0f%%", percent(gpu));
    snprintf(made.because, sizeof made.because, "%s and %s%s", cpu_side, gpu_side, ending);
    return made;
}

/* Common displays, and every second or third refresh of one. */
static bool is_refresh_period(double time_ns)
{
    static const double rates_hz[] = {20, 24, 25,  30,  40,  45,  48,  50,  60,  72,
                                      75, 90, 100, 120, 144, 165, 180, 240, 360, 480};
    for (size_t i = 0; i < PT_COUNT(rates_hz); i++)
        if (fabs(time_ns * rates_hz[i] / 1e9 - 1) < 0.015)
            return true;
    return false;
}

/* The GPU's span includes its wait for earlier frames, so it is long also where all is well. It
 * tells something only of the frames that were late. */
static struct pt_frames_verdict judge_android(const struct pt_window *window,
                                              const struct pt_frame_figures *figures)
{
    const double share = figures->late_gpu_share;
    struct pt_frames_verdict made = {0};
    if (window->source == PT_FROM_SURFACE || pt_window_is_traced(window))
        return (struct pt_frames_verdict){.because = "SurfaceFlinger does not time the GPU's work"};
    if (!figures->gpu_frames)
        return (struct pt_frames_verdict){.because = "gfxinfo gave no GPU time for these frames"};
    if (isnan(share)) {
        snprintf(made.because, sizeof made.because, "%sthe GPU's span is %.0f%% of a frame's time",
                 figures->deadline_frames && !figures->late ? "no frame is late, and " : "",
                 100 * figures->gpu_ns / figures->time_ns);
        return made;
    }
    made.bound = share >= MOST_SHARE       ? PT_BOUND_GPU
                 : share <= 1 - MOST_SHARE ? PT_BOUND_CPU
                                           : PT_BOUND_UNKNOWN;
    snprintf(made.because, sizeof made.because, "the GPU's span is %.0f%% of the late frames' time",
             percent(share));
    return made;
}

/* A frame tells its CPU and GPU time only when it ends. */
static struct pt_frames_verdict judge_hang(double share)
{
    struct pt_frames_verdict made = {0};
    snprintf(made.because, sizeof made.because, "%.0f%% of the time is a frame that has not ended",
             percent(share));
    return made;
}

/* Whichever side is busy for nearly all of the frame sets its pace. With neither, it is the display
 * if presents wait for it. An app that lets each side wait for the other has no single limit. */
struct pt_frames_verdict pt_frames_judge(const struct pt_window *window,
                                         const struct pt_frame_figures *figures)
{
    const double time_ns = figures->time_ns, period_ns = (double)window->period_ns;
    double waiting = NAN;
    for (size_t part = 0; part < window->parts.count; part++)
        if (strcmp(window->parts.items[part], "wait") == 0)
            waiting = figures->parts_ns[part] / time_ns;
    const double gpu = figures->gpu_frames * 2 > figures->count ? figures->gpu_ns / time_ns : NAN;
    if (!(time_ns > 0))
        return (struct pt_frames_verdict){.because = "there are no frames"};
    if (pt_window_is_android(window))
        return judge_android(window, figures);
    if (figures->hang_share > 1 - MOST_SHARE)
        return judge_hang(figures->hang_share);
    const bool seems_busy = 1 - waiting >= MOST_SHARE;
    const bool sleeps = figures->cpu_use > 0 && figures->cpu_use < MOST_SHARE * (1 - waiting);
    const char *asleep = "; the app sleeps meanwhile, as under a frame limiter";
    if (sleeps)
        waiting = 1 - figures->cpu_use;
    if (gpu >= MOST_SHARE)
        return verdict(PT_BOUND_GPU, waiting, gpu, "");
    if (isnan(waiting))
        return verdict(PT_BOUND_UNKNOWN, waiting, gpu, "");
    if (seems_busy)
        return verdict(sleeps ? PT_BOUND_UNKNOWN : PT_BOUND_CPU, waiting, gpu,
                       sleeps ? asleep : "");
    if (isnan(gpu))
        return verdict(PT_BOUND_UNKNOWN, waiting, gpu, "; the app waits for the rest");
    /* FIFO alone proves nothing: Xvfb takes it, and has no refresh to wait for. */
    const double median_ns = figures->percentiles_ns[PT_P50];
    const bool at_display_pace =
        period_ns > 0 ? fabs(median_ns / period_ns - 1) < 0.05 : is_refresh_period(median_ns);
    const double idle = waiting - gpu; /* at least: neither side works */
    if (window->vsync && at_display_pace &&
        figures->percentiles_ns[PT_P95] < (idle > 0.1 ? 1.15 : 1.03) * median_ns)
        return verdict(PT_BOUND_VSYNC, waiting, gpu, "; presents wait for the display");
    if (sleeps)
        return verdict(PT_BOUND_UNKNOWN, waiting, gpu, asleep);
    if (idle > 0.2)
        return verdict(PT_BOUND_UNKNOWN, waiting, gpu,
                       "; a frame limiter or the window system may set the pace");
    struct pt_frames_verdict turns = {.take_turns = true};
    snprintf(turns.because, sizeof turns.because,
             "the CPU takes %.0f%% of each frame, and the app waits %.0f%% for the GPU, which is "
             "busy for %.0f%%",
             percent(1 - waiting), percent(waiting), percent(gpu));
    return turns;
}

size_t pt_frames_passes(const struct pt_trace *trace, struct pt_pass_mean *out, size_t most)
{
    size_t count = 0, with_passes = 0;
    PT_EACH (window, &trace->windows)
        with_passes += !pt_window_is_android(&(*window)->window);
    PT_EACH (pass, &trace->passes) {
        const double total_ns = (*pass)->total_ns;
        const struct pt_pass_mean made = {pt_trace_name(trace, (*pass)->name),
                                          with_passes == 1 ? mean(total_ns, trace->pass_frames)
                                                           : NAN,
                                          1e9 * mean(total_ns, trace->last_ns - trace->first_ns)};
        size_t at = count;
        for (; at > 0 && out[at - 1].per_second_ns < made.per_second_ns; at--)
            if (at < most)
                out[at] = out[at - 1];
        if (at < most)
            out[at] = made;
        count = PT_MIN(count + 1, most);
    }
    return trace->pass_frames ? count : 0;
}
