#include "tasks/hold.h"

#include "analysis/same_frame.h"
#include "store/inputs.h"
#include "tasks/handover.h"
#include "tasks/plan.h"
#include "tasks/state.h"

#include <string.h>

bool pt_session_holds(const struct pt_session *session)
{
    return pt_client_holds(session->client, session->frame_of);
}

bool pt_hold_ask(struct pt_client *client, struct pt_hold_request request,
                 const struct pt_profile *profile, struct pt_error *err)
{
    const bool ok = (pt_plan_early_jobs(profile, &request.early_jobs) || PT_FAIL_MEMORY(err)) &&
                    pt_client_ask_hold(client, &request, err);
    PT_VEC_FREE(&request.early_jobs);
    return ok;
}

bool pt_hold_is_same_gpu(const struct pt_gpu *was, const struct pt_gpu *is, struct pt_error *err)
{
    return !*was->model || !*is->model ||
           (strcmp(was->model, is->model) == 0 && strcmp(was->driver, is->driver) == 0) ||
           PT_FAIL(err,
                   "the profile was made on %s with %s, and the device now uses %s with %s; make a "
                   "new profile",
                   was->model, was->driver, is->model, is->driver);
}

/* ---- Letting go ---- */

static bool release_step(struct pt_operation *operation, struct pt_error *err)
{
    const struct pt_session *session = PT_SESSION_OF(operation, releasing);
    return operation->steps > 0 ||
           pt_runner_ask(operation->runner, "release", &pt_release_schema,
                         &(struct pt_release){session->releasing.runs_on}, err);
}

static enum pt_taking release_take(struct pt_operation *operation, struct pt_record *record,
                                   struct pt_error *err)
{
    struct pt_session *session = PT_SESSION_OF(operation, releasing);
    if (record->type != PT_RECORD_CAPTURE && record->type != PT_RECORD_NOTICE)
        return PT_PASSED;
    if (record->type == PT_RECORD_CAPTURE)
        pt_session_use_capture(session, &record->as.capture);
    else
        record->as.notice.kind = PT_NOTICE_INFO; /* a capture has no say in the figures */
    if (session->releasing.of_profile) {
        session->journal.profile->in_replay = false;
        const enum pt_taking taking = pt_session_take(session, record, err);
        pt_session_save(session, &(struct pt_error){""});
        return taking;
    }
    if (record->type == PT_RECORD_NOTICE)
        pt_error_set(&session->holding.lack, "%s", record->as.notice.text);
    return PT_TAKEN;
}

static void release_end(struct pt_operation *operation, const struct pt_result *result)
{
    struct pt_session *session = PT_SESSION_OF(operation, releasing);
    struct pt_error unused;
    (void)result;
    pt_client_let_go(session->client);
    session->change = PT_CHANGE_RESULTS;
    pt_session_save(session, &unused);
}

static void start_release(struct pt_session *session, bool runs_on, bool of_profile)
{
    static const struct pt_operation_ops ops = {
        .step = release_step, .take = release_take, .end = release_end};
    session->releasing = (struct pt_releasing){.runs_on = runs_on, .of_profile = of_profile};
    pt_runner_start(&session->client->runner, &session->releasing.operation, &ops);
}

void pt_release_start(struct pt_session *session, bool runs_on)
{
    start_release(session, runs_on, true);
}

/* ---- What can be held ---- */

static bool has_capture(const struct pt_session *session, struct pt_error *lack)
{
    if (!*session->capture.path.text)
        return PT_FAIL(lack, "the profile has no capture");
    return !*session->capture.refusal.message ||
           PT_FAIL(lack, "%s", session->capture.refusal.message);
}

/* *err says why the capture will not do, and gets the reason why the app will not either. */
static bool may_start_app(struct pt_session *session, enum pt_hold_source source,
                          struct pt_error *err)
{
    const size_t length = strlen(err->message);
    const char *gap = strchr(err->message, '\n')                  ? "\n"
                      : length && err->message[length - 1] == '.' ? " "
                                                                  : ". ";
    if (!pt_profile_is_of_app(session->journal.profile))
        return false;
    if (!session->journal.profile->has_private_part) {
        pt_error_append(err,
                        "%sIts app is not started again, because passtime has no record that you "
                        "made the profile on this machine; make a new one.",
                        gap);
        return false;
    }
    if (session->may_relaunch || (session->made_here && source == PT_HOLD_LAUNCH))
        return true;
    session->needs_consent = true;
    pt_error_set(&session->capture_lack, "%.*s", (int)strcspn(err->message, "\n"), err->message);
    pt_error_append(err, "%sAdd --relaunch to start its app again.", gap);
    return false;
}

