/* From the words of a command line to a request. */
#ifndef PT_CLI_ARGUMENTS_H
#define PT_CLI_ARGUMENTS_H
#include "cli/cli.h"

struct pt_flag {
    enum pt_option_id id;
    const char *value; /* NULL for a switch without one */
};

/* Values are read only once the configuration is loaded, since they may name things in it. */
struct pt_arguments {
    PT_VEC(struct pt_flag) flags;
    const char *config; /* or NULL */
    bool asks_help;
    char **operands; /* up to a NULL */
};

/* Adds the words after argv[0]. With `stops`, the first operand ends the options. */
bool pt_arguments_split(struct pt_arguments *arguments, enum pt_option_user user, bool stops,
                        char **argv, struct pt_error *err);
/* Fills in the request, with its preset. Free it after a failure too. */
bool pt_arguments_read(const struct pt_arguments *arguments, const struct pt_command *command,
                       struct pt_request *request, struct pt_error *err);
#endif
