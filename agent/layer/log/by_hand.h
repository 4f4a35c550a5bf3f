/* The deep copies whose sizes vk.xml does not give. */
#ifndef PT_LAYER_BY_HAND_H
#define PT_LAYER_BY_HAND_H
#include "agent/layer/log/log.h"

/* Call it when the generated code has copied all the rest of the entry. */
void pt_copy_by_hand(struct pt_arena *arena, struct pt_log_entry *entry);
#endif
