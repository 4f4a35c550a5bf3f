#include "device/link.h"

#include <string.h>
#include <sys/utsname.h>

struct pt_link *pt_link_open_local(struct pt_error *err)
{
    struct pt_path agent;
    if (!pt_locate_own("passtime-agent", &agent, err)) {
        pt_error_set(err, "passtime-agent is missing, so this machine cannot be profiled. Name "
                          "another device, with -d ssh:HOST or -d adb:SERIAL; or, on Linux, "
                          "install the agent (see installing.md in the manual)");
        return NULL;
    }
    return pt_link_start((struct pt_spawn){.argv = (char *[]){agent.text, NULL}}, NULL, err);
}

bool pt_link_is_local_name(const char *name)
{
    struct utsname system;
    return uname(&system) == 0 && strcmp(system.nodename, name) == 0;
}
