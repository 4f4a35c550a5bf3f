#include "tasks/image_inbox.h"

#include "model/text.h"
#include "wire/protocol.h"

static uint64_t size_of(const struct pt_texel_image *image)
{
    return (uint64_t)image->about.columns * image->about.rows * image->format.bytes;
}

static bool begin(struct pt_texel_image *image, const struct pt_profile *profile,
                  struct pt_record *record, struct pt_error *err)
{
    pt_record_edit_text(record, pt_text_clean);
    pt_texel_image_free(image);
    image->about = record->as.stage_image;
    record->type = PT_RECORD_UNKNOWN;
    const struct pt_stage_image *about = &image->about;
    /* OpenGL counts rows from the bottom, and only the window's are turned round for it. */
    image->is_upside_down = profile->settings.target.gl != PT_GL_NONE && !about->of_window;
    if (PT_MAX(about->columns, about->rows) > PT_MAX_PICTURE_SIDE)
        return PT_FAIL(err, "the image passes the limit of %d pixels along a picture's side",
                       PT_MAX_PICTURE_SIDE);
    const bool is_absent = !about->columns && !about->rows;
    const bool is_sound =
        is_absent || (pt_texel_format_parse(about->texel_format, &image->format) &&
                      size_of(image) && size_of(image) <= PT_MAX_TEXEL_BYTES);
    return (is_sound && about->work < profile->works.count) ||
           PT_FAIL(err, "the device described an image that cannot be");
}

static bool add(struct pt_texel_image *image, const pt_bytes *piece, struct pt_error *err)
{
    if (!piece->count || piece->count > size_of(image) - image->texels.count)
        return PT_FAIL(err, "the device sent texels that belong to no image");
    return pt_bytes_append(&image->texels, piece->items, piece->count) || PT_FAIL_MEMORY(err);
}

enum pt_taking pt_image_inbox_take(struct pt_image_inbox *inbox, const struct pt_profile *profile,
                                   struct pt_record *record, struct pt_error *err)
{
    inbox->is_whole = false;
    if (record->type != PT_RECORD_STAGE_IMAGE && record->type != PT_RECORD_TEXELS)
        return PT_PASSED;
    const bool ok = record->type == PT_RECORD_TEXELS
                        ? add(&inbox->image, &record->as.texels.bytes, err)
                        : begin(&inbox->image, profile, record, err);
    if (!ok)
        pt_texel_image_free(&inbox->image);
    inbox->is_whole = ok && inbox->image.texels.count == size_of(&inbox->image);
    return pt_taken_if(ok);
}

bool pt_image_inbox_paint(struct pt_image_inbox *inbox, struct pt_stage_picture *out)
{
    out->of = inbox->image.about;
    const bool ok = pt_stage_picture_make(&inbox->image, out);
    inbox->image.about = (struct pt_stage_image){0};
    pt_texel_image_free(&inbox->image);
    return ok;
}

void pt_texel_image_free(struct pt_texel_image *image)
{
    pt_record_free(PT_RECORD(STAGE_IMAGE, .stage_image = image->about));
    // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): it misses that an earlier call left NULL here.
    PT_VEC_FREE(&image->texels);
    *image = (struct pt_texel_image){0};
}

void pt_stage_picture_free(struct pt_stage_picture *picture)
{
    pt_record_free(PT_RECORD(THUMBNAIL, .thumbnail = *picture));
    *picture = (struct pt_stage_picture){0};
}
