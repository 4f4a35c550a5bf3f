#include "agent/layer/measure/rerecord.h"

#include "agent/layer/core/lavapipe.h"
#include "agent/layer/measure/experiment.h"
#include "agent/layer/measure/looks.h"

struct player {
    struct pt_variant_recorder recorder;
    const struct pt_log_entry *opener; /* of the open stage, or of its latest part */
    VkCommandBufferSubmitInfo *buffers;
    uint32_t count;
};

static void play_log(struct player *player, const struct pt_command_log *log);

/* A secondary is recorded again for each use, so that each has queries of its own. */
static void execute(struct player *player, const struct pt_step *step)
{
    struct pt_variant_recorder *recorder = &player->recorder;
    VkCommandBuffer outer = recorder->commands;
    /* A subpass may mix its own commands with secondaries, under an extension. */
    const bool was_counting =
        recorder->active[PT_QUERY_STATISTICS].pool || recorder->active[PT_QUERY_OCCLUSION].pool;
    pt_recorder_end_counts(recorder);
    for (uint32_t i = 0; i < step->secondary_count; i++) {
        play_log(player, step->secondaries[i]);
        if (recorder->ok)
            recorder->queue->device->vk->CmdExecuteCommands(outer, 1, &recorder->commands);
    }
    recorder->commands = outer;
    if (was_counting)
        pt_recorder_begin_counts(recorder);
}

static void play_step(struct player *player, struct pt_draw_state *state,
                      const struct pt_step *step)
{
    struct pt_variant_recorder *recorder = &player->recorder;
    const union pt_commands *vk = recorder->queue->device->vk;
    if (step->draws) {
        pt_experiment_play_draw(recorder, state, step->entry);
        recorder->draws++;
        return;
    }
    if (pt_recorder_counts_overdraw(recorder) &&
        pt_overdraw_changes(recorder->queue->device, step, recorder->commands))
        return;
    switch (step->role) {
    case PT_ROLE_STATE:
        pt_experiment_play_state(recorder, state, step->entry);
        break;
    case PT_ROLE_PASS_BEGIN:
    case PT_ROLE_SUBPASS:
    case PT_ROLE_PASS_END:
        pt_recorder_end_counts(recorder);
        if (step->role == PT_ROLE_PASS_BEGIN)
            pt_look_begin_pass(recorder, step);
        else
            pt_entry_play(step->entry, vk, recorder->commands);
        if (recorder->ok && step->role != PT_ROLE_PASS_END && pt_entry_is_inline(step->entry))
            pt_recorder_begin_counts(recorder);
        break;
    case PT_ROLE_LABEL_BEGIN:
    case PT_ROLE_LABEL_END:
        /* A label may span frames, and loops would then leave the queue's labels unbalanced. */
        if (recorder->variant->is_first)
            pt_entry_play(step->entry, vk, recorder->commands);
        break;
    case PT_ROLE_EXECUTE:
        execute(player, step);
        break;
    case PT_ROLE_QUERY:
        pt_recorder_play_query(recorder, step->entry);
        break;
    default:
        if (!pt_experiment_allows(recorder, state, step->entry))
            break;
        /* A driver may trace and build with compute shaders of its own, and count those. */
        if (step->begins_stage && pt_entry_technique(step->entry) != PT_TECHNIQUE_RAYS)
            pt_recorder_begin_counts(recorder);
        pt_entry_play(step->entry, vk, recorder->commands);
        if (step->ends_stage)
            pt_recorder_end_counts(recorder);
    }
}

static void begin_primary(struct pt_variant_recorder *recorder, const struct pt_command_log *log)
{
    const struct pt_variant *variant = recorder->variant;
    if (variant->job->mode == PT_MODE_HARDWARE_BUFFERS &&
        pt_hardware_of(&variant->hardware, recorder->queue->family)->counters.count) {
        if (log->secondaries.count || log->suspends)
            variant->works[recorder->submit].lost[PT_QUERY_HARDWARE] = PT_CANNOT_SPAN;
        else
            pt_recorder_begin_query(recorder, PT_QUERY_HARDWARE);
    }
    if (variant->job->mode == PT_MODE_STATISTICS)
        recorder->ok &= pt_lavapipe_allow_queries(recorder->queue, recorder->commands);
}

static bool continues_pass(const struct pt_command_log *log)
{
    return log->begin.pInheritanceInfo &&
           log->begin.flags & VK_COMMAND_BUFFER_USAGE_RENDER_PASS_CONTINUE_BIT;
}

/* Whether the variant has a step. Its stage, if it begins one, has not been counted yet. */
static bool is_played(const struct pt_variant_recorder *recorder, const struct pt_step *step)
{
    const struct pt_segment *segment = recorder->variant->segment;
    const struct pt_job *job = recorder->variant->job;
    const size_t begun = recorder->next_work + step->begins_stage, lone = segment->lone.stage;
    /* Later shaders would work on the colours that a pass has not written. */
    if (job->experiment == PT_EXPERIMENT_OVERDRAW && segment->first_work + begun > job->work + 1)
        return !step->draws && (step->role < PT_ROLE_GENERATED || step->role > PT_ROLE_RAYS);
    if (segment->lone.played == PT_PLAY_ALL)
        return true;
    if (segment->lone.played == PT_PLAY_UP_TO_PASS && begun <= lone)
        return true;
    if (segment->lone.played == PT_PLAY_PASS &&
        (recorder->stage == lone || (step->begins_stage && begun == lone + 1)))
        return step->role != PT_ROLE_QUERY;
    if (step->secondary_count)
        return !continues_pass(*step->secondaries);
    return begun <= lone && pt_step_sets_state(step);
}

