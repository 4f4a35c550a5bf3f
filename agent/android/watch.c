#include "agent/android/watch.h"

#include "agent/android/adb/io.h"
#include "agent/android/kit.h"
#include "agent/android/phone.h"
#include "agent/android/running.h"
#include "agent/android/tracing.h"
#include "agent/android/undo.h"
#include "agent/common/channel.h"
#include "agent/live/copied_ring.h"
#include "base/clock.h"
#include "base/text.h"
#include "wire/protocol.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <openssl/rand.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

enum {
    CALL_MS = 50, /* between tries to reach the sample's layer */
    QUIET_S = 5,  /* after which a replayer that has ended its instance, and stays, is done */
    READS_TO_EMPTY = 64,
    EXITED = 8,       /* the shift of an exit code in a status */
    BY_SIGNAL = 0x80, /* in the exit code that adbd tells */
};

#define NO_PROGRAM                                                                                 \
    {                                                                                              \
        .running.log.shell.fd = -1, .sample.fd = -1, .records = -1                                 \
    }

static struct program {
    struct pt_running_app running; /* if it is an app */
    struct pt_adb_shell sample;    /* else */
    struct pt_path folder;         /* of the layer's files */
    struct pt_path service;        /* that opens its socket */
    struct pt_path process;
    bool is_replayer, started;

    int records;
    struct pt_reader reader;
    bool connected, called, caught_up;
    uint64_t instance_ended_ns; /* 0 while it has one */
    void (*tap)(void *context, const char *tag, const char *text);
    void *tap_context;
} program = NO_PROGRAM;

static bool is_app(void)
{
    return *program.running.app.name;
}

/* A command that runs in the layer's folder, as the program's user. */
static struct pt_path in_folder(const char *script)
{
    const struct pt_path whole =
        pt_path_of("cd %s && %s", pt_quoted(program.folder.text).text, script);
    return is_app() ? pt_path_of("run-as %s sh -c %s", program.running.app.name,
                                 pt_quoted(whole.text).text)
                    : whole;
}

static void end_with(struct pt_watch *watch, int status, const char *words)
{
    watch->ended = true;
    watch->status = status;
    pt_error_set(&watch->ending, "%s", words);
}

/* ---- The log ---- */

static bool tells_of_failed_replay(const char *text)
{
    return strstr(text, "Replay failed") || strstr(text, "cannot continue") ||
           strstr(text, "A failure has occurred during replay");
}

/* Android gives no exit status, so the log has to tell of a bad end. */
static void note_bad_end(struct pt_watch *watch, char level, const char *tag, const char *text)
{
    if (program.is_replayer && strcmp(tag, "gfxrecon") == 0 && tells_of_failed_replay(text))
        end_with(watch, 1 << EXITED, pt_path_of("failed (%.300s)", text).text);
    else if (strstr(text, pt_path_of(">>> %s <<<", program.process.text).text) ||
             (strcmp(tag, "AndroidRuntime") == 0 && level == 'E' &&
              pt_starts_with(text, pt_path_of("Process: %s,", program.process.text).text)))
        end_with(watch, SIGABRT, "crashed");
}

/* The log keeps a line's level apart from its text, and GFXReconstruct's readers want both. */
static void on_line(void *context, char level, const char *tag, const char *text)
{
    struct pt_watch *watch = context;
    const bool is_gfxr = strcmp(tag, "gfxrecon") == 0, is_grave = strchr("WEF", level);
    if (program.tap)
        program.tap(program.tap_context, tag, text);
    note_bad_end(watch, level, tag, text);
    if (!is_gfxr && !is_grave)
        return;
    const struct pt_path line =
        !is_gfxr ? pt_path_of("%.100s: %.2000s\n", tag, text)
        : !is_grave || strstr(text, "[gfxrecon] ")
            ? pt_path_of("%.2000s\n", text)
            : pt_path_of("[gfxrecon] %s - %.2000s\n", level == 'W' ? "WARNING" : "ERROR", text);
    pt_program_output_add(&watch->output, line.text, strlen(line.text));
}

bool pt_phone_has_loaded(const char *layer)
{
    return pt_running_app_has_loaded(&program.running, layer);
}

void pt_phone_watch_tap(void (*tap)(void *context, const char *tag, const char *text),
                        void *context)
{
    program.tap = tap;
    program.tap_context = context;
}

bool pt_phone_watch_catch_up(struct pt_error *err)
{
    return !is_app() || pt_logcat_catch_up(&program.running.log, err);
}

/* ---- The layer's connections. These run inside any wait, so they must not wait themselves. ----
 */

