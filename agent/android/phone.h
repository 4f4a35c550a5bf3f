/* The Android device that this process serves, and commands in its shell. Every call blocks. All
 * text from users and from the phone needs pt_quoted. */
#ifndef PT_ANDROID_PHONE_H
#define PT_ANDROID_PHONE_H
#include "agent/android/adb/shell.h"
#include "agent/android/adb/sync.h"
#include "base/quote.h"

extern struct pt_phone {
    struct pt_adb adb;
    uint32_t api; /* such as 29 for Android 10; 0 if it is no Android */
    char release[32], model[128], abi[32], fingerprint[400];
    char data[256]; /* $ANDROID_DATA, which is /data on a phone */
} pt_phone;

/* Fills in the rest, once `adb` is connected. */
bool pt_phone_identify(struct pt_error *err);

/* A file in our folder on the phone, which exists while pt_undo_begin holds it. Not quoted. */
struct pt_path pt_phone_path(const char *name);

/* Commands that only look give up when the request is cancelled. Each fails, with the command's own
 * error message, unless it exits with 0. */

/* Replaces *out by the output, with an uncounted NUL. The caller frees it, also after a failure. */
bool pt_phone_read(pt_bytes *out, struct pt_error *err, const char *format, ...) PT_PRINTF(3);
/* The output without its last line break. */
bool pt_phone_text(struct pt_path *out, struct pt_error *err, const char *format, ...) PT_PRINTF(3);

/* Commands that change the phone run on through a cancel. One that was abandoned could still take
 * effect after the changes had been taken back. */

bool pt_phone_do(struct pt_error *err, const char *format, ...) PT_PRINTF(2);
bool pt_phone_do_and_read(pt_bytes *out, struct pt_error *err, const char *format, ...)
    PT_PRINTF(3);
/* As pt_adb_run, for a command's status or its input. */
bool pt_phone_run_to_end(struct pt_adb_command_run *run, struct pt_error *err);

/* Makes calls wait as the host's requests should, or else on through a cancel or a signal. */
void pt_phone_set_cancellable(bool cancellable);
#endif
