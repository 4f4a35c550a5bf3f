#include "report/exports.h"

#include <png.h>

bool pt_write_png(const struct pt_profile *profile, FILE *out, struct pt_error *err)
{
    const struct pt_replay *replay = pt_profile_screenshot(profile);
    if (!replay)
        return PT_FAIL(err, "the profile has no picture: %s",
                       profile->tasks[PT_TASK_SCREENSHOT].status.state == PT_TASK_DONE
                           ? "its frame presents no image that passtime can read"
                           : "finish its Screenshot task in `passtime view`");
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = replay->picture.width,
                       .height = replay->picture.height,
                       .format = PNG_FORMAT_RGB};
    return png_image_write_to_stdio(&image, out, 0, replay->rgb.items, 0, NULL) ||
           PT_FAIL(err, "cannot write the picture: %s", image.message);
}
