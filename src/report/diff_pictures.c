#include "report/diff_pictures.h"

#include "report/exports.h"
#include "store/draft.h"

#include <string.h>

/* Never 0 or 100 unless it is so. */
static struct pt_line say_share(double share)
{
    return share < 1 && share > 0.999  ? pt_line_of("over 99.9%%")
           : share > 0 && share < 1e-6 ? pt_line_of("under 0.0001%%")
                                       : pt_line_of("%.3g%%", 100 * share);
}

struct pt_line pt_say_picture_change(const struct pt_picture_change *picture)
{
    struct pt_line line;
    if (picture->verdict == PT_PICTURES_UNCHECKED)
        return pt_line_of("Not compared, because %s.", picture->doubt);
    if (picture->verdict == PT_PICTURES_SAME)
        line = pt_line_of("Unchanged: all %zu pixels are the same.", picture->pixels);
    else if (picture->verdict == PT_PICTURES_CHANGED)
        line = pt_line_of("CHANGED in %zu of %zu pixels (%s), by %.3g of 255 on average and %u at "
                          "most.",
                          picture->changed, picture->pixels,
                          say_share((double)picture->changed / (double)picture->pixels).text,
                          picture->mean, picture->most);
    else if (picture->varying)
        line = pt_line_of("No clear change: %zu of %zu pixels vary between executions of A, and "
                          "%zu others differ in B.",
                          picture->varying, picture->pixels, picture->changed);
    else
        line =
            pt_line_of("Cannot tell: %zu of %zu pixels differ.", picture->changed, picture->pixels);
    if (picture->verdict == PT_PICTURES_CHANGED && picture->varying)
        pt_line_add(&line, " Another %zu vary between executions.", picture->varying);
    if (picture->doubt)
        pt_line_add(&line, " But %s.", picture->doubt);
    return line;
}

static bool is_same_value(double a, double b)
{
    return a == b || (isnan(a) && isnan(b));
}

static struct pt_line say_size(const struct pt_side_picture *side)
{
    const struct pt_stage_image *of = side->thumbnail ? &side->thumbnail->of : NULL;
    struct pt_line line = pt_line_of("%u×%u", side->width, side->height);
    if (of && (of->width != side->width || of->height != side->height))
        pt_line_add(&line, ", a thumbnail of %u×%u", of->width, of->height);
    return line;
}

struct pt_line pt_say_pair_sizes(const struct pt_picture_pair *pair)
{
    const struct pt_side_picture *a = &pair->sides[PT_BEFORE], *b = &pair->sides[PT_AFTER];
    struct pt_line line = {""};
    if (a->rgb && b->rgb && strcmp(say_size(a).text, say_size(b).text) == 0)
        line = pt_line_of("Each is %s.", say_size(a).text);
    else
        for (enum pt_side side = 0; side < PT_SIDES; side++)
            if (pair->sides[side].rgb)
                pt_line_add(&line, "%s%c is %s.", *line.text ? " " : "", "AB"[side],
                            say_size(&pair->sides[side]).text);
    const struct pt_stage_picture *first = a->thumbnail, *second = b->thumbnail;
    if (!pair->change.pixels || !first || !second)
        return line;
    if (!is_same_value(first->white, second->white) ||
        (!isnan(first->white) && !is_same_value(first->low, second->low)))
        pt_line_add(&line, " Their values have different ranges, and each is scaled to its own.");
    if (!pair->change.changed && first->of.width != a->width)
        pt_line_add(&line, " The full images may still differ.");
    return line;
}

struct pt_line pt_say_pair_gain(const struct pt_picture_pair *pair)
{
    struct pt_line line = {""};
    if (pair->change.changed)
        line = pt_line_of("Gain ×%.3g: black is the same, any change is at least grey, and white "
                          "is %u of 255.",
                          255.0 / pair->change.most, pair->change.most);
    if (pair->change.varying)
        pt_line_add(&line, "%sBlue varies by itself.", *line.text ? " " : "");
    return line;
}

