/* Looking up a name that a person typed. */
#ifndef PT_CONFIG_NAMES_H
#define PT_CONFIG_NAMES_H
#include "base/error.h"

#include <stddef.h>

/* Letter case makes no difference, nor does '-' or ' ' for '_'. */
bool pt_same_name(const char *a, const char *b);

/* Set only `word`. It borrows the candidates. */
struct pt_lookup {
    const char *word, *nearest;
    size_t distance;
};

/* True if the candidate is the word's name. Otherwise it may become the nearest. */
bool pt_lookup_is(struct pt_lookup *lookup, const char *candidate);
/* Says that the word is not `what`, such as "an action", and names the nearest. Always false. */
bool pt_lookup_fail(const struct pt_lookup *lookup, const char *what, struct pt_error *err);
#endif
