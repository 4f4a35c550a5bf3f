/* The layer's job, its lock, and its stream of records. One of each in a process. */
#ifndef PT_LAYER_LAYER_H
#define PT_LAYER_LAYER_H
#include "agent/layer/dispatch.h"
#include "base/error.h"
#include "wire/records.h"

#define PT_KEY(handle) ((uint64_t)(handle)) /* of a non-dispatchable handle, for a map */

/* Read once from the job file. Without one, its mode is PT_MODE_CAPTURE and nothing is sent. */
const struct pt_job *pt_layer_job(void);

static inline bool pt_layer_shows_one_gpu(void)
{
    return pt_layer_job()->gpu_model && *pt_layer_job()->gpu_model;
}

/* PT_LOCKED holds the one recursive lock until the end of the block. It guards all the layer's
 * state, and the queues that the layer submits to. */
bool pt_layer_lock(void);
bool pt_layer_try_lock(void);
void pt_layer_unlock(const bool *held);
#define PT_LOCKED                                                                                  \
    __attribute__((cleanup(pt_layer_unlock), unused)) const bool pt_held = pt_layer_lock()

/* Whether an agent follows this process. */
bool pt_layer_reports(void);
/* Records wait in memory until a flush, so that the agent sleeps while loops are timed. */
void pt_layer_send(const struct pt_record *record);
/* False if they were dropped. For a live job, send no more than PIPE_BUF between two flushes. */
bool pt_layer_flush(void);
/* Tells the agent's watchdog of progress, at most twice a second. */
void pt_layer_pulse(void);
void pt_layer_notice(enum pt_notice_kind kind, const char *format, ...) PT_PRINTF(2);

/* Stops measuring, and says why. Commands still pass through. Always false. */
bool pt_layer_fail(const char *reason);
/* Stops measuring, and asks for a replay in which this recording has no queries. */
void pt_layer_rerun(uint32_t recording);
bool pt_layer_stopped(void);

/* Each is true if all went well, and otherwise stops measuring. */
#define PT_ALLOCATED(ok) ((ok) || (pt_layer_fail("out of memory"), false))
#define PT_SUCCEEDS(call) pt_layer_check(call, #call)
bool pt_layer_check(VkResult result, const char *call);

/* The struct of that type in a pNext chain, or NULL. */
const void *pt_chain_find(const void *chain, VkStructureType type);
/* Answers a two-call enumeration from an array. */
VkResult pt_enumerate(const void *items, size_t count, size_t size, uint32_t *out_count, void *out);
#endif
