/* One recorded command. For each vkCmdFoo, a generated struct pt_CmdFoo starts with a pt_log_entry,
 * and goes on with the arguments under Vulkan's names. */
#ifndef PT_LAYER_ENTRY_H
#define PT_LAYER_ENTRY_H
#include "agent/layer/core/dispatch.h"

struct pt_log_entry {
    enum pt_vk_command command;
    uint32_t draws_before; /* in its buffer; only in an entry of the outline */
    const struct pt_log_entry *next;
};

#include "agent/layer/generated/entries.h"

#define PT_ARGUMENTS(command, entry) ((const struct pt_##command *)(entry))

enum pt_role {
    /* Details, which a thin log lacks: */
    PT_ROLE_STATE,
    PT_ROLE_DRAW,
    /* The outline: */
    PT_ROLE_PASS_BEGIN,
    PT_ROLE_SUBPASS,
    PT_ROLE_PASS_END,
    PT_ROLE_LABEL_BEGIN,
    PT_ROLE_LABEL_END,
    PT_ROLE_EXECUTE,
    PT_ROLE_BARRIER, /* or an event's command */
    PT_ROLE_QUERY,
    /* Each of these is a stage, outside a pass: */
    PT_ROLE_GENERATED,
    PT_ROLE_DISPATCH,
    PT_ROLE_RAYS,
    PT_ROLE_TRANSFER,
    PT_ROLE_OTHER,
};

/* It decides which pipeline statistics apply to a command. */
enum pt_technique {
    PT_TECHNIQUE_CLASSIC,
    PT_TECHNIQUE_MESHES,
    PT_TECHNIQUE_RAYS, /* also the builds and copies of what they traverse */
};

struct pt_command_info {
    const char *name; /* without "vkCmd" */
    enum pt_role role;
    uint16_t size;               /* of its entry */
    uint16_t pool_at;            /* the offset of its VkQueryPool in that; or 0 */
    enum pt_technique technique; /* see pt_entry_technique */
};

extern const struct pt_command_info pt_command_infos[PT_COMMAND_COUNT];

static inline enum pt_role pt_entry_role(const struct pt_log_entry *entry)
{
    return pt_command_infos[entry->command].role;
}

/* Records the command again. */
void pt_entry_play(const struct pt_log_entry *entry, const union pt_commands *vk,
                   VkCommandBuffer handle);
#endif
