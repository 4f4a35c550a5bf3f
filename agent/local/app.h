/* An app on this machine, as pt_site describes. */
#ifndef PT_LOCAL_APP_H
#define PT_LOCAL_APP_H
#include "agent/app/app.h"

bool pt_local_start_app(struct pt_app *app, const struct pt_launch *launch, struct pt_setup setup,
                        struct pt_error *err);
void pt_local_describe_held(const struct pt_held_frame *frame, struct pt_held *held,
                            struct pt_file_hash *hash);
void pt_local_explain_no_vulkan(const struct pt_app *app, bool stopped, struct pt_error *err);
#endif
