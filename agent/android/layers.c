#include "agent/android/layers.h"

#include "agent/android/phone.h"
#include "agent/android/undo.h"
#include "agent/common/channel.h"

#include <fcntl.h>

bool pt_layers_enable(const struct pt_package *app, const char *layers, const char *packages,
                      struct pt_error *err)
{
    const char *obstacle = pt_package_obstacle(app->debuggable);
    if (obstacle)
        return PT_FAIL(err, "cannot put a layer into %s: %s", app->name, obstacle);
    return pt_undo_set_setting("gpu_debug_app", app->name, err) &&
           pt_undo_set_setting("gpu_debug_layers", layers, err) &&
           (!*packages || pt_undo_set_setting("gpu_debug_layer_app", packages, err)) &&
           pt_undo_set_setting("enable_gpu_debug_layers", "1", err);
}

bool pt_layers_use_angle(const struct pt_package *app, const char *angle, struct pt_error *err)
{
    return (!*angle || pt_undo_set_setting("angle_debug_package", angle, err)) &&
           pt_undo_set_setting("angle_gl_driver_selection_pkgs", app->name, err) &&
           pt_undo_set_setting("angle_gl_driver_selection_values", "angle", err);
}

/* A folder of that name that we did not make is the app's, and must not be removed. */
bool pt_inside_prepare(const struct pt_package *app, struct pt_path *folder, struct pt_error *err)
{
    const struct pt_path removal = pt_path_of("run-as %s rm -rf " PT_INSIDE, app->name);
    struct pt_path home, taken;
    if (!pt_undo_begin(err) || !pt_phone_text(&home, err, "run-as %s pwd", app->name))
        return false;
    *folder = pt_path_of("%s/" PT_INSIDE, home.text);
    if (pt_undo_has_note(removal.text))
        return true;
    if (!pt_phone_text(&taken, err, "run-as %s ls -d " PT_INSIDE " 2>/dev/null; true", app->name))
        return false;
    if (*taken.text)
        return PT_FAIL(err, "%s is in the way on the device; remove it with `run-as %s`",
                       folder->text, app->name);
    return pt_undo_note(err, "%s", removal.text) &&
           pt_phone_do(err, "run-as %s mkdir " PT_INSIDE, app->name);
}

bool pt_outside_push(const char *from, const char *name, struct pt_error *err)
{
    int fd = open(from, O_RDONLY | O_CLOEXEC);
    const bool ok = (fd >= 0 || PT_FAIL_ERRNO(err, "cannot read %s", from)) && pt_undo_begin(err) &&
                    pt_adb_push(&pt_phone.adb, fd, pt_phone_path(name).text, err);
    pt_close(&fd);
    return ok;
}

/* The app may not read our folder, so the shell does that for it. */
bool pt_inside_push(const struct pt_package *app, const char *from, const char *path,
                    struct pt_error *err)
{
    const struct pt_path quoted = pt_quoted(pt_phone_path("transit").text);
    return pt_outside_push(from, "transit", err) &&
           pt_phone_do(err, "cat %s | run-as %s sh -c %s && rm %s", quoted.text, app->name,
                       pt_quoted(pt_path_of("cat >%s", pt_quoted(path).text).text).text,
                       quoted.text);
}

struct download {
    const char *path;
    int fd;
    uint64_t bytes;
};

static bool save(void *context, pt_bytes *output, struct pt_error *err)
{
    struct download *download = context;
    if (!pt_write_all(download->fd, output->items, output->count))
        return PT_FAIL_ERRNO(err, "cannot write %s", download->path);
    if ((download->bytes + output->count) >> 20 != download->bytes >> 20)
        pt_channel_progress("fetching megabyte", (uint32_t)(download->bytes >> 20) + 1, 0);
    download->bytes += output->count;
    output->count = 0;
    return true;
}

bool pt_inside_pull(const struct pt_package *app, const char *path, const char *to,
                    struct pt_error *err)
{
    const struct pt_path command = pt_path_of("run-as %s cat %s", app->name, pt_quoted(path).text);
    struct download download = {to, .fd = open(to, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600)};
    struct pt_adb_command_run run = {command.text, .drain = save, .context = &download};
    bool ok = (download.fd >= 0 || PT_FAIL_ERRNO(err, "cannot write %s", to)) &&
              pt_adb_run(&pt_phone.adb, &run, err) &&
              (run.status == 0 ||
               PT_FAIL(err, "cannot fetch %s from %s: %s", path, app->name, run.errors.message));
    pt_close(&download.fd);
    PT_VEC_FREE(&run.output);
    return ok;
}
