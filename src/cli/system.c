#include "tasks/system.h"
#include "base/signals.h"
#include "cli/commands.h"
#include "cli/record.h"
#include "tui/system/screens.h"

enum {
    LEAST_INTERVAL_MS = 10, /* except on Android, where the GPU's driver samples */
};

static bool finish(struct pt_request *request, struct pt_error *err)
{
    struct pt_target *target = &request->settings.target;
    const bool has_trace = pt_request_has(request, PT_OPTION_TRACE);
    if (!pt_request_finish(request, PT_KIND_SYSTEM, err))
        return false;
    if (!pt_target_has_app(target) &&
        (target->gl || target->env.count || target->cwd || target->process || target->window))
        return PT_FAIL(err, "--gl, --env, --cwd, --process and --window need an app, after --");
    if (target->interval_ms && target->interval_ms < LEAST_INTERVAL_MS &&
        !pt_request_may_be_android(request))
        return PT_FAIL(err, "--interval takes at least %d ms, except on Android",
                       LEAST_INTERVAL_MS);
    if (request->choose && pt_output_of(request).batch)
        return PT_FAIL(err,
                       "--choose needs the full-screen view; in batch, use --counters and --trace");
    if (request->choose && target->tracks.count)
        return PT_FAIL(err, "give --choose, or --counters and --trace, but not both");
    return pt_request_has(request, PT_OPTION_TRACKS) == has_trace ||
           pt_strings_add(&target->tracks, has_trace ? "default" : "trace.*") ||
           PT_FAIL_MEMORY(err);
}

static enum pt_exit list(const struct pt_request *request)
{
    const bool ascii = pt_output_of(request).report.ascii;
    struct pt_settings settings = request->settings;
    pt_available_tracks available = {0};
    struct pt_error err;
    settings.target.sample = true; /* so that what needs an app is not called absent */
    bool ok = pt_signals_start(&err) && pt_available_tracks_fetch(&available, &settings, &err);
    PT_EACH (track, &available) {
        struct pt_line line =
            pt_line_of("%c %-19s %s", track->is_default ? '*' : ' ', track->key, track->name);
        if (*track->units)
            pt_line_add(&line, " (%s)", track->units);
        pt_line_add(&line, ". %s", track->description);
        puts(pt_cells_shorten(line.text, INT16_MAX, ascii).text);
        if (*track->absent_because)
            printf("%22sAbsent: %s.\n", "", track->absent_because);
    }
    if (ok)
        puts("\n* is in the default set. Frames, passes, calls and app. keys need an app.");
    pt_available_tracks_free(&available);
    return ok ? PT_EXIT_DONE : pt_cli_fail(&err);
}

static enum pt_exit record(struct pt_request *request)
{
    const struct pt_output output = pt_output_of(request);
    struct pt_error err = {""};
    if (request->choose) {
        struct pt_ui ui;
        if (!pt_signals_start(&err) || !pt_ui_start(&ui, output.report.ascii, &err))
            return pt_cli_fail(&err);
        const bool chosen = pt_system_choose(&ui, &request->settings, &err);
        pt_ui_stop(&ui);
        if (!chosen)
            return pt_cli_fail(&err);
    }
    const bool manual = request->settings.target.manual;
    if (manual && output.batch)
        pt_cli_say("a line of input begins the recording, and another ends it");
    return pt_cli_record(&pt_system_command, request, (struct pt_recorder_plan){0},
                         manual ? pt_system_toggle : NULL);
}

static enum pt_exit run(struct pt_request *request)
{
    struct pt_error err;
    if (!finish(request, &err))
        return pt_cli_misuse(&pt_system_command, "%s", err.message);
    return request->list ? list(request) : record(request);
}

const struct pt_command pt_system_command = {
    .name = "system",
    .summary = "record frames, passes, threads and counters on one timeline",
    .user = PT_FOR_SYSTEM,
    .operands = PT_OPERANDS_APP,
    .run = run,
    .usages = {"[OPTIONS] [-- APP [ARGS]]", "[OPTIONS] --sample [-- ARGS]",
               "[OPTIONS] -d adb:SERIAL [PACKAGE]", "[-d DEVICE] [--gpu GPU] --list"},
    .about = "Records the CPU, the GPU and an app, if you name one, until the app ends or you "
             "stop it. Saves the profile, and shows it.",
    .examples = {"--duration 10 -- vkcube", "-d ssh:lab --manual --choose -- ./game",
                 "-d adb:R5CT10ABCDE --duration 5 com.example.app",
                 "--duration 5 --counters gpu --format json"},
};
