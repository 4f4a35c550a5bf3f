#include "tui/common/hitch_page.h"

#include "report/hitches.h"

#include <math.h>

enum {
    NAME_WIDTH = 24,
    FIGURE_WIDTH = 12,
    FEW_PASSES = 8,
};

static struct pt_figure say(double time_ns)
{
    return pt_figure_rough_time(time_ns, pt_theme.ascii);
}

static void write_row(struct pt_page *page, enum pt_style style, const char *const cells[4])
{
    const struct pt_rect row = pt_page_row(page);
    if (!row.height)
        return;
    pt_draw_name(pt_rect_row(row, 0, 0, NAME_WIDTH), style == PT_PLAIN ? 2 : 0, 0, style, cells[0]);
    for (int i = 1; i < 4; i++)
        pt_draw_right(row, NAME_WIDTH + i * FIGURE_WIDTH, 0, style, cells[i]);
}

static void write_difference(struct pt_page *page, enum pt_style style, struct pt_hitch_row row)
{
    const double more_ns = row.time_ns - row.usual_ns;
    write_row(page, style,
              (const char *const[]){row.name, say(row.time_ns).value, say(row.usual_ns).value,
                                    pt_line_of("%s%s",
                                               more_ns > 0   ? "+"
                                               : more_ns < 0 ? "-"
                                                             : "",
                                               say(fabs(more_ns)).value)
                                        .text});
}

static void put(void *context, const char *name, const char *text)
{
    pt_page_field(context, name, "%s", text);
}

void pt_page_write_hitch(struct pt_page *page, const struct pt_trace *trace,
                         const struct pt_window_bars *window, const struct pt_bar *bar)
{
    const struct pt_hitch hitch = pt_hitch_of(trace, window, (size_t)(bar - window->bars.items));
    const struct pt_bar *gpu_bar = hitch.gpu_bar.number ? &hitch.gpu_bar : bar;
    struct pt_hitch_row rows[PT_MOST_DIFFERENCES];
    const struct pt_line name = pt_line_of("Frame %u", bar->number);
    page->name_width = 11;
    pt_page_text(page, 0, PT_STRONG,
                 pt_say_hitch(trace, &window->window, &hitch, pt_theme.ascii).text);
    page->y++;
    write_row(page, PT_FAINT, (const char *const[]){"", "this frame", "median", "difference"});
    write_difference(page, PT_STRONG,
                     (struct pt_hitch_row){name.text, bar->time_ns, hitch.usual.time_ns});
    for (size_t i = 0, count = pt_part_differences(trace, &window->window, &hitch, rows); i < count;
         i++)
        write_difference(page, PT_PLAIN, rows[i]);
    if (!isnan(gpu_bar->gpu_ns))
        write_difference(page, PT_STRONG,
                         (struct pt_hitch_row){pt_line_of("GPU, frame %u", gpu_bar->number).text,
                                               gpu_bar->gpu_ns, hitch.usual.gpu_ns});
    const size_t passes =
        pt_pass_differences(trace, hitch.gpu_bar.number ? hitch.gpu_seen : hitch.seen, rows);
    for (size_t i = 0; i < PT_MIN(passes, (size_t)FEW_PASSES); i++)
        write_difference(page, PT_PLAIN, rows[i]);
    if (passes)
        put(page, " ", "A pass's median is of the frames just before.");
    page->y += hitch.seen || hitch.stall;
    pt_say_evidence(&hitch, &(struct pt_line_sink){put, page, pt_theme.ascii});
}
