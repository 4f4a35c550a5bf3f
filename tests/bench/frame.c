/* What a frame profile costs, as ratios from one run. The two sides of each ratio take turns.
 *
 *   bench-frame profile FRAME APP...   a profile of 100 loops over its floor
 *   bench-frame explain FRAME APP...   `explain` on the held frame, in frame times
 *   bench-frame inside FRAME APP...    thumbnails, a stage's picture and its draw counts
 *   bench-frame busy FRAME APP...      the GPU's busy share, from the warm-up to the last loop
 *   bench-frame trial FRAME APP...     a shader's verdict on the held frame, in frame times
 *   bench-frame stamps FRAME APP...    a timed loop over the same loop without stamps
 *   bench-frame timing|plain LOOPS CAPTURE   so many loops, for an instruction counter to watch
 *   bench-frame memory FRAME CAPTURE   the agent's peak memory
 *
 * An APP that starts with "zink" runs on Zink. */
#include "analysis/summary.h"
#include "base/clock.h"
#include "device/runner.h"
#include "tasks/experiments.h"
#include "tasks/session.h"

#include <string.h>

enum {
    ROUNDS = 6,
    LOOPS = 100,
};

static void print_ratio(const char *what, const struct pt_tally *ratios, double target)
{
    struct pt_estimate ratio = pt_tally_estimate(ratios);
    printf("%s: %.3f +- %.3f over %zu rounds; target %.2f: %s\n", what, ratio.mean, ratio.margin,
           ratios->count, target,
           ratio.mean + ratio.margin <= target  ? "met"
           : ratio.mean - ratio.margin > target ? "MISSED"
                                                : "inconclusive");
}

/* ---- Through a session ---- */

static bool see_through(struct pt_session *session, enum pt_task_id task, struct pt_error *err)
{
    while (pt_session_busy(session)) {
        struct pollfd source = pt_session_poll(session);
        poll(&source, 1, -1);
        pt_session_pump(session);
    }
    const struct pt_task_status *status = &pt_session_profile(session)->tasks[task].status;
    return status->state == PT_TASK_DONE || PT_FAIL(err, "%s", status->message);
}

static struct pt_session *make_profile(const struct pt_target *target, uint32_t loops,
                                       struct pt_error *err)
{
    const struct pt_settings settings = {
        .target = *target, .loops = loops, .no_validate = true, .no_capture = true};
    struct pt_session *session = pt_session_start(&settings, "bench.passtime", true, err);
    if (session && see_through(session, PT_TASK_CAPTURE, err) &&
        see_through(session, PT_TASK_TIMING, err))
        return session;
    pt_session_free(session);
    return NULL;
}

/* The profile's samples and warm-ups, which no profile can do without. */
static double least_ns(const struct pt_profile *profile)
{
    double sum_ns = 0;
    PT_EACH (replay, &profile->replays) {
        sum_ns += (double)replay->outcome.warmup_ns;
        PT_EACH (stamps, &replay->stamps)
            sum_ns += replay->job.mode == PT_MODE_TIMING ? (double)stamps->wall_ns : 0;
    }
    return sum_ns;
}

struct plain_run {
    struct pt_runner *runner;
    uint32_t frame;
    uint64_t reached_ns;
};

static void watch_frames(void *context, struct pt_record *record)
{
    struct plain_run *run = context;
    const struct pt_bars *bars = &record->as.bars;
    if (record->type != PT_RECORD_BARS || run->reached_ns || run->frame < bars->first ||
        run->frame - bars->first >= bars->end_ns.count)
        return;
    run->reached_ns = bars->end_ns.items[run->frame - bars->first];
    pt_connection_notify(&run->runner->connection, "finish", NULL, NULL);
}

/* From the app's start to its frame's end, with live bars to tell when that is. NaN on failure. */
static double plain_run_ns(const struct pt_target *target, struct pt_error *err)
{
    struct pt_runner runner = {0};
    struct plain_run run = {&runner, .frame = target->frame};
    struct pt_target followed = *target;
    followed.frame = 0;
    bool ok = pt_runner_open(&runner, "local", NULL, err) &&
              pt_runner_call(&runner, (struct pt_call){.method = "gpus"}, err);
    const uint64_t start_ns = pt_now_ns();
    const struct pt_call call = {"record", &pt_target_schema, &followed, watch_frames,
                                 .context = &run};
    ok = ok && pt_runner_call(&runner, call, err) &&
         (run.reached_ns > start_ns || PT_FAIL(err, "the app did not reach its frame"));
    pt_runner_free(&runner);
    return ok ? (double)(run.reached_ns - start_ns) : NAN;
}

