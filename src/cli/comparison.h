/* Shows a comparison, whether it was just made or saved. */
#ifndef PT_CLI_COMPARISON_H
#define PT_CLI_COMPARISON_H
#include "cli/output.h"
#include "report/diff.h"

/* As a report, or in its view, after which it prints the verdict. For the view, call
 * pt_signals_start first. */
bool pt_cli_show_comparison(const struct pt_comparison *comparison, const struct pt_output *output,
                            struct pt_error *err);
/* `view` and `report` of a file for which pt_store_is_comparison is true. */
enum pt_exit pt_cli_open_comparison(const char *path, const struct pt_output *output);
#endif
