#include "agent/app/watch.h"

#include "agent/app/gpus.h"
#include "agent/app/reaper.h"
#include "agent/common/channel.h"
#include "agent/common/folders.h"
#include "base/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static bool give_setup(struct pt_watch *watch, struct pt_setup setup, struct pt_error *err)
{
    const char *work = pt_work_folder(err);
    const struct pt_gpu *gpu;
    if (!work || !pt_gpu_chosen(&gpu, err))
        return false;
    setup.gpu_model = gpu ? gpu->model : NULL;
    setup.gpu_serial = gpu ? gpu->serial : NULL;
    struct pt_path fifo = pt_path_of("%s/records", work), file = pt_path_of("%s/setup", work),
                   socket = pt_path_of("%s/socket", work);
    unlink(fifo.text);
    /* Open for writing too, so that it never reads as ended between two writers. */
    if (mkfifo(fifo.text, 0600) != 0 ||
        (watch->records = open(fifo.text, O_RDWR | O_NONBLOCK | O_CLOEXEC)) < 0)
        return PT_FAIL_ERRNO(err, "cannot make %s", fifo.text);
    /* A followed app drops records when it is full, so it gets all the room that it can have. */
    if (setup.live)
        fcntl(watch->records, F_SETPIPE_SZ, 1 << 20);
    if (setup.holds && !pt_held_listen(&watch->frame, socket.text, err))
        return false;
    /* Without one, Wayland's library prints an error that looks like the cause of any failure. */
    setenv("XDG_RUNTIME_DIR", work, 0);
    setup.records = fifo.text;
    setup.socket = setup.holds ? socket.text : NULL;
    pt_bytes packed = {0};
    bool ok = (pt_pack_record(&packed, PT_RECORD(SETUP, .setup = setup)) || PT_FAIL_MEMORY(err)) &&
              pt_file_write(file.text, packed.items, packed.count, err) &&
              (setenv(PT_SETUP_VARIABLE, file.text, 1) == 0 || PT_FAIL_MEMORY(err));
    PT_VEC_FREE(&packed);
    return ok;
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

static bool read_records(struct pt_watch *watch)
{
    uint8_t buffer[65536];
    ssize_t got = read(watch->records, buffer, sizeof buffer);
    return got > 0 && !*watch->fault.message &&
           pt_reader_feed_records(&watch->reader, buffer, (size_t)got, watch->on_record,
                                  watch->context, &watch->fault);
}

static void list_sources(void *context, struct pollfd sources[PT_MAX_SOURCES])
{
    const struct pt_watch *watch = context;
    sources[0] = (struct pollfd){watch->output, POLLIN, 0};
    sources[1] = (struct pollfd){watch->records, POLLIN, 0};
    pt_held_list_sources(&watch->frame, &sources[2]);
}

static void attend(void *context)
{
    enum {
        READS_TO_EMPTY = 64
    };
    struct pt_watch *watch = context;
    const bool held_before = pt_held_is_held(&watch->frame);
    pt_held_attend(&watch->frame);
    if (!watch->reaped)
        watch->reaped = waitpid(watch->pid, &watch->status, WNOHANG) == watch->pid;
    /* What a process wrote before it ended, or before it held its frame, is needed at once. */
    const bool stands = watch->reaped || pt_held_is_held(&watch->frame) != held_before;
    for (int reads = stands ? READS_TO_EMPTY : 1; reads > 0 && read_output(watch);)
        reads--;
    /* A launcher may succeed and leave the app running, which then holds the terminal. */
    watch->ended = watch->reaped && (watch->output < 0 || watch->status != 0);
    if (watch->ended)
        end_line(watch);
    for (int reads = stands ? READS_TO_EMPTY : 1; reads > 0 && read_records(watch);)
        reads--;
}

struct pt_watch pt_watch_of(void *context, void (*on_record)(void *, const struct pt_record *))
{
    return (struct pt_watch){context,      on_record,     .also = -1,
                             .output = -1, .records = -1, .frame = PT_NO_HELD_FRAME};
}

bool pt_watch_start(struct pt_watch *watch, struct pt_spawn spawn, struct pt_setup setup,
                    struct pt_error *err)
{
    if (!give_setup(watch, setup, err))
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
    if (watch->pid > 0)
        pt_channel_set_background((struct pt_background){watch, list_sources, attend});
    return watch->pid > 0;
}

bool pt_watch_step(struct pt_watch *watch, struct pt_error *err)
{
    struct pollfd also = {watch->also, POLLIN, 0};
    const int wait_ms = watch->wait_ms ? watch->wait_ms : 500;
    return pt_channel_wait(&also, 1, wait_ms, err) &&
           (!*watch->fault.message || PT_FAIL(err, "%s", watch->fault.message));
}

void pt_watch_stop(struct pt_watch *watch)
{
    pt_channel_set_background((struct pt_background){0});
    /* An app that catches the signal has to be let go before it can end. One whose contents cannot
     * be put back might save them, and stays held. */
    if (pt_held_is_held(&watch->frame) && !*watch->frame.record.as.held.incomplete_because) {
        pt_signal_children(SIGTERM);
        pt_held_close(&watch->frame);
        pt_end_children(0);
    } else {
        pt_end_children(SIGTERM);
    }
    pt_held_close(&watch->frame);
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
