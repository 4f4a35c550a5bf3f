#include "agent/common/replay.h"

#include "agent/common/channel.h"
#include "agent/common/complaints.h"
#include "base/clock.h"

#include <stdio.h>
#include <string.h>

enum {
    MOST_COMPLAINTS = 3, /* of each kind, in one replay */
    MOST_ATTEMPTS = 4,
};

/* What the replayer left out, also where it then failed. */
struct omissions {
    struct pt_error extensions; /* with commas between them */
    struct pt_error calls;      /* the first complaint of skipped work; "" if there was none */
};

/* What all of a request's replays share. */
struct series {
    struct pt_replayer replayer;
    const struct pt_replay_request *request;
    struct pt_marked *marked;
    bool too_new; /* it has calls that the replayer drops without a word */
    pt_u32s bare;
    struct omissions *omissions; /* NULL unless the replay is for RenderDoc */
};

struct replay {
    struct series *series;
    struct pt_replay_run run;
    bool layer_loaded, again;
    unsigned doubts, skips;
    struct pt_error failure; /* the layer's */
};

static void send_on(const struct series *series, const struct pt_record *record)
{
    if (!series->omissions)
        pt_channel_send(record);
}

static void notify(const struct series *series, enum pt_notice_kind kind, const char *lead,
                   const char *detail)
{
    char text[528];
    snprintf(text, sizeof text, "%s%s", lead, detail);
    send_on(series, PT_RECORD(NOTICE, .notice = {kind, text}));
    if (series->omissions && kind == PT_NOTICE_UNSOUND && !*series->omissions->calls.message)
        pt_error_set(&series->omissions->calls, "%s", detail);
}

static void note_extension(struct pt_error *names, const char *text)
{
    const char *name = strstr(text, "VK_");
    if (name)
        pt_error_append(names, "%s%.*s", *names->message ? ", " : "", (int)strcspn(name, ", "),
                        name);
}

static void on_line(void *context, const char *line)
{
    struct replay *replay = context;
    const char *text = "";
    enum pt_complaint complaint = pt_complaint_in(line, &text);
    if (complaint == PT_COMPLAINT_SKIPPED && replay->skips++ < MOST_COMPLAINTS)
        notify(replay->series, PT_NOTICE_UNSOUND,
               "The replay skipped part of the capture, so the frame may lack work: ", text);
    if (complaint == PT_COMPLAINT_EXTENSION && replay->series->omissions)
        note_extension(&replay->series->omissions->extensions, text);
    if (complaint == PT_COMPLAINT_DOUBT && replay->doubts++ == 0)
        notify(replay->series, PT_NOTICE_INFO,
               "Check the picture, since the replayer warned: ", text);
}

/* Another GPU has other memory types and sizes, which the replayer can make up for. */
static void check_gpu(struct replay *replay, const struct pt_gpu *gpu)
{
    struct pt_marked *marked = replay->series->marked;
    bool same = marked->gpus.count == 0;
    PT_EACH (name, &marked->gpus)
        same |= strcmp(*name, gpu->model) == 0;
    if (!same && !marked->rebind)
        replay->again = marked->rebind = true;
}

static void on_record(void *context, const struct pt_record *record)
{
    struct replay *replay = context;
    replay->layer_loaded = true;
    replay->run.finished |= record->type == PT_RECORD_OUTCOME;
    if (record->type == PT_RECORD_GPU)
        check_gpu(replay, &record->as.gpu);
    if (record->type == PT_RECORD_RERUN)
        replay->again = PT_APPEND(&replay->series->bare, record->as.rerun.recording);
    else if (record->type == PT_RECORD_NOTICE && record->as.notice.kind == PT_NOTICE_FAILURE)
        pt_error_set(&replay->failure, "%s", record->as.notice.text);
    else if (record->type != PT_RECORD_PULSE)
        send_on(replay->series, record);
    replay->run.failed = *replay->failure.message;
}

static bool judge(const struct replay *replay, struct pt_error *err)
{
    const struct pt_replay_run *run = &replay->run;
    if (run->failed)
        return PT_FAIL(err, "%s", replay->failure.message);
    if (run->hung)
        pt_error_set(err,
                     "the replay hung: the watchdog stopped it after %u s without progress. It may "
                     "wait for work from before the frame, so try another --frame; if the frame is "
                     "only slow, raise --watchdog.",
                     run->watchdog_s);
    else if (run->finished && run->ended_well)
        return true;
    else if (!replay->layer_loaded)
        pt_error_set(err,
                     "%s before it used Vulkan. The capture may be damaged, or there may be no "
                     "Vulkan driver, which `passtime validate` shows.",
                     run->ending.message);
    else
        pt_error_set(err,
                     "%s %s the frame's end. The capture may be damaged, or need what this driver "
                     "or replayer lacks; capture it again, on this machine.",
                     run->ending.message, run->finished ? "after" : "before");
    pt_error_append(err, "%s", run->quote.message);
    return false;
}

