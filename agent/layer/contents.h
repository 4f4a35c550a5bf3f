/* What is inside a stage: its pipelines, the images that it reads, and its runs of draws. */
#ifndef PT_LAYER_CONTENTS_H
#define PT_LAYER_CONTENTS_H
#include "agent/layer/segment.h"

/* Before a draw, dispatch or ray command: adds steps for what is bound, if that is news. */
void pt_contents_note_use(struct pt_recording *recording, VkPipelineBindPoint point);
/* Follows a step of the stage, as the queue runs it. Call it before the step's draws are counted.
 */
void pt_contents_follow(struct pt_measured *stage, const struct pt_queue *queue,
                        const struct pt_recording *recording, const struct pt_step *step);
void pt_contents_free(struct pt_measured *stage);

/* Sends the draws of the job's surveyed work, if the segment holds it. */
void pt_contents_survey(const struct pt_segment *segment, uint32_t first_work);
/* Sends what is known only at the frame's end. */
void pt_contents_finish(const struct pt_device *device);
#endif
