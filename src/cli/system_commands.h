/* The commands of system profiles, for main.c's list. */
#ifndef PT_CLI_SYSTEM_COMMANDS_H
#define PT_CLI_SYSTEM_COMMANDS_H
#include "cli/cli.h"

/* The address of each, with a comma after it. */
#define PT_SYSTEM_COMMANDS
#endif
