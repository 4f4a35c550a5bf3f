/* What `dumpsys package -f` says of the apps that can be started. No I/O. */
#ifndef PT_ANDROID_APPS_H
#define PT_ANDROID_APPS_H
#include "wire/records.h"

#define PT_MAX_ACTIVITIES 20000

/* Appends the launchers' activities, and any main one of a debuggable app. The debuggable come
 * first, and within a package its launchers. False when out of memory. */
bool pt_apps_parse(const char *dump, pt_activities *out);
/* Whether the dump describes the package; if so, sets *debuggable. */
bool pt_apps_find(const char *dump, const char *package, bool *debuggable);
void pt_apps_free(pt_activities *activities);
#endif
