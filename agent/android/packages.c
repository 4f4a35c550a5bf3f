#include "agent/android/packages.h"

#include "agent/android/apps.h"
#include "agent/android/methods.h"
#include "agent/android/phone.h"
#include "agent/android/undo.h"
#include "agent/common/channel.h"

#include <stdio.h>
#include <string.h>

const char *pt_package_obstacle(bool debuggable)
{
    if (pt_phone.api < PT_LAYERS_API)
        return "layers need Android 10 or later";
    return debuggable ? NULL
                      : "it is not debuggable; install a build with android:debuggable=\"true\"";
}

bool pt_package_list(pt_activities *out, struct pt_error *err)
{
    pt_bytes dump = {0};
    bool ok = pt_phone_read(&dump, err, "dumpsys package -f") &&
              (pt_apps_parse((char *)dump.items, out) || PT_FAIL_MEMORY(err));
    PT_VEC_FREE(&dump);
    return ok;
}

bool pt_android_programs(struct pt_error *err)
{
    pt_activities all = {0};
    bool ok = pt_package_list(&all, err);
    PT_EACH (activity, &all)
        activity->unfit_because = (char *)pt_package_obstacle(activity->debuggable);
    if (ok)
        pt_channel_send(PT_RECORD(PROGRAMS, .programs.activities = all));
    pt_apps_free(&all);
    return ok;
}

static bool is_package_name(const char *word, size_t length)
{
    static const char allowed[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.";
    return length && *word != '.' && strspn(word, allowed) == length;
}

bool pt_package_find(const char *word, struct pt_package *out, struct pt_error *err)
{
    const size_t length = strcspn(word, "/");
    if (!is_package_name(word, length) || length >= sizeof out->name ||
        strlen(word) >= sizeof out->activity)
        return PT_FAIL(err,
                       "'%.200s' is not a package name; on Android, name an app as "
                       "com.example.game or com.example.game/.MainActivity",
                       word);
    *out = (struct pt_package){0};
    memcpy(out->name, word, length);
    pt_bytes dump = {0};
    pt_activities all = {0};
    bool ok = pt_phone_read(&dump, err, "dumpsys package %s", out->name) &&
              (pt_apps_find((char *)dump.items, out->name, &out->debuggable) ||
               PT_FAIL(err, "%s is not installed on the device; the home screen lists its apps",
                       out->name)) &&
              (pt_apps_parse((char *)dump.items, &all) || PT_FAIL_MEMORY(err));
    snprintf(out->activity, sizeof out->activity, "%s", word[length] ? word : "");
    PT_EACH (activity, &all)
        if (!*out->activity && strncmp(activity->name, word, length) == 0 &&
            activity->name[length] == '/')
            snprintf(out->activity, sizeof out->activity, "%s", activity->name);
    pt_apps_free(&all);
    PT_VEC_FREE(&dump);
    return ok;
}

bool pt_package_of(const struct pt_target *target, struct pt_package *out, struct pt_error *err)
{
    const char *option = target->env.count          ? "--env"
                         : *target->cwd             ? "--cwd"
                         : target->for_renderdoc    ? "--for-renderdoc"
                         : target->gl == PT_GL_ZINK ? "--gl zink"
                                                    : NULL;
    if (target->sample || !target->argv.count)
        return PT_FAIL(err, "%sname a package, such as com.example.game",
                       target->sample ? "the sample is not an Android app; " : "");
    if (option)
        return PT_FAIL(err, "%s does not work on Android%s", option,
                       target->gl == PT_GL_ZINK ? "; for OpenGL ES, use --gl angle" : "");
    return pt_package_find(*target->argv.items, out, err);
}

bool pt_package_hash(const struct pt_package *package, struct pt_file_hash *out,
                     struct pt_error *err)
{
    struct pt_path sum;
    const bool ok =
        pt_phone_text(&sum, err,
                      "sums=$(for line in $(pm path %s); do sha256sum <\"${line#package:}\" "
                      "|| exit; done) && [ \"$sums\" ] && echo \"$sums\" | sha256sum; true",
                      package->name);
    snprintf(out->text, sizeof out->text, "%.24s", ok ? sum.text : "");
    return ok;
}

/* On older releases, `am` exits with 0 after an error. */
bool pt_package_start(const struct pt_package *package, const pt_strings *argv,
                      struct pt_error *err)
{
    if (!*package->activity)
        return PT_FAIL(err, "%s has no launcher activity; name one, as in %s/.MainActivity",
                       package->name, package->name);
    struct pt_path extras = {""};
    for (size_t i = 1; argv && i < argv->count; i++)
        if (!*(extras = pt_path_of("%s %s", extras.text, pt_quoted(argv->items[i]).text)).text)
            return PT_FAIL(err, "the app's arguments are too long for ADB");
    pt_bytes output = {0};
    bool ok = pt_phone_do_and_read(&output, err,
                                   "am start -S -n %s -a android.intent.action.MAIN "
                                   "-c android.intent.category.LAUNCHER%s 2>&1",
                                   pt_quoted(package->activity).text, extras.text);
    const char *error_text = ok ? strstr((char *)output.items, "\nError") : NULL;
    if (error_text)
        ok = PT_FAIL(err, "cannot start %s: %.400s", package->activity, error_text + 1);
    PT_VEC_FREE(&output);
    return ok;
}

bool pt_package_stop_at_end(const struct pt_package *package, struct pt_error *err)
{
    return pt_undo_note(err, "am force-stop %s", package->name);
}

struct pt_path pt_process_name(const char *package, const char *process)
{
    return pt_path_of("%s%s", *process == ':' ? package : "", process);
}

bool pt_process_runs(const char *name, bool *runs, struct pt_error *err)
{
    struct pt_path pids;
    bool ok = pt_phone_text(&pids, err, "pidof %s; true", pt_quoted(name).text);
    *runs = ok && *pids.text;
    return ok;
}
