#include "agent/layer/core/dispatch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static union pt_commands hooks_of[PT_TIERS];

void pt_dispatch_add(enum pt_tier tier, const struct pt_hook *hooks)
{
    for (; hooks->function; hooks++)
        hooks_of[tier].slots[hooks->command] = hooks->function;
}

void pt_dispatch_stack(union pt_commands below[PT_TIERS + 1])
{
    for (size_t tier = 0; tier < PT_TIERS; tier++) {
        for (size_t i = 0; i < PT_COMMAND_COUNT; i++) {
            PFN_vkVoidFunction hook = hooks_of[tier].slots[i], next = below[tier].slots[i];
            below[tier + 1].slots[i] = hook && next ? hook : next;
        }
    }
}

PFN_vkVoidFunction pt_dispatch_hook(enum pt_vk_command command)
{
    for (size_t tier = PT_TIERS; tier-- > 0;)
        if (hooks_of[tier].slots[command])
            return hooks_of[tier].slots[command];
    return NULL;
}

static int by_name(const void *name, const void *spelling)
{
    return strcmp(name, ((const struct pt_spelling *)spelling)->name);
}

static const struct pt_spelling *find(const char *name)
{
    return bsearch(name, pt_spellings, pt_spelling_count, sizeof *pt_spellings, by_name);
}

const struct pt_spelling *pt_spelling_of(const char *name)
{
    static const char *const suffixes[] = {"", "KHR", "EXT"};
    const struct pt_spelling *found = NULL;
    for (size_t i = 0; !found && i < sizeof suffixes / sizeof *suffixes; i++) {
        char spelled[128];
        snprintf(spelled, sizeof spelled, "%s%s", name, suffixes[i]);
        found = find(spelled);
    }
    return found;
}

void pt_dispatch_load(union pt_commands *out, bool of_device, pt_look_up *look_up,
                      const void *context)
{
    for (const struct pt_spelling *known = pt_spellings; known < pt_spellings + pt_spelling_count;
         known++) {
        if (known->of_device != of_device)
            continue;
        PFN_vkVoidFunction function = look_up(context, known->name);
        char core[128];
        snprintf(core, sizeof core, "%.*s", (int)strlen(known->name) - 3, known->name);
        if (!function && pt_spelling_of(core) == known)
            function = look_up(context, core);
        /* Drivers answer to an extension's spelling only if it is enabled, so that one wins. */
        if (function)
            out->slots[known->command] = function;
    }
}
