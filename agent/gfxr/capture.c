#include "agent/gfxr/capture.h"

#include "agent/common/channel.h"
#include "agent/common/folders.h"
#include "agent/gfxr/cache.h"
#include "agent/gfxr/file.h"
#include "base/clock.h"

#include <dirent.h>
#include <signal.h>
#include <string.h>
#include <sys/statvfs.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    LOOK_MS = 20, /* at first; a large file is looked at less and less often */
};

void pt_capturing_prepare(struct pt_capturing *capturing, const struct pt_app *app,
                          struct pt_launch *launch)
{
    if (!pt_site->find_replayer(&(struct pt_error){""}))
        return;
    const char *work = pt_work_folder(&capturing->off);
    capturing->folder = pt_path_of("%s/capture", work ? work : "");
    struct pt_launch changed = {.setup.captures = capturing->folder.text};
    capturing->active = work && pt_folder_make(capturing->folder.text, &capturing->off) &&
                        pt_site->prepare_capture(capturing, app, &changed);
    if (capturing->active)
        *launch = changed;
    else
        pt_launch_free(&changed);
}

bool pt_capturing_is_suspect(const struct pt_capturing *capturing, const struct pt_app *app)
{
    const int status = app->watch.status, number = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    if (!capturing->active || number == SIGTERM || number == SIGINT || number == SIGHUP)
        return false;
    if (!app->watch.ended)
        return app->uses_vulkan && pt_app_is_late(app, app->active_ns - 2 * PT_SECOND);
    /* A crash can come before our layer, which lies below, has heard of the instance. */
    return *capturing->cause.message || number ||
           (app->uses_vulkan && (status != 0 || (!app->presented && !app->submitted)));
}

static void append_cause(const struct pt_capturing *capturing, struct pt_error *text)
{
    if (*capturing->cause.message)
        pt_error_append(text, " (it said: %s)", capturing->cause.message);
}

void pt_capturing_give_up(struct pt_capturing *capturing, const struct pt_app *app)
{
    struct pt_error *why = &capturing->off, news;
    pt_error_set(why, "the app ");
    if (app->watch.ended)
        pt_watch_describe_end(&app->watch, why);
    else
        pt_error_append(why, "stood still");
    pt_error_append(why, " under GFXReconstruct's capture layer");
    append_cause(capturing, why);
    pt_error_set(&news, "%s, so it is started again without that layer", why->message);
    pt_channel_announce(news.message);
    pt_error_append(why, ", and was started again without it");
    capturing->active = false;
}

void pt_capturing_expect(struct pt_capturing *capturing, const struct pt_app *app)
{
    const struct pt_held *held = &app->watch.frame.record.as.held;
    struct pt_error *why = &capturing->missed;
    capturing->held = (struct pt_held){
        .frame = held->frame, .pid = held->pid, .first_present = held->first_present};
    capturing->to_tell = capturing->active || *capturing->off.message;
    capturing->due = false;
    *capturing->kept.path.text = '\0';
    if (!capturing->active)
        *why = capturing->off;
    else if (!held->under_capture)
        pt_error_set(why, "GFXReconstruct's capture layer did not load in %s", held->process);
    else if (!app->target->submits.last && held->presents != 1)
        pt_error_set(why, "the frame has %u presents, and GFXReconstruct ends a frame at each",
                     held->presents);
    else if (app->last_frame && held->first_present != app->last_frame)
        pt_error_set(why,
                     "GFXReconstruct counts the presents of all windows, so its frame %u is a "
                     "different frame; --after and --manual do not have this problem",
                     app->last_frame);
    else
        capturing->due = true;
}

static bool has_present(const struct pt_gfxr_frame *frame, struct pt_error *why)
{
    return frame->presents ||
           PT_FAIL(why, "%s",
                   frame->ends_at_marker
                       ? "GFXReconstruct ended the frame before its present, as it does where an "
                         "app marks a frame's end itself (VK_EXT_frame_boundary)"
                       : "it ends before the present");
}

/* Each process's files start with its id. Those that the user's own hotkey made hold other frames.
 */
