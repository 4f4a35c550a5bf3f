/* The window with A's picture, B's and their difference, for the selected row. */
#include "report/wording.h"
#include "tui/diff/internal.h"

#include <unistd.h>

#define SCREEN(pointer) PT_OWNER(pointer, struct pt_diff_screen, pictures.view)

static const char *const names[PT_PAIR_PANES] = {"A", "B", "Difference"};

static const struct pt_difference *row_of(const struct pt_diff_screen *view)
{
    return view->pictures.of_frame ? &view->comparison->diff->total : pt_diff_selection(view);
}

static const struct pt_stage_picture *thumbnail_of(const struct pt_picture_pair *pair)
{
    return pair->sides[pair->sides[PT_AFTER].thumbnail ? PT_AFTER : PT_BEFORE].thumbnail;
}

static void load(struct pt_diff_screen *view, uint32_t place)
{
    struct pt_diff_pictures *window = &view->pictures;
    pt_graphics_hide(&view->ui->graphics); /* it knows an image only by its address */
    PT_VEC_FREE(&window->pair.difference);
    window->place = place;
    if (!pt_picture_pair_make(view->comparison->diff, row_of(view), place, &window->pair))
        view->ui->message = pt_line_of("Out of memory.");
}

static void load_row(struct pt_diff_screen *view, bool of_frame)
{
    view->pictures.of_frame = of_frame;
    load(view, pt_diff_first_image(view->comparison->diff, row_of(view)));
}

static void write_caption(struct pt_page *page, const struct pt_picture_pair *pair)
{
    const struct pt_line sizes = pt_say_pair_sizes(pair), gain = pt_say_pair_gain(pair);
    pt_page_print(page, PT_STRONG, "%s", pt_say_picture_change(&pair->change).text);
    if (*sizes.text || *gain.text)
        pt_page_print(page, PT_PLAIN, "%s %s", sizes.text, gain.text);
    for (enum pt_side side = 0; side < PT_SIDES; side++) {
        const struct pt_stage_picture *thumbnail = pair->sides[side].thumbnail;
        if (thumbnail && *thumbnail->of.absent_because)
            pt_page_print(page, PT_WARNING, "%s: %s", names[side], thumbnail->of.absent_because);
    }
}

/* Three panes and the caption share a grid, unless one pane is enlarged. */
static void pictures_arrange(struct pt_view *base, struct pt_rect room)
{
    struct pt_diff_pictures *window = &SCREEN(base)->pictures;
    const struct pt_rect inside = pt_rect_inset(room, 1, 1);
    const int width = inside.width / 2, height = inside.height / 2;
    window->area = room;
    window->caption = (struct pt_rect){inside.x + width + 1, inside.y + height, width - 2, height};
    for (int pane = 0; pane < PT_PAIR_PANES; pane++)
        window->panes[pane] = window->enlarged == PT_PAIR_PANES
                                  ? (struct pt_rect){inside.x + pane % 2 * width,
                                                     inside.y + pane / 2 * height, width, height}
                                  : (struct pt_rect){0};
    if (window->enlarged < PT_PAIR_PANES) {
        struct pt_page page = {.area = {inside.x + 1, 0, inside.width - 2, 0}};
        write_caption(&page, &window->pair);
        const int rows = PT_MIN(page.y, height);
        window->caption =
            (struct pt_rect){page.area.x, inside.y + inside.height - rows, page.area.width, rows};
        window->panes[window->enlarged] =
            (struct pt_rect){inside.x, inside.y, inside.width, inside.height - rows};
    }
    for (int pane = 0; pane < PT_PAIR_PANES; pane++) {
        const struct pt_rect place = window->panes[pane];
        const struct pt_side_picture picture =
            pane < PT_SIDES ? window->pair.sides[pane] : pt_picture_pair_difference(&window->pair);
        window->images[pane] = (struct pt_scaled_image){0};
        if (picture.rgb && place.height)
            window->images[pane] = pt_image_fit(
                picture.rgb->items, picture.width, picture.height,
                (struct pt_rect){place.x, place.y + 1, place.width - 1, place.height - 1},
                &window->viewport);
    }
}

static void pictures_draw(const struct pt_view *base)
{
    const struct pt_diff_screen *view = SCREEN(base);
    const struct pt_diff_pictures *window = &view->pictures;
    const struct pt_stage_picture *thumbnail = thumbnail_of(&window->pair);
    struct pt_line title = window->pair.of_stage ? pt_say_row_name(view->comparison->diff,
                                                                   row_of(view), 24, pt_theme.ascii)
                                                 : pt_line_of("The frame");
    if (thumbnail)
        pt_line_add(&title, ": image %u/%u, %s", window->place + 1, thumbnail->of.places,
                    thumbnail->of.role);
    pt_line_add(&title, ", zoom %.1f", window->viewport.zoom);
    pt_draw_box(window->area, title.text);
    for (int pane = 0; pane < PT_PAIR_PANES; pane++) {
        const struct pt_rect place = window->panes[pane];
        if (!place.height)
            continue;
        pt_draw_rule(pt_rect_row(place, 0, 0, place.width - 1), names[pane]);
        if (window->images[pane].rgb)
            pt_image_draw(&window->images[pane]);
        else
            pt_draw_text(place, 2, place.height / 2, PT_FAINT, "none");
    }
    write_caption(&(struct pt_page){.area = window->caption}, &window->pair);
}

