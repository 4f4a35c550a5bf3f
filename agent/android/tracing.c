#include "agent/android/tracing.h"

#include "agent/android/adb/io.h"
#include "agent/android/layers.h"
#include "agent/android/logcat.h"
#include "agent/android/phone.h"
#include "agent/android/undo.h"
#include "agent/common/channel.h"
#include "base/clock.h"

#include <string.h>

#define PRODUCER "gpu_counter_producer"
#define STAGES_LAYER "VkRenderStagesProducer"

enum {
    PERFETTO_API = 28,
    QUERY_API = 30, /* also the first in which the service always runs */
    TRIES = 12,
    LAYER_TRIES = 20, /* in which an app is taken to have made its instance */
    TRY_MS = 250,
    ENDING_S = 30, /* that perfetto may take to write the rest */
};

/* SELinux lets perfetto write nowhere else. */
static struct pt_path trace_path(void)
{
    return pt_quoted(pt_path_of("%s/misc/perfetto-traces/passtime.pftrace", pt_phone.data).text);
}

static struct pt_path pid_path(const char *program)
{
    return pt_quoted(pt_phone_path(pt_path_of("%s.pid", program).text).text);
}

/* A command that sets $pid, and succeeds while that is still the program that we started. */
static struct pt_path is_ours(const char *program)
{
    return pt_path_of("read pid <%s && grep -qs %s /proc/$pid/cmdline", pid_path(program).text,
                      program);
}

/* Android 9 has no list to give, and 10 may not. */
static bool query(struct pt_sources *sources, struct pt_error *err)
{
    pt_bytes answer = {0};
    const bool ok =
        pt_phone_read(&answer, err, "perfetto --query-raw%s",
                      pt_phone.api < QUERY_API ? " 2>/dev/null; true" : "") &&
        (pt_sources_parse(sources, answer.items, answer.count, err) || pt_phone.api < QUERY_API);
    PT_VEC_FREE(&answer);
    return ok;
}

static bool start_service(struct pt_error *err)
{
    if (pt_phone.api < PERFETTO_API)
        return PT_FAIL(err, "a system profile needs Android 9 or later, and this is Android %s",
                       pt_phone.release);
    return pt_undo_begin(err) &&
           (pt_phone.api >= QUERY_API ||
            (pt_undo_set_property("persist.traced.enable", "1", err) && pt_adb_sleep(1000, err)));
}

/* The producer signals whichever process its own pid file names, and leaves that file behind when
 * it is killed. */
static bool run_producer(struct pt_error *err)
{
    const struct pt_path its_file =
        pt_quoted(pt_path_of("%s/local/tmp/" PRODUCER ".pid", pt_phone.data).text);
    return pt_undo_note(err, "%s && kill $pid; [ \"$(cat %s)\" != \"$pid\" ] || rm -f %s",
                        is_ours(PRODUCER).text, its_file.text, its_file.text) &&
           pt_phone_do(err,
                       "grep -qs " PRODUCER " \"/proc/$(cat %s 2>/dev/null || echo 0)/cmdline\" || "
                       "rm -f %s; trap '' HUP; " PRODUCER
                       " -f </dev/null >/dev/null 2>&1 & echo $! >%s",
                       its_file.text, its_file.text, pid_path(PRODUCER).text);
}

static bool start_producer(struct pt_sources *sources, const char **why_not, struct pt_error *err)
{
    struct pt_path found;
    if (!pt_phone_text(&found, err, "command -v " PRODUCER "; true"))
        return false;
    *why_not = *found.text
                   ? "the driver offered none, though " PRODUCER " was started"
                   : "the driver's producer is not running, and this Android has no " PRODUCER
                     " to start it";
    bool ok = !*found.text || run_producer(err);
    for (int i = 0; ok && !sources->counters && i < (*found.text ? TRIES : 1); i++)
        ok = pt_adb_sleep(TRY_MS, err) && query(sources, err);
    return ok;
}

