#include "tui/frame/picture_choice.h"

#include "model/text.h"
#include "report/picture_words.h"
#include "tui/frame/frame.h"

static const struct pt_work *work_of(const struct pt_frame_screen *frame, size_t stage)
{
    return frame->summary->stages.items[stage].work;
}

static bool is_of_window(const struct pt_picture_choice *choice)
{
    return !choice->of_stage && !choice->overdraw;
}

static struct pt_picture_wish wish_of(const struct pt_frame_screen *frame)
{
    const struct pt_picture_choice *choice = &frame->picture.choice;
    if (!choice->of_stage)
        return (struct pt_picture_wish){.subject = PT_SUBJECT_FRAME_OVERDRAW};
    const uint32_t work =
        (uint32_t)(work_of(frame, choice->stage) - frame->summary->profile->works.items);
    if (choice->overdraw)
        return (struct pt_picture_wish){PT_SUBJECT_OVERDRAW, work, .layer = choice->layer};
    const bool of_draw = choice->draw != PT_NO_DRAW;
    return (struct pt_picture_wish){of_draw ? PT_SUBJECT_DRAW : PT_SUBJECT_IMAGE, work,
                                    choice->place, choice->layer, of_draw ? choice->draw : 0};
}

/* NULL unless the choice has come. */
static const struct pt_shown_picture *fetched(const struct pt_frame_screen *frame)
{
    const struct pt_shown_picture *shown = pt_session_picture(frame->session);
    return shown && pt_picture_wish_is(shown->wish, wish_of(frame)) ? shown : NULL;
}

static const struct pt_stage_picture *thumbnail_of(const struct pt_frame_screen *frame)
{
    const struct pt_picture_choice *choice = &frame->picture.choice;
    return pt_profile_thumbnail(frame->summary->profile, work_of(frame, choice->stage),
                                choice->place);
}

/* How many images the stage has, and layers the chosen one; NULL while that is not known. */
static const struct pt_stage_image *shape_of(const struct pt_frame_screen *frame)
{
    const struct pt_shown_picture *shown = pt_session_picture(frame->session);
    if (thumbnail_of(frame))
        return &thumbnail_of(frame)->of;
    return shown && shown->wish.subject != PT_SUBJECT_FRAME_OVERDRAW &&
                   shown->wish.work == wish_of(frame).work
               ? &shown->picture.of
               : NULL;
}

/* ---- The content ---- */

static void add_sentence(struct pt_picture_content *content, const char *text)
{
    if (*text)
        pt_error_append(&content->caption, "%s%s", *content->caption.message ? " " : "", text);
}

static void take_pixels(struct pt_picture_content *content, const struct pt_stage_picture *picture)
{
    content->rgb = picture->rgb.count ? picture->rgb.items : NULL;
    content->width = picture->of.columns;
    content->height = picture->of.rows;
}

static void name_image(struct pt_picture_content *content, const struct pt_stage_image *image)
{
    if (image->image && image->places > 1)
        add_sentence(content, pt_line_of("Image %u of %u:", image->place + 1, image->places).text);
    add_sentence(content, pt_line_of("%s.", pt_say_stage_image(image).text).text);
}

/* Why the choice is not there at its full size. */
static struct pt_line say_state(const struct pt_frame_screen *frame, bool has_thumbnail)
{
    const struct pt_picture_choice *choice = &frame->picture.choice;
    const char *wanted = has_thumbnail ? "full size" : "picture";
    struct pt_error obstacle;
    if (!pt_picture_wish_check(frame->summary->profile, wish_of(frame), &obstacle))
        return pt_line_of("No picture: %s.", obstacle.message);
    if (choice->is_awaited)
        return pt_line_of("Getting the %s from the frame...", wanted);
    if (*choice->failure.message && pt_picture_wish_is(choice->asked, wish_of(frame)))
        return pt_line_of("No %s: %s", wanted, choice->failure.message);
    return pt_line_of("%s: %s gets the %s from the frame.",
                      has_thumbnail ? "Thumbnail" : "No thumbnail",
                      pt_ui_key(frame->ui, PT_ACT_UNFOLD).text, wanted);
}

