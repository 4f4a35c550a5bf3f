#include "config/device.h"

#include <string.h>

bool pt_config_device(const char *name, struct pt_device_config *out, struct pt_error *err)
{
    name = *name ? name : "local";
    if (strcmp(name, "local") != 0 && strncmp(name, "ssh:", 4) != 0)
        return PT_FAIL(err, "there is no device '%s'; -d takes local or ssh:HOST", name);
    *out = (struct pt_device_config){.name = name,
                                     .address = name,
                                     .ssh = "ssh",
                                     .link_timeout_s = PT_DEFAULT_LINK_TIMEOUT_S,
                                     .agent = "",
                                     .gpu = "",
                                     .gfxreconstruct = "",
                                     .renderdoc = "",
                                     .angle = "",
                                     .cache_limit_bytes = PT_DEFAULT_CACHE_LIMIT_BYTES};
    return true;
}

const char *pt_config_device_name(size_t index)
{
    return index == 0 ? "local" : NULL;
}
