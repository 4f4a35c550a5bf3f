/* The devices that can be profiled: whether each answers, what it can do, and the programs on it.
 * The caller's poll loop drives the checks. tasks/validate_device.h validates one. */
#ifndef PT_DEVICE_DEVICES_H
#define PT_DEVICE_DEVICES_H
#include "base/subprocess.h"
#include "device/checklist.h"
#include "device/runner.h"
#include "report/cells.h"

/* Its text is clean (model/text.h), and none is NULL. */
struct pt_device_report {
    bool ready; /* its agent started and answered */
    bool has_gpu;
    char *machine, *system;
    char *model, *serial;          /* of an Android device */
    pt_activities activities;      /* its apps */
    char *problem;                 /* why it is not ready; "" if it has not been checked */
    pt_strings programs;           /* the names on its PATH, sorted, byte for byte */
    struct pt_checklist checklist; /* without checks, unless it is validated as it is now */
};

struct pt_known_device {
    char *name;     /* as -d takes it */
    bool checking;  /* the report is then from the check before, or empty */
    bool logged_in; /* by the user, just before this check, which may lack a password */
    struct pt_device_report report;
    struct pt_subprocess check;
    struct pt_runner runner; /* open while it is being validated */
    char doing[256];         /* how far that is */
    struct {
        char state[32], model[64]; /* as ADB lists it; "" if it never has. Clean */
        bool listed;
    } plug;
};

/* It must not grow while one is being validated. */
typedef PT_VEC(struct pt_known_device) pt_devices;

/* Adds a device, unless it is there already, and gives it. NULL, with *err set, on failure. */
struct pt_known_device *pt_devices_add(pt_devices *devices, const char *name, struct pt_error *err);
/* Lists this machine and the configured devices, and starts checking each. Those used lately follow
 * unchecked, since a server may count a log-in that fails against the user. Free the list after a
 * failure too. */
bool pt_devices_find(pt_devices *devices, struct pt_error *err);
void pt_devices_free(pt_devices *devices);

/* Starts a new check, unless the device is busy. It asks no questions, so it fails where a log-in
 * needs a password. */
void pt_device_check(struct pt_known_device *device);
/* Ends its check, and leaves only that problem in its report. */
void pt_device_forget(struct pt_known_device *device, const char *problem);
/* Call it after a profile has used the device, since the user may have answered what a check could
 * not. `machine` is what answered, or NULL if nothing did. */
void pt_devices_note_use(pt_devices *devices, const char *name, const struct pt_machine *machine);
/* Puts the result of a validation into its report. Its runner must still be open. */
void pt_device_set_checks(struct pt_known_device *device, const struct pt_checklist *list);
bool pt_device_is_validating(const struct pt_known_device *device);
void pt_device_stop_validating(struct pt_known_device *device);
bool pt_device_busy(const struct pt_known_device *device);
/* It answered, and has not failed a check that every profile needs. */
bool pt_device_is_fit(const struct pt_known_device *device);
/* "ready", "checking", "validating: replay" and so on. Valid until the next pump. */
const char *pt_device_say_state(const struct pt_known_device *device);
/* Of an ADB device; or "". Clean. */
const char *pt_device_model(const struct pt_known_device *device);
struct pt_line pt_device_serial(const struct pt_known_device *device);
/* "6 of 8 checks passed; not: OpenGL, RenderDoc", or that there are none yet. */
struct pt_line pt_device_say_checks(const struct pt_known_device *device);

struct pollfd pt_device_poll(const struct pt_known_device *device);
/* True when the device has changed; pointers into its report are then stale. */
bool pt_device_pump(struct pt_known_device *device);
#endif
