/* Replays a capture with our layer in it, once for each job. */
#include "agent/replay.h"

#include "agent/channel.h"
#include "agent/complaints.h"
#include "agent/marked.h"
#include "agent/methods.h"
#include "agent/tools.h"
#include "agent/watch.h"

#include <stdio.h>
#include <string.h>

enum {
    MOST_COMPLAINTS = 3, /* of each kind, in one replay */
    MOST_ATTEMPTS = 4,
};

/* What all of a request's replays share. */
struct series {
    const struct pt_replay_request *request;
    struct pt_path replayer;
    struct pt_marked *marked;
    pt_strings env;
    pt_u32s bare;
    struct pt_omissions *omissions; /* NULL unless the replay is for another tool */
};

struct replay {
    struct series *series;
    struct pt_watch watch;
    uint64_t progress_ns;
    bool layer_loaded, finished, again;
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
    char text[PT_LINE_BYTES + 128];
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
    replay->progress_ns = pt_now_ns();
    replay->finished |= record->type == PT_RECORD_OUTCOME;
    if (record->type == PT_RECORD_GPU)
        check_gpu(replay, &record->as.gpu);
    if (record->type == PT_RECORD_RERUN)
        replay->again = PT_APPEND(&replay->series->bare, record->as.rerun.recording);
    else if (record->type == PT_RECORD_NOTICE && record->as.notice.kind == PT_NOTICE_FAILURE)
        pt_error_set(&replay->failure, "%s", record->as.notice.text);
    else if (record->type != PT_RECORD_PULSE)
        send_on(replay->series, record);
}

/* Loading a large capture is progress too, though the layer sees nothing of it. */
static bool await_end(struct replay *replay, struct pt_error *err)
{
    const uint32_t watchdog_s = pt_watchdog_s(replay->series->request->watchdog_s);
    struct pt_path counters = pt_path_of("/proc/%d/io", replay->watch.pid);
    char bytes_read[64] = "", before[sizeof bytes_read] = "";
    replay->progress_ns = pt_now_ns();
    while (!replay->watch.ended && !*replay->failure.message) {
        if (!pt_watch_step(&replay->watch, err))
            return false;
        if (pt_file_first_line(counters.text, bytes_read, sizeof bytes_read) &&
            strcmp(bytes_read, before) != 0)
            replay->progress_ns = pt_now_ns();
        memcpy(before, bytes_read, sizeof before);
        if (pt_now_ns() - replay->progress_ns > watchdog_s * PT_SECOND) {
            pt_error_set(err,
                         "the replay hung: the watchdog stopped it after %u s without progress. "
                         "It may wait for work from before the frame, so try another --frame; "
                         "if the frame is only slow, raise --watchdog.",
                         watchdog_s);
            pt_watch_quote(&replay->watch, err);
            return false;
        }
    }
    return true;
}

static bool judge(const struct replay *replay, struct pt_error *err)
{
    if (*replay->failure.message)
        return PT_FAIL(err, "%s", replay->failure.message);
    if (replay->finished && replay->watch.status == 0)
        return true;
    pt_error_set(err, "gfxrecon-replay ");
    pt_process_describe_end(replay->watch.status, err);
    if (!replay->layer_loaded)
        pt_error_append(err, " before it used Vulkan. The capture may be damaged, or there may be "
                             "no Vulkan driver, which `vulkaninfo` shows.");
    else
        pt_error_append(err,
                        " %s the frame's end. The capture may be damaged, or need what this "
                        "driver or replayer lacks; capture it again, on this machine.",
                        replay->finished ? "after" : "before");
    pt_watch_quote(&replay->watch, err);
    return false;
}

static void tell_of_capture(const struct series *series)
{
    const struct pt_marked *marked = series->marked;
    if (marked->too_new)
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
    struct replay replay = {
        series,
        .watch = {.context = &replay, .on_record = on_record, .on_line = on_line, .also = -1}};
    char *argv[] = {series->replayer.text,
                    "--wsi",
                    "headless",
                    "--log-level",
                    "warning",
                    "-m",
                    series->marked->rebind ? "rebind" : "none",
                    series->marked->path.text,
                    series->omissions ? "--remove-unsupported" : NULL,
                    NULL};
    if (series->omissions)
        *series->omissions = (struct pt_omissions){0};
    if (!send_job(series, &job, err))
        return false;
    tell_of_capture(series);
    if (series->bare.count)
        qsort(series->bare.items, series->bare.count, sizeof *series->bare.items, pt_compare_u32);
    job.bare = series->bare;
    uint64_t start_ns = pt_now_ns();
    bool ok =
        pt_watch_start(&replay.watch, (struct pt_spawn){argv, .env = &series->env}, job, err) &&
        await_end(&replay, err);
    uint64_t wall_ns = pt_now_ns() - start_ns;
    pt_watch_stop(&replay.watch);
    *again = ok && replay.again;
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
    if (pt_find_replayer(&series->replayer, err))
        series->marked = pt_marked_copy(series->request, series->replayer.text, err);
    return series->marked && pt_env_for_replay(&series->env, err);
}

static void tear_down(struct series *series)
{
    pt_strings_free(&series->env);
    PT_VEC_FREE(&series->bare);
}

bool pt_replay_for_tool(const struct pt_replay_request *request, enum pt_mode mode,
                        const pt_strings *env, struct pt_omissions *omissions, struct pt_error *err)
{
    struct series series = {.request = request, .omissions = omissions};
    bool ok = set_up(&series, err);
    PT_EACH (entry, env)
        ok = ok && (pt_strings_add(&series.env, "%s", *entry) || PT_FAIL_MEMORY(err));
    pt_channel_progress("replaying", 0, 0);
    ok = ok && run_job(&series, &(struct pt_job){.mode = mode}, err);
    tear_down(&series);
    return ok;
}

bool pt_agent_replay(const struct pt_replay_request *request, struct pt_error *err)
{
    struct series series = {.request = request};
    bool ok = set_up(&series, err);
    for (size_t i = 0; ok && i < request->jobs.count; i++) {
        const struct pt_job *job = &request->jobs.items[i];
        pt_channel_progress(job->pilot ? "pilot replay" : "replay", (uint32_t)i,
                            (uint32_t)request->jobs.count);
        ok = run_job(&series, job, err);
    }
    tear_down(&series);
    return ok;
}
