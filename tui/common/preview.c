#include "tui/common/preview.h"

#include "base/clock.h"
#include "tui/common/image.h"
#include "tui/common/ui.h"

enum {
    OLD_S = 3,
    EXCUSE_COLUMNS = 26,
    EXCUSE_ROWS = 3,
};

static struct pt_scaled_image fit(const struct pt_preview *preview, struct pt_rect room)
{
    return pt_image_fit(preview->rgb.items, preview->width, preview->height, room,
                        &PT_WHOLE_VIEWPORT);
}

struct pt_rect pt_preview_size(const struct pt_session *session, int columns, int rows)
{
    const struct pt_preview *preview = pt_session_preview(session, NULL);
    if (!preview || columns < 1 || rows < 1)
        return (struct pt_rect){0};
    if (!preview->rgb.count)
        return (struct pt_rect){0, 0, PT_MIN(columns, EXCUSE_COLUMNS), PT_MIN(rows, EXCUSE_ROWS)};
    const struct pt_rect area =
        fit(preview, (struct pt_rect){0, 0, PT_MIN(columns, PT_PREVIEW_WIDTH), rows}).area;
    return (struct pt_rect){0, 0, area.width, area.height};
}

void pt_preview_draw(const struct pt_session *session, struct pt_rect area)
{
    uint64_t came_ns;
    const struct pt_preview *preview = pt_session_preview(session, &came_ns);
    if (!preview || area.width < 1 || area.height < 1)
        return;
    if (!preview->rgb.count) {
        pt_page_print(&(struct pt_page){.area = area}, PT_FAINT, "No thumbnail: %s.",
                      preview->absent_because);
        return;
    }
    const struct pt_scaled_image image = fit(preview, area);
    const unsigned age_s = (unsigned)((pt_now_ns() - came_ns) / PT_SECOND);
    pt_image_draw(&image);
    if (age_s >= OLD_S)
        pt_draw_text(image.area, 0, 0, PT_WARNING, pt_line_of("%u s old", age_s).text);
}