static void tell_why_gone(const struct pt_session *session, struct pt_error *err)
{
    const struct pt_error lack = *err;
    if (*session->client->gone.message)
        pt_error_set(err, "%.1400s\nIt cannot be held again: %s", session->client->gone.message,
                     lack.message);
}

bool pt_hold_is_possible(struct pt_session *session, enum pt_hold_source source,
                         struct pt_error *err)
{
    session->needs_consent = false;
    pt_handover_ask(session);
    return (pt_session_holds(session) && source != PT_HOLD_CAPTURE) ||
           pt_client_owes_capture(session->client) || has_capture(session, err) ||
           may_start_app(session, source, err);
}

/* A profile of a capture has no app to compare it with, so the file's hash is all that counts. */
bool pt_hold_trusts_capture(const struct pt_session *session)
{
    return session->capture.faithful ||
           (*session->capture.hash && !pt_profile_is_of_app(session->journal.profile));
}

struct pt_target pt_hold_capture_target(struct pt_session *session)
{
    const struct pt_target *target = &session->journal.profile->settings.target;
    const bool with_env = session->journal.profile->has_private_part;
    return (struct pt_target){.capture = session->capture.path.text,
                              .env = with_env ? target->env : (pt_strings){0},
                              .expected = {session->capture.hash, session->capture.bytes},
                              .frame = session->capture.frame,
                              .submits = session->capture.submits,
                              .watchdog_s = target->watchdog_s};
}

/* ---- Holding again ---- */

static bool ask_capture(struct pt_session *session, struct pt_error *err)
{
    struct pt_client *client = session->client;
    const struct pt_profile *profile = session->journal.profile;
    const struct pt_hold_request request = {pt_hold_capture_target(session),
                                            .idle_s = client->runner.connection.hold_timeout_s};
    const bool ok = pt_hold_ask(client, request, profile, err);
    if (request.target.env.count != profile->settings.target.env.count)
        pt_error_set(&client->caveat, "The capture was replayed without the app's --env, because "
                                      "passtime has no record that you made the profile.");
    return ok;
}

/* However the frame was chosen, it is found again by its number. */
static bool ask_app(struct pt_session *session, struct pt_error *err)
{
    const struct pt_profile *profile = session->journal.profile;
    const struct pt_connection *connection = &session->client->runner.connection;
    struct pt_hold_request request = {profile->settings.target,
                                      .keeps_capture = session->holding.source == PT_HOLD_CAPTURE,
                                      .idle_s = connection->hold_timeout_s};
    struct pt_target *target = &request.target;
    struct pt_path folder = session->journal.folder;
    target->frame = pt_profile_frame(profile);
    target->manual = target->thumbnails = false;
    target->after_s = 0;
    if (*folder.text && !connection->remote && *target->cwd != '/' && *target->cwd != '~') {
        folder = pt_path_of("%s/%s", folder.text, target->cwd);
        target->cwd = folder.text;
    }
    pt_inputs_add_target(target);
    if (!session->made_here && session->client->holds == 0)
        pt_runner_announce(&session->client->runner, "starting the app again");
    return pt_hold_ask(session->client, request, profile, err);
}

static bool choose(struct pt_session *session, struct pt_error *err)
{
    struct pt_holding *holding = &session->holding;
    struct pt_error unused = {""};
    if (pt_client_owes_capture(session->client)) {
        start_release(session, false, true);
        return true;
    }
    holding->of_app =
        *holding->lack.message || !has_capture(session, &holding->lack) ||
        (holding->source == PT_HOLD_LAUNCH && may_start_app(session, holding->source, &unused));
    session->needs_consent = false;
    *err = holding->lack;
    if (holding->of_app && (holding->remade || !may_start_app(session, holding->source, err))) {
        tell_why_gone(session, err);
        return false;
    }
    if (*session->capture.path.text && *holding->lack.message) {
        pt_runner_announce(&session->client->runner, "%.*s",
                           (int)strcspn(holding->lack.message, "\n"), holding->lack.message);
        *session->capture.path.text = '\0'; /* it is not tried again */
    }
    holding->phase = PT_HOLDING_STARTS;
    return holding->of_app ? ask_app(session, err) : ask_capture(session, err);
}

