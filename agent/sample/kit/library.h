/* Libraries that are loaded on first use, so that a run which needs none starts without them. */
#ifndef PT_KIT_LIBRARY_H
#define PT_KIT_LIBRARY_H

struct kit_library {
    const char *file, *debian_package;
    void *handle; /* NULL until it is loaded */
};

/* Never NULL. */
void *kit_symbol(struct kit_library *library, const char *name);
/* The function of that name, with the type that its header declares. */
#define KIT_FUNCTION(library, name) ((__typeof__(name) *)kit_symbol(library, #name))
#endif
