/* GFXReconstruct's capture layer on this machine, as pt_site describes. */
#ifndef PT_LOCAL_CAPTURE_H
#define PT_LOCAL_CAPTURE_H
#include "agent/gfxr/capture.h"

bool pt_local_prepare_capture(struct pt_capturing *capturing, const struct pt_app *app,
                              struct pt_launch *launch);
void pt_local_explain_no_capture(const struct pt_app *app, struct pt_error *why);
#endif
