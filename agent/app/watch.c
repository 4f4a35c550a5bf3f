#include "agent/app/watch.h"

#include "agent/app/gpus.h"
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

void pt_watch_take_turns(const struct pt_turns *chosen)
{
    turns = chosen;
}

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
    if (setup.holds && (watch->frame.listener = pt_socket_listen(socket.text, err)) < 0)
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

static void take_record(void *context, const struct pt_record *record)
{
    struct pt_watch *watch = context;
    if (record->type == PT_RECORD_HEARTBEAT)
        pt_launcher_note_vulkan(&watch->launcher, (pid_t)record->as.heartbeat.pid);
    watch->on_record(watch->context, record);
}

static bool read_records(struct pt_watch *watch)
{
    uint8_t buffer[65536];
    ssize_t got = read(watch->records, buffer, sizeof buffer);
    return got > 0 && !*watch->fault.message &&
           pt_reader_feed_records(&watch->reader, buffer, (size_t)got, take_record, watch,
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
    sources[1] = (struct pollfd){watch->records, POLLIN, 0};
    sources[2] = (struct pollfd){watch->guard.fd, POLLIN, 0};
    sources[3] = pt_app_input_poll(&watch->input);
    pt_held_list_sources(&watch->frame, &sources[4]);
}

static void attend(void *context)
{
    struct pt_watch *watch = context;
    const bool held_before = pt_held_is_held(&watch->frame);
    pt_held_attend(&watch->frame);
    pt_app_input_attend(&watch->input);
    /* What a process wrote before it held its frame, or before it ended, is needed at once. */
    read_up_to(watch, pt_held_is_held(&watch->frame) != held_before ? READS_TO_EMPTY : 1);
    for (struct pt_guard_news news; pt_guard_next(&watch->guard, &news);) {
        read_up_to(watch, READS_TO_EMPTY);
        pt_launcher_note_end(&watch->launcher, news.pid, news.status);
    }
    if (watch->ended || (watch->guard.fd >= 0 && pt_launcher_goes_on(&watch->launcher)))
        return;
    read_up_to(watch, READS_TO_EMPTY);
    pt_program_output_end_line(&watch->output);
    watch->ended = true;
    /* A guard that is killed takes the program with it. */
    watch->status = watch->launcher.ended ? watch->launcher.status : SIGKILL;
}

static void take_notification(void *context, const struct pt_message *notification)
{
    pt_app_input_take(&((struct pt_watch *)context)->input, notification);
}

struct pt_watch pt_watch_of(void *context, void (*on_record)(void *, const struct pt_record *))
{
    return (struct pt_watch){
        context,        on_record,       .also = -1,    .guard.fd = -1,
        .input.fd = -1, .output.fd = -1, .records = -1, .frame = PT_NO_HELD_FRAME};
}

static uint32_t stop_s(const struct pt_watch *watch)
{
    const uint32_t asked_s = pt_agent_setup()->stop_s;
    return !watch->is_app ? 1 : asked_s ? asked_s : PT_DEFAULT_STOP_S;
}

bool pt_watch_start(struct pt_watch *watch, struct pt_spawn spawn, struct pt_setup setup,
                    struct pt_error *err)
{
    if (!give_setup(watch, setup, err))
        return false;
    watch->output.context = watch->context;
    const int terminal = pt_program_output_open(&watch->output, err);
    if (terminal < 0)
        return false;
    watch->is_app = setup.source == PT_SOURCE_APP;
    spawn.streams[0] =
        watch->is_app && pt_agent_setup()->gives_input ? pt_app_input_open(&watch->input) : -1;
    spawn.streams[1] = spawn.streams[2] = terminal;
    spawn.death_signal = SIGKILL;
    watch->pid = pt_guard_start(&watch->guard, &spawn, stop_s(watch), err);
    watch->launcher = (struct pt_launcher){watch->guard.pid, .pid = watch->pid};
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
    if (!watch->is_app || watch->ended || pt_held_is_held(&watch->frame) ||
        !turns->is_kept_in_vain())
        return true;
    const uint64_t since_ns = pt_now_ns();
    pt_descendants_signal(watch->guard.pid, SIGSTOP);
    const bool ok = turns->give_way(err);
    if (watch->on_pause)
        watch->on_pause(watch->context, since_ns);
    pt_descendants_signal(watch->guard.pid, SIGCONT);
    return ok;
}

bool pt_watch_step(struct pt_watch *watch, struct pt_error *err)
{
    struct pollfd also = {watch->also, POLLIN, 0};
    const int wait_ms = watch->wait_ms ? watch->wait_ms : 500;
    return pause_if_due(watch, err) && pt_channel_wait(&also, 1, wait_ms, err) &&
           (!*watch->fault.message || PT_FAIL(err, "%s", watch->fault.message));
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
    pt_error_set(&news, "%s had not ended %u s after SIGTERM, and was killed. ", name,
                 stop_s(watch));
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
    for (uint32_t waited_s = 0; watch->guard.fd >= 0;) {
        uint8_t unwanted[65536];
        struct pollfd sources[] = {{watch->guard.fd, POLLIN, 0},
                                   {watch->output.fd, POLLIN, 0},
                                   {watch->records, POLLIN, 0}};
        poll(sources, PT_COUNT(sources), 250);
        pt_program_output_read(&watch->output);
        if (sources[2].revents && read(watch->records, unwanted, sizeof unwanted) < 0)
            pt_close(&watch->records);
        for (struct pt_guard_news news; pt_guard_next(&watch->guard, &news);)
            if (*news.killed && watch->is_app)
                tell_of_kill(watch, news.killed);
        if (pt_now_ns() - start_ns < (waited_s + 1) * PT_SECOND)
            continue;
        if (++waited_s == 3 && stop_s(watch) > waited_s)
            tell_of_stopping(
                pt_path_of(
                    "waiting up to %u s for the app to end; press Ctrl-C twice to stop waiting",
                    stop_s(watch))
                    .text);
        pt_channel_send(PT_RECORD(PROGRESS, .progress = {"stopping the app", .stopping = true}));
    }
}

void pt_watch_stop(struct pt_watch *watch)
{
    pt_channel_set_background((struct pt_background){0});
    pt_guard_stop(&watch->guard);
    /* An app that catches the signal has to be let go before it can end. One whose contents cannot
     * be put back might save them, and stays held. */
    if (!pt_held_is_held(&watch->frame) || !*watch->frame.record.as.held.incomplete_because)
        pt_held_close(&watch->frame);
    await_stop(watch);
    pt_end_children();
    pt_held_close(&watch->frame);
    pt_app_input_close(&watch->input);
    pt_launcher_free(&watch->launcher);
    pt_close(&watch->output.fd);
    pt_close(&watch->records);
    pt_reader_free(&watch->reader);
}