static void take_record(void *context, const struct pt_record *record)
{
    struct pt_watch *watch = context;
    const bool is_heartbeat = record->type == PT_RECORD_HEARTBEAT;
    if (record->type == PT_RECORD_RING_PIECE) {
        pt_copied_ring_take(&record->as.ring_piece, pt_now_ns(), &watch->fault);
        return;
    }
    program.instance_ended_ns =
        is_heartbeat && record->as.heartbeat.instance_ended ? pt_now_ns() : 0;
    if (is_heartbeat && record->as.heartbeat.calls)
        program.called = true;
    else
        watch->on_record(watch->context, record);
}

static void attend(void *context)
{
    struct pt_watch *watch = context;
    uint8_t buffer[65536];
    pt_held_attend(&watch->frame);
    for (int reads = 0; program.records >= 0 && reads < READS_TO_EMPTY; reads++) {
        const ssize_t got = read(program.records, buffer, sizeof buffer);
        if (got < 0 && (errno == EAGAIN || errno == EINTR))
            return;
        if (got > 0 && pt_reader_feed_records(&program.reader, buffer, (size_t)got, take_record,
                                              watch, &watch->fault))
            continue;
        pt_close(&program.records);
        pt_copied_ring_end();
        if (is_app() && !watch->ended)
            end_with(watch, 0, "ended");
    }
}

static void list_sources(void *context, struct pollfd sources[PT_MAX_SOURCES])
{
    const struct pt_watch *watch = context;
    sources[0] = (struct pollfd){program.records, POLLIN, 0};
    sources[1] = pt_held_source(&watch->frame);
}

/* ---- Steps ---- */

/* -1 if the layer does not listen. */
static int call_layer(struct pt_error *err)
{
    const int fd = pt_adb_open(&pt_phone.adb, program.service.text, err);
    if (fd >= 0)
        fcntl(fd, F_SETFL, O_NONBLOCK);
    return fd;
}

/* The jobs are told of what the replayer skipped, so its log is read up to the frame first. */
static bool answer_call(struct pt_watch *watch, struct pt_error *err)
{
    program.called = false;
    if (program.is_replayer && !pt_phone_watch_catch_up(err))
        return false;
    const int fd = call_layer(&(struct pt_error){""}); /* else the app has ended meanwhile */
    if (fd >= 0)
        pt_held_take_caller(&watch->frame, fd, 0);
    return true;
}

static bool read_sample(struct pt_watch *watch, struct pt_error *err)
{
    pt_bytes output = {0};
    const bool ok = pt_adb_shell_read(&program.sample, &output, err);
    pt_program_output_add(&watch->output, (char *)output.items, output.count);
    PT_VEC_FREE(&output);
    if (program.sample.ended)
        pt_close(&program.sample.fd);
    return ok;
}

static bool await_news(struct pt_watch *watch, int wait_ms, struct pt_error *err)
{
    struct pollfd words = {is_app() ? program.running.log.shell.fd : program.sample.fd, POLLIN, 0};
    return pt_channel_wait(&words, 1, program.called ? 0 : wait_ms, err) &&
           (!words.revents ||
            (is_app() ? pt_logcat_read(&program.running.log, err) : read_sample(watch, err)));
}

static bool seek_layer(struct pt_watch *watch, struct pt_error *err)
{
    if (is_app() ? !pt_running_app_step(&program.running, err) : !await_news(watch, CALL_MS, err))
        return false;
    program.records = call_layer(&(struct pt_error){""});
    program.connected = program.records >= 0;
    if (!program.connected && program.running.ended && !watch->ended)
        end_with(watch, 0, "ended");
    return true;
}

static bool note_end(struct pt_watch *watch, struct pt_error *err)
{
    const int code = program.sample.status;
    if (program.sample.ended && program.records < 0)
        end_with(watch, code >= BY_SIGNAL ? code - BY_SIGNAL : (code & 0xff) << EXITED, "");
    if (program.is_replayer && program.instance_ended_ns && !watch->ended &&
        pt_now_ns() - program.instance_ended_ns > QUIET_S * PT_SECOND)
        end_with(watch, 0, "ended");
    if (!watch->ended || program.caught_up)
        return true;
    program.caught_up = true;
    pt_program_output_end_line(&watch->output);
    return pt_phone_watch_catch_up(err);
}

bool pt_phone_watch_step(struct pt_watch *watch, int wait_ms, struct pt_error *err)
{
    return (program.connected ? await_news(watch, wait_ms, err) : seek_layer(watch, err)) &&
           (!program.called || answer_call(watch, err)) && note_end(watch, err);
}

bool pt_phone_give_trigger(struct pt_error *err)
{
    return pt_phone_do(err, "%s", in_folder(": >trigger").text);
}

