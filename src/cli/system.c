#include "tasks/system.h"
#include "base/signals.h"
#include "cli/cli.h"
#include "cli/record.h"
#include "tui/system/screens.h"

#include <string.h>

/* Below PT_OPTION_PRESET, and above every letter. */
enum {
    OPTION_COUNTERS = 128,
    OPTION_TRACE,
    OPTION_INTERVAL,
    OPTION_LIST,
    OPTION_CHOOSE,
};

enum {
    LEAST_INTERVAL_MS = 10, /* except on Android, where the GPU's driver samples */
    MOST_INTERVAL_MS = 60000,
};

// clang-format off
static const struct option options[] = {
    PT_ASK(DEVICE, "device", false)
    PT_ASK(DURATION, "duration", false)
    PT_ASK(MANUAL, "manual", true)
    PT_ASK(SAMPLE, "sample", true)
    PT_ASK(GL, "gl", false)
    PT_ASK(ENV, "env", false)
    PT_ASK(CWD, "cwd", false)
    PT_ASK(PROCESS, "process", false)
    PT_ASK(WINDOW, "window", false)
    PT_ASK(GPU, "gpu", false)
    {"counters", required_argument, NULL, OPTION_COUNTERS},
    {"trace", required_argument, NULL, OPTION_TRACE},
    {"interval", required_argument, NULL, OPTION_INTERVAL},
    {"list", no_argument, NULL, OPTION_LIST},
    {"choose", no_argument, NULL, OPTION_CHOOSE},
    PT_ASK(OUTPUT, "output", false)
    PT_ASK(FORCE, "force", true)
    PT_ASK(BUDGET, "budget", false)
    PT_ASK(FORMAT, "format", false)
    PT_ASK(ALL, "all", true)
    PT_ASK(ASCII, "ascii", true)
    PT_ASK(BATCH, "batch", true)
    {"preset", required_argument, NULL, PT_OPTION_PRESET},
    {"help", no_argument, NULL, 'h'},
    {0},
};
// clang-format on

struct wish {
    struct pt_frame_request request;
    const char *preset;
    bool has_counters, has_trace, list, choose;
};

static bool add_patterns(pt_strings *patterns, const char *flag, const char *prefix,
                         const char *list, struct pt_error *err)
{
    const size_t before = patterns->count;
    for (size_t length; *(list += strspn(list, ", ")); list += length) {
        length = strcspn(list, ", ");
        if (!pt_strings_add(patterns, "%s%.*s", prefix, (int)length, list))
            return PT_FAIL_MEMORY(err);
    }
    return patterns->count > before || PT_FAIL(err, "%s takes a list, or none", flag);
}

static bool parse_interval(const char *text, uint32_t *out_ms, struct pt_error *err)
{
    char *end;
    const unsigned long ms = strtoul(text, &end, 10);
    *out_ms = (uint32_t)ms;
    return ((!*end || strcasecmp(end, "ms") == 0) && ms >= 1 && ms <= MOST_INTERVAL_MS) ||
           PT_FAIL(err, "--interval takes milliseconds, from %d (on Android, 1) to %d, not '%s'",
                   LEAST_INTERVAL_MS, MOST_INTERVAL_MS, text);
}

static bool take_option(struct wish *wish, int option, struct pt_error *err)
{
    struct pt_target *target = &wish->request.settings.target;
    wish->list |= option == OPTION_LIST;
    wish->choose |= option == OPTION_CHOOSE;
    wish->has_counters |= option == OPTION_COUNTERS;
    wish->has_trace |= option == OPTION_TRACE;
    switch (option) {
    case OPTION_COUNTERS:
        return add_patterns(&target->tracks, "--counters", "", optarg, err);
    case OPTION_TRACE:
        return add_patterns(&target->tracks, "--trace", "trace.", optarg, err);
    case OPTION_INTERVAL:
        return parse_interval(optarg, &target->interval_ms, err);
    case PT_OPTION_PRESET:
        wish->preset = optarg;
        return true;
    case 'd':
    case 'o':
        return pt_frame_request_set(&wish->request, option == 'd' ? PT_ASK_DEVICE : PT_ASK_OUTPUT,
                                    optarg, err);
    default:
        return option < PT_OPTION_ASK ||
               pt_frame_request_set(&wish->request, (enum pt_frame_option)(option - PT_OPTION_ASK),
                                    optarg, err);
    }
}

static bool finish(struct wish *wish, char **words, struct pt_error *err)
{
    struct pt_frame_request *request = &wish->request;
    struct pt_target *target = &request->settings.target;
    const bool manual = target->manual; /* a preset's is about a frame */
    for (; *words; words++)
        if (!pt_frame_request_set(request, PT_ASK_COMMAND, *words, err))
            return false;
    if ((wish->preset && !pt_frame_request_add_preset(request, wish->preset, err)) ||
        !pt_recording_request_finish(request, PT_KIND_SYSTEM, err))
        return false;
    target->manual = manual;
    if (!pt_target_has_app(target) &&
        (target->gl || target->env.count || target->cwd || target->process || target->window))
        return PT_FAIL(err, "--gl, --env, --cwd, --process and --window need an app, after --");
    if (target->interval_ms && target->interval_ms < LEAST_INTERVAL_MS &&
        !pt_cli_may_be_android(request))
        return PT_FAIL(err, "--interval takes at least %d ms, except on Android",
                       LEAST_INTERVAL_MS);
    if (wish->choose && pt_cli_output(request).batch)
        return PT_FAIL(err,
                       "--choose needs the full-screen view; in batch, use --counters and --trace");
    if (wish->choose && target->tracks.count)
        return PT_FAIL(err, "give --choose, or --counters and --trace, but not both");
    return wish->has_counters == wish->has_trace ||
           pt_strings_add(&target->tracks, wish->has_trace ? "default" : "trace.*") ||
           PT_FAIL_MEMORY(err);
}

