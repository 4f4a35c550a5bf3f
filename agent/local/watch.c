#include "agent/local/watch.h"

#include "agent/app/gpus.h"
#include "agent/app/guard.h"
#include "agent/app/input.h"
#include "agent/app/launcher.h"
#include "agent/app/reaper.h"
#include "agent/common/channel.h"
#include "agent/common/folders.h"
#include "agent/common/setup.h"
#include "agent/common/socket.h"
#include "base/clock.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    READS_TO_EMPTY = 64,
};

static const struct pt_turns *turns;

static struct {
    bool is_app; /* else the replayer */
    struct pt_guard guard;
    struct pt_launcher launcher;
    struct pt_app_input input;
    int records, listener;
    struct pt_reader reader;
    struct pt_path trigger;
} local = {.guard.fd = -1, .input.fd = -1, .records = -1, .listener = -1};

void pt_local_take_turns(const struct pt_turns *chosen)
{
    turns = chosen;
}

static bool give_setup(struct pt_setup setup, struct pt_error *err)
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
        (local.records = open(fifo.text, O_RDWR | O_NONBLOCK | O_CLOEXEC)) < 0)
        return PT_FAIL_ERRNO(err, "cannot make %s", fifo.text);
    /* A followed app drops records when it is full, so it gets all the room that it can have. */
    if (setup.live)
        fcntl(local.records, F_SETPIPE_SZ, 1 << 20);
    if (setup.holds && (local.listener = pt_socket_listen(socket.text, err)) < 0)
        return false;
    /* Without one, Wayland's library prints an error that looks like the cause of any failure. */
    setenv("XDG_RUNTIME_DIR", work, 0);
    local.trigger = pt_path_of("%s/trigger", work);
    unlink(local.trigger.text);
    setup.trigger = pt_setup_is_triggered(&setup) ? local.trigger.text : NULL;
    setup.records = fifo.text;
    setup.socket = setup.holds ? socket.text : NULL;
    pt_bytes packed = {0};
    bool ok = (pt_pack_record(&packed, PT_RECORD(SETUP, .setup = setup)) || PT_FAIL_MEMORY(err)) &&
              pt_file_write(file.text, packed.items, packed.count, err) &&
              (setenv(PT_SETUP_VARIABLE, file.text, 1) == 0 || PT_FAIL_MEMORY(err));
    PT_VEC_FREE(&packed);
    return ok;
}

static void take_record(void *context, const struct pt_record *record)
{
    struct pt_watch *watch = context;
    if (record->type == PT_RECORD_HEARTBEAT)
        pt_launcher_note_vulkan(&local.launcher, (pid_t)record->as.heartbeat.pid);
    watch->on_record(watch->context, record);
}

static bool read_records(struct pt_watch *watch)
{
    uint8_t buffer[65536];
    ssize_t got = read(local.records, buffer, sizeof buffer);
    return got > 0 && !*watch->fault.message &&
           pt_reader_feed_records(&local.reader, buffer, (size_t)got, take_record, watch,
                                  &watch->fault);
}

static void read_up_to(struct pt_watch *watch, int most_reads)
{
    for (int reads = most_reads; reads > 0 && pt_program_output_read(&watch->output);)
        reads--;
    for (int reads = most_reads; reads > 0 && read_records(watch);)
        reads--;
}

static void list_sources(void *context, struct pollfd sources[PT_MAX_SOURCES])
{
    const struct pt_watch *watch = context;
    sources[0] = (struct pollfd){watch->output.fd, POLLIN, 0};
    sources[1] = (struct pollfd){local.records, POLLIN, 0};
    sources[2] = (struct pollfd){local.guard.fd, POLLIN, 0};
    sources[3] = pt_app_input_poll(&local.input);
    sources[4] = (struct pollfd){local.listener, POLLIN, 0};
    sources[5] = pt_held_source(&watch->frame);
}

static void accept_callers(struct pt_held_frame *frame)
{
    for (int fd; local.listener >= 0 &&
                 (fd = accept4(local.listener, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC)) >= 0;) {
        struct ucred peer = {0};
        getsockopt(fd, SOL_SOCKET, SO_PEERCRED, &peer, &(socklen_t){sizeof peer});
        pt_held_take_caller(frame, fd, peer.pid);
    }
}

static void attend(void *context)
{
    struct pt_watch *watch = context;
    const bool held_before = pt_held_is_held(&watch->frame);
    accept_callers(&watch->frame);
    pt_held_attend(&watch->frame);
    pt_app_input_attend(&local.input);
    /* What a process wrote before it held its frame, or before it ended, is needed at once. */
    read_up_to(watch, pt_held_is_held(&watch->frame) != held_before ? READS_TO_EMPTY : 1);
    for (struct pt_guard_news news; pt_guard_next(&local.guard, &news);) {
        read_up_to(watch, READS_TO_EMPTY);
        pt_launcher_note_end(&local.launcher, news.pid, news.status);
    }
    if (watch->ended || (local.guard.fd >= 0 && pt_launcher_goes_on(&local.launcher)))
        return;
    read_up_to(watch, READS_TO_EMPTY);
    pt_program_output_end_line(&watch->output);
    watch->ended = true;
    /* A guard that is killed takes the program with it. */
    watch->status = local.launcher.ended ? local.launcher.status : SIGKILL;
}

