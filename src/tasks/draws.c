/* The task Draws, which counts each draw of a pass, and adds the list to the profile. */
#include "tasks/caveat.h"
#include "tasks/run.h"
#include "tasks/state.h"
#include "tasks/tasks.h"

static bool save(struct pt_session *session, struct pt_error *err)
{
    struct pt_draws_work *draws = &session->draws;
    if (!draws->pieces.count)
        return PT_FAIL(err, "the device listed no draws in that pass");
    PT_EACH (piece, &draws->pieces) {
        struct pt_draw_list list = *piece;
        list.caveat = draws->caveat.message;
        if (!pt_session_add(session, PT_RECORD(DRAW_LIST, .draw_list = list), err))
            return false;
    }
    return pt_session_save(session, err);
}

static bool draws_step(struct pt_operation *operation, struct pt_error *err)
{
    struct pt_session *session = PT_SESSION_OF(operation, task);
    const struct pt_job job = {PT_MODE_STATISTICS, .restore = true,
                               .experiment = PT_EXPERIMENT_COUNT_DRAWS,
                               .work = session->draws.work};
    pt_jobs jobs = {0};
    if (operation->steps > 0)
        return save(session, err);
    session->draws.caveat = session->client->caveat;
    if (!PT_APPEND(&jobs, job))
        return PT_FAIL_MEMORY(err);
    pt_run_start(session, jobs, false);
    return true;
}

static bool take_piece(struct pt_draws_work *draws, struct pt_record *record, struct pt_error *err)
{
    const struct pt_draw_list *piece = &record->as.draw_list;
    const struct pt_draw_list *last = draws->pieces.count ? PT_LAST(&draws->pieces) : NULL;
    if (piece->work != draws->work || !piece->draws.count ||
        piece->first != (last ? last->first + last->draws.count : 0))
        return PT_FAIL(err, "the device's list of draws is out of order");
    if (piece->first + piece->draws.count > PT_MAX_DRAWS)
        return PT_FAIL(err, "the pass has more than the limit of %d draws", PT_MAX_DRAWS);
    if (!PT_APPEND(&draws->pieces, *piece))
        return PT_FAIL_MEMORY(err);
    record->type = PT_RECORD_UNKNOWN;
    return true;
}

static enum pt_taking draws_take(struct pt_operation *operation, struct pt_record *record,
                                 struct pt_error *err)
{
    struct pt_session *session = PT_SESSION_OF(operation, task);
    if (record->type == PT_RECORD_NOTICE)
        pt_caveat_add(&session->draws.caveat, session->journal.profile, record->as.notice.text);
    return record->type == PT_RECORD_DRAW_LIST
               ? pt_taken_if(take_piece(&session->draws, record, err))
               : PT_PASSED;
}

static void draws_end(struct pt_operation *operation, const struct pt_result *result)
{
    struct pt_draws_work *draws = &PT_SESSION_OF(operation, task)->draws;
    (void)result;
    PT_EACH (piece, &draws->pieces)
        pt_record_free(PT_RECORD(DRAW_LIST, .draw_list = *piece));
    PT_VEC_FREE(&draws->pieces);
}

const struct pt_operation_ops pt_draws_task = {
    .step = draws_step, .take = draws_take, .end = draws_end};
