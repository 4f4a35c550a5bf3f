#include "agent/layer/frame/schedule.h"

#include "agent/layer/core/output.h"
#include "agent/layer/core/setup.h"
#include "agent/layer/frame/capture_layer.h"
#include "agent/layer/frame/holder.h"
#include "agent/layer/frame/renderdoc.h"
#include "agent/layer/log/command_buffer.h"
#include "agent/layer/measure/lifecycle.h"
#include "agent/layer/objects/windows.h"
#include "wire/protocol.h"

#include <unistd.h>

enum {
    TRIGGER_LEAD = 4, /* frames, for the buffers that were recorded ahead to run out */
    MOST_RETRIES = 16,
    HEARTBEAT_FRAMES = 8, /* from the first, and from a trigger, in an app that is followed */
};

static uint32_t frames, presents, submits;
static uint32_t wanted; /* the next frame to take; or 0 */
static uint32_t empty_submits, markers, retries, quiet_from = HEARTBEAT_FRAMES;
static bool is_triggered, holds_trigger;

/* Of the frame that is being collected: */
static struct tally {
    VkImage image;   /* the last of the main window that it changed */
    uint32_t images; /* how often that was another */
    pthread_t submitter;
    bool has_submits, has_several_submitters;
} tally;

static bool counts_frames(void)
{
    return !pt_setup_is_replay() && !pt_setup()->submits.last;
}

static void arm(void)
{
    const bool is_near = !counts_frames() || (wanted && frames + PT_SHORT_LIFE >= wanted);
    pt_command_buffer_advance(frames, pt_setup()->holds && is_near);
}

static void begin_frame(void)
{
    pt_holder_begin_frame();
    pt_holder_frame()->held.first_present = presents + 1;
    tally = (struct tally){0};
    if (is_triggered)
        pt_capture_layer_hold_trigger(holds_trigger = true);
    is_triggered = false;
}

static bool end_frame(const struct pt_vk_device *device, struct pt_app_window window)
{
    struct pt_held *held = &pt_holder_frame()->held;
    held->source = pt_setup()->source;
    held->frame = counts_frames() ? frames : 0;
    held->submits = pt_setup()->submits;
    held->process = (char *)pt_platform()->program_name();
    held->pid = (uint32_t)getpid();
    held->window = window.number;
    held->width = window.extent.width;
    held->height = window.extent.height;
    held->presents = presents + 1 - held->first_present;
    held->under_capture = pt_capture_layer_is_loaded();
    return pt_holder_end_frame(device);
}

void pt_schedule_init(void)
{
    wanted = pt_setup()->holds && counts_frames() ? pt_setup()->frame : 0;
    pt_holder_init();
    arm();
}

static void pass_marker(const struct pt_vk_device *device)
{
    if (pt_setup()->renderdoc)
        (markers == 0 ? pt_renderdoc_begin : pt_renderdoc_end)(device->instance);
    else if (pt_setup()->holds && markers == 0)
        begin_frame();
    else if (pt_setup()->holds)
        end_frame(device, pt_window_main());
    markers++;
}

void pt_schedule_before_submit(const struct pt_vk_device *device, bool is_empty)
{
    if (pt_setup_is_replay()) {
        pt_output_heartbeat();
        empty_submits = is_empty ? empty_submits + 1 : 0;
        if (is_empty && empty_submits % PT_MARKER_SUBMITS == 0 && markers < 2)
            pass_marker(device);
        return;
    }
    submits++;
    if (!frames || pt_setup()->submits.last)
        pt_output_send(
            PT_RECORD(HEARTBEAT, .heartbeat = {.submits = submits, .pid = (uint32_t)getpid()}));
    if (!pt_holder_frame() && pt_setup()->holds &&
        (counts_frames() ? wanted == 1 : submits == pt_setup()->submits.first))
        begin_frame();
}

void pt_schedule_after_submit(const struct pt_vk_device *device)
{
    if (pt_holder_frame() && !pt_setup_is_replay() && submits == pt_setup()->submits.last)
        end_frame(device, presents >= pt_holder_frame()->held.first_present
                              ? pt_window_main()
                              : (struct pt_app_window){0});
}

void pt_schedule_note_batch(const struct pt_batch *batch)
{
    VkImage before = tally.image;
    if (batch->info.commandBufferInfoCount == 0)
        return;
    pt_batch_find_shown(batch, &tally.image);
    tally.images += tally.image != before;
    tally.has_several_submitters |=
        tally.has_submits && !pthread_equal(tally.submitter, pthread_self());
    tally.submitter = pthread_self();
    tally.has_submits = true;
}

