#include "agent/replayer.h"

#include "agent/janitor.h"
#include "agent/tools.h"
#include "agent/watch.h"
#include "base/clock.h"

#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

static struct pt_path program;

static bool check(struct pt_error *err)
{
    return pt_find_replayer(&program, err);
}

/* Version 0.9.18 ignores a call that is newer than itself, and logs nothing. */
static bool drops_call(uint32_t id)
{
    const uint32_t its_last_call = 0x112b3;
    char version[1024] = "";
    struct pt_error unused;
    int ends[2];
    if (id <= its_last_call || pipe2(ends, O_CLOEXEC) != 0)
        return false;
    struct pt_spawn spawn = {.argv = (char *[]){program.text, "--version", NULL},
                             .streams = {-1, ends[1], -1}};
    pt_process_start(&spawn, &unused);
    close(ends[1]);
    struct pollfd output = {ends[0], POLLIN, 0};
    ssize_t got = 1;
    for (size_t length = 0; got > 0 && poll(&output, 1, 5000) > 0; length += (size_t)got)
        got = read(ends[0], version + length, sizeof version - 1 - length);
    close(ends[0]);
    pt_end_children();
    return strstr(version, "Version 0.9.");
}

struct watched {
    struct pt_replay_run *run;
    struct pt_watch watch;
    uint64_t progress_ns;
};

static void on_record(void *context, const struct pt_record *record)
{
    struct watched *watched = context;
    watched->progress_ns = pt_now_ns();
    watched->run->on_record(watched->run->context, record);
}

static void on_line(void *context, const char *line)
{
    const struct watched *watched = context;
    watched->run->on_line(watched->run->context, line);
}

/* Loading a large capture is progress too, though the layer sees nothing of it. */
static bool await_end(struct watched *watched, struct pt_error *err)
{
    struct pt_replay_run *run = watched->run;
    struct pt_path counters = pt_path_of("/proc/%d/io", watched->watch.pid);
    char bytes_read[64] = "", before[sizeof bytes_read] = "";
    watched->progress_ns = pt_now_ns();
    while (!watched->watch.ended && !run->failed && !run->hung) {
        if (!pt_watch_step(&watched->watch, err))
            return false;
        if (pt_file_first_line(counters.text, bytes_read, sizeof bytes_read) &&
            strcmp(bytes_read, before) != 0)
            watched->progress_ns = pt_now_ns();
        memcpy(before, bytes_read, sizeof before);
        run->hung = pt_now_ns() - watched->progress_ns > run->watchdog_s * PT_SECOND;
    }
    return true;
}

static bool run_once(const struct pt_replayer *self, struct pt_replay_run *run,
                     struct pt_error *err)
{
    struct watched watched = {
        run,
        .watch = {.context = &watched, .on_record = on_record, .on_line = on_line, .also = -1}};
    char *argv[] = {program.text,
                    "--wsi",
                    "headless",
                    "--log-level",
                    "warning",
                    "-m",
                    run->marked->rebind ? "rebind" : "none",
                    (char *)run->marked->path.text,
                    run->lenient ? "--remove-unsupported" : NULL,
                    NULL};
    pt_strings env = {0};
    bool ok = pt_env_for_replay(&env, err);
    for (size_t i = 0; ok && self->env && i < self->env->count; i++)
        ok = pt_strings_add(&env, "%s", self->env->items[i]) || PT_FAIL_MEMORY(err);
    if (ok) {
        ok = pt_watch_start(&watched.watch, (struct pt_spawn){argv, .env = &env}, run->job, err) &&
             await_end(&watched, err);
        pt_watch_stop(&watched.watch);
    }
    pt_strings_free(&env);
    run->ended_well = watched.watch.status == 0;
    pt_error_set(&run->ending, "gfxrecon-replay ");
    pt_process_describe_end(watched.watch.status, &run->ending);
    pt_watch_quote(&watched.watch, &run->quote);
    return ok;
}

struct pt_replayer pt_local_replayer(void)
{
    return (struct pt_replayer){check, drops_call, .run = run_once};
}
