/* `passtime validate -- APP`: what the Khronos validation layer says of an app. */
#ifndef PT_CLI_INSPECT_H
#define PT_CLI_INSPECT_H
#include "cli/output.h"

/* Runs the app on the device, and prints the summary. Call pt_signals_start first: Ctrl-C then
 * stops the app, and still gives the summary. It fails if there were errors. */
enum pt_exit pt_inspect(const char *device, const char *gpu, const struct pt_target *target,
                        const struct pt_output *output);
#endif
