/* Reads the rule for make in which a compiler lists the files that it has read. No I/O. */
#ifndef PT_SHADER_DEPFILE_H
#define PT_SHADER_DEPFILE_H
#include "base/vec.h"

/* Appends the rule's words, without their escapes. Its target is among them, with a colon. False
 * when out of memory. */
bool pt_depfile_words(const uint8_t *rule, size_t size, pt_strings *words);
#endif
