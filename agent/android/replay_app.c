#include "agent/android/replay_app.h"

#include "agent/android/layers.h"
#include "agent/android/methods.h"
#include "agent/android/phone.h"
#include "agent/android/running.h"
#include "agent/android/undo.h"
#include "agent/common/channel.h"
#include "agent/common/folders.h"
#include "agent/gfxr/transfer.h"
#include "base/clock.h"
#include "base/process.h"
#include "base/targets.h"

#include <string.h>
#include <unistd.h>

enum {
    QUIET_S = 5, /* after the frame, for a replayer that keeps its instance */
};

/* What is on the phone already. */
static struct {
    bool ready;
    unsigned round;
    struct pt_package app, renderdoc;
    struct pt_path folder;
    uint32_t captures[2]; /* the serials of the marked copies, by their lowest bit */
} staged;

struct replay {
    struct pt_replay_run *run;
    struct pt_job_reply *reply;
    void (*on_line)(void *context, const char *line);
    void *context;
    struct pt_running_app running;
    struct pt_reader reader;
    uint64_t bytes_read, progress_ns;
    bool held, done, instance_ended, broke;
};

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

bool pt_replay_app_find_layer(struct pt_path *out, struct pt_error *err)
{
    static const struct pt_build_target targets[] = PT_ANDROID_TARGETS;
    for (const struct pt_build_target *target = targets; target < targets + PT_COUNT(targets);
         target++)
        if (strcmp(target->machine, pt_phone.abi) == 0)
            return pt_locate_own(pt_path_of("%s/" PT_LAYER_FILE, target->folder).text, out, err) ||
                   PT_FAIL(err,
                           "passtime's layer is not built for Android; with the NDK, run "
                           "`./configure --host=%s` and `make install` (see android.md in the "
                           "manual)",
                           target->folder);
    return PT_FAIL(err, "frame profiles need a 64-bit device, and this one's ABI is %s",
                   pt_phone.abi);
}

bool pt_replay_app_find_renderdoc(struct pt_package *out, struct pt_error *err)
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

bool pt_replay_app_prepare(struct pt_error *err)
{
    struct pt_path layer;
    if (staged.ready && staged.round == pt_undo_round())
        return true;
    staged = (__typeof__(staged)){.round = pt_undo_round()};
    /* The loader looks in the app's folder itself, and in none below it. */
    staged.ready = pt_replay_app_find(&staged.app, err) && pt_replay_app_find_layer(&layer, err) &&
                   pt_inside_prepare(&staged.app, &staged.folder, err) &&
                   pt_undo_note(err, "run-as " PT_REPLAY_APP " rm -f " PT_LAYER_FILE) &&
                   pt_inside_push(&staged.app, layer.text, PT_LAYER_FILE, err) &&
                   pt_undo_set_property(PT_SETUP_PROPERTY,
                                        pt_path_of("%s/setup", staged.folder.text).text, err);
    return staged.ready;
}

static struct pt_path name_of(const struct pt_replay_file *replay_file)
{
    return pt_path_of("replay-%u.gfxr", replay_file->serial % 2);
}

static bool stage_capture(const struct pt_replay_file *replay_file, struct pt_error *err)
{
    uint32_t *slot = &staged.captures[replay_file->serial % 2];
    if (*slot == replay_file->serial)
        return true;
    *slot = 0;
    if (!pt_inside_push(&staged.app, replay_file->path.text,
                        pt_path_of(PT_INSIDE "/%s", name_of(replay_file).text).text, err))
        return false;
    *slot = replay_file->serial;
    return true;
}

