/* How to reach a device, and what to use on it. */
#ifndef PT_CONFIG_DEVICE_H
#define PT_CONFIG_DEVICE_H
#include "base/error.h"
#include "base/vec.h"

#define PT_DEFAULT_CACHE_LIMIT_BYTES UINT64_C(5000000000)
#define PT_DEFAULT_LINK_TIMEOUT_S 30
#define PT_MAX_ADDRESS 290

/* Borrows from the configuration and from the name that was looked up. No string is NULL, and ""
 * is the default. */
struct pt_device_config {
    const char *name;       /* as -d takes it */
    const char *address;    /* "local", "ssh:HOST", "adb:SERIAL" or "ssh:HOST/adb:SERIAL" */
    const char *ssh, *adb;  /* the programs on this machine; never "" */
    pt_strings ssh_options; /* ssh's first arguments */
    uint32_t link_timeout_s;
    /* On the device: */
    const char *agent; /* an installed passtime-agent that is not on PATH */
    const char *gpu;
    const char *gfxreconstruct, *renderdoc, *angle;
    pt_strings env; /* NAME=VALUE */
    uint64_t cache_limit_bytes;
    uint32_t
        hold_timeout_s; /* a frame is let go after so long without a request; 0 for the default */
    uint32_t stop_timeout_s; /* an app is killed so long after SIGTERM; 0 for the default */
};

struct pt_route {
    char host[PT_MAX_ADDRESS + 1]; /* for ssh; "" if there is none */
    const char *serial;            /* for ADB, in the address; "" for the only one; NULL for none */
};

struct pt_route pt_config_route(const char *address);
/* Takes a configured device's name, or an address; "" is local. */
bool pt_config_device(const char *name, struct pt_device_config *out, struct pt_error *err);
/* Whether such a name stands for this machine. */
bool pt_config_is_local(const char *name);
/* The names of the local device and then of the configured ones. NULL after the last. */
const char *pt_config_device_name(size_t index);
#endif
