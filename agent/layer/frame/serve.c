#include "agent/layer/frame/serve.h"

#include "agent/layer/core/output.h"
#include "agent/layer/core/setup.h"
#include "agent/layer/frame/agent.h"
#include "agent/layer/frame/answer.h"

enum {
    MOST_TRIES = 16, /* frames, for one with the stages of the first */
};

static bool is_serving;
static uint64_t first_shape;
static struct pt_record waiting = {.type = PT_RECORD_UNKNOWN}; /* jobs, for the next frame */
static unsigned tries;

const pt_jobs *pt_serve_early_jobs(void)
{
    return waiting.type == PT_RECORD_JOBS ? &waiting.as.jobs.jobs : &pt_setup()->early_jobs;
}

static void finish_request(const char *failure, bool again)
{
    if (failure)
        pt_agent_add(PT_RECORD(NOTICE, .notice = {PT_NOTICE_FAILURE, (char *)failure}));
    pt_agent_add(PT_RECORD(DONE, .done = {again}));
    pt_agent_flush();
    pt_record_free(&waiting);
    waiting.type = PT_RECORD_UNKNOWN;
    tries = 0;
}

/* False if the request has to wait for another frame. */
static bool serve_request(struct pt_measured_frame *frame)
{
    const bool is_alike = pt_frame_shape(frame) == first_shape;
    if (*frame->failure.message)
        finish_request(frame->failure.message, false);
    else if ((tries > 0 && pt_agent_has_news()) ||
             (is_alike && pt_answer(frame, &waiting.as.jobs.jobs)))
        finish_request(NULL, false);
    else if (pt_setup_is_replay())
        finish_request(NULL, true);
    else if (pt_setup()->submits.last)
        finish_request("the app waits for the GPU between those submits, so only the last of them "
                       "can be measured again; choose a shorter range",
                       false);
    else if (tries++ == MOST_TRIES)
        finish_request("the app waits for the GPU inside its frame, so passtime must measure a "
                       "later frame, but the later frames have different stages",
                       false);
    return waiting.type != PT_RECORD_JOBS;
}

static void begin_serving(struct pt_measured_frame *frame)
{
    is_serving = true;
    first_shape = pt_frame_shape(frame);
    pt_agent_open();
    pt_agent_add(PT_RECORD(HELD, .held = frame->held));
    pt_agent_flush();
}

bool pt_serve(struct pt_measured_frame *frame)
{
    frame->is_later = is_serving;
    if (is_serving) {
        pt_frame_add_notice(frame, PT_NOTICE_INFO,
                            "The app waits for the GPU inside its frame, so some figures come from "
                            "its next frames, which have the same stages.");
    } else if (*frame->failure.message) {
        pt_output_notice(PT_NOTICE_FAILURE, "%s", frame->failure.message);
        return false;
    } else {
        begin_serving(frame);
    }
    while (waiting.type == PT_RECORD_JOBS || pt_agent_receive(&waiting))
        if (!serve_request(frame))
            return true;
    waiting.type = PT_RECORD_UNKNOWN;
    return false;
}

void pt_serve_end(void)
{
    pt_agent_close();
    is_serving = false;
}
