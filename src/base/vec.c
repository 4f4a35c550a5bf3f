#include "base/vec.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool pt_vec_reserve(void *items, size_t *capacity, size_t count, size_t extra, size_t item_size)
{
    if (extra <= *capacity - count)
        return true;
    if (extra > SIZE_MAX / 2 / item_size - count)
        return false;
    size_t wanted = PT_MAX(count + extra, 2 * count);
    void *array;
    memcpy(&array, items, sizeof array);
    array = realloc(array, wanted * item_size);
    if (!array)
        return false;
    memcpy(items, &array, sizeof array);
    *capacity = wanted;
    return true;
}

int pt_compare_u32(const void *left, const void *right)
{
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

int pt_compare_strings(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

bool pt_bytes_append(pt_bytes *bytes, const void *data, size_t size)
{
    if (!PT_RESERVE(bytes, size))
        return false;
    if (size > 0)
        memcpy(bytes->items + bytes->count, data, size);
    bytes->count += size;
    return true;
}

void pt_bytes_consume(pt_bytes *bytes, size_t size)
{
    bytes->count -= size;
    if (size > 0)
        memmove(bytes->items, bytes->items + size, bytes->count);
}

bool pt_strings_add(pt_strings *strings, const char *format, ...)
{
    if (!PT_RESERVE(strings, 2))
        return false;
    va_list args;
    va_start(args, format);
    bool made = vasprintf(&strings->items[strings->count], format, args) >= 0;
    va_end(args);
    if (made)
        strings->count++;
    strings->items[strings->count] = NULL;
    return made;
}

bool pt_strings_add_all(pt_strings *strings, const pt_strings *more)
{
    PT_EACH (string, more)
        if (!pt_strings_add(strings, "%s", *string))
            return false;
    return true;
}

void pt_strings_free(pt_strings *strings)
{
    PT_EACH (string, strings)
        free(*string);
    PT_VEC_FREE(strings);
}
