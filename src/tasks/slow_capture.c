#include "tasks/slow_capture.h"

#include "analysis/hitches.h"
#include "analysis/summary.h"
#include "base/clock.h"
#include "tasks/record.h"
#include "tasks/state.h"

#include <math.h>
#include <stdio.h>

enum {
    LOADING_FRAMES = 10, /* these are slow in any app, and set off no capture */
    MOST_NOTES = 100,
};

static void remark(struct pt_session *session, uint32_t id, char *text)
{
    struct pt_error unused;
    pt_session_add(session, PT_RECORD(REMARK, .remark = {id, text}), &unused);
}

static void pass_over(struct pt_slow_captures *captures, struct pt_session *session,
                      const struct pt_bar *bar)
{
    char text[200];
    if (++captures->passed_over > MOST_NOTES)
        return;
    const int length = snprintf(
        text, sizeof text, "No frame was taken after frame %u (%.0f ms): the GPU did not cause it.",
        bar->number, bar->time_ns / 1e6);
    if (captures->passed_over > 1)
        snprintf(text + length, sizeof text - (size_t)length, " %s%u such frames were passed over.",
                 captures->passed_over == MOST_NOTES ? "At least " : "", captures->passed_over);
    remark(session, pt_id_of(0, "passed over"), text);
}

/* A capture stalls the app, so only frames that start a second after the last one count. */
bool pt_slow_captures_want(struct pt_slow_captures *captures, struct pt_session *session,
                           uint32_t window_id, size_t fresh)
{
    const struct pt_trace *trace = &session->journal.profile->trace;
    const struct pt_window_bars *window =
        window_id ? pt_map_get(&trace->windows_by_id, window_id) : NULL;
    const struct pt_track_data *track = pt_trace_captures(trace);
    const size_t over = track ? track->events.count : 0;
    if (!window || captures->taken == PT_MOST_SLOW_CAPTURES || over < session->following.asked)
        return false;
    const struct pt_timed_event *last = over ? PT_LAST(&track->events) : NULL;
    const uint64_t calm_ns = last ? last->start_ns + last->duration_ns + PT_SECOND : 0;
    for (size_t i = window->bars.count - fresh; i < window->bars.count; i++) {
        const struct pt_bar *bar = &window->bars.items[i];
        if (bar->time_ns <= (double)captures->over_ns || bar->number <= LOADING_FRAMES ||
            (double)bar->end_ns - bar->time_ns <= (double)calm_ns)
            continue;
        const struct pt_hitch hitch = pt_hitch_of(trace, window, i);
        /* Without the GPU's time, nothing clears the GPU but another cause. */
        if (hitch.cause && !hitch.gpu_bar.number &&
            (hitch.cause != PT_HITCH_UNKNOWN || !isnan(bar->gpu_ns))) {
            pass_over(captures, session, bar);
            continue;
        }
        captures->frame = bar->number;
        captures->captured_before = session->following.captured;
        captures->gpu_ns = hitch.gpu_bar.number ? hitch.gpu_bar.gpu_ns : bar->gpu_ns;
        captures->usual_gpu_ns = hitch.cause ? hitch.usual.gpu_ns : 0;
        return true;
    }
    return false;
}

void pt_slow_captures_judge(struct pt_slow_captures *captures, struct pt_session *session)
{
    const struct pt_following *following = &session->following;
    if (!captures->frame || following->captured == captures->captured_before ||
        following->phase == PT_FOLLOWING_MEASURES || !following->later.count)
        return;
    struct pt_summary *summary = pt_summary_new(pt_session_profile(*PT_LAST(&following->later)));
    const double active_ns = summary ? summary->active.mean : NAN;
    char text[200];
    pt_summary_free(summary);
    if (active_ns > 0 && captures->gpu_ns > 0)
        snprintf(text, sizeof text,
                 "The frame taken after frame %u was %s: %.3g ms on the GPU, against %.3g ms.",
                 captures->frame,
                 active_ns >= (captures->gpu_ns + captures->usual_gpu_ns) / 2 ? "slow too"
                                                                              : "not as slow",
                 active_ns / 1e6, captures->gpu_ns / 1e6);
    else
        snprintf(text, sizeof text,
                 "Whether the frame taken after frame %u was slow too is not known: a GPU time is "
                 "missing.",
                 captures->frame);
    remark(session, pt_id_of(captures->taken, "slow too"), text);
    captures->frame = 0;
}
