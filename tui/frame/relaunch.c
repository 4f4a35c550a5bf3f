/* Asks for consent to start the app again. */
#include "config/words.h"
#include "model/text.h"
#include "report/wording.h"
#include "tui/frame/frame.h"

static void write_question(struct pt_page *page, const void *context)
{
    const struct pt_frame_screen *frame = context;
    const struct pt_profile *profile = frame->summary->profile;
    const struct pt_target *target = &profile->settings.target;
    struct pt_line words;
    pt_words_join(&target->argv, 0, words.text, sizeof words.text);
    pt_page_print(page, PT_PLAIN, "%s needs the frame, and the app no longer holds it.",
                  pt_task_names[frame->relaunch_for]);
    pt_page_field(page, "Command", "%s%s", target->sample ? "passtime-sample " : "",
                  pt_say_raw(words.text).text);
    if (*target->cwd)
        pt_page_field(page, "Folder", "%s", pt_say_raw(target->cwd).text);
    if (target->gl != PT_GL_NONE)
        pt_page_field(page, "OpenGL", "%s", pt_gl_names[target->gl]);
    pt_page_field(page, "Device", "%s", pt_session_device_name(frame->session));
    struct pt_error lack;
    pt_error_set(&lack, "No capture can be used: %s", pt_session_capture_lack(frame->session));
    pt_text_clean_lines(lack.message);
    pt_page_print(page, PT_PLAIN, "%s", "");
    pt_page_text(page, 0, PT_PLAIN, lack.message);
}

bool pt_ask_to_relaunch(struct pt_frame_screen *frame, enum pt_task_id task,
                        void (*agreed)(void *frame))
{
    if (!pt_session_needs_consent(frame->session))
        return false;
    frame->relaunch_for = task;
    pt_ui_open_question(frame->ui, "Start the app again?", write_question, agreed, frame);
    return true;
}
