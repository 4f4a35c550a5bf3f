/* What a picture of a stage shows, in words. */
#ifndef PT_REPORT_PICTURE_WORDS_H
#define PT_REPORT_PICTURE_WORDS_H
#include "analysis/shown_picture.h"
#include "report/cells.h"

/* Such as "depth T3, 640x480 D32_SFLOAT, layer 1 of 0 to 5". */
struct pt_line pt_say_stage_image(const struct pt_stage_image *image);
/* How its values became colours; "" if they are as the image has them. */
struct pt_line pt_say_picture_scale(const struct pt_stage_picture *picture);
/* The same, or what a map or a marked draw has found. */
struct pt_line pt_say_shown_picture(const struct pt_shown_picture *shown);
#endif