bool pt_phone_withdraw_trigger(void)
{
    return pt_phone_do(&(struct pt_error){""}, "%s", in_folder("rm trigger").text);
}

/* ---- Starting and stopping ---- */

/* Nobody else can read the setup, so nobody else can take the socket's name first. */
static bool give_setup(struct pt_setup setup, struct pt_error *err)
{
    struct pt_path uid, trigger = pt_path_of("%s/trigger", program.folder.text);
    uint64_t secret = 0;
    if (RAND_bytes((uint8_t *)&secret, sizeof secret) != 1)
        return PT_FAIL(err, "cannot get a random number");
    if (!pt_phone_text(&uid, err, "id -u"))
        return false;
    struct pt_path name = pt_path_of("passtime-%016" PRIx64, secret);
    program.service = pt_path_of("localabstract:%s", name.text);
    setup.listener = name.text;
    setup.peer_uid = (uint32_t)strtoul(uid.text, NULL, 10);
    setup.trigger = pt_setup_is_triggered(&setup) ? trigger.text : NULL;
    const struct pt_path command = in_folder("rm -f trigger *.rdc && cat >setup");
    pt_bytes packed = {0};
    struct pt_adb_command_run run = {command.text, .input = &packed};
    const bool ok =
        (pt_pack_record(&packed, PT_RECORD(SETUP, .setup = setup)) || PT_FAIL_MEMORY(err)) &&
        pt_phone_run_to_end(&run, err) &&
        (run.status == 0 ||
         PT_FAIL(err, "cannot give the layer its setup on the device: %s", run.errors.message)) &&
        pt_undo_set_property(PT_SETUP_PROPERTY, pt_path_of("%s/setup", program.folder.text).text,
                             err);
    PT_VEC_FREE(&run.output);
    PT_VEC_FREE(&packed);
    return ok;
}

static struct pt_path quoted_words(const pt_strings *words)
{
    struct pt_path all = {" "};
    PT_EACH (word, words)
        if (*all.text)
            all = pt_path_of("%s%s ", all.text, pt_quoted(*word).text);
    return all;
}

/* It ends when its stream does. */
static bool start_sample(const struct pt_phone_program *asked, struct pt_error *err)
{
    const struct pt_path env = quoted_words(asked->env), arguments = quoted_words(asked->argv);
    const struct pt_path script = pt_path_of("exec env%s" PT_OWN_LAYER_VARIABLE "=./" PT_LAYER_FILE
                                             " ./" PT_SAMPLE_FILE " --headless%s2>&1",
                                             env.text, arguments.text);
    const struct pt_path command = in_folder(script.text);
    return *env.text && *arguments.text && *script.text && *command.text
               ? pt_adb_shell_start(&program.sample, &pt_phone.adb, command.text, err)
               : PT_FAIL(err, "the sample's arguments are too long for ADB");
}

bool pt_phone_watch_start(struct pt_watch *watch, const struct pt_phone_program *asked,
                          struct pt_setup setup, struct pt_error *err)
{
    const struct pt_package app = asked->app ? *asked->app : (struct pt_package){0};
    const char *process = setup.process ? setup.process : "";
    program.process = pt_process_name(app.name, *process ? process : app.name);
    setup.process = *process ? program.process.text : NULL;
    program.is_replayer = setup.source == PT_SOURCE_REPLAY;
    program.running =
        (struct pt_running_app){app,     asked->layers, asked->layer_packages, setup.process,
                                on_line, watch,         .log.shell.fd = -1};
    bool unused;
    if ((setup.holds && !pt_tracing_enable_driver(&unused, err)) ||
        !pt_kit_install(asked->app, &program.folder, err) || !give_setup(setup, err))
        return false;
    pt_channel_set_background((struct pt_background){watch, list_sources, attend, NULL});
    program.started = true;
    return asked->app ? pt_running_app_start(&program.running, asked->argv, err)
                      : start_sample(asked, err);
}

const struct pt_package *pt_phone_watched_app(void)
{
    return &program.running.app;
}

/* The app is stopped before it is let go, so that it never runs on with contents that measuring has
 * changed. If that fails, the undo script tries again. */
void pt_phone_watch_stop(struct pt_watch *watch)
{
    pt_channel_set_background((struct pt_background){0});
    if (program.started && is_app())
        pt_phone_do(&(struct pt_error){""}, "am force-stop %s", program.running.app.name);
    pt_close(&program.sample.fd);
    pt_held_close(&watch->frame);
    pt_logcat_stop(&program.running.log);
    pt_close(&program.records);
    pt_copied_ring_drop();
    pt_reader_free(&program.reader);
    program = (struct program)NO_PROGRAM;
}