/* Where one thread submits and another presents, the submits between two presents may be those of
 * no frame, or of two. */
static bool is_out_of_step(void)
{
    const bool in_step_by_nature = tally.has_submits && !tally.has_several_submitters &&
                                   pthread_equal(tally.submitter, pthread_self());
    return !in_step_by_nature && tally.images != 1;
}

static void finish_wanted_frame(const struct pt_vk_device *device, struct pt_app_window window)
{
    if (is_out_of_step() && retries < MOST_RETRIES) {
        retries++;
        pt_holder_drop_frame();
        wanted = frames + 1;
        return;
    }
    if (is_out_of_step() && tally.images > 1)
        pt_frame_add_notice(pt_holder_frame(), PT_NOTICE_UNSOUND,
                            "The app's submits run ahead of its presents: between two presents, it "
                            "draws to %u swapchain images.",
                            tally.images);
    retries = 0;
    wanted = end_frame(device, window) ? frames + 1 : 0;
}

static void note_other(struct pt_measured_frame *frame, struct pt_app_window window)
{
    struct pt_error name;
    pt_error_set(&name, "window %u (%ux%u)", window.number, window.extent.width,
                 window.extent.height);
    PT_EACH (known, &frame->held.others)
        if (strcmp(*known, name.message) == 0)
            return;
    (void)PT_TRACKED(pt_strings_add(&frame->held.others, "%s", name.message));
}

static void send_heartbeat(bool took_trigger)
{
    quiet_from = took_trigger ? frames + HEARTBEAT_FRAMES : quiet_from;
    if (pt_setup_is_replay())
        pt_output_heartbeat();
    else if (!pt_setup()->live || frames < quiet_from)
        pt_output_send(PT_RECORD(HEARTBEAT, .heartbeat = {.frames = frames,
                                                          .windows = pt_windows_opened(),
                                                          .pid = (uint32_t)getpid(),
                                                          .took_trigger = took_trigger}));
}

static bool needs_all_signals(const struct pt_vk_device *device, const VkPresentInfoKHR *info,
                              uint32_t main_window)
{
    for (uint32_t i = 0; pt_holder_frame() && i < info->swapchainCount; i++)
        if (counts_frames() && pt_window_of(device, info->pSwapchains[i]).number == main_window)
            return true;
    return pt_pending_owes_present(pt_holder_pending(), device, info);
}

void pt_schedule_present(const struct pt_vk_device *device, const VkPresentInfoKHR *info)
{
    const uint32_t main_window = pt_window_main().number;
    struct pt_app_window shown = {0};
    if (needs_all_signals(device, info, main_window))
        pt_holder_await_signals();
    if (holds_trigger)
        pt_capture_layer_hold_trigger(holds_trigger = false);
    if (!pt_holder_frame() && wanted == 1)
        begin_frame();
    presents++;
    for (uint32_t i = 0; i < info->swapchainCount; i++) {
        const struct pt_app_window window = pt_window_present(device, info->pSwapchains[i]);
        if (window.number == main_window)
            shown = window;
        else if (pt_holder_frame())
            note_other(pt_holder_frame(), window);
    }
    if (shown.number) {
        frames = PT_MAX(frames + 1, shown.presents);
        pt_holder_note_presenter();
    }
    const bool took_trigger = shown.number && !wanted && pt_setup()->holds &&
                              *pt_setup()->trigger && unlink(pt_setup()->trigger) == 0;
    send_heartbeat(took_trigger);
    if (took_trigger) {
        wanted = frames + 1 + (pt_command_buffer_needs_arming() ? TRIGGER_LEAD : 0);
        is_triggered = true;
    }
    if (pt_holder_frame() && shown.number && counts_frames()) {
        finish_wanted_frame(device, shown);
    } else if (pt_holder_frame()) {
        pt_holder_close_segment();
        if (pt_pending_owes_present(pt_holder_pending(), device, info))
            pt_holder_empty();
        if (shown.number) /* that image is the app's no longer */
            pt_holder_frame()->shown = VK_NULL_HANDLE;
    }
    /* Before the driver has this present, since another thread may submit meanwhile. */
    if (shown.number && wanted && frames + 1 >= wanted)
        begin_frame();
    arm();
}