static bool bench_profile(const struct pt_target *target, struct pt_error *err)
{
    struct pt_tally ratios = {0}, seconds = {0};
    for (int round = 0; round < ROUNDS; round++) {
        const double plain_ns = plain_run_ns(target, err);
        const uint64_t start_ns = pt_now_ns();
        struct pt_session *session = isnan(plain_ns) ? NULL : make_profile(target, LOOPS, err);
        const bool ok = session && pt_session_finish(session, err);
        const double took_ns = (double)(pt_now_ns() - start_ns);
        if (ok)
            pt_tally_add(&ratios, took_ns / (plain_ns + least_ns(pt_session_profile(session))));
        pt_tally_add(&seconds, took_ns / PT_SECOND);
        pt_session_free(session);
        if (!ok)
            return false;
    }
    printf("a profile takes %.2f s; ", seconds.mean);
    print_ratio("over its floor", &ratios, 1.25);
    return true;
}

static const struct pt_stage *costliest_pass(const struct pt_summary *summary)
{
    const struct pt_stage *best = NULL;
    PT_EACH (stage, &summary->stages)
        if (stage->work->draws && (!best || stage->duration.mean > best->duration.mean))
            best = stage;
    return best;
}

static bool bench_explain(const struct pt_target *target, struct pt_error *err)
{
    struct pt_tally ratios = {0};
    struct pt_session *session = make_profile(target, LOOPS / 2, err);
    struct pt_summary *summary = session ? pt_summary_new(pt_session_profile(session)) : NULL;
    const struct pt_stage *pass = summary ? costliest_pass(summary) : NULL;
    bool ok = pass || (session && PT_FAIL(err, "the frame has no pass with draws"));
    for (int round = 0; ok && round < ROUNDS; round++) {
        const uint64_t start_ns = pt_now_ns();
        ok = pt_session_explain(session, pass->work, PT_DEFAULT_ROUNDS, err) &&
             see_through(session, PT_TASK_EXPLAIN, err);
        pt_tally_add(&ratios, (double)(pt_now_ns() - start_ns) / summary->total.mean);
    }
    if (ok) {
        printf("a frame takes %.1f ms; ", summary->total.mean / PT_MS);
        print_ratio("explain / frame", &ratios, 250);
    }
    pt_summary_free(summary);
    pt_session_free(session);
    return ok;
}

/* Each outcome counts from the latest warm-up's start, and a new one would hide an idle stretch. */
static double busy_share(const struct pt_summary *summary)
{
    const struct pt_outcome *last = NULL;
    double frames_ns = 0;
    size_t warmups = 0;
    PT_EACH (replay, &summary->profile->replays) {
        if (replay->task != PT_TASK_TIMING || replay->job.mode != PT_MODE_TIMING)
            continue;
        last = &replay->outcome;
        warmups += last->warmup_speeds.count > 0;
    }
    PT_EACH (sample, &summary->samples)
        frames_ns += sample->total_ns;
    return last && warmups <= 1 ? ((double)last->filled_ns + frames_ns) / (double)last->paced_ns
                                : 0;
}

static bool bench_busy(const struct pt_target *target, struct pt_error *err)
{
    struct pt_tally idle = {0}, frame_ns = {0};
    for (int round = 0; round < ROUNDS; round++) {
        struct pt_session *session = make_profile(target, LOOPS, err);
        struct pt_summary *summary = session ? pt_summary_new(pt_session_profile(session)) : NULL;
        if (summary) {
            pt_tally_add(&idle, 1 - busy_share(summary));
            pt_tally_add(&frame_ns, summary->total.mean);
        }
        pt_summary_free(summary);
        pt_session_free(session);
        if (!summary)
            return false;
    }
    printf("a frame takes %.1f ms; ", frame_ns.mean / PT_MS);
    print_ratio("idle time / all from the warm-up to the last loop", &idle, 0.1);
    return true;
}

/* All of the task Screenshot counts as the cost of thumbnails, though it has the frame's picture
 * too. */
