/* Answers the host's requests from a table of methods, for passtime-agent and passtime-adb. */
#ifndef PT_COMMON_SERVE_H
#define PT_COMMON_SERVE_H
#include "wire/rpc.h"

union pt_argument {
    struct pt_hello hello;
    struct pt_target target;
    struct pt_hold_request hold;
    struct pt_job_list run;
    struct pt_release release;
    struct pt_transfer transfer;
    struct pt_cache_request cache;
};

struct pt_method {
    const char *name;
    const struct pt_schema *takes; /* NULL for nil */
    bool (*serve)(union pt_argument *argument, struct pt_error *err);
};

/* Each table ends with a method that has no name. `after`, if given, comes before the answer, and
 * may turn a success into a failure. */
void pt_serve(const struct pt_message *request, const struct pt_method *methods,
              const struct pt_method *more, bool (*after)(bool ok, struct pt_error *err));

/* Deals with --version and --serves. Returns the exit code, or -1 if the arguments are others. */
int pt_serve_arguments(const char *program, int argc, char **argv);
#endif
