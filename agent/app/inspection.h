/* How long an app runs under the validation layer, and whether that was long enough. */
#ifndef PT_APP_INSPECTION_H
#define PT_APP_INSPECTION_H
#include "agent/app/app.h"

/* Whether it has run as long as its target asks, or has ended or stalled. */
bool pt_app_is_inspected(const struct pt_app *app);
bool pt_app_judge_inspection(const struct pt_app *app, struct pt_error *err);
#endif
