/* Live bars on a phone: from our layer where it can be put into the app, and from Android. */
#ifndef PT_ANDROID_LIVE_H
#define PT_ANDROID_LIVE_H
#include "agent/android/packages.h"
#include "agent/app/app.h"

/* Why our layer cannot follow that app, or NULL. */
bool pt_live_find_obstacle(const struct pt_package *app, const char **obstacle,
                           struct pt_error *err);
/* The method `hold`, for a target with `live`. Without the layer it never holds a frame. */
bool pt_live_hold(struct pt_hold_request *request, struct pt_error *err);

/* Whether an app uses Vulkan is not known before it runs, so Android is asked beside the layer. */
bool pt_live_ask_beside(struct pt_app *app, const struct pt_package *package, struct pt_error *err);
/* These do nothing before that. */
bool pt_live_step_beside(struct pt_error *err);
void pt_live_stop_beside(void);
#endif
