/* GFXReconstruct's replay app, with our layer inside it. */
#ifndef PT_ANDROID_REPLAY_APP_H
#define PT_ANDROID_REPLAY_APP_H
#include "agent/android/packages.h"
#include "agent/gfxr/names.h"
#include "agent/gfxr/replayer.h"

#define PT_REPLAY_APP "com.lunarg.gfxreconstruct.replay" /* it also holds the capture layer */
#define PT_RENDERDOC_LAYER "VK_LAYER_RENDERDOC_Capture"

bool pt_replay_app_find(struct pt_package *out, struct pt_error *err);
/* Adds the words that make `am start` replay that file on the phone. */
bool pt_replay_app_arguments(pt_strings *argv, const char *options, const char *path);

/* As pt_site describes. */
bool pt_replay_app_is_there(struct pt_error *err);
bool pt_replay_app_start(struct pt_replayer *replayer, const struct pt_target *target,
                         const pt_strings *env, struct pt_error *err);
#endif
