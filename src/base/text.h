/* Small helpers for C strings. */
#ifndef PT_BASE_TEXT_H
#define PT_BASE_TEXT_H
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

static inline bool pt_starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* The ending of a regular noun after that number. */
static inline const char *pt_plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}
#endif
