/* A picture of a stage that was asked for, at its full size. */
#ifndef PT_ANALYSIS_SHOWN_PICTURE_H
#define PT_ANALYSIS_SHOWN_PICTURE_H
#include "analysis/overdraw_map.h"

enum pt_picture_subject {
    PT_SUBJECT_IMAGE,
    PT_SUBJECT_DRAW, /* the image after a draw, with the pixels that it changed marked */
    PT_SUBJECT_OVERDRAW,
    PT_SUBJECT_FRAME_OVERDRAW,
};

/* What does not apply to its subject is 0. */
struct pt_picture_wish {
    enum pt_picture_subject subject;
    uint32_t work;
    uint32_t place, layer; /* as in a pt_stage_image */
    uint32_t draw;         /* from 0 */
};

struct pt_shown_picture {
    struct pt_picture_wish wish;
    struct pt_stage_picture picture;
    uint64_t changed;                    /* pixels, by the draw */
    struct pt_overdraw_figures overdraw; /* of a map */
    uint32_t passes, left_out;           /* of the frame's map */
    struct pt_error caveat;              /* clean; or "" */
};

/* Fails for what the profile shows that its frame cannot give. */
bool pt_picture_wish_check(const struct pt_profile *profile, struct pt_picture_wish wish,
                           struct pt_error *err);

static inline bool pt_picture_wish_is(struct pt_picture_wish a, struct pt_picture_wish b)
{
    return a.subject == b.subject && a.work == b.work && a.place == b.place && a.layer == b.layer &&
           a.draw == b.draw;
}
#endif
