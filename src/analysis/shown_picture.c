#include "analysis/shown_picture.h"

#include "base/text.h"

static bool has_draw(const struct pt_profile *profile, const struct pt_work *work, uint32_t draw,
                     struct pt_error *err)
{
    const struct pt_draw_list *list = pt_profile_draws(profile, work);
    const size_t count = list ? list->draws.count : work->draws;
    return draw < count || PT_FAIL(err, "the pass has only %zu draw%s", count, pt_plural(count));
}

bool pt_picture_wish_check(const struct pt_profile *profile, struct pt_picture_wish wish,
                           struct pt_error *err)
{
    if (wish.work >= profile->works.count)
        return PT_FAIL(err, "the profile has no stages");
    if (wish.subject == PT_SUBJECT_FRAME_OVERDRAW)
        return true;
    const struct pt_work *work = &profile->works.items[wish.work];
    const struct pt_stage_picture *thumbnail = pt_profile_thumbnail(profile, work, wish.place);
    if (wish.subject != PT_SUBJECT_IMAGE && work->kind != PT_WORK_RENDER)
        return PT_FAIL(err, "only a render pass has %s",
                       wish.subject == PT_SUBJECT_DRAW ? "draws" : "overdraw");
    if (wish.subject == PT_SUBJECT_OVERDRAW)
        return true;
    if (!work->attachments.count && !work->writes.count && !work->target)
        return PT_FAIL(err, "the stage writes no image that passtime knows of");
    if (thumbnail && *thumbnail->of.absent_because)
        return PT_FAIL(err, "its %s image cannot be read: %s", thumbnail->of.role,
                       thumbnail->of.absent_because);
    if (thumbnail && wish.layer >= thumbnail->of.layers)
        return thumbnail->of.layers == 1
                   ? PT_FAIL(err, "the image has only layer 0")
                   : PT_FAIL(err, "the image has no layer %u; they run from 0 to %u", wish.layer,
                             thumbnail->of.layers - 1);
    return wish.subject != PT_SUBJECT_DRAW || has_draw(profile, work, wish.draw, err);
}
