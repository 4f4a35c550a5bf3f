#include "device/devices.h"

#include "config/device.h"
#include "config/history.h"
#include "device/prompts.h"
#include "model/text.h"
#include "store/state_file.h"

#include <string.h>

enum {
    PATIENCE_S = 5,
    ANDROID_PATIENCE_S = 30, /* to list its apps */
    MOST_RECENT = 5,
};

// clang-format off
static PT_SCHEMA(pt_device_report,
    PT_FIELD(pt_device_report, ready, BOOL),
    PT_FIELD(pt_device_report, has_gpu, BOOL),
    PT_FIELD(pt_device_report, machine, TEXT),
    PT_FIELD(pt_device_report, system, TEXT),
    PT_FIELD(pt_device_report, model, TEXT),
    PT_FIELD(pt_device_report, serial, TEXT),
    PT_FIELD(pt_device_report, activities, STRUCT, .list = true, .schema = &pt_activity_schema),
    PT_FIELD(pt_device_report, problem, TEXT),
    PT_FIELD(pt_device_report, programs, STRING, .list = true),
    PT_FIELD(pt_device_report, checklist, STRUCT, .schema = &pt_checklist_schema));
// clang-format on

/* By ssh's own words. */
static bool lacks_password(const char *problem)
{
    return strstr(problem, "Permission denied (");
}

static bool lacks_host_key(const char *problem)
{
    return strstr(problem, "Host key");
}

/* Keeps the report before, if the new one cannot be read. */
static bool unpack_report(struct pt_known_device *device, const pt_bytes *packed)
{
    struct pt_device_report report;
    if (!pt_state_unpack(packed, &pt_device_report_schema, &report))
        return false;
    if (device->logged_in && lacks_password(report.problem)) {
        pt_schema_free(&pt_device_report_schema, &report);
        return true;
    }
    pt_schema_edit_text(&pt_device_report_schema, &report, pt_text_clean_lines);
    pt_schema_free(&pt_device_report_schema, &device->report);
    device->report = report;
    return true;
}

/* Copies a report, which may borrow from the one before. */
static bool set_report(struct pt_known_device *device, struct pt_device_report report)
{
    pt_bytes packed = {0};
    bool ok =
        pt_state_pack(&packed, &pt_device_report_schema, &report) && unpack_report(device, &packed);
    PT_VEC_FREE(&packed);
    return ok;
}

static void give_up(struct pt_known_device *device, const char *problem)
{
    set_report(device, (struct pt_device_report){.problem = (char *)problem});
}

static struct pt_device_report report_on(const struct pt_machine *machine)
{
    return (struct pt_device_report){true,           machine->has_gpu,
                                     machine->name,  machine->system,
                                     machine->model, .serial = machine->serial};
}

static void take_programs(void *programs, struct pt_record *record)
{
    if (record->type != PT_RECORD_PROGRAMS)
        return;
    *(struct pt_programs *)programs = record->as.programs;
    record->type = PT_RECORD_UNKNOWN;
}

static void sort_uniquely(pt_strings *names)
{
    size_t kept = 0;
    if (names->count)
        qsort(names->items, names->count, sizeof *names->items, pt_compare_strings);
    PT_EACH (name, names)
        if (kept == 0 || strcmp(*name, names->items[kept - 1]) != 0)
            names->items[kept++] = *name;
    names->count = kept;
}

/* Runs in a subprocess, so it may block, and need free nothing. */
static void check(const void *name, int fd)
{
    struct pt_runner runner = {0};
    struct pt_error err;
    struct pt_device_report report = {.problem = err.message};
    struct pt_programs programs = {0};
    pt_bytes packed = {0};
    pt_prompts_forbid();
    struct pt_device_config device;
    const bool is_adb =
        pt_config_device(name, &device, &err) && pt_config_route(device.address).serial;
    const struct pt_call call = {"programs", .take = take_programs, .context = &programs,
                                 .patience_s = is_adb ? ANDROID_PATIENCE_S : PATIENCE_S};
    if (pt_runner_open(&runner, name, NULL, &err) && pt_runner_call(&runner, call, &err)) {
        report = report_on(&runner.connection.machine);
        sort_uniquely(&programs.names);
        report.programs = programs.names;
        report.activities = programs.activities;
        pt_checklist_load(&runner.connection, &report.checklist);
    } else if (lacks_password(err.message) || lacks_host_key(err.message)) {
        pt_error_append(&err, "\nThis check cannot ask for a password or a confirmation. A profile "
                              "or a validation can, so it may still connect.");
    }
    pt_state_pack(&packed, &pt_device_report_schema, &report);
    pt_runner_free(&runner);
    pt_write_all(fd, packed.items, packed.count);
}

bool pt_device_busy(const struct pt_known_device *device)
{
    return device->checking || pt_device_is_validating(device);
}

void pt_device_check(struct pt_known_device *device)
{
    struct pt_error err;
    if (pt_device_busy(device))
        return;
    device->logged_in = false;
    device->checking = pt_subprocess_start(&device->check, check, device->name, &err);
    if (!device->checking)
        give_up(device, err.message);
}

void pt_device_forget(struct pt_known_device *device, const char *problem)
{
    pt_subprocess_stop(&device->check);
    device->checking = device->logged_in = false;
    give_up(device, problem);
}

static void set_ready(struct pt_known_device *device, const struct pt_machine *machine)
{
    struct pt_device_config config;
    struct pt_device_report report = report_on(machine);
    struct pt_connection was = {.machine = *machine};
    if (!pt_config_device(device->name, &config, &(struct pt_error){""}))
        return;
    snprintf(was.address, sizeof was.address, "%s", config.address);
    snprintf(was.gpu, sizeof was.gpu, "%s", config.gpu);
    const bool validated = pt_checklist_load(&was, &report.checklist);
    set_report(device, report);
    if (validated)
        pt_checklist_free(&report.checklist);
}

