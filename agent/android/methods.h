/* The agent's methods on Android. Each blocks, sends its records, and gives up when cancelled. What
 * it has changed through undo.h is taken back afterwards. */
#ifndef PT_ANDROID_METHODS_H
#define PT_ANDROID_METHODS_H
#include "wire/protocol.h"

bool pt_android_programs(struct pt_error *err);
bool pt_android_checks(struct pt_error *err);
bool pt_android_inspect(const struct pt_target *target, struct pt_error *err);
bool pt_android_renderdoc(const struct pt_target *target, struct pt_error *err);
bool pt_android_record(const struct pt_target *target, struct pt_error *err);
bool pt_android_tracks(const struct pt_target *target, struct pt_error *err);
bool pt_android_system(const struct pt_target *target, struct pt_error *err);

/* For validation. Each is true if all is right. Either way, *found says what it saw. */
bool pt_android_check_frames(struct pt_error *found);
bool pt_android_check_tracing(struct pt_error *found);
bool pt_android_check_gpu_sources(struct pt_error *found);

/* Serves the host on our standard streams until it goes, or the phone does. */
bool pt_android_serve(struct pt_error *err);
#endif
