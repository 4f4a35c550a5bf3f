#include "agent/android/replay_app.h"

#include "agent/android/layers.h"
#include "agent/android/methods.h"
#include "agent/android/phone.h"
#include "agent/android/undo.h"
#include "agent/android/watch.h"
#include "agent/common/channel.h"
#include "agent/common/folders.h"
#include "agent/gfxr/transfer.h"

#include <string.h>
#include <unistd.h>

bool pt_replay_app_find(struct pt_package *out, struct pt_error *err)
{
    if (pt_package_find(PT_REPLAY_APP "/android.app.NativeActivity", out, err))
        return out->debuggable || PT_FAIL(err, "the installed " PT_REPLAY_APP " is not debuggable; "
                                               "install GFXReconstruct's replay-debug.apk");
    if (strstr(err->message, "is not installed"))
        pt_error_set(err, "GFXReconstruct's replay app is not on the device; install it with `adb "
                          "install -g -t -r --force-queryable replay-debug.apk`");
    return false;
}

bool pt_replay_app_is_there(struct pt_error *err)
{
    return pt_replay_app_find(&(struct pt_package){0}, err);
}

/* The package with RenderDoc's layer. */
static bool find_renderdoc(struct pt_package *out, struct pt_error *err)
{
    const struct pt_path name = pt_path_of("org.renderdoc.renderdoccmd.%s",
                                           strcmp(pt_phone.abi, "x86_64") == 0 ? "x64" : "arm64");
    if (pt_package_find(name.text, out, err))
        return true;
    if (strstr(err->message, "is not installed"))
        pt_error_set(err,
                     "RenderDoc is not on the device; install its %s.apk with `adb install -g -r "
                     "--force-queryable`",
                     name.text);
    return false;
}

bool pt_replay_app_arguments(pt_strings *argv, const char *options, const char *path)
{
    return pt_strings_add(argv, PT_REPLAY_APP) && pt_strings_add(argv, "--es") &&
           pt_strings_add(argv, "args") &&
           pt_strings_add(argv, "--log-level warning %s%s%s", options, *options ? " " : "", path);
}

/* Gives its path on the phone. It stays there for the next replay. */
static bool stage(const struct pt_package *app, const struct pt_replay_file *replay_file,
                  struct pt_path *out, struct pt_error *err)
{
    static struct {
        unsigned round;
        uint32_t serial;
    } staged;
    struct pt_path folder;
    if (!pt_inside_prepare(app, &folder, err))
        return false;
    *out = pt_path_of("%s/replay.gfxr", folder.text);
    if (staged.round == pt_undo_round() && staged.serial == replay_file->serial)
        return true;
    const bool ok = pt_inside_push(app, replay_file->path.text, PT_INSIDE "/replay.gfxr", err);
    staged.round = pt_undo_round();
    staged.serial = ok ? replay_file->serial : 0;
    return ok;
}

bool pt_replay_app_start(struct pt_replayer *replayer, const struct pt_target *target,
                         const pt_strings *env, struct pt_error *err)
{
    const struct pt_replay_run *run = &replayer->run;
    const bool exports = run->setup.renderdoc;
    const struct pt_path options =
        pt_path_of("-m %s%s", run->replay_file->rebind ? "rebind" : "none",
                   exports ? " --remove-unsupported" : "");
    struct pt_package app, renderdoc = {0};
    struct pt_path file;
    pt_strings argv = {0};
    const struct pt_phone_program program = {
        &app, &argv, .layers = exports ? PT_LAYER_NAME ":" PT_RENDERDOC_LAYER : PT_LAYER_NAME,
        renderdoc.name};
    (void)target, (void)env;
    const bool ok =
        pt_replay_app_find(&app, err) && (!exports || find_renderdoc(&renderdoc, err)) &&
        stage(&app, run->replay_file, &file, err) &&
        (pt_replay_app_arguments(&argv, options.text, file.text) || PT_FAIL_MEMORY(err)) &&
        pt_phone_watch_start(&replayer->watch, &program, run->setup, err);
    pt_strings_free(&argv);
    return ok;
}

static bool export(const struct pt_target *target, const char *to, struct pt_error *err)
{
    struct pt_replayer replayer;
    pt_channel_progress("replaying", 0, 0);
    const bool ok =
        pt_replayer_run_for_renderdoc(&replayer, target, &(pt_strings){0}, err) &&
        pt_replay_judge_renderdoc(&replayer.run, "Build the app so that it does not use", err) &&
        pt_inside_pull(pt_phone_watched_app(), PT_INSIDE "/frame_capture.rdc", to, err);
    pt_replayer_stop(&replayer);
    return ok;
}

bool pt_android_renderdoc(const struct pt_target *target, struct pt_error *err)
{
    const char *work = pt_work_folder(err);
    if (!work)
        return false;
    const struct pt_path file = pt_path_of("%s/frame.rdc", work);
    const bool ok = export(target, file.text, err) && pt_transfer_send_file(file.text, err);
    unlink(file.text);
    return ok;
}
