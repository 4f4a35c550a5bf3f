/* Puts the stage_image and texels records of a held frame together. */
#ifndef PT_TASKS_IMAGE_INBOX_H
#define PT_TASKS_IMAGE_INBOX_H
#include "analysis/stage_picture.h"
#include "device/runner.h"
#include "model/profile.h"

/* All zeroes is empty. */
struct pt_image_inbox {
    struct pt_texel_image image;
    bool is_whole; /* since the last record. The caller then takes or frees the image */
};

/* As an operation's `take`. */
enum pt_taking pt_image_inbox_take(struct pt_image_inbox *inbox, const struct pt_profile *profile,
                                   struct pt_record *record, struct pt_error *err);
/* Moves the image's description into a picture of it, and frees the rest. The caller frees the
 * picture, also after a failure for want of memory. */
bool pt_image_inbox_paint(struct pt_image_inbox *inbox, struct pt_stage_picture *out);
void pt_texel_image_free(struct pt_texel_image *image);
void pt_stage_picture_free(struct pt_stage_picture *picture);
#endif
