/* What a SPIR-V module does with its descriptors, and what it calls them and its outputs. No I/O.
 */
#ifndef PT_LAYER_REFLECTION_H
#define PT_LAYER_REFLECTION_H
#include "base/vec.h"

/* A variable for images or samplers. */
struct pt_image_variable {
    uint32_t set, binding;
    uint32_t elements; /* that it surely has; UINT32_MAX for an array without a size */
    bool reads;
    bool writes;      /* if its descriptor is a storage image */
    const char *name; /* in the code; or "" */
};

struct pt_reflection {
    PT_VEC(struct pt_image_variable) variables;
    PT_VEC(const char *) outputs; /* the names of those with a location */
};

/* Takes any words, which must outlast the result. False, with nothing to free, if they are not
 * SPIR-V that it can follow, or when out of memory. */
bool pt_reflect(const uint32_t *words, size_t count, struct pt_reflection *out);
void pt_reflection_free(struct pt_reflection *reflection);
#endif
