/* What the user can ask of a session. */
#include "base/text.h"
#include "config/device.h"
#include "config/history.h"
#include "device/standard_input.h"
#include "import/import.h"
#include "store/inputs.h"
#include "store/origin.h"
#include "tasks/follow.h"
#include "tasks/handover.h"
#include "tasks/hold.h"
#include "tasks/queue.h"
#include "tasks/state.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    CANCEL_PATIENCE_S = 5,
};

/* Starts the wanted tasks, unless some are running. */
static void run_wanted(struct pt_session *session)
{
    struct pt_error err;
    bool any = false;
    for (enum pt_task_id task = 0; task < PT_TASK_SLOTS; task++)
        any |= session->wanted[task];
    if (!any || pt_session_busy(session))
        return;
    if (pt_session_connect(session, &err)) {
        pt_queue_start(session);
        return;
    }
    for (enum pt_task_id task = 0; task < PT_TASK_SLOTS; task++)
        if (session->wanted[task])
            pt_session_set_state(session, task, PT_TASK_FAILED, err.message);
}

/* ---- Manual start ---- */

static bool manual_step(struct pt_operation *operation, struct pt_error *err)
{
    struct pt_session *session = PT_SESSION_OF(operation, task);
    if (operation->steps > 0)
        return session->following.captured ||
               PT_FAIL(err, "the app %s before a frame was captured",
                       session->following.finishing ? "was stopped" : "ended");
    if (!pt_session_note_machine(session, err))
        return false;
    pt_follow_start(session);
    return true;
}

static enum pt_taking manual_take(struct pt_operation *operation, struct pt_record *record,
                                  struct pt_error *err)
{
    return pt_session_take_note(PT_SESSION_OF(operation, task), record, err);
}

static struct pt_session *take_first_later(struct pt_session *session)
{
    __typeof__(session->following.later) *later = &session->following.later;
    struct pt_session *first = later->items[0];
    memmove(later->items, later->items + 1, --later->count * sizeof(struct pt_session *));
    return first;
}

/* The session becomes that of the first frame. Frames that were taken stay good, whatever became of
 * the app or the link. */
static void manual_end(struct pt_operation *operation, const struct pt_result *result)
{
    struct pt_session *session = PT_SESSION_OF(operation, task);
    pt_session_end_task(session, pt_task_state_after(result), result->why.message);
    pt_session_cancel_queued(session, "there is no frame");
    if (!session->following.later.count)
        return;
    struct pt_session *first = take_first_later(session);
    const struct pt_journal own = session->journal;
    session->journal = first->journal;
    first->journal = own;
    session->capture = first->capture;
    session->in_memory = false;
    memcpy(session->wanted, first->wanted, sizeof session->wanted);
    pt_session_free(first);
}

static void start_manual(struct pt_session *session)
{
    static const struct pt_operation_ops ops = {
        .step = manual_step, .take = manual_take, .end = manual_end};
    session->in_memory = true;
    pt_session_set_state(session, PT_TASK_CAPTURE, PT_TASK_RUNNING, "");
    pt_runner_start(&session->client->runner, &session->task.operation, &ops);
}

bool pt_session_awaits_trigger(const struct pt_session *session)
{
    const struct pt_profile *profile = session->journal.profile;
    return session->running && profile->current == PT_TASK_CAPTURE &&
           profile->settings.target.manual;
}

void pt_session_trigger(struct pt_session *session)
{
    if (pt_session_awaits_trigger(session))
        pt_follow_trigger(session);
}

void pt_session_stop_app(struct pt_session *session)
{
    if (!pt_session_awaits_trigger(session))
        return;
    if (session->following.finishing || !session->following.asked)
        pt_runner_stop(&session->client->runner);
    else
        pt_follow_finish(session);
}

