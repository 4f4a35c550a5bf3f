/* Growable arrays. All zeroes is an empty one. The macros evaluate `vec` more than once. */
#ifndef PT_BASE_VEC_H
#define PT_BASE_VEC_H
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#define PT_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define PT_MIN(a, b) ((a) < (b) ? (a) : (b))
#define PT_MAX(a, b) ((a) > (b) ? (a) : (b))

// NOLINTBEGIN(bugprone-macro-parentheses): some arguments are types and names
#define PT_VEC(type)                                                                               \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

/* Declares `item` as a pointer to each element in turn. The array must not grow meanwhile. */
#define PT_EACH(item, vec)                                                                         \
    for (__typeof__(&*(vec)->items) item = (vec)->items;                                           \
         item && item < (vec)->items + (vec)->count; item++)
// NOLINTEND(bugprone-macro-parentheses)

/* Makes room for `extra` more elements. False when out of memory, with the array unchanged. */
#define PT_RESERVE(vec, extra)                                                                     \
    pt_vec_reserve(&(vec)->items, &(vec)->capacity, (vec)->count, extra, sizeof *(vec)->items)

/* Adds an element, which may be a compound literal. False when out of memory. */
#define PT_APPEND(vec, ...)                                                                        \
    (PT_RESERVE(vec, 1) && ((vec)->items[(vec)->count] = (__VA_ARGS__), (vec)->count++, true))

#define PT_LAST(vec) (&(vec)->items[(vec)->count - 1])

/* Frees the array, but nothing that its elements point to, and leaves it empty. */
#define PT_VEC_FREE(vec)                                                                           \
    (free((vec)->items), (vec)->items = NULL, (vec)->count = (vec)->capacity = 0)

typedef PT_VEC(uint8_t) pt_bytes;
typedef PT_VEC(char *) pt_strings; /* owns its strings */

/* `items` is the address of the array's pointer. */
bool pt_vec_reserve(void *items, size_t *capacity, size_t count, size_t extra, size_t item_size);

/* For qsort and bsearch. */
int pt_compare_u32(const void *left, const void *right);
int pt_compare_strings(const void *left, const void *right);

bool pt_bytes_append(pt_bytes *bytes, const void *data, size_t size);
/* Removes the first `size` bytes. */
void pt_bytes_consume(pt_bytes *bytes, size_t size);

/* Adds a formatted string, and keeps a NULL after the last one so that `items` suits exec. */
bool pt_strings_add(pt_strings *strings, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
bool pt_strings_add_all(pt_strings *strings, const pt_strings *more);
void pt_strings_free(pt_strings *strings);

/* Initialises a vector that borrows the first `count` items of an array. */
#define PT_VEC_VIEW(items, count)                                                                  \
    {                                                                                              \
        items, count, count                                                                        \
    }

/* a - b, or 0 if b is larger. */
static inline uint64_t pt_excess(uint64_t a, uint64_t b)
{
    return a > b ? a - b : 0;
}
#endif
