/* A display for an app that needs a window on a machine that has none. */
#ifndef PT_AGENT_XVFB_H
#define PT_AGENT_XVFB_H
#include "base/error.h"
#include "base/vec.h"

/* Starts Xvfb as a child, waits until it is ready, and adds to `env` what an app needs to use it.
 * It runs until pt_end_children. */
bool pt_xvfb_start(pt_strings *env, struct pt_error *err);
#endif
