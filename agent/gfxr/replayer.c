#include "agent/gfxr/replayer.h"

#include "agent/gfxr/install.h"
#include "base/clock.h"

#include <string.h>

enum {
    LAST_CALL_OF_0_9 = 0x112b3,
};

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

/* The user's settings come first, since they may not undo ours. A fresh process would give memory
 * back to the kernel in every loop, which an app that has run for a while does not. Overlays would
 * add GPU work of their own. */
static bool make_environment(const struct pt_target *target, const pt_strings *more,
                             pt_strings *env, struct pt_error *err)
{
    static const char *const allocator[][2] = {{"MALLOC_TRIM_THRESHOLD_", "1073741824"},
                                               {"MALLOC_MMAP_THRESHOLD_", "33554432"}};
    static const char *const forced[] = {"DISABLE_MANGOHUD=1", "DISABLE_VKBASALT=1", "DISPLAY",
                                         "WAYLAND_DISPLAY"};
    bool ok = true;
    for (size_t i = 0; i < PT_COUNT(allocator); i++)
        ok = ok && (getenv(allocator[i][0]) ||
                    pt_strings_add(env, "%s=%s", allocator[i][0], allocator[i][1]));
    ok = ok && pt_strings_add_all(env, &target->env);
    if (ok && !pt_env_for_implicit_layer(target, PT_CAPTURE_LAYER, env, err))
        return false;
    for (size_t i = 0; i < PT_COUNT(forced); i++)
        ok = ok && pt_strings_add(env, "%s", forced[i]);
    ok = ok && pt_strings_add_all(env, more);
    return ok || PT_FAIL_MEMORY(err);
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
        if (pt_file_first_line(counters.text, bytes_read, sizeof bytes_read) &&
            strcmp(bytes_read, before) != 0)
            replayer->progress_ns = pt_now_ns();
        memcpy(before, bytes_read, sizeof before);
        run->hung = pt_now_ns() - replayer->progress_ns > run->watchdog_s * PT_SECOND;
    }
    run->ended_well = watch->status == 0;
    pt_error_set(&run->ending, "gfxrecon-replay ");
    pt_process_describe_end(watch->status, &run->ending);
    pt_program_output_quote(&watch->output, &run->quote);
    return true;
}

static bool run_once(struct pt_replayer *replayer, struct pt_path *program, const pt_strings *env,
                     struct pt_error *err)
{
    const struct pt_replay_run *run = &replayer->run;
    char *argv[] = {program->text,
                    "--wsi",
                    "headless",
                    "--log-level",
                    "warning",
                    "-m",
                    run->replay_file->rebind ? "rebind" : "none",
                    run->replay_file->path.text,
                    run->setup.renderdoc ? "--remove-unsupported" : NULL,
                    NULL};
    replayer->watch.output.on_line = on_line;
    replayer->watch.frame.wanted = true;
    return pt_watch_start(&replayer->watch, (struct pt_spawn){argv, .env = env}, run->setup, err) &&
           await_frame_or_end(replayer, err);
}

/* Every replayer ignores a call that is newer than itself, and logs nothing. */
static bool is_too_new(const struct pt_replay_file *replay_file, const struct pt_path *program)
{
    if (replay_file->newest_call <= LAST_CALL_OF_0_9)
        return false;
    const struct pt_replayer_version version = pt_replayer_version(program);
    return version.is_old ||
           (version.header_version && replay_file->needs.header_version > version.header_version);
}

/* Without early jobs, it is for RenderDoc. */
static bool replay(struct pt_replayer *replayer, const struct pt_target *target,
                   const pt_jobs *early_jobs, const pt_strings *more, struct pt_error *err)
{
    struct pt_path program;
    struct pt_replay_file *replay_file = NULL;
    pt_strings env = {0};
    *replayer = (struct pt_replayer){.watch = pt_watch_of(replayer, on_record)};
    bool ok = pt_find_replayer(&program, err) && (replay_file = pt_replay_file_make(target, err)) &&
              make_environment(target, more, &env, err);
    const bool too_new = ok && is_too_new(replay_file, &program);
    while (ok) {
        if (early_jobs)
            pt_replay_init(&replayer->run, replay_file, *early_jobs, target->watchdog_s, too_new);
        else
            pt_replay_init_for_renderdoc(&replayer->run, replay_file, target->watchdog_s, too_new);
        ok = run_once(replayer, &program, &env, err);
        if (!replayer->run.again)
            break;
        pt_replayer_stop(replayer);
        replayer->watch = pt_watch_of(replayer, on_record);
    }
    pt_strings_free(&env);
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
