/* A command's help, from the table of options, on standard output. */
#ifndef PT_CLI_HELP_H
#define PT_CLI_HELP_H
#include "cli/cli.h"

void pt_help_print(const struct pt_command *command);
/* The same as a section of the man page. */
void pt_help_print_roff(const struct pt_command *command);
#endif
