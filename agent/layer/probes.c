#include "agent/layer/probes.h"

#include "agent/layer/lavapipe.h"
#include "agent/layer/own.h"
#include "agent/layer/queries.h"

static const char cannot_span[] =
    "no hardware counter can span secondary buffers or a suspended pass";

static void lose(struct pt_recording *recording, enum pt_query_kind kind, const char *because)
{
    pt_recording_add(recording, (struct pt_step){PT_STEP_LOST, .lost = {kind, because}});
}

static const char *obstacle(const struct pt_recording *recording, enum pt_query_kind kind)
{
    if (kind == PT_QUERY_TIMESTAMP && !recording->family->properties.timestampValidBits)
        return "its queue has no timestamps";
    if (kind == PT_QUERY_STATISTICS && !recording->device->statistics)
        return "the driver has no pipeline statistics";
    if (kind == PT_QUERY_OCCLUSION && !recording->device->precise_occlusion)
        return "the driver has no precise occlusion queries";
    if (recording->app_active[kind])
        return PT_APP_QUERY_ACTIVE;
    if (recording->bare)
        return recording->is_primary ? cannot_span : "a secondary buffer runs twice in one primary";
    if (!pt_family_resets_queries(recording->family) &&
        (!recording->device->host_reset || recording->simultaneous))
        return "queries cannot be reset for its transfer queue";
    return NULL;
}

static struct pt_query add_probe(struct pt_recording *recording, enum pt_query_kind kind,
                                 uint32_t count, bool is_end)
{
    const char *because = obstacle(recording, kind);
    struct pt_query query =
        because ? (struct pt_query){0} : pt_queries_take(recording, kind, count);
    if (query.pool)
        pt_recording_add(recording,
                         (struct pt_step){PT_STEP_PROBE, .probe = {kind, query, is_end}});
    else
        lose(recording, kind, because ? because : "there are too many queries");
    return query;
}

static void begin_query(struct pt_recording *recording, enum pt_query_kind kind)
{
    /* Inside a multiview pass, a query takes one index for each view. */
    uint32_t views = (uint32_t)__builtin_popcount(recording->view_mask);
    struct pt_query query = add_probe(recording, kind, PT_MAX(views, 1), false);
    recording->active[kind] = query;
    if (query.pool)
        recording->device->vk.CmdBeginQuery(
            recording->handle, query.pool, query.first,
            kind == PT_QUERY_OCCLUSION ? VK_QUERY_CONTROL_PRECISE_BIT : 0);
}

static void end_query(struct pt_recording *recording, enum pt_query_kind kind)
{
    struct pt_query *query = &recording->active[kind];
    if (query->pool)
        recording->device->vk.CmdEndQuery(recording->handle, query->pool, query->first);
    *query = (struct pt_query){0};
}

void pt_probe_give_up(struct pt_recording *recording, enum pt_query_kind kind, const char *because)
{
    if (recording->active[kind].pool)
        lose(recording, kind, because);
    end_query(recording, kind);
}

struct pt_query pt_probe_stamp(struct pt_recording *recording, bool is_end)
{
    if (pt_layer_job()->mode != PT_MODE_TIMING)
        return (struct pt_query){0};
    struct pt_query query = add_probe(recording, PT_QUERY_TIMESTAMP, 1, is_end);
    if (query.pool && recording->device->is_lavapipe)
        pt_lavapipe_write_stamp(recording->device, recording->handle, query);
    else if (query.pool)
        recording->device->vk.CmdWriteTimestamp(recording->handle,
                                                is_end ? VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT
                                                       : VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT,
                                                query.pool, query.first);
    return query;
}

void pt_probe_count_begin(struct pt_recording *recording)
{
    if (pt_layer_job()->mode != PT_MODE_STATISTICS)
        return;
    /* A queue that cannot do a kind of work needs no query to count none of it. */
    if (pt_queries_statistics(recording->family))
        begin_query(recording, PT_QUERY_STATISTICS);
    if (pt_family_can(recording->family, VK_QUEUE_GRAPHICS_BIT))
        begin_query(recording, PT_QUERY_OCCLUSION);
}

void pt_probe_count_end(struct pt_recording *recording)
{
    end_query(recording, PT_QUERY_OCCLUSION);
    end_query(recording, PT_QUERY_STATISTICS);
}

static bool counts_hardware(const struct pt_recording *recording, enum pt_mode mode)
{
    return pt_layer_job()->mode == mode && recording->family->counters.count > 0;
}

void pt_probe_stage_begin(struct pt_recording *recording, struct pt_work stage, bool in_one_piece)
{
    pt_recording_add(recording, (struct pt_step){PT_STEP_STAGE_BEGIN, .stage = stage});
    if (pt_layer_job()->isolate)
        pt_own_barrier(recording->device, recording->handle);
    if (!recording->device->is_lavapipe)
        pt_probe_stamp(recording, false);
    if (!counts_hardware(recording, PT_MODE_HARDWARE))
        return;
    if (!in_one_piece) {
        lose(recording, PT_QUERY_HARDWARE, cannot_span);
        return;
    }
    /* These counters see the whole GPU, so nothing else may run meanwhile. */
    pt_own_barrier(recording->device, recording->handle);
    begin_query(recording, PT_QUERY_HARDWARE);
}

void pt_probe_stage_end(struct pt_recording *recording)
{
    if (counts_hardware(recording, PT_MODE_HARDWARE)) {
        pt_own_barrier(recording->device, recording->handle);
        end_query(recording, PT_QUERY_HARDWARE);
    }
    pt_probe_stamp(recording, true);
    pt_recording_add(recording, (struct pt_step){.type = PT_STEP_STAGE_END});
}

void pt_probe_buffer_begin(struct pt_recording *recording)
{
    if (recording->is_primary && counts_hardware(recording, PT_MODE_HARDWARE_BUFFERS))
        begin_query(recording, PT_QUERY_HARDWARE);
    if (recording->is_primary && pt_layer_job()->mode == PT_MODE_STATISTICS)
        pt_lavapipe_allow_queries(recording);
    if (recording->in_pass)
        pt_probe_count_begin(recording);
}

void pt_probe_buffer_end(struct pt_recording *recording)
{
    pt_probe_count_end(recording);
    end_query(recording, PT_QUERY_HARDWARE);
}
