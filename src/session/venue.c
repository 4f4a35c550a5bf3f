/* The device on which two captures are compared: reaching it, checking it, and bringing them. */
#include "base/signals.h"
#include "base/xdg.h"
#include "config/config.h"
#include "session/remeasure.h"

#include <string.h>
#include <unistd.h>

/* False after a signal, or the link's loss. Announcements are told, and not returned. */
static bool next_event(const struct pt_remeasure *run, struct pt_connection *connection,
                       struct pt_upload *upload, struct pt_event *event, struct pt_error *err)
{
    for (;;) {
        if (upload && !pt_upload_continue(upload, connection, err))
            return false;
        if (!pt_connection_next(connection, event)) {
            struct pollfd sources[] = {pt_connection_poll(connection),
                                       {pt_signals_fd(), POLLIN, 0}};
            poll(sources, PT_COUNT(sources), -1);
            if (pt_signals_take())
                return PT_FAIL(err, "interrupted; the profiles are as they were");
        } else if (event->kind == PT_EVENT_RECORD && event->record.type == PT_RECORD_PROGRESS &&
                   event->record.as.progress.announce) {
            run->tell(run->context, event->record.as.progress.text, true);
            pt_record_free(&event->record);
        } else {
            return event->kind < PT_EVENT_CANCELLED || PT_FAIL(err, "%s", event->why.message);
        }
    }
}

struct receiver {
    bool (*take)(void *context, struct pt_record *record, struct pt_error *err);
    void *context;
    struct pt_upload *upload; /* to keep sending meanwhile, or NULL */
};

static bool await_end(const struct pt_remeasure *run, struct pt_connection *connection,
                      struct receiver receiver, struct pt_error *err)
{
    struct pt_event event;
    do {
        if (!next_event(run, connection, receiver.upload, &event, err) ||
            (event.kind == PT_EVENT_RECORD && !receiver.take(receiver.context, &event.record, err)))
            return false;
    } while (event.kind < PT_EVENT_DONE);
    return event.kind == PT_EVENT_DONE || PT_FAIL(err, "%s", event.why.message);
}

bool pt_venue_await(struct pt_remeasure *run,
                    bool (*take)(void *context, struct pt_record *record, struct pt_error *err),
                    void *context, struct pt_error *err)
{
    return await_end(run, &run->connection, (struct receiver){take, context, NULL}, err);
}

static bool greet(const struct pt_remeasure *run, struct pt_connection *connection,
                  const char *device, const char *gpu, struct pt_error *err)
{
    struct pt_event event;
    if (!pt_connection_open(connection, device, gpu, err))
        return false;
    while (!connection->greeted) {
        if (!next_event(run, connection, NULL, &event, err))
            return false;
        if (event.kind == PT_EVENT_RECORD)
            pt_record_free(&event.record);
    }
    return true;
}

/* The newer profile's device, unless only the baseline's can be reached. */
static bool connect_venue(struct pt_remeasure *run, struct pt_error *err)
{
    const struct pt_session *host = run->sessions[run->sessions[PT_AFTER]->trusted];
    if (run->device)
        return greet(run, &run->connection, run->device, run->gpu, err);
    return pt_session_may_connect(host, err) &&
           greet(run, &run->connection, host->device.text,
                 run->gpu ? run->gpu : host->journal.profile->settings.gpu, err);
}

static bool allows(const struct pt_checklist *list, struct pt_error *err)
{
    for (enum pt_task_id task = PT_TASK_SCREENSHOT; task < PT_TASK_COUNT; task++)
        if (!pt_checklist_allows(list, &(struct pt_target){.capture = "given"}, task, err))
            return false;
    return true;
}

/* A cached failure may have been put right since, so only a fresh one blocks. */
static bool validate(struct pt_remeasure *run, struct pt_error *err)
{
    struct pt_validation validation = {0};
    struct pt_event event;
    if (run->no_validate || getenv("PASSTIME_NO_VALIDATE"))
        return true;
    bool ok =
        pt_validation_recall(&run->connection, &validation.list) && allows(&validation.list, err);
    if (!ok) {
        pt_validation_free(&validation);
        run->tell(run->context, "validating the device, which is new or has changed", true);
        ok = pt_validation_start(&validation, &run->connection, err);
        while (ok && validation.connection)
            ok = next_event(run, &run->connection, NULL, &event, err) &&
                 pt_validation_take(&validation, &event, err);
        ok = ok && allows(&validation.list, err);
    }
    pt_validation_free(&validation);
    return ok;
}

