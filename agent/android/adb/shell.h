/* Commands in a device's shell. */
#ifndef PT_ADB_SHELL_H
#define PT_ADB_SHELL_H
#include "agent/android/adb/adb.h"

/* A running command. Without the device's shell_v2, its standard error is lost, its input cannot be
 * ended, and no exit status comes. */
struct pt_adb_shell {
    int fd;
    bool framed;
    struct pt_adb_splitter splitter;
    bool ended;
    int status;             /* -1 unless the device has told it */
    struct pt_error errors; /* the end of its standard error */
};

/* Its output is passed on byte for byte. Close shell->fd to hang up on it. */
bool pt_adb_shell_start(struct pt_adb_shell *shell, const struct pt_adb *adb, const char *command,
                        struct pt_error *err);
/* Appends to *packed what to send on the socket for that input. A size of 0 ends the input. */
bool pt_adb_shell_pack(const struct pt_adb_shell *shell, const void *data, size_t size,
                       pt_bytes *packed);
/* Waits for news, and appends any output. */
bool pt_adb_shell_read(struct pt_adb_shell *shell, pt_bytes *output, struct pt_error *err);

struct pt_adb_command_run {
    const char *command;
    const pt_bytes *input; /* NULL for none; needs shell_v2 */
    /* Gets the output as it comes, and may consume it. NULL keeps all, up to PT_ADB_MAX_OUTPUT. */
    bool (*drain)(void *context, pt_bytes *output, struct pt_error *err);
    void *context;

    pt_bytes output; /* with an uncounted NUL; the caller frees it, also after a failure */
    int status;
    struct pt_error errors; /* without shell_v2, they are in the output */
};

#define PT_ADB_MAX_OUTPUT ((size_t)64 << 20)

/* Runs a command to its end, on any release. False only if that end was not seen. */
bool pt_adb_run(const struct pt_adb *adb, struct pt_adb_command_run *run, struct pt_error *err);
#endif
