/* What the layer does inside the user's app. */
#ifndef PT_LAYER_IN_APP_H
#define PT_LAYER_IN_APP_H
#include "agent/layer/layer.h"

/* Call it at each present, before passing that on. */
void pt_in_app_present(void);

/* Call it before the loader opens the capture layer. */
void pt_trigger_prepare(void);
/* If the agent asks, has the capture layer take the frame after this present. Needs the lock.
 * True if it did ask. */
bool pt_trigger_serve(void);
#endif
