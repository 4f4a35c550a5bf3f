/* What a job's `look` adds to its variant: copies of the images that stages write. */
#ifndef PT_LAYER_LOOKS_H
#define PT_LAYER_LOOKS_H
#include "agent/layer/measure/recorder.h"

/* For a command of PT_ROLE_PASS_BEGIN. */
void pt_look_begin_pass(struct pt_variant_recorder *recorder, const struct pt_step *step);
/* After a stage's last command. `entry` began it, or a part of its pass. */
void pt_look_after_stage(struct pt_variant_recorder *recorder, const struct pt_log_entry *entry);
#endif
