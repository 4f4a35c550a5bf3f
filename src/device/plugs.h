/* Follows which ADB devices are attached to this machine, and keeps a list of devices in step. */
#ifndef PT_DEVICE_PLUGS_H
#define PT_DEVICE_PLUGS_H
#include "device/devices.h"

/* All zeroes is stopped. */
struct pt_plugs {
    struct pt_link *link; /* to passtime-adb */
    pt_bytes unread;
    bool checks_all; /* else a device is not contacted until it is wanted */
    bool heard;      /* of those that were attached at the start */
};

bool pt_plugs_start(struct pt_plugs *plugs, bool checks_all, struct pt_error *err);
struct pollfd pt_plugs_poll(const struct pt_plugs *plugs);
/* Adds the new ones, and marks those that went. True if the list has changed. */
bool pt_plugs_pump(struct pt_plugs *plugs, pt_devices *devices);
void pt_plugs_stop(struct pt_plugs *plugs);

/* Adds those that are attached now. It waits for the list. */
bool pt_plugs_add_attached(pt_devices *devices, bool checks_all, struct pt_error *err);
#endif
