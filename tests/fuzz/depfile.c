/* A compiler's list of files. Any bytes are read as one, and then as a name that is put into one.
 */
#include "shader/depfile.h"
#include "tests/fuzz/fuzz.h"

#include <string.h>

static void check_round_trip(const char *name)
{
    pt_bytes rule = {0};
    pt_strings words = {0};
    HOLDS(pt_bytes_append(&rule, "out: ", strlen("out: ")));
    for (const char *at = name; *at; at++) {
        if (strchr(" \t\n:#\\$", *at))
            HOLDS(pt_bytes_append(&rule, *at == '$' ? "$" : "\\", 1));
        HOLDS(pt_bytes_append(&rule, at, 1));
    }
    HOLDS(pt_depfile_words(rule.items, rule.count, &words));
    HOLDS(words.count == 2 && strcmp(words.items[1], name) == 0);
    pt_strings_free(&words);
    PT_VEC_FREE(&rule);
}

bool fuzz_depfile(const uint8_t *data, size_t size)
{
    pt_strings words = {0};
    char *name = strndup(size ? (const char *)data : "", size);
    HOLDS(name && pt_depfile_words(data, size, &words));
    if (*name)
        check_round_trip(name);
    const bool names_a_file = words.count > 1;
    pt_strings_free(&words);
    free(name);
    return names_a_file;
}