static void take_notification(void *context, const struct pt_message *notification)
{
    (void)context;
    pt_app_input_take(&local.input, notification);
}

static uint32_t stop_s(void)
{
    const uint32_t asked_s = pt_agent_setup()->stop_s;
    return !local.is_app ? 1 : asked_s ? asked_s : PT_DEFAULT_STOP_S;
}

bool pt_local_start(struct pt_watch *watch, struct pt_spawn spawn, struct pt_setup setup,
                    struct pt_error *err)
{
    if (!give_setup(setup, err))
        return false;
    const int terminal = pt_program_output_open(&watch->output, err);
    if (terminal < 0)
        return false;
    local.is_app = setup.source == PT_SOURCE_APP;
    spawn.streams[0] =
        local.is_app && pt_agent_setup()->gives_input ? pt_app_input_open(&local.input) : -1;
    spawn.streams[1] = spawn.streams[2] = terminal;
    spawn.death_signal = SIGKILL;
    watch->pid = pt_guard_start(&local.guard, &spawn, stop_s(), err);
    local.launcher = (struct pt_launcher){local.guard.pid, .pid = watch->pid};
    close(terminal);
    pt_close(&spawn.streams[0]);
    if (watch->pid > 0)
        pt_channel_set_background(
            (struct pt_background){watch, list_sources, attend, take_notification});
    return watch->pid > 0;
}

/* A held app uses no GPU between requests, and needs no pause. */
static bool pause_if_due(struct pt_watch *watch, struct pt_error *err)
{
    if (!local.is_app || watch->ended || pt_held_is_held(&watch->frame) ||
        !turns->is_kept_in_vain())
        return true;
    const uint64_t since_ns = pt_now_ns();
    pt_descendants_signal(local.guard.pid, SIGSTOP);
    const bool ok = turns->give_way(err);
    if (watch->on_pause)
        watch->on_pause(watch->context, since_ns);
    pt_descendants_signal(local.guard.pid, SIGCONT);
    return ok;
}

bool pt_local_step(struct pt_watch *watch, int wait_ms, struct pt_error *err)
{
    struct pollfd also = {watch->also, POLLIN, 0};
    return pause_if_due(watch, err) && pt_channel_wait(&also, 1, wait_ms, err);
}

bool pt_local_give_trigger(struct pt_error *err)
{
    return pt_file_write(local.trigger.text, "", 0, err);
}

bool pt_local_withdraw_trigger(void)
{
    return unlink(local.trigger.text) == 0;
}

static void tell_of_stopping(const char *news)
{
    pt_channel_send(PT_RECORD(LOG, .log.text = (char *)news));
    pt_channel_send(
        PT_RECORD(PROGRESS, .progress = {(char *)news, .announce = true, .stopping = true}));
}

static void tell_of_kill(const struct pt_watch *watch, const char *name)
{
    struct pt_error news;
    pt_error_set(&news, "%s had not ended %u s after SIGTERM, and was killed. ", name, stop_s());
    pt_error_append(&news,
                    pt_held_is_held(&watch->frame)
                        ? "It stayed paused, because measuring had changed its images or buffers."
                        : "If it needs longer, raise stop_timeout in the configuration.");
    tell_of_stopping(news.message);
}

/* The app may write while it saves, and must not block on that. Its records no longer count. */
static void await_stop(struct pt_watch *watch)
{
    const uint64_t start_ns = pt_now_ns();
    for (uint32_t waited_s = 0; local.guard.fd >= 0;) {
        uint8_t unwanted[65536];
        struct pollfd sources[] = {
            {local.guard.fd, POLLIN, 0}, {watch->output.fd, POLLIN, 0}, {local.records, POLLIN, 0}};
        poll(sources, PT_COUNT(sources), 250);
        pt_program_output_read(&watch->output);
        if (sources[2].revents && read(local.records, unwanted, sizeof unwanted) < 0)
            pt_close(&local.records);
        for (struct pt_guard_news news; pt_guard_next(&local.guard, &news);)
            if (*news.killed && local.is_app)
                tell_of_kill(watch, news.killed);
        if (pt_now_ns() - start_ns < (waited_s + 1) * PT_SECOND)
            continue;
        if (++waited_s == 3 && stop_s() > waited_s)
            tell_of_stopping(
                pt_path_of(
                    "waiting up to %u s for the app to end; press Ctrl-C twice to stop waiting",
                    stop_s())
                    .text);
        pt_channel_send(PT_RECORD(PROGRESS, .progress = {"stopping the app", .stopping = true}));
    }
}

void pt_local_stop(struct pt_watch *watch)
{
    pt_channel_set_background((struct pt_background){0});
    pt_guard_stop(&local.guard);
    pt_close(&local.listener);
    /* An app that catches the signal has to be let go before it can end. One whose contents cannot
     * be put back might save them, and stays held. */
    if (!pt_held_is_held(&watch->frame) || !*watch->frame.record.as.held.incomplete_because)
        pt_held_close(&watch->frame);
    await_stop(watch);
    pt_end_children();
    pt_held_close(&watch->frame);
    pt_app_input_close(&local.input);
    pt_launcher_free(&local.launcher);
    pt_close(&watch->output.fd);
    pt_close(&local.records);
    pt_reader_free(&local.reader);
    local = (__typeof__(local)){.guard.fd = -1, .input.fd = -1, .records = -1, .listener = -1};
}
