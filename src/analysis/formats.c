#include "analysis/formats.h"

#include "wire/formats.h"

#include <math.h>
#include <string.h>

/* Depth and stencil are attachments of their own, in one format. */
static double texel_bytes(const struct pt_attachment *attachment)
{
    struct pt_format_channels of;
    if (!pt_format_read_channels(attachment->format, &of))
        return NAN;
    const bool is_depth = strcmp(attachment->role, "depth") == 0;
    const bool is_stencil = strcmp(attachment->role, "stencil") == 0;
    unsigned bits = 0;
    for (size_t i = 0; i < of.count; i++)
        if (of.letters[i] == 'S' ? !is_depth : !is_stencil)
            bits += of.bits[i];
    return bits / 8.0;
}

struct pt_traffic pt_pass_traffic(const struct pt_work *pass)
{
    if (pass->kind != PT_WORK_RENDER || !pass->width)
        return (struct pt_traffic){NAN, NAN};
    const double pixels =
        (double)pass->width * pass->height * PT_MAX(PT_MAX(pass->depth, pass->views), 1);
    struct pt_traffic traffic = {0, 0};
    PT_EACH (one, &pass->attachments) {
        const double bytes = pixels * PT_MAX(one->samples, 1) * texel_bytes(one);
        if (strcmp(one->load, "load") == 0)
            traffic.loaded += bytes;
        if (strcmp(one->store, "store") == 0)
            traffic.stored += bytes;
    }
    return traffic;
}
