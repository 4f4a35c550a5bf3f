/* Draws the devices, and the window with their details. */
#include "tui/home/home.h"

const char *pt_device_say_state(const struct pt_device *device)
{
    return device->checking ? "checking" : device->report.ready ? "ready" : "unavailable";
}

static struct pt_line describe(const struct pt_device_report *report)
{
    if (!report->ready)
        return pt_line_of("%s", report->problem);
    return pt_line_of("%s, %s%s", report->machine, report->has_gpu ? "" : "no GPU found, ",
                      report->system);
}

void pt_devices_draw(const struct pt_home *home)
{
    struct pt_rect area = home->device_rows;
    pt_draw_rule(pt_rect_row(area, 0, 0, area.width), "Devices");
    int y = 1;
    PT_EACH (device, &home->devices) {
        struct pt_rect row = pt_rect_row(area, 2, y++, area.width - 3);
        enum pt_style style = device->checking ? PT_FAINT : device->report.ready ? PT_GOOD : PT_BAD;
        pt_draw_name(pt_rect_row(row, 0, 0, 11), 0, 0, PT_PLAIN, device->name);
        int x = pt_draw_text(row, 12, 0, style, pt_device_say_state(device));
        if (!device->checking)
            pt_draw_sentence(row, x + 2, 0, PT_PLAIN, describe(&device->report).text);
    }
}

static void write_devices(struct pt_page *page, const void *context)
{
    const struct pt_home *home = context;
    PT_EACH (device, &home->devices) {
        const struct pt_device_report *report = &device->report;
        pt_page_text(page, 0, PT_ACCENT, device->name);
        pt_page_field(page, "Status", "%s%s", pt_device_say_state(device),
                      report->ready && !device->checking ? ": its agent starts and answers" : "");
        pt_page_field(page, "Problem", "%s", report->problem);
        pt_page_field(page, "Machine", "%s", report->machine);
        pt_page_field(page, "System", "%s", report->system);
        if (report->ready)
            pt_page_field(page, "GPU", "%s",
                          report->has_gpu ? "the kernel shows one"
                                          : "none found, so apps would be drawn by the CPU");
    }
}

void pt_devices_open(struct pt_home *home)
{
    pt_ui_open_reader(home->ui, "Devices", write_devices, home);
}
