#include "config/names.h"

#include "base/vec.h"

#include <string.h>

enum {
    COMPARED = 64, /* characters of each name, for the distance */
};

static int fold(char c)
{
    return c == '-' || c == ' ' ? '_' : c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

bool pt_same_name(const char *a, const char *b)
{
    while (*a && fold(*a) == fold(*b))
        a++, b++;
    return !*a && !*b;
}

/* Levenshtein's, but a replacement costs two, so that the name that shares most letters wins. */
static size_t distance(const char *a, const char *b)
{
    size_t row[COMPARED + 1], width = strnlen(b, COMPARED);
    for (size_t x = 0; x <= width; x++)
        row[x] = x;
    for (size_t y = 0; a[y] && y < COMPARED; y++) {
        size_t diagonal = row[0]++;
        for (size_t x = 1; x <= width; x++) {
            size_t above = row[x];
            row[x] = fold(a[y]) == fold(b[x - 1]) ? diagonal : 1 + PT_MIN(above, row[x - 1]);
            diagonal = above;
        }
    }
    /* As a share of both lengths, or short names would be near to everything. */
    return 1000 * row[width] / (width + strnlen(a, COMPARED) + 1);
}

bool pt_lookup_is(struct pt_lookup *lookup, const char *candidate)
{
    size_t apart = distance(lookup->word, candidate);
    if (!lookup->nearest || apart < lookup->distance) {
        lookup->nearest = candidate;
        lookup->distance = apart;
    }
    return pt_same_name(lookup->word, candidate);
}

bool pt_lookup_fail(const struct pt_lookup *lookup, const char *what, struct pt_error *err)
{
    pt_error_set(err, "\"%.200s\" is not %s", lookup->word, what);
    if (lookup->nearest)
        pt_error_append(err, "; the nearest is \"%s\"", lookup->nearest);
    return false;
}
