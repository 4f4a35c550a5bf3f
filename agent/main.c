/* passtime-agent: runs on the machine with the GPU, and serves one host on its standard streams. */
#include "agent/app/gpus.h"
#include "agent/app/reaper.h"
#include "agent/common/channel.h"
#include "agent/common/serve.h"
#include "agent/gfxr/cache.h"
#include "agent/gfxr/renderdoc.h"
#include "agent/gfxr/transfer.h"
#include "agent/hold/hold.h"
#include "agent/live/shared_rings.h"
#include "agent/local/app.h"
#include "agent/local/capture.h"
#include "agent/local/replayer.h"
#include "agent/methods.h"
#include "agent/queue.h"
#include "base/signals.h"
#include "base/xdg.h"

#include <stdio.h>
#include <unistd.h>

static bool serve_hello(union pt_argument *argument, struct pt_error *err)
{
    return pt_agent_hello(&argument->hello, err);
}

/* The user's shell knows only the host's home, so a quoted ~/ is left for us. */
static void expand_home(char **path)
{
    char *whole = NULL;
    if (!pt_path_is_at_home(*path) || asprintf(&whole, "%s%s", pt_home_folder(), *path + 1) < 0)
        return;
    free(*path);
    *path = whole;
}

static void expand_paths(struct pt_target *target)
{
    expand_home(&target->capture);
    expand_home(&target->cwd);
    expand_home(&target->angle);
    if (target->argv.count && !target->sample)
        expand_home(target->argv.items);
}

static bool serve_hold(union pt_argument *argument, struct pt_error *err)
{
    expand_paths(&argument->hold.target);
    return pt_agent_hold(&argument->hold, err);
}

static bool serve_run(union pt_argument *argument, struct pt_error *err)
{
    return pt_agent_run(&argument->run.jobs, err);
}

static bool serve_release(union pt_argument *argument, struct pt_error *err)
{
    return pt_agent_release(argument->release.runs_on, err);
}

/* One program runs at a time. */
static bool make_way(struct pt_target *target, struct pt_error *err)
{
    expand_paths(target);
    pt_hold_end();
    return pt_queue_enter_for(target, err);
}

static bool serve_inspect(union pt_argument *argument, struct pt_error *err)
{
    return make_way(&argument->target, err) && pt_agent_inspect(&argument->target, err);
}

static bool serve_record(union pt_argument *argument, struct pt_error *err)
{
    expand_paths(&argument->target);
    return pt_agent_record(&argument->target, err);
}

/* With no app it only watches, so it need not wait for the GPU. */
static bool serve_system(union pt_argument *argument, struct pt_error *err)
{
    struct pt_target *target = &argument->target;
    pt_hold_end();
    return (!pt_target_has_app(target) || make_way(target, err)) && pt_agent_system(target, err);
}

static bool serve_tracks(union pt_argument *argument, struct pt_error *err)
{
    return pt_agent_tracks(&argument->target, err);
}

static bool serve_programs(__attribute__((unused)) union pt_argument *argument,
                           struct pt_error *err)
{
    return pt_agent_programs(err);
}

static bool serve_gpus(__attribute__((unused)) union pt_argument *argument, struct pt_error *err)
{
    return pt_agent_gpus(err);
}

static bool serve_renderdoc(union pt_argument *argument, struct pt_error *err)
{
    pt_cache_use(argument->target.capture);
    return make_way(&argument->target, err) && pt_agent_renderdoc(&argument->target, err);
}

static const struct pt_method methods[] = {
    {"hello", &pt_hello_schema, serve_hello},
    {"hold", &pt_hold_request_schema, serve_hold},
    {"run", &pt_job_list_schema, serve_run},
    {"release", &pt_release_schema, serve_release},
    {"gpus", NULL, serve_gpus},
    {"programs", NULL, serve_programs},
    {"record", &pt_target_schema, serve_record},
    {"system", &pt_target_schema, serve_system},
    {"tracks", &pt_target_schema, serve_tracks},
    {"inspect", &pt_target_schema, serve_inspect},
    {"renderdoc", &pt_target_schema, serve_renderdoc},
    {0},
};

static const struct pt_site this_machine = {
    .take_turn = pt_queue_enter_for,
    .yield_turn = pt_queue_yield,
    .start_app = pt_local_start_app,
    .start_replayer = pt_local_start_replayer,
    .step = pt_local_step,
    .stop = pt_local_stop,
    .give_trigger = pt_local_give_trigger,
    .withdraw_trigger = pt_local_withdraw_trigger,
    .describe_held = pt_local_describe_held,
    .explain_no_vulkan = pt_local_explain_no_vulkan,
    .rings = &pt_shared_rings,
    .replayer_name = "gfxrecon-replay",
    .find_replayer = pt_local_find_replayer,
    .prepare_capture = pt_local_prepare_capture,
    .explain_no_capture = pt_local_explain_no_capture,
};

int main(int argc, char **argv)
{
    int status = pt_serve_arguments("passtime-agent", argc, argv);
    if (status >= 0)
        return status;
    if (argc > 1 || isatty(STDIN_FILENO)) {
        fputs("passtime-agent speaks MessagePack-RPC on its standard streams, and is started by\n"
              "passtime. To profile an app, run `passtime frame -- APP`.\n",
              stderr);
        return 2;
    }
    struct pt_error err = {""};
    pt_site = &this_machine;
    pt_local_take_turns(&pt_queue_turns);
    if (pt_reaper_start(&err) && pt_signals_start(&err))
        for (struct pt_message request; pt_channel_next(&request, pt_hold_on_idle, &err);)
            pt_serve(&request, methods, pt_cache_methods, NULL);
    pt_hold_end();
    pt_reaper_finish();
    if (*err.message)
        fprintf(stderr, "passtime-agent: %s\n", err.message);
    return *err.message ? 1 : 0;
}
