/* The source text that a compiler left in SPIR-V: OpSource, or NonSemantic's DebugSource. No I/O.
 */
#ifndef PT_SHADER_EMBEDDED_H
#define PT_SHADER_EMBEDDED_H
#include "base/error.h"
#include "base/vec.h"

#define PT_MOST_SOURCE_BYTES ((size_t)16 << 20)

struct pt_embedded_source {
    char *text; /* NULL if there is none; else all its files, one after another. Not clean */
    /* It is one file of GLSL, and needs no macro or option from the compiler's command line. */
    bool stands_alone;
};

/* Whether the bytes start as SPIR-V does. */
bool pt_spirv_has_magic(const pt_bytes *code);
/* Takes any bytes. The caller frees the text. */
bool pt_embedded_source_read(const pt_bytes *code, struct pt_embedded_source *out,
                             struct pt_error *err);
#endif