struct pt_session *pt_session_next(struct pt_session *before, bool measure)
{
    struct pt_client *client = before->client;
    /* The app may still be running, if a signal came. */
    if (pt_follow_is_active(before))
        pt_runner_close(&client->runner);
    if (!before->following.later.count)
        return NULL;
    struct pt_session *session = take_first_later(before);
    session->following.later = before->following.later;
    before->following.later = (__typeof__(before->following.later)){0};
    /* An agent that is at work cannot change hands, so the new session then starts its own. */
    if (pt_runner_busy(&client->runner)) {
        pt_runner_close(&client->runner);
    } else {
        client->holder = NULL;
        session->own_client = *client;
        *client = (struct pt_client){0};
    }
    if (measure && !session->client->runner.lost)
        run_wanted(session);
    return session;
}

/* ---- Its life ---- */

struct pt_session *pt_session_start(const struct pt_settings *settings, const char *path,
                                    bool replace, struct pt_error *err)
{
    struct pt_session *session = pt_session_begin(settings, path, replace, err);
    if (session && settings->target.manual)
        start_manual(session);
    else if (session)
        pt_queue_start(session);
    return session;
}

struct pt_session *pt_session_open(const char *path, struct pt_error *err)
{
    struct pt_session *session = pt_session_new(err);
    if (!session || !pt_import_file(&session->journal, path, err)) {
        pt_session_free(session);
        return NULL;
    }
    const struct pt_profile *profile = session->journal.profile;
    struct pt_device_config device;
    pt_origin_restore(session->journal.profile, &session->journal.folder);
    pt_session_use_capture(session, &profile->capture);
    pt_inputs_add(path, "the profile itself");
    if (pt_link_is_local_name(profile->machine.name))
        pt_inputs_add(profile->capture.path, "the profile's capture");
    session->device =
        pt_path_of("%s", *profile->settings.device ? profile->settings.device : "local");
    /* A profile may be from anyone, and must not send us to a host of its choice. */
    session->trusted =
        pt_config_device(session->device.text, &device, err) &&
        (strcmp(device.address, "local") == 0 ? pt_link_is_local_name(profile->machine.name)
                                              : pt_history_knows_device(session->device.text));
    return session;
}

static bool is_of_frame(const struct pt_session *session, struct pt_error *err)
{
    const enum pt_profile_kind kind = session->journal.profile->settings.kind;
    return kind == PT_KIND_FRAME ||
           PT_FAIL(err,
                   "%s is a %s profile, and this needs a frame profile; `passtime frame` makes one",
                   pt_session_path(session), pt_profile_kind_names[kind]);
}

struct pt_session *pt_session_open_frame(const char *path, struct pt_error *err)
{
    struct pt_session *session = pt_session_open(path, err);
    if (!session || is_of_frame(session, err))
        return session;
    pt_session_free(session);
    return NULL;
}

void pt_session_set_budget(struct pt_session *session, uint64_t budget_ns)
{
    session->journal.profile->settings.budget_ns = budget_ns;
    pt_trace_set_budget(&session->journal.profile->trace, budget_ns);
}

void pt_session_set_classic(struct pt_session *session, bool classic)
{
    session->journal.profile->trace.classic = classic;
}

bool pt_session_use_device(struct pt_session *session, const char *name, struct pt_error *err)
{
    struct pt_device_config device;
    if (!pt_config_device(name, &device, err))
        return false;
    session->device = pt_path_of("%s", device.name);
    session->trusted = true;
    return true;
}

void pt_session_allow_relaunch(struct pt_session *session)
{
    if (!isatty(STDIN_FILENO))
        pt_stdin_give_to_app();
    session->may_relaunch = true;
    session->needs_consent = false;
}

bool pt_session_needs_consent(const struct pt_session *session)
{
    return session->needs_consent;
}

const char *pt_session_capture_lack(const struct pt_session *session)
{
    return session->capture_lack.message;
}

/* An app's capture is whole only once its frame has been let go. */
static void collect_capture(struct pt_session *session)
{
    struct pt_runner *runner = &session->client->runner;
    const uint32_t watchdog_s = pt_watchdog_s(session->journal.profile->settings.target.watchdog_s);
    if (pt_follow_is_active(session) || !pt_client_owes_capture(session->client))
        return;
    pt_runner_stop(runner);
    if (pt_runner_wait(runner, CANCEL_PATIENCE_S) != PT_WOKEN_IDLE ||
        !pt_client_owes_capture(session->client))
        return;
    pt_release_start(session, false);
    pt_runner_wait(runner, 2 * watchdog_s);
}

