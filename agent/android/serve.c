/* Stands in for passtime-agent, which cannot run on a phone. */
#include "agent/common/serve.h"

#include "adb/io.h"
#include "agent/android/methods.h"
#include "agent/android/phone.h"
#include "agent/android/replay_app.h"
#include "agent/android/undo.h"
#include "agent/common/cache.h"
#include "agent/common/channel.h"
#include "agent/common/folders.h"
#include "agent/common/setup.h"

#include <stdlib.h>
#include <string.h>

/* A stream that stays idle, and so ends only with the connection. */
static int lifeline = -1;

static bool serve_hello(union pt_argument *argument, struct pt_error *err)
{
    if (!pt_setup_take(&argument->hello, err))
        return false;
    if (*pt_agent_setup()->gpu || pt_agent_setup()->env.count)
        return PT_FAIL(err, "an Android device takes neither a GPU's name nor an environment");
    const struct pt_phone *phone = &pt_phone;
    struct pt_path name = pt_path_of("%s (%s)", phone->model, phone->adb.serial);
    struct pt_path system =
        pt_path_of("Android %s (API %u) %s", phone->release, phone->api, phone->abi);
    pt_channel_send(
        PT_RECORD(MACHINE, .machine = {name.text, system.text, true, pt_phone.fingerprint,
                                       phone->api, pt_phone.model, pt_phone.adb.serial}));
    return true;
}

static bool serve_programs(__attribute__((unused)) union pt_argument *argument,
                           struct pt_error *err)
{
    return pt_android_programs(err);
}

static bool serve_checks(__attribute__((unused)) union pt_argument *argument, struct pt_error *err)
{
    return pt_undo_all(err) && pt_android_checks(err);
}

static bool serve_capture(union pt_argument *argument, struct pt_error *err)
{
    return pt_undo_all(err) && pt_android_capture(&argument->target, err);
}

static bool serve_inspect(union pt_argument *argument, struct pt_error *err)
{
    return pt_undo_all(err) && pt_android_inspect(&argument->target, err);
}

static bool serve_record(union pt_argument *argument, struct pt_error *err)
{
    return pt_undo_all(err) && pt_android_record(&argument->target, err);
}

static bool serve_tracks(union pt_argument *argument, struct pt_error *err)
{
    return pt_undo_all(err) && pt_android_tracks(&argument->target, err);
}

static bool serve_system(union pt_argument *argument, struct pt_error *err)
{
    return pt_undo_all(err) && pt_android_system(&argument->target, err);
}

static bool serve_replay(union pt_argument *argument, struct pt_error *err)
{
    pt_cache_use(argument->replay.capture);
    return pt_replay_jobs(pt_android_replayer(), &argument->replay, err);
}

static bool serve_renderdoc(union pt_argument *argument, struct pt_error *err)
{
    pt_cache_use(argument->replay.capture);
    return pt_android_renderdoc(&argument->replay, err);
}

static const struct pt_method methods[] = {
    {"hello", &pt_hello_schema, serve_hello},
    {"programs", NULL, serve_programs},
    {"checks", NULL, serve_checks},
    {"capture", &pt_target_schema, serve_capture},
    {"inspect", &pt_target_schema, serve_inspect},
    {"record", &pt_target_schema, serve_record},
    {"tracks", &pt_target_schema, serve_tracks},
    {"system", &pt_target_schema, serve_system},
    {"replay", &pt_replay_request_schema, serve_replay},
    {"renderdoc", &pt_replay_request_schema, serve_renderdoc},
    {0},
};

static bool is_lost(int wait_ms)
{
    return poll(&(struct pollfd){lifeline, POLLIN, 0}, 1, wait_ms) > 0;
}

/* A task makes several requests to replay, so their set-up stays until the host falls idle. After a
 * loss nothing is answered: the host takes our end for what it is. */
static bool after_request(const char *method, bool ok, struct pt_error *err)
{
    struct pt_error why;
    bool tidy = (ok && strcmp(method, "replay") == 0) || pt_undo_all(ok ? err : &why);
    if (!(ok && tidy) && is_lost(100))
        pt_channel_fall_silent();
    return ok && tidy;
}

static void on_idle(void)
{
    struct pt_error unused; /* it stays written down, and the next request meets it again */
    pt_undo_all(&unused);
}

bool pt_android_serve(struct pt_error *err)
{
    struct pt_error why;
    pt_phone_set_cancellable(false);
    if ((lifeline = pt_adb_open(&pt_phone.adb, "sync:", err)) < 0)
        return false;
    *err->message = '\0';
    pt_folders_prepare();
    pt_channel_end_with(lifeline);
    pt_phone_set_cancellable(true);
    pt_adb_patience.say = NULL;
    for (struct pt_message request; pt_channel_next(&request, on_idle, err);)
        pt_serve(&request, methods, after_request);
    if (is_lost(0))
        pt_error_set(err, "%s", pt_adb_say_loss(&pt_phone.adb));
    else if (!pt_undo_all(&why))
        *err = why;
    pt_work_folder_remove();
    pt_close(&lifeline);
    return !*err->message;
}
