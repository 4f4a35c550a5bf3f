/* Puts Vulkan layers into a debuggable app, and files into and out of its private folder. */
#ifndef PT_ANDROID_LAYERS_H
#define PT_ANDROID_LAYERS_H
#include "agent/android/packages.h"

/* Both lists have colons. `packages` are those that hold the layers; "" for the app's own. Takes
 * effect at the app's next start. */
bool pt_layers_enable(const struct pt_package *app, const char *layers, const char *packages,
                      struct pt_error *err);
/* Makes the app's OpenGL ES run on ANGLE: the system's, or that of the package `angle`. */
bool pt_layers_use_angle(const struct pt_package *app, const char *angle, struct pt_error *err);

/* Puts a file of this machine at pt_phone_path(name). */
bool pt_outside_push(const char *from, const char *name, struct pt_error *err);

/* Makes a folder for us in the app's own, which stays until the changes are taken back. *folder
 * gets its absolute path. To the functions below, and to `run-as`, it is PT_INSIDE. */
#define PT_INSIDE "passtime"
bool pt_inside_prepare(const struct pt_package *app, struct pt_path *folder, struct pt_error *err);
/* Paths there are counted from the app's folder. `from` and `to` are on this machine. */
bool pt_inside_push(const struct pt_package *app, const char *from, const char *path,
                    struct pt_error *err);
bool pt_inside_pull(const struct pt_package *app, const char *path, const char *to,
                    struct pt_error *err);
#endif
