/* The window that shows a picture of the frame or of a stage. */
#include "tui/frame/frame.h"

#define FRAME(pointer) PT_OWNER(pointer, struct pt_frame_screen, picture.view)

enum {
    MOST_CAPTION_ROWS = 4,
    LEGEND_BAND_WIDTH = 7,
};

bool pt_frame_picture(const struct pt_frame_screen *frame, struct pt_rect room,
                      struct pt_scaled_image *out)
{
    const struct pt_replay *shot = pt_profile_screenshot(frame->summary->profile);
    if (!shot)
        return false;
    *out = pt_image_fit(shot->rgb.items, shot->picture.width, shot->picture.height, room,
                        &PT_WHOLE_VIEWPORT);
    return true;
}

static void write_legend(struct pt_page *page)
{
    const struct pt_rect row = pt_page_row(page);
    for (int i = 0; row.height && i < PT_OVERDRAW_BANDS && LEGEND_BAND_WIDTH * i + 2 <= row.width;
         i++) {
        const struct pt_overdraw_band *band = &pt_overdraw_bands[i];
        const struct pt_rgb colour = {band->rgb[0], band->rgb[1], band->rgb[2]};
        for (int x = LEGEND_BAND_WIDTH * i; x < LEGEND_BAND_WIDTH * i + 2; x++)
            pt_draw_pixels(row.x + x, row.y, colour, colour);
        pt_draw_text(row, LEGEND_BAND_WIDTH * i + 3, 0, PT_PLAIN, band->name);
    }
}

/* Returns the rows that it needs. */
static int write_caption(const struct pt_picture_content *content, struct pt_rect area)
{
    struct pt_page page = {.area = area};
    if (content->has_legend)
        write_legend(&page);
    if (*content->caption.message)
        pt_page_text(&page, 0, PT_PLAIN, content->caption.message);
    return page.y;
}

static void picture_arrange(struct pt_view *view, struct pt_rect room)
{
    struct pt_picture_window *window = &FRAME(view)->picture;
    window->area =
        pt_rect_centred(room, room.width * window->tenths / 10, room.height * window->tenths / 10);
    const struct pt_picture_content content = pt_picture_content(FRAME(view));
    struct pt_rect inside = pt_rect_inset(window->area, 1, 1);
    window->caption = (struct pt_rect){inside.x + 1, inside.y, inside.width - 2, 0};
    window->caption.height = PT_MIN(write_caption(&content, window->caption),
                                    content.rgb ? MOST_CAPTION_ROWS : inside.height);
    inside.height -= window->caption.height;
    window->caption.y += content.rgb ? inside.height : inside.height / 2;
    window->image = content.rgb ? pt_image_fit(content.rgb, content.width, content.height, inside,
                                               &window->viewport)
                                : (struct pt_scaled_image){0};
}

static void picture_draw(const struct pt_view *view)
{
    const struct pt_picture_window *window = &FRAME(view)->picture;
    struct pt_picture_content content = pt_picture_content(FRAME(view));
    if (content.rgb)
        pt_line_add(&content.title, ", zoom %.1f", window->viewport.zoom);
    pt_draw_box(window->area, content.title.text);
    pt_image_draw(&window->image);
    write_caption(&content, window->caption);
}

static void relaunch(void *context)
{
    struct pt_frame_screen *frame = context;
    pt_session_allow_relaunch(frame->session);
    frame->ui->window = &frame->picture.view;
    pt_picture_choose(frame, PT_ACT_UNFOLD);
    pt_picture_update(frame);
}

void pt_picture_update(struct pt_frame_screen *frame)
{
    if (!pt_picture_fetch(frame) && frame->ui->window == &frame->picture.view)
        pt_ask_to_relaunch(frame, PT_TASK_PICTURE, relaunch);
}

static bool picture_pixels(const struct pt_view *view, struct pt_scaled_image *out)
{
    *out = FRAME(view)->picture.image;
    return out->rgb;
}

static bool picture_act(struct pt_view *view, enum pt_key_action action)
{
    struct pt_picture_window *window = &FRAME(view)->picture;
    if (pt_picture_choose(FRAME(view), action))
        pt_picture_update(FRAME(view));
    else if (action == PT_ACT_GROW || action == PT_ACT_SHRINK)
        window->tenths = pt_clamp(window->tenths + (action == PT_ACT_GROW ? 1 : -1), 4, 10);
    else if (action == PT_ACT_MAXIMISE)
        window->tenths = window->tenths == 10 ? 8 : 10;
    else if (action == PT_ACT_PICTURE)
        FRAME(view)->ui->window = NULL;
    else
        return pt_viewport_act(&window->viewport, action);
    return true;
}

