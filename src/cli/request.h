/* Parses the options of `frame`, or the few of them that another command takes. */
#ifndef PT_CLI_REQUEST_H
#define PT_CLI_REQUEST_H
#include "cli/cli.h"
#include "config/request.h"

enum {
    PT_OPTION_PRESET = PT_OPTION_OWN,
    PT_OPTION_ASK, /* the first of enum pt_frame_option */
};

/* A row for getopt_long, with its comma. */
#define PT_ASK(constant, name, is_switch)                                                          \
    {name, (is_switch) ? optional_argument : required_argument, NULL,                              \
     PT_OPTION_ASK + PT_ASK_##constant},

#define PT_DEVICE_HELP "  -d, --device DEVICE   local, ssh:HOST, adb:SERIAL or a configured name\n"

#define PT_WATCHDOG_HELP                                                                           \
    "      --watchdog S      give up after S seconds without progress (default 30)\n"

#define PT_NO_VALIDATE_HELP                                                                        \
    "      --no-validate     skip the check of a new device, and ignore its failures\n"

#define PT_WINDOW_HELP "      --window N        the app's Nth window, in the order of opening\n"

#define PT_SAMPLE_HELP "      --sample          the bundled sample; ARGS go to it\n"

#define PT_APP_HELP                                                                                \
    "      --preset NAME     a command and options from the configuration; flags win\n"            \
    "      --gl zink|angle[:FOLDER]  run an OpenGL app on Vulkan\n"                                \
    "      --env NAME=VALUE  add to the app's environment; may be repeated\n"                      \
    "      --cwd FOLDER      start the app there\n"

/* Parses with the command's letters and options, and calls its `act` unless that ends the command.
 * The words after the options become the target's argv. */
enum pt_exit pt_cli_run(const struct pt_command *command, int argc, char **argv);
struct pt_output pt_cli_output(const struct pt_frame_request *request);
/* The one that was named, or else the configured default. */
const char *pt_cli_device(const struct pt_frame_request *request);
#endif
