#include "agent/local/replayer.h"

#include "agent/gfxr/install.h"
#include "agent/local/watch.h"

enum {
    LAST_CALL_OF_0_9 = 0x112b3,
};

bool pt_local_find_replayer(struct pt_error *err)
{
    return pt_find_replayer(&(struct pt_path){""}, err);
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

/* Every replayer ignores a call that is newer than itself, and logs nothing. */
static bool is_too_new(const struct pt_replay_file *replay_file, const struct pt_path *program)
{
    if (replay_file->newest_call <= LAST_CALL_OF_0_9)
        return false;
    const struct pt_replayer_version version = pt_replayer_version(program);
    return version.is_old ||
           (version.header_version && replay_file->needs.header_version > version.header_version);
}

bool pt_local_start_replayer(struct pt_replayer *replayer, const struct pt_target *target,
                             const pt_strings *more, struct pt_error *err)
{
    struct pt_replay_run *run = &replayer->run;
    struct pt_path program;
    if (!pt_find_replayer(&program, err))
        return false;
    if (is_too_new(run->replay_file, &program))
        pt_replay_note_too_new(run);
    char *argv[] = {program.text,
                    "--wsi",
                    "headless",
                    "--log-level",
                    "warning",
                    "-m",
                    run->replay_file->rebind ? "rebind" : "none",
                    run->replay_file->path.text,
                    run->setup.renderdoc ? "--remove-unsupported" : NULL,
                    NULL};
    pt_strings env = {0};
    const bool ok =
        make_environment(target, more, &env, err) &&
        pt_local_start(&replayer->watch, (struct pt_spawn){argv, .env = &env}, run->setup, err);
    pt_strings_free(&env);
    return ok;
}
