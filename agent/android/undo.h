/* Changes to the phone. How to take each back is written down on the phone before it is made, so
 * that the next contact from any machine can do so after a crash or a pulled cable. Whoever has
 * made a change holds the phone, and others wait. All are taken back when a request ends,
 * unless it leaves a program running. */
#ifndef PT_ANDROID_UNDO_H
#define PT_ANDROID_UNDO_H
#include "base/error.h"

/* Waits for the phone, unless we hold it, and takes back what an earlier passtime left. The
 * functions that make a change call it themselves. */
bool pt_undo_begin(struct pt_error *err);
/* Writes down a command of one line that tidies up. Its failure is ignored. The files in our folder
 * (pt_phone_path) need none. */
bool pt_undo_note(struct pt_error *err, const char *format, ...) PT_PRINTF(2);
bool pt_undo_has_note(const char *command);
/* Each quotes its arguments. A setting is a global one. */
bool pt_undo_set_setting(const char *name, const char *value, struct pt_error *err);
bool pt_undo_set_property(const char *name, const char *value, struct pt_error *err);

/* Takes all back, the newest first, and lets go of the phone. It goes on after a cancel. */
bool pt_undo_all(struct pt_error *err);
/* Changes each time that pt_undo_all has had something to do. */
unsigned pt_undo_round(void);
/* At contact: takes back what a passtime left that no longer runs. Sets *found if there was any. */
bool pt_undo_recover(bool *found, struct pt_error *err);
#endif
