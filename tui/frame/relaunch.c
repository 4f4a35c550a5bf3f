/* Asks for consent to start the app again, and then for the task that needed it. */
#include "report/wording.h"
#include "tui/frame/frame.h"

static void write_question(struct pt_page *page, const void *context)
{
    const struct pt_frame *frame = context;
    const struct pt_profile *profile = frame->summary->profile;
    const struct pt_target *target = &profile->settings.target;
    struct pt_line command = pt_line_of("%s", target->sample ? "passtime-sample" : "");
    PT_EACH (word, &target->argv)
        pt_line_add(&command, "%s%s", *command.text ? " " : "", pt_say_raw(*word).text);
    pt_page_print(page, PT_PLAIN,
                  "%s needs the frame. It is not held any more, and there is no usable capture.",
                  pt_task_names[frame->relaunch_for]);
    pt_page_field(page, "Command", "%s", command.text);
    pt_page_field(page, "Device", "%s", pt_session_device_name(frame->session));
}

static void relaunch(void *context)
{
    struct pt_frame *frame = context;
    pt_session_allow_relaunch(frame->session);
    pt_task_again(frame, frame->relaunch_for);
}

bool pt_offer_relaunch(struct pt_frame *frame, enum pt_task_id task)
{
    if (!pt_session_needs_consent(frame->session))
        return false;
    frame->relaunch_for = task;
    pt_ui_open_question(frame->ui, "Start the app again?", write_question, relaunch, frame);
    return true;
}
