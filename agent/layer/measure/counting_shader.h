/* Changes a fragment shader so that the red of its first output is always 1. It still discards what
 * it did, and writes the same depth. No call to a driver. */
#ifndef PT_LAYER_COUNTING_SHADER_H
#define PT_LAYER_COUNTING_SHADER_H
#include "wire/records.h"

/* Fills *out, which the caller frees, with SPIR-V. False where that output is not of 32-bit floats,
 * where the shader reads input attachments, for malformed code, and when out of memory. */
bool pt_counting_shader(const uint32_t *words, size_t count, const char *entry, pt_u32s *out);
#endif
