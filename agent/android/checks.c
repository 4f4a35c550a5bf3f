/* Tries, one by one, each thing that passtime asks of Android. The host then profiles the sample.
 */
#include "agent/android/apps.h"
#include "agent/android/kit.h"
#include "agent/android/logcat.h"
#include "agent/android/methods.h"
#include "agent/android/phone.h"
#include "agent/android/replay_app.h"
#include "agent/android/self_test.h"
#include "agent/android/undo.h"
#include "agent/common/channel.h"

#include <stdio.h>
#include <string.h>

#define REPORT "This path has never run on a real phone; please report this output."
#define SIDE_LOADED_ANGLE "org.chromium.angle"

/* Each is true if all is right. Either way, *found says what it saw. */

static bool check_version(struct pt_error *found)
{
    const char *obstacle = pt_package_obstacle(true);
    pt_error_set(found, "Android %s (API %u), %s%s%s", pt_phone.release, pt_phone.api, pt_phone.abi,
                 obstacle ? "; " : "", obstacle ? obstacle : "");
    return !obstacle;
}

static bool collect(void *bytes, const uint8_t *data, size_t size, struct pt_error *err)
{
    return (((pt_bytes *)bytes)->count < 4096 && pt_bytes_append(bytes, data, size)) ||
           PT_FAIL(err, "it has grown");
}

static bool check_files(struct pt_error *found)
{
    static const char text[] = "a\r\nb\n\0\377";
    const struct pt_path path = pt_phone_path("trial");
    pt_bytes back = {0};
    FILE *file = tmpfile();
    bool ok = ((file && fwrite(text, sizeof text, 1, file) && fseek(file, 0, SEEK_SET) == 0) ||
               PT_FAIL_ERRNO(found, "cannot make a temporary file")) &&
              pt_undo_begin(found) && pt_adb_push(&pt_phone.adb, fileno(file), path.text, found) &&
              pt_adb_pull(&pt_phone.adb, path.text, collect, &back, found);
    if (ok) {
        ok = back.count == sizeof text && memcmp(back.items, text, sizeof text) == 0;
        pt_error_set(found, "a file went to %s, and came back %s", pt_phone_path("").text,
                     ok ? "the same" : "changed");
    }
    if (file)
        fclose(file);
    PT_VEC_FREE(&back);
    return ok;
}

static bool check_settings(struct pt_error *found)
{
    static const char both[] = "settings get global gpu_debug_app; getprop " PT_SETUP_PROPERTY;
    struct pt_path before, during, after;
    if (!pt_undo_begin(found) || !pt_phone_text(&before, found, both) ||
        !pt_undo_set_setting("gpu_debug_app", "passtime.trial", found) ||
        !pt_undo_set_property(PT_SETUP_PROPERTY, "trial", found) ||
        !pt_phone_text(&during, found, both) || !pt_undo_all(found) ||
        !pt_phone_text(&after, found, both))
        return false;
    if (strcmp(during.text, "passtime.trial\ntrial") != 0)
        return PT_FAIL(found, "a setting and a property that were changed read: %s", during.text);
    if (strcmp(before.text, after.text) != 0)
        return PT_FAIL(found, "they were '%s', and were put back as '%s'", before.text, after.text);
    pt_error_set(found, "a setting and a property were changed, and put back");
    return true;
}

static bool check_apps(struct pt_error *found)
{
    pt_activities all = {0};
    size_t debuggable = 0;
    bool ok = pt_package_list(&all, found);
    PT_EACH (activity, &all)
        debuggable += activity->debuggable;
    if (ok)
        pt_error_set(found, "%zu activities are listed, %zu of them debuggable", all.count,
                     debuggable);
    ok = ok && all.count;
    pt_apps_free(&all);
    return ok;
}

static bool check_log(struct pt_error *found)
{
    struct pt_logcat log = {.shell.fd = -1};
    bool ok = pt_logcat_start(&log, found);
    pt_logcat_stop(&log);
    if (ok)
        pt_error_set(found, "a line that was logged came back");
    return ok;
}

static bool check_replayer(struct pt_error *found)
{
    pt_error_set(found, PT_REPLAY_APP " is installed, and debuggable");
    return pt_replay_app_is_there(found);
}

