#include "agent/android/self_test.h"

#include "agent/android/capture.h"
#include "agent/android/layers.h"
#include "agent/android/phone.h"
#include "agent/android/replay_app.h"
#include "agent/android/running.h"
#include "agent/android/watch.h"
#include "agent/common/folders.h"
#include "agent/gfxr/blocks.h"
#include "base/clock.h"
#include "base/endian.h"
#include "wire/protocol.h"

#include <string.h>

enum {
    WATCHDOG_S = 15,
    LOGS_ANGLE_API = 31,
    /* What a capture says of a pointer: */
    IS_NULL = 0x01,
    TO_ONE = 0x02 | 0x40 | 0x80, /* with its address and its data */
    TO_STRUCT = TO_ONE | 0x20,
    INSTANCE_ID = 1,
};

static bool write_capture(struct pt_path *path, struct pt_error *err)
{
    // clang-format off
    static const uint32_t words[] = {
        'G' | 'F' << 8 | 'X' << 16 | 'R' << 24, 0, 0, 0,     /* version 0.0, with no options */
        20 * 4 + 4, 0, PT_GFXR_CALL, PT_GFXR_CREATE_INSTANCE, 1, 0, /* size, type, call, thread */
        TO_STRUCT, 1, 0, 1, IS_NULL, 0, IS_NULL, 0, IS_NULL, 0, IS_NULL, /* with no layers */
        IS_NULL, TO_ONE, 2, 0, INSTANCE_ID, 0, 0,            /* allocator, instance, result */
        6 * 4, 0, PT_GFXR_CALL, PT_GFXR_DESTROY_INSTANCE, 1, 0, INSTANCE_ID, 0, IS_NULL};
    // clang-format on
    uint8_t bytes[sizeof words];
    for (size_t i = 0; i < PT_COUNT(words); i++)
        pt_put_u32(bytes + 4 * i, words[i]);
    const char *work = pt_work_folder(err);
    *path = pt_path_of("%s/trial.gfxr", work ? work : "");
    return work && pt_file_write(path->text, bytes, sizeof bytes, err);
}

static void on_record(void *context, const struct pt_record *record)
{
    struct pt_replayer *replayer = context;
    pt_replay_take_record(&replayer->run, record);
}

/* Starts the replay app with our layer, and perhaps RenderDoc's, and waits for ours to report. */
static bool replay(bool with_renderdoc, struct pt_error *found)
{
    struct pt_replay_file replay_file = {.serial = UINT32_MAX};
    struct pt_replayer replayer = {{&replay_file, .setup.renderdoc = with_renderdoc},
                                   .watch = pt_watch_of(&replayer, on_record)};
    bool ok = write_capture(&replay_file.path, found) &&
              pt_replay_app_start(&replayer, NULL, NULL, found);
    for (const uint64_t start_ns = pt_now_ns(); ok && !replayer.run.layer_loaded &&
                                                !replayer.watch.ended &&
                                                pt_now_ns() - start_ns < WATCHDOG_S * PT_SECOND;)
        ok = pt_watch_step(&replayer.watch, found);
    ok = ok && pt_phone_watch_catch_up(found);
    if (ok && !replayer.run.layer_loaded) {
        ok = PT_FAIL(found, "passtime's layer %s.",
                     pt_phone_has_loaded(PT_LAYER_NAME)
                         ? "loaded in the replay app, but never answered on its socket"
                         : "did not load in the replay app");
        pt_program_output_quote(&replayer.watch.output, found);
    }
    if (ok && with_renderdoc && !pt_phone_has_loaded(PT_RENDERDOC_LAYER))
        ok = PT_FAIL(found,
                     "RenderDoc's layer did not load; install its APK with --force-queryable");
    pt_replayer_stop(&replayer);
    return ok;
}

bool pt_self_test_layer_in_app(struct pt_error *found)
{
    if (!replay(false, found))
        return false;
    pt_error_set(found, "passtime's layer loaded in the replay app, and answered on its socket");
    return true;
}

bool pt_self_test_renderdoc(struct pt_error *found)
{
    if (!replay(true, found))
        return false;
    pt_error_set(found, "RenderDoc's layer loaded in the replay app; no frame was exported");
    return true;
}

