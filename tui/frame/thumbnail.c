/* The picture of the selected stage, at the top of Details. */
#include "report/picture_words.h"
#include "tui/frame/frame.h"

enum {
    LEAST_ROWS = 3,
    MOST_ROWS = 12,
    WORDS_WIDTH = 18, /* at least, beside it */
};

static void write_beside(struct pt_page *page, int indent, int rows,
                         const struct pt_stage_picture *thumbnail)
{
    struct pt_page beside = *page;
    pt_page_text(&beside, indent, PT_FAINT, pt_say_stage_image(&thumbnail->of).text);
    const struct pt_line scale = pt_say_picture_scale(thumbnail);
    if (*scale.text)
        pt_page_text(&beside, indent, PT_FAINT, scale.text);
    page->y = PT_MAX(page->y + rows, beside.y);
}

void pt_write_thumbnail(struct pt_page *page, const struct pt_frame_screen *frame,
                        const struct pt_stage *stage)
{
    const struct pt_stage_picture *thumbnail =
        pt_profile_first_thumbnail(frame->summary->profile, stage->work);
    if (thumbnail && !thumbnail->rgb.count)
        pt_page_field(page, "Picture", "none: %s", thumbnail->of.absent_because);
    if (!thumbnail || !thumbnail->rgb.count)
        return;
    const int width = (int)thumbnail->of.columns, height = (int)thumbnail->of.rows;
    const int most_rows = pt_clamp(frame->split.details.area.height / 2, LEAST_ROWS, MOST_ROWS);
    const int columns = pt_clamp(2 * most_rows * width / height, 1, page->area.width - WORDS_WIDTH);
    const int rows = pt_clamp((columns * height / width + 1) / 2, 1, most_rows);
    const struct pt_scaled_image image = {thumbnail->rgb.items, width, height, .right = width,
                                          .bottom = height};
    for (int y = 0; y < rows; y++) {
        const struct pt_rect row = pt_rect_row(page->area, 0, page->y + y, columns);
        for (int x = 0; row.height && x < row.width; x++)
            pt_draw_pixels(row.x + x, row.y, pt_image_sample(&image, x, columns, 2 * y, 2 * rows),
                           pt_image_sample(&image, x, columns, 2 * y + 1, 2 * rows));
    }
    write_beside(page, columns + 1, rows, thumbnail);
}
