#include "agent/setup.h"

#include "agent/channel.h"
#include "agent/fingerprint.h"
#include "agent/tools.h"

#include <stdio.h>
#include <string.h>
#include <sys/utsname.h>

static struct pt_hello setup = {
    .version = "", .who = "", .gpu = "", .gfxreconstruct = "", .renderdoc = "", .angle = ""};

const struct pt_hello *pt_agent_setup(void)
{
    return &setup;
}

static bool change_environment(void)
{
    PT_EACH (entry, &setup.env)
        if (putenv(*entry) != 0)
            return false;
    if (!*setup.gfxreconstruct)
        return true;
    const char *rest = getenv("PATH");
    char *path = NULL;
    bool ok = asprintf(&path, "%s:%s", setup.gfxreconstruct, rest ? rest : "/usr/bin") > 0 &&
              setenv("PATH", path, 1) == 0;
    free(path);
    return ok;
}

bool pt_agent_hello(struct pt_hello *hello, struct pt_error *err)
{
    if (hello->protocol != PT_PROTOCOL_VERSION)
        return PT_FAIL(err,
                       "the agent speaks protocol %d and the host %u; install the same passtime "
                       "for both",
                       PT_PROTOCOL_VERSION, hello->protocol);
    /* Never freed: the environment points into it. */
    setup = *hello;
    *hello = (struct pt_hello){0};
    if (!change_environment())
        return PT_FAIL_ERRNO(err, "cannot set the device's environment");
    pt_channel_set_patience(setup.patience_s);
    struct utsname names;
    uname(&names);
    char system[sizeof names];
    snprintf(system, sizeof system, "%s %s %s", names.sysname, names.release, names.machine);
    pt_channel_send(PT_RECORD(
        MACHINE, .machine = {names.nodename, system, pt_machine_has_gpu(), pt_fingerprint().text}));
    return true;
}