static void play_log(struct player *player, const struct pt_command_log *log)
{
    struct pt_variant_recorder *recorder = &player->recorder;
    VkCommandBufferBeginInfo begin = log->begin;
    begin.flags &= ~(VkFlags)VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT;
    if (continues_pass(log) && pt_recorder_counts_overdraw(recorder))
        recorder->ok &=
            pt_overdraw_inherit(&recorder->variant->overdraw, &recorder->variant->arena, &begin);
    if (!pt_recorder_begin_buffer(recorder, &begin))
        return;
    if (!begin.pInheritanceInfo)
        begin_primary(recorder, log);
    else if (continues_pass(log))
        pt_recorder_begin_counts(recorder);
    const struct pt_known_work *works = recorder->variant->segment->works.items;
    struct pt_draw_state state = {0};
    struct pt_cursor cursor = pt_cursor_of(log, true);
    for (struct pt_step step; recorder->ok && pt_log_walk_next(&recorder->walk, &cursor, &step);) {
        if (!is_played(recorder, &step)) {
            recorder->next_work += step.begins_stage;
            continue;
        }
        if (step.begins_stage)
            pt_recorder_begin_stage(
                recorder, works[recorder->next_work].in_one_piece ? NULL : PT_CANNOT_SPAN);
        if (step.begins_stage || step.role == PT_ROLE_PASS_BEGIN)
            player->opener = step.entry;
        play_step(player, &state, &step);
        if (step.ends_stage) {
            pt_look_after_stage(recorder, player->opener);
            pt_recorder_end_stage(recorder);
        }
    }
    if (recorder->ok)
        pt_recorder_end_buffer(recorder);
}

/* `like` gives it its device mask. */
static void add_buffer(struct player *player, const VkCommandBufferSubmitInfo *like)
{
    player->buffers[player->count] = *like;
    player->buffers[player->count++].commandBuffer = player->recorder.commands;
}

static void add_stamp(struct player *player, const VkCommandBufferSubmitInfo *like, bool is_end)
{
    struct pt_variant_recorder *recorder = &player->recorder;
    if (!pt_job_takes_stamps(recorder->variant->job) ||
        (is_end && recorder->queue->device->is_lavapipe) ||
        !pt_recorder_begin_buffer(recorder, NULL))
        return;
    pt_recorder_stamp(recorder, is_end);
    pt_recorder_end_buffer(recorder);
    add_buffer(player, like);
}

static void ignore_step(void *context, const struct pt_log_walk *walk, const struct pt_step *step)
{
    (void)context, (void)walk, (void)step;
}

/* The app's own buffer, between two of ours. */
static void wrap(struct player *player, const VkCommandBufferSubmitInfo *given,
                 const struct pt_command_log *log)
{
    struct pt_variant_recorder *recorder = &player->recorder;
    if (!recorder->walk.in_pass && pt_recorder_begin_buffer(recorder, NULL)) {
        pt_recorder_begin_stage(recorder, PT_OPAQUE);
        pt_recorder_lose(recorder, PT_QUERY_STATISTICS, PT_OPAQUE);
        pt_recorder_lose(recorder, PT_QUERY_OCCLUSION, PT_OPAQUE);
        recorder->variant->works[recorder->submit].lost[PT_QUERY_HARDWARE] = PT_OPAQUE;
        pt_recorder_end_buffer(recorder);
        add_buffer(player, given);
    }
    player->buffers[player->count++] = *given;
    pt_log_walk_outline(&recorder->walk, log, ignore_step, NULL);
    if (!recorder->walk.in_pass && pt_recorder_begin_buffer(recorder, NULL)) {
        pt_recorder_end_stage(recorder);
        pt_recorder_end_buffer(recorder);
        add_buffer(player, given);
    }
}

bool pt_rerecord(struct pt_variant *variant, const struct pt_batch *batch, size_t *work,
                 VkSubmitInfo2 *info)
{
    const VkCommandBufferSubmitInfo *given = batch->info.pCommandBufferInfos;
    const uint32_t count = batch->info.commandBufferInfoCount;
    if (count == 0)
        return true;
    struct player player = {{variant,
                             batch->queue,
                             {.device = batch->queue->device},
                             *work,
                             *work,
                             *work + 1,
                             .ok = true},
                            .buffers =
                                pt_arena_take(&variant->arena, (3 * count + 2) * sizeof *given)};
    if (!PT_ALLOCATED(player.buffers))
        return false;
    add_stamp(&player, given, false);
    for (uint32_t i = 0; i < count; i++) {
        if (pt_buffer_is_opaque(batch, i)) {
            wrap(&player, &given[i], batch->logs[i]);
        } else {
            play_log(&player, batch->logs[i]);
            add_buffer(&player, &given[i]);
        }
    }
    add_stamp(&player, &given[count - 1], true);
    info->commandBufferInfoCount = player.count;
    info->pCommandBufferInfos = player.buffers;
    *work = player.recorder.next_work;
    return player.recorder.ok;
}