bool pt_session_finish(struct pt_session *session, struct pt_error *err)
{
    pt_session_cancel_queued(session, "");
    collect_capture(session);
    pt_runner_close(&session->client->runner);
    pt_session_cancel_queued(session, "");
    const bool saved = pt_session_save(session, err);
    pt_handover_close(session);
    return saved;
}

const struct pt_profile *pt_session_profile(const struct pt_session *session)
{
    return session->journal.profile;
}

bool pt_session_busy(const struct pt_session *session)
{
    return pt_runner_busy(&session->client->runner);
}

const char *pt_session_path(const struct pt_session *session)
{
    return session->journal.path.text;
}

const char *pt_session_device_name(const struct pt_session *session)
{
    return session->device.text;
}

enum pt_device_state pt_session_device(const struct pt_session *session)
{
    if (session->client->runner.lost)
        return PT_DEVICE_LOST;
    if (!session->trusted)
        return PT_DEVICE_ELSEWHERE;
    return session->client->runner.connection.link || strcmp(session->device.text, "local") == 0
               ? PT_DEVICE_CONNECTED
               : PT_DEVICE_OFFLINE;
}

bool pt_session_may_connect(const struct pt_session *session, struct pt_error *err)
{
    const struct pt_profile *profile = session->journal.profile;
    const char *place = *profile->capture.path ? "the capture is" : "the profile was made";
    if (!is_of_frame(session, err))
        return false;
    if (!pt_session_has_frame(session))
        return PT_FAIL(err, "there is no frame; start a new profile");
    if (session->trusted)
        return true;
    if (strcmp(session->device.text, "local") == 0)
        return PT_FAIL(err, "%s on %s; open the profile there, or name that machine with -d", place,
                       profile->machine.name);
    return PT_FAIL(err, "%s on %s (%s), which you have not used before; name it with -d", place,
                   session->device.text, profile->machine.name);
}

/* ---- Tasks ---- */

static bool is_running(const struct pt_session *session, enum pt_task_id task)
{
    return session->running && session->journal.profile->current == task;
}

void pt_session_cancel(struct pt_session *session, enum pt_task_id task)
{
    if (session->wanted[task])
        pt_session_set_state(session, task, PT_TASK_CANCELLED, "");
    else if (is_running(session, task))
        pt_runner_cancel(&session->client->runner);
}

bool pt_session_is_under_way(const struct pt_session *session, enum pt_task_id task)
{
    return session->wanted[task] || is_running(session, task);
}

static bool can_queue(struct pt_session *session, enum pt_task_id task, struct pt_error *err)
{
    session->needs_consent = false;
    if (pt_session_is_under_way(session, task))
        return PT_FAIL(err, "%s is already under way", pt_task_names[task]);
    return pt_session_may_connect(session, err) &&
           pt_hold_is_possible(session, task == PT_TASK_EXPORT ? PT_HOLD_CAPTURE : PT_HOLD_ANY,
                               err);
}

static bool queue(struct pt_session *session, enum pt_task_id task)
{
    pt_session_set_state(session, task, PT_TASK_QUEUED, "");
    run_wanted(session);
    return true;
}

bool pt_session_rerun(struct pt_session *session, enum pt_task_id task, struct pt_error *err)
{
    session->needs_consent = false;
    if (task >= PT_TASK_COUNT)
        return PT_FAIL(err, "ask for %s again", pt_task_names[task]);
    if (session->journal.profile->tasks[task].status.state == PT_TASK_DONE)
        return PT_FAIL(err, "%s is done; only a task that did not finish can be rerun",
                       pt_task_names[task]);
    return can_queue(session, task, err) && pt_journal_open(&session->journal, err) &&
           queue(session, task);
}

