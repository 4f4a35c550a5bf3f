#include "session/devices.h"

#include "config/device.h"
#include "model/text.h"
#include "session/history.h"
#include "session/prompts.h"
#include "session/state_file.h"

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

/* Keeps the report before, if the new one cannot be read. */
static bool unpack_report(struct pt_device *device, const pt_bytes *packed)
{
    struct pt_device_report report;
    if (!pt_state_unpack(packed, &pt_device_report_schema, &report))
        return false;
    pt_schema_edit_text(&pt_device_report_schema, &report, pt_text_clean_lines);
    pt_schema_free(&pt_device_report_schema, &device->report);
    device->report = report;
    return true;
}

/* Copies a report, which may borrow from the one before. */
static bool set_report(struct pt_device *device, struct pt_device_report report)
{
    pt_bytes packed = {0};
    bool ok =
        pt_state_pack(&packed, &pt_device_report_schema, &report) && unpack_report(device, &packed);
    PT_VEC_FREE(&packed);
    return ok;
}

static void give_up(struct pt_device *device, const char *problem)
{
    set_report(device, (struct pt_device_report){.problem = (char *)problem});
}

static struct pt_device_report report_on(const struct pt_machine *machine)
{
    return (struct pt_device_report){true,           machine->has_gpu,
                                     machine->name,  machine->system,
                                     machine->model, .serial = machine->serial};
}