/* Without this, an Adreno clears its counters whenever it switches between contexts. */
static bool keep_counters(struct pt_sources *sources, const char **why_not, struct pt_error *err)
{
    const int root = (int)pt_excess(strlen(pt_phone.data), strlen("/data"));
    const struct pt_path file =
        pt_quoted(pt_path_of("%.*s/sys/class/kgsl/kgsl-3d0/perfcounter", root, pt_phone.data).text);
    struct pt_path now;
    if (!pt_phone_text(&now, err, "cat %s 2>/dev/null; true", file.text))
        return false;
    if (strcmp(now.text, "0") != 0)
        return true;
    if (!pt_undo_note(err, "echo 0 >%s", file.text) ||
        !pt_phone_do(err, "(echo 1 >%s) 2>/dev/null; true", file.text) ||
        !pt_phone_text(&now, err, "cat %s", file.text))
        return false;
    if (strcmp(now.text, "1") != 0) {
        sources->counters = NULL;
        *why_not = "the GPU keeps clearing its counters, since ADB may not write to "
                   "/sys/class/kgsl/kgsl-3d0/perfcounter";
    }
    return true;
}

static bool find_sources(struct pt_sources *sources, bool supported, const char **why_not,
                         struct pt_error *err)
{
    *why_not = "the GPU's driver does not support profiling through Perfetto";
    return query(sources, err) &&
           (!supported || sources->counters || start_producer(sources, why_not, err)) &&
           (!sources->counters || keep_counters(sources, why_not, err));
}

bool pt_tracing_enable_driver(bool *supported, struct pt_error *err)
{
    struct pt_path declared;
    if (!pt_phone_text(&declared, err, "getprop graphics.gpu.profiler.support"))
        return false;
    *supported = strcmp(declared.text, "true") == 0 || strcmp(declared.text, "1") == 0;
    return !*supported || pt_undo_set_property("debug.graphics.gpu.profiler.perfetto", "1", err);
}

bool pt_tracing_find_sources(struct pt_sources *sources, const char **why_not, struct pt_error *err)
{
    bool supported = false;
    return start_service(err) && pt_tracing_enable_driver(&supported, err) &&
           find_sources(sources, supported, why_not, err);
}

/* `holder` has the driver's layer for render stages, or is "". */
static bool start_with(const struct pt_target *target, const struct pt_app_starter *starter,
                       const char *holder, struct pt_error *err)
{
    const struct pt_package *app = starter->app;
    if (starter->start)
        return starter->start(starter->context, *holder ? STAGES_LAYER : NULL, holder, err);
    return (!*holder || pt_layers_enable(app, STAGES_LAYER, holder, err)) &&
           (target->gl != PT_GL_ANGLE || pt_layers_use_angle(app, target->angle, err)) &&
           pt_package_stop_at_end(app, err) && pt_package_start(app, &target->argv, err);
}

enum layer_news {
    LAYER_UNHEARD_OF,
    LAYER_LOADED,
    LAYER_MISSING,
};

static void hear_of_layer(void *news, char level, const char *tag, const char *text)
{
    (void)level, (void)tag;
    if (strstr(text, "Failed to find layer " STAGES_LAYER))
        *(enum layer_news *)news = LAYER_MISSING;
    else if (strstr(text, "Loaded layer " STAGES_LAYER))
        *(enum layer_news *)news = LAYER_LOADED;
}

/* A package that is named may still lack the layer. Then the app's vkCreateInstance fails, and only
 * the log tells why. */
static bool try_stages_layer(const struct pt_target *target, const struct pt_app_starter *starter,
                             const char *holder, bool *works, struct pt_error *err)
{
    enum layer_news news = LAYER_UNHEARD_OF;
    struct pt_logcat log = {hear_of_layer, &news, .shell.fd = -1};
    const bool can_tell = pt_logcat_start(&log, err);
    bool ok = !can_tell || start_with(target, starter, holder, err);
    for (int i = 0; ok && can_tell && news == LAYER_UNHEARD_OF && i < LAYER_TRIES; i++)
        ok = pt_logcat_follow(&log, TRY_MS, err);
    pt_logcat_stop(&log);
    *works = can_tell && news != LAYER_MISSING;
    return ok;
}

static bool start_app(const struct pt_target *target, const struct pt_app_starter *starter,
                      bool for_stages, struct pt_error *err)
{
    struct pt_path holder = {""};
    bool works = false;
    if (for_stages && !pt_package_obstacle(starter->app->debuggable) &&
        !pt_phone_text(&holder, err, "getprop graphics.gpu.profiler.vulkan_layer_apk"))
        return false;
    if (!*holder.text)
        return start_with(target, starter, "", err);
    if (!try_stages_layer(target, starter, holder.text, &works, err))
        return false;
    if (works)
        return true;
    pt_channel_announce(
        "the driver's layer for render stages did not load, so the app runs without it");
    return pt_undo_set_setting("gpu_debug_layers", "", err) && start_with(target, starter, "", err);
}

