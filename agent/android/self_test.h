/* Tries the replay app, and each layer in it, on a capture that only makes and ends an instance.
 * Each is true if all is right. Either way, *found says what it saw. */
#ifndef PT_ANDROID_SELF_TEST_H
#define PT_ANDROID_SELF_TEST_H
#include "base/error.h"

bool pt_self_test_layer_in_app(struct pt_error *found);
bool pt_self_test_capture(struct pt_error *found);
bool pt_self_test_trigger(struct pt_error *found);
/* `package` is a side-loaded ANGLE, or "" for the system's. */
bool pt_self_test_angle(const char *package, struct pt_error *found);
bool pt_self_test_renderdoc(struct pt_error *found);
#endif
