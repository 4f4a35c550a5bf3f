#include "cli/device_report.h"

#include "base/clock.h"
#include "base/signals.h"
#include "cli/progress.h"
#include "report/json_values.h"
#include "report/wording.h"

bool pt_devices_await(pt_devices *devices)
{
    struct pt_status_line status = {0};
    struct pollfd *sources = calloc(devices->count + 1, sizeof *sources);
    bool ok = sources;
    for (bool busy = true; ok && busy;) {
        busy = false;
        for (size_t i = 0; i < devices->count; i++) {
            struct pt_known_device *device = &devices->items[i];
            pt_device_pump(device);
            if (pt_device_is_validating(device))
                pt_status_show(&status, pt_device_say_state(device));
            sources[i] = pt_device_poll(device);
            busy |= pt_device_busy(device);
        }
        sources[devices->count] = (struct pollfd){pt_signals_fd(), POLLIN, 0};
        poll(sources, (nfds_t)devices->count + 1, busy ? -1 : 0);
        ok = !pt_signals_take();
    }
    pt_status_show(&status, "");
    free(sources);
    return ok;
}

static json_t *checks_of(const struct pt_checklist *list)
{
    json_t *checks = json_array();
    for (size_t i = 0; i < list->checks.count; i++) {
        const struct pt_check *check = &list->checks.items[i];
        checks = pt_json_add(
            checks, json_pack("{ss ss ss so so}", "id", check->id, "name", check->name, "state",
                              pt_check_state_names[check->state], "detail",
                              pt_json_text(check->detail), "fix", pt_json_text(check->fix)));
    }
    return checks;
}

static json_t *json_of(const struct pt_known_device *device)
{
    const struct pt_device_report *report = &device->report;
    json_t *gpus = json_array();
    PT_EACH (gpu, &report->checklist.gpus)
        gpus = pt_json_add(gpus, pt_json_text(*gpu));
    return json_pack("{so ss so so so so so so so so}", "name", pt_json_text(device->name), "state",
                     pt_device_say_state(device), "problem", pt_json_text(report->problem),
                     "machine", pt_json_text(report->machine), "system",
                     pt_json_text(report->system), "model", pt_json_text(pt_device_model(device)),
                     "serial", pt_json_text(pt_device_serial(device).text), "gpus", gpus, "gpu",
                     pt_json_text(report->checklist.gpu), "checks", checks_of(&report->checklist));
}

/* Wraps the text between the column `indent` and the screen's edge. The cursor is there already. */
static void print_wrapped(FILE *to, const struct pt_output *output, int indent, const char *text)
{
    const int cells = PT_MAX(output->report.columns - indent - 1, 30);
    for (const char *rest = text; *rest;) {
        const char *line = rest;
        int size = (int)pt_cells_wrap(line, cells, output->report.ascii, &rest);
        fprintf(to, "%*s%s\n", line == text ? 0 : indent, "",
                pt_cells_shorten(pt_line_of("%.*s", size, line).text, cells, output->report.ascii)
                    .text);
    }
}

static void print_heading(FILE *to, const struct pt_known_device *device,
                          const struct pt_output *output)
{
    const struct pt_device_report *report = &device->report;
    const char *model = report->ready && *report->model ? "" : pt_device_model(device);
    fprintf(to, "%s: %s%s%s\n", pt_say_raw(device->name).text, pt_device_say_state(device),
            *model ? ", " : "", model);
    if (report->ready || *report->problem) {
        fprintf(to, "  ");
        print_wrapped(to, output, 2,
                      report->ready ? pt_line_of("%s, %s", report->machine, report->system).text
                                    : report->problem);
    }
    for (size_t i = 0; i < report->checklist.gpus.count; i++)
        fprintf(to, "  GPU %zu: %s\n", i, report->checklist.gpus.items[i]);
}

bool pt_devices_print(const pt_devices *devices, const struct pt_output *output,
                      struct pt_error *err)
{
    if (output->report.format == PT_FORMAT_JSON) {
        json_t *list = json_array();
        PT_EACH (device, devices)
            list = pt_json_add(list, json_of(device));
        return pt_json_write(json_pack("{ss so}", "kind", "devices", "devices", list), stdout, err);
    }
    PT_EACH (device, devices) {
        print_heading(stdout, device, output);
        if (device->report.ready)
            printf("  %s\n", pt_device_say_checks(device).text);
    }
    return true;
}

bool pt_device_print_checks(FILE *to, const struct pt_known_device *device,
                            const struct pt_output *output, struct pt_error *err)
{
    enum {
        INDENT = 34
    };
    const struct pt_checklist *list = &device->report.checklist;
    if (output->report.format == PT_FORMAT_JSON) {
        json_t *report =
            json_pack("{ss sb}", "kind", "validation", "usable", pt_checklist_usable(list));
        if (json_object_update_new(report, json_of(device)) == 0)
            return pt_json_write(report, to, err);
        json_decref(report);
        return PT_FAIL_MEMORY(err);
    }
    print_heading(to, device, output);
    fputc('\n', to);
    size_t counts[PT_CHECK_FAILED + 1] = {0};
    for (size_t i = 0; i < list->checks.count; i++) {
        const struct pt_check *check = &list->checks.items[i];
        counts[check->state]++;
        fprintf(to, "  %-8s %-22s ", pt_check_state_names[check->state], check->name);
        print_wrapped(to, output, INDENT, check->detail);
        if (*check->fix) {
            fprintf(to, "%*s", INDENT, "Fix: ");
            print_wrapped(to, output, INDENT, check->fix);
        }
    }
    fprintf(to, "\n%zu checks passed, %zu failed, and %zu were skipped.", counts[PT_CHECK_PASSED],
            counts[PT_CHECK_FAILED], counts[PT_CHECK_SKIPPED]);
    if (*list->gpu)
        fprintf(to, "\nOn %s.", list->gpu);
    fprintf(to, "\nChecked in %.1f s, by passtime " PACKAGE_VERSION ".\n",
            (double)list->elapsed_ns / PT_SECOND);
    return true;
}
