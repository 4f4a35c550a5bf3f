#include "base/signals.h"
#include "cli/cli.h"
#include "cli/progress.h"
#include "config/device.h"
#include "tasks/formats.h"

#include <string.h>
#include <sys/stat.h>

#define FORMAT_NAMES "renderdoc, perfetto, png or gfxr"

enum {
    OPTION_TO = PT_OPTION_OWN,
    OPTION_FORCE,
};
static const struct option options[] = {{"to", required_argument, NULL, OPTION_TO},
                                        {"output", required_argument, NULL, 'o'},
                                        {"device", required_argument, NULL, 'd'},
                                        {"force", no_argument, NULL, OPTION_FORCE},
                                        {"relaunch", no_argument, NULL, PT_OPTION_RELAUNCH},
                                        {"help", no_argument, NULL, 'h'},
                                        {0}};

struct request {
    const struct pt_export_format *format;
    const char *profile, *to, *output, *device;
    bool replace, relaunch;
};

/* By --to, or else by the extension of -o. */
static const struct pt_export_format *choose_format(const struct request *request)
{
    const char *dot = request->output ? strrchr(request->output, '.') : NULL;
    for (size_t i = 0; i < PT_EXPORT_FORMATS; i++) {
        const struct pt_export_format *format = &pt_export_formats[i];
        if (request->to ? strcasecmp(request->to, format->name) == 0
                        : dot && strcasecmp(dot, format->extension) == 0)
            return format;
    }
    return NULL;
}

static bool check(struct request *request, struct pt_error *err)
{
    request->format = choose_format(request);
    if (!request->profile)
        return PT_FAIL(err, "name one profile, such as vkcube.passtime");
    if (!request->format && request->to)
        return PT_FAIL(err, "--to takes " FORMAT_NAMES ", not '%s'", request->to);
    if (!request->format)
        return PT_FAIL(err, "say what to export: --to " FORMAT_NAMES);
    if (request->output && !*request->output)
        return PT_FAIL(err, "-o takes a file or a folder");
    return !request->device ||
           pt_config_device(request->device, &(struct pt_device_config){0}, err);
}

static bool parse(int argc, char **argv, struct request *request, enum pt_exit *status)
{
    for (int option;
         (option = getopt_long(argc, argv, pt_export_command.letters, options, NULL)) != -1;) {
        if (option == OPTION_TO) {
            request->to = optarg;
        } else if (option == 'o') {
            request->output = pt_cli_path(optarg);
        } else if (option == 'd') {
            request->device = optarg;
        } else if (option == PT_OPTION_RELAUNCH) {
            request->relaunch = true;
        } else if (option == OPTION_FORCE) {
            request->replace = true;
        } else {
            *status = pt_cli_other_option(&pt_export_command, option, argv);
            return false;
        }
    }
    struct pt_error err;
    request->profile = argc - optind == 1 ? argv[optind] : NULL;
    if (check(request, &err))
        return true;
    *status = pt_cli_misuse(&pt_export_command, "%s", err.message);
    return false;
}

static struct pt_path choose_path(const struct pt_session *session, const struct request *request)
{
    struct pt_path usual = pt_export_path(session, request->format, 1);
    struct stat status;
    if (!request->output)
        return usual;
    if (stat(request->output, &status) == 0 && S_ISDIR(status.st_mode))
        return pt_path_of("%s/%s", request->output, pt_path_base(usual.text));
    return pt_path_of("%s", request->output);
}

static bool await_task(struct pt_session *session, struct pt_path *written, struct pt_error *err)
{
    if (!pt_progress_follow(session, false))
        return PT_FAIL(err, "interrupted; nothing was exported");
    const struct pt_task_status *status =
        &pt_session_profile(session)->tasks[PT_TASK_EXPORT].status;
    if (status->state != PT_TASK_DONE)
        return PT_FAIL(err, "Export failed: %s", status->message);
    *written = pt_path_of("%s", status->message);
    return true;
}

static bool export(struct pt_session *session, const struct request *request, struct pt_error *err)
{
    struct pt_path written;
    if (request->relaunch)
        pt_session_allow_relaunch(session);
    bool ok = pt_signals_start(err) &&
              (!request->device || pt_session_use_device(session, request->device, err)) &&
              pt_export_start(session, request->format, choose_path(session, request).text,
                              request->replace, &written, err) &&
              (*written.text || await_task(session, &written, err));
    if (ok)
        pt_cli_say("saved %s", written.text);
    return ok;
}

static enum pt_exit run(int argc, char **argv)
{
    struct request request = {0};
    enum pt_exit status;
    if (!parse(argc, argv, &request, &status))
        return status;
    struct pt_error err;
    struct pt_session *session = pt_session_open(request.profile, &err);
    bool ok = session && export(session, &request, &err);
    pt_session_free(session);
    return ok ? PT_EXIT_DONE : pt_cli_fail(&err);
}

const struct pt_command pt_export_command = {
    .name = "export",
    .summary = "write a saved profile's frame for RenderDoc, Perfetto and others",
    .help = "Usage: passtime export [OPTIONS] FILE --to FORMAT\n\n"
            "      --to renderdoc    the frame as an .rdc file; needs the device\n"
            "      --to perfetto     the timeline, for Perfetto's viewer\n"
            "      --to png          the frame's picture\n"
            "      --to gfxr         the GFXReconstruct capture; needs the device\n"
            "  -o, --output PATH     a file or folder (default: beside FILE); a file's\n"
            "                        extension can stand for --to\n"
            "      --force           replace that file if it exists\n" PT_OTHER_DEVICE_HELP
                PT_RELAUNCH_HELP "\nExample:\n"
            "  passtime export game.passtime --to renderdoc\n",
    .run = run,
    .letters = ":ho:d:",
    .options = options,
};
