/* The methods that list the cache's captures, and move them between it and the host. */
#ifndef PT_AGENT_GFXR_TRANSFER_H
#define PT_AGENT_GFXR_TRANSFER_H
#include "agent/common/serve.h"

extern const struct pt_method pt_cache_methods[];

/* Sends a file to the host as data records, with progress. Blocks. */
bool pt_transfer_send_file(const char *path, struct pt_error *err);
#endif
