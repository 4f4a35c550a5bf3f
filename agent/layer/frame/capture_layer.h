/* GFXReconstruct's capture layer, which lies above ours where a capture is being made. */
#ifndef PT_LAYER_CAPTURE_LAYER_H
#define PT_LAYER_CAPTURE_LAYER_H
#include <stdbool.h>

/* Call it when the loader opens our library, which is before it opens the capture layer. */
void pt_capture_layer_prepare(void);
/* Call it once that layer is open, and before it reads its settings in vkCreateInstance. */
void pt_capture_layer_configure(void);
/* The capture layer looks at its trigger when a present has returned, so one that is held from a
 * present to the next is seen exactly once. */
void pt_capture_layer_hold_trigger(bool held);
bool pt_capture_layer_hotkey_is_down(void); /* the answer to its poll */
bool pt_capture_layer_is_loaded(void);

/* For the layer above it, round each of the app's submits. Call it with false as that layer starts.
 */
void pt_capture_layer_mark_submit(bool is_the_apps);
/* Whether this thread's submit is one that the capture layer makes for itself. */
bool pt_capture_layer_submits(void);
#endif
