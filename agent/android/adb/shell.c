#include "agent/android/adb/shell.h"

#include "agent/android/adb/io.h"
#include "base/endian.h"
#include "base/file.h"

#include <stdio.h>
#include <string.h>

#define STATUS_MARK "passtime-status="

enum {
    MOST_INPUT_BYTES = 4000, /* in one packet; the buffer of Android 7 holds little more */
};

static bool start(struct pt_adb_shell *shell, const struct pt_adb *adb, const char *before,
                  const char *command, const char *after, struct pt_error *err)
{
    char *service;
    *shell = (struct pt_adb_shell){-1, adb->shell_v2, .status = -1};
    if (asprintf(&service, "%s%s%s", before, command, after) < 0)
        return PT_FAIL_MEMORY(err);
    shell->fd = pt_adb_open(adb, service, err);
    free(service);
    return shell->fd >= 0;
}

bool pt_adb_shell_start(struct pt_adb_shell *shell, const struct pt_adb *adb, const char *command,
                        struct pt_error *err)
{
    return start(shell, adb, adb->shell_v2 ? "shell,v2,raw:" : "exec:exec 2>/dev/null; ", command,
                 "", err);
}

bool pt_adb_shell_pack(const struct pt_adb_shell *shell, const void *data, size_t size,
                       pt_bytes *packed)
{
    if (!shell->framed)
        return pt_bytes_append(packed, data, size);
    size_t done = 0;
    do {
        const size_t piece = PT_MIN(size - done, (size_t)MOST_INPUT_BYTES);
        uint8_t header[PT_ADB_SHELL_HEADER_BYTES] = {size ? PT_ADB_STDIN : PT_ADB_END_STDIN};
        pt_put_u32(header + 1, (uint32_t)piece);
        if (!pt_bytes_append(packed, header, sizeof header) ||
            (piece && !pt_bytes_append(packed, (const uint8_t *)data + done, piece)))
            return false;
        done += piece;
    } while (done < size);
    return true;
}

static void keep_errors(struct pt_error *errors, struct pt_adb_piece piece)
{
    const size_t half = sizeof errors->message / 2, length = strlen(errors->message);
    const size_t taken = PT_MIN(piece.size, half - 1);
    if (length > half)
        memmove(errors->message, errors->message + length - half, half + 1);
    pt_error_append(errors, "%.*s", (int)taken, (const char *)piece.data + piece.size - taken);
}

bool pt_adb_shell_read(struct pt_adb_shell *shell, pt_bytes *output, struct pt_error *err)
{
    uint8_t buffer[1 << 17];
    ssize_t got = pt_adb_receive_some(shell->fd, buffer, sizeof buffer, err);
    shell->ended |= got == 0;
    if (got <= 0)
        return got == 0;
    struct pt_adb_piece rest = {PT_ADB_STDOUT, buffer, (size_t)got}, piece;
    if (!shell->framed)
        return pt_bytes_append(output, rest.data, rest.size) || PT_FAIL_MEMORY(err);
    while (pt_adb_split(&shell->splitter, &rest, &piece)) {
        if (piece.channel == PT_ADB_STDOUT && !pt_bytes_append(output, piece.data, piece.size))
            return PT_FAIL_MEMORY(err);
        if (piece.channel == PT_ADB_STDERR)
            keep_errors(&shell->errors, piece);
        if (piece.channel == PT_ADB_EXIT) {
            shell->status = *piece.data;
            shell->ended = true;
        }
    }
    return true;
}

/* A command that ends without reading its input is no failure of ours. */
static bool give_input(const struct pt_adb_shell *shell, const pt_bytes *input,
                       struct pt_error *err)
{
    pt_bytes packed = {0};
    struct pt_error unused;
    if (!shell->framed)
        return !input || PT_FAIL(err, "its adbd is too old to give a command input");
    bool ok = (!input || !input->count ||
               pt_adb_shell_pack(shell, input->items, input->count, &packed)) &&
              pt_adb_shell_pack(shell, NULL, 0, &packed);
    if (ok)
        pt_adb_send(shell->fd, packed.items, packed.count, &unused);
    PT_VEC_FREE(&packed);
    return ok || PT_FAIL_MEMORY(err);
}

/* An old adbd runs the command on a terminal, which puts CR before each LF, and tells no status. */
static void undo_terminal(struct pt_adb_shell *shell, pt_bytes *output)
{
    size_t kept = 0;
    for (size_t i = 0; i < output->count; i++) {
        while (output->items[i] == '\n' && kept && output->items[kept - 1] == '\r')
            kept--;
        output->items[kept++] = output->items[i];
    }
    output->items[output->count = kept] = '\0';
    char *text = (char *)output->items, *mark = NULL;
    for (char *at = text; (at = strstr(at, STATUS_MARK)); at++)
        mark = at;
    if (mark) {
        shell->status = (uint8_t)strtol(mark + strlen(STATUS_MARK), NULL, 10);
        output->count = (size_t)(mark - text);
        *mark = '\0';
    }
}

bool pt_adb_run(const struct pt_adb *adb, struct pt_adb_command_run *run, struct pt_error *err)
{
    struct pt_adb_shell shell;
    run->output.count = 0;
    bool ok = (adb->shell_v2 ? pt_adb_shell_start(&shell, adb, run->command, err)
                             : start(&shell, adb, "shell:(", run->command,
                                     "\n) </dev/null; echo " STATUS_MARK "$?", err)) &&
              give_input(&shell, run->input, err);
    while (ok && !shell.ended)
        ok = pt_adb_shell_read(&shell, &run->output, err) &&
             (!run->drain || !shell.framed || run->drain(run->context, &run->output, err)) &&
             (run->output.count <= PT_ADB_MAX_OUTPUT ||
              PT_FAIL(err, "it printed more than the limit of %zu MiB", PT_ADB_MAX_OUTPUT >> 20));
    pt_close(&shell.fd);
    if (!ok || !(PT_RESERVE(&run->output, 1) || PT_FAIL_MEMORY(err)))
        return false;
    run->output.items[run->output.count] = '\0';
    if (!shell.framed)
        undo_terminal(&shell, &run->output);
    run->status = shell.status;
    run->errors = shell.errors;
    return (shell.status >= 0 || PT_FAIL(err, "the connection was cut")) &&
           (!run->drain || run->drain(run->context, &run->output, err));
}
