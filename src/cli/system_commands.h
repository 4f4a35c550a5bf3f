/* The commands of system profiles, for main.c's list. */
#ifndef PT_CLI_SYSTEM_COMMANDS_H
#define PT_CLI_SYSTEM_COMMANDS_H
#include "cli/cli.h"

extern const struct pt_command pt_system_command;

/* The address of each, with a comma after it. */
#define PT_SYSTEM_COMMANDS &pt_system_command,
#endif
