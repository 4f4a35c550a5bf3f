/* The devices that can be profiled: whether each answers, and the programs on it. No call waits
 * for a device; the caller's poll loop drives the checks. */
#ifndef PT_SESSION_DEVICES_H
#define PT_SESSION_DEVICES_H
#include "session/errand.h"

/* Its text is clean (model/text.h). */
struct pt_device_report {
    bool ready; /* its agent started and answered */
    bool has_gpu;
    char machine[128], system[256];
    char problem[1024]; /* why it is not ready */
};

struct pt_device {
    const struct pt_device_kind *kind;
    const char *name; /* as -d takes it */
    bool checking;    /* the rest is then from the check before, or empty */
    struct pt_device_report report;
    pt_strings programs; /* the names on its PATH, sorted, byte for byte */
    struct pt_errand check;
};

typedef PT_VEC(struct pt_device) pt_devices;

/* Lists the devices, and starts checking each. Free the list after a failure too. */
bool pt_devices_find(pt_devices *devices, struct pt_error *err);
void pt_devices_free(pt_devices *devices);

/* Starts a new check, unless one is under way. */
void pt_device_check(struct pt_device *device);
struct pollfd pt_device_poll(const struct pt_device *device);
/* True when a check has ended; pointers into `programs` are then stale. */
bool pt_device_pump(struct pt_device *device);
#endif
