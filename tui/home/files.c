/* Opening, renaming and deleting a saved profile. */
#include "report/comparison.h"
#include "report/wording.h"
#include "store/store.h"
#include "tui/diff/diff.h"
#include "tui/home/home.h"
#include "tui/home/kinds.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

void pt_profile_open(struct pt_home *home, const struct pt_profile_file *file)
{
    if (pt_store_is_comparison(file->path)) {
        if (!pt_diff_show_and_close(home->ui, pt_comparison_open(file->path, NULL, &home->trouble),
                                    &home->trouble))
            pt_home_show_trouble(home, "Cannot open");
        return;
    }
    /* A task may be rerun there, and reading files would disturb it. */
    pt_profile_list_pause(&home->saved);
    struct pt_session *session = pt_session_open(file->path, &home->trouble);
    bool shown = session && pt_kind_show(home->ui, session, &home->trouble);
    if (shown && pt_session_device(session) == PT_DEVICE_CONNECTED &&
        strcmp(pt_session_device_name(session), "local") != 0)
        pt_devices_note_use(&home->devices, pt_session_device_name(session),
                            &pt_session_profile(session)->machine);
    home->unsaved = session && !pt_session_finish(session, &home->trouble);
    if (session)
        pt_home_tell_evictions(home, session);
    pt_session_free(session);
    pt_home_rescan(home);
    if (!shown || home->unsaved)
        pt_home_show_trouble(home, home->unsaved ? "Not saved" : "Cannot open");
}

static bool rename_subject(struct pt_home *home, struct pt_error *err)
{
    const char *from = home->subject.text;
    struct pt_path folder = pt_path_of("%.*s", (int)(pt_path_base(from) - from), from), to;
    if (!pt_profile_path(folder.text, home->new_name.text, &to, err))
        return false;
    if (strcmp(from, to.text) == 0)
        return true;
    if (!pt_store_rename(from, to.text, err))
        return false;
    pt_history_add_profile(to.text);
    return true;
}

static void accept_name(void *context)
{
    struct pt_home *home = context;
    struct pt_error err;
    if (!rename_subject(home, &err))
        home->ui->message = pt_line_of("Not renamed: %s", pt_say_raw(err.message).text);
    pt_home_rescan(home);
}

void pt_profile_rename(struct pt_home *home, const struct pt_profile_file *file)
{
    home->subject = pt_path_of("%s", file->path);
    home->new_name = pt_profile_file_name(file);
    home->ui->prompt = (struct pt_prompt){
        .label = "Rename to:", .line = &home->new_name, .accepted = accept_name, .context = home};
}

static void write_question(struct pt_page *page, const void *context)
{
    const struct pt_home *home = context;
    pt_page_text(page, 0, PT_STRONG, pt_say_raw(home->subject.text).text);
    pt_page_print(page, PT_PLAIN, "%s deletes the file permanently. Any other key keeps it.",
                  pt_ui_key(home->ui, PT_ACT_CONFIRM).text);
}

static void delete_subject(void *context)
{
    struct pt_home *home = context;
    const char *path = home->subject.text;
    pt_map_take(&home->marks, pt_file_identity(path)); /* a new file may get the same */
    if (unlink(path) == 0)
        home->ui->message = pt_line_of("Deleted %s", pt_say_raw(path).text);
    else
        home->ui->message = pt_line_of("Not deleted: %s", strerror(errno));
    pt_home_rescan(home);
}

void pt_profile_delete(struct pt_home *home, const struct pt_profile_file *file)
{
    home->subject = pt_path_of("%s", file->path);
    pt_ui_open_question(home->ui, "Delete this profile?", write_question, delete_subject, home);
}
