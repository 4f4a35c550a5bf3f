#include "base/signals.h"
#include "cli/device_report.h"
#include "cli/inspect.h"
#include "cli/request.h"
#include "tasks/validate_device.h"

// clang-format off
static const struct option options[] = {
    PT_ASK(DEVICE, "device", false)
    PT_ASK(GPU, "gpu", false)
    PT_ASK(FULL, "full", true)
    PT_ASK(FRAME, "frame", false)
    PT_ASK(AFTER, "after", false)
    PT_ASK(GL, "gl", false)
    PT_ASK(ENV, "env", false)
    PT_ASK(CWD, "cwd", false)
    PT_ASK(PROCESS, "process", false)
    PT_ASK(WATCHDOG, "watchdog", false)
    PT_ASK(FORMAT, "format", false)
    PT_ASK(ASCII, "ascii", true)
    PT_ASK(BATCH, "batch", true)
    {"preset", required_argument, NULL, PT_OPTION_PRESET},
    {"help", no_argument, NULL, 'h'},
    {0},
};
// clang-format on

static enum pt_exit validate_device(const struct pt_frame_request *request)
{
    struct pt_output output = pt_cli_output(request);
    pt_devices devices = {0};
    struct pt_error err;
    bool ok = pt_devices_add(&devices, pt_cli_device(request), &err);
    if (ok)
        pt_device_validate(devices.items, request->settings.gpu, request->full);
    ok = ok && (pt_devices_await(&devices) || PT_FAIL(&err, "interrupted")) &&
         (devices.items->report.ready || PT_FAIL(&err, "%s", devices.items->report.problem)) &&
         pt_device_print_checks(devices.items, &output, &err);
    bool usable = ok && pt_checklist_usable(&devices.items->report.checklist);
    pt_devices_free(&devices);
    return !ok ? pt_cli_fail(&err) : usable ? PT_EXIT_DONE : PT_EXIT_FAILED;
}

static enum pt_exit validate(struct pt_frame_request *request)
{
    const struct pt_target *target = &request->settings.target;
    struct pt_error err;
    if (request->format == PT_FORMAT_CSV)
        return pt_cli_misuse(&pt_validate_command, "--format takes text or json here");
    if (!pt_frame_request_check(request, &err))
        return pt_cli_misuse(&pt_validate_command, "%s", err.message);
    if (request->full && pt_target_has_app(target))
        return pt_cli_misuse(&pt_validate_command,
                             "--full checks a device, so it goes with no app");
    if (!pt_signals_start(&err))
        return pt_cli_fail(&err);
    if (target->argv.count || target->sample) {
        struct pt_output output = pt_cli_output(request);
        return pt_inspect(pt_cli_device(request), request->settings.gpu, target, &output);
    }
    if (target->frame || target->after_s > 0 || target->gl || target->env.count || target->cwd ||
        target->process)
        return pt_cli_misuse(&pt_validate_command,
                             "those options are for an app; name one after --");
    return validate_device(request);
}

const struct pt_command pt_validate_command = {
    .name = "validate",
    .summary = "check what a device can do, or an app's use of Vulkan",
    .help = "Usage: passtime validate [OPTIONS]\n"
            "       passtime validate [OPTIONS] -- APP [ARGS]\n\n"
            "Profiles the bundled sample, and checks each capability against known answers.\n"
            "Exits with 1 unless capture, replay and timestamps pass. On Android it tries\n"
            "each step of a profile instead, and capture and replay must pass.\n"
            "With an app: runs it under the Khronos validation layer, sums up its errors,\n"
            "and exits with 1 if there were any.\n\n" PT_DEVICE_HELP
            "      --gpu GPU         one of several GPUs: its number, or a part of its name\n"
            "      --full            also time what the layer's changes to images cost\n"
            "      --format FORMAT   text (the default) or json\n"
            "      --ascii           print ASCII only\n" PT_NO_VIEW_HELP "For an app:\n"
            "      --frame N         stop it at that frame (default 60)\n"
            "      --after S         stop it after S seconds\n" PT_APP_HELP
            "      --process NAME    check that child of a launcher or script\n" PT_WATCHDOG_HELP
            "\nExamples:\n"
            "  passtime validate -d ssh:lab\n"
            "  passtime validate -d adb:R5CT10ABCDE -- com.example.game\n"
            "  passtime validate --frame 300 -- ./game\n",
    .act = validate,
    .letters = "+:hd:",
    .options = options,
};
