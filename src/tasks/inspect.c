/* The task Inspect, which fetches shaders and the driver's view of them into memory. */
#include "tasks/run.h"
#include "tasks/tasks.h"

static bool inspect_step(struct pt_operation *operation, struct pt_error *err)
{
    struct pt_session *session = PT_SESSION_OF(operation, task);
    struct pt_inspection *inspection = &session->inspection;
    pt_jobs jobs = {0};
    if (operation->steps > 0) {
        PT_EACH (id, &inspection->shaders)
            if (!pt_shader_facts_code(&inspection->facts, *id))
                return PT_FAIL(
                    err, "the frame has no shader %s; it is not the one that was profiled", *id);
        return true;
    }
    pt_shader_facts_free(&inspection->facts);
    if (!PT_APPEND(&jobs, (struct pt_job){.shaders = inspection->shaders,
                                          .executables = inspection->pipelines}))
        return PT_FAIL_MEMORY(err);
    pt_run_start(session, jobs, false);
    return true;
}

static enum pt_taking inspect_take(struct pt_operation *operation, struct pt_record *record,
                                   struct pt_error *err)
{
    struct pt_session *session = PT_SESSION_OF(operation, task);
    if (record->type != PT_RECORD_CODE && record->type != PT_RECORD_EXECUTABLE)
        return PT_PASSED;
    return pt_taken_if(pt_shader_facts_take(&session->inspection.facts, record, err));
}

const struct pt_operation_ops pt_inspect_task = {.step = inspect_step, .take = inspect_take};
