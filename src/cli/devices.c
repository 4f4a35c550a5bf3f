#include "base/signals.h"
#include "cli/device_report.h"
#include "cli/request.h"
#include "device/plugs.h"

// clang-format off
static const struct option options[] = {
    PT_ASK(DEVICE, "device", false)
    PT_ASK(FORMAT, "format", false)
    PT_ASK(BATCH, "batch", true)
    {"help", no_argument, NULL, 'h'},
    {0},
};
// clang-format on

static enum pt_exit list(struct pt_frame_request *request)
{
    const char *only = request->settings.device;
    struct pt_output output = pt_cli_output(request);
    pt_devices devices = {0};
    struct pt_error err;
    if (request->settings.target.argv.count || request->format == PT_FORMAT_CSV)
        return pt_cli_misuse(&pt_devices_command, "it takes only -d, and --format text or json");
    bool ok = pt_signals_start(&err) && (only ? pt_devices_add(&devices, only, &err) != NULL
                                              : pt_devices_find(&devices, &err) &&
                                                    pt_plugs_add_attached(&devices, true, &err));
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
    .help = "Usage: passtime devices [OPTIONS]\n\n"
            "Checks this machine, the configured devices and those attached over ADB, and\n"
            "lists those used lately.\n"
            "It asks no questions, so a device that needs a password shows as unavailable.\n\n"
            "  -d, --device DEVICE   check just that one; exit with 1 unless it answers\n"
            "      --format FORMAT   text (the default) or json\n" PT_NO_VIEW_HELP "\nExamples:\n"
            "  passtime devices\n"
            "  passtime devices -d ssh:lab\n",
    .act = list,
    .letters = ":hd:",
    .options = options,
};
