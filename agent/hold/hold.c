#include "agent/hold/hold.h"

#include "agent/common/channel.h"
#include "agent/gfxr/cache.h"
#include "agent/gfxr/replayer.h"
#include "agent/hold/frame_finder.h"
#include "base/clock.h"

#include <string.h>

enum state {
    STOPPED,
    HELD,    /* as far as the host knows */
    RUNS_ON, /* an app that was let go */
};

static struct {
    enum state state;
    struct pt_hold_request request;
    struct pt_capture_file capture; /* of a replay */
    struct pt_target replayed;      /* the request's, with that capture's path and frame */
    struct pt_replayer replayer;
    struct pt_frame_finder finder;
    struct pt_error gone; /* why a frame that was held is not any more */
} hold;

static bool is_replay(void)
{
    return *hold.request.target.capture;
}

static struct pt_watch *watch(void)
{
    return is_replay() ? &hold.replayer.watch : &hold.finder.app.watch;
}

static void stop(void)
{
    if (hold.state != STOPPED && is_replay())
        pt_replayer_stop(&hold.replayer);
    else if (hold.state != STOPPED)
        pt_frame_finder_stop(&hold.finder);
    hold.state = STOPPED;
}

bool pt_hold_has_program(void)
{
    return hold.state != STOPPED;
}

void pt_hold_end(void)
{
    stop();
    pt_schema_free(&pt_hold_request_schema, &hold.request);
    memset(&hold, 0, sizeof hold);
}

static bool send_held(struct pt_error *err)
{
    const struct pt_held_frame *frame = &watch()->frame;
    struct pt_held held = frame->record.as.held;
    struct pt_file_hash hash = {""};
    pt_strings others = {0};
    const bool ok =
        pt_strings_add_all(&others, &held.others) &&
        (is_replay() || pt_presenters_name_others(&hold.finder.app.presenters, held.pid, &others));
    held.others = others;
    pt_site->describe_held(frame, &held, &hash);
    if (ok)
        pt_channel_send(PT_RECORD(HELD, .held = held));
    pt_strings_free(&others);
    return ok || PT_FAIL_MEMORY(err);
}

static bool hold_capture(struct pt_error *err)
{
    if (!pt_capture_file_open(&hold.request.target, &hold.capture, err))
        return false;
    pt_capture_file_send(&hold.capture);
    pt_cache_trim();
    hold.replayed = hold.request.target;
    hold.replayed.capture = hold.capture.path.text;
    hold.replayed.expected = (struct pt_contents){hold.capture.hash.text, hold.capture.bytes};
    hold.replayed.frame = hold.capture.frame;
    if (!pt_site->take_turn(&hold.replayed, err))
        return false;
    hold.state = HELD;
    pt_channel_progress("starting the replayer", 0, 0);
    if (pt_replayer_hold(&hold.replayer, &hold.replayed, hold.request.early_jobs, err))
        return true;
    /* Only the host knows which driver the app had. */
    struct pt_replay_run *run = &hold.replayer.run;
    if (*run->model.message)
        pt_channel_send(PT_RECORD(GPU, .gpu = {run->model.message, run->driver.message}));
    return false;
}

static bool hold_app(bool takes_frames, struct pt_error *err)
{
    const struct pt_target *target = &hold.request.target;
    const bool starts = hold.state == STOPPED;
    if (target->live && !pt_target_has_app(target))
        return PT_FAIL(err,
                       "only Android has a foreground app to follow; name an app, or add --sample");
    if (starts)
        pt_frame_finder_init(&hold.finder, target, takes_frames);
    hold.state = HELD;
    return pt_site->take_turn(target, err) &&
           (!starts || pt_frame_finder_start(&hold.finder, &hold.request, err)) &&
           pt_frame_finder_await(&hold.finder, &hold.request, err);
}

bool pt_agent_hold(struct pt_hold_request *request, struct pt_error *err)
{
    const struct pt_target *asked = &request->target;
    if (hold.state == RUNS_ON && !*asked->capture && (asked->manual || asked->after_s > 0)) {
        hold.request.target.manual = asked->manual;
        hold.request.target.after_s = asked->after_s;
        hold.request.idle_s = request->idle_s;
    } else {
        pt_hold_end();
        hold.request = *request;
        *request = (struct pt_hold_request){0};
    }
    const bool ok = is_replay() ? hold_capture(err) : hold_app(true, err);
    if (ok && pt_held_is_held(&watch()->frame) && send_held(err))
        return true;
    const bool finished = ok && !pt_held_is_held(&watch()->frame);
    pt_hold_end();
    return finished;
}

