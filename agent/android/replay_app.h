/* GFXReconstruct's replay app, with our layer inside it. */
#ifndef PT_ANDROID_REPLAY_APP_H
#define PT_ANDROID_REPLAY_APP_H
#include "agent/android/packages.h"
#include "agent/common/replay.h"

#define PT_REPLAY_APP "com.lunarg.gfxreconstruct.replay" /* it also holds the capture layer */
#define PT_CAPTURE_LAYER "VK_LAYER_LUNARG_gfxreconstruct"
#define PT_RENDERDOC_LAYER "VK_LAYER_RENDERDOC_Capture"

bool pt_replay_app_find(struct pt_package *out, struct pt_error *err);
/* Our layer, as built for the phone's processor. */
bool pt_replay_app_find_layer(struct pt_path *out, struct pt_error *err);
/* The package with RenderDoc's layer. */
bool pt_replay_app_find_renderdoc(struct pt_package *out, struct pt_error *err);
/* Adds the words that make `am start` replay that file on the phone. */
bool pt_replay_app_arguments(pt_strings *argv, const char *options, const char *path);

/* What it sets up stays for the next replay, until the changes are taken back. */
struct pt_replayer pt_android_replayer(void);
#endif
