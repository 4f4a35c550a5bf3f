/* The captures that a device keeps: within a size limit, the least lately used going first. */
#ifndef PT_AGENT_GFXR_CACHE_H
#define PT_AGENT_GFXR_CACHE_H
#include "base/file.h"
#include "wire/protocol.h"

/* The path of a capture: `capture` itself, or else the kept one of that name. */
struct pt_path pt_cache_find(const char *capture);
/* Fails, with the cause, for a path or name of a capture that was kept here and is no more. */
bool pt_cache_is_not_gone(const char *capture, struct pt_error *err);
/* If that capture is kept here, notes its use, and guards it until the agent ends or is asked for
 * the list. */
void pt_cache_use(const char *path);
/* Removes captures until the rest fit the limit. It spares those that are pinned or in use. Call it
 * within a request, since it tells the host. */
void pt_cache_trim(void);

bool pt_agent_captures(const struct pt_cache_request *request, struct pt_error *err);
#endif
