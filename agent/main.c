/* passtime-agent: runs on the machine with the GPU, and serves one host on its standard streams. */
#include "agent/common/cache.h"
#include "agent/common/channel.h"
#include "agent/common/serve.h"
#include "agent/gpus.h"
#include "agent/janitor.h"
#include "agent/methods.h"
#include "agent/queue.h"
#include "agent/renderdoc.h"
#include "agent/replayer.h"
#include "base/signals.h"
#include "base/xdg.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

static bool serve_hello(union pt_argument *argument, struct pt_error *err)
{
    return pt_agent_hello(&argument->hello, err);
}

static bool await_gpu(const char *activity, struct pt_error *err)
{
    const struct pt_gpu *gpu;
    return pt_gpu_chosen(&gpu, err) &&
           pt_queue_enter(gpu ? pt_path_of("%s %s", gpu->model, gpu->serial).text : "", activity,
                          err);
}

/* The user's shell knows only the host's home, so a quoted ~/ is left for us. */
static void expand_home(char **path)
{
    char *whole = NULL;
    if ((*path)[0] != '~' || ((*path)[1] && (*path)[1] != '/') ||
        asprintf(&whole, "%s%s", pt_home_folder(), *path + 1) < 0)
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

static bool await_gpu_for_app(const struct pt_target *target, struct pt_error *err)
{
    return await_gpu(target->sample || !target->argv.count ? "the sample"
                                                           : pt_path_base(*target->argv.items),
                     err);
}

static bool await_gpu_for_replay(const struct pt_replay_request *request, struct pt_error *err)
{
    pt_cache_use(request->capture);
    return await_gpu(pt_path_base(request->capture), err);
}

static bool serve_capture(union pt_argument *argument, struct pt_error *err)
{
    expand_paths(&argument->target);
    struct pt_target target = argument->target;
    struct pt_path found = pt_cache_find(target.capture);
    target.capture = found.text;
    bool ok = (*found.text || await_gpu_for_app(&target, err)) && pt_agent_capture(&target, err);
    pt_cache_trim();
    return ok;
}

static bool serve_inspect(union pt_argument *argument, struct pt_error *err)
{
    expand_paths(&argument->target);
    return await_gpu_for_app(&argument->target, err) && pt_agent_inspect(&argument->target, err);
}

static bool serve_replay(union pt_argument *argument, struct pt_error *err)
{
    return await_gpu_for_replay(&argument->replay, err) &&
           pt_replay_jobs(pt_local_replayer(), &argument->replay, err);
}

static bool serve_record(union pt_argument *argument, struct pt_error *err)
{
    expand_paths(&argument->target);
    argument->target.live = true;
    return await_gpu_for_app(&argument->target, err) && pt_agent_record(&argument->target, err);
}

/* With no app it only watches, so it need not wait for the GPU. */
static bool serve_system(union pt_argument *argument, struct pt_error *err)
{
    struct pt_target *target = &argument->target;
    expand_paths(target);
    return (!pt_target_has_app(target) || await_gpu_for_app(target, err)) &&
           pt_agent_system(target, err);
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
    return await_gpu_for_replay(&argument->replay, err) &&
           pt_agent_renderdoc(&argument->replay, err);
}

static const struct pt_method methods[] = {
    {"hello", &pt_hello_schema, serve_hello},
    {"capture", &pt_target_schema, serve_capture},
    {"gpus", NULL, serve_gpus},
    {"programs", NULL, serve_programs},
    {"record", &pt_target_schema, serve_record},
    {"system", &pt_target_schema, serve_system},
    {"tracks", &pt_target_schema, serve_tracks},
    {"inspect", &pt_target_schema, serve_inspect},
    {"replay", &pt_replay_request_schema, serve_replay},
    {"renderdoc", &pt_replay_request_schema, serve_renderdoc},
    {0},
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
    if (pt_janitor_start(&err) && pt_signals_start(&err))
        for (struct pt_message request; pt_channel_next(&request, pt_queue_leave, &err);)
            pt_serve(&request, methods, NULL);
    pt_janitor_finish();
    if (*err.message)
        fprintf(stderr, "passtime-agent: %s\n", err.message);
    return *err.message ? 1 : 0;
}