static enum pt_exit list(const struct pt_frame_request *request)
{
    const bool ascii = pt_cli_output(request).report.ascii;
    struct pt_settings settings = request->settings;
    pt_offers offers = {0};
    struct pt_error err;
    settings.target.sample = true; /* so that what needs an app is not called absent */
    bool ok = pt_signals_start(&err) && pt_offers_fetch(&offers, &settings, &err);
    PT_EACH (offer, &offers) {
        struct pt_line line =
            pt_line_of("%c %-19s %s", offer->is_default ? '*' : ' ', offer->key, offer->name);
        if (*offer->units)
            pt_line_add(&line, " (%s)", offer->units);
        pt_line_add(&line, ". %s", offer->description);
        puts(pt_cells_shorten(line.text, INT16_MAX, ascii).text);
        if (*offer->absent_because)
            printf("%22sAbsent: %s.\n", "", offer->absent_because);
    }
    if (ok)
        puts("\n* is in the default set. Frames, passes, calls and app. keys need an app.");
    pt_offers_free(&offers);
    return ok ? PT_EXIT_DONE : pt_cli_fail(&err);
}

static enum pt_exit record(struct wish *wish)
{
    struct pt_frame_request *request = &wish->request;
    const struct pt_output output = pt_cli_output(request);
    struct pt_error err = {""};
    if (wish->choose) {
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

static enum pt_exit see_through(struct wish *wish, int argc, char **argv)
{
    const struct pt_command *command = &pt_system_command;
    struct pt_error err;
    bool ok = true;
    for (int option;
         ok && (option = getopt_long(argc, argv, command->letters, options, NULL)) != -1;) {
        if (option == 'h' || option == ':' || option == '?')
            return pt_cli_other_option(command, option, argv);
        ok = take_option(wish, option, &err);
    }
    if (!ok || !finish(wish, argv + optind, &err))
        return pt_cli_misuse(command, "%s", err.message);
    return wish->list ? list(&wish->request) : record(wish);
}

static enum pt_exit run(int argc, char **argv)
{
    struct wish wish = {0};
    const enum pt_exit status = see_through(&wish, argc, argv);
    pt_strings_free(&wish.request.settings.target.tracks);
    pt_frame_request_free(&wish.request);
    return status;
}

const struct pt_command pt_system_command = {
    .name = "system",
    .summary = "record frames, passes, threads and counters on one timeline",
    .help =
        "Usage: passtime system [OPTIONS] [-- APP [ARGS]]\n"
        "       passtime system [OPTIONS] --sample [-- ARGS]\n"
        "       passtime system [OPTIONS] -d adb:SERIAL [PACKAGE]\n"
        "       passtime system [-d DEVICE] [--gpu GPU] --list\n"
        "\n"
        "Records the CPU, the GPU and an app, if one is named, until the app ends or you\n"
        "stop it. Saves the profile, and shows it.\n"
        "\n"
        "When:\n"
        "      --duration S      record for S seconds\n"
        "      --manual          begin and end at a key; with --batch, at a line of input\n"
        "What:\n"
        "      --list            print what the device can record, and why not the rest\n"
        "      --choose          tick it in that list first\n"
        "      --trace LIST      any of frames, passes and calls (default: all); or none\n"
        "                        on Android: frames, sched and stages\n"
        "      --counters LIST   keys or patterns: cpu,gpu.busy; also default, all, none\n"
        "      --interval MS     between samples of the counters (default 100; Android "
        "1)\n" PT_DEVICE_HELP
        "      --gpu GPU         one of several GPUs: its number, or a part of its name\n"
        "The app:\n" PT_SAMPLE_HELP PT_APP_HELP
        "      --process NAME    trace only that child of a launcher or script\n" PT_WINDOW_HELP
        "The result:\n"
        "  -o, --output PATH     a file or folder (default: the configured one, or here)\n"
        "      --force           replace that file if it exists\n"
        "      --batch           print the report in place of the full-screen view\n" PT_OUTPUT_HELP
        "      --budget BUDGET   a frame's time: 16.7 (the default), 8.3ms or 120hz; or a\n"
        "                        file of limits in YAML, to exit with 3 if past one\n"
        "\nExamples:\n"
        "  passtime system --duration 10 -- vkcube\n"
        "  passtime system -d ssh:lab --manual --choose -- ./game\n"
        "  passtime system -d adb:R5CT10ABCDE --duration 5 com.example.app\n"
        "  passtime system --duration 5 --counters gpu --format json\n",
    .run = run,
    .letters = "+:hd:o:",
    .options = options,
};
