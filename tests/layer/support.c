#include "tests/layer/support.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void support_report(const char *format, ...)
{
    char message[512];
    va_list args;
    va_start(args, format);
    vsnprintf(message, sizeof message, format, args);
    va_end(args);
    fprintf(stderr, "TEST LAYER ERROR: %s\n", message);
}

void support_out_of_memory(void)
{
    support_report("out of memory");
    abort();
}

void *support_copy(const void *items, size_t count, size_t item_size)
{
    void *copy = calloc(count + 1, item_size);
    if (!copy)
        support_out_of_memory();
    if (count > 0)
        memcpy(copy, items, count * item_size);
    return copy;
}

void *support_find(const void *chain, VkStructureType type)
{
    const VkBaseInStructure *link = chain;
    while (link && link->sType != type)
        link = link->pNext;
    return (void *)link;
}

VkResult support_enumerate(uint32_t total, uint32_t *count, const void *out)
{
    if (out && *count < total)
        return VK_INCOMPLETE;
    *count = total;
    return VK_SUCCESS;
}