bool pt_session_resume(struct pt_session *session, struct pt_error *err)
{
    const struct pt_profile *profile = session->journal.profile;
    if (pt_profile_complete(profile))
        return true;
    if (!pt_session_may_connect(session, err) || !pt_hold_is_possible(session, PT_HOLD_ANY, err) ||
        !pt_journal_open(&session->journal, err) || !pt_session_connect(session, err))
        return false;
    for (enum pt_task_id task = 0; task < PT_TASK_COUNT; task++)
        if (profile->tasks[task].status.state != PT_TASK_DONE)
            pt_session_set_state(session, task, PT_TASK_QUEUED, "");
    run_wanted(session);
    return true;
}

bool pt_session_export(struct pt_session *session, enum pt_export what, const char *path,
                       bool replace, struct pt_error *err)
{
    if (!can_queue(session, PT_TASK_EXPORT, err) ||
        !pt_draft_begin(&session->export.draft, path, replace, err))
        return false;
    session->export.what = what;
    return queue(session, PT_TASK_EXPORT);
}

bool pt_session_count_draws(struct pt_session *session, const struct pt_work *pass,
                            struct pt_error *err)
{
    if (pass->kind != PT_WORK_RENDER || pass->draws == 0)
        return PT_FAIL(err, "that stage has no draws");
    if (!can_queue(session, PT_TASK_DRAWS, err) || !pt_journal_open(&session->journal, err))
        return false;
    session->draws.work = (uint32_t)(pass - session->journal.profile->works.items);
    return queue(session, PT_TASK_DRAWS);
}

bool pt_session_sample_pass(struct pt_session *session, const struct pt_work *pass,
                            struct pt_error *err)
{
    if (!pt_profile_has_sampled_counters(session->journal.profile))
        return PT_FAIL(err, "the profile has no counters that a phone's driver samples; other "
                            "counters are measured for each stage already");
    if (pass->kind != PT_WORK_RENDER || pass->draws == 0)
        return PT_FAIL(err,
                       "only a render pass with draws can loop alone for the driver's counters");
    if (!can_queue(session, PT_TASK_HARDWARE, err) || !pt_journal_open(&session->journal, err))
        return false;
    session->sampling.work = (uint32_t)(pass - session->journal.profile->works.items);
    return queue(session, PT_TASK_HARDWARE);
}

bool pt_session_fetch_picture(struct pt_session *session, struct pt_picture_wish wish,
                              struct pt_error *err)
{
    session->needs_consent = false;
    if (!pt_picture_wish_check(session->journal.profile, wish, err) ||
        !can_queue(session, PT_TASK_PICTURE, err))
        return false;
    session->pictures.wish = wish;
    return queue(session, PT_TASK_PICTURE);
}

static bool explain(struct pt_session *session, const struct pt_work *pass, uint32_t rounds,
                    bool of_each, struct pt_error *err)
{
    if (pass->kind != PT_WORK_RENDER || pass->draws == 0)
        return PT_FAIL(err, "experiments need a render pass with draws");
    if (!can_queue(session, PT_TASK_EXPLAIN, err) || !pt_journal_open(&session->journal, err))
        return false;
    session->explain.work = (uint32_t)(pass - session->journal.profile->works.items);
    session->explain.rounds = rounds;
    session->explain.of_each = of_each;
    return queue(session, PT_TASK_EXPLAIN);
}

bool pt_session_explain(struct pt_session *session, const struct pt_work *pass, uint32_t rounds,
                        struct pt_error *err)
{
    return explain(session, pass, rounds, false, err);
}

bool pt_session_time_draws(struct pt_session *session, const struct pt_work *pass, uint32_t rounds,
                           struct pt_error *err)
{
    return explain(session, pass, rounds, true, err);
}

static bool want_shaders(pt_strings *ids, const struct pt_pipeline *pipeline)
{
    PT_EACH (shader, &pipeline->shaders) {
        bool known = false;
        PT_EACH (id, ids)
            known |= strcmp(*id, shader->id) == 0;
        if (!known && !pt_strings_add(ids, "%s", shader->id))
            return false;
    }
    return true;
}

static bool choose_shaders(pt_strings *ids, const struct pt_profile *profile,
                           const struct pt_work *stage, struct pt_error *err)
{
    pt_strings_free(ids);
    PT_EACH (pipeline, &profile->pipelines)
        if ((!stage || pt_work_uses(stage, pipeline)) && !want_shaders(ids, pipeline))
            return PT_FAIL_MEMORY(err);
    return ids->count ||
           PT_FAIL(err, "the profile lists no shaders for %s", stage ? "that stage" : "its frame");
}

