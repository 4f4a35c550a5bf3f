/* Answers a list of jobs from a frame, with the records of wire/protocol.h. */
#ifndef PT_LAYER_ANSWER_H
#define PT_LAYER_ANSWER_H
#include "agent/layer/frame/frame.h"

/* Sends all but the done record. False, with nothing sent, if a job needs more of a segment that is
 * no longer open. */
bool pt_answer(struct pt_measured_frame *frame, const pt_jobs *jobs);
#endif
