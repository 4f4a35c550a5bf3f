/* From the form to a profile's view, and back. */
#include "model/text.h"
#include "report/wording.h"
#include "tui/frame/frame.h"
#include "tui/frame/manual_start.h"
#include "tui/home/form.h"
#include "tui/home/kinds.h"
#include "tui/system/screens.h"

#include <string.h>

static void tell_of_no_capture(struct pt_form *form, const struct pt_session *session)
{
    const char *message = form->retry.message.message;
    if (pt_session_profile(session)->tasks[PT_TASK_CAPTURE].status.state == PT_TASK_FAILED) {
        pt_retry_open(form, "Capture failed", session, pt_form_start);
        pt_error_set(&form->mistake, "Capture failed: %.*s", (int)strcspn(message, "\n"), message);
    } else {
        pt_error_set(&form->mistake, "Stopped before a frame was taken; nothing was saved.");
    }
}

static void list_profile(struct pt_home *home, const struct pt_session *session)
{
    const char *path = pt_session_path(session);
    pt_history_add_made(path, pt_session_profile(session));
    home->chosen = pt_file_identity(path);
    home->filter.text[0] = home->fields.values[PT_FORM_FILE].text[0] = '\0';
    home->ui->message = pt_line_of("Saved %s", pt_say_raw(path).text);
}

static void note_use(struct pt_home *home, const struct pt_session *session)
{
    const struct pt_machine *machine = &pt_session_profile(session)->machine;
    const bool answered = *machine->name && pt_session_device(session) != PT_DEVICE_LOST;
    pt_devices_note_use(&home->devices, pt_session_device_name(session), answered ? machine : NULL);
}

/* Takes the session, and gives that of the next capture of a manual start, if there is one. */
static struct pt_session *follow(struct pt_form *form, struct pt_session *session)
{
    struct pt_home *home = form->home;
    bool shown = !pt_manual_run(home->ui, session) ||
                 pt_frame_run_from_launch(home->ui, session, &form->mistake);
    struct pt_session *next = pt_session_next(session, !home->ui->ending);
    bool saved = pt_session_finish(session, &home->trouble);
    home->unsaved |= !saved;
    note_use(home, session);
    if (!pt_session_has_frame(session)) {
        if (shown)
            tell_of_no_capture(form, session);
        pt_session_free(session);
        return next;
    }
    if (saved)
        list_profile(home, session);
    pt_home_tell_evictions(home, session);
    pt_session_free(session);
    home->ui->leaving = !next && (shown || home->unsaved);
    return next;
}

/* Gives the session of the recording's first capture, if there is one. */
static struct pt_session *record(struct pt_form *form, const struct pt_request *request)
{
    struct pt_home *home = form->home;
    const struct pt_recorder_plan plan = {&request->settings, request->path.text,
                                          .most_bars =
                                              pt_form_fields_kind(&home->fields)->most_bars,
                                          .capture_over_ns = request->capture_over_ns};
    struct pt_trace_recorder *recorder =
        request->settings.kind == PT_KIND_SYSTEM
            ? pt_system_start(home->ui, &request->settings, request->path.text, &form->mistake)
            : pt_recorder_start(&plan, &form->mistake);
    struct pt_session *next = NULL;
    if (recorder && pt_kind_record(home->ui, recorder, &form->mistake)) {
        struct pt_session *session = pt_recorder_session(recorder);
        home->unsaved |= !pt_recorder_finish(recorder, &home->trouble);
        note_use(home, session);
        const char *why = pt_session_profile(session)->tasks[PT_TASK_CAPTURE].status.message;
        if (pt_recorder_has_file(recorder))
            list_profile(home, session);
        else
            pt_error_set(&form->mistake, "%s",
                         *why ? why : "Nothing was recorded, so nothing was saved.");
        next = pt_session_next(session, !home->ui->ending);
        home->ui->leaving = !next && (pt_recorder_has_file(recorder) || home->unsaved);
        if (*why && !pt_recorder_has_file(recorder)) {
            pt_retry_open(form, "Recording failed", session, pt_form_start);
            form->mistake = form->retry.message;
        }
    }
    pt_recorder_free(recorder);
    return next;
}

void pt_form_start(struct pt_form *form)
{
    struct pt_home *home = form->home;
    struct pt_request request = {0};
    enum pt_form_field faulty;
    form->mistake.message[0] = '\0';
    if (pt_form_fields_read(&home->fields, &request, &faulty, &form->mistake)) {
        pt_form_fields_remember(&home->fields);
        /* Reading files would disturb the measurement. */
        pt_profile_list_pause(&home->saved);
        /* Unattended, a validation would keep the GPU from us. */
        PT_EACH (device, &home->devices)
            pt_device_stop_validating(device);
        /* So would a check keep a phone's USB interface. */
        if (pt_form_device(form)->checking)
            pt_device_forget(pt_form_device(form), "");
        struct pt_session *session =
            request.settings.kind != PT_KIND_FRAME
                ? record(form, &request)
                : pt_session_start(&request.settings, request.path.text, false, &form->mistake);
        if (!session)
            pt_devices_note_use(&home->devices, pt_form_device(form)->name, NULL);
        while (session)
            session = follow(form, session);
    } else {
        pt_form_focus(form, faulty);
    }
    form->faulty = faulty;
    pt_text_clean_lines(form->mistake.message);
    pt_request_free(&request);
}
