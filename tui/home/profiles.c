/* Draws the table of saved profiles. */
#include "report/figure.h"
#include "report/wording.h"
#include "tui/home/home.h"

enum {
    DATE_WIDTH = 16,
    TIME_WIDTH = 16,
    MARK_WIDTH = 10,
};

struct columns {
    struct pt_rect app, device, date, time, file;
};

static struct columns columns_of(struct pt_rect row)
{
    int spare = PT_MAX(row.width - 77, 0), gap = spare >= 20 ? 2 : 1;
    struct columns columns = {.app = pt_rect_row(row, 0, 0, PT_MIN(11 + spare / 8, 28))};
    const struct {
        struct pt_rect *cell;
        int width;
    } rest[] = {{&columns.device, PT_MIN(10 + spare / 8, 24)},
                {&columns.date, DATE_WIDTH},
                {&columns.time, TIME_WIDTH + (spare >= 30 ? MARK_WIDTH : 0)},
                {&columns.file, row.width}};
    int x = columns.app.width;
    for (size_t i = 0; i < PT_COUNT(rest); i++) {
        *rest[i].cell = pt_rect_row(row, x + gap, 0, rest[i].width);
        x += gap + rest[i].width;
    }
    return columns;
}

static struct pt_line say_date(time_t when)
{
    struct pt_line line = {""};
    struct tm local;
    if (when && localtime_r(&when, &local))
        strftime(line.text, sizeof line.text, "%Y-%m-%d %H:%M", &local);
    return line;
}

static void draw_row(const void *context, int index, struct pt_rect row, bool selected)
{
    const struct pt_profile_file *file = ((const struct pt_home *)context)->rows.items[index];
    const struct pt_profile_info *info = &file->info;
    enum pt_style plain = selected ? PT_SELECTED : PT_PLAIN, bad = selected ? PT_SELECTED : PT_BAD;
    struct columns columns = columns_of(row);
    struct pt_rect facts = pt_rect_row(row, 0, 0, columns.file.x - row.x - 1);
    if (pt_profile_is_marked(context, file))
        pt_draw_text((struct pt_rect){row.x - 1, row.y, 1, 1}, 0, 0,
                     selected ? PT_SELECTED : PT_ACCENT, "*");
    if (info->state == PT_PROFILE_INFO_UNREAD) {
        pt_draw_text(facts, 0, 0, selected ? PT_SELECTED : PT_FAINT, "reading...");
    } else if (info->state == PT_PROFILE_INFO_FAILED) {
        pt_draw_sentence(facts, 0, 0, bad, pt_line_of("! %s", info->about).text);
    } else {
        struct pt_figure time = pt_figure_time(info->total, pt_theme.ascii);
        if (info->kind != PT_KIND_FRAME) {
            time = pt_figure_rough_time(info->total.mean, pt_theme.ascii);
            snprintf(time.margin, sizeof time.margin, "%s", pt_profile_kind_names[info->kind]);
        }
        const char *mark = !info->sound ? "UNSOUND" : !info->complete ? "incomplete" : "";
        pt_draw_name(columns.app, 0, 0, plain, info->app);
        pt_draw_name(columns.device, 0, 0, plain, info->machine);
        pt_draw_text(columns.date, 0, 0, plain, say_date(info->created).text);
        /* A long figure or a mark pushes the file's name along. */
        int x = pt_draw_text(row, columns.time.x - row.x, 0, plain,
                             *info->change ? info->change
                                           : pt_line_of("%s %s", time.value, time.margin).text);
        if (*mark)
            x = pt_draw_text(row, x + (*time.margin || *info->change), 0, bad, mark);
        columns.file = pt_rect_row(row, PT_MAX(x + 1, columns.file.x - row.x), 0, row.width);
    }
    pt_draw_name(columns.file, 0, 0, plain, pt_say_raw(pt_profile_file_name(file).text).text);
}

static void draw_headings(struct pt_rect row)
{
    struct columns columns = columns_of(row);
    pt_draw_text(columns.app, 0, 0, PT_FAINT, "App");
    pt_draw_text(columns.device, 0, 0, PT_FAINT, "Device");
    pt_draw_text(columns.date, 0, 0, PT_FAINT, "Date");
    pt_draw_text(columns.time, 0, 0, PT_FAINT, "Frame time");
    pt_draw_text(columns.file, 0, 0, PT_FAINT, "Name");
}

static void draw_about(struct pt_rect area, const struct pt_profile_file *file)
{
    const struct pt_profile_info *info = &file->info;
    bool read = info->state == PT_PROFILE_INFO_READ;
    pt_draw_name(area, 0, 0, PT_PLAIN, pt_say_raw(file->path).text);
    int x = pt_draw_text(area, 0, 1, PT_BAD, read && !info->sound ? "UNSOUND. " : "");
    x = pt_draw_text(area, x, 1, PT_BAD, read && !info->complete ? "Incomplete. " : "");
    pt_draw_sentence(area, x, 1, read ? PT_FAINT : PT_BAD, info->about);
}

static void write_welcome(struct pt_page *page, const struct pt_home *home)
{
    if (home->saved.files.count) {
        pt_page_print(page, PT_PLAIN, "No profile matches the filter. %s clears it.",
                      pt_ui_key(home->ui, PT_ACT_BACK).text);
        return;
    }
    pt_page_text(page, 0, PT_PLAIN, "There are no saved profiles yet.");
    page->y++;
    pt_page_print(page, PT_STRONG, "Press %s to profile a frame of an app.",
                  pt_ui_key(home->ui, PT_ACT_NEW_PROFILE).text);
    pt_page_text(page, 0, PT_PLAIN, "If you have no app, try the bundled sample.");
}

void pt_profiles_draw(const struct pt_home *home)
{
    struct pt_rect area = home->list.area;
    struct pt_line title = pt_line_of("Saved profiles");
    if (*home->filter.text)
        pt_line_add(&title, ": %zu of %zu with \"%s\"", home->rows.count, home->saved.files.count,
                    pt_say_raw(home->filter.text).text);
    else if (home->rows.count)
        pt_line_add(&title, ": %zu", home->rows.count);
    if (pt_profiles_marked(home))
        pt_line_add(&title, ", %zu marked", pt_profiles_marked(home));
    pt_draw_rule((struct pt_rect){0, area.y - 2, area.width, 1}, title.text);
    if (!home->rows.count) {
        write_welcome(&(struct pt_page){.area = pt_rect_inset(area, 2, 0)}, home);
        return;
    }
    draw_headings((struct pt_rect){2, area.y - 1, area.width - 3, 1});
    pt_list_draw(&home->list, draw_row, home);
    draw_about(home->about, pt_home_selection(home));
}