static bool check_layer(struct pt_error *found)
{
    struct pt_path path;
    if (!pt_kit_find(PT_SAMPLE_FILE, &path, found) || !pt_kit_find(PT_LAYER_FILE, &path, found))
        return false;
    pt_error_set(found, "%s", path.text);
    return true;
}

/* The system's ANGLE is a library or a package. Only a side-loaded one has to be named. */
static bool check_angle(struct pt_error *found)
{
    struct pt_path place;
    if (!pt_phone_text(&place, found,
                       "exec 2>/dev/null; ls /system/lib64/libEGL_angle.so || for name in "
                       "com.android.angle com.google.android.angle " SIDE_LOADED_ANGLE
                       "; do pm path $name >/dev/null && echo $name && break; done; true"))
        return false;
    return *place.text ? pt_self_test_angle(
                             strcmp(place.text, SIDE_LOADED_ANGLE) == 0 ? place.text : "", found)
                       : PT_FAIL(found, "the device has none");
}

static const struct step {
    const char *id, *name;
    bool (*check)(struct pt_error *found);
    enum {
        ALONE,
        FOUNDATION, /* frame profiles rest on it */
        REPLAY_APP, /* the one debuggable Vulkan app that we know */
        EXTRA,      /* rests on all those, and only some work needs it */
    } role;
    const char *fix;
} steps[] = {
    {"android_version", "Android version", check_version, FOUNDATION,
     "Live bars need Android 4.1, system profiles 9, and frame profiles 10."},
    {"files", "Files", check_files, FOUNDATION, "Check for free space."},
    {"settings", "Settings", check_settings, FOUNDATION, REPORT},
    {"log", "Log", check_log, FOUNDATION, REPORT},
    {"apps", "Apps", check_apps, ALONE, REPORT},
    {"gfxinfo", "Live bars", pt_android_check_frames, ALONE, "Unlock the screen. " REPORT},
    {"perfetto", "System profiles", pt_android_check_tracing, ALONE, REPORT},
    {"gpu_sources", "GPU data sources", pt_android_check_gpu_sources, ALONE,
     "Without them, a system profile still has scheduling and frequencies."},
    {"layer", "passtime's kit", check_layer, FOUNDATION, ""},
    {"replayer", "Replay app", check_replayer, REPLAY_APP,
     "It is optional: without it there are no captures, so no export to RenderDoc, and later work "
     "on a profile needs --relaunch."},
    {"layer_in_app", "The layer in an app", pt_self_test_layer_in_app, EXTRA,
     "Unlock the screen. " REPORT},
    {"gfxreconstruct", "GFXReconstruct", pt_self_test_capture, EXTRA, "Unlock the screen. " REPORT},
    {"trigger", "Trigger", pt_self_test_trigger, EXTRA,
     "Only the captures of --manual and --after need it. Install a newer replay app, or use "
     "--frame."},
    {"renderdoc", "RenderDoc", pt_self_test_renderdoc, EXTRA, ""},
    {"angle", "ANGLE", check_angle, EXTRA,
     "Only --gl angle needs it. Install ANGLE's APK with --force-queryable, and give --gl "
     "angle:PACKAGE."},
};

bool pt_android_checks(struct pt_error *err)
{
    struct pt_error lacking = {""};
    for (const struct step *step = steps; step < steps + PT_COUNT(steps); step++) {
        struct pt_error found = lacking;
        const bool skipped = step->role == EXTRA && *lacking.message;
        const bool passed = !skipped && step->check(&found);
        /* A cancel is no finding. */
        if (!pt_undo_all(err) || !pt_channel_wait(NULL, 0, 0, err))
            return false;
        if (!passed && (step->role == FOUNDATION || step->role == REPLAY_APP) && !*lacking.message)
            pt_error_set(&lacking, "it depends on a check that failed (%s)", step->name);
        pt_channel_send(
            PT_RECORD(CHECK, .check = {skipped  ? PT_CHECK_SKIPPED
                                       : passed ? PT_CHECK_PASSED
                                                : PT_CHECK_FAILED,
                                       !passed && step->role == FOUNDATION, found.message,
                                       passed || skipped ? "" : (char *)step->fix, (char *)step->id,
                                       (char *)step->name}));
    }
    return true;
}
