/* passtime-agent: runs on the machine with the GPU, and serves one host on its standard streams. */
#include "agent/channel.h"
#include "agent/gpus.h"
#include "agent/janitor.h"
#include "agent/methods.h"
#include "agent/setup.h"
#include "base/signals.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

union argument {
    struct pt_hello hello;
    struct pt_target target;
    struct pt_replay_request replay;
};

static bool serve_hello(union argument *argument, struct pt_error *err)
{
    return pt_agent_hello(&argument->hello, err);
}

static bool serve_capture(union argument *argument, struct pt_error *err)
{
    return pt_agent_capture(&argument->target, err);
}

static bool serve_replay(union argument *argument, struct pt_error *err)
{
    return pt_agent_replay(&argument->replay, err);
}

static bool serve_gpus(__attribute__((unused)) union argument *argument, struct pt_error *err)
{
    return pt_agent_gpus(err);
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
    {"gpus", &pt_cancel_schema, serve_gpus, NULL, NULL}, /* nil suits any schema */
    {"replay", &pt_replay_request_schema, serve_replay, NULL, NULL},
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
    if (argc > 1 || isatty(STDIN_FILENO)) {
        fputs("passtime-agent speaks MessagePack-RPC on its standard streams, and is started by\n"
              "passtime. To profile an app, run `passtime frame -- APP`.\n",
              stderr);
        return 2;
    }
    struct pt_error err = {""};
    if (pt_janitor_start(&err) && pt_signals_start(&err))
        for (struct pt_message request; pt_channel_next(&request, &err);)
            serve(&request);
    pt_janitor_finish();
    if (*err.message)
        fprintf(stderr, "passtime-agent: %s\n", err.message);
    return *err.message ? 1 : 0;
}
