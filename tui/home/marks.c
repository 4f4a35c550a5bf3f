/* Marking profiles, and comparing the marked ones. */
#include "report/comparison.h"
#include "report/trend.h"
#include "tui/diff/diff.h"
#include "tui/home/home.h"
#include "tui/trend/trend.h"

#include <string.h>

bool pt_profile_is_marked(const struct pt_home *home, const struct pt_profile_file *file)
{
    return pt_map_get(&home->marks, file->identity);
}

void pt_profile_mark(struct pt_home *home, const struct pt_profile_file *file)
{
    const struct pt_profile_info *info = &file->info;
    if (pt_profile_is_marked(home, file))
        pt_map_take(&home->marks, file->identity);
    else if (info->state == PT_PROFILE_INFO_UNREAD)
        home->ui->message = pt_line_of("That file is still being read.");
    else if (info->state == PT_PROFILE_INFO_FAILED || info->kind != PT_KIND_FRAME || *info->change)
        home->ui->message = pt_line_of("Only frame profiles can be compared.");
    else if (!pt_map_put(&home->marks, file->identity, home))
        home->ui->message = pt_line_of("Out of memory.");
}

size_t pt_profiles_marked(const struct pt_home *home)
{
    size_t count = 0;
    PT_EACH (file, &home->saved.files)
        count += pt_profile_is_marked(home, file);
    return count;
}

static int oldest_first(const void *left, const void *right)
{
    const struct pt_profile_file *a = left, *b = right;
    return a->info.created == b->info.created  ? strcmp(a->path, b->path)
           : a->info.created < b->info.created ? -1
                                               : 1;
}

static bool list_marked(const struct pt_home *home, pt_strings *paths)
{
    PT_VEC(struct pt_profile_file) files = {0};
    bool ok = true;
    PT_EACH (file, &home->saved.files)
        ok = ok && (!pt_profile_is_marked(home, file) || PT_APPEND(&files, *file));
    if (files.count)
        qsort(files.items, files.count, sizeof *files.items, oldest_first);
    PT_EACH (file, &files)
        ok = ok && pt_strings_add(paths, "%s", file->path);
    PT_VEC_FREE(&files);
    return ok;
}

void pt_profiles_compare(struct pt_home *home)
{
    struct pt_error *err = &home->trouble;
    pt_strings paths = {0};
    struct pt_trend trend = {0};
    bool ok = list_marked(home, &paths) || PT_FAIL_MEMORY(err);
    if (ok && paths.count < 2)
        home->ui->message = pt_line_of("First mark two profiles, or more for a trend, with %s.",
                                       pt_ui_key(home->ui, PT_ACT_MARK).text);
    else if (ok && paths.count == 2)
        ok = pt_diff_show_and_close(
            home->ui, pt_comparison_of_files(paths.items[0], paths.items[1], err), err);
    else if (ok)
        ok = pt_trend_open(&trend, paths.items, paths.count, err) &&
             pt_trend_show(home->ui, &trend, err);
    if (!ok)
        pt_home_show_trouble(home, "Cannot compare");
    pt_trend_close(&trend);
    pt_strings_free(&paths);
}