static bool await_programs(struct pt_connection *connection, struct pt_programs *programs,
                           struct pt_error *err)
{
    for (struct pt_event event;;) {
        if (!pt_connection_next(connection, &event)) {
            struct pollfd source = pt_connection_poll(connection);
            int patience_s = connection->machine.android_api ? ANDROID_PATIENCE_S : PATIENCE_S;
            if (poll(&source, 1, patience_s * 1000) == 0)
                return PT_FAIL(err, "passtime-agent did not answer in %d s", patience_s);
        } else if (event.kind >= PT_EVENT_DONE) {
            return event.kind == PT_EVENT_DONE || PT_FAIL(err, "%s", event.why.message);
        } else if (event.kind == PT_EVENT_RECORD && event.record.type == PT_RECORD_PROGRAMS) {
            *programs = event.record.as.programs;
        }
    }
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static void sort_uniquely(pt_strings *names)
{
    size_t kept = 0;
    if (names->count)
        qsort(names->items, names->count, sizeof *names->items, compare_names);
    PT_EACH (name, names)
        if (kept == 0 || strcmp(*name, names->items[kept - 1]) != 0)
            names->items[kept++] = *name;
    names->count = kept;
}

/* Runs in an errand, so it may block, and need free nothing. */
static void check(const void *name, int fd)
{
    struct pt_connection connection = {0};
    struct pt_error err;
    struct pt_device_report report = {.problem = err.message};
    struct pt_programs programs = {0};
    pt_bytes packed = {0};
    pt_prompts_forbid();
    if (pt_connection_open(&connection, name, NULL, &err) &&
        pt_connection_ask(&connection, "programs", NULL, NULL, &err) &&
        await_programs(&connection, &programs, &err)) {
        report = report_on(&connection.machine);
        sort_uniquely(&programs.names);
        report.programs = programs.names;
        report.activities = programs.activities;
        pt_validation_recall(&connection, &report.checklist);
    } else if (strstr(err.message, "Permission denied (") || strstr(err.message, "Host key")) {
        pt_error_append(&err, "\nThis check asks no questions. A profile or a validation does, and "
                              "may get in.");
    }
    pt_state_pack(&packed, &pt_device_report_schema, &report);
    pt_connection_close(&connection);
    pt_write_all(fd, packed.items, packed.count);
}

bool pt_device_busy(const struct pt_device *device)
{
    return device->checking || device->connection.link;
}

void pt_device_check(struct pt_device *device)
{
    struct pt_error err;
    if (pt_device_busy(device))
        return;
    device->checking = pt_errand_start(&device->check, check, device->name, &err);
    if (!device->checking)
        give_up(device, err.message);
}

void pt_device_forget(struct pt_device *device, const char *problem)
{
    pt_errand_stop(&device->check);
    device->checking = false;
    give_up(device, problem);
}

void pt_device_validate(struct pt_device *device, const char *gpu)
{
    struct pt_error err;
    pt_device_stop_validating(device);
    pt_errand_stop(&device->check);
    device->checking = false;
    if (!pt_connection_open(&device->connection, device->name, gpu, &err))
        give_up(device, err.message);
}

void pt_device_stop_validating(struct pt_device *device)
{
    pt_validation_free(&device->validation);
    pt_connection_close(&device->connection);
    *device->waiting = '\0';
}

bool pt_device_is_fit(const struct pt_device *device)
{
    const struct pt_checklist *list = &device->report.checklist;
    /* A phone that can make no frame profile still makes the other kinds. */
    return device->report.ready &&
           (!list->checks.count || *device->report.serial || pt_checklist_usable(list));
}

const char *pt_device_say_state(const struct pt_device *device)
{
    const struct pt_device_report *report = &device->report;
    if (device->connection.link && !device->connection.greeted)
        return "validating";
    if (device->connection.link)
        return *device->waiting ? device->waiting
                                : pt_validation_progress(&device->validation).text;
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

const char *pt_device_model(const struct pt_device *device)
{
    return *device->report.model ? device->report.model : device->plug.model;
}

struct pt_line pt_device_serial(const struct pt_device *device)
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

struct pt_line pt_device_say_checks(const struct pt_device *device)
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

struct pollfd pt_device_poll(const struct pt_device *device)
{
    return device->checking ? pt_errand_poll(&device->check)
                            : pt_connection_poll(&device->connection);
}

static bool validate(struct pt_device *device, struct pt_event *event, struct pt_error *err)
{
    const struct pt_record *record = &event->record;
    if (event->kind == PT_EVENT_LOST)
        return PT_FAIL(err, "%s", event->why.message);
    if (event->kind == PT_EVENT_GREETED)
        return pt_validation_start(&device->validation, &device->connection, err);
    if (event->kind == PT_EVENT_RECORD && record->type == PT_RECORD_PROGRESS) {
        snprintf(device->waiting, sizeof device->waiting, "%s",
                 record->as.progress.announce ? record->as.progress.text : "");
        pt_text_clean(device->waiting);
    }
    if (!pt_validation_take(&device->validation, event, err))
        return false;
    if (device->validation.connection)
        return true;
    struct pt_device_report report = report_on(&device->connection.machine);
    report.programs = device->report.programs;
    report.activities = device->report.activities;
    report.checklist = device->validation.list;
    set_report(device, report);
    pt_device_stop_validating(device);
    return true;
}

bool pt_device_pump(struct pt_device *device)
{
    struct pt_error err;
    bool changed = false;
    for (struct pt_event event; pt_connection_next(&device->connection, &event); changed = true) {
        if (!validate(device, &event, &err)) {
            pt_device_stop_validating(device);
            give_up(device, err.message);
        }
    }
    if (pt_errand_pump(&device->check) != PT_ERRAND_ENDED)
        return changed;
    if (!unpack_report(device, &device->check.received))
        give_up(device, "the check ended without a result");
    pt_errand_stop(&device->check);
    device->checking = false;
    return true;
}

struct pt_device *pt_devices_add(pt_devices *devices, const char *name, struct pt_error *err)
{
    struct pt_device_config config;
    if (!pt_config_device(name, &config, err))
        return NULL;
    PT_EACH (device, devices)
        if (strcmp(device->name, config.name) == 0)
            return device;
    struct pt_device device = {.name = strdup(config.name)};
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
        pt_errand_stop(&device->check);
        pt_device_stop_validating(device);
        pt_schema_free(&pt_device_report_schema, &device->report);
        free(device->name);
    }
    PT_VEC_FREE(devices);
}
