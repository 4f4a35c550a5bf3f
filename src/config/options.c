#include "config/options.h"

#include "model/limits.h"
#include "wire/protocol.h"

_Static_assert(PT_OPTION_COUNT <= PT_MOST_OPTIONS, "a request notes each option");

enum {
    FRAME = PT_FOR_FRAME,
    LIVE = PT_FOR_LIVE,
    SYSTEM = PT_FOR_SYSTEM,
    VIEW = PT_FOR_VIEW,
    REPORT = PT_FOR_REPORT,
    DIFF = PT_FOR_DIFF,
    TREND = PT_FOR_TREND,
    EXPORT = PT_FOR_EXPORT,
    EXPLAIN = PT_FOR_EXPLAIN,
    DRAWS = PT_FOR_DRAWS,
    COUNTERS = PT_FOR_COUNTERS,
    SHADERS = PT_FOR_SHADERS,
    RERUN = PT_FOR_RERUN,
    DEVICES = PT_FOR_DEVICES,
    VALIDATE = PT_FOR_VALIDATE,
    CAPTURES = PT_FOR_CAPTURES,
    PRESET = PT_FOR_PRESET,

    PROFILING = FRAME | LIVE | SYSTEM | PRESET,
    RUNNING = PROFILING | VALIDATE,
    REPORTING = PROFILING | VIEW | REPORT | RERUN,
    EVERY_COMMAND = PRESET - 1,
};

#define IN(type, member) PT_VALUE_##type, offsetof(struct pt_request, member)
#define IN_SETTINGS(type, member) IN(type, settings.member)
#define IN_TARGET(type, member) IN(type, settings.target.member)

