/* passtime's layer and its sample, as built for the phone's processor. */
#ifndef PT_ANDROID_KIT_H
#define PT_ANDROID_KIT_H
#include "agent/android/packages.h"
#include "base/targets.h"

#define PT_SAMPLE_FILE "passtime-sample"

/* One of its files, on this machine. */
bool pt_kit_find(const char *name, struct pt_path *out, struct pt_error *err);
/* Puts the layer where the app's loader finds it. With no app, puts it and the sample into our own
 * folder. They stay until the changes are taken back. *folder gets the one for the layer's files.
 */
bool pt_kit_install(const struct pt_package *app, struct pt_path *folder, struct pt_error *err);
#endif
