#include "agent/android/replay_app.h"

#include "agent/android/layers.h"
#include "agent/android/methods.h"
#include "agent/android/phone.h"
#include "agent/android/running.h"
#include "agent/android/undo.h"
#include "agent/common/channel.h"
#include "agent/common/folders.h"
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
    struct pt_running running;
    struct pt_reader reader;
    uint64_t bytes_read, progress_ns;
    bool instance_ended, broke;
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

static bool stage_layer(struct pt_error *err)
{
    struct pt_path layer;
    if (staged.ready && staged.round == pt_undo_round())
        return true;
    staged = (__typeof__(staged)){.round = pt_undo_round()};
    /* The loader looks in the app's folder itself, and in none below it. */
    staged.ready =
        pt_replay_app_find(&staged.app, err) && pt_replay_app_find_layer(&layer, err) &&
        pt_inside_prepare(&staged.app, &staged.folder, err) &&
        pt_undo_note(err, "run-as " PT_REPLAY_APP " rm -f " PT_LAYER_FILE) &&
        pt_inside_push(&staged.app, layer.text, PT_LAYER_FILE, err) &&
        pt_undo_set_property(PT_JOB_PROPERTY, pt_path_of("%s/job", staged.folder.text).text, err);
    return staged.ready;
}

static struct pt_path name_of(const struct pt_marked *marked)
{
    return pt_path_of("replay-%u.gfxr", marked->serial % 2);
}

static bool stage_capture(const struct pt_marked *marked, struct pt_error *err)
{
    uint32_t *slot = &staged.captures[marked->serial % 2];
    if (*slot == marked->serial)
        return true;
    *slot = 0;
    if (!pt_inside_push(&staged.app, marked->path.text,
                        pt_path_of(PT_INSIDE "/%s", name_of(marked).text).text, err))
        return false;
    *slot = marked->serial;
    return true;
}

static bool give_job(struct pt_job job, struct pt_error *err)
{
    struct pt_path records = pt_path_of("%s/records", staged.folder.text);
    pt_bytes packed = {0};
    struct pt_adb_command_run run = {"run-as " PT_REPLAY_APP " sh -c 'cd " PT_INSIDE
                                     " && rm -f records *.rdc && cat >job && "
                                     ": >records'",
                                     .input = &packed};
    job.records = records.text;
    bool ok = (pt_pack_record(&packed, PT_RECORD(JOB, .job = job)) || PT_FAIL_MEMORY(err)) &&
              pt_phone_run_to_end(&run, err) &&
              (run.status == 0 ||
               PT_FAIL(err, "cannot give the layer its job on the device: %s", run.errors.message));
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
        pt_error_set(&run->ending, "the replay app gave up (%.300s)", text);
    }
    replay->broke |= level == 'F' && strstr(text, PT_REPLAY_APP);
    run->on_line(
        run->context,
        !its_own || !strchr("WEF", level) || strstr(text, "[gfxrecon] ")
            ? text
            : pt_path_of("[gfxrecon] %s - %.2000s", level == 'W' ? "WARNING" : "ERROR", text).text);
}

static void on_record(void *context, const struct pt_record *record)
{
    struct replay *replay = context;
    replay->instance_ended = record->type == PT_RECORD_PULSE && record->as.pulse.instance_ended;
    replay->run->on_record(replay->run->context, record);
}

static bool take_records(void *context, pt_bytes *output, struct pt_error *err)
{
    struct replay *replay = context;
    const size_t size = output->count;
    if (!size)
        return true;
    replay->bytes_read += size;
    replay->progress_ns = pt_now_ns();
    output->count = 0;
    return pt_reader_feed_records(&replay->reader, output->items, size, on_record, replay, err);
}

static bool read_records(struct replay *replay, struct pt_error *err)
{
    const struct pt_path command =
        pt_path_of("run-as " PT_REPLAY_APP " tail -c +%ju " PT_INSIDE "/records",
                   (uintmax_t)replay->bytes_read + 1);
    struct pt_adb_command_run run = {command.text, .drain = take_records, .context = replay};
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
    for (bool over = false; !over && !run->failed && !run->hung && !replay->broke;) {
        if (!pt_running_step(&replay->running, err) || !read_records(replay, err))
            return false;
        const uint64_t quiet_ns = pt_now_ns() - replay->progress_ns;
        over = replay->running.ended ||
               (run->finished && (replay->instance_ended || quiet_ns > QUIET_S * PT_SECOND));
        run->hung = !over && !run->finished && quiet_ns > run->watchdog_s * PT_SECOND;
    }
    const bool ok = pt_logcat_catch_up(&replay->running.log, err);
    run->ended_well = !replay->broke;
    return ok;
}

static bool run_once(const struct pt_replayer *self, struct pt_replay_run *run,
                     struct pt_error *err)
{
    (void)self;
    const bool exports = run->job.mode == PT_MODE_RENDERDOC;
    if (!stage_capture(run->marked, err) || !give_job(run->job, err) ||
        (exports && !pt_replay_app_find_renderdoc(&staged.renderdoc, err)))
        return false;
    struct replay replay = {
        run, .running = {staged.app, exports ? PT_LAYER_NAME ":" PT_RENDERDOC_LAYER : PT_LAYER_NAME,
                         exports ? staged.renderdoc.name : "", .on_line = on_line,
                         .context = &replay, .log.shell.fd = -1}};
    pt_strings argv = {0};
    pt_error_set(&run->ending, "the replay app ended");
    bool ok = (pt_replay_app_arguments(
                   &argv,
                   pt_path_of("-m %s%s", run->marked->rebind ? "rebind" : "none",
                              run->lenient ? " --remove-unsupported" : "")
                       .text,
                   pt_path_of("%s/%s", staged.folder.text, name_of(run->marked).text).text) ||
               PT_FAIL_MEMORY(err)) &&
              pt_running_start(&replay.running, &argv, err) && await_end(&replay, err);
    pt_logcat_quote(&replay.running.log, &run->quote);
    if (!replay.bytes_read)
        pt_error_append(&run->quote,
                        "\nOur layer never reported. Keep the screen on and unlocked.");
    pt_logcat_stop(&replay.running.log);
    pt_reader_free(&replay.reader);
    pt_strings_free(&argv);
    return ok;
}

struct pt_replayer pt_android_replayer(void)
{
    return (struct pt_replayer){.check = stage_layer, .run = run_once};
}

bool pt_android_renderdoc(const struct pt_replay_request *request, struct pt_error *err)
{
    const char *work = pt_work_folder(err);
    if (!work)
        return false;
    const struct pt_path file = pt_path_of("%s/frame.rdc", work);
    bool ok = pt_replay_for_renderdoc(pt_android_replayer(), request,
                                      "Build the app so that it does without", err) &&
              pt_inside_pull(&staged.app, PT_INSIDE "/frame_capture.rdc", file.text, err) &&
              pt_channel_send_file(file.text, err);
    unlink(file.text);
    return ok;
}
