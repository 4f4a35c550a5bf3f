/* Runs a shader compiler on bytes. It is a program of its own, since a shader may crash it. */
#ifndef PT_SHADER_TOOL_H
#define PT_SHADER_TOOL_H
#include "base/error.h"
#include "base/vec.h"

/* Both texts have an uncounted NUL after them, and are not clean. */
struct pt_tool_result {
    bool succeeded;
    pt_bytes output, errors;
};

/* Blocks for a limited time. False if the program could not start, crashed or took too long;
 * `package` is then named if it is missing. Free the result in any case. */
bool pt_tool_run(char *const *argv, const char *package, const pt_bytes *input,
                 struct pt_tool_result *out, struct pt_error *err);
void pt_tool_result_free(struct pt_tool_result *result);
#endif
