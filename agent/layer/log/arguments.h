/* What an entry's arguments say, whichever version of its command it is. */
#ifndef PT_LAYER_ARGUMENTS_H
#define PT_LAYER_ARGUMENTS_H
#include "agent/layer/log/entry.h"

/* Of PT_ROLE_PASS_BEGIN; one of the two infos is NULL. */
struct pt_pass_begin {
    const VkRenderPassBeginInfo *render_pass;
    const VkRenderingInfo *rendering;
    VkExtent2D area;
    bool suspends, resumes;
    VkOffset2D corner;
};

struct pt_pass_begin pt_entry_pass(const struct pt_log_entry *entry);
/* Of that role or PT_ROLE_SUBPASS: whether the primary may hold the subpass's commands itself. */
bool pt_entry_is_inline(const struct pt_log_entry *entry);
const char *pt_entry_label(const struct pt_log_entry *entry); /* of PT_ROLE_LABEL_BEGIN */
bool pt_entry_is_preprocessed(const struct pt_log_entry *entry);
/* Of PT_ROLE_GENERATED: whether the commands can bind other shaders than the buffer has. */
bool pt_entry_generates_binds(const struct pt_log_entry *entry);
enum pt_technique pt_entry_technique(const struct pt_log_entry *entry);

/* Each is NAN where the command does such work, but its arguments do not say how much. */
struct pt_ray_work {
    double launches;   /* invocations of a ray generation shader */
    double primitives; /* that acceleration structures are built or updated from */
};

struct pt_ray_work pt_entry_ray_work(const struct pt_log_entry *entry);
/* Of a draw command. One whose count is in a buffer counts once. */
uint32_t pt_entry_draws(const struct pt_log_entry *entry);

/* Of a stage that is one command. All zeroes where the command does not say. */
struct pt_command_action {
    VkExtent3D size; /* of the first region, or in groups */
    VkDeviceSize bytes;
    VkImage source, target;
    VkBuffer target_buffer;
    const VkImageSubresourceRange *cleared;
    VkImageLayout target_layout;     /* or 0 */
    VkImageSubresourceRange written; /* with that: of the first region */
    VkImageSubresourceRange read;    /* of the source, likewise; no levels if it is not known */
    bool has_more_regions;
};

struct pt_command_action pt_entry_action(const struct pt_log_entry *entry);

struct pt_query_use {
    enum {
        PT_QUERY_NO_USE,
        PT_QUERY_RESET,
        PT_QUERY_BEGIN,
        PT_QUERY_END,
        PT_QUERY_WRITE,
        PT_QUERY_COPY,
    } how;
    VkQueryPool pool;
    uint32_t first, count;
};

/* `views` is the number of views of the pass that it lies in; at least 1. */
struct pt_query_use pt_entry_queries(const struct pt_log_entry *entry, uint32_t views);
#endif