static bool bench_thumbnails(const struct pt_target *target, struct pt_error *err)
{
    struct pt_tally ratios = {0};
    for (int round = 0; round < ROUNDS; round++) {
        const uint64_t start_ns = pt_now_ns();
        struct pt_session *session = make_profile(target, 0, err);
        const bool ok = session && pt_session_finish(session, err);
        const double took_ns = (double)(pt_now_ns() - start_ns);
        if (ok)
            pt_tally_add(&ratios, took_ns / (took_ns - (double)pt_session_profile(session)
                                                           ->tasks[PT_TASK_SCREENSHOT]
                                                           .status.elapsed_ns));
        pt_session_free(session);
        if (!ok)
            return false;
    }
    print_ratio("a profile / the same without pictures", &ratios, 1.15);
    return true;
}

static bool bench_inside(const struct pt_target *target, struct pt_error *err)
{
    struct pt_tally pictures = {0}, draws = {0};
    struct pt_session *session =
        bench_thumbnails(target, err) ? make_profile(target, LOOPS / 2, err) : NULL;
    struct pt_summary *summary = session ? pt_summary_new(pt_session_profile(session)) : NULL;
    const struct pt_stage *pass = summary ? costliest_pass(summary) : NULL;
    bool ok = pass || (session && PT_FAIL(err, "the frame has no pass with draws"));
    for (int round = 0; ok && round < 3 * ROUNDS; round++) {
        const struct pt_picture_wish wish = {
            .work = (uint32_t)(pass->work - summary->profile->works.items)};
        const uint64_t start_ns = pt_now_ns();
        ok = pt_session_fetch_picture(session, wish, err) &&
             see_through(session, PT_TASK_PICTURE, err);
        const uint64_t middle_ns = pt_now_ns();
        ok = ok && pt_session_count_draws(session, pass->work, err) &&
             see_through(session, PT_TASK_DRAWS, err);
        pt_tally_add(&pictures, (double)(middle_ns - start_ns) / summary->total.mean);
        pt_tally_add(&draws, (double)(pt_now_ns() - middle_ns) / summary->total.mean);
    }
    if (ok) {
        printf("  a frame takes %.1f ms; ", summary->total.mean / PT_MS);
        print_ratio("a stage's picture / frame", &pictures, 5);
        print_ratio("  its draw counts / frame", &draws, 5);
    }
    pt_summary_free(summary);
    pt_session_free(session);
    return ok;
}

/* The new shader is a copy of the old. The first round, in which the driver compiles, is left out.
 */
static bool time_trials(struct pt_session *session, const struct pt_pipeline *pipeline,
                        double frame_ns, struct pt_error *err)
{
    struct pt_tally ratios = {0};
    char *id = PT_LAST(&pipeline->shaders)->id;
    bool ok = pt_session_inspect(session, &(pt_strings)PT_VEC_VIEW(&id, 1), &(pt_u32s){0}, err) &&
              see_through(session, PT_TASK_INSPECT, err);
    for (int round = 0; ok && round <= ROUNDS; round++) {
        const uint64_t start_ns = pt_now_ns();
        ok = pt_session_try_shader(session, pipeline->number, id,
                                   pt_shader_facts_code(pt_session_shader_facts(session), id),
                                   err) &&
             see_through(session, PT_TASK_TRIAL, err);
        if (round > 0)
            pt_tally_add(&ratios, (double)(pt_now_ns() - start_ns) / frame_ns);
    }
    if (ok) {
        printf("a frame takes %.1f ms; ", frame_ns / PT_MS);
        print_ratio("a shader's verdict / frame", &ratios, 100);
    }
    return ok;
}

static bool bench_trial(const struct pt_target *target, struct pt_error *err)
{
    struct pt_session *session = make_profile(target, LOOPS / 2, err);
    struct pt_summary *summary = session ? pt_summary_new(pt_session_profile(session)) : NULL;
    const struct pt_stage *pass = summary ? costliest_pass(summary) : NULL;
    const bool ok =
        pass && pass->work->pipelines.count
            ? time_trials(session,
                          pt_profile_pipeline(summary->profile, *PT_LAST(&pass->work->pipelines)),
                          summary->total.mean, err)
            : session && PT_FAIL(err, "the frame has no pass with draws");
    pt_summary_free(summary);
    pt_session_free(session);
    return ok;
}

/* ---- With jobs of its own ---- */

static void keep_wall_time(void *times_ns, struct pt_record *record)
{
    if (record->type == PT_RECORD_STAMPS &&
        !PT_APPEND((pt_doubles *)times_ns, (double)record->as.stamps.wall_ns))
        abort();
}

