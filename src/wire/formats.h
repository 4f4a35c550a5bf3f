/* What the name of a Vulkan format says, without its "VK_FORMAT_". Takes any text. */
#ifndef PT_WIRE_FORMATS_H
#define PT_WIRE_FORMATS_H
#include "wire/records.h"

struct pt_short_format {
    char text[48];
};

/* "RGBA16F" for "R16G16B16A16_SFLOAT", and "D32S8" for "D32_SFLOAT_S8_UINT". */
struct pt_short_format pt_format_shorten(const char *format);

enum {
    PT_MOST_CHANNELS = 8,
};

struct pt_format_channels {
    size_t count;
    char letters[PT_MOST_CHANNELS + 1];
    unsigned bits[PT_MOST_CHANNELS];
    const char *type; /* a short ending for the numeric type */
};

/* False for a format that is compressed, planar or unknown. */
bool pt_format_read_channels(const char *format, struct pt_format_channels *out);
#endif
