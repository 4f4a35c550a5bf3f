#include "device/carrier.h"

#include <fcntl.h>
#include <signal.h>

bool pt_carrier_add_bridge_arguments(const struct pt_remote *remote, const char *mark,
                                     pt_strings *argv)
{
    return pt_strings_add(argv, "connect") && pt_strings_add(argv, "%s", mark) &&
           pt_strings_add(argv, "%s", remote->serial) &&
           pt_strings_add(argv, "%u", remote->timeout_s) &&
           pt_strings_add(argv, "%d", remote->say ? PT_TYPING_S : 0) &&
           pt_strings_add(argv, "%s", remote->host ? "adb" : remote->adb);
}

static bool add_ssh(const struct pt_remote *remote, pt_strings *argv)
{
    /* Forwarded X11 would send the app's frames here, and the rest could keep our command from
     * running. */
    static const char *const ours[] = {"-T", "-x", "-oRemoteCommand=none",
                                       "-oClearAllForwardings=yes", "-oServerAliveCountMax=2"};
    bool ok =
        pt_strings_add(argv, "%s", remote->ssh) && pt_strings_add_all(argv, remote->ssh_options);
    for (size_t i = 0; i < PT_COUNT(ours); i++)
        ok = ok && pt_strings_add(argv, "%s", ours[i]);
    return ok &&
           pt_strings_add(argv, "-oServerAliveInterval=%u", PT_MAX(remote->timeout_s / 3, 1)) &&
           pt_strings_add(argv, "-oConnectTimeout=%u", remote->timeout_s) &&
           (remote->say || pt_strings_add(argv, "-oBatchMode=yes")) && pt_strings_add(argv, "--") &&
           pt_strings_add(argv, "%s", remote->host) && pt_strings_add(argv, "exec sh");
}

static bool add_command(const struct pt_remote *remote, const char *mark, pt_strings *argv,
                        struct pt_error *err)
{
    struct pt_path bridge;
    if (remote->host)
        return add_ssh(remote, argv) || PT_FAIL_MEMORY(err);
    return pt_locate_own(PT_BRIDGE, &bridge, err) &&
           ((pt_strings_add(argv, "%s", bridge.text) &&
             pt_carrier_add_bridge_arguments(remote, mark, argv)) ||
            PT_FAIL_MEMORY(err));
}

struct pt_link *pt_carrier_start(const struct pt_remote *remote, const char *mark,
                                 struct pt_error *err)
{
    pt_strings argv = {0};
    struct pt_link *link = NULL;
    FILE *errors = NULL;
    if (add_command(remote, mark, &argv, err) &&
        ((errors = tmpfile()) || PT_FAIL_ERRNO(err, "cannot make a temporary file"))) {
        fcntl(fileno(errors), F_SETFD, FD_CLOEXEC);
        fcntl(fileno(errors), F_SETFL, O_APPEND);
        link = pt_link_start((struct pt_spawn){.argv = argv.items,
                                               .death_signal = SIGTERM,
                                               .keeps_terminal = remote->host && remote->say},
                             errors, err);
        if (!link && remote->host)
            pt_error_append(err, "; install OpenSSH's client, or name it under `tools` in the "
                                 "configuration");
    }
    if (link) {
        link->program = remote->host ? "ssh" : PT_BRIDGE;
        /* A phone's settings have to be put back. */
        link->closing_s = remote->serial ? 20 : link->closing_s;
    }
    pt_strings_free(&argv);
    return link;
}