static bool is_same_program(const struct pt_session *session, struct pt_error *err)
{
    const struct pt_held *was = session->journal.profile->launches.items;
    const struct pt_held *is = &session->client->held;
    if (!*was->executable || !*is->executable)
        return PT_FAIL(err,
                       "the file of %s could not be read, so it may not be the program that "
                       "was profiled",
                       is->process);
    return strcmp(was->executable, is->executable) == 0 ||
           PT_FAIL(err, "%s is no longer the program that was profiled; make a new profile",
                   is->process);
}

static bool begin_check(struct pt_session *session, struct pt_error *err)
{
    struct pt_holding *holding = &session->holding;
    struct pt_client *client = session->client;
    struct pt_job first = {
        .mode = PT_MODE_STATISTICS, .describe = true, .picture = PT_PICTURE_HASH};
    if (!pt_session_holds(session))
        return PT_FAIL(err, "the agent held no frame");
    if (!holding->of_app && pt_hold_trusts_capture(session))
        return true;
    if (holding->of_app && !is_same_program(session, err))
        return false;
    holding->phase = PT_HOLDING_CHECKS;
    pt_profile_free(holding->found);
    holding->found = pt_profile_new();
    return (holding->found || PT_FAIL_MEMORY(err)) &&
           pt_runner_ask(&client->runner, "run", &pt_job_list_schema,
                         &(struct pt_job_list){{&first, 1, 1}}, err);
}

static bool check_app(struct pt_session *session, bool same_gpu, struct pt_error *err)
{
    struct pt_holding *holding = &session->holding;
    const struct pt_profile *profile = session->journal.profile;
    struct pt_error difference;
    if (!pt_same_stages(profile, holding->found, &difference))
        return PT_FAIL(err, "the app was started again, and its frame is not the profile's: %s",
                       difference.message);
    if (same_gpu && !pt_same_first_execution(profile, holding->found, &difference))
        pt_error_set(&session->client->caveat,
                     "The app was started again, and its frame was not quite the same: %s.",
                     difference.message);
    if (holding->source != PT_HOLD_CAPTURE)
        return true;
    if (*session->client->caveat.message)
        pt_runner_announce(&session->client->runner, "%s", session->client->caveat.message);
    session->export.caveat = session->client->caveat;
    holding->remade = holding->found;
    holding->found = NULL;
    holding->phase = PT_HOLDING_REMAKES;
    session->capture = (struct pt_usable_capture){0};
    pt_error_set(&holding->lack, "the device made no capture. That needs GFXReconstruct, which "
                                 "`passtime validate` checks");
    start_release(session, false, false);
    return true;
}

static bool check_capture(struct pt_session *session, bool same_gpu, struct pt_error *err)
{
    struct pt_holding *holding = &session->holding;
    const struct pt_profile *app = holding->remade ? holding->remade : session->journal.profile;
    struct pt_error difference;
    session->capture.faithful =
        pt_same_stages(app, holding->found, &difference) &&
        (!same_gpu || pt_same_first_execution(app, holding->found, &difference));
    if (!session->capture.faithful) {
        pt_error_set(&session->capture.refusal,
                     "the capture is refused, since its replay differs from the %s: %s",
                     pt_profile_is_of_app(session->journal.profile) ? "app" : "profile",
                     difference.message);
        session->client->holder = NULL;
        return choose(session, err);
    }
    if (!same_gpu || !pt_has_first_execution(app))
        pt_error_set(&session->client->caveat,
                     "The capture could not be checked against the app's counters and picture, "
                     "since %s.",
                     same_gpu ? "the profile has neither" : "they come from another GPU or driver");
    return true;
}

