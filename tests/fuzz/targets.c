#include "tests/fuzz/fuzz.h"

#include <locale.h>
#include <string.h>

#define ROW(name, is_msgpack) {#name, fuzz_##name, is_msgpack},
static const struct fuzz_target targets[] = {FUZZ_TARGETS(ROW)};

const struct fuzz_target *fuzz_chosen(void)
{
    static const struct fuzz_target *chosen;
    if (chosen)
        return chosen;
    setlocale(LC_CTYPE, "C.UTF-8");
    const char *name = getenv("PASSTIME_FUZZ");
    for (chosen = targets; name && chosen < targets + PT_COUNT(targets); chosen++)
        if (strcmp(chosen->name, name) == 0)
            return chosen;
    for (size_t i = 0; i < PT_COUNT(targets); i++)
        puts(targets[i].name);
    exit(name ? 2 : 0);
}