bool pt_agent_record(struct pt_target *target, struct pt_error *err)
{
    pt_hold_end();
    target->live = target->manual = true;
    *target->capture = '\0';
    hold.request.target = *target;
    *target = (struct pt_target){0};
    const bool ok = hold_app(false, err);
    pt_hold_end();
    return ok;
}

static bool is_silent(const struct pt_held_frame *frame)
{
    /* While it loops, or moves on to its next frame, the layer reports on the FIFO. */
    const uint64_t heard_ns = PT_MAX(frame->heard_ns, is_replay() ? hold.replayer.progress_ns
                                                                  : hold.finder.app.progress_ns);
    return pt_now_ns() - heard_ns > pt_watchdog_s(hold.request.target.watchdog_s) * PT_SECOND;
}

/* The socket closes a moment before the end of the process is known. */
static void explain_loss(struct pt_error *why)
{
    struct pt_watch *watched = watch();
    const struct pt_held_frame *frame = &watched->frame;
    const char *name = frame->record.as.held.process;
    for (const uint64_t start_ns = pt_now_ns();
         !watched->ended && pt_now_ns() - start_ns < PT_SECOND && pt_watch_step(watched, why);)
        continue;
    if (*frame->fault.message) {
        pt_error_set(why, "the layer in %s sent bad data: %s", name, frame->fault.message);
    } else if (watched->ended && frame->pid == watched->pid) {
        pt_error_set(why, "%s ", is_replay() ? pt_site->replayer_name : name);
        pt_watch_describe_end(watched, why);
        pt_error_append(why, " while its frame was held.");
    } else {
        pt_error_set(why, "%s ended or disconnected while its frame was held.", name);
        if (watched->ended && watched->status != 0) {
            pt_error_append(why, " Its launcher ");
            pt_watch_describe_end(watched, why);
            pt_error_append(why, ".");
        }
    }
    pt_program_output_quote(&watched->output, why);
}

/* Waits for the layer to let go, and for the capture. */
static bool let_go(struct pt_error *err)
{
    struct pt_held_frame *frame = &watch()->frame;
    if (pt_held_is_held(frame))
        pt_held_let_go(frame);
    while (pt_held_is_held(frame) && !is_silent(frame))
        if (!pt_watch_step(watch(), err))
            return false;
    if (!pt_held_is_held(frame))
        return pt_capturing_finish(&hold.finder.capturing, &hold.finder.app, err);
    pt_error_set(&hold.finder.capturing.missed, "the app hung when passtime resumed it");
    return PT_FAIL(err, "%s; if it is only slow, raise --watchdog",
                   hold.finder.capturing.missed.message);
}

/* Stops the process. Its capture, if one is being made, is finished first. */
static void wind_up(bool tells)
{
    struct pt_capturing *capturing = &hold.finder.capturing;
    if (hold.state == HELD && capturing->due && !let_go(&capturing->missed))
        capturing->due = false;
    /* The app may take long to end, and the user may not wait for that. */
    if (tells)
        pt_capturing_tell(capturing);
    stop();
}

static bool refuse_as_gone(struct pt_error *err)
{
    pt_channel_mark_not_held();
    return PT_FAIL(err, "%s", *hold.gone.message ? hold.gone.message : "no frame is held");
}

static bool give_up_hung(struct pt_error *err)
{
    pt_error_set(&hold.gone,
                 "the %s hung while its frame was measured: the watchdog stopped it after %u s "
                 "without progress. Try another --frame; if the frame is only slow, raise "
                 "--watchdog.",
                 is_replay() ? "replay" : "app", pt_watchdog_s(hold.request.target.watchdog_s));
    pt_program_output_quote(&watch()->output, &hold.gone);
    pt_error_set(&hold.finder.capturing.missed, "the app hung before its capture was complete");
    hold.finder.capturing.due = false;
    stop();
    return refuse_as_gone(err);
}

