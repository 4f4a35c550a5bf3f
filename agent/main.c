/* passtime-agent: runs on the machine with the GPU, and serves one host on its standard streams. */
#include "agent/cache.h"
#include "agent/channel.h"
#include "agent/gpus.h"
#include "agent/janitor.h"
#include "agent/methods.h"
#include "agent/queue.h"
#include "agent/renderdoc.h"
#include "agent/setup.h"
#include "base/signals.h"
#include "base/xdg.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

union argument {
    struct pt_hello hello;
    struct pt_target target;
    struct pt_replay_request replay;
    struct pt_transfer transfer;
    struct pt_cache_request cache;
};

static bool serve_hello(union argument *argument, struct pt_error *err)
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

static bool serve_capture(union argument *argument, struct pt_error *err)
{
    expand_paths(&argument->target);
    struct pt_target target = argument->target;
    struct pt_path found = pt_cache_find(target.capture);
    target.capture = found.text;
    bool ok = (*found.text || await_gpu_for_app(&target, err)) && pt_agent_capture(&target, err);
    pt_cache_trim();
    return ok;
}

static bool serve_inspect(union argument *argument, struct pt_error *err)
{
    expand_paths(&argument->target);
    return await_gpu_for_app(&argument->target, err) && pt_agent_inspect(&argument->target, err);
}

static bool serve_replay(union argument *argument, struct pt_error *err)
{
    return await_gpu_for_replay(&argument->replay, err) && pt_agent_replay(&argument->replay, err);
}

static bool serve_record(union argument *argument, struct pt_error *err)
{
    expand_paths(&argument->target);
    argument->target.live = true;
    return await_gpu_for_app(&argument->target, err) && pt_agent_record(&argument->target, err);
}

/* With no app it only watches, so it need not wait for the GPU. */
static bool serve_system(union argument *argument, struct pt_error *err)
{
    struct pt_target *target = &argument->target;
    expand_paths(target);
    return (!pt_target_has_app(target) || await_gpu_for_app(target, err)) &&
           pt_agent_system(target, err);
}

static bool serve_tracks(union argument *argument, struct pt_error *err)
{
    return pt_agent_tracks(&argument->target, err);
}

static bool serve_fetch(union argument *argument, struct pt_error *err)
{
    return pt_agent_fetch(&argument->transfer, err);
}

static bool serve_store(union argument *argument, struct pt_error *err)
{
    return pt_agent_store(&argument->transfer, err);
}

static bool serve_captures(union argument *argument, struct pt_error *err)
{
    return pt_agent_captures(&argument->cache, err);
}

static bool serve_programs(__attribute__((unused)) union argument *argument, struct pt_error *err)
{
    return pt_agent_programs(err);
}

static bool serve_gpus(__attribute__((unused)) union argument *argument, struct pt_error *err)
{
    return pt_agent_gpus(err);
}

static const struct pt_schema nothing = {0, (const struct pt_field[]){{0}}};

static bool serve_renderdoc(union argument *argument, struct pt_error *err)
{
    return await_gpu_for_replay(&argument->replay, err) &&
           pt_agent_renderdoc(&argument->replay, err);
}

static const struct method {
    const char *name;
    const struct pt_schema *takes;
    bool (*serve)(union argument *argument, struct pt_error *err);
    const struct pt_schema *gives;
    const void *result;
} methods[] = {
    {"hello", &pt_hello_schema, serve_hello, &pt_hello_schema,
     &(struct pt_hello){PT_PROTOCOL_VERSION, .version = PACKAGE_VERSION}},
    {"capture", &pt_target_schema, serve_capture, NULL, NULL},
    {"captures", &pt_cache_request_schema, serve_captures, NULL, NULL},
    {"fetch", &pt_transfer_schema, serve_fetch, NULL, NULL},
    {"gpus", &nothing, serve_gpus, NULL, NULL},
    {"programs", &nothing, serve_programs, NULL, NULL},
    {"record", &pt_target_schema, serve_record, NULL, NULL},
    {"system", &pt_target_schema, serve_system, NULL, NULL},
    {"tracks", &pt_target_schema, serve_tracks, NULL, NULL},
    {"store", &pt_transfer_schema, serve_store, NULL, NULL},
    {"inspect", &pt_target_schema, serve_inspect, NULL, NULL},
    {"replay", &pt_replay_request_schema, serve_replay, NULL, NULL},
    {"renderdoc", &pt_replay_request_schema, serve_renderdoc, NULL, NULL},
};

static void serve(const struct pt_message *request)
{
    struct pt_error err = {"the agent has no such method"};
    union argument argument;
    for (const struct method *method = methods; method < methods + PT_COUNT(methods); method++) {
        if (!pt_msgpack_is(request->method, method->name))
            continue;
        bool ok = pt_schema_unpack(method->takes, request->body, &argument, &err) &&
                  method->serve(&argument, &err);
        pt_schema_free(method->takes, &argument);
        if (ok) {
            pt_channel_answer(method->gives, method->result);
            return;
        }
        break;
    }
    pt_channel_refuse(&err);
}

int main(int argc, char **argv)
{
    if (argc == 2 && strcmp(argv[1], "--version") == 0) {
        printf("passtime-agent %s, protocol %d\n", PACKAGE_VERSION, PT_PROTOCOL_VERSION);
        return 0;
    }
    /* Asked over SSH, before a host relies on us. An older agent lacks methods and keys. */
    if (argc == 4 && strcmp(argv[1], "--serves") == 0)
        return strtol(argv[2], NULL, 10) != PT_PROTOCOL_VERSION ||
               strverscmp(PACKAGE_VERSION, argv[3]) < 0;
    if (argc > 1 || isatty(STDIN_FILENO)) {
        fputs("passtime-agent speaks MessagePack-RPC on its standard streams, and is started by\n"
              "passtime. To profile an app, run `passtime frame -- APP`.\n",
              stderr);
        return 2;
    }
    struct pt_error err = {""};
    if (pt_janitor_start(&err) && pt_signals_start(&err))
        for (struct pt_message request; pt_channel_next(&request, pt_queue_leave, &err);)
            serve(&request);
    pt_janitor_finish();
    if (*err.message)
        fprintf(stderr, "passtime-agent: %s\n", err.message);
    return *err.message ? 1 : 0;
}