static bool pictures_pixels(const struct pt_view *base, struct pt_scaled_image *out)
{
    const struct pt_diff_pictures *window = &SCREEN(base)->pictures;
    if (window->enlarged == PT_PAIR_PANES)
        return false;
    *out = window->images[window->enlarged];
    return out->rgb;
}

static void save(struct pt_diff_screen *view)
{
    const struct pt_path stem = pt_picture_pair_stem("comparison", view->comparison->diff,
                                                     row_of(view), view->pictures.place);
    struct pt_path path = pt_path_of("%s.png", stem.text);
    struct pt_error err;
    for (unsigned copy = 2; access(path.text, F_OK) == 0; copy++)
        path = pt_path_of("%s-%u.png", stem.text, copy);
    view->ui->message = pt_picture_pair_save(&view->pictures.pair, &path, false, &err)
                            ? pt_line_of("Saved %s", pt_say_raw(path.text).text)
                            : pt_line_of("Not saved: %s", pt_say_raw(err.message).text);
}

static bool pictures_act(struct pt_view *base, enum pt_key_action action)
{
    struct pt_diff_screen *view = SCREEN(base);
    struct pt_diff_pictures *window = &view->pictures;
    const struct pt_stage_picture *thumbnail = thumbnail_of(&window->pair);
    const uint32_t places = thumbnail ? PT_MAX(thumbnail->of.places, 1) : 1;
    switch (action) {
    case PT_ACT_NEXT_EVENT:
    case PT_ACT_PREVIOUS_EVENT:
        pt_diff_table_act(view, action == PT_ACT_NEXT_EVENT ? PT_ACT_DOWN : PT_ACT_UP);
        load_row(view, false);
        return true;
    case PT_ACT_FRAME_PICTURE:
        load_row(view, !window->of_frame);
        return true;
    case PT_ACT_NEXT_PANEL:
    case PT_ACT_PREVIOUS_PANEL:
        load(view, (window->place + (action == PT_ACT_NEXT_PANEL ? 1 : places - 1)) % places);
        return true;
    case PT_ACT_UNFOLD:
    case PT_ACT_MAXIMISE:
        window->enlarged = (window->enlarged + 1) % (PT_PAIR_PANES + 1);
        return true;
    case PT_ACT_EXPORT:
        save(view);
        return true;
    case PT_ACT_PICTURE:
        view->ui->window = NULL;
        return true;
    default:
        return pt_viewport_act(&window->viewport, action);
    }
}

static bool pictures_point(struct pt_view *base, const struct pt_pointer *pointer)
{
    struct pt_diff_pictures *window = &SCREEN(base)->pictures;
    for (int pane = 0; pane < PT_PAIR_PANES; pane++)
        if (pt_pointer_is_for(pointer, window->panes[pane]))
            pt_viewport_point(&window->viewport, &window->images[pane], pointer);
    return true;
}

static const struct pt_hint *pictures_hints(const struct pt_view *base)
{
    static const struct pt_hint hints[] = {{PT_ACT_UNFOLD, PT_ACT_NONE, "enlarge"},
                                           {PT_ACT_NEXT_EVENT, PT_ACT_PREVIOUS_EVENT, "row"},
                                           {PT_ACT_EXPORT, PT_ACT_NONE, "PNG"},
                                           {PT_ACT_ZOOM_IN, PT_ACT_ZOOM_OUT, "zoom"},
                                           {PT_ACT_FRAME_PICTURE, PT_ACT_NONE, "frame"},
                                           {PT_ACT_NEXT_PANEL, PT_ACT_NONE, "image"},
                                           {PT_ACT_LEFT, PT_ACT_RIGHT, "pan"},
                                           {PT_ACT_FIT, PT_ACT_NONE, "fit"},
                                           {0}};
    (void)base;
    return hints;
}

void pt_diff_pictures_act(struct pt_diff_screen *view, enum pt_key_action action)
{
    static const struct pt_view_ops ops = {.arrange = pictures_arrange,
                                           .draw = pictures_draw,
                                           .act = pictures_act,
                                           .point = pictures_point,
                                           .hints = pictures_hints,
                                           .pixels = pictures_pixels};
    struct pt_diff_pictures *window = &view->pictures;
    load_row(view, action == PT_ACT_FRAME_PICTURE);
    if (action == PT_ACT_EXPORT) {
        save(view);
        return;
    }
    window->view.ops = &ops;
    window->viewport = PT_WHOLE_VIEWPORT;
    window->enlarged = PT_PAIR_PANES;
    pt_graphics_ask(&view->ui->graphics);
    view->ui->window = &window->view;
}
