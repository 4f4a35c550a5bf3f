#include "agent/common/serve.h"

#include "agent/common/channel.h"

#include <stdio.h>
#include <string.h>

static const struct pt_method *find(const struct pt_method *methods, const msgpack_object *name)
{
    while (methods->name && !pt_msgpack_is(name, methods->name))
        methods++;
    return methods->name ? methods : NULL;
}

void pt_serve(const struct pt_message *request, const struct pt_method *methods,
              const struct pt_method *more, bool (*after)(bool ok, struct pt_error *err))
{
    const struct pt_schema nothing = {0, (const struct pt_field[]){{0}}};
    const struct pt_method *method = find(methods, request->method);
    struct pt_error err = {"the agent has no such method"};
    method = method ? method : find(more, request->method);
    bool ok = method;
    if (ok) {
        const struct pt_schema *takes = method->takes ? method->takes : &nothing;
        union pt_argument argument;
        ok = pt_schema_unpack(takes, request->body, &argument, &err) &&
             method->serve(&argument, &err);
        pt_schema_free(takes, &argument);
        ok = after ? after(ok, &err) : ok;
    }
    if (!ok)
        pt_channel_refuse(&err);
    else if (method->takes == &pt_hello_schema)
        pt_channel_answer(&pt_hello_schema,
                          &(struct pt_hello){PT_PROTOCOL_VERSION, .version = PACKAGE_VERSION});
    else
        pt_channel_answer(NULL, NULL);
}

static unsigned long rank_of(const char *version)
{
    unsigned long rank = 0;
    for (int part = 0; part < 3; part++) {
        char *end;
        rank = rank * 1000 + strtoul(version, &end, 10);
        version = end + (*end == '.');
    }
    return rank;
}

int pt_serve_arguments(const char *program, int argc, char **argv)
{
    if (argc == 2 && strcmp(argv[1], "--version") == 0) {
        printf("%s %s, protocol %d\n", program, PACKAGE_VERSION, PT_PROTOCOL_VERSION);
        return 0;
    }
    /* Asked from afar, before a host relies on us. An older agent lacks methods and keys. */
    if (argc == 4 && strcmp(argv[1], "--serves") == 0)
        return strtol(argv[2], NULL, 10) != PT_PROTOCOL_VERSION ||
               rank_of(PACKAGE_VERSION) < rank_of(argv[3]);
    return -1;
}
