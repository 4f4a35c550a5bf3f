/* Sets up this machine as the host asks, and describes it. */
#include "agent/app/gpus.h"
#include "agent/common/channel.h"
#include "agent/common/setup.h"
#include "agent/fingerprint.h"
#include "agent/methods.h"

#include <stdio.h>
#include <sys/utsname.h>

static bool change_environment(const struct pt_hello *setup)
{
    PT_EACH (entry, &setup->env)
        if (putenv(*entry) != 0)
            return false;
    return true;
}

bool pt_agent_hello(struct pt_hello *hello, struct pt_error *err)
{
    if (!pt_setup_take(hello, err))
        return false;
    if (!change_environment(pt_agent_setup()))
        return PT_FAIL_ERRNO(err, "cannot set the device's environment");
    struct utsname names;
    uname(&names);
    char system[sizeof names];
    snprintf(system, sizeof system, "%s %s %s", names.sysname, names.release, names.machine);
    pt_channel_send(PT_RECORD(MACHINE, .machine = {names.nodename, system, pt_machine_has_gpu(),
                                                   .fingerprint = pt_fingerprint().text}));
    return true;
}
