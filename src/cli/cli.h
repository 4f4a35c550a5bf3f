/* What a command is, and what it says on standard error. */
#ifndef PT_CLI_CLI_H
#define PT_CLI_CLI_H
#include "config/options.h"

enum pt_exit {
    PT_EXIT_DONE = 0,
    PT_EXIT_FAILED = 1,
    PT_EXIT_USAGE = 2,
    PT_EXIT_PAST_LIMIT = 3,
    PT_EXIT_UNDECIDED = 4,
};

/* What a command takes besides options. */
enum pt_operands {
    PT_OPERANDS_NONE,
    PT_OPERANDS_APP,     /* its name ends the options, and the words become the target's argv */
    PT_OPERANDS_PROFILE, /* exactly one */
    PT_OPERANDS_FILE,    /* exactly one profile, trace or dump */
    PT_OPERANDS_FILES,   /* one or more of those */
    PT_OPERANDS_PROFILES,
    PT_OPERANDS_ACTION, /* on captures, and then their names */
};

struct pt_command {
    const char *name, *summary;
    enum pt_option_user user;
    enum pt_operands operands;
    enum pt_exit (*run)(struct pt_request *request);
    /* For the help. The lines of these two lists follow "passtime NAME ". */
    const char *usages[6], *examples[6];
    const char *about; /* one paragraph */
};

/* Each prints one message, cleaned of control characters. */
void pt_cli_say(const char *format, ...) PT_PRINTF(1);
enum pt_exit pt_cli_fail(const struct pt_error *err);
enum pt_exit pt_cli_misuse(const struct pt_command *command, const char *format, ...) PT_PRINTF(2);
#endif
