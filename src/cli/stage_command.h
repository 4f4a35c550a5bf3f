/* What `explain`, `draws` and `shaders` share: a saved profile, and one stage of it. */
#ifndef PT_CLI_STAGE_COMMAND_H
#define PT_CLI_STAGE_COMMAND_H
#include "cli/output.h"
#include "report/explanation.h"
#include "tasks/session.h"

struct pt_stage_request {
    struct pt_session *session;
    struct pt_summary *summary;
    const struct pt_stage *stage; /* NULL if none was named */
    struct pt_output output;
    const struct pt_request *asked;
};

/* Opens the profile, and calls `act`. */
enum pt_exit pt_stage_command_run(const struct pt_request *asked,
                                  bool (*act)(struct pt_stage_request *, struct pt_error *));
/* Sets `stage` from the summary, by what --stage says. */
bool pt_stage_command_find(struct pt_stage_request *request, const char *name,
                           struct pt_error *err);
/* Follows a task that was just queued to its end. False, with its message, unless it is done. */
bool pt_stage_command_await(const struct pt_stage_request *request, enum pt_task_id task,
                            struct pt_error *err);
/* Makes the summary anew, after a task has changed the profile. */
bool pt_stage_command_refresh(struct pt_stage_request *request, struct pt_error *err);
/* Prints lines on standard output, wrapped beside their names. */
struct pt_line_sink pt_stage_command_printer(struct pt_stage_request *request);
/* Prints the stage's name and id. */
void pt_stage_command_heading(struct pt_stage_request *request, const struct pt_stage *stage);
#endif
