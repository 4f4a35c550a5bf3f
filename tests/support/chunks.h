#ifndef PT_TESTS_CHUNKS_H
#define PT_TESTS_CHUNKS_H
#include "base/file.h"

/* Appends the packed records of a whole and sound profile. */
bool chunks_unpack(const char *path, pt_bytes *out, struct pt_error *err);
#endif
