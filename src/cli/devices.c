#include "base/signals.h"
#include "cli/commands.h"
#include "cli/device_report.h"
#include "cli/output.h"
#include "device/plugs.h"

static enum pt_exit list(struct pt_request *request)
{
    const char *only = request->settings.device;
    struct pt_output output = pt_output_of(request);
    pt_devices devices = {0};
    struct pt_error err;
    bool ok = pt_signals_start(&err) && (only ? pt_devices_add(&devices, only, &err) != NULL
                                              : pt_devices_find(&devices, &err));
    if (ok && !only && !pt_plugs_add_attached(&devices, true, &err))
        pt_cli_say("phones are not listed: %s", err.message);
    if (ok && only)
        pt_device_check(devices.items);
    ok = ok && (pt_devices_await(&devices) || PT_FAIL(&err, "interrupted")) &&
         pt_devices_print(&devices, &output, &err);
    bool absent = ok && only && !devices.items->report.ready;
    pt_devices_free(&devices);
    return !ok ? pt_cli_fail(&err) : absent ? PT_EXIT_FAILED : PT_EXIT_DONE;
}

const struct pt_command pt_devices_command = {
    .name = "devices",
    .summary = "list the devices, and whether each answers",
    .user = PT_FOR_DEVICES,
    .operands = PT_OPERANDS_NONE,
    .run = list,
    .usages = {"[OPTIONS]"},
    .about = "Checks this machine, the configured devices and those attached over ADB, and lists "
             "those used lately. It asks no questions, so a device that needs a password shows "
             "as unavailable.",
    .examples = {"", "-d ssh:lab"},
};
