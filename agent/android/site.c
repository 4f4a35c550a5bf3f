#include "agent/android/site.h"

#include "agent/android/capture.h"
#include "agent/android/kit.h"
#include "agent/android/layers.h"
#include "agent/android/live.h"
#include "agent/android/replay_app.h"
#include "agent/android/sampling.h"
#include "agent/android/undo.h"
#include "agent/android/watch.h"
#include "agent/common/setup.h"
#include "agent/common/suggestion.h"
#include "agent/live/copied_ring.h"
#include "wire/protocol.h"

/* Made before the program starts, so that no frame is held for it. */
static struct pt_file_hash program_hash;

static bool take_turn(const struct pt_target *target, struct pt_error *err)
{
    (void)target;
    return pt_undo_begin(err);
}

/* Our changes to the phone last as long as the program does. */
static bool yield_turn(void)
{
    return true;
}

static bool start_sample(struct pt_app *app, struct pt_setup setup, struct pt_error *err)
{
    const struct pt_target *target = app->target;
    const struct pt_phone_program sample = {.argv = &target->argv, .env = &target->env};
    struct pt_path file;
    if (target->gl != PT_GL_NONE || *target->cwd || target->for_renderdoc)
        return PT_FAIL(err, "on Android, the sample takes neither --gl, --cwd nor --for-renderdoc");
    return pt_kit_find(PT_SAMPLE_FILE, &file, err) &&
           pt_file_hash_of(file.text, &program_hash, err) &&
           pt_phone_watch_start(&app->watch, &sample, setup, err);
}

static bool start_app(struct pt_app *app, const struct pt_launch *launch, struct pt_setup setup,
                      struct pt_error *err)
{
    const struct pt_target *target = app->target;
    const struct pt_upper_layer *upper = &launch->upper;
    const char *angle = *target->angle ? target->angle : pt_agent_setup()->angle;
    struct pt_package package;
    if (target->sample)
        return start_sample(app, setup, err);
    if (!pt_package_of(target, &package, err))
        return false;
    const char *obstacle = pt_package_obstacle(package.debuggable);
    if (obstacle)
        return PT_FAIL(err, "cannot put a layer into %s: %s. Live bars and system profiles work",
                       package.name, obstacle);
    const struct pt_path layers =
        pt_path_of("%s%s%s" PT_LAYER_NAME, upper->enclosed ? PT_TOP_LAYER_NAME ":" : "",
                   upper->name ? upper->name : "", upper->name ? ":" : "");
    const struct pt_phone_program program = {&package, &target->argv, .layers = layers.text,
                                             upper->package    ? upper->package
                                             : upper->enclosed ? PT_REPLAY_APP
                                                               : ""};
    return (!setup.holds || pt_package_hash(&package, &program_hash, err)) &&
           (!setup.live || !setup.holds || upper->name || pt_live_ask_beside(app, &package, err)) &&
           (target->gl != PT_GL_ANGLE || pt_layers_use_angle(&package, angle, err)) &&
           pt_phone_watch_start(&app->watch, &program, setup, err);
}

static bool step(struct pt_watch *watch, int wait_ms, struct pt_error *err)
{
    return pt_phone_watch_step(watch, wait_ms, err) && pt_live_step_beside(err);
}

static void stop(struct pt_watch *watch)
{
    pt_live_stop_beside();
    pt_phone_watch_stop(watch);
}

static void describe_held(const struct pt_held_frame *frame, struct pt_held *held,
                          struct pt_file_hash *hash)
{
    (void)frame;
    if (held->source == PT_SOURCE_APP)
        *hash = program_hash;
    held->executable = hash->text;
}

static void explain_no_vulkan(const struct pt_app *app, bool stopped, struct pt_error *err)
{
    const struct pt_target *target = app->target;
    pt_error_append(err, stopped ? "had not used Vulkan when it was stopped."
                                 : ", and passtime's layer never reported from it.");
    if (target->sample)
        return;
    if (*target->process)
        pt_error_append(err, " Check that its process %s uses Vulkan.", target->process);
    if (target->gl == PT_GL_NONE)
        pt_suggest(err, (struct pt_suggestion){PT_SETTING_GL, .value = PT_GL_ANGLE},
                   " If it uses OpenGL ES, add --gl angle.");
    pt_error_append(err, " The screen must be on and unlocked, and the app must have 64-bit "
                         "libraries. What Android itself draws of an app's views is not measured.");
}

const struct pt_site pt_phone_site = {
    .take_turn = take_turn,
    .yield_turn = yield_turn,
    .start_app = start_app,
    .start_replayer = pt_replay_app_start,
    .step = step,
    .stop = stop,
    .give_trigger = pt_phone_give_trigger,
    .withdraw_trigger = pt_phone_withdraw_trigger,
    .describe_held = describe_held,
    .explain_no_vulkan = explain_no_vulkan,
    .observer = &pt_phone_sampling,
    .rings = &pt_copied_rings,
    .replayer_name = "the replay app",
    .find_replayer = pt_replay_app_is_there,
    .prepare_capture = pt_capture_prepare,
    .fetch_capture = pt_capture_fetch,
    .explain_no_capture = pt_capture_explain_none,
};
