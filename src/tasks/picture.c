/* The task Picture, which gets one picture of a stage from the frame. Nothing of it is saved. */
#include "tasks/caveat.h"
#include "tasks/run.h"
#include "tasks/state.h"
#include "tasks/tasks.h"

#include <math.h>
#include <string.h>

static const double samples_tolerance = 0.01;

static bool is_map(const struct pt_picture_wish *wish)
{
    return wish->subject >= PT_SUBJECT_OVERDRAW;
}

static bool plan_frame_map(struct pt_picture_work *work, const struct pt_profile *profile,
                           struct pt_job job, pt_jobs *jobs)
{
    work->map = pt_overdraw_map_of_frame(profile);
    for (job.work = 0; job.work < profile->works.count; job.work++) {
        const struct pt_work *pass = &profile->works.items[job.work];
        if (!pt_overdraw_map_has(&work->map, pass))
            work->making.left_out += pass->kind == PT_WORK_RENDER && pass->draws;
        else if (!PT_APPEND(jobs, job))
            return false;
    }
    work->making.passes = (uint32_t)jobs->count;
    return true;
}

static bool plan(struct pt_picture_work *work, const struct pt_profile *profile, pt_jobs *jobs)
{
    const struct pt_picture_wish *wish = &work->wish;
    struct pt_job job = {.restore = true,
                         .work = wish->work,
                         .look = PT_LOOK_IMAGE,
                         .place = wish->place,
                         .layer = wish->layer};
    if (is_map(wish)) {
        job.mode = PT_MODE_STATISTICS;
        job.experiment = PT_EXPERIMENT_OVERDRAW;
    }
    if (wish->subject == PT_SUBJECT_FRAME_OVERDRAW)
        return plan_frame_map(work, profile, job, jobs);
    if (wish->subject == PT_SUBJECT_DRAW) {
        job.experiment = PT_EXPERIMENT_FIRST_DRAWS;
        job.draws = wish->draw;
        if (!PT_APPEND(jobs, job))
            return false;
        job.draws++;
    }
    return PT_APPEND(jobs, job);
}

static bool finish(struct pt_picture_work *work, struct pt_error *err)
{
    struct pt_shown_picture *making = &work->making;
    if (work->images_due)
        return PT_FAIL(err, "the stage writes no %s that passtime knows of",
                       work->wish.place ? "such image" : "image");
    if (is_map(&work->wish) &&
        !pt_overdraw_map_paint(&work->map, &making->picture.rgb, &making->overdraw))
        return PT_FAIL_MEMORY(err);
    pt_stage_picture_free(&work->shown.picture);
    work->shown = *making;
    *making = (struct pt_shown_picture){0};
    return true;
}

static bool picture_step(struct pt_operation *operation, struct pt_error *err)
{
    struct pt_session *session = PT_SESSION_OF(operation, task);
    struct pt_picture_work *work = &session->pictures;
    pt_jobs jobs = {0};
    if (operation->steps > 0)
        return finish(work, err);
    work->making = (struct pt_shown_picture){work->wish, .caveat = session->client->caveat};
    const bool ok = plan(work, session->journal.profile, &jobs);
    work->images_due = jobs.count;
    if (!ok || !jobs.count) {
        PT_VEC_FREE(&jobs);
        return ok ? PT_FAIL(err, "no pass of the frame draws in the shape of its window")
                  : PT_FAIL_MEMORY(err);
    }
    pt_run_start(session, jobs, false);
    return true;
}

static bool add_to_map(struct pt_picture_work *work)
{
    struct pt_stage_image *about = &work->inbox.image.about, *of = &work->making.picture.of;
    if (work->wish.subject == PT_SUBJECT_OVERDRAW)
        work->map = (struct pt_overdraw_map){about->columns, .height = about->rows};
    const bool ok = pt_overdraw_map_add(&work->map, &work->inbox.image);
    if (work->images_due == 0) {
        *of = *about;
        *about = (struct pt_stage_image){0};
        of->width = of->columns = work->map.width;
        of->height = of->rows = work->map.height;
    }
    pt_texel_image_free(&work->inbox.image);
    return ok;
}

