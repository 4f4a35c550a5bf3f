/* GFXReconstruct's replay app, with our layer inside it. */
#ifndef PT_ANDROID_REPLAY_APP_H
#define PT_ANDROID_REPLAY_APP_H
#include "agent/android/packages.h"
#include "agent/gfxr/names.h"
#include "agent/gfxr/replay.h"

#define PT_REPLAY_APP "com.lunarg.gfxreconstruct.replay" /* it also holds the capture layer */
#define PT_RENDERDOC_LAYER "VK_LAYER_RENDERDOC_Capture"

bool pt_replay_app_find(struct pt_package *out, struct pt_error *err);
/* Our layer, as built for the phone's processor. */
bool pt_replay_app_find_layer(struct pt_path *out, struct pt_error *err);
/* The package with RenderDoc's layer. */
bool pt_replay_app_find_renderdoc(struct pt_package *out, struct pt_error *err);
/* Adds the words that make `am start` replay that file on the phone. */
bool pt_replay_app_arguments(pt_strings *argv, const char *options, const char *path);

/* Checks that the app and our layer are there, and sets them up. That stays for the next replay,
 * until the changes are taken back. */
bool pt_replay_app_prepare(struct pt_error *err);
/* Runs it to its end. The layer has no socket there, so it does the setup's early jobs, and
 * `reply`, if given, gets the answer. `watch_line` is optional. False if it could not be run, or
 * was cancelled.
 */
bool pt_replay_app_run(struct pt_replay_run *run, struct pt_job_reply *reply,
                       void (*watch_line)(void *context, const char *line), void *context,
                       struct pt_error *err);
#endif
