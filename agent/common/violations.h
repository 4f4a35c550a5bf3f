/* Sums up the log of the Khronos validation layer. No I/O. */
#ifndef PT_COMMON_VIOLATIONS_H
#define PT_COMMON_VIOLATIONS_H
#include "wire/records.h"

#define PT_MOST_VIOLATIONS 1000 /* kinds; any more are counted together */

/* All zeroes is ready for use. */
struct pt_violations {
    PT_VEC(struct pt_violation) kinds; /* in the order of their first messages */
    char line[4096];
    size_t length;
    bool continues; /* the next line may belong to the first message of the last kind */
};

/* Takes the next bytes of the log. False when out of memory. */
bool pt_violations_feed(struct pt_violations *violations, const char *bytes, size_t size);
void pt_violations_free(struct pt_violations *violations);
#endif
