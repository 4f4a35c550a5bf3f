/* The device on which two frames are compared: reaching it, checking it, and bringing captures. */
#include "base/xdg.h"
#include "config/device.h"
#include "tasks/compare.h"
#include "tasks/hold.h"

#include <string.h>
#include <unistd.h>

bool pt_remeasure_await(struct pt_runner *runner, struct pt_error *err)
{
    if (pt_runner_wait(runner, 0) == PT_WOKEN_IDLE)
        return runner->result.ending == PT_ENDED_DONE ||
               PT_FAIL(err, "%s", runner->result.why.message);
    pt_runner_close(runner);
    return PT_FAIL(err, "interrupted");
}

static void tell_news(void *context, const char *text)
{
    const struct pt_remeasure *run = context;
    run->tell(run->context, text, true);
}

struct checking {
    struct pt_operation operation;
    struct pt_remeasure *run;
    struct pt_validation validation;
};

static bool check_step(struct pt_operation *operation, struct pt_error *err)
{
    struct checking *checking = (struct checking *)operation;
    struct pt_client *client = checking->run->clients;
    const struct pt_settings settings = {.target.capture = "",
                                         .no_validate = checking->run->no_validate};
    if (operation->steps == 0 &&
        pt_validation_start_if_due(&checking->validation, client, &settings, PT_TASK_SCREENSHOT))
        return true;
    client->checked = true;
    for (enum pt_task_id task = PT_TASK_SCREENSHOT; task < PT_TASK_COUNT; task++)
        if (!pt_checklist_allows(&client->checklist, &settings.target, task, err))
            return false;
    return true;
}

bool pt_remeasure_holds_both(const struct pt_remeasure *run)
{
    return run->sessions[PT_AFTER]->client != run->clients;
}

void pt_remeasure_part(struct pt_remeasure *run, const char *because)
{
    pt_error_set(&run->apart_because, "%s", because);
    run->clients[PT_BEFORE].runner.partner = NULL;
    pt_client_free(&run->clients[PT_AFTER]);
    run->sessions[PT_AFTER]->client = run->clients;
    run->sessions[PT_AFTER]->noted_hold = 0;
}

static bool open_client(struct pt_remeasure *run, enum pt_side side, const char *device,
                        const char *gpu, struct pt_error *err)
{
    struct pt_runner *runner = &run->clients[side].runner;
    runner->tell = tell_news;
    runner->context = run;
    runner->partner = &run->clients[!side].runner;
    runner->queue_role = side == PT_BEFORE ? PT_QUEUE_LEADS : PT_QUEUE_FOLLOWS;
    return pt_client_open(&run->clients[side], device, gpu, err);
}

/* The first agent is greeted only later, so it does not give up on us during this log-in. */
static bool open_second(struct pt_remeasure *run, const char *device, const char *gpu,
                        struct pt_error *err)
{
    struct pt_device_config config;
    if (run->replacements.count)
        return true;
    if (!pt_config_device(device, &config, err))
        return false;
    if (pt_config_route(config.address).serial) {
        pt_remeasure_part(run, "ADB holds one frame at a time");
        return true;
    }
    run->sessions[PT_AFTER]->client = &run->clients[PT_AFTER];
    if (!open_client(run, PT_AFTER, device, gpu, err))
        return false;
    run->clients[PT_AFTER].checked = true;
    return true;
}

/* The newer profile's device, unless only the baseline's can be reached. */
static bool reach(struct pt_remeasure *run, struct pt_error *err)
{
    static const struct pt_operation_ops ops = {.step = check_step};
    const struct pt_session *host = run->sessions[run->sessions[PT_AFTER]->trusted];
    const char *gpu = run->gpu || run->device ? run->gpu : host->journal.profile->settings.gpu;
    const char *device = run->device ? run->device : host->device.text;
    struct checking checking = {.run = run};
    if (!(run->device || pt_session_may_connect(host, err)) ||
        !open_client(run, PT_BEFORE, device, gpu, err) || !open_second(run, device, gpu, err))
        return false;
    pt_runner_start(&run->clients->runner, &checking.operation, &ops);
    return pt_remeasure_await(&run->clients->runner, err);
}

static bool fetch(struct pt_remeasure *run, enum pt_side side, struct pt_error *err)
{
    struct pt_session *session = run->sessions[side];
    const struct pt_path folder = pt_xdg_path(PT_XDG_CACHE, "");
    struct pt_runner source = {0};
    struct pt_draft draft = {0};
    run->tell(run->context, pt_path_of("fetching from %s", session->device.text).text, false);
    run->fetched[side] = pt_path_of("%s/compared-%d-%u.gfxr", folder.text, getpid(), side);
    bool ok = pt_xdg_make(PT_XDG_CACHE, err) &&
              pt_draft_begin(&draft, run->fetched[side].text, true, err) &&
              pt_runner_open(&source, session->device.text, NULL, err);
    if (ok) {
        const struct pt_target capture = pt_hold_capture_target(session);
        pt_download_start(&session->download, &source, &capture, false, &draft);
        ok = pt_remeasure_await(&source, err);
    }
    pt_runner_free(&source);
    pt_draft_drop(&draft);
    session->capture.path = run->fetched[side];
    return ok;
}

static bool send_capture(struct pt_remeasure *run, struct pt_session *session, struct pt_error *err)
{
    run->tell(run->context, "sending a capture", false);
    pt_upload_start(&session->upload, &run->clients->runner, session->capture.path.text);
    const bool ok = pt_remeasure_await(&run->clients->runner, err);
    session->capture.path = session->upload.path;
    return ok;
}

static bool bring(struct pt_remeasure *run, enum pt_side side, struct pt_error *err)
{
    struct pt_session *session = run->sessions[side];
    const struct pt_profile *profile = session->journal.profile;
    const struct pt_connection *connection = &run->clients->runner.connection;
    if (!*profile->capture.path || strcmp(profile->machine.name, connection->machine.name) == 0)
        return true;
    if (!pt_link_is_local_name(profile->machine.name)) {
        if (!session->trusted)
            return PT_FAIL(err,
                           "the capture of %s is on %s, which is not one of your devices. There, "
                           "run `passtime export --to gfxr`; then profile that file here with "
                           "`passtime frame --capture`",
                           pt_session_path(session), profile->machine.name);
        /* A remote agent would give up on us during a long wait. */
        pt_runner_close(&run->clients[PT_AFTER].runner);
        pt_runner_close(&run->clients[PT_BEFORE].runner);
        if (!fetch(run, side, err) || !reach(run, err))
            return false;
    }
    return !connection->remote || send_capture(run, session, err);
}

bool pt_remeasure_prepare(struct pt_remeasure *run, struct pt_error *err)
{
    const struct pt_profile *a = run->sessions[PT_BEFORE]->journal.profile;
    const struct pt_profile *b = run->sessions[PT_AFTER]->journal.profile;
    if (!reach(run, err) || !bring(run, PT_BEFORE, err))
        return false;
    if (strcmp(a->machine.name, b->machine.name) != 0 ||
        strcmp(a->capture.path, b->capture.path) != 0 ||
        strcmp(a->capture.hash, b->capture.hash) != 0)
        return bring(run, PT_AFTER, err);
    run->sessions[PT_AFTER]->capture.path = run->sessions[PT_BEFORE]->capture.path;
    return true;
}
