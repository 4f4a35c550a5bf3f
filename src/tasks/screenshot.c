/* The task Screenshot: the frame's picture, and a thumbnail of each image that a stage writes. */
#include "tasks/plan.h"
#include "tasks/run.h"
#include "tasks/state.h"
#include "tasks/tasks.h"

enum {
    SMALLEST_SIDE = 32 /* that is halved */
};

static size_t pixels_of(const pt_stage_pictures *thumbnails)
{
    size_t pixels = 0;
    PT_EACH (thumbnail, thumbnails)
        pixels += PT_MAX(thumbnail->rgb.count / 3, PT_LEAST_THUMBNAIL_PIXELS);
    return pixels;
}

/* The layer keeps each segment within the limit, but cannot know how many are to come. */
static void fit(pt_stage_pictures *thumbnails)
{
    for (uint32_t side = PT_THUMBNAIL_SIDE;
         side > SMALLEST_SIDE && pixels_of(thumbnails) > PT_THUMBNAIL_PIXELS; side /= 2)
        PT_EACH (thumbnail, thumbnails)
            if (PT_MAX(thumbnail->of.columns, thumbnail->of.rows) > side / 2)
                pt_stage_picture_halve(thumbnail);
    while (pixels_of(thumbnails) > PT_THUMBNAIL_PIXELS)
        pt_stage_picture_free(&thumbnails->items[--thumbnails->count]);
}

static bool screenshot_step(struct pt_operation *operation, struct pt_error *err)
{
    struct pt_session *session = PT_SESSION_OF(operation, task);
    pt_jobs jobs = {0};
    if (operation->steps > 0) {
        fit(&session->pictures.thumbnails);
        PT_EACH (thumbnail, &session->pictures.thumbnails)
            if (!pt_session_add(session, PT_RECORD(THUMBNAIL, .thumbnail = *thumbnail), err))
                return false;
        return true;
    }
    if (!pt_plan_screenshot(&jobs)) {
        PT_VEC_FREE(&jobs);
        return PT_FAIL_MEMORY(err);
    }
    pt_run_start(session, jobs, true);
    return true;
}

static enum pt_taking screenshot_take(struct pt_operation *operation, struct pt_record *record,
                                      struct pt_error *err)
{
    struct pt_session *session = PT_SESSION_OF(operation, task);
    struct pt_image_inbox *inbox = &session->pictures.inbox;
    pt_stage_pictures *thumbnails = &session->pictures.thumbnails;
    const enum pt_taking taking = pt_image_inbox_take(inbox, session->journal.profile, record, err);
    const struct pt_stage_image *about = &inbox->image.about;
    if (PT_MAX(about->columns, about->rows) > PT_THUMBNAIL_SIDE)
        return pt_taken_if(PT_FAIL(err, "the device sent a thumbnail that is too large"));
    if (!inbox->is_whole || thumbnails->count == PT_MOST_THUMBNAILS)
        return taking;
    return pt_taken_if((PT_APPEND(thumbnails, (struct pt_stage_picture){0}) &&
                        pt_image_inbox_paint(inbox, PT_LAST(thumbnails))) ||
                       PT_FAIL_MEMORY(err));
}

static void screenshot_end(struct pt_operation *operation, const struct pt_result *result)
{
    struct pt_picture_work *pictures = &PT_SESSION_OF(operation, task)->pictures;
    (void)result;
    PT_EACH (thumbnail, &pictures->thumbnails)
        pt_stage_picture_free(thumbnail);
    PT_VEC_FREE(&pictures->thumbnails);
    pt_texel_image_free(&pictures->inbox.image);
}

const struct pt_operation_ops pt_screenshot_task = {
    .step = screenshot_step, .take = screenshot_take, .end = screenshot_end};