struct pt_ruling pt_rule_on_picture(const struct pt_budget_limit *limit,
                                    const struct pt_picture_change *picture, bool has_baseline)
{
    static const struct pt_difference row = {.name = "Picture"};
    const bool of_pixels = limit->measure == PT_MEASURE_PIXELS;
    const double pixels = (double)picture->pixels, most = limit->most * (1 + 1e-12);
    struct pt_ruling ruling = {.limit = limit,
                               .row = &row,
                               .value = PT_ABSENT,
                               .ratio = PT_NO_RATIO,
                               .standing = PT_LIMIT_UNDECIDED,
                               .because = ""};
    if (has_baseline && picture->pixels)
        ruling.value =
            (struct pt_estimate){of_pixels ? (double)picture->changed / pixels : picture->most, 0};
    if (!has_baseline) {
        ruling.standing = PT_LIMIT_SKIPPED;
        ruling.because = "it needs a baseline, in `passtime diff`";
    } else if (picture->doubt) {
        ruling.because = picture->doubt;
    } else if (!picture->varying) {
        ruling.standing = ruling.value.mean > most ? PT_LIMIT_PAST : PT_LIMIT_WITHIN;
    } else if (of_pixels && ruling.value.mean - (double)picture->varying / pixels > most) {
        ruling.standing = PT_LIMIT_PAST;
    } else {
        ruling.because = "some of A's pixels vary by themselves";
    }
    return ruling;
}

struct pt_line pt_say_picture_value(const struct pt_ruling *ruling)
{
    const double value = ruling->value.mean;
    const bool of_pixels = ruling->limit->measure == PT_MEASURE_PIXELS;
    struct pt_line line =
        pt_line_of("The %s", of_pixels ? "share of changed pixels" : "largest change of a channel");
    if (!isnan(value))
        pt_line_add(&line, " at %s",
                    of_pixels ? say_share(value).text : pt_line_of("%.0f of 255", value).text);
    return line;
}

struct pt_path pt_picture_pair_stem(const char *stem, const struct pt_diff *diff,
                                    const struct pt_difference *row, uint32_t place)
{
    const enum pt_side side = row->stages[PT_AFTER] ? PT_AFTER : PT_BEFORE;
    if (!row->stages[side])
        return pt_path_of("%s", stem);
    return pt_path_of("%s-stage%td%s", stem, row->stages[side] - diff->sides[side]->stages.items,
                      place ? pt_line_of("-image%u", place + 1).text : "");
}

bool pt_picture_pair_save(const struct pt_picture_pair *pair, struct pt_path *path, bool replace,
                          struct pt_error *err)
{
    const struct pt_side_picture parts[] = {pair->sides[PT_BEFORE], pair->sides[PT_AFTER],
                                            pt_picture_pair_difference(pair)};
    uint32_t width = 0, height = 0;
    for (size_t i = 0; i < PT_COUNT(parts); i++) {
        width += parts[i].rgb ? parts[i].width : 0;
        height = PT_MAX(height, parts[i].rgb ? parts[i].height : 0);
    }
    const size_t stride = (size_t)3 * width, size = stride * height;
    if (!size)
        return PT_FAIL(err, "neither A nor B has a picture of %s",
                       pair->of_stage ? "that stage" : "the frame");
    pt_bytes sheet = {calloc(size, 1), size, size};
    for (size_t i = 0, left = 0; sheet.items && i < PT_COUNT(parts); i++) {
        const size_t row = parts[i].rgb ? (size_t)3 * parts[i].width : 0;
        for (size_t y = 0; row && y < parts[i].height; y++)
            memcpy(sheet.items + y * stride + left, parts[i].rgb->items + y * row, row);
        left += row;
    }
    struct pt_draft draft = {0};
    const bool ok =
        (sheet.items || PT_FAIL_MEMORY(err)) && pt_draft_begin(&draft, path->text, replace, err) &&
        pt_write_rgb_png(&sheet, width, height, draft.file, err) && pt_draft_commit(&draft, err);
    if (ok)
        *path = draft.path;
    pt_draft_drop(&draft);
    PT_VEC_FREE(&sheet);
    return ok;
}