static void tell_of_capture(const struct series *series)
{
    const struct pt_marked *marked = series->marked;
    if (series->too_new)
        notify(series, PT_NOTICE_UNSOUND,
               "The replay skipped calls that are newer than this gfxrecon-replay, so the frame "
               "may lack work. ",
               "Install a newer GFXReconstruct.");
    if (marked->rebind)
        notify(series, PT_NOTICE_INFO, "The capture was made on another GPU or driver. ",
               "Its memory was bound anew, and the app might take other paths here.");
    if (!marked->presents)
        notify(series, PT_NOTICE_INFO, "The frame presents no image. ",
               "If its capture was cut off, work is missing.");
}

static bool send_job(const struct series *series, const struct pt_job *job, struct pt_error *err)
{
    struct pt_job brief = *job;
    bool ok = true;
    brief.replacements = (__typeof__(brief.replacements)){0};
    PT_EACH (replacement, &job->replacements)
        ok = ok && PT_APPEND(&brief.replacements, (struct pt_replacement){.id = replacement->id});
    if (ok)
        send_on(series, PT_RECORD(JOB, .job = brief));
    PT_VEC_FREE(&brief.replacements);
    return ok || PT_FAIL_MEMORY(err);
}

/* Sets *again if the replay showed that it must be set up differently. */
static bool attempt(struct series *series, struct pt_job job, bool *again, struct pt_error *err)
{
    if (series->omissions)
        *series->omissions = (struct omissions){0};
    if (!send_job(series, &job, err))
        return false;
    tell_of_capture(series);
    if (series->bare.count)
        qsort(series->bare.items, series->bare.count, sizeof *series->bare.items, pt_compare_u32);
    job.bare = series->bare;
    struct replay replay = {series, .run = {series->marked, job, series->omissions,
                                            pt_watchdog_s(series->request->watchdog_s), &replay,
                                            on_record, .on_line = on_line}};
    uint64_t start_ns = pt_now_ns();
    bool ok = series->replayer.run(&series->replayer, &replay.run, err);
    uint64_t wall_ns = pt_now_ns() - start_ns;
    *again = ok && replay.again && !replay.run.hung;
    if (!ok || *again)
        return ok;
    if (!judge(&replay, err))
        return false;
    send_on(series, PT_RECORD(REPLAY_END, .replay_end = {wall_ns}));
    return true;
}

static bool run_job(struct series *series, const struct pt_job *job, struct pt_error *err)
{
    if (job->mode == PT_MODE_CAPTURE)
        return PT_FAIL(err, "a replay's job needs a mode");
    bool again = true;
    for (int attempts = 0; again; attempts++) {
        if (attempts == MOST_ATTEMPTS)
            return PT_FAIL(err, "the frame's command buffers allow no queries of this kind");
        if (!attempt(series, *job, &again, err))
            return false;
    }
    return true;
}

static bool set_up(struct series *series, struct pt_error *err)
{
    const struct pt_replayer *replayer = &series->replayer;
    if (!replayer->check(err) || !(series->marked = pt_marked_copy(series->request, err)))
        return false;
    series->too_new = replayer->drops_call && replayer->drops_call(series->marked->newest_call);
    return true;
}

/* Without an extension, the replayer skips its calls and still succeeds. */
bool pt_replay_for_renderdoc(struct pt_replayer replayer, const struct pt_replay_request *request,
                             const char *advice, struct pt_error *err)
{
    struct omissions omissions = {0};
    /* The watchdog sees no progress while RenderDoc writes its file. */
    struct pt_replay_request patient = *request;
    patient.watchdog_s = 4 * pt_watchdog_s(request->watchdog_s);
    struct series series = {replayer, &patient, .omissions = &omissions};
    bool ended = set_up(&series, err);
    pt_channel_progress("replaying", 0, 0);
    ended = ended && run_job(&series, &(struct pt_job){.mode = PT_MODE_RENDERDOC}, err);
    PT_VEC_FREE(&series.bare);
    if (ended && !*omissions.calls.message)
        return true;
    if (ended)
        pt_error_set(err,
                     "the replay under RenderDoc dropped calls, so the export would lack work: %s",
                     omissions.calls.message);
    if (*omissions.extensions.message)
        pt_error_append(err, "\n%s the extensions that it used and this RenderDoc lacks: %s.",
                        advice, omissions.extensions.message);
    return false;
}

bool pt_replay_jobs(struct pt_replayer replayer, const struct pt_replay_request *request,
                    struct pt_error *err)
{
    struct series series = {replayer, .request = request};
    bool ok = set_up(&series, err);
    for (size_t i = 0; ok && i < request->jobs.count; i++) {
        const struct pt_job *job = &request->jobs.items[i];
        pt_channel_progress(job->pilot ? "pilot replay" : "replay", (uint32_t)i,
                            (uint32_t)request->jobs.count);
        ok = run_job(&series, job, err);
    }
    PT_VEC_FREE(&series.bare);
    return ok;
}
