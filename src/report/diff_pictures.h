/* The pictures of a comparison: words for them, limits on them, and their PNG. */
#ifndef PT_REPORT_DIFF_PICTURES_H
#define PT_REPORT_DIFF_PICTURES_H
#include "base/file.h"
#include "report/cells.h"
#include "report/gate.h"

/* Whole sentences. The last two are "" where there is nothing to say. */
struct pt_line pt_say_picture_change(const struct pt_picture_change *picture);
/* The sizes, and for a stage what its thumbnails cannot show. */
struct pt_line pt_say_pair_sizes(const struct pt_picture_pair *pair);
/* How to read the difference. */
struct pt_line pt_say_pair_gain(const struct pt_picture_pair *pair);

/* For a limit that pt_limit_is_on_picture. Its value is a share of the pixels, or from 0 to 255. */
struct pt_ruling pt_rule_on_picture(const struct pt_budget_limit *limit,
                                    const struct pt_picture_change *picture, bool has_baseline);
/* The start of that ruling's sentence, such as "The share of changed pixels at 2%". */
struct pt_line pt_say_picture_value(const struct pt_ruling *ruling);

/* A name for the PNG: the stem, the stage's id, and the image if it is not the first. */
struct pt_path pt_picture_pair_stem(const char *stem, const struct pt_diff *diff,
                                    const struct pt_difference *row, uint32_t place);
/* Writes A, B and their difference side by side, leaving out what is missing. *path is absolute
 * afterwards. */
bool pt_picture_pair_save(const struct pt_picture_pair *pair, struct pt_path *path, bool replace,
                          struct pt_error *err);
#endif
