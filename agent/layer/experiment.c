#include "agent/layer/pipelines.h"
#include "agent/layer/recording.h"

#include <string.h>

static bool is_dynamic(const VkPipelineDynamicStateCreateInfo *states, VkDynamicState state)
{
    for (uint32_t i = 0; states && i < states->dynamicStateCount; i++)
        if (states->pDynamicStates[i] == state)
            return true;
    return false;
}

static bool add_dynamic_scissor(VkGraphicsPipelineCreateInfo *info,
                                struct pt_dynamic_states *states)
{
    states->info = (VkPipelineDynamicStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO};
    if (info->pDynamicState)
        states->info = *info->pDynamicState;
    if (!PT_RESERVE(&states->list, states->info.dynamicStateCount + 1))
        return false;
    for (uint32_t i = 0; i < states->info.dynamicStateCount; i++)
        states->list.items[i] = states->info.pDynamicStates[i];
    states->list.items[states->info.dynamicStateCount++] = VK_DYNAMIC_STATE_SCISSOR;
    states->info.pDynamicStates = states->list.items;
    info->pDynamicState = &states->info;
    return true;
}

bool pt_experiment_free_scissors(VkGraphicsPipelineCreateInfo *info,
                                 struct pt_dynamic_states *states, struct pt_scissors *out)
{
    const VkPipelineViewportStateCreateInfo *viewports = info->pViewportState;
    if (pt_layer_job()->scissored.count == 0 ||
        (!is_dynamic(info->pDynamicState, VK_DYNAMIC_STATE_RASTERIZER_DISCARD_ENABLE) &&
         info->pRasterizationState && info->pRasterizationState->rasterizerDiscardEnable))
        return true;
    out->count = viewports ? viewports->scissorCount : 0;
    if (out->count > PT_MAX_SCISSORS)
        return pt_layer_fail("a pipeline has more scissors than passtime can change");
    if (is_dynamic(info->pDynamicState, VK_DYNAMIC_STATE_SCISSOR_WITH_COUNT)) {
        out->kind = PT_SCISSORS_WITH_COUNT;
    } else if (is_dynamic(info->pDynamicState, VK_DYNAMIC_STATE_SCISSOR)) {
        out->kind = PT_SCISSORS_DYNAMIC;
    } else if (viewports && out->count && viewports->pScissors) {
        out->areas = calloc(out->count, sizeof *out->areas);
        if (!PT_ALLOCATED(out->areas && add_dynamic_scissor(info, states)))
            return false;
        memcpy(out->areas, viewports->pScissors, out->count * sizeof *out->areas);
        out->kind = PT_SCISSORS_STATIC;
    }
    return true;
}

/* Part of what the app allowed is as valid as all of it. */
static void set_scissors(struct pt_recording *recording, const struct pt_scissors *pipeline,
                         bool shrunk)
{
    const struct pt_device_commands *vk = &recording->device->vk;
    struct pt_scissor_state state = recording->scissors;
    for (uint32_t i = 0; shrunk && i < state.count; i++) {
        VkExtent2D *size = &state.areas[i].extent;
        *size = (VkExtent2D){PT_MIN(size->width, 1), PT_MIN(size->height, 1)};
    }
    if (state.count == 0)
        pt_layer_fail("a draw inherits its scissor, which passtime cannot change");
    else if (pipeline->kind == PT_SCISSORS_WITH_COUNT)
        vk->CmdSetScissorWithCount(recording->handle, state.count, state.areas);
    else
        vk->CmdSetScissor(recording->handle, 0, state.count, state.areas);
    recording->scissors.shrunk = shrunk;
}

static void note_scissors(struct pt_recording *recording, uint32_t first, uint32_t count,
                          const VkRect2D *areas)
{
    struct pt_scissor_state *state = &recording->scissors;
    if (first + count > PT_MAX_SCISSORS)
        return;
    memcpy(&state->areas[first], areas, count * sizeof *areas);
    state->count = PT_MAX(state->count, first + count);
}

void pt_experiment_bind(struct pt_recording *recording, const struct pt_scissors *scissors)
{
    if (scissors->kind != PT_SCISSORS_STATIC)
        return;
    recording->scissors.count = 0;
    note_scissors(recording, 0, scissors->count, scissors->areas);
    set_scissors(recording, scissors, false);
}

static bool names(const pt_draw_runs *runs, uint32_t recording, uint32_t call)
{
    PT_EACH (run, runs)
        if (run->recording == recording && call >= run->first && call - run->first < run->count)
            return true;
    return false;
}

bool pt_experiment_draw(struct pt_recording *recording, uint32_t call)
{
    const struct pt_job *job = pt_layer_job();
    const struct pt_known_pipeline *pipeline =
        recording->pipelines[VK_PIPELINE_BIND_POINT_GRAPHICS];
    bool shrunk = names(&job->scissored, recording->number, call);
    if (shrunk && !pipeline)
        pt_layer_fail("a draw has no pipeline, so passtime cannot change its scissor");
    if (pipeline && pipeline->scissors.kind != PT_SCISSORS_NONE &&
        shrunk != recording->scissors.shrunk)
        set_scissors(recording, &pipeline->scissors, shrunk);
    return !names(&job->skipped, recording->number, call);
}

static VKAPI_ATTR void VKAPI_CALL CmdSetScissor(VkCommandBuffer buffer, uint32_t first,
                                                uint32_t count, const VkRect2D *areas)
{
    PT_RECORDING(buffer);
    struct pt_scissor_state *state = &recording->scissors;
    note_scissors(recording, first, count, areas);
    /* The app may set only some, and the others must not stay small. */
    if (state->shrunk)
        vk->CmdSetScissor(buffer, 0, state->count, state->areas);
    else
        vk->CmdSetScissor(buffer, first, count, areas);
    state->shrunk = false;
}

static VKAPI_ATTR void VKAPI_CALL CmdSetScissorWithCount(VkCommandBuffer buffer, uint32_t count,
                                                         const VkRect2D *areas)
{
    PT_RECORDING(buffer);
    recording->scissors = (struct pt_scissor_state){0};
    note_scissors(recording, 0, count, areas);
    vk->CmdSetScissorWithCount(buffer, count, areas);
}

const struct pt_hook pt_experiment_hooks[] = {
    PT_HOOK(CmdSetScissor), PT_HOOK(CmdSetScissorWithCount), {0}};