bool pt_tracing_prepare(struct pt_sources *sources, const struct pt_target *target,
                        const struct pt_app_starter *starter, struct pt_error *err)
{
    const char *why_not = "";
    bool supported = false;
    if (!start_service(err) || !pt_tracing_enable_driver(&supported, err) ||
        (starter &&
         !start_app(target, starter, supported && pt_sources_want_stages(target), err)) ||
        !find_sources(sources, supported, &why_not, err))
        return false;
    /* This source lives in the app, and joins a trace whenever that begins to draw. */
    if (supported && !sources->stages_name)
        sources->stages_name = "gpu.renderstages";
    return pt_sources_list_tracks(sources, pt_target_has_app(target), why_not, err);
}

/* SELinux keeps perfetto from our folder, so the configuration and its pid go through pipes.
 * The pid reaches its file first, also if we have gone meanwhile. */
bool pt_tracing_start(const pt_bytes *config, struct pt_error *err)
{
    const struct pt_path command = pt_path_of(
        "rm -f %s; perfetto --background -c - -o %s | cat >%s; cat %s", trace_path().text,
        trace_path().text, pid_path("perfetto").text, pid_path("perfetto").text);
    struct pt_adb_command_run run = {command.text, .input = config};
    bool ok = pt_undo_note(err, "%s && kill $pid; rm -f %s", is_ours("perfetto").text,
                           trace_path().text) &&
              pt_phone_run_to_end(&run, err);
    const bool told_pid = ok && strtol((char *)run.output.items, NULL, 10) > 0;
    PT_VEC_FREE(&run.output);
    if (!ok || told_pid)
        return ok;
    /* An early release may keep its pid to itself. */
    struct pt_error unused;
    return pt_phone_do(&unused,
                       "for pid in $(pidof perfetto); do grep -qs %s /proc/$pid/cmdline && "
                       "echo $pid >%s && exit; done; false",
                       trace_path().text, pid_path("perfetto").text) ||
           PT_FAIL(err, "perfetto did not start on the device: %s", run.errors.message);
}

bool pt_tracing_runs(bool *runs, struct pt_error *err)
{
    struct pt_path answer;
    const bool ok = pt_phone_text(&answer, err, "%s && echo runs; true", is_ours("perfetto").text);
    *runs = ok && *answer.text;
    return ok;
}

bool pt_tracing_stop(struct pt_error *err)
{
    return pt_phone_do(err, "%s && kill $pid; true", is_ours("perfetto").text);
}

bool pt_tracing_await_end(bool (*pause)(void *context, struct pt_error *err), void *context,
                          struct pt_error *err)
{
    for (const uint64_t start_ns = pt_now_ns(); pt_now_ns() - start_ns < ENDING_S * PT_SECOND;) {
        bool runs;
        if (!pt_tracing_runs(&runs, err))
            return false;
        if (!runs)
            return true;
        if (!pause(context, err))
            return false;
    }
    return PT_FAIL(err, "perfetto had not ended after %d s", ENDING_S);
}

struct fetch {
    struct pt_perfetto *reader;
    uint64_t bytes;
};

static bool parse_output(void *context, pt_bytes *output, struct pt_error *err)
{
    struct fetch *fetch = context;
    const size_t size = output->count;
    fetch->bytes += size;
    output->count = 0;
    return pt_perfetto_feed(fetch->reader, output->items, size, err);
}

/* Before Android 10, adbd itself may not read the file. */
bool pt_tracing_fetch(struct pt_perfetto *reader, uint64_t *bytes, struct pt_error *err)
{
    const struct pt_path command = pt_path_of("cat %s", trace_path().text);
    struct fetch fetch = {reader, 0};
    struct pt_adb_command_run run = {command.text, .drain = parse_output, .context = &fetch};
    const bool ok = pt_adb_run(&pt_phone.adb, &run, err) &&
                    parse_output(&fetch, &run.output, err) &&
                    ((run.status == 0 && fetch.bytes) ||
                     PT_FAIL(err, "perfetto left no trace; `adb logcat -s perfetto` says why. %s",
                             run.errors.message));
    *bytes = fetch.bytes;
    PT_VEC_FREE(&run.output);
    return ok;
}
