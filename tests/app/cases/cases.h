/* The cases. The comment on each lists its stages in order, with labels in quotes and the true
 * input vertices or compute invocations. Every frame that is presented also ends with a transfer,
 * "Show", in a command buffer of its own at the end of the last batch.
 *
 * Repeating a run of submits does the same work again, except in the drift cases. */
#ifndef PT_TEST_APP_CASES_H
#define PT_TEST_APP_CASES_H
#include "tests/app/extension.h"
#include "tests/app/queues.h"
#include "tests/app/stage.h"
#include "tests/app/submit.h"

/* Each file's table ends with an entry that has no name. */
extern const struct app_case entry_point_cases[];
extern const struct app_case label_cases[];
extern const struct app_case structure_cases[];
extern const struct app_case wait_cases[];
extern const struct app_case query_cases[];
extern const struct app_case layout_cases[];
extern const struct app_case drift_cases[];
extern const struct app_case load_cases[];
extern const struct app_case failure_cases[];
extern const struct app_case mapped_cases[];
extern const struct app_case cause_cases[];
extern const struct app_case scale_cases[];
extern const struct app_case picture_cases[];
extern const struct app_case ownership_cases[];
extern const struct app_case address_cases[];
extern const struct app_case descriptor_cases[];
extern const struct app_case generated_cases[];
extern const struct app_case host_copy_cases[];
extern const struct app_case local_read_cases[];
extern const struct app_case mesh_cases[];
extern const struct app_case micromap_cases[];
extern const struct app_case ray_cases[];
extern const struct app_case shader_object_cases[];
#endif
