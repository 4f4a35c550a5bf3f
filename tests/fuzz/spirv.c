/* SPIR-V, for the source text that it may carry. */
#include "report/shaders.h"
#include "shader/embedded.h"
#include "tests/fuzz/fuzz.h"

#include <string.h>

bool fuzz_spirv(const uint8_t *data, size_t size)
{
    struct pt_embedded_source source;
    struct pt_error err;
    pt_strings lines = {0};
    if (!pt_embedded_source_read(&(pt_bytes){(uint8_t *)data, size, size}, &source, &err))
        return false;
    HOLDS(source.text ? *source.text && strlen(source.text) <= PT_MOST_SOURCE_BYTES
                      : !source.stands_alone);
    HOLDS(!source.text || pt_lines_add_text(&lines, source.text));
    PT_EACH (line, &lines)
        fuzz_check_text(*line, strlen(*line));
    pt_strings_free(&lines);
    free(source.text);
    return true;
}
