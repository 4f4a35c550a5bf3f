/* The one walk through logs, which finds their stages, draws and labels. A stage is a render pass
 * with all its suspended parts, or one command that does work outside a pass. */
#ifndef PT_LAYER_WALK_H
#define PT_LAYER_WALK_H
#include "agent/layer/log/labels.h"
#include "agent/layer/log/log.h"
#include "agent/layer/objects/render_passes.h"
#include "wire/records.h"

/* What lasts from one buffer of a batch to the next. Set the first two, and leave the rest zero. */
struct pt_log_walk {
    const struct pt_vk_device *device;
    struct pt_region **labels; /* the open ones, which the walk changes; NULL to ignore labels */
    /* Those that hold all the stage's draws so far, since many apps put a pass's label inside it.
     */
    struct pt_region *stage_labels;
    bool has_drawn;
    bool in_pass;   /* also between its suspended parts */
    bool suspends;  /* the part that is open, or was last */
    uint32_t views; /* of the subpass; 0 without multiview */
    const struct pt_render_pass *pass;
    uint32_t subpass;
};

struct pt_cursor {
    const struct pt_command_log *log;
    bool has_details;
    const struct pt_log_entry *next;
    size_t in_outline, secondaries;
    uint32_t draws;
};

struct pt_step {
    const struct pt_log_entry *entry; /* NULL for the draws between two entries of an outline */
    enum pt_role role;
    uint32_t draws; /* commands */
    bool begins_stage, ends_stage;
    /* Of PT_ROLE_EXECUTE. The caller walks each of these next. */
    struct pt_command_log *const *secondaries;
    uint32_t secondary_count;
};

/* The details must not be asked of a log with an obstacle. */
static inline struct pt_cursor pt_cursor_of(const struct pt_command_log *log, bool has_details)
{
    return (struct pt_cursor){log, has_details, .next = log->first};
}

/* False at the log's end. The walk is then as it is after the step. */
bool pt_log_walk_next(struct pt_log_walk *walk, struct pt_cursor *cursor, struct pt_step *out);
void pt_log_walk_finish(struct pt_log_walk *walk);

typedef void pt_step_visitor(void *context, const struct pt_log_walk *walk,
                             const struct pt_step *step);
/* Visits each step of a log's outline, and of those of its secondaries. */
void pt_log_walk_outline(struct pt_log_walk *walk, const struct pt_command_log *log,
                         pt_step_visitor *visit, void *context);

/* Of a command that begins a stage. */
enum pt_work_kind pt_stage_kind(const struct pt_log_entry *entry);
#endif
