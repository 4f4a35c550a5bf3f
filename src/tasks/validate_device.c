#include "tasks/validate_device.h"

#include "model/text.h"
#include "tasks/transfer_usage.h"
#include "tasks/validation.h"

struct device_validation {
    struct pt_operation operation;
    struct pt_known_device *device;
    struct pt_checklist list;
    struct pt_validation validation;
    struct pt_usage_trial usage;
    bool full;
};

/* The log-in may have got past what stopped the check, and the validation may yet be stopped. */
static void note_answer(struct pt_known_device *device)
{
    struct pt_checklist before;
    const bool known = pt_checklist_load(&device->runner.connection, &before);
    pt_device_set_checks(device, known ? &before : &(struct pt_checklist){0});
    if (known)
        pt_checklist_free(&before);
}

static bool device_step(struct pt_operation *operation, struct pt_error *err)
{
    struct device_validation *of = (struct device_validation *)operation;
    (void)err;
    if (operation->steps == 0 && !of->device->report.ready)
        note_answer(of->device);
    if (operation->steps == 0)
        pt_validation_start(&of->validation, operation->runner, &of->list);
    else if (operation->steps == 1 && of->full)
        pt_usage_trial_start(&of->usage, operation->runner, &of->list);
    else
        pt_device_set_checks(of->device, &of->list);
    return true;
}

static enum pt_taking device_take(struct pt_operation *operation, struct pt_record *record,
                                  struct pt_error *err)
{
    struct pt_known_device *device = ((struct device_validation *)operation)->device;
    (void)err;
    if (record->type == PT_RECORD_PROGRESS) {
        snprintf(device->doing, sizeof device->doing, "%s", record->as.progress.text);
        pt_text_clean(device->doing);
    }
    return PT_TAKEN;
}

static void device_end(struct pt_operation *operation, const struct pt_result *result)
{
    struct device_validation *of = (struct device_validation *)operation;
    if (result->ending == PT_ENDED_FAILED || result->ending == PT_ENDED_LOST)
        pt_device_forget(of->device, result->why.message);
    pt_checklist_free(&of->list);
    free(of);
}

void pt_device_validate(struct pt_known_device *device, const char *gpu, bool full)
{
    static const struct pt_operation_ops ops = {
        .step = device_step, .take = device_take, .end = device_end};
    struct device_validation *of = calloc(1, sizeof *of);
    struct pt_error err;
    pt_device_stop_validating(device);
    pt_subprocess_stop(&device->check);
    device->checking = false;
    if (!(of ? pt_runner_open(&device->runner, device->name, gpu, &err) : PT_FAIL_MEMORY(&err))) {
        pt_device_forget(device, err.message);
        free(of);
        return;
    }
    of->device = device;
    of->full = full;
    pt_runner_start(&device->runner, &of->operation, &ops);
}
