#include "agent/layer/log/walk.h"

#include "agent/layer/log/arguments.h"

static bool take_step(struct pt_cursor *cursor, struct pt_step *out)
{
    const struct pt_command_log *log = cursor->log;
    const struct pt_log_entry *entry = cursor->next;
    if (!cursor->has_details) {
        entry =
            cursor->in_outline < log->outline.count ? log->outline.items[cursor->in_outline] : NULL;
        const uint32_t draws = (entry ? entry->draws_before : log->draws) - cursor->draws;
        cursor->draws += draws;
        *out = (struct pt_step){.role = PT_ROLE_DRAW, .draws = draws};
        if (draws)
            return true;
        cursor->in_outline++;
    }
    if (!entry)
        return false;
    cursor->next = entry->next;
    *out = (struct pt_step){.entry = entry, .role = pt_entry_role(entry)};
    out->draws = out->role == PT_ROLE_DRAW;
    return true;
}

static void enter_subpass(struct pt_log_walk *walk, uint32_t subpass)
{
    walk->subpass = subpass;
    walk->views =
        walk->pass ? (uint32_t)__builtin_popcount(walk->pass->subpasses[subpass].view_mask) : 0;
}

static void begin_pass(struct pt_log_walk *walk, struct pt_step *step)
{
    const struct pt_pass_begin begin = pt_entry_pass(step->entry);
    step->begins_stage = !walk->in_pass;
    walk->in_pass = true;
    walk->suspends = begin.suspends;
    walk->pass =
        begin.render_pass ? pt_render_pass_of(walk->device, begin.render_pass->renderPass) : NULL;
    enter_subpass(walk, 0);
    if (begin.rendering)
        walk->views = (uint32_t)__builtin_popcount(begin.rendering->viewMask);
}

static void follow_labels(struct pt_log_walk *walk, const struct pt_step *step)
{
    if (step->role == PT_ROLE_LABEL_BEGIN) {
        pt_region_begin(walk->labels, pt_entry_label(step->entry));
    } else if (step->role == PT_ROLE_LABEL_END) {
        pt_region_end(walk->labels);
    } else if (step->begins_stage || (step->draws && walk->stage_labels != *walk->labels)) {
        pt_region_set(&walk->stage_labels, walk->has_drawn && !step->begins_stage
                                               ? pt_region_common(walk->stage_labels, *walk->labels)
                                               : *walk->labels);
    }
}

bool pt_log_walk_next(struct pt_log_walk *walk, struct pt_cursor *cursor, struct pt_step *out)
{
    if (!take_step(cursor, out))
        return false;
    if (out->role == PT_ROLE_PASS_BEGIN) {
        begin_pass(walk, out);
    } else if (out->role == PT_ROLE_SUBPASS) {
        enter_subpass(walk, walk->subpass + 1);
    } else if (out->role == PT_ROLE_PASS_END) {
        out->ends_stage = walk->in_pass && !walk->suspends;
        walk->in_pass = walk->suspends;
        walk->views = 0;
    } else if (out->role == PT_ROLE_EXECUTE) {
        out->secondaries = cursor->log->secondaries.items + cursor->secondaries;
        out->secondary_count = PT_ARGUMENTS(CmdExecuteCommands, out->entry)->commandBufferCount;
        cursor->secondaries += out->secondary_count;
    } else if (out->role >= PT_ROLE_GENERATED) {
        out->begins_stage = out->ends_stage = !walk->in_pass;
        out->draws = walk->in_pass && out->role == PT_ROLE_GENERATED;
    }
    if (walk->labels)
        follow_labels(walk, out);
    walk->has_drawn = !out->begins_stage && (walk->has_drawn || out->draws);
    return true;
}

void pt_log_walk_finish(struct pt_log_walk *walk)
{
    pt_region_set(&walk->stage_labels, NULL);
}

void pt_log_walk_outline(struct pt_log_walk *walk, const struct pt_command_log *log,
                         pt_step_visitor *visit, void *context)
{
    struct pt_cursor cursor = pt_cursor_of(log, false);
    for (struct pt_step step; pt_log_walk_next(walk, &cursor, &step);) {
        visit(context, walk, &step);
        for (uint32_t i = 0; i < step.secondary_count; i++)
            pt_log_walk_outline(walk, step.secondaries[i], visit, context);
    }
}

enum pt_work_kind pt_stage_kind(const struct pt_log_entry *entry)
{
    switch (pt_entry_role(entry)) {
    case PT_ROLE_PASS_BEGIN:
        return PT_WORK_RENDER;
    case PT_ROLE_DISPATCH:
        return PT_WORK_COMPUTE;
    case PT_ROLE_TRANSFER:
        return PT_WORK_TRANSFER;
    case PT_ROLE_RAYS:
        return PT_WORK_RAYS;
    default:
        return PT_WORK_OTHER;
    }
}
