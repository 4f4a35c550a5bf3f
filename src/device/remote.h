/* Reaches an agent on another device: through the user's own ssh, through passtime-adb, or through
 * the one and then the other. */
#ifndef PT_DEVICE_REMOTE_H
#define PT_DEVICE_REMOTE_H
#include "device/link.h"

struct pt_remote {
    const char *host; /* to log in to first; NULL for none */
    const char *ssh;
    const pt_strings *ssh_options; /* they come first, and so beat ours */
    const char *serial;            /* of the device that ADB then reaches; NULL for none */
    const char *adb;
    const char *agent;  /* an installed one on the device; "" looks on its PATH */
    uint32_t protocol;  /* that the agent must speak */
    uint32_t timeout_s; /* of silence, after which the link counts as lost */
    /* If given, the user may be asked questions, and this shows the carriers' lines and ours. */
    void (*say)(const char *line);
};

/* Logs in, copies the agent over if the device lacks it, and starts it. Blocks until then, or
 * until a signal comes (base/signals.h). NULL, with *err set, on failure. */
struct pt_link *pt_link_open_remote(const struct pt_remote *remote, struct pt_error *err);
#endif
