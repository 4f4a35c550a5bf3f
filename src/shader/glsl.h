/* Between GLSL and SPIR-V, through glslang and SPIRV-Cross on this machine. Every call blocks. */
#ifndef PT_SHADER_GLSL_H
#define PT_SHADER_GLSL_H
#include "base/error.h"
#include "wire/records.h"

struct pt_shader_text {
    char *text;       /* not clean; the caller frees it */
    bool is_embedded; /* else SPIRV-Cross wrote it */
};

/* The file name extension of that stage's GLSL, such as "frag"; NULL if it has none. */
const char *pt_glsl_extension(const char *stage);

/* The source that the code carries, or else GLSL from SPIRV-Cross. */
bool pt_shader_text_to_read(const struct pt_shader *shader, const pt_bytes *code,
                            struct pt_shader_text *out, struct pt_error *err);
/* The same, but only GLSL that compiles by itself to that shader. */
bool pt_shader_text_to_edit(const struct pt_shader *shader, const pt_bytes *code,
                            struct pt_shader_text *out, struct pt_error *err);

/* Compiles the content of the file at `path` to take the place of `shader`, and appends the SPIR-V
 * to *code. Errors come as "NAME:LINE: message", each above the line that it is about. */
bool pt_glsl_compile(const struct pt_shader *shader, const char *path, const pt_bytes *content,
                     pt_bytes *code, struct pt_error *err);
#endif
