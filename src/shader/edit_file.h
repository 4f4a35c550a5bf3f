/* The file in which the user edits a shader. passtime writes it once, and never removes it. */
#ifndef PT_SHADER_EDIT_FILE_H
#define PT_SHADER_EDIT_FILE_H
#include "base/file.h"
#include "wire/records.h"

/* FOLDER/ID.frag, or the like. False for a shader that can have no such file. */
bool pt_edit_file_path(const char *folder, const struct pt_shader *shader, struct pt_path *out,
                       struct pt_error *err);
/* Makes the folder and the file, with the shader's GLSL, unless the file exists. */
bool pt_edit_file_make(const char *path, const struct pt_shader *shader, const pt_bytes *code,
                       struct pt_error *err);
/* Appends its SPIR-V to *code. */
bool pt_edit_file_compile(const char *path, const struct pt_shader *shader, pt_bytes *code,
                          struct pt_error *err);
#endif
