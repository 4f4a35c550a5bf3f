/* The operation of each task. Its state is the session's `task`. */
#ifndef PT_TASKS_TASKS_H
#define PT_TASKS_TASKS_H
#include "tasks/internal.h"

/* frame.c */
extern const struct pt_operation_ops pt_capture_task, pt_timing_task, pt_counters_task;
/* One file each. */
extern const struct pt_operation_ops pt_screenshot_task, pt_draws_task, pt_picture_task;
extern const struct pt_operation_ops pt_export_task, pt_explain_task, pt_shaders_task;
extern const struct pt_operation_ops pt_inspect_task, pt_trial_task, pt_hardware_task;
#endif