static bool find_file(const struct pt_capturing *capturing, const struct pt_app *app,
                      struct pt_path *out, struct pt_error *why)
{
    const struct pt_submits submits = app->target->submits;
    DIR *folder = opendir(capturing->folder.text);
    bool found = false;
    pt_error_set(why, "the capture layer wrote no file");
    for (const struct dirent *entry; folder && !found && (entry = readdir(folder));) {
        struct pt_gfxr gfxr;
        struct pt_gfxr_frame frame;
        if (strtoul(entry->d_name, NULL, 10) != capturing->held.pid)
            continue;
        *out = pt_path_of("%s/%s", capturing->folder.text, entry->d_name);
        FILE *file = fopen(out->text, "rbe");
        if (!file)
            continue;
        found =
            pt_gfxr_open(&gfxr, file, why) &&
            (submits.last ? pt_gfxr_find_submits(&gfxr, submits, &frame, why)
                          : pt_gfxr_find_frame(&gfxr, capturing->held.first_present, &frame, why) &&
                                has_present(&frame, why));
        fclose(file);
        if (!found) {
            why->message[strcspn(why->message, ";")] = '\0'; /* its advice is for --capture */
            pt_error_prefix(why, "the capture layer's file cannot be used");
        }
    }
    if (folder)
        closedir(folder);
    return found;
}

static void explain_missing(struct pt_capturing *capturing, const struct pt_app *app)
{
    struct statvfs disk;
    pt_site->explain_no_capture(app, &capturing->missed);
    append_cause(capturing, &capturing->missed);
    if (statvfs(capturing->folder.text, &disk) == 0 &&
        (uint64_t)disk.f_bavail * disk.f_frsize < (UINT64_C(1) << 20))
        pt_error_append(&capturing->missed, "; %s has no free space", pt_cache_folder());
}

/* A file of submits is never closed, and may need what the app does before its next submit. */
static bool is_ripe(const struct pt_app *app, uint64_t waited_ns)
{
    const uint32_t last_submit = app->target->submits.last;
    return !last_submit || app->submitted > last_submit || app->watch.ended ||
           waited_ns > PT_SECOND;
}

static bool has_moved_on(const struct pt_capturing *capturing, struct pt_app *app)
{
    const uint32_t last_submit = app->target->submits.last;
    return last_submit ? app->submitted > last_submit + 2
                       : pt_presenters_find(&app->presenters, capturing->held.pid, false)->frames >
                             capturing->held.frame + 2;
}

bool pt_capturing_finish(struct pt_capturing *capturing, struct pt_app *app, struct pt_error *err)
{
    const struct pt_target *target = app->target;
    const uint64_t start_ns = pt_now_ns();
    struct pt_path file;
    bool found = false;
    for (uint64_t look_ns = 0; capturing->due;) {
        const uint64_t waited_ns = pt_now_ns() - start_ns;
        const bool over =
            app->watch.ended || has_moved_on(capturing, app) || pt_app_is_late(app, start_ns);
        if (over || (waited_ns >= look_ns && is_ripe(app, waited_ns))) {
            if (pt_site->fetch_capture && !pt_site->fetch_capture(capturing, err))
                return false;
            found = find_file(capturing, app, &file, &capturing->missed);
            capturing->due = !found && !over;
            look_ns = waited_ns + waited_ns / 4 + LOOK_MS * PT_MS;
            if (!found && over)
                explain_missing(capturing, app);
        }
        if (capturing->due && !pt_channel_wait(NULL, 0, LOOK_MS, err))
            return false;
    }
    const struct pt_capture capture = {
        .app = *target->process ? target->process : (char *)pt_app_name(target),
        .frame = target->submits.last ? 0 : capturing->held.first_present,
        .submits = target->submits};
    if (found)
        pt_capture_file_keep(file.text, capture, &capturing->kept, &capturing->missed);
    return true;
}

void pt_capturing_tell(struct pt_capturing *capturing)
{
    struct pt_error text;
    if (!capturing->to_tell)
        return;
    capturing->to_tell = false;
    if (*capturing->kept.path.text) {
        pt_capture_file_send(&capturing->kept);
        pt_cache_trim();
        return;
    }
    pt_error_set(&text, "No capture was kept: %s.", capturing->missed.message);
    pt_channel_send(PT_RECORD(NOTICE, .notice = {PT_NOTICE_INFO, text.message}));
}

void pt_capturing_tidy(const struct pt_capturing *capturing)
{
    if (*capturing->folder.text)
        pt_folder_remove(capturing->folder.text);
}