void pt_devices_note_use(pt_devices *devices, const char *name, const struct pt_machine *machine)
{
    PT_EACH (device, devices) {
        const char *problem = device->report.problem;
        if (strcmp(device->name, name) != 0 || !*problem || pt_device_busy(device))
            continue;
        /* A server may count a log-in that fails against the user. */
        const bool checks = machine ? !lacks_password(problem) : lacks_host_key(problem);
        if (machine)
            set_ready(device, machine);
        if (checks)
            pt_device_check(device);
        device->logged_in = machine && device->checking;
    }
}

void pt_device_set_checks(struct pt_known_device *device, const struct pt_checklist *list)
{
    struct pt_device_report report = report_on(&device->runner.connection.machine);
    report.programs = device->report.programs;
    report.activities = device->report.activities;
    report.checklist = *list;
    set_report(device, report);
}

bool pt_device_is_validating(const struct pt_known_device *device)
{
    return pt_runner_busy(&device->runner);
}

void pt_device_stop_validating(struct pt_known_device *device)
{
    pt_runner_free(&device->runner);
    *device->doing = '\0';
}

bool pt_device_is_fit(const struct pt_known_device *device)
{
    const struct pt_checklist *list = &device->report.checklist;
    /* A phone that can make no frame profile still makes the other kinds. */
    return device->report.ready &&
           (!list->checks.count || *device->report.serial || pt_checklist_usable(list));
}

const char *pt_device_say_state(const struct pt_known_device *device)
{
    const struct pt_device_report *report = &device->report;
    if (pt_device_is_validating(device))
        return *device->doing ? device->doing : "validating";
    if (device->checking)
        return "checking";
    if (report->ready)
        return pt_device_is_fit(device) ? "ready" : "failing";
    if (*device->plug.state && strcmp(device->plug.state, "device") != 0)
        return device->plug.state;
    if (*report->problem)
        return strstr(report->problem, "it is unauthorized") ? "unauthorized" : "unavailable";
    return *device->plug.state ? "attached" : "not checked";
}

const char *pt_device_model(const struct pt_known_device *device)
{
    return *device->report.model ? device->report.model : device->plug.model;
}

struct pt_line pt_device_serial(const struct pt_known_device *device)
{
    struct pt_device_config config;
    const char *named = pt_config_device(device->name, &config, &(struct pt_error){""})
                            ? pt_config_route(config.address).serial
                            : NULL;
    struct pt_line serial =
        pt_line_of("%s", *device->report.serial || !named ? device->report.serial : named);
    pt_text_clean(serial.text);
    return serial;
}

struct pt_line pt_device_say_checks(const struct pt_known_device *device)
{
    const struct pt_checklist *list = &device->report.checklist;
    struct pt_line others = {""};
    size_t passed = 0;
    if (!list->checks.count)
        return pt_line_of("not validated yet; its next profile does that first");
    for (size_t i = 0; i < list->checks.count; i++) {
        if (list->checks.items[i].state == PT_CHECK_PASSED)
            passed++;
        else
            pt_line_add(&others, "%s%s",
                        *others.text ? ", " : "; not: ", list->checks.items[i].name);
    }
    return pt_line_of("%zu of %zu checks passed%s", passed, list->checks.count, others.text);
}

struct pollfd pt_device_poll(const struct pt_known_device *device)
{
    return device->checking ? pt_subprocess_poll(&device->check) : pt_runner_poll(&device->runner);
}

bool pt_device_pump(struct pt_known_device *device)
{
    const bool changed = pt_device_is_validating(device);
    pt_runner_pump(&device->runner);
    if (!pt_device_is_validating(device))
        pt_device_stop_validating(device);
    if (pt_subprocess_pump(&device->check) != PT_SUBPROCESS_ENDED)
        return changed;
    if (!unpack_report(device, &device->check.received))
        give_up(device, "the check ended without a result");
    pt_subprocess_stop(&device->check);
    device->checking = device->logged_in = false;
    return true;
}

struct pt_known_device *pt_devices_add(pt_devices *devices, const char *name, struct pt_error *err)
{
    struct pt_device_config config;
    if (!pt_config_device(name, &config, err))
        return NULL;
    PT_EACH (device, devices)
        if (strcmp(device->name, config.name) == 0)
            return device;
    struct pt_known_device device = {.name = strdup(config.name)};
    if (device.name && set_report(&device, device.report) && PT_APPEND(devices, device))
        return PT_LAST(devices);
    pt_schema_free(&pt_device_report_schema, &device.report);
    free(device.name);
    pt_error_set(err, "out of memory");
    return NULL;
}

bool pt_devices_find(pt_devices *devices, struct pt_error *err)
{
    for (size_t i = 0; pt_config_device_name(i); i++)
        if (!pt_devices_add(devices, pt_config_device_name(i), err))
            return false;
    PT_EACH (device, devices)
        pt_device_check(device);
    struct pt_history history;
    struct pt_error unused; /* a name may have left the configuration */
    pt_history_load(&history);
    for (size_t i = 0; i < PT_MIN(history.devices.count, MOST_RECENT); i++)
        pt_devices_add(devices, history.devices.items[i], &unused);
    pt_history_free(&history);
    return true;
}

void pt_devices_free(pt_devices *devices)
{
    PT_EACH (device, devices) {
        pt_subprocess_stop(&device->check);
        pt_device_stop_validating(device);
        pt_schema_free(&pt_device_report_schema, &device->report);
        free(device->name);
    }
    PT_VEC_FREE(devices);
}
