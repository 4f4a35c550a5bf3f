/* A line of words, quoted as in a POSIX shell. Nothing is ever run or expanded. */
#ifndef PT_CONFIG_WORDS_H
#define PT_CONFIG_WORDS_H
#include "base/error.h"
#include "base/vec.h"

/* Appends the line's words. After a failure, some of them may have been added. */
bool pt_words_split(const char *line, pt_strings *words, struct pt_error *err);
/* Writes a line that splits into the words from `first` on. False if it had to be cut. */
bool pt_words_join(const pt_strings *words, size_t first, char *line, size_t size);
#endif
