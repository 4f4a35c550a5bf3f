/* A hash that tells a file from one that took its place by accident. It blocks, and keeps the link
 * to the host alive meanwhile. */
#ifndef PT_AGENT_COMMON_FILE_HASH_H
#define PT_AGENT_COMMON_FILE_HASH_H
#include "base/error.h"

/* Profiles hold it, so it must not change: the CRC-32 and then the size, in hexadecimal. */
struct pt_file_hash {
    char text[32];
};

/* Fails too if the request is cancelled. */
bool pt_file_hash_of(const char *path, struct pt_file_hash *out, struct pt_error *err);
#endif
