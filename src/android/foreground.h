/* Finds the app on the screen, and its processes, in what Android's commands print. No I/O. */
#ifndef PT_ANDROID_FOREGROUND_H
#define PT_ANDROID_FOREGROUND_H
#include "base/vec.h"

#define PT_MAX_APP_PROCESSES 8

struct pt_package_name {
    char text[256];
};

/* From `dumpsys activity activities` or `dumpsys window`. Empty if they name none; else it has
 * only letters, digits, dots and underscores. */
struct pt_package_name pt_foreground_of(const char *text);
/* Appends the package, and each PACKAGE:NAME that `ps` lists. False when out of memory. */
bool pt_processes_of(const char *package, const char *text, pt_strings *names);
#endif
