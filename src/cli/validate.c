#include "base/signals.h"
#include "cli/commands.h"
#include "cli/device_report.h"
#include "cli/full_validation.h"
#include "cli/inspect.h"
#include "cli/output.h"
#include "store/draft.h"
#include "tasks/validate_device.h"

#include <time.h>

static bool begin_report(struct pt_draft *report, struct pt_error *err)
{
    struct tm now;
    char name[80];
    strftime(name, sizeof name, "passtime-report-%Y%m%d-%H%M%S.txt",
             localtime_r(&(time_t){time(NULL)}, &now));
    if (pt_draft_begin(report, name, false, err))
        return true;
    pt_error_append(err, "; run it in a folder that you can write to");
    return false;
}

/* The file is plain text of a fixed width, wherever it was made. */
static bool save_report(struct pt_draft *report, const struct pt_known_device *device,
                        struct pt_output output, struct pt_error *err)
{
    output.report.format = PT_FORMAT_TEXT;
    output.report.columns = 120;
    if (!pt_device_print_checks(report->file, device, &output, err) ||
        !pt_draft_commit(report, err))
        return false;
    pt_cli_say("saved %s", pt_path_base(report->path.text));
    return true;
}

static enum pt_exit validate_device(const struct pt_request *request)
{
    struct pt_output output = pt_output_of(request);
    pt_devices devices = {0};
    struct pt_error err;
    struct pt_draft report = {0};
    bool ok = (!request->full || begin_report(&report, &err)) &&
              pt_devices_add(&devices, pt_request_device(request), &err);
    if (ok)
        pt_device_validate(devices.items, request->settings.gpu, request->full);
    ok = ok && (pt_devices_await(&devices) || PT_FAIL(&err, "interrupted")) &&
         (devices.items->report.ready || PT_FAIL(&err, "%s", devices.items->report.problem));
    struct pt_checklist *list = ok ? &devices.items->report.checklist : NULL;
    const bool usable = ok && pt_checklist_usable(list);
    const struct pt_settings where = {.device = (char *)pt_request_device(request),
                                      .gpu = request->settings.gpu};
    bool is_wrong = false;
    if (usable && request->full && !*devices.items->report.model)
        ok = pt_validate_fully(&where, list, &is_wrong, &err);
    ok = ok && pt_device_print_checks(stdout, devices.items, &output, &err) &&
         (!request->full || save_report(&report, devices.items, output, &err));
    pt_draft_drop(&report);
    pt_devices_free(&devices);
    return !ok ? pt_cli_fail(&err) : usable && !is_wrong ? PT_EXIT_DONE : PT_EXIT_FAILED;
}

static enum pt_exit validate(struct pt_request *request)
{
    const struct pt_target *target = &request->settings.target;
    struct pt_error err;
    if (!pt_request_check(request, &err))
        return pt_cli_misuse(&pt_validate_command, "%s", err.message);
    if (request->full && pt_target_has_app(target))
        return pt_cli_misuse(&pt_validate_command,
                             "--full checks a device, so it goes with no app");
    if (!pt_signals_start(&err))
        return pt_cli_fail(&err);
    if (target->argv.count || target->sample) {
        struct pt_output output = pt_output_of(request);
        return pt_inspect(pt_request_device(request), request->settings.gpu, target, &output);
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
    .user = PT_FOR_VALIDATE,
    .operands = PT_OPERANDS_APP,
    .run = validate,
    .usages = {"[OPTIONS]", "[OPTIONS] -- APP [ARGS]"},
    .about = "Without an app, profiles the bundled sample and checks the results against known "
             "answers. It exits with 1 unless Capture, Replay and Timestamps pass. On Android it "
             "also tries each thing that it asks of the system. With an app, it "
             "runs the app under the Khronos validation layer, lists its errors, and exits with "
             "1 if there were any.",
    .examples = {"-d ssh:lab", "-d adb:R5CT10ABCDE -- com.example.game", "--frame 300 -- ./game"},
};
