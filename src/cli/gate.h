/* Budgets, as exit codes. */
#ifndef PT_CLI_GATE_H
#define PT_CLI_GATE_H
#include "cli/cli.h"
#include "report/gate.h"

enum pt_exit pt_cli_gate_exit(const struct pt_gate *gate);
/* Checks one profile against the file's limits, and says how each stands on standard error. With no
 * path there is nothing to check; with no profile it only reads the file. */
enum pt_exit pt_cli_check_budget(const char *path, const struct pt_profile *profile);
#endif
