/* SPIR-V, as the layer reads it for its descriptors and names. */
#include "agent/layer/objects/reflection.h"

#include "tests/fuzz/fuzz.h"

#include <string.h>

static void check_name(const char *name, const uint32_t *words, size_t count)
{
    HOLDS(!*name ||
          (name >= (const char *)words && name + strlen(name) < (const char *)(words + count)));
}

bool fuzz_reflection(const uint8_t *data, size_t size)
{
    const size_t count = size / sizeof(uint32_t);
    uint32_t *words = malloc(PT_MAX(count * sizeof *words, 1));
    struct pt_reflection reflection;
    HOLDS(words);
    memcpy(words, data, count * sizeof *words);
    const bool is_valid = pt_reflect(words, count, &reflection);
    HOLDS(is_valid || (!reflection.variables.items && !reflection.outputs.items));
    PT_EACH (variable, &reflection.variables) {
        HOLDS(variable->elements > 0);
        check_name(variable->name, words, count);
    }
    PT_EACH (name, &reflection.outputs)
        check_name(*name, words, count);
    pt_reflection_free(&reflection);
    free(words);
    return is_valid;
}
