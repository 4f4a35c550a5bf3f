#include "agent/layer/measure/experiment.h"

#include "agent/layer/measure/bindings.h"

static VkPipeline in_place_of(struct pt_variant_recorder *recorder, VkPipeline handle, bool shrinks)
{
    struct pt_segment *segment = recorder->variant->segment;
    recorder->ok = recorder->ok && pt_substitute(&segment->substitutes, segment->device,
                                                 recorder->variant->job, shrinks, &handle);
    return handle;
}

static void note_scissors(struct pt_variant_recorder *recorder, struct pt_draw_state *state,
                          uint32_t first, uint32_t count, const VkRect2D *areas)
{
    if (first + count > PT_MOST_SCISSORS) {
        recorder->ok = pt_fail("a draw has more scissors than passtime can change");
        return;
    }
    memcpy(&state->scissors[first], areas, count * sizeof *areas);
    state->scissor_count = PT_MAX(state->scissor_count, first + count);
}

static void follow_scissors(struct pt_variant_recorder *recorder, struct pt_draw_state *state,
                            const struct pt_log_entry *entry)
{
    if (entry->command == PT_CmdSetScissor) {
        const struct pt_CmdSetScissor *set = (const void *)entry;
        note_scissors(recorder, state, set->firstScissor, set->scissorCount, set->pScissors);
        /* The app may set only some, and the others must not stay small. */
        if (state->is_shrunk)
            recorder->queue->device->vk->CmdSetScissor(recorder->commands, 0, state->scissor_count,
                                                       state->scissors);
        state->is_shrunk = false;
    } else if (entry->command == PT_CmdSetScissorWithCount) {
        const struct pt_CmdSetScissorWithCount *set = (const void *)entry;
        state->scissor_count = 0;
        state->is_shrunk = false;
        note_scissors(recorder, state, 0, set->scissorCount, set->pScissors);
    }
}

void pt_experiment_play_state(struct pt_variant_recorder *recorder, struct pt_draw_state *state,
                              const struct pt_log_entry *entry)
{
    const union pt_commands *vk = recorder->queue->device->vk;
    const VkPipelineBindPoint point = pt_entry_binds_shaders(entry);
    VkPipeline chosen = VK_NULL_HANDLE, bound = VK_NULL_HANDLE;
    if (recorder->variant->job->experiment == PT_EXPERIMENT_SCISSOR)
        follow_scissors(recorder, state, entry);
    if (entry->command == PT_CmdBindPipeline) {
        chosen = PT_ARGUMENTS(CmdBindPipeline, entry)->pipeline;
        bound = in_place_of(recorder, chosen, false);
        if (point != VK_PIPELINE_BIND_POINT_GRAPHICS || !pt_recorder_counts_overdraw(recorder))
            vk->CmdBindPipeline(recorder->commands, point, bound);
    } else {
        pt_entry_play(entry, vk, recorder->commands);
    }
    if (point == VK_PIPELINE_BIND_POINT_GRAPHICS) {
        state->chosen = chosen;
        state->bound = bound;
    } else if (point == VK_PIPELINE_BIND_POINT_COMPUTE) {
        state->has_other_compute = bound != chosen;
    }
}

bool pt_experiment_allows(struct pt_variant_recorder *recorder, const struct pt_draw_state *state,
                          const struct pt_log_entry *entry)
{
    if (pt_entry_role(entry) != PT_ROLE_GENERATED)
        return true;
    const bool is_changed =
        recorder->walk.in_pass ? state->bound != state->chosen : state->has_other_compute;
    if (is_changed ||
        (recorder->variant->job->replacements.count && pt_entry_generates_binds(entry)))
        recorder->ok =
            pt_fail("generated commands name their own pipelines, which passtime cannot change");
    return recorder->ok;
}

static void set_scissors(struct pt_variant_recorder *recorder, struct pt_draw_state *state,
                         bool shrinks)
{
    const struct pt_vk_device *device = recorder->queue->device;
    const struct pt_known_pipeline *pipeline = pt_pipeline_of(device, state->chosen);
    const enum pt_scissors kind = pipeline ? pipeline->scissors : PT_SCISSORS_WITH_COUNT;
    if (kind == PT_SCISSORS_STATIC) {
        VkPipeline wanted = in_place_of(recorder, state->chosen, shrinks);
        if (wanted != state->bound)
            device->vk->CmdBindPipeline(recorder->commands, VK_PIPELINE_BIND_POINT_GRAPHICS,
                                        wanted);
        state->bound = wanted;
    }
    if (kind <= PT_SCISSORS_STATIC || shrinks == state->is_shrunk)
        return;
    VkRect2D areas[PT_MOST_SCISSORS];
    for (uint32_t i = 0; i < state->scissor_count; i++)
        areas[i] = shrinks ? pt_scissor_shrunk(state->scissors[i]) : state->scissors[i];
    if (state->scissor_count == 0)
        recorder->ok = pt_fail("a draw inherits its scissor, which passtime cannot change");
    else if (kind == PT_SCISSORS_WITH_COUNT)
        device->vk->CmdSetScissorWithCount(recorder->commands, state->scissor_count, areas);
    else
        device->vk->CmdSetScissor(recorder->commands, 0, state->scissor_count, areas);
    state->is_shrunk = shrinks;
}

static bool is_left_out(const struct pt_variant_recorder *recorder)
{
    const struct pt_job *job = recorder->variant->job;
    const pt_draw_runs *runs = &recorder->variant->segment->works.items[recorder->stage].runs;
    if (job->experiment == PT_EXPERIMENT_FIRST_DRAWS)
        return recorder->draws >= job->draws;
    if (job->experiment != PT_EXPERIMENT_WITHOUT_PIPELINE)
        return false;
    return pt_draw_runs_find(runs, recorder->draws)->pipeline == job->pipeline;
}

void pt_experiment_play_draw(struct pt_variant_recorder *recorder, struct pt_draw_state *state,
                             const struct pt_log_entry *entry)
{
    const enum pt_experiment experiment = recorder->variant->job->experiment;
    const bool is_target = pt_recorder_is_at_work(recorder);
    const bool is_counted = is_target && experiment == PT_EXPERIMENT_COUNT_DRAWS;
    if (is_target && is_left_out(recorder))
        return;
    if (experiment == PT_EXPERIMENT_SCISSOR)
        set_scissors(recorder, state, is_target);
    if (!pt_experiment_allows(recorder, state, entry))
        return;
    pt_recorder_prepare_draw(recorder, entry);
    if (is_counted)
        pt_recorder_begin_draw_counts(recorder);
    if (pt_recorder_counts_overdraw(recorder))
        recorder->ok &= pt_overdraw_draw(&recorder->variant->overdraw, &recorder->walk,
                                         state->chosen, entry, recorder->commands);
    else
        pt_entry_play(entry, recorder->queue->device->vk, recorder->commands);
    if (is_counted)
        pt_recorder_end_counts(recorder);
}
