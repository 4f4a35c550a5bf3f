/* What the commands share. Each command gets its own name as argv[0]. */
#ifndef PT_CLI_CLI_H
#define PT_CLI_CLI_H
#include "base/error.h"
#include "report/report.h"

#include <getopt.h>

enum pt_exit {
    PT_EXIT_DONE = 0,
    PT_EXIT_FAILED = 1,
    PT_EXIT_USAGE = 2,
    PT_EXIT_PAST_LIMIT = 3,
    PT_EXIT_UNDECIDED = 4,
};

struct pt_frame_request;
struct pt_session;

struct pt_command {
    const char *name, *summary;
    const char *help; /* the source of the man page and of completion too: one option a row */
    /* One of these: the first parses its own options; the second gets them from cli/request.h. */
    enum pt_exit (*run)(int argc, char **argv);
    enum pt_exit (*act)(struct pt_frame_request *request);
    /* What it gives getopt_long, with a leading '+' if its options end at an app's name. Before
     * that, and before "--", --config is taken out and the configuration is loaded for it. */
    const char *letters;
    const struct option *options;
};

extern const struct pt_command pt_frame_command, pt_system_command, pt_explain_command,
    pt_shaders_command, pt_live_command, pt_rerun_command, pt_devices_command, pt_validate_command,
    pt_captures_command, pt_view_command, pt_report_command, pt_export_command, pt_diff_command;

/* `passtime --complete WORD...`: prints what could finish the last word. See complete.c. */
void pt_cli_complete(const struct pt_command *const *commands, size_t count, char **words);

/* Each prints one message on standard error, cleaned of control characters. */
void pt_cli_say(const char *format, ...) PT_PRINTF(1);
enum pt_exit pt_cli_fail(const struct pt_error *err);
enum pt_exit pt_cli_misuse(const struct pt_command *command, const char *format, ...) PT_PRINTF(2);

/* An option's path on this machine, with the home folder for a leading ~. The shell leaves that
 * as it is in --output=~/x and -o~/x. It lives as long as the configuration. */
const char *pt_cli_path(const char *text);

/* Ends a command for a result of getopt_long that is 'h', ':' or '?'. */
enum pt_exit pt_cli_other_option(const struct pt_command *command, int option, char **argv);

/* The options of every command that shows a profile. */
enum {
    PT_OPTION_FORMAT = 256,
    PT_OPTION_ALL,
    PT_OPTION_ASCII,
    PT_OPTION_BATCH,
    PT_OPTION_BUDGET,
    PT_OPTION_CLASSIC,
    PT_OPTION_RELAUNCH,
    PT_OPTION_OWN, /* a command numbers its own from here */
};

// clang-format off
#define PT_OUTPUT_OPTIONS                                  \
    {"help", no_argument, NULL, 'h'},                      \
    {"format", required_argument, NULL, PT_OPTION_FORMAT}, \
    {"all", no_argument, NULL, PT_OPTION_ALL},             \
    {"ascii", no_argument, NULL, PT_OPTION_ASCII},         \
    {"batch", no_argument, NULL, PT_OPTION_BATCH}
// clang-format on

#define PT_OUTPUT_HELP                                                                             \
    "      --format FORMAT   print a report: text (the default), json or csv\n"                    \
    "      --all             in a text report, list every stage and counter\n"                     \
    "      --ascii           draw with ASCII only\n"

#define PT_COMMON_HELP                                                                             \
    "      --config FILE     read that in place of ~/.config/passtime/config.yaml\n"               \
    "  -h, --help            print this help\n"

#define PT_NO_VIEW_HELP "      --batch           no effect, since it never opens a view\n"

#define PT_OTHER_DEVICE_HELP                                                                       \
    "  -d, --device DEVICE   the device that has the capture, or that starts the app\n"            \
    "                        with --relaunch (default: the one that FILE names)\n"

#define PT_RELAUNCH_HELP                                                                           \
    "      --relaunch        start the app again if the profile has no usable capture\n"

#define PT_CLASSIC_HELP                                                                            \
    "      --classic         Android's four classic colours in place of its stages\n"

#define PT_BUDGET_HELP                                                                             \
    "      --budget BUDGET   a limit on Total, such as 16ms or 60hz, or a file of limits\n"        \
    "                        in YAML; exit with 3 if past one, or 4 if undecided\n"

#define PT_SAVED_BUDGET_HELP                                                                       \
    PT_BUDGET_HELP                                                                                 \
    "                        (in a live or system profile, a time only sets the line)\n"

struct pt_output {
    bool batch;   /* a report in place of the full-screen view */
    bool classic; /* as in struct pt_recording */
    bool silent;  /* no report after measuring */
    struct pt_report_options report;
    const char *budget; /* as --budget takes it, or NULL */
};

/* The defaults for this terminal and locale. */
struct pt_output pt_output_default(void);
/* Takes one result of getopt_long that is not the command's own; its option string must ask for
 * ':' on a missing value. False, with *status set, when the command should end. */
bool pt_output_option(const struct pt_command *command, int option, char **argv,
                      struct pt_output *output, enum pt_exit *status);
bool pt_output_report(const struct pt_output *output, const struct pt_profile *profile,
                      struct pt_error *err);
/* For a session that is finished. */
void pt_output_evictions(struct pt_session *session);
/* Parses `[OPTIONS] FILE`, and shows that profile. */
enum pt_exit pt_show_file(const struct pt_command *command, int argc, char **argv, bool batch);
extern const struct option pt_show_file_options[];
enum pt_exit pt_show_home(const struct pt_output *output);
#endif
