/* Preloaded, it makes the installed capture layer look like one of two other builds. */
#include <dlfcn.h>
#include <stdbool.h>
#include <stdlib.h>

#pragma GCC visibility push(default)

#ifdef EXPORTS_TRIGGER
/* One with the exported trigger, which here works the hotkey in a way that ours cannot. */
static bool trimming;

void GFXRSetTrimmingState(bool on)
{
    trimming = on;
}

bool get_key_state(void) __asm__("_ZN8gfxrecon4util8Keyboard11GetKeyStateERKNSt7__cxx1112basic_"
                                 "stringIcSt11char_traitsIcESaIcEEE");

bool get_key_state(void)
{
    return trimming;
}
#else
/* One whose hotkey our layer cannot answer: it is bound before our layer has loaded. */
__attribute__((constructor)) static void bind_early(void)
{
    if (!dlopen("libVkLayer_gfxreconstruct.so", RTLD_NOW))
        abort();
}
#endif
