#include "shader/tool.h"

#include "base/clock.h"
#include "base/process.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    PATIENCE_S = 10, /* less than a remote agent waits for us */
    MOST_MIB = 16,
};

/* False once the pipe has ended. */
static bool receive(int fd, pt_bytes *into, bool *overflows)
{
    uint8_t buffer[65536];
    const ssize_t got = read(fd, buffer, sizeof buffer);
    if (got <= 0)
        return got < 0 && errno == EINTR;
    *overflows |=
        into->count + (size_t)got > MOST_MIB << 20 || !pt_bytes_append(into, buffer, (size_t)got);
    return true;
}

static bool collect(const char *name, int output, int errors, struct pt_tool_result *out,
                    struct pt_error *err)
{
    struct pollfd pipes[] = {{output, POLLIN, 0}, {errors, POLLIN, 0}};
    pt_bytes *const texts[] = {&out->output, &out->errors};
    const uint64_t due_ns = pt_now_ns() + PATIENCE_S * PT_SECOND;
    bool overflows = false;
    while (pipes[0].fd >= 0 || pipes[1].fd >= 0) {
        if (overflows)
            return PT_FAIL(err, "%s wrote more than the limit of %d MiB", name, MOST_MIB);
        if (!pt_ms_until(due_ns))
            return PT_FAIL(err, "%s did not finish in %d s", name, PATIENCE_S);
        const int ready = poll(pipes, PT_COUNT(pipes), pt_ms_until(due_ns));
        for (size_t i = 0; ready > 0 && i < PT_COUNT(pipes); i++)
            if (pipes[i].revents && !receive(pipes[i].fd, texts[i], &overflows))
                pipes[i].fd = -1;
    }
    for (size_t i = 0; i < PT_COUNT(texts); i++) {
        if (!pt_bytes_append(texts[i], "", 1))
            return PT_FAIL_MEMORY(err);
        texts[i]->count--;
    }
    return true;
}

/* `ok` says whether its output was collected. */
static bool reap(const char *name, pid_t pid, bool ok, struct pt_tool_result *out,
                 struct pt_error *err)
{
    int status = 0;
    if (!ok)
        kill(-pid, SIGKILL);
    while (waitpid(pid, &status, 0) < 0 && errno == EINTR)
        continue;
    out->succeeded = ok && status == 0;
    if (!ok || !WIFSIGNALED(status))
        return ok;
    pt_error_set(err, "%s ", name);
    pt_process_describe_end(status, err);
    return false;
}

bool pt_tool_run(char *const *argv, const char *package, const pt_bytes *input,
                 struct pt_tool_result *out, struct pt_error *err)
{
    int output[2] = {-1, -1}, errors[2] = {-1, -1};
    FILE *file = tmpfile();
    pid_t pid = -1;
    *out = (struct pt_tool_result){0};
    if (!file || !pt_write_all(fileno(file), input->items, input->count) ||
        lseek(fileno(file), 0, SEEK_SET) != 0) {
        pt_error_errno(err, "cannot write a temporary file");
    } else if (pt_socket_pair(output, err) && pt_socket_pair(errors, err)) {
        pid = pt_process_start(&(struct pt_spawn){argv,
                                                  .streams = {fileno(file), output[1], errors[1]},
                                                  .death_signal = SIGKILL},
                               err);
        if (pid < 0 && errno == ENOENT)
            pt_error_set(err, "%s is not installed on this machine; on Debian, install %s", argv[0],
                         package);
    }
    pt_close(&output[1]);
    pt_close(&errors[1]);
    const bool ok =
        pid > 0 && reap(argv[0], pid, collect(argv[0], output[0], errors[0], out, err), out, err);
    pt_close(&output[0]);
    pt_close(&errors[0]);
    if (file)
        fclose(file);
    return ok;
}

void pt_tool_result_free(struct pt_tool_result *result)
{
    PT_VEC_FREE(&result->output);
    PT_VEC_FREE(&result->errors);
}