static bool picture_point(struct pt_view *view, const struct pt_pointer *pointer)
{
    struct pt_picture_window *window = &FRAME(view)->picture;
    pt_viewport_point(&window->viewport, &window->image, pointer);
    return pt_rect_has(window->area, pointer->x, pointer->y);
}

static const struct pt_hint *picture_hints(const struct pt_view *view)
{
    static const struct pt_hint of_stage[] = {{PT_ACT_NEXT_EVENT, PT_ACT_PREVIOUS_EVENT, "step"},
                                              {PT_ACT_NEXT_PANEL, PT_ACT_NONE, "image"},
                                              {PT_ACT_OVERDRAW, PT_ACT_NONE, "overdraw"},
                                              {PT_ACT_ZOOM_IN, PT_ACT_ZOOM_OUT, "zoom"},
                                              {PT_ACT_NEXT_LAYER, PT_ACT_NONE, "layer"},
                                              {PT_ACT_FRAME_PICTURE, PT_ACT_NONE, "frame"},
                                              {PT_ACT_LEFT, PT_ACT_RIGHT, "pan"},
                                              {PT_ACT_UP, PT_ACT_DOWN, "scroll"},
                                              {PT_ACT_FIT, PT_ACT_NONE, "fit"},
                                              {PT_ACT_MAXIMISE, PT_ACT_NONE, "maximise"},
                                              {0}};
    static const struct pt_hint of_frame[] = {{PT_ACT_NEXT_EVENT, PT_ACT_PREVIOUS_EVENT, "stages"},
                                              {PT_ACT_OVERDRAW, PT_ACT_NONE, "overdraw"},
                                              {PT_ACT_ZOOM_IN, PT_ACT_ZOOM_OUT, "zoom"},
                                              {PT_ACT_LEFT, PT_ACT_RIGHT, "pan"},
                                              {PT_ACT_UP, PT_ACT_DOWN, "scroll"},
                                              {PT_ACT_FIT, PT_ACT_NONE, "fit"},
                                              {PT_ACT_SHRINK, PT_ACT_GROW, "resize"},
                                              {PT_ACT_MAXIMISE, PT_ACT_NONE, "maximise"},
                                              {0}};
    return FRAME(view)->picture.choice.of_stage ? of_stage : of_frame;
}

static const struct pt_view_ops picture_ops = {
    .arrange = picture_arrange,
    .draw = picture_draw,
    .act = picture_act,
    .point = picture_point,
    .hints = picture_hints,
    .pixels = picture_pixels,
};

static void open_window(struct pt_frame_screen *frame, bool overdraw)
{
    struct pt_picture_window *window = &frame->picture;
    if (!window->view.ops)
        *window = (struct pt_picture_window){
            {&picture_ops}, .tenths = 8, .viewport = PT_WHOLE_VIEWPORT, window->choice};
    window->choice.overdraw = overdraw;
    *window->choice.failure.message = '\0';
    pt_graphics_ask(&frame->ui->graphics);
    frame->ui->window = &window->view;
    pt_picture_update(frame);
}

void pt_open_picture(struct pt_frame_screen *frame, size_t stage, uint32_t draw)
{
    pt_picture_choose_stage(frame, stage, draw);
    open_window(frame, false);
}

/* A profile without thumbnails has only the frame's picture at hand. */
void pt_open_selected_picture(struct pt_frame_screen *frame, enum pt_key_action action)
{
    const struct pt_profile *profile = frame->summary->profile;
    const struct pt_item item = frame->timeline.selected;
    const bool overdraw = action == PT_ACT_OVERDRAW;
    frame->picture.choice.of_stage = false;
    if (action != PT_ACT_FRAME_PICTURE && item.kind == PT_ITEM_STAGE &&
        (overdraw ? frame->summary->stages.items[item.index].work->kind == PT_WORK_RENDER
                  : profile->thumbnails.count))
        pt_picture_choose_stage(frame, item.index, PT_NO_DRAW);
    if (overdraw || frame->picture.choice.of_stage || pt_profile_screenshot(profile))
        open_window(frame, overdraw);
    else
        frame->ui->message =
            pt_line_of("There is no picture: the Screenshot task did not make one");
}
