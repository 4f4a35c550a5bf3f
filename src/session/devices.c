#include "session/devices.h"

#include "base/clock.h"
#include "base/file.h"
#include "link/link.h"
#include "model/text.h"
#include "wire/rpc.h"

#include <dirent.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    PATIENCE_S = 5,
};

/* Both functions run in an errand, so they may block. */
struct pt_device_kind {
    const char *name;
    struct pt_link *(*open)(struct pt_error *err);
    void (*list_programs)(pt_strings *names);
};

static void list_folder(const char *path, pt_strings *names)
{
    DIR *folder = opendir(path);
    if (!folder)
        return;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        struct stat status;
        if (fstatat(dirfd(folder), entry->d_name, &status, 0) == 0 && S_ISREG(status.st_mode) &&
            faccessat(dirfd(folder), entry->d_name, X_OK, 0) == 0)
            pt_strings_add(names, "%s", entry->d_name);
    }
    closedir(folder);
}

/* The local agent inherits our PATH. */
static void list_local_programs(pt_strings *names)
{
    const char *variable = getenv("PATH");
    char *folders = strdup(variable ? variable : "/usr/bin:/bin");
    for (char *rest = folders; rest;)
        list_folder(strsep(&rest, ":"), names);
    free(folders);
}

static const struct pt_device_kind kinds[] = {
    {.name = "local", .open = pt_link_open_local, .list_programs = list_local_programs},
};

static void take_message(const struct pt_message *message, struct pt_device_report *report,
                         struct pt_error *err)
{
    struct pt_record record;
    struct pt_refusal refusal;
    if (message->type == PT_RESPONSE && !message->error) {
        report->ready = true;
    } else if (message->type == PT_RESPONSE) {
        if (pt_schema_unpack(&pt_refusal_schema, message->error, &refusal, err))
            pt_error_set(err, "passtime-agent refused: %s", refusal.message);
        pt_schema_free(&pt_refusal_schema, &refusal);
    } else if (pt_record_unpack(message, &record, err)) {
        if (record.type == PT_RECORD_MACHINE) {
            snprintf(report->machine, sizeof report->machine, "%s", record.as.machine.name);
            snprintf(report->system, sizeof report->system, "%s", record.as.machine.system);
            report->has_gpu = record.as.machine.has_gpu;
        }
        pt_record_free(&record);
    }
}

/* False if the agent went. Otherwise the report is ready, or *err says why not. */
static bool await_answer(struct pt_link *link, struct pt_device_report *report,
                         struct pt_error *err)
{
    const uint64_t deadline_ns = pt_now_ns() + PATIENCE_S * PT_SECOND;
    struct pt_reader reader = {0};
    ssize_t got = 0;
    while (got >= 0 && !report->ready && !*err->message) {
        struct pollfd source = pt_link_poll(link);
        struct pt_message message;
        uint8_t buffer[4096];
        poll(&source, 1, 250);
        got = pt_link_exchange(link, buffer, sizeof buffer);
        if (got > 0 && pt_reader_feed(&reader, buffer, (size_t)got, err)) {
            while (pt_reader_next(&reader, &message, err) == PT_READ_MESSAGE)
                take_message(&message, report, err);
        } else if (got == 0 && pt_now_ns() > deadline_ns) {
            pt_error_set(err, "passtime-agent did not answer in %d s", PATIENCE_S);
            kill(-link->pid, SIGKILL);
        }
    }
    pt_reader_free(&reader);
    return got >= 0;
}

static void greet(const struct pt_device_kind *kind, struct pt_device_report *report)
{
    struct pt_error err = {""};
    struct pt_link *link = kind->open(&err);
    struct pt_hello hello = {PT_PROTOCOL_VERSION, .version = PACKAGE_VERSION};
    bool went = link &&
                (pt_pack_request(&link->outgoing, 1, "hello", &pt_hello_schema, &hello) ||
                 PT_FAIL_MEMORY(&err)) &&
                !await_answer(link, report, &err);
    if (went)
        pt_error_set(&err, "passtime-agent ");
    pt_link_close(link, went ? &err : NULL);
    snprintf(report->problem, sizeof report->problem, "%.1000s", err.message);
    pt_text_clean(report->machine);
    pt_text_clean(report->system);
    pt_text_clean(report->problem);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* Writes the report, and then each program's name with its NUL. */
static void check(const void *kind, int fd)
{
    struct pt_device_report report = {0};
    pt_strings names = {0};
    greet(kind, &report);
    pt_write_all(fd, &report, sizeof report);
    ((const struct pt_device_kind *)kind)->list_programs(&names);
    if (names.count)
        qsort(names.items, names.count, sizeof *names.items, compare_names);
    pt_bytes list = {0};
    for (size_t i = 0; i < names.count; i++)
        if (i == 0 || strcmp(names.items[i], names.items[i - 1]) != 0)
            pt_bytes_append(&list, names.items[i], strlen(names.items[i]) + 1);
    pt_write_all(fd, list.items, list.count);
    PT_VEC_FREE(&list);
    pt_strings_free(&names);
}

static void give_up(struct pt_device *device, const char *problem)
{
    device->report = (struct pt_device_report){0};
    snprintf(device->report.problem, sizeof device->report.problem, "%.1000s", problem);
}

void pt_device_check(struct pt_device *device)
{
    struct pt_error err;
    if (device->checking)
        return;
    device->checking = pt_errand_start(&device->check, check, device->kind, &err);
    if (!device->checking)
        give_up(device, err.message);
}

struct pollfd pt_device_poll(const struct pt_device *device)
{
    return pt_errand_poll(&device->check);
}

bool pt_device_pump(struct pt_device *device)
{
    if (pt_errand_pump(&device->check) != PT_ERRAND_ENDED)
        return false;
    const pt_bytes *data = &device->check.received;
    if (data->count >= sizeof device->report)
        memcpy(&device->report, data->items, sizeof device->report);
    else
        give_up(device, "the check ended without a result");
    pt_strings_free(&device->programs);
    for (size_t at = sizeof device->report; at < data->count;) {
        const char *name = (const char *)data->items + at;
        size_t length = strnlen(name, data->count - at);
        pt_strings_add(&device->programs, "%.*s", (int)length, name);
        at += length + 1;
    }
    pt_errand_stop(&device->check);
    device->checking = false;
    return true;
}

bool pt_devices_find(pt_devices *devices, struct pt_error *err)
{
    for (size_t i = 0; i < PT_COUNT(kinds); i++) {
        if (!PT_APPEND(devices, (struct pt_device){.kind = &kinds[i], .name = kinds[i].name}))
            return PT_FAIL_MEMORY(err);
        pt_device_check(PT_LAST(devices));
    }
    return true;
}

void pt_devices_free(pt_devices *devices)
{
    PT_EACH (device, devices) {
        pt_errand_stop(&device->check);
        pt_strings_free(&device->programs);
    }
    PT_VEC_FREE(devices);
}
