/* Stands in for passtime-agent, which cannot run on a phone. */
#include "agent/common/serve.h"

#include "agent/android/adb/io.h"
#include "agent/android/live.h"
#include "agent/android/methods.h"
#include "agent/android/phone.h"
#include "agent/android/site.h"
#include "agent/android/undo.h"
#include "agent/common/channel.h"
#include "agent/common/folders.h"
#include "agent/common/setup.h"
#include "agent/gfxr/cache.h"
#include "agent/gfxr/transfer.h"
#include "agent/hold/hold.h"
#include "base/clock.h"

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

static bool make_way(struct pt_error *err)
{
    pt_hold_end();
    return pt_undo_all(err);
}

static bool serve_checks(__attribute__((unused)) union pt_argument *argument, struct pt_error *err)
{
    return make_way(err) && pt_android_checks(err);
}

static bool serve_hold(union pt_argument *argument, struct pt_error *err)
{
    return (argument->hold.target.live ? pt_live_hold : pt_agent_hold)(&argument->hold, err);
}

static bool serve_run(union pt_argument *argument, struct pt_error *err)
{
    return pt_agent_run(&argument->run.jobs, err);
}

static bool serve_release(union pt_argument *argument, struct pt_error *err)
{
    return pt_agent_release(argument->release.runs_on, err);
}

static bool serve_inspect(union pt_argument *argument, struct pt_error *err)
{
    return make_way(err) && pt_android_inspect(&argument->target, err);
}

static bool serve_record(union pt_argument *argument, struct pt_error *err)
{
    return make_way(err) && pt_android_record(&argument->target, err);
}

static bool serve_tracks(union pt_argument *argument, struct pt_error *err)
{
    return make_way(err) && pt_android_tracks(&argument->target, err);
}

static bool serve_system(union pt_argument *argument, struct pt_error *err)
{
    return make_way(err) && pt_android_system(&argument->target, err);
}

static bool serve_renderdoc(union pt_argument *argument, struct pt_error *err)
{
    pt_cache_use(argument->target.capture);
    return make_way(err) && pt_android_renderdoc(&argument->target, err);
}

static const struct pt_method methods[] = {
    {"hello", &pt_hello_schema, serve_hello},
    {"programs", NULL, serve_programs},
    {"checks", NULL, serve_checks},
    {"hold", &pt_hold_request_schema, serve_hold},
    {"run", &pt_job_list_schema, serve_run},
    {"release", &pt_release_schema, serve_release},
    {"inspect", &pt_target_schema, serve_inspect},
    {"record", &pt_target_schema, serve_record},
    {"tracks", &pt_target_schema, serve_tracks},
    {"system", &pt_target_schema, serve_system},
    {"renderdoc", &pt_target_schema, serve_renderdoc},
    {0},
};

static bool is_lost(int wait_ms)
{
    return poll(&(struct pollfd){lifeline, POLLIN, 0}, 1, wait_ms) > 0;
}

/* After a loss nothing is answered: the host takes our end for what it is. */
static bool after_request(bool ok, struct pt_error *err)
{
    struct pt_error why;
    const bool tidy = pt_hold_has_program() || pt_undo_all(ok ? err : &why);
    if (!(ok && tidy) && is_lost(100))
        pt_channel_fall_silent();
    return ok && tidy;
}

static uint64_t on_idle(uint64_t idle_ns)
{
    struct pt_error unused; /* it stays written down, and the next request meets it again */
    const uint64_t due_ns = pt_hold_on_idle(idle_ns);
    if (!pt_hold_has_program())
        pt_undo_all(&unused);
    return due_ns;
}

bool pt_android_serve(struct pt_error *err)
{
    struct pt_error why;
    pt_phone_set_cancellable(false);
    if ((lifeline = pt_adb_open(&pt_phone.adb, "sync:", err)) < 0)
        return false;
    *err->message = '\0';
    pt_site = &pt_phone_site;
    pt_folders_prepare();
    pt_channel_end_with(lifeline);
    pt_phone_set_cancellable(true);
    pt_adb_patience.say = NULL;
    for (struct pt_message request; pt_channel_next(&request, on_idle, err);)
        pt_serve(&request, methods, pt_cache_methods, after_request);
    pt_hold_end();
    if (is_lost(0))
        pt_error_set(err, "%s", pt_adb_say_loss(&pt_phone.adb));
    else if (!pt_undo_all(&why))
        *err = why;
    pt_work_folder_remove();
    pt_close(&lifeline);
    return !*err->message;
}
