/* What is learned from one run of GFXReconstruct's replayer with our layer in it, on any device. */
#ifndef PT_AGENT_GFXR_REPLAY_H
#define PT_AGENT_GFXR_REPLAY_H
#include "agent/common/job_reply.h"
#include "agent/gfxr/replay_file.h"

struct pt_replay_run {
    struct pt_replay_file *replay_file;
    struct pt_setup setup; /* borrows its early jobs */
    uint32_t watchdog_s;

    /* From its records and its log: */
    bool layer_loaded;
    bool again; /* it has to be started anew, since replay_file->rebind has changed */
    pt_notices notices;
    unsigned doubts, skips;
    struct pt_error model, driver; /* on which it made a device, or tried to; or "" */
    struct pt_error failure;       /* the layer's */
    struct pt_error cause;         /* what it printed that would explain a failure */
    struct pt_error skipped;       /* the first message about skipped work */
    struct pt_error extensions;    /* that it left out, with commas between them */

    /* Set by whoever runs it: */
    bool hung, ended_well;
    struct pt_error ending; /* such as "gfxrecon-replay exited with code 1" */
    struct pt_error quote;  /* its last output, after a line break; or "" */
};

/* Prepares a run that holds the marked frame. Free it with pt_replay_free. */
void pt_replay_init(struct pt_replay_run *run, struct pt_replay_file *replay_file,
                    pt_jobs early_jobs, uint32_t watchdog_s);
/* The same for a run in which RenderDoc captures the frame. */
void pt_replay_init_for_renderdoc(struct pt_replay_run *run, struct pt_replay_file *replay_file,
                                  uint32_t watchdog_s);
/* The capture may have calls that the replayer drops without a word. */
void pt_replay_note_too_new(struct pt_replay_run *run);
void pt_replay_free(struct pt_replay_run *run);

void pt_replay_take_line(struct pt_replay_run *run, const char *line);
/* For what the layer reports before the frame is held. */
void pt_replay_take_record(struct pt_replay_run *run, const struct pt_record *record);
/* Whether there is no point in waiting for it any longer. */
bool pt_replay_is_spoilt(const struct pt_replay_run *run);

/* Says why a run did not come to the frame's end. */
void pt_replay_explain(const struct pt_replay_run *run, struct pt_error *err);
/* Fails unless a run under RenderDoc ended well and left out no work. `advice` says what to do
 * about extensions that RenderDoc lacks. */
bool pt_replay_judge_renderdoc(const struct pt_replay_run *run, const char *advice,
                               struct pt_error *err);
#endif
