/* Since SDK 1.4.350 the capture layer exports its trigger. For an older one, we answer its poll of
 * the hotkey, where the dynamic linker lets us. */
#include "agent/layer/frame/capture_layer.h"

#include "agent/layer/core/setup.h"

#include <dlfcn.h>
#include <link.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

static atomic_bool is_held, has_layer_above;
static _Thread_local bool in_apps_submit;

bool pt_capture_layer_hotkey_is_down(void)
{
    return is_held;
}

/* The loader opens layers from the bottom up, each out of the others' sight. */
void pt_capture_layer_prepare(void)
{
    Dl_info self;
    if (*pt_setup()->trigger && *pt_setup()->captures && dladdr(&is_held, &self))
        dlopen(self.dli_fname, RTLD_NOW | RTLD_NOLOAD | RTLD_GLOBAL);
}

static int note_name(struct dl_phdr_info *library, size_t size, void *names)
{
    (void)size;
    if (strstr(library->dlpi_name, "gfxreconstruct"))
        pt_strings_add(names, "%s", library->dlpi_name);
    return 0;
}

typedef void trigger_setter(bool on);

static trigger_setter *find_exported(void)
{
    pt_strings names = {0};
    trigger_setter *set = NULL;
    dl_iterate_phdr(note_name, &names);
    PT_EACH (name, &names) {
        void *library = set ? NULL : dlopen(*name, RTLD_LAZY | RTLD_NOLOAD);
        if (library) {
            set = (trigger_setter *)dlsym(library, "GFXRSetTrimmingState");
            dlclose(library);
        }
    }
    pt_strings_free(&names);
    return set;
}

/* A hotkey needs this count to end its capture. But a capture that the count ends leaves the
 * exported trigger latched, and no later one starts. The agent has set the variable already. */
void pt_capture_layer_configure(void)
{
    if (*pt_setup()->trigger && *pt_setup()->captures && find_exported())
        setenv("GFXRECON_CAPTURE_TRIGGER_FRAMES", "", 1);
}

void pt_capture_layer_hold_trigger(bool held)
{
    if (!*pt_setup()->captures)
        return;
    trigger_setter *set = find_exported();
    if (set)
        set(held);
    is_held = held && !set;
}

bool pt_capture_layer_is_loaded(void)
{
    pt_strings names = {0};
    dl_iterate_phdr(note_name, &names);
    const bool found = names.count;
    pt_strings_free(&names);
    return found;
}

void pt_capture_layer_mark_submit(bool is_the_apps)
{
    has_layer_above = true;
    in_apps_submit = is_the_apps;
}

bool pt_capture_layer_submits(void)
{
    return has_layer_above && !in_apps_submit;
}