/* Returns with the reply done, or fails. */
static bool ask(struct pt_job_reply *reply, struct pt_error *err)
{
    struct pt_held_frame *frame = &watch()->frame;
    bool ok = true, asked = false;
    while (ok && !reply->done && pt_held_is_held(frame)) {
        /* Jobs that were abandoned have to end first. */
        if (!asked && !frame->owed)
            ok = asked = pt_held_ask(frame, reply) || PT_FAIL_MEMORY(err);
        else if (is_silent(frame))
            break;
        ok = ok && pt_watch_step(watch(), err);
    }
    pt_held_abandon(frame);
    if (!ok || reply->done)
        return ok;
    if (pt_held_is_held(frame))
        return give_up_hung(err);
    explain_loss(&hold.gone);
    if (*reply->failure.message)
        pt_error_prefix(&hold.gone, "%s", reply->failure.message);
    wind_up(false);
    return refuse_as_gone(err);
}

static bool replay_with_early_jobs(const pt_jobs *jobs, struct pt_error *err)
{
    pt_replayer_stop(&hold.replayer);
    if (pt_replayer_hold(&hold.replayer, &hold.replayed, *jobs, err))
        return true;
    hold.gone = *err;
    stop();
    return refuse_as_gone(err);
}

/* With `again`, a new replayer runs the jobs as its early ones. */
static bool ask_observed(struct pt_job_reply *reply, bool again, struct pt_error *err)
{
    const struct pt_job_observer *observer = pt_site->observer;
    struct pt_error later;
    if (observer) {
        observer->begin(reply->jobs, again ? 0 : watch()->frame.record.as.held.pid);
        reply->send = observer->take;
    }
    const bool ok = (!again || replay_with_early_jobs(reply->jobs, err)) && ask(reply, err);
    return (!observer || observer->end(ok ? err : &later)) && ok;
}

bool pt_agent_run(const pt_jobs *jobs, struct pt_error *err)
{
    if (hold.state != HELD)
        return refuse_as_gone(err);
    const struct pt_job_reply fresh = {jobs, .notices = is_replay() ? &hold.replayer.run.notices
                                                                    : &hold.finder.app.notices};
    struct pt_job_reply reply = fresh;
    if (!pt_site->take_turn(&hold.request.target, err) || !ask_observed(&reply, false, err))
        return false;
    if (reply.again && is_replay()) {
        reply = fresh;
        if (!ask_observed(&reply, true, err))
            return false;
    }
    return pt_job_reply_succeeded(&reply, err);
}

bool pt_agent_release(bool runs_on, struct pt_error *err)
{
    const struct pt_target *target = &hold.request.target;
    bool ok = true;
    if (runs_on && hold.state == HELD && !is_replay() && (target->manual || target->after_s > 0)) {
        ok = pt_site->take_turn(target, err) && let_go(err);
        hold.state = RUNS_ON;
        pt_frame_finder_resume(&hold.finder);
    } else if (!runs_on || hold.state == HELD) {
        wind_up(true);
    }
    if (hold.finder.capturing.due)
        hold.finder.capturing.missed = *err;
    pt_capturing_tell(&hold.finder.capturing);
    if (!ok || hold.state == STOPPED)
        pt_hold_end();
    return ok;
}

uint64_t pt_hold_on_idle(uint64_t idle_ns)
{
    const uint64_t yield_ns = 2 * PT_SECOND; /* a task's requests come faster */
    const uint64_t end_ns =
        hold.state != STOPPED && hold.request.idle_s ? hold.request.idle_s * PT_SECOND : UINT64_MAX;
    if (idle_ns >= end_ns) {
        pt_error_set(&hold.gone, "the frame was released after %u s without a request",
                     hold.request.idle_s);
        wind_up(false);
    }
    if (hold.state == RUNS_ON && idle_ns >= yield_ns) {
        pt_watch_step(watch(), &(struct pt_error){""});
        return idle_ns;
    }
    if (idle_ns >= yield_ns && !pt_site->yield_turn())
        return idle_ns + PT_SECOND;
    return PT_MIN(idle_ns < yield_ns ? yield_ns : UINT64_MAX,
                  idle_ns < end_ns ? end_ns : UINT64_MAX);
}
