#include "agent/android/capture.h"

#include "agent/android/layers.h"
#include "agent/android/phone.h"
#include "agent/android/replay_app.h"
#include "agent/android/undo.h"
#include "agent/android/watch.h"

#include <string.h>
#include <sys/stat.h>

#define OPTION "debug.gfxrecon."
#define TRIGGER OPTION "capture_android_trigger"
#define FILE_START PT_INSIDE "/c"

bool pt_capture_set_options(const char *folder, const char *frames, bool triggered,
                            const char *process, struct pt_error *err)
{
    const struct pt_path file = pt_path_of("%s/c.gfxr", folder);
    const char *const options[][2] = {
        {OPTION "capture_file", file.text},
        {OPTION "capture_file_timestamp", "false"},
        {OPTION "capture_frames", frames},
        {TRIGGER, triggered ? "false" : ""},
        {OPTION "capture_process_name", process},
        /* Otherwise each redraw of the app's views would end a frame. */
        {OPTION "ignore_frame_boundary_android", "true"},
        /* Another tool may have left these on. */
        {OPTION "capture_trigger_frames", ""},
        {OPTION "capture_use_asset_file", ""},
        {OPTION "quit_after_capture_frames", ""},
    };
    for (size_t i = 0; i < PT_COUNT(options); i++)
        if (!pt_undo_set_property(options[i][0], options[i][1], err))
            return false;
    return true;
}

bool pt_capture_pull_trigger(struct pt_error *err)
{
    return pt_undo_set_property(TRIGGER, "true", err);
}

bool pt_capture_look(const struct pt_package *app, struct pt_written *out, struct pt_error *err)
{
    struct pt_path list;
    char *name;
    *out = (struct pt_written){0};
    if (!pt_phone_text(&list, err,
                       "run-as %s sh -c 'for file in $(ls -t " FILE_START
                       "*.gfxr 2>/dev/null); do stat -c \"%%s %%n\" $file; break; done'",
                       app->name))
        return false;
    const uint64_t bytes = strtoull(list.text, &name, 10);
    if (*name == ' ')
        *out = (struct pt_written){pt_path_of("%s", name + 1), bytes};
    return true;
}

/* Page guards would change the app, so they are only for a user who asks for them. */
static bool choose_tracking(struct pt_error *err)
{
    struct pt_path chosen;
    return pt_phone_text(&chosen, err, "getprop " OPTION "memory_tracking_mode") &&
           (*chosen.text || pt_undo_set_property(OPTION "memory_tracking_mode", "unassisted", err));
}

bool pt_capture_prepare(struct pt_capturing *capturing, const struct pt_app *app,
                        struct pt_launch *launch)
{
    const struct pt_target *target = app->target;
    struct pt_error *why = &capturing->off;
    struct pt_package package;
    struct pt_path folder;
    /* Starting the app tells of these. */
    if (!pt_package_of(target, &package, &(struct pt_error){""}) ||
        pt_package_obstacle(package.debuggable))
        return false;
    if (target->submits.last)
        return PT_FAIL(why, "on Android, only whole frames are captured");
    const struct pt_path process = pt_process_name(package.name, target->process);
    launch->upper = (struct pt_upper_layer){PT_CAPTURE_LAYER, .enclosed = true};
    /* "%.0u" prints nothing for 0. */
    return pt_inside_prepare(&package, &folder, why) &&
           pt_phone_do(why, "run-as %s sh -c 'rm -f " FILE_START "*'", package.name) &&
           pt_capture_set_options(folder.text, pt_path_of("%.0u", app->last_frame).text,
                                  pt_app_is_triggered(app), process.text, why) &&
           choose_tracking(why);
}

bool pt_capture_fetch(const struct pt_capturing *capturing, struct pt_error *err)
{
    const struct pt_package *app = pt_phone_watched_app();
    const struct pt_path copy =
        pt_path_of("%s/%u.gfxr", capturing->folder.text, capturing->held.pid);
    struct pt_written file;
    struct stat here;
    if (!pt_capture_look(app, &file, err))
        return false;
    return !*file.path.text ||
           (stat(copy.text, &here) == 0 && (uint64_t)here.st_size == file.bytes) ||
           pt_inside_pull(app, file.path.text, copy.text, err);
}

void pt_capture_explain_none(const struct pt_app *app, struct pt_error *why)
{
    if (pt_app_is_triggered(app))
        pt_error_append(why, "; only the replay app of SDK 1.4.350 or later can be triggered, so "
                             "install that, or use --frame");
}
