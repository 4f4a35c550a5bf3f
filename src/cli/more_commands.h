/* Further commands for main.c's list. */
#ifndef PT_CLI_MORE_COMMANDS_H
#define PT_CLI_MORE_COMMANDS_H
#include "cli/cli.h"

extern const struct pt_command pt_explain_command, pt_shaders_command;

/* The address of each, with a comma after it. */
#define PT_MORE_COMMANDS &pt_explain_command, &pt_shaders_command,
#endif