static struct pt_picture_content content_of_window(const struct pt_frame_screen *frame)
{
    const struct pt_replay *shot = pt_profile_screenshot(frame->summary->profile);
    if (!shot)
        return (struct pt_picture_content){
            .title = {"Picture"},
            .caption = {"There is no picture: the Screenshot task did not make one."}};
    return (struct pt_picture_content){
        shot->rgb.items, shot->picture.width, shot->picture.height,
        .title = pt_line_of("Picture %ux%u", shot->picture.width, shot->picture.height)};
}

struct pt_picture_content pt_picture_content(const struct pt_frame_screen *frame)
{
    const struct pt_picture_choice *choice = &frame->picture.choice;
    if (is_of_window(choice))
        return content_of_window(frame);
    struct pt_picture_content content = {.title = {"Overdraw of the frame"}};
    const struct pt_shown_picture *shown = fetched(frame);
    if (choice->of_stage)
        content.title = pt_line_of(
            "%s %zu: %s", choice->overdraw ? "Overdraw of stage" : "Stage", choice->stage,
            pt_cells_shorten(frame->summary->stages.items[choice->stage].name,
                             PT_MAX(frame->picture.area.width - 42, 16), pt_theme.ascii)
                .text);
    if (shown) {
        take_pixels(&content, &shown->picture);
        content.has_legend = choice->overdraw;
        if (choice->of_stage && (!choice->overdraw || shown->picture.of.layers > 1))
            name_image(&content, &shown->picture.of);
        add_sentence(&content, pt_say_shown_picture(shown).text);
        add_sentence(&content, shown->caveat.message);
        return content;
    }
    const bool is_plain = wish_of(frame).subject == PT_SUBJECT_IMAGE && choice->layer == 0;
    const struct pt_stage_picture *thumbnail = is_plain ? thumbnail_of(frame) : NULL;
    if (thumbnail) {
        take_pixels(&content, thumbnail);
        name_image(&content, &thumbnail->of);
        add_sentence(&content, pt_say_picture_scale(thumbnail).text);
    }
    if (!thumbnail || thumbnail->of.columns < thumbnail->of.width ||
        thumbnail->of.rows < thumbnail->of.height)
        pt_error_append(&content.caption, "%s%s", thumbnail ? "\n" : "",
                        say_state(frame, content.rgb).text);
    return content;
}

/* ---- The choice ---- */

void pt_picture_choose_stage(struct pt_frame_screen *frame, size_t stage, uint32_t draw)
{
    struct pt_picture_choice *choice = &frame->picture.choice;
    const struct pt_stage_picture *first =
        pt_profile_first_thumbnail(frame->summary->profile, work_of(frame, stage));
    choice->of_stage = true;
    choice->stage = stage;
    choice->place = first ? first->of.place : 0;
    choice->layer = 0;
    choice->draw = draw;
}

static bool has_picture(const struct pt_frame_screen *frame, size_t stage)
{
    const struct pt_work *work = work_of(frame, stage);
    return frame->picture.choice.overdraw
               ? work->kind == PT_WORK_RENDER && work->draws
               : work->attachments.count || work->writes.count || work->target;
}

/* The frame stands between the last stage and the first. */
static void step_stages(struct pt_frame_screen *frame, bool forwards)
{
    struct pt_picture_choice *choice = &frame->picture.choice;
    const size_t count = frame->summary->stages.count;
    size_t at = choice->of_stage ? choice->stage : count;
    do
        at = (at + (forwards ? 1 : count)) % (count + 1);
    while (at < count && !has_picture(frame, at));
    choice->of_stage = false;
    if (at == count)
        return;
    pt_picture_choose_stage(frame, at, PT_NO_DRAW);
    pt_frame_select(frame, (struct pt_item){PT_ITEM_STAGE, (uint32_t)at});
}

static void step_draws(struct pt_frame_screen *frame, bool forwards)
{
    struct pt_picture_choice *choice = &frame->picture.choice;
    const struct pt_work *work = work_of(frame, choice->stage);
    const struct pt_draw_list *list = pt_profile_draws(frame->summary->profile, work);
    const uint32_t count = PT_MAX(list ? (uint32_t)list->draws.count : work->draws, 1);
    choice->draw = (uint32_t)(((uint64_t)choice->draw + (forwards ? 1 : count - 1)) % count);
}

