/* Completion for the scripts in completion/. The first line says what the shell adds itself: files,
 * profiles, folders, hosts, nothing, or "app N" if an app's command starts at word N, from 0. Each
 * further line is a word, a tab and its meaning. It contacts no device. */
#ifndef PT_CLI_COMPLETE_H
#define PT_CLI_COMPLETE_H
#include "cli/cli.h"

/* Prints what could finish the last word. */
void pt_cli_complete(const struct pt_command *const *commands, size_t count, char **words);
#endif
