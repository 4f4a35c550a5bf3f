#include "agent/sample/kit/library.h"

#include <dlfcn.h>

#include "agent/sample/kit/fail.h"

void *kit_symbol(struct kit_library *library, const char *name)
{
    if (!library->handle)
        library->handle = dlopen(library->file, RTLD_NOW);
    void *symbol = library->handle ? dlsym(library->handle, name) : NULL;
    if (!symbol)
        kit_exit(KIT_FAILED, "cannot use %s; install it (on Debian: apt install %s): %s",
                 library->file, library->debian_package, dlerror());
    return symbol;
}
