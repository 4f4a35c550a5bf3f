/* Why the layer's own work failed. The app's calls go on as they would without the layer. */
#ifndef PT_LAYER_FAILURE_H
#define PT_LAYER_FAILURE_H
#include "base/error.h"

#include <vulkan/vulkan_core.h>

/* Notes the cause for this thread, unless it has one already. Always false. */
bool pt_fail(const char *format, ...) PT_PRINTF(1);
/* Gives this thread's cause and forgets it. It is valid until the thread's next failure. */
const char *pt_failure_take(void);

/* Each is true if all went well, and otherwise notes why not. */
#define PT_ALLOCATED(ok) ((ok) || (pt_fail("out of memory"), false))
#define PT_SUCCEEDS(call) pt_check_result(call, #call)
bool pt_check_result(VkResult result, const char *call);

/* For memory that keeps track of the app. Once some is lacking, no frame can be taken. */
#define PT_TRACKED(ok) ((ok) || (pt_lose_track(), false))
void pt_lose_track(void);
bool pt_has_lost_track(void);
#endif