// clang-format off
const struct pt_option pt_options[PT_OPTION_COUNT] = {
    [PT_OPTION_DEVICE] = {"device", "DEVICE", IN_SETTINGS(DEVICE, device), .letter = 'd', .uses = {
        {RUNNING | DIFF | CAPTURES, "local, ssh:HOST, adb:SERIAL or a configured name"},
        {EXPORT | EXPLAIN | DRAWS | COUNTERS | SHADERS | RERUN, "the profile's device, if you know it by another name"},
        {DEVICES, "check only this device; exit with 1 unless it answers"}}},
    [PT_OPTION_GPU] = {"gpu", "GPU", IN_SETTINGS(TEXT, gpu), .uses = {
        {RUNNING | DIFF, "one of several GPUs: its number, or a part of its name"}}},
    [PT_OPTION_NO_VALIDATE] = {"no-validate", NULL, IN_SETTINGS(SWITCH, no_validate), .uses = {
        {FRAME | LIVE | DIFF | PRESET, "skip the check of a new device, and ignore its failures"}}},

    [PT_OPTION_SAMPLE] = {"sample", NULL, IN_TARGET(SWITCH, sample), .uses = {
        {PROFILING, "run the bundled sample; ARGS go to it"}}},
    [PT_OPTION_RUN] = {"run", "COMMAND", IN(TEXTS, commands), .uses = {
        {DIFF, "give it twice, to time a frame of two commands in place of two profiles"}}},
    [PT_OPTION_CAPTURE] = {"capture", "FILE", IN_TARGET(CAPTURE, capture), .uses = {
        {FRAME | PRESET, "replay a GFXReconstruct capture in place of an app"}}},
    [PT_OPTION_PRESET] = {"preset", "NAME", IN(TEXT, preset), .uses = {
        {RUNNING & ~PRESET, "take a command and options from the configuration"}}},
    [PT_OPTION_GL] = {"gl", "zink|angle[:FOLDER]", IN_SETTINGS(GL, target), .choices = "zink angle", .uses = {
        {RUNNING | DIFF, "run an OpenGL app on Vulkan"}}},
    [PT_OPTION_ENV] = {"env", "NAME=VALUE", IN_TARGET(VARIABLE, env), .uses = {
        {RUNNING | DIFF, "add to the app's environment; may be repeated"}}},
    [PT_OPTION_CWD] = {"cwd", "FOLDER", IN_TARGET(APP_FOLDER, cwd), .uses = {
        {RUNNING | DIFF, "start the app in this folder"}}},
    [PT_OPTION_PROCESS] = {"process", "NAME", IN_TARGET(TEXT, process), .uses = {
        {RUNNING | DIFF, "use only this child of a launcher or script"}}},
    [PT_OPTION_WINDOW] = {"window", "N", IN_TARGET(COUNT, window), .most = 10000, .uses = {
        {PROFILING | DIFF, "use the app's Nth window, in the order of opening"}}},
    [PT_OPTION_FOR_RENDERDOC] = {"for-renderdoc", NULL, IN_TARGET(SWITCH, for_renderdoc), .uses = {
        {FRAME | PRESET, "hide the extensions that RenderDoc lacks, for an export"}}},
    [PT_OPTION_WATCHDOG] = {"watchdog", "S", IN_TARGET(COUNT, watchdog_s), .most = PT_MAX_WATCHDOG_S, .uses = {
        {(RUNNING & ~SYSTEM) | DIFF, "give up after S seconds without progress (default 30)"}}},
    [PT_OPTION_RELAUNCH] = {"relaunch", NULL, IN(SWITCH, relaunch), .uses = {
        {DIFF | EXPORT | EXPLAIN | DRAWS | COUNTERS | SHADERS | RERUN, "start the app again if there is no usable capture"}}},

    [PT_OPTION_FRAME] = {"frame", "N", IN_TARGET(COUNT, frame), .most = PT_MAX_FRAME, .uses = {
        {FRAME | DIFF | PRESET, "take frame N, counted from 1 (default 60)"},
        {VALIDATE, "stop the app at frame N (default 60)"}}},
    [PT_OPTION_AFTER] = {"after", "S", IN_TARGET(SECONDS, after_s), .uses = {
        {FRAME | PRESET, "take the first frame after S seconds"},
        {VALIDATE, "stop the app after S seconds"}}},
    [PT_OPTION_MANUAL] = {"manual", NULL, IN_TARGET(SWITCH, manual), .uses = {
        {FRAME | PRESET, "take a frame each time that you press a key"}}},
    [PT_OPTION_SUBMITS] = {"submits", "FIRST-LAST", IN_TARGET(SUBMITS, submits), .most = PT_MAX_FRAME, .uses = {
        {FRAME | DIFF | PRESET, "take these submits, of an app that never presents"}}},
    [PT_OPTION_DURATION] = {"duration", "S", IN(SECONDS, duration_s), .uses = {
        {LIVE | SYSTEM | PRESET, "record for S seconds, and then stop the app"}}},
    [PT_OPTION_BEGIN_AT_KEY] = {"manual", NULL, IN(SWITCH, begins_at_key), .uses = {
        {SYSTEM, "begin and end at a key; with --batch, at a line of input"}}},
    [PT_OPTION_ARMED] = {"capture", NULL, IN(SWITCH, armed), .preset_key = "armed", .uses = {
        {LIVE | PRESET, "keep a capture of each frame that you take, which slows the app; with "
                        "--batch, Enter takes a frame"}}},
    [PT_OPTION_CAPTURE_OVER] = {"capture-over", "MS", IN(FRAME_TIME, capture_over_ns), .uses = {
        {LIVE | PRESET, "like --capture, and take a frame soon after one that was slower than MS, at "
                        "most 5 times"}}},

    [PT_OPTION_STAGE] = {"stage", "STAGE", IN(TEXT, stage), .uses = {
        {EXPLAIN, "an id, or part of a name (default: the costliest pass)"},
        {EXPORT, "with png: what this stage wrote; an id, or part of a name"},
        {DRAWS | COUNTERS | SHADERS, "only this stage: an id, or part of a name"}}},
    [PT_OPTION_IMAGE] = {"image", "IMAGE", IN(TEXT, image), .uses = {
        {EXPORT, "with png: color, depth, an id such as T3, a place from 1, or overdraw"}}},
    [PT_OPTION_LAYER] = {"layer", "N", IN(INDEX, layer), .most = 65535, .uses = {
        {EXPORT, "with png: this layer or view of the image, from 0"}}},
    [PT_OPTION_DRAW] = {"draw", "N", IN(COUNT, draw), .most = PT_MAX_DRAWS, .uses = {
        {EXPORT, "with png: mark the pixels that draw N of the stage changed"}}},
    [PT_OPTION_SHADER] = {"shader", "ID", IN(TEXT, shader), .uses = {
        {SHADERS, "print only this shader: the first letters of its id"}}},
    [PT_OPTION_SOURCE] = {"source", NULL, IN(SWITCH, source), .uses = {
        {SHADERS, "print each shader's source, or GLSL from SPIRV-Cross"}}},
    [PT_OPTION_STATISTICS] = {"statistics", NULL, IN(SWITCH, statistics), .uses = {
        {SHADERS, "print the driver's statistics, such as registers"}}},
    [PT_OPTION_ASSEMBLY] = {"assembly", NULL, IN(SWITCH, assembly), .uses = {
        {SHADERS, "print the driver's assembly"}}},
    [PT_OPTION_REMEASURE] = {"remeasure", NULL, IN(SWITCH, remeasure), .uses = {
        {DIFF, "time both frames in turn, which finds smaller changes"}}},
    [PT_OPTION_REPLACE_SHADER] = {"replace-shader", "ID=NEW", IN(SHADER, new_shaders), .uses = {
        {DIFF, "time one frame with and without this GLSL or SPIR-V; may be repeated"}}},
    [PT_OPTION_LOOPS] = {"loops", "N", IN_SETTINGS(COUNT, loops), .most = PT_MAX_LOOPS, .uses = {
        {FRAME | LIVE | PRESET, "samples of a frame (default: 100, or what fits in 20 s)"}}},
    [PT_OPTION_LAUNCHES] = {"launches", "N", IN_SETTINGS(COUNT, launches), .most = PT_MAX_LAUNCHES, .uses = {
        {FRAME | PRESET, "share the samples among N launches, to narrow the margin"}}},
    [PT_OPTION_PRECISION] = {"precision", "P%", IN_SETTINGS(PERCENT, precision), .uses = {
        {FRAME | PRESET, "take more samples, for a margin of P% on Total"},
        {DIFF, "stop when changes are known to within P% (default 3%; for a shader 1.25%)"}}},
    [PT_OPTION_PAIRS] = {"pairs", "N", IN(COUNT, pairs), .least = PT_FEWEST_PAIRS, .most = PT_MOST_PAIRS, .uses = {
        {DIFF, "take N pairs, and more only for a limit that is undecided"}}},
    [PT_OPTION_TIME_LIMIT] = {"time-limit", "S", IN(SECONDS, time_limit_s), .uses = {
        {DIFF, "stop after S seconds (default: 60, or 12 pairs if they take longer)"}}},
    [PT_OPTION_TIMES] = {"times", NULL, IN(SWITCH, times), .uses = {
        {DRAWS, "also measure the times of draws and pipelines"}}},
    [PT_OPTION_ROUNDS] = {"rounds", "N", IN(COUNT, rounds), .least = PT_FEWEST_ROUNDS, .most = PT_MOST_ROUNDS, .uses = {
        {EXPLAIN, "how often to run each variant (default 8)"},
        {DRAWS, "as --times, with each variant run so often (default 8)"}}},
    [PT_OPTION_AGAIN] = {"again", NULL, IN(SWITCH, again), .uses = {
        {EXPLAIN | DRAWS | COUNTERS, "measure again, even if FILE holds an answer"}}},
    [PT_OPTION_ISOLATE] = {"isolate", NULL, IN_SETTINGS(SWITCH, isolate), .uses = {
        {FRAME | DIFF | PRESET, "put a barrier between stages, so that none overlap"}}},
    [PT_OPTION_COUNTERS] = {"counters", "LIST", IN_SETTINGS(COUNTERS, counters), .uses = {
        {FRAME | PRESET, "only these sets, ids or patterns: geometry,hw_*cycles"}}},
    [PT_OPTION_NO_STACKS] = {"no-stacks", NULL, IN_TARGET(SWITCH, no_stacks), .uses = {
        {LIVE | SYSTEM | PRESET, "do not read the app's stacks during a slow frame"}}},
    [PT_OPTION_NO_THUMBNAILS] = {"no-thumbnails", NULL, IN(SWITCH, no_thumbnails), .uses = {
        {LIVE | PRESET, "show no picture of the running app"},
        {FRAME, "with --manual: show no picture of the running app"}}},
    [PT_OPTION_LIST] = {"list", NULL, IN(SWITCH, list), .uses = {
        {SYSTEM, "print what the device can record, and what it cannot"}}},
    [PT_OPTION_CHOOSE] = {"choose", NULL, IN(SWITCH, choose), .uses = {
        {SYSTEM, "choose from that list on the screen first"}}},
    [PT_OPTION_TRACE] = {"trace", "LIST", IN_TARGET(TRACES, tracks),
                         .choices = "frames passes calls sched stages none", .uses = {
        {SYSTEM, "any of frames, passes and calls (default: all), or none; on Android also sched "
                 "and stages"}}},
    [PT_OPTION_TRACKS] = {"counters", "LIST", IN_TARGET(TRACKS, tracks), .uses = {
        {SYSTEM, "keys or patterns: cpu,gpu.busy; also default, all, none"}}},
    [PT_OPTION_INTERVAL] = {"interval", "MS", IN_TARGET(INTERVAL, interval_ms), .most = 60000, .uses = {
        {SYSTEM, "time between samples (default 100; on Android 1)"}}},
    [PT_OPTION_FULL] = {"full", NULL, IN(SWITCH, full), .uses = {
        {VALIDATE, "also check known answers, margins and the warm-up, and save a report"}}},

    [PT_OPTION_TO] = {"to", "FORMAT", IN(CHOICE, export_to), .choices = "renderdoc perfetto png gfxr html", .uses = {
        {EXPORT, "renderdoc, perfetto, png, gfxr or html"}}},
    [PT_OPTION_OUTPUT] = {"output", "PATH", IN(OUTPUT, path), .letter = 'o', .uses = {
        {PROFILING, "a file or folder (default: the configured one, or here)"},
        {EXPORT, "a file or folder (default: beside FILE); a file's extension can stand for --to"},
        {DIFF, "save the comparison in this file, for `passtime view` and `report`"}}},
    [PT_OPTION_FOLDER] = {"output", "FOLDER", IN(FOLDER, path), .letter = 'o', .uses = {
        {SHADERS, "save each shader there as ID.STAGE.spv; needs the device"}}},
    [PT_OPTION_FORCE] = {"force", NULL, IN(SWITCH, replace), .uses = {
        {PROFILING | EXPORT | DIFF, "replace the file if it exists"},
        {SHADERS, "replace such a file if it differs"}}},
    [PT_OPTION_TAG] = {"tag", "TEXT", IN_SETTINGS(TEXT, tag), .uses = {
        {FRAME | PRESET, "name the build, such as by its commit, for `passtime trend`"}}},
    [PT_OPTION_NO_CAPTURE] = {"no-capture", NULL, IN_SETTINGS(SWITCH, no_capture), .uses = {
        {FRAME | PRESET, "keep no GFXReconstruct capture, which is quicker"}}},
    [PT_OPTION_BUDGET] = {"budget", "BUDGET", IN(BUDGET, budget), .uses = {
        {FRAME | DIFF | PRESET, "a limit for Total, such as 16ms, or a YAML file of limits; exit with "
                                "3 if one is broken, or 4 if undecided"},
        {LIVE | SYSTEM, "the line, such as 8.3ms or 120hz (default 16.7ms); or a YAML file of limits, "
                        "to exit with 3 if one is broken"},
        {VIEW | REPORT, "a time such as 16ms, or a YAML file of limits, as for the command that made "
                        "the profile"}}},
    [PT_OPTION_FAIL_ABOVE] = {"fail-above", "P%", IN(TEXTS, growth_limits), .uses = {
        {DIFF, "exit with 3 if Total grew by more than P%"}}},
    [PT_OPTION_FAIL_PICTURE] = {"fail-picture", "LIMIT", IN(TEXTS, picture_limits), .uses = {
        {DIFF, "exit with 3 if more of the pixels changed, as in 1%, or a channel changed by more, "
               "as in 8 (of 255); repeat it for both"}}},
    [PT_OPTION_BATCH] = {"batch", NULL, IN(SWITCH, batch), .uses = {
        {(REPORTING & ~REPORT) | DIFF | TREND, "print a report in place of the full-screen view"},
        {REPORT | DEVICES | VALIDATE | CAPTURES, "no effect, since this command has no view"}}},
    [PT_OPTION_FORMAT] = {"format", "FORMAT", IN(FORMAT, format), .choices = "text json csv", .uses = {
        {(REPORTING & ~REPORT) | DRAWS, "print a report as text, json or csv"}}},
    [PT_OPTION_ANY_FORMAT] = {"format", "FORMAT", IN(FORMAT, format), .choices = "text json csv markdown html", .uses = {
        {REPORT | TREND, "print a report as text, json, csv, markdown or html"}}},
    [PT_OPTION_DIFF_FORMAT] = {"format", "FORMAT", IN(FORMAT, format), .choices = "text json markdown html", .uses = {
        {DIFF, "print a report as text, json, markdown or html"}}},
    [PT_OPTION_PLAIN_FORMAT] = {"format", "FORMAT", IN(FORMAT, format), .choices = "text json", .uses = {
        {EXPLAIN | COUNTERS | SHADERS | DEVICES | VALIDATE | CAPTURES, "text (the default) or json"}}},
    [PT_OPTION_BY] = {"by", "WHAT", IN(CHOICE, roll_up), .choices = "draw pipeline shader", .uses = {
        {DRAWS, "a row for each draw (the default), pipeline or shader"}}},
    [PT_OPTION_SORT] = {"sort", "COLUMN", IN(CHOICE, sort), .choices = "number vertices fragments samples time", .uses = {
        {DRAWS, "number (the default), vertices, fragments, samples or time"}}},
    [PT_OPTION_FILTER] = {"filter", "TEXT", IN(TEXT, filter), .uses = {
        {DRAWS, "only draws with this in their label, name or shader id"}}},
    [PT_OPTION_ALL] = {"all", NULL, IN(SWITCH, all), .uses = {
        {REPORTING, "in a text report, list everything that the profile holds"},
        {DIFF | TREND, "in text and Markdown, list every stage"}}},
    [PT_OPTION_CLASSIC] = {"classic", NULL, IN(SWITCH, classic), .uses = {
        {LIVE | VIEW | REPORT | PRESET, "use Android's four classic colours for its frames"}}},
    [PT_OPTION_ASCII] = {"ascii", NULL, IN(SWITCH, ascii), .uses = {
        {REPORTING | DIFF | TREND | EXPLAIN | DRAWS | COUNTERS | SHADERS | VALIDATE | PT_FOR_HOME, "use only ASCII characters"}}},

    [PT_OPTION_CONFIG] = {"config", "FILE", PT_VALUE_CONFIG, .uses = {
        {EVERY_COMMAND, "read FILE in place of ~/.config/passtime/config.yaml"}}},
    [PT_OPTION_HELP] = {"help", NULL, PT_VALUE_HELP, .letter = 'h', .uses = {
        {EVERY_COMMAND, "print this help"}}},
};
// clang-format on

const char *pt_option_help(enum pt_option_id id, enum pt_option_user user)
{
    for (size_t i = 0; i < PT_COUNT(pt_options[id].uses); i++)
        if (pt_options[id].uses[i].commands & user)
            return pt_options[id].uses[i].help;
    return NULL;
}

const char *pt_option_section(enum pt_option_id id)
{
    return id < PT_OPTION_SAMPLE   ? "Where to measure"
           : id < PT_OPTION_FRAME  ? "The app"
           : id < PT_OPTION_STAGE  ? "When"
           : id < PT_OPTION_TO     ? "What to measure"
           : id < PT_OPTION_CONFIG ? "The result"
                                   : "For every command";
}

bool pt_request_set(struct pt_request *request, enum pt_option_id id, const char *text,
                    struct pt_error *err)
{
    request->given[id] = true;
    return pt_option_read(&pt_options[id], text, request, err);
}
