#include "agent/layer/segment.h"

#include "agent/layer/contents.h"
#include "agent/layer/labels.h"
#include "agent/layer/objects.h"

/* The walk through one batch. A suspended pass never leaves its batch. */
struct walk {
    struct pt_segment *segment;
    struct pt_queue *queue;
    size_t submit, current; /* in the segment's works; the submit, when no stage is open */
    unsigned depth;         /* more than 1 inside a secondary that is timed as a whole */
    bool named;             /* the open stage's labels come from its contents */
};

static void begin_work(struct walk *walk, struct pt_work work)
{
    struct pt_segment *segment = walk->segment;
    work.queue = walk->queue->number;
    if (!PT_ALLOCATED(PT_APPEND(&segment->works,
                                (struct pt_measured){work, .family = walk->queue->family}))) {
        walk->segment = NULL;
        return;
    }
    walk->current = segment->works.count - 1;
    walk->named = false;
    if (work.kind == PT_WORK_SUBMIT)
        return;
    segment->stages++;
    pt_labels_copy_open(&PT_LAST(&segment->works)->work.labels, walk->queue);
}

/* Many apps put a pass's label inside it. The stage gets the regions that hold all its draws. */
static void note_contents(struct walk *walk, struct pt_work *stage)
{
    (walk->named ? pt_labels_keep_open : pt_labels_copy_open)(&stage->labels, walk->queue);
    walk->named = true;
}

static void measure_step(struct walk *walk, const struct pt_recording *recording,
                         const struct pt_step *step)
{
    struct pt_measured *current = &walk->segment->works.items[walk->current];
    pt_contents_follow(current, walk->queue, recording, step);
    switch (step->type) {
    case PT_STEP_STAGE_BEGIN:
        if (walk->depth++ == 0)
            begin_work(walk, step->stage);
        else
            note_contents(walk, &current->work);
        break;
    case PT_STEP_STAGE_END:
        if (walk->depth > 0 && --walk->depth == 0)
            walk->current = walk->submit;
        break;
    case PT_STEP_DRAWS:
        current->work.draws += step->draws;
        note_contents(walk, &current->work);
        break;
    case PT_STEP_PROBE:
        (void)PT_ALLOCATED(PT_APPEND(&current->probes, step->probe));
        break;
    case PT_STEP_LOST:
        current->lost[step->lost.kind] = step->lost.because;
        break;
    default:
        break;
    }
}

static void walk_recording(struct walk *walk, const struct pt_recording *recording)
{
    PT_EACH (step, &recording->steps) {
        struct pt_segment *segment = walk->segment;
        if (step->type == PT_STEP_EXECUTE)
            walk_recording(walk, step->secondary);
        else if (step->type == PT_STEP_LABEL_BEGIN)
            pt_labels_push(&walk->queue->command_labels, step->label);
        else if (step->type == PT_STEP_LABEL_END)
            pt_labels_pop(&walk->queue->command_labels);
        else if (segment)
            measure_step(walk, recording, step);
        pt_changes_note(segment ? &segment->changes : NULL, segment ? segment->serial : 0,
                        walk->queue, step);
    }
}

bool pt_segment_signals(const struct pt_segment *segment, const struct pt_device *device,
                        VkSemaphore semaphore, uint64_t value)
{
    const struct pt_timeline *timeline = pt_map_get(&device->timelines, PT_KEY(semaphore));
    return timeline && timeline->segment == segment->serial && value > timeline->before;
}

/* The batch whose signal ends a wait: the last one for a binary semaphore, and the first to reach
 * the value for a timeline. SIZE_MAX if it comes from outside the segment. */
static size_t find_signal(const struct pt_segment *segment, const struct pt_device *device,
                          VkSemaphore semaphore, uint64_t value)
{
    bool is_timeline = pt_map_get(&device->timelines, PT_KEY(semaphore));
    size_t found = SIZE_MAX;
    if (is_timeline && !pt_segment_signals(segment, device, semaphore, value))
        return found;
    for (size_t b = 0; b < segment->batches.count && !(is_timeline && found != SIZE_MAX); b++) {
        const struct pt_semaphores *signals = &segment->batches.items[b].signals;
        for (size_t i = 0; i < signals->handles.count; i++)
            if (signals->handles.items[i] == semaphore &&
                (!is_timeline || signals->values.items[i] >= value))
                found = b;
    }
    return found;
}

static void note_semaphores(struct pt_segment *segment, const struct pt_batch *batch)
{
    const struct pt_device *device = batch->queue->device;
    for (size_t i = 0; segment && i < batch->waits.handles.count; i++) {
        size_t from = find_signal(segment, device, batch->waits.handles.items[i],
                                  batch->waits.values.items[i]);
        if (from != SIZE_MAX)
            (void)PT_ALLOCATED(PT_APPEND(&segment->dependencies,
                                         (struct pt_dependency){from, segment->batches.count}));
    }
    for (size_t i = 0; i < batch->signals.handles.count; i++) {
        struct pt_timeline *timeline =
            pt_map_get(&device->timelines, PT_KEY(batch->signals.handles.items[i]));
        if (timeline && segment && timeline->segment != segment->serial) {
            timeline->segment = segment->serial;
            timeline->before = timeline->promised;
        }
        if (timeline)
            timeline->promised = PT_MAX(timeline->promised, batch->signals.values.items[i]);
    }
}

void pt_segment_add(struct pt_segment *segment, struct pt_batch *batch)
{
    struct walk walk = {.segment = segment, .queue = batch->queue};
    note_semaphores(segment, batch);
    if (segment && batch->recordings.count) {
        begin_work(&walk, (struct pt_work){.kind = PT_WORK_SUBMIT, .command = "QueueSubmit"});
        batch->work = walk.submit = walk.current;
    }
    PT_EACH (recording, &batch->recordings) {
        walk_recording(&walk, *recording);
        if (segment)
            pt_recording_run_in(*recording, PT_SCOPE_SEGMENT, segment->serial);
    }
    if (!segment || !PT_ALLOCATED(PT_APPEND(&segment->batches, *batch)))
        pt_batch_free(batch);
}

bool pt_segment_excludes(const struct pt_segment *segment, const struct pt_batch *batch)
{
    PT_EACH (recording, &batch->recordings)
        if (pt_recording_ran_in(*recording, PT_SCOPE_SEGMENT, segment->serial))
            return true;
    return segment->batches.count && segment->batches.items->queue->device != batch->queue->device;
}

void pt_segment_clear(struct pt_segment *segment)
{
    PT_EACH (batch, &segment->batches)
        pt_batch_free(batch);
    PT_EACH (measured, &segment->works) {
        pt_labels_free(&measured->work.labels);
        pt_contents_free(measured);
        PT_VEC_FREE(&measured->probes);
    }
    PT_VEC_FREE(&segment->batches);
    PT_VEC_FREE(&segment->dependencies);
    PT_VEC_FREE(&segment->works);
    pt_changes_free(&segment->changes);
    pt_backup_free(&segment->backup);
    segment->stages = 0;
    segment->serial++;
}
