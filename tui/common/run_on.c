#include "tui/common/run_on.h"

#include "report/wording.h"

static void write_question(struct pt_page *page, const void *session)
{
    const char *because = pt_session_question(session);
    pt_page_text(page, 0, PT_PLAIN, pt_say_harm(because ? because : "").text);
    pt_page_text(page, 0, PT_STRONG,
                 "Let the app continue anyway? If you answer no, passtime stops it.");
}

static void run_on(void *session)
{
    pt_session_answer(session, true);
}

static void stop(void *session)
{
    pt_session_answer(session, false);
}

void pt_ask_to_run_on(struct pt_ui *ui, struct pt_session *session)
{
    if (ui->window || !pt_session_question(session))
        return;
    pt_ui_open_question(ui, "The app may have changed", write_question, run_on, session);
    ui->text.declined = stop;
}