bool pt_session_save_shaders(struct pt_session *session, const struct pt_work *stage,
                             const char *folder, bool replace, struct pt_error *err)
{
    struct pt_shaders_options *options = &session->shaders;
    if (!can_queue(session, PT_TASK_SHADERS, err) ||
        !choose_shaders(&options->missing, session->journal.profile, stage, err))
        return false;
    if ((mkdir(folder, 0777) != 0 && errno != EEXIST) || !realpath(folder, options->folder.text))
        return PT_FAIL_ERRNO(err, "cannot make the folder %s", folder);
    options->replace = replace;
    return queue(session, PT_TASK_SHADERS);
}

struct pt_path pt_session_shader_folder(const struct pt_session *session)
{
    const char *path = pt_session_path(session), *name = pt_path_base(path);
    const char *dot = strrchr(name, '.');
    return pt_path_of("%.*s-shaders", (int)(dot && dot > name ? dot - path : PATH_MAX), path);
}

bool pt_session_inspect(struct pt_session *session, const pt_strings *shaders,
                        const pt_u32s *pipelines, struct pt_error *err)
{
    struct pt_inspection *inspection = &session->inspection;
    if (!can_queue(session, PT_TASK_INSPECT, err))
        return false;
    pt_strings_free(&inspection->shaders);
    inspection->pipelines.count = 0;
    bool ok = pt_strings_add_all(&inspection->shaders, shaders);
    PT_EACH (number, pipelines)
        ok = ok && PT_APPEND(&inspection->pipelines, *number);
    return (ok || PT_FAIL_MEMORY(err)) && queue(session, PT_TASK_INSPECT);
}

const struct pt_shader_facts *pt_session_shader_facts(const struct pt_session *session)
{
    return &session->inspection.facts;
}

bool pt_session_try_shader(struct pt_session *session, uint32_t pipeline, const char *id,
                           const pt_bytes *code, struct pt_error *err)
{
    return can_queue(session, PT_TASK_TRIAL, err) &&
           pt_trial_prepare(&session->trial, pipeline, id, code, err) &&
           queue(session, PT_TASK_TRIAL);
}

const struct pt_trial *pt_session_trial(const struct pt_session *session)
{
    return &session->trial;
}

bool pt_session_name_stage(struct pt_session *session, const struct pt_work *stage,
                           const char *name, struct pt_error *err)
{
    const struct pt_stage_name named = {(uint32_t)(stage - session->journal.profile->works.items),
                                        (char *)name + strspn(name, " ")};
    return pt_journal_open(&session->journal, err) &&
           pt_session_add(session, PT_RECORD(STAGE_NAME, .stage_name = named), err) &&
           pt_session_save(session, err);
}

/* ---- The poll loop ---- */

struct pollfd pt_session_poll(const struct pt_session *session)
{
    return pt_runner_poll(&session->client->runner);
}

enum pt_change pt_session_pump(struct pt_session *session)
{
    struct pt_runner *runner = &session->client->runner;
    const bool ended = pt_runner_pump(runner);
    /* A manual start may have left its first frame unmeasured. */
    if (ended && runner->lost)
        pt_session_cancel_queued(session, "the device was lost");
    else if (ended)
        run_wanted(session);
    if (pt_handover_attend(session, pt_follow_is_active(session)))
        pt_release_start(session, false);
    const enum pt_change change = ended ? PT_CHANGE_RESULTS : session->change;
    session->change = PT_CHANGE_NONE;
    return change;
}

bool pt_session_take_announcement(struct pt_session *session, char *text, size_t size)
{
    return pt_runner_take_announcement(&session->client->runner, text, size);
}

bool pt_session_take_eviction(struct pt_session *session, char *text, size_t size)
{
    while (pt_session_take_announcement(session, text, size))
        if (pt_starts_with(text, PT_NEWS_EVICTED))
            return true;
    return false;
}
