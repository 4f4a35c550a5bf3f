#include "agent/layer/contents.h"

#include "agent/layer/pipelines.h"
#include "agent/layer/reads.h"

#include <string.h>

void pt_contents_note_use(struct pt_recording *recording, VkPipelineBindPoint point)
{
    if (recording->uses_noted)
        return;
    recording->uses_noted = true;
    if (point <= VK_PIPELINE_BIND_POINT_COMPUTE && recording->pipelines[point])
        pt_recording_add(
            recording, (struct pt_step){PT_STEP_PIPELINE, .pipeline = recording->pipelines[point]});
    pt_reads_add_steps(recording, point);
}

static void add_run(struct pt_measured *stage, const struct pt_queue *queue, struct pt_draws run)
{
    const pt_labels *open = &queue->command_labels;
    run.label = strdup(open->count ? PT_LAST(open)->name : "");
    if (!PT_ALLOCATED(run.label && PT_APPEND(&stage->runs, run)))
        free(run.label);
}

void pt_contents_follow(struct pt_measured *stage, const struct pt_queue *queue,
                        const struct pt_recording *recording, const struct pt_step *step)
{
    struct pt_work *work = &stage->work;
    if (step->type == PT_STEP_PIPELINE) {
        stage->pipeline = step->pipeline->number;
        pt_pipeline_mark_used(step->pipeline);
        pt_numbers_include(&work->pipelines, stage->pipeline);
    } else if (step->type == PT_STEP_BINDING) {
        pt_reads_resolve(queue->device, &step->binding, &work->reads);
    } else if (step->type == PT_STEP_CLEAR) {
        work->clears |= work->kind == PT_WORK_RENDER && work->draws == 0 &&
                        step->cleared.width == work->width &&
                        step->cleared.height == work->height && step->cleared.depth == work->depth;
    } else if (step->type == PT_STEP_DRAWS && pt_layer_job()->survey) {
        add_run(stage, queue,
                (struct pt_draws){recording->number, step->first_call, step->calls,
                                  .pipeline = stage->pipeline});
    }
}

void pt_contents_free(struct pt_measured *stage)
{
    PT_EACH (run, &stage->runs)
        free(run->label);
    PT_VEC_FREE(&stage->runs);
    PT_VEC_FREE(&stage->work.pipelines);
    PT_VEC_FREE(&stage->work.reads);
}

void pt_contents_survey(const struct pt_segment *segment, uint32_t first_work)
{
    uint32_t work = pt_layer_job()->survey;
    if (work >= first_work && work - first_work < segment->works.count)
        PT_EACH (run, &segment->works.items[work - first_work].runs)
            pt_layer_send(PT_RECORD(DRAWS, .draws = *run));
}

void pt_contents_finish(const struct pt_device *device)
{
    pt_modules_check_replaced();
    if (!pt_layer_job()->describe)
        return;
    pt_pipelines_send();
    pt_reads_send_usage(device);
}
