#include "agent/gfxr/replayer.h"

#include "base/clock.h"

#include <string.h>

static void on_record(void *context, const struct pt_record *record)
{
    struct pt_replayer *replayer = context;
    replayer->progress_ns = pt_now_ns();
    pt_replay_take_record(&replayer->run, record);
}

static void on_line(void *context, const char *line)
{
    struct pt_replayer *replayer = context;
    pt_replay_take_line(&replayer->run, line);
}

/* Loading a large capture is progress too, though the layer sees nothing of it. */
static bool await_frame_or_end(struct pt_replayer *replayer, struct pt_error *err)
{
    struct pt_replay_run *run = &replayer->run;
    struct pt_watch *watch = &replayer->watch;
    struct pt_path counters = pt_path_of("/proc/%d/io", watch->pid);
    char bytes_read[64] = "", before[sizeof bytes_read] = "";
    replayer->progress_ns = pt_now_ns();
    while (!watch->ended && !pt_held_is_held(&watch->frame) && !pt_replay_is_spoilt(run)) {
        if (!pt_watch_step(watch, err))
            return false;
        if (watch->pid > 0 && pt_file_first_line(counters.text, bytes_read, sizeof bytes_read) &&
            strcmp(bytes_read, before) != 0)
            replayer->progress_ns = pt_now_ns();
        memcpy(before, bytes_read, sizeof before);
        run->hung = pt_now_ns() - replayer->progress_ns > run->watchdog_s * PT_SECOND;
    }
    run->ended_well = watch->status == 0;
    pt_error_set(&run->ending, "%s ", pt_site->replayer_name);
    pt_watch_describe_end(watch, &run->ending);
    pt_program_output_quote(&watch->output, &run->quote);
    return true;
}

static void init_watch(struct pt_replayer *replayer)
{
    replayer->watch = pt_watch_of(replayer, on_record);
    replayer->watch.output.on_line = on_line;
    replayer->watch.frame.wanted = true;
}

/* Without early jobs, it is for RenderDoc. */
static bool replay(struct pt_replayer *replayer, const struct pt_target *target,
                   const pt_jobs *early_jobs, const pt_strings *env, struct pt_error *err)
{
    struct pt_replay_file *replay_file = NULL;
    *replayer = (struct pt_replayer){0};
    init_watch(replayer);
    bool ok = pt_site->find_replayer(err) && (replay_file = pt_replay_file_make(target, err));
    while (ok) {
        if (early_jobs)
            pt_replay_init(&replayer->run, replay_file, *early_jobs, target->watchdog_s);
        else
            pt_replay_init_for_renderdoc(&replayer->run, replay_file, target->watchdog_s);
        ok = pt_site->start_replayer(replayer, target, env, err) &&
             await_frame_or_end(replayer, err);
        if (!replayer->run.again)
            break;
        pt_replayer_stop(replayer);
        init_watch(replayer);
    }
    return ok;
}

bool pt_replayer_hold(struct pt_replayer *replayer, const struct pt_target *target,
                      pt_jobs early_jobs, struct pt_error *err)
{
    if (!replay(replayer, target, &early_jobs, &(pt_strings){0}, err))
        return false;
    if (pt_held_is_held(&replayer->watch.frame) && !*replayer->run.failure.message)
        return true;
    pt_replay_explain(&replayer->run, err);
    return false;
}

bool pt_replayer_run_for_renderdoc(struct pt_replayer *replayer, const struct pt_target *target,
                                   const pt_strings *env, struct pt_error *err)
{
    return replay(replayer, target, NULL, env, err);
}

void pt_replayer_stop(struct pt_replayer *replayer)
{
    pt_watch_stop(&replayer->watch);
    pt_replay_free(&replayer->run);
}
