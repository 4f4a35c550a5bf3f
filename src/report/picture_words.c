#include "report/picture_words.h"

#include "base/text.h"
#include "report/figure.h"
#include "wire/formats.h"

struct pt_line pt_say_stage_image(const struct pt_stage_image *image)
{
    struct pt_line line = pt_line_of("%s", image->role);
    if (image->image)
        pt_line_add(&line, " T%u", image->image);
    pt_line_add(&line, ", %ux%u", image->width, image->height);
    if (image->image)
        pt_line_add(&line, " %s", pt_format_shorten(image->format).text);
    if (image->level)
        pt_line_add(&line, ", level %u", image->level);
    if (image->layers > 1)
        pt_line_add(&line, ", layer %u (0 to %u)", image->layer, image->layers - 1);
    if (image->samples > 1)
        pt_line_add(&line, ", %s of %u samples", *image->texel_format == 'D' ? "first" : "mean",
                    image->samples);
    return line;
}

/* Depths often differ only in their later digits. */
static int digits_for(double low, double high)
{
    const double needed = 3 + log10(fmax(fabs(low), fabs(high)) / (high - low));
    return low < high && needed > 4 ? (int)fmin(needed, 9) : 4;
}

struct pt_line pt_say_picture_scale(const struct pt_stage_picture *picture)
{
    const struct pt_stage_image *of = &picture->of;
    const bool is_whole = of->columns == of->width && of->rows == of->height;
    const int digits = digits_for(picture->low, picture->high);
    struct pt_line line = {""};
    if (picture->low == picture->high)
        pt_line_add(&line, "Every value%s is %.*g.", is_whole ? "" : " shown",
                    picture->low == floor(picture->low) ? 10 : 6, picture->low);
    else if (!isnan(picture->white))
        pt_line_add(&line, "Range%s %.*g to %.*g", is_whole ? "" : " shown", digits, picture->low,
                    digits, picture->high);
    if (picture->white < picture->high)
        pt_line_add(&line, "; white from %.*g.", digits, picture->white);
    else if (!isnan(picture->white))
        pt_line_add(&line, ", black to white.");
    if (picture->invalid)
        pt_line_add(&line, "%sMagenta: %s pixel%s with NaN or infinity.", *line.text ? " " : "",
                    pt_figure_count((struct pt_estimate){picture->invalid, 0}, true).value,
                    pt_plural(picture->invalid));
    return line;
}

struct pt_line pt_say_shown_picture(const struct pt_shown_picture *shown)
{
    const struct pt_stage_image *of = &shown->picture.of;
    if (shown->wish.subject == PT_SUBJECT_IMAGE)
        return pt_say_picture_scale(&shown->picture);
    if (shown->wish.subject == PT_SUBJECT_DRAW && !shown->changed)
        return pt_line_of("Draw %u changed no pixel of this image.", shown->wish.draw + 1);
    if (shown->wish.subject == PT_SUBJECT_DRAW)
        return pt_line_of(
            "Draw %u changed %s pixel%s (%.3g%%), in orange.", shown->wish.draw + 1,
            pt_figure_count((struct pt_estimate){(double)shown->changed, 0}, true).value,
            pt_plural(shown->changed), 100 * (double)shown->changed / of->width / of->height);
    struct pt_line line = pt_line_of("A pixel is drawn %.2f times on average, and %.4g at most.",
                                     shown->overdraw.mean, shown->overdraw.most);
    if (shown->passes)
        pt_line_add(&line, " Sum of %u pass%s", shown->passes, shown->passes == 1 ? "" : "es");
    if (shown->left_out)
        pt_line_add(&line, ", without %u of other shapes", shown->left_out);
    if (shown->passes)
        pt_line_add(&line, ".");
    return line;
}
