/* The window that shows the frame's picture. A cell counts as twice as tall as it is wide. */
#include "tui/frame/frame.h"

#define FRAME(pointer) PT_OWNER(pointer, struct pt_frame_screen, picture.view)

/* Keeps the centre where the picture fills the view. */
static bool frame_part(const struct pt_frame_screen *frame, struct pt_rect room,
                       struct pt_picture_window *window)
{
    const struct pt_replay *shot = pt_profile_screenshot(frame->summary->profile);
    window->image = (struct pt_scaled_image){0};
    if (!shot)
        return false;
    double width = shot->picture.width, height = shot->picture.height;
    double fit = fmax(width / room.width, height / (2 * room.height));
    window->zoom = fmax(1, fmin(window->zoom, 8 * fit));
    double scale = fit / window->zoom;
    double half_x = fmin(0.5, scale * room.width / 2 / width),
           half_y = fmin(0.5, scale * room.height / height);
    window->centre_x = fmax(half_x, fmin(window->centre_x, 1 - half_x));
    window->centre_y = fmax(half_y, fmin(window->centre_y, 1 - half_y));
    window->image = (struct pt_scaled_image){
        .rgb = shot->rgb.items,
        .width = (int)width,
        .height = (int)height,
        .left = (window->centre_x - half_x) * width,
        .top = (window->centre_y - half_y) * height,
        .right = (window->centre_x + half_x) * width,
        .bottom = (window->centre_y + half_y) * height,
        .area = pt_rect_centred(room, (int)fmax(1, round(width / scale)),
                                (int)fmax(1, round(height / scale / 2))),
    };
    return true;
}

bool pt_frame_picture(const struct pt_frame_screen *frame, struct pt_rect room,
                      struct pt_scaled_image *out)
{
    struct pt_picture_window whole = {0};
    if (!frame_part(frame, room, &whole))
        return false;
    *out = whole.image;
    return true;
}

static void picture_arrange(struct pt_view *view, struct pt_rect room)
{
    struct pt_picture_window *window = &FRAME(view)->picture;
    window->area =
        pt_rect_centred(room, room.width * window->tenths / 10, room.height * window->tenths / 10);
    frame_part(FRAME(view), pt_rect_inset(window->area, 1, 1), window);
}

static void picture_draw(const struct pt_view *view)
{
    const struct pt_picture_window *window = &FRAME(view)->picture;
    pt_draw_box(window->area, pt_line_of("Picture %dx%d, zoom %.1f", window->image.width,
                                         window->image.height, window->zoom)
                                  .text);
    pt_image_draw(&window->image);
}

static bool picture_pixels(const struct pt_view *view, struct pt_scaled_image *out)
{
    *out = FRAME(view)->picture.image;
    return out->rgb;
}

static bool picture_act(struct pt_view *view, enum pt_key_action action)
{
    static const struct {
        double x, y, zoom; /* in views, and in doublings */
    } moves[PT_ACT_COUNT] = {
        [PT_ACT_LEFT] = {-0.1, 0, 0},      [PT_ACT_RIGHT] = {0.1, 0, 0},
        [PT_ACT_UP] = {0, -0.1, 0},        [PT_ACT_DOWN] = {0, 0.1, 0},
        [PT_ACT_LEFT_FAST] = {-0.5, 0, 0}, [PT_ACT_RIGHT_FAST] = {0.5, 0, 0},
        [PT_ACT_UP_FAST] = {0, -0.5, 0},   [PT_ACT_DOWN_FAST] = {0, 0.5, 0},
        [PT_ACT_ZOOM_IN] = {0, 0, 0.5},    [PT_ACT_ZOOM_OUT] = {0, 0, -0.5},
        [PT_ACT_ZOOM_IN_FAST] = {0, 0, 2}, [PT_ACT_ZOOM_OUT_FAST] = {0, 0, -2},
        [PT_ACT_FIT] = {0, 0, -64},
    };
    struct pt_picture_window *window = &FRAME(view)->picture;
    if (action == PT_ACT_GROW || action == PT_ACT_SHRINK)
        window->tenths = pt_clamp(window->tenths + (action == PT_ACT_GROW ? 1 : -1), 4, 10);
    else if (action == PT_ACT_MAXIMISE)
        window->tenths = window->tenths == 10 ? 8 : 10;
    else if (action == PT_ACT_PICTURE)
        FRAME(view)->ui->window = NULL;
    else if (moves[action].x == 0 && moves[action].y == 0 && moves[action].zoom == 0)
        return false;
    window->centre_x += moves[action].x / window->zoom;
    window->centre_y += moves[action].y / window->zoom;
    window->zoom *= exp2(moves[action].zoom);
    return true;
}

static bool picture_point(struct pt_view *view, const struct pt_pointer *pointer)
{
    static const enum pt_key_action wheel[] = {[PT_WHEEL_UP] = PT_ACT_ZOOM_IN,
                                               [PT_WHEEL_DOWN] = PT_ACT_ZOOM_OUT,
                                               [PT_WHEEL_LEFT] = PT_ACT_LEFT,
                                               [PT_WHEEL_RIGHT] = PT_ACT_RIGHT};
    struct pt_picture_window *window = &FRAME(view)->picture;
    const struct pt_scaled_image *image = &window->image;
    if (pointer->gesture == PT_DRAG && image->rgb) {
        window->centre_x -=
            pointer->moved_x * (image->right - image->left) / image->area.width / image->width;
        window->centre_y -=
            pointer->moved_y * (image->bottom - image->top) / image->area.height / image->height;
    }
    picture_act(view, wheel[pointer->gesture]);
    return pt_rect_has(window->area, pointer->x, pointer->y);
}

static const struct pt_hint *picture_hints(const struct pt_view *view)
{
    static const struct pt_hint hints[] = {{PT_ACT_ZOOM_IN, PT_ACT_ZOOM_OUT, "zoom"},
                                           {PT_ACT_LEFT, PT_ACT_RIGHT, "pan"},
                                           {PT_ACT_UP, PT_ACT_DOWN, "scroll"},
                                           {PT_ACT_FIT, PT_ACT_NONE, "fit"},
                                           {PT_ACT_SHRINK, PT_ACT_GROW, "resize"},
                                           {PT_ACT_MAXIMISE, PT_ACT_NONE, "maximise"},
                                           {0}};
    (void)view;
    return hints;
}

static const struct pt_view_ops picture_ops = {
    .arrange = picture_arrange,
    .draw = picture_draw,
    .act = picture_act,
    .point = picture_point,
    .hints = picture_hints,
    .pixels = picture_pixels,
};

void pt_open_picture(struct pt_frame_screen *frame)
{
    if (!pt_profile_screenshot(frame->summary->profile)) {
        frame->ui->message =
            pt_line_of("There is no picture: the Screenshot task did not make one");
        return;
    }
    if (!frame->picture.view.ops)
        frame->picture = (struct pt_picture_window){
            .view = {&picture_ops}, .tenths = 8, .zoom = 1, .centre_x = 0.5, .centre_y = 0.5};
    pt_graphics_ask(&frame->ui->graphics);
    frame->ui->window = &frame->picture.view;
}