/* The median time of a loop, for a frame of one segment; NaN on failure. */
static double loop_ns(struct pt_runner *runner, enum pt_mode mode, uint32_t loops,
                      struct pt_error *err)
{
    struct pt_job job = {mode, .unmeasured = 3, .loops = loops};
    pt_doubles times = {0};
    const struct pt_call call = {"run", &pt_job_list_schema, &(struct pt_job_list){{&job, 1, 1}},
                                 keep_wall_time, .context = &times};
    const bool ok = pt_runner_call(runner, call, err) &&
                    ((loops && times.count == loops) || PT_FAIL(err, "it is not one segment"));
    const double time_ns = ok ? pt_median(times.items, times.count) : NAN;
    PT_VEC_FREE(&times);
    return time_ns;
}

static bool bench_stamps(struct pt_runner *runner, struct pt_error *err)
{
    struct pt_tally ratios = {0};
    for (int round = 0; round < 60; round++) {
        double times[2];
        for (int turn = 0; turn < 2; turn++) {
            int side = (turn + round) % 2;
            times[side] = loop_ns(runner, side ? PT_MODE_TIMING : PT_MODE_PLAIN, 15, err);
            if (isnan(times[side]))
                return false;
        }
        pt_tally_add(&ratios, times[1] / times[0]);
    }
    print_ratio("timed loop / loop without stamps", &ratios, 1.03);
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

static bool bench_memory(struct pt_runner *runner, struct pt_error *err)
{
    char worker[32] = "";
    const pid_t agent = runner->connection.link->pid;
    if (isnan(loop_ns(runner, PT_MODE_PLAIN, 1, err)))
        return false;
    if (!pt_file_first_line(pt_path_of("/proc/%d/task/%d/children", agent, agent).text, worker,
                            sizeof worker))
        return PT_FAIL(err, "cannot find the agent's worker");
    double megabytes = peak_mb(agent) + peak_mb(strtol(worker, NULL, 10));
    printf("agent's peak memory, both processes: %.1f MB; target 32: %s\n", megabytes,
           megabytes < 32 ? "met" : "MISSED");
    return true;
}

static bool bench_held(const char *what, struct pt_target target, struct pt_error *err)
{
    const bool counts_loops = strcmp(what, "timing") == 0 || strcmp(what, "plain") == 0;
    const uint32_t loops = target.frame;
    struct pt_runner runner = {0};
    if (strcmp(what, "stamps") != 0)
        target = (struct pt_target){.capture = *target.argv.items,
                                    .frame = counts_loops ? 0 : target.frame};
    target.watchdog_s = 600;
    const struct pt_call hold = {"hold", &pt_hold_request_schema,
                                 .argument = &(struct pt_hold_request){.target = target}};
    bool ok = pt_runner_open(&runner, "local", NULL, err) && pt_runner_call(&runner, hold, err);
    if (ok && counts_loops)
        ok = !isnan(loop_ns(&runner, *what == 't' ? PT_MODE_TIMING : PT_MODE_PLAIN, loops, err));
    else if (ok)
        ok = (target.capture ? bench_memory : bench_stamps)(&runner, err);
    pt_runner_free(&runner);
    return ok;
}

static bool run(const char *what, uint32_t number, pt_strings words, struct pt_error *err)
{
    const bool zink = strcmp(*words.items, "zink") == 0;
    const struct pt_target target = {{words.items + zink, words.count - zink, 0},
                                     .frame = number,
                                     .gl = zink ? PT_GL_ZINK : PT_GL_NONE};
    if (strcmp(what, "profile") == 0)
        return bench_profile(&target, err);
    if (strcmp(what, "inside") == 0)
        return bench_inside(&target, err);
    if (strcmp(what, "busy") == 0)
        return bench_busy(&target, err);
    if (strcmp(what, "trial") == 0)
        return bench_trial(&target, err);
    return strcmp(what, "explain") == 0 ? bench_explain(&target, err)
                                        : bench_held(what, target, err);
}

int main(int argc, char **argv)
{
    struct pt_error err = {
        "usage: bench-frame profile|explain|inside|busy|trial|stamps|timing|plain|memory N ARG..."};
    const bool ok = argc >= 4 && run(argv[1], (uint32_t)strtoul(argv[2], NULL, 10),
                                     (pt_strings){argv + 3, (size_t)argc - 3, 0}, &err);
    if (!ok)
        fprintf(stderr, "bench-frame: %s\n", err.message);
    return !ok;
}
