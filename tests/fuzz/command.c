/* A command line, as `diff --run` takes it. */
#include "config/command.h"
#include "tests/fuzz/fuzz.h"

#include <string.h>

bool fuzz_command(const uint8_t *data, size_t size)
{
    struct pt_error err = {""};
    struct pt_target target = {0};
    char *line = strndup(size ? (const char *)data : "", size);
    HOLDS(line);
    const bool ok = pt_command_read(line, &target, &err);
    HOLDS(ok ? target.argv.count > 0 : *err.message != '\0');
    PT_EACH (variable, &target.env)
        HOLDS(strchr(*variable + 1, '='));
    pt_strings_free(&target.argv);
    pt_strings_free(&target.env);
    free(line);
    return ok;
}
