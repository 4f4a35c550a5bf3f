/* Preloaded, it makes the installed capture layer look like one of two other builds. */
#include <dlfcn.h>
#include <stdbool.h>
#include <stdlib.h>

#pragma GCC visibility push(default)

#ifdef EXPORTS_TRIGGER
/* One with the exported trigger, as in SDK 1.4.350. It takes the place of Android's trigger, which
 * is not polled when a count of frames ends the capture. It has no hotkey that ours can press. */
#define OF_MANAGER(name) __asm__("_ZN8gfxrecon6encode14CaptureManager" name "Ev")
static bool trimming, latched;

void GFXRSetTrimmingState(bool on)
{
    trimming = on;
}

bool is_pressed(void) OF_MANAGER("19IsTrimHotkeyPressed");
bool has_risen(void) OF_MANAGER("21RuntimeTriggerEnabled");
bool has_fallen(void) OF_MANAGER("22RuntimeTriggerDisabled");

bool is_pressed(void)
{
    return false;
}

bool has_risen(void)
{
    const bool rose = trimming && !latched;
    latched |= rose;
    return rose;
}

bool has_fallen(void)
{
    const bool fell = latched && !trimming;
    latched &= !fell;
    return fell;
}
#else
/* One whose hotkey our layer cannot answer: it is bound before our layer has loaded. */
__attribute__((constructor)) static void bind_early(void)
{
    if (!dlopen("libVkLayer_gfxreconstruct.so", RTLD_NOW))
        abort();
}
#endif
