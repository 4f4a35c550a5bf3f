/* The captures that a device keeps: within a size limit, the least lately used going first. */
#ifndef PT_AGENT_CACHE_H
#define PT_AGENT_CACHE_H
#include "base/file.h"
#include "wire/protocol.h"

/* The path of a capture: `capture` itself, or else the kept one of that name. */
struct pt_path pt_cache_find(const char *capture);
/* If that capture is kept here, notes its use, and guards it until the next call. */
void pt_cache_use(const char *path);
/* Removes captures until the rest fit the limit. It spares those that are pinned, in use, or made
 * since `since_unix_s`. */
void pt_cache_trim(time_t since_unix_s);

bool pt_agent_captures(const struct pt_cache_request *request, struct pt_error *err);
#endif
