/* Counts the bytes that the app hands to the GPU. Safe on any thread, without the lock. */
#ifndef PT_LAYER_LIVE_UPLOADS_H
#define PT_LAYER_LIVE_UPLOADS_H
#include "agent/layer/log/command_buffer.h"

/* Adds what the command uploads to its buffer's count. */
void pt_live_uploads_record(struct pt_command_buffer *buffer, const struct pt_log_entry *entry);
void pt_live_uploads_submit(const struct pt_command_buffer *buffer);
/* The bytes since the last call. */
uint64_t pt_live_uploads_take(void);

extern const struct pt_hook pt_live_upload_hooks[];
#endif
