/* Lists of extension names, which borrow their strings. */
#ifndef PT_LAYER_EXTENSIONS_H
#define PT_LAYER_EXTENSIONS_H
#include "base/vec.h"

#include <string.h>

typedef PT_VEC(const char *) pt_extensions;

static inline bool pt_extension_listed(const char *const *names, size_t count, const char *name)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(names[i], name) == 0)
            return true;
    return false;
}

/* Adds a name unless it is there. False when out of memory. */
static inline bool pt_extension_add(pt_extensions *list, const char *name)
{
    return pt_extension_listed(list->items, list->count, name) || PT_APPEND(list, name);
}
#endif
