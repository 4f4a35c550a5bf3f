#include "cli/request.h"

#include "config/config.h"

static bool parse(const struct pt_command *command, int argc, char **argv,
                  struct pt_frame_request *request, enum pt_exit *status)
{
    const char *preset = NULL;
    struct pt_error err;
    bool ok = true;
    for (int option; ok && (option = getopt_long(argc, argv, command->letters, command->options,
                                                 NULL)) != -1;) {
        if (option == 'd' || option == 'o')
            option = PT_OPTION_ASK + (option == 'd' ? PT_ASK_DEVICE : PT_ASK_OUTPUT);
        if (option == PT_OPTION_PRESET) {
            preset = optarg;
        } else if (option >= PT_OPTION_ASK) {
            ok = pt_frame_request_set(request, (enum pt_frame_option)(option - PT_OPTION_ASK),
                                      optarg, &err);
        } else {
            *status = pt_cli_other_option(command, option, argv);
            return false;
        }
    }
    for (char **word = argv + optind; ok && *word; word++)
        ok = pt_frame_request_set(request, PT_ASK_COMMAND, *word, &err);
    if (ok && (!preset || pt_frame_request_add_preset(request, preset, &err)))
        return true;
    *status = pt_cli_misuse(command, "%s", err.message);
    return false;
}

enum pt_exit pt_cli_run(const struct pt_command *command, int argc, char **argv)
{
    struct pt_frame_request request = {0};
    enum pt_exit status;
    if (parse(command, argc, argv, &request, &status))
        status = command->act(&request);
    pt_frame_request_free(&request);
    return status;
}

struct pt_output pt_cli_output(const struct pt_frame_request *request)
{
    struct pt_output output = pt_output_default();
    output.batch |= request->batch || request->given[PT_ASK_FORMAT];
    output.report.format = request->format;
    output.budget = request->budget;
    output.report.all = request->all;
    output.report.ascii |= request->ascii;
    return output;
}

const char *pt_cli_device(const struct pt_frame_request *request)
{
    return request->settings.device ? request->settings.device : pt_config()->default_device;
}