static bool give_setup(struct pt_setup setup, struct pt_error *err)
{
    struct pt_path records = pt_path_of("%s/records", staged.folder.text);
    pt_bytes packed = {0};
    struct pt_adb_command_run run = {"run-as " PT_REPLAY_APP " sh -c 'cd " PT_INSIDE
                                     " && rm -f records *.rdc && cat >setup && "
                                     ": >records'",
                                     .input = &packed};
    setup.records = records.text;
    bool ok = (pt_pack_record(&packed, PT_RECORD(SETUP, .setup = setup)) || PT_FAIL_MEMORY(err)) &&
              pt_phone_run_to_end(&run, err) &&
              (run.status == 0 || PT_FAIL(err, "cannot give the layer its setup on the device: %s",
                                          run.errors.message));
    PT_VEC_FREE(&run.output);
    PT_VEC_FREE(&packed);
    return ok;
}

/* The log keeps a line's level apart from its text. The replayer tells of an exception without one.
 */
static void on_line(void *context, char level, const char *tag, const char *text)
{
    struct replay *replay = context;
    struct pt_replay_run *run = replay->run;
    const bool its_own = strcmp(tag, "gfxrecon") == 0;
    if (its_own && (strstr(text, "Replay failed") || strstr(text, "cannot continue"))) {
        replay->broke = true;
        pt_error_set(&run->ending, "the replay app failed (%.300s)", text);
    }
    replay->broke |= level == 'F' && strstr(text, PT_REPLAY_APP);
    const struct pt_path line =
        !its_own || !strchr("WEF", level) || strstr(text, "[gfxrecon] ")
            ? pt_path_of("%.2000s", text)
            : pt_path_of("[gfxrecon] %s - %.2000s", level == 'W' ? "WARNING" : "ERROR", text);
    pt_replay_take_line(run, line.text);
    if (replay->on_line)
        replay->on_line(replay->context, line.text);
}

static void take_record(struct replay *replay, const struct pt_record *record)
{
    replay->instance_ended =
        record->type == PT_RECORD_HEARTBEAT && record->as.heartbeat.instance_ended;
    replay->held |= record->type == PT_RECORD_HELD;
    replay->done |= record->type == PT_RECORD_DONE;
    if (replay->held && replay->reply && !replay->run->again)
        pt_job_reply_take(replay->reply, record);
    else
        pt_replay_take_record(replay->run, record);
}

static bool take_bytes(void *context, pt_bytes *output, struct pt_error *err)
{
    struct replay *replay = context;
    const size_t size = output->count;
    if (!size)
        return true;
    replay->bytes_read += size;
    replay->progress_ns = pt_now_ns();
    output->count = 0;
    return pt_reader_feed(&replay->reader, output->items, size, err);
}

/* The jobs are told of what the replayer skipped, so its log is read up to the frame's end first.
 */
static bool take_records(struct replay *replay, struct pt_error *err)
{
    struct pt_record record;
    enum pt_read result = PT_READ_MORE;
    bool ok = true;
    while (ok &&
           (result = pt_reader_next_record(&replay->reader, &record, err)) == PT_READ_MESSAGE) {
        ok = record.type != PT_RECORD_HELD || pt_logcat_catch_up(&replay->running.log, err);
        if (record.type != PT_RECORD_UNKNOWN)
            take_record(replay, &record);
        pt_record_free(&record);
    }
    return ok && result != PT_READ_ERROR;
}

static bool read_records(struct replay *replay, struct pt_error *err)
{
    const struct pt_path command =
        pt_path_of("run-as " PT_REPLAY_APP " tail -c +%ju " PT_INSIDE "/records",
                   (uintmax_t)replay->bytes_read + 1);
    struct pt_adb_command_run run = {command.text, .drain = take_bytes, .context = replay};
    bool ok = pt_adb_run(&pt_phone.adb, &run, err) &&
              (run.status == 0 ||
               PT_FAIL(err, "cannot read the layer's records: %s", run.errors.message));
    PT_VEC_FREE(&run.output);
    return ok;
}

/* Android gives no exit status, so the log has to tell of a bad end. One release of the app ends
 * its instance and stays; another keeps it and exits. */