static bool start_captured_replay(struct pt_running_app *running, bool triggered,
                                  struct pt_error *err)
{
    struct pt_path file, folder;
    pt_strings argv = {0};
    bool ok = write_capture(&file, err) && pt_inside_prepare(&running->app, &folder, err) &&
              pt_inside_push(&running->app, file.text, PT_INSIDE "/trial.gfxr", err) &&
              pt_capture_set_options(folder.text, "", triggered, "", err) &&
              (!triggered || pt_capture_pull_trigger(err)) &&
              (pt_replay_app_arguments(&argv, "", pt_path_of("%s/trial.gfxr", folder.text).text) ||
               PT_FAIL_MEMORY(err)) &&
              pt_running_app_start(running, &argv, err);
    pt_strings_free(&argv);
    return ok;
}

/* The replay app is the one debuggable Vulkan app that is known to be there. */
struct captured {
    bool triggered;    /* from the start, since the trial has no frame to wait for */
    const char *angle; /* as for pt_layers_use_angle; NULL to leave OpenGL alone */
    struct pt_written file;
    bool chose_angle;
    struct pt_error angle_fault;
};

static void on_captured_line(void *context, __attribute__((unused)) char level, const char *tag,
                             const char *text)
{
    struct captured *captured = context;
    if (strcmp(tag, "GraphicsEnvironment") != 0 || !strstr(text, "ANGLE"))
        return;
    captured->chose_angle |= strstr(text, "'" PT_REPLAY_APP "' set to: 'angle'") != NULL;
    if (strstr(text, "' not installed"))
        pt_error_set(&captured->angle_fault, "Android says: %.200s", text);
}

static bool capture(struct captured *captured, struct pt_error *found)
{
    struct pt_running_app running = {.layer = PT_CAPTURE_LAYER,
                                     PT_REPLAY_APP,
                                     .on_line = on_captured_line,
                                     captured,
                                     .log.shell.fd = -1};
    struct pt_written *file = &captured->file;
    bool ok = pt_replay_app_find(&running.app, found) &&
              (!captured->angle || pt_layers_use_angle(&running.app, captured->angle, found)) &&
              start_captured_replay(&running, captured->triggered, found);
    while (ok && !file->bytes && !running.ended &&
           pt_now_ns() - running.started_ns < WATCHDOG_S * PT_SECOND)
        ok = pt_running_app_step(&running, found) && pt_capture_look(&running.app, file, found);
    ok = ok && pt_logcat_catch_up(&running.log, found);
    if (ok && !file->bytes) {
        pt_error_set(found, "the capture layer %s.",
                     pt_running_app_has_loaded(&running, PT_CAPTURE_LAYER)
                         ? "loaded, and wrote no file"
                         : "did not load");
        pt_logcat_quote(&running.log, found);
    }
    pt_logcat_stop(&running.log);
    return ok && file->bytes;
}

bool pt_self_test_capture(struct pt_error *found)
{
    if (!capture(&(struct captured){0}, found))
        return false;
    pt_error_set(found, "the capture layer loaded, took its options, and wrote a file");
    return true;
}

/* A layer that overlooks the trigger captures everything, and leaves it out of the file's name. */
bool pt_self_test_trigger(struct pt_error *found)
{
    struct captured captured = {.triggered = true};
    if (!capture(&captured, found))
        return false;
    const bool obeyed = strstr(captured.file.path.text, "trigger");
    pt_error_set(found, "the capture layer %s the trigger, and began %.200s",
                 obeyed ? "saw" : "overlooked", captured.file.path.text);
    return obeyed;
}

bool pt_self_test_angle(const char *package, struct pt_error *found)
{
    struct captured captured = {.angle = package};
    if (!capture(&captured, found))
        return false;
    if (*captured.angle_fault.message)
        return PT_FAIL(found, "%s", captured.angle_fault.message);
    /* Earlier releases log their choice only in a debug build. */
    const bool unknown = !captured.chose_angle && pt_phone.api < LOGS_ANGLE_API;
    pt_error_set(found, "%s is there, %s; nothing was drawn with it",
                 *package ? package : "the system's ANGLE",
                 captured.chose_angle ? "and Android took the settings that choose it"
                 : unknown ? "and this Android does not say if it took the settings that choose it"
                           : "but Android's log does not show the settings that choose it");
    return captured.chose_angle || unknown;
}
