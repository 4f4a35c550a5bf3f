/* The methods that move captures between the host and the cache. */
#ifndef PT_COMMON_TRANSFER_H
#define PT_COMMON_TRANSFER_H
#include "wire/protocol.h"

bool pt_agent_fetch(const struct pt_transfer *request, struct pt_error *err);
bool pt_agent_store(const struct pt_transfer *request, struct pt_error *err);
#endif
