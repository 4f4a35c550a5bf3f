/* Asks for a stage's new name, and saves it. */
#include "report/wording.h"
#include "tui/frame/frame.h"

static void accept_name(void *context)
{
    struct pt_frame_screen *frame = context;
    const struct pt_stage *stage = &frame->summary->stages.items[frame->renaming.stage];
    struct pt_error err;
    if (!pt_session_name_stage(frame->session, stage->work, frame->renaming.name.text, &err))
        frame->ui->message = pt_line_of("The name is not saved: %s", pt_say_raw(err.message).text);
    pt_frame_update(frame);
}

void pt_frame_rename(struct pt_frame_screen *frame)
{
    const struct pt_item item = frame->timeline.selected;
    if (item.kind != PT_ITEM_STAGE) {
        frame->ui->message = pt_line_of("Select a stage first");
        return;
    }
    frame->chosen = true;
    frame->renaming.stage = item.index;
    frame->renaming.name = pt_line_of("%s", frame->summary->stages.items[item.index].given_name);
    frame->ui->prompt = (struct pt_prompt){.label = "Name of the stage:",
                                           .line = &frame->renaming.name,
                                           .accepted = accept_name,
                                           .context = frame};
}
