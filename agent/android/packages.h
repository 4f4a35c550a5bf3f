/* Finds, starts and stops the phone's apps. */
#ifndef PT_ANDROID_PACKAGES_H
#define PT_ANDROID_PACKAGES_H
#include "agent/common/file_hash.h"
#include "base/file.h"
#include "wire/records.h"

#define PT_LAYERS_API 29 /* the first that loads layers from another package */

struct pt_package {
    char name[256];
    char activity[512]; /* PACKAGE/ACTIVITY; "" if it has none to start */
    bool debuggable;
};

/* Free the list with pt_apps_free, also after a failure. */
bool pt_package_list(pt_activities *out, struct pt_error *err);
/* `word` is PACKAGE, or PACKAGE/ACTIVITY. Fails unless it is installed. */
bool pt_package_find(const char *word, struct pt_package *out, struct pt_error *err);
/* The target's app. Refuses the options that mean nothing on Android. */
bool pt_package_of(const struct pt_target *target, struct pt_package *out, struct pt_error *err);
/* A hash of its APKs, or "" if the shell may not read them. */
bool pt_package_hash(const struct pt_package *package, struct pt_file_hash *out,
                     struct pt_error *err);
/* Why no layer can be put into such an app on this phone, or NULL. */
const char *pt_package_obstacle(bool debuggable);

/* Stops the app if it runs, and starts it. The words of `argv` after the first go to `am start`;
 * it may be NULL. To have it stopped afterwards, call pt_package_stop_at_end first. */
bool pt_package_start(const struct pt_package *package, const pt_strings *argv,
                      struct pt_error *err);
bool pt_package_stop_at_end(const struct pt_package *package, struct pt_error *err);
/* The whole name of a process that may be given as ":render". */
struct pt_path pt_process_name(const char *package, const char *process);
/* Sets *runs to whether the phone has a process of that name. */
bool pt_process_runs(const char *name, bool *runs, struct pt_error *err);
#endif
