/* The checks of `validate --full` that take whole profiles, of the sample and of the test app. */
#ifndef PT_CLI_FULL_VALIDATION_H
#define PT_CLI_FULL_VALIDATION_H
#include "device/checklist.h"

/* Adds them to the list, with its progress on standard error. `settings` name the device and its
 * GPU. *is_wrong is set if a case did not give its known answer. False if it could not finish. */
bool pt_validate_fully(const struct pt_settings *settings, struct pt_checklist *list,
                       bool *is_wrong, struct pt_error *err);
#endif
