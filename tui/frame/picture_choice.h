/* Which picture the picture window shows, and getting it from the frame. */
#ifndef PT_TUI_FRAME_PICTURE_CHOICE_H
#define PT_TUI_FRAME_PICTURE_CHOICE_H
#include "analysis/shown_picture.h"
#include "config/keys.h"
#include "report/cells.h"

struct pt_frame_screen;

#define PT_NO_DRAW UINT32_MAX

/* All zeroes is the frame's own picture. */
struct pt_picture_choice {
    bool of_stage, overdraw;
    size_t stage;
    uint32_t place, layer;
    uint32_t draw; /* from 0; or PT_NO_DRAW */
    bool insists;  /* on the full size, even if the frame must be held again for it */

    bool is_awaited;
    struct pt_picture_wish asked;
    struct pt_error failure; /* of that; or "" */
};

/* It points into the profile and the session. */
struct pt_picture_content {
    const uint8_t *rgb; /* or NULL */
    uint32_t width, height;
    struct pt_line title;
    struct pt_error caption;
    bool has_legend;
};

struct pt_picture_content pt_picture_content(const struct pt_frame_screen *frame);
/* Starts with the stage's first image that can be shown. */
void pt_picture_choose_stage(struct pt_frame_screen *frame, size_t stage, uint32_t draw);
/* Steps to another picture. False for any other action. */
bool pt_picture_choose(struct pt_frame_screen *frame, enum pt_key_action action);
/* Asks the frame for the choice, if that is due. Call it after any change of the choice or of the
 * profile. False if that failed just now. */
bool pt_picture_fetch(struct pt_frame_screen *frame);
#endif