static bool await_end(struct replay *replay, struct pt_error *err)
{
    struct pt_replay_run *run = replay->run;
    replay->progress_ns = pt_now_ns();
    for (bool over = false; !over && !pt_replay_is_spoilt(run) && !replay->broke;) {
        if (!pt_running_app_step(&replay->running, err) || !read_records(replay, err) ||
            !take_records(replay, err))
            return false;
        const uint64_t quiet_ns = pt_now_ns() - replay->progress_ns;
        const bool settled = quiet_ns > QUIET_S * PT_SECOND;
        const bool finished = replay->done || (!run->setup.holds && !run->setup.renderdoc);
        over = replay->running.ended ||
               (replay->instance_ended ? finished || settled : replay->done && settled);
        run->hung = !over && !replay->done && quiet_ns > run->watchdog_s * PT_SECOND;
    }
    const bool ok = pt_logcat_catch_up(&replay->running.log, err);
    run->ended_well = !replay->broke;
    return ok;
}

bool pt_replay_app_run(struct pt_replay_run *run, struct pt_job_reply *reply,
                       void (*watch_line)(void *context, const char *line), void *context,
                       struct pt_error *err)
{
    const bool exports = run->setup.renderdoc;
    if (!pt_replay_app_prepare(err) || !stage_capture(run->replay_file, err) ||
        !give_setup(run->setup, err) ||
        (exports && !pt_replay_app_find_renderdoc(&staged.renderdoc, err)))
        return false;
    struct replay replay = {
        run, reply, watch_line, context,
        .running = {staged.app, exports ? PT_LAYER_NAME ":" PT_RENDERDOC_LAYER : PT_LAYER_NAME,
                    exports ? staged.renderdoc.name : "", .on_line = on_line, .context = &replay,
                    .log.shell.fd = -1}};
    pt_strings argv = {0};
    pt_error_set(&run->ending, "the replay app ended");
    bool ok = (pt_replay_app_arguments(
                   &argv,
                   pt_path_of("-m %s%s", run->replay_file->rebind ? "rebind" : "none",
                              exports ? " --remove-unsupported" : "")
                       .text,
                   pt_path_of("%s/%s", staged.folder.text, name_of(run->replay_file).text).text) ||
               PT_FAIL_MEMORY(err)) &&
              pt_running_app_start(&replay.running, &argv, err) && await_end(&replay, err);
    pt_logcat_quote(&replay.running.log, &run->quote);
    if (!replay.bytes_read)
        pt_error_append(&run->quote,
                        "\npasstime's layer never reported. Keep the screen on and unlocked.");
    pt_logcat_stop(&replay.running.log);
    pt_reader_free(&replay.reader);
    pt_strings_free(&argv);
    return ok;
}

static bool export(const struct pt_target *target, struct pt_error *err)
{
    struct pt_replay_file *replay_file = NULL;
    struct pt_replay_run run = {.again = true};
    bool ok = pt_replay_app_prepare(err) && (replay_file = pt_replay_file_make(target, err));
    pt_channel_progress("replaying", 0, 0);
    while (ok && run.again) {
        pt_replay_free(&run);
        pt_replay_init_for_renderdoc(&run, replay_file, target->watchdog_s, false);
        ok = pt_replay_app_run(&run, NULL, NULL, NULL, err);
    }
    ok = ok && pt_replay_judge_renderdoc(&run, "Build the app so that it does not use", err);
    pt_replay_free(&run);
    return ok;
}

bool pt_android_renderdoc(const struct pt_target *target, struct pt_error *err)
{
    const char *work = pt_work_folder(err);
    if (!work)
        return false;
    const struct pt_path file = pt_path_of("%s/frame.rdc", work);
    bool ok = export(target, err) &&
              pt_inside_pull(&staged.app, PT_INSIDE "/frame_capture.rdc", file.text, err) &&
              pt_transfer_send_file(file.text, err);
    unlink(file.text);
    return ok;
}
