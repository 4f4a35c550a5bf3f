/* Stands in for bionic's, so that the layer for Android can be built and run here. */
#ifndef PT_TEST_SYSTEM_PROPERTIES_H
#define PT_TEST_SYSTEM_PROPERTIES_H
#include "base/file.h"

#define PROP_VALUE_MAX 92

// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
static inline int __system_property_get(const char *name, char *value)
{
    return pt_file_first_line(pt_path_of("%s/props/%s", getenv("PHONE"), name).text, value,
                              PROP_VALUE_MAX);
}
#endif