static bool take_data(void *download, struct pt_record *record, struct pt_error *err)
{
    bool ok =
        record->type != PT_RECORD_DATA || pt_download_write(download, &record->as.data.bytes, err);
    pt_record_free(record);
    return ok;
}

static bool fetch(struct pt_remeasure *run, enum pt_side side, struct pt_error *err)
{
    const struct pt_session *session = run->sessions[side];
    struct pt_transfer request = {.capture = session->journal.profile->capture.path};
    struct pt_path folder = pt_xdg_path(PT_XDG_CACHE, "");
    struct pt_connection source = {0};
    struct pt_download download = {0};
    run->tell(run->context, pt_path_of("fetching from %s", session->device.text).text, false);
    run->fetched[side] = pt_path_of("%s/compared-%d-%u.gfxr", folder.text, getpid(), side);
    run->captures[side] = run->fetched[side];
    bool ok = pt_xdg_make(PT_XDG_CACHE, err) &&
              pt_download_begin(&download, PT_EXPORT_GFXR, run->fetched[side].text, true, err) &&
              greet(run, &source, session->device.text, NULL, err) &&
              pt_connection_ask(&source, "fetch", &pt_transfer_schema, &request, err) &&
              await_end(run, &source, (struct receiver){take_data, &download, NULL}, err) &&
              pt_download_commit(&download, err);
    pt_connection_close(&source);
    pt_download_drop(&download);
    return ok;
}

static bool take_kept(void *path, struct pt_record *record, struct pt_error *err)
{
    (void)err;
    if (record->type == PT_RECORD_KEPT)
        *(struct pt_path *)path = pt_path_of("%s", record->as.kept.path);
    pt_record_free(record);
    return true;
}

static bool send_capture(struct pt_remeasure *run, struct pt_path *path, struct pt_error *err)
{
    struct pt_upload upload = {0};
    run->tell(run->context, "sending a capture", false);
    bool ok = pt_upload_begin(&upload, &run->connection, path->text, err) &&
              await_end(run, &run->connection, (struct receiver){take_kept, path, &upload}, err);
    pt_upload_drop(&upload);
    return ok;
}

static bool bring(struct pt_remeasure *run, enum pt_side side, struct pt_error *err)
{
    const struct pt_session *session = run->sessions[side];
    const struct pt_profile *profile = session->journal.profile;
    run->captures[side] = pt_path_of("%s", profile->capture.path);
    if (strcmp(profile->machine.name, run->connection.machine.name) == 0)
        return true;
    if (!pt_link_is_local_name(profile->machine.name)) {
        if (!session->trusted)
            return PT_FAIL(err,
                           "the capture of %s is on %s, which is not a device of yours. There, run "
                           "`passtime export --to gfxr`; then profile that file here with "
                           "`passtime frame --capture`",
                           pt_session_path(session), profile->machine.name);
        /* A remote agent would give up on us during a long wait. */
        pt_connection_close(&run->connection);
        if (!fetch(run, side, err) || !connect_venue(run, err))
            return false;
    }
    return !run->connection.remote || send_capture(run, &run->captures[side], err);
}

bool pt_venue_prepare(struct pt_remeasure *run, struct pt_error *err)
{
    const struct pt_profile *a = run->sessions[PT_BEFORE]->journal.profile;
    const struct pt_profile *b = run->sessions[PT_AFTER]->journal.profile;
    if (!connect_venue(run, err) || !validate(run, err) || !bring(run, PT_BEFORE, err))
        return false;
    if (strcmp(a->machine.name, b->machine.name) != 0 ||
        strcmp(a->capture.path, b->capture.path) != 0)
        return bring(run, PT_AFTER, err);
    run->captures[PT_AFTER] = run->captures[PT_BEFORE];
    return true;
}