/* False, with a message, if there is no other. */
static bool step_round(struct pt_frame_screen *frame, uint32_t *at, uint32_t count, bool forwards,
                       const char *what)
{
    if (count < 2)
        frame->ui->message = pt_line_of("There is no other %s", what);
    else
        *at = (uint32_t)(((uint64_t)*at + (forwards ? 1 : count - 1)) % count);
    return count >= 2;
}

bool pt_picture_choose(struct pt_frame_screen *frame, enum pt_key_action action)
{
    struct pt_picture_choice *choice = &frame->picture.choice;
    const struct pt_stage_image *shape = choice->of_stage ? shape_of(frame) : NULL;
    switch (action) {
    case PT_ACT_NEXT_EVENT:
    case PT_ACT_PREVIOUS_EVENT:
        (choice->of_stage && !choice->overdraw && choice->draw != PT_NO_DRAW
             ? step_draws
             : step_stages)(frame, action == PT_ACT_NEXT_EVENT);
        return true;
    case PT_ACT_NEXT_PANEL:
    case PT_ACT_PREVIOUS_PANEL:
        if (choice->overdraw)
            choice->overdraw = false;
        else if (step_round(frame, &choice->place, shape ? shape->places : 0,
                            action == PT_ACT_NEXT_PANEL, "image"))
            choice->layer = 0;
        return true;
    case PT_ACT_NEXT_LAYER:
    case PT_ACT_PREVIOUS_LAYER:
        step_round(frame, &choice->layer, shape ? shape->layers : 0, action == PT_ACT_NEXT_LAYER,
                   "layer");
        return true;
    case PT_ACT_OVERDRAW:
        choice->overdraw = !choice->overdraw;
        *choice->failure.message = '\0';
        return true;
    case PT_ACT_FRAME_PICTURE:
        choice->of_stage = false;
        return true;
    case PT_ACT_UNFOLD:
        choice->insists = true;
        *choice->failure.message = '\0';
        return true;
    default:
        return false;
    }
}

/* ---- The frame ---- */

static bool is_due(const struct pt_frame_screen *frame)
{
    const struct pt_picture_choice *choice = &frame->picture.choice;
    if (frame->ui->window != &frame->picture.view || choice->is_awaited || is_of_window(choice) ||
        fetched(frame))
        return false;
    const struct pt_picture_wish wish = wish_of(frame);
    return !(*choice->failure.message && pt_picture_wish_is(choice->asked, wish)) &&
           pt_picture_wish_check(frame->summary->profile, wish, &(struct pt_error){""}) &&
           (choice->insists || wish.subject != PT_SUBJECT_IMAGE || wish.layer ||
            pt_session_holds(frame->session));
}

/* False if it has failed. */
static bool follow(struct pt_frame_screen *frame)
{
    struct pt_picture_choice *choice = &frame->picture.choice;
    const struct pt_task_status *status =
        &pt_session_profile(frame->session)->tasks[PT_TASK_PICTURE].status;
    if (!choice->is_awaited || status->state < PT_TASK_DONE)
        return true;
    choice->is_awaited = false;
    if (status->state != PT_TASK_DONE)
        pt_error_set(&choice->failure, "%s", *status->message ? status->message : "cancelled");
    return status->state == PT_TASK_DONE;
}

bool pt_picture_fetch(struct pt_frame_screen *frame)
{
    struct pt_picture_choice *choice = &frame->picture.choice;
    bool ok = follow(frame);
    if (ok && is_due(frame)) {
        choice->asked = wish_of(frame);
        choice->is_awaited =
            pt_session_fetch_picture(frame->session, choice->asked, &choice->failure);
        if (choice->is_awaited)
            *choice->failure.message = '\0';
        ok = choice->is_awaited && follow(frame);
    }
    if (!ok) {
        pt_text_clean(choice->failure.message);
        choice->insists = false;
    }
    return ok;
}
