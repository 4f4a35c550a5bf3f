/* The Warnings and Device windows. */
#include "report/wording.h"
#include "tui/frame/frame.h"

bool pt_frame_warning(const struct pt_frame_screen *frame, size_t index, struct pt_line *out)
{
    const struct pt_summary *summary = frame->summary;
    bool live = pt_session_busy(frame->session);
    for (enum pt_task_id task = 0; task < PT_TASK_COUNT; task++) {
        enum pt_task_state state = summary->profile->tasks[task].status.state;
        if ((state > PT_TASK_DONE || (state < PT_TASK_DONE && !live)) && index-- == 0) {
            *out = pt_say_task(summary->profile, task, live);
            return true;
        }
    }
    if (index >= summary->warnings.count)
        return false;
    *out = pt_line_of("%s", summary->warnings.items[index]);
    return true;
}

static void write_warnings(struct pt_page *page, const void *context)
{
    const struct pt_frame_screen *frame = context;
    struct pt_line line;
    for (size_t i = 0; pt_frame_warning(frame, i, &line); i++) {
        pt_draw_text(page->area, 0, page->y, PT_BAD, "!");
        pt_page_text(page, 2, PT_PLAIN, line.text);
    }
    if (!pt_frame_warning(frame, 0, &line))
        pt_page_text(page, 0, PT_PLAIN, "There are no warnings.");
    page->y++;
    pt_page_field(page, "Samples", "%s", pt_say_samples(frame->summary).text);
    pt_page_field(page, "Total", "%s", pt_say_method(frame->summary).text);
}

void pt_open_warnings(struct pt_frame_screen *frame)
{
    pt_ui_open_text(frame->ui, "Warnings", write_warnings, frame);
}

const char *pt_device_word(const struct pt_frame_screen *frame)
{
    static const char *const words[] = {
        [PT_DEVICE_CONNECTED] = "connected",
        [PT_DEVICE_OFFLINE] = "offline",
        [PT_DEVICE_LOST] = "lost",
        [PT_DEVICE_ELSEWHERE] = "not here",
    };
    return words[pt_session_device(frame->session)];
}

static const char *or_unknown(const char *text)
{
    return *text ? text : "unknown";
}

static void write_device(struct pt_page *page, const void *context)
{
    static const char *const meanings[] = {
        [PT_DEVICE_CONNECTED] = "tasks can run on it now",
        [PT_DEVICE_OFFLINE] = "passtime connects to it for a rerun or an export",
        [PT_DEVICE_LOST] = "the connection ended; a rerun connects again",
        [PT_DEVICE_ELSEWHERE] = "the profile was made on another machine",
    };
    const struct pt_frame_screen *frame = context;
    const struct pt_profile *profile = frame->summary->profile;
    pt_page_field(page, "Status", "%s: %s", pt_device_word(frame),
                  meanings[pt_session_device(frame->session)]);
    pt_page_field(page, "Name", "%s", pt_session_device_name(frame->session));
    const struct pt_machine *machine = &profile->machine;
    pt_page_field(page, *machine->model ? "Model" : "Machine", "%s",
                  or_unknown(*machine->model ? machine->model : machine->name));
    pt_page_field(page, "Serial", "%s", machine->serial);
    pt_page_field(page, "System", "%s", or_unknown(profile->machine.system));
    pt_page_field(page, "GPU", "%s%s", or_unknown(profile->gpu.model),
                  profile->gpu.is_cpu ? " (runs on the CPU)" : "");
    pt_page_field(page, "Driver", "%s", or_unknown(profile->gpu.driver));
    pt_page_field(page, *machine->serial ? "GPU id" : "Serial", "%s",
                  or_unknown(profile->gpu.serial));
    if (frame->summary->clock_mhz > 0)
        pt_page_field(page, "Clock", "%.0f MHz", frame->summary->clock_mhz);
    pt_page_field(page, "Source", "%s", pt_say_source(frame->summary).text);
    pt_page_field(page, "Frame", "%s", pt_session_holds(frame->session) ? "held" : "not held");
    pt_page_field(page, "Capture", "%s", pt_say_raw(profile->capture.path).text);
    pt_page_field(page, "Profile", "%s", pt_say_raw(pt_session_path(frame->session)).text);
}

void pt_open_device(struct pt_frame_screen *frame)
{
    pt_ui_open_text(frame->ui, "Device", write_device, frame);
}
