/* The window that says why a start from the form failed, and offers the settings that may help. */
#include "model/text.h"
#include "tui/home/form.h"

#include <string.h>

#define FORM(pointer) PT_OWNER(pointer, struct pt_form, retry.view)

static void write_failure(struct pt_page *page, const void *context)
{
    const struct pt_retry *retry = context;
    pt_page_text(page, 0, PT_PLAIN, retry->message.message);
    if (retry->log.count) {
        page->y++;
        pt_page_text(page, 0, PT_ACCENT, "Log of Capture");
    }
    pt_page_write_lines(page, &retry->log);
}

static void retry_arrange(struct pt_view *view, struct pt_rect room)
{
    struct pt_retry *retry = &FORM(view)->retry;
    const int offers = retry->offer_count ? (int)retry->offer_count + 1 : 0;
    pt_pager_arrange(&retry->text, pt_rect_inset(pt_rect_centred(room, 84, room.height), 2, 1));
    retry->area = pt_rect_centred(room, 84, retry->text.lines + offers + 2);
    struct pt_rect text = pt_rect_inset(retry->area, 2, 1);
    text.height -= offers;
    pt_pager_arrange(&retry->text, text);
    pt_list_arrange(
        &retry->list,
        (struct pt_rect){text.x, text.y + text.height + 1, text.width, (int)retry->offer_count},
        retry->offer_count);
}

static void draw_offer(const void *context, int index, struct pt_rect row, bool selected)
{
    const struct pt_form_offer *offer = &((const struct pt_retry *)context)->offers[index];
    const struct pt_form_field_info *info = &pt_form_field_infos[offer->field];
    pt_draw_name(row, 0, 0, selected ? PT_SELECTED : PT_PLAIN,
                 pt_line_of("%s: %s", info->label, *offer->text ? offer->text : info->blank).text);
}

static void retry_draw(const struct pt_view *view)
{
    const struct pt_retry *retry = &FORM(view)->retry;
    const struct pt_rect list = retry->list.area;
    pt_draw_box(retry->area, retry->title);
    pt_pager_draw(&retry->text);
    if (!retry->offer_count)
        return;
    pt_draw_rule((struct pt_rect){list.x, list.y - 1, list.width, 1}, "Try again with");
    pt_list_draw(&retry->list, draw_offer, retry);
}

static void take_offer(struct pt_form *form)
{
    const struct pt_form_offer *offer = &form->retry.offers[form->retry.list.cursor];
    pt_form_fields_take_offer(&form->home->fields, offer);
    form->home->ui->window = NULL;
    form->retry.start(form);
}

static bool retry_act(struct pt_view *view, enum pt_key_action action)
{
    struct pt_retry *retry = &FORM(view)->retry;
    if (retry->offer_count && action == PT_ACT_OPEN)
        take_offer(FORM(view));
    else if (retry->offer_count > 1 && (action == PT_ACT_UP || action == PT_ACT_DOWN))
        pt_list_act(&retry->list, action);
    else
        return pt_pager_act(&retry->text, action);
    return true;
}

static bool retry_point(struct pt_view *view, const struct pt_pointer *pointer)
{
    struct pt_retry *retry = &FORM(view)->retry;
    if (!retry->offer_count || !pt_pointer_is_for(pointer, retry->list.area))
        pt_pager_point(&retry->text, pointer);
    else if (pt_list_point(&retry->list, pointer))
        take_offer(FORM(view));
    return pt_rect_has(retry->area, pointer->x, pointer->y);
}

static const struct pt_hint *retry_hints(const struct pt_view *view)
{
    static const struct pt_hint hints[][4] = {
        {{PT_ACT_UP, PT_ACT_DOWN, "scroll"}},
        {{PT_ACT_OPEN, PT_ACT_NONE, "try again"}, {PT_ACT_UP, PT_ACT_DOWN, "scroll"}},
        {{PT_ACT_OPEN, PT_ACT_NONE, "try again"},
         {PT_ACT_UP, PT_ACT_DOWN, "select"},
         {PT_ACT_UP_FAST, PT_ACT_DOWN_FAST, "scroll"}},
    };
    return hints[PT_MIN(FORM(view)->retry.offer_count, 2)];
}

/* An offer takes the place of its advice. One whose advice is not there was for an earlier try. */
static void list_offers(struct pt_form *form, const struct pt_session *session)
{
    struct pt_retry *retry = &form->retry;
    for (enum pt_setting setting = 0; setting < PT_SETTINGS; setting++) {
        const struct pt_suggestion *suggestion = pt_session_suggestion(session, setting);
        char *advice = suggestion ? strstr(retry->message.message, suggestion->advice) : NULL;
        if (!advice || !pt_form_fields_offer(&form->home->fields, suggestion,
                                             &retry->offers[retry->offer_count]))
            continue;
        const char *rest = advice + strlen(suggestion->advice);
        memmove(advice, rest, strlen(rest) + 1);
        retry->offer_count++;
    }
}

void pt_retry_open(struct pt_form *form, const char *title, const struct pt_session *session,
                   void (*start)(struct pt_form *form))
{
    static const struct pt_view_ops ops = {.arrange = retry_arrange,
                                           .draw = retry_draw,
                                           .act = retry_act,
                                           .point = retry_point,
                                           .hints = retry_hints};
    const struct pt_profile *profile = pt_session_profile(session);
    const struct pt_task *capture = &profile->tasks[PT_TASK_CAPTURE];
    struct pt_retry *retry = &form->retry;
    pt_strings_free(&retry->log);
    *retry = (struct pt_retry){.view = {&ops},
                               .title = title,
                               .text = {.write = write_failure, .context = retry},
                               .start = start};
    pt_error_set(&retry->message, "%s", capture->status.message);
    pt_text_clean_lines(retry->message.message);
    /* The message stands without it. */
    if (profile->settings.kind == PT_KIND_FRAME && !pt_strings_add_all(&retry->log, &capture->log))
        pt_strings_free(&retry->log);
    list_offers(form, session);
    form->home->ui->window = &retry->view;
}
