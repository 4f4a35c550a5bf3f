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
    return pt_write_rgb_png(&replay->rgb, replay->picture.width, replay->picture.height, out, err);
}

bool pt_write_rgb_png(const pt_bytes *rgb, uint32_t width, uint32_t height, FILE *out,
                      struct pt_error *err)
{
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = width, .height = height, .format = PNG_FORMAT_RGB};
    return png_image_write_to_stdio(&image, out, 0, rgb->items, 0, NULL) ||
           PT_FAIL(err, "cannot write the picture: %s", image.message);
}
