/* The ADB library from a shell:  adb-tool SERIAL push FILE PATH | pull PATH FILE | run COMMAND */
#include "agent/android/adb/shell.h"
#include "agent/android/adb/sync.h"
#include "base/file.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

static bool save(void *fd, const uint8_t *data, size_t size, struct pt_error *err)
{
    return pt_write_all(*(int *)fd, data, size) || PT_FAIL_ERRNO(err, "cannot write");
}

int main(int argc, char **argv)
{
    struct pt_adb adb = {0};
    struct pt_error err = {"bad arguments"};
    struct pt_adb_command_run run = {0};
    int fd = -1;
    signal(SIGPIPE, SIG_IGN);
    bool ok = argc >= 4 && pt_adb_connect(&adb, argv[1], "adb", &err);
    if (ok && argc == 4) {
        run.command = argv[3];
        ok = pt_adb_run(&adb, &run, &err) && pt_write_all(1, run.output.items, run.output.count);
        fputs(run.errors.message, stderr);
    } else if (ok && strcmp(argv[2], "push") == 0) {
        fd = open(argv[3], O_RDONLY);
        ok = pt_adb_push(&adb, fd, argv[4], &err);
    } else if (ok) {
        fd = open(argv[4], O_WRONLY | O_CREAT | O_TRUNC, 0600);
        ok = pt_adb_pull(&adb, argv[3], save, &fd, &err);
    }
    pt_close(&fd);
    PT_VEC_FREE(&run.output);
    pt_adb_close(&adb);
    if (!ok)
        fprintf(stderr, "%s\n", err.message);
    return ok ? run.status : 255;
}
