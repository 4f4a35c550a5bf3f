#include "agent/watch.h"

#include "agent/common/channel.h"
#include "agent/common/folders.h"
#include "agent/gpus.h"
#include "agent/janitor.h"
#include "base/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static bool give_job(struct pt_watch *watch, struct pt_job job, struct pt_error *err)
{
    const char *work = pt_work_folder(err);
    const struct pt_gpu *gpu;
    if (!work || !pt_gpu_chosen(&gpu, err))
        return false;
    job.gpu_model = gpu ? gpu->model : NULL;
    job.gpu_serial = gpu ? gpu->serial : NULL;
    struct pt_path fifo = pt_path_of("%s/records", work), file = pt_path_of("%s/job", work);
    unlink(fifo.text);
    /* Open for writing too, so that it never reads as ended between two writers. */
    if (mkfifo(fifo.text, 0600) != 0 ||
        (watch->records = open(fifo.text, O_RDWR | O_NONBLOCK | O_CLOEXEC)) < 0)
        return PT_FAIL_ERRNO(err, "cannot make %s", fifo.text);
    /* A followed app drops records when it is full, so it gets as much room as the system allows.
     */
    if (job.live)
        fcntl(watch->records, F_SETPIPE_SZ, 1 << 20);
    /* Without one, Wayland's library prints an error that looks like the cause of any failure. */
    setenv("XDG_RUNTIME_DIR", work, 0);
    job.records = fifo.text;
    pt_bytes packed = {0};
    bool ok = (pt_pack_record(&packed, PT_RECORD(JOB, .job = job)) || PT_FAIL_MEMORY(err)) &&
              pt_file_write(file.text, packed.items, packed.count, err) &&
              (setenv(PT_JOB_VARIABLE, file.text, 1) == 0 || PT_FAIL_MEMORY(err));
    PT_VEC_FREE(&packed);
    return ok;
}

bool pt_watch_start(struct pt_watch *watch, struct pt_spawn spawn, struct pt_job job,
                    struct pt_error *err)
{
    watch->output = watch->records = -1;
    if (!give_job(watch, job, err))
        return false;
    /* On a terminal, a program writes each line at once. On a pipe, its last words before a crash
     * would be lost in its buffer. */
    int terminal = -1;
    watch->output = posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
    if (watch->output < 0 || unlockpt(watch->output) != 0 ||
        (terminal = open(ptsname(watch->output), O_RDWR | O_NOCTTY | O_CLOEXEC)) < 0)
        return PT_FAIL_ERRNO(err, "cannot open a pseudo-terminal");
    spawn.streams[0] = -1;
    spawn.streams[1] = spawn.streams[2] = terminal;
    spawn.death_signal = SIGKILL;
    watch->pid = pt_process_start(&spawn, err);
    close(terminal);
    return watch->pid > 0;
}

/* Removes the sequences that colour text or move the cursor. */
static void strip_escapes(char *line)
{
    for (char *at; (at = strstr(line, "\033["));) {
        const char *end = at + 2 + strspn(at + 2, "0123456789;?");
        memmove(at, end + (*end != '\0'), strlen(end + (*end != '\0')) + 1);
    }
}

static void end_line(struct pt_watch *watch)
{
    const uint64_t most_each_second = 200;
    strip_escapes(watch->line);
    if (!*watch->line)
        return;
    if (watch->on_line)
        watch->on_line(watch->context, watch->line);
    uint64_t second = pt_now_ns() / PT_SECOND;
    watch->logged = second == watch->log_second ? watch->logged + 1 : 1;
    watch->log_second = second;
    if (watch->logged <= most_each_second)
        pt_channel_send(PT_RECORD(LOG, .log.text = watch->logged < most_each_second
                                                       ? watch->line
                                                       : "(too much output; some is left out)"));
    memcpy(watch->tail[watch->lines++ % PT_TAIL_LINES], watch->line, PT_LINE_BYTES);
    *watch->line = '\0';
}

/* True if there was something to read. */
static bool read_output(struct pt_watch *watch)
{
    char buffer[4096];
    ssize_t got = watch->output >= 0 ? read(watch->output, buffer, sizeof buffer) : 0;
    if (got == 0 || (got < 0 && errno != EAGAIN))
        pt_close(&watch->output);
    size_t length = strlen(watch->line);
    for (ssize_t i = 0; i < got; i++) {
        if (buffer[i] == '\n' || buffer[i] == '\r') {
            end_line(watch);
            length = 0;
        } else if (buffer[i] && length < PT_LINE_BYTES - 1) {
            watch->line[length++] = buffer[i];
            watch->line[length] = '\0';
        }
    }
    return got > 0;
}

static bool read_records(struct pt_watch *watch, struct pt_error *err)
{
    uint8_t buffer[65536];
    ssize_t got = read(watch->records, buffer, sizeof buffer);
    return got <= 0 || pt_reader_feed_records(&watch->reader, buffer, (size_t)got, watch->on_record,
                                              watch->context, err);
}

bool pt_watch_step(struct pt_watch *watch, struct pt_error *err)
{
    struct pollfd sources[] = {
        {watch->output, POLLIN, 0}, {watch->records, POLLIN, 0}, {watch->also, POLLIN, 0}};
    if (!pt_channel_wait(sources, PT_COUNT(sources), watch->wait_ms ? watch->wait_ms : 500, err))
        return false;
    if (!watch->reaped)
        watch->reaped = waitpid(watch->pid, &watch->status, WNOHANG) == watch->pid;
    for (int reads = watch->reaped ? 64 : 1; reads > 0 && read_output(watch);)
        reads--;
    /* A launcher may succeed and leave the app running, which then holds the terminal. */
    watch->ended = watch->reaped && (watch->output < 0 || watch->status != 0);
    if (watch->ended)
        end_line(watch);
    struct pollfd records = {watch->records, POLLIN, 0};
    bool ok = read_records(watch, err);
    while (ok && watch->ended && poll(&records, 1, 0) > 0)
        ok = read_records(watch, err);
    return ok;
}

void pt_watch_stop(struct pt_watch *watch)
{
    pt_end_children();
    pt_close(&watch->output);
    pt_close(&watch->records);
    pt_reader_free(&watch->reader);
}

void pt_watch_quote(const struct pt_watch *watch, struct pt_error *err)
{
    if (watch->lines > 0)
        pt_error_append(err, "\nIts last output:");
    for (size_t i = watch->lines - PT_MIN(watch->lines, PT_TAIL_LINES); i < watch->lines; i++)
        pt_error_append(err, "\n  %.240s", watch->tail[i % PT_TAIL_LINES]);
}
