/* What a frame profile costs, as ratios from one run. The two sides of each ratio take turns.
 *
 *   bench-frame tasks CAPTURE      the tasks' time over their floor
 *   bench-frame stamps CAPTURE     a timed loop over the same loop without stamps
 *   bench-frame loops CAPTURE timing|plain N    one replay, for an instruction counter to watch
 *   bench-frame memory CAPTURE     the agent's peak memory */
#include "analysis/estimate.h"
#include "base/file.h"
#include "session/session.h"
#include "tests/support/client.h"

#include <stdio.h>
#include <string.h>

static void print_ratio(const char *what, const struct pt_tally *ratios, double target)
{
    struct pt_estimate ratio = pt_tally_estimate(ratios);
    printf("%s: %.3f +- %.3f over %zu rounds; target %.2f: %s\n", what, ratio.mean, ratio.margin,
           ratios->count, target,
           ratio.mean + ratio.margin <= target  ? "met"
           : ratio.mean - ratio.margin > target ? "MISSED"
                                                : "inconclusive");
}

static int by_wall(const void *left, const void *right)
{
    uint64_t a = ((const struct pt_stamps *)left)->wall_ns;
    uint64_t b = ((const struct pt_stamps *)right)->wall_ns;
    return (a > b) - (a < b);
}

/* The median time of a loop, for a frame of one segment; NaN on failure. */
static double loop_ns(struct client *client, enum pt_mode mode, uint32_t loops,
                      struct pt_error *err)
{
    const struct pt_replay *replay =
        client_replay(client, (struct pt_job){mode, .unmeasured = 3, .loops = loops}, err);
    if (!replay || (replay->outcome.segments != 1 && !PT_FAIL(err, "it is not one segment")))
        return NAN;
    qsort(replay->stamps.items, loops, sizeof *replay->stamps.items, by_wall);
    const struct pt_stamps *middle = &replay->stamps.items[loops / 2];
    return (double)middle->wall_ns;
}

static bool bench_stamps(struct client *client, struct pt_error *err)
{
    struct pt_tally ratios = {0};
    for (int round = 0; round < 60; round++) {
        double times[2];
        for (int turn = 0; turn < 2; turn++) {
            int side = (turn + round) % 2;
            times[side] = loop_ns(client, side ? PT_MODE_TIMING : PT_MODE_PLAIN, 15, err);
            if (isnan(times[side]))
                return false;
        }
        pt_tally_add(&ratios, times[1] / times[0]);
    }
    print_ratio("timed loop / loop without stamps", &ratios, 1.03);
    return true;
}

static double over_floor(const struct pt_profile *profile, double replay_ns, double frame_ns)
{
    double tasks_ns = 0, floor_ns = 0;
    for (enum pt_task_id task = PT_TASK_SCREENSHOT; task < PT_TASK_COUNT; task++)
        tasks_ns += (double)profile->tasks[task].status.elapsed_ns;
    PT_EACH (replay, &profile->replays)
        floor_ns += replay_ns + (replay->job.unmeasured + replay->job.loops) * frame_ns +
                    (double)replay->outcome.warmup_ns;
    return tasks_ns / floor_ns;
}

static bool time_tasks(struct client *client, struct pt_tally *ratios, struct pt_error *err)
{
    struct pt_tally plain_ns = {0};
    for (int i = 0; i < 5; i++) {
        const struct pt_replay *plain =
            client_replay(client, (struct pt_job){.mode = PT_MODE_PLAIN}, err);
        if (!plain)
            return false;
        pt_tally_add(&plain_ns, (double)plain->wall_ns);
    }
    double frame_ns = loop_ns(client, PT_MODE_PLAIN, 15, err);
    struct pt_settings settings = {.target.capture = client->profile->capture.path};
    struct pt_session *session =
        isnan(frame_ns) ? NULL : pt_session_start(&settings, "bench.passtime", true, err);
    while (session && pt_session_busy(session)) {
        struct pollfd source = pt_session_poll(session);
        poll(&source, 1, -1);
        pt_session_pump(session);
    }
    bool ok = session && (pt_profile_complete(pt_session_profile(session)) ||
                          PT_FAIL(err, "a task failed; see bench.passtime"));
    if (ok)
        pt_tally_add(ratios, over_floor(pt_session_profile(session), plain_ns.mean, frame_ns));
    pt_session_free(session);
    return ok;
}

static bool bench_tasks(struct client *client, struct pt_error *err)
{
    struct pt_tally ratios = {0};
    /* Or the tasks would wait until the client's agent, now idle, gives up its turn at the GPU. */
    if (!pt_folder_make("own-queue", err) || setenv("PASSTIME_QUEUE_FOLDER", "own-queue", 1) != 0)
        return false;
    for (int round = 0; round < 6; round++)
        if (!time_tasks(client, &ratios, err))
            return false;
    print_ratio("tasks / floor", &ratios, 1.3);
    return true;
}

static double peak_mb(long pid)
{
    pt_bytes status = {0};
    struct pt_error unused;
    const char *line = NULL;
    if (pt_file_read(pt_path_of("/proc/%ld/status", pid).text, 1 << 16, &status, &unused))
        line = strstr((const char *)status.items, "VmHWM:");
    double megabytes = line ? strtod(line + strlen("VmHWM:"), NULL) * 1024 / 1e6 : NAN;
    PT_VEC_FREE(&status);
    return megabytes;
}

static bool bench_memory(struct client *client, struct pt_error *err)
{
    char worker[32] = "";
    pid_t agent = client->link->pid;
    if (!client_replay(client, (struct pt_job){PT_MODE_PLAIN, .picture = PT_PICTURE_PIXELS}, err))
        return false;
    FILE *children = popen(pt_path_of("pgrep -P %d", agent).text, "r");
    bool found = children && fgets(worker, sizeof worker, children);
    if (children)
        pclose(children);
    if (!found)
        return PT_FAIL(err, "cannot find the agent's worker");
    double megabytes = peak_mb(agent) + peak_mb(strtol(worker, NULL, 10));
    printf("agent's peak memory, both processes, with a capture of %.0f MB: %.1f MB; target 32: "
           "%s\n",
           (double)client->profile->capture.bytes / 1e6, megabytes,
           megabytes < 32 ? "met" : "MISSED");
    return true;
}

static bool run(struct client *client, int argc, char **argv, struct pt_error *err)
{
    if (!client_call(client, "capture", &pt_target_schema, &(struct pt_target){.capture = argv[2]},
                     err))
        return false;
    if (strcmp(argv[1], "loops") == 0 && argc == 5)
        return !isnan(loop_ns(client, strcmp(argv[3], "timing") ? PT_MODE_PLAIN : PT_MODE_TIMING,
                              (uint32_t)strtoul(argv[4], NULL, 10), err));
    if (strcmp(argv[1], "stamps") == 0)
        return bench_stamps(client, err);
    return (strcmp(argv[1], "tasks") == 0 ? bench_tasks : bench_memory)(client, err);
}

int main(int argc, char **argv)
{
    struct pt_error err = {"usage: bench-frame tasks|stamps|loops|memory CAPTURE"};
    struct client client = {0};
    bool ok = argc >= 3 && client_open(&client, &err) && run(&client, argc, argv, &err);
    client_close(&client);
    if (!ok)
        fprintf(stderr, "bench-frame: %s\n", err.message);
    return !ok;
}
