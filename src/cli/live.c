#include "cli/record.h"

// clang-format off
static const struct option options[] = {
    PT_ASK(DEVICE, "device", false)
    PT_ASK(SAMPLE, "sample", true)
    PT_ASK(GL, "gl", false)
    PT_ASK(ENV, "env", false)
    PT_ASK(CWD, "cwd", false)
    PT_ASK(PROCESS, "process", false)
    PT_ASK(WINDOW, "window", false)
    PT_ASK(GPU, "gpu", false)
    PT_ASK(DURATION, "duration", false)
    PT_ASK(CAPTURE_OVER, "capture-over", false)
    PT_ASK(LOOPS, "loops", false)
    PT_ASK(WATCHDOG, "watchdog", false)
    PT_ASK(NO_VALIDATE, "no-validate", true)
    PT_ASK(OUTPUT, "output", false)
    PT_ASK(FORCE, "force", true)
    PT_ASK(BUDGET, "budget", false)
    PT_ASK(CLASSIC, "classic", true)
    PT_ASK(FORMAT, "format", false)
    PT_ASK(ALL, "all", true)
    PT_ASK(ASCII, "ascii", true)
    PT_ASK(BATCH, "batch", true)
    {"capture", no_argument, NULL, PT_OPTION_ASK + PT_ASK_ARMED},
    {"preset", required_argument, NULL, PT_OPTION_PRESET},
    {"help", no_argument, NULL, 'h'},
    {0},
};
// clang-format on

static void trigger(struct pt_recorder *recorder)
{
    pt_recorder_trigger(recorder);
}

static enum pt_exit follow_app(struct pt_frame_request *request)
{
    const struct pt_target *target = &request->settings.target;
    struct pt_error err;
    if (!pt_recording_request_finish(request, PT_KIND_LIVE, &err))
        return pt_cli_misuse(&pt_live_command, "%s", err.message);
    if (!pt_target_has_app(target) && !pt_cli_may_be_android(request))
        return pt_cli_misuse(&pt_live_command, "name an app (passtime live -- vkcube) or --sample");
    struct pt_recorder_plan plan = {.most_bars =
                                        request->format == PT_FORMAT_CSV ? 0 : PT_LIVE_BARS,
                                    .capture_over_ns = request->capture_over_ns};
    return pt_cli_record(&pt_live_command, request, plan, request->armed ? trigger : NULL);
}

const struct pt_command pt_live_command = {
    .name = "live",
    .summary = "show each frame of a running app as a bar",
    .help =
        "Usage: passtime live [OPTIONS] -- APP [ARGS]\n"
        "       passtime live [OPTIONS] --sample [-- ARGS]\n"
        "       passtime live [OPTIONS] --preset NAME\n"
        "       passtime live [OPTIONS] -d adb:SERIAL [PACKAGE]\n"
        "\n"
        "Runs the app, draws each frame as a stacked bar, and saves them all.\n"
        "On Android it follows the app on the screen, unless a package is named.\n"
        "\n"
        "The app:\n" PT_SAMPLE_HELP PT_APP_HELP
        "      --process NAME    follow only that child of a launcher or script\n" PT_WINDOW_HELP
            PT_DEVICE_HELP
        "      --gpu GPU         one of several GPUs: its number, or a part of its name\n"
        "      --duration S      stop the app after S seconds\n"
        "      --budget BUDGET   the line: 16.7 (the default), 8.3ms or 120hz; or a file\n"
        "                        of limits in YAML, to exit with 3 if past one\n" PT_CLASSIC_HELP
        "Frame profiles (a key in the view takes the next frame, and the app runs on):\n"
        "      --capture         keep a capture of each too, which slows the app; with\n"
        "                        --batch, Enter then takes the next frame\n"
        "      --capture-over MS that, and take the frame after a slower one, 5 at most\n"
        "      --loops N         samples to take (default: 100, or what fits in 20 "
        "s)\n" PT_WATCHDOG_HELP PT_NO_VALIDATE_HELP "The result:\n"
        "  -o, --output PATH     a file or folder (default: the configured one, or here)\n"
        "      --force           replace that file if it exists\n"
        "      --batch           no view: print a summary at the end, or after Ctrl-C\n"
        "      --format FORMAT   that summary as text (the default), json or csv\n"
        "      --all             in a text summary, list every window and more passes\n"
        "      --ascii           draw with ASCII only\n"
        "\nExamples:\n"
        "  passtime live -- vkcube\n"
        "  passtime live -d ssh:lab --budget 120hz --capture-over 20 -- ./game\n"
        "  passtime live -d adb:R5CT10ABCDE com.example.app\n"
        "  passtime live --sample --duration 5 --format json -- --stall 30=20\n",
    .act = follow_app,
    .letters = "+:hd:o:",
    .options = options,
};
