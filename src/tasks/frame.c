/* The tasks Capture, Counters and Timing. */
#include "analysis/summary.h"
#include "store/calibration.h"
#include "tasks/hold.h"
#include "tasks/plan.h"
#include "tasks/run.h"
#include "tasks/state.h"
#include "tasks/tasks.h"

#include <string.h>
#include <sys/stat.h>

/* ---- Capture ---- */

static bool is_upload(const struct pt_session *session)
{
    struct stat status;
    return session->client->runner.connection.remote &&
           stat(session->journal.profile->settings.target.capture, &status) == 0 &&
           S_ISREG(status.st_mode);
}

static bool capture_step(struct pt_operation *operation, struct pt_error *err)
{
    struct pt_session *session = PT_SESSION_OF(operation, task);
    const struct pt_profile *profile = session->journal.profile;
    const struct pt_settings *settings = &profile->settings;
    if (session->task.step > 0)
        return (pt_session_holds(session) || PT_FAIL(err, "the agent held no frame")) &&
               pt_session_note_launch(session, err);
    if (operation->steps == 0 && is_upload(session)) {
        pt_upload_start(&session->upload, operation->runner, settings->target.capture);
        return true;
    }
    struct pt_hold_request request = {
        settings->target, .keeps_capture = !settings->no_capture && !*settings->target.capture,
        .idle_s = operation->runner->connection.hold_timeout_s};
    if (session->upload.kept)
        request.target.capture = session->upload.path.text;
    session->task.step++;
    return pt_hold_ask(session->client, request, profile, err);
}

/* A capture that was sent to the device keeps the name that it has here. */
static bool add_capture(struct pt_session *session, struct pt_capture capture, struct pt_error *err)
{
    const char *name = pt_path_base(session->journal.profile->settings.target.capture);
    const char *dot = strrchr(name, '.');
    struct pt_path app = pt_path_of("%.*s", (int)(dot > name ? dot - name : PATH_MAX), name);
    if (session->upload.kept)
        capture.app = app.text;
    pt_session_use_capture(session, &capture);
    return pt_session_add(session, PT_RECORD(CAPTURE, .capture = capture), err);
}

static enum pt_taking capture_take(struct pt_operation *operation, struct pt_record *record,
                                   struct pt_error *err)
{
    struct pt_session *session = PT_SESSION_OF(operation, task);
    switch (record->type) {
    case PT_RECORD_HELD:
        pt_client_take_held(session->client, session, record);
        return PT_TAKEN;
    case PT_RECORD_CAPTURE:
        return pt_taken_if(add_capture(session, record->as.capture, err));
    case PT_RECORD_GPU:
    case PT_RECORD_NOTICE:
        return pt_session_take(session, record, err);
    default:
        return PT_PASSED;
    }
}

const struct pt_operation_ops pt_capture_task = {.step = capture_step, .take = capture_take};

/* ---- The tasks that run jobs ---- */

static bool run_planned(struct pt_session *session, bool planned, pt_jobs *jobs,
                        struct pt_error *err)
{
    if (!planned || !jobs->count) {
        PT_VEC_FREE(jobs);
        return planned || PT_FAIL_MEMORY(err);
    }
    session->task.step++;
    pt_run_start(session, *jobs, true);
    return true;
}

static bool counters_step(struct pt_operation *operation, struct pt_error *err)
{
    struct pt_session *session = PT_SESSION_OF(operation, task);
    pt_jobs jobs = {0};
    const bool planned = pt_plan_counters(session->journal.profile, session->task.step, &jobs);
    return run_planned(session, planned, &jobs, err);
}

const struct pt_operation_ops pt_counters_task = {.step = counters_step};

/* The calibration shader's usual time in the latest launch. NaN if other programs disturbed many of
 * its loops, since the evidence has gaps and the rest may then be slow too. */
static double calibration_ns(const struct pt_profile *profile)
{
    struct pt_summary *summary = pt_summary_new(profile);
    size_t samples = 0, disturbed = 0;
    pt_doubles times = {0};
    bool ok = summary;
    for (size_t i = 0; ok && i < summary->samples.count; i++) {
        const struct pt_sample *sample = &summary->samples.items[i];
        samples += sample->launch == profile->launches.count;
        disturbed +=
            sample->launch == profile->launches.count && sample->verdict == PT_SAMPLE_CONTENDED;
    }
    PT_EACH (replay, &profile->replays)
        PT_EACH (stamps, &replay->stamps)
            if (replay->launch == profile->launches.count && stamps->calibration_ns > 0)
                ok = ok && PT_APPEND(&times, stamps->calibration_ns);
    const double time_ns =
        ok && times.count && 4 * disturbed <= samples ? pt_median(times.items, times.count) : NAN;
    PT_VEC_FREE(&times);
    pt_summary_free(summary);
    return time_ns;
}

static bool calibrate(struct pt_session *session, struct pt_error *err)
{
    const struct pt_profile *profile = session->journal.profile;
    const struct pt_calibration calibration =
        pt_calibration_learn(&profile->machine, &profile->gpu, calibration_ns(profile));
    return pt_session_add(session, PT_RECORD(CALIBRATION, .calibration = calibration), err);
}

static bool timing_step(struct pt_operation *operation, struct pt_error *err)
{
    struct pt_session *session = PT_SESSION_OF(operation, task);
    struct pt_tasking *task = &session->task;
    const struct pt_profile *profile = session->journal.profile;
    pt_jobs jobs = {0};
    if (task->step == 1 && !calibrate(session, err))
        return false;
    const bool planned =
        pt_plan_timing(profile, &session->client->held, task->launch, task->step, &jobs);
    PT_EACH (job, &jobs)
        job->restore |= session->restores;
    if (!planned || jobs.count || ++task->launch >= profile->settings.launches)
        return run_planned(session, planned, &jobs, err);
    task->step = 0;
    pt_operation_report(operation, (struct pt_progress){"launch", task->launch + 1,
                                                        .total = profile->settings.launches});
    pt_hold_start(session,
                  session->client->held.source == PT_SOURCE_APP ? PT_HOLD_LAUNCH : PT_HOLD_ANY);
    return true;
}

const struct pt_operation_ops pt_timing_task = {.step = timing_step};