static bool check(struct pt_session *session, struct pt_error *err)
{
    const struct pt_holding *holding = &session->holding;
    if (!holding->found->replays.count)
        return PT_FAIL(err, "the agent sent no replay");
    const bool same_gpu =
        pt_hold_is_same_gpu(&session->journal.profile->gpu, &holding->found->gpu, err);
    /* Only a profile that is saved must not mix figures from two GPUs. */
    if (!same_gpu && !session->in_memory && holding->source != PT_HOLD_CAPTURE)
        return false;
    return (holding->of_app ? check_app : check_capture)(session, same_gpu, err);
}

static bool hold_step(struct pt_operation *operation, struct pt_error *err)
{
    struct pt_session *session = PT_SESSION_OF(operation, holding);
    struct pt_holding *holding = &session->holding;
    if (holding->phase == PT_HOLDING_STARTS)
        return begin_check(session, err);
    if (holding->phase == PT_HOLDING_CHECKS)
        return check(session, err);
    if (holding->phase == PT_HOLDING_REMAKES && !*session->capture.path.text)
        return PT_FAIL(err, "%s", holding->lack.message);
    if (holding->phase == PT_HOLDING_REMAKES)
        *holding->lack.message = '\0';
    return choose(session, err);
}

/* The agent tells of another model itself, since the capture names that. */
static void note_driver(struct pt_session *session, const struct pt_gpu *is)
{
    const struct pt_gpu *was = &session->journal.profile->gpu;
    if (*was->model && strcmp(was->model, is->model) == 0 && strcmp(was->driver, is->driver) != 0)
        pt_error_set(&session->holding.other_driver,
                     "The replay ran on another driver than the profile did: on %s, and not on %s.",
                     is->driver, was->driver);
}

static enum pt_taking hold_take(struct pt_operation *operation, struct pt_record *record,
                                struct pt_error *err)
{
    struct pt_session *session = PT_SESSION_OF(operation, holding);
    const struct pt_holding *holding = &session->holding;
    if (record->type == PT_RECORD_LOG || record->type == PT_RECORD_PROGRESS)
        return PT_PASSED;
    if (record->type == PT_RECORD_HELD && holding->phase == PT_HOLDING_STARTS) {
        pt_client_take_held(session->client, session->frame_of, record);
    } else if (record->type == PT_RECORD_GPU && holding->phase == PT_HOLDING_STARTS) {
        note_driver(session, &record->as.gpu);
    } else if (holding->phase == PT_HOLDING_CHECKS) {
        const bool ok = pt_profile_add(holding->found, record, err);
        record->type = PT_RECORD_UNKNOWN;
        return pt_taken_if(ok);
    }
    return PT_TAKEN;
}

/* The app may still do where its capture is gone, or cannot be replayed. */
static bool hold_recover(struct pt_operation *operation, const struct pt_result *failure)
{
    struct pt_session *session = PT_SESSION_OF(operation, holding);
    struct pt_holding *holding = &session->holding;
    if (failure->ending != PT_ENDED_FAILED || holding->of_app)
        return false;
    const char *why = failure->why.message, *driver = holding->other_driver.message;
    const int line = (int)strcspn(why, "\n");
    const char *gap = !*driver ? "" : line && why[line - 1] == '.' ? " " : ". ";
    if (holding->phase != PT_HOLDING_CHOOSES)
        pt_error_set(&holding->lack, "%.*s%s%s%s", line, why, gap, driver, why + line);
    holding->phase = PT_HOLDING_CHOOSES;
    session->client->holder = NULL;
    return true;
}

static void hold_end(struct pt_operation *operation, const struct pt_result *result)
{
    struct pt_session *session = PT_SESSION_OF(operation, holding);
    struct pt_holding *holding = &session->holding;
    if (result->ending != PT_ENDED_DONE || holding->remade) {
        pt_client_let_go(session->client);
    }
    pt_profile_free(holding->found);
    pt_profile_free(holding->remade);
    holding->found = holding->remade = NULL;
}

void pt_hold_start(struct pt_session *session, enum pt_hold_source source)
{
    static const struct pt_operation_ops ops = {
        .step = hold_step, .take = hold_take, .recover = hold_recover, .end = hold_end};
    session->holding = (struct pt_holding){.source = source};
    pt_runner_start(&session->client->runner, &session->holding.operation, &ops);
}