static bool mark_draw(struct pt_picture_work *work, struct pt_error *err)
{
    struct pt_texel_image *before = &work->before, *after = &work->inbox.image;
    if (work->images_due) {
        *before = *after;
        *after = (struct pt_texel_image){0};
        return true;
    }
    if (before->about.columns != after->about.columns || before->about.rows != after->about.rows ||
        before->format.bytes != after->format.bytes)
        return PT_FAIL(err, "the device sent two images that do not match");
    if (!pt_stage_picture_make(after, &work->making.picture))
        return PT_FAIL_MEMORY(err);
    work->making.changed = pt_stage_picture_mark(&work->making.picture, before, after);
    work->making.picture.of = after->about;
    after->about = (struct pt_stage_image){0};
    pt_texel_image_free(after);
    return true;
}

static bool take_image(struct pt_picture_work *work, struct pt_error *err)
{
    const struct pt_stage_image *about = &work->inbox.image.about;
    if (!about->rows)
        return PT_FAIL(err, "its %s image cannot be read: %s", about->role, about->absent_because);
    if (work->images_due-- == 0)
        return PT_FAIL(err, "the device sent too many images");
    if (work->wish.subject == PT_SUBJECT_DRAW)
        return mark_draw(work, err);
    return (is_map(&work->wish) ? add_to_map(work)
                                : pt_image_inbox_paint(&work->inbox, &work->making.picture)) ||
           PT_FAIL_MEMORY(err);
}

/* NaN if those are not a work's counts of samples. */
static double samples_in(const struct pt_counts *counts, uint32_t work)
{
    const size_t place = work - counts->first_work;
    return strcmp(counts->counter, "samples_passed") == 0 && work >= counts->first_work &&
                   place < counts->values.count
               ? counts->values.items[place]
               : NAN;
}

/* A shader that cannot be made to count is replaced, and then discards nothing. */
static void check_map(struct pt_picture_work *work, const struct pt_profile *profile,
                      const struct pt_counts *counted, uint32_t pass)
{
    PT_EACH (replay, &profile->replays) {
        PT_EACH (counts, &replay->counts) {
            const double own = counts->original ? samples_in(counts, pass) : NAN;
            if (fabs(samples_in(counted, pass) - own) > samples_tolerance * own)
                pt_caveat_add(&work->making.caveat, profile,
                              "The map is not exact: it counts other samples than the profile's "
                              "Samples passed.");
        }
    }
}

static enum pt_taking picture_take(struct pt_operation *operation, struct pt_record *record,
                                   struct pt_error *err)
{
    struct pt_session *session = PT_SESSION_OF(operation, task);
    const struct pt_profile *profile = session->journal.profile;
    const struct pt_running_task *run = &session->run;
    struct pt_picture_work *work = &session->pictures;
    if (record->type == PT_RECORD_NOTICE)
        pt_caveat_add(&work->making.caveat, profile, record->as.notice.text);
    if (record->type == PT_RECORD_COUNTS && run->ended < run->jobs.count)
        check_map(work, profile, &record->as.counts, run->jobs.items[run->ended].work);
    const enum pt_taking taking = pt_image_inbox_take(&work->inbox, profile, record, err);
    return work->inbox.is_whole ? pt_taken_if(take_image(work, err)) : taking;
}

static void picture_end(struct pt_operation *operation, const struct pt_result *result)
{
    struct pt_picture_work *work = &PT_SESSION_OF(operation, task)->pictures;
    (void)result;
    pt_texel_image_free(&work->inbox.image);
    pt_texel_image_free(&work->before);
    pt_stage_picture_free(&work->making.picture);
    free(work->map.counts);
    work->map = (struct pt_overdraw_map){0};
}

const struct pt_shown_picture *pt_session_picture(const struct pt_session *session)
{
    return session->pictures.shown.picture.rgb.count ? &session->pictures.shown : NULL;
}

const struct pt_operation_ops pt_picture_task = {
    .step = picture_step, .take = picture_take, .end = picture_end};
